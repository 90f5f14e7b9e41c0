apiVersion: v1
kind: List
items:
  - apiVersion: v1
    kind: Pod
    metadata:
      name: solo-gpu-worker-fvfl2
      namespace: default
      uid: 6ff906da-6257-4d50-be7d-97dc28fffc7e
      generation: 1
      ownerReferences:
        - uid: b72a496b-51d0-4dc8-90d0-6b76039b0297
          controller: true
          apiVersion: ray.io/v1
          kind: RayCluster
          name: solo
      creationTimestamp: '2026-12-31T02:14:41Z'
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
      schedulerName: default-scheduler
      restartPolicy: Never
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
      phase: Pending
      conditions:
        - type: PodReadyToStartContainers
          status: 'False'
          lastTransitionTime: '2026-12-31T02:14:41Z'
        - type: Initialized
          status: 'True'
        - type: Ready
          status: 'False'
          reason: ContainersNotReady
          message: 'containers with unready status: [ray-worker]'
          lastTransitionTime: '2026-12-31T02:14:41Z'
        - type: PodScheduled
          status: 'True'
          lastTransitionTime: '2026-12-31T02:14:41Z'
      containerStatuses:
        - name: ray-worker
          image: local.invalid/busybox:1
          ready: false
          started: false
          restartCount: 0
          state:
            waiting:
              reason: ContainerCreating
          lastState: {}
  - apiVersion: v1
    kind: Pod
    metadata:
      name: solo-head-ppnps
      namespace: default
      uid: b6f9bae7-16f0-4b92-b9ca-d8b0f5948f3b
      generation: 1
      ownerReferences:
        - uid: b72a496b-51d0-4dc8-90d0-6b76039b0297
          controller: true
          apiVersion: ray.io/v1
          kind: RayCluster
          name: solo
      creationTimestamp: '2026-12-31T02:14:11Z'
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
          lastTransitionTime: '2026-12-31T02:14:14Z'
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
  - apiVersion: v1
    kind: Event
    metadata:
      name: solo.18f634acdd450de1
      namespace: default
      uid: e16d064d-b33a-42c2-985d-e3409688b6df
      creationTimestamp: '2026-12-31T02:10:18Z'
    reason: DeletedWorkerPod
    type: Normal
    message: |-
      Deleted worker Pod default/solo-gpu-worker-r2vb9; Pod status: Running; Pod restart policy: Never; Ray container terminated status: &ContainerStateTerminated{ExitCode:1,Signal:0,Reason:Error,Message:RuntimeError: no weights
      ,StartedAt:2026-12-31 02:10:16 +0000 UTC,FinishedAt:2026-12-31 02:10:16 +0000 UTC,ContainerID:containerd://f9bd84efc2821becfb42cc8e539a8f21c26558ce63fba77f3a73bb096a42c351,}
    involvedObject:
      kind: RayCluster
      namespace: default
      name: solo
      uid: b72a496b-51d0-4dc8-90d0-6b76039b0297
      resourceVersion: '789'
    source: {}
    eventTime: '2026-12-31T02:10:18.232355Z'
  - apiVersion: v1
    kind: Event
    metadata:
      name: solo.18f634ae6152617d
      namespace: default
      uid: 2594b36a-b15c-4cb3-9d99-4365a37f9077
      creationTimestamp: '2026-12-31T02:10:24Z'
    reason: DeletedWorkerPod
    type: Normal
    message: |-
      Deleted worker Pod default/solo-gpu-worker-fk7tc; Pod status: Running; Pod restart policy: Never; Ray container terminated status: &ContainerStateTerminated{ExitCode:1,Signal:0,Reason:Error,Message:RuntimeError: no weights
      ,StartedAt:2026-12-31 02:10:22 +0000 UTC,FinishedAt:2026-12-31 02:10:22 +0000 UTC,ContainerID:containerd://9904a08c48c481019b3b5288ca24042f9268ace6a7656d0fd740721b477c76aa,}
    involvedObject:
      kind: RayCluster
      namespace: default
      name: solo
      uid: b72a496b-51d0-4dc8-90d0-6b76039b0297
      resourceVersion: '811'
    source: {}
    eventTime: '2026-12-31T02:10:24.742768Z'
  - apiVersion: v1
    kind: Event
    metadata:
      name: solo.18f634b0c62079e4
      namespace: default
      uid: 24438f13-d76a-44a0-9c4d-17127e66b18f
      creationTimestamp: '2026-12-31T02:10:35Z'
    reason: DeletedWorkerPod
    type: Normal
    message: |-
      Deleted worker Pod default/solo-gpu-worker-nld9s; Pod status: Failed; Pod restart policy: Never; Ray container terminated status: &ContainerStateTerminated{ExitCode:1,Signal:0,Reason:Error,Message:RuntimeError: no weights
      ,StartedAt:2026-12-31 02:10:31 +0000 UTC,FinishedAt:2026-12-31 02:10:31 +0000 UTC,ContainerID:containerd://a181e4206f755d94f608d8f0d78bebc1737aa7460ab358f0f28df66dc31327a6,}
    involvedObject:
      kind: RayCluster
      namespace: default
      name: solo
      uid: b72a496b-51d0-4dc8-90d0-6b76039b0297
      resourceVersion: '821'
    source: {}
    eventTime: '2026-12-31T02:10:35.023902Z'
  - apiVersion: v1
    kind: Event
    metadata:
      name: solo.18f634b1c2314dd1
      namespace: default
      uid: 1560e8f7-69d5-4306-b1fc-107cd55cbe3e
      creationTimestamp: '2026-12-31T02:10:39Z'
    reason: DeletedWorkerPod
    type: Normal
    message: |-
      Deleted worker Pod default/solo-gpu-worker-vvfr8; Pod status: Running; Pod restart policy: Never; Ray container terminated status: &ContainerStateTerminated{ExitCode:1,Signal:0,Reason:Error,Message:RuntimeError: no weights
      ,StartedAt:2026-12-31 02:10:37 +0000 UTC,FinishedAt:2026-12-31 02:10:37 +0000 UTC,ContainerID:containerd://463d66c8f2df4dbd24b1906588418831f57365d89015ad2bc9f46a3e65afc367,}
    involvedObject:
      kind: RayCluster
      namespace: default
      name: solo
      uid: b72a496b-51d0-4dc8-90d0-6b76039b0297
      resourceVersion: '870'
    source: {}
    eventTime: '2026-12-31T02:10:39.252897Z'
  - apiVersion: v1
    kind: Event
    metadata:
      name: solo.18f634b351bbd7fe
      namespace: default
      uid: 996be1f5-16af-492b-b604-ccf82cbf03de
      creationTimestamp: '2026-12-31T02:10:45Z'
    reason: DeletedWorkerPod
    type: Normal
    message: |-
      Deleted worker Pod default/solo-gpu-worker-j6kd9; Pod status: Failed; Pod restart policy: Never; Ray container terminated status: &ContainerStateTerminated{ExitCode:1,Signal:0,Reason:Error,Message:RuntimeError: no weights
      ,StartedAt:2026-12-31 02:10:43 +0000 UTC,FinishedAt:2026-12-31 02:10:43 +0000 UTC,ContainerID:containerd://0d62fa187b84baa3fd24ed6d61b65a242cd4362f3ac230c829e0f6a8375a1c8f,}
    involvedObject:
      kind: RayCluster
      namespace: default
      name: solo
      uid: b72a496b-51d0-4dc8-90d0-6b76039b0297
      resourceVersion: '876'
    source: {}
    eventTime: '2026-12-31T02:10:45.956044Z'
  - apiVersion: v1
    kind: Event
    metadata:
      name: solo.18f634b42c116d14
      namespace: default
      uid: 871684b1-c7ce-4801-8f2a-ffe4e2848b16
      creationTimestamp: '2026-12-31T02:10:49Z'
    reason: DeletedWorkerPod
    type: Normal
    message: |-
      Deleted worker Pod default/solo-gpu-worker-wxwpg; Pod status: Running; Pod restart policy: Never; Ray container terminated status: &ContainerStateTerminated{ExitCode:1,Signal:0,Reason:Error,Message:RuntimeError: no weights
      ,StartedAt:2026-12-31 02:10:48 +0000 UTC,FinishedAt:2026-12-31 02:10:48 +0000 UTC,ContainerID:containerd://27fd5bcd93b8ca57651d2962df1444c5f4205c3c5e7cb6d1ff1879cff459ab38,}
    involvedObject:
      kind: RayCluster
      namespace: default
      name: solo
      uid: b72a496b-51d0-4dc8-90d0-6b76039b0297
      resourceVersion: '906'
    source: {}
    eventTime: '2026-12-31T02:10:49.619132Z'
  - apiVersion: v1
    kind: Event
    metadata:
      name: solo.18f634b5ab7b2e80
      namespace: default
      uid: 1b68fd1e-48ea-4c99-9fb3-010b28617b2f
      creationTimestamp: '2026-12-31T02:10:56Z'
    reason: DeletedWorkerPod
    type: Normal
    message: |-
      Deleted worker Pod default/solo-gpu-worker-vpsmz; Pod status: Failed; Pod restart policy: Never; Ray container terminated status: &ContainerStateTerminated{ExitCode:1,Signal:0,Reason:Error,Message:RuntimeError: no weights
      ,StartedAt:2026-12-31 02:10:53 +0000 UTC,FinishedAt:2026-12-31 02:10:53 +0000 UTC,ContainerID:containerd://458ceee57bd1c3bbf568428ef4a4096abc0b4de74e3b4bda8db20a032eb71804,}
    involvedObject:
      kind: RayCluster
      namespace: default
      name: solo
      uid: b72a496b-51d0-4dc8-90d0-6b76039b0297
      resourceVersion: '917'
    source: {}
    eventTime: '2026-12-31T02:10:56.051739Z'
  - apiVersion: v1
    kind: Event
    metadata:
      name: solo.18f634b6cd99d487
      namespace: default
      uid: 6bd07c5f-6d46-4d83-b97b-ac2819ca4c0a
      creationTimestamp: '2026-12-31T02:11:00Z'
    reason: DeletedWorkerPod
    type: Normal
    message: |-
      Deleted worker Pod default/solo-gpu-worker-js8jr; Pod status: Running; Pod restart policy: Never; Ray container terminated status: &ContainerStateTerminated{ExitCode:1,Signal:0,Reason:Error,Message:RuntimeError: no weights
      ,StartedAt:2026-12-31 02:10:59 +0000 UTC,FinishedAt:2026-12-31 02:10:59 +0000 UTC,ContainerID:containerd://190ad83b8bf38ed759b703a7430150cfa4213e6800f1ed158c0905d795a6ca1d,}
    involvedObject:
      kind: RayCluster
      namespace: default
      name: solo
      uid: b72a496b-51d0-4dc8-90d0-6b76039b0297
      resourceVersion: '947'
    source: {}
    eventTime: '2026-12-31T02:11:00.919104Z'
  - apiVersion: v1
    kind: Event
    metadata:
      name: solo.18f634b7f288a243
      namespace: default
      uid: fb103b42-ad40-4e8c-8665-c150fc8adb26
      creationTimestamp: '2026-12-31T02:11:05Z'
    reason: DeletedWorkerPod
    type: Normal
    message: |-
      Deleted worker Pod default/solo-gpu-worker-tr8wc; Pod status: Running; Pod restart policy: Never; Ray container terminated status: &ContainerStateTerminated{ExitCode:1,Signal:0,Reason:Error,Message:RuntimeError: no weights
      ,StartedAt:2026-12-31 02:11:04 +0000 UTC,FinishedAt:2026-12-31 02:11:04 +0000 UTC,ContainerID:containerd://49242e1b3fb48ad21c9a9877546c1e0feca8d5980a5867dbaa6fbde29182ddbc,}
    involvedObject:
      kind: RayCluster
      namespace: default
      name: solo
      uid: b72a496b-51d0-4dc8-90d0-6b76039b0297
      resourceVersion: '968'
    source: {}
    eventTime: '2026-12-31T02:11:05.833742Z'
  - apiVersion: v1
    kind: Event
    metadata:
      name: solo.18f634e4568db7cf
      namespace: default
      uid: 08a2ae48-ce66-4688-be2e-041c45ac57ec
      creationTimestamp: '2026-12-31T02:14:16Z'
    reason: DeletedWorkerPod
    type: Normal
    message: |-
      Deleted worker Pod default/solo-gpu-worker-d7fnp; Pod status: Failed; Pod restart policy: Never; Ray container terminated status: &ContainerStateTerminated{ExitCode:1,Signal:0,Reason:Error,Message:RuntimeError: no weights
      ,StartedAt:2026-12-31 02:14:14 +0000 UTC,FinishedAt:2026-12-31 02:14:14 +0000 UTC,ContainerID:containerd://6e4eb6ed2b399d05a2457c85c596a715d6e4e4e2222f09b1ad45baba4960bcf8,}
    involvedObject:
      kind: RayCluster
      namespace: default
      name: solo
      uid: b72a496b-51d0-4dc8-90d0-6b76039b0297
      resourceVersion: '1157'
    source: {}
    eventTime: '2026-12-31T02:14:16.485109Z'
  - apiVersion: v1
    kind: Event
    metadata:
      name: solo.18f634e573ae1b7c
      namespace: default
      uid: 8b786b78-58b9-48be-8158-c59da9911b4b
      creationTimestamp: '2026-12-31T02:14:21Z'
    reason: DeletedWorkerPod
    type: Normal
    message: |-
      Deleted worker Pod default/solo-gpu-worker-m92z9; Pod status: Running; Pod restart policy: Never; Ray container terminated status: &ContainerStateTerminated{ExitCode:1,Signal:0,Reason:Error,Message:RuntimeError: no weights
      ,StartedAt:2026-12-31 02:14:19 +0000 UTC,FinishedAt:2026-12-31 02:14:19 +0000 UTC,ContainerID:containerd://4a77b73d304545549c186d34dceff477c03ebb4e161752712d09836bf992e389,}
    involvedObject:
      kind: RayCluster
      namespace: default
      name: solo
      uid: b72a496b-51d0-4dc8-90d0-6b76039b0297
      resourceVersion: '1177'
    source: {}
    eventTime: '2026-12-31T02:14:21.273988Z'
  - apiVersion: v1
    kind: Event
    metadata:
      name: solo.18f634e6ef49f75b
      namespace: default
      uid: 6f723b20-893d-4a8d-b77d-83d2ea1c7c21
      creationTimestamp: '2026-12-31T02:14:27Z'
    reason: DeletedWorkerPod
    type: Normal
    message: |-
      Deleted worker Pod default/solo-gpu-worker-bk5pk; Pod status: Running; Pod restart policy: Never; Ray container terminated status: &ContainerStateTerminated{ExitCode:1,Signal:0,Reason:Error,Message:RuntimeError: no weights
      ,StartedAt:2026-12-31 02:14:26 +0000 UTC,FinishedAt:2026-12-31 02:14:26 +0000 UTC,ContainerID:containerd://2e09fb55a92cc9472e8d6d2bb48d15f89b33d1cdbaffacff688b291e6fab554f,}
    involvedObject:
      kind: RayCluster
      namespace: default
      name: solo
      uid: b72a496b-51d0-4dc8-90d0-6b76039b0297
      resourceVersion: '1198'
    source: {}
    eventTime: '2026-12-31T02:14:27.642753Z'
  - apiVersion: v1
    kind: Event
    metadata:
      name: solo.18f634e88c9be722
      namespace: default
      uid: 6c5b3d16-0015-441b-8b11-c82cb291f034
      creationTimestamp: '2026-12-31T02:14:34Z'
    reason: DeletedWorkerPod
    type: Normal
    message: |-
      Deleted worker Pod default/solo-gpu-worker-kgq9v; Pod status: Running; Pod restart policy: Never; Ray container terminated status: &ContainerStateTerminated{ExitCode:1,Signal:0,Reason:Error,Message:RuntimeError: no weights
      ,StartedAt:2026-12-31 02:14:33 +0000 UTC,FinishedAt:2026-12-31 02:14:33 +0000 UTC,ContainerID:containerd://ea7fe04b56d0a11719ae8a43510c50a1dff094f1c4ea6ed9db895699698ddb20,}
    involvedObject:
      kind: RayCluster
      namespace: default
      name: solo
      uid: b72a496b-51d0-4dc8-90d0-6b76039b0297
      resourceVersion: '1218'
    source: {}
    eventTime: '2026-12-31T02:14:34.577116Z'
  - apiVersion: v1
    kind: Event
    metadata:
      name: solo.18f634ea1fe07d86
      namespace: default
      uid: 3f5dfa2a-0e11-41fb-9833-6e3f746c24f3
      creationTimestamp: '2026-12-31T02:14:41Z'
    reason: DeletedWorkerPod
    type: Normal
    message: |-
      Deleted worker Pod default/solo-gpu-worker-tw5vp; Pod status: Failed; Pod restart policy: Never; Ray container terminated status: &ContainerStateTerminated{ExitCode:1,Signal:0,Reason:Error,Message:RuntimeError: no weights
      ,StartedAt:2026-12-31 02:14:38 +0000 UTC,FinishedAt:2026-12-31 02:14:38 +0000 UTC,ContainerID:containerd://216d6d84f22e3769a89b3c54b22fbb586b8d512d6924093e394116974054d0fa,}
    involvedObject:
      kind: RayCluster
      namespace: default
      name: solo
      uid: b72a496b-51d0-4dc8-90d0-6b76039b0297
      resourceVersion: '1224'
    source: {}
    eventTime: '2026-12-31T02:14:41.342844Z'
  - apiVersion: ray.io/v1
    kind: RayCluster
    metadata:
      name: solo
      namespace: default
      uid: b72a496b-51d0-4dc8-90d0-6b76039b0297
      resourceVersion: '1224'
      generation: 7
      annotations: {}
      creationTimestamp: '2026-12-31T02:04:38Z'
      managedFields:
        - time: '2026-12-31T02:10:09Z'
          fieldsV1:
            f:spec: {}
        - time: '2026-12-31T02:14:09Z'
          fieldsV1:
            f:spec: {}
        - time: '2026-12-31T02:14:36Z'
          subresource: status
          fieldsV1: {}
    spec:
      suspend: false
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
      upgradeStrategy:
        type: Recreate
    status:
      state: suspended
      observedGeneration: 7
      conditions: []
