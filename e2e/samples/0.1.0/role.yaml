---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: released
  labels:
    muster.dev/rbac: member
rules:
  - apiGroups:
      - ""
    resources:
      - events
      - nodes
      - persistentvolumeclaims
      - pods
    verbs:
      - get
      - list
      - watch
  - apiGroups:
      - apps
    resources:
      - daemonsets
      - deployments
      - replicasets
      - statefulsets
    verbs:
      - get
      - list
      - watch
  - apiGroups:
      - batch
    resources:
      - jobs
    verbs:
      - get
      - list
      - watch
  - apiGroups:
      - grove.io
    resources:
      - podcliques
      - podcliquescalinggroups
      - podcliquesets
    verbs:
      - get
      - list
      - watch
  - apiGroups:
      - kueue.x-k8s.io
    resources:
      - admissionchecks
      - clusterqueues
      - localqueues
      - resourceflavors
      - workloadpriorityclasses
      - workloads
    verbs:
      - get
      - list
      - watch
  - apiGroups:
      - leaderworkerset.x-k8s.io
    resources:
      - leaderworkersets
    verbs:
      - get
      - list
      - watch
  - apiGroups:
      - nvidia.com
    resources:
      - clusterpolicies
      - dynamocomponentdeployments
      - dynamographdeployments
      - gpuclusters
      - nvidiadrivers
    verbs:
      - get
      - list
      - watch
  - apiGroups:
      - resource.k8s.io
    resources:
      - deviceclasses
      - resourceclaims
      - resourceclaimtemplates
      - resourceslices
    verbs:
      - get
      - list
      - watch
  - apiGroups:
      - resource.nvidia.com
    resources:
      - computedomains
    verbs:
      - get
      - list
      - watch
  - apiGroups:
      - scheduler.grove.io
    resources:
      - podgangs
    verbs:
      - get
      - list
      - watch
  - apiGroups:
      - scheduling.k8s.io
    resources:
      - priorityclasses
    verbs:
      - get
      - list
      - watch
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: released
  labels:
    muster.dev/rbac: member
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: ClusterRole
  name: released
subjects:
  - apiGroup: rbac.authorization.k8s.io
    kind: User
    name: bob
