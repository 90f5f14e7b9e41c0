apiVersion: v1
items:
- apiVersion: nvidia.com/v1alpha1
  kind: GPUCluster
  metadata:
    creationTimestamp: '2026-12-31T01:02:39Z'
    deletionTimestamp: '2026-12-31T01:06:23Z'
    finalizers:
    - gpucluster.nvidia.com/dra-resourceclaim
    generation: 3
    name: gpu-cluster
    uid: b7946efb-5900-4c84-985e-d619149f29c6
  spec:
    dcgm:
      enabled: true
    dcgmExporter: {}
    draDriver:
      computeDomains:
        enabled: true
  status:
    conditions:
    - lastTransitionTime: '2026-12-31T01:06:08Z'
      message: ''
      reason: Error
      status: 'False'
      type: Ready
    - lastTransitionTime: '2026-12-31T01:06:08Z'
      message: 'Waiting for operand pods to be ready; states not ready: [state-dra-driver state-dcgm-exporter state-dra-validation]'
      reason: OperandNotReady
      status: 'True'
      type: Error
    namespace: gpu-operator
    state: notReady
- apiVersion: v1
  kind: Pod
  metadata:
    creationTimestamp: '2026-12-31T01:05:19Z'
    deletionTimestamp: '2026-12-31T01:06:54Z'
    finalizers:
    - foregroundDeletion
    generation: 2
    labels:
      app: nvidia-dcgm-exporter-dra
      controller-revision-hash: 74ffbdb664
      pod-template-generation: '3'
    name: nvidia-dcgm-exporter-dra-6zpr4
    namespace: gpu-operator
    ownerReferences:
    - apiVersion: apps/v1
      controller: true
      kind: DaemonSet
      name: nvidia-dcgm-exporter-dra
      uid: 1d44e159-f106-41a1-a891-28da93f02625
    uid: 727cc24b-d3e1-473c-93d7-823728321403
  spec:
    affinity:
      nodeAffinity:
        requiredDuringSchedulingIgnoredDuringExecution:
          nodeSelectorTerms:
          - matchFields:
            - key: metadata.name
              operator: In
              values:
              - gpu-2
    containers:
    - name: nvidia-dcgm-exporter-dra
      resources:
        claims:
        - name: admin-gpus
    nodeName: gpu-2
    nodeSelector:
      nvidia.com/gpu.deploy.dcgm-exporter-dra: 'true'
    resourceClaims:
    - name: admin-gpus
      resourceClaimTemplateName: nvidia-dcgm-exporter-admin
    restartPolicy: Always
    schedulerName: default-scheduler
    tolerations:
    - effect: NoExecute
      key: node.kubernetes.io/not-ready
      operator: Exists
    - effect: NoExecute
      key: node.kubernetes.io/unreachable
      operator: Exists
    - effect: NoSchedule
      key: node.kubernetes.io/disk-pressure
      operator: Exists
    - effect: NoSchedule
      key: node.kubernetes.io/memory-pressure
      operator: Exists
    - effect: NoSchedule
      key: node.kubernetes.io/pid-pressure
      operator: Exists
    - effect: NoSchedule
      key: node.kubernetes.io/unschedulable
      operator: Exists
    volumes:
    - {}
  status:
    conditions:
    - lastTransitionTime: '2026-12-31T01:05:23Z'
      status: 'True'
      type: PodReadyToStartContainers
    - status: 'True'
      type: Initialized
    - lastTransitionTime: '2026-12-31T01:05:23Z'
      status: 'True'
      type: Ready
    - lastTransitionTime: '2026-12-31T01:05:23Z'
      status: 'True'
      type: PodScheduled
    containerStatuses:
    - image: r.example/dcgm_exporter:1
      lastState: {}
      name: nvidia-dcgm-exporter-dra
      ready: true
      restartCount: 0
      started: true
      state:
        running:
          startedAt: '2026-12-31T01:05:23Z'
    phase: Running
    resourceClaimStatuses:
    - name: admin-gpus
      resourceClaimName: nvidia-dcgm-exporter-dra-6zpr4-admin-gpus-5nj6k
- apiVersion: v1
  kind: Pod
  metadata:
    creationTimestamp: '2026-12-31T01:05:15Z'
    deletionTimestamp: '2026-12-31T01:06:54Z'
    finalizers:
    - foregroundDeletion
    generation: 2
    labels:
      app: nvidia-dcgm-exporter-dra
      controller-revision-hash: 74ffbdb664
      pod-template-generation: '3'
    name: nvidia-dcgm-exporter-dra-m5phx
    namespace: gpu-operator
    ownerReferences:
    - apiVersion: apps/v1
      controller: true
      kind: DaemonSet
      name: nvidia-dcgm-exporter-dra
      uid: 1d44e159-f106-41a1-a891-28da93f02625
    uid: 9a86acee-9501-43ed-a7ea-5338351e546b
  spec:
    affinity:
      nodeAffinity:
        requiredDuringSchedulingIgnoredDuringExecution:
          nodeSelectorTerms:
          - matchFields:
            - key: metadata.name
              operator: In
              values:
              - gpu-1
    containers:
    - name: nvidia-dcgm-exporter-dra
      resources:
        claims:
        - name: admin-gpus
    nodeName: gpu-1
    nodeSelector:
      nvidia.com/gpu.deploy.dcgm-exporter-dra: 'true'
    resourceClaims:
    - name: admin-gpus
      resourceClaimTemplateName: nvidia-dcgm-exporter-admin
    restartPolicy: Always
    schedulerName: default-scheduler
    tolerations:
    - effect: NoExecute
      key: node.kubernetes.io/not-ready
      operator: Exists
    - effect: NoExecute
      key: node.kubernetes.io/unreachable
      operator: Exists
    - effect: NoSchedule
      key: node.kubernetes.io/disk-pressure
      operator: Exists
    - effect: NoSchedule
      key: node.kubernetes.io/memory-pressure
      operator: Exists
    - effect: NoSchedule
      key: node.kubernetes.io/pid-pressure
      operator: Exists
    - effect: NoSchedule
      key: node.kubernetes.io/unschedulable
      operator: Exists
    volumes:
    - {}
  status:
    conditions:
    - lastTransitionTime: '2026-12-31T01:05:17Z'
      status: 'True'
      type: PodReadyToStartContainers
    - status: 'True'
      type: Initialized
    - lastTransitionTime: '2026-12-31T01:05:17Z'
      status: 'True'
      type: Ready
    - lastTransitionTime: '2026-12-31T01:05:17Z'
      status: 'True'
      type: PodScheduled
    containerStatuses:
    - image: r.example/dcgm_exporter:1
      lastState: {}
      name: nvidia-dcgm-exporter-dra
      ready: true
      restartCount: 0
      started: true
      state:
        running:
          startedAt: '2026-12-31T01:05:17Z'
    phase: Running
    resourceClaimStatuses:
    - name: admin-gpus
      resourceClaimName: nvidia-dcgm-exporter-dra-m5phx-admin-gpus-x5szg
- apiVersion: v1
  kind: Node
  metadata:
    annotations: {}
    creationTimestamp: '2026-12-31T01:02:34Z'
    labels:
      feature.node.kubernetes.io/kernel-version.full: 6.8.0-1
      feature.node.kubernetes.io/pci-10de.present: 'true'
      feature.node.kubernetes.io/system-os_release.ID: ubuntu
      feature.node.kubernetes.io/system-os_release.VERSION_ID: '24.04'
      kubernetes.io/arch: amd64
      kubernetes.io/hostname: gpu-1
      kubernetes.io/os: linux
      nvidia.com/gpu.deploy.dcgm-dra: 'true'
      nvidia.com/gpu.deploy.dcgm-exporter-dra: 'true'
      nvidia.com/gpu.deploy.dra-driver: 'true'
      nvidia.com/gpu.deploy.dra-validator: 'true'
      nvidia.com/gpu.deploy.driver: 'true'
      nvidia.com/gpu.present: 'true'
    name: gpu-1
    uid: 31eedfa0-c6a2-47b7-90f7-f76784417d15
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
    - lastTransitionTime: '2026-12-31T01:02:33Z'
      message: kubelet is posting ready status
      reason: KubeletReady
      status: 'True'
      type: Ready
- apiVersion: v1
  kind: Node
  metadata:
    annotations: {}
    creationTimestamp: '2026-12-31T01:02:33Z'
    labels:
      feature.node.kubernetes.io/kernel-version.full: 6.8.0-1
      feature.node.kubernetes.io/pci-10de.present: 'true'
      feature.node.kubernetes.io/system-os_release.ID: ubuntu
      feature.node.kubernetes.io/system-os_release.VERSION_ID: '24.04'
      kubernetes.io/arch: amd64
      kubernetes.io/hostname: gpu-2
      kubernetes.io/os: linux
      nvidia.com/gpu.deploy.dcgm-dra: 'true'
      nvidia.com/gpu.deploy.dcgm-exporter-dra: 'true'
      nvidia.com/gpu.deploy.dra-driver: 'true'
      nvidia.com/gpu.deploy.dra-validator: 'true'
      nvidia.com/gpu.deploy.driver: 'true'
      nvidia.com/gpu.present: 'true'
    name: gpu-2
    uid: 9d348069-e252-40b9-878c-1201b56d43e8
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
    - lastTransitionTime: '2026-12-31T01:02:33Z'
      message: kubelet is posting ready status
      reason: KubeletReady
      status: 'True'
      type: Ready
- apiVersion: apps/v1
  kind: DaemonSet
  metadata:
    annotations:
      muster.dev/applied-digest: a3336d6783cf60fd2304
    creationTimestamp: '2026-12-31T01:02:45Z'
    deletionTimestamp: '2026-12-31T01:06:23Z'
    finalizers:
    - foregroundDeletion
    generation: 5
    labels:
      app: nvidia-dcgm-exporter-dra
      nvidia.com/gpu-operator.state: state-dcgm-exporter
    name: nvidia-dcgm-exporter-dra
    namespace: gpu-operator
    ownerReferences:
    - apiVersion: nvidia.com/v1alpha1
      controller: true
      kind: GPUCluster
      name: gpu-cluster
      uid: b7946efb-5900-4c84-985e-d619149f29c6
    uid: 1d44e159-f106-41a1-a891-28da93f02625
  spec:
    template:
      metadata:
        labels:
          app: nvidia-dcgm-exporter-dra
      spec:
        containers:
        - image: r.example/dcgm_exporter:1
          name: nvidia-dcgm-exporter-dra
          resources: {}
        nodeSelector:
          nvidia.com/gpu.deploy.dcgm-exporter-dra: 'true'
        resourceClaims:
        - name: admin-gpus
          resourceClaimTemplateName: nvidia-dcgm-exporter-admin
    updateStrategy:
      type: OnDelete
  status:
    currentNumberScheduled: 2
    desiredNumberScheduled: 2
    numberAvailable: 2
    numberMisscheduled: 0
    observedGeneration: 4
- apiVersion: apps/v1
  kind: DaemonSet
  metadata:
    annotations:
      muster.dev/applied-digest: f273261325a9aefce4d4
    creationTimestamp: '2026-12-31T01:02:40Z'
    generation: 4
    labels:
      app: nvidia-dra-driver-kubelet-plugin
      app.kubernetes.io/component: nvidia-dra-driver-kubelet-plugin
      app.kubernetes.io/name: nvidia-dra-driver
      nvidia.com/gpu-operator.state: state-dra-driver
    name: nvidia-dra-driver-kubelet-plugin
    namespace: gpu-operator
    ownerReferences:
    - apiVersion: nvidia.com/v1alpha1
      controller: true
      kind: GPUCluster
      name: gpu-cluster
      uid: b7946efb-5900-4c84-985e-d619149f29c6
    uid: 7b3e8307-f36e-4713-b508-8183a6422257
  spec:
    template:
      metadata:
        labels:
          app: nvidia-dra-driver-kubelet-plugin
          app.kubernetes.io/name: nvidia-dra-driver
      spec:
        affinity:
          nodeAffinity:
            requiredDuringSchedulingIgnoredDuringExecution:
              nodeSelectorTerms:
              - matchExpressions:
                - key: feature.node.kubernetes.io/pci-10de.present
                  operator: In
                  values:
                  - 'true'
              - matchExpressions:
                - key: feature.node.kubernetes.io/cpu-model.vendor_id
                  operator: In
                  values:
                  - NVIDIA
              - matchExpressions:
                - key: nvidia.com/gpu.present
                  operator: In
                  values:
                  - 'true'
        containers:
        - image: r.example/dra_driver:1
          name: gpus
          resources: {}
        - image: r.example/dra_driver:1
          name: compute-domains
          resources: {}
        initContainers:
        - image: r.example/validator:1
          resources: {}
        nodeSelector:
          nvidia.com/gpu.deploy.dra-driver: 'true'
    updateStrategy:
      type: OnDelete
  status:
    currentNumberScheduled: 2
    desiredNumberScheduled: 2
    numberAvailable: 2
    numberMisscheduled: 0
    observedGeneration: 4
kind: List
