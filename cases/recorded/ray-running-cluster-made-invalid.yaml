apiVersion: v1
kind: List
items:
  - apiVersion: v1
    kind: Pod
    metadata:
      name: solo-gpu-worker-lvhd2
      namespace: default
      uid: 72788ec0-bd95-46db-8a9b-2446676af3d5
      generation: 1
      ownerReferences:
        - uid: b72a496b-51d0-4dc8-90d0-6b76039b0297
          controller: true
          apiVersion: ray.io/v1
          kind: RayCluster
          name: solo
      creationTimestamp: '2026-12-31T02:04:39Z'
      labels:
        app.kubernetes.io/created-by: kuberay-operator
        app.kubernetes.io/name: kuberay
        ray.io/cluster: solo
        ray.io/group: gpu
        ray.io/identifier: solo-worker
        ray.io/is-ray-node: 'yes'
        ray.io/node-type: worker
        ray.io/worker-group-replica-index: '0'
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
          name: ray-worker
          image: local.invalid/busybox:1
    status:
      phase: Running
      conditions:
        - type: Ready
          status: 'True'
          lastTransitionTime: '2026-12-31T02:04:53Z'
      containerStatuses:
        - name: ray-worker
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
      name: solo-head-5gbdp
      namespace: default
      uid: db962db8-4476-46be-8834-860887fcb89f
      generation: 1
      ownerReferences:
        - uid: b72a496b-51d0-4dc8-90d0-6b76039b0297
          controller: true
          apiVersion: ray.io/v1
          kind: RayCluster
          name: solo
      creationTimestamp: '2026-12-31T02:04:38Z'
      labels:
        app.kubernetes.io/created-by: kuberay-operator
        app.kubernetes.io/name: kuberay
        ray.io/cluster: solo
        ray.io/group: headgroup
        ray.io/identifier: solo-head
        ray.io/is-ray-node: 'yes'
        ray.io/node-type: head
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
          name: ray-head
          image: local.invalid/busybox:1
    status:
      phase: Running
      conditions:
        - type: Ready
          status: 'True'
          lastTransitionTime: '2026-12-31T02:04:53Z'
      containerStatuses:
        - name: ray-head
          state:
            running: {}
          image: local.invalid/busybox:1
          ready: true
          started: true
          restartCount: 0
          lastState: {}
  - apiVersion: v1
    kind: Event
    metadata:
      name: solo.18f6349afc837bde
      namespace: default
      uid: 571b2f46-f569-402c-9d44-729466e03c80
      creationTimestamp: '2026-12-31T02:09:01Z'
    reason: InvalidRayClusterSpec
    type: Warning
    message: 'The RayCluster spec is invalid default/solo: worker group gpu: idleTimeoutSeconds is set, but autoscaler v2 is not enabled. Please set .spec.autoscalerOptions.version to ''v2'' (or set RAY_enable_autoscaler_v2 environment variable to ''true'' in the head pod if using KubeRay < 1.4.0)'
    involvedObject:
      kind: RayCluster
      namespace: default
      name: solo
      uid: b72a496b-51d0-4dc8-90d0-6b76039b0297
      resourceVersion: '660'
    source: {}
    eventTime: '2026-12-31T02:09:01.447163Z'
  - apiVersion: ray.io/v1
    kind: RayCluster
    metadata:
      name: solo
      namespace: default
      uid: b72a496b-51d0-4dc8-90d0-6b76039b0297
      resourceVersion: '660'
      generation: 3
      annotations: {}
      creationTimestamp: '2026-12-31T02:04:38Z'
      managedFields:
        - time: '2026-12-31T02:04:38Z'
          fieldsV1:
            f:spec: {}
        - time: '2026-12-31T02:04:54Z'
          subresource: status
          fieldsV1: {}
        - time: '2026-12-31T02:09:01Z'
          fieldsV1:
            f:spec: {}
    spec:
      headGroupSpec:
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
                name: ray-head
                image: local.invalid/busybox:1
      workerGroupSpecs:
        - groupName: gpu
          replicas: 1
          minReplicas: 0
          maxReplicas: 4
          numOfHosts: 1
          template:
            spec:
              containers:
                - resources:
                    limits:
                      cpu: '1'
                      memory: 64Mi
                      nvidia.com/gpu: 1
                    requests:
                      cpu: 1m
                      memory: 8Mi
                  name: ray-worker
                  image: local.invalid/busybox:2
    status:
      state: ready
      observedGeneration: 1
      conditions: []
