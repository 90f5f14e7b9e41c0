image:
  # No image is published. Build the Dockerfile, and push it to a registry of your own.
  repository: muster
  # The chart's appVersion by default.
  tag: ""
  pullPolicy: IfNotPresent
  pullSecrets: []

# Muster's --config file. The operator is granted the rights on the hub that inventory.sources calls for.
# With no source and no kubeconfigSecret, the fleet is the cluster that the chart is installed in.
config: {}

# Plug-ins of one file each, by name: --set-file plugins.mine=./index.js. They run with all the operator's rights.
# Bring a larger one in your image or in operator.volumes, and name its path in config.plugins.
plugins: {}

# A Secret with a kubeconfig file for each member cluster. It is added to the sources.
kubeconfigSecret: ""

tls:
  # A Secret with tls.crt, tls.key and ca.crt, such as cert-manager makes. It must be valid for SERVICE.NAMESPACE.svc.
  # Without one, Helm makes a certificate once and keeps it. Name one if you use helm template, which would make it anew.
  secretName: ""
  # Further names for the certificate that Helm makes.
  dnsNames: []

auth:
  # Callers' tokens must be issued for this audience.
  audience: muster
  # A Secret with ca.crt. Client certificates from that authority are accepted too.
  clientCaSecret: ""
  # RBAC subjects that may see the whole fleet, such as {kind: Group, name: sre}.
  viewers: []
  # With `logs`: those that may also see the lines that are quoted of logs, in the whole fleet.
  logReaders: []
  # Viewers that may also use `muster wait --manifests`, which tells whether a guess at a spec is right.
  releasers: []

# The operator reads the logs of root causes when asked. If the fleet is this cluster, the chart grants that.
# In other clusters it needs `muster rbac --logs`.
logs: false

# One alert for each root cause. The other settings are in config.alerts and config.statusLabels.
alertmanager:
  # Name each replica, such as http://alertmanager-main-0.alertmanager-operated.monitoring:9093.
  urls: []
  # A Secret whose key `url` holds one more, for a URL with a password.
  urlSecret: ""

# Set this where the pods' first address is IPv6.
ipv6: false
logLevel: info

operator:
  replicas: 2
  workers: 2
  # In MiB. Keep the workers' heaps together well below the memory limit.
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

# In front of the query replicas.
service:
  type: ClusterIP
  annotations: {}

# Both need the Prometheus Operator's CRDs.
monitoring:
  serviceMonitor: false
  # MusterWorkloadDown also needs config.metrics.workloads.
  alerts: false
  # What your Prometheus selects them by.
  labels: {}
