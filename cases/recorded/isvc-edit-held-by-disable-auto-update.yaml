apiVersion: v1
kind: List
items:
  - apiVersion: v1
    kind: Pod
    metadata:
      name: m2-predictor-767f48cdd4-9q52w
      namespace: default
      uid: a90a461c-679e-4bfd-8f81-bbc5ff39effd
      generation: 1
      ownerReferences:
        - uid: 48d77f86-ef03-4018-a263-8060594562b1
          controller: true
          apiVersion: apps/v1
          kind: ReplicaSet
          name: m2-predictor-767f48cdd4
      creationTimestamp: '2026-12-31T02:25:34Z'
      labels:
        app: isvc.m2-predictor
        component: predictor
        pod-template-hash: 767f48cdd4
        serving.kserve.io/inferenceservice: m2
      annotations: {}
    spec:
      nodeName: gpu-node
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
    status:
      phase: Running
      conditions:
        - type: Ready
          status: 'True'
          lastTransitionTime: '2026-12-31T02:25:37Z'
      containerStatuses:
        - name: kserve-container
          state:
            running: {}
          image: local.invalid/busybox:1
          ready: true
          started: true
          restartCount: 0
          lastState: {}
  - apiVersion: v1
    kind: Pod
    metadata:
      name: m2-predictor-767f48cdd4-h7t97
      namespace: default
      uid: 11f5e614-2613-4b8f-871c-d9786a47a5a6
      generation: 1
      ownerReferences:
        - uid: 48d77f86-ef03-4018-a263-8060594562b1
          controller: true
          apiVersion: apps/v1
          kind: ReplicaSet
          name: m2-predictor-767f48cdd4
      creationTimestamp: '2026-12-31T02:25:49Z'
      labels:
        app: isvc.m2-predictor
        component: predictor
        pod-template-hash: 767f48cdd4
        serving.kserve.io/inferenceservice: m2
      annotations: {}
    spec:
      nodeName: gpu-node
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
    status:
      phase: Running
      conditions:
        - type: Ready
          status: 'True'
          lastTransitionTime: '2026-12-31T02:25:52Z'
      containerStatuses:
        - name: kserve-container
          state:
            running: {}
          image: local.invalid/busybox:1
          ready: true
          started: true
          restartCount: 0
          lastState: {}
  - apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: m2-predictor
      namespace: default
      uid: 39438b41-8583-4b00-87e7-07f733f8941e
      generation: 2
      ownerReferences:
        - uid: 9f022129-0383-400b-83e6-c15142fddb38
          controller: true
          apiVersion: serving.kserve.io/v1beta1
          kind: InferenceService
          name: m2
      creationTimestamp: '2026-12-31T02:25:34Z'
      labels:
        app: isvc.m2-predictor
        component: predictor
        serving.kserve.io/inferenceservice: m2
      annotations:
        deployment.kubernetes.io/revision: '1'
    spec:
      replicas: 2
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
            app: isvc.m2-predictor
            component: predictor
            serving.kserve.io/inferenceservice: m2
          annotations:
            internal.serving.kserve.io/storage-initializer-sourceuri: pvc://models/a
      strategy:
        type: RollingUpdate
        rollingUpdate:
          maxUnavailable: 25%
          maxSurge: 25%
    status:
      observedGeneration: 2
      replicas: 2
      updatedReplicas: 2
      availableReplicas: 2
      conditions:
        - type: Progressing
          status: 'True'
          reason: NewReplicaSetAvailable
          message: ReplicaSet "m2-predictor-767f48cdd4" has successfully progressed.
          lastTransitionTime: '2026-12-31T02:25:34Z'
        - type: Available
          lastTransitionTime: '2026-12-31T02:25:52Z'
          status: 'True'
      readyReplicas: 2
  - apiVersion: apps/v1
    kind: ReplicaSet
    metadata:
      name: m2-predictor-767f48cdd4
      namespace: default
      uid: 48d77f86-ef03-4018-a263-8060594562b1
      generation: 2
      ownerReferences:
        - uid: 39438b41-8583-4b00-87e7-07f733f8941e
          controller: true
          apiVersion: apps/v1
          kind: Deployment
          name: m2-predictor
      creationTimestamp: '2026-12-31T02:25:34Z'
      labels:
        app: isvc.m2-predictor
        component: predictor
        pod-template-hash: 767f48cdd4
        serving.kserve.io/inferenceservice: m2
      annotations:
        deployment.kubernetes.io/revision: '1'
    spec:
      replicas: 2
    status:
      observedGeneration: 2
      replicas: 2
      availableReplicas: 2
  - apiVersion: v1
    kind: Event
    metadata:
      name: m2-predictor.18f635893f67b2dd
      namespace: default
      uid: 08495931-3be4-442c-a4b5-d132a2f1095e
      creationTimestamp: '2026-12-31T02:26:04Z'
    reason: FailedGetResourceMetric
    type: Warning
    message: 'failed to get cpu utilization: unable to get metrics for resource cpu: unable to fetch metrics from resource metrics API: the server could not find the requested resource (get pods.metrics.k8s.io)'
    involvedObject:
      kind: HorizontalPodAutoscaler
      namespace: default
      name: m2-predictor
      uid: 4b3693bc-414a-4180-9801-a3c272ff2ac3
      resourceVersion: '2358'
    source: {}
    count: 3
    firstTimestamp: '2026-12-31T02:26:04Z'
    lastTimestamp: '2026-12-31T02:26:34Z'
  - apiVersion: v1
    kind: Event
    metadata:
      name: m2-predictor.18f635894052c910
      namespace: default
      uid: 1f05cc2d-3b37-440a-ad15-6154bd179fc8
      creationTimestamp: '2026-12-31T02:26:04Z'
    reason: FailedComputeMetricsReplicas
    type: Warning
    message: 'invalid metrics (1 invalid out of 1), first error is: failed to get cpu resource metric value: failed to get cpu utilization: unable to get metrics for resource cpu: unable to fetch metrics from resource metrics API: the server could not find the requested resource (get pods.metrics.k8s.io)'
    involvedObject:
      kind: HorizontalPodAutoscaler
      namespace: default
      name: m2-predictor
      uid: 4b3693bc-414a-4180-9801-a3c272ff2ac3
      resourceVersion: '2358'
    source: {}
    count: 3
    firstTimestamp: '2026-12-31T02:26:04Z'
    lastTimestamp: '2026-12-31T02:26:34Z'
  - apiVersion: v1
    kind: Event
    metadata:
      name: m2.18f63585ddec9513
      namespace: default
      uid: 66bfe9cb-fb97-46ff-abde-30deb1351d1a
      creationTimestamp: '2026-12-31T02:25:50Z'
    reason: InferenceServiceNotReady
    type: Warning
    message: 'InferenceService [m2] is no longer Ready because of: IngressReady, PredictorReady, Ready, Stopped'
    involvedObject:
      kind: InferenceService
      namespace: default
      name: m2
      uid: 9f022129-0383-400b-83e6-c15142fddb38
      resourceVersion: '2369'
    source: {}
    count: 1
    firstTimestamp: '2026-12-31T02:25:50Z'
    lastTimestamp: '2026-12-31T02:25:50Z'
  - apiVersion: v1
    kind: Event
    metadata:
      name: m2.18f6358a815e1e1e
      namespace: default
      uid: 89cca54a-0bdb-4488-bf8a-d8d0cca3f9c2
      creationTimestamp: '2026-12-31T02:26:10Z'
    reason: InternalError
    type: Warning
    message: 'StorageURI not supported: storageUri, must be one of: [gs://, s3://, pvc://, file://, https://, http://, hdfs://, webhdfs://, oci://, oci+native://, hf://] or match https://{}.blob.core.windows.net/{}/{} or be an absolute or relative local path. StorageUri [ftp://models/b] is not supported'
    involvedObject:
      kind: InferenceService
      namespace: default
      name: m2
      uid: 9f022129-0383-400b-83e6-c15142fddb38
      resourceVersion: '2412'
    source: {}
    count: 12
    firstTimestamp: '2026-12-31T02:26:10Z'
    lastTimestamp: '2026-12-31T02:26:20Z'
  - apiVersion: serving.kserve.io/v1beta1
    kind: InferenceService
    metadata:
      name: m2
      namespace: default
      uid: 9f022129-0383-400b-83e6-c15142fddb38
      generation: 3
      annotations:
        serving.kserve.io/deploymentMode: Standard
        serving.kserve.io/disable-auto-update: 'true'
      creationTimestamp: '2026-12-31T02:25:34Z'
      finalizers:
        - inferenceservice.finalizers
      managedFields:
        - time: '2026-12-31T02:25:34Z'
          fieldsV1: {}
        - time: '2026-12-31T02:25:52Z'
          subresource: status
          fieldsV1: {}
        - time: '2026-12-31T02:26:27Z'
          fieldsV1:
            f:spec: {}
    spec:
      predictor:
        minReplicas: 2
        model:
          runtime: toy
          name: ''
          resources:
            limits:
              cpu: '1'
              memory: 64Mi
              nvidia.com/gpu: '1'
          storageUri: pvc://models/b
    status:
      deploymentMode: Standard
      conditions:
        - type: IngressReady
          status: 'True'
          lastTransitionTime: '2026-12-31T02:25:52Z'
        - type: PredictorReady
          status: 'True'
          reason: NewReplicaSetAvailable
          message: ReplicaSet "m2-predictor-767f48cdd4" has successfully progressed.
          lastTransitionTime: '2026-12-31T02:25:52Z'
        - type: Ready
          status: 'True'
          lastTransitionTime: '2026-12-31T02:25:52Z'
      modelStatus:
        transitionStatus: UpToDate
      servingRuntimeName: toy
