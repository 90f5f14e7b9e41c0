# The webhook of Grove refuses an edit, and the earlier pods go on serving.
apiVersion: v1
kind: List
items:
  - apiVersion: grove.io/v1alpha1
    kind: PodCliqueSet
    metadata:
      name: chat
      namespace: bad
      uid: 89813104-efea-4b88-91b3-3d129a1904ed
      resourceVersion: "1424"
      generation: 1
      ownerReferences:
        - uid: 580441d3-a026-44fe-994c-ff26a8320e73
          controller: true
          apiVersion: nvidia.com/v1beta1
          kind: DynamoGraphDeployment
          name: chat
      creationTimestamp: "2026-12-31T00:54:11Z"
      finalizers:
        - grove.io/podcliqueset.grove.io
      labels:
        nvidia.com/dynamo-graph-deployment-name: chat
      annotations: {}
    spec:
      replicas: 1
      template:
        cliques:
          - name: decode
            spec:
              replicas: 2
              podSpec:
                containers:
                  - resources:
                      limits:
                        nvidia.com/gpu: "1"
                    image: local.invalid/vllm:1.4.0
            annotations: {}
          - name: frontend
            spec:
              replicas: 1
              podSpec:
                containers:
                  - resources: {}
                    image: local.invalid/frontend:1.4.0
            annotations: {}
    status:
      observedGeneration: 1
      availableReplicas: 1
  - apiVersion: grove.io/v1alpha1
    kind: PodClique
    metadata:
      name: chat-0-decode
      namespace: bad
      uid: 025aca26-dfa3-4eb0-a8b7-30089edff9c4
      resourceVersion: "1421"
      generation: 1
      ownerReferences:
        - uid: 89813104-efea-4b88-91b3-3d129a1904ed
          controller: true
          apiVersion: grove.io/v1alpha1
          kind: PodCliqueSet
          name: chat
      labels:
        app.kubernetes.io/component: pcs-podclique
        app.kubernetes.io/managed-by: grove-operator
        app.kubernetes.io/name: chat-0-decode
        app.kubernetes.io/part-of: chat
        grove.io/pod-template-hash: 59899d4cdfff7dfb9b9c
        grove.io/podcliqueset-replica-index: "0"
        grove.io/podgang: chat-0
        nvidia.com/dynamo-component: Decode
        nvidia.com/dynamo-component-type: decode
        nvidia.com/dynamo-discovery-backend: kubernetes
        nvidia.com/dynamo-discovery-enabled: "true"
        nvidia.com/dynamo-graph-deployment-name: chat
        nvidia.com/dynamo-namespace: bad-chat
        nvidia.com/dynamo-sub-component-type: decode
        nvidia.com/metrics-enabled: "true"
        nvidia.com/selector: chat-decode
      creationTimestamp: "2026-12-31T00:54:17Z"
      finalizers:
        - grove.io/podclique.grove.io
    spec:
      replicas: 2
      minAvailable: 1
      podSpec:
        containers:
          - resources:
              limits:
                nvidia.com/gpu: "1"
    status:
      replicas: 2
      readyReplicas: 2
      updatedReplicas: 2
      observedGeneration: 1
      scheduledReplicas: 2
      scheduleGatedReplicas: 0
      conditions:
        - type: PodCliqueScheduled
          status: "True"
          reason: SufficientScheduledPods
          message: "Sufficient scheduled pods found. expected at least: 1, found: 2"
  - apiVersion: grove.io/v1alpha1
    kind: PodClique
    metadata:
      name: chat-0-frontend
      namespace: bad
      uid: b0646f0b-767b-4cab-a5b5-fad4ba19dbf6
      resourceVersion: "1409"
      generation: 1
      ownerReferences:
        - uid: 89813104-efea-4b88-91b3-3d129a1904ed
          controller: true
          apiVersion: grove.io/v1alpha1
          kind: PodCliqueSet
          name: chat
      labels:
        app.kubernetes.io/component: pcs-podclique
        app.kubernetes.io/managed-by: grove-operator
        app.kubernetes.io/name: chat-0-frontend
        app.kubernetes.io/part-of: chat
        grove.io/pod-template-hash: 55ccb85d7554f4ddc55b
        grove.io/podcliqueset-replica-index: "0"
        grove.io/podgang: chat-0
        nvidia.com/dynamo-component: Frontend
        nvidia.com/dynamo-component-type: frontend
        nvidia.com/dynamo-discovery-backend: kubernetes
        nvidia.com/dynamo-discovery-enabled: "true"
        nvidia.com/dynamo-graph-deployment-name: chat
        nvidia.com/dynamo-namespace: bad-chat
        nvidia.com/metrics-enabled: "true"
        nvidia.com/selector: chat-frontend
      creationTimestamp: "2026-12-31T00:54:17Z"
      finalizers:
        - grove.io/podclique.grove.io
    spec:
      replicas: 1
      minAvailable: 1
      podSpec:
        containers:
          - resources: {}
    status:
      replicas: 1
      readyReplicas: 1
      updatedReplicas: 1
      observedGeneration: 1
      scheduledReplicas: 1
      scheduleGatedReplicas: 1
      conditions:
        - type: PodCliqueScheduled
          status: "True"
          reason: SufficientScheduledPods
          message: "Sufficient scheduled pods found. expected at least: 1, found: 1"
  - apiVersion: scheduler.grove.io/v1alpha1
    kind: PodGang
    metadata:
      name: chat-0
      namespace: bad
      uid: e6a09436-c9be-40b4-9698-b4c672c6e1a0
      resourceVersion: "1392"
      generation: 3
      ownerReferences:
        - uid: 89813104-efea-4b88-91b3-3d129a1904ed
          controller: true
          apiVersion: grove.io/v1alpha1
          kind: PodCliqueSet
          name: chat
      creationTimestamp: "2026-12-31T00:54:17Z"
      labels:
        app.kubernetes.io/component: podgang
        app.kubernetes.io/managed-by: grove-operator
        app.kubernetes.io/part-of: chat
        grove.io/scheduler-name: default-scheduler
        nvidia.com/dynamo-graph-deployment-name: chat
    spec:
      podgroups:
        - name: chat-0-decode
          minReplicas: 1
          podReferences:
            - name: chat-0-decode-lvjw6
            - name: chat-0-decode-t4crc
        - name: chat-0-frontend
          minReplicas: 1
          podReferences:
            - name: chat-0-frontend-bq6xq
    status:
      conditions:
        - type: Initialized
          status: "True"
          message: PodGang is fully initialized
  - apiVersion: nvidia.com/v1beta1
    kind: DynamoGraphDeployment
    metadata:
      name: chat
      namespace: bad
      uid: 580441d3-a026-44fe-994c-ff26a8320e73
      resourceVersion: "1527"
      generation: 2
      annotations:
        nvidia.com/enable-grove: "true"
        nvidia.com/current-worker-hash-v2: 795faef1
      creationTimestamp: "2026-12-31T00:54:10Z"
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
      state: failed
      observedGeneration: 1
      conditions:
        - lastTransitionTime: "2026-12-31T00:54:58Z"
          message: "failed to reconcile Dynamo components deployments: failed to reconcile the Grove PodClique Set: failed to sync the Grove GangSet: admission webhook \"pcs.validating.webhooks.grove.io\" denied the request: spec.template.cliques[0].labels: Invalid value: \"a b\": name part must consist of alphanumeric characters, '-', '_' or '.', and must start and end with an alphanumeric character (e.g. 'MyName',  or 'my.name',  or '123-abc', regex used for validation is '([A-Za-z0-9][-A-Za-z0-9_.]*)?[A-Za-z0-9]')"
          reason: failed_to_reconcile_the_resources
          status: "False"
          type: Ready
      components:
        Decode:
          componentKind: PodClique
          componentNames:
            - chat-0-decode
          replicas: 2
          updatedReplicas: 2
          readyReplicas: 2
          scheduledReplicas: 2
          runtimeNamespace: bad-chat
        Frontend:
          componentKind: PodClique
          componentNames:
            - chat-0-frontend
          replicas: 1
          updatedReplicas: 1
          readyReplicas: 1
          scheduledReplicas: 1
          runtimeNamespace: bad-chat
  - apiVersion: v1
    kind: Pod
    metadata:
      name: chat-0-decode-lvjw6
      namespace: bad
      uid: ea373d22-6cad-4f13-a5db-4c9e77c4a639
      resourceVersion: "1412"
      generation: 2
      ownerReferences:
        - uid: 025aca26-dfa3-4eb0-a8b7-30089edff9c4
          controller: true
          apiVersion: grove.io/v1alpha1
          kind: PodClique
          name: chat-0-decode
      creationTimestamp: "2026-12-31T00:54:17Z"
      labels:
        app.kubernetes.io/component: pcs-podclique
        app.kubernetes.io/managed-by: grove-operator
        app.kubernetes.io/name: chat-0-decode
        app.kubernetes.io/part-of: chat
        grove.io/pod-template-hash: 59899d4cdfff7dfb9b9c
        grove.io/podclique: chat-0-decode
        grove.io/podclique-pod-index: "0"
        grove.io/podcliqueset-replica-index: "0"
        grove.io/podgang: chat-0
        nvidia.com/dynamo-component: Decode
        nvidia.com/dynamo-component-type: decode
        nvidia.com/dynamo-discovery-backend: kubernetes
        nvidia.com/dynamo-discovery-enabled: "true"
        nvidia.com/dynamo-graph-deployment-name: chat
        nvidia.com/dynamo-namespace: bad-chat
        nvidia.com/dynamo-sub-component-type: decode
        nvidia.com/metrics-enabled: "true"
        nvidia.com/selector: chat-decode
      annotations: {}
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
          lastTransitionTime: "2026-12-31T00:54:17Z"
        - type: Initialized
          status: "True"
        - type: Ready
          status: "True"
          lastTransitionTime: "2026-12-31T00:54:17Z"
        - type: PodScheduled
          status: "True"
          lastTransitionTime: "2026-12-31T00:54:17Z"
      containerStatuses:
        - name: main
          image: local.invalid/vllm:1.4.0
          ready: true
          started: true
          restartCount: 0
          state:
            running:
              startedAt: "2026-12-31T00:54:17Z"
          lastState: {}
  - apiVersion: v1
    kind: Pod
    metadata:
      name: chat-0-decode-t4crc
      namespace: bad
      uid: 095d2dde-63f4-486d-9156-5f1214ee9b70
      resourceVersion: "1406"
      generation: 2
      ownerReferences:
        - uid: 025aca26-dfa3-4eb0-a8b7-30089edff9c4
          controller: true
          apiVersion: grove.io/v1alpha1
          kind: PodClique
          name: chat-0-decode
      creationTimestamp: "2026-12-31T00:54:17Z"
      labels:
        app.kubernetes.io/component: pcs-podclique
        app.kubernetes.io/managed-by: grove-operator
        app.kubernetes.io/name: chat-0-decode
        app.kubernetes.io/part-of: chat
        grove.io/pod-template-hash: 59899d4cdfff7dfb9b9c
        grove.io/podclique: chat-0-decode
        grove.io/podclique-pod-index: "1"
        grove.io/podcliqueset-replica-index: "0"
        grove.io/podgang: chat-0
        nvidia.com/dynamo-component: Decode
        nvidia.com/dynamo-component-type: decode
        nvidia.com/dynamo-discovery-backend: kubernetes
        nvidia.com/dynamo-discovery-enabled: "true"
        nvidia.com/dynamo-graph-deployment-name: chat
        nvidia.com/dynamo-namespace: bad-chat
        nvidia.com/dynamo-sub-component-type: decode
        nvidia.com/metrics-enabled: "true"
        nvidia.com/selector: chat-decode
      annotations: {}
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
          lastTransitionTime: "2026-12-31T00:54:17Z"
        - type: Initialized
          status: "True"
        - type: Ready
          status: "True"
          lastTransitionTime: "2026-12-31T00:54:17Z"
        - type: PodScheduled
          status: "True"
          lastTransitionTime: "2026-12-31T00:54:17Z"
      containerStatuses:
        - name: main
          image: local.invalid/vllm:1.4.0
          ready: true
          started: true
          restartCount: 0
          state:
            running:
              startedAt: "2026-12-31T00:54:17Z"
          lastState: {}
  - apiVersion: v1
    kind: Pod
    metadata:
      name: chat-0-frontend-bq6xq
      namespace: bad
      uid: fc884933-e979-4ba5-a1b7-4c4ca1bd0cb7
      resourceVersion: "1400"
      generation: 2
      ownerReferences:
        - uid: b0646f0b-767b-4cab-a5b5-fad4ba19dbf6
          controller: true
          apiVersion: grove.io/v1alpha1
          kind: PodClique
          name: chat-0-frontend
      creationTimestamp: "2026-12-31T00:54:17Z"
      labels:
        app.kubernetes.io/component: pcs-podclique
        app.kubernetes.io/managed-by: grove-operator
        app.kubernetes.io/name: chat-0-frontend
        app.kubernetes.io/part-of: chat
        grove.io/pod-template-hash: 55ccb85d7554f4ddc55b
        grove.io/podclique: chat-0-frontend
        grove.io/podclique-pod-index: "0"
        grove.io/podcliqueset-replica-index: "0"
        grove.io/podgang: chat-0
        nvidia.com/dynamo-component: Frontend
        nvidia.com/dynamo-component-type: frontend
        nvidia.com/dynamo-discovery-backend: kubernetes
        nvidia.com/dynamo-discovery-enabled: "true"
        nvidia.com/dynamo-graph-deployment-name: chat
        nvidia.com/dynamo-namespace: bad-chat
        nvidia.com/metrics-enabled: "true"
        nvidia.com/selector: chat-frontend
      annotations: {}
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
          lastTransitionTime: "2026-12-31T00:54:17Z"
        - type: Initialized
          status: "True"
        - type: Ready
          status: "True"
          lastTransitionTime: "2026-12-31T00:54:17Z"
        - type: PodScheduled
          status: "True"
          lastTransitionTime: "2026-12-31T00:54:17Z"
      containerStatuses:
        - name: main
          image: local.invalid/frontend:1.4.0
          ready: true
          started: true
          restartCount: 0
          state:
            running:
              startedAt: "2026-12-31T00:54:17Z"
          lastState: {}
  - apiVersion: v1
    kind: Service
    metadata:
      name: chat-0
      namespace: bad
      uid: 6a55abc8-3c1f-4ee7-8a57-59dc7a6a3672
      resourceVersion: "1211"
      ownerReferences:
        - uid: 89813104-efea-4b88-91b3-3d129a1904ed
          controller: true
          apiVersion: grove.io/v1alpha1
          kind: PodCliqueSet
          name: chat
      creationTimestamp: "2026-12-31T00:54:11Z"
      labels:
        app.kubernetes.io/component: pcs-headless-service
        app.kubernetes.io/managed-by: grove-operator
        app.kubernetes.io/name: chat-0
        app.kubernetes.io/part-of: chat
        grove.io/podcliqueset-replica-index: "0"
    spec:
      type: ClusterIP
      selector:
        app.kubernetes.io/managed-by: grove-operator
        app.kubernetes.io/part-of: chat
        grove.io/podcliqueset-replica-index: "0"
  - apiVersion: v1
    kind: Service
    metadata:
      name: chat-decode
      namespace: bad
      uid: dfaecd10-bacf-4afe-94b8-278fc3b759ff
      resourceVersion: "1201"
      ownerReferences:
        - uid: 580441d3-a026-44fe-994c-ff26a8320e73
          controller: true
          apiVersion: nvidia.com/v1beta1
          kind: DynamoGraphDeployment
          name: chat
      creationTimestamp: "2026-12-31T00:54:11Z"
      labels:
        nvidia.com/dynamo-discovery-backend: kubernetes
        nvidia.com/dynamo-discovery-enabled: "true"
    spec:
      type: ClusterIP
      selector:
        nvidia.com/dynamo-component: Decode
        nvidia.com/dynamo-component-type: decode
        nvidia.com/dynamo-namespace: bad-chat
  - apiVersion: v1
    kind: Service
    metadata:
      name: chat-frontend
      namespace: bad
      uid: 85bbd2d2-cc5c-4d5c-bf97-86e7fedd3a60
      resourceVersion: "1207"
      ownerReferences:
        - uid: 580441d3-a026-44fe-994c-ff26a8320e73
          controller: true
          apiVersion: nvidia.com/v1beta1
          kind: DynamoGraphDeployment
          name: chat
      creationTimestamp: "2026-12-31T00:54:11Z"
      labels:
        nvidia.com/dynamo-discovery-backend: kubernetes
        nvidia.com/dynamo-discovery-enabled: "true"
    spec:
      type: ClusterIP
      selector:
        nvidia.com/dynamo-component: Frontend
        nvidia.com/dynamo-component-type: frontend
        nvidia.com/dynamo-namespace: bad-chat
