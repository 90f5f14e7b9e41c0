apiVersion: v1
items:
- apiVersion: muster.dev/v1
  kind: DumpRecord
  metadata:
    name: dump
  format: 1
  cluster: ap-south
  takenAt: "2026-01-14T12:00:00.000Z"
  kinds:
  - group: ray.io
    kind: RayService
    plural: rayservices
    versions:
    - v1
    namespaced: true
    state: listed
  - group: ray.io
    kind: RayCluster
    plural: rayclusters
    versions:
    - v1
    namespaced: true
    state: listed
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
  - group: nvidia.com
    kind: GPUCluster
    plural: gpuclusters
    versions:
    - v1alpha1
    namespaced: false
    shortNames:
    - gc
    state: listed
  - group: resource.k8s.io
    kind: ResourceClaim
    plural: resourceclaims
    versions:
    - v1
    - v1beta2
    - v1beta1
    namespaced: true
    state: listed
  - group: resource.k8s.io
    kind: ResourceSlice
    plural: resourceslices
    versions:
    - v1
    - v1beta2
    - v1beta1
    namespaced: false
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
  - group: apps
    kind: DaemonSet
    plural: daemonsets
    versions:
    - v1
    namespaced: true
    shortNames:
    - ds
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
    name: chat-disagg
    namespace: serving
    uid: "89c342e4-8d05-4016-8645-3486a5895d37"
    generation: 2
    finalizers:
    - grove.io/podcliqueset.grove.io
    ownerReferences:
    - uid: d3aafe55-1d3c-4cb9-a7e8-134ee8f71cec
      controller: true
      apiVersion: nvidia.com/v1alpha1
      kind: DynamoGraphDeployment
      name: chat-disagg
    creationTimestamp: "2026-01-12T08:00:00Z"
  status:
    observedGeneration: 2
    availableReplicas: 1
    updateProgress:
      updateEndedAt: "2026-01-14T10:09:00Z"
  spec:
    replicas: 1
    template:
      cliques:
      - name: frontend
        spec:
          podSpec:
            containers:
            - {}
      - name: vllmdecodeworker
        spec:
          podSpec:
            containers:
            - resources:
                limits:
                  nvidia.com/gpu: "1"
      - name: vllmprefillworker
        spec:
          podSpec:
            containers:
            - resources:
                limits:
                  nvidia.com/gpu: "1"
- apiVersion: grove.io/v1alpha1
  kind: PodClique
  metadata:
    name: chat-disagg-0-frontend
    namespace: serving
    uid: "158f4f6d-9adf-4fdd-ace8-95736cebb8e8"
    generation: 1
    ownerReferences:
    - uid: "89c342e4-8d05-4016-8645-3486a5895d37"
      controller: true
      apiVersion: grove.io/v1alpha1
      kind: PodCliqueSet
      name: chat-disagg
    creationTimestamp: "2026-01-12T08:00:00Z"
    finalizers:
    - grove.io/podclique.grove.io
    labels:
      app.kubernetes.io/component: pcs-podclique
      app.kubernetes.io/managed-by: grove-operator
      app.kubernetes.io/name: chat-disagg-0-frontend
      app.kubernetes.io/part-of: chat-disagg
      grove.io/pod-template-hash: "4895bc9c6f957484bdc"
      grove.io/podcliqueset-replica-index: "0"
      grove.io/podgang: chat-disagg-0
      nvidia.com/dynamo-component: Frontend
      nvidia.com/dynamo-component-type: frontend
      nvidia.com/dynamo-graph-deployment-name: chat-disagg
      nvidia.com/dynamo-namespace: serving-chat-disagg
      nvidia.com/selector: chat-disagg-frontend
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
    name: chat-disagg-0-vllmdecodeworker
    namespace: serving
    uid: "7d33d609-8892-4561-9831-502d55d4b529"
    generation: 2
    ownerReferences:
    - uid: "89c342e4-8d05-4016-8645-3486a5895d37"
      controller: true
      apiVersion: grove.io/v1alpha1
      kind: PodCliqueSet
      name: chat-disagg
    creationTimestamp: "2026-01-12T08:00:00Z"
    finalizers:
    - grove.io/podclique.grove.io
    labels:
      app.kubernetes.io/component: pcs-podclique
      app.kubernetes.io/managed-by: grove-operator
      app.kubernetes.io/name: chat-disagg-0-vllmdecodeworker
      app.kubernetes.io/part-of: chat-disagg
      grove.io/pod-template-hash: b7669c65dbcf847f8c5
      grove.io/podcliqueset-replica-index: "0"
      grove.io/podgang: chat-disagg-0
      nvidia.com/dynamo-component: VllmDecodeWorker
      nvidia.com/dynamo-component-type: worker
      nvidia.com/dynamo-graph-deployment-name: chat-disagg
      nvidia.com/dynamo-namespace: serving-chat-disagg
      nvidia.com/dynamo-sub-component-type: decode
      nvidia.com/selector: chat-disagg-vllmdecodeworker
  spec:
    replicas: 2
    minAvailable: 1
  status:
    observedGeneration: 2
    replicas: 2
    updatedReplicas: 2
    scheduledReplicas: 2
    readyReplicas: 2
    scheduleGatedReplicas: 0
    conditions:
    - type: PodCliqueScheduled
      status: "True"
      reason: SufficientScheduledPods
      message: "Sufficient scheduled pods found. expected at least: 1, found: 2"
- apiVersion: grove.io/v1alpha1
  kind: PodClique
  metadata:
    name: chat-disagg-0-vllmprefillworker
    namespace: serving
    uid: "2662b3ce-3b93-47df-a8f0-68a394eef145"
    generation: 2
    ownerReferences:
    - uid: "89c342e4-8d05-4016-8645-3486a5895d37"
      controller: true
      apiVersion: grove.io/v1alpha1
      kind: PodCliqueSet
      name: chat-disagg
    creationTimestamp: "2026-01-12T08:00:00Z"
    finalizers:
    - grove.io/podclique.grove.io
    labels:
      app.kubernetes.io/component: pcs-podclique
      app.kubernetes.io/managed-by: grove-operator
      app.kubernetes.io/name: chat-disagg-0-vllmprefillworker
      app.kubernetes.io/part-of: chat-disagg
      grove.io/pod-template-hash: "579b57b4786df464864"
      grove.io/podcliqueset-replica-index: "0"
      grove.io/podgang: chat-disagg-0
      nvidia.com/dynamo-component: VllmPrefillWorker
      nvidia.com/dynamo-component-type: worker
      nvidia.com/dynamo-graph-deployment-name: chat-disagg
      nvidia.com/dynamo-namespace: serving-chat-disagg
      nvidia.com/dynamo-sub-component-type: prefill
      nvidia.com/selector: chat-disagg-vllmprefillworker
  spec:
    replicas: 1
    minAvailable: 1
  status:
    observedGeneration: 2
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
- apiVersion: kueue.x-k8s.io/v1beta2
  kind: Workload
  metadata:
    name: leaderworkerset-llama-0-ac48a
    namespace: chat
    uid: c891ced1-48f1-441c-9b22-ead136f6f3a3
    annotations:
      kueue.x-k8s.io/component-workload-index: "0"
    generation: 1
    creationTimestamp: "2026-01-14T11:01:29Z"
    ownerReferences:
    - apiVersion: leaderworkerset.x-k8s.io/v1
      kind: LeaderWorkerSet
      name: llama
      uid: "1164bdef-0a3d-439d-94d9-a7c1e9cb5c65"
    - apiVersion: v1
      kind: Pod
      name: llama-0
      uid: "0bdb711c-1c9a-4644-ba53-43cca84d994d"
    - apiVersion: v1
      kind: Pod
      name: llama-0-1
      uid: "71718959-ff97-4b39-ace3-2ed7fd8f6f45"
    labels:
      kueue.x-k8s.io/job-uid: "1164bdef-0a3d-439d-94d9-a7c1e9cb5c65"
  spec:
    podSets:
    - count: 1
      template:
        spec:
          containers:
          - resources:
              requests:
                nvidia.com/gpu: "2"
              limits:
                nvidia.com/gpu: "2"
      name: leader
    - count: 1
      template:
        spec:
          containers:
          - resources:
              requests:
                nvidia.com/gpu: "2"
              limits:
                nvidia.com/gpu: "2"
      name: worker
    active: true
    queueName: serving
  status:
    conditions:
    - type: QuotaReserved
      status: "True"
      reason: QuotaReserved
      message: Quota reserved in ClusterQueue inference
      lastTransitionTime: "2026-01-14T11:01:29Z"
    - type: Admitted
      status: "True"
      reason: Admitted
      message: The workload is admitted
      lastTransitionTime: "2026-01-14T11:01:29Z"
- apiVersion: kueue.x-k8s.io/v1beta2
  kind: Workload
  metadata:
    name: leaderworkerset-llama-1-74a4f
    namespace: chat
    uid: "1233138a-e045-4fa2-86b3-3d2016e4e184"
    annotations:
      kueue.x-k8s.io/component-workload-index: "1"
    generation: 1
    creationTimestamp: "2026-01-14T11:01:29Z"
    ownerReferences:
    - apiVersion: leaderworkerset.x-k8s.io/v1
      kind: LeaderWorkerSet
      name: llama
      uid: "1164bdef-0a3d-439d-94d9-a7c1e9cb5c65"
    - apiVersion: v1
      kind: Pod
      name: llama-1
      uid: d970724b-756c-4ffe-90de-4f16aa16ac9a
    - apiVersion: v1
      kind: Pod
      name: llama-1-1
      uid: "65e7fcc7-1cd5-4205-8062-fe1c6d2190d2"
    labels:
      kueue.x-k8s.io/job-uid: "1164bdef-0a3d-439d-94d9-a7c1e9cb5c65"
  spec:
    podSets:
    - count: 1
      template:
        spec:
          containers:
          - resources:
              requests:
                nvidia.com/gpu: "2"
              limits:
                nvidia.com/gpu: "2"
      name: leader
    - count: 1
      template:
        spec:
          containers:
          - resources:
              requests:
                nvidia.com/gpu: "2"
              limits:
                nvidia.com/gpu: "2"
      name: worker
    active: true
    queueName: serving
  status:
    conditions:
    - type: QuotaReserved
      status: "True"
      reason: QuotaReserved
      message: Quota reserved in ClusterQueue inference
      lastTransitionTime: "2026-01-14T11:01:29Z"
    - type: Admitted
      status: "True"
      reason: Admitted
      message: The workload is admitted
      lastTransitionTime: "2026-01-14T11:01:29Z"
- apiVersion: kueue.x-k8s.io/v1beta2
  kind: LocalQueue
  metadata:
    name: serving
    namespace: chat
    uid: "006b1cde-7cbc-462c-9e15-c7a9b16bb0fd"
    generation: 1
    creationTimestamp: "2026-01-14T11:01:29Z"
  spec:
    clusterQueue: inference
    stopPolicy: None
  status:
    conditions:
    - type: Active
      status: "True"
      reason: Ready
      message: Can submit new workloads to localQueue
      lastTransitionTime: "2026-01-14T11:01:29Z"
      observedGeneration: 1
- apiVersion: kueue.x-k8s.io/v1beta2
  kind: ClusterQueue
  metadata:
    name: inference
    uid: "85d4d9e1-5073-4abf-938c-5302f7ccafa9"
    generation: 1
    creationTimestamp: "2026-01-14T11:01:29Z"
    finalizers:
    - kueue.x-k8s.io/resource-in-use
  spec:
    stopPolicy: None
    resourceGroups:
    - flavors:
      - name: h100
        resources:
        - name: nvidia.com/gpu
          nominalQuota: "8"
      coveredResources:
      - nvidia.com/gpu
  status:
    conditions:
    - type: Active
      status: "True"
      reason: Ready
      message: Can admit new workloads
      lastTransitionTime: "2026-01-14T11:01:29Z"
      observedGeneration: 1
- apiVersion: kueue.x-k8s.io/v1beta2
  kind: ResourceFlavor
  metadata:
    name: h100
    uid: "0f351595-11d1-498a-bd6d-d6ff793ecead"
    generation: 1
    creationTimestamp: "2026-01-14T11:01:29Z"
    finalizers:
    - kueue.x-k8s.io/resource-in-use
- apiVersion: nvidia.com/v1alpha1
  kind: GPUCluster
  metadata:
    name: gpu-cluster
    uid: "79ba52e8-d2c4-455f-9de6-1b0d6b4e485c"
    generation: 1
    creationTimestamp: "2026-01-05T11:05:34Z"
    finalizers:
    - gpucluster.nvidia.com/dra-resourceclaim
  spec:
    draDriver:
      computeDomains:
        enabled: true
    dcgm:
      enabled: false
    dcgmExporter:
      enabled: true
  status:
    state: ready
    namespace: gpu-operator
    conditions:
    - type: Ready
      reason: Reconciled
      lastTransitionTime: "2026-01-05T11:05:47Z"
      status: "True"
      message: All resources have been successfully reconciled
    - type: Error
      reason: Ready
      lastTransitionTime: "2026-01-05T11:05:47Z"
      status: "False"
      message: ""
- apiVersion: resource.k8s.io/v1
  kind: ResourceClaim
  metadata:
    name: nvidia-dcgm-exporter-dra-p25s6-admin-gpus-dmmh5
    namespace: gpu-operator
    uid: "0c350ef1-4865-4c23-9d8b-c08424ba83ec"
    creationTimestamp: "2026-01-05T11:05:39Z"
    ownerReferences:
    - apiVersion: v1
      kind: Pod
      name: nvidia-dcgm-exporter-dra-p25s6
      uid: "166489da-b637-4f22-8a33-8c8445582882"
      controller: true
  spec:
    devices:
      requests:
      - exactly:
          deviceClassName: gpu.nvidia.com
  status:
    allocation:
      devices:
        results:
        - device: gpu-0
          driver: gpu.nvidia.com
- apiVersion: resource.k8s.io/v1
  kind: ResourceClaim
  metadata:
    name: nvidia-dra-validator-wwhhm-validation-gpu-hghz8
    namespace: gpu-operator
    uid: "94fcefd2-2f51-4072-a1c5-e12607975a2d"
    creationTimestamp: "2026-01-05T11:05:40Z"
    ownerReferences:
    - apiVersion: v1
      kind: Pod
      name: nvidia-dra-validator-wwhhm
      uid: "681c314a-2563-473e-b396-a36a79e250ee"
      controller: true
  spec:
    devices:
      requests:
      - exactly:
          deviceClassName: gpu.nvidia.com
  status:
    allocation:
      devices:
        results:
        - device: gpu-0
          driver: gpu.nvidia.com
- apiVersion: resource.k8s.io/v1
  kind: ResourceSlice
  metadata:
    name: gpu-1-gpu.nvidia.com-x7k2p
    uid: "5db7cd31-9452-48f6-a0a5-80bb8318a60d"
    generation: 1
    creationTimestamp: "2026-01-05T11:05:37Z"
    ownerReferences:
    - apiVersion: v1
      kind: Node
      name: gpu-1
      uid: c91b5173-80b9-4f15-bdd6-f082f935d887
      controller: true
  spec:
    driver: gpu.nvidia.com
    nodeName: gpu-1
- apiVersion: v1
  kind: Pod
  metadata:
    name: llama-0
    namespace: chat
    uid: "0bdb711c-1c9a-4644-ba53-43cca84d994d"
    labels:
      apps.kubernetes.io/pod-index: "0"
      controller-revision-hash: llama-567549b97d
      kueue.x-k8s.io/cluster-queue-name: inference
      kueue.x-k8s.io/local-queue-name: serving
      kueue.x-k8s.io/managed: "true"
      kueue.x-k8s.io/podset: leader
      kueue.x-k8s.io/queue-name: serving
      leaderworkerset.sigs.k8s.io/group-index: "0"
      leaderworkerset.sigs.k8s.io/group-key: "798de8ef6496fdcb24f33e327acd75f84e2a582b"
      leaderworkerset.sigs.k8s.io/name: llama
      leaderworkerset.sigs.k8s.io/template-revision-hash: "864b6c58ff"
      leaderworkerset.sigs.k8s.io/worker-index: "0"
      statefulset.kubernetes.io/pod-name: llama-0
    ownerReferences:
    - kind: StatefulSet
      name: llama
      controller: true
      uid: "265ba12f-190f-4bf3-826b-c6fc6ca9253a"
      apiVersion: apps/v1
    generation: 2
    creationTimestamp: "2026-01-14T11:01:30Z"
    annotations:
      leaderworkerset.sigs.k8s.io/size: "2"
      kueue.x-k8s.io/prebuilt-workload-name: leaderworkerset-llama-0-ac48a
      kueue.x-k8s.io/pod-group-name: leaderworkerset-llama-0-ac48a
      kueue.x-k8s.io/pod-suspending-parent: leaderworkerset.x-k8s.io/leaderworkerset
  spec:
    nodeSelector:
      example.com/pool: h100
    nodeName: h100-1
    containers:
    - name: leader
      resources:
        limits:
          nvidia.com/gpu: "2"
        requests:
          nvidia.com/gpu: "2"
  status:
    conditions:
    - type: Ready
      status: "True"
      lastTransitionTime: "2026-01-14T11:01:32Z"
    - type: PodScheduled
      status: "True"
      lastTransitionTime: "2026-01-14T11:01:32Z"
    phase: Running
    containerStatuses:
    - name: leader
      image: registry.example.com/server:1.0
      ready: true
      started: true
      restartCount: 0
      state:
        running:
          startedAt: "2026-01-14T11:01:32Z"
      lastState: {}
- apiVersion: v1
  kind: Pod
  metadata:
    name: llama-0-1
    namespace: chat
    uid: "71718959-ff97-4b39-ace3-2ed7fd8f6f45"
    labels:
      apps.kubernetes.io/pod-index: "1"
      controller-revision-hash: llama-0-747ddcc5d4
      kueue.x-k8s.io/cluster-queue-name: inference
      kueue.x-k8s.io/local-queue-name: serving
      kueue.x-k8s.io/managed: "true"
      kueue.x-k8s.io/podset: worker
      kueue.x-k8s.io/queue-name: serving
      leaderworkerset.sigs.k8s.io/group-index: "0"
      leaderworkerset.sigs.k8s.io/group-key: "798de8ef6496fdcb24f33e327acd75f84e2a582b"
      leaderworkerset.sigs.k8s.io/name: llama
      leaderworkerset.sigs.k8s.io/template-revision-hash: "864b6c58ff"
      leaderworkerset.sigs.k8s.io/worker-index: "1"
      statefulset.kubernetes.io/pod-name: llama-0-1
    ownerReferences:
    - kind: StatefulSet
      name: llama-0
      controller: true
      uid: "4912a8ef-4a51-409b-8c39-46373dc4b7bb"
      apiVersion: apps/v1
    generation: 2
    creationTimestamp: "2026-01-14T11:01:32Z"
    annotations:
      leaderworkerset.sigs.k8s.io/size: "2"
      kueue.x-k8s.io/prebuilt-workload-name: leaderworkerset-llama-0-ac48a
      kueue.x-k8s.io/pod-group-name: leaderworkerset-llama-0-ac48a
      kueue.x-k8s.io/pod-suspending-parent: leaderworkerset.x-k8s.io/leaderworkerset
      leaderworkerset.sigs.k8s.io/leader-name: llama-0
  spec:
    nodeSelector:
      example.com/pool: h100
    nodeName: h100-1
    containers:
    - name: worker
      resources:
        limits:
          nvidia.com/gpu: "2"
        requests:
          nvidia.com/gpu: "2"
  status:
    conditions:
    - type: Ready
      status: "True"
      lastTransitionTime: "2026-01-14T11:01:33Z"
    - type: PodScheduled
      status: "True"
      lastTransitionTime: "2026-01-14T11:01:33Z"
    phase: Running
    containerStatuses:
    - name: worker
      image: registry.example.com/server:1.0
      ready: true
      started: true
      restartCount: 0
      state:
        running:
          startedAt: "2026-01-14T11:01:33Z"
      lastState: {}
- apiVersion: v1
  kind: Pod
  metadata:
    name: llama-1
    namespace: chat
    uid: d970724b-756c-4ffe-90de-4f16aa16ac9a
    labels:
      apps.kubernetes.io/pod-index: "1"
      controller-revision-hash: llama-567549b97d
      kueue.x-k8s.io/cluster-queue-name: inference
      kueue.x-k8s.io/local-queue-name: serving
      kueue.x-k8s.io/managed: "true"
      kueue.x-k8s.io/podset: leader
      kueue.x-k8s.io/queue-name: serving
      leaderworkerset.sigs.k8s.io/group-index: "1"
      leaderworkerset.sigs.k8s.io/group-key: e4293aedfed051af2992785c4a1348f837389702
      leaderworkerset.sigs.k8s.io/name: llama
      leaderworkerset.sigs.k8s.io/template-revision-hash: "864b6c58ff"
      leaderworkerset.sigs.k8s.io/worker-index: "0"
      statefulset.kubernetes.io/pod-name: llama-1
    ownerReferences:
    - kind: StatefulSet
      name: llama
      controller: true
      uid: "265ba12f-190f-4bf3-826b-c6fc6ca9253a"
      apiVersion: apps/v1
    generation: 2
    creationTimestamp: "2026-01-14T11:01:31Z"
    annotations:
      leaderworkerset.sigs.k8s.io/size: "2"
      kueue.x-k8s.io/prebuilt-workload-name: leaderworkerset-llama-1-74a4f
      kueue.x-k8s.io/pod-group-name: leaderworkerset-llama-1-74a4f
      kueue.x-k8s.io/pod-suspending-parent: leaderworkerset.x-k8s.io/leaderworkerset
  spec:
    nodeSelector:
      example.com/pool: h100
    nodeName: h100-1
    containers:
    - name: leader
      resources:
        limits:
          nvidia.com/gpu: "2"
        requests:
          nvidia.com/gpu: "2"
  status:
    conditions:
    - type: Ready
      status: "True"
      lastTransitionTime: "2026-01-14T11:01:32Z"
    - type: PodScheduled
      status: "True"
      lastTransitionTime: "2026-01-14T11:01:32Z"
    phase: Running
    containerStatuses:
    - name: leader
      image: registry.example.com/server:1.0
      ready: true
      started: true
      restartCount: 0
      state:
        running:
          startedAt: "2026-01-14T11:01:32Z"
      lastState: {}
- apiVersion: v1
  kind: Pod
  metadata:
    name: llama-1-1
    namespace: chat
    uid: "65e7fcc7-1cd5-4205-8062-fe1c6d2190d2"
    labels:
      apps.kubernetes.io/pod-index: "1"
      controller-revision-hash: llama-1-6fb975cb9b
      kueue.x-k8s.io/cluster-queue-name: inference
      kueue.x-k8s.io/local-queue-name: serving
      kueue.x-k8s.io/managed: "true"
      kueue.x-k8s.io/podset: worker
      kueue.x-k8s.io/queue-name: serving
      leaderworkerset.sigs.k8s.io/group-index: "1"
      leaderworkerset.sigs.k8s.io/group-key: e4293aedfed051af2992785c4a1348f837389702
      leaderworkerset.sigs.k8s.io/name: llama
      leaderworkerset.sigs.k8s.io/template-revision-hash: "864b6c58ff"
      leaderworkerset.sigs.k8s.io/worker-index: "1"
      statefulset.kubernetes.io/pod-name: llama-1-1
    ownerReferences:
    - kind: StatefulSet
      name: llama-1
      controller: true
      uid: "87efa504-dbe0-4db7-9bbc-b9c0cefc0cb7"
      apiVersion: apps/v1
    generation: 2
    creationTimestamp: "2026-01-14T11:01:32Z"
    annotations:
      leaderworkerset.sigs.k8s.io/size: "2"
      kueue.x-k8s.io/prebuilt-workload-name: leaderworkerset-llama-1-74a4f
      kueue.x-k8s.io/pod-group-name: leaderworkerset-llama-1-74a4f
      kueue.x-k8s.io/pod-suspending-parent: leaderworkerset.x-k8s.io/leaderworkerset
      leaderworkerset.sigs.k8s.io/leader-name: llama-1
  spec:
    nodeSelector:
      example.com/pool: h100
    nodeName: h100-1
    containers:
    - name: worker
      resources:
        limits:
          nvidia.com/gpu: "2"
        requests:
          nvidia.com/gpu: "2"
  status:
    conditions:
    - type: Ready
      status: "True"
      lastTransitionTime: "2026-01-14T11:01:34Z"
    - type: PodScheduled
      status: "True"
      lastTransitionTime: "2026-01-14T11:01:34Z"
    phase: Running
    containerStatuses:
    - name: worker
      image: registry.example.com/server:1.0
      ready: true
      started: true
      restartCount: 0
      state:
        running:
          startedAt: "2026-01-14T11:01:34Z"
      lastState: {}
- apiVersion: v1
  kind: Pod
  metadata:
    name: nvidia-dcgm-exporter-dra-p25s6
    namespace: gpu-operator
    uid: "166489da-b637-4f22-8a33-8c8445582882"
    labels:
      app: nvidia-dcgm-exporter-dra
      controller-revision-hash: "5bc4fbf877"
      pod-template-generation: "1"
    ownerReferences:
    - kind: DaemonSet
      name: nvidia-dcgm-exporter-dra
      controller: true
      uid: "0bf1054d-e817-453d-b687-6f19460e5e55"
      apiVersion: apps/v1
    generation: 1
    creationTimestamp: "2026-01-05T11:05:39Z"
  spec:
    nodeSelector:
      nvidia.com/gpu.deploy.dcgm-exporter-dra: "true"
    affinity:
      nodeAffinity:
        requiredDuringSchedulingIgnoredDuringExecution:
          nodeSelectorTerms:
          - matchFields:
            - key: metadata.name
              operator: In
              values:
              - gpu-1
    nodeName: gpu-1
    containers:
    - name: nvidia-dcgm-exporter-dra
      resources: {}
    resourceClaims:
    - name: admin-gpus
      resourceClaimTemplateName: nvidia-dcgm-exporter-admin
  status:
    resourceClaimStatuses:
    - name: admin-gpus
      resourceClaimName: nvidia-dcgm-exporter-dra-p25s6-admin-gpus-dmmh5
    conditions:
    - type: Ready
      status: "True"
      lastTransitionTime: "2026-01-05T11:05:39Z"
    - type: PodScheduled
      status: "True"
      lastTransitionTime: "2026-01-05T11:05:39Z"
    phase: Running
    containerStatuses:
    - name: nvidia-dcgm-exporter-dra
      image: nvcr.io/nvidia/k8s/dcgm-exporter:4.6.0-4.8.3-distroless
      ready: true
      started: true
      restartCount: 0
      state:
        running:
          startedAt: "2026-01-05T11:05:39Z"
- apiVersion: v1
  kind: Pod
  metadata:
    name: nvidia-dra-driver-controller-7cb68594dc-d7d69
    namespace: gpu-operator
    uid: "31f38357-33f7-4b37-ac6b-88b81f078967"
    labels:
      app: nvidia-dra-driver-controller
      app.kubernetes.io/component: nvidia-dra-driver-controller
      app.kubernetes.io/name: nvidia-dra-driver
      pod-template-hash: "7cb68594dc"
    ownerReferences:
    - kind: ReplicaSet
      name: nvidia-dra-driver-controller-7cb68594dc
      controller: true
      uid: f310fa40-7a97-40d6-8c94-931bb9936263
      apiVersion: apps/v1
    generation: 1
    creationTimestamp: "2026-01-05T11:05:36Z"
  spec:
    nodeName: gpu-1
    containers:
    - name: compute-domain
  status:
    conditions:
    - type: Ready
      status: "True"
      lastTransitionTime: "2026-01-05T11:05:36Z"
    - type: PodScheduled
      status: "True"
      lastTransitionTime: "2026-01-05T11:05:36Z"
    phase: Running
    containerStatuses:
    - name: compute-domain
      image: nvcr.io/nvidia/dra-driver-nvidia-gpu:v0.5.0
      ready: true
      started: true
      restartCount: 0
      state:
        running:
          startedAt: "2026-01-05T11:05:36Z"
- apiVersion: v1
  kind: Pod
  metadata:
    name: nvidia-dra-driver-kubelet-plugin-whr42
    namespace: gpu-operator
    uid: "90bc7b9d-9a65-48b8-9eec-344e3968a5da"
    labels:
      app: nvidia-dra-driver-kubelet-plugin
      app.kubernetes.io/component: nvidia-dra-driver-kubelet-plugin
      app.kubernetes.io/name: nvidia-dra-driver
      controller-revision-hash: "7958bf8b68"
      pod-template-generation: "1"
    ownerReferences:
    - kind: DaemonSet
      name: nvidia-dra-driver-kubelet-plugin
      controller: true
      uid: "9f98e1c4-6b6c-4c9f-b96b-588ee5ec178e"
      apiVersion: apps/v1
    generation: 1
    creationTimestamp: "2026-01-05T11:05:35Z"
  spec:
    nodeSelector:
      nvidia.com/gpu.deploy.dra-driver: "true"
    affinity:
      nodeAffinity:
        requiredDuringSchedulingIgnoredDuringExecution:
          nodeSelectorTerms:
          - matchFields:
            - key: metadata.name
              operator: In
              values:
              - gpu-1
    nodeName: gpu-1
    containers:
    - name: gpus
    - name: compute-domains
    initContainers:
    - name: driver-validation
  status:
    initContainerStatuses:
    - name: driver-validation
      state:
        terminated:
          exitCode: 0
          reason: Completed
          startedAt: "2026-01-05T11:05:35Z"
          finishedAt: "2026-01-05T11:05:35Z"
      image: nvcr.io/nvidia/gpu-operator:v26.7.0
      ready: true
      started: false
      restartCount: 0
    conditions:
    - type: Ready
      status: "True"
      lastTransitionTime: "2026-01-05T11:05:35Z"
    - type: PodScheduled
      status: "True"
      lastTransitionTime: "2026-01-05T11:05:35Z"
    phase: Running
    containerStatuses:
    - name: gpus
      image: nvcr.io/nvidia/dra-driver-nvidia-gpu:v0.5.0
      ready: true
      started: true
      restartCount: 0
      state:
        running:
          startedAt: "2026-01-05T11:05:35Z"
    - name: compute-domains
      image: nvcr.io/nvidia/dra-driver-nvidia-gpu:v0.5.0
      ready: true
      started: true
      restartCount: 0
      state:
        running:
          startedAt: "2026-01-05T11:05:35Z"
- apiVersion: v1
  kind: Pod
  metadata:
    name: nvidia-dra-validator-wwhhm
    namespace: gpu-operator
    uid: "681c314a-2563-473e-b396-a36a79e250ee"
    labels:
      app: nvidia-operator-validator
      app.kubernetes.io/component: nvidia-dra-validator
      app.kubernetes.io/name: nvidia-dra-validator
      controller-revision-hash: "8d58566b7"
      pod-template-generation: "1"
    ownerReferences:
    - kind: DaemonSet
      name: nvidia-dra-validator
      controller: true
      uid: "070e8b42-b8b8-4454-9781-2a7513eab6cc"
      apiVersion: apps/v1
    generation: 1
    creationTimestamp: "2026-01-05T11:05:40Z"
  spec:
    nodeSelector:
      nvidia.com/gpu.deploy.dra-validator: "true"
    affinity:
      nodeAffinity:
        requiredDuringSchedulingIgnoredDuringExecution:
          nodeSelectorTerms:
          - matchFields:
            - key: metadata.name
              operator: In
              values:
              - gpu-1
    nodeName: gpu-1
    containers:
    - name: nvidia-dra-validator
    resourceClaims:
    - name: validation-gpu
      resourceClaimTemplateName: nvidia-dra-validator-gpu
    initContainers:
    - resources: {}
      name: gpu-validation
  status:
    initContainerStatuses:
    - name: gpu-validation
      state:
        terminated:
          exitCode: 0
          reason: Completed
          startedAt: "2026-01-05T11:05:40Z"
          finishedAt: "2026-01-05T11:05:40Z"
      image: nvcr.io/nvidia/gpu-operator:v26.7.0
      ready: true
      started: false
      restartCount: 0
    resourceClaimStatuses:
    - name: validation-gpu
      resourceClaimName: nvidia-dra-validator-wwhhm-validation-gpu-hghz8
    conditions:
    - type: Ready
      status: "True"
      lastTransitionTime: "2026-01-05T11:05:40Z"
    - type: PodScheduled
      status: "True"
      lastTransitionTime: "2026-01-05T11:05:40Z"
    phase: Running
    containerStatuses:
    - name: nvidia-dra-validator
      image: nvcr.io/nvidia/gpu-operator:v26.7.0
      ready: true
      started: true
      restartCount: 0
      state:
        running:
          startedAt: "2026-01-05T11:05:40Z"
- apiVersion: v1
  kind: Pod
  metadata:
    name: chat-disagg-0-frontend-mr7jj
    namespace: serving
    uid: "9289e94d-2bcc-42da-bdd1-02a8f93652d3"
    labels:
      app.kubernetes.io/component: pcs-podclique
      app.kubernetes.io/managed-by: grove-operator
      app.kubernetes.io/name: chat-disagg-0-frontend
      app.kubernetes.io/part-of: chat-disagg
      grove.io/pod-template-hash: "4895bc9c6f957484bdc"
      grove.io/podclique: chat-disagg-0-frontend
      grove.io/podclique-pod-index: "0"
      grove.io/podcliqueset-replica-index: "0"
      grove.io/podgang: chat-disagg-0
      nvidia.com/dynamo-component: Frontend
      nvidia.com/dynamo-component-type: frontend
      nvidia.com/dynamo-graph-deployment-name: chat-disagg
      nvidia.com/dynamo-namespace: serving-chat-disagg
      nvidia.com/selector: chat-disagg-frontend
    ownerReferences:
    - kind: PodClique
      name: chat-disagg-0-frontend
      controller: true
      uid: "158f4f6d-9adf-4fdd-ace8-95736cebb8e8"
      apiVersion: grove.io/v1alpha1
    generation: 1
    creationTimestamp: "2026-01-12T08:00:00Z"
  spec:
    nodeName: cpu-l2fb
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
    name: chat-disagg-0-vllmdecodeworker-jd5fq
    namespace: serving
    uid: "34e4784b-3285-4ea9-a1fe-688862f87beb"
    labels:
      app.kubernetes.io/component: pcs-podclique
      app.kubernetes.io/managed-by: grove-operator
      app.kubernetes.io/name: chat-disagg-0-vllmdecodeworker
      app.kubernetes.io/part-of: chat-disagg
      grove.io/pod-template-hash: b7669c65dbcf847f8c5
      grove.io/podclique: chat-disagg-0-vllmdecodeworker
      grove.io/podclique-pod-index: "0"
      grove.io/podcliqueset-replica-index: "0"
      grove.io/podgang: chat-disagg-0
      nvidia.com/dynamo-component: VllmDecodeWorker
      nvidia.com/dynamo-component-type: worker
      nvidia.com/dynamo-graph-deployment-name: chat-disagg
      nvidia.com/dynamo-namespace: serving-chat-disagg
      nvidia.com/dynamo-sub-component-type: decode
      nvidia.com/selector: chat-disagg-vllmdecodeworker
    ownerReferences:
    - kind: PodClique
      name: chat-disagg-0-vllmdecodeworker
      controller: true
      uid: "7d33d609-8892-4561-9831-502d55d4b529"
      apiVersion: grove.io/v1alpha1
    generation: 1
    creationTimestamp: "2026-01-14T10:00:00Z"
  spec:
    nodeName: gpu-fh4l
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
    name: chat-disagg-0-vllmdecodeworker-mqhcj
    namespace: serving
    uid: "61b51593-6ef2-4b72-87a1-bfa3db22c69e"
    labels:
      app.kubernetes.io/component: pcs-podclique
      app.kubernetes.io/managed-by: grove-operator
      app.kubernetes.io/name: chat-disagg-0-vllmdecodeworker
      app.kubernetes.io/part-of: chat-disagg
      grove.io/pod-template-hash: b7669c65dbcf847f8c5
      grove.io/podclique: chat-disagg-0-vllmdecodeworker
      grove.io/podclique-pod-index: "1"
      grove.io/podcliqueset-replica-index: "0"
      grove.io/podgang: chat-disagg-0
      nvidia.com/dynamo-component: VllmDecodeWorker
      nvidia.com/dynamo-component-type: worker
      nvidia.com/dynamo-graph-deployment-name: chat-disagg
      nvidia.com/dynamo-namespace: serving-chat-disagg
      nvidia.com/dynamo-sub-component-type: decode
      nvidia.com/selector: chat-disagg-vllmdecodeworker
    ownerReferences:
    - kind: PodClique
      name: chat-disagg-0-vllmdecodeworker
      controller: true
      uid: "7d33d609-8892-4561-9831-502d55d4b529"
      apiVersion: grove.io/v1alpha1
    generation: 1
    creationTimestamp: "2026-01-14T10:00:00Z"
  spec:
    nodeName: gpu-rdn7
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
    name: chat-disagg-0-vllmprefillworker-tssdf
    namespace: serving
    uid: "28cf7b11-63a9-493f-ac5c-e4472abdf902"
    labels:
      app.kubernetes.io/component: pcs-podclique
      app.kubernetes.io/managed-by: grove-operator
      app.kubernetes.io/name: chat-disagg-0-vllmprefillworker
      app.kubernetes.io/part-of: chat-disagg
      grove.io/pod-template-hash: "579b57b4786df464864"
      grove.io/podclique: chat-disagg-0-vllmprefillworker
      grove.io/podclique-pod-index: "0"
      grove.io/podcliqueset-replica-index: "0"
      grove.io/podgang: chat-disagg-0
      nvidia.com/dynamo-component: VllmPrefillWorker
      nvidia.com/dynamo-component-type: worker
      nvidia.com/dynamo-graph-deployment-name: chat-disagg
      nvidia.com/dynamo-namespace: serving-chat-disagg
      nvidia.com/dynamo-sub-component-type: prefill
      nvidia.com/selector: chat-disagg-vllmprefillworker
    ownerReferences:
    - kind: PodClique
      name: chat-disagg-0-vllmprefillworker
      controller: true
      uid: "2662b3ce-3b93-47df-a8f0-68a394eef145"
      apiVersion: grove.io/v1alpha1
    generation: 1
    creationTimestamp: "2026-01-14T10:00:00Z"
  spec:
    nodeName: gpu-4dls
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
  kind: Node
  metadata:
    name: cpu-1
    uid: d15db5bd-4c27-4aab-8340-dc3a7e84f5e6
    labels:
      feature.node.kubernetes.io/kernel-version.full: "6.8.0-90-generic"
      feature.node.kubernetes.io/system-os_release.ID: ubuntu
      feature.node.kubernetes.io/system-os_release.VERSION_ID: "24.04"
      kubernetes.io/hostname: cpu-1
      kubernetes.io/os: linux
    creationTimestamp: "2026-01-05T11:05:34Z"
  status:
    conditions:
    - type: Ready
      status: "True"
      reason: KubeletReady
      lastTransitionTime: "2026-01-05T11:05:34Z"
- apiVersion: v1
  kind: Node
  metadata:
    name: gpu-1
    uid: c91b5173-80b9-4f15-bdd6-f082f935d887
    labels:
      feature.node.kubernetes.io/kernel-version.full: "6.8.0-90-generic"
      feature.node.kubernetes.io/pci-10de.present: "true"
      feature.node.kubernetes.io/system-os_release.ID: ubuntu
      feature.node.kubernetes.io/system-os_release.VERSION_ID: "24.04"
      kubernetes.io/hostname: gpu-1
      kubernetes.io/os: linux
      nvidia.com/gpu.deploy.dcgm-dra: "true"
      nvidia.com/gpu.deploy.dcgm-exporter-dra: "true"
      nvidia.com/gpu.deploy.dra-driver: "true"
      nvidia.com/gpu.deploy.dra-validator: "true"
      nvidia.com/gpu.deploy.driver: "true"
      nvidia.com/gpu.present: "true"
    creationTimestamp: "2026-01-05T11:05:34Z"
  status:
    conditions:
    - type: Ready
      status: "True"
      reason: KubeletReady
      lastTransitionTime: "2026-01-05T11:05:34Z"
- apiVersion: v1
  kind: Node
  metadata:
    name: h100-1
    uid: e1de7267-01a0-43c1-ae97-41c4ea17ca26
    labels:
      example.com/pool: h100
      kubernetes.io/hostname: h100-1
    creationTimestamp: "2026-01-14T11:01:29Z"
  spec: {}
  status:
    allocatable:
      cpu: "96"
      memory: "1000Gi"
      nvidia.com/gpu: "8"
      pods: "110"
    conditions:
    - type: Ready
      status: "True"
      reason: KubeletReady
      message: kubelet is posting ready status
      lastTransitionTime: "2026-01-14T11:01:29Z"
- apiVersion: apps/v1
  kind: Deployment
  metadata:
    name: nvidia-dra-driver-controller
    namespace: gpu-operator
    uid: "04fabd04-27d7-4be0-ac76-c1a9d537836a"
    generation: 3
    ownerReferences:
    - uid: "79ba52e8-d2c4-455f-9de6-1b0d6b4e485c"
      apiVersion: nvidia.com/v1alpha1
      kind: GPUCluster
      name: gpu-cluster
      controller: true
    creationTimestamp: "2026-01-05T11:05:35Z"
    labels:
      app: nvidia-dra-driver-controller
      app.kubernetes.io/component: nvidia-dra-driver-controller
      app.kubernetes.io/name: nvidia-dra-driver
      nvidia.com/gpu-operator.state: state-dra-driver
  spec:
    replicas: 1
    template:
      spec:
        containers:
        - {}
  status:
    observedGeneration: 3
    replicas: 1
    updatedReplicas: 1
    availableReplicas: 1
    conditions:
    - type: Available
      status: "True"
      reason: MinimumReplicasAvailable
      message: Deployment has minimum availability.
      lastTransitionTime: "2026-01-05T11:05:38Z"
    - type: Progressing
      status: "True"
      reason: NewReplicaSetAvailable
      message: ReplicaSet "nvidia-dra-driver-controller-7cb68594dc" has successfully progressed.
      lastTransitionTime: "2026-01-05T11:05:36Z"
    readyReplicas: 1
- apiVersion: apps/v1
  kind: ReplicaSet
  metadata:
    name: nvidia-dra-driver-controller-7cb68594dc
    namespace: gpu-operator
    uid: f310fa40-7a97-40d6-8c94-931bb9936263
    generation: 1
    creationTimestamp: "2026-01-05T11:05:35Z"
    ownerReferences:
    - apiVersion: apps/v1
      kind: Deployment
      name: nvidia-dra-driver-controller
      uid: "04fabd04-27d7-4be0-ac76-c1a9d537836a"
      controller: true
    labels:
      app: nvidia-dra-driver-controller
      app.kubernetes.io/component: nvidia-dra-driver-controller
      app.kubernetes.io/name: nvidia-dra-driver
      pod-template-hash: "7cb68594dc"
  spec:
    replicas: 1
  status:
    observedGeneration: 1
    replicas: 1
    availableReplicas: 1
- apiVersion: apps/v1
  kind: StatefulSet
  metadata:
    name: llama
    namespace: chat
    uid: "265ba12f-190f-4bf3-826b-c6fc6ca9253a"
    ownerReferences:
    - uid: "1164bdef-0a3d-439d-94d9-a7c1e9cb5c65"
      apiVersion: leaderworkerset.x-k8s.io/v1
      kind: LeaderWorkerSet
      name: llama
      controller: true
    generation: 1
    creationTimestamp: "2026-01-14T11:01:30Z"
    labels:
      kueue.x-k8s.io/queue-name: serving
      leaderworkerset.sigs.k8s.io/name: llama
      leaderworkerset.sigs.k8s.io/template-revision-hash: "864b6c58ff"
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
              nvidia.com/gpu: "2"
            requests:
              nvidia.com/gpu: "2"
      metadata:
        annotations:
          kueue.x-k8s.io/pod-suspending-parent: leaderworkerset.x-k8s.io/leaderworkerset
  status:
    observedGeneration: 1
    replicas: 2
    readyReplicas: 2
    availableReplicas: 2
    updatedReplicas: 2
    currentRevision: llama-567549b97d
    updateRevision: llama-567549b97d
- apiVersion: apps/v1
  kind: StatefulSet
  metadata:
    name: llama-0
    namespace: chat
    uid: "4912a8ef-4a51-409b-8c39-46373dc4b7bb"
    ownerReferences:
    - uid: "0bdb711c-1c9a-4644-ba53-43cca84d994d"
      apiVersion: v1
      kind: Pod
      name: llama-0
      controller: true
    generation: 1
    creationTimestamp: "2026-01-14T11:01:30Z"
    labels:
      kueue.x-k8s.io/queue-name: serving
      leaderworkerset.sigs.k8s.io/group-index: "0"
      leaderworkerset.sigs.k8s.io/group-key: "798de8ef6496fdcb24f33e327acd75f84e2a582b"
      leaderworkerset.sigs.k8s.io/name: llama
      leaderworkerset.sigs.k8s.io/template-revision-hash: "864b6c58ff"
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
              nvidia.com/gpu: "2"
            requests:
              nvidia.com/gpu: "2"
      metadata:
        annotations:
          kueue.x-k8s.io/pod-suspending-parent: leaderworkerset.x-k8s.io/leaderworkerset
  status:
    observedGeneration: 1
    replicas: 1
    readyReplicas: 1
    availableReplicas: 1
    updatedReplicas: 1
    currentRevision: llama-0-747ddcc5d4
    updateRevision: llama-0-747ddcc5d4
- apiVersion: apps/v1
  kind: StatefulSet
  metadata:
    name: llama-1
    namespace: chat
    uid: "87efa504-dbe0-4db7-9bbc-b9c0cefc0cb7"
    ownerReferences:
    - uid: d970724b-756c-4ffe-90de-4f16aa16ac9a
      apiVersion: v1
      kind: Pod
      name: llama-1
      controller: true
    generation: 1
    creationTimestamp: "2026-01-14T11:01:31Z"
    labels:
      kueue.x-k8s.io/queue-name: serving
      leaderworkerset.sigs.k8s.io/group-index: "1"
      leaderworkerset.sigs.k8s.io/group-key: e4293aedfed051af2992785c4a1348f837389702
      leaderworkerset.sigs.k8s.io/name: llama
      leaderworkerset.sigs.k8s.io/template-revision-hash: "864b6c58ff"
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
              nvidia.com/gpu: "2"
            requests:
              nvidia.com/gpu: "2"
      metadata:
        annotations:
          kueue.x-k8s.io/pod-suspending-parent: leaderworkerset.x-k8s.io/leaderworkerset
  status:
    observedGeneration: 1
    replicas: 1
    readyReplicas: 1
    availableReplicas: 1
    updatedReplicas: 1
    currentRevision: llama-1-6fb975cb9b
    updateRevision: llama-1-6fb975cb9b
- apiVersion: apps/v1
  kind: DaemonSet
  metadata:
    name: nvidia-dcgm-exporter-dra
    namespace: gpu-operator
    uid: "0bf1054d-e817-453d-b687-6f19460e5e55"
    labels:
      app: nvidia-dcgm-exporter-dra
      nvidia.com/gpu-operator.state: state-dcgm-exporter
    generation: 1
    creationTimestamp: "2026-01-05T11:05:39Z"
    ownerReferences:
    - apiVersion: nvidia.com/v1alpha1
      kind: GPUCluster
      name: gpu-cluster
      uid: "79ba52e8-d2c4-455f-9de6-1b0d6b4e485c"
      controller: true
  spec:
    template:
      spec:
        nodeSelector:
          nvidia.com/gpu.deploy.dcgm-exporter-dra: "true"
        containers:
        - name: nvidia-dcgm-exporter-dra
    updateStrategy:
      type: RollingUpdate
  status:
    desiredNumberScheduled: 1
    currentNumberScheduled: 1
    observedGeneration: 1
    updatedNumberScheduled: 1
    numberAvailable: 1
    numberMisscheduled: 0
- apiVersion: apps/v1
  kind: DaemonSet
  metadata:
    name: nvidia-dra-driver-kubelet-plugin
    namespace: gpu-operator
    uid: "9f98e1c4-6b6c-4c9f-b96b-588ee5ec178e"
    labels:
      app: nvidia-dra-driver-kubelet-plugin
      app.kubernetes.io/component: nvidia-dra-driver-kubelet-plugin
      app.kubernetes.io/name: nvidia-dra-driver
      nvidia.com/gpu-operator.state: state-dra-driver
    generation: 1
    creationTimestamp: "2026-01-05T11:05:35Z"
    ownerReferences:
    - apiVersion: nvidia.com/v1alpha1
      kind: GPUCluster
      name: gpu-cluster
      uid: "79ba52e8-d2c4-455f-9de6-1b0d6b4e485c"
      controller: true
  spec:
    template:
      spec:
        nodeSelector:
          nvidia.com/gpu.deploy.dra-driver: "true"
        containers:
        - name: gpus
        - name: compute-domains
    updateStrategy:
      type: RollingUpdate
  status:
    desiredNumberScheduled: 1
    currentNumberScheduled: 1
    observedGeneration: 1
    updatedNumberScheduled: 1
    numberAvailable: 1
    numberMisscheduled: 0
- apiVersion: apps/v1
  kind: DaemonSet
  metadata:
    name: nvidia-dra-validator
    namespace: gpu-operator
    uid: "070e8b42-b8b8-4454-9781-2a7513eab6cc"
    labels:
      app: nvidia-dra-validator
      app.kubernetes.io/component: nvidia-dra-validator
      app.kubernetes.io/name: nvidia-dra-validator
      nvidia.com/gpu-operator.state: state-dra-validation
    generation: 1
    creationTimestamp: "2026-01-05T11:05:40Z"
    ownerReferences:
    - apiVersion: nvidia.com/v1alpha1
      kind: GPUCluster
      name: gpu-cluster
      uid: "79ba52e8-d2c4-455f-9de6-1b0d6b4e485c"
      controller: true
  spec:
    template:
      spec:
        nodeSelector:
          nvidia.com/gpu.deploy.dra-validator: "true"
        containers:
        - name: nvidia-dra-validator
    updateStrategy:
      type: RollingUpdate
  status:
    desiredNumberScheduled: 1
    currentNumberScheduled: 1
    observedGeneration: 1
    updatedNumberScheduled: 1
    numberAvailable: 1
    numberMisscheduled: 0
- apiVersion: nvidia.com/v1alpha1
  kind: DynamoGraphDeployment
  metadata:
    name: chat-disagg
    namespace: serving
    uid: d3aafe55-1d3c-4cb9-a7e8-134ee8f71cec
    annotations:
      nvidia.com/current-worker-hash: a1fe6a5d
    generation: 2
    creationTimestamp: "2026-01-12T08:00:00Z"
    finalizers:
    - nvidia.com/finalizer
  spec:
    services:
      Frontend:
        componentType: frontend
      VllmDecodeWorker:
        componentType: worker
      VllmPrefillWorker:
        componentType: worker
  status:
    state: pending
    observedGeneration: 2
    conditions:
    - lastTransitionTime: "2026-01-14T10:00:00Z"
      message: "Resources not ready: chat-disagg: podclique/chat-disagg-0-vllmprefillworker: performing rolling update: desired=1, replicas=2; podclique/chat-disagg-0-vllmdecodeworker: desired=2, updated=1"
      reason: some_resources_are_not_ready
      status: "False"
      type: Ready
    services:
      Frontend:
        componentKind: PodClique
        componentName: chat-disagg-0-frontend
        componentNames:
        - chat-disagg-0-frontend
        replicas: 1
        updatedReplicas: 1
        readyReplicas: 1
      VllmDecodeWorker:
        componentKind: PodClique
        componentName: chat-disagg-0-vllmdecodeworker
        componentNames:
        - chat-disagg-0-vllmdecodeworker
        replicas: 2
        updatedReplicas: 1
        readyReplicas: 2
      VllmPrefillWorker:
        componentKind: PodClique
        componentName: chat-disagg-0-vllmprefillworker
        componentNames:
        - chat-disagg-0-vllmprefillworker
        replicas: 2
        updatedReplicas: 1
        readyReplicas: 1
- apiVersion: leaderworkerset.x-k8s.io/v1
  kind: LeaderWorkerSet
  metadata:
    name: llama
    namespace: chat
    uid: "1164bdef-0a3d-439d-94d9-a7c1e9cb5c65"
    generation: 1
    labels:
      kueue.x-k8s.io/queue-name: serving
    creationTimestamp: "2026-01-14T11:01:29Z"
  spec:
    replicas: 2
    startupPolicy: LeaderCreated
    leaderWorkerTemplate:
      size: 2
      leaderTemplate:
        spec:
          containers:
          - resources:
              requests:
                nvidia.com/gpu: "2"
              limits:
                nvidia.com/gpu: "2"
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
              requests:
                nvidia.com/gpu: "2"
              limits:
                nvidia.com/gpu: "2"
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
    readyReplicas: 2
    conditions:
    - type: Available
      status: "True"
      lastTransitionTime: "2026-01-14T11:01:34Z"
    replicas: 2
    updatedReplicas: 2
- apiVersion: ray.io/v1
  kind: RayService
  metadata:
    name: transcriber
    namespace: speech
    uid: c153a7d1-4762-4da6-92e1-507691f8d174
    generation: 1
    creationTimestamp: '2026-01-14T09:10:00Z'
  spec:
    rayClusterConfig:
      headGroupSpec:
        template:
          spec:
            containers:
            - name: ray-head
              image: rayproject/ray-llm:2.52.0-py311-cu128
              resources:
                limits:
                  cpu: '2'
                  memory: 8Gi
      workerGroupSpecs:
      - groupName: gpu
        replicas: 2
        minReplicas: 2
        maxReplicas: 2
        numOfHosts: 1
        template:
          spec:
            containers:
            - name: ray-worker
              image: rayproject/ray-llm:2.52.0-py311-cu128
              resources:
                limits:
                  nvidia.com/gpu: '1'
  status:
    observedGeneration: 1
    conditions:
    - type: Ready
      status: 'True'
      reason: NonZeroServeEndpoints
      message: Number of serve endpoints is greater than 0
      lastTransitionTime: '2026-01-14T09:16:00Z'
    activeServiceStatus:
      rayClusterName: transcriber-x7k2p
      applicationStatuses:
        transcribe:
          status: RUNNING
          serveDeploymentStatuses:
            Whisper:
              status: HEALTHY
        diarize:
          status: DEPLOY_FAILED
          serveDeploymentStatuses:
            Diarizer:
              status: DEPLOY_FAILED
              message: |-
                The deployment failed to start 3 times in a row. Error:
                ModuleNotFoundError: No module named 'pyannote'
- apiVersion: ray.io/v1
  kind: RayCluster
  metadata:
    name: transcriber-x7k2p
    namespace: speech
    uid: 8c72eca2-aee0-4a1c-8bd6-a8d053bc6085
    generation: 1
    creationTimestamp: '2026-01-14T09:10:00Z'
    ownerReferences:
    - apiVersion: ray.io/v1
      kind: RayService
      name: transcriber
      uid: c153a7d1-4762-4da6-92e1-507691f8d174
      controller: true
  spec:
    headGroupSpec:
      template:
        spec:
          containers:
          - name: ray-head
            image: rayproject/ray-llm:2.52.0-py311-cu128
            resources:
              limits:
                cpu: '2'
                memory: 8Gi
    workerGroupSpecs:
    - groupName: gpu
      replicas: 2
      minReplicas: 2
      maxReplicas: 2
      numOfHosts: 1
      template:
        spec:
          containers:
          - name: ray-worker
            image: rayproject/ray-llm:2.52.0-py311-cu128
            resources:
              limits:
                nvidia.com/gpu: '1'
  status: {}
- apiVersion: v1
  kind: Pod
  metadata:
    name: transcriber-x7k2p-head-5hq4c
    namespace: speech
    uid: f05dd263-a227-4e3d-b54a-661d8e188835
    generation: 1
    creationTimestamp: '2026-01-14T09:10:00Z'
    ownerReferences:
    - apiVersion: ray.io/v1
      kind: RayCluster
      name: transcriber-x7k2p
      uid: 8c72eca2-aee0-4a1c-8bd6-a8d053bc6085
      controller: true
    labels:
      ray.io/cluster: transcriber-x7k2p
      ray.io/group: headgroup
      ray.io/node-type: head
      ray.io/serve: 'true'
  spec:
    nodeName: l40s-1
    containers:
    - name: ray-head
      image: rayproject/ray-llm:2.52.0-py311-cu128
      resources:
        limits:
          cpu: '2'
          memory: 8Gi
  status:
    phase: Running
    conditions:
    - type: PodScheduled
      status: 'True'
      lastTransitionTime: '2026-01-14T09:10:00Z'
    - type: Initialized
      status: 'True'
      lastTransitionTime: '2026-01-14T09:10:00Z'
    - type: Ready
      status: 'True'
      lastTransitionTime: '2026-01-14T09:16:00Z'
    containerStatuses:
    - name: ray-head
      image: rayproject/ray-llm:2.52.0-py311-cu128
      ready: true
      started: true
      restartCount: 0
      state:
        running:
          startedAt: '2026-01-14T09:12:00Z'
- apiVersion: v1
  kind: Pod
  metadata:
    name: transcriber-x7k2p-gpu-worker-nq9jz
    namespace: speech
    uid: a90e3d28-feda-451b-93b9-c8f6f20413cf
    generation: 1
    creationTimestamp: '2026-01-14T09:10:00Z'
    ownerReferences:
    - apiVersion: ray.io/v1
      kind: RayCluster
      name: transcriber-x7k2p
      uid: 8c72eca2-aee0-4a1c-8bd6-a8d053bc6085
      controller: true
    labels:
      ray.io/cluster: transcriber-x7k2p
      ray.io/group: gpu
      ray.io/node-type: worker
      ray.io/serve: 'true'
  spec:
    nodeName: l40s-1
    containers:
    - name: ray-worker
      image: rayproject/ray-llm:2.52.0-py311-cu128
      resources:
        limits:
          nvidia.com/gpu: '1'
  status:
    phase: Running
    conditions:
    - type: PodScheduled
      status: 'True'
      lastTransitionTime: '2026-01-14T09:10:00Z'
    - type: Initialized
      status: 'True'
      lastTransitionTime: '2026-01-14T09:10:00Z'
    - type: Ready
      status: 'True'
      lastTransitionTime: '2026-01-14T09:16:00Z'
    containerStatuses:
    - name: ray-worker
      image: rayproject/ray-llm:2.52.0-py311-cu128
      ready: true
      started: true
      restartCount: 0
      state:
        running:
          startedAt: '2026-01-14T09:12:00Z'
- apiVersion: v1
  kind: Pod
  metadata:
    name: transcriber-x7k2p-gpu-worker-v2m8d
    namespace: speech
    uid: eac3bff6-b050-4728-9a53-07f077cfbef1
    generation: 1
    creationTimestamp: '2026-01-14T09:10:00Z'
    ownerReferences:
    - apiVersion: ray.io/v1
      kind: RayCluster
      name: transcriber-x7k2p
      uid: 8c72eca2-aee0-4a1c-8bd6-a8d053bc6085
      controller: true
    labels:
      ray.io/cluster: transcriber-x7k2p
      ray.io/group: gpu
      ray.io/node-type: worker
      ray.io/serve: 'true'
  spec:
    nodeName: l40s-1
    containers:
    - name: ray-worker
      image: rayproject/ray-llm:2.52.0-py311-cu128
      resources:
        limits:
          nvidia.com/gpu: '1'
  status:
    phase: Running
    conditions:
    - type: PodScheduled
      status: 'True'
      lastTransitionTime: '2026-01-14T09:10:00Z'
    - type: Initialized
      status: 'True'
      lastTransitionTime: '2026-01-14T09:10:00Z'
    - type: Ready
      status: 'False'
      reason: ContainersNotReady
      lastTransitionTime: '2026-01-14T09:10:00Z'
    containerStatuses:
    - name: ray-worker
      image: rayproject/ray-llm:2.52.0-py311-cu128
      ready: false
      started: true
      restartCount: 0
      state:
        running:
          startedAt: '2026-01-14T09:12:00Z'
- apiVersion: v1
  kind: Node
  metadata:
    name: l40s-1
    uid: 158a3617-c266-4a2e-b645-4fc4a92672f3
    labels:
      example.com/pool: l40s
      kubernetes.io/hostname: l40s-1
    creationTimestamp: '2026-01-05T11:05:34Z'
  spec: {}
  status:
    allocatable:
      cpu: '32'
      memory: 256Gi
      nvidia.com/gpu: '2'
      pods: '110'
    conditions:
    - type: Ready
      status: 'True'
      reason: KubeletReady
      lastTransitionTime: '2026-01-05T11:05:34Z'
kind: List
