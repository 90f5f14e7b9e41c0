apiVersion: v1
kind: List
items:
  - apiVersion: grove.io/v1alpha1
    kind: PodCliqueSet
    metadata:
      annotations: {}
      creationTimestamp: '2026-12-31T02:44:10Z'
      generation: 2
      labels:
        kai.scheduler/queue: big
      name: chat
      namespace: default
      uid: 71474800-9a69-4627-88df-2cd3b3966095
    spec:
      replicas: 2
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
              minAvailable: 2
              podSpec:
                containers:
                  - image: local.invalid/engine:1
                    name: main
                    resources:
                      limits:
                        nvidia.com/gpu: '2'
                restartPolicy: Always
                terminationGracePeriodSeconds: 30
              replicas: 2
              roleName: worker
        headlessServiceConfig:
          publishNotReadyAddresses: true
        terminationDelay: 20s
    status:
      availableReplicas: 1
      currentGenerationHash: 56c7dbbc97d856b59c9
      hpaPodSelector: app.kubernetes.io/managed-by=grove-operator,app.kubernetes.io/part-of=chat
      observedGeneration: 2
      replicas: 2
      updatedReplicas: 1
  - apiVersion: grove.io/v1alpha1
    kind: PodClique
    metadata:
      creationTimestamp: '2026-12-31T02:44:16Z'
      generation: 1
      labels:
        app.kubernetes.io/component: pcs-podclique
        app.kubernetes.io/managed-by: grove-operator
        app.kubernetes.io/name: chat-0-router
        app.kubernetes.io/part-of: chat
        grove.io/pod-template-hash: 85557d789bf99b87754
        grove.io/podcliqueset-replica-index: '0'
        grove.io/podgang: chat-0
      name: chat-0-router
      namespace: default
      ownerReferences:
        - apiVersion: grove.io/v1alpha1
          blockOwnerDeletion: true
          controller: true
          kind: PodCliqueSet
          name: chat
          uid: 71474800-9a69-4627-88df-2cd3b3966095
      uid: a4f91d14-0aef-419b-8f48-2771aca12f7d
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
        - lastTransitionTime: '2026-12-31T02:44:18Z'
          message: 'Sufficient scheduled pods found. expected at least: 1, found: 1'
          reason: SufficientScheduledPods
          status: 'True'
          type: PodCliqueScheduled
        - lastTransitionTime: '2026-12-31T02:44:18Z'
          message: 'Either sufficient ready or starting pods found. expected at least: 1, found: 1'
          reason: SufficientReadyPods
          status: 'False'
          type: MinAvailableBreached
      currentPodCliqueSetGenerationHash: 56c7dbbc97d856b59c9
      currentPodTemplateHash: 85557d789bf99b87754
      hpaPodSelector: app.kubernetes.io/managed-by=grove-operator,app.kubernetes.io/part-of=chat,grove.io/podclique=chat-0-router
      observedGeneration: 1
      readyReplicas: 1
      replicas: 1
      scheduleGatedReplicas: 0
      scheduledReplicas: 1
      updateProgress:
        podCliqueSetGenerationHash: 56c7dbbc97d856b59c9
        podTemplateHash: 85557d789bf99b87754
        updateEndedAt: '2026-12-31T02:44:16Z'
        updateStartedAt: '2026-12-31T02:44:16Z'
      updatedReplicas: 1
  - apiVersion: grove.io/v1alpha1
    kind: PodClique
    metadata:
      creationTimestamp: '2026-12-31T02:44:16Z'
      generation: 1
      labels:
        app.kubernetes.io/component: pcs-podclique
        app.kubernetes.io/managed-by: grove-operator
        app.kubernetes.io/name: chat-0-worker
        app.kubernetes.io/part-of: chat
        grove.io/pod-template-hash: 58c888f8d475d9f8d5fb
        grove.io/podcliqueset-replica-index: '0'
        grove.io/podgang: chat-0
      name: chat-0-worker
      namespace: default
      ownerReferences:
        - apiVersion: grove.io/v1alpha1
          blockOwnerDeletion: true
          controller: true
          kind: PodCliqueSet
          name: chat
          uid: 71474800-9a69-4627-88df-2cd3b3966095
      uid: aef62e97-dba2-4833-b704-0c9ee36fea7f
    spec:
      minAvailable: 2
      podSpec:
        containers:
          - image: local.invalid/engine:1
            name: main
            resources:
              limits:
                nvidia.com/gpu: '2'
        restartPolicy: Always
        terminationGracePeriodSeconds: 30
      replicas: 2
      roleName: worker
    status:
      conditions:
        - lastTransitionTime: '2026-12-31T02:44:19Z'
          message: 'Sufficient scheduled pods found. expected at least: 2, found: 2'
          reason: SufficientScheduledPods
          status: 'True'
          type: PodCliqueScheduled
        - lastTransitionTime: '2026-12-31T02:44:19Z'
          message: 'Either sufficient ready or starting pods found. expected at least: 2, found: 2'
          reason: SufficientReadyPods
          status: 'False'
          type: MinAvailableBreached
      currentPodCliqueSetGenerationHash: 56c7dbbc97d856b59c9
      currentPodTemplateHash: 58c888f8d475d9f8d5fb
      hpaPodSelector: app.kubernetes.io/managed-by=grove-operator,app.kubernetes.io/part-of=chat,grove.io/podclique=chat-0-worker
      observedGeneration: 1
      readyReplicas: 2
      replicas: 2
      scheduleGatedReplicas: 0
      scheduledReplicas: 2
      updateProgress:
        podCliqueSetGenerationHash: 56c7dbbc97d856b59c9
        podTemplateHash: 58c888f8d475d9f8d5fb
        updateEndedAt: '2026-12-31T02:44:17Z'
        updateStartedAt: '2026-12-31T02:44:16Z'
      updatedReplicas: 2
  - apiVersion: grove.io/v1alpha1
    kind: PodClique
    metadata:
      creationTimestamp: '2026-12-31T02:46:43Z'
      generation: 1
      labels:
        app.kubernetes.io/component: pcs-podclique
        app.kubernetes.io/managed-by: grove-operator
        app.kubernetes.io/name: chat-1-router
        app.kubernetes.io/part-of: chat
        grove.io/pod-template-hash: 85557d789bf99b87754
        grove.io/podcliqueset-replica-index: '1'
        grove.io/podgang: chat-1
      name: chat-1-router
      namespace: default
      ownerReferences:
        - apiVersion: grove.io/v1alpha1
          blockOwnerDeletion: true
          controller: true
          kind: PodCliqueSet
          name: chat
          uid: 71474800-9a69-4627-88df-2cd3b3966095
      uid: 1a53259d-5a94-42a9-ad1c-767e707062f0
    spec:
      minAvailable: 1
      podSpec:
        containers:
          - image: local.invalid/router:1
            name: main
            resources: {}
        restartPolicy: Always
        terminationGracePeriodSeconds: 30
      replicas: 0
      roleName: router
    status:
      conditions:
        - lastTransitionTime: '2026-12-31T02:46:43Z'
          message: 'Insufficient scheduled pods. expected at least: 1, found: 0'
          reason: InsufficientScheduledPods
          status: 'False'
          type: PodCliqueScheduled
        - lastTransitionTime: '2026-12-31T02:46:43Z'
          message: Scheduled replicas (0) below MinAvailable (1)
          reason: ScheduledReplicasBelowMinAvailable
          status: 'True'
          type: MinAvailableBreached
      currentPodCliqueSetGenerationHash: 56c7dbbc97d856b59c9
      currentPodTemplateHash: 85557d789bf99b87754
      hpaPodSelector: app.kubernetes.io/managed-by=grove-operator,app.kubernetes.io/part-of=chat,grove.io/podclique=chat-1-router
      observedGeneration: 1
      readyReplicas: 0
      scheduleGatedReplicas: 0
      scheduledReplicas: 0
      updateProgress:
        podCliqueSetGenerationHash: 56c7dbbc97d856b59c9
        podTemplateHash: 85557d789bf99b87754
        updateEndedAt: '2026-12-31T02:46:43Z'
        updateStartedAt: '2026-12-31T02:46:43Z'
      updatedReplicas: 0
  - apiVersion: grove.io/v1alpha1
    kind: PodClique
    metadata:
      creationTimestamp: '2026-12-31T02:46:43Z'
      generation: 1
      labels:
        app.kubernetes.io/component: pcs-podclique
        app.kubernetes.io/managed-by: grove-operator
        app.kubernetes.io/name: chat-1-worker
        app.kubernetes.io/part-of: chat
        grove.io/pod-template-hash: 58c888f8d475d9f8d5fb
        grove.io/podcliqueset-replica-index: '1'
        grove.io/podgang: chat-1
      name: chat-1-worker
      namespace: default
      ownerReferences:
        - apiVersion: grove.io/v1alpha1
          blockOwnerDeletion: true
          controller: true
          kind: PodCliqueSet
          name: chat
          uid: 71474800-9a69-4627-88df-2cd3b3966095
      uid: 5f340a83-9a31-4d50-be83-52cbd18a5fb5
    spec:
      minAvailable: 2
      podSpec:
        containers:
          - image: local.invalid/engine:1
            name: main
            resources:
              limits:
                nvidia.com/gpu: '2'
        restartPolicy: Always
        terminationGracePeriodSeconds: 30
      replicas: 2
      roleName: worker
    status:
      conditions:
        - lastTransitionTime: '2026-12-31T02:46:44Z'
          message: 'Insufficient scheduled pods. expected at least: 2, found: 0'
          reason: InsufficientScheduledPods
          status: 'False'
          type: PodCliqueScheduled
        - lastTransitionTime: '2026-12-31T02:46:44Z'
          message: Scheduled replicas (0) below MinAvailable (2)
          reason: ScheduledReplicasBelowMinAvailable
          status: 'True'
          type: MinAvailableBreached
      currentPodCliqueSetGenerationHash: 56c7dbbc97d856b59c9
      currentPodTemplateHash: 58c888f8d475d9f8d5fb
      hpaPodSelector: app.kubernetes.io/managed-by=grove-operator,app.kubernetes.io/part-of=chat,grove.io/podclique=chat-1-worker
      observedGeneration: 1
      readyReplicas: 0
      replicas: 2
      scheduleGatedReplicas: 2
      scheduledReplicas: 0
      updateProgress:
        podCliqueSetGenerationHash: 56c7dbbc97d856b59c9
        podTemplateHash: 58c888f8d475d9f8d5fb
        updateEndedAt: '2026-12-31T02:46:43Z'
        updateStartedAt: '2026-12-31T02:46:43Z'
      updatedReplicas: 2
  - apiVersion: scheduler.grove.io/v1alpha1
    kind: PodGang
    metadata:
      annotations: {}
      creationTimestamp: '2026-12-31T02:44:16Z'
      generation: 2
      labels:
        app.kubernetes.io/component: podgang
        app.kubernetes.io/managed-by: grove-operator
        app.kubernetes.io/part-of: chat
        grove.io/scheduler-name: kai-scheduler
        kai.scheduler/queue: big
      name: chat-0
      namespace: default
      ownerReferences:
        - apiVersion: grove.io/v1alpha1
          blockOwnerDeletion: true
          controller: true
          kind: PodCliqueSet
          name: chat
          uid: 71474800-9a69-4627-88df-2cd3b3966095
      uid: 06438b18-b576-4cd5-ae3f-b0bdb16475ed
    spec:
      podgroups:
        - minReplicas: 1
          name: chat-0-router
          podReferences:
            - name: chat-0-router-xltfq
              namespace: default
        - minReplicas: 2
          name: chat-0-worker
          podReferences:
            - name: chat-0-worker-95lgr
              namespace: default
            - name: chat-0-worker-r698f
              namespace: default
    status:
      conditions:
        - lastTransitionTime: '2026-12-31T02:44:17Z'
          message: PodGang is fully initialized
          reason: PodGangPodsCreated
          status: 'True'
          type: Initialized
      phase: Pending
  - apiVersion: scheduler.grove.io/v1alpha1
    kind: PodGang
    metadata:
      annotations: {}
      creationTimestamp: '2026-12-31T02:45:33Z'
      generation: 6
      labels:
        app.kubernetes.io/component: podgang
        app.kubernetes.io/managed-by: grove-operator
        app.kubernetes.io/part-of: chat
        grove.io/scheduler-name: kai-scheduler
        kai.scheduler/queue: big
      name: chat-1
      namespace: default
      ownerReferences:
        - apiVersion: grove.io/v1alpha1
          blockOwnerDeletion: true
          controller: true
          kind: PodCliqueSet
          name: chat
          uid: 71474800-9a69-4627-88df-2cd3b3966095
      uid: c607b7f2-7ed6-4d19-a9c4-9462ce8f8424
    spec:
      podgroups:
        - minReplicas: 1
          name: chat-1-router
          podReferences: []
        - minReplicas: 2
          name: chat-1-worker
          podReferences:
            - name: chat-1-worker-gns2v
              namespace: default
            - name: chat-1-worker-v4mg9
              namespace: default
    status:
      conditions:
        - lastTransitionTime: '2026-12-31T02:45:34Z'
          message: PodGang is fully initialized
          reason: PodGangPodsCreated
          status: 'True'
          type: Initialized
      phase: Pending
  - apiVersion: v1
    kind: Pod
    metadata:
      annotations:
        kai.scheduler/skip-podgrouper: 'true'
        pod-group-name: chat-0
      creationTimestamp: '2026-12-31T02:44:16Z'
      generateName: chat-0-router-
      generation: 2
      labels:
        app.kubernetes.io/component: pcs-podclique
        app.kubernetes.io/managed-by: grove-operator
        app.kubernetes.io/name: chat-0-router
        app.kubernetes.io/part-of: chat
        grove.io/pod-template-hash: 85557d789bf99b87754
        grove.io/podclique: chat-0-router
        grove.io/podclique-pod-index: '0'
        grove.io/podcliqueset-replica-index: '0'
        grove.io/podgang: chat-0
        kai.scheduler/subgroup-name: chat-0-router
      name: chat-0-router-xltfq
      namespace: default
      ownerReferences:
        - apiVersion: grove.io/v1alpha1
          blockOwnerDeletion: true
          controller: true
          kind: PodClique
          name: chat-0-router
          uid: a4f91d14-0aef-419b-8f48-2771aca12f7d
      uid: bc6fe622-c0c5-4b1a-9902-1de2d868dedf
    spec:
      schedulerName: kai-scheduler
      nodeName: gpu-1
      containers:
        - name: main
          image: local.invalid/router:1
          resources: {}
    status:
      conditions:
        - lastProbeTime: null
          lastTransitionTime: '2026-12-31T02:44:18Z'
          status: 'True'
          type: PodReadyToStartContainers
        - lastProbeTime: null
          lastTransitionTime: '2026-12-31T02:44:18Z'
          status: 'True'
          type: Initialized
        - lastProbeTime: null
          lastTransitionTime: '2026-12-31T02:44:18Z'
          status: 'True'
          type: Ready
        - lastProbeTime: null
          lastTransitionTime: '2026-12-31T02:44:18Z'
          status: 'True'
          type: ContainersReady
        - lastProbeTime: null
          lastTransitionTime: '2026-12-31T02:44:18Z'
          status: 'True'
          type: PodScheduled
      containerStatuses:
        - image: local.invalid/router:1
          imageID: ''
          lastState: {}
          name: main
          ready: true
          restartCount: 0
          started: true
          state:
            running:
              startedAt: '2026-12-31T02:44:18Z'
      phase: Running
      qosClass: BestEffort
      startTime: '2026-12-31T02:44:18Z'
  - apiVersion: v1
    kind: Pod
    metadata:
      annotations:
        kai.scheduler/skip-podgrouper: 'true'
        pod-group-name: chat-0
      creationTimestamp: '2026-12-31T02:44:16Z'
      generateName: chat-0-worker-
      generation: 2
      labels:
        app.kubernetes.io/component: pcs-podclique
        app.kubernetes.io/managed-by: grove-operator
        app.kubernetes.io/name: chat-0-worker
        app.kubernetes.io/part-of: chat
        grove.io/pod-template-hash: 58c888f8d475d9f8d5fb
        grove.io/podclique: chat-0-worker
        grove.io/podclique-pod-index: '0'
        grove.io/podcliqueset-replica-index: '0'
        grove.io/podgang: chat-0
        kai.scheduler/subgroup-name: chat-0-worker
      name: chat-0-worker-95lgr
      namespace: default
      ownerReferences:
        - apiVersion: grove.io/v1alpha1
          blockOwnerDeletion: true
          controller: true
          kind: PodClique
          name: chat-0-worker
          uid: aef62e97-dba2-4833-b704-0c9ee36fea7f
      uid: 9bc6897c-8ea9-4f2b-a4ed-5735be6cd9c7
    spec:
      schedulerName: kai-scheduler
      nodeName: gpu-1
      containers:
        - name: main
          image: local.invalid/engine:1
          resources:
            limits:
              nvidia.com/gpu: '2'
            requests:
              nvidia.com/gpu: '2'
    status:
      conditions:
        - lastProbeTime: null
          lastTransitionTime: '2026-12-31T02:44:19Z'
          status: 'True'
          type: PodReadyToStartContainers
        - lastProbeTime: null
          lastTransitionTime: '2026-12-31T02:44:19Z'
          status: 'True'
          type: Initialized
        - lastProbeTime: null
          lastTransitionTime: '2026-12-31T02:44:19Z'
          status: 'True'
          type: Ready
        - lastProbeTime: null
          lastTransitionTime: '2026-12-31T02:44:19Z'
          status: 'True'
          type: ContainersReady
        - lastProbeTime: null
          lastTransitionTime: '2026-12-31T02:44:19Z'
          status: 'True'
          type: PodScheduled
      containerStatuses:
        - image: local.invalid/engine:1
          imageID: ''
          lastState: {}
          name: main
          ready: true
          restartCount: 0
          started: true
          state:
            running:
              startedAt: '2026-12-31T02:44:19Z'
      phase: Running
      qosClass: BestEffort
      startTime: '2026-12-31T02:44:19Z'
  - apiVersion: v1
    kind: Pod
    metadata:
      annotations:
        kai.scheduler/skip-podgrouper: 'true'
        pod-group-name: chat-0
      creationTimestamp: '2026-12-31T02:44:16Z'
      generateName: chat-0-worker-
      generation: 2
      labels:
        app.kubernetes.io/component: pcs-podclique
        app.kubernetes.io/managed-by: grove-operator
        app.kubernetes.io/name: chat-0-worker
        app.kubernetes.io/part-of: chat
        grove.io/pod-template-hash: 58c888f8d475d9f8d5fb
        grove.io/podclique: chat-0-worker
        grove.io/podclique-pod-index: '1'
        grove.io/podcliqueset-replica-index: '0'
        grove.io/podgang: chat-0
        kai.scheduler/subgroup-name: chat-0-worker
      name: chat-0-worker-r698f
      namespace: default
      ownerReferences:
        - apiVersion: grove.io/v1alpha1
          blockOwnerDeletion: true
          controller: true
          kind: PodClique
          name: chat-0-worker
          uid: aef62e97-dba2-4833-b704-0c9ee36fea7f
      uid: 92d36730-bc5b-43bc-8351-03de7e91111e
    spec:
      schedulerName: kai-scheduler
      nodeName: gpu-1
      containers:
        - name: main
          image: local.invalid/engine:1
          resources:
            limits:
              nvidia.com/gpu: '2'
            requests:
              nvidia.com/gpu: '2'
    status:
      conditions:
        - lastProbeTime: null
          lastTransitionTime: '2026-12-31T02:44:19Z'
          status: 'True'
          type: PodReadyToStartContainers
        - lastProbeTime: null
          lastTransitionTime: '2026-12-31T02:44:19Z'
          status: 'True'
          type: Initialized
        - lastProbeTime: null
          lastTransitionTime: '2026-12-31T02:44:19Z'
          status: 'True'
          type: Ready
        - lastProbeTime: null
          lastTransitionTime: '2026-12-31T02:44:19Z'
          status: 'True'
          type: ContainersReady
        - lastProbeTime: null
          lastTransitionTime: '2026-12-31T02:44:19Z'
          status: 'True'
          type: PodScheduled
      containerStatuses:
        - image: local.invalid/engine:1
          imageID: ''
          lastState: {}
          name: main
          ready: true
          restartCount: 0
          started: true
          state:
            running:
              startedAt: '2026-12-31T02:44:19Z'
      phase: Running
      qosClass: BestEffort
      startTime: '2026-12-31T02:44:19Z'
  - apiVersion: v1
    kind: Pod
    metadata:
      annotations:
        kai.scheduler/skip-podgrouper: 'true'
        pod-group-name: chat-1
      creationTimestamp: '2026-12-31T02:46:43Z'
      generateName: chat-1-worker-
      generation: 2
      labels:
        app.kubernetes.io/component: pcs-podclique
        app.kubernetes.io/managed-by: grove-operator
        app.kubernetes.io/name: chat-1-worker
        app.kubernetes.io/part-of: chat
        grove.io/pod-template-hash: 58c888f8d475d9f8d5fb
        grove.io/podclique: chat-1-worker
        grove.io/podclique-pod-index: '1'
        grove.io/podcliqueset-replica-index: '1'
        grove.io/podgang: chat-1
        kai.scheduler/subgroup-name: chat-1-worker
      name: chat-1-worker-gns2v
      namespace: default
      ownerReferences:
        - apiVersion: grove.io/v1alpha1
          blockOwnerDeletion: true
          controller: true
          kind: PodClique
          name: chat-1-worker
          uid: 5f340a83-9a31-4d50-be83-52cbd18a5fb5
      uid: d74b3f7d-9bc5-4da3-af4d-4b2003271259
    spec:
      schedulerName: kai-scheduler
      containers:
        - name: main
          image: local.invalid/engine:1
          resources:
            limits:
              nvidia.com/gpu: '2'
            requests:
              nvidia.com/gpu: '2'
    status:
      conditions:
        - lastProbeTime: null
          lastTransitionTime: '2026-12-31T02:46:43Z'
          message: Scheduling is blocked due to non-empty scheduling gates
          reason: SchedulingGated
          status: 'False'
          type: PodScheduled
      phase: Pending
      qosClass: BestEffort
  - apiVersion: v1
    kind: Pod
    metadata:
      annotations:
        kai.scheduler/skip-podgrouper: 'true'
        pod-group-name: chat-1
      creationTimestamp: '2026-12-31T02:46:43Z'
      generateName: chat-1-worker-
      generation: 2
      labels:
        app.kubernetes.io/component: pcs-podclique
        app.kubernetes.io/managed-by: grove-operator
        app.kubernetes.io/name: chat-1-worker
        app.kubernetes.io/part-of: chat
        grove.io/pod-template-hash: 58c888f8d475d9f8d5fb
        grove.io/podclique: chat-1-worker
        grove.io/podclique-pod-index: '0'
        grove.io/podcliqueset-replica-index: '1'
        grove.io/podgang: chat-1
        kai.scheduler/subgroup-name: chat-1-worker
      name: chat-1-worker-v4mg9
      namespace: default
      ownerReferences:
        - apiVersion: grove.io/v1alpha1
          blockOwnerDeletion: true
          controller: true
          kind: PodClique
          name: chat-1-worker
          uid: 5f340a83-9a31-4d50-be83-52cbd18a5fb5
      uid: c6716263-db57-45ec-832f-5771e7dd25b0
    spec:
      schedulerName: kai-scheduler
      containers:
        - name: main
          image: local.invalid/engine:1
          resources:
            limits:
              nvidia.com/gpu: '2'
            requests:
              nvidia.com/gpu: '2'
    status:
      conditions:
        - lastProbeTime: null
          lastTransitionTime: '2026-12-31T02:46:43Z'
          message: Scheduling is blocked due to non-empty scheduling gates
          reason: SchedulingGated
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
