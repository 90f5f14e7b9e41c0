apiVersion: v1
items:
- apiVersion: kueue.x-k8s.io/v1beta2
  kind: Workload
  metadata:
    annotations:
      kueue.x-k8s.io/component-workload-index: '0'
    creationTimestamp: '2026-12-31T01:27:36Z'
    generation: 1
    labels:
      kueue.x-k8s.io/job-uid: 317c243a-53a9-4927-a623-263bc7ab7693
    name: leaderworkerset-big-0-cc5c6
    namespace: n
    ownerReferences:
    - apiVersion: leaderworkerset.x-k8s.io/v1
      kind: LeaderWorkerSet
      name: big
      uid: 317c243a-53a9-4927-a623-263bc7ab7693
    - apiVersion: v1
      kind: Pod
      name: big-0-1
      uid: 787e0758-576c-413e-8c06-e924cee93a1c
    - apiVersion: v1
      kind: Pod
      name: big-0
      uid: 8b2526c0-90f4-43c9-9a76-ded722abd75f
    uid: 824ecf55-1522-4cf1-ab1f-b57e0b4cc469
  spec:
    active: true
    podSets:
    - count: 3
      name: main
      template:
        spec:
          containers:
          - resources:
              limits:
                nvidia.com/gpu: '64'
    priority: 0
    queueName: lq
  status:
    admission:
      clusterQueue: tas
      podSetAssignments:
      - resourceUsage:
          nvidia.com/gpu: '192'
    conditions:
    - lastTransitionTime: '2026-12-31T01:27:36Z'
      message: Quota reserved in ClusterQueue tas
      reason: QuotaReserved
      status: 'True'
      type: QuotaReserved
    - lastTransitionTime: '2026-12-31T01:28:34Z'
      message: 'Workload was evicted as there was no replacement for unhealthy node(s): gpu-2'
      reason: NodeFailures
      status: 'True'
      type: Evicted
    - lastTransitionTime: '2026-12-31T01:27:36Z'
      message: The workload is admitted
      reason: Admitted
      status: 'True'
      type: Admitted
- apiVersion: kueue.x-k8s.io/v1beta2
  kind: LocalQueue
  metadata:
    creationTimestamp: '2026-12-31T01:27:29Z'
    generation: 1
    name: lq
    namespace: n
    uid: 1044fea5-0545-46aa-93c6-2d6be74efbc6
  spec:
    clusterQueue: tas
    stopPolicy: None
  status:
    conditions:
    - lastTransitionTime: '2026-12-31T01:27:29Z'
      message: Can submit new workloads to localQueue
      observedGeneration: 1
      reason: Ready
      status: 'True'
      type: Active
- apiVersion: kueue.x-k8s.io/v1beta2
  kind: ClusterQueue
  metadata:
    creationTimestamp: '2026-12-31T01:27:29Z'
    finalizers:
    - kueue.x-k8s.io/resource-in-use
    generation: 1
    name: tas
    uid: 37f1269a-6933-41bc-8907-a2901fd1e924
  spec:
    namespaceSelector: {}
    queueingStrategy: BestEffortFIFO
    resourceGroups:
    - coveredResources:
      - nvidia.com/gpu
      flavors:
      - name: tas
        resources:
        - name: nvidia.com/gpu
          nominalQuota: '999'
    stopPolicy: None
  status:
    conditions:
    - lastTransitionTime: '2026-12-31T01:27:29Z'
      message: Can admit new workloads
      observedGeneration: 1
      reason: Ready
      status: 'True'
      type: Active
    flavorsReservation:
    - name: tas
      resources:
      - borrowed: '0'
        name: nvidia.com/gpu
        total: '192'
    pendingWorkloads: 0
- apiVersion: kueue.x-k8s.io/v1beta2
  kind: ResourceFlavor
  metadata:
    creationTimestamp: '2026-12-31T01:27:29Z'
    finalizers:
    - kueue.x-k8s.io/resource-in-use
    generation: 1
    name: tas
    uid: 13e84915-13b0-4c84-8fa6-70b741e8c7c2
  spec:
    nodeLabels:
      pool: gpu
- apiVersion: leaderworkerset.x-k8s.io/v1
  kind: LeaderWorkerSet
  metadata:
    annotations: {}
    creationTimestamp: '2026-12-31T01:27:35Z'
    generation: 1
    labels:
      kueue.x-k8s.io/queue-name: lq
    name: big
    namespace: n
    uid: 317c243a-53a9-4927-a623-263bc7ab7693
  spec:
    leaderWorkerTemplate:
      restartPolicy: RecreateGroupOnPodRestart
      size: 3
      workerTemplate:
        metadata:
          annotations:
            kueue.x-k8s.io/pod-group-serving: 'true'
            kueue.x-k8s.io/pod-suspending-parent: leaderworkerset.x-k8s.io/leaderworkerset
          labels:
            kueue.x-k8s.io/queue-name: lq
        spec:
          containers:
          - image: app:1
            resources:
              limits:
                nvidia.com/gpu: '64'
    replicas: 1
    rolloutStrategy:
      rollingUpdateConfiguration:
        maxSurge: 0
        maxUnavailable: 1
        partition: 0
    startupPolicy: LeaderCreated
  status:
    conditions:
    - lastTransitionTime: '2026-12-31T01:28:36Z'
      status: 'False'
      type: Available
    observedGeneration: 1
    replicas: 1
    updatedReplicas: 1
- apiVersion: v1
  kind: Pod
  metadata:
    annotations:
      kueue.x-k8s.io/pod-group-name: leaderworkerset-big-0-cc5c6
      kueue.x-k8s.io/pod-suspending-parent: leaderworkerset.x-k8s.io/leaderworkerset
      kueue.x-k8s.io/prebuilt-workload-name: leaderworkerset-big-0-cc5c6
      leaderworkerset.sigs.k8s.io/size: '3'
    creationTimestamp: '2026-12-31T01:27:36Z'
    deletionTimestamp: '2026-12-31T01:28:31Z'
    finalizers:
    - foregroundDeletion
    generation: 4
    labels:
      apps.kubernetes.io/pod-index: '0'
      controller-revision-hash: big-5bf6755499
      kueue.x-k8s.io/cluster-queue-name: tas
      kueue.x-k8s.io/local-queue-name: lq
      kueue.x-k8s.io/managed: 'true'
      kueue.x-k8s.io/podset: main
      kueue.x-k8s.io/queue-name: lq
      leaderworkerset.sigs.k8s.io/group-index: '0'
      leaderworkerset.sigs.k8s.io/group-key: ae4d9d884179e6caf2558f53ce7e901c21281511
      leaderworkerset.sigs.k8s.io/name: big
      leaderworkerset.sigs.k8s.io/template-revision-hash: 84fbf88bdd
      leaderworkerset.sigs.k8s.io/worker-index: '0'
      statefulset.kubernetes.io/pod-name: big-0
    name: big-0
    namespace: n
    ownerReferences:
    - apiVersion: apps/v1
      controller: true
      kind: StatefulSet
      name: big
      uid: 6cdedaee-e448-4b95-a4c7-41482d4c3d36
    uid: 8b2526c0-90f4-43c9-9a76-ded722abd75f
  spec:
    containers:
    - name: m
      resources:
        limits:
          nvidia.com/gpu: '64'
        requests:
          nvidia.com/gpu: '64'
    nodeName: gpu-1
    nodeSelector:
      kubernetes.io/hostname: gpu-1
      pool: gpu
    restartPolicy: Always
    schedulerName: default-scheduler
    tolerations:
    - effect: NoExecute
      key: node.kubernetes.io/not-ready
      operator: Exists
    - effect: NoExecute
      key: node.kubernetes.io/unreachable
      operator: Exists
  status:
    conditions:
    - lastTransitionTime: '2026-12-31T01:27:39Z'
      status: 'True'
      type: PodReadyToStartContainers
    - status: 'True'
      type: Initialized
    - lastTransitionTime: '2026-12-31T01:27:39Z'
      status: 'True'
      type: Ready
    - lastTransitionTime: '2026-12-31T01:27:39Z'
      status: 'True'
      type: PodScheduled
    containerStatuses:
    - image: app:1
      lastState: {}
      name: m
      ready: true
      restartCount: 0
      started: true
      state:
        running:
          startedAt: '2026-12-31T01:27:39Z'
    phase: Running
- apiVersion: v1
  kind: Pod
  metadata:
    annotations:
      kueue.x-k8s.io/pod-group-name: leaderworkerset-big-0-cc5c6
      kueue.x-k8s.io/pod-suspending-parent: leaderworkerset.x-k8s.io/leaderworkerset
      kueue.x-k8s.io/prebuilt-workload-name: leaderworkerset-big-0-cc5c6
      leaderworkerset.sigs.k8s.io/leader-name: big-0
      leaderworkerset.sigs.k8s.io/size: '3'
    creationTimestamp: '2026-12-31T01:27:37Z'
    deletionTimestamp: '2026-12-31T01:29:01Z'
    generation: 4
    labels:
      apps.kubernetes.io/pod-index: '1'
      controller-revision-hash: big-0-77fc6f667d
      kueue.x-k8s.io/cluster-queue-name: tas
      kueue.x-k8s.io/local-queue-name: lq
      kueue.x-k8s.io/managed: 'true'
      kueue.x-k8s.io/podset: main
      kueue.x-k8s.io/queue-name: lq
      leaderworkerset.sigs.k8s.io/group-index: '0'
      leaderworkerset.sigs.k8s.io/group-key: ae4d9d884179e6caf2558f53ce7e901c21281511
      leaderworkerset.sigs.k8s.io/name: big
      leaderworkerset.sigs.k8s.io/template-revision-hash: 84fbf88bdd
      leaderworkerset.sigs.k8s.io/worker-index: '1'
      statefulset.kubernetes.io/pod-name: big-0-1
    name: big-0-1
    namespace: n
    ownerReferences:
    - apiVersion: apps/v1
      controller: true
      kind: StatefulSet
      name: big-0
      uid: 2bfa95fb-992f-4277-a15a-f396ea6872e0
    uid: 787e0758-576c-413e-8c06-e924cee93a1c
  spec:
    containers:
    - name: m
      resources:
        limits:
          nvidia.com/gpu: '64'
        requests:
          nvidia.com/gpu: '64'
    nodeName: gpu-2
    nodeSelector:
      kubernetes.io/hostname: gpu-2
      pool: gpu
    restartPolicy: Always
    schedulerName: default-scheduler
    tolerations:
    - effect: NoExecute
      key: node.kubernetes.io/not-ready
      operator: Exists
    - effect: NoExecute
      key: node.kubernetes.io/unreachable
      operator: Exists
  status:
    conditions:
    - lastTransitionTime: '2026-12-31T01:27:40Z'
      status: 'True'
      type: PodReadyToStartContainers
    - status: 'True'
      type: Initialized
    - lastTransitionTime: '2026-12-31T01:27:40Z'
      status: 'True'
      type: Ready
    - lastTransitionTime: '2026-12-31T01:27:39Z'
      status: 'True'
      type: PodScheduled
    containerStatuses:
    - image: app:1
      lastState: {}
      name: m
      ready: true
      restartCount: 0
      started: true
      state:
        running:
          startedAt: '2026-12-31T01:27:40Z'
    phase: Running
- apiVersion: v1
  kind: Node
  metadata:
    annotations: {}
    creationTimestamp: '2026-12-31T00:58:03Z'
    labels:
      kubernetes.io/arch: amd64
      kubernetes.io/hostname: gpu-1
      kubernetes.io/os: linux
      pool: gpu
    name: gpu-1
    uid: b6eb1bb3-3c07-4e26-a478-39b2c77ec442
  spec: {}
  status:
    allocatable:
      cpu: '256'
      ephemeral-storage: 10Ti
      memory: 2Ti
      nvidia.com/gpu: '64'
      pods: '250'
    capacity:
      cpu: '256'
      ephemeral-storage: 10Ti
      memory: 2Ti
      nvidia.com/gpu: '64'
      pods: '250'
    conditions:
    - lastTransitionTime: '2026-12-31T00:58:03Z'
      message: kubelet is posting ready status
      reason: KubeletReady
      status: 'True'
      type: Ready
- apiVersion: v1
  kind: Node
  metadata:
    annotations: {}
    creationTimestamp: '2026-12-31T00:58:03Z'
    labels:
      kubernetes.io/arch: amd64
      kubernetes.io/hostname: gpu-2
      kubernetes.io/os: linux
      pool: gpu
    name: gpu-2
    uid: 8d3a77f4-d113-472c-b5bb-4ccc7fd54127
  spec:
    taints:
    - effect: NoSchedule
      key: node.kubernetes.io/unreachable
  status:
    allocatable:
      cpu: '256'
      ephemeral-storage: 10Ti
      memory: 2Ti
      nvidia.com/gpu: '64'
      pods: '250'
    capacity:
      cpu: '256'
      ephemeral-storage: 10Ti
      memory: 2Ti
      nvidia.com/gpu: '64'
      pods: '250'
    conditions:
    - lastTransitionTime: '2026-12-31T01:27:41Z'
      message: Kubelet stopped posting node status.
      reason: NodeStatusUnknown
      status: Unknown
      type: Ready
- apiVersion: v1
  kind: Node
  metadata:
    annotations: {}
    creationTimestamp: '2026-12-31T01:27:27Z'
    labels:
      kubernetes.io/arch: amd64
      kubernetes.io/hostname: gpu-3
      kubernetes.io/os: linux
      pool: gpu
    name: gpu-3
    uid: eaa40e9b-ce38-46e8-93f1-438b7925eb48
  spec: {}
  status:
    allocatable:
      cpu: '256'
      ephemeral-storage: 10Ti
      memory: 2Ti
      nvidia.com/gpu: '64'
      pods: '250'
    capacity:
      cpu: '256'
      ephemeral-storage: 10Ti
      memory: 2Ti
      nvidia.com/gpu: '64'
      pods: '250'
    conditions:
    - lastTransitionTime: '2026-12-31T01:27:27Z'
      message: kubelet is posting ready status
      reason: KubeletReady
      status: 'True'
      type: Ready
- apiVersion: apps/v1
  kind: StatefulSet
  metadata:
    creationTimestamp: '2026-12-31T01:27:35Z'
    generation: 1
    labels:
      kueue.x-k8s.io/queue-name: lq
      leaderworkerset.sigs.k8s.io/name: big
      leaderworkerset.sigs.k8s.io/template-revision-hash: 84fbf88bdd
    name: big
    namespace: n
    ownerReferences:
    - apiVersion: leaderworkerset.x-k8s.io/v1
      controller: true
      kind: LeaderWorkerSet
      name: big
      uid: 317c243a-53a9-4927-a623-263bc7ab7693
    uid: 6cdedaee-e448-4b95-a4c7-41482d4c3d36
  spec:
    podManagementPolicy: Parallel
    replicas: 1
    template:
      metadata:
        annotations:
          kueue.x-k8s.io/pod-suspending-parent: leaderworkerset.x-k8s.io/leaderworkerset
        labels:
          kueue.x-k8s.io/queue-name: lq
          leaderworkerset.sigs.k8s.io/name: big
          leaderworkerset.sigs.k8s.io/template-revision-hash: 84fbf88bdd
          leaderworkerset.sigs.k8s.io/worker-index: '0'
      spec:
        containers:
        - image: app:1
          resources:
            limits:
              nvidia.com/gpu: '64'
    updateStrategy:
      rollingUpdate:
        partition: 0
      type: RollingUpdate
  status:
    availableReplicas: 1
    currentRevision: big-5bf6755499
    observedGeneration: 1
    readyReplicas: 1
    replicas: 1
    updateRevision: big-5bf6755499
- apiVersion: apps/v1
  kind: StatefulSet
  metadata:
    creationTimestamp: '2026-12-31T01:27:36Z'
    deletionTimestamp: '2026-12-31T01:28:32Z'
    finalizers:
    - foregroundDeletion
    generation: 2
    labels:
      kueue.x-k8s.io/queue-name: lq
      leaderworkerset.sigs.k8s.io/group-index: '0'
      leaderworkerset.sigs.k8s.io/group-key: ae4d9d884179e6caf2558f53ce7e901c21281511
      leaderworkerset.sigs.k8s.io/name: big
      leaderworkerset.sigs.k8s.io/template-revision-hash: 84fbf88bdd
    name: big-0
    namespace: n
    ownerReferences:
    - apiVersion: v1
      controller: true
      kind: Pod
      name: big-0
      uid: 8b2526c0-90f4-43c9-9a76-ded722abd75f
    uid: 2bfa95fb-992f-4277-a15a-f396ea6872e0
  spec:
    podManagementPolicy: Parallel
    replicas: 2
    template:
      metadata:
        annotations:
          kueue.x-k8s.io/pod-suspending-parent: leaderworkerset.x-k8s.io/leaderworkerset
        labels:
          kueue.x-k8s.io/queue-name: lq
          leaderworkerset.sigs.k8s.io/group-index: '0'
          leaderworkerset.sigs.k8s.io/group-key: ae4d9d884179e6caf2558f53ce7e901c21281511
          leaderworkerset.sigs.k8s.io/name: big
          leaderworkerset.sigs.k8s.io/template-revision-hash: 84fbf88bdd
      spec:
        containers:
        - image: app:1
          resources:
            limits:
              nvidia.com/gpu: '64'
    updateStrategy:
      rollingUpdate:
        partition: 0
      type: RollingUpdate
  status:
    availableReplicas: 1
    currentRevision: big-0-77fc6f667d
    observedGeneration: 2
    readyReplicas: 1
    replicas: 1
    updateRevision: big-0-77fc6f667d
kind: List
