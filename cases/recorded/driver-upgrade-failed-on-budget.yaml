apiVersion: v1
items:
- apiVersion: nvidia.com/v1
  kind: ClusterPolicy
  metadata:
    creationTimestamp: '2026-12-31T01:07:42Z'
    generation: 2
    name: cluster-policy
    uid: 526d9538-09d9-42eb-bcaf-005b1caa6b4f
  spec:
    dcgm:
      enabled: false
    dcgmExporter:
      enabled: false
    devicePlugin: {}
    driver:
      image: driver
      repository: r.example
      version: '580.2'
    gfd:
      enabled: false
    migManager:
      enabled: false
    nodeStatusExporter: {}
    toolkit: {}
    validator: {}
  status:
    conditions:
    - lastTransitionTime: '2026-12-31T01:08:46Z'
      reason: Error
      type: Ready
    - message: 'ClusterPolicy is not ready; states not ready: [state-driver]'
      reason: OperandNotReady
      status: 'True'
      type: Error
    namespace: gpu-operator
    state: notReady
- apiVersion: v1
  kind: Pod
  metadata:
    annotations: {}
    creationTimestamp: '2026-12-31T01:07:46Z'
    generation: 1
    labels:
      app: nvidia-driver-daemonset
      app.kubernetes.io/component: nvidia-driver
      controller-revision-hash: 6cd8d4d4bb
      nvidia.com/precompiled: 'false'
      pod-template-generation: '1'
    name: nvidia-driver-daemonset-dgqfv
    namespace: gpu-operator
    ownerReferences:
    - apiVersion: apps/v1
      controller: true
      kind: DaemonSet
      name: nvidia-driver-daemonset
      uid: 81b75033-4fb7-4804-af11-75de00ce245c
    uid: b0c2a800-dbd7-4eb1-b8bb-51501d444885
  spec:
    affinity:
      nodeAffinity:
        requiredDuringSchedulingIgnoredDuringExecution:
          nodeSelectorTerms:
          - matchFields:
            - key: metadata.name
              operator: In
              values:
              - gpu-1
    containers:
    - name: nvidia-driver-ctr
      resources: {}
    initContainers:
    - name: k8s-driver-manager
      resources: {}
    nodeName: gpu-1
    nodeSelector:
      nvidia.com/gpu.deploy.driver: 'true'
    restartPolicy: Always
    schedulerName: default-scheduler
    tolerations:
    - effect: NoSchedule
      key: nvidia.com/gpu
      operator: Exists
    - effect: NoExecute
      key: node.kubernetes.io/not-ready
      operator: Exists
    - effect: NoExecute
      key: node.kubernetes.io/unreachable
      operator: Exists
    - effect: NoSchedule
      key: node.kubernetes.io/disk-pressure
      operator: Exists
    - effect: NoSchedule
      key: node.kubernetes.io/memory-pressure
      operator: Exists
    - effect: NoSchedule
      key: node.kubernetes.io/pid-pressure
      operator: Exists
    - effect: NoSchedule
      key: node.kubernetes.io/unschedulable
      operator: Exists
    volumes:
    - {}
    - {}
    - {}
    - {}
    - {}
    - {}
    - {}
    - {}
    - {}
    - {}
    - {}
    - {}
    - {}
    - {}
    - {}
  status:
    conditions:
    - lastTransitionTime: '2026-12-31T01:07:46Z'
      status: 'True'
      type: PodReadyToStartContainers
    - status: 'True'
      type: Initialized
    - lastTransitionTime: '2026-12-31T01:07:46Z'
      status: 'True'
      type: Ready
    - lastTransitionTime: '2026-12-31T01:07:46Z'
      status: 'True'
      type: PodScheduled
    containerStatuses:
    - image: r.example/driver:580.1-ubuntu24.04
      lastState: {}
      name: nvidia-driver-ctr
      ready: true
      restartCount: 0
      started: true
      state:
        running:
          startedAt: '2026-12-31T01:07:46Z'
    initContainerStatuses:
    - image: r.example/driver_manager:1
      lastState: {}
      name: k8s-driver-manager
      ready: true
      restartCount: 0
      started: false
      state:
        terminated:
          exitCode: 0
          finishedAt: '2026-12-31T01:07:46Z'
          reason: Completed
          startedAt: '2026-12-31T01:07:46Z'
    phase: Running
- apiVersion: v1
  kind: Pod
  metadata:
    annotations: {}
    creationTimestamp: '2026-12-31T01:07:46Z'
    generation: 1
    labels:
      app: nvidia-driver-daemonset
      app.kubernetes.io/component: nvidia-driver
      controller-revision-hash: 6cd8d4d4bb
      nvidia.com/precompiled: 'false'
      pod-template-generation: '1'
    name: nvidia-driver-daemonset-mscj5
    namespace: gpu-operator
    ownerReferences:
    - apiVersion: apps/v1
      controller: true
      kind: DaemonSet
      name: nvidia-driver-daemonset
      uid: 81b75033-4fb7-4804-af11-75de00ce245c
    uid: 3e64974a-d73f-4de6-92ea-a2e9b6ec9c7b
  spec:
    affinity:
      nodeAffinity:
        requiredDuringSchedulingIgnoredDuringExecution:
          nodeSelectorTerms:
          - matchFields:
            - key: metadata.name
              operator: In
              values:
              - gpu-2
    containers:
    - name: nvidia-driver-ctr
      resources: {}
    initContainers:
    - name: k8s-driver-manager
      resources: {}
    nodeName: gpu-2
    nodeSelector:
      nvidia.com/gpu.deploy.driver: 'true'
    restartPolicy: Always
    schedulerName: default-scheduler
    tolerations:
    - effect: NoSchedule
      key: nvidia.com/gpu
      operator: Exists
    - effect: NoExecute
      key: node.kubernetes.io/not-ready
      operator: Exists
    - effect: NoExecute
      key: node.kubernetes.io/unreachable
      operator: Exists
    - effect: NoSchedule
      key: node.kubernetes.io/disk-pressure
      operator: Exists
    - effect: NoSchedule
      key: node.kubernetes.io/memory-pressure
      operator: Exists
    - effect: NoSchedule
      key: node.kubernetes.io/pid-pressure
      operator: Exists
    - effect: NoSchedule
      key: node.kubernetes.io/unschedulable
      operator: Exists
    volumes:
    - {}
    - {}
    - {}
    - {}
    - {}
    - {}
    - {}
    - {}
    - {}
    - {}
    - {}
    - {}
    - {}
    - {}
    - {}
  status:
    conditions:
    - lastTransitionTime: '2026-12-31T01:07:47Z'
      status: 'True'
      type: PodReadyToStartContainers
    - status: 'True'
      type: Initialized
    - lastTransitionTime: '2026-12-31T01:07:47Z'
      status: 'True'
      type: Ready
    - lastTransitionTime: '2026-12-31T01:07:47Z'
      status: 'True'
      type: PodScheduled
    containerStatuses:
    - image: r.example/driver:580.1-ubuntu24.04
      lastState: {}
      name: nvidia-driver-ctr
      ready: true
      restartCount: 0
      started: true
      state:
        running:
          startedAt: '2026-12-31T01:07:47Z'
    initContainerStatuses:
    - image: r.example/driver_manager:1
      lastState: {}
      name: k8s-driver-manager
      ready: true
      restartCount: 0
      started: false
      state:
        terminated:
          exitCode: 0
          finishedAt: '2026-12-31T01:07:47Z'
          reason: Completed
          startedAt: '2026-12-31T01:07:47Z'
    phase: Running
- apiVersion: v1
  kind: Node
  metadata:
    annotations: {}
    creationTimestamp: '2026-12-31T01:02:34Z'
    labels:
      feature.node.kubernetes.io/kernel-version.full: 6.8.0-1
      feature.node.kubernetes.io/pci-10de.present: 'true'
      feature.node.kubernetes.io/system-os_release.ID: ubuntu
      feature.node.kubernetes.io/system-os_release.VERSION_ID: '24.04'
      kubernetes.io/arch: amd64
      kubernetes.io/hostname: gpu-1
      kubernetes.io/os: linux
      nvidia.com/gpu-driver-upgrade-state: upgrade-failed
      nvidia.com/gpu.deploy.client: 'true'
      nvidia.com/gpu.deploy.container-toolkit: 'true'
      nvidia.com/gpu.deploy.dcgm: 'true'
      nvidia.com/gpu.deploy.dcgm-exporter: 'true'
      nvidia.com/gpu.deploy.device-plugin: 'true'
      nvidia.com/gpu.deploy.driver: 'true'
      nvidia.com/gpu.deploy.gpu-feature-discovery: 'true'
      nvidia.com/gpu.deploy.node-status-exporter: 'true'
      nvidia.com/gpu.deploy.operator-validator: 'true'
      nvidia.com/gpu.present: 'true'
    name: gpu-1
    uid: 31eedfa0-c6a2-47b7-90f7-f76784417d15
  spec:
    unschedulable: true
  status:
    allocatable:
      cpu: '256'
      ephemeral-storage: 10Ti
      memory: 2Ti
      nvidia.com/gpu: '8'
      pods: '250'
    capacity:
      cpu: '256'
      ephemeral-storage: 10Ti
      memory: 2Ti
      nvidia.com/gpu: '8'
      pods: '250'
    conditions:
    - lastTransitionTime: '2026-12-31T01:02:33Z'
      message: kubelet is posting ready status
      reason: KubeletReady
      status: 'True'
      type: Ready
- apiVersion: v1
  kind: Node
  metadata:
    annotations: {}
    creationTimestamp: '2026-12-31T01:02:33Z'
    labels:
      feature.node.kubernetes.io/kernel-version.full: 6.8.0-1
      feature.node.kubernetes.io/pci-10de.present: 'true'
      feature.node.kubernetes.io/system-os_release.ID: ubuntu
      feature.node.kubernetes.io/system-os_release.VERSION_ID: '24.04'
      kubernetes.io/arch: amd64
      kubernetes.io/hostname: gpu-2
      kubernetes.io/os: linux
      nvidia.com/gpu-driver-upgrade-state: upgrade-required
      nvidia.com/gpu.deploy.client: 'true'
      nvidia.com/gpu.deploy.container-toolkit: 'true'
      nvidia.com/gpu.deploy.dcgm: 'true'
      nvidia.com/gpu.deploy.dcgm-exporter: 'true'
      nvidia.com/gpu.deploy.device-plugin: 'true'
      nvidia.com/gpu.deploy.driver: 'true'
      nvidia.com/gpu.deploy.gpu-feature-discovery: 'true'
      nvidia.com/gpu.deploy.node-status-exporter: 'true'
      nvidia.com/gpu.deploy.operator-validator: 'true'
      nvidia.com/gpu.present: 'true'
    name: gpu-2
    uid: 9d348069-e252-40b9-878c-1201b56d43e8
  spec: {}
  status:
    allocatable:
      cpu: '256'
      ephemeral-storage: 10Ti
      memory: 2Ti
      nvidia.com/gpu: '8'
      pods: '250'
    capacity:
      cpu: '256'
      ephemeral-storage: 10Ti
      memory: 2Ti
      nvidia.com/gpu: '8'
      pods: '250'
    conditions:
    - lastTransitionTime: '2026-12-31T01:02:33Z'
      message: kubelet is posting ready status
      reason: KubeletReady
      status: 'True'
      type: Ready
- apiVersion: apps/v1
  kind: DaemonSet
  metadata:
    annotations:
      nvidia.com/last-applied-hash: '3468175844'
    creationTimestamp: '2026-12-31T01:07:46Z'
    generation: 1
    labels:
      app: nvidia-container-toolkit-daemonset
    name: nvidia-container-toolkit-daemonset
    namespace: gpu-operator
    ownerReferences:
    - apiVersion: nvidia.com/v1
      controller: true
      kind: ClusterPolicy
      name: cluster-policy
      uid: 526d9538-09d9-42eb-bcaf-005b1caa6b4f
    uid: 08e3b5d5-6e0f-44bd-b45d-c8c2b66e026d
  spec:
    template:
      metadata:
        labels:
          app: nvidia-container-toolkit-daemonset
      spec:
        containers:
        - image: r.example/container_toolkit:1
          name: nvidia-container-toolkit-ctr
          resources: {}
        initContainers:
        - image: r.example/validator:1
          resources: {}
        nodeSelector:
          nvidia.com/gpu.deploy.container-toolkit: 'true'
        tolerations:
        - effect: NoSchedule
          key: nvidia.com/gpu
          operator: Exists
    updateStrategy:
      type: RollingUpdate
  status:
    currentNumberScheduled: 2
    desiredNumberScheduled: 2
    numberAvailable: 2
    numberMisscheduled: 0
    observedGeneration: 1
    updatedNumberScheduled: 2
- apiVersion: apps/v1
  kind: DaemonSet
  metadata:
    annotations:
      nvidia.com/last-applied-hash: '3935052494'
    creationTimestamp: '2026-12-31T01:07:50Z'
    generation: 1
    labels:
      app: nvidia-device-plugin-daemonset
    name: nvidia-device-plugin-daemonset
    namespace: gpu-operator
    ownerReferences:
    - apiVersion: nvidia.com/v1
      controller: true
      kind: ClusterPolicy
      name: cluster-policy
      uid: 526d9538-09d9-42eb-bcaf-005b1caa6b4f
    uid: 93c9cf42-10be-4fa2-a022-f7b57a979de8
  spec:
    template:
      metadata:
        labels:
          app: nvidia-device-plugin-daemonset
      spec:
        containers:
        - image: r.example/device_plugin:1
          name: nvidia-device-plugin
          resources: {}
        initContainers:
        - image: r.example/validator:1
          resources: {}
        nodeSelector:
          nvidia.com/gpu.deploy.device-plugin: 'true'
        tolerations:
        - effect: NoSchedule
          key: nvidia.com/gpu
          operator: Exists
    updateStrategy:
      type: RollingUpdate
  status:
    currentNumberScheduled: 2
    desiredNumberScheduled: 2
    numberAvailable: 2
    numberMisscheduled: 0
    observedGeneration: 1
    updatedNumberScheduled: 2
- apiVersion: apps/v1
  kind: DaemonSet
  metadata:
    annotations:
      nvidia.com/last-applied-hash: '1578889820'
    creationTimestamp: '2026-12-31T01:07:52Z'
    generation: 1
    labels:
      app: nvidia-device-plugin-mps-control-daemon
    name: nvidia-device-plugin-mps-control-daemon
    namespace: gpu-operator
    ownerReferences:
    - apiVersion: nvidia.com/v1
      controller: true
      kind: ClusterPolicy
      name: cluster-policy
      uid: 526d9538-09d9-42eb-bcaf-005b1caa6b4f
    uid: b1d87c42-9cb9-471d-b28f-0c5219c29e02
  spec:
    template:
      metadata:
        labels:
          app: nvidia-device-plugin-mps-control-daemon
      spec:
        containers:
        - image: r.example/device_plugin:1
          name: mps-control-daemon-ctr
          resources: {}
        initContainers:
        - image: r.example/validator:1
          resources: {}
        - image: r.example/device_plugin:1
          resources: {}
        nodeSelector:
          nvidia.com/gpu.deploy.device-plugin: 'true'
          nvidia.com/mps.capable: 'true'
        tolerations:
        - effect: NoSchedule
          key: nvidia.com/gpu
          operator: Exists
    updateStrategy:
      type: RollingUpdate
  status:
    currentNumberScheduled: 0
    desiredNumberScheduled: 0
    numberMisscheduled: 0
    observedGeneration: 1
- apiVersion: apps/v1
  kind: DaemonSet
  metadata:
    annotations:
      nvidia.com/last-applied-hash: '2104450256'
    creationTimestamp: '2026-12-31T01:07:46Z'
    generation: 2
    labels:
      app: nvidia-driver-daemonset
      app.kubernetes.io/component: nvidia-driver
      nvidia.com/precompiled: 'false'
    name: nvidia-driver-daemonset
    namespace: gpu-operator
    ownerReferences:
    - apiVersion: nvidia.com/v1
      controller: true
      kind: ClusterPolicy
      name: cluster-policy
      uid: 526d9538-09d9-42eb-bcaf-005b1caa6b4f
    uid: 81b75033-4fb7-4804-af11-75de00ce245c
  spec:
    template:
      metadata:
        labels:
          app: nvidia-driver-daemonset
      spec:
        affinity: {}
        containers:
        - image: r.example/driver:580.2-ubuntu24.04
          name: nvidia-driver-ctr
          resources: {}
        initContainers:
        - image: r.example/driver_manager:1
          resources: {}
        nodeSelector:
          nvidia.com/gpu.deploy.driver: 'true'
        tolerations:
        - effect: NoSchedule
          key: nvidia.com/gpu
          operator: Exists
    updateStrategy:
      type: OnDelete
  status:
    currentNumberScheduled: 2
    desiredNumberScheduled: 2
    numberAvailable: 2
    numberMisscheduled: 0
    observedGeneration: 2
- apiVersion: apps/v1
  kind: DaemonSet
  metadata:
    annotations:
      nvidia.com/last-applied-hash: '36341957'
    creationTimestamp: '2026-12-31T01:07:48Z'
    generation: 1
    labels:
      app: nvidia-operator-validator
      app.kubernetes.io/part-of: gpu-operator
    name: nvidia-operator-validator
    namespace: gpu-operator
    ownerReferences:
    - apiVersion: nvidia.com/v1
      controller: true
      kind: ClusterPolicy
      name: cluster-policy
      uid: 526d9538-09d9-42eb-bcaf-005b1caa6b4f
    uid: 820e74b0-9a72-4832-85d3-28b88271b638
  spec:
    template:
      metadata:
        labels:
          app: nvidia-operator-validator
      spec:
        containers:
        - image: r.example/validator:1
          name: nvidia-operator-validator
          resources: {}
        initContainers:
        - image: r.example/validator:1
          resources: {}
        - image: r.example/validator:1
          resources: {}
        - image: r.example/validator:1
          resources: {}
        - image: r.example/validator:1
          resources: {}
        nodeSelector:
          nvidia.com/gpu.deploy.operator-validator: 'true'
        tolerations:
        - effect: NoSchedule
          key: nvidia.com/gpu
          operator: Exists
    updateStrategy:
      type: RollingUpdate
  status:
    currentNumberScheduled: 2
    desiredNumberScheduled: 2
    numberAvailable: 2
    numberMisscheduled: 0
    observedGeneration: 1
    updatedNumberScheduled: 2
- apiVersion: v1
  count: 1
  firstTimestamp: '2026-12-31T01:08:41Z'
  involvedObject:
    kind: Node
    name: gpu-1
    uid: 31eedfa0-c6a2-47b7-90f7-f76784417d15
  kind: Event
  lastTimestamp: '2026-12-31T01:08:41Z'
  message: Pod deletion failed but drain is enabled in spec. Will attempt a node drain
  metadata:
    creationTimestamp: '2026-12-31T01:08:42Z'
    name: gpu-1.18f631503675d5d8
    namespace: default
    uid: c2ab7eaa-5ce7-45b5-bdce-bf5234be3149
  reason: GPUDriverUpgrade
  source: {}
  type: Warning
- apiVersion: v1
  count: 1
  firstTimestamp: '2026-12-31T01:08:48Z'
  involvedObject:
    kind: Node
    name: gpu-1
    uid: 31eedfa0-c6a2-47b7-90f7-f76784417d15
  kind: Event
  lastTimestamp: '2026-12-31T01:08:48Z'
  message: 'Failed to drain the node, error when evicting pods/"chat-5b89bd99bb-vm4fr" -n "app": global timeout reached: 5s'
  metadata:
    creationTimestamp: '2026-12-31T01:08:48Z'
    name: gpu-1.18f63151cd745d11
    namespace: default
    uid: 7e080491-3e9e-4bfe-9efe-aa1306e878df
  reason: GPUDriverUpgrade
  source: {}
  type: Warning
kind: List
