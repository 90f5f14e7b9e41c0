apiVersion: v1
items:
- apiVersion: kueue.x-k8s.io/v1beta2
  kind: Workload
  metadata:
    annotations:
      kueue.x-k8s.io/component-workload-index: '0'
    creationTimestamp: '2026-12-31T01:14:04Z'
    generation: 2
    labels:
      kueue.x-k8s.io/job-uid: 22c7070a-4cea-4f07-93ab-df4ac9f14217
    name: leaderworkerset-nofit-0-6e763
    namespace: t
    ownerReferences:
    - apiVersion: leaderworkerset.x-k8s.io/v1
      kind: LeaderWorkerSet
      name: nofit
      uid: 22c7070a-4cea-4f07-93ab-df4ac9f14217
    - apiVersion: v1
      kind: Pod
      name: nofit-0
      uid: ecf9a4a0-c72a-4833-b843-391c56a1b5f5
    - apiVersion: v1
      kind: Pod
      name: nofit-0-1
      uid: 93d73cc4-5a31-4da3-93b3-b9a6d3263ab6
    uid: beda59c0-a81b-4485-ad22-d8f8676965c3
  spec:
    active: false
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
    queueName: lq
  status:
    conditions:
    - lastTransitionTime: '2026-12-31T01:16:26Z'
      message: The workload is deactivated
      reason: Deactivated
      status: 'False'
      type: QuotaReserved
    - lastTransitionTime: '2026-12-31T01:16:11Z'
      message: The workload is deactivated due to exceeding the maximum number of re-queuing retries
      reason: DeactivatedDueToRequeuingLimitExceeded
      status: 'True'
      type: Evicted
    - lastTransitionTime: '2026-12-31T01:16:26Z'
      message: The workload has no reservation
      reason: NoReservation
      status: 'False'
      type: Admitted
    - status: 'False'
      type: Requeued
- apiVersion: kueue.x-k8s.io/v1beta2
  kind: LocalQueue
  metadata:
    creationTimestamp: '2026-12-31T01:11:38Z'
    generation: 1
    name: lq
    namespace: t
    uid: e6464561-6218-425a-b403-02723e78c327
  spec:
    clusterQueue: t-lq
    stopPolicy: None
  status:
    conditions:
    - lastTransitionTime: '2026-12-31T01:11:38Z'
      message: Can submit new workloads to localQueue
      observedGeneration: 1
      reason: Ready
      status: 'True'
      type: Active
- apiVersion: leaderworkerset.x-k8s.io/v1
  kind: LeaderWorkerSet
  metadata:
    annotations: {}
    creationTimestamp: '2026-12-31T01:13:28Z'
    generation: 1
    labels:
      kueue.x-k8s.io/queue-name: lq
    name: nofit
    namespace: t
    uid: 22c7070a-4cea-4f07-93ab-df4ac9f14217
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
            kueue.x-k8s.io/queue-name: lq
        spec:
          containers:
          - image: app:1
            resources:
              limits:
                nvidia.com/gpu: '1'
    replicas: 1
    startupPolicy: LeaderCreated
  status:
    conditions:
    - lastTransitionTime: '2026-12-31T01:13:29.779Z'
      status: 'False'
      type: Available
    - lastTransitionTime: '2026-12-31T01:13:29.779Z'
      status: 'False'
      type: UpdateInProgress
    observedGeneration: 1
    readyReplicas: 0
    replicas: 1
    updatedReplicas: 1
- apiVersion: v1
  kind: Pod
  metadata:
    annotations:
      kueue.x-k8s.io/pod-group-name: leaderworkerset-nofit-0-6e763
      kueue.x-k8s.io/pod-suspending-parent: leaderworkerset.x-k8s.io/leaderworkerset
      kueue.x-k8s.io/prebuilt-workload-name: leaderworkerset-nofit-0-6e763
      leaderworkerset.sigs.k8s.io/size: '2'
    creationTimestamp: '2026-12-31T01:16:27Z'
    generation: 1
    labels:
      apps.kubernetes.io/pod-index: '0'
      controller-revision-hash: nofit-77b9fd687c
      kueue.x-k8s.io/managed: 'true'
      kueue.x-k8s.io/queue-name: lq
      leaderworkerset.sigs.k8s.io/group-index: '0'
      leaderworkerset.sigs.k8s.io/name: nofit
      leaderworkerset.sigs.k8s.io/template-revision-hash: 9dc32c6ce1
      leaderworkerset.sigs.k8s.io/worker-index: '0'
      statefulset.kubernetes.io/pod-name: nofit-0
    name: nofit-0
    namespace: t
    ownerReferences:
    - apiVersion: apps/v1
      controller: true
      kind: StatefulSet
      name: nofit
      uid: dd9294a0-3be8-4db8-9561-5f728e573ed8
    uid: ecf9a4a0-c72a-4833-b843-391c56a1b5f5
  spec:
    containers:
    - name: m
      resources:
        limits:
          nvidia.com/gpu: '1'
        requests:
          nvidia.com/gpu: '1'
    nodeSelector:
      pool: none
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
    - lastTransitionTime: '2026-12-31T01:16:27Z'
      message: Scheduling is blocked due to non-empty scheduling gates
      reason: SchedulingGated
      status: 'False'
      type: PodScheduled
    phase: Pending
- apiVersion: v1
  kind: Pod
  metadata:
    annotations:
      kueue.x-k8s.io/pod-group-name: leaderworkerset-nofit-0-6e763
      kueue.x-k8s.io/pod-suspending-parent: leaderworkerset.x-k8s.io/leaderworkerset
      kueue.x-k8s.io/prebuilt-workload-name: leaderworkerset-nofit-0-6e763
      leaderworkerset.sigs.k8s.io/leader-name: nofit-0
      leaderworkerset.sigs.k8s.io/size: '2'
    creationTimestamp: '2026-12-31T01:17:03Z'
    generation: 1
    labels:
      apps.kubernetes.io/pod-index: '1'
      controller-revision-hash: nofit-0-7dd57dbc6b
      kueue.x-k8s.io/managed: 'true'
      kueue.x-k8s.io/queue-name: lq
      leaderworkerset.sigs.k8s.io/group-index: '0'
      leaderworkerset.sigs.k8s.io/name: nofit
      leaderworkerset.sigs.k8s.io/template-revision-hash: 9dc32c6ce1
      statefulset.kubernetes.io/pod-name: nofit-0-1
    name: nofit-0-1
    namespace: t
    ownerReferences:
    - apiVersion: apps/v1
      controller: true
      kind: StatefulSet
      name: nofit-0
      uid: 5a416869-dc79-44d4-81f2-7e60a1cc1fee
    uid: 93d73cc4-5a31-4da3-93b3-b9a6d3263ab6
  spec:
    containers:
    - name: m
      resources:
        limits:
          nvidia.com/gpu: '1'
        requests:
          nvidia.com/gpu: '1'
    nodeSelector:
      pool: none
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
    - lastTransitionTime: '2026-12-31T01:17:03Z'
      message: Scheduling is blocked due to non-empty scheduling gates
      reason: SchedulingGated
      status: 'False'
      type: PodScheduled
    phase: Pending
- apiVersion: apps/v1
  kind: StatefulSet
  metadata:
    creationTimestamp: '2026-12-31T01:13:29Z'
    generation: 1
    labels:
      kueue.x-k8s.io/queue-name: lq
      leaderworkerset.sigs.k8s.io/name: nofit
      leaderworkerset.sigs.k8s.io/template-revision-hash: 9dc32c6ce1
      leaderworkerset.sigs.k8s.io/worker-index: '0'
    name: nofit
    namespace: t
    ownerReferences:
    - apiVersion: leaderworkerset.x-k8s.io/v1
      controller: true
      kind: LeaderWorkerSet
      name: nofit
      uid: 22c7070a-4cea-4f07-93ab-df4ac9f14217
    uid: dd9294a0-3be8-4db8-9561-5f728e573ed8
  spec:
    podManagementPolicy: Parallel
    replicas: 1
    template:
      metadata:
        annotations:
          kueue.x-k8s.io/pod-suspending-parent: leaderworkerset.x-k8s.io/leaderworkerset
        labels:
          kueue.x-k8s.io/queue-name: lq
          leaderworkerset.sigs.k8s.io/name: nofit
          leaderworkerset.sigs.k8s.io/template-revision-hash: 9dc32c6ce1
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
    currentRevision: nofit-77b9fd687c
    observedGeneration: 1
    replicas: 1
    updateRevision: nofit-77b9fd687c
    updatedReplicas: 1
- apiVersion: apps/v1
  kind: StatefulSet
  metadata:
    creationTimestamp: '2026-12-31T01:16:36Z'
    generation: 1
    labels:
      kueue.x-k8s.io/queue-name: lq
      leaderworkerset.sigs.k8s.io/group-index: '0'
      leaderworkerset.sigs.k8s.io/name: nofit
      leaderworkerset.sigs.k8s.io/template-revision-hash: 9dc32c6ce1
    name: nofit-0
    namespace: t
    ownerReferences:
    - apiVersion: v1
      controller: true
      kind: Pod
      name: nofit-0
      uid: ecf9a4a0-c72a-4833-b843-391c56a1b5f5
    uid: 5a416869-dc79-44d4-81f2-7e60a1cc1fee
  spec:
    podManagementPolicy: Parallel
    replicas: 1
    template:
      metadata:
        annotations:
          kueue.x-k8s.io/pod-suspending-parent: leaderworkerset.x-k8s.io/leaderworkerset
        labels:
          kueue.x-k8s.io/queue-name: lq
          leaderworkerset.sigs.k8s.io/group-index: '0'
          leaderworkerset.sigs.k8s.io/name: nofit
          leaderworkerset.sigs.k8s.io/template-revision-hash: 9dc32c6ce1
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
    currentRevision: nofit-0-7dd57dbc6b
    observedGeneration: 1
    replicas: 1
    updateRevision: nofit-0-7dd57dbc6b
    updatedReplicas: 1
- apiVersion: v1
  eventTime: '2026-12-31T01:14:24.818134Z'
  involvedObject:
    kind: Pod
    name: nofit-0-1
    namespace: t
    uid: 9025f84d-ac28-42c3-be5d-340bab6b35e9
  kind: Event
  message: '0/2 nodes are available: 2 node(s) didn''t match Pod''s node affinity/selector. no new claims to deallocate, preemption:
    0/2 nodes are available: 2 Preemption is not helpful for scheduling.'
  metadata:
    creationTimestamp: '2026-12-31T01:14:24Z'
    name: nofit-0-1.18f631a016342c9c
    namespace: t
    uid: e9ae7f5f-b1b6-402a-9fab-6ab33e513a80
  reason: FailedScheduling
  source: {}
  type: Warning
- apiVersion: v1
  eventTime: '2026-12-31T01:15:33.621990Z'
  involvedObject:
    kind: Pod
    name: nofit-0-1
    namespace: t
    uid: a407d285-7bb3-47d6-85cf-55a510b4b382
  kind: Event
  message: '0/2 nodes are available: 2 node(s) didn''t match Pod''s node affinity/selector. no new claims to deallocate, preemption:
    0/2 nodes are available: 2 Preemption is not helpful for scheduling.'
  metadata:
    creationTimestamp: '2026-12-31T01:15:33Z'
    name: nofit-0-1.18f631b01b3bb129
    namespace: t
    uid: 803da21f-8aaf-45dd-a7dd-5d41339ede6a
  reason: FailedScheduling
  source: {}
  type: Warning
- apiVersion: v1
  eventTime: '2026-12-31T01:14:20.377846Z'
  involvedObject:
    kind: Pod
    name: nofit-0
    namespace: t
    uid: 235c93ac-7894-4c66-aa63-4f1ee2acc0ed
  kind: Event
  message: '0/2 nodes are available: 2 node(s) didn''t match Pod''s node affinity/selector. no new claims to deallocate, preemption:
    0/2 nodes are available: 2 Preemption is not helpful for scheduling.'
  metadata:
    creationTimestamp: '2026-12-31T01:14:21Z'
    name: nofit-0.18f6319f0d8acfc3
    namespace: t
    uid: fcbd5254-87b2-4602-94b2-766a1cd982e7
  reason: FailedScheduling
  source: {}
  type: Warning
- apiVersion: v1
  eventTime: '2026-12-31T01:15:32.845380Z'
  involvedObject:
    kind: Pod
    name: nofit-0
    namespace: t
    uid: 10db0601-367d-4dad-b70c-bafca588cf8c
  kind: Event
  message: '0/2 nodes are available: 2 node(s) didn''t match Pod''s node affinity/selector. no new claims to deallocate, preemption:
    0/2 nodes are available: 2 Preemption is not helpful for scheduling.'
  metadata:
    creationTimestamp: '2026-12-31T01:15:33Z'
    name: nofit-0.18f631afecf1f53e
    namespace: t
    uid: 8a872883-60a6-455b-bc9d-85f492cb62e8
  reason: FailedScheduling
  source: {}
  type: Warning
kind: List
