apiVersion: v1
items:
- apiVersion: kueue.x-k8s.io/v1beta2
  kind: Workload
  metadata:
    annotations:
      kueue.x-k8s.io/component-workload-index: '0'
    creationTimestamp: '2026-12-31T01:24:35Z'
    generation: 1
    labels:
      kueue.x-k8s.io/job-uid: d669f6a6-9310-42f2-bd46-6541ddbb8a5b
    name: leaderworkerset-borrower-0-42f12
    namespace: co
    ownerReferences:
    - apiVersion: leaderworkerset.x-k8s.io/v1
      kind: LeaderWorkerSet
      name: borrower
      uid: d669f6a6-9310-42f2-bd46-6541ddbb8a5b
    - apiVersion: v1
      kind: Pod
      name: borrower-0
      uid: e4e04170-97e0-4999-88ab-f7984c68fb4d
    - apiVersion: v1
      kind: Pod
      name: borrower-0-1
      uid: 325d7ef5-0cce-4ba3-aa52-42d9924a5705
    uid: d52937b0-b722-4d74-a878-72b1b4101d9d
  spec:
    active: true
    podSets:
    - count: 2
      name: main
      template:
        spec:
          containers:
          - resources:
              limits:
                nvidia.com/gpu: '1'
    priority: 0
    queueName: b
  status:
    admission:
      clusterQueue: co-b
      podSetAssignments:
      - resourceUsage:
          nvidia.com/gpu: '2'
    conditions:
    - lastTransitionTime: '2026-12-31T01:24:35Z'
      message: Quota reserved in ClusterQueue co-b
      reason: QuotaReserved
      status: 'True'
      type: QuotaReserved
    - lastTransitionTime: '2026-12-31T01:24:35Z'
      message: The workload is admitted
      reason: Admitted
      status: 'True'
      type: Admitted
- apiVersion: kueue.x-k8s.io/v1beta2
  kind: Workload
  metadata:
    annotations:
      kueue.x-k8s.io/component-workload-index: '0'
    creationTimestamp: '2026-12-31T01:25:13Z'
    generation: 1
    labels:
      kueue.x-k8s.io/job-uid: 9ac4de68-bcca-42c5-9f6c-f899912db004
    name: leaderworkerset-owner-0-56961
    namespace: co
    ownerReferences:
    - apiVersion: leaderworkerset.x-k8s.io/v1
      kind: LeaderWorkerSet
      name: owner
      uid: 9ac4de68-bcca-42c5-9f6c-f899912db004
    - apiVersion: v1
      kind: Pod
      name: owner-0
      uid: 40621c68-02bb-4d5e-800a-b3a11afe0636
    - apiVersion: v1
      kind: Pod
      name: owner-0-1
      uid: 776c3b8d-d136-4d55-b2f9-89ee8af02962
    uid: fc9290d2-a55a-4cef-9631-7d502b36bba4
  spec:
    active: true
    podSets:
    - count: 2
      name: main
      template:
        spec:
          containers:
          - resources:
              limits:
                nvidia.com/gpu: '1'
    priority: 0
    queueName: a
  status:
    conditions:
    - lastTransitionTime: '2026-12-31T01:25:13Z'
      message: 'couldn''t assign flavors to pod set main: insufficient unused quota for nvidia.com/gpu in flavor co-a, 2 more
        needed'
      reason: WaitingForQuota
      status: 'False'
      type: QuotaReserved
    - lastTransitionTime: '2026-12-31T01:25:13Z'
      message: The workload has no reservation
      reason: NoReservation
      status: 'False'
      type: Admitted
- apiVersion: kueue.x-k8s.io/v1beta2
  kind: LocalQueue
  metadata:
    creationTimestamp: '2026-12-31T01:13:34Z'
    generation: 1
    name: a
    namespace: co
    uid: 78e96488-d830-4062-9cb7-55d22f0baaf3
  spec:
    clusterQueue: co-a
    stopPolicy: None
  status:
    conditions:
    - lastTransitionTime: '2026-12-31T01:13:35Z'
      message: Can submit new workloads to localQueue
      observedGeneration: 1
      reason: Ready
      status: 'True'
      type: Active
- apiVersion: kueue.x-k8s.io/v1beta2
  kind: LocalQueue
  metadata:
    creationTimestamp: '2026-12-31T01:21:38Z'
    generation: 1
    name: b
    namespace: co
    uid: 7a25d6c1-eba9-4c73-8698-215eb03d8586
  spec:
    clusterQueue: co-b
    stopPolicy: None
  status:
    conditions:
    - lastTransitionTime: '2026-12-31T01:21:38Z'
      message: Can submit new workloads to localQueue
      observedGeneration: 1
      reason: Ready
      status: 'True'
      type: Active
- apiVersion: kueue.x-k8s.io/v1beta2
  kind: ClusterQueue
  metadata:
    creationTimestamp: '2026-12-31T01:13:34Z'
    finalizers:
    - kueue.x-k8s.io/resource-in-use
    generation: 1
    name: co-a
    uid: e09093e6-0411-4308-bc83-6e14fb3422c9
  spec:
    cohortName: c
    namespaceSelector: {}
    queueingStrategy: BestEffortFIFO
    resourceGroups:
    - coveredResources:
      - nvidia.com/gpu
      flavors:
      - name: co-a
        resources:
        - name: nvidia.com/gpu
          nominalQuota: '2'
    stopPolicy: None
  status:
    conditions:
    - lastTransitionTime: '2026-12-31T01:13:34Z'
      message: Can admit new workloads
      observedGeneration: 1
      reason: Ready
      status: 'True'
      type: Active
    flavorsReservation:
    - name: co-a
      resources:
      - borrowed: '0'
        name: nvidia.com/gpu
        total: '0'
    pendingWorkloads: 1
- apiVersion: kueue.x-k8s.io/v1beta2
  kind: ClusterQueue
  metadata:
    creationTimestamp: '2026-12-31T01:21:36Z'
    finalizers:
    - kueue.x-k8s.io/resource-in-use
    generation: 1
    name: co-b
    uid: 995e1cf2-34db-4170-9644-7ea20d8ab065
  spec:
    cohortName: c
    namespaceSelector: {}
    queueingStrategy: BestEffortFIFO
    resourceGroups:
    - coveredResources:
      - nvidia.com/gpu
      flavors:
      - name: co-a
        resources:
        - name: nvidia.com/gpu
          nominalQuota: '0'
    stopPolicy: None
  status:
    conditions:
    - lastTransitionTime: '2026-12-31T01:21:36Z'
      message: Can admit new workloads
      observedGeneration: 1
      reason: Ready
      status: 'True'
      type: Active
    flavorsReservation:
    - name: co-a
      resources:
      - borrowed: '2'
        name: nvidia.com/gpu
        total: '2'
    pendingWorkloads: 0
- apiVersion: kueue.x-k8s.io/v1beta2
  kind: ResourceFlavor
  metadata:
    creationTimestamp: '2026-12-31T01:13:34Z'
    finalizers:
    - kueue.x-k8s.io/resource-in-use
    generation: 1
    name: co-a
    uid: 3a83bdc4-3a76-4a79-976f-d19bd9d91f36
  spec: {}
- apiVersion: leaderworkerset.x-k8s.io/v1
  kind: LeaderWorkerSet
  metadata:
    annotations: {}
    creationTimestamp: '2026-12-31T01:24:34Z'
    generation: 1
    labels:
      kueue.x-k8s.io/queue-name: b
    name: borrower
    namespace: co
    uid: d669f6a6-9310-42f2-bd46-6541ddbb8a5b
  spec:
    leaderWorkerTemplate:
      restartPolicy: RecreateGroupOnPodRestart
      size: 2
      workerTemplate:
        metadata:
          annotations:
            kueue.x-k8s.io/pod-group-serving: 'true'
            kueue.x-k8s.io/pod-suspending-parent: leaderworkerset.x-k8s.io/leaderworkerset
          labels:
            kueue.x-k8s.io/queue-name: b
        spec:
          containers:
          - image: app:1
            resources:
              limits:
                nvidia.com/gpu: '1'
    replicas: 1
    rolloutStrategy:
      rollingUpdateConfiguration:
        maxSurge: 0
        maxUnavailable: 1
        partition: 0
    startupPolicy: LeaderCreated
  status:
    conditions:
    - lastTransitionTime: '2026-12-31T01:24:45Z'
      status: 'True'
      type: Available
    observedGeneration: 1
    readyReplicas: 1
    replicas: 1
    updatedReplicas: 1
- apiVersion: leaderworkerset.x-k8s.io/v1
  kind: LeaderWorkerSet
  metadata:
    annotations: {}
    creationTimestamp: '2026-12-31T01:25:12Z'
    generation: 1
    labels:
      kueue.x-k8s.io/queue-name: a
    name: owner
    namespace: co
    uid: 9ac4de68-bcca-42c5-9f6c-f899912db004
  spec:
    leaderWorkerTemplate:
      restartPolicy: RecreateGroupOnPodRestart
      size: 2
      workerTemplate:
        metadata:
          annotations:
            kueue.x-k8s.io/pod-group-serving: 'true'
            kueue.x-k8s.io/pod-suspending-parent: leaderworkerset.x-k8s.io/leaderworkerset
          labels:
            kueue.x-k8s.io/queue-name: a
        spec:
          containers:
          - image: app:1
            resources:
              limits:
                nvidia.com/gpu: '1'
    replicas: 1
    rolloutStrategy:
      rollingUpdateConfiguration:
        maxSurge: 0
        maxUnavailable: 1
        partition: 0
    startupPolicy: LeaderCreated
  status:
    conditions: []
    observedGeneration: 1
    replicas: 1
    updatedReplicas: 1
- apiVersion: v1
  kind: Pod
  metadata:
    annotations:
      kueue.x-k8s.io/pod-group-name: leaderworkerset-borrower-0-42f12
      kueue.x-k8s.io/pod-suspending-parent: leaderworkerset.x-k8s.io/leaderworkerset
      kueue.x-k8s.io/prebuilt-workload-name: leaderworkerset-borrower-0-42f12
      leaderworkerset.sigs.k8s.io/size: '2'
    creationTimestamp: '2026-12-31T01:24:36Z'
    generation: 2
    labels:
      apps.kubernetes.io/pod-index: '0'
      controller-revision-hash: borrower-85c7bd6fd6
      kueue.x-k8s.io/cluster-queue-name: co-b
      kueue.x-k8s.io/local-queue-name: b
      kueue.x-k8s.io/managed: 'true'
      kueue.x-k8s.io/podset: main
      kueue.x-k8s.io/queue-name: b
      leaderworkerset.sigs.k8s.io/group-index: '0'
      leaderworkerset.sigs.k8s.io/group-key: 4fbdaa6780154f306478dd246f50f3abc4bbfdaa
      leaderworkerset.sigs.k8s.io/name: borrower
      leaderworkerset.sigs.k8s.io/template-revision-hash: 6899699f8f
      leaderworkerset.sigs.k8s.io/worker-index: '0'
      statefulset.kubernetes.io/pod-name: borrower-0
    name: borrower-0
    namespace: co
    ownerReferences:
    - apiVersion: apps/v1
      controller: true
      kind: StatefulSet
      name: borrower
      uid: 7b1cf2c6-c23a-4117-bbb0-a1418ff80cbe
    uid: e4e04170-97e0-4999-88ab-f7984c68fb4d
  spec:
    containers:
    - name: m
      resources:
        limits:
          nvidia.com/gpu: '1'
        requests:
          nvidia.com/gpu: '1'
    nodeName: gpu-2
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
    - lastTransitionTime: '2026-12-31T01:24:40Z'
      status: 'True'
      type: PodReadyToStartContainers
    - status: 'True'
      type: Initialized
    - lastTransitionTime: '2026-12-31T01:24:40Z'
      status: 'True'
      type: Ready
    - lastTransitionTime: '2026-12-31T01:24:40Z'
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
          startedAt: '2026-12-31T01:24:40Z'
    phase: Running
- apiVersion: v1
  kind: Pod
  metadata:
    annotations:
      kueue.x-k8s.io/pod-group-name: leaderworkerset-borrower-0-42f12
      kueue.x-k8s.io/pod-suspending-parent: leaderworkerset.x-k8s.io/leaderworkerset
      kueue.x-k8s.io/prebuilt-workload-name: leaderworkerset-borrower-0-42f12
      leaderworkerset.sigs.k8s.io/leader-name: borrower-0
      leaderworkerset.sigs.k8s.io/size: '2'
    creationTimestamp: '2026-12-31T01:24:38Z'
    generation: 2
    labels:
      apps.kubernetes.io/pod-index: '1'
      controller-revision-hash: borrower-0-f89dd86d7
      kueue.x-k8s.io/cluster-queue-name: co-b
      kueue.x-k8s.io/local-queue-name: b
      kueue.x-k8s.io/managed: 'true'
      kueue.x-k8s.io/podset: main
      kueue.x-k8s.io/queue-name: b
      leaderworkerset.sigs.k8s.io/group-index: '0'
      leaderworkerset.sigs.k8s.io/group-key: 4fbdaa6780154f306478dd246f50f3abc4bbfdaa
      leaderworkerset.sigs.k8s.io/name: borrower
      leaderworkerset.sigs.k8s.io/template-revision-hash: 6899699f8f
      leaderworkerset.sigs.k8s.io/worker-index: '1'
      statefulset.kubernetes.io/pod-name: borrower-0-1
    name: borrower-0-1
    namespace: co
    ownerReferences:
    - apiVersion: apps/v1
      controller: true
      kind: StatefulSet
      name: borrower-0
      uid: fe3425a2-2a1e-4de7-a873-3fa1ab9c312e
    uid: 325d7ef5-0cce-4ba3-aa52-42d9924a5705
  spec:
    containers:
    - name: m
      resources:
        limits:
          nvidia.com/gpu: '1'
        requests:
          nvidia.com/gpu: '1'
    nodeName: gpu-1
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
    - lastTransitionTime: '2026-12-31T01:24:43Z'
      status: 'True'
      type: PodReadyToStartContainers
    - status: 'True'
      type: Initialized
    - lastTransitionTime: '2026-12-31T01:24:43Z'
      status: 'True'
      type: Ready
    - lastTransitionTime: '2026-12-31T01:24:43Z'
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
          startedAt: '2026-12-31T01:24:43Z'
    phase: Running
- apiVersion: v1
  kind: Pod
  metadata:
    annotations:
      kueue.x-k8s.io/pod-group-name: leaderworkerset-owner-0-56961
      kueue.x-k8s.io/pod-suspending-parent: leaderworkerset.x-k8s.io/leaderworkerset
      kueue.x-k8s.io/prebuilt-workload-name: leaderworkerset-owner-0-56961
      leaderworkerset.sigs.k8s.io/size: '2'
    creationTimestamp: '2026-12-31T01:25:13Z'
    generation: 1
    labels:
      apps.kubernetes.io/pod-index: '0'
      controller-revision-hash: owner-789486b7
      kueue.x-k8s.io/managed: 'true'
      kueue.x-k8s.io/queue-name: a
      leaderworkerset.sigs.k8s.io/group-index: '0'
      leaderworkerset.sigs.k8s.io/group-key: cd879475810c9c2b8c4fd00165de328ee8de57ee
      leaderworkerset.sigs.k8s.io/name: owner
      leaderworkerset.sigs.k8s.io/template-revision-hash: 7886f55bb
      leaderworkerset.sigs.k8s.io/worker-index: '0'
      statefulset.kubernetes.io/pod-name: owner-0
    name: owner-0
    namespace: co
    ownerReferences:
    - apiVersion: apps/v1
      controller: true
      kind: StatefulSet
      name: owner
      uid: 696c9611-5d14-4000-bd46-6f7b7651710c
    uid: 40621c68-02bb-4d5e-800a-b3a11afe0636
  spec:
    containers:
    - name: m
      resources:
        limits:
          nvidia.com/gpu: '1'
        requests:
          nvidia.com/gpu: '1'
    restartPolicy: Always
    schedulerName: default-scheduler
    schedulingGates:
    - name: kueue.x-k8s.io/admission
    - name: kueue.x-k8s.io/topology
    tolerations:
    - effect: NoExecute
      key: node.kubernetes.io/not-ready
      operator: Exists
    - effect: NoExecute
      key: node.kubernetes.io/unreachable
      operator: Exists
  status:
    conditions:
    - lastTransitionTime: '2026-12-31T01:25:13Z'
      message: Scheduling is blocked due to non-empty scheduling gates
      reason: SchedulingGated
      status: 'False'
      type: PodScheduled
    phase: Pending
- apiVersion: v1
  kind: Pod
  metadata:
    annotations:
      kueue.x-k8s.io/pod-group-name: leaderworkerset-owner-0-56961
      kueue.x-k8s.io/pod-suspending-parent: leaderworkerset.x-k8s.io/leaderworkerset
      kueue.x-k8s.io/prebuilt-workload-name: leaderworkerset-owner-0-56961
      leaderworkerset.sigs.k8s.io/leader-name: owner-0
      leaderworkerset.sigs.k8s.io/size: '2'
    creationTimestamp: '2026-12-31T01:25:14Z'
    generation: 1
    labels:
      apps.kubernetes.io/pod-index: '1'
      controller-revision-hash: owner-0-5c84c688c5
      kueue.x-k8s.io/managed: 'true'
      kueue.x-k8s.io/queue-name: a
      leaderworkerset.sigs.k8s.io/group-index: '0'
      leaderworkerset.sigs.k8s.io/group-key: cd879475810c9c2b8c4fd00165de328ee8de57ee
      leaderworkerset.sigs.k8s.io/name: owner
      leaderworkerset.sigs.k8s.io/template-revision-hash: 7886f55bb
      leaderworkerset.sigs.k8s.io/worker-index: '1'
      statefulset.kubernetes.io/pod-name: owner-0-1
    name: owner-0-1
    namespace: co
    ownerReferences:
    - apiVersion: apps/v1
      controller: true
      kind: StatefulSet
      name: owner-0
      uid: b442ac45-7739-4a1c-aabd-d83d50477d5b
    uid: 776c3b8d-d136-4d55-b2f9-89ee8af02962
  spec:
    containers:
    - name: m
      resources:
        limits:
          nvidia.com/gpu: '1'
        requests:
          nvidia.com/gpu: '1'
    restartPolicy: Always
    schedulerName: default-scheduler
    schedulingGates:
    - name: kueue.x-k8s.io/admission
    - name: kueue.x-k8s.io/topology
    tolerations:
    - effect: NoExecute
      key: node.kubernetes.io/not-ready
      operator: Exists
    - effect: NoExecute
      key: node.kubernetes.io/unreachable
      operator: Exists
  status:
    conditions:
    - lastTransitionTime: '2026-12-31T01:25:14Z'
      message: Scheduling is blocked due to non-empty scheduling gates
      reason: SchedulingGated
      status: 'False'
      type: PodScheduled
    phase: Pending
- apiVersion: apps/v1
  kind: StatefulSet
  metadata:
    creationTimestamp: '2026-12-31T01:24:35Z'
    generation: 1
    labels:
      kueue.x-k8s.io/queue-name: b
      leaderworkerset.sigs.k8s.io/name: borrower
      leaderworkerset.sigs.k8s.io/template-revision-hash: 6899699f8f
    name: borrower
    namespace: co
    ownerReferences:
    - apiVersion: leaderworkerset.x-k8s.io/v1
      controller: true
      kind: LeaderWorkerSet
      name: borrower
      uid: d669f6a6-9310-42f2-bd46-6541ddbb8a5b
    uid: 7b1cf2c6-c23a-4117-bbb0-a1418ff80cbe
  spec:
    podManagementPolicy: Parallel
    replicas: 1
    template:
      metadata:
        annotations:
          kueue.x-k8s.io/pod-suspending-parent: leaderworkerset.x-k8s.io/leaderworkerset
        labels:
          kueue.x-k8s.io/queue-name: b
          leaderworkerset.sigs.k8s.io/name: borrower
          leaderworkerset.sigs.k8s.io/template-revision-hash: 6899699f8f
          leaderworkerset.sigs.k8s.io/worker-index: '0'
      spec:
        containers:
        - image: app:1
          resources:
            limits:
              nvidia.com/gpu: '1'
    updateStrategy:
      rollingUpdate:
        partition: 0
      type: RollingUpdate
  status:
    availableReplicas: 1
    currentRevision: borrower-85c7bd6fd6
    observedGeneration: 1
    readyReplicas: 1
    replicas: 1
    updateRevision: borrower-85c7bd6fd6
    updatedReplicas: 1
- apiVersion: apps/v1
  kind: StatefulSet
  metadata:
    creationTimestamp: '2026-12-31T01:24:37Z'
    generation: 1
    labels:
      kueue.x-k8s.io/queue-name: b
      leaderworkerset.sigs.k8s.io/group-index: '0'
      leaderworkerset.sigs.k8s.io/group-key: 4fbdaa6780154f306478dd246f50f3abc4bbfdaa
      leaderworkerset.sigs.k8s.io/name: borrower
      leaderworkerset.sigs.k8s.io/template-revision-hash: 6899699f8f
    name: borrower-0
    namespace: co
    ownerReferences:
    - apiVersion: v1
      controller: true
      kind: Pod
      name: borrower-0
      uid: e4e04170-97e0-4999-88ab-f7984c68fb4d
    uid: fe3425a2-2a1e-4de7-a873-3fa1ab9c312e
  spec:
    podManagementPolicy: Parallel
    replicas: 1
    template:
      metadata:
        annotations:
          kueue.x-k8s.io/pod-suspending-parent: leaderworkerset.x-k8s.io/leaderworkerset
        labels:
          kueue.x-k8s.io/queue-name: b
          leaderworkerset.sigs.k8s.io/group-index: '0'
          leaderworkerset.sigs.k8s.io/group-key: 4fbdaa6780154f306478dd246f50f3abc4bbfdaa
          leaderworkerset.sigs.k8s.io/name: borrower
          leaderworkerset.sigs.k8s.io/template-revision-hash: 6899699f8f
      spec:
        containers:
        - image: app:1
          resources:
            limits:
              nvidia.com/gpu: '1'
    updateStrategy:
      rollingUpdate:
        partition: 0
      type: RollingUpdate
  status:
    availableReplicas: 1
    currentRevision: borrower-0-f89dd86d7
    observedGeneration: 1
    readyReplicas: 1
    replicas: 1
    updateRevision: borrower-0-f89dd86d7
    updatedReplicas: 1
- apiVersion: apps/v1
  kind: StatefulSet
  metadata:
    creationTimestamp: '2026-12-31T01:25:13Z'
    generation: 1
    labels:
      kueue.x-k8s.io/queue-name: a
      leaderworkerset.sigs.k8s.io/name: owner
      leaderworkerset.sigs.k8s.io/template-revision-hash: 7886f55bb
    name: owner
    namespace: co
    ownerReferences:
    - apiVersion: leaderworkerset.x-k8s.io/v1
      controller: true
      kind: LeaderWorkerSet
      name: owner
      uid: 9ac4de68-bcca-42c5-9f6c-f899912db004
    uid: 696c9611-5d14-4000-bd46-6f7b7651710c
  spec:
    podManagementPolicy: Parallel
    replicas: 1
    template:
      metadata:
        annotations:
          kueue.x-k8s.io/pod-suspending-parent: leaderworkerset.x-k8s.io/leaderworkerset
        labels:
          kueue.x-k8s.io/queue-name: a
          leaderworkerset.sigs.k8s.io/name: owner
          leaderworkerset.sigs.k8s.io/template-revision-hash: 7886f55bb
          leaderworkerset.sigs.k8s.io/worker-index: '0'
      spec:
        containers:
        - image: app:1
          resources:
            limits:
              nvidia.com/gpu: '1'
    updateStrategy:
      rollingUpdate:
        partition: 0
      type: RollingUpdate
  status:
    availableReplicas: 0
    currentRevision: owner-789486b7
    observedGeneration: 1
    replicas: 1
    updateRevision: owner-789486b7
    updatedReplicas: 1
- apiVersion: apps/v1
  kind: StatefulSet
  metadata:
    creationTimestamp: '2026-12-31T01:25:14Z'
    generation: 1
    labels:
      kueue.x-k8s.io/queue-name: a
      leaderworkerset.sigs.k8s.io/group-index: '0'
      leaderworkerset.sigs.k8s.io/group-key: cd879475810c9c2b8c4fd00165de328ee8de57ee
      leaderworkerset.sigs.k8s.io/name: owner
      leaderworkerset.sigs.k8s.io/template-revision-hash: 7886f55bb
    name: owner-0
    namespace: co
    ownerReferences:
    - apiVersion: v1
      controller: true
      kind: Pod
      name: owner-0
      uid: 40621c68-02bb-4d5e-800a-b3a11afe0636
    uid: b442ac45-7739-4a1c-aabd-d83d50477d5b
  spec:
    podManagementPolicy: Parallel
    replicas: 1
    template:
      metadata:
        annotations:
          kueue.x-k8s.io/pod-suspending-parent: leaderworkerset.x-k8s.io/leaderworkerset
        labels:
          kueue.x-k8s.io/queue-name: a
          leaderworkerset.sigs.k8s.io/group-index: '0'
          leaderworkerset.sigs.k8s.io/group-key: cd879475810c9c2b8c4fd00165de328ee8de57ee
          leaderworkerset.sigs.k8s.io/name: owner
          leaderworkerset.sigs.k8s.io/template-revision-hash: 7886f55bb
      spec:
        containers:
        - image: app:1
          resources:
            limits:
              nvidia.com/gpu: '1'
    updateStrategy:
      rollingUpdate:
        partition: 0
      type: RollingUpdate
  status:
    availableReplicas: 0
    currentRevision: owner-0-5c84c688c5
    observedGeneration: 1
    replicas: 1
    updateRevision: owner-0-5c84c688c5
    updatedReplicas: 1
kind: List
