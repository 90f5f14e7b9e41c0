apiVersion: v1
kind: List
items:
  - apiVersion: v1
    kind: Pod
    metadata:
      name: c1-predictor-77f4cdd447-45dl8
      namespace: default
      uid: b6d240de-1935-46e7-b3ed-6c6fe498aba4
      generation: 1
      ownerReferences:
        - uid: 642e4187-b433-408e-b62b-ff95e0b62087
          controller: true
          apiVersion: apps/v1
          kind: ReplicaSet
          name: c1-predictor-77f4cdd447
      creationTimestamp: '2026-12-31T02:25:37Z'
      labels:
        app: isvc.c1-predictor
        component: predictor
        pod-template-hash: 77f4cdd447
        serving.kserve.io/inferenceservice: c1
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
          lastTransitionTime: '2026-12-31T02:25:39Z'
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
      name: c1-transformer-7c4c58c895-lrqjn
      namespace: default
      uid: f3784f65-1204-4912-8aae-cf7ccfb620a7
      generation: 1
      ownerReferences:
        - uid: 267f0fad-31a3-4680-bfd9-9e19d3544034
          controller: true
          apiVersion: apps/v1
          kind: ReplicaSet
          name: c1-transformer-7c4c58c895
      creationTimestamp: '2026-12-31T02:24:33Z'
      labels:
        app: isvc.c1-transformer
        component: transformer
        pod-template-hash: 7c4c58c895
        serving.kserve.io/inferenceservice: c1
      annotations: {}
    spec:
      nodeName: gpu-node
      containers:
        - resources:
            requests:
              cpu: 1m
              memory: 8Mi
            limits:
              cpu: '1'
              memory: 64Mi
          name: kserve-container
          image: local.invalid/busybox:1
    status:
      phase: Running
      conditions:
        - type: Ready
          status: 'True'
          lastTransitionTime: '2026-12-31T02:24:38Z'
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
      name: c1-predictor
      namespace: default
      uid: d78efaf3-ec54-4a2f-b5e5-0a35320b9171
      generation: 2
      ownerReferences:
        - uid: 1e0a0acb-5fc5-4e20-8fe2-9c2c48753c6d
          controller: true
          apiVersion: serving.kserve.io/v1beta1
          kind: InferenceService
          name: c1
      creationTimestamp: '2026-12-31T02:24:33Z'
      labels:
        app: isvc.c1-predictor
        component: predictor
        serving.kserve.io/inferenceservice: c1
      annotations:
        deployment.kubernetes.io/revision: '2'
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
            app: isvc.c1-predictor
            component: predictor
            serving.kserve.io/inferenceservice: c1
          annotations: {}
      strategy:
        type: RollingUpdate
        rollingUpdate:
          maxUnavailable: 25%
          maxSurge: 25%
    status:
      observedGeneration: 2
      replicas: 1
      updatedReplicas: 1
      availableReplicas: 1
      conditions:
        - type: Available
          lastTransitionTime: '2026-12-31T02:24:38Z'
          status: 'True'
        - type: Progressing
          status: 'True'
          reason: NewReplicaSetAvailable
          message: ReplicaSet "c1-predictor-77f4cdd447" has successfully progressed.
          lastTransitionTime: '2026-12-31T02:24:33Z'
      readyReplicas: 1
  - apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: c1-transformer
      namespace: default
      uid: af6c4007-92a9-453a-9661-994fdf62c4c6
      generation: 1
      ownerReferences:
        - uid: 1e0a0acb-5fc5-4e20-8fe2-9c2c48753c6d
          controller: true
          apiVersion: serving.kserve.io/v1beta1
          kind: InferenceService
          name: c1
      creationTimestamp: '2026-12-31T02:24:33Z'
      labels:
        app: isvc.c1-transformer
        component: transformer
        serving.kserve.io/inferenceservice: c1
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
                requests:
                  cpu: 1m
                  memory: 8Mi
              image: local.invalid/busybox:1
              name: kserve-container
        metadata:
          labels:
            app: isvc.c1-transformer
            component: transformer
            serving.kserve.io/inferenceservice: c1
          annotations: {}
      strategy:
        type: RollingUpdate
        rollingUpdate:
          maxUnavailable: 25%
          maxSurge: 25%
    status:
      observedGeneration: 1
      replicas: 1
      updatedReplicas: 1
      availableReplicas: 1
      conditions:
        - type: Available
          lastTransitionTime: '2026-12-31T02:24:38Z'
          status: 'True'
        - type: Progressing
          status: 'True'
          reason: NewReplicaSetAvailable
          message: ReplicaSet "c1-transformer-7c4c58c895" has successfully progressed.
          lastTransitionTime: '2026-12-31T02:24:33Z'
      readyReplicas: 1
  - apiVersion: apps/v1
    kind: ReplicaSet
    metadata:
      name: c1-predictor-55878d9fbf
      namespace: default
      uid: 9c1abfef-3391-44aa-9095-b6920974fd57
      generation: 2
      ownerReferences:
        - uid: d78efaf3-ec54-4a2f-b5e5-0a35320b9171
          controller: true
          apiVersion: apps/v1
          kind: Deployment
          name: c1-predictor
      creationTimestamp: '2026-12-31T02:24:33Z'
      labels:
        app: isvc.c1-predictor
        component: predictor
        pod-template-hash: 55878d9fbf
        serving.kserve.io/inferenceservice: c1
      annotations:
        deployment.kubernetes.io/revision: '1'
    spec:
      replicas: 0
    status:
      observedGeneration: 2
      replicas: 0
  - apiVersion: apps/v1
    kind: ReplicaSet
    metadata:
      name: c1-predictor-77f4cdd447
      namespace: default
      uid: 642e4187-b433-408e-b62b-ff95e0b62087
      generation: 1
      ownerReferences:
        - uid: d78efaf3-ec54-4a2f-b5e5-0a35320b9171
          controller: true
          apiVersion: apps/v1
          kind: Deployment
          name: c1-predictor
      creationTimestamp: '2026-12-31T02:25:37Z'
      labels:
        app: isvc.c1-predictor
        component: predictor
        pod-template-hash: 77f4cdd447
        serving.kserve.io/inferenceservice: c1
      annotations:
        deployment.kubernetes.io/revision: '2'
    spec:
      replicas: 1
    status:
      observedGeneration: 1
      replicas: 1
      availableReplicas: 1
  - apiVersion: apps/v1
    kind: ReplicaSet
    metadata:
      name: c1-transformer-7c4c58c895
      namespace: default
      uid: 267f0fad-31a3-4680-bfd9-9e19d3544034
      generation: 1
      ownerReferences:
        - uid: af6c4007-92a9-453a-9661-994fdf62c4c6
          controller: true
          apiVersion: apps/v1
          kind: Deployment
          name: c1-transformer
      creationTimestamp: '2026-12-31T02:24:33Z'
      labels:
        app: isvc.c1-transformer
        component: transformer
        pod-template-hash: 7c4c58c895
        serving.kserve.io/inferenceservice: c1
      annotations:
        deployment.kubernetes.io/revision: '1'
    spec:
      replicas: 1
    status:
      observedGeneration: 1
      replicas: 1
      availableReplicas: 1
  - apiVersion: v1
    kind: Event
    metadata:
      name: c1-predictor.18f63577708433d4
      namespace: default
      uid: 6ea69361-bb51-464e-8500-5d7d8c841a13
      creationTimestamp: '2026-12-31T02:24:48Z'
    reason: FailedGetResourceMetric
    type: Warning
    message: 'failed to get cpu utilization: unable to get metrics for resource cpu: unable to fetch metrics from resource metrics API: the server could not find the requested resource (get pods.metrics.k8s.io)'
    involvedObject:
      kind: HorizontalPodAutoscaler
      namespace: default
      name: c1-predictor
      uid: da075e49-2be4-4685-87f9-c20278e2f0a6
      resourceVersion: '2077'
    source: {}
    count: 7
    firstTimestamp: '2026-12-31T02:24:48Z'
    lastTimestamp: '2026-12-31T02:26:18Z'
  - apiVersion: v1
    kind: Event
    metadata:
      name: c1-predictor.18f6357773c5ce7d
      namespace: default
      uid: a6e1c727-28c4-4396-81ee-a1cc58dc8569
      creationTimestamp: '2026-12-31T02:24:48Z'
    reason: FailedComputeMetricsReplicas
    type: Warning
    message: 'invalid metrics (1 invalid out of 1), first error is: failed to get cpu resource metric value: failed to get cpu utilization: unable to get metrics for resource cpu: unable to fetch metrics from resource metrics API: the server could not find the requested resource (get pods.metrics.k8s.io)'
    involvedObject:
      kind: HorizontalPodAutoscaler
      namespace: default
      name: c1-predictor
      uid: da075e49-2be4-4685-87f9-c20278e2f0a6
      resourceVersion: '2077'
    source: {}
    count: 7
    firstTimestamp: '2026-12-31T02:24:48Z'
    lastTimestamp: '2026-12-31T02:26:18Z'
  - apiVersion: v1
    kind: Event
    metadata:
      name: c1-transformer.18f635778c7e8c76
      namespace: default
      uid: c945d411-5a77-449d-83d3-132f48a7af2b
      creationTimestamp: '2026-12-31T02:24:48Z'
    reason: FailedGetResourceMetric
    type: Warning
    message: 'failed to get cpu utilization: unable to get metrics for resource cpu: unable to fetch metrics from resource metrics API: the server could not find the requested resource (get pods.metrics.k8s.io)'
    involvedObject:
      kind: HorizontalPodAutoscaler
      namespace: default
      name: c1-transformer
      uid: a334e666-2f35-4d66-b41a-c0dc6e43b1df
      resourceVersion: '2094'
    source: {}
    count: 7
    firstTimestamp: '2026-12-31T02:24:48Z'
    lastTimestamp: '2026-12-31T02:26:18Z'
  - apiVersion: v1
    kind: Event
    metadata:
      name: c1-transformer.18f6357790335bed
      namespace: default
      uid: 3379546a-af63-4f87-8400-2dee04e4f173
      creationTimestamp: '2026-12-31T02:24:48Z'
    reason: FailedComputeMetricsReplicas
    type: Warning
    message: 'invalid metrics (1 invalid out of 1), first error is: failed to get cpu resource metric value: failed to get cpu utilization: unable to get metrics for resource cpu: unable to fetch metrics from resource metrics API: the server could not find the requested resource (get pods.metrics.k8s.io)'
    involvedObject:
      kind: HorizontalPodAutoscaler
      namespace: default
      name: c1-transformer
      uid: a334e666-2f35-4d66-b41a-c0dc6e43b1df
      resourceVersion: '2094'
    source: {}
    count: 7
    firstTimestamp: '2026-12-31T02:24:48Z'
    lastTimestamp: '2026-12-31T02:26:18Z'
  - apiVersion: v1
    kind: Event
    metadata:
      name: c1.18f63589f2626e6f
      namespace: default
      uid: 4de23660-9eb7-4e37-9e27-0e8a4cb09f40
      creationTimestamp: '2026-12-31T02:26:07Z'
    reason: InternalError
    type: Warning
    message: 'fails to reconcile predictor: Deployment.apps "c1-predictor" is invalid: spec.template.spec.containers[0].volumeMounts[0].name: Not found: "nope"'
    involvedObject:
      kind: InferenceService
      namespace: default
      name: c1
      uid: 1e0a0acb-5fc5-4e20-8fe2-9c2c48753c6d
      resourceVersion: '2400'
    source: {}
    count: 12
    firstTimestamp: '2026-12-31T02:26:07Z'
    lastTimestamp: '2026-12-31T02:26:18Z'
  - apiVersion: v1
    kind: Event
    metadata:
      name: c1.18f63589f8e87e65
      namespace: default
      uid: 96e5db1f-c2dd-47f4-ab87-3e8613c72c4c
      creationTimestamp: '2026-12-31T02:26:07Z'
    reason: InferenceServiceNotReady
    type: Warning
    message: 'InferenceService [c1] is no longer Ready because of: PredictorReady, Ready, Stopped'
    involvedObject:
      kind: InferenceService
      namespace: default
      name: c1
      uid: 1e0a0acb-5fc5-4e20-8fe2-9c2c48753c6d
      resourceVersion: '2402'
    source: {}
    count: 1
    firstTimestamp: '2026-12-31T02:26:07Z'
    lastTimestamp: '2026-12-31T02:26:07Z'
  - apiVersion: serving.kserve.io/v1beta1
    kind: InferenceService
    metadata:
      name: c1
      namespace: default
      uid: 1e0a0acb-5fc5-4e20-8fe2-9c2c48753c6d
      generation: 3
      annotations:
        serving.kserve.io/deploymentMode: Standard
      creationTimestamp: '2026-12-31T02:24:32Z'
      finalizers:
        - inferenceservice.finalizers
      managedFields:
        - time: '2026-12-31T02:24:32Z'
          fieldsV1: {}
        - time: '2026-12-31T02:25:37Z'
          fieldsV1:
            f:spec: {}
        - time: '2026-12-31T02:26:07Z'
          subresource: status
          fieldsV1: {}
        - time: '2026-12-31T02:26:07Z'
          fieldsV1:
            f:spec: {}
    spec:
      predictor:
        containers:
          - image: local.invalid/busybox:1
            name: kserve-container
            resources:
              limits:
                cpu: '1'
                memory: 64Mi
                nvidia.com/gpu: '1'
      transformer:
        containers:
          - name: kserve-container
            image: local.invalid/busybox:1
            resources:
              limits:
                cpu: '1'
                memory: 64Mi
    status:
      deploymentMode: Standard
      conditions:
        - type: IngressReady
          status: 'True'
          lastTransitionTime: '2026-12-31T02:24:39Z'
        - type: PredictorReady
          status: 'False'
          reason: ReconcileFailed
          message: 'fails to reconcile predictor: Deployment.apps "c1-predictor" is invalid: spec.template.spec.containers[0].volumeMounts[0].name: Not found: "nope"'
          lastTransitionTime: '2026-12-31T02:26:07Z'
        - type: Ready
          status: 'False'
          reason: ReconcileFailed
          message: 'fails to reconcile predictor: Deployment.apps "c1-predictor" is invalid: spec.template.spec.containers[0].volumeMounts[0].name: Not found: "nope"'
          lastTransitionTime: '2026-12-31T02:26:07Z'
        - type: TransformerReady
          status: 'True'
          reason: NewReplicaSetAvailable
          message: ReplicaSet "c1-transformer-7c4c58c895" has successfully progressed.
          lastTransitionTime: '2026-12-31T02:24:39Z'
      modelStatus:
        transitionStatus: UpToDate
