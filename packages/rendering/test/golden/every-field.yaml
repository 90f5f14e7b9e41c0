apiVersion: v1
kind: ServiceAccount
metadata:
  name: nvidia-dra-driver-kubeletplugin
  namespace: nvidia
  labels:
    app.kubernetes.io/name: nvidia-dra-driver
    app.kubernetes.io/component: nvidia-dra-driver-kubelet-plugin
    nvidia.com/gpu-operator.state: state-dra-driver
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: nvidia-dra-driver-kubeletplugin
  labels:
    nvidia.com/gpu-operator.state: state-dra-driver
rules:
  - apiGroups:
      - resource.nvidia.com
    resources:
      - computedomains
    verbs:
      - get
      - list
      - watch
  - apiGroups:
      - resource.k8s.io
    resources:
      - resourceclaims
    verbs:
      - get
      - list
      - watch
  - apiGroups:
      - resource.k8s.io
    resources:
      - resourceslices
    verbs:
      - get
      - list
      - watch
      - create
      - update
      - delete
  - apiGroups:
      - ""
    resources:
      - nodes
    verbs:
      - get
      - list
      - watch
      - update
      - patch
  - apiGroups:
      - ""
    resources:
      - pods
    verbs:
      - get
      - list
      - watch
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: nvidia-dra-driver-kubeletplugin
  labels:
    nvidia.com/gpu-operator.state: state-dra-driver
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: ClusterRole
  name: nvidia-dra-driver-kubeletplugin
subjects:
  - kind: ServiceAccount
    name: nvidia-dra-driver-kubeletplugin
    namespace: nvidia
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: nvidia-dra-driver-kubeletplugin-driver-validation
  namespace: nvidia
  labels:
    nvidia.com/gpu-operator.state: state-dra-driver
rules:
  - apiGroups:
      - apps
    resources:
      - daemonsets
    verbs:
      - list
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  name: nvidia-dra-driver-kubeletplugin-driver-validation
  namespace: nvidia
  labels:
    nvidia.com/gpu-operator.state: state-dra-driver
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: Role
  name: nvidia-dra-driver-kubeletplugin-driver-validation
subjects:
  - kind: ServiceAccount
    name: nvidia-dra-driver-kubeletplugin
    namespace: nvidia
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: nvidia-dra-driver-kubeletplugin-mps
  namespace: nvidia
  labels:
    nvidia.com/gpu-operator.state: state-dra-driver
rules:
  - apiGroups:
      - apps
    resources:
      - deployments
    verbs:
      - get
      - list
      - watch
      - create
      - update
      - patch
      - delete
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  name: nvidia-dra-driver-kubeletplugin-mps
  namespace: nvidia
  labels:
    nvidia.com/gpu-operator.state: state-dra-driver
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: Role
  name: nvidia-dra-driver-kubeletplugin-mps
subjects:
  - kind: ServiceAccount
    name: nvidia-dra-driver-kubeletplugin
    namespace: nvidia
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: nvidia-dra-driver-kubeletplugin
  namespace: nvidia
  labels:
    nvidia.com/gpu-operator.state: state-dra-driver
rules:
  - apiGroups:
      - resource.nvidia.com
    resources:
      - computedomaincliques
    verbs:
      - get
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  name: nvidia-dra-driver-kubeletplugin
  namespace: nvidia
  labels:
    nvidia.com/gpu-operator.state: state-dra-driver
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: Role
  name: nvidia-dra-driver-kubeletplugin
subjects:
  - kind: ServiceAccount
    name: nvidia-dra-driver-kubeletplugin
    namespace: nvidia
---
apiVersion: v1
kind: ServiceAccount
metadata:
  name: nvidia-dra-driver-controller
  namespace: nvidia
  labels:
    app.kubernetes.io/name: nvidia-dra-driver
    app.kubernetes.io/component: nvidia-dra-driver-controller
    nvidia.com/gpu-operator.state: state-dra-driver
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: nvidia-dra-driver-controller
  labels:
    nvidia.com/gpu-operator.state: state-dra-driver
rules:
  - apiGroups:
      - resource.nvidia.com
    resources:
      - computedomains
    verbs:
      - get
      - list
      - watch
      - update
  - apiGroups:
      - resource.nvidia.com
    resources:
      - computedomains/status
    verbs:
      - update
  - apiGroups:
      - resource.k8s.io
    resources:
      - resourceclaimtemplates
    verbs:
      - get
      - list
      - watch
      - create
      - update
      - delete
  - apiGroups:
      - coordination.k8s.io
    resources:
      - leases
    verbs:
      - get
      - create
      - update
  - apiGroups:
      - ""
    resources:
      - nodes
    verbs:
      - get
      - list
      - watch
      - update
  - apiGroups:
      - ""
    resources:
      - pods
    verbs:
      - get
      - list
      - watch
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: nvidia-dra-driver-controller
  labels:
    nvidia.com/gpu-operator.state: state-dra-driver
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: ClusterRole
  name: nvidia-dra-driver-controller
subjects:
  - kind: ServiceAccount
    name: nvidia-dra-driver-controller
    namespace: nvidia
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: nvidia-dra-driver-controller
  namespace: nvidia
  labels:
    nvidia.com/gpu-operator.state: state-dra-driver
rules:
  - apiGroups:
      - apps
    resources:
      - daemonsets
    verbs:
      - get
      - list
      - watch
      - create
      - update
      - patch
      - delete
  - apiGroups:
      - resource.nvidia.com
    resources:
      - computedomaincliques
    verbs:
      - get
      - list
      - watch
      - update
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  name: nvidia-dra-driver-controller
  namespace: nvidia
  labels:
    nvidia.com/gpu-operator.state: state-dra-driver
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: Role
  name: nvidia-dra-driver-controller
subjects:
  - kind: ServiceAccount
    name: nvidia-dra-driver-controller
    namespace: nvidia
---
apiVersion: v1
kind: ServiceAccount
metadata:
  name: compute-domain-daemon-service-account
  namespace: nvidia
  labels:
    app.kubernetes.io/name: nvidia-dra-driver
    app.kubernetes.io/component: compute-domain-daemon
    nvidia.com/gpu-operator.state: state-dra-driver
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: compute-domain-daemon
  labels:
    nvidia.com/gpu-operator.state: state-dra-driver
rules:
  - apiGroups:
      - resource.nvidia.com
    resources:
      - computedomains
      - computedomains/status
    verbs:
      - get
      - list
      - watch
      - update
      - patch
  - apiGroups:
      - resource.nvidia.com
    resources:
      - computedomaincliques
    verbs:
      - get
      - list
      - watch
      - create
      - update
      - patch
  - apiGroups:
      - ""
    resources:
      - pods
    verbs:
      - get
      - list
      - watch
      - patch
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: compute-domain-daemon
  labels:
    nvidia.com/gpu-operator.state: state-dra-driver
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: ClusterRole
  name: compute-domain-daemon
subjects:
  - kind: ServiceAccount
    name: compute-domain-daemon-service-account
    namespace: nvidia
---
apiVersion: resource.k8s.io/v1beta2
kind: DeviceClass
metadata:
  name: gpu.nvidia.com
  labels:
    nvidia.com/gpu-operator.state: state-dra-driver
spec:
  selectors:
    - cel:
        expression: device.driver == 'gpu.nvidia.com' && device.attributes['gpu.nvidia.com'].type == 'gpu'
---
apiVersion: resource.k8s.io/v1beta2
kind: DeviceClass
metadata:
  name: mig.nvidia.com
  labels:
    nvidia.com/gpu-operator.state: state-dra-driver
spec:
  selectors:
    - cel:
        expression: device.driver == 'gpu.nvidia.com' && device.attributes['gpu.nvidia.com'].type == 'mig'
---
apiVersion: resource.k8s.io/v1beta2
kind: DeviceClass
metadata:
  name: vfio.gpu.nvidia.com
  labels:
    nvidia.com/gpu-operator.state: state-dra-driver
spec:
  selectors:
    - cel:
        expression: device.driver == 'gpu.nvidia.com' && device.attributes['gpu.nvidia.com'].type == 'vfio'
---
apiVersion: resource.k8s.io/v1beta2
kind: DeviceClass
metadata:
  name: compute-domain-daemon.nvidia.com
  labels:
    nvidia.com/gpu-operator.state: state-dra-driver
spec:
  selectors:
    - cel:
        expression: device.driver == 'compute-domain.nvidia.com' && device.attributes['compute-domain.nvidia.com'].type == 'daemon'
---
apiVersion: resource.k8s.io/v1beta2
kind: DeviceClass
metadata:
  name: compute-domain-default-channel.nvidia.com
  labels:
    nvidia.com/gpu-operator.state: state-dra-driver
spec:
  selectors:
    - cel:
        expression: device.driver == 'compute-domain.nvidia.com' && device.attributes['compute-domain.nvidia.com'].type == 'channel' && device.attributes['compute-domain.nvidia.com'].id == 0
---
apiVersion: apps/v1
kind: DaemonSet
metadata:
  name: nvidia-dra-driver-kubelet-plugin
  namespace: nvidia
  labels:
    app: mine
    app.kubernetes.io/name: mine
    app.kubernetes.io/component: nvidia-dra-driver-kubelet-plugin
    app.kubernetes.io/part-of: fleet
    "y": "0o17"
    nvidia.com/gpu-operator.state: state-dra-driver
  annotations:
    example.com/team: platform
spec:
  selector:
    matchLabels:
      app: nvidia-dra-driver-kubelet-plugin
  updateStrategy:
    type: RollingUpdate
    rollingUpdate:
      maxUnavailable: "10%"
  template:
    metadata:
      labels:
        app: nvidia-dra-driver-kubelet-plugin
        app.kubernetes.io/name: mine
        app.kubernetes.io/component: nvidia-dra-driver-kubelet-plugin
        "y": "0o17"
      annotations:
        example.com/team: platform
    spec:
      nodeSelector:
        nvidia.com/gpu.deploy.dra-driver: "true"
      serviceAccountName: nvidia-dra-driver-kubeletplugin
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
      priorityClassName: gpu-stack
      tolerations:
        - key: nvidia.com/gpu
          operator: Exists
          effect: NoExecute
          tolerationSeconds: 0
      securityContext:
        fsGroup: 2000
        seccompProfile:
          type: RuntimeDefault
      imagePullSecrets:
        - name: mirror
        - name: "on"
      initContainers:
        - name: driver-validation
          image: registry.example/gpu-operator:4
          command:
            - nvidia-validator
          env:
            - name: COMPONENT
              value: driver
            - name: WITH_WAIT
              value: "true"
            - name: DRIVER_VALIDATION_SKIP_GPU_INIT
              value: "true"
            - name: DISABLE_DEV_CHAR_SYMLINK_CREATION
              value: "true"
            - name: OPERATOR_NAMESPACE
              valueFrom:
                fieldRef:
                  fieldPath: metadata.namespace
            - name: HOST_ROOT
              value: /
            - name: DRIVER_INSTALL_DIR
              value: /opt/driver
            - name: DRIVER_INSTALL_DIR_CTR_PATH
              value: /driver-root
          resources:
            requests:
              cpu: "2"
              memory: "1Gi"
            limits:
              memory: "1Gi"
              cpu: "2"
          securityContext:
            privileged: true
            runAsUser: 0
          volumeMounts:
            - name: host-root
              mountPath: /host
              mountPropagation: HostToContainer
              readOnly: true
            - name: driver-install-dir
              mountPath: /driver-root
              mountPropagation: HostToContainer
            - name: validations
              mountPath: /run/nvidia/validations
          imagePullPolicy: Always
      containers:
        - name: gpus
          image: mirror.example/gpu/dra@sha256:0f0f0f0f0f0f0f0f0f0f0f0f0f0f0f0f0f0f0f0f0f0f0f0f0f0f0f0f0f0f0f0f
          command:
            - bash
            - "-c"
          args:
            - |
              set -e
              while IFS= read -r line || [ -n "$line" ]; do
                case "$line" in [A-Za-z_]*=*) export "$line" ;; esac
              done < /run/nvidia/validations/driver-ready
              if [ "$MASK_NVIDIA_DRIVER_PARAMS" = true ]; then
                # Keeps NVIDIA's libraries from recreating device nodes that were hidden from this container.
                sed 's/^ModifyDeviceFiles: 1$/ModifyDeviceFiles: 0/' /proc/driver/nvidia/params > /tmp/nvidia-params
                mount --bind /tmp/nvidia-params /proc/driver/nvidia/params
              fi
              exec gpu-kubelet-plugin -v "$LOG_VERBOSITY"
          env:
            - name: HTTP_ENDPOINT
              value: ":8080"
            - name: METRICS_PATH
              value: /metrics
            - name: MASK_NVIDIA_DRIVER_PARAMS
            - name: NVIDIA_VISIBLE_DEVICES
              value: void
            - name: CDI_ROOT
              value: /var/run/cdi
            - name: HOST_ROOT
              value: /host
            - name: NVIDIA_MIG_CONFIG_DEVICES
              value: all
            - name: NODE_NAME
              valueFrom:
                fieldRef:
                  fieldPath: spec.nodeName
            - name: NAMESPACE
              valueFrom:
                fieldRef:
                  fieldPath: metadata.namespace
            - name: IMAGE_NAME
              value: mirror.example/gpu/dra@sha256:0f0f0f0f0f0f0f0f0f0f0f0f0f0f0f0f0f0f0f0f0f0f0f0f0f0f0f0f0f0f0f0f
            - name: KUBELET_REGISTRAR_DIRECTORY_PATH
              value: /srv/kubelet//plugins_registry
            - name: KUBELET_PLUGINS_DIRECTORY_PATH
              value: /srv/kubelet//plugins
            - name: HEALTHCHECK_PORT
              value: "50001"
            - name: FEATURE_GATES
              value: DynamicMIG=false,MPSSupport=true,PassthroughSupport=true
            - name: LOG_VERBOSITY
              value: "7"
          startupProbe:
            grpc:
              port: 50001
              service: liveness
            timeoutSeconds: 10
            periodSeconds: 1
            failureThreshold: 600
          livenessProbe:
            grpc:
              port: 50001
              service: liveness
            timeoutSeconds: 10
            periodSeconds: 30
            failureThreshold: 3
          resources:
            requests:
              cpu: "2"
              memory: "256Mi"
            limits:
              memory: "300Mi"
          securityContext:
            privileged: true
          volumeMounts:
            - name: plugins-registry
              mountPath: /srv/kubelet//plugins_registry
            - name: plugins
              mountPath: /srv/kubelet//plugins
              mountPropagation: Bidirectional
            - name: cdi
              mountPath: /var/run/cdi
            - name: validations
              mountPath: /run/nvidia/validations
              readOnly: true
            - name: host-root
              mountPath: /host
              mountPropagation: HostToContainer
              readOnly: true
            - name: driver-install-dir
              mountPath: /driver-root
              mountPropagation: HostToContainer
            - name: lib-modules
              mountPath: /lib/modules/
              mountPropagation: HostToContainer
              readOnly: true
            - name: sysfs
              mountPath: /sys/
              mountPropagation: Bidirectional
            - name: procfs
              mountPath: /proc/
              mountPropagation: Bidirectional
          imagePullPolicy: Always
        - name: compute-domains
          image: mirror.example/gpu/dra@sha256:0f0f0f0f0f0f0f0f0f0f0f0f0f0f0f0f0f0f0f0f0f0f0f0f0f0f0f0f0f0f0f0f
          command:
            - bash
            - "-c"
          args:
            - |
              set -e
              while IFS= read -r line || [ -n "$line" ]; do
                case "$line" in [A-Za-z_]*=*) export "$line" ;; esac
              done < /run/nvidia/validations/driver-ready
              if [ "$MASK_NVIDIA_DRIVER_PARAMS" = true ]; then
                # Keeps NVIDIA's libraries from recreating device nodes that were hidden from this container.
                sed 's/^ModifyDeviceFiles: 1$/ModifyDeviceFiles: 0/' /proc/driver/nvidia/params > /tmp/nvidia-params
                mount --bind /tmp/nvidia-params /proc/driver/nvidia/params
              fi
              exec compute-domain-kubelet-plugin -v "$LOG_VERBOSITY"
          env:
            - name: HTTP_ENDPOINT
              value: ":8081"
            - name: METRICS_PATH
              value: /metrics
            - name: LOG_VERBOSITY
              value: "4"
            - name: MASK_NVIDIA_DRIVER_PARAMS
            - name: NVIDIA_VISIBLE_DEVICES
              value: void
            - name: CDI_ROOT
              value: /var/run/cdi
            - name: NVIDIA_MIG_CONFIG_DEVICES
              value: all
            - name: NODE_NAME
              valueFrom:
                fieldRef:
                  fieldPath: spec.nodeName
            - name: NAMESPACE
              valueFrom:
                fieldRef:
                  fieldPath: metadata.namespace
            - name: KUBELET_REGISTRAR_DIRECTORY_PATH
              value: /srv/kubelet//plugins_registry
            - name: KUBELET_PLUGINS_DIRECTORY_PATH
              value: /srv/kubelet//plugins
            - name: HEALTHCHECK_PORT
              value: "-1"
            - name: GPU_CLIQUE_LABEL_ENABLED
              value: "true"
            - name: FEATURE_GATES
              value: DynamicMIG=false,MPSSupport=true,PassthroughSupport=true
            - name: EMPTY
          resources:
            requests:
              cpu: "100m"
              memory: "1Gi"
            limits:
              cpu: "1500m"
          securityContext:
            privileged: true
          volumeMounts:
            - name: plugins-registry
              mountPath: /srv/kubelet//plugins_registry
            - name: plugins
              mountPath: /srv/kubelet//plugins
              mountPropagation: Bidirectional
            - name: cdi
              mountPath: /var/run/cdi
            - name: validations
              mountPath: /run/nvidia/validations
              readOnly: true
            - name: host-root
              mountPath: /host
              mountPropagation: HostToContainer
              readOnly: true
            - name: driver-install-dir
              mountPath: /driver-root
              mountPropagation: HostToContainer
          imagePullPolicy: Always
      volumes:
        - name: plugins-registry
          hostPath:
            path: /srv/kubelet//plugins_registry
        - name: plugins
          hostPath:
            path: /srv/kubelet//plugins
        - name: cdi
          hostPath:
            path: /var/run/cdi
        - name: host-root
          hostPath:
            path: /
        - name: driver-install-dir
          hostPath:
            path: /opt/driver
            type: DirectoryOrCreate
        - name: validations
          hostPath:
            path: /run/nvidia/validations
            type: DirectoryOrCreate
        - name: lib-modules
          hostPath:
            path: /lib/modules/
            type: Directory
        - name: sysfs
          hostPath:
            path: /sys/
            type: Directory
        - name: procfs
          hostPath:
            path: /proc/
            type: Directory
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: nvidia-dra-driver-controller
  namespace: nvidia
  labels:
    app: mine
    app.kubernetes.io/name: mine
    app.kubernetes.io/component: nvidia-dra-driver-controller
    app.kubernetes.io/part-of: fleet
    "y": "0o17"
    nvidia.com/gpu-operator.state: state-dra-driver
  annotations:
    example.com/team: platform
spec:
  replicas: 1
  selector:
    matchLabels:
      app: nvidia-dra-driver-controller
  template:
    metadata:
      labels:
        app: nvidia-dra-driver-controller
        app.kubernetes.io/name: mine
        app.kubernetes.io/component: nvidia-dra-driver-controller
        "y": "0o17"
      annotations:
        example.com/team: platform
    spec:
      serviceAccountName: nvidia-dra-driver-controller
      affinity:
        nodeAffinity:
          preferredDuringSchedulingIgnoredDuringExecution:
            - weight: 100
              preference:
                matchExpressions:
                  - key: node-role.kubernetes.io/control-plane
                    operator: Exists
        podAntiAffinity:
          preferredDuringSchedulingIgnoredDuringExecution:
            - weight: 100
              podAffinityTerm:
                labelSelector:
                  matchLabels:
                    app: nvidia-dra-driver-controller
                topologyKey: kubernetes.io/hostname
      priorityClassName: gpu-stack
      tolerations:
        - key: node-role.kubernetes.io/control-plane
          operator: Exists
          effect: NoSchedule
        - key: node-role.kubernetes.io/master
          operator: Exists
          effect: NoSchedule
        - key: CriticalAddonsOnly
          operator: Exists
        - key: nvidia.com/gpu
          operator: Exists
          effect: NoExecute
          tolerationSeconds: 0
      securityContext:
        fsGroup: 2000
        seccompProfile:
          type: RuntimeDefault
      imagePullSecrets:
        - name: mirror
        - name: "on"
      containers:
        - name: compute-domain
          image: mirror.example/gpu/dra@sha256:0f0f0f0f0f0f0f0f0f0f0f0f0f0f0f0f0f0f0f0f0f0f0f0f0f0f0f0f0f0f0f0f
          command:
            - compute-domain-controller
            - "-v"
            - "$(LOG_VERBOSITY)"
          env:
            - name: HTTP_ENDPOINT
              value: ":8080"
            - name: METRICS_PATH
              value: /metrics
            - name: LOG_VERBOSITY
              value: "4"
            - name: LOG_VERBOSITY_CD_DAEMON
              value: "4"
            - name: POD_NAME
              valueFrom:
                fieldRef:
                  fieldPath: metadata.name
            - name: NAMESPACE
              valueFrom:
                fieldRef:
                  fieldPath: metadata.namespace
            - name: IMAGE_NAME
              value: mirror.example/gpu/dra@sha256:0f0f0f0f0f0f0f0f0f0f0f0f0f0f0f0f0f0f0f0f0f0f0f0f0f0f0f0f0f0f0f0f
            - name: NVIDIA_VISIBLE_DEVICES
              value: void
            - name: LEADER_ELECTION_ENABLED
              value: "false"
            - name: LEADER_ELECTION_LEASE_LOCK_NAME
              value: nvidia-dra-driver-controller
            - name: LEADER_ELECTION_LEASE_LOCK_NAMESPACE
              value: nvidia
            - name: LEADER_ELECTION_LEASE_DURATION
              value: "15s"
            - name: LEADER_ELECTION_RENEW_DEADLINE
              value: "10s"
            - name: LEADER_ELECTION_RETRY_PERIOD
              value: "2s"
            - name: FEATURE_GATES
              value: DynamicMIG=false,MPSSupport=true,PassthroughSupport=true
            - name: PPROF_PATH
              value: /debug
          resources:
            limits:
              cpu: "1"
          imagePullPolicy: Always
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata:
  name: resourceslices-policy-nvidia-dra-driver
  labels:
    nvidia.com/gpu-operator.state: state-dra-driver
spec:
  failurePolicy: Fail
  matchConstraints:
    resourceRules:
      - apiGroups:
          - resource.k8s.io
        apiVersions:
          - v1
          - v1beta1
          - v1beta2
        operations:
          - CREATE
          - UPDATE
          - DELETE
        resources:
          - resourceslices
  matchConditions:
    - name: isRestrictedUser
      expression: request.userInfo.username == "system:serviceaccount:nvidia:nvidia-dra-driver-kubeletplugin"
  variables:
    - name: userNodeName
      expression: request.userInfo.extra[?'authentication.kubernetes.io/node-name'][0].orValue('')
    - name: objectNodeName
      expression: "(request.operation == \"DELETE\" ? oldObject : object).spec.?nodeName.orValue(\"\")"
    - name: nodeSelectorValue
      expression: "(request.operation == \"DELETE\" ? oldObject : object).spec.?nodeSelector.orValue(null)"
    - name: allNodesValue
      expression: "(request.operation == \"DELETE\" ? oldObject : object).spec.?allNodes.orValue(false)"
  validations:
    - expression: variables.userNodeName != ""
      message: no node association found for user, this user must run in a pod on a node and ServiceAccountTokenPodNodeInfo must be enabled
    - expression: variables.userNodeName == variables.objectNodeName || variables.allNodesValue == true || variables.nodeSelectorValue != null
      messageExpression: "\"this user running on node '\"+variables.userNodeName+\"' may not modify cluster or node resourceslices\""
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata:
  name: resourceslices-policy-nvidia-dra-driver
  labels:
    nvidia.com/gpu-operator.state: state-dra-driver
spec:
  policyName: resourceslices-policy-nvidia-dra-driver
  validationActions:
    - Deny
---
apiVersion: v1
kind: ServiceAccount
metadata:
  name: nvidia-dcgm-dra
  namespace: nvidia
  labels:
    nvidia.com/gpu-operator.state: state-dcgm
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: nvidia-dcgm-dra
  namespace: nvidia
  labels:
    nvidia.com/gpu-operator.state: state-dcgm
rules:
  - apiGroups:
      - resource.k8s.io
    resources:
      - resourceclaims
    verbs:
      - get
      - list
      - watch
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  name: nvidia-dcgm-dra
  namespace: nvidia
  labels:
    nvidia.com/gpu-operator.state: state-dcgm
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: Role
  name: nvidia-dcgm-dra
subjects:
  - kind: ServiceAccount
    name: nvidia-dcgm-dra
    namespace: nvidia
---
apiVersion: resource.k8s.io/v1beta2
kind: ResourceClaimTemplate
metadata:
  name: nvidia-dcgm-admin
  namespace: nvidia
  labels:
    nvidia.com/gpu-operator.state: state-dcgm
spec:
  spec:
    devices:
      requests:
        - name: admin-gpus
          exactly:
            deviceClassName: gpu.nvidia.com
            allocationMode: All
            adminAccess: true
---
apiVersion: apps/v1
kind: DaemonSet
metadata:
  name: nvidia-dcgm-dra
  namespace: nvidia
  labels:
    app: mine
    app.kubernetes.io/name: mine
    app.kubernetes.io/part-of: fleet
    "y": "0o17"
    nvidia.com/gpu-operator.state: state-dcgm
  annotations:
    example.com/team: platform
spec:
  selector:
    matchLabels:
      app: nvidia-dcgm-dra
  updateStrategy:
    type: RollingUpdate
    rollingUpdate:
      maxUnavailable: "10%"
  template:
    metadata:
      labels:
        app: nvidia-dcgm-dra
        app.kubernetes.io/name: mine
        "y": "0o17"
      annotations:
        example.com/team: platform
    spec:
      nodeSelector:
        nvidia.com/gpu.deploy.dcgm-dra: "true"
      serviceAccountName: nvidia-dcgm-dra
      hostNetwork: true
      dnsPolicy: ClusterFirstWithHostNet
      resourceClaims:
        - name: admin-gpus
          resourceClaimTemplateName: nvidia-dcgm-admin
      priorityClassName: gpu-stack
      tolerations:
        - key: nvidia.com/gpu
          operator: Exists
          effect: NoExecute
          tolerationSeconds: 0
      securityContext:
        fsGroup: 2000
        seccompProfile:
          type: RuntimeDefault
      imagePullSecrets:
        - name: dcgm
      containers:
        - name: nvidia-dcgm-ctr
          image: mirror.example/dcgm:9
          args:
            - "-b"
            - "0.0.0.0"
          env:
            - name: VERBOSE
              value: "y"
          ports:
            - name: dcgm
              containerPort: 5555
          livenessProbe:
            tcpSocket:
              port: 5555
            initialDelaySeconds: 15
          readinessProbe:
            tcpSocket:
              port: 5555
            initialDelaySeconds: 15
          resources:
            limits:
              memory: "1Gi"
            claims:
              - name: admin-gpus
          securityContext:
            privileged: true
          imagePullPolicy: Never
---
apiVersion: v1
kind: Service
metadata:
  name: nvidia-dcgm-dra
  namespace: nvidia
  labels:
    app: nvidia-dcgm-dra
    nvidia.com/gpu-operator.state: state-dcgm
spec:
  type: ClusterIP
  internalTrafficPolicy: Local
  selector:
    app: nvidia-dcgm-dra
  ports:
    - name: dcgm
      port: 5555
      targetPort: 5555
      protocol: TCP
---
apiVersion: v1
kind: ServiceAccount
metadata:
  name: nvidia-dcgm-exporter-dra
  namespace: nvidia
  labels:
    nvidia.com/gpu-operator.state: state-dcgm-exporter
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: nvidia-dcgm-exporter-dra
  namespace: nvidia
  labels:
    nvidia.com/gpu-operator.state: state-dcgm-exporter
rules:
  - apiGroups:
      - resource.k8s.io
    resources:
      - resourceclaims
    verbs:
      - get
      - list
      - watch
  - apiGroups:
      - ""
    resources:
      - configmaps
    verbs:
      - get
      - list
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  name: nvidia-dcgm-exporter-dra
  namespace: nvidia
  labels:
    nvidia.com/gpu-operator.state: state-dcgm-exporter
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: Role
  name: nvidia-dcgm-exporter-dra
subjects:
  - kind: ServiceAccount
    name: nvidia-dcgm-exporter-dra
    namespace: nvidia
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: nvidia-dcgm-exporter-dra-read-pods
  labels:
    app: nvidia-dcgm-exporter-dra
    nvidia.com/gpu-operator.state: state-dcgm-exporter
rules:
  - apiGroups:
      - ""
    resources:
      - pods
    verbs:
      - get
      - list
      - watch
  - apiGroups:
      - resource.k8s.io
    resources:
      - resourceslices
    verbs:
      - get
      - list
      - watch
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: nvidia-dcgm-exporter-dra-read-pods
  labels:
    app: nvidia-dcgm-exporter-dra
    nvidia.com/gpu-operator.state: state-dcgm-exporter
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: ClusterRole
  name: nvidia-dcgm-exporter-dra-read-pods
subjects:
  - kind: ServiceAccount
    name: nvidia-dcgm-exporter-dra
    namespace: nvidia
---
apiVersion: resource.k8s.io/v1beta2
kind: ResourceClaimTemplate
metadata:
  name: nvidia-dcgm-exporter-admin
  namespace: nvidia
  labels:
    nvidia.com/gpu-operator.state: state-dcgm-exporter
spec:
  spec:
    devices:
      requests:
        - name: admin-gpus
          exactly:
            deviceClassName: gpu.nvidia.com
            allocationMode: All
            adminAccess: true
---
apiVersion: apps/v1
kind: DaemonSet
metadata:
  name: nvidia-dcgm-exporter-dra
  namespace: nvidia
  labels:
    app: mine
    app.kubernetes.io/name: mine
    app.kubernetes.io/part-of: fleet
    "y": "0o17"
    nvidia.com/gpu-operator.state: state-dcgm-exporter
  annotations:
    example.com/team: platform
spec:
  selector:
    matchLabels:
      app: nvidia-dcgm-exporter-dra
  updateStrategy:
    type: RollingUpdate
    rollingUpdate:
      maxUnavailable: "10%"
  template:
    metadata:
      labels:
        app: nvidia-dcgm-exporter-dra
        app.kubernetes.io/name: mine
        "y": "0o17"
      annotations:
        example.com/team: metrics
    spec:
      nodeSelector:
        nvidia.com/gpu.deploy.dcgm-exporter-dra: "true"
      serviceAccountName: nvidia-dcgm-exporter-dra
      automountServiceAccountToken: true
      hostNetwork: true
      dnsPolicy: ClusterFirstWithHostNet
      hostPID: true
      resourceClaims:
        - name: admin-gpus
          resourceClaimTemplateName: nvidia-dcgm-exporter-admin
      priorityClassName: gpu-stack
      tolerations:
        - key: nvidia.com/gpu
          operator: Exists
          effect: NoExecute
          tolerationSeconds: 0
      securityContext:
        fsGroup: 2000
        seccompProfile:
          type: RuntimeDefault
      imagePullSecrets:
        - name: exporter
      containers:
        - name: nvidia-dcgm-exporter-dra
          image: mirror.example/gpu/exporter:1e3
          args:
            - "-c"
            - "1000"
          env:
            - name: DCGM_EXPORTER_LISTEN
              value: ":9400"
            - name: DCGM_EXPORTER_KUBERNETES
              value: "true"
            - name: DCGM_EXPORTER_COLLECTORS
              value: /etc/dcgm-exporter/dcgm-metrics.csv
            - name: DCGM_REMOTE_HOSTENGINE_INFO
              value: nvidia-dcgm-dra:5555
            - name: DCGM_HPC_JOB_MAPPING_DIR
              value: /jobs
            - name: KUBERNETES_ENABLE_DRA
              value: "true"
            - name: DCGM_EXPORTER_KUBERNETES_ENABLE_POD_LABELS
              value: "true"
            - name: DCGM_EXPORTER_KUBERNETES_ENABLE_POD_UID
              value: "true"
            - name: DCGM_EXPORTER_KUBERNETES_POD_LABEL_ALLOWLIST_REGEX
              value: "^team$,^app"
            - name: NODE_NAME
              value: fixed
          ports:
            - name: metrics
              containerPort: 9400
          livenessProbe:
            httpGet:
              path: /health
              port: 9400
            initialDelaySeconds: 45
            periodSeconds: 5
          readinessProbe:
            httpGet:
              path: /health
              port: 9400
            initialDelaySeconds: 45
          resources:
            requests:
              cpu: "50m"
            claims:
              - name: admin-gpus
          securityContext:
            privileged: true
          volumeMounts:
            - name: pod-gpu-resources
              mountPath: /var/lib/kubelet/pod-resources
              readOnly: true
            - name: metrics-config
              mountPath: /etc/dcgm-exporter/dcgm-metrics.csv
              subPath: dcgm-metrics.csv
              readOnly: true
            - name: hpc-job-mapping
              mountPath: /jobs
              readOnly: true
          imagePullPolicy: Always
      volumes:
        - name: pod-gpu-resources
          hostPath:
            path: /srv/kubelet/pod-resources
        - name: metrics-config
          configMap:
            name: "null"
            items:
              - key: dcgm-metrics.csv
                path: dcgm-metrics.csv
        - name: hpc-job-mapping
          hostPath:
            path: /jobs
            type: DirectoryOrCreate
---
apiVersion: v1
kind: Service
metadata:
  name: nvidia-dcgm-exporter-dra
  namespace: nvidia
  labels:
    app: nvidia-dcgm-exporter-dra
    nvidia.com/gpu-operator.state: state-dcgm-exporter
  annotations:
    prometheus.io/scrape: "true"
spec:
  type: NodePort
  internalTrafficPolicy: Local
  selector:
    app: nvidia-dcgm-exporter-dra
  ports:
    - name: gpu-metrics
      port: 9400
      targetPort: 9400
      protocol: TCP
---
apiVersion: monitoring.coreos.com/v1
kind: ServiceMonitor
metadata:
  name: nvidia-dcgm-exporter-dra
  namespace: nvidia
  labels:
    app: nvidia-dcgm-exporter-dra
    prometheus: main
    nvidia.com/gpu-operator.state: state-dcgm-exporter
spec:
  jobLabel: app
  namespaceSelector:
    matchNames:
      - nvidia
  selector:
    matchLabels:
      app: nvidia-dcgm-exporter-dra
  endpoints:
    - port: gpu-metrics
      path: /metrics
      interval: "1m"
      scrapeTimeout: "45s"
      honorLabels: true
      relabelings:
        - action: replace
          sourceLabels:
            - "__meta_kubernetes_pod_node_name"
          targetLabel: host
---
apiVersion: v1
kind: ServiceAccount
metadata:
  name: nvidia-dra-validator
  namespace: nvidia
  labels:
    app.kubernetes.io/name: nvidia-dra-validator
    app.kubernetes.io/component: nvidia-dra-validator
    nvidia.com/gpu-operator.state: state-dra-validation
---
apiVersion: resource.k8s.io/v1beta2
kind: ResourceClaimTemplate
metadata:
  name: nvidia-dra-validator-gpu
  namespace: nvidia
  labels:
    nvidia.com/gpu-operator.state: state-dra-validation
spec:
  spec:
    devices:
      requests:
        - name: validation-gpu
          exactly:
            deviceClassName: gpu.nvidia.com
            allocationMode: ExactCount
            count: 1
            adminAccess: true
---
apiVersion: apps/v1
kind: DaemonSet
metadata:
  name: nvidia-dra-validator
  namespace: nvidia
  labels:
    app: mine
    app.kubernetes.io/name: mine
    app.kubernetes.io/component: nvidia-dra-validator
    app.kubernetes.io/part-of: fleet
    "y": "0o17"
    nvidia.com/gpu-operator.state: state-dra-validation
  annotations:
    example.com/team: platform
spec:
  selector:
    matchLabels:
      app.kubernetes.io/name: nvidia-dra-validator
  updateStrategy:
    type: RollingUpdate
    rollingUpdate:
      maxUnavailable: "10%"
  template:
    metadata:
      labels:
        app: nvidia-operator-validator
        app.kubernetes.io/name: nvidia-dra-validator
        app.kubernetes.io/component: nvidia-dra-validator
        "y": "0o17"
      annotations:
        example.com/team: platform
    spec:
      nodeSelector:
        nvidia.com/gpu.deploy.dra-validator: "true"
      serviceAccountName: nvidia-dra-validator
      affinity:
        nodeAffinity:
          requiredDuringSchedulingIgnoredDuringExecution:
            nodeSelectorTerms:
              - matchExpressions:
                  - key: nvidia.com/gpu.present
                    operator: In
                    values:
                      - "true"
      resourceClaims:
        - name: validation-gpu
          resourceClaimTemplateName: nvidia-dra-validator-gpu
      priorityClassName: gpu-stack
      tolerations:
        - key: nvidia.com/gpu
          operator: Exists
          effect: NoExecute
          tolerationSeconds: 0
      securityContext:
        fsGroup: 2000
        seccompProfile:
          type: RuntimeDefault
      imagePullSecrets:
        - name: mirror
        - name: "on"
      initContainers:
        - name: gpu-validation
          image: registry.example/gpu-operator:4
          command:
            - sh
            - "-c"
            - nvidia-smi -L
          resources:
            claims:
              - name: validation-gpu
          imagePullPolicy: Always
      containers:
        - name: nvidia-dra-validator
          image: registry.example/gpu-operator:4
          command:
            - sh
            - "-c"
            - |
              trap 'exit 0' TERM INT
              echo "A GPU was claimed through DRA and answered nvidia-smi."
              while true; do
                sleep 86400 &
                wait
              done
          imagePullPolicy: Always
