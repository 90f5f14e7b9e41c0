manage: [dgd-status]
writesPerSecond: 50
mnnvl: { groups: nearest, groveMnnvlOff: true }
gpucluster:
  operandNamespace: gpu-operator
  adopt: false
  images:
    draDriver: registry.example/dra-driver:1
    dcgm: registry.example/dcgm:2
    dcgmExporter: registry.example/dcgm-exporter:3
    validator: registry.example/gpu-operator:4
lwsWorkloads:
  shortWorkloadNames: false
  identifiers: annotations
  kueueNamespace: kueue-system
  kueueConfigMap: kueue-manager-config
inventory:
  sources:
    - { type: kubeconfig-dir, path: /etc/muster/members }
    - { type: argocd, namespace: argocd, selector: gpus=true, useHubCredentials: true }
    - { type: cluster-api, namespace: fleet, selector: env=prod }
    - { type: cluster-profiles, namespace: fleet, providerFile: /etc/muster/providers.json }
  allowExec:
    - { command: aws, args: [eks, get-token, --cluster-name, "*"], env: { AWS_REGION: "us-*" } }
  allowFiles: [/etc/muster/fleet-ca.crt]
groups:
  - selector: ring=canary
    manage: [dgd-status, mnnvl, gpucluster, lws-workloads]
clusters:
  partner:
    labels: { ring: canary }
    namespaces: [serving]
    clusterResources: false
rules:
  - apiVersion: cert-manager.io/v1
    kind: Certificate
    inProgress: status.conditions.exists(c, c.type == 'Issuing' && c.status == 'True')
    failed: status.conditions.exists(c, c.type == 'Ready' && c.status == 'False')
    current: status.conditions.exists(c, c.type == 'Ready' && c.status == 'True')
    message: status.conditions.filter(c, c.type == 'Ready')[0].message
