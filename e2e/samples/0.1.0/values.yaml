image:
  repository: muster
  tag: ""
  pullPolicy: IfNotPresent
  pullSecrets: []
config: { manage: [mnnvl] }
kubeconfigSecret: members
tls:
  secretName: ""
  dnsNames: []
auth:
  audience: muster
  clientCaSecret: ""
  viewers: [{ kind: Group, name: sre }]
ipv6: false
logLevel: info
operator:
  replicas: 2
  workers: 2
  workerHeap: 640
  resources:
    requests: { cpu: 250m, memory: 512Mi }
    limits: { memory: 2Gi }
  maxUnavailable: 1
  serviceAccountAnnotations: {}
  podAnnotations: {}
  extraArgs: []
  env: []
  volumes: []
  volumeMounts: []
  priorityClassName: ""
  nodeSelector: {}
  tolerations: []
  affinity: {}
query:
  replicas: 2
  resources:
    requests: { cpu: 100m, memory: 128Mi }
    limits: { memory: 1Gi }
  maxUnavailable: 1
  serviceAccountAnnotations: {}
  podAnnotations: {}
  extraArgs: []
  env: []
  volumes: []
  volumeMounts: []
  priorityClassName: ""
  nodeSelector: {}
  tolerations: []
  affinity: {}
service:
  type: ClusterIP
  annotations: {}
monitoring:
  serviceMonitor: true
  alerts: true
  labels: {}
