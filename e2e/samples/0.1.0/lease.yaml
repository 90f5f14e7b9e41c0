apiVersion: coordination.k8s.io/v1
kind: Lease
metadata:
  annotations:
    muster.dev/address: muster-operator-0.muster:50051
    muster.dev/clusters: '["us-east"]'
  creationTimestamp: "2026-12-27T12:42:28Z"
  labels:
    muster.dev/replica-group: muster
  name: muster-xbcw4
  namespace: muster
  resourceVersion: "393"
  uid: 7fdb9dc6-733f-4e67-9992-e1297c444a97
spec:
  acquireTime: "2026-12-27T12:42:28.206000Z"
  holderIdentity: muster-operator-0
  leaseDurationSeconds: 15
  renewTime: "2026-12-27T12:42:52.947000Z"
