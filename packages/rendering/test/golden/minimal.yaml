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
apiVersion: resource.k8s.io/v1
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
apiVersion: resource.k8s.io/v1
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
apiVersion: resource.k8s.io/v1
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
  name: nvidia-dra-validator
  namespace: gpu-operator
  labels:
    app.kubernetes.io/name: nvidia-dra-validator
    app.kubernetes.io/component: nvidia-dra-validator
    nvidia.com/gpu-operator.state: state-dra-validation
---
apiVersion: resource.k8s.io/v1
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
