apiVersion: v1
items:
- apiVersion: muster.dev/v1
  kind: DumpRecord
  metadata:
    name: dump
  format: 1
  cluster: us-east
  takenAt: "2026-01-15T07:42:00.000Z"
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
    kind: PodCliqueScalingGroup
    plural: podcliquescalinggroups
    versions:
    - v1alpha1
    namespaced: true
    shortNames:
    - pcsg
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
  - group: scheduler.grove.io
    kind: PodGang
    plural: podgangs
    versions:
    - v1alpha1
    namespaced: true
    shortNames:
    - pg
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
  - group: nvidia.com
    kind: NVIDIADriver
    plural: nvidiadrivers
    versions:
    - v1alpha1
    namespaced: false
    shortNames:
    - nvd
    - nvdriver
    - nvdrivers
    state: listed
  - group: resource.nvidia.com
    kind: ComputeDomain
    plural: computedomains
    versions:
    - v1beta1
    namespaced: true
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
    kind: ResourceClaimTemplate
    plural: resourceclaimtemplates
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
  - group: ""
    kind: Event
    plural: events
    versions:
    - v1
    namespaced: true
    shortNames:
    - ev
    state: listed
- apiVersion: grove.io/v1alpha1
  kind: PodCliqueSet
  metadata:
    name: helpdesk
    namespace: inference
    uid: "0d615e29-1724-4732-96f9-4a491972cdf8"
    generation: 1
    finalizers:
    - grove.io/podcliqueset.grove.io
    ownerReferences:
    - uid: d497655d-edc0-4cc0-982c-ea4a4ea45d0d
      controller: true
      apiVersion: nvidia.com/v1beta1
      kind: DynamoGraphDeployment
      name: helpdesk
    creationTimestamp: "2026-01-15T07:00:00Z"
    labels:
      nvidia.com/dynamo-graph-deployment-name: helpdesk
  status:
    observedGeneration: 1
    availableReplicas: 1
  spec:
    replicas: 1
    template:
      cliques:
      - name: frontend
        spec:
          podSpec:
            containers:
            - {}
      - name: worker
        spec:
          podSpec:
            containers:
            - resources: {}
- apiVersion: grove.io/v1alpha1
  kind: PodCliqueSet
  metadata:
    name: reasoner
    namespace: inference
    uid: "7d087125-2d4f-4df7-9a70-50cdfaaffd4d"
    generation: 1
    finalizers:
    - grove.io/podcliqueset.grove.io
    ownerReferences:
    - uid: "80a900e8-53da-42b4-bad1-15bf42323ac0"
      controller: true
      apiVersion: nvidia.com/v1beta1
      kind: DynamoGraphDeployment
      name: reasoner
    creationTimestamp: "2026-01-15T07:00:00Z"
    labels:
      nvidia.com/dynamo-graph-deployment-name: reasoner
  status:
    observedGeneration: 1
    availableReplicas: 0
  spec:
    replicas: 1
    template:
      cliques:
      - name: frontend
        spec:
          podSpec:
            containers:
            - {}
      - name: decode-ldr
        spec:
          podSpec:
            containers:
            - resources: {}
      - name: decode-wkr
        spec:
          podSpec:
            containers:
            - resources: {}
      podCliqueScalingGroups:
      - name: decode
        cliqueNames:
        - decode-ldr
        - decode-wkr
- apiVersion: grove.io/v1alpha1
  kind: PodCliqueScalingGroup
  metadata:
    name: reasoner-0-decode
    namespace: inference
    uid: "714c68ec-848a-4cdb-902f-eb34fd8d64e1"
    generation: 1
    ownerReferences:
    - uid: "7d087125-2d4f-4df7-9a70-50cdfaaffd4d"
      controller: true
      apiVersion: grove.io/v1alpha1
      kind: PodCliqueSet
      name: reasoner
    creationTimestamp: "2026-01-15T07:00:00Z"
    finalizers:
    - grove.io/podcliquescalinggroup.grove.io
    labels:
      app.kubernetes.io/component: pcs-podcliquescalinggroup
      app.kubernetes.io/managed-by: grove-operator
      app.kubernetes.io/name: reasoner-0-decode
      app.kubernetes.io/part-of: reasoner
      grove.io/podcliqueset-replica-index: "0"
  spec:
    replicas: 1
    minAvailable: 1
    cliqueNames:
    - decode-ldr
    - decode-wkr
  status:
    observedGeneration: 1
    replicas: 1
    updatedReplicas: 0
    scheduledReplicas: 1
    availableReplicas: 0
    conditions:
    - type: MinAvailableBreached
      status: "False"
      reason: SufficientAvailablePodCliqueScalingGroupReplicas
      message: PCSG replicas not in breach (1) meets MinAvailable (1)
- apiVersion: grove.io/v1alpha1
  kind: PodClique
  metadata:
    name: helpdesk-0-frontend
    namespace: inference
    uid: "73f19803-0f04-42dc-911f-e8ae1f9e30e8"
    generation: 1
    ownerReferences:
    - uid: "0d615e29-1724-4732-96f9-4a491972cdf8"
      controller: true
      apiVersion: grove.io/v1alpha1
      kind: PodCliqueSet
      name: helpdesk
    creationTimestamp: "2026-01-15T07:00:00Z"
    finalizers:
    - grove.io/podclique.grove.io
    labels:
      app.kubernetes.io/component: pcs-podclique
      app.kubernetes.io/managed-by: grove-operator
      app.kubernetes.io/name: helpdesk-0-frontend
      app.kubernetes.io/part-of: helpdesk
      grove.io/pod-template-hash: "598b8f569cdf7bd5b85"
      grove.io/podcliqueset-replica-index: "0"
      grove.io/podgang: helpdesk-0
      nvidia.com/dynamo-component: Frontend
      nvidia.com/dynamo-component-type: frontend
      nvidia.com/dynamo-graph-deployment-name: helpdesk
      nvidia.com/dynamo-namespace: inference-helpdesk
      nvidia.com/selector: helpdesk-frontend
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
    name: helpdesk-0-worker
    namespace: inference
    uid: "4f0dc6d7-bb03-496b-bcb4-23dabc3ca4da"
    generation: 1
    ownerReferences:
    - uid: "0d615e29-1724-4732-96f9-4a491972cdf8"
      controller: true
      apiVersion: grove.io/v1alpha1
      kind: PodCliqueSet
      name: helpdesk
    creationTimestamp: "2026-01-15T07:00:00Z"
    finalizers:
    - grove.io/podclique.grove.io
    labels:
      app.kubernetes.io/component: pcs-podclique
      app.kubernetes.io/managed-by: grove-operator
      app.kubernetes.io/name: helpdesk-0-worker
      app.kubernetes.io/part-of: helpdesk
      grove.io/pod-template-hash: "7c9998bdc957968f4f4"
      grove.io/podcliqueset-replica-index: "0"
      grove.io/podgang: helpdesk-0
      nvidia.com/dynamo-component: Worker
      nvidia.com/dynamo-component-type: worker
      nvidia.com/dynamo-graph-deployment-name: helpdesk
      nvidia.com/dynamo-namespace: inference-helpdesk
      nvidia.com/selector: helpdesk-worker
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
    name: reasoner-0-decode-0-decode-ldr
    namespace: inference
    uid: "6c6e9116-0fed-4ca1-838d-efc7682f3aa2"
    generation: 1
    ownerReferences:
    - uid: "714c68ec-848a-4cdb-902f-eb34fd8d64e1"
      controller: true
      apiVersion: grove.io/v1alpha1
      kind: PodCliqueScalingGroup
      name: reasoner-0-decode
    creationTimestamp: "2026-01-15T07:00:00Z"
    finalizers:
    - grove.io/podclique.grove.io
    labels:
      app.kubernetes.io/component: pcsg-podclique
      app.kubernetes.io/managed-by: grove-operator
      app.kubernetes.io/name: reasoner-0-decode-0-decode-ldr
      app.kubernetes.io/part-of: reasoner
      grove.io/pod-template-hash: "7676869f8bfc49c4748"
      grove.io/podcliquescalinggroup: reasoner-0-decode
      grove.io/podcliquescalinggroup-replica-index: "0"
      grove.io/podcliqueset-replica-index: "0"
      grove.io/podgang: reasoner-0
      nvidia.com/dynamo-component: Decode
      nvidia.com/dynamo-component-type: decode
      nvidia.com/dynamo-graph-deployment-name: reasoner
      nvidia.com/dynamo-namespace: inference-reasoner
      nvidia.com/dynamo-sub-component-type: decode
      nvidia.com/selector: reasoner-decode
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
    name: reasoner-0-decode-0-decode-wkr
    namespace: inference
    uid: "738097ac-a539-4cd8-a93f-e4d451e28671"
    generation: 1
    ownerReferences:
    - uid: "714c68ec-848a-4cdb-902f-eb34fd8d64e1"
      controller: true
      apiVersion: grove.io/v1alpha1
      kind: PodCliqueScalingGroup
      name: reasoner-0-decode
    creationTimestamp: "2026-01-15T07:00:00Z"
    finalizers:
    - grove.io/podclique.grove.io
    labels:
      app.kubernetes.io/component: pcsg-podclique
      app.kubernetes.io/managed-by: grove-operator
      app.kubernetes.io/name: reasoner-0-decode-0-decode-wkr
      app.kubernetes.io/part-of: reasoner
      grove.io/pod-template-hash: "565d85f987d9985fb45"
      grove.io/podcliquescalinggroup: reasoner-0-decode
      grove.io/podcliquescalinggroup-replica-index: "0"
      grove.io/podcliqueset-replica-index: "0"
      grove.io/podgang: reasoner-0
      nvidia.com/dynamo-component: Decode
      nvidia.com/dynamo-component-type: decode
      nvidia.com/dynamo-graph-deployment-name: reasoner
      nvidia.com/dynamo-namespace: inference-reasoner
      nvidia.com/dynamo-sub-component-type: decode
      nvidia.com/selector: reasoner-decode
  spec:
    replicas: 1
    minAvailable: 1
  status:
    observedGeneration: 1
    replicas: 1
    updatedReplicas: 1
    scheduledReplicas: 1
    readyReplicas: 0
    scheduleGatedReplicas: 0
    conditions:
    - type: PodCliqueScheduled
      status: "True"
      reason: SufficientScheduledPods
      message: "Sufficient scheduled pods found. expected at least: 1, found: 1"
- apiVersion: grove.io/v1alpha1
  kind: PodClique
  metadata:
    name: reasoner-0-frontend
    namespace: inference
    uid: d6161aab-0af1-46e3-82da-465e87c33e0e
    generation: 1
    ownerReferences:
    - uid: "7d087125-2d4f-4df7-9a70-50cdfaaffd4d"
      controller: true
      apiVersion: grove.io/v1alpha1
      kind: PodCliqueSet
      name: reasoner
    creationTimestamp: "2026-01-15T07:00:00Z"
    finalizers:
    - grove.io/podclique.grove.io
    labels:
      app.kubernetes.io/component: pcs-podclique
      app.kubernetes.io/managed-by: grove-operator
      app.kubernetes.io/name: reasoner-0-frontend
      app.kubernetes.io/part-of: reasoner
      grove.io/pod-template-hash: "7887df6b5c98649d7d5"
      grove.io/podcliqueset-replica-index: "0"
      grove.io/podgang: reasoner-0
      nvidia.com/dynamo-component: Frontend
      nvidia.com/dynamo-component-type: frontend
      nvidia.com/dynamo-graph-deployment-name: reasoner
      nvidia.com/dynamo-namespace: inference-reasoner
      nvidia.com/selector: reasoner-frontend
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
- apiVersion: scheduler.grove.io/v1alpha1
  kind: PodGang
  metadata:
    name: helpdesk-0
    namespace: inference
    uid: "3624aaba-3351-478e-a5a9-efd9153ab73c"
    generation: 2
    creationTimestamp: "2026-01-15T07:00:00Z"
    ownerReferences:
    - apiVersion: grove.io/v1alpha1
      kind: PodCliqueSet
      name: helpdesk
      uid: "0d615e29-1724-4732-96f9-4a491972cdf8"
      controller: true
    labels:
      app.kubernetes.io/component: podgang
      app.kubernetes.io/managed-by: grove-operator
      app.kubernetes.io/part-of: helpdesk
      grove.io/scheduler-name: default-scheduler
  spec:
    podgroups:
    - name: helpdesk-0-frontend
      minReplicas: 1
      podReferences:
      - name: helpdesk-0-frontend-62g76
    - name: helpdesk-0-worker
      minReplicas: 1
      podReferences:
      - name: helpdesk-0-worker-ltjwl
  status:
    conditions:
    - type: Initialized
      status: "True"
      message: PodGang is fully initialized
- apiVersion: scheduler.grove.io/v1alpha1
  kind: PodGang
  metadata:
    name: reasoner-0
    namespace: inference
    uid: "5bbe5487-3033-4864-adfa-60654a830409"
    generation: 2
    creationTimestamp: "2026-01-15T07:00:00Z"
    ownerReferences:
    - apiVersion: grove.io/v1alpha1
      kind: PodCliqueSet
      name: reasoner
      uid: "7d087125-2d4f-4df7-9a70-50cdfaaffd4d"
      controller: true
    labels:
      app.kubernetes.io/component: podgang
      app.kubernetes.io/managed-by: grove-operator
      app.kubernetes.io/part-of: reasoner
      grove.io/scheduler-name: default-scheduler
  spec:
    podgroups:
    - name: reasoner-0-frontend
      minReplicas: 1
      podReferences:
      - name: reasoner-0-frontend-bmv7h
    - name: reasoner-0-decode-0-decode-ldr
      minReplicas: 1
      podReferences:
      - name: reasoner-0-decode-0-decode-ldr-2b7rv
    - name: reasoner-0-decode-0-decode-wkr
      minReplicas: 1
      podReferences:
      - name: reasoner-0-decode-0-decode-wkr-k9nlx
  status:
    conditions:
    - type: Initialized
      status: "True"
      message: PodGang is fully initialized
- apiVersion: nvidia.com/v1alpha1
  kind: GPUCluster
  metadata:
    name: gpu-cluster
    uid: a7b88034-50ea-4eaf-a3ee-3bb4e05775ac
    generation: 1
    creationTimestamp: "2026-01-15T07:00:00Z"
    finalizers:
    - gpucluster.nvidia.com/dra-resourceclaim
  spec:
    draDriver:
      computeDomains:
        enabled: true
    dcgm:
      enabled: false
    dcgmExporter:
      enabled: false
  status:
    state: notReady
    namespace: gpu-operator
    conditions:
    - type: Ready
      reason: Error
      lastTransitionTime: "2026-01-15T07:02:00Z"
      status: "False"
      message: ""
    - type: Error
      reason: OperandNotReady
      lastTransitionTime: "2026-01-15T07:02:00Z"
      status: "True"
      message: "Waiting for operand pods to be ready; states not ready: [state-dra-driver state-dra-validation]"
- apiVersion: nvidia.com/v1alpha1
  kind: NVIDIADriver
  metadata:
    name: default
    uid: "4dbc96fc-98e0-4f8f-8c97-07f2b914cad3"
    generation: 1
    creationTimestamp: "2026-01-06T09:00:00Z"
  status:
    state: notReady
    conditions:
    - type: Ready
      reason: Error
      lastTransitionTime: "2026-01-15T07:02:00Z"
      status: "False"
      message: ""
    - type: Error
      reason: DriverNotReady
      lastTransitionTime: "2026-01-15T07:02:00Z"
      status: "True"
      message: Waiting for driver pod to be ready
  spec:
    default: true
- apiVersion: resource.nvidia.com/v1beta1
  kind: ComputeDomain
  metadata:
    name: reasoner-fabric
    namespace: inference
    uid: da850bc8-669d-40bd-837f-2765d1b6e3f2
    generation: 1
    creationTimestamp: "2026-01-15T07:00:00Z"
    finalizers:
    - resource.nvidia.com/computeDomain
  spec:
    numNodes: 0
    channel:
      resourceClaimTemplate:
        name: reasoner-channel
  status:
    status: Ready
    nodes:
    - name: tray-01
      status: Ready
- apiVersion: resource.k8s.io/v1
  kind: ResourceClaim
  metadata:
    name: nvidia-dra-validator-5t5c4-validation-gpu-48jq5
    namespace: gpu-operator
    uid: bba85e64-2d84-4119-bd85-527866d57976
    creationTimestamp: "2026-01-15T07:00:00Z"
    finalizers:
    - resource.kubernetes.io/delete-protection
    ownerReferences:
    - apiVersion: v1
      kind: Pod
      name: nvidia-dra-validator-5t5c4
      uid: a7a7e6bd-faf8-43f8-9339-a7ad81ccbd4b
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
    name: nvidia-dra-validator-6nb68-validation-gpu-pfrw4
    namespace: gpu-operator
    uid: c000ead6-d706-46bd-9530-515854a5ba40
    creationTimestamp: "2026-01-15T07:00:00Z"
    finalizers:
    - resource.kubernetes.io/delete-protection
    ownerReferences:
    - apiVersion: v1
      kind: Pod
      name: nvidia-dra-validator-6nb68
      uid: "52c90168-cb55-4a1f-aac0-8750c65f702d"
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
    name: nvidia-dra-validator-j5tr5-validation-gpu-9vf5s
    namespace: gpu-operator
    uid: c9787f8e-57f5-410a-b25c-a83bc1b41acf
    creationTimestamp: "2026-01-15T07:00:00Z"
    ownerReferences:
    - apiVersion: v1
      kind: Pod
      name: nvidia-dra-validator-j5tr5
      uid: "5bdb4b22-29ba-47f0-a603-369d22cf2ff2"
      controller: true
  spec:
    devices:
      requests:
      - exactly:
          deviceClassName: gpu.nvidia.com
  status: {}
- apiVersion: resource.k8s.io/v1
  kind: ResourceClaim
  metadata:
    name: helpdesk-0-worker-ltjwl-gpus-8fftt
    namespace: inference
    uid: "67cf0d8f-20e8-46e9-9bc2-a36f2dba4f94"
    creationTimestamp: "2026-01-15T07:00:00Z"
    finalizers:
    - resource.kubernetes.io/delete-protection
    ownerReferences:
    - apiVersion: v1
      kind: Pod
      name: helpdesk-0-worker-ltjwl
      uid: c0d17dc7-74d4-4219-af4d-5beef7943576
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
        - device: gpu-1
          driver: gpu.nvidia.com
- apiVersion: resource.k8s.io/v1
  kind: ResourceClaim
  metadata:
    name: reasoner-0-decode-0-decode-ldr-2b7rv-gpus-2h8zh
    namespace: inference
    uid: "5c586c33-84a8-4959-803a-89714915f3c0"
    creationTimestamp: "2026-01-15T07:00:00Z"
    finalizers:
    - resource.kubernetes.io/delete-protection
    ownerReferences:
    - apiVersion: v1
      kind: Pod
      name: reasoner-0-decode-0-decode-ldr-2b7rv
      uid: "229af24e-551d-46ca-8a64-7895c44248d7"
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
        - device: gpu-1
          driver: gpu.nvidia.com
- apiVersion: resource.k8s.io/v1
  kind: ResourceClaim
  metadata:
    name: reasoner-0-decode-0-decode-ldr-2b7rv-mnnvl-claim-8vfrz
    namespace: inference
    uid: "469911bf-d568-4688-9cc1-e6bbad3a7a05"
    creationTimestamp: "2026-01-15T07:00:00Z"
    finalizers:
    - resource.kubernetes.io/delete-protection
    ownerReferences:
    - apiVersion: v1
      kind: Pod
      name: reasoner-0-decode-0-decode-ldr-2b7rv
      uid: "229af24e-551d-46ca-8a64-7895c44248d7"
      controller: true
  spec:
    devices:
      requests:
      - exactly:
          deviceClassName: compute-domain-default-channel.nvidia.com
      config:
      - opaque:
          driver: compute-domain.nvidia.com
          parameters:
            domainID: da850bc8-669d-40bd-837f-2765d1b6e3f2
  status:
    allocation:
      devices:
        results:
        - device: channel-0
          driver: compute-domain.nvidia.com
- apiVersion: resource.k8s.io/v1
  kind: ResourceClaim
  metadata:
    name: reasoner-0-decode-0-decode-wkr-k9nlx-gpus-5fmgj
    namespace: inference
    uid: "61898c1d-e82f-4c99-99ac-fbc33c8ac82d"
    creationTimestamp: "2026-01-15T07:00:00Z"
    finalizers:
    - resource.kubernetes.io/delete-protection
    ownerReferences:
    - apiVersion: v1
      kind: Pod
      name: reasoner-0-decode-0-decode-wkr-k9nlx
      uid: "89399f5a-b477-48a9-bc0d-54a9ea65716a"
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
        - device: gpu-1
          driver: gpu.nvidia.com
- apiVersion: resource.k8s.io/v1
  kind: ResourceClaim
  metadata:
    name: reasoner-0-decode-0-decode-wkr-k9nlx-mnnvl-claim-9b29m
    namespace: inference
    uid: b5fb68c4-b2bf-47ad-95fc-0886d8f18ce5
    creationTimestamp: "2026-01-15T07:00:00Z"
    finalizers:
    - resource.kubernetes.io/delete-protection
    ownerReferences:
    - apiVersion: v1
      kind: Pod
      name: reasoner-0-decode-0-decode-wkr-k9nlx
      uid: "89399f5a-b477-48a9-bc0d-54a9ea65716a"
      controller: true
  spec:
    devices:
      requests:
      - exactly:
          deviceClassName: compute-domain-default-channel.nvidia.com
      config:
      - opaque:
          driver: compute-domain.nvidia.com
          parameters:
            domainID: da850bc8-669d-40bd-837f-2765d1b6e3f2
  status:
    allocation:
      devices:
        results:
        - device: channel-0
          driver: compute-domain.nvidia.com
- apiVersion: resource.k8s.io/v1
  kind: ResourceClaim
  metadata:
    name: ranker-0-1-gpus-cg2k6
    namespace: search
    uid: "00c1b1a7-8092-4856-84bf-e5843eb175a0"
    creationTimestamp: "2026-01-15T07:00:00Z"
    finalizers:
    - resource.kubernetes.io/delete-protection
    ownerReferences:
    - apiVersion: v1
      kind: Pod
      name: ranker-0-1
      uid: c1205d79-ddc6-42cf-94fb-60987da37b12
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
        - device: gpu-2
          driver: gpu.nvidia.com
        - device: gpu-3
          driver: gpu.nvidia.com
- apiVersion: resource.k8s.io/v1
  kind: ResourceClaim
  metadata:
    name: ranker-0-gpus-vpdkf
    namespace: search
    uid: "24d607b1-5b01-40de-9f6d-cd12c8424c52"
    creationTimestamp: "2026-01-15T07:00:00Z"
    finalizers:
    - resource.kubernetes.io/delete-protection
    ownerReferences:
    - apiVersion: v1
      kind: Pod
      name: ranker-0
      uid: "62f5feba-c1d1-49ed-b8e2-b4e6f4d367dd"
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
        - device: gpu-2
          driver: gpu.nvidia.com
        - device: gpu-3
          driver: gpu.nvidia.com
- apiVersion: resource.k8s.io/v1
  kind: ResourceClaimTemplate
  metadata:
    name: reasoner-channel
    namespace: inference
    uid: "57f3e2b8-099c-4eb6-a56e-38f1f8aef5d0"
    creationTimestamp: "2026-01-15T07:00:00Z"
    finalizers:
    - resource.nvidia.com/computeDomain
    labels:
      resource.nvidia.com/computeDomain: da850bc8-669d-40bd-837f-2765d1b6e3f2
      resource.nvidia.com/computeDomainTarget: Workload
  spec:
    spec:
      devices:
        requests:
        - exactly:
            deviceClassName: compute-domain-default-channel.nvidia.com
        config:
        - opaque:
            driver: compute-domain.nvidia.com
            parameters:
              domainID: da850bc8-669d-40bd-837f-2765d1b6e3f2
- apiVersion: resource.k8s.io/v1
  kind: ResourceClaimTemplate
  metadata:
    name: two-gpus
    namespace: inference
    uid: c6bf1dfb-2606-46bc-9595-afbbb46c7fb9
    creationTimestamp: "2026-01-15T07:00:00Z"
  spec:
    spec:
      devices:
        requests:
        - exactly:
            deviceClassName: gpu.nvidia.com
- apiVersion: resource.k8s.io/v1
  kind: ResourceClaimTemplate
  metadata:
    name: gpu-pair
    namespace: search
    uid: b4de6d21-c699-43fe-a59d-bcaac3af8c97
    creationTimestamp: "2026-01-15T07:00:00Z"
  spec:
    spec:
      devices:
        requests:
        - exactly:
            deviceClassName: gpu.nvidia.com
- apiVersion: resource.k8s.io/v1
  kind: ResourceSlice
  metadata:
    name: tray-01-compute-domain.nvidia.com-xztth
    uid: ac728dfa-b9e4-452f-8b1c-006f8864e2fa
    generation: 1
    creationTimestamp: "2026-01-15T07:00:00Z"
    ownerReferences:
    - apiVersion: v1
      kind: Node
      name: tray-01
      uid: "19ba1d7b-b751-4561-9d10-de8add9d5b56"
      controller: true
  spec:
    driver: compute-domain.nvidia.com
    nodeName: tray-01
- apiVersion: resource.k8s.io/v1
  kind: ResourceSlice
  metadata:
    name: tray-01-gpu.nvidia.com-hq4cs
    uid: "3bf2a774-cd44-46a9-97d4-a0e8b023c1e8"
    generation: 1
    creationTimestamp: "2026-01-15T07:00:00Z"
    ownerReferences:
    - apiVersion: v1
      kind: Node
      name: tray-01
      uid: "19ba1d7b-b751-4561-9d10-de8add9d5b56"
      controller: true
  spec:
    driver: gpu.nvidia.com
    nodeName: tray-01
- apiVersion: resource.k8s.io/v1
  kind: ResourceSlice
  metadata:
    name: tray-03-compute-domain.nvidia.com-nhq54
    uid: "2d1a4a27-0883-447e-b692-1c87f054efa0"
    generation: 1
    creationTimestamp: "2026-01-15T07:00:00Z"
    ownerReferences:
    - apiVersion: v1
      kind: Node
      name: tray-03
      uid: "82eb2746-f850-475d-ab26-db5ca35f94fa"
      controller: true
  spec:
    driver: compute-domain.nvidia.com
    nodeName: tray-03
- apiVersion: resource.k8s.io/v1
  kind: ResourceSlice
  metadata:
    name: tray-03-gpu.nvidia.com-k9fcm
    uid: "8f8577f6-5eee-459d-999f-8afa7ba6dcd4"
    generation: 1
    creationTimestamp: "2026-01-15T07:00:00Z"
    ownerReferences:
    - apiVersion: v1
      kind: Node
      name: tray-03
      uid: "82eb2746-f850-475d-ab26-db5ca35f94fa"
      controller: true
  spec:
    driver: gpu.nvidia.com
    nodeName: tray-03
- apiVersion: v1
  kind: Pod
  metadata:
    name: computedomain-daemon-da850bc8-669d-40bd-837f-2765d1b6e3f2-dh72s
    namespace: gpu-operator
    uid: "55a216af-7299-42d9-8718-8014cd8549c2"
    labels:
      controller-revision-hash: "5fd4b54758"
      pod-template-generation: "1"
      resource.nvidia.com/computeDomain: da850bc8-669d-40bd-837f-2765d1b6e3f2
    ownerReferences:
    - kind: DaemonSet
      name: computedomain-daemon-da850bc8-669d-40bd-837f-2765d1b6e3f2
      controller: true
      uid: "0ce39272-c0b0-46a6-9407-995b430737ca"
      apiVersion: apps/v1
    generation: 1
    creationTimestamp: "2026-01-15T07:00:00Z"
  spec:
    nodeSelector:
      resource.nvidia.com/computeDomain: da850bc8-669d-40bd-837f-2765d1b6e3f2
    affinity:
      nodeAffinity:
        requiredDuringSchedulingIgnoredDuringExecution:
          nodeSelectorTerms:
          - matchFields:
            - key: metadata.name
              operator: In
              values:
              - tray-01
    nodeName: tray-01
    containers:
    - name: compute-domain-daemon
  status:
    conditions:
    - type: PodReadyToStartContainers
      status: "True"
      lastTransitionTime: "2026-01-15T07:02:00Z"
    - type: Initialized
      status: "True"
      lastTransitionTime: "2026-01-15T07:02:00Z"
    - type: Ready
      status: "True"
      lastTransitionTime: "2026-01-15T07:02:00Z"
    - type: PodScheduled
      status: "True"
      lastTransitionTime: "2026-01-15T07:00:00Z"
    phase: Running
    containerStatuses:
    - name: compute-domain-daemon
      image: nvcr.io/nvidia/dra-driver-nvidia-gpu:v0.5.0
      ready: true
      started: true
      restartCount: 0
      state:
        running:
          startedAt: "2026-01-15T07:02:00Z"
- apiVersion: v1
  kind: Pod
  metadata:
    name: nvidia-dra-driver-controller-5f4645cccb-kwghn
    namespace: gpu-operator
    uid: da63e956-5e93-4590-8ec6-6e1f699396ac
    labels:
      app: nvidia-dra-driver-controller
      app.kubernetes.io/component: nvidia-dra-driver-controller
      app.kubernetes.io/name: nvidia-dra-driver
      pod-template-hash: "5f4645cccb"
    ownerReferences:
    - kind: ReplicaSet
      name: nvidia-dra-driver-controller-5f4645cccb
      controller: true
      uid: ae58954e-659c-47e9-9e71-26aa00b38bdb
      apiVersion: apps/v1
    generation: 1
    creationTimestamp: "2026-01-15T07:00:00Z"
  spec:
    nodeName: cpu-1
    containers:
    - name: compute-domain
  status:
    conditions:
    - type: PodReadyToStartContainers
      status: "True"
      lastTransitionTime: "2026-01-15T07:02:00Z"
    - type: Initialized
      status: "True"
      lastTransitionTime: "2026-01-15T07:02:00Z"
    - type: Ready
      status: "True"
      lastTransitionTime: "2026-01-15T07:02:00Z"
    - type: PodScheduled
      status: "True"
      lastTransitionTime: "2026-01-15T07:00:00Z"
    phase: Running
    containerStatuses:
    - name: compute-domain
      image: nvcr.io/nvidia/dra-driver-nvidia-gpu:v0.5.0
      ready: true
      started: true
      restartCount: 0
      state:
        running:
          startedAt: "2026-01-15T07:02:00Z"
- apiVersion: v1
  kind: Pod
  metadata:
    name: nvidia-dra-driver-kubelet-plugin-cjk24
    namespace: gpu-operator
    uid: "1831ff26-2ce6-4562-a775-1896bef6f3b0"
    labels:
      app: nvidia-dra-driver-kubelet-plugin
      app.kubernetes.io/component: nvidia-dra-driver-kubelet-plugin
      app.kubernetes.io/name: nvidia-dra-driver
      controller-revision-hash: "8c78b57d96"
      pod-template-generation: "1"
    ownerReferences:
    - kind: DaemonSet
      name: nvidia-dra-driver-kubelet-plugin
      controller: true
      uid: "410d8e2e-8cba-4396-b0c0-a4412509ac15"
      apiVersion: apps/v1
    generation: 1
    creationTimestamp: "2026-01-15T07:00:00Z"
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
              - tray-01
    nodeName: tray-01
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
          startedAt: "2026-01-15T07:00:00Z"
          finishedAt: "2026-01-15T07:02:00Z"
      image: nvcr.io/nvidia/gpu-operator:v26.7.0
      ready: true
      started: false
      restartCount: 0
    conditions:
    - type: PodReadyToStartContainers
      status: "True"
      lastTransitionTime: "2026-01-15T07:02:00Z"
    - type: Initialized
      status: "True"
      lastTransitionTime: "2026-01-15T07:02:00Z"
    - type: Ready
      status: "True"
      lastTransitionTime: "2026-01-15T07:02:00Z"
    - type: PodScheduled
      status: "True"
      lastTransitionTime: "2026-01-15T07:00:00Z"
    phase: Running
    containerStatuses:
    - name: gpus
      image: nvcr.io/nvidia/dra-driver-nvidia-gpu:v0.5.0
      ready: true
      started: true
      restartCount: 0
      state:
        running:
          startedAt: "2026-01-15T07:02:00Z"
    - name: compute-domains
      image: nvcr.io/nvidia/dra-driver-nvidia-gpu:v0.5.0
      ready: true
      started: true
      restartCount: 0
      state:
        running:
          startedAt: "2026-01-15T07:02:00Z"
- apiVersion: v1
  kind: Pod
  metadata:
    name: nvidia-dra-driver-kubelet-plugin-jdjmd
    namespace: gpu-operator
    uid: "2e7fc4e6-52ce-414f-8c33-030a6a897d84"
    labels:
      app: nvidia-dra-driver-kubelet-plugin
      app.kubernetes.io/component: nvidia-dra-driver-kubelet-plugin
      app.kubernetes.io/name: nvidia-dra-driver
      controller-revision-hash: "8c78b57d96"
      pod-template-generation: "1"
    ownerReferences:
    - kind: DaemonSet
      name: nvidia-dra-driver-kubelet-plugin
      controller: true
      uid: "410d8e2e-8cba-4396-b0c0-a4412509ac15"
      apiVersion: apps/v1
    generation: 1
    creationTimestamp: "2026-01-15T07:00:00Z"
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
              - tray-03
    nodeName: tray-03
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
          startedAt: "2026-01-15T07:00:00Z"
          finishedAt: "2026-01-15T07:02:00Z"
      image: nvcr.io/nvidia/gpu-operator:v26.7.0
      ready: true
      started: false
      restartCount: 0
    conditions:
    - type: PodReadyToStartContainers
      status: "True"
      lastTransitionTime: "2026-01-15T07:02:00Z"
    - type: Initialized
      status: "True"
      lastTransitionTime: "2026-01-15T07:02:00Z"
    - type: Ready
      status: "True"
      lastTransitionTime: "2026-01-15T07:02:00Z"
    - type: PodScheduled
      status: "True"
      lastTransitionTime: "2026-01-15T07:00:00Z"
    phase: Running
    containerStatuses:
    - name: gpus
      image: nvcr.io/nvidia/dra-driver-nvidia-gpu:v0.5.0
      ready: true
      started: true
      restartCount: 0
      state:
        running:
          startedAt: "2026-01-15T07:02:00Z"
    - name: compute-domains
      image: nvcr.io/nvidia/dra-driver-nvidia-gpu:v0.5.0
      ready: true
      started: true
      restartCount: 0
      state:
        running:
          startedAt: "2026-01-15T07:02:00Z"
- apiVersion: v1
  kind: Pod
  metadata:
    name: nvidia-dra-driver-kubelet-plugin-zctgd
    namespace: gpu-operator
    uid: db75efeb-6e4d-417b-a4c0-4aa7caae0fd4
    labels:
      app: nvidia-dra-driver-kubelet-plugin
      app.kubernetes.io/component: nvidia-dra-driver-kubelet-plugin
      app.kubernetes.io/name: nvidia-dra-driver
      controller-revision-hash: "8c78b57d96"
      pod-template-generation: "1"
    ownerReferences:
    - kind: DaemonSet
      name: nvidia-dra-driver-kubelet-plugin
      controller: true
      uid: "410d8e2e-8cba-4396-b0c0-a4412509ac15"
      apiVersion: apps/v1
    generation: 1
    creationTimestamp: "2026-01-15T07:00:00Z"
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
              - tray-02
    nodeName: tray-02
    containers:
    - name: gpus
    - name: compute-domains
    initContainers:
    - name: driver-validation
  status:
    initContainerStatuses:
    - name: driver-validation
      state:
        running:
          startedAt: "2026-01-15T07:02:00Z"
      image: nvcr.io/nvidia/gpu-operator:v26.7.0
      ready: false
      started: true
      restartCount: 0
    conditions:
    - type: PodReadyToStartContainers
      status: "True"
      lastTransitionTime: "2026-01-15T07:02:00Z"
    - type: Initialized
      status: "False"
      reason: ContainersNotInitialized
      message: "containers with incomplete status: [driver-validation]"
      lastTransitionTime: "2026-01-15T07:02:00Z"
    - type: Ready
      status: "False"
      reason: ContainersNotReady
      message: "containers with unready status: [gpus compute-domains]"
      lastTransitionTime: "2026-01-15T07:02:00Z"
    - type: PodScheduled
      status: "True"
      lastTransitionTime: "2026-01-15T07:00:00Z"
    phase: Pending
    containerStatuses:
    - name: gpus
      image: nvcr.io/nvidia/dra-driver-nvidia-gpu:v0.5.0
      ready: false
      started: false
      restartCount: 0
      state:
        waiting:
          reason: PodInitializing
    - name: compute-domains
      image: nvcr.io/nvidia/dra-driver-nvidia-gpu:v0.5.0
      ready: false
      started: false
      restartCount: 0
      state:
        waiting:
          reason: PodInitializing
- apiVersion: v1
  kind: Pod
  metadata:
    name: nvidia-dra-validator-5t5c4
    namespace: gpu-operator
    uid: a7a7e6bd-faf8-43f8-9339-a7ad81ccbd4b
    labels:
      app: nvidia-operator-validator
      app.kubernetes.io/component: nvidia-dra-validator
      app.kubernetes.io/name: nvidia-dra-validator
      controller-revision-hash: "8b8cbbd766"
      pod-template-generation: "1"
    ownerReferences:
    - kind: DaemonSet
      name: nvidia-dra-validator
      controller: true
      uid: c146b5ee-a7f9-4881-a1ca-c3d6fad1c24d
      apiVersion: apps/v1
    generation: 1
    creationTimestamp: "2026-01-15T07:00:00Z"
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
              - tray-03
    nodeName: tray-03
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
          startedAt: "2026-01-15T07:00:00Z"
          finishedAt: "2026-01-15T07:02:00Z"
      image: nvcr.io/nvidia/gpu-operator:v26.7.0
      ready: true
      started: false
      restartCount: 0
    resourceClaimStatuses:
    - name: validation-gpu
      resourceClaimName: nvidia-dra-validator-5t5c4-validation-gpu-48jq5
    conditions:
    - type: PodReadyToStartContainers
      status: "True"
      lastTransitionTime: "2026-01-15T07:02:00Z"
    - type: Initialized
      status: "True"
      lastTransitionTime: "2026-01-15T07:02:00Z"
    - type: Ready
      status: "True"
      lastTransitionTime: "2026-01-15T07:02:00Z"
    - type: PodScheduled
      status: "True"
      lastTransitionTime: "2026-01-15T07:00:00Z"
    phase: Running
    containerStatuses:
    - name: nvidia-dra-validator
      image: nvcr.io/nvidia/gpu-operator:v26.7.0
      ready: true
      started: true
      restartCount: 0
      state:
        running:
          startedAt: "2026-01-15T07:02:00Z"
- apiVersion: v1
  kind: Pod
  metadata:
    name: nvidia-dra-validator-6nb68
    namespace: gpu-operator
    uid: "52c90168-cb55-4a1f-aac0-8750c65f702d"
    labels:
      app: nvidia-operator-validator
      app.kubernetes.io/component: nvidia-dra-validator
      app.kubernetes.io/name: nvidia-dra-validator
      controller-revision-hash: "8b8cbbd766"
      pod-template-generation: "1"
    ownerReferences:
    - kind: DaemonSet
      name: nvidia-dra-validator
      controller: true
      uid: c146b5ee-a7f9-4881-a1ca-c3d6fad1c24d
      apiVersion: apps/v1
    generation: 1
    creationTimestamp: "2026-01-15T07:00:00Z"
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
              - tray-01
    nodeName: tray-01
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
          startedAt: "2026-01-15T07:00:00Z"
          finishedAt: "2026-01-15T07:02:00Z"
      image: nvcr.io/nvidia/gpu-operator:v26.7.0
      ready: true
      started: false
      restartCount: 0
    resourceClaimStatuses:
    - name: validation-gpu
      resourceClaimName: nvidia-dra-validator-6nb68-validation-gpu-pfrw4
    conditions:
    - type: PodReadyToStartContainers
      status: "True"
      lastTransitionTime: "2026-01-15T07:02:00Z"
    - type: Initialized
      status: "True"
      lastTransitionTime: "2026-01-15T07:02:00Z"
    - type: Ready
      status: "True"
      lastTransitionTime: "2026-01-15T07:02:00Z"
    - type: PodScheduled
      status: "True"
      lastTransitionTime: "2026-01-15T07:00:00Z"
    phase: Running
    containerStatuses:
    - name: nvidia-dra-validator
      image: nvcr.io/nvidia/gpu-operator:v26.7.0
      ready: true
      started: true
      restartCount: 0
      state:
        running:
          startedAt: "2026-01-15T07:02:00Z"
- apiVersion: v1
  kind: Pod
  metadata:
    name: nvidia-dra-validator-j5tr5
    namespace: gpu-operator
    uid: "5bdb4b22-29ba-47f0-a603-369d22cf2ff2"
    labels:
      app: nvidia-operator-validator
      app.kubernetes.io/component: nvidia-dra-validator
      app.kubernetes.io/name: nvidia-dra-validator
      controller-revision-hash: "8b8cbbd766"
      pod-template-generation: "1"
    ownerReferences:
    - kind: DaemonSet
      name: nvidia-dra-validator
      controller: true
      uid: c146b5ee-a7f9-4881-a1ca-c3d6fad1c24d
      apiVersion: apps/v1
    generation: 1
    creationTimestamp: "2026-01-15T07:00:00Z"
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
              - tray-02
    containers:
    - name: nvidia-dra-validator
    resourceClaims:
    - name: validation-gpu
      resourceClaimTemplateName: nvidia-dra-validator-gpu
    initContainers:
    - resources: {}
      name: gpu-validation
  status:
    resourceClaimStatuses:
    - name: validation-gpu
      resourceClaimName: nvidia-dra-validator-j5tr5-validation-gpu-9vf5s
    conditions:
    - type: PodScheduled
      status: "False"
      reason: Unschedulable
      message: "0/4 nodes are available: 1 cannot allocate all claims, 3 node(s) didn't satisfy plugin(s) [NodeAffinity]. still not schedulable, preemption: 0/4 nodes are available: 4 Preemption is not helpful for scheduling."
      lastTransitionTime: "2026-01-15T07:02:00Z"
    phase: Pending
- apiVersion: v1
  kind: Pod
  metadata:
    name: nvidia-gpu-driver-ubuntu24.04-5477f46f55-fzgpv
    namespace: gpu-operator
    uid: "73f8acca-a9ff-4aac-8595-35ca657de0f2"
    labels:
      app: nvidia-gpu-driver-ubuntu24.04-5477f46f55
      app.kubernetes.io/component: nvidia-driver
      controller-revision-hash: "888f7ff479"
      nvidia.com/node.os-version: ubuntu24.04
      nvidia.com/precompiled: "false"
      pod-template-generation: "1"
    ownerReferences:
    - kind: DaemonSet
      name: nvidia-gpu-driver-ubuntu24.04-5477f46f55
      controller: true
      uid: "57c765cb-fe87-419f-9c5b-2dfaba3940eb"
      apiVersion: apps/v1
    generation: 1
    creationTimestamp: "2026-01-15T07:00:00Z"
  spec:
    nodeSelector:
      feature.node.kubernetes.io/system-os_release.ID: ubuntu
      feature.node.kubernetes.io/system-os_release.VERSION_ID: "24.04"
      nvidia.com/gpu-operator.driver.owner: default
      nvidia.com/gpu.deploy.driver: "true"
      nvidia.com/gpu.present: "true"
    affinity:
      nodeAffinity:
        requiredDuringSchedulingIgnoredDuringExecution:
          nodeSelectorTerms:
          - matchFields:
            - key: metadata.name
              operator: In
              values:
              - tray-02
    nodeName: tray-02
    containers:
    - name: nvidia-driver-ctr
    initContainers:
    - name: k8s-driver-manager
  status:
    initContainerStatuses:
    - name: k8s-driver-manager
      state:
        terminated:
          exitCode: 0
          reason: Completed
          startedAt: "2026-01-15T07:00:00Z"
          finishedAt: "2026-01-15T07:02:00Z"
      image: nvcr.io/nvidia/cloud-native/k8s-driver-manager:v0.12.0
      ready: true
      started: false
      restartCount: 0
    conditions:
    - type: PodReadyToStartContainers
      status: "True"
      lastTransitionTime: "2026-01-15T07:02:00Z"
    - type: Initialized
      status: "True"
      lastTransitionTime: "2026-01-15T07:02:00Z"
    - type: Ready
      status: "False"
      reason: ContainersNotReady
      message: "containers with unready status: [nvidia-driver-ctr]"
      lastTransitionTime: "2026-01-15T07:02:00Z"
    - type: PodScheduled
      status: "True"
      lastTransitionTime: "2026-01-15T07:00:00Z"
    phase: Running
    containerStatuses:
    - name: nvidia-driver-ctr
      image: nvcr.io/nvidia/driver:595.91.07-ubuntu24.04
      ready: false
      started: false
      restartCount: 11
      state:
        waiting:
          reason: CrashLoopBackOff
          message: back-off 5m0s restarting failed container=nvidia-driver-ctr pod=nvidia-gpu-driver-ubuntu24.04-5477f46f55-fzgpv_gpu-operator(73f8acca-a9ff-4aac-8595-35ca657de0f2)
      lastState:
        terminated:
          reason: Error
          exitCode: 1
          startedAt: "2026-01-15T07:40:00Z"
          finishedAt: "2026-01-15T07:40:00Z"
- apiVersion: v1
  kind: Pod
  metadata:
    name: nvidia-gpu-driver-ubuntu24.04-5477f46f55-mf5zd
    namespace: gpu-operator
    uid: "6ae76cec-3db2-413f-b266-3255469db697"
    labels:
      app: nvidia-gpu-driver-ubuntu24.04-5477f46f55
      app.kubernetes.io/component: nvidia-driver
      controller-revision-hash: "888f7ff479"
      nvidia.com/node.os-version: ubuntu24.04
      nvidia.com/precompiled: "false"
      pod-template-generation: "1"
    ownerReferences:
    - kind: DaemonSet
      name: nvidia-gpu-driver-ubuntu24.04-5477f46f55
      controller: true
      uid: "57c765cb-fe87-419f-9c5b-2dfaba3940eb"
      apiVersion: apps/v1
    generation: 1
    creationTimestamp: "2026-01-15T07:00:00Z"
  spec:
    nodeSelector:
      feature.node.kubernetes.io/system-os_release.ID: ubuntu
      feature.node.kubernetes.io/system-os_release.VERSION_ID: "24.04"
      nvidia.com/gpu-operator.driver.owner: default
      nvidia.com/gpu.deploy.driver: "true"
      nvidia.com/gpu.present: "true"
    affinity:
      nodeAffinity:
        requiredDuringSchedulingIgnoredDuringExecution:
          nodeSelectorTerms:
          - matchFields:
            - key: metadata.name
              operator: In
              values:
              - tray-03
    nodeName: tray-03
    containers:
    - name: nvidia-driver-ctr
    initContainers:
    - name: k8s-driver-manager
  status:
    initContainerStatuses:
    - name: k8s-driver-manager
      state:
        terminated:
          exitCode: 0
          reason: Completed
          startedAt: "2026-01-15T07:00:00Z"
          finishedAt: "2026-01-15T07:02:00Z"
      image: nvcr.io/nvidia/cloud-native/k8s-driver-manager:v0.12.0
      ready: true
      started: false
      restartCount: 0
    conditions:
    - type: PodReadyToStartContainers
      status: "True"
      lastTransitionTime: "2026-01-15T07:02:00Z"
    - type: Initialized
      status: "True"
      lastTransitionTime: "2026-01-15T07:02:00Z"
    - type: Ready
      status: "True"
      lastTransitionTime: "2026-01-15T07:02:00Z"
    - type: PodScheduled
      status: "True"
      lastTransitionTime: "2026-01-15T07:00:00Z"
    phase: Running
    containerStatuses:
    - name: nvidia-driver-ctr
      image: nvcr.io/nvidia/driver:595.91.07-ubuntu24.04
      ready: true
      started: true
      restartCount: 0
      state:
        running:
          startedAt: "2026-01-15T07:02:00Z"
- apiVersion: v1
  kind: Pod
  metadata:
    name: nvidia-gpu-driver-ubuntu24.04-5477f46f55-mq797
    namespace: gpu-operator
    uid: "7bfb8154-02c3-4b56-a59b-48e321ec7e21"
    labels:
      app: nvidia-gpu-driver-ubuntu24.04-5477f46f55
      app.kubernetes.io/component: nvidia-driver
      controller-revision-hash: "888f7ff479"
      nvidia.com/node.os-version: ubuntu24.04
      nvidia.com/precompiled: "false"
      pod-template-generation: "1"
    ownerReferences:
    - kind: DaemonSet
      name: nvidia-gpu-driver-ubuntu24.04-5477f46f55
      controller: true
      uid: "57c765cb-fe87-419f-9c5b-2dfaba3940eb"
      apiVersion: apps/v1
    generation: 1
    creationTimestamp: "2026-01-15T07:00:00Z"
  spec:
    nodeSelector:
      feature.node.kubernetes.io/system-os_release.ID: ubuntu
      feature.node.kubernetes.io/system-os_release.VERSION_ID: "24.04"
      nvidia.com/gpu-operator.driver.owner: default
      nvidia.com/gpu.deploy.driver: "true"
      nvidia.com/gpu.present: "true"
    affinity:
      nodeAffinity:
        requiredDuringSchedulingIgnoredDuringExecution:
          nodeSelectorTerms:
          - matchFields:
            - key: metadata.name
              operator: In
              values:
              - tray-01
    nodeName: tray-01
    containers:
    - name: nvidia-driver-ctr
    initContainers:
    - name: k8s-driver-manager
  status:
    initContainerStatuses:
    - name: k8s-driver-manager
      state:
        terminated:
          exitCode: 0
          reason: Completed
          startedAt: "2026-01-15T07:00:00Z"
          finishedAt: "2026-01-15T07:02:00Z"
      image: nvcr.io/nvidia/cloud-native/k8s-driver-manager:v0.12.0
      ready: true
      started: false
      restartCount: 0
    conditions:
    - type: PodReadyToStartContainers
      status: "True"
      lastTransitionTime: "2026-01-15T07:02:00Z"
    - type: Initialized
      status: "True"
      lastTransitionTime: "2026-01-15T07:02:00Z"
    - type: Ready
      status: "True"
      lastTransitionTime: "2026-01-15T07:02:00Z"
    - type: PodScheduled
      status: "True"
      lastTransitionTime: "2026-01-15T07:00:00Z"
    phase: Running
    containerStatuses:
    - name: nvidia-driver-ctr
      image: nvcr.io/nvidia/driver:595.91.07-ubuntu24.04
      ready: true
      started: true
      restartCount: 0
      state:
        running:
          startedAt: "2026-01-15T07:02:00Z"
- apiVersion: v1
  kind: Pod
  metadata:
    name: helpdesk-0-frontend-62g76
    namespace: inference
    uid: "062b5267-a984-4358-a072-427b1311b20a"
    labels:
      app.kubernetes.io/component: pcs-podclique
      app.kubernetes.io/managed-by: grove-operator
      app.kubernetes.io/name: helpdesk-0-frontend
      app.kubernetes.io/part-of: helpdesk
      grove.io/pod-template-hash: "598b8f569cdf7bd5b85"
      grove.io/podclique: helpdesk-0-frontend
      grove.io/podclique-pod-index: "0"
      grove.io/podcliqueset-replica-index: "0"
      grove.io/podgang: helpdesk-0
      nvidia.com/dynamo-component: Frontend
      nvidia.com/dynamo-component-type: frontend
      nvidia.com/dynamo-graph-deployment-name: helpdesk
      nvidia.com/dynamo-namespace: inference-helpdesk
      nvidia.com/selector: helpdesk-frontend
    ownerReferences:
    - kind: PodClique
      name: helpdesk-0-frontend
      controller: true
      uid: "73f19803-0f04-42dc-911f-e8ae1f9e30e8"
      apiVersion: grove.io/v1alpha1
    generation: 2
    creationTimestamp: "2026-01-15T07:00:00Z"
  spec:
    nodeName: cpu-1
    containers:
    - name: main
  status:
    conditions:
    - type: PodReadyToStartContainers
      status: "True"
      lastTransitionTime: "2026-01-15T07:02:00Z"
    - type: Initialized
      status: "True"
      lastTransitionTime: "2026-01-15T07:02:00Z"
    - type: Ready
      status: "True"
      lastTransitionTime: "2026-01-15T07:02:00Z"
    - type: PodScheduled
      status: "True"
      lastTransitionTime: "2026-01-15T07:00:00Z"
    phase: Running
    containerStatuses:
    - name: main
      image: registry.example.com/serving/runtime:1.4.0
      ready: true
      started: true
      restartCount: 0
      state:
        running:
          startedAt: "2026-01-15T07:02:00Z"
- apiVersion: v1
  kind: Pod
  metadata:
    name: helpdesk-0-worker-ltjwl
    namespace: inference
    uid: c0d17dc7-74d4-4219-af4d-5beef7943576
    labels:
      app.kubernetes.io/component: pcs-podclique
      app.kubernetes.io/managed-by: grove-operator
      app.kubernetes.io/name: helpdesk-0-worker
      app.kubernetes.io/part-of: helpdesk
      grove.io/pod-template-hash: "7c9998bdc957968f4f4"
      grove.io/podclique: helpdesk-0-worker
      grove.io/podclique-pod-index: "0"
      grove.io/podcliqueset-replica-index: "0"
      grove.io/podgang: helpdesk-0
      nvidia.com/dynamo-component: Worker
      nvidia.com/dynamo-component-type: worker
      nvidia.com/dynamo-graph-deployment-name: helpdesk
      nvidia.com/dynamo-namespace: inference-helpdesk
      nvidia.com/selector: helpdesk-worker
    ownerReferences:
    - kind: PodClique
      name: helpdesk-0-worker
      controller: true
      uid: "4f0dc6d7-bb03-496b-bcb4-23dabc3ca4da"
      apiVersion: grove.io/v1alpha1
    generation: 2
    creationTimestamp: "2026-01-15T07:00:00Z"
  spec:
    nodeName: tray-03
    containers:
    - name: main
      resources: {}
    resourceClaims:
    - name: gpus
      resourceClaimTemplateName: two-gpus
  status:
    resourceClaimStatuses:
    - name: gpus
      resourceClaimName: helpdesk-0-worker-ltjwl-gpus-8fftt
    conditions:
    - type: PodReadyToStartContainers
      status: "True"
      lastTransitionTime: "2026-01-15T07:02:00Z"
    - type: Initialized
      status: "True"
      lastTransitionTime: "2026-01-15T07:02:00Z"
    - type: Ready
      status: "True"
      lastTransitionTime: "2026-01-15T07:02:00Z"
    - type: PodScheduled
      status: "True"
      lastTransitionTime: "2026-01-15T07:00:00Z"
    phase: Running
    containerStatuses:
    - name: main
      image: registry.example.com/serving/runtime:1.4.0
      ready: true
      started: true
      restartCount: 0
      state:
        running:
          startedAt: "2026-01-15T07:02:00Z"
- apiVersion: v1
  kind: Pod
  metadata:
    name: log-shipper
    namespace: inference
    uid: "6e919717-306a-4a38-b0e9-85ff06a2be47"
    labels:
      app: log-shipper
    generation: 1
    creationTimestamp: "2026-01-15T07:00:00Z"
  spec:
    nodeName: tray-02
    containers:
    - name: shipper
  status:
    conditions:
    - type: PodReadyToStartContainers
      status: "True"
      lastTransitionTime: "2026-01-15T07:02:00Z"
    - type: Initialized
      status: "True"
      lastTransitionTime: "2026-01-15T07:02:00Z"
    - type: Ready
      status: "False"
      reason: ContainersNotReady
      message: "containers with unready status: [shipper]"
      lastTransitionTime: "2026-01-15T07:02:00Z"
    - type: PodScheduled
      status: "True"
      lastTransitionTime: "2026-01-15T07:00:00Z"
    phase: Running
    containerStatuses:
    - name: shipper
      image: registry.example.com/tools/log-shipper:3.2
      ready: false
      started: false
      restartCount: 11
      state:
        waiting:
          reason: CrashLoopBackOff
          message: back-off 5m0s restarting failed container=shipper pod=log-shipper_inference(6e919717-306a-4a38-b0e9-85ff06a2be47)
      lastState:
        terminated:
          reason: Error
          exitCode: 1
          startedAt: "2026-01-15T07:40:00Z"
          finishedAt: "2026-01-15T07:40:00Z"
- apiVersion: v1
  kind: Pod
  metadata:
    name: reasoner-0-decode-0-decode-ldr-2b7rv
    namespace: inference
    uid: "229af24e-551d-46ca-8a64-7895c44248d7"
    labels:
      app.kubernetes.io/component: pcsg-podclique
      app.kubernetes.io/managed-by: grove-operator
      app.kubernetes.io/name: reasoner-0-decode-0-decode-ldr
      app.kubernetes.io/part-of: reasoner
      grove.io/pod-template-hash: "7676869f8bfc49c4748"
      grove.io/podclique: reasoner-0-decode-0-decode-ldr
      grove.io/podclique-pod-index: "0"
      grove.io/podcliquescalinggroup: reasoner-0-decode
      grove.io/podcliquescalinggroup-replica-index: "0"
      grove.io/podcliqueset-replica-index: "0"
      grove.io/podgang: reasoner-0
      nvidia.com/dynamo-component: Decode
      nvidia.com/dynamo-component-type: decode
      nvidia.com/dynamo-graph-deployment-name: reasoner
      nvidia.com/dynamo-namespace: inference-reasoner
      nvidia.com/dynamo-sub-component-type: decode
      nvidia.com/selector: reasoner-decode
    ownerReferences:
    - kind: PodClique
      name: reasoner-0-decode-0-decode-ldr
      controller: true
      uid: "6c6e9116-0fed-4ca1-838d-efc7682f3aa2"
      apiVersion: grove.io/v1alpha1
    generation: 2
    creationTimestamp: "2026-01-15T07:00:00Z"
  spec:
    nodeName: tray-01
    containers:
    - name: main
      resources: {}
    resourceClaims:
    - name: gpus
      resourceClaimTemplateName: two-gpus
    - name: mnnvl-claim
      resourceClaimTemplateName: reasoner-channel
  status:
    resourceClaimStatuses:
    - name: gpus
      resourceClaimName: reasoner-0-decode-0-decode-ldr-2b7rv-gpus-2h8zh
    - name: mnnvl-claim
      resourceClaimName: reasoner-0-decode-0-decode-ldr-2b7rv-mnnvl-claim-8vfrz
    conditions:
    - type: PodReadyToStartContainers
      status: "True"
      lastTransitionTime: "2026-01-15T07:02:00Z"
    - type: Initialized
      status: "True"
      lastTransitionTime: "2026-01-15T07:02:00Z"
    - type: Ready
      status: "True"
      lastTransitionTime: "2026-01-15T07:02:00Z"
    - type: PodScheduled
      status: "True"
      lastTransitionTime: "2026-01-15T07:00:00Z"
    phase: Running
    containerStatuses:
    - name: main
      image: registry.example.com/serving/runtime:1.4.0
      ready: true
      started: true
      restartCount: 0
      state:
        running:
          startedAt: "2026-01-15T07:02:00Z"
- apiVersion: v1
  kind: Pod
  metadata:
    name: reasoner-0-decode-0-decode-wkr-k9nlx
    namespace: inference
    uid: "89399f5a-b477-48a9-bc0d-54a9ea65716a"
    labels:
      app.kubernetes.io/component: pcsg-podclique
      app.kubernetes.io/managed-by: grove-operator
      app.kubernetes.io/name: reasoner-0-decode-0-decode-wkr
      app.kubernetes.io/part-of: reasoner
      grove.io/pod-template-hash: "565d85f987d9985fb45"
      grove.io/podclique: reasoner-0-decode-0-decode-wkr
      grove.io/podclique-pod-index: "0"
      grove.io/podcliquescalinggroup: reasoner-0-decode
      grove.io/podcliquescalinggroup-replica-index: "0"
      grove.io/podcliqueset-replica-index: "0"
      grove.io/podgang: reasoner-0
      nvidia.com/dynamo-component: Decode
      nvidia.com/dynamo-component-type: decode
      nvidia.com/dynamo-graph-deployment-name: reasoner
      nvidia.com/dynamo-namespace: inference-reasoner
      nvidia.com/dynamo-sub-component-type: decode
      nvidia.com/selector: reasoner-decode
    ownerReferences:
    - kind: PodClique
      name: reasoner-0-decode-0-decode-wkr
      controller: true
      uid: "738097ac-a539-4cd8-a93f-e4d451e28671"
      apiVersion: grove.io/v1alpha1
    generation: 2
    creationTimestamp: "2026-01-15T07:00:00Z"
  spec:
    nodeName: tray-02
    containers:
    - name: main
      resources: {}
    resourceClaims:
    - name: gpus
      resourceClaimTemplateName: two-gpus
    - name: mnnvl-claim
      resourceClaimTemplateName: reasoner-channel
  status:
    resourceClaimStatuses:
    - name: gpus
      resourceClaimName: reasoner-0-decode-0-decode-wkr-k9nlx-gpus-5fmgj
    - name: mnnvl-claim
      resourceClaimName: reasoner-0-decode-0-decode-wkr-k9nlx-mnnvl-claim-9b29m
    conditions:
    - type: PodReadyToStartContainers
      status: "False"
      lastTransitionTime: "2026-01-15T07:02:00Z"
    - type: Initialized
      status: "True"
      lastTransitionTime: "2026-01-15T07:02:00Z"
    - type: Ready
      status: "False"
      reason: ContainersNotReady
      message: "containers with unready status: [main]"
      lastTransitionTime: "2026-01-15T07:02:00Z"
    - type: PodScheduled
      status: "True"
      lastTransitionTime: "2026-01-15T07:00:00Z"
    phase: Pending
    containerStatuses:
    - name: main
      image: registry.example.com/serving/runtime:1.4.0
      ready: false
      started: false
      restartCount: 0
      state:
        waiting:
          reason: ContainerCreating
- apiVersion: v1
  kind: Pod
  metadata:
    name: reasoner-0-frontend-bmv7h
    namespace: inference
    uid: e96e7f99-febb-4c6f-b221-cff2babe7996
    labels:
      app.kubernetes.io/component: pcs-podclique
      app.kubernetes.io/managed-by: grove-operator
      app.kubernetes.io/name: reasoner-0-frontend
      app.kubernetes.io/part-of: reasoner
      grove.io/pod-template-hash: "7887df6b5c98649d7d5"
      grove.io/podclique: reasoner-0-frontend
      grove.io/podclique-pod-index: "0"
      grove.io/podcliqueset-replica-index: "0"
      grove.io/podgang: reasoner-0
      nvidia.com/dynamo-component: Frontend
      nvidia.com/dynamo-component-type: frontend
      nvidia.com/dynamo-graph-deployment-name: reasoner
      nvidia.com/dynamo-namespace: inference-reasoner
      nvidia.com/selector: reasoner-frontend
    ownerReferences:
    - kind: PodClique
      name: reasoner-0-frontend
      controller: true
      uid: d6161aab-0af1-46e3-82da-465e87c33e0e
      apiVersion: grove.io/v1alpha1
    generation: 2
    creationTimestamp: "2026-01-15T07:00:00Z"
  spec:
    nodeName: cpu-1
    containers:
    - name: main
  status:
    conditions:
    - type: PodReadyToStartContainers
      status: "True"
      lastTransitionTime: "2026-01-15T07:02:00Z"
    - type: Initialized
      status: "True"
      lastTransitionTime: "2026-01-15T07:02:00Z"
    - type: Ready
      status: "True"
      lastTransitionTime: "2026-01-15T07:02:00Z"
    - type: PodScheduled
      status: "True"
      lastTransitionTime: "2026-01-15T07:00:00Z"
    phase: Running
    containerStatuses:
    - name: main
      image: registry.example.com/serving/runtime:1.4.0
      ready: true
      started: true
      restartCount: 0
      state:
        running:
          startedAt: "2026-01-15T07:02:00Z"
- apiVersion: v1
  kind: Pod
  metadata:
    name: ranker-0
    namespace: search
    uid: "62f5feba-c1d1-49ed-b8e2-b4e6f4d367dd"
    labels:
      apps.kubernetes.io/pod-index: "0"
      controller-revision-hash: ranker-64fcb5f445
      leaderworkerset.sigs.k8s.io/group-index: "0"
      leaderworkerset.sigs.k8s.io/group-key: aca1888444f9b1cdc18cc4cdd81f9cad9bbc395a
      leaderworkerset.sigs.k8s.io/name: ranker
      leaderworkerset.sigs.k8s.io/template-revision-hash: "8495b4cbb5"
      leaderworkerset.sigs.k8s.io/worker-index: "0"
      statefulset.kubernetes.io/pod-name: ranker-0
    ownerReferences:
    - kind: StatefulSet
      name: ranker
      controller: true
      uid: dcefa289-5551-454e-87f8-ec78ba7d1f13
      apiVersion: apps/v1
    generation: 1
    creationTimestamp: "2026-01-15T07:00:00Z"
    annotations:
      leaderworkerset.sigs.k8s.io/size: "2"
  spec:
    nodeName: tray-01
    containers:
    - name: server
      resources: {}
    resourceClaims:
    - name: gpus
      resourceClaimTemplateName: gpu-pair
  status:
    resourceClaimStatuses:
    - name: gpus
      resourceClaimName: ranker-0-gpus-vpdkf
    conditions:
    - type: PodReadyToStartContainers
      status: "True"
      lastTransitionTime: "2026-01-15T07:02:00Z"
    - type: Initialized
      status: "True"
      lastTransitionTime: "2026-01-15T07:02:00Z"
    - type: Ready
      status: "True"
      lastTransitionTime: "2026-01-15T07:02:00Z"
    - type: PodScheduled
      status: "True"
      lastTransitionTime: "2026-01-15T07:00:00Z"
    phase: Running
    containerStatuses:
    - name: server
      image: registry.example.com/server:1.0
      ready: true
      started: true
      restartCount: 0
      state:
        running:
          startedAt: "2026-01-15T07:02:00Z"
- apiVersion: v1
  kind: Pod
  metadata:
    name: ranker-0-1
    namespace: search
    uid: c1205d79-ddc6-42cf-94fb-60987da37b12
    labels:
      apps.kubernetes.io/pod-index: "1"
      controller-revision-hash: ranker-0-54d884697d
      leaderworkerset.sigs.k8s.io/group-index: "0"
      leaderworkerset.sigs.k8s.io/group-key: aca1888444f9b1cdc18cc4cdd81f9cad9bbc395a
      leaderworkerset.sigs.k8s.io/name: ranker
      leaderworkerset.sigs.k8s.io/template-revision-hash: "8495b4cbb5"
      leaderworkerset.sigs.k8s.io/worker-index: "1"
      statefulset.kubernetes.io/pod-name: ranker-0-1
    ownerReferences:
    - kind: StatefulSet
      name: ranker-0
      controller: true
      uid: ab71427b-5958-4fea-9723-70c5b419fe63
      apiVersion: apps/v1
    generation: 1
    creationTimestamp: "2026-01-15T07:00:00Z"
    annotations:
      leaderworkerset.sigs.k8s.io/size: "2"
      leaderworkerset.sigs.k8s.io/leader-name: ranker-0
  spec:
    nodeName: tray-02
    containers:
    - name: server
      resources: {}
    resourceClaims:
    - name: gpus
      resourceClaimTemplateName: gpu-pair
  status:
    resourceClaimStatuses:
    - name: gpus
      resourceClaimName: ranker-0-1-gpus-cg2k6
    conditions:
    - type: PodReadyToStartContainers
      status: "False"
      lastTransitionTime: "2026-01-15T07:02:00Z"
    - type: Initialized
      status: "True"
      lastTransitionTime: "2026-01-15T07:02:00Z"
    - type: Ready
      status: "False"
      reason: ContainersNotReady
      message: "containers with unready status: [server]"
      lastTransitionTime: "2026-01-15T07:02:00Z"
    - type: PodScheduled
      status: "True"
      lastTransitionTime: "2026-01-15T07:00:00Z"
    phase: Pending
    containerStatuses:
    - name: server
      image: registry.example.com/server:1.0
      ready: false
      started: false
      restartCount: 0
      state:
        waiting:
          reason: ContainerCreating
- apiVersion: v1
  kind: Node
  metadata:
    name: cpu-1
    uid: de4d0afb-74c3-4ae3-9e31-cf4934cb8b95
    labels:
      kubernetes.io/hostname: cpu-1
      kubernetes.io/os: linux
    creationTimestamp: "2026-01-15T07:00:00Z"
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
      lastTransitionTime: "2026-01-15T07:00:00Z"
- apiVersion: v1
  kind: Node
  metadata:
    name: tray-01
    uid: "19ba1d7b-b751-4561-9d10-de8add9d5b56"
    labels:
      feature.node.kubernetes.io/pci-10de.present: "true"
      feature.node.kubernetes.io/system-os_release.ID: ubuntu
      feature.node.kubernetes.io/system-os_release.VERSION_ID: "24.04"
      kubernetes.io/hostname: tray-01
      kubernetes.io/os: linux
      nvidia.com/gpu-operator.driver.owner: default
      nvidia.com/gpu.deploy.dcgm-dra: "true"
      nvidia.com/gpu.deploy.dcgm-exporter-dra: "true"
      nvidia.com/gpu.deploy.dra-driver: "true"
      nvidia.com/gpu.deploy.dra-validator: "true"
      nvidia.com/gpu.deploy.driver: "true"
      nvidia.com/gpu.present: "true"
      resource.nvidia.com/computeDomain: da850bc8-669d-40bd-837f-2765d1b6e3f2
    creationTimestamp: "2026-01-15T07:00:00Z"
  spec: {}
  status:
    allocatable:
      cpu: "96"
      memory: "900Gi"
      pods: "110"
    conditions:
    - type: Ready
      status: "True"
      reason: KubeletReady
      message: kubelet is posting ready status
      lastTransitionTime: "2026-01-15T07:00:00Z"
- apiVersion: v1
  kind: Node
  metadata:
    name: tray-02
    uid: e7b22bd1-1c72-4d69-9c7f-a6e9741ba676
    labels:
      feature.node.kubernetes.io/pci-10de.present: "true"
      feature.node.kubernetes.io/system-os_release.ID: ubuntu
      feature.node.kubernetes.io/system-os_release.VERSION_ID: "24.04"
      kubernetes.io/hostname: tray-02
      kubernetes.io/os: linux
      nvidia.com/gpu-operator.driver.owner: default
      nvidia.com/gpu.deploy.dcgm-dra: "true"
      nvidia.com/gpu.deploy.dcgm-exporter-dra: "true"
      nvidia.com/gpu.deploy.dra-driver: "true"
      nvidia.com/gpu.deploy.dra-validator: "true"
      nvidia.com/gpu.deploy.driver: "true"
      nvidia.com/gpu.present: "true"
    creationTimestamp: "2026-01-15T07:00:00Z"
  spec: {}
  status:
    allocatable:
      cpu: "96"
      memory: "900Gi"
      pods: "110"
    conditions:
    - type: Ready
      status: "True"
      reason: KubeletReady
      message: kubelet is posting ready status
      lastTransitionTime: "2026-01-15T07:00:00Z"
- apiVersion: v1
  kind: Node
  metadata:
    name: tray-03
    uid: "82eb2746-f850-475d-ab26-db5ca35f94fa"
    labels:
      feature.node.kubernetes.io/pci-10de.present: "true"
      feature.node.kubernetes.io/system-os_release.ID: ubuntu
      feature.node.kubernetes.io/system-os_release.VERSION_ID: "24.04"
      kubernetes.io/hostname: tray-03
      kubernetes.io/os: linux
      nvidia.com/gpu-operator.driver.owner: default
      nvidia.com/gpu.deploy.dcgm-dra: "true"
      nvidia.com/gpu.deploy.dcgm-exporter-dra: "true"
      nvidia.com/gpu.deploy.dra-driver: "true"
      nvidia.com/gpu.deploy.dra-validator: "true"
      nvidia.com/gpu.deploy.driver: "true"
      nvidia.com/gpu.present: "true"
    creationTimestamp: "2026-01-15T07:00:00Z"
  spec: {}
  status:
    allocatable:
      cpu: "96"
      memory: "900Gi"
      pods: "110"
    conditions:
    - type: Ready
      status: "True"
      reason: KubeletReady
      message: kubelet is posting ready status
      lastTransitionTime: "2026-01-15T07:00:00Z"
- apiVersion: apps/v1
  kind: Deployment
  metadata:
    name: nvidia-dra-driver-controller
    namespace: gpu-operator
    uid: "3809464f-7b4d-4f0f-8084-39f0c125538a"
    generation: 1
    ownerReferences:
    - uid: a7b88034-50ea-4eaf-a3ee-3bb4e05775ac
      apiVersion: nvidia.com/v1alpha1
      kind: GPUCluster
      name: gpu-cluster
      controller: true
    creationTimestamp: "2026-01-15T07:00:00Z"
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
    observedGeneration: 1
    replicas: 1
    updatedReplicas: 1
    availableReplicas: 1
    conditions:
    - type: Available
      status: "True"
      reason: MinimumReplicasAvailable
      message: Deployment has minimum availability.
      lastTransitionTime: "2026-01-15T07:02:00Z"
    - type: Progressing
      status: "True"
      reason: NewReplicaSetAvailable
      message: ReplicaSet "nvidia-dra-driver-controller-5f4645cccb" has successfully progressed.
      lastTransitionTime: "2026-01-15T07:02:00Z"
    readyReplicas: 1
- apiVersion: apps/v1
  kind: ReplicaSet
  metadata:
    name: nvidia-dra-driver-controller-5f4645cccb
    namespace: gpu-operator
    uid: ae58954e-659c-47e9-9e71-26aa00b38bdb
    generation: 1
    creationTimestamp: "2026-01-15T07:00:00Z"
    ownerReferences:
    - apiVersion: apps/v1
      kind: Deployment
      name: nvidia-dra-driver-controller
      uid: "3809464f-7b4d-4f0f-8084-39f0c125538a"
      controller: true
    labels:
      app: nvidia-dra-driver-controller
      app.kubernetes.io/component: nvidia-dra-driver-controller
      app.kubernetes.io/name: nvidia-dra-driver
      pod-template-hash: "5f4645cccb"
  spec:
    replicas: 1
  status:
    observedGeneration: 1
    replicas: 1
    availableReplicas: 1
- apiVersion: apps/v1
  kind: StatefulSet
  metadata:
    name: ranker
    namespace: search
    uid: dcefa289-5551-454e-87f8-ec78ba7d1f13
    ownerReferences:
    - uid: cd886856-bc3e-406c-8053-e48e70734e9b
      apiVersion: leaderworkerset.x-k8s.io/v1
      kind: LeaderWorkerSet
      name: ranker
      controller: true
    generation: 1
    creationTimestamp: "2026-01-15T07:00:00Z"
    labels:
      leaderworkerset.sigs.k8s.io/name: ranker
      leaderworkerset.sigs.k8s.io/template-revision-hash: "8495b4cbb5"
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
        - resources: {}
        resourceClaims:
        - resourceClaimTemplateName: gpu-pair
      metadata:
        annotations: {}
  status:
    observedGeneration: 1
    replicas: 1
    readyReplicas: 1
    availableReplicas: 1
    updatedReplicas: 1
    currentRevision: ranker-64fcb5f445
    updateRevision: ranker-64fcb5f445
- apiVersion: apps/v1
  kind: StatefulSet
  metadata:
    name: ranker-0
    namespace: search
    uid: ab71427b-5958-4fea-9723-70c5b419fe63
    ownerReferences:
    - uid: "62f5feba-c1d1-49ed-b8e2-b4e6f4d367dd"
      apiVersion: v1
      kind: Pod
      name: ranker-0
      controller: true
    generation: 1
    creationTimestamp: "2026-01-15T07:00:00Z"
    labels:
      leaderworkerset.sigs.k8s.io/group-index: "0"
      leaderworkerset.sigs.k8s.io/group-key: aca1888444f9b1cdc18cc4cdd81f9cad9bbc395a
      leaderworkerset.sigs.k8s.io/name: ranker
      leaderworkerset.sigs.k8s.io/template-revision-hash: "8495b4cbb5"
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
        - resources: {}
        resourceClaims:
        - resourceClaimTemplateName: gpu-pair
      metadata:
        annotations: {}
  status:
    observedGeneration: 1
    replicas: 1
    availableReplicas: 0
    updatedReplicas: 1
    currentRevision: ranker-0-54d884697d
    updateRevision: ranker-0-54d884697d
- apiVersion: apps/v1
  kind: DaemonSet
  metadata:
    name: computedomain-daemon-da850bc8-669d-40bd-837f-2765d1b6e3f2
    namespace: gpu-operator
    uid: "0ce39272-c0b0-46a6-9407-995b430737ca"
    labels:
      resource.nvidia.com/computeDomain: da850bc8-669d-40bd-837f-2765d1b6e3f2
    generation: 1
    creationTimestamp: "2026-01-15T07:00:00Z"
    finalizers:
    - resource.nvidia.com/computeDomain
  spec:
    template:
      spec:
        nodeSelector:
          resource.nvidia.com/computeDomain: da850bc8-669d-40bd-837f-2765d1b6e3f2
        containers:
        - name: compute-domain-daemon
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
    uid: "410d8e2e-8cba-4396-b0c0-a4412509ac15"
    labels:
      app: nvidia-dra-driver-kubelet-plugin
      app.kubernetes.io/component: nvidia-dra-driver-kubelet-plugin
      app.kubernetes.io/name: nvidia-dra-driver
      nvidia.com/gpu-operator.state: state-dra-driver
    generation: 1
    creationTimestamp: "2026-01-15T07:00:00Z"
    ownerReferences:
    - apiVersion: nvidia.com/v1alpha1
      kind: GPUCluster
      name: gpu-cluster
      uid: a7b88034-50ea-4eaf-a3ee-3bb4e05775ac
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
    desiredNumberScheduled: 3
    currentNumberScheduled: 3
    observedGeneration: 1
    updatedNumberScheduled: 3
    numberAvailable: 2
    numberMisscheduled: 0
- apiVersion: apps/v1
  kind: DaemonSet
  metadata:
    name: nvidia-dra-validator
    namespace: gpu-operator
    uid: c146b5ee-a7f9-4881-a1ca-c3d6fad1c24d
    labels:
      app: nvidia-dra-validator
      app.kubernetes.io/component: nvidia-dra-validator
      app.kubernetes.io/name: nvidia-dra-validator
      nvidia.com/gpu-operator.state: state-dra-validation
    generation: 1
    creationTimestamp: "2026-01-15T07:00:00Z"
    ownerReferences:
    - apiVersion: nvidia.com/v1alpha1
      kind: GPUCluster
      name: gpu-cluster
      uid: a7b88034-50ea-4eaf-a3ee-3bb4e05775ac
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
    desiredNumberScheduled: 3
    currentNumberScheduled: 3
    observedGeneration: 1
    updatedNumberScheduled: 3
    numberAvailable: 2
    numberMisscheduled: 0
- apiVersion: apps/v1
  kind: DaemonSet
  metadata:
    name: nvidia-gpu-driver-ubuntu24.04-5477f46f55
    namespace: gpu-operator
    uid: "57c765cb-fe87-419f-9c5b-2dfaba3940eb"
    labels:
      app: nvidia-gpu-driver-ubuntu24.04-5477f46f55
      app.kubernetes.io/component: nvidia-driver
      nvidia.com/gpu-operator.state: state-driver
      nvidia.com/node.os-version: ubuntu24.04
      nvidia.com/precompiled: "false"
    generation: 1
    creationTimestamp: "2026-01-06T09:00:00Z"
    ownerReferences:
    - apiVersion: nvidia.com/v1alpha1
      kind: NVIDIADriver
      name: default
      uid: "4dbc96fc-98e0-4f8f-8c97-07f2b914cad3"
      controller: true
  spec:
    template:
      spec:
        nodeSelector:
          feature.node.kubernetes.io/system-os_release.ID: ubuntu
          feature.node.kubernetes.io/system-os_release.VERSION_ID: "24.04"
          nvidia.com/gpu-operator.driver.owner: default
          nvidia.com/gpu.deploy.driver: "true"
          nvidia.com/gpu.present: "true"
        containers:
        - name: nvidia-driver-ctr
    updateStrategy:
      type: OnDelete
  status:
    desiredNumberScheduled: 3
    currentNumberScheduled: 3
    observedGeneration: 1
    updatedNumberScheduled: 3
    numberAvailable: 2
    numberMisscheduled: 0
- apiVersion: nvidia.com/v1beta1
  kind: DynamoGraphDeployment
  metadata:
    name: helpdesk
    namespace: inference
    uid: d497655d-edc0-4cc0-982c-ea4a4ea45d0d
    annotations:
      nvidia.com/current-worker-hash-v2: a2acc231
    generation: 1
    creationTimestamp: "2026-01-15T07:00:00Z"
    finalizers:
    - nvidia.com/finalizer
  spec:
    components:
    - name: Frontend
      type: frontend
    - name: Worker
      type: worker
  status:
    state: successful
    observedGeneration: 1
    conditions:
    - lastTransitionTime: "2026-01-15T07:02:00Z"
      message: All resources are ready
      reason: all_resources_are_ready
      status: "True"
      type: Ready
    components:
      Frontend:
        componentKind: PodClique
        componentNames:
        - helpdesk-0-frontend
        replicas: 1
        updatedReplicas: 1
        readyReplicas: 1
        scheduledReplicas: 1
        runtimeNamespace: inference-helpdesk
      Worker:
        componentKind: PodClique
        componentNames:
        - helpdesk-0-worker
        replicas: 1
        updatedReplicas: 1
        readyReplicas: 1
        scheduledReplicas: 1
        runtimeNamespace: inference-helpdesk
- apiVersion: nvidia.com/v1beta1
  kind: DynamoGraphDeployment
  metadata:
    name: reasoner
    namespace: inference
    uid: "80a900e8-53da-42b4-bad1-15bf42323ac0"
    annotations:
      nvidia.com/current-worker-hash-v2: ee0dddaa
    generation: 1
    creationTimestamp: "2026-01-15T07:00:00Z"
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
    - lastTransitionTime: "2026-01-15T07:02:00Z"
      message: "Resources not ready: reasoner: Decode: desired=1, updated=0"
      reason: updating
      status: "False"
      type: Ready
    components:
      Decode:
        componentKind: PodCliqueScalingGroup
        componentNames:
        - reasoner-0-decode
        replicas: 1
        updatedReplicas: 0
        availableReplicas: 0
        scheduledReplicas: 1
        runtimeNamespace: inference-reasoner
      Frontend:
        componentKind: PodClique
        componentNames:
        - reasoner-0-frontend
        replicas: 1
        updatedReplicas: 1
        readyReplicas: 1
        scheduledReplicas: 1
        runtimeNamespace: inference-reasoner
- apiVersion: leaderworkerset.x-k8s.io/v1
  kind: LeaderWorkerSet
  metadata:
    name: ranker
    namespace: search
    uid: cd886856-bc3e-406c-8053-e48e70734e9b
    generation: 1
    creationTimestamp: "2026-01-15T07:00:00Z"
  spec:
    replicas: 1
    startupPolicy: LeaderCreated
    leaderWorkerTemplate:
      size: 2
      workerTemplate:
        spec:
          containers:
          - resources: {}
      restartPolicy: RecreateGroupOnPodRestart
    rolloutStrategy:
      rollingUpdateConfiguration:
        partition: 0
        maxSurge: 0
  status:
    observedGeneration: 1
    conditions: []
    replicas: 1
    updatedReplicas: 1
- apiVersion: v1
  kind: Event
  metadata:
    name: reasoner-0-decode-0-decode-wkr-k9nlx.1a6e532581926b64
    namespace: inference
    uid: "44165351-bf72-49b7-86d6-badca8a33f53"
    creationTimestamp: "2026-01-15T07:00:00Z"
  type: Warning
  reason: FailedPrepareDynamicResources
  message: "Failed to prepare dynamic resources: prepare dynamic resources: DRA driver compute-domain.nvidia.com is not registered"
  involvedObject:
    kind: Pod
    namespace: inference
    name: reasoner-0-decode-0-decode-wkr-k9nlx
    uid: "89399f5a-b477-48a9-bc0d-54a9ea65716a"
  lastTimestamp: "2026-01-15T07:40:00Z"
kind: List
