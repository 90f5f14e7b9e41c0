apiVersion: v1
kind: List
items:
  - apiVersion: grove.io/v1alpha1
    kind: PodCliqueSet
    metadata:
      annotations: {}
      creationTimestamp: '2026-12-31T02:44:11Z'
      generation: 1
      labels:
        kai.scheduler/queue: big
      name: toobig
      namespace: default
      uid: 12912430-d0e6-4f43-9d56-47911437b87b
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
              minAvailable: 4
              podSpec:
                containers:
                  - image: local.invalid/engine:1
                    name: main
                    resources:
                      limits:
                        nvidia.com/gpu: '6'
                restartPolicy: Always
                terminationGracePeriodSeconds: 30
              replicas: 4
              roleName: worker
        headlessServiceConfig:
          publishNotReadyAddresses: true
        terminationDelay: 20s
    status:
      availableReplicas: 0
      currentGenerationHash: 55cb68f799568576dd99
      hpaPodSelector: app.kubernetes.io/managed-by=grove-operator,app.kubernetes.io/part-of=toobig
      observedGeneration: 1
      replicas: 1
      updatedReplicas: 0
  - apiVersion: grove.io/v1alpha1
    kind: PodClique
    metadata:
      creationTimestamp: '2026-12-31T02:44:24Z'
      generation: 1
      labels:
        app.kubernetes.io/component: pcs-podclique
        app.kubernetes.io/managed-by: grove-operator
        app.kubernetes.io/name: toobig-0-router
        app.kubernetes.io/part-of: toobig
        grove.io/pod-template-hash: 85557d789bf99b87754
        grove.io/podcliqueset-replica-index: '0'
        grove.io/podgang: toobig-0
      name: toobig-0-router
      namespace: default
      ownerReferences:
        - apiVersion: grove.io/v1alpha1
          blockOwnerDeletion: true
          controller: true
          kind: PodCliqueSet
          name: toobig
          uid: 12912430-d0e6-4f43-9d56-47911437b87b
      uid: e9b866a4-e521-43e1-8843-25f2c800302d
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
        - lastTransitionTime: '2026-12-31T02:44:25Z'
          message: 'Insufficient scheduled pods. expected at least: 1, found: 0'
          reason: InsufficientScheduledPods
          status: 'False'
          type: PodCliqueScheduled
        - lastTransitionTime: '2026-12-31T02:44:25Z'
          message: Scheduled replicas (0) below MinAvailable (1)
          reason: ScheduledReplicasBelowMinAvailable
          status: 'True'
          type: MinAvailableBreached
      currentPodCliqueSetGenerationHash: 55cb68f799568576dd99
      currentPodTemplateHash: 85557d789bf99b87754
      hpaPodSelector: app.kubernetes.io/managed-by=grove-operator,app.kubernetes.io/part-of=toobig,grove.io/podclique=toobig-0-router
      observedGeneration: 1
      readyReplicas: 0
      replicas: 1
      scheduleGatedReplicas: 1
      scheduledReplicas: 0
      updateProgress:
        podCliqueSetGenerationHash: 55cb68f799568576dd99
        podTemplateHash: 85557d789bf99b87754
        updateEndedAt: '2026-12-31T02:44:24Z'
        updateStartedAt: '2026-12-31T02:44:24Z'
      updatedReplicas: 1
  - apiVersion: grove.io/v1alpha1
    kind: PodClique
    metadata:
      creationTimestamp: '2026-12-31T02:44:24Z'
      generation: 1
      labels:
        app.kubernetes.io/component: pcs-podclique
        app.kubernetes.io/managed-by: grove-operator
        app.kubernetes.io/name: toobig-0-worker
        app.kubernetes.io/part-of: toobig
        grove.io/pod-template-hash: b779cd4c478db9578d
        grove.io/podcliqueset-replica-index: '0'
        grove.io/podgang: toobig-0
      name: toobig-0-worker
      namespace: default
      ownerReferences:
        - apiVersion: grove.io/v1alpha1
          blockOwnerDeletion: true
          controller: true
          kind: PodCliqueSet
          name: toobig
          uid: 12912430-d0e6-4f43-9d56-47911437b87b
      uid: 9d4b4c6b-3b40-452e-995c-c85758b1cdbf
    spec:
      minAvailable: 4
      podSpec:
        containers:
          - image: local.invalid/engine:1
            name: main
            resources:
              limits:
                nvidia.com/gpu: '6'
        restartPolicy: Always
        terminationGracePeriodSeconds: 30
      replicas: 4
      roleName: worker
    status:
      conditions:
        - lastTransitionTime: '2026-12-31T02:44:26Z'
          message: 'Insufficient scheduled pods. expected at least: 4, found: 0'
          reason: InsufficientScheduledPods
          status: 'False'
          type: PodCliqueScheduled
        - lastTransitionTime: '2026-12-31T02:44:26Z'
          message: Scheduled replicas (0) below MinAvailable (4)
          reason: ScheduledReplicasBelowMinAvailable
          status: 'True'
          type: MinAvailableBreached
      currentPodCliqueSetGenerationHash: 55cb68f799568576dd99
      currentPodTemplateHash: b779cd4c478db9578d
      hpaPodSelector: app.kubernetes.io/managed-by=grove-operator,app.kubernetes.io/part-of=toobig,grove.io/podclique=toobig-0-worker
      observedGeneration: 1
      readyReplicas: 0
      replicas: 4
      scheduleGatedReplicas: 4
      scheduledReplicas: 0
      updateProgress:
        podCliqueSetGenerationHash: 55cb68f799568576dd99
        podTemplateHash: b779cd4c478db9578d
        updateEndedAt: '2026-12-31T02:44:26Z'
        updateStartedAt: '2026-12-31T02:44:24Z'
      updatedReplicas: 4
  - apiVersion: scheduler.grove.io/v1alpha1
    kind: PodGang
    metadata:
      annotations: {}
      creationTimestamp: '2026-12-31T02:44:24Z'
      generation: 2
      labels:
        app.kubernetes.io/component: podgang
        app.kubernetes.io/managed-by: grove-operator
        app.kubernetes.io/part-of: toobig
        grove.io/scheduler-name: kai-scheduler
        kai.scheduler/queue: big
      name: toobig-0
      namespace: default
      ownerReferences:
        - apiVersion: grove.io/v1alpha1
          blockOwnerDeletion: true
          controller: true
          kind: PodCliqueSet
          name: toobig
          uid: 12912430-d0e6-4f43-9d56-47911437b87b
      uid: 059228ca-2287-4a4b-a967-c966aac25d98
    spec:
      podgroups:
        - minReplicas: 1
          name: toobig-0-router
          podReferences:
            - name: toobig-0-router-89jfs
              namespace: default
        - minReplicas: 4
          name: toobig-0-worker
          podReferences:
            - name: toobig-0-worker-bsk4c
              namespace: default
            - name: toobig-0-worker-d5s5m
              namespace: default
            - name: toobig-0-worker-hgjlj
              namespace: default
            - name: toobig-0-worker-j85b6
              namespace: default
    status:
      conditions:
        - lastTransitionTime: '2026-12-31T02:44:26Z'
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
      creationTimestamp: '2026-12-31T02:44:25Z'
      generation: 1
      labels:
        app.kubernetes.io/component: podgang
        app.kubernetes.io/managed-by: grove-operator
        app.kubernetes.io/part-of: toobig
        grove.io/scheduler-name: kai-scheduler
        kai.scheduler/queue: big
      name: toobig-0
      namespace: default
      ownerReferences:
        - apiVersion: scheduler.grove.io/v1alpha1
          blockOwnerDeletion: true
          controller: true
          kind: PodGang
          name: toobig-0
          uid: 059228ca-2287-4a4b-a967-c966aac25d98
      uid: bd2a0f71-17c0-4874-8a27-0d36000cd8b8
    spec:
      minMember: 5
      queue: big
      subGroups:
        - minMember: 1
          name: toobig-0-router
        - minMember: 4
          name: toobig-0-worker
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
        pod-group-name: toobig-0
      creationTimestamp: '2026-12-31T02:44:24Z'
      generateName: toobig-0-router-
      generation: 2
      labels:
        app.kubernetes.io/component: pcs-podclique
        app.kubernetes.io/managed-by: grove-operator
        app.kubernetes.io/name: toobig-0-router
        app.kubernetes.io/part-of: toobig
        grove.io/pod-template-hash: 85557d789bf99b87754
        grove.io/podclique: toobig-0-router
        grove.io/podclique-pod-index: '0'
        grove.io/podcliqueset-replica-index: '0'
        grove.io/podgang: toobig-0
        kai.scheduler/subgroup-name: toobig-0-router
      name: toobig-0-router-89jfs
      namespace: default
      ownerReferences:
        - apiVersion: grove.io/v1alpha1
          blockOwnerDeletion: true
          controller: true
          kind: PodClique
          name: toobig-0-router
          uid: e9b866a4-e521-43e1-8843-25f2c800302d
      uid: 7dc2c21f-3099-4055-a0d3-76386299b49c
    spec:
      schedulerName: kai-scheduler
      containers:
        - name: main
          image: local.invalid/router:1
          resources: {}
    status:
      conditions:
        - lastProbeTime: null
          lastTransitionTime: '2026-12-31T02:44:24Z'
          message: 'PodSchedulingErrors: Resources were found for 2 pods from all sub-groups while sub-group toobig-0-worker requires 4 pods for gang scheduling. Additional pods cannot be scheduled in this sub-group due to: no nodes with enough resources were found: 3 node(s) didn''t have enough resources: GPUs..'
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
        pod-group-name: toobig-0
      creationTimestamp: '2026-12-31T02:44:25Z'
      generateName: toobig-0-worker-
      generation: 2
      labels:
        app.kubernetes.io/component: pcs-podclique
        app.kubernetes.io/managed-by: grove-operator
        app.kubernetes.io/name: toobig-0-worker
        app.kubernetes.io/part-of: toobig
        grove.io/pod-template-hash: b779cd4c478db9578d
        grove.io/podclique: toobig-0-worker
        grove.io/podclique-pod-index: '3'
        grove.io/podcliqueset-replica-index: '0'
        grove.io/podgang: toobig-0
        kai.scheduler/subgroup-name: toobig-0-worker
      name: toobig-0-worker-bsk4c
      namespace: default
      ownerReferences:
        - apiVersion: grove.io/v1alpha1
          blockOwnerDeletion: true
          controller: true
          kind: PodClique
          name: toobig-0-worker
          uid: 9d4b4c6b-3b40-452e-995c-c85758b1cdbf
      uid: 3d684717-49a2-4518-8bbb-4e1ba00f0d6f
    spec:
      schedulerName: kai-scheduler
      containers:
        - name: main
          image: local.invalid/engine:1
          resources:
            limits:
              nvidia.com/gpu: '6'
            requests:
              nvidia.com/gpu: '6'
    status:
      conditions:
        - lastProbeTime: null
          lastTransitionTime: '2026-12-31T02:44:25Z'
          message: 'PodSchedulingErrors: Resources were found for 2 pods from all sub-groups while sub-group toobig-0-worker requires 4 pods for gang scheduling. Additional pods cannot be scheduled in this sub-group due to: no nodes with enough resources were found: 3 node(s) didn''t have enough resources: GPUs..'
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
        pod-group-name: toobig-0
      creationTimestamp: '2026-12-31T02:44:25Z'
      generateName: toobig-0-worker-
      generation: 2
      labels:
        app.kubernetes.io/component: pcs-podclique
        app.kubernetes.io/managed-by: grove-operator
        app.kubernetes.io/name: toobig-0-worker
        app.kubernetes.io/part-of: toobig
        grove.io/pod-template-hash: b779cd4c478db9578d
        grove.io/podclique: toobig-0-worker
        grove.io/podclique-pod-index: '1'
        grove.io/podcliqueset-replica-index: '0'
        grove.io/podgang: toobig-0
        kai.scheduler/subgroup-name: toobig-0-worker
      name: toobig-0-worker-d5s5m
      namespace: default
      ownerReferences:
        - apiVersion: grove.io/v1alpha1
          blockOwnerDeletion: true
          controller: true
          kind: PodClique
          name: toobig-0-worker
          uid: 9d4b4c6b-3b40-452e-995c-c85758b1cdbf
      uid: 62a0f564-480d-4ff2-a2e1-9cee9b5820f5
    spec:
      schedulerName: kai-scheduler
      containers:
        - name: main
          image: local.invalid/engine:1
          resources:
            limits:
              nvidia.com/gpu: '6'
            requests:
              nvidia.com/gpu: '6'
    status:
      conditions:
        - lastProbeTime: null
          lastTransitionTime: '2026-12-31T02:44:25Z'
          message: 'no nodes with enough resources were found: 3 node(s) didn''t have enough resources: GPUs.'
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
        pod-group-name: toobig-0
      creationTimestamp: '2026-12-31T02:44:24Z'
      generateName: toobig-0-worker-
      generation: 2
      labels:
        app.kubernetes.io/component: pcs-podclique
        app.kubernetes.io/managed-by: grove-operator
        app.kubernetes.io/name: toobig-0-worker
        app.kubernetes.io/part-of: toobig
        grove.io/pod-template-hash: b779cd4c478db9578d
        grove.io/podclique: toobig-0-worker
        grove.io/podclique-pod-index: '0'
        grove.io/podcliqueset-replica-index: '0'
        grove.io/podgang: toobig-0
        kai.scheduler/subgroup-name: toobig-0-worker
      name: toobig-0-worker-hgjlj
      namespace: default
      ownerReferences:
        - apiVersion: grove.io/v1alpha1
          blockOwnerDeletion: true
          controller: true
          kind: PodClique
          name: toobig-0-worker
          uid: 9d4b4c6b-3b40-452e-995c-c85758b1cdbf
      uid: 5cc4ee09-4428-4a48-af14-261f5a120277
    spec:
      schedulerName: kai-scheduler
      containers:
        - name: main
          image: local.invalid/engine:1
          resources:
            limits:
              nvidia.com/gpu: '6'
            requests:
              nvidia.com/gpu: '6'
    status:
      conditions:
        - lastProbeTime: null
          lastTransitionTime: '2026-12-31T02:44:24Z'
          message: 'PodSchedulingErrors: Resources were found for 2 pods from all sub-groups while sub-group toobig-0-worker requires 4 pods for gang scheduling. Additional pods cannot be scheduled in this sub-group due to: no nodes with enough resources were found: 3 node(s) didn''t have enough resources: GPUs..'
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
        pod-group-name: toobig-0
      creationTimestamp: '2026-12-31T02:44:25Z'
      generateName: toobig-0-worker-
      generation: 2
      labels:
        app.kubernetes.io/component: pcs-podclique
        app.kubernetes.io/managed-by: grove-operator
        app.kubernetes.io/name: toobig-0-worker
        app.kubernetes.io/part-of: toobig
        grove.io/pod-template-hash: b779cd4c478db9578d
        grove.io/podclique: toobig-0-worker
        grove.io/podclique-pod-index: '2'
        grove.io/podcliqueset-replica-index: '0'
        grove.io/podgang: toobig-0
        kai.scheduler/subgroup-name: toobig-0-worker
      name: toobig-0-worker-j85b6
      namespace: default
      ownerReferences:
        - apiVersion: grove.io/v1alpha1
          blockOwnerDeletion: true
          controller: true
          kind: PodClique
          name: toobig-0-worker
          uid: 9d4b4c6b-3b40-452e-995c-c85758b1cdbf
      uid: b4704877-a69a-4639-aea0-3d2307b34c38
    spec:
      schedulerName: kai-scheduler
      containers:
        - name: main
          image: local.invalid/engine:1
          resources:
            limits:
              nvidia.com/gpu: '6'
            requests:
              nvidia.com/gpu: '6'
    status:
      conditions:
        - lastProbeTime: null
          lastTransitionTime: '2026-12-31T02:44:25Z'
          message: 'PodSchedulingErrors: Resources were found for 2 pods from all sub-groups while sub-group toobig-0-worker requires 4 pods for gang scheduling. Additional pods cannot be scheduled in this sub-group due to: no nodes with enough resources were found: 3 node(s) didn''t have enough resources: GPUs..'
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
