apiVersion: v1
items:
- apiVersion: muster.dev/v1
  kind: DumpRecord
  metadata:
    name: dump
  format: 1
  cluster: eu-west
  takenAt: "2026-01-16T07:06:00.000Z"
  kinds:
  - group: grove.io
    kind: PodCliqueSet
    plural: podcliquesets
    versions:
    - v1alpha1
    namespaced: true
    shortNames:
    - pcs
    state: listed
  - group: grove.io
    kind: PodClique
    plural: podcliques
    versions:
    - v1alpha1
    namespaced: true
    shortNames:
    - pclq
    state: listed
  - group: kueue.x-k8s.io
    kind: Workload
    plural: workloads
    versions:
    - v1beta2
    - v1beta1
    namespaced: true
    shortNames:
    - kwl
    - kueueworkload
    - kueueworkloads
    state: listed
  - group: kueue.x-k8s.io
    kind: LocalQueue
    plural: localqueues
    versions:
    - v1beta2
    - v1beta1
    namespaced: true
    shortNames:
    - lq
    - queue
    - queues
    state: listed
  - group: kueue.x-k8s.io
    kind: ClusterQueue
    plural: clusterqueues
    versions:
    - v1beta2
    - v1beta1
    namespaced: false
    shortNames:
    - cq
    state: listed
  - group: kueue.x-k8s.io
    kind: ResourceFlavor
    plural: resourceflavors
    versions:
    - v1beta2
    - v1beta1
    namespaced: false
    shortNames:
    - rf
    - flavor
    - flavors
    state: listed
  - group: ""
    kind: Pod
    plural: pods
    versions:
    - v1
    namespaced: true
    shortNames:
    - po
    state: listed
  - group: ""
    kind: Node
    plural: nodes
    versions:
    - v1
    namespaced: false
    shortNames:
    - "no"
    state: listed
  - group: apps
    kind: Deployment
    plural: deployments
    versions:
    - v1
    namespaced: true
    shortNames:
    - deploy
    state: listed
  - group: apps
    kind: ReplicaSet
    plural: replicasets
    versions:
    - v1
    namespaced: true
    shortNames:
    - rs
    state: listed
  - group: apps
    kind: StatefulSet
    plural: statefulsets
    versions:
    - v1
    namespaced: true
    shortNames:
    - sts
    state: listed
  - group: nvidia.com
    kind: DynamoGraphDeployment
    plural: dynamographdeployments
    versions:
    - v1alpha1
    - v1beta1
    namespaced: true
    shortNames:
    - dgd
    state: listed
  - group: nvidia.com
    kind: DynamoComponentDeployment
    plural: dynamocomponentdeployments
    versions:
    - v1alpha1
    - v1beta1
    namespaced: true
    shortNames:
    - dcd
    state: listed
  - group: leaderworkerset.x-k8s.io
    kind: LeaderWorkerSet
    plural: leaderworkersets
    versions:
    - v1
    namespaced: true
    shortNames:
    - lws
    state: listed
- apiVersion: grove.io/v1alpha1
  kind: PodCliqueSet
  metadata:
    name: assistant
    namespace: team-a
    uid: eee7d78f-2c16-49f9-a7f0-3a2e8c0a242a
    generation: 2
    finalizers:
    - grove.io/podcliqueset.grove.io
    ownerReferences:
    - uid: "6d794ffd-792c-4d96-98be-3e6d923b149f"
      controller: true
      apiVersion: nvidia.com/v1beta1
      kind: DynamoGraphDeployment
      name: assistant
    creationTimestamp: "2026-01-12T08:00:00Z"
    labels:
      nvidia.com/dynamo-graph-deployment-name: assistant
  status:
    observedGeneration: 2
    availableReplicas: 1
    updateProgress: {}
  spec:
    replicas: 1
    template:
      cliques:
      - name: frontend
        spec:
          podSpec:
            containers:
            - {}
      - name: vllmworker
        spec:
          podSpec:
            containers:
            - resources:
                limits:
                  nvidia.com/gpu: "1"
- apiVersion: grove.io/v1alpha1
  kind: PodClique
  metadata:
    name: assistant-0-frontend
    namespace: team-a
    uid: "0bee396d-f8e8-4e84-ae47-fabf1880451e"
    generation: 1
    ownerReferences:
    - uid: eee7d78f-2c16-49f9-a7f0-3a2e8c0a242a
      controller: true
      apiVersion: grove.io/v1alpha1
      kind: PodCliqueSet
      name: assistant
    creationTimestamp: "2026-01-12T08:00:00Z"
    finalizers:
    - grove.io/podclique.grove.io
    labels:
      app.kubernetes.io/component: pcs-podclique
      app.kubernetes.io/managed-by: grove-operator
      app.kubernetes.io/name: assistant-0-frontend
      app.kubernetes.io/part-of: assistant
      grove.io/pod-template-hash: c86c989d6f9c895dd7d
      grove.io/podcliqueset-replica-index: "0"
      grove.io/podgang: assistant-0
      nvidia.com/dynamo-component: Frontend
      nvidia.com/dynamo-component-type: frontend
      nvidia.com/dynamo-graph-deployment-name: assistant
      nvidia.com/dynamo-namespace: team-a-assistant
      nvidia.com/selector: assistant-frontend
  spec:
    replicas: 1
    minAvailable: 1
  status:
    observedGeneration: 1
    replicas: 1
    updatedReplicas: 1
    scheduledReplicas: 1
    readyReplicas: 1
    scheduleGatedReplicas: 0
    conditions:
    - type: PodCliqueScheduled
      status: "True"
      reason: SufficientScheduledPods
      message: "Sufficient scheduled pods found. expected at least: 1, found: 1"
- apiVersion: grove.io/v1alpha1
  kind: PodClique
  metadata:
    name: assistant-0-vllmworker
    namespace: team-a
    uid: a6f1c897-e6aa-472a-be36-e9584ab3f2f9
    generation: 2
    ownerReferences:
    - uid: eee7d78f-2c16-49f9-a7f0-3a2e8c0a242a
      controller: true
      apiVersion: grove.io/v1alpha1
      kind: PodCliqueSet
      name: assistant
    creationTimestamp: "2026-01-12T08:00:00Z"
    finalizers:
    - grove.io/podclique.grove.io
    labels:
      app.kubernetes.io/component: pcs-podclique
      app.kubernetes.io/managed-by: grove-operator
      app.kubernetes.io/name: assistant-0-vllmworker
      app.kubernetes.io/part-of: assistant
      grove.io/pod-template-hash: bbb446766848b45b9f6
      grove.io/podcliqueset-replica-index: "0"
      grove.io/podgang: assistant-0
      nvidia.com/dynamo-component: VllmWorker
      nvidia.com/dynamo-component-type: worker
      nvidia.com/dynamo-graph-deployment-name: assistant
      nvidia.com/dynamo-namespace: team-a-assistant
      nvidia.com/selector: assistant-vllmworker
  spec:
    replicas: 3
    minAvailable: 1
  status:
    observedGeneration: 2
    replicas: 3
    updatedReplicas: 1
    scheduledReplicas: 3
    readyReplicas: 3
    scheduleGatedReplicas: 0
    conditions:
    - type: PodCliqueScheduled
      status: "True"
      reason: SufficientScheduledPods
      message: "Sufficient scheduled pods found. expected at least: 1, found: 3"
- apiVersion: kueue.x-k8s.io/v1beta2
  kind: Workload
  metadata:
    name: leaderworkerset-mixtral-decode-b0d1c12f-0-0-2d125
    namespace: research
    uid: "4a45f698-6e10-4bbc-84d1-9464e68b1df7"
    annotations:
      kueue.x-k8s.io/component-workload-index: "0"
    generation: 1
    creationTimestamp: "2026-01-16T07:00:00Z"
    finalizers:
    - kueue.x-k8s.io/resource-in-use
    ownerReferences:
    - apiVersion: leaderworkerset.x-k8s.io/v1
      kind: LeaderWorkerSet
      name: mixtral-decode-b0d1c12f-0
      uid: "6e99bf18-62da-4f18-bca3-0ae24eaa60c5"
    - apiVersion: v1
      kind: Pod
      name: mixtral-decode-b0d1c12f-0-0
      uid: "43624f94-b0f6-4dc2-94a6-6a238e20f8b3"
    - apiVersion: v1
      kind: Pod
      name: mixtral-decode-b0d1c12f-0-0-1
      uid: "847a7bf9-edc9-4a5a-a403-17916176a553"
    labels:
      kueue.x-k8s.io/job-uid: "6e99bf18-62da-4f18-bca3-0ae24eaa60c5"
  spec:
    podSets:
    - count: 1
      template:
        spec:
          containers:
          - resources:
              limits:
                nvidia.com/gpu: "4"
      name: leader
    - count: 1
      template:
        spec:
          containers:
          - resources:
              limits:
                nvidia.com/gpu: "4"
      name: worker
    active: true
    queueName: serving
  status:
    conditions:
    - type: QuotaReserved
      status: "True"
      reason: QuotaReserved
      message: Quota reserved in ClusterQueue research-gpus
      lastTransitionTime: "2026-01-16T07:02:00Z"
    - type: Admitted
      status: "True"
      reason: Admitted
      message: The workload is admitted
      lastTransitionTime: "2026-01-16T07:02:00Z"
- apiVersion: kueue.x-k8s.io/v1beta2
  kind: Workload
  metadata:
    name: leaderworkerset-mixtral-decode-b0d1c12f-0-1-01142
    namespace: research
    uid: "1bedbe20-b1d5-4966-a322-3429498ba79e"
    annotations:
      kueue.x-k8s.io/component-workload-index: "1"
    generation: 1
    creationTimestamp: "2026-01-16T07:00:00Z"
    finalizers:
    - kueue.x-k8s.io/resource-in-use
    ownerReferences:
    - apiVersion: leaderworkerset.x-k8s.io/v1
      kind: LeaderWorkerSet
      name: mixtral-decode-b0d1c12f-0
      uid: "6e99bf18-62da-4f18-bca3-0ae24eaa60c5"
    - apiVersion: v1
      kind: Pod
      name: mixtral-decode-b0d1c12f-0-1
      uid: ad773999-0381-4962-ba4a-71c41d8d7f90
    - apiVersion: v1
      kind: Pod
      name: mixtral-decode-b0d1c12f-0-1-1
      uid: d24806c9-31f1-4efe-8901-d79797aa7a9a
    labels:
      kueue.x-k8s.io/job-uid: "6e99bf18-62da-4f18-bca3-0ae24eaa60c5"
  spec:
    podSets:
    - count: 1
      template:
        spec:
          containers:
          - resources:
              limits:
                nvidia.com/gpu: "4"
      name: leader
    - count: 1
      template:
        spec:
          containers:
          - resources:
              limits:
                nvidia.com/gpu: "4"
      name: worker
    active: true
    queueName: serving
  status:
    conditions:
    - type: QuotaReserved
      status: "False"
      reason: WaitingForQuota
      message: "couldn't assign flavors to pod set worker: insufficient unused quota for nvidia.com/gpu in flavor h200, 4 more needed"
      lastTransitionTime: "2026-01-16T07:02:00Z"
    - type: Admitted
      status: "False"
      reason: NoReservation
      message: The workload has no reservation
      lastTransitionTime: "2026-01-16T07:02:00Z"
- apiVersion: kueue.x-k8s.io/v1beta2
  kind: LocalQueue
  metadata:
    name: serving
    namespace: research
    uid: a9c6e00a-1e20-4351-901d-8e9d0c06eef6
    generation: 1
    creationTimestamp: "2026-01-16T07:00:00Z"
  spec:
    clusterQueue: research-gpus
    stopPolicy: None
  status:
    conditions:
    - type: Active
      status: "True"
      reason: Ready
      message: Can submit new workloads to localQueue
      lastTransitionTime: "2026-01-16T07:02:00Z"
      observedGeneration: 1
- apiVersion: kueue.x-k8s.io/v1beta2
  kind: ClusterQueue
  metadata:
    name: research-gpus
    uid: e7380fd0-7a1e-4b2f-93e5-171c814235ba
    generation: 1
    creationTimestamp: "2026-01-16T07:00:00Z"
    finalizers:
    - kueue.x-k8s.io/resource-in-use
  spec:
    stopPolicy: None
    resourceGroups:
    - flavors:
      - name: h200
        resources:
        - name: nvidia.com/gpu
          nominalQuota: "12"
      coveredResources:
      - nvidia.com/gpu
  status:
    conditions:
    - type: Active
      status: "True"
      reason: Ready
      message: Can admit new workloads
      lastTransitionTime: "2026-01-16T07:02:00Z"
      observedGeneration: 1
- apiVersion: kueue.x-k8s.io/v1beta2
  kind: ResourceFlavor
  metadata:
    name: h200
    uid: "16b2c044-4d36-4953-bfcb-b3ffaf834a69"
    generation: 1
    creationTimestamp: "2026-01-16T07:00:00Z"
    finalizers:
    - kueue.x-k8s.io/resource-in-use
- apiVersion: v1
  kind: Pod
  metadata:
    name: mixtral-decode-b0d1c12f-0-0
    namespace: research
    uid: "43624f94-b0f6-4dc2-94a6-6a238e20f8b3"
    labels:
      apps.kubernetes.io/pod-index: "0"
      controller-revision-hash: mixtral-decode-b0d1c12f-0-8ffcb777d6
      kueue.x-k8s.io/cluster-queue-name: research-gpus
      kueue.x-k8s.io/local-queue-name: serving
      kueue.x-k8s.io/managed: "true"
      kueue.x-k8s.io/podset: leader
      kueue.x-k8s.io/queue-name: serving
      leaderworkerset.sigs.k8s.io/group-index: "0"
      leaderworkerset.sigs.k8s.io/group-key: "56fd27516efd0a82314df0bcee363e7569999589"
      leaderworkerset.sigs.k8s.io/name: mixtral-decode-b0d1c12f-0
      leaderworkerset.sigs.k8s.io/template-revision-hash: "7f66cbd9db"
      leaderworkerset.sigs.k8s.io/worker-index: "0"
      nvidia.com/dynamo-component: Decode
      nvidia.com/dynamo-component-type: decode
      nvidia.com/dynamo-graph-deployment-name: mixtral
      nvidia.com/dynamo-namespace: research-mixtral
      nvidia.com/dynamo-sub-component-type: decode
      nvidia.com/dynamo-worker-hash: b0d1c12f
      role: leader
      statefulset.kubernetes.io/pod-name: mixtral-decode-b0d1c12f-0-0
    ownerReferences:
    - kind: StatefulSet
      name: mixtral-decode-b0d1c12f-0
      controller: true
      uid: "92ffe5bd-ad50-4f2c-816c-b2a9ff6710ae"
      apiVersion: apps/v1
    generation: 2
    creationTimestamp: "2026-01-16T07:00:00Z"
    annotations:
      leaderworkerset.sigs.k8s.io/size: "2"
      kueue.x-k8s.io/prebuilt-workload-name: leaderworkerset-mixtral-decode-b0d1c12f-0-0-2d125
      kueue.x-k8s.io/pod-group-name: leaderworkerset-mixtral-decode-b0d1c12f-0-0-2d125
      kueue.x-k8s.io/pod-suspending-parent: leaderworkerset.x-k8s.io/leaderworkerset
  spec:
    nodeSelector:
      example.com/pool: h200
    nodeName: h200-1
    containers:
    - name: main
      resources:
        limits:
          nvidia.com/gpu: "4"
        requests:
          nvidia.com/gpu: "4"
  status:
    conditions:
    - type: PodReadyToStartContainers
      status: "True"
      lastTransitionTime: "2026-01-16T07:02:00Z"
    - type: Initialized
      status: "True"
      lastTransitionTime: "2026-01-16T07:02:00Z"
    - type: Ready
      status: "True"
      lastTransitionTime: "2026-01-16T07:02:00Z"
    - type: PodScheduled
      status: "True"
      lastTransitionTime: "2026-01-16T07:00:00Z"
    phase: Running
    containerStatuses:
    - name: main
      image: registry.example.com/serving/runtime:1.4.0
      ready: true
      started: true
      restartCount: 0
      state:
        running:
          startedAt: "2026-01-16T07:02:00Z"
- apiVersion: v1
  kind: Pod
  metadata:
    name: mixtral-decode-b0d1c12f-0-0-1
    namespace: research
    uid: "847a7bf9-edc9-4a5a-a403-17916176a553"
    labels:
      apps.kubernetes.io/pod-index: "1"
      controller-revision-hash: mixtral-decode-b0d1c12f-0-0-7cd8947596
      kueue.x-k8s.io/cluster-queue-name: research-gpus
      kueue.x-k8s.io/local-queue-name: serving
      kueue.x-k8s.io/managed: "true"
      kueue.x-k8s.io/podset: worker
      kueue.x-k8s.io/queue-name: serving
      leaderworkerset.sigs.k8s.io/group-index: "0"
      leaderworkerset.sigs.k8s.io/group-key: "56fd27516efd0a82314df0bcee363e7569999589"
      leaderworkerset.sigs.k8s.io/name: mixtral-decode-b0d1c12f-0
      leaderworkerset.sigs.k8s.io/template-revision-hash: "7f66cbd9db"
      leaderworkerset.sigs.k8s.io/worker-index: "1"
      nvidia.com/dynamo-component: Decode
      nvidia.com/dynamo-component-type: decode
      nvidia.com/dynamo-graph-deployment-name: mixtral
      nvidia.com/dynamo-namespace: research-mixtral
      nvidia.com/dynamo-sub-component-type: decode
      nvidia.com/dynamo-worker-hash: b0d1c12f
      role: worker
      statefulset.kubernetes.io/pod-name: mixtral-decode-b0d1c12f-0-0-1
    ownerReferences:
    - kind: StatefulSet
      name: mixtral-decode-b0d1c12f-0-0
      controller: true
      uid: "9eb57968-4252-4682-b345-faa4136cdf95"
      apiVersion: apps/v1
    generation: 2
    creationTimestamp: "2026-01-16T07:00:00Z"
    annotations:
      leaderworkerset.sigs.k8s.io/size: "2"
      kueue.x-k8s.io/prebuilt-workload-name: leaderworkerset-mixtral-decode-b0d1c12f-0-0-2d125
      kueue.x-k8s.io/pod-group-name: leaderworkerset-mixtral-decode-b0d1c12f-0-0-2d125
      kueue.x-k8s.io/pod-suspending-parent: leaderworkerset.x-k8s.io/leaderworkerset
      leaderworkerset.sigs.k8s.io/leader-name: mixtral-decode-b0d1c12f-0-0
  spec:
    nodeSelector:
      example.com/pool: h200
    nodeName: h200-1
    containers:
    - name: main
      resources:
        limits:
          nvidia.com/gpu: "4"
        requests:
          nvidia.com/gpu: "4"
  status:
    conditions:
    - type: PodReadyToStartContainers
      status: "True"
      lastTransitionTime: "2026-01-16T07:02:00Z"
    - type: Initialized
      status: "True"
      lastTransitionTime: "2026-01-16T07:02:00Z"
    - type: Ready
      status: "True"
      lastTransitionTime: "2026-01-16T07:02:00Z"
    - type: PodScheduled
      status: "True"
      lastTransitionTime: "2026-01-16T07:00:00Z"
    phase: Running
    containerStatuses:
    - name: main
      image: registry.example.com/serving/runtime:1.4.0
      ready: true
      started: true
      restartCount: 0
      state:
        running:
          startedAt: "2026-01-16T07:02:00Z"
- apiVersion: v1
  kind: Pod
  metadata:
    name: mixtral-decode-b0d1c12f-0-1
    namespace: research
    uid: ad773999-0381-4962-ba4a-71c41d8d7f90
    labels:
      apps.kubernetes.io/pod-index: "1"
      controller-revision-hash: mixtral-decode-b0d1c12f-0-8ffcb777d6
      kueue.x-k8s.io/managed: "true"
      kueue.x-k8s.io/queue-name: serving
      leaderworkerset.sigs.k8s.io/group-index: "1"
      leaderworkerset.sigs.k8s.io/group-key: "80f9142b823e68f54103477ea34bcb4c951f03c5"
      leaderworkerset.sigs.k8s.io/name: mixtral-decode-b0d1c12f-0
      leaderworkerset.sigs.k8s.io/template-revision-hash: "7f66cbd9db"
      leaderworkerset.sigs.k8s.io/worker-index: "0"
      nvidia.com/dynamo-component: Decode
      nvidia.com/dynamo-component-type: decode
      nvidia.com/dynamo-graph-deployment-name: mixtral
      nvidia.com/dynamo-namespace: research-mixtral
      nvidia.com/dynamo-sub-component-type: decode
      nvidia.com/dynamo-worker-hash: b0d1c12f
      role: leader
      statefulset.kubernetes.io/pod-name: mixtral-decode-b0d1c12f-0-1
    ownerReferences:
    - kind: StatefulSet
      name: mixtral-decode-b0d1c12f-0
      controller: true
      uid: "92ffe5bd-ad50-4f2c-816c-b2a9ff6710ae"
      apiVersion: apps/v1
    generation: 1
    creationTimestamp: "2026-01-16T07:00:00Z"
    annotations:
      leaderworkerset.sigs.k8s.io/size: "2"
      kueue.x-k8s.io/prebuilt-workload-name: leaderworkerset-mixtral-decode-b0d1c12f-0-1-01142
      kueue.x-k8s.io/pod-group-name: leaderworkerset-mixtral-decode-b0d1c12f-0-1-01142
      kueue.x-k8s.io/pod-suspending-parent: leaderworkerset.x-k8s.io/leaderworkerset
  spec:
    containers:
    - name: main
      resources:
        limits:
          nvidia.com/gpu: "4"
        requests:
          nvidia.com/gpu: "4"
    schedulingGates:
    - name: kueue.x-k8s.io/admission
    - name: kueue.x-k8s.io/topology
  status:
    conditions:
    - type: PodScheduled
      status: "False"
      reason: SchedulingGated
      message: Scheduling is blocked due to non-empty scheduling gates
      lastTransitionTime: "2026-01-16T07:02:00Z"
    phase: Pending
- apiVersion: v1
  kind: Pod
  metadata:
    name: mixtral-decode-b0d1c12f-0-1-1
    namespace: research
    uid: d24806c9-31f1-4efe-8901-d79797aa7a9a
    labels:
      apps.kubernetes.io/pod-index: "1"
      controller-revision-hash: mixtral-decode-b0d1c12f-0-1-6db5d5999f
      kueue.x-k8s.io/managed: "true"
      kueue.x-k8s.io/queue-name: serving
      leaderworkerset.sigs.k8s.io/group-index: "1"
      leaderworkerset.sigs.k8s.io/group-key: "80f9142b823e68f54103477ea34bcb4c951f03c5"
      leaderworkerset.sigs.k8s.io/name: mixtral-decode-b0d1c12f-0
      leaderworkerset.sigs.k8s.io/template-revision-hash: "7f66cbd9db"
      leaderworkerset.sigs.k8s.io/worker-index: "1"
      nvidia.com/dynamo-component: Decode
      nvidia.com/dynamo-component-type: decode
      nvidia.com/dynamo-graph-deployment-name: mixtral
      nvidia.com/dynamo-namespace: research-mixtral
      nvidia.com/dynamo-sub-component-type: decode
      nvidia.com/dynamo-worker-hash: b0d1c12f
      role: worker
      statefulset.kubernetes.io/pod-name: mixtral-decode-b0d1c12f-0-1-1
    ownerReferences:
    - kind: StatefulSet
      name: mixtral-decode-b0d1c12f-0-1
      controller: true
      uid: ee8556ae-8b59-43a2-93f6-877db3ac3458
      apiVersion: apps/v1
    generation: 1
    creationTimestamp: "2026-01-16T07:00:00Z"
    annotations:
      leaderworkerset.sigs.k8s.io/size: "2"
      kueue.x-k8s.io/prebuilt-workload-name: leaderworkerset-mixtral-decode-b0d1c12f-0-1-01142
      kueue.x-k8s.io/pod-group-name: leaderworkerset-mixtral-decode-b0d1c12f-0-1-01142
      kueue.x-k8s.io/pod-suspending-parent: leaderworkerset.x-k8s.io/leaderworkerset
      leaderworkerset.sigs.k8s.io/leader-name: mixtral-decode-b0d1c12f-0-1
  spec:
    containers:
    - name: main
      resources:
        limits:
          nvidia.com/gpu: "4"
        requests:
          nvidia.com/gpu: "4"
    schedulingGates:
    - name: kueue.x-k8s.io/admission
    - name: kueue.x-k8s.io/topology
  status:
    conditions:
    - type: PodScheduled
      status: "False"
      reason: SchedulingGated
      message: Scheduling is blocked due to non-empty scheduling gates
      lastTransitionTime: "2026-01-16T07:02:00Z"
    phase: Pending
- apiVersion: v1
  kind: Pod
  metadata:
    name: mixtral-frontend-64998b69f4-55c5p
    namespace: research
    uid: "6dfe1ec2-62d6-4d05-aa2c-f4604d398ee3"
    labels:
      nvidia.com/dynamo-component: Frontend
      nvidia.com/dynamo-component-type: frontend
      nvidia.com/dynamo-graph-deployment-name: mixtral
      nvidia.com/dynamo-namespace: research-mixtral
      nvidia.com/selector: mixtral-frontend
      pod-template-hash: "64998b69f4"
    ownerReferences:
    - kind: ReplicaSet
      name: mixtral-frontend-64998b69f4
      controller: true
      uid: "511518e0-6237-4870-bc02-60744b4eff8e"
      apiVersion: apps/v1
    generation: 1
    creationTimestamp: "2026-01-16T07:00:00Z"
  spec:
    nodeName: cpu-1
    containers:
    - name: main
  status:
    conditions:
    - type: PodReadyToStartContainers
      status: "True"
      lastTransitionTime: "2026-01-16T07:02:00Z"
    - type: Initialized
      status: "True"
      lastTransitionTime: "2026-01-16T07:02:00Z"
    - type: Ready
      status: "True"
      lastTransitionTime: "2026-01-16T07:02:00Z"
    - type: PodScheduled
      status: "True"
      lastTransitionTime: "2026-01-16T07:00:00Z"
    phase: Running
    containerStatuses:
    - name: main
      image: registry.example.com/serving/runtime:1.4.0
      ready: true
      started: true
      restartCount: 0
      state:
        running:
          startedAt: "2026-01-16T07:02:00Z"
- apiVersion: v1
  kind: Pod
  metadata:
    name: assistant-0-frontend-q4nd8
    namespace: team-a
    uid: "5f1e7f44-5ab7-45fc-ab19-bf7ab7082b5b"
    labels:
      app.kubernetes.io/component: pcs-podclique
      app.kubernetes.io/managed-by: grove-operator
      app.kubernetes.io/name: assistant-0-frontend
      app.kubernetes.io/part-of: assistant
      grove.io/pod-template-hash: c86c989d6f9c895dd7d
      grove.io/podclique: assistant-0-frontend
      grove.io/podclique-pod-index: "0"
      grove.io/podcliqueset-replica-index: "0"
      grove.io/podgang: assistant-0
      nvidia.com/dynamo-component: Frontend
      nvidia.com/dynamo-component-type: frontend
      nvidia.com/dynamo-graph-deployment-name: assistant
      nvidia.com/dynamo-namespace: team-a-assistant
      nvidia.com/selector: assistant-frontend
    ownerReferences:
    - kind: PodClique
      name: assistant-0-frontend
      controller: true
      uid: "0bee396d-f8e8-4e84-ae47-fabf1880451e"
      apiVersion: grove.io/v1alpha1
    generation: 1
    creationTimestamp: "2026-01-12T08:00:00Z"
  spec:
    nodeName: cpu-t4lf
    containers:
    - name: main
  status:
    conditions:
    - type: Ready
      status: "True"
      lastTransitionTime: "2026-01-12T08:06:00Z"
    - type: PodScheduled
      status: "True"
      lastTransitionTime: "2026-01-12T08:00:00Z"
    phase: Running
    containerStatuses:
    - name: main
      image: registry.example.com/serving/runtime:1.4.0
      ready: true
      started: true
      restartCount: 0
      state:
        running:
          startedAt: "2026-01-12T08:00:00Z"
- apiVersion: v1
  kind: Pod
  metadata:
    name: assistant-0-vllmworker-5zhpd
    namespace: team-a
    uid: f9d24a63-f082-4735-9e86-f5112e71ce65
    labels:
      app.kubernetes.io/component: pcs-podclique
      app.kubernetes.io/managed-by: grove-operator
      app.kubernetes.io/name: assistant-0-vllmworker
      app.kubernetes.io/part-of: assistant
      grove.io/pod-template-hash: "54d65c7ffd555dc7cb9"
      grove.io/podclique: assistant-0-vllmworker
      grove.io/podclique-pod-index: "1"
      grove.io/podcliqueset-replica-index: "0"
      grove.io/podgang: assistant-0
      nvidia.com/dynamo-component: VllmWorker
      nvidia.com/dynamo-component-type: worker
      nvidia.com/dynamo-graph-deployment-name: assistant
      nvidia.com/dynamo-namespace: team-a-assistant
      nvidia.com/selector: assistant-vllmworker
    ownerReferences:
    - kind: PodClique
      name: assistant-0-vllmworker
      controller: true
      uid: a6f1c897-e6aa-472a-be36-e9584ab3f2f9
      apiVersion: grove.io/v1alpha1
    generation: 1
    creationTimestamp: "2026-01-12T08:00:00Z"
  spec:
    nodeName: gpu-j7gq
    containers:
    - name: main
      resources:
        limits:
          nvidia.com/gpu: "1"
  status:
    conditions:
    - type: Ready
      status: "True"
      lastTransitionTime: "2026-01-12T08:06:00Z"
    - type: PodScheduled
      status: "True"
      lastTransitionTime: "2026-01-12T08:00:00Z"
    phase: Running
    containerStatuses:
    - name: main
      image: registry.example.com/serving/runtime:1.3.1
      ready: true
      started: true
      restartCount: 0
      state:
        running:
          startedAt: "2026-01-12T08:00:00Z"
- apiVersion: v1
  kind: Pod
  metadata:
    name: assistant-0-vllmworker-886h7
    namespace: team-a
    uid: d13cc3fa-5818-4e28-9187-72f361aefc56
    labels:
      app.kubernetes.io/component: pcs-podclique
      app.kubernetes.io/managed-by: grove-operator
      app.kubernetes.io/name: assistant-0-vllmworker
      app.kubernetes.io/part-of: assistant
      grove.io/pod-template-hash: bbb446766848b45b9f6
      grove.io/podclique: assistant-0-vllmworker
      grove.io/podclique-pod-index: "0"
      grove.io/podcliqueset-replica-index: "0"
      grove.io/podgang: assistant-0
      nvidia.com/dynamo-component: VllmWorker
      nvidia.com/dynamo-component-type: worker
      nvidia.com/dynamo-graph-deployment-name: assistant
      nvidia.com/dynamo-namespace: team-a-assistant
      nvidia.com/selector: assistant-vllmworker
    ownerReferences:
    - kind: PodClique
      name: assistant-0-vllmworker
      controller: true
      uid: a6f1c897-e6aa-472a-be36-e9584ab3f2f9
      apiVersion: grove.io/v1alpha1
    generation: 1
    creationTimestamp: "2026-01-14T10:00:00Z"
  spec:
    nodeName: gpu-jk2m
    containers:
    - name: main
      resources:
        limits:
          nvidia.com/gpu: "1"
  status:
    conditions:
    - type: Ready
      status: "True"
      lastTransitionTime: "2026-01-14T10:09:00Z"
    - type: PodScheduled
      status: "True"
      lastTransitionTime: "2026-01-14T10:00:00Z"
    phase: Running
    containerStatuses:
    - name: main
      image: registry.example.com/serving/runtime:1.4.0
      ready: true
      started: true
      restartCount: 0
      state:
        running:
          startedAt: "2026-01-14T10:00:00Z"
- apiVersion: v1
  kind: Pod
  metadata:
    name: assistant-0-vllmworker-d5pwh
    namespace: team-a
    uid: ff418768-8eae-46fc-bf6c-cb1bca86c253
    labels:
      app.kubernetes.io/component: pcs-podclique
      app.kubernetes.io/managed-by: grove-operator
      app.kubernetes.io/name: assistant-0-vllmworker
      app.kubernetes.io/part-of: assistant
      grove.io/pod-template-hash: "54d65c7ffd555dc7cb9"
      grove.io/podclique: assistant-0-vllmworker
      grove.io/podclique-pod-index: "2"
      grove.io/podcliqueset-replica-index: "0"
      grove.io/podgang: assistant-0
      nvidia.com/dynamo-component: VllmWorker
      nvidia.com/dynamo-component-type: worker
      nvidia.com/dynamo-graph-deployment-name: assistant
      nvidia.com/dynamo-namespace: team-a-assistant
      nvidia.com/selector: assistant-vllmworker
    ownerReferences:
    - kind: PodClique
      name: assistant-0-vllmworker
      controller: true
      uid: a6f1c897-e6aa-472a-be36-e9584ab3f2f9
      apiVersion: grove.io/v1alpha1
    generation: 1
    creationTimestamp: "2026-01-12T08:00:00Z"
  spec:
    nodeName: gpu-m78p
    containers:
    - name: main
      resources:
        limits:
          nvidia.com/gpu: "1"
  status:
    conditions:
    - type: Ready
      status: "True"
      lastTransitionTime: "2026-01-12T08:06:00Z"
    - type: PodScheduled
      status: "True"
      lastTransitionTime: "2026-01-12T08:00:00Z"
    phase: Running
    containerStatuses:
    - name: main
      image: registry.example.com/serving/runtime:1.3.1
      ready: true
      started: true
      restartCount: 0
      state:
        running:
          startedAt: "2026-01-12T08:00:00Z"
- apiVersion: v1
  kind: Node
  metadata:
    name: cpu-1
    uid: d0f47db0-7997-4068-b7b6-70f7e03b9d62
    labels:
      kubernetes.io/hostname: cpu-1
      kubernetes.io/os: linux
    creationTimestamp: "2026-01-16T07:00:00Z"
  spec: {}
  status:
    allocatable:
      cpu: "16"
      memory: "64Gi"
      pods: "110"
    conditions:
    - type: Ready
      status: "True"
      reason: KubeletReady
      message: kubelet is posting ready status
      lastTransitionTime: "2026-01-16T07:00:00Z"
- apiVersion: v1
  kind: Node
  metadata:
    name: h200-1
    uid: "451aad3e-2f23-4505-bf3a-40bfa6f411ab"
    labels:
      example.com/pool: h200
      kubernetes.io/hostname: h200-1
      kubernetes.io/os: linux
    creationTimestamp: "2026-01-16T07:00:00Z"
  spec: {}
  status:
    allocatable:
      cpu: "16"
      memory: "64Gi"
      nvidia.com/gpu: "8"
      pods: "110"
    conditions:
    - type: Ready
      status: "True"
      reason: KubeletReady
      message: kubelet is posting ready status
      lastTransitionTime: "2026-01-16T07:00:00Z"
- apiVersion: v1
  kind: Node
  metadata:
    name: h200-2
    uid: "8cbece04-bf24-416c-b529-4090a01cd921"
    labels:
      example.com/pool: h200
      kubernetes.io/hostname: h200-2
      kubernetes.io/os: linux
    creationTimestamp: "2026-01-16T07:00:00Z"
  spec: {}
  status:
    allocatable:
      cpu: "16"
      memory: "64Gi"
      nvidia.com/gpu: "8"
      pods: "110"
    conditions:
    - type: Ready
      status: "True"
      reason: KubeletReady
      message: kubelet is posting ready status
      lastTransitionTime: "2026-01-16T07:00:00Z"
- apiVersion: apps/v1
  kind: Deployment
  metadata:
    name: mixtral-frontend
    namespace: research
    uid: fb8c4e2d-2fe3-4efd-9d05-dd2ba91787e9
    generation: 1
    ownerReferences:
    - uid: "4e9cb997-ab51-4f3b-b833-e06a41f03b89"
      apiVersion: nvidia.com/v1beta1
      kind: DynamoComponentDeployment
      name: mixtral-frontend
      controller: true
    creationTimestamp: "2026-01-16T07:00:00Z"
    labels:
      nvidia.com/dynamo-component: Frontend
      nvidia.com/dynamo-graph-deployment-name: mixtral
      nvidia.com/dynamo-namespace: research-mixtral
  spec:
    replicas: 1
    template:
      spec:
        containers:
        - {}
  status:
    observedGeneration: 1
    replicas: 1
    updatedReplicas: 1
    availableReplicas: 1
    conditions:
    - type: Available
      status: "True"
      reason: MinimumReplicasAvailable
      message: Deployment has minimum availability.
      lastTransitionTime: "2026-01-16T07:02:00Z"
    - type: Progressing
      status: "True"
      reason: NewReplicaSetAvailable
      message: ReplicaSet "mixtral-frontend-64998b69f4" has successfully progressed.
      lastTransitionTime: "2026-01-16T07:02:00Z"
    readyReplicas: 1
- apiVersion: apps/v1
  kind: ReplicaSet
  metadata:
    name: mixtral-frontend-64998b69f4
    namespace: research
    uid: "511518e0-6237-4870-bc02-60744b4eff8e"
    generation: 1
    creationTimestamp: "2026-01-16T07:00:00Z"
    ownerReferences:
    - apiVersion: apps/v1
      kind: Deployment
      name: mixtral-frontend
      uid: fb8c4e2d-2fe3-4efd-9d05-dd2ba91787e9
      controller: true
    labels:
      nvidia.com/dynamo-component: Frontend
      nvidia.com/dynamo-component-type: frontend
      nvidia.com/dynamo-graph-deployment-name: mixtral
      nvidia.com/dynamo-namespace: research-mixtral
      nvidia.com/selector: mixtral-frontend
      pod-template-hash: "64998b69f4"
  spec:
    replicas: 1
  status:
    observedGeneration: 1
    replicas: 1
    availableReplicas: 1
- apiVersion: apps/v1
  kind: StatefulSet
  metadata:
    name: mixtral-decode-b0d1c12f-0
    namespace: research
    uid: "92ffe5bd-ad50-4f2c-816c-b2a9ff6710ae"
    ownerReferences:
    - uid: "6e99bf18-62da-4f18-bca3-0ae24eaa60c5"
      apiVersion: leaderworkerset.x-k8s.io/v1
      kind: LeaderWorkerSet
      name: mixtral-decode-b0d1c12f-0
      controller: true
    generation: 1
    creationTimestamp: "2026-01-16T07:00:00Z"
    labels:
      kueue.x-k8s.io/queue-name: serving
      leaderworkerset.sigs.k8s.io/name: mixtral-decode-b0d1c12f-0
      leaderworkerset.sigs.k8s.io/template-revision-hash: "7f66cbd9db"
      nvidia.com/dynamo-component: Decode
      nvidia.com/dynamo-graph-deployment-name: mixtral
      nvidia.com/dynamo-namespace: research-mixtral
      nvidia.com/dynamo-worker-hash: b0d1c12f
  spec:
    replicas: 2
    podManagementPolicy: Parallel
    updateStrategy:
      type: RollingUpdate
      rollingUpdate:
        partition: 0
    template:
      spec:
        containers:
        - resources:
            limits:
              nvidia.com/gpu: "4"
      metadata:
        annotations:
          kueue.x-k8s.io/pod-suspending-parent: leaderworkerset.x-k8s.io/leaderworkerset
  status:
    observedGeneration: 1
    replicas: 2
    readyReplicas: 1
    availableReplicas: 1
    updatedReplicas: 2
    currentRevision: mixtral-decode-b0d1c12f-0-8ffcb777d6
    updateRevision: mixtral-decode-b0d1c12f-0-8ffcb777d6
- apiVersion: apps/v1
  kind: StatefulSet
  metadata:
    name: mixtral-decode-b0d1c12f-0-0
    namespace: research
    uid: "9eb57968-4252-4682-b345-faa4136cdf95"
    ownerReferences:
    - uid: "43624f94-b0f6-4dc2-94a6-6a238e20f8b3"
      apiVersion: v1
      kind: Pod
      name: mixtral-decode-b0d1c12f-0-0
      controller: true
    generation: 1
    creationTimestamp: "2026-01-16T07:00:00Z"
    labels:
      kueue.x-k8s.io/queue-name: serving
      leaderworkerset.sigs.k8s.io/group-index: "0"
      leaderworkerset.sigs.k8s.io/group-key: "56fd27516efd0a82314df0bcee363e7569999589"
      leaderworkerset.sigs.k8s.io/name: mixtral-decode-b0d1c12f-0
      leaderworkerset.sigs.k8s.io/template-revision-hash: "7f66cbd9db"
      nvidia.com/dynamo-component: Decode
      nvidia.com/dynamo-graph-deployment-name: mixtral
      nvidia.com/dynamo-namespace: research-mixtral
      nvidia.com/dynamo-worker-hash: b0d1c12f
  spec:
    replicas: 1
    podManagementPolicy: Parallel
    updateStrategy:
      type: RollingUpdate
      rollingUpdate:
        partition: 0
    template:
      spec:
        containers:
        - resources:
            limits:
              nvidia.com/gpu: "4"
      metadata:
        annotations:
          kueue.x-k8s.io/pod-suspending-parent: leaderworkerset.x-k8s.io/leaderworkerset
  status:
    observedGeneration: 1
    replicas: 1
    readyReplicas: 1
    availableReplicas: 1
    updatedReplicas: 1
    currentRevision: mixtral-decode-b0d1c12f-0-0-7cd8947596
    updateRevision: mixtral-decode-b0d1c12f-0-0-7cd8947596
- apiVersion: apps/v1
  kind: StatefulSet
  metadata:
    name: mixtral-decode-b0d1c12f-0-1
    namespace: research
    uid: ee8556ae-8b59-43a2-93f6-877db3ac3458
    ownerReferences:
    - uid: ad773999-0381-4962-ba4a-71c41d8d7f90
      apiVersion: v1
      kind: Pod
      name: mixtral-decode-b0d1c12f-0-1
      controller: true
    generation: 1
    creationTimestamp: "2026-01-16T07:00:00Z"
    labels:
      kueue.x-k8s.io/queue-name: serving
      leaderworkerset.sigs.k8s.io/group-index: "1"
      leaderworkerset.sigs.k8s.io/group-key: "80f9142b823e68f54103477ea34bcb4c951f03c5"
      leaderworkerset.sigs.k8s.io/name: mixtral-decode-b0d1c12f-0
      leaderworkerset.sigs.k8s.io/template-revision-hash: "7f66cbd9db"
      nvidia.com/dynamo-component: Decode
      nvidia.com/dynamo-graph-deployment-name: mixtral
      nvidia.com/dynamo-namespace: research-mixtral
      nvidia.com/dynamo-worker-hash: b0d1c12f
  spec:
    replicas: 1
    podManagementPolicy: Parallel
    updateStrategy:
      type: RollingUpdate
      rollingUpdate:
        partition: 0
    template:
      spec:
        containers:
        - resources:
            limits:
              nvidia.com/gpu: "4"
      metadata:
        annotations:
          kueue.x-k8s.io/pod-suspending-parent: leaderworkerset.x-k8s.io/leaderworkerset
  status:
    observedGeneration: 1
    replicas: 1
    availableReplicas: 0
    updatedReplicas: 1
    currentRevision: mixtral-decode-b0d1c12f-0-1-6db5d5999f
    updateRevision: mixtral-decode-b0d1c12f-0-1-6db5d5999f
- apiVersion: nvidia.com/v1beta1
  kind: DynamoGraphDeployment
  metadata:
    name: mixtral
    namespace: research
    uid: "1d4f990a-7ec2-444c-b922-d1f442e61ebb"
    annotations:
      nvidia.com/enable-grove: "false"
      nvidia.com/current-worker-hash-v2: b0d1c12f
    generation: 1
    creationTimestamp: "2026-01-16T07:00:00Z"
    finalizers:
    - nvidia.com/finalizer
  spec:
    components:
    - name: Frontend
      type: frontend
    - name: Decode
      type: decode
      multinode:
        nodeCount: 2
  status:
    state: pending
    observedGeneration: 1
    conditions:
    - lastTransitionTime: "2026-01-16T07:02:00Z"
      message: "Resources not ready: mixtral-decode-b0d1c12f: Component deployment not ready - Available condition not true"
      reason: some_resources_are_not_ready
      status: "False"
      type: Ready
    components:
      Decode:
        componentKind: LeaderWorkerSet
        componentNames:
        - mixtral-decode-b0d1c12f-0
        replicas: 2
        updatedReplicas: 2
        readyReplicas: 1
        runtimeNamespace: research-mixtral-b0d1c12f
      Frontend:
        componentKind: Deployment
        componentNames:
        - mixtral-frontend
        replicas: 1
        updatedReplicas: 1
        readyReplicas: 1
        availableReplicas: 1
        runtimeNamespace: research-mixtral
- apiVersion: nvidia.com/v1alpha1
  kind: DynamoGraphDeployment
  metadata:
    name: assistant
    namespace: team-a
    uid: "6d794ffd-792c-4d96-98be-3e6d923b149f"
    annotations:
      nvidia.com/current-worker-hash-v2: a39a7ffa
    generation: 2
    creationTimestamp: "2026-01-12T08:00:00Z"
    finalizers:
    - nvidia.com/finalizer
  spec:
    services:
      Frontend:
        componentType: frontend
      VllmWorker:
        componentType: worker
  status:
    state: successful
    observedGeneration: 2
    conditions:
    - lastTransitionTime: "2026-01-12T08:06:00Z"
      message: All resources are ready
      reason: all_resources_are_ready
      status: "True"
      type: Ready
    services:
      Frontend:
        componentKind: PodClique
        componentName: assistant-0-frontend
        componentNames:
        - assistant-0-frontend
        replicas: 1
        updatedReplicas: 1
        readyReplicas: 1
        scheduledReplicas: 1
        runtimeNamespace: team-a-assistant
      VllmWorker:
        componentKind: PodClique
        componentName: assistant-0-vllmworker
        componentNames:
        - assistant-0-vllmworker
        replicas: 3
        updatedReplicas: 3
        readyReplicas: 3
        scheduledReplicas: 3
        runtimeNamespace: team-a-assistant
- apiVersion: nvidia.com/v1beta1
  kind: DynamoComponentDeployment
  metadata:
    name: mixtral-decode-b0d1c12f
    namespace: research
    uid: "98aab8bb-1a97-4167-8208-c1384a3b5215"
    creationTimestamp: "2026-01-16T07:00:00Z"
    labels:
      kueue.x-k8s.io/queue-name: serving
      nvidia.com/dynamo-component: Decode
      nvidia.com/dynamo-graph-deployment-name: mixtral
      nvidia.com/dynamo-namespace: research-mixtral
      nvidia.com/dynamo-worker-hash: b0d1c12f
    generation: 1
    finalizers:
    - nvidia.com/finalizer
    ownerReferences:
    - apiVersion: nvidia.com/v1beta1
      kind: DynamoGraphDeployment
      name: mixtral
      uid: "1d4f990a-7ec2-444c-b922-d1f442e61ebb"
      controller: true
  spec:
    multinode:
      nodeCount: 2
  status:
    observedGeneration: 1
    conditions:
    - type: Available
      status: "False"
- apiVersion: nvidia.com/v1beta1
  kind: DynamoComponentDeployment
  metadata:
    name: mixtral-frontend
    namespace: research
    uid: "4e9cb997-ab51-4f3b-b833-e06a41f03b89"
    creationTimestamp: "2026-01-16T07:00:00Z"
    labels:
      nvidia.com/dynamo-component: Frontend
      nvidia.com/dynamo-graph-deployment-name: mixtral
      nvidia.com/dynamo-namespace: research-mixtral
    generation: 1
    finalizers:
    - nvidia.com/finalizer
    ownerReferences:
    - apiVersion: nvidia.com/v1beta1
      kind: DynamoGraphDeployment
      name: mixtral
      uid: "1d4f990a-7ec2-444c-b922-d1f442e61ebb"
      controller: true
  spec: {}
  status:
    observedGeneration: 1
    conditions:
    - type: Available
      status: "True"
- apiVersion: leaderworkerset.x-k8s.io/v1
  kind: LeaderWorkerSet
  metadata:
    name: mixtral-decode-b0d1c12f-0
    namespace: research
    uid: "6e99bf18-62da-4f18-bca3-0ae24eaa60c5"
    generation: 1
    labels:
      kueue.x-k8s.io/queue-name: serving
      nvidia.com/dynamo-component: Decode
      nvidia.com/dynamo-graph-deployment-name: mixtral
      nvidia.com/dynamo-namespace: research-mixtral
      nvidia.com/dynamo-worker-hash: b0d1c12f
    creationTimestamp: "2026-01-16T07:00:00Z"
    ownerReferences:
    - apiVersion: nvidia.com/v1beta1
      kind: DynamoComponentDeployment
      name: mixtral-decode-b0d1c12f
      uid: "98aab8bb-1a97-4167-8208-c1384a3b5215"
      controller: true
  spec:
    replicas: 2
    startupPolicy: LeaderCreated
    leaderWorkerTemplate:
      size: 2
      leaderTemplate:
        spec:
          containers:
          - resources:
              limits:
                nvidia.com/gpu: "4"
        metadata:
          labels:
            kueue.x-k8s.io/queue-name: serving
          annotations:
            kueue.x-k8s.io/pod-suspending-parent: leaderworkerset.x-k8s.io/leaderworkerset
            kueue.x-k8s.io/pod-group-serving: "true"
      workerTemplate:
        spec:
          containers:
          - resources:
              limits:
                nvidia.com/gpu: "4"
        metadata:
          labels:
            kueue.x-k8s.io/queue-name: serving
          annotations:
            kueue.x-k8s.io/pod-suspending-parent: leaderworkerset.x-k8s.io/leaderworkerset
            kueue.x-k8s.io/pod-group-serving: "true"
            kueue.x-k8s.io/pod-index-offset: "1"
      restartPolicy: RecreateGroupOnPodRestart
    rolloutStrategy:
      rollingUpdateConfiguration:
        partition: 0
        maxSurge: 0
  status:
    observedGeneration: 1
    readyReplicas: 1
    conditions: []
    replicas: 2
    updatedReplicas: 2
- apiVersion: v1
  kind: Service
  metadata:
    name: summarizer-predictor
    namespace: docs
    uid: 5e05a8b3-991c-4204-8397-81e24047d8d9
    ownerReferences:
    - uid: d4c905b4-b01e-4137-aad5-2f4bfc0c6f60
      controller: true
      apiVersion: serving.kserve.io/v1beta1
      kind: InferenceService
      name: summarizer
    creationTimestamp: '2026-01-12T08:00:00Z'
    labels:
      app: isvc.summarizer-predictor
      component: predictor
      networking.kserve.io/visibility: cluster-local
      serving.kserve.io/inferenceservice: summarizer
  spec:
    type: ClusterIP
    selector:
      app: isvc.summarizer-predictor
- apiVersion: serving.kserve.io/v1beta1
  kind: InferenceService
  metadata:
    name: summarizer
    namespace: docs
    uid: d4c905b4-b01e-4137-aad5-2f4bfc0c6f60
    generation: 1
    annotations:
      serving.kserve.io/deploymentMode: Standard
    creationTimestamp: '2026-01-12T08:00:00Z'
    finalizers:
    - inferenceservice.finalizers
    labels:
      networking.kserve.io/visibility: cluster-local
  spec:
    predictor:
      minReplicas: 1
      model: {}
  status:
    deploymentMode: Standard
    conditions:
    - type: IngressReady
      status: 'True'
      lastTransitionTime: '2026-01-12T08:06:00Z'
    - type: PredictorReady
      status: 'True'
      reason: NewReplicaSetAvailable
      message: ReplicaSet "summarizer-predictor-fdbd756844" has successfully progressed.
      lastTransitionTime: '2026-01-12T08:06:00Z'
    - type: Ready
      status: 'True'
      lastTransitionTime: '2026-01-12T08:06:00Z'
    modelStatus:
      transitionStatus: UpToDate
- apiVersion: serving.kserve.io/v1alpha1
  kind: ClusterServingRuntime
  metadata:
    name: kserve-huggingfaceserver
    uid: 9a2aaf59-6632-44be-8ff4-45f8eb318a81
    generation: 1
    creationTimestamp: '2026-01-02T09:00:00Z'
  spec: {}
- apiVersion: v1
  kind: Pod
  metadata:
    name: summarizer-predictor-fdbd756844-fgf2l
    namespace: docs
    uid: a77d09da-184b-4685-a29e-e923a506ca01
    generation: 1
    ownerReferences:
    - uid: d34bb4ae-51c3-4f79-91e9-ef0f1f9512f8
      controller: true
      apiVersion: apps/v1
      kind: ReplicaSet
      name: summarizer-predictor-fdbd756844
    creationTimestamp: '2026-01-16T06:20:00Z'
    labels:
      app: isvc.summarizer-predictor
      component: predictor
      networking.kserve.io/visibility: cluster-local
      pod-template-hash: fdbd756844
      serving.kserve.io/inferenceservice: summarizer
    annotations: {}
  spec:
    nodeName: gpu-2
    restartPolicy: Always
    initContainers:
    - name: storage-initializer
      resources:
        requests:
          cpu: '1'
          memory: 2Gi
        limits:
          cpu: '1'
          memory: 2Gi
    containers:
    - resources:
        requests:
          cpu: '4'
          memory: 32Gi
          nvidia.com/gpu: '1'
        limits:
          cpu: '4'
          memory: 32Gi
          nvidia.com/gpu: '1'
      name: kserve-container
  status:
    phase: Pending
    conditions:
    - type: PodReadyToStartContainers
      status: 'True'
      lastTransitionTime: '2026-01-16T06:20:00Z'
    - type: Initialized
      status: 'False'
    - type: Ready
      status: 'False'
      reason: ContainersNotReady
      message: 'containers with unready status: [kserve-container]'
      lastTransitionTime: '2026-01-16T06:20:00Z'
    - type: PodScheduled
      status: 'True'
      lastTransitionTime: '2026-01-16T06:20:00Z'
    initContainerStatuses:
    - name: storage-initializer
      image: kserve/storage-initializer:v0.19.0
      ready: false
      started: false
      restartCount: 8
      state:
        waiting:
          reason: CrashLoopBackOff
          message: back-off 5m0s restarting failed container=storage-initializer pod=summarizer-predictor-fdbd756844-fgf2l_docs(a77d09da-184b-4685-a29e-e923a506ca01)
      lastState:
        terminated:
          reason: Error
          exitCode: 1
          message: 'RuntimeError: Failed to fetch model. No model found in summarizer/v7.'
          startedAt: '2026-01-16T06:41:00Z'
          finishedAt: '2026-01-16T06:41:04Z'
    containerStatuses:
    - name: kserve-container
      image: kserve/huggingfaceserver:v0.19.0-gpu
      ready: false
      started: false
      restartCount: 0
      state:
        waiting:
          reason: PodInitializing
- apiVersion: v1
  kind: Node
  metadata:
    name: gpu-1
    uid: c7c2ec47-e477-4501-a5af-08ec1e2ef4a3
    creationTimestamp: '2026-01-02T06:00:00Z'
    labels:
      kubernetes.io/hostname: gpu-1
      kubernetes.io/os: linux
      nvidia.com/gpu.present: 'true'
  status:
    conditions:
    - type: Ready
      status: 'True'
      reason: KubeletReady
      message: kubelet is posting ready status
      lastTransitionTime: '2026-01-02T06:01:00Z'
    allocatable:
      cpu: '96'
      memory: 900Gi
      nvidia.com/gpu: '4'
      pods: '110'
    capacity:
      cpu: '96'
      memory: 900Gi
      nvidia.com/gpu: '4'
      pods: '110'
  spec: {}
- apiVersion: v1
  kind: Node
  metadata:
    name: gpu-2
    uid: 099d02aa-f8d6-48a2-97d6-aa7019b98bb5
    creationTimestamp: '2026-01-02T06:00:00Z'
    labels:
      kubernetes.io/hostname: gpu-2
      kubernetes.io/os: linux
      nvidia.com/gpu.present: 'true'
  status:
    conditions:
    - type: Ready
      status: 'True'
      reason: KubeletReady
      message: kubelet is posting ready status
      lastTransitionTime: '2026-01-02T06:01:00Z'
    allocatable:
      cpu: '96'
      memory: 900Gi
      nvidia.com/gpu: '4'
      pods: '110'
    capacity:
      cpu: '96'
      memory: 900Gi
      nvidia.com/gpu: '4'
      pods: '110'
  spec: {}
- apiVersion: apps/v1
  kind: Deployment
  metadata:
    name: summarizer-predictor
    namespace: docs
    uid: cbbbb1b3-1688-4c18-9cf1-bcff0244d7c8
    generation: 1
    ownerReferences:
    - uid: d4c905b4-b01e-4137-aad5-2f4bfc0c6f60
      controller: true
      apiVersion: serving.kserve.io/v1beta1
      kind: InferenceService
      name: summarizer
    creationTimestamp: '2026-01-12T08:00:00Z'
    labels:
      app: isvc.summarizer-predictor
      component: predictor
      networking.kserve.io/visibility: cluster-local
      serving.kserve.io/inferenceservice: summarizer
    annotations:
      deployment.kubernetes.io/revision: '1'
  spec:
    replicas: 1
    template:
      spec:
        containers:
        - resources:
            limits:
              cpu: '4'
              memory: 32Gi
              nvidia.com/gpu: '1'
            requests:
              cpu: '4'
              memory: 32Gi
              nvidia.com/gpu: '1'
          image: kserve/huggingfaceserver:v0.19.0-gpu
      metadata:
        labels:
          app: isvc.summarizer-predictor
          component: predictor
          networking.kserve.io/visibility: cluster-local
          serving.kserve.io/inferenceservice: summarizer
  status:
    observedGeneration: 1
    replicas: 1
    updatedReplicas: 1
    conditions:
    - type: Available
      lastTransitionTime: '2026-01-16T06:20:00Z'
      status: 'False'
    - type: Progressing
      status: 'True'
      reason: NewReplicaSetAvailable
      message: ReplicaSet "summarizer-predictor-fdbd756844" has successfully progressed.
      lastTransitionTime: '2026-01-12T08:06:00Z'
- apiVersion: apps/v1
  kind: ReplicaSet
  metadata:
    name: summarizer-predictor-fdbd756844
    namespace: docs
    uid: d34bb4ae-51c3-4f79-91e9-ef0f1f9512f8
    generation: 1
    ownerReferences:
    - uid: cbbbb1b3-1688-4c18-9cf1-bcff0244d7c8
      controller: true
      apiVersion: apps/v1
      kind: Deployment
      name: summarizer-predictor
    creationTimestamp: '2026-01-12T08:00:00Z'
    labels:
      app: isvc.summarizer-predictor
      component: predictor
      networking.kserve.io/visibility: cluster-local
      pod-template-hash: fdbd756844
      serving.kserve.io/inferenceservice: summarizer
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
    name: summarizer-predictor-fdbd756844-fgf2l.843508aeea33d45a
    namespace: docs
    uid: 0756b506-dda2-4e81-bc62-b6a5f4e056c9
    creationTimestamp: '2026-01-16T06:20:00Z'
  type: Warning
  reason: BackOff
  message: Back-off restarting failed container storage-initializer in pod summarizer-predictor-fdbd756844-fgf2l_docs(a77d09da-184b-4685-a29e-e923a506ca01)
  involvedObject:
    kind: Pod
    namespace: docs
    name: summarizer-predictor-fdbd756844-fgf2l
    uid: a77d09da-184b-4685-a29e-e923a506ca01
  count: 14
  firstTimestamp: '2026-01-16T06:20:00Z'
  lastTimestamp: '2026-01-16T06:41:00Z'
kind: List
