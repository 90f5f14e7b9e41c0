# A quota refuses the Services of a new graph, whose pods are all ready.
apiVersion: v1
kind: List
items:
  - apiVersion: nvidia.com/v1beta1
    kind: DynamoGraphDeployment
    metadata:
      name: chat
      namespace: svc
      uid: 9d77523a-2a0a-4903-be4f-4694fa4ba592
      resourceVersion: "1993"
      generation: 1
      annotations:
        nvidia.com/enable-grove: "false"
        nvidia.com/current-worker-hash-v2: 04b1ca9f
      creationTimestamp: "2026-12-31T00:56:12Z"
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
      observedGeneration: 1
      conditions:
        - lastTransitionTime: "2026-12-31T00:56:12Z"
          message: "Resources not ready: chat-decode-04b1ca9f: spec not yet processed: generation=1, observedGeneration=0; chat-frontend: spec not yet processed: generation=1, observedGeneration=0"
          reason: some_resources_are_not_ready
          status: "False"
          type: Ready
  - apiVersion: nvidia.com/v1beta1
    kind: DynamoComponentDeployment
    metadata:
      name: chat-decode-04b1ca9f
      namespace: svc
      uid: 831d73ad-242b-45bf-b6f1-a269a563821a
      resourceVersion: "2012"
      generation: 1
      ownerReferences:
        - uid: 9d77523a-2a0a-4903-be4f-4694fa4ba592
          controller: true
          apiVersion: nvidia.com/v1beta1
          kind: DynamoGraphDeployment
          name: chat
      creationTimestamp: "2026-12-31T00:56:12Z"
      finalizers:
        - nvidia.com/finalizer
      labels:
        nvidia.com/dynamo-component: Decode
        nvidia.com/dynamo-graph-deployment-name: chat
        nvidia.com/dynamo-namespace: svc-chat
        nvidia.com/dynamo-worker-hash: 04b1ca9f
    spec:
      replicas: 2
    status:
      conditions:
        - type: Available
          status: "False"
          reason: Reconciling
          message: 'Failed to reconcile DynamoComponentDeployment: failed to create or update the service: services "chat-decode-04b1ca9f" is forbidden: exceeded quota: q, requested: count/services=1, used: count/services=0, limited: count/services=0'
  - apiVersion: nvidia.com/v1beta1
    kind: DynamoComponentDeployment
    metadata:
      name: chat-frontend
      namespace: svc
      uid: 51ce931c-7eeb-43f5-a745-f949e5f68d5e
      resourceVersion: "2056"
      generation: 1
      ownerReferences:
        - uid: 9d77523a-2a0a-4903-be4f-4694fa4ba592
          controller: true
          apiVersion: nvidia.com/v1beta1
          kind: DynamoGraphDeployment
          name: chat
      creationTimestamp: "2026-12-31T00:56:12Z"
      finalizers:
        - nvidia.com/finalizer
      labels:
        nvidia.com/dynamo-component: Frontend
        nvidia.com/dynamo-graph-deployment-name: chat
        nvidia.com/dynamo-namespace: svc-chat
    spec:
      replicas: 1
    status:
      conditions:
        - type: Available
          status: "False"
          reason: Reconciling
          message: 'Failed to reconcile DynamoComponentDeployment: failed to create or update the service: services "chat-frontend" is forbidden: exceeded quota: q, requested: count/services=1, used: count/services=0, limited: count/services=0'
  - apiVersion: v1
    kind: Pod
    metadata:
      name: chat-decode-04b1ca9f-7746bf64dc-4pb8t
      namespace: svc
      uid: 2c7de952-2888-4180-afca-f00e8e62c1a6
      resourceVersion: "2025"
      generation: 1
      ownerReferences:
        - uid: 7a45d635-3212-4fc1-8d05-d5a170ba0196
          controller: true
          apiVersion: apps/v1
          kind: ReplicaSet
          name: chat-decode-04b1ca9f-7746bf64dc
      creationTimestamp: "2026-12-31T00:56:13Z"
      labels:
        nvidia.com/dynamo-component: Decode
        nvidia.com/dynamo-component-type: decode
        nvidia.com/dynamo-discovery-backend: kubernetes
        nvidia.com/dynamo-discovery-enabled: "true"
        nvidia.com/dynamo-graph-deployment-name: chat
        nvidia.com/dynamo-namespace: svc-chat
        nvidia.com/dynamo-sub-component-type: decode
        nvidia.com/dynamo-worker-hash: 04b1ca9f
        nvidia.com/metrics-enabled: "true"
        nvidia.com/selector: chat-decode-04b1ca9f
        pod-template-hash: 7746bf64dc
    spec:
      nodeName: gpu-3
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
          lastTransitionTime: "2026-12-31T00:56:13Z"
        - type: Initialized
          status: "True"
        - type: Ready
          status: "True"
          lastTransitionTime: "2026-12-31T00:56:13Z"
        - type: PodScheduled
          status: "True"
          lastTransitionTime: "2026-12-31T00:56:13Z"
      containerStatuses:
        - name: main
          image: local.invalid/vllm:1.4.0
          ready: true
          started: true
          restartCount: 0
          state:
            running:
              startedAt: "2026-12-31T00:56:13Z"
          lastState: {}
  - apiVersion: v1
    kind: Pod
    metadata:
      name: chat-decode-04b1ca9f-7746bf64dc-jsm7w
      namespace: svc
      uid: 6561aec8-0eb8-4107-b8d8-adb0a8a920e8
      resourceVersion: "2019"
      generation: 1
      ownerReferences:
        - uid: 7a45d635-3212-4fc1-8d05-d5a170ba0196
          controller: true
          apiVersion: apps/v1
          kind: ReplicaSet
          name: chat-decode-04b1ca9f-7746bf64dc
      creationTimestamp: "2026-12-31T00:56:13Z"
      labels:
        nvidia.com/dynamo-component: Decode
        nvidia.com/dynamo-component-type: decode
        nvidia.com/dynamo-discovery-backend: kubernetes
        nvidia.com/dynamo-discovery-enabled: "true"
        nvidia.com/dynamo-graph-deployment-name: chat
        nvidia.com/dynamo-namespace: svc-chat
        nvidia.com/dynamo-sub-component-type: decode
        nvidia.com/dynamo-worker-hash: 04b1ca9f
        nvidia.com/metrics-enabled: "true"
        nvidia.com/selector: chat-decode-04b1ca9f
        pod-template-hash: 7746bf64dc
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
          lastTransitionTime: "2026-12-31T00:56:13Z"
        - type: Initialized
          status: "True"
        - type: Ready
          status: "True"
          lastTransitionTime: "2026-12-31T00:56:13Z"
        - type: PodScheduled
          status: "True"
          lastTransitionTime: "2026-12-31T00:56:13Z"
      containerStatuses:
        - name: main
          image: local.invalid/vllm:1.4.0
          ready: true
          started: true
          restartCount: 0
          state:
            running:
              startedAt: "2026-12-31T00:56:13Z"
          lastState: {}
  - apiVersion: v1
    kind: Pod
    metadata:
      name: chat-frontend-5c475d49d7-58c9j
      namespace: svc
      uid: 97c6bee3-ae48-4bd5-a80b-1f1ade1bc0ef
      resourceVersion: "2054"
      generation: 1
      ownerReferences:
        - uid: c7979de3-d2a2-4a7c-9d93-d77ae2b5bb7f
          controller: true
          apiVersion: apps/v1
          kind: ReplicaSet
          name: chat-frontend-5c475d49d7
      creationTimestamp: "2026-12-31T00:56:14Z"
      labels:
        nvidia.com/dynamo-component: Frontend
        nvidia.com/dynamo-component-type: frontend
        nvidia.com/dynamo-discovery-backend: kubernetes
        nvidia.com/dynamo-discovery-enabled: "true"
        nvidia.com/dynamo-graph-deployment-name: chat
        nvidia.com/dynamo-namespace: svc-chat
        nvidia.com/metrics-enabled: "true"
        nvidia.com/selector: chat-frontend
        pod-template-hash: 5c475d49d7
    spec:
      nodeName: gpu-2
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
          lastTransitionTime: "2026-12-31T00:56:14Z"
        - type: Initialized
          status: "True"
        - type: Ready
          status: "True"
          lastTransitionTime: "2026-12-31T00:56:14Z"
        - type: PodScheduled
          status: "True"
          lastTransitionTime: "2026-12-31T00:56:14Z"
      containerStatuses:
        - name: main
          image: local.invalid/frontend:1.4.0
          ready: true
          started: true
          restartCount: 0
          state:
            running:
              startedAt: "2026-12-31T00:56:14Z"
          lastState: {}
  - apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: chat-decode-04b1ca9f
      namespace: svc
      uid: e0225837-1008-499b-ba2a-7cb203f70d84
      resourceVersion: "2032"
      generation: 1
      ownerReferences:
        - uid: 831d73ad-242b-45bf-b6f1-a269a563821a
          controller: true
          apiVersion: nvidia.com/v1beta1
          kind: DynamoComponentDeployment
          name: chat-decode-04b1ca9f
      creationTimestamp: "2026-12-31T00:56:13Z"
      labels:
        nvidia.com/dynamo-component: Decode
        nvidia.com/dynamo-graph-deployment-name: chat
        nvidia.com/dynamo-namespace: svc-chat
        nvidia.com/dynamo-sub-component-type: decode
        nvidia.com/dynamo-worker-hash: 04b1ca9f
      annotations:
        deployment.kubernetes.io/revision: "1"
        nvidia.com/last-applied-hash: 6d09beb6796b8d4c85c5dfc8f78fddcd65c5055eef924c4c42661d9536c019fa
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
            nvidia.com/dynamo-namespace: svc-chat
            nvidia.com/dynamo-sub-component-type: decode
            nvidia.com/dynamo-worker-hash: 04b1ca9f
            nvidia.com/metrics-enabled: "true"
            nvidia.com/selector: chat-decode-04b1ca9f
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
          lastTransitionTime: "2026-12-31T00:56:14Z"
          status: "True"
        - type: Progressing
          status: "True"
          reason: NewReplicaSetAvailable
          message: ReplicaSet "chat-decode-04b1ca9f-7746bf64dc" has successfully progressed.
          lastTransitionTime: "2026-12-31T00:56:13Z"
      readyReplicas: 2
  - apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: chat-frontend
      namespace: svc
      uid: e6e78087-ba27-40e1-9560-924a7ff55470
      resourceVersion: "2062"
      generation: 1
      ownerReferences:
        - uid: 51ce931c-7eeb-43f5-a745-f949e5f68d5e
          controller: true
          apiVersion: nvidia.com/v1beta1
          kind: DynamoComponentDeployment
          name: chat-frontend
      creationTimestamp: "2026-12-31T00:56:14Z"
      labels:
        nvidia.com/dynamo-component: Frontend
        nvidia.com/dynamo-graph-deployment-name: chat
        nvidia.com/dynamo-namespace: svc-chat
      annotations:
        deployment.kubernetes.io/revision: "1"
        nvidia.com/last-applied-hash: b90b28294f096c641d4315d14fd3ab3c917055700f56a705b84e5cad66013c35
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
            nvidia.com/dynamo-namespace: svc-chat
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
          lastTransitionTime: "2026-12-31T00:56:15Z"
          status: "True"
        - type: Progressing
          status: "True"
          reason: NewReplicaSetAvailable
          message: ReplicaSet "chat-frontend-5c475d49d7" has successfully progressed.
          lastTransitionTime: "2026-12-31T00:56:14Z"
      readyReplicas: 1
  - apiVersion: apps/v1
    kind: ReplicaSet
    metadata:
      name: chat-decode-04b1ca9f-7746bf64dc
      namespace: svc
      uid: 7a45d635-3212-4fc1-8d05-d5a170ba0196
      resourceVersion: "2026"
      generation: 1
      ownerReferences:
        - uid: e0225837-1008-499b-ba2a-7cb203f70d84
          controller: true
          apiVersion: apps/v1
          kind: Deployment
          name: chat-decode-04b1ca9f
      creationTimestamp: "2026-12-31T00:56:13Z"
      labels:
        nvidia.com/dynamo-component: Decode
        nvidia.com/dynamo-component-type: decode
        nvidia.com/dynamo-discovery-backend: kubernetes
        nvidia.com/dynamo-discovery-enabled: "true"
        nvidia.com/dynamo-graph-deployment-name: chat
        nvidia.com/dynamo-namespace: svc-chat
        nvidia.com/dynamo-sub-component-type: decode
        nvidia.com/dynamo-worker-hash: 04b1ca9f
        nvidia.com/metrics-enabled: "true"
        nvidia.com/selector: chat-decode-04b1ca9f
        pod-template-hash: 7746bf64dc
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
      name: chat-frontend-5c475d49d7
      namespace: svc
      uid: c7979de3-d2a2-4a7c-9d93-d77ae2b5bb7f
      resourceVersion: "2060"
      generation: 1
      ownerReferences:
        - uid: e6e78087-ba27-40e1-9560-924a7ff55470
          controller: true
          apiVersion: apps/v1
          kind: Deployment
          name: chat-frontend
      creationTimestamp: "2026-12-31T00:56:14Z"
      labels:
        nvidia.com/dynamo-component: Frontend
        nvidia.com/dynamo-component-type: frontend
        nvidia.com/dynamo-discovery-backend: kubernetes
        nvidia.com/dynamo-discovery-enabled: "true"
        nvidia.com/dynamo-graph-deployment-name: chat
        nvidia.com/dynamo-namespace: svc-chat
        nvidia.com/metrics-enabled: "true"
        nvidia.com/selector: chat-frontend
        pod-template-hash: 5c475d49d7
      annotations:
        deployment.kubernetes.io/revision: "1"
    spec:
      replicas: 1
    status:
      observedGeneration: 1
      replicas: 1
      availableReplicas: 1
