apiVersion: v1
kind: ServiceAccount
metadata:
  name: nvidia-dra-driver-kubeletplugin
  namespace: gpu-operator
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
    namespace: gpu-operator
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: nvidia-dra-driver-kubeletplugin-driver-validation
  namespace: gpu-operator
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
  namespace: gpu-operator
  labels:
    nvidia.com/gpu-operator.state: state-dra-driver
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: Role
  name: nvidia-dra-driver-kubeletplugin-driver-validation
subjects:
  - kind: ServiceAccount
    name: nvidia-dra-driver-kubeletplugin
    namespace: gpu-operator
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: nvidia-dra-driver-kubeletplugin
  namespace: gpu-operator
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
  namespace: gpu-operator
  labels:
    nvidia.com/gpu-operator.state: state-dra-driver
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: Role
  name: nvidia-dra-driver-kubeletplugin
subjects:
  - kind: ServiceAccount
    name: nvidia-dra-driver-kubeletplugin
    namespace: gpu-operator
---
apiVersion: v1
kind: ServiceAccount
metadata:
  name: nvidia-dra-driver-controller
  namespace: gpu-operator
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
    namespace: gpu-operator
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: nvidia-dra-driver-controller
  namespace: gpu-operator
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
  namespace: gpu-operator
  labels:
    nvidia.com/gpu-operator.state: state-dra-driver
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: Role
  name: nvidia-dra-driver-controller
subjects:
  - kind: ServiceAccount
    name: nvidia-dra-driver-controller
    namespace: gpu-operator
---
apiVersion: v1
kind: ServiceAccount
metadata:
  name: compute-domain-daemon-service-account
  namespace: gpu-operator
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
    namespace: gpu-operator
---
apiVersion: resource.k8s.io/v1beta1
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
apiVersion: resource.k8s.io/v1beta1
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
apiVersion: resource.k8s.io/v1beta1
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
apiVersion: resource.k8s.io/v1beta1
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
apiVersion: resource.k8s.io/v1beta1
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
apiVersion: security.openshift.io/v1
kind: SecurityContextConstraints
metadata:
  name: nvidia-dra-driver
  annotations:
    kubernetes.io/description: Lets the pods of nvidia-dra-driver run privileged and mount the host's directories, to reach its GPUs.
  labels:
    nvidia.com/gpu-operator.state: state-dra-driver
users:
  - system:serviceaccount:gpu-operator:nvidia-dra-driver-kubeletplugin
  - system:serviceaccount:gpu-operator:compute-domain-daemon-service-account
groups: []
priority: null
allowPrivilegedContainer: true
allowPrivilegeEscalation: true
allowHostDirVolumePlugin: true
allowHostNetwork: true
allowHostPorts: true
allowHostPID: false
allowHostIPC: false
allowedCapabilities:
  - "*"
defaultAddCapabilities: null
requiredDropCapabilities: null
allowedUnsafeSysctls:
  - "*"
seccompProfiles:
  - "*"
volumes:
  - "*"
readOnlyRootFilesystem: false
runAsUser:
  type: RunAsAny
fsGroup:
  type: RunAsAny
supplementalGroups:
  type: RunAsAny
seLinuxContext:
  type: RunAsAny
---
apiVersion: apps/v1
kind: DaemonSet
metadata:
  name: nvidia-dra-driver-kubelet-plugin
  namespace: gpu-operator
  labels:
    app: nvidia-dra-driver-kubelet-plugin
    app.kubernetes.io/name: nvidia-dra-driver
    app.kubernetes.io/component: nvidia-dra-driver-kubelet-plugin
    nvidia.com/gpu-operator.state: state-dra-driver
spec:
  selector:
    matchLabels:
      app: nvidia-dra-driver-kubelet-plugin
  updateStrategy:
    type: RollingUpdate
    rollingUpdate:
      maxUnavailable: "100%"
  template:
    metadata:
      labels:
        app: nvidia-dra-driver-kubelet-plugin
        app.kubernetes.io/name: nvidia-dra-driver
        app.kubernetes.io/component: nvidia-dra-driver-kubelet-plugin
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
      priorityClassName: system-node-critical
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
              value: /run/nvidia/driver
            - name: DRIVER_INSTALL_DIR_CTR_PATH
              value: /driver-root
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
      containers:
        - name: gpus
          image: registry.example/dra-driver:1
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
            - name: LOG_VERBOSITY
              value: "4"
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
              value: registry.example/dra-driver:1
            - name: KUBELET_REGISTRAR_DIRECTORY_PATH
              value: /var/lib/kubelet/plugins_registry
            - name: KUBELET_PLUGINS_DIRECTORY_PATH
              value: /var/lib/kubelet/plugins
            - name: HEALTHCHECK_PORT
              value: "51516"
          startupProbe:
            grpc:
              port: 51516
              service: liveness
            timeoutSeconds: 10
            periodSeconds: 1
            failureThreshold: 600
          livenessProbe:
            grpc:
              port: 51516
              service: liveness
            timeoutSeconds: 10
            periodSeconds: 30
            failureThreshold: 3
          securityContext:
            privileged: true
          volumeMounts:
            - name: plugins-registry
              mountPath: /var/lib/kubelet/plugins_registry
            - name: plugins
              mountPath: /var/lib/kubelet/plugins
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
        - name: compute-domains
          image: registry.example/dra-driver:1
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
              value: /var/lib/kubelet/plugins_registry
            - name: KUBELET_PLUGINS_DIRECTORY_PATH
              value: /var/lib/kubelet/plugins
            - name: HEALTHCHECK_PORT
              value: "51515"
            - name: GPU_CLIQUE_LABEL_ENABLED
              value: "true"
          startupProbe:
            grpc:
              port: 51515
              service: liveness
            timeoutSeconds: 10
            periodSeconds: 1
            failureThreshold: 600
          livenessProbe:
            grpc:
              port: 51515
              service: liveness
            timeoutSeconds: 10
            periodSeconds: 10
            failureThreshold: 3
          securityContext:
            privileged: true
          volumeMounts:
            - name: plugins-registry
              mountPath: /var/lib/kubelet/plugins_registry
            - name: plugins
              mountPath: /var/lib/kubelet/plugins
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
      volumes:
        - name: plugins-registry
          hostPath:
            path: /var/lib/kubelet/plugins_registry
        - name: plugins
          hostPath:
            path: /var/lib/kubelet/plugins
        - name: cdi
          hostPath:
            path: /var/run/cdi
        - name: host-root
          hostPath:
            path: /
        - name: driver-install-dir
          hostPath:
            path: /run/nvidia/driver
            type: DirectoryOrCreate
        - name: validations
          hostPath:
            path: /run/nvidia/validations
            type: DirectoryOrCreate
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: nvidia-dra-driver-controller
  namespace: gpu-operator
  labels:
    app: nvidia-dra-driver-controller
    app.kubernetes.io/name: nvidia-dra-driver
    app.kubernetes.io/component: nvidia-dra-driver-controller
    nvidia.com/gpu-operator.state: state-dra-driver
spec:
  replicas: 1
  selector:
    matchLabels:
      app: nvidia-dra-driver-controller
  template:
    metadata:
      labels:
        app: nvidia-dra-driver-controller
        app.kubernetes.io/name: nvidia-dra-driver
        app.kubernetes.io/component: nvidia-dra-driver-controller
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
      priorityClassName: system-node-critical
      tolerations:
        - key: node-role.kubernetes.io/control-plane
          operator: Exists
          effect: NoSchedule
        - key: node-role.kubernetes.io/master
          operator: Exists
          effect: NoSchedule
        - key: CriticalAddonsOnly
          operator: Exists
      containers:
        - name: compute-domain
          image: registry.example/dra-driver:1
          command:
            - compute-domain-controller
            - "-v"
            - "$(LOG_VERBOSITY)"
          env:
            - name: HTTP_ENDPOINT
              value: ":8080"
            - name: METRICS_PATH
              value: /metrics
            - name: PPROF_PATH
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
              value: registry.example/dra-driver:1
            - name: NVIDIA_VISIBLE_DEVICES
              value: void
            - name: LEADER_ELECTION_ENABLED
              value: "false"
            - name: LEADER_ELECTION_LEASE_LOCK_NAME
              value: nvidia-dra-driver-controller
            - name: LEADER_ELECTION_LEASE_LOCK_NAMESPACE
              value: gpu-operator
            - name: LEADER_ELECTION_LEASE_DURATION
              value: "15s"
            - name: LEADER_ELECTION_RENEW_DEADLINE
              value: "10s"
            - name: LEADER_ELECTION_RETRY_PERIOD
              value: "2s"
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
      expression: request.userInfo.username == "system:serviceaccount:gpu-operator:nvidia-dra-driver-kubeletplugin"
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
  namespace: gpu-operator
  labels:
    nvidia.com/gpu-operator.state: state-dcgm
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: nvidia-dcgm-dra
  namespace: gpu-operator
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
  namespace: gpu-operator
  labels:
    nvidia.com/gpu-operator.state: state-dcgm
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: Role
  name: nvidia-dcgm-dra
subjects:
  - kind: ServiceAccount
    name: nvidia-dcgm-dra
    namespace: gpu-operator
---
apiVersion: resource.k8s.io/v1beta1
kind: ResourceClaimTemplate
metadata:
  name: nvidia-dcgm-admin
  namespace: gpu-operator
  labels:
    nvidia.com/gpu-operator.state: state-dcgm
spec:
  spec:
    devices:
      requests:
        - name: admin-gpus
          deviceClassName: gpu.nvidia.com
          allocationMode: All
          adminAccess: true
---
apiVersion: security.openshift.io/v1
kind: SecurityContextConstraints
metadata:
  name: nvidia-dcgm-dra
  annotations:
    kubernetes.io/description: Lets the pods of nvidia-dcgm-dra run privileged and mount the host's directories, to reach its GPUs.
  labels:
    nvidia.com/gpu-operator.state: state-dcgm
users:
  - system:serviceaccount:gpu-operator:nvidia-dcgm-dra
groups: []
priority: null
allowPrivilegedContainer: true
allowPrivilegeEscalation: true
allowHostDirVolumePlugin: true
allowHostNetwork: true
allowHostPorts: true
allowHostPID: false
allowHostIPC: false
allowedCapabilities:
  - "*"
defaultAddCapabilities: null
requiredDropCapabilities: null
allowedUnsafeSysctls:
  - "*"
seccompProfiles:
  - "*"
volumes:
  - "*"
readOnlyRootFilesystem: false
runAsUser:
  type: RunAsAny
fsGroup:
  type: RunAsAny
supplementalGroups:
  type: RunAsAny
seLinuxContext:
  type: RunAsAny
---
apiVersion: apps/v1
kind: DaemonSet
metadata:
  name: nvidia-dcgm-dra
  namespace: gpu-operator
  labels:
    app: nvidia-dcgm-dra
    nvidia.com/gpu-operator.state: state-dcgm
spec:
  selector:
    matchLabels:
      app: nvidia-dcgm-dra
  updateStrategy:
    type: RollingUpdate
  template:
    metadata:
      labels:
        app: nvidia-dcgm-dra
    spec:
      nodeSelector:
        nvidia.com/gpu.deploy.dcgm-dra: "true"
      serviceAccountName: nvidia-dcgm-dra
      resourceClaims:
        - name: admin-gpus
          resourceClaimTemplateName: nvidia-dcgm-admin
      priorityClassName: system-node-critical
      containers:
        - name: nvidia-dcgm-ctr
          image: registry.example/dcgm:2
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
            claims:
              - name: admin-gpus
          securityContext:
            privileged: true
---
apiVersion: v1
kind: Service
metadata:
  name: nvidia-dcgm-dra
  namespace: gpu-operator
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
  namespace: gpu-operator
  labels:
    nvidia.com/gpu-operator.state: state-dcgm-exporter
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: nvidia-dcgm-exporter-dra
  namespace: gpu-operator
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
  namespace: gpu-operator
  labels:
    nvidia.com/gpu-operator.state: state-dcgm-exporter
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: Role
  name: nvidia-dcgm-exporter-dra
subjects:
  - kind: ServiceAccount
    name: nvidia-dcgm-exporter-dra
    namespace: gpu-operator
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
    namespace: gpu-operator
---
apiVersion: resource.k8s.io/v1beta1
kind: ResourceClaimTemplate
metadata:
  name: nvidia-dcgm-exporter-admin
  namespace: gpu-operator
  labels:
    nvidia.com/gpu-operator.state: state-dcgm-exporter
spec:
  spec:
    devices:
      requests:
        - name: admin-gpus
          deviceClassName: gpu.nvidia.com
          allocationMode: All
          adminAccess: true
---
apiVersion: security.openshift.io/v1
kind: SecurityContextConstraints
metadata:
  name: nvidia-dcgm-exporter-dra
  annotations:
    kubernetes.io/description: Lets the pods of nvidia-dcgm-exporter-dra run privileged and mount the host's directories, to reach its GPUs.
  labels:
    nvidia.com/gpu-operator.state: state-dcgm-exporter
users:
  - system:serviceaccount:gpu-operator:nvidia-dcgm-exporter-dra
groups: []
priority: null
allowPrivilegedContainer: true
allowPrivilegeEscalation: true
allowHostDirVolumePlugin: true
allowHostNetwork: true
allowHostPorts: true
allowHostPID: true
allowHostIPC: false
allowedCapabilities:
  - "*"
defaultAddCapabilities: null
requiredDropCapabilities: null
allowedUnsafeSysctls:
  - "*"
seccompProfiles:
  - "*"
volumes:
  - "*"
readOnlyRootFilesystem: false
runAsUser:
  type: RunAsAny
fsGroup:
  type: RunAsAny
supplementalGroups:
  type: RunAsAny
seLinuxContext:
  type: RunAsAny
---
apiVersion: apps/v1
kind: DaemonSet
metadata:
  name: nvidia-dcgm-exporter-dra
  namespace: gpu-operator
  labels:
    app: nvidia-dcgm-exporter-dra
    nvidia.com/gpu-operator.state: state-dcgm-exporter
spec:
  selector:
    matchLabels:
      app: nvidia-dcgm-exporter-dra
  updateStrategy:
    type: RollingUpdate
  template:
    metadata:
      labels:
        app: nvidia-dcgm-exporter-dra
    spec:
      nodeSelector:
        nvidia.com/gpu.deploy.dcgm-exporter-dra: "true"
      serviceAccountName: nvidia-dcgm-exporter-dra
      automountServiceAccountToken: true
      resourceClaims:
        - name: admin-gpus
          resourceClaimTemplateName: nvidia-dcgm-exporter-admin
      priorityClassName: system-node-critical
      containers:
        - name: nvidia-dcgm-exporter-dra
          image: registry.example/dcgm-exporter:3
          env:
            - name: DCGM_EXPORTER_LISTEN
              value: ":9400"
            - name: DCGM_EXPORTER_KUBERNETES
              value: "true"
            - name: DCGM_EXPORTER_COLLECTORS
              value: /etc/dcgm-exporter/dcp-metrics-included.csv
            - name: NODE_NAME
              valueFrom:
                fieldRef:
                  fieldPath: spec.nodeName
            - name: DCGM_REMOTE_HOSTENGINE_INFO
              value: nvidia-dcgm-dra:5555
            - name: KUBERNETES_ENABLE_DRA
              value: "true"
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
            claims:
              - name: admin-gpus
          securityContext:
            privileged: true
          volumeMounts:
            - name: pod-gpu-resources
              mountPath: /var/lib/kubelet/pod-resources
              readOnly: true
      volumes:
        - name: pod-gpu-resources
          hostPath:
            path: /var/lib/kubelet/pod-resources
---
apiVersion: v1
kind: Service
metadata:
  name: nvidia-dcgm-exporter-dra
  namespace: gpu-operator
  labels:
    app: nvidia-dcgm-exporter-dra
    nvidia.com/gpu-operator.state: state-dcgm-exporter
  annotations:
    prometheus.io/scrape: "true"
spec:
  type: ClusterIP
  selector:
    app: nvidia-dcgm-exporter-dra
  ports:
    - name: gpu-metrics
      port: 9400
      targetPort: 9400
      protocol: TCP
---
apiVersion: v1
kind: ServiceAccount
metadata:
  name: nvidia-dra-validator
  namespace: gpu-operator
  labels:
    app.kubernetes.io/name: nvidia-dra-validator
    app.kubernetes.io/component: nvidia-dra-validator
    nvidia.com/gpu-operator.state: state-dra-validation
---
apiVersion: resource.k8s.io/v1beta1
kind: ResourceClaimTemplate
metadata:
  name: nvidia-dra-validator-gpu
  namespace: gpu-operator
  labels:
    nvidia.com/gpu-operator.state: state-dra-validation
spec:
  spec:
    devices:
      requests:
        - name: validation-gpu
          deviceClassName: gpu.nvidia.com
          allocationMode: ExactCount
          count: 1
          adminAccess: true
---
apiVersion: security.openshift.io/v1
kind: SecurityContextConstraints
metadata:
  name: nvidia-dra-validator
  annotations:
    kubernetes.io/description: Lets the pods of nvidia-dra-validator run privileged and mount the host's directories, to reach its GPUs.
  labels:
    nvidia.com/gpu-operator.state: state-dra-validation
users:
  - system:serviceaccount:gpu-operator:nvidia-dra-validator
groups: []
priority: null
allowPrivilegedContainer: true
allowPrivilegeEscalation: true
allowHostDirVolumePlugin: true
allowHostNetwork: false
allowHostPorts: false
allowHostPID: false
allowHostIPC: false
allowedCapabilities:
  - "*"
defaultAddCapabilities: null
requiredDropCapabilities: null
allowedUnsafeSysctls:
  - "*"
seccompProfiles:
  - "*"
volumes:
  - "*"
readOnlyRootFilesystem: false
runAsUser:
  type: RunAsAny
fsGroup:
  type: RunAsAny
supplementalGroups:
  type: RunAsAny
seLinuxContext:
  type: RunAsAny
---
apiVersion: apps/v1
kind: DaemonSet
metadata:
  name: nvidia-dra-validator
  namespace: gpu-operator
  labels:
    app: nvidia-dra-validator
    app.kubernetes.io/name: nvidia-dra-validator
    app.kubernetes.io/component: nvidia-dra-validator
    nvidia.com/gpu-operator.state: state-dra-validation
spec:
  selector:
    matchLabels:
      app.kubernetes.io/name: nvidia-dra-validator
  updateStrategy:
    type: RollingUpdate
    rollingUpdate:
      maxUnavailable: "100%"
  template:
    metadata:
      labels:
        app: nvidia-operator-validator
        app.kubernetes.io/name: nvidia-dra-validator
        app.kubernetes.io/component: nvidia-dra-validator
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
      priorityClassName: system-node-critical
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
