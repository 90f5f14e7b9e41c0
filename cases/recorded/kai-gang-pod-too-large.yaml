apiVersion: v1
kind: List
items:
  - apiVersion: grove.io/v1alpha1
    kind: PodCliqueSet
    metadata:
      annotations: {}
      creationTimestamp: '2026-12-31T02:45:24Z'
      generation: 1
      labels:
        kai.scheduler/queue: big
      name: huge
      namespace: default
      uid: b8359874-4939-47ad-8203-452df95785d1
    spec:
      replicas: 1
      template:
        cliqueStartupType: CliqueStartupTypeAnyOrder
        cliques:
          - name: router
            spec:
              minAvailable: 1
              podSpec:
                containers:
                  - image: local.invalid/router:1
                    name: main
                    resources: {}
                restartPolicy: Always
                terminationGracePeriodSeconds: 30
              replicas: 1
              roleName: router
          - name: worker
            spec:
              minAvailable: 1
              podSpec:
                containers:
                  - image: local.invalid/engine:1
                    name: main
                    resources:
                      limits:
                        nvidia.com/gpu: '9'
                restartPolicy: Always
                terminationGracePeriodSeconds: 30
              replicas: 1
              roleName: worker
        headlessServiceConfig:
          publishNotReadyAddresses: true
        terminationDelay: 20s
    status:
      availableReplicas: 0
      currentGenerationHash: fd95968b89854987c79
      hpaPodSelector: app.kubernetes.io/managed-by=grove-operator,app.kubernetes.io/part-of=huge
      observedGeneration: 1
      replicas: 1
      updatedReplicas: 0
  - apiVersion: grove.io/v1alpha1
    kind: PodClique
    metadata:
      creationTimestamp: '2026-12-31T02:45:36Z'
      generation: 1
      labels:
        app.kubernetes.io/component: pcs-podclique
        app.kubernetes.io/managed-by: grove-operator
        app.kubernetes.io/name: huge-0-router
        app.kubernetes.io/part-of: huge
        grove.io/pod-template-hash: 85557d789bf99b87754
        grove.io/podcliqueset-replica-index: '0'
        grove.io/podgang: huge-0
      name: huge-0-router
      namespace: default
      ownerReferences:
        - apiVersion: grove.io/v1alpha1
          blockOwnerDeletion: true
          controller: true
          kind: PodCliqueSet
          name: huge
          uid: b8359874-4939-47ad-8203-452df95785d1
      uid: d54dc578-c28f-48cc-886c-d8a4542eceda
    spec:
      minAvailable: 1
      podSpec:
        containers:
          - image: local.invalid/router:1
            name: main
            resources: {}
        restartPolicy: Always
        terminationGracePeriodSeconds: 30
      replicas: 1
      roleName: router
    status:
      conditions:
        - lastTransitionTime: '2026-12-31T02:45:36Z'
          message: 'Insufficient scheduled pods. expected at least: 1, found: 0'
          reason: InsufficientScheduledPods
          status: 'False'
          type: PodCliqueScheduled
        - lastTransitionTime: '2026-12-31T02:45:36Z'
          message: Scheduled replicas (0) below MinAvailable (1)
          reason: ScheduledReplicasBelowMinAvailable
          status: 'True'
          type: MinAvailableBreached
      currentPodCliqueSetGenerationHash: fd95968b89854987c79
      currentPodTemplateHash: 85557d789bf99b87754
      hpaPodSelector: app.kubernetes.io/managed-by=grove-operator,app.kubernetes.io/part-of=huge,grove.io/podclique=huge-0-router
      observedGeneration: 1
      readyReplicas: 0
      replicas: 1
      scheduleGatedReplicas: 1
      scheduledReplicas: 0
      updateProgress:
        podCliqueSetGenerationHash: fd95968b89854987c79
        podTemplateHash: 85557d789bf99b87754
        updateEndedAt: '2026-12-31T02:45:36Z'
        updateStartedAt: '2026-12-31T02:45:36Z'
      updatedReplicas: 1
  - apiVersion: grove.io/v1alpha1
    kind: PodClique
    metadata:
      creationTimestamp: '2026-12-31T02:45:36Z'
      generation: 1
      labels:
        app.kubernetes.io/component: pcs-podclique
        app.kubernetes.io/managed-by: grove-operator
        app.kubernetes.io/name: huge-0-worker
        app.kubernetes.io/part-of: huge
        grove.io/pod-template-hash: b655d85689f46f5687b
        grove.io/podcliqueset-replica-index: '0'
        grove.io/podgang: huge-0
      name: huge-0-worker
      namespace: default
      ownerReferences:
        - apiVersion: grove.io/v1alpha1
          blockOwnerDeletion: true
          controller: true
          kind: PodCliqueSet
          name: huge
          uid: b8359874-4939-47ad-8203-452df95785d1
      uid: 7829b467-5ed7-409c-bcf2-ac412933fb90
    spec:
      minAvailable: 1
      podSpec:
        containers:
          - image: local.invalid/engine:1
            name: main
            resources:
              limits:
                nvidia.com/gpu: '9'
        restartPolicy: Always
        terminationGracePeriodSeconds: 30
      replicas: 1
      roleName: worker
    status:
      conditions:
        - lastTransitionTime: '2026-12-31T02:45:36Z'
          message: 'Insufficient scheduled pods. expected at least: 1, found: 0'
          reason: InsufficientScheduledPods
          status: 'False'
          type: PodCliqueScheduled
        - lastTransitionTime: '2026-12-31T02:45:36Z'
          message: Scheduled replicas (0) below MinAvailable (1)
          reason: ScheduledReplicasBelowMinAvailable
          status: 'True'
          type: MinAvailableBreached
      currentPodCliqueSetGenerationHash: fd95968b89854987c79
      currentPodTemplateHash: b655d85689f46f5687b
      hpaPodSelector: app.kubernetes.io/managed-by=grove-operator,app.kubernetes.io/part-of=huge,grove.io/podclique=huge-0-worker
      observedGeneration: 1
      readyReplicas: 0
      replicas: 1
      scheduleGatedReplicas: 1
      scheduledReplicas: 0
      updateProgress:
        podCliqueSetGenerationHash: fd95968b89854987c79
        podTemplateHash: b655d85689f46f5687b
        updateEndedAt: '2026-12-31T02:45:36Z'
        updateStartedAt: '2026-12-31T02:45:36Z'
      updatedReplicas: 1
  - apiVersion: scheduler.grove.io/v1alpha1
    kind: PodGang
    metadata:
      annotations: {}
      creationTimestamp: '2026-12-31T02:45:36Z'
      generation: 2
      labels:
        app.kubernetes.io/component: podgang
        app.kubernetes.io/managed-by: grove-operator
        app.kubernetes.io/part-of: huge
        grove.io/scheduler-name: kai-scheduler
        kai.scheduler/queue: big
      name: huge-0
      namespace: default
      ownerReferences:
        - apiVersion: grove.io/v1alpha1
          blockOwnerDeletion: true
          controller: true
          kind: PodCliqueSet
          name: huge
          uid: b8359874-4939-47ad-8203-452df95785d1
      uid: 5a158113-71cc-447a-ba14-e52f67c89f29
    spec:
      podgroups:
        - minReplicas: 1
          name: huge-0-router
          podReferences:
            - name: huge-0-router-ppbnf
              namespace: default
        - minReplicas: 1
          name: huge-0-worker
          podReferences:
            - name: huge-0-worker-p5wkz
              namespace: default
    status:
      conditions:
        - lastTransitionTime: '2026-12-31T02:45:37Z'
          message: PodGang is fully initialized
          reason: PodGangPodsCreated
          status: 'True'
          type: Initialized
      phase: Pending
  - apiVersion: scheduling.run.ai/v2alpha2
    kind: PodGroup
    metadata:
      annotations:
        kai.scheduler/skip-podgrouper: 'true'
      creationTimestamp: '2026-12-31T02:45:36Z'
      generation: 1
      labels:
        app.kubernetes.io/component: podgang
        app.kubernetes.io/managed-by: grove-operator
        app.kubernetes.io/part-of: huge
        grove.io/scheduler-name: kai-scheduler
        kai.scheduler/queue: big
      name: huge-0
      namespace: default
      ownerReferences:
        - apiVersion: scheduler.grove.io/v1alpha1
          blockOwnerDeletion: true
          controller: true
          kind: PodGang
          name: huge-0
          uid: 5a158113-71cc-447a-ba14-e52f67c89f29
      uid: c5ae5ae9-409a-4f86-87dd-bd0479023b96
    spec:
      minMember: 2
      queue: big
      subGroups:
        - minMember: 1
          name: huge-0-router
        - minMember: 1
          name: huge-0-worker
      topologyConstraint: {}
  - apiVersion: scheduling.run.ai/v2
    kind: Queue
    metadata:
      annotations: {}
      creationTimestamp: '2026-12-31T02:44:09Z'
      generation: 1
      name: big
      uid: 5cc93bbd-15b5-4980-b1db-379716eba76a
    spec:
      parentQueue: org
      resources:
        cpu:
          limit: -1
          overQuotaWeight: 1
          quota: -1
        gpu:
          limit: -1
          overQuotaWeight: 1
          quota: -1
        memory:
          limit: -1
          overQuotaWeight: 1
          quota: -1
  - apiVersion: scheduling.run.ai/v2
    kind: Queue
    metadata:
      annotations: {}
      creationTimestamp: '2026-12-31T02:44:09Z'
      generation: 1
      name: org
      uid: 255676ab-06d0-41a2-8b7d-c8e40f326c6e
    spec:
      parentQueue: ''
      resources:
        cpu:
          limit: -1
          overQuotaWeight: 1
          quota: -1
        gpu:
          limit: -1
          overQuotaWeight: 1
          quota: -1
        memory:
          limit: -1
          overQuotaWeight: 1
          quota: -1
  - apiVersion: v1
    kind: Pod
    metadata:
      annotations:
        kai.scheduler/skip-podgrouper: 'true'
        pod-group-name: huge-0
      creationTimestamp: '2026-12-31T02:45:36Z'
      generateName: huge-0-router-
      generation: 2
      labels:
        app.kubernetes.io/component: pcs-podclique
        app.kubernetes.io/managed-by: grove-operator
        app.kubernetes.io/name: huge-0-router
        app.kubernetes.io/part-of: huge
        grove.io/pod-template-hash: 85557d789bf99b87754
        grove.io/podclique: huge-0-router
        grove.io/podclique-pod-index: '0'
        grove.io/podcliqueset-replica-index: '0'
        grove.io/podgang: huge-0
        kai.scheduler/subgroup-name: huge-0-router
      name: huge-0-router-ppbnf
      namespace: default
      ownerReferences:
        - apiVersion: grove.io/v1alpha1
          blockOwnerDeletion: true
          controller: true
          kind: PodClique
          name: huge-0-router
          uid: d54dc578-c28f-48cc-886c-d8a4542eceda
      uid: a21ba52a-d111-4d65-838b-ccc6201a4c9f
    spec:
      schedulerName: kai-scheduler
      containers:
        - name: main
          image: local.invalid/router:1
          resources: {}
    status:
      conditions:
        - lastProbeTime: null
          lastTransitionTime: '2026-12-31T02:45:36Z'
          message: |-
            Unable to schedule podgroup: 3 Resources were not found for pod default/huge-0-worker-p5wkz due to: The pod default/huge-0-worker-p5wkz requires GPU: 9, CPU: 0 (cores), memory: 0 (GB), pods: 1. Max GPU resources available in a single node in the default node-pool is topped at 8. 
            Resources were not found for pod default/huge-0-worker-p5wkz due to: Scheduling conditions were not met for pod default/huge-0-worker-p5wkz:
            MaxNodePoolResources: The pod default/huge-0-worker-p5wkz requires GPU: 9, CPU: 0 (cores), memory: 0 (GB), pods: 1. Max GPU resources available in a single node in the default node-pool is topped at 8.
            .
          reason: Unschedulable
          status: 'False'
          type: PodScheduled
      phase: Pending
      qosClass: BestEffort
  - apiVersion: v1
    kind: Pod
    metadata:
      annotations:
        kai.scheduler/skip-podgrouper: 'true'
        pod-group-name: huge-0
      creationTimestamp: '2026-12-31T02:45:36Z'
      generateName: huge-0-worker-
      generation: 2
      labels:
        app.kubernetes.io/component: pcs-podclique
        app.kubernetes.io/managed-by: grove-operator
        app.kubernetes.io/name: huge-0-worker
        app.kubernetes.io/part-of: huge
        grove.io/pod-template-hash: b655d85689f46f5687b
        grove.io/podclique: huge-0-worker
        grove.io/podclique-pod-index: '0'
        grove.io/podcliqueset-replica-index: '0'
        grove.io/podgang: huge-0
        kai.scheduler/subgroup-name: huge-0-worker
      name: huge-0-worker-p5wkz
      namespace: default
      ownerReferences:
        - apiVersion: grove.io/v1alpha1
          blockOwnerDeletion: true
          controller: true
          kind: PodClique
          name: huge-0-worker
          uid: 7829b467-5ed7-409c-bcf2-ac412933fb90
      uid: 579eb532-135e-4552-830e-6dc59a59c4fc
    spec:
      schedulerName: kai-scheduler
      containers:
        - name: main
          image: local.invalid/engine:1
          resources:
            limits:
              nvidia.com/gpu: '9'
            requests:
              nvidia.com/gpu: '9'
    status:
      conditions:
        - lastProbeTime: null
          lastTransitionTime: '2026-12-31T02:45:36Z'
          message: |
            Scheduling conditions were not met for pod default/huge-0-worker-p5wkz:
            MaxNodePoolResources: The pod default/huge-0-worker-p5wkz requires GPU: 9, CPU: 0 (cores), memory: 0 (GB), pods: 1. Max GPU resources available in a single node in the default node-pool is topped at 8.
          reason: Unschedulable
          status: 'False'
          type: PodScheduled
      phase: Pending
      qosClass: BestEffort
  - apiVersion: v1
    kind: Node
    metadata:
      annotations:
        node.alpha.kubernetes.io/ttl: '0'
      creationTimestamp: '2026-12-31T02:43:58Z'
      labels:
        kubernetes.io/arch: amd64
        kubernetes.io/hostname: gpu-1
        kubernetes.io/os: linux
        nvidia.com/gpu.count: '8'
      name: gpu-1
      uid: 4e9d4328-d7dd-493e-8d49-c33606d0768e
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
        - lastHeartbeatTime: null
          lastTransitionTime: '2026-12-31T02:43:58Z'
          message: kubelet is posting ready status
          reason: KubeletReady
          status: 'True'
          type: Ready
  - apiVersion: v1
    kind: Node
    metadata:
      annotations:
        node.alpha.kubernetes.io/ttl: '0'
      creationTimestamp: '2026-12-31T02:43:58Z'
      labels:
        kubernetes.io/arch: amd64
        kubernetes.io/hostname: gpu-2
        kubernetes.io/os: linux
        nvidia.com/gpu.count: '8'
      name: gpu-2
      uid: 45ae5e26-221c-4210-932d-61c7847b21d6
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
        - lastHeartbeatTime: null
          lastTransitionTime: '2026-12-31T02:43:58Z'
          message: kubelet is posting ready status
          reason: KubeletReady
          status: 'True'
          type: Ready
  - apiVersion: v1
    kind: Node
    metadata:
      annotations:
        node.alpha.kubernetes.io/ttl: '0'
      creationTimestamp: '2026-12-31T02:43:58Z'
      labels:
        kubernetes.io/arch: amd64
        kubernetes.io/hostname: gpu-3
        kubernetes.io/os: linux
        nvidia.com/gpu.count: '8'
      name: gpu-3
      uid: e8f959ec-7606-49b4-aaf1-a76042e41ab3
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
        - lastHeartbeatTime: null
          lastTransitionTime: '2026-12-31T02:43:58Z'
          message: kubelet is posting ready status
          reason: KubeletReady
          status: 'True'
          type: Ready
