# A third edit in one rollout restores the first, so the newest component is not the wanted one.
apiVersion: v1
kind: List
items:
  - apiVersion: nvidia.com/v1beta1
    kind: DynamoGraphDeployment
    metadata:
      name: chat
      namespace: dep
      uid: be457ed1-6744-414f-8489-0f33960b7f5d
      resourceVersion: "1826"
      generation: 4
      annotations:
        nvidia.com/enable-grove: "false"
        nvidia.com/current-worker-hash-v2: 8d8aa834
      creationTimestamp: "2026-12-31T00:53:08Z"
      finalizers:
        - nvidia.com/finalizer
    spec:
      components:
        - name: Decode
          type: decode
          replicas: 2
        - name: Frontend
          type: frontend
          replicas: 1
    status:
      state: pending
      observedGeneration: 4
      conditions:
        - lastTransitionTime: "2026-12-31T00:54:08Z"
          message: Rolling update in progress
          reason: rolling_update_in_progress
          status: "False"
          type: Ready
      rollingUpdate:
        phase: InProgress
      components:
        Decode:
          componentKind: Deployment
          componentNames:
            - chat-decode-6a783448
            - chat-decode-8d8aa834
            - chat-decode-d2e2d65a
          replicas: 3
          updatedReplicas: 1
          readyReplicas: 2
          availableReplicas: 2
          runtimeNamespace: dep-chat-8d8aa834
        Frontend:
          componentKind: Deployment
          componentNames:
            - chat-frontend
          replicas: 1
          updatedReplicas: 1
          readyReplicas: 1
          availableReplicas: 1
          runtimeNamespace: dep-chat
  - apiVersion: nvidia.com/v1beta1
    kind: DynamoComponentDeployment
    metadata:
      name: chat-decode-6a783448
      namespace: dep
      uid: ce6b2744-3aef-4213-b068-d9a2c364e5eb
      resourceVersion: "1784"
      generation: 3
      ownerReferences:
        - uid: be457ed1-6744-414f-8489-0f33960b7f5d
          controller: true
          apiVersion: nvidia.com/v1beta1
          kind: DynamoGraphDeployment
          name: chat
      creationTimestamp: "2026-12-31T00:54:59Z"
      finalizers:
        - nvidia.com/finalizer
      labels:
        nvidia.com/dynamo-component: Decode
        nvidia.com/dynamo-graph-deployment-name: chat
        nvidia.com/dynamo-namespace: dep-chat
        nvidia.com/dynamo-worker-hash: 6a783448
    spec:
      replicas: 0
    status:
      observedGeneration: 3
      conditions:
        - type: Available
          status: "True"
          reason: DeploymentReady
          message: Deployment is ready
  - apiVersion: nvidia.com/v1beta1
    kind: DynamoComponentDeployment
    metadata:
      name: chat-decode-8d8aa834
      namespace: dep
      uid: f575743b-46e9-4913-9d09-a4574636fa94
      resourceVersion: "421"
      generation: 1
      ownerReferences:
        - uid: be457ed1-6744-414f-8489-0f33960b7f5d
          controller: true
          apiVersion: nvidia.com/v1beta1
          kind: DynamoGraphDeployment
          name: chat
      creationTimestamp: "2026-12-31T00:53:09Z"
      finalizers:
        - nvidia.com/finalizer
      labels:
        nvidia.com/dynamo-component: Decode
        nvidia.com/dynamo-graph-deployment-name: chat
        nvidia.com/dynamo-namespace: dep-chat
        nvidia.com/dynamo-worker-hash: 8d8aa834
    spec:
      replicas: 2
    status:
      observedGeneration: 1
      conditions:
        - type: Available
          status: "True"
          reason: DeploymentReady
          message: Deployment is ready
  - apiVersion: nvidia.com/v1beta1
    kind: DynamoComponentDeployment
    metadata:
      name: chat-decode-d2e2d65a
      namespace: dep
      uid: 4bf28db5-b1dc-4863-9f4a-3478f535f7c8
      resourceVersion: "1816"
      generation: 3
      ownerReferences:
        - uid: be457ed1-6744-414f-8489-0f33960b7f5d
          controller: true
          apiVersion: nvidia.com/v1beta1
          kind: DynamoGraphDeployment
          name: chat
      creationTimestamp: "2026-12-31T00:54:07Z"
      finalizers:
        - nvidia.com/finalizer
      labels:
        nvidia.com/dynamo-component: Decode
        nvidia.com/dynamo-graph-deployment-name: chat
        nvidia.com/dynamo-namespace: dep-chat
        nvidia.com/dynamo-worker-hash: d2e2d65a
    spec:
      replicas: 1
    status:
      observedGeneration: 3
      conditions:
        - type: Available
          status: "False"
          reason: DeploymentNotReady
          message: Deployment is not ready
  - apiVersion: nvidia.com/v1beta1
    kind: DynamoComponentDeployment
    metadata:
      name: chat-frontend
      namespace: dep
      uid: cc0712f2-bc19-45c5-8cd9-129f71046dad
      resourceVersion: "437"
      generation: 1
      ownerReferences:
        - uid: be457ed1-6744-414f-8489-0f33960b7f5d
          controller: true
          apiVersion: nvidia.com/v1beta1
          kind: DynamoGraphDeployment
          name: chat
      creationTimestamp: "2026-12-31T00:53:09Z"
      finalizers:
        - nvidia.com/finalizer
      labels:
        nvidia.com/dynamo-component: Frontend
        nvidia.com/dynamo-graph-deployment-name: chat
        nvidia.com/dynamo-namespace: dep-chat
    spec:
      replicas: 1
    status:
      observedGeneration: 1
      conditions:
        - type: Available
          status: "True"
          reason: DeploymentReady
          message: Deployment is ready
  - apiVersion: v1
    kind: Pod
    metadata:
      name: chat-decode-8d8aa834-58c864d645-jvfm5
      namespace: dep
      uid: b40d8058-3f42-4e8a-b620-6b11fbcb867e
      resourceVersion: "379"
      generation: 1
      ownerReferences:
        - uid: 6f3d0faf-ebeb-4213-8344-2f9316aad8a8
          controller: true
          apiVersion: apps/v1
          kind: ReplicaSet
          name: chat-decode-8d8aa834-58c864d645
      creationTimestamp: "2026-12-31T00:53:11Z"
      labels:
        nvidia.com/dynamo-component: Decode
        nvidia.com/dynamo-component-type: decode
        nvidia.com/dynamo-discovery-backend: kubernetes
        nvidia.com/dynamo-discovery-enabled: "true"
        nvidia.com/dynamo-graph-deployment-name: chat
        nvidia.com/dynamo-namespace: dep-chat
        nvidia.com/dynamo-sub-component-type: decode
        nvidia.com/dynamo-worker-hash: 8d8aa834
        nvidia.com/metrics-enabled: "true"
        nvidia.com/selector: chat-decode-8d8aa834
        pod-template-hash: 58c864d645
    spec:
      nodeName: gpu-4
      schedulerName: default-scheduler
      restartPolicy: Always
      containers:
        - resources:
            requests:
              nvidia.com/gpu: "1"
            limits:
              nvidia.com/gpu: "1"
          name: main
      tolerations:
        - key: node.kubernetes.io/not-ready
          operator: Exists
          effect: NoExecute
        - key: node.kubernetes.io/unreachable
          operator: Exists
          effect: NoExecute
      volumes:
        - {}
    status:
      phase: Running
      conditions:
        - type: PodReadyToStartContainers
          status: "True"
          lastTransitionTime: "2026-12-31T00:53:11Z"
        - type: Initialized
          status: "True"
        - type: Ready
          status: "True"
          lastTransitionTime: "2026-12-31T00:53:11Z"
        - type: PodScheduled
          status: "True"
          lastTransitionTime: "2026-12-31T00:53:11Z"
      containerStatuses:
        - name: main
          image: local.invalid/vllm:1.4.0
          ready: true
          started: true
          restartCount: 0
          state:
            running:
              startedAt: "2026-12-31T00:53:11Z"
          lastState: {}
  - apiVersion: v1
    kind: Pod
    metadata:
      name: chat-decode-8d8aa834-58c864d645-zzxbt
      namespace: dep
      uid: aa48f173-d083-4c9e-acb4-6992840a231e
      resourceVersion: "371"
      generation: 1
      ownerReferences:
        - uid: 6f3d0faf-ebeb-4213-8344-2f9316aad8a8
          controller: true
          apiVersion: apps/v1
          kind: ReplicaSet
          name: chat-decode-8d8aa834-58c864d645
      creationTimestamp: "2026-12-31T00:53:10Z"
      labels:
        nvidia.com/dynamo-component: Decode
        nvidia.com/dynamo-component-type: decode
        nvidia.com/dynamo-discovery-backend: kubernetes
        nvidia.com/dynamo-discovery-enabled: "true"
        nvidia.com/dynamo-graph-deployment-name: chat
        nvidia.com/dynamo-namespace: dep-chat
        nvidia.com/dynamo-sub-component-type: decode
        nvidia.com/dynamo-worker-hash: 8d8aa834
        nvidia.com/metrics-enabled: "true"
        nvidia.com/selector: chat-decode-8d8aa834
        pod-template-hash: 58c864d645
    spec:
      nodeName: gpu-2
      schedulerName: default-scheduler
      restartPolicy: Always
      containers:
        - resources:
            requests:
              nvidia.com/gpu: "1"
            limits:
              nvidia.com/gpu: "1"
          name: main
      tolerations:
        - key: node.kubernetes.io/not-ready
          operator: Exists
          effect: NoExecute
        - key: node.kubernetes.io/unreachable
          operator: Exists
          effect: NoExecute
      volumes:
        - {}
    status:
      phase: Running
      conditions:
        - type: PodReadyToStartContainers
          status: "True"
          lastTransitionTime: "2026-12-31T00:53:11Z"
        - type: Initialized
          status: "True"
        - type: Ready
          status: "True"
          lastTransitionTime: "2026-12-31T00:53:11Z"
        - type: PodScheduled
          status: "True"
          lastTransitionTime: "2026-12-31T00:53:10Z"
      containerStatuses:
        - name: main
          image: local.invalid/vllm:1.4.0
          ready: true
          started: true
          restartCount: 0
          state:
            running:
              startedAt: "2026-12-31T00:53:11Z"
          lastState: {}
  - apiVersion: v1
    kind: Pod
    metadata:
      name: chat-decode-d2e2d65a-5544ffdf9f-x9kqz
      namespace: dep
      uid: f70bf00e-6864-4cea-beaa-694d632501d8
      resourceVersion: "1806"
      generation: 1
      ownerReferences:
        - uid: e01cdd19-d08d-4964-836c-c31f53ec9635
          controller: true
          apiVersion: apps/v1
          kind: ReplicaSet
          name: chat-decode-d2e2d65a-5544ffdf9f
      creationTimestamp: "2026-12-31T00:55:10Z"
      labels:
        nvidia.com/dynamo-component: Decode
        nvidia.com/dynamo-component-type: decode
        nvidia.com/dynamo-discovery-backend: kubernetes
        nvidia.com/dynamo-discovery-enabled: "true"
        nvidia.com/dynamo-graph-deployment-name: chat
        nvidia.com/dynamo-namespace: dep-chat
        nvidia.com/dynamo-sub-component-type: decode
        nvidia.com/dynamo-worker-hash: d2e2d65a
        nvidia.com/metrics-enabled: "true"
        nvidia.com/selector: chat-decode-d2e2d65a
        pod-template-hash: 5544ffdf9f
    spec:
      nodeName: gpu-1
      schedulerName: default-scheduler
      restartPolicy: Always
      containers:
        - resources:
            requests:
              nvidia.com/gpu: "1"
            limits:
              nvidia.com/gpu: "1"
          name: main
      tolerations:
        - key: node.kubernetes.io/not-ready
          operator: Exists
          effect: NoExecute
        - key: node.kubernetes.io/unreachable
          operator: Exists
          effect: NoExecute
      volumes:
        - {}
    status:
      phase: Running
      conditions:
        - type: PodReadyToStartContainers
          status: "True"
          lastTransitionTime: "2026-12-31T00:55:10Z"
        - type: Initialized
          status: "True"
        - type: Ready
          status: "False"
          reason: ContainersNotReady
          message: "containers with unready status: [main]"
          lastTransitionTime: "2026-12-31T00:55:10Z"
        - type: PodScheduled
          status: "True"
          lastTransitionTime: "2026-12-31T00:55:10Z"
      containerStatuses:
        - name: main
          image: local.invalid/vllm-slow:1.4.0
          ready: false
          started: true
          restartCount: 0
          state:
            running:
              startedAt: "2026-12-31T00:55:10Z"
          lastState: {}
  - apiVersion: v1
    kind: Pod
    metadata:
      name: chat-frontend-56d598c7c7-n2vph
      namespace: dep
      uid: 1c38503e-5ead-4e73-aeb2-aeb6642f255e
      resourceVersion: "414"
      generation: 1
      ownerReferences:
        - uid: 8eea4a5b-ecbc-4a86-b74c-7d90c5be4418
          controller: true
          apiVersion: apps/v1
          kind: ReplicaSet
          name: chat-frontend-56d598c7c7
      creationTimestamp: "2026-12-31T00:53:12Z"
      labels:
        nvidia.com/dynamo-component: Frontend
        nvidia.com/dynamo-component-type: frontend
        nvidia.com/dynamo-discovery-backend: kubernetes
        nvidia.com/dynamo-discovery-enabled: "true"
        nvidia.com/dynamo-graph-deployment-name: chat
        nvidia.com/dynamo-namespace: dep-chat
        nvidia.com/metrics-enabled: "true"
        nvidia.com/selector: chat-frontend
        pod-template-hash: 56d598c7c7
    spec:
      nodeName: gpu-3
      schedulerName: default-scheduler
      restartPolicy: Always
      containers:
        - resources: {}
          name: main
      tolerations:
        - key: node.kubernetes.io/not-ready
          operator: Exists
          effect: NoExecute
        - key: node.kubernetes.io/unreachable
          operator: Exists
          effect: NoExecute
      volumes:
        - {}
    status:
      phase: Running
      conditions:
        - type: PodReadyToStartContainers
          status: "True"
          lastTransitionTime: "2026-12-31T00:53:12Z"
        - type: Initialized
          status: "True"
        - type: Ready
          status: "True"
          lastTransitionTime: "2026-12-31T00:53:12Z"
        - type: PodScheduled
          status: "True"
          lastTransitionTime: "2026-12-31T00:53:12Z"
      containerStatuses:
        - name: main
          image: local.invalid/frontend:1.4.0
          ready: true
          started: true
          restartCount: 0
          state:
            running:
              startedAt: "2026-12-31T00:53:12Z"
          lastState: {}
  - apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: chat-decode-6a783448
      namespace: dep
      uid: 30209b9e-1f51-41ff-a044-fe48ed5535c6
      resourceVersion: "1773"
      generation: 3
      ownerReferences:
        - uid: ce6b2744-3aef-4213-b068-d9a2c364e5eb
          controller: true
          apiVersion: nvidia.com/v1beta1
          kind: DynamoComponentDeployment
          name: chat-decode-6a783448
      creationTimestamp: "2026-12-31T00:55:00Z"
      labels:
        nvidia.com/dynamo-component: Decode
        nvidia.com/dynamo-graph-deployment-name: chat
        nvidia.com/dynamo-namespace: dep-chat
        nvidia.com/dynamo-sub-component-type: decode
        nvidia.com/dynamo-worker-hash: 6a783448
      annotations:
        deployment.kubernetes.io/revision: "1"
        nvidia.com/last-applied-hash: f8bc65caf344d9671e19982659a41eba3794ec27b105e61c6c28f4b25f646df8
    spec:
      replicas: 0
      template:
        spec:
          containers:
            - resources:
                limits:
                  nvidia.com/gpu: "1"
              image: local.invalid/vllm-crash:1.4.0
        metadata:
          labels:
            nvidia.com/dynamo-component: Decode
            nvidia.com/dynamo-component-type: decode
            nvidia.com/dynamo-discovery-backend: kubernetes
            nvidia.com/dynamo-discovery-enabled: "true"
            nvidia.com/dynamo-graph-deployment-name: chat
            nvidia.com/dynamo-namespace: dep-chat
            nvidia.com/dynamo-sub-component-type: decode
            nvidia.com/dynamo-worker-hash: 6a783448
            nvidia.com/metrics-enabled: "true"
            nvidia.com/selector: chat-decode-6a783448
      strategy:
        type: RollingUpdate
        rollingUpdate:
          maxUnavailable: 25%
          maxSurge: 25%
    status:
      observedGeneration: 3
      conditions:
        - type: Progressing
          status: "True"
          reason: NewReplicaSetAvailable
          message: ReplicaSet "chat-decode-6a783448-866c59c459" has successfully progressed.
          lastTransitionTime: "2026-12-31T00:55:00Z"
        - type: Available
          lastTransitionTime: "2026-12-31T00:55:09Z"
          status: "True"
  - apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: chat-decode-8d8aa834
      namespace: dep
      uid: c4e1444d-0e46-43ee-8607-79e75b85746c
      resourceVersion: "392"
      generation: 1
      ownerReferences:
        - uid: f575743b-46e9-4913-9d09-a4574636fa94
          controller: true
          apiVersion: nvidia.com/v1beta1
          kind: DynamoComponentDeployment
          name: chat-decode-8d8aa834
      creationTimestamp: "2026-12-31T00:53:10Z"
      labels:
        nvidia.com/dynamo-component: Decode
        nvidia.com/dynamo-graph-deployment-name: chat
        nvidia.com/dynamo-namespace: dep-chat
        nvidia.com/dynamo-sub-component-type: decode
        nvidia.com/dynamo-worker-hash: 8d8aa834
      annotations:
        deployment.kubernetes.io/revision: "1"
        nvidia.com/last-applied-hash: c706de42d448aa5a10019d4bf47394222929d7c70bb630e1805e8dd557f353b4
    spec:
      replicas: 2
      template:
        spec:
          containers:
            - resources:
                limits:
                  nvidia.com/gpu: "1"
              image: local.invalid/vllm:1.4.0
        metadata:
          labels:
            nvidia.com/dynamo-component: Decode
            nvidia.com/dynamo-component-type: decode
            nvidia.com/dynamo-discovery-backend: kubernetes
            nvidia.com/dynamo-discovery-enabled: "true"
            nvidia.com/dynamo-graph-deployment-name: chat
            nvidia.com/dynamo-namespace: dep-chat
            nvidia.com/dynamo-sub-component-type: decode
            nvidia.com/dynamo-worker-hash: 8d8aa834
            nvidia.com/metrics-enabled: "true"
            nvidia.com/selector: chat-decode-8d8aa834
      strategy:
        type: RollingUpdate
        rollingUpdate:
          maxUnavailable: 25%
          maxSurge: 25%
    status:
      observedGeneration: 1
      replicas: 2
      updatedReplicas: 2
      availableReplicas: 2
      conditions:
        - type: Available
          lastTransitionTime: "2026-12-31T00:53:11Z"
          status: "True"
        - type: Progressing
          status: "True"
          reason: NewReplicaSetAvailable
          message: ReplicaSet "chat-decode-8d8aa834-58c864d645" has successfully progressed.
          lastTransitionTime: "2026-12-31T00:53:10Z"
      readyReplicas: 2
  - apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: chat-decode-d2e2d65a
      namespace: dep
      uid: f01ac8f9-8399-4461-8732-4380bbb3dabc
      resourceVersion: "1809"
      generation: 3
      ownerReferences:
        - uid: 4bf28db5-b1dc-4863-9f4a-3478f535f7c8
          controller: true
          apiVersion: nvidia.com/v1beta1
          kind: DynamoComponentDeployment
          name: chat-decode-d2e2d65a
      creationTimestamp: "2026-12-31T00:54:08Z"
      labels:
        nvidia.com/dynamo-component: Decode
        nvidia.com/dynamo-graph-deployment-name: chat
        nvidia.com/dynamo-namespace: dep-chat
        nvidia.com/dynamo-sub-component-type: decode
        nvidia.com/dynamo-worker-hash: d2e2d65a
      annotations:
        deployment.kubernetes.io/revision: "1"
        nvidia.com/last-applied-hash: c1a79f2bde41643803da04e782aaf38f93c5dad315db29f7e421bc5b3f3b9498
    spec:
      replicas: 1
      template:
        spec:
          containers:
            - resources:
                limits:
                  nvidia.com/gpu: "1"
              image: local.invalid/vllm-slow:1.4.0
        metadata:
          labels:
            nvidia.com/dynamo-component: Decode
            nvidia.com/dynamo-component-type: decode
            nvidia.com/dynamo-discovery-backend: kubernetes
            nvidia.com/dynamo-discovery-enabled: "true"
            nvidia.com/dynamo-graph-deployment-name: chat
            nvidia.com/dynamo-namespace: dep-chat
            nvidia.com/dynamo-sub-component-type: decode
            nvidia.com/dynamo-worker-hash: d2e2d65a
            nvidia.com/metrics-enabled: "true"
            nvidia.com/selector: chat-decode-d2e2d65a
      strategy:
        type: RollingUpdate
        rollingUpdate:
          maxUnavailable: 25%
          maxSurge: 25%
    status:
      observedGeneration: 3
      replicas: 1
      updatedReplicas: 1
      conditions:
        - type: Progressing
          status: "True"
          reason: NewReplicaSetAvailable
          message: ReplicaSet "chat-decode-d2e2d65a-5544ffdf9f" has successfully progressed.
          lastTransitionTime: "2026-12-31T00:54:08Z"
        - type: Available
          lastTransitionTime: "2026-12-31T00:55:10Z"
          status: "False"
  - apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: chat-frontend
      namespace: dep
      uid: 770f9234-08eb-426c-b300-1235ad1d9c9d
      resourceVersion: "425"
      generation: 1
      ownerReferences:
        - uid: cc0712f2-bc19-45c5-8cd9-129f71046dad
          controller: true
          apiVersion: nvidia.com/v1beta1
          kind: DynamoComponentDeployment
          name: chat-frontend
      creationTimestamp: "2026-12-31T00:53:12Z"
      labels:
        nvidia.com/dynamo-component: Frontend
        nvidia.com/dynamo-graph-deployment-name: chat
        nvidia.com/dynamo-namespace: dep-chat
      annotations:
        deployment.kubernetes.io/revision: "1"
        nvidia.com/last-applied-hash: 13b51d9178db2fca3377bce5c64e633e3f3dc349eef2da23dd5d3feb400c4f6f
    spec:
      replicas: 1
      template:
        spec:
          containers:
            - resources: {}
              image: local.invalid/frontend:1.4.0
        metadata:
          labels:
            nvidia.com/dynamo-component: Frontend
            nvidia.com/dynamo-component-type: frontend
            nvidia.com/dynamo-discovery-backend: kubernetes
            nvidia.com/dynamo-discovery-enabled: "true"
            nvidia.com/dynamo-graph-deployment-name: chat
            nvidia.com/dynamo-namespace: dep-chat
            nvidia.com/metrics-enabled: "true"
            nvidia.com/selector: chat-frontend
      strategy:
        type: RollingUpdate
        rollingUpdate:
          maxUnavailable: 25%
          maxSurge: 25%
    status:
      observedGeneration: 1
      replicas: 1
      updatedReplicas: 1
      availableReplicas: 1
      conditions:
        - type: Available
          lastTransitionTime: "2026-12-31T00:53:12Z"
          status: "True"
        - type: Progressing
          status: "True"
          reason: NewReplicaSetAvailable
          message: ReplicaSet "chat-frontend-56d598c7c7" has successfully progressed.
          lastTransitionTime: "2026-12-31T00:53:12Z"
      readyReplicas: 1
  - apiVersion: apps/v1
    kind: ReplicaSet
    metadata:
      name: chat-decode-6a783448-866c59c459
      namespace: dep
      uid: 6977900b-2cf2-4869-8497-ec0e8bf7ba84
      resourceVersion: "1772"
      generation: 3
      ownerReferences:
        - uid: 30209b9e-1f51-41ff-a044-fe48ed5535c6
          controller: true
          apiVersion: apps/v1
          kind: Deployment
          name: chat-decode-6a783448
      creationTimestamp: "2026-12-31T00:55:00Z"
      labels:
        nvidia.com/dynamo-component: Decode
        nvidia.com/dynamo-component-type: decode
        nvidia.com/dynamo-discovery-backend: kubernetes
        nvidia.com/dynamo-discovery-enabled: "true"
        nvidia.com/dynamo-graph-deployment-name: chat
        nvidia.com/dynamo-namespace: dep-chat
        nvidia.com/dynamo-sub-component-type: decode
        nvidia.com/dynamo-worker-hash: 6a783448
        nvidia.com/metrics-enabled: "true"
        nvidia.com/selector: chat-decode-6a783448
        pod-template-hash: 866c59c459
      annotations:
        deployment.kubernetes.io/revision: "1"
    spec:
      replicas: 0
    status:
      observedGeneration: 3
      replicas: 0
  - apiVersion: apps/v1
    kind: ReplicaSet
    metadata:
      name: chat-decode-8d8aa834-58c864d645
      namespace: dep
      uid: 6f3d0faf-ebeb-4213-8344-2f9316aad8a8
      resourceVersion: "388"
      generation: 1
      ownerReferences:
        - uid: c4e1444d-0e46-43ee-8607-79e75b85746c
          controller: true
          apiVersion: apps/v1
          kind: Deployment
          name: chat-decode-8d8aa834
      creationTimestamp: "2026-12-31T00:53:10Z"
      labels:
        nvidia.com/dynamo-component: Decode
        nvidia.com/dynamo-component-type: decode
        nvidia.com/dynamo-discovery-backend: kubernetes
        nvidia.com/dynamo-discovery-enabled: "true"
        nvidia.com/dynamo-graph-deployment-name: chat
        nvidia.com/dynamo-namespace: dep-chat
        nvidia.com/dynamo-sub-component-type: decode
        nvidia.com/dynamo-worker-hash: 8d8aa834
        nvidia.com/metrics-enabled: "true"
        nvidia.com/selector: chat-decode-8d8aa834
        pod-template-hash: 58c864d645
      annotations:
        deployment.kubernetes.io/revision: "1"
    spec:
      replicas: 2
    status:
      observedGeneration: 1
      replicas: 2
      availableReplicas: 2
  - apiVersion: apps/v1
    kind: ReplicaSet
    metadata:
      name: chat-decode-d2e2d65a-5544ffdf9f
      namespace: dep
      uid: e01cdd19-d08d-4964-836c-c31f53ec9635
      resourceVersion: "1807"
      generation: 3
      ownerReferences:
        - uid: f01ac8f9-8399-4461-8732-4380bbb3dabc
          controller: true
          apiVersion: apps/v1
          kind: Deployment
          name: chat-decode-d2e2d65a
      creationTimestamp: "2026-12-31T00:54:08Z"
      labels:
        nvidia.com/dynamo-component: Decode
        nvidia.com/dynamo-component-type: decode
        nvidia.com/dynamo-discovery-backend: kubernetes
        nvidia.com/dynamo-discovery-enabled: "true"
        nvidia.com/dynamo-graph-deployment-name: chat
        nvidia.com/dynamo-namespace: dep-chat
        nvidia.com/dynamo-sub-component-type: decode
        nvidia.com/dynamo-worker-hash: d2e2d65a
        nvidia.com/metrics-enabled: "true"
        nvidia.com/selector: chat-decode-d2e2d65a
        pod-template-hash: 5544ffdf9f
      annotations:
        deployment.kubernetes.io/revision: "1"
    spec:
      replicas: 1
    status:
      observedGeneration: 3
      replicas: 1
  - apiVersion: apps/v1
    kind: ReplicaSet
    metadata:
      name: chat-frontend-56d598c7c7
      namespace: dep
      uid: 8eea4a5b-ecbc-4a86-b74c-7d90c5be4418
      resourceVersion: "419"
      generation: 1
      ownerReferences:
        - uid: 770f9234-08eb-426c-b300-1235ad1d9c9d
          controller: true
          apiVersion: apps/v1
          kind: Deployment
          name: chat-frontend
      creationTimestamp: "2026-12-31T00:53:12Z"
      labels:
        nvidia.com/dynamo-component: Frontend
        nvidia.com/dynamo-component-type: frontend
        nvidia.com/dynamo-discovery-backend: kubernetes
        nvidia.com/dynamo-discovery-enabled: "true"
        nvidia.com/dynamo-graph-deployment-name: chat
        nvidia.com/dynamo-namespace: dep-chat
        nvidia.com/metrics-enabled: "true"
        nvidia.com/selector: chat-frontend
        pod-template-hash: 56d598c7c7
      annotations:
        deployment.kubernetes.io/revision: "1"
    spec:
      replicas: 1
    status:
      observedGeneration: 1
      replicas: 1
      availableReplicas: 1
  - apiVersion: v1
    kind: Service
    metadata:
      name: chat-decode-6a783448
      namespace: dep
      uid: 0188af2f-a626-452e-9e6a-e481c640a887
      resourceVersion: "1570"
      ownerReferences:
        - uid: ce6b2744-3aef-4213-b068-d9a2c364e5eb
          controller: true
          apiVersion: nvidia.com/v1beta1
          kind: DynamoComponentDeployment
          name: chat-decode-6a783448
      creationTimestamp: "2026-12-31T00:55:00Z"
      labels:
        nvidia.com/dynamo-component: Decode
        nvidia.com/dynamo-discovery-backend: kubernetes
        nvidia.com/dynamo-discovery-enabled: "true"
        nvidia.com/dynamo-graph-deployment-name: chat
        nvidia.com/dynamo-namespace: dep-chat
        nvidia.com/dynamo-sub-component-type: decode
        nvidia.com/dynamo-worker-hash: 6a783448
    spec:
      type: ClusterIP
      selector:
        nvidia.com/dynamo-component: Decode
        nvidia.com/dynamo-component-type: decode
        nvidia.com/dynamo-namespace: dep-chat
  - apiVersion: v1
    kind: Service
    metadata:
      name: chat-decode-8d8aa834
      namespace: dep
      uid: d5e88fbc-f55b-4e80-b49e-89db50080d88
      resourceVersion: "357"
      ownerReferences:
        - uid: f575743b-46e9-4913-9d09-a4574636fa94
          controller: true
          apiVersion: nvidia.com/v1beta1
          kind: DynamoComponentDeployment
          name: chat-decode-8d8aa834
      creationTimestamp: "2026-12-31T00:53:10Z"
      labels:
        nvidia.com/dynamo-component: Decode
        nvidia.com/dynamo-discovery-backend: kubernetes
        nvidia.com/dynamo-discovery-enabled: "true"
        nvidia.com/dynamo-graph-deployment-name: chat
        nvidia.com/dynamo-namespace: dep-chat
        nvidia.com/dynamo-sub-component-type: decode
        nvidia.com/dynamo-worker-hash: 8d8aa834
    spec:
      type: ClusterIP
      selector:
        nvidia.com/dynamo-component: Decode
        nvidia.com/dynamo-component-type: decode
        nvidia.com/dynamo-namespace: dep-chat
  - apiVersion: v1
    kind: Service
    metadata:
      name: chat-decode-d2e2d65a
      namespace: dep
      uid: 7ff9b15e-ab34-413d-80ff-ad57b714423f
      resourceVersion: "997"
      ownerReferences:
        - uid: 4bf28db5-b1dc-4863-9f4a-3478f535f7c8
          controller: true
          apiVersion: nvidia.com/v1beta1
          kind: DynamoComponentDeployment
          name: chat-decode-d2e2d65a
      creationTimestamp: "2026-12-31T00:54:08Z"
      labels:
        nvidia.com/dynamo-component: Decode
        nvidia.com/dynamo-discovery-backend: kubernetes
        nvidia.com/dynamo-discovery-enabled: "true"
        nvidia.com/dynamo-graph-deployment-name: chat
        nvidia.com/dynamo-namespace: dep-chat
        nvidia.com/dynamo-sub-component-type: decode
        nvidia.com/dynamo-worker-hash: d2e2d65a
    spec:
      type: ClusterIP
      selector:
        nvidia.com/dynamo-component: Decode
        nvidia.com/dynamo-component-type: decode
        nvidia.com/dynamo-namespace: dep-chat
  - apiVersion: v1
    kind: Service
    metadata:
      name: chat-frontend
      namespace: dep
      uid: 57d97200-9864-494e-80de-9129be73df09
      resourceVersion: "401"
      ownerReferences:
        - uid: cc0712f2-bc19-45c5-8cd9-129f71046dad
          controller: true
          apiVersion: nvidia.com/v1beta1
          kind: DynamoComponentDeployment
          name: chat-frontend
      creationTimestamp: "2026-12-31T00:53:12Z"
      labels:
        nvidia.com/dynamo-component: Frontend
        nvidia.com/dynamo-discovery-backend: kubernetes
        nvidia.com/dynamo-discovery-enabled: "true"
        nvidia.com/dynamo-graph-deployment-name: chat
        nvidia.com/dynamo-namespace: dep-chat
    spec:
      type: ClusterIP
      selector:
        nvidia.com/dynamo-component: Frontend
        nvidia.com/dynamo-component-type: frontend
        nvidia.com/dynamo-namespace: dep-chat
