apiVersion: v1
items:
- apiVersion: muster.dev/v1
  kind: DumpRecord
  metadata:
    name: dump
  format: 1
  cluster: local
  takenAt: "2026-12-27T12:45:31.956Z"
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
  - group: nvidia.com
    kind: GPUCluster
    plural: gpuclusters
    versions:
    - v1alpha1
    namespaced: false
    shortNames:
    - gc
    state: listed
  - group: resource.nvidia.com
    kind: ComputeDomain
    plural: computedomains
    versions:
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
    kind: DeviceClass
    plural: deviceclasses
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
    name: reasoner-lar-1632
    namespace: demo
    uid: ba560c08-27dc-4d66-a1d9-8c911c563d7f
    generation: 1
    finalizers:
    - grove.io/podcliqueset.grove.io
    ownerReferences:
    - uid: ae0fef24-4983-4c02-9ef0-481f9d8f270c
      controller: true
      apiVersion: nvidia.com/v1beta1
      kind: DynamoGraphDeployment
      name: reasoner-large-disagg
    creationTimestamp: "2026-12-27T12:42:08Z"
    labels:
      nvidia.com/dynamo-graph-deployment-name: reasoner-large-disagg
    resourceVersion: "288"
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
      - name: decodeworker-ldr
        spec:
          podSpec:
            containers:
            - resources:
                limits:
                  nvidia.com/gpu: "8"
      - name: decodeworker-wkr
        spec:
          podSpec:
            containers:
            - resources:
                limits:
                  nvidia.com/gpu: "8"
      podCliqueScalingGroups:
      - name: decodeworker
        cliqueNames:
        - decodeworker-ldr
        - decodeworker-wkr
- apiVersion: grove.io/v1alpha1
  kind: PodCliqueSet
  metadata:
    name: chat
    namespace: serving
    uid: "1c0af5d6-2d81-4762-b22b-ca78dc388179"
    generation: 1
    creationTimestamp: "2026-12-27T12:42:28Z"
    annotations:
      grove.io/mnnvl-group: a
    resourceVersion: "303"
  spec:
    replicas: 1
    template:
      cliques:
      - name: worker
        annotations: {}
        spec:
          podSpec:
            containers:
            - resources:
                limits:
                  nvidia.com/gpu: 4
      podCliqueScalingGroups: []
- apiVersion: grove.io/v1alpha1
  kind: PodCliqueScalingGroup
  metadata:
    name: reasoner-lar-1632-0-decodeworker
    namespace: demo
    uid: e04ef775-3355-4231-8bdf-5e83021bd328
    generation: 1
    ownerReferences:
    - uid: ba560c08-27dc-4d66-a1d9-8c911c563d7f
      controller: true
      apiVersion: grove.io/v1alpha1
      kind: PodCliqueSet
      name: reasoner-lar-1632
    creationTimestamp: "2026-12-27T12:42:11Z"
    finalizers:
    - grove.io/podcliquescalinggroup.grove.io
    labels:
      app.kubernetes.io/component: pcs-podcliquescalinggroup
      app.kubernetes.io/managed-by: grove-operator
      app.kubernetes.io/name: reasoner-lar-1632-0-decodeworker
      app.kubernetes.io/part-of: reasoner-lar-1632
      grove.io/podcliqueset-replica-index: "0"
    resourceVersion: "290"
  spec:
    replicas: 2
    minAvailable: 1
    cliqueNames:
    - decodeworker-ldr
    - decodeworker-wkr
  status:
    observedGeneration: 1
    replicas: 2
    updatedReplicas: 2
    scheduledReplicas: 2
    availableReplicas: 2
    conditions:
    - type: MinAvailableBreached
      status: "False"
      reason: SufficientAvailablePodCliqueScalingGroupReplicas
      message: PCSG replicas not in breach (2) meets MinAvailable (1)
- apiVersion: grove.io/v1alpha1
  kind: PodClique
  metadata:
    name: reasoner-lar-1632-0-decodeworker-0-decodeworker-ldr
    namespace: demo
    uid: cd67ad70-ec43-4201-a414-586449fbba8e
    generation: 1
    ownerReferences:
    - uid: e04ef775-3355-4231-8bdf-5e83021bd328
      controller: true
      apiVersion: grove.io/v1alpha1
      kind: PodCliqueScalingGroup
      name: reasoner-lar-1632-0-decodeworker
    creationTimestamp: "2026-12-27T12:42:11Z"
    finalizers:
    - grove.io/podclique.grove.io
    labels:
      app.kubernetes.io/component: pcsg-podclique
      app.kubernetes.io/managed-by: grove-operator
      app.kubernetes.io/name: reasoner-lar-1632-0-decodeworker-0-decodeworker-ldr
      app.kubernetes.io/part-of: reasoner-lar-1632
      grove.io/pod-template-hash: fc5f759564b56c45b96
      grove.io/podcliquescalinggroup: reasoner-lar-1632-0-decodeworker
      grove.io/podcliquescalinggroup-replica-index: "0"
      grove.io/podcliqueset-replica-index: "0"
      grove.io/podgang: reasoner-lar-1632-0
      nvidia.com/dynamo-component: DecodeWorker
      nvidia.com/dynamo-component-type: decode
      nvidia.com/dynamo-graph-deployment-name: reasoner-large-disagg
      nvidia.com/dynamo-namespace: research-reasoner-large-disagg
      nvidia.com/dynamo-sub-component-type: decode
      nvidia.com/selector: reasoner-large-disagg-decodeworker
    resourceVersion: "292"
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
    name: reasoner-lar-1632-0-decodeworker-0-decodeworker-wkr
    namespace: demo
    uid: "1d9be431-3057-4a23-ad20-f396e9ea4c3c"
    generation: 1
    ownerReferences:
    - uid: e04ef775-3355-4231-8bdf-5e83021bd328
      controller: true
      apiVersion: grove.io/v1alpha1
      kind: PodCliqueScalingGroup
      name: reasoner-lar-1632-0-decodeworker
    creationTimestamp: "2026-12-27T12:42:11Z"
    finalizers:
    - grove.io/podclique.grove.io
    labels:
      app.kubernetes.io/component: pcsg-podclique
      app.kubernetes.io/managed-by: grove-operator
      app.kubernetes.io/name: reasoner-lar-1632-0-decodeworker-0-decodeworker-wkr
      app.kubernetes.io/part-of: reasoner-lar-1632
      grove.io/pod-template-hash: ff7bcd566d67d64c658
      grove.io/podcliquescalinggroup: reasoner-lar-1632-0-decodeworker
      grove.io/podcliquescalinggroup-replica-index: "0"
      grove.io/podcliqueset-replica-index: "0"
      grove.io/podgang: reasoner-lar-1632-0
      nvidia.com/dynamo-component: DecodeWorker
      nvidia.com/dynamo-component-type: decode
      nvidia.com/dynamo-graph-deployment-name: reasoner-large-disagg
      nvidia.com/dynamo-namespace: research-reasoner-large-disagg
      nvidia.com/dynamo-sub-component-type: decode
      nvidia.com/selector: reasoner-large-disagg-decodeworker
    resourceVersion: "293"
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
    name: reasoner-lar-1632-0-decodeworker-1-decodeworker-ldr
    namespace: demo
    uid: "4bfd9d3b-6ee7-4435-ac77-f596a12cde29"
    generation: 1
    ownerReferences:
    - uid: e04ef775-3355-4231-8bdf-5e83021bd328
      controller: true
      apiVersion: grove.io/v1alpha1
      kind: PodCliqueScalingGroup
      name: reasoner-lar-1632-0-decodeworker
    creationTimestamp: "2026-12-27T12:42:12Z"
    finalizers:
    - grove.io/podclique.grove.io
    labels:
      app.kubernetes.io/component: pcsg-podclique
      app.kubernetes.io/managed-by: grove-operator
      app.kubernetes.io/name: reasoner-lar-1632-0-decodeworker-1-decodeworker-ldr
      app.kubernetes.io/part-of: reasoner-lar-1632
      grove.io/base-podgang: reasoner-lar-1632-0
      grove.io/pod-template-hash: fc5f759564b56c45b96
      grove.io/podcliquescalinggroup: reasoner-lar-1632-0-decodeworker
      grove.io/podcliquescalinggroup-replica-index: "1"
      grove.io/podcliqueset-replica-index: "0"
      grove.io/podgang: reasoner-lar-1632-0-decodeworker-0
      nvidia.com/dynamo-component: DecodeWorker
      nvidia.com/dynamo-component-type: decode
      nvidia.com/dynamo-graph-deployment-name: reasoner-large-disagg
      nvidia.com/dynamo-namespace: research-reasoner-large-disagg
      nvidia.com/dynamo-sub-component-type: decode
      nvidia.com/selector: reasoner-large-disagg-decodeworker
    resourceVersion: "296"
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
    name: reasoner-lar-1632-0-decodeworker-1-decodeworker-wkr
    namespace: demo
    uid: "2049dbfe-003f-4169-b93f-e421bc7b640a"
    generation: 1
    ownerReferences:
    - uid: e04ef775-3355-4231-8bdf-5e83021bd328
      controller: true
      apiVersion: grove.io/v1alpha1
      kind: PodCliqueScalingGroup
      name: reasoner-lar-1632-0-decodeworker
    creationTimestamp: "2026-12-27T12:42:12Z"
    finalizers:
    - grove.io/podclique.grove.io
    labels:
      app.kubernetes.io/component: pcsg-podclique
      app.kubernetes.io/managed-by: grove-operator
      app.kubernetes.io/name: reasoner-lar-1632-0-decodeworker-1-decodeworker-wkr
      app.kubernetes.io/part-of: reasoner-lar-1632
      grove.io/base-podgang: reasoner-lar-1632-0
      grove.io/pod-template-hash: ff7bcd566d67d64c658
      grove.io/podcliquescalinggroup: reasoner-lar-1632-0-decodeworker
      grove.io/podcliquescalinggroup-replica-index: "1"
      grove.io/podcliqueset-replica-index: "0"
      grove.io/podgang: reasoner-lar-1632-0-decodeworker-0
      nvidia.com/dynamo-component: DecodeWorker
      nvidia.com/dynamo-component-type: decode
      nvidia.com/dynamo-graph-deployment-name: reasoner-large-disagg
      nvidia.com/dynamo-namespace: research-reasoner-large-disagg
      nvidia.com/dynamo-sub-component-type: decode
      nvidia.com/selector: reasoner-large-disagg-decodeworker
    resourceVersion: "297"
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
    name: reasoner-lar-1632-0-frontend
    namespace: demo
    uid: "0b26c4fa-a8db-46f3-8dfa-89aff4eb1ca1"
    generation: 1
    ownerReferences:
    - uid: ba560c08-27dc-4d66-a1d9-8c911c563d7f
      controller: true
      apiVersion: grove.io/v1alpha1
      kind: PodCliqueSet
      name: reasoner-lar-1632
    creationTimestamp: "2026-12-27T12:42:10Z"
    finalizers:
    - grove.io/podclique.grove.io
    labels:
      app.kubernetes.io/component: pcs-podclique
      app.kubernetes.io/managed-by: grove-operator
      app.kubernetes.io/name: reasoner-lar-1632-0-frontend
      app.kubernetes.io/part-of: reasoner-lar-1632
      grove.io/pod-template-hash: "89d95b4667fc9fd849b"
      grove.io/podcliqueset-replica-index: "0"
      grove.io/podgang: reasoner-lar-1632-0
      nvidia.com/dynamo-component: Frontend
      nvidia.com/dynamo-component-type: frontend
      nvidia.com/dynamo-graph-deployment-name: reasoner-large-disagg
      nvidia.com/dynamo-namespace: research-reasoner-large-disagg
      nvidia.com/selector: reasoner-large-disagg-frontend
    resourceVersion: "289"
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
- apiVersion: kueue.x-k8s.io/v1beta2
  kind: Workload
  metadata:
    name: leaderworkerset-llm-0-50336
    namespace: serving
    uid: "8109dac6-29b2-49e2-b062-8bd766550338"
    annotations:
      kueue.x-k8s.io/component-workload-index: "0"
    generation: 1
    creationTimestamp: "2026-12-27T12:42:42Z"
    finalizers:
    - kueue.x-k8s.io/resource-in-use
    ownerReferences:
    - apiVersion: leaderworkerset.x-k8s.io/v1
      kind: LeaderWorkerSet
      name: llm
      uid: "21ddf42a-1058-4d0c-a41f-3605c5cfaa69"
    labels:
      kueue.x-k8s.io/job-uid: "21ddf42a-1058-4d0c-a41f-3605c5cfaa69"
    resourceVersion: "337"
  spec:
    podSets:
    - count: 1
      template:
        spec:
          containers:
          - {}
      name: leader
    - count: 1
      template:
        spec:
          containers:
          - {}
      name: worker
    queueName: gpus
  status:
    conditions:
    - type: QuotaReserved
      status: "True"
      reason: QuotaReserved
      message: Quota reserved
      lastTransitionTime: "2026-12-27T12:42:42.610Z"
    - type: Admitted
      status: "True"
      reason: Admitted
      message: The workload is admitted
      lastTransitionTime: "2026-12-27T12:42:42.610Z"
- apiVersion: nvidia.com/v1alpha1
  kind: GPUCluster
  metadata:
    name: gpu-cluster
    uid: "31bc993b-67c9-491b-a0ec-a084a3d7d825"
    generation: 1
    creationTimestamp: "2026-12-27T12:42:29Z"
    finalizers:
    - gpucluster.nvidia.com/dra-resourceclaim
    resourceVersion: "390"
  spec:
    draDriver: {}
  status:
    state: ready
    namespace: gpu-operator
    conditions:
    - type: Ready
      status: "True"
      reason: Reconciled
      message: All resources have been successfully reconciled
      lastTransitionTime: "2026-12-27T12:42:46Z"
    - type: Error
      status: "False"
      reason: Ready
      message: ""
      lastTransitionTime: "2026-12-27T12:42:46Z"
- apiVersion: resource.nvidia.com/v1beta1
  kind: ComputeDomain
  metadata:
    name: chat-0-a
    namespace: serving
    uid: "9b4d13e6-14fd-44cb-9275-15a1d7cadc03"
    generation: 1
    creationTimestamp: "2026-12-27T12:42:40Z"
    finalizers:
    - grove.io/computedomain-finalizer
    ownerReferences:
    - apiVersion: grove.io/v1alpha1
      kind: PodCliqueSet
      name: chat
      uid: "1c0af5d6-2d81-4762-b22b-ca78dc388179"
      controller: true
    labels:
      app.kubernetes.io/component: pcs-computedomain
      app.kubernetes.io/managed-by: grove-operator
      app.kubernetes.io/name: chat-0-a
      app.kubernetes.io/part-of: chat
      grove.io/mnnvl-group: a
      grove.io/podcliqueset-replica-index: "0"
    resourceVersion: "326"
  spec:
    numNodes: 0
    channel:
      resourceClaimTemplate:
        name: chat-0-a
- apiVersion: resource.k8s.io/v1
  kind: ResourceClaimTemplate
  metadata:
    name: nvidia-dra-validator-gpu
    namespace: gpu-operator
    uid: "9b101e6e-6ff1-4483-a505-74b555408e92"
    creationTimestamp: "2026-12-27T12:42:43Z"
    ownerReferences:
    - apiVersion: nvidia.com/v1alpha1
      kind: GPUCluster
      name: gpu-cluster
      uid: "31bc993b-67c9-491b-a0ec-a084a3d7d825"
      controller: true
    labels:
      nvidia.com/gpu-operator.state: state-dra-validation
    resourceVersion: "358"
    annotations:
      muster.dev/applied-digest: "91b18326c009f31dcfb4"
  spec:
    spec:
      devices:
        requests:
        - exactly:
            deviceClassName: gpu.nvidia.com
- apiVersion: resource.k8s.io/v1
  kind: DeviceClass
  metadata:
    name: gpu.nvidia.com
    uid: "8443a504-2026-4890-8bcf-761eb75cc24c"
    generation: 1
    creationTimestamp: "2026-12-27T12:42:43Z"
    ownerReferences:
    - apiVersion: nvidia.com/v1alpha1
      kind: GPUCluster
      name: gpu-cluster
      uid: "31bc993b-67c9-491b-a0ec-a084a3d7d825"
      controller: true
    labels:
      nvidia.com/gpu-operator.state: state-dra-driver
    resourceVersion: "356"
    annotations:
      muster.dev/applied-digest: db6279fcc907bae69202
  spec:
    selectors:
    - cel:
        expression: device.driver == 'gpu.nvidia.com' && device.attributes['gpu.nvidia.com'].type == 'gpu'
- apiVersion: resource.k8s.io/v1
  kind: DeviceClass
  metadata:
    name: mig.nvidia.com
    uid: "88fa5742-8408-43f6-97f6-9ebe4d332b50"
    generation: 1
    creationTimestamp: "2026-12-27T12:42:43Z"
    ownerReferences:
    - apiVersion: nvidia.com/v1alpha1
      kind: GPUCluster
      name: gpu-cluster
      uid: "31bc993b-67c9-491b-a0ec-a084a3d7d825"
      controller: true
    labels:
      nvidia.com/gpu-operator.state: state-dra-driver
    resourceVersion: "354"
    annotations:
      muster.dev/applied-digest: "38a9aa867216843d1b09"
  spec:
    selectors:
    - cel:
        expression: device.driver == 'gpu.nvidia.com' && device.attributes['gpu.nvidia.com'].type == 'mig'
- apiVersion: resource.k8s.io/v1
  kind: DeviceClass
  metadata:
    name: vfio.gpu.nvidia.com
    uid: b8e548ec-f9ff-47cb-9292-a936534d0bb0
    generation: 1
    creationTimestamp: "2026-12-27T12:42:43Z"
    ownerReferences:
    - apiVersion: nvidia.com/v1alpha1
      kind: GPUCluster
      name: gpu-cluster
      uid: "31bc993b-67c9-491b-a0ec-a084a3d7d825"
      controller: true
    labels:
      nvidia.com/gpu-operator.state: state-dra-driver
    resourceVersion: "355"
    annotations:
      muster.dev/applied-digest: "50f95f7f389fc5b78837"
  spec:
    selectors:
    - cel:
        expression: device.driver == 'gpu.nvidia.com' && device.attributes['gpu.nvidia.com'].type == 'vfio'
- apiVersion: v1
  kind: Pod
  metadata:
    name: reasoner-lar-1632-0-decodeworker-0-decodeworker-ldr-frmhr
    namespace: demo
    uid: "8fd50804-5945-4a6f-8c91-e12ba8e2151f"
    labels:
      app.kubernetes.io/component: pcsg-podclique
      app.kubernetes.io/managed-by: grove-operator
      app.kubernetes.io/name: reasoner-lar-1632-0-decodeworker-0-decodeworker-ldr
      app.kubernetes.io/part-of: reasoner-lar-1632
      grove.io/pod-template-hash: fc5f759564b56c45b96
      grove.io/podclique: reasoner-lar-1632-0-decodeworker-0-decodeworker-ldr
      grove.io/podclique-pod-index: "0"
      grove.io/podcliquescalinggroup: reasoner-lar-1632-0-decodeworker
      grove.io/podcliquescalinggroup-replica-index: "0"
      grove.io/podcliqueset-replica-index: "0"
      grove.io/podgang: reasoner-lar-1632-0
      nvidia.com/dynamo-component: DecodeWorker
      nvidia.com/dynamo-component-type: decode
      nvidia.com/dynamo-graph-deployment-name: reasoner-large-disagg
      nvidia.com/dynamo-namespace: research-reasoner-large-disagg
      nvidia.com/dynamo-sub-component-type: decode
      nvidia.com/selector: reasoner-large-disagg-decodeworker
    ownerReferences:
    - kind: PodClique
      name: reasoner-lar-1632-0-decodeworker-0-decodeworker-ldr
      controller: true
      uid: cd67ad70-ec43-4201-a414-586449fbba8e
      apiVersion: grove.io/v1alpha1
    generation: 1
    creationTimestamp: "2026-12-27T12:42:11Z"
    resourceVersion: "294"
  spec:
    tolerations:
    - key: node.kubernetes.io/not-ready
      operator: Exists
      effect: NoExecute
    - key: node.kubernetes.io/unreachable
      operator: Exists
      effect: NoExecute
    nodeName: gpu-c9tr
    containers:
    - name: main
      resources:
        limits:
          nvidia.com/gpu: "8"
        requests:
          nvidia.com/gpu: "8"
    schedulerName: default-scheduler
    restartPolicy: Always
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
      lastState: {}
- apiVersion: v1
  kind: Pod
  metadata:
    name: reasoner-lar-1632-0-decodeworker-0-decodeworker-wkr-cqd8x
    namespace: demo
    uid: "0efa39af-1929-4f94-b865-b69c7f366ba7"
    labels:
      app.kubernetes.io/component: pcsg-podclique
      app.kubernetes.io/managed-by: grove-operator
      app.kubernetes.io/name: reasoner-lar-1632-0-decodeworker-0-decodeworker-wkr
      app.kubernetes.io/part-of: reasoner-lar-1632
      grove.io/pod-template-hash: ff7bcd566d67d64c658
      grove.io/podclique: reasoner-lar-1632-0-decodeworker-0-decodeworker-wkr
      grove.io/podclique-pod-index: "0"
      grove.io/podcliquescalinggroup: reasoner-lar-1632-0-decodeworker
      grove.io/podcliquescalinggroup-replica-index: "0"
      grove.io/podcliqueset-replica-index: "0"
      grove.io/podgang: reasoner-lar-1632-0
      nvidia.com/dynamo-component: DecodeWorker
      nvidia.com/dynamo-component-type: decode
      nvidia.com/dynamo-graph-deployment-name: reasoner-large-disagg
      nvidia.com/dynamo-namespace: research-reasoner-large-disagg
      nvidia.com/dynamo-sub-component-type: decode
      nvidia.com/selector: reasoner-large-disagg-decodeworker
    ownerReferences:
    - kind: PodClique
      name: reasoner-lar-1632-0-decodeworker-0-decodeworker-wkr
      controller: true
      uid: "1d9be431-3057-4a23-ad20-f396e9ea4c3c"
      apiVersion: grove.io/v1alpha1
    generation: 1
    creationTimestamp: "2026-12-27T12:42:11Z"
    resourceVersion: "295"
  spec:
    tolerations:
    - key: node.kubernetes.io/not-ready
      operator: Exists
      effect: NoExecute
    - key: node.kubernetes.io/unreachable
      operator: Exists
      effect: NoExecute
    nodeName: gpu-6fkc
    containers:
    - name: main
      resources:
        limits:
          nvidia.com/gpu: "8"
        requests:
          nvidia.com/gpu: "8"
    schedulerName: default-scheduler
    restartPolicy: Always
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
      lastState: {}
- apiVersion: v1
  kind: Pod
  metadata:
    name: reasoner-lar-1632-0-decodeworker-1-decodeworker-ldr-7ttbz
    namespace: demo
    uid: e6cd7243-4393-4b33-8d7e-bb94e840dad8
    labels:
      app.kubernetes.io/component: pcsg-podclique
      app.kubernetes.io/managed-by: grove-operator
      app.kubernetes.io/name: reasoner-lar-1632-0-decodeworker-1-decodeworker-ldr
      app.kubernetes.io/part-of: reasoner-lar-1632
      grove.io/base-podgang: reasoner-lar-1632-0
      grove.io/pod-template-hash: fc5f759564b56c45b96
      grove.io/podclique: reasoner-lar-1632-0-decodeworker-1-decodeworker-ldr
      grove.io/podclique-pod-index: "0"
      grove.io/podcliquescalinggroup: reasoner-lar-1632-0-decodeworker
      grove.io/podcliquescalinggroup-replica-index: "1"
      grove.io/podcliqueset-replica-index: "0"
      grove.io/podgang: reasoner-lar-1632-0-decodeworker-0
      nvidia.com/dynamo-component: DecodeWorker
      nvidia.com/dynamo-component-type: decode
      nvidia.com/dynamo-graph-deployment-name: reasoner-large-disagg
      nvidia.com/dynamo-namespace: research-reasoner-large-disagg
      nvidia.com/dynamo-sub-component-type: decode
      nvidia.com/selector: reasoner-large-disagg-decodeworker
    ownerReferences:
    - kind: PodClique
      name: reasoner-lar-1632-0-decodeworker-1-decodeworker-ldr
      controller: true
      uid: "4bfd9d3b-6ee7-4435-ac77-f596a12cde29"
      apiVersion: grove.io/v1alpha1
    generation: 1
    creationTimestamp: "2026-12-27T12:42:12Z"
    resourceVersion: "298"
  spec:
    tolerations:
    - key: node.kubernetes.io/not-ready
      operator: Exists
      effect: NoExecute
    - key: node.kubernetes.io/unreachable
      operator: Exists
      effect: NoExecute
    nodeName: gpu-qj22
    containers:
    - name: main
      resources:
        limits:
          nvidia.com/gpu: "8"
        requests:
          nvidia.com/gpu: "8"
    schedulerName: default-scheduler
    restartPolicy: Always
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
      lastState: {}
- apiVersion: v1
  kind: Pod
  metadata:
    name: reasoner-lar-1632-0-decodeworker-1-decodeworker-wkr-hfrqs
    namespace: demo
    uid: "49432d6a-5872-4e89-8c66-8391d3763f4e"
    labels:
      app.kubernetes.io/component: pcsg-podclique
      app.kubernetes.io/managed-by: grove-operator
      app.kubernetes.io/name: reasoner-lar-1632-0-decodeworker-1-decodeworker-wkr
      app.kubernetes.io/part-of: reasoner-lar-1632
      grove.io/base-podgang: reasoner-lar-1632-0
      grove.io/pod-template-hash: ff7bcd566d67d64c658
      grove.io/podclique: reasoner-lar-1632-0-decodeworker-1-decodeworker-wkr
      grove.io/podclique-pod-index: "0"
      grove.io/podcliquescalinggroup: reasoner-lar-1632-0-decodeworker
      grove.io/podcliquescalinggroup-replica-index: "1"
      grove.io/podcliqueset-replica-index: "0"
      grove.io/podgang: reasoner-lar-1632-0-decodeworker-0
      nvidia.com/dynamo-component: DecodeWorker
      nvidia.com/dynamo-component-type: decode
      nvidia.com/dynamo-graph-deployment-name: reasoner-large-disagg
      nvidia.com/dynamo-namespace: research-reasoner-large-disagg
      nvidia.com/dynamo-sub-component-type: decode
      nvidia.com/selector: reasoner-large-disagg-decodeworker
    ownerReferences:
    - kind: PodClique
      name: reasoner-lar-1632-0-decodeworker-1-decodeworker-wkr
      controller: true
      uid: "2049dbfe-003f-4169-b93f-e421bc7b640a"
      apiVersion: grove.io/v1alpha1
    generation: 1
    creationTimestamp: "2026-12-27T12:42:12Z"
    resourceVersion: "299"
  spec:
    tolerations:
    - key: node.kubernetes.io/not-ready
      operator: Exists
      effect: NoExecute
    - key: node.kubernetes.io/unreachable
      operator: Exists
      effect: NoExecute
    nodeName: gpu-8bp6
    containers:
    - name: main
      resources:
        limits:
          nvidia.com/gpu: "8"
        requests:
          nvidia.com/gpu: "8"
    schedulerName: default-scheduler
    restartPolicy: Always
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
      lastState: {}
- apiVersion: v1
  kind: Pod
  metadata:
    name: reasoner-lar-1632-0-frontend-s7vdp
    namespace: demo
    uid: "61a44870-a57b-4c8b-8a7e-b93e6fc8fa6e"
    labels:
      app.kubernetes.io/component: pcs-podclique
      app.kubernetes.io/managed-by: grove-operator
      app.kubernetes.io/name: reasoner-lar-1632-0-frontend
      app.kubernetes.io/part-of: reasoner-lar-1632
      grove.io/pod-template-hash: "89d95b4667fc9fd849b"
      grove.io/podclique: reasoner-lar-1632-0-frontend
      grove.io/podclique-pod-index: "0"
      grove.io/podcliqueset-replica-index: "0"
      grove.io/podgang: reasoner-lar-1632-0
      nvidia.com/dynamo-component: Frontend
      nvidia.com/dynamo-component-type: frontend
      nvidia.com/dynamo-graph-deployment-name: reasoner-large-disagg
      nvidia.com/dynamo-namespace: research-reasoner-large-disagg
      nvidia.com/selector: reasoner-large-disagg-frontend
    ownerReferences:
    - kind: PodClique
      name: reasoner-lar-1632-0-frontend
      controller: true
      uid: "0b26c4fa-a8db-46f3-8dfa-89aff4eb1ca1"
      apiVersion: grove.io/v1alpha1
    generation: 1
    creationTimestamp: "2026-12-27T12:42:10Z"
    resourceVersion: "291"
  spec:
    tolerations:
    - key: node.kubernetes.io/not-ready
      operator: Exists
      effect: NoExecute
    - key: node.kubernetes.io/unreachable
      operator: Exists
      effect: NoExecute
    nodeName: cpu-mmwr
    containers:
    - name: main
      resources: {}
    schedulerName: default-scheduler
    restartPolicy: Always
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
      lastState: {}
- apiVersion: v1
  kind: Pod
  metadata:
    name: nvidia-dra-driver-kubelet-plugin-9x8nz
    namespace: gpu-operator
    uid: "9a0e4742-b5d6-4a7d-a27f-47c3626046b1"
    labels:
      app: nvidia-dra-driver-kubelet-plugin
      app.kubernetes.io/component: nvidia-dra-driver-kubelet-plugin
      app.kubernetes.io/name: nvidia-dra-driver
      controller-revision-hash: fc64bf79c
      pod-template-generation: "1"
    ownerReferences:
    - kind: DaemonSet
      name: nvidia-dra-driver-kubelet-plugin
      controller: true
      uid: a60a8b2b-4059-48b4-bfaa-f60c5882bd6f
      apiVersion: apps/v1
    generation: 1
    creationTimestamp: "2026-12-27T12:42:44Z"
    resourceVersion: "379"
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
    tolerations:
    - key: node.kubernetes.io/not-ready
      operator: Exists
      effect: NoExecute
    - key: node.kubernetes.io/unreachable
      operator: Exists
      effect: NoExecute
    - key: node.kubernetes.io/disk-pressure
      operator: Exists
      effect: NoSchedule
    - key: node.kubernetes.io/memory-pressure
      operator: Exists
      effect: NoSchedule
    - key: node.kubernetes.io/pid-pressure
      operator: Exists
      effect: NoSchedule
    - key: node.kubernetes.io/unschedulable
      operator: Exists
      effect: NoSchedule
    nodeName: gpu-1
    containers:
    - name: gpus
      resources: {}
    initContainers:
    - resources: {}
      name: driver-validation
    schedulerName: default-scheduler
    restartPolicy: Always
    volumes:
    - {}
    - {}
    - {}
    - {}
    - {}
    - {}
  status:
    initContainerStatuses:
    - name: driver-validation
      state:
        terminated:
          exitCode: 0
          reason: Completed
          startedAt: "2026-12-27T12:42:45Z"
          finishedAt: "2026-12-27T12:42:45Z"
      image: registry.example/gpu-operator:4
      ready: true
      started: false
      restartCount: 0
      lastState: {}
    conditions:
    - type: PodScheduled
      status: "True"
      lastTransitionTime: "2026-12-27T12:42:45Z"
    - type: PodReadyToStartContainers
      status: "True"
    - type: Initialized
      status: "True"
    - type: Ready
      status: "True"
      lastTransitionTime: "2026-12-27T12:42:45Z"
    phase: Running
    containerStatuses:
    - name: gpus
      image: registry.example/dra-driver:1
      ready: true
      started: true
      restartCount: 0
      state:
        running:
          startedAt: "2026-12-27T12:42:45Z"
      lastState: {}
- apiVersion: v1
  kind: Pod
  metadata:
    name: nvidia-dra-validator-bf8xr
    namespace: gpu-operator
    uid: "27419a74-f66b-4f5d-aa33-7d6a5101c9ab"
    labels:
      app: nvidia-operator-validator
      app.kubernetes.io/component: nvidia-dra-validator
      app.kubernetes.io/name: nvidia-dra-validator
      controller-revision-hash: "58ff6c8f59"
      pod-template-generation: "1"
    ownerReferences:
    - kind: DaemonSet
      name: nvidia-dra-validator
      controller: true
      uid: c94a3996-19af-4b01-a775-f5be14e34327
      apiVersion: apps/v1
    generation: 1
    creationTimestamp: "2026-12-27T12:42:44Z"
    resourceVersion: "387"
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
    tolerations:
    - key: node.kubernetes.io/not-ready
      operator: Exists
      effect: NoExecute
    - key: node.kubernetes.io/unreachable
      operator: Exists
      effect: NoExecute
    - key: node.kubernetes.io/disk-pressure
      operator: Exists
      effect: NoSchedule
    - key: node.kubernetes.io/memory-pressure
      operator: Exists
      effect: NoSchedule
    - key: node.kubernetes.io/pid-pressure
      operator: Exists
      effect: NoSchedule
    - key: node.kubernetes.io/unschedulable
      operator: Exists
      effect: NoSchedule
    nodeName: gpu-1
    containers:
    - name: nvidia-dra-validator
      resources: {}
    resourceClaims:
    - name: validation-gpu
      resourceClaimTemplateName: nvidia-dra-validator-gpu
    initContainers:
    - resources: {}
      name: gpu-validation
    schedulerName: default-scheduler
    restartPolicy: Always
  status:
    initContainerStatuses:
    - name: gpu-validation
      state:
        terminated:
          exitCode: 0
          reason: Completed
          startedAt: "2026-12-27T12:42:46Z"
          finishedAt: "2026-12-27T12:42:46Z"
      image: registry.example/gpu-operator:4
      ready: true
      started: false
      restartCount: 0
      lastState: {}
    resourceClaimStatuses:
    - name: validation-gpu
      resourceClaimName: nvidia-dra-validator-bf8xr-validation-gpu-jqhmh
    conditions:
    - type: PodScheduled
      status: "True"
      lastTransitionTime: "2026-12-27T12:42:46Z"
    - type: PodReadyToStartContainers
      status: "True"
    - type: Initialized
      status: "True"
    - type: Ready
      status: "True"
      lastTransitionTime: "2026-12-27T12:42:46Z"
    phase: Running
    containerStatuses:
    - name: nvidia-dra-validator
      image: registry.example/gpu-operator:4
      ready: true
      started: true
      restartCount: 0
      state:
        running:
          startedAt: "2026-12-27T12:42:46Z"
      lastState: {}
- apiVersion: v1
  kind: Pod
  metadata:
    name: llm-0
    namespace: serving
    uid: "0650c739-50cc-4dea-be19-4ebc8d5eef15"
    labels:
      apps.kubernetes.io/pod-index: "0"
      controller-revision-hash: llm-84cb8967b8
      kueue.x-k8s.io/managed: "true"
      kueue.x-k8s.io/queue-name: gpus
      leaderworkerset.sigs.k8s.io/group-index: "0"
      leaderworkerset.sigs.k8s.io/name: llm
      leaderworkerset.sigs.k8s.io/template-revision-hash: "466c722729"
      leaderworkerset.sigs.k8s.io/worker-index: "0"
      statefulset.kubernetes.io/pod-name: llm-0
    ownerReferences:
    - kind: StatefulSet
      name: llm
      controller: true
      uid: "259d96f2-2657-46ff-8a31-391568e77613"
      apiVersion: apps/v1
    generation: 2
    creationTimestamp: "2026-12-27T12:42:30Z"
    annotations:
      leaderworkerset.sigs.k8s.io/size: "2"
      kueue.x-k8s.io/prebuilt-workload-name: leaderworkerset-llm-0-50336
      kueue.x-k8s.io/pod-group-name: leaderworkerset-llm-0-50336
      kueue.x-k8s.io/pod-suspending-parent: leaderworkerset.x-k8s.io/leaderworkerset
    resourceVersion: "341"
  spec:
    tolerations:
    - key: node.kubernetes.io/not-ready
      operator: Exists
      effect: NoExecute
    - key: node.kubernetes.io/unreachable
      operator: Exists
      effect: NoExecute
    nodeName: gpu-1
    containers:
    - name: leader
      resources: {}
    schedulerName: default-scheduler
    restartPolicy: Always
  status:
    conditions:
    - type: PodScheduled
      status: "True"
      lastTransitionTime: "2026-12-27T12:42:42Z"
    - type: PodReadyToStartContainers
      status: "True"
    - type: Initialized
      status: "True"
    - type: Ready
      status: "True"
      lastTransitionTime: "2026-12-27T12:42:42Z"
    phase: Running
    containerStatuses:
    - name: leader
      image: vllm/vllm-openai
      ready: true
      started: true
      restartCount: 0
      state:
        running:
          startedAt: "2026-12-27T12:42:42Z"
      lastState: {}
- apiVersion: v1
  kind: Pod
  metadata:
    name: llm-0-1
    namespace: serving
    uid: "5e49b5d3-50a7-4691-b597-ada0ff0f1fce"
    labels:
      apps.kubernetes.io/pod-index: "1"
      controller-revision-hash: llm-0-576dc9bc97
      kueue.x-k8s.io/managed: "true"
      kueue.x-k8s.io/queue-name: gpus
      leaderworkerset.sigs.k8s.io/group-index: "0"
      leaderworkerset.sigs.k8s.io/name: llm
      leaderworkerset.sigs.k8s.io/template-revision-hash: "466c722729"
      statefulset.kubernetes.io/pod-name: llm-0-1
    ownerReferences:
    - kind: StatefulSet
      name: llm-0
      controller: true
      uid: "7b1767a1-c977-49ae-a537-2823fb2a1b4a"
      apiVersion: apps/v1
    generation: 2
    creationTimestamp: "2026-12-27T12:42:31Z"
    annotations:
      leaderworkerset.sigs.k8s.io/size: "2"
      kueue.x-k8s.io/prebuilt-workload-name: leaderworkerset-llm-0-50336
      kueue.x-k8s.io/pod-group-name: leaderworkerset-llm-0-50336
      kueue.x-k8s.io/pod-suspending-parent: leaderworkerset.x-k8s.io/leaderworkerset
      leaderworkerset.sigs.k8s.io/leader-name: llm-0
    resourceVersion: "357"
  spec:
    tolerations:
    - key: node.kubernetes.io/not-ready
      operator: Exists
      effect: NoExecute
    - key: node.kubernetes.io/unreachable
      operator: Exists
      effect: NoExecute
    nodeName: gpu-1
    containers:
    - name: worker
      resources: {}
    schedulerName: default-scheduler
    restartPolicy: Always
  status:
    conditions:
    - type: PodScheduled
      status: "True"
      lastTransitionTime: "2026-12-27T12:42:42Z"
    - type: PodReadyToStartContainers
      status: "True"
    - type: Initialized
      status: "True"
    - type: Ready
      status: "True"
      lastTransitionTime: "2026-12-27T12:42:43Z"
    phase: Running
    containerStatuses:
    - name: worker
      image: vllm/vllm-openai
      ready: true
      started: true
      restartCount: 0
      state:
        running:
          startedAt: "2026-12-27T12:42:43Z"
      lastState: {}
- apiVersion: v1
  kind: Node
  metadata:
    name: gpu-1
    uid: "0708df4c-e525-48f6-8e2d-ccfa0fc5f2a9"
    labels:
      feature.node.kubernetes.io/pci-10de.present: "true"
      kubernetes.io/arch: amd64
      kubernetes.io/hostname: gpu-1
      kubernetes.io/os: linux
      nvidia.com/gpu.deploy.dcgm-dra: "true"
      nvidia.com/gpu.deploy.dcgm-exporter-dra: "true"
      nvidia.com/gpu.deploy.dra-driver: "true"
      nvidia.com/gpu.deploy.dra-validator: "true"
      nvidia.com/gpu.deploy.driver: "true"
      nvidia.com/gpu.present: "true"
    creationTimestamp: "2026-12-27T12:42:04Z"
    resourceVersion: "331"
  spec: {}
  status:
    allocatable:
      cpu: "256"
      ephemeral-storage: "10Ti"
      memory: "2Ti"
      pods: "250"
    conditions:
    - type: Ready
      status: "True"
      reason: KubeletReady
      message: kubelet is posting ready status
      lastTransitionTime: "2026-12-27T12:42:04Z"
- apiVersion: apps/v1
  kind: StatefulSet
  metadata:
    name: llm
    namespace: serving
    uid: "259d96f2-2657-46ff-8a31-391568e77613"
    ownerReferences:
    - uid: "21ddf42a-1058-4d0c-a41f-3605c5cfaa69"
      apiVersion: leaderworkerset.x-k8s.io/v1
      kind: LeaderWorkerSet
      name: llm
      controller: true
    generation: 1
    creationTimestamp: "2026-12-27T12:42:29Z"
    labels:
      kueue.x-k8s.io/queue-name: gpus
      leaderworkerset.sigs.k8s.io/name: llm
      leaderworkerset.sigs.k8s.io/template-revision-hash: "466c722729"
      leaderworkerset.sigs.k8s.io/worker-index: "0"
    resourceVersion: "347"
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
      metadata:
        annotations:
          kueue.x-k8s.io/pod-suspending-parent: leaderworkerset.x-k8s.io/leaderworkerset
  status:
    observedGeneration: 1
    replicas: 1
    readyReplicas: 1
    availableReplicas: 1
    updatedReplicas: 1
    currentRevision: llm-84cb8967b8
    updateRevision: llm-84cb8967b8
- apiVersion: apps/v1
  kind: StatefulSet
  metadata:
    name: llm-0
    namespace: serving
    uid: "7b1767a1-c977-49ae-a537-2823fb2a1b4a"
    ownerReferences:
    - uid: "0650c739-50cc-4dea-be19-4ebc8d5eef15"
      apiVersion: v1
      kind: Pod
      name: llm-0
      controller: true
    generation: 1
    creationTimestamp: "2026-12-27T12:42:31Z"
    labels:
      kueue.x-k8s.io/queue-name: gpus
      leaderworkerset.sigs.k8s.io/group-index: "0"
      leaderworkerset.sigs.k8s.io/name: llm
      leaderworkerset.sigs.k8s.io/template-revision-hash: "466c722729"
    resourceVersion: "359"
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
      metadata:
        annotations:
          kueue.x-k8s.io/pod-suspending-parent: leaderworkerset.x-k8s.io/leaderworkerset
  status:
    observedGeneration: 1
    replicas: 1
    readyReplicas: 1
    availableReplicas: 1
    updatedReplicas: 1
    currentRevision: llm-0-576dc9bc97
    updateRevision: llm-0-576dc9bc97
- apiVersion: apps/v1
  kind: DaemonSet
  metadata:
    name: nvidia-dra-driver-kubelet-plugin
    namespace: gpu-operator
    uid: a60a8b2b-4059-48b4-bfaa-f60c5882bd6f
    labels:
      app: nvidia-dra-driver-kubelet-plugin
      app.kubernetes.io/component: nvidia-dra-driver-kubelet-plugin
      app.kubernetes.io/name: nvidia-dra-driver
      nvidia.com/gpu-operator.state: state-dra-driver
    generation: 1
    creationTimestamp: "2026-12-27T12:42:44Z"
    ownerReferences:
    - apiVersion: nvidia.com/v1alpha1
      kind: GPUCluster
      name: gpu-cluster
      uid: "31bc993b-67c9-491b-a0ec-a084a3d7d825"
      controller: true
    resourceVersion: "383"
    annotations:
      muster.dev/applied-digest: c4bacf9af3274a3556de
  spec:
    template:
      spec:
        nodeSelector:
          nvidia.com/gpu.deploy.dra-driver: "true"
        affinity:
          nodeAffinity:
            requiredDuringSchedulingIgnoredDuringExecution:
              nodeSelectorTerms:
              - matchExpressions:
                - key: feature.node.kubernetes.io/pci-10de.present
                  operator: In
                  values:
                  - "true"
              - matchExpressions:
                - key: feature.node.kubernetes.io/cpu-model.vendor_id
                  operator: In
                  values:
                  - NVIDIA
              - matchExpressions:
                - key: nvidia.com/gpu.present
                  operator: In
                  values:
                  - "true"
        containers:
        - name: gpus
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
    uid: c94a3996-19af-4b01-a775-f5be14e34327
    labels:
      app: nvidia-dra-validator
      app.kubernetes.io/component: nvidia-dra-validator
      app.kubernetes.io/name: nvidia-dra-validator
      nvidia.com/gpu-operator.state: state-dra-validation
    generation: 1
    creationTimestamp: "2026-12-27T12:42:44Z"
    ownerReferences:
    - apiVersion: nvidia.com/v1alpha1
      kind: GPUCluster
      name: gpu-cluster
      uid: "31bc993b-67c9-491b-a0ec-a084a3d7d825"
      controller: true
    resourceVersion: "389"
    annotations:
      muster.dev/applied-digest: "3daf5990b40ff10b5750"
  spec:
    template:
      spec:
        nodeSelector:
          nvidia.com/gpu.deploy.dra-validator: "true"
        affinity:
          nodeAffinity:
            requiredDuringSchedulingIgnoredDuringExecution:
              nodeSelectorTerms:
              - matchExpressions:
                - key: nvidia.com/gpu.present
                  operator: In
                  values:
                  - "true"
        containers:
        - name: nvidia-dra-validator
        resourceClaims:
        - name: validation-gpu
    updateStrategy:
      type: RollingUpdate
  status:
    desiredNumberScheduled: 1
    currentNumberScheduled: 1
    observedGeneration: 1
    updatedNumberScheduled: 1
    numberAvailable: 1
    numberMisscheduled: 0
- apiVersion: nvidia.com/v1beta1
  kind: DynamoGraphDeployment
  metadata:
    name: reasoner-large-disagg
    namespace: demo
    uid: ae0fef24-4983-4c02-9ef0-481f9d8f270c
    annotations:
      nvidia.com/current-worker-hash-v2: fbe8afd4
    generation: 1
    creationTimestamp: "2026-12-27T12:42:08Z"
    finalizers:
    - nvidia.com/finalizer
    resourceVersion: "327"
  spec:
    components:
    - name: Frontend
      type: frontend
    - name: DecodeWorker
      type: decode
      multinode:
        nodeCount: 2
  status:
    state: successful
    observedGeneration: 1
    conditions:
    - lastTransitionTime: "2026-12-27T12:42:40Z"
      message: All resources are ready
      reason: all_resources_are_ready
      status: "True"
      type: Ready
    components:
      DecodeWorker:
        componentKind: PodCliqueScalingGroup
        componentNames:
        - reasoner-lar-1632-0-decodeworker
        replicas: 2
        updatedReplicas: 2
        availableReplicas: 2
        scheduledReplicas: 2
        runtimeNamespace: demo-reasoner-large-disagg
      Frontend:
        componentKind: PodClique
        componentNames:
        - reasoner-lar-1632-0-frontend
        replicas: 1
        updatedReplicas: 1
        readyReplicas: 1
        scheduledReplicas: 1
        runtimeNamespace: demo-reasoner-large-disagg
- apiVersion: leaderworkerset.x-k8s.io/v1
  kind: LeaderWorkerSet
  metadata:
    name: llm
    namespace: serving
    uid: "21ddf42a-1058-4d0c-a41f-3605c5cfaa69"
    generation: 1
    labels:
      kueue.x-k8s.io/queue-name: gpus
    creationTimestamp: "2026-12-27T12:42:29Z"
    resourceVersion: "361"
  spec:
    replicas: 1
    leaderWorkerTemplate:
      size: 2
      leaderTemplate:
        spec:
          containers:
          - {}
        metadata:
          labels:
            kueue.x-k8s.io/queue-name: gpus
          annotations:
            kueue.x-k8s.io/pod-suspending-parent: leaderworkerset.x-k8s.io/leaderworkerset
            kueue.x-k8s.io/pod-group-serving: "true"
      workerTemplate:
        spec:
          containers:
          - {}
        metadata:
          labels:
            kueue.x-k8s.io/queue-name: gpus
          annotations:
            kueue.x-k8s.io/pod-suspending-parent: leaderworkerset.x-k8s.io/leaderworkerset
            kueue.x-k8s.io/pod-group-serving: "true"
            kueue.x-k8s.io/pod-index-offset: "1"
    rolloutStrategy:
      rollingUpdateConfiguration:
        maxSurge: 0
  status:
    observedGeneration: 1
    readyReplicas: 1
    conditions:
    - type: Available
      status: "True"
      lastTransitionTime: "2026-12-27T12:42:43.817Z"
    - type: UpdateInProgress
      status: "False"
    replicas: 1
    updatedReplicas: 1
kind: List
