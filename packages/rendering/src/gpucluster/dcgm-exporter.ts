import { allow, grant, read, securityConstraints, serviceAccount } from "./access.js";
import { environment, hostPath, nodeName, resourcesOf } from "./containers.js";
import type { Variables } from "./containers.js";
import { unlessEmpty, when } from "./context.js";
import type { Context, Operand } from "./context.js";
import { hostEngineAddress } from "./dcgm.js";
import { adminClaimTemplate } from "./devices.js";
import type { Claim } from "./devices.js";
import { resolveImage } from "./images.js";
import type * as k8s from "./k8s.js";
import type { ExporterSpec } from "./spec.js";
import { daemonSet, networkOf, service } from "./workloads.js";

const name = "nvidia-dcgm-exporter-dra";
const port = 9400;
const portName = "gpu-metrics";
const claim: Claim = { name: "admin-gpus", resourceClaimTemplateName: "nvidia-dcgm-exporter-admin" };
const configDirectory = "/etc/dcgm-exporter";
const configKey = "dcgm-metrics.csv";

/** GPU metrics for Prometheus. */
export function dcgmExporter(context: Context, spec: ExporterSpec): Operand[] {
  return [
    serviceAccount(context, name),
    ...grant(context, "Role", {
      account: name,
      rules: [allow("resource.k8s.io", "resourceclaims", ...read), allow("", "configmaps", "get", "list")],
    }),
    ...grant(context, "ClusterRole", {
      account: name,
      name: `${name}-read-pods`,
      labels: { app: name },
      rules: [allow("", "pods", ...read), allow("resource.k8s.io", "resourceslices", ...read)],
    }),
    adminClaimTemplate(context, claim, "all"),
    ...securityConstraints(context, name, { accounts: [name], hostNetwork: true, hostPID: true }),
    exporter(context, spec),
    service(context, name, { ...spec.service, portName, port, annotations: { "prometheus.io/scrape": "true" } }),
    ...when(spec.serviceMonitor.enabled && context.serviceMonitors, serviceMonitor(context, spec)),
  ];
}

function exporter(context: Context, spec: ExporterSpec): Operand {
  const probe = { httpGet: { path: "/health", port }, initialDelaySeconds: 45 };
  const mounted = mountsOf(context, spec);
  return daemonSet(context, {
    name,
    deployLabel: "dcgm-exporter-dra",
    podAnnotations: spec.annotations,
    pulls: spec,
    pod: {
      serviceAccountName: name,
      automountServiceAccountToken: true,
      ...networkOf(spec),
      hostPID: spec.hostPID || undefined,
      resourceClaims: [claim],
      containers: [
        {
          name,
          image: resolveImage("dcgmExporter", context.images, spec),
          args: unlessEmpty(spec.args),
          env: environment(variablesOf(context, spec), spec.env),
          ports: [{ name: "metrics", containerPort: port }],
          livenessProbe: { ...probe, periodSeconds: 5 },
          readinessProbe: probe,
          resources: resourcesOf(spec.resources, claim),
          securityContext: { privileged: true },
          volumeMounts: mounted.map(({ volume, ...mount }) => ({ name: volume.name, ...mount, readOnly: true })),
        },
      ],
      volumes: mounted.map(({ volume }) => volume),
    },
  });
}

function variablesOf(context: Context, spec: ExporterSpec): Variables {
  const { config, hpcJobMapping, enablePodLabels, enablePodUID, podLabelAllowlistRegex } = spec;
  return {
    DCGM_EXPORTER_LISTEN: `:${port}`,
    DCGM_EXPORTER_KUBERNETES: "true",
    DCGM_EXPORTER_COLLECTORS: `${configDirectory}/${config.name ? configKey : "dcp-metrics-included.csv"}`,
    NODE_NAME: nodeName,
    DCGM_REMOTE_HOSTENGINE_INFO: context.spec.dcgm.enabled ? hostEngineAddress : undefined,
    DCGM_HPC_JOB_MAPPING_DIR: hpcJobMapping.enabled ? hpcJobMapping.directory : undefined,
    KUBERNETES_ENABLE_DRA: "true",
    DCGM_EXPORTER_KUBERNETES_ENABLE_POD_LABELS: enablePodLabels ? "true" : undefined,
    DCGM_EXPORTER_KUBERNETES_ENABLE_POD_UID: enablePodUID ? "true" : undefined,
    DCGM_EXPORTER_KUBERNETES_POD_LABEL_ALLOWLIST_REGEX: unlessEmpty(podLabelAllowlistRegex)?.join(","),
  };
}

type Mounted = Omit<k8s.VolumeMount, "name"> & { readonly volume: k8s.Volume };

function mountsOf(context: Context, { config, hpcJobMapping: jobs }: ExporterSpec): Mounted[] {
  return [
    {
      volume: hostPath("pod-gpu-resources", cleanPath(`${context.spec.hostPaths.kubeletRootDir}/pod-resources`)),
      mountPath: "/var/lib/kubelet/pod-resources",
    },
    ...when(config.name !== undefined, {
      volume: {
        name: "metrics-config",
        configMap: { name: config.name, items: [{ key: configKey, path: configKey }] },
      },
      mountPath: `${configDirectory}/${configKey}`,
      subPath: configKey,
    }),
    ...when(jobs.enabled, {
      volume: hostPath("hpc-job-mapping", jobs.directory, "DirectoryOrCreate"),
      mountPath: jobs.directory,
    }),
  ];
}

function cleanPath(path: string): string {
  const steps: string[] = [];
  for (const step of path.split("/")) {
    if (step === "..") steps.pop();
    else if (step !== "" && step !== ".") steps.push(step);
  }
  return (path.startsWith("/") ? "/" : "") + steps.join("/");
}

function serviceMonitor({ namespace }: Context, spec: ExporterSpec): Operand {
  const { interval, scrapeTimeout, honorLabels, relabelings, additionalLabels } = spec.serviceMonitor;
  return {
    apiVersion: "monitoring.coreos.com/v1",
    kind: "ServiceMonitor",
    metadata: { name, namespace, labels: { app: name, ...additionalLabels } },
    spec: {
      jobLabel: "app",
      namespaceSelector: { matchNames: [namespace] },
      selector: { matchLabels: { app: name } },
      endpoints: [
        {
          port: portName,
          path: "/metrics",
          interval,
          scrapeTimeout,
          honorLabels,
          relabelings: unlessEmpty(relabelings),
        },
      ],
    },
  };
}
