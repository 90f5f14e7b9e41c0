apiVersion: v1
kind: List
items:
  - apiVersion: v1
    kind: Pod
    metadata:
      name: third-69nbh-gpu-worker-pkrm6
      namespace: default
      uid: b9508f7b-1e73-45a3-a014-6b3dada7b5b6
      generation: 1
      ownerReferences:
        - uid: de439af1-1ff0-461a-826e-27a318a22527
          controller: true
          apiVersion: ray.io/v1
          kind: RayCluster
          name: third-69nbh
      creationTimestamp: '2026-12-31T02:15:33Z'
      labels:
        app.kubernetes.io/created-by: kuberay-operator
        app.kubernetes.io/name: kuberay
        ray.io/cluster: third-69nbh
        ray.io/group: gpu
        ray.io/identifier: third-69nbh-worker
        ray.io/is-ray-node: 'yes'
        ray.io/node-type: worker
        ray.io/serve: 'true'
        ray.io/worker-group-replica-index: '0'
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
          name: ray-worker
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
        - {}
    status:
      phase: Running
      conditions:
        - type: PodReadyToStartContainers
          status: 'True'
          lastTransitionTime: '2026-12-31T02:15:39Z'
        - type: Initialized
          status: 'True'
        - type: Ready
          status: 'False'
          reason: ContainersNotReady
          message: 'containers with unready status: [ray-worker]'
          lastTransitionTime: '2026-12-31T02:15:33Z'
        - type: PodScheduled
          status: 'True'
          lastTransitionTime: '2026-12-31T02:15:33Z'
      containerStatuses:
        - name: ray-worker
          image: local.invalid/busybox:1
          ready: false
          started: true
          restartCount: 0
          state:
            running:
              startedAt: '2026-12-31T02:15:39Z'
          lastState: {}
  - apiVersion: v1
    kind: Pod
    metadata:
      name: third-69nbh-head-qdx9v
      namespace: default
      uid: fbec7357-fddf-4e46-afc8-6d89574a6885
      generation: 1
      ownerReferences:
        - uid: de439af1-1ff0-461a-826e-27a318a22527
          controller: true
          apiVersion: ray.io/v1
          kind: RayCluster
          name: third-69nbh
      creationTimestamp: '2026-12-31T02:15:33Z'
      labels:
        app.kubernetes.io/created-by: kuberay-operator
        app.kubernetes.io/name: kuberay
        ray.io/cluster: third-69nbh
        ray.io/group: headgroup
        ray.io/identifier: third-69nbh-head
        ray.io/is-ray-node: 'yes'
        ray.io/node-type: head
        ray.io/serve: 'false'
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
          lastTransitionTime: '2026-12-31T02:15:39Z'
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
      name: third-69nbh-gpu-worker-pkrm6.18f634f7adad306a
      namespace: default
      uid: 107e97a6-22d0-40a4-bb5d-65b8c5aa0c17
      creationTimestamp: '2026-12-31T02:15:39Z'
    reason: Unhealthy
    type: Warning
    message: 'Readiness probe failed: Get "http://10.88.0.30:8080/health": dial tcp 10.88.0.30:8080: connect: connection refused'
    involvedObject:
      kind: Pod
      namespace: default
      name: third-69nbh-gpu-worker-pkrm6
      uid: b9508f7b-1e73-45a3-a014-6b3dada7b5b6
      resourceVersion: '1352'
      fieldPath: spec.containers{ray-worker}
    source:
      host: gpu-node
    count: 3
    firstTimestamp: '2026-12-31T02:15:39Z'
    lastTimestamp: '2026-12-31T02:15:41Z'
  - apiVersion: v1
    kind: Event
    metadata:
      name: third.18f634efc13f2a6d
      namespace: default
      uid: 6f90d9ed-3a83-421b-b069-7623a4444b30
      creationTimestamp: '2026-12-31T02:15:05Z'
    reason: InvalidRayServiceSpec
    type: Warning
    message: 'default/third: The RayService spec is invalid: Ray Autoscaler is required for NewClusterWithIncrementalUpgrade'
    involvedObject:
      kind: RayService
      namespace: default
      name: third
      uid: a7666097-2a17-4f99-9d97-dc7574480a53
      resourceVersion: '1285'
    source: {}
    eventTime: '2026-12-31T02:15:05.525050Z'
  - apiVersion: ray.io/v1
    kind: RayService
    metadata:
      name: third
      namespace: default
      uid: a7666097-2a17-4f99-9d97-dc7574480a53
      generation: 3
      creationTimestamp: '2026-12-31T02:15:05Z'
      finalizers:
        - ray.io/rayservice-finalizer
      managedFields:
        - time: '2026-12-31T02:15:05Z'
          fieldsV1: {}
        - time: '2026-12-31T02:15:30Z'
          fieldsV1:
            f:spec: {}
        - time: '2026-12-31T02:15:42Z'
          subresource: status
          fieldsV1: {}
    spec:
      upgradeStrategy:
        type: None
      rayClusterConfig:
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
                    image: local.invalid/busybox:1
    status:
      observedGeneration: 3
      activeServiceStatus: {}
      pendingServiceStatus:
        rayClusterName: third-69nbh
        applicationStatuses:
          chat:
            status: DEPLOYING
            serveDeploymentStatuses:
              Model:
                status: UPDATING
      conditions:
        - type: Ready
          status: 'False'
          reason: ValidationFailed
          message: 'The RayService spec is invalid: Ray Autoscaler is required for NewClusterWithIncrementalUpgrade'
          lastTransitionTime: '2026-12-31T02:15:05Z'
        - type: UpgradeInProgress
          status: Unknown
  - apiVersion: ray.io/v1
    kind: RayCluster
    metadata:
      name: third-69nbh
      namespace: default
      uid: de439af1-1ff0-461a-826e-27a318a22527
      resourceVersion: '1373'
      generation: 1
      ownerReferences:
        - uid: a7666097-2a17-4f99-9d97-dc7574480a53
          controller: true
          apiVersion: ray.io/v1
          kind: RayService
          name: third
      annotations: {}
      creationTimestamp: '2026-12-31T02:15:32Z'
      labels:
        ray.io/originated-from-cr-name: third
        ray.io/originated-from-crd: RayService
      managedFields:
        - time: '2026-12-31T02:15:32Z'
          fieldsV1:
            f:spec: {}
        - time: '2026-12-31T02:15:40Z'
          subresource: status
          fieldsV1: {}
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
                      nvidia.com/gpu: '1'
                    requests:
                      cpu: 1m
                      memory: 8Mi
                  name: ray-worker
                  image: local.invalid/busybox:1
    status:
      observedGeneration: 1
      conditions: []
