apiVersion: v1
kind: List
items:
  - apiVersion: v1
    kind: Pod
    metadata:
      name: m4-predictor-57d548679f-58ksm
      namespace: default
      uid: ece13398-73a8-4b97-8707-3e772c80ee86
      generation: 1
      ownerReferences:
        - uid: 857e4d9b-9554-47e8-8f64-d20c1d3e3460
          controller: true
          apiVersion: apps/v1
          kind: ReplicaSet
          name: m4-predictor-57d548679f
      creationTimestamp: '2026-12-31T02:31:35Z'
      labels:
        app: isvc.m4-predictor
        component: predictor
        pod-template-hash: 57d548679f
        serving.kserve.io/inferenceservice: m4
      annotations: {}
    spec:
      nodeName: gpu-node
      schedulerName: default-scheduler
      restartPolicy: Always
      containers:
        - resources:
            requests:
              cpu: 1m
              memory: 8Mi
              nvidia.com/gpu: '1'
            limits:
              cpu: '1'
              memory: 64Mi
              nvidia.com/gpu: '1'
          name: kserve-container
          image: local.invalid/busybox:1
      tolerations:
        - key: node.kubernetes.io/not-ready
          operator: Exists
          effect: NoExecute
        - key: node.kubernetes.io/unreachable
          operator: Exists
          effect: NoExecute
      volumes:
        - {}
        - persistentVolumeClaim:
            claimName: models
    status:
      phase: Running
      conditions:
        - type: PodReadyToStartContainers
          status: 'True'
          lastTransitionTime: '2026-12-31T02:31:42Z'
        - type: Initialized
          status: 'True'
        - type: Ready
          status: 'False'
          reason: ContainersNotReady
          message: 'containers with unready status: [kserve-container]'
          lastTransitionTime: '2026-12-31T02:31:36Z'
        - type: PodScheduled
          status: 'True'
          lastTransitionTime: '2026-12-31T02:31:35Z'
      containerStatuses:
        - name: kserve-container
          image: local.invalid/busybox:1
          ready: false
          started: true
          restartCount: 0
          state:
            running:
              startedAt: '2026-12-31T02:31:42Z'
          lastState: {}
  - apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: m4-predictor
      namespace: default
      uid: 65858695-d8fe-45c7-8100-db453ced148f
      generation: 1
      ownerReferences:
        - uid: 9ec99db0-a03b-4fcf-a96f-b728ec72c982
          controller: true
          apiVersion: serving.kserve.io/v1beta1
          kind: InferenceService
          name: m4
      creationTimestamp: '2026-12-31T02:31:34Z'
      labels:
        app: isvc.m4-predictor
        component: predictor
        serving.kserve.io/inferenceservice: m4
      annotations:
        deployment.kubernetes.io/revision: '1'
    spec:
      replicas: 1
      template:
        spec:
          containers:
            - resources:
                limits:
                  cpu: '1'
                  memory: 64Mi
                  nvidia.com/gpu: '1'
                requests:
                  cpu: 1m
                  memory: 8Mi
              image: local.invalid/busybox:1
              name: kserve-container
        metadata:
          labels:
            app: isvc.m4-predictor
            component: predictor
            serving.kserve.io/inferenceservice: m4
          annotations:
            internal.serving.kserve.io/storage-initializer-sourceuri: pvc://models/a
      strategy:
        type: RollingUpdate
        rollingUpdate:
          maxUnavailable: 25%
          maxSurge: 25%
    status:
      observedGeneration: 1
      replicas: 1
      updatedReplicas: 1
      conditions:
        - type: Available
          lastTransitionTime: '2026-12-31T02:31:36Z'
          status: 'False'
        - type: Progressing
          status: 'True'
          reason: ReplicaSetUpdated
          message: ReplicaSet "m4-predictor-57d548679f" is progressing.
          lastTransitionTime: '2026-12-31T02:31:35Z'
  - apiVersion: apps/v1
    kind: ReplicaSet
    metadata:
      name: m4-predictor-57d548679f
      namespace: default
      uid: 857e4d9b-9554-47e8-8f64-d20c1d3e3460
      generation: 1
      ownerReferences:
        - uid: 65858695-d8fe-45c7-8100-db453ced148f
          controller: true
          apiVersion: apps/v1
          kind: Deployment
          name: m4-predictor
      creationTimestamp: '2026-12-31T02:31:35Z'
      labels:
        app: isvc.m4-predictor
        component: predictor
        pod-template-hash: 57d548679f
        serving.kserve.io/inferenceservice: m4
      annotations:
        deployment.kubernetes.io/revision: '1'
    spec:
      replicas: 1
    status:
      observedGeneration: 1
      replicas: 1
  - apiVersion: v1
    kind: Event
    metadata:
      name: m4-predictor-57d548679f-58ksm.18f635d7e82151f9
      namespace: default
      uid: 47e75c51-460a-41de-bab9-ac07e2c6b6a2
      creationTimestamp: '2026-12-31T02:31:42Z'
    reason: Unhealthy
    type: Warning
    message: 'Readiness probe failed: Get "http://10.88.0.77:8080/health": dial tcp 10.88.0.77:8080: connect: connection refused'
    involvedObject:
      kind: Pod
      namespace: default
      name: m4-predictor-57d548679f-58ksm
      uid: ece13398-73a8-4b97-8707-3e772c80ee86
      resourceVersion: '4007'
      fieldPath: spec.containers{kserve-container}
    source:
      host: gpu-node
    count: 4
    firstTimestamp: '2026-12-31T02:31:42Z'
    lastTimestamp: '2026-12-31T02:31:47Z'
  - apiVersion: v1
    kind: Event
    metadata:
      name: m4.18f635d27d987d5b
      namespace: default
      uid: 3ba78ba8-8d41-4337-83fa-666a09c6b1b3
      creationTimestamp: '2026-12-31T02:31:19Z'
    reason: InternalError
    type: Warning
    message: 'No ServingRuntimes or ClusterServingRuntimes with the name: late'
    involvedObject:
      kind: InferenceService
      namespace: default
      name: m4
      uid: 9ec99db0-a03b-4fcf-a96f-b728ec72c982
      resourceVersion: '3898'
    source: {}
    count: 11
    firstTimestamp: '2026-12-31T02:31:19Z'
    lastTimestamp: '2026-12-31T02:31:27Z'
  - apiVersion: v1
    kind: Event
    metadata:
      name: m4.18f635d6d5be7741
      namespace: default
      uid: 5c32588f-a779-4a78-96dd-ad3a72cba0ad
      creationTimestamp: '2026-12-31T02:31:38Z'
    reason: UpdateFailed
    type: Warning
    message: 'Failed to update status for InferenceService "m4": Operation cannot be fulfilled on inferenceservices.serving.kserve.io "m4": the object has been modified; please apply your changes to the latest version and try again'
    involvedObject:
      kind: InferenceService
      namespace: default
      name: m4
      uid: 9ec99db0-a03b-4fcf-a96f-b728ec72c982
      resourceVersion: '3900'
    source: {}
    count: 1
    firstTimestamp: '2026-12-31T02:31:38Z'
    lastTimestamp: '2026-12-31T02:31:38Z'
  - apiVersion: v1
    kind: Event
    metadata:
      name: m4.18f635d6d5c09890
      namespace: default
      uid: da08e786-b37e-4542-8b1d-fa70641a7983
      creationTimestamp: '2026-12-31T02:31:38Z'
    reason: InternalError
    type: Warning
    message: 'fails to update InferenceService status: Operation cannot be fulfilled on inferenceservices.serving.kserve.io "m4": the object has been modified; please apply your changes to the latest version and try again'
    involvedObject:
      kind: InferenceService
      namespace: default
      name: m4
      uid: 9ec99db0-a03b-4fcf-a96f-b728ec72c982
      resourceVersion: '3900'
    source: {}
    count: 1
    firstTimestamp: '2026-12-31T02:31:38Z'
    lastTimestamp: '2026-12-31T02:31:38Z'
  - apiVersion: serving.kserve.io/v1beta1
    kind: InferenceService
    metadata:
      name: m4
      namespace: default
      uid: 9ec99db0-a03b-4fcf-a96f-b728ec72c982
      generation: 1
      annotations:
        serving.kserve.io/deploymentMode: Standard
      creationTimestamp: '2026-12-31T02:31:18Z'
      finalizers:
        - inferenceservice.finalizers
      managedFields:
        - time: '2026-12-31T02:31:18Z'
          fieldsV1: {}
        - time: '2026-12-31T02:31:18Z'
          fieldsV1:
            f:spec: {}
        - time: '2026-12-31T02:31:38Z'
          subresource: status
          fieldsV1: {}
    spec:
      predictor:
        model:
          runtime: late
          name: ''
          resources:
            limits:
              cpu: '1'
              memory: 64Mi
              nvidia.com/gpu: '1'
          storageUri: pvc://models/a
    status:
      deploymentMode: Standard
      conditions:
        - type: IngressReady
          status: 'False'
          reason: Predictor ingress not created
          lastTransitionTime: '2026-12-31T02:31:35Z'
        - type: PredictorReady
          status: 'False'
          reason: MinimumReplicasUnavailable
          message: Deployment does not have minimum availability.
          lastTransitionTime: '2026-12-31T02:31:38Z'
        - type: Ready
          status: 'False'
          reason: Predictor ingress not created
          lastTransitionTime: '2026-12-31T02:31:38Z'
      modelStatus:
        transitionStatus: InProgress
        lastFailureInfo:
          reason: RuntimeNotRecognized
          message: Waiting for runtime to become available
      servingRuntimeName: late
