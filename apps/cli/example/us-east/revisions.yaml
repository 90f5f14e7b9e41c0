# The GPU driver's last two revisions, as `kubectl get controllerrevisions -n gpu-operator -o yaml` gives them, shortened.
---
apiVersion: apps/v1
kind: ControllerRevision
metadata:
  name: nvidia-gpu-driver-ubuntu24.04-5477f46f55-6c9d5b7f48
  namespace: gpu-operator
  creationTimestamp: "2026-01-06T09:00:00Z"
  labels:
    app: nvidia-gpu-driver-ubuntu24.04-5477f46f55
    controller-revision-hash: 6c9d5b7f48
  ownerReferences:
    - apiVersion: apps/v1
      kind: DaemonSet
      name: nvidia-gpu-driver-ubuntu24.04-5477f46f55
      uid: 57c765cb-fe87-419f-9c5b-2dfaba3940eb
      controller: true
revision: 1
data:
  spec:
    template:
      $patch: replace
      spec:
        containers:
          - name: nvidia-driver-ctr
            image: nvcr.io/nvidia/driver:580.105.08-ubuntu24.04
            command: [nvidia-driver]
            args: [init]
            env:
              - name: KERNEL_MODULE_TYPE
                value: auto
---
apiVersion: apps/v1
kind: ControllerRevision
metadata:
  name: nvidia-gpu-driver-ubuntu24.04-5477f46f55-888f7ff479
  namespace: gpu-operator
  creationTimestamp: "2026-01-15T07:00:00Z"
  labels:
    app: nvidia-gpu-driver-ubuntu24.04-5477f46f55
    controller-revision-hash: 888f7ff479
  ownerReferences:
    - apiVersion: apps/v1
      kind: DaemonSet
      name: nvidia-gpu-driver-ubuntu24.04-5477f46f55
      uid: 57c765cb-fe87-419f-9c5b-2dfaba3940eb
      controller: true
revision: 2
data:
  spec:
    template:
      $patch: replace
      spec:
        containers:
          - name: nvidia-driver-ctr
            image: nvcr.io/nvidia/driver:595.91.07-ubuntu24.04
            command: [nvidia-driver]
            args: [init]
            env:
              - name: KERNEL_MODULE_TYPE
                value: open
