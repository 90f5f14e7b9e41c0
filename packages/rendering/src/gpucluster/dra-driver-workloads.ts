import { environment, hostPath, nodeName, podName, podNamespace, resourcesOf } from "./containers.js";
import type { Variables } from "./containers.js";
import { unlessEmpty, when } from "./context.js";
import type { Context, Labels, Operand } from "./context.js";
import { resolveImage } from "./images.js";
import type * as k8s from "./k8s.js";
import { larger } from "./quantity.js";
import { pluginScript } from "./scripts.js";
import type { ContainerSpec, KubeletPluginSpec } from "./spec.js";
import { daemonSet, deployment, identityLabels, nodesWithAny } from "./workloads.js";

export const pluginName = "nvidia-dra-driver-kubelet-plugin";
export const pluginAccount = "nvidia-dra-driver-kubeletplugin";
/** Also its account's. */
export const controllerName = "nvidia-dra-driver-controller";

export function driverLabels(component: string): Labels {
  return identityLabels("nvidia-dra-driver", component);
}

const cdiRoot = "/var/run/cdi";
const validations = { name: "validations", mountPath: "/run/nvidia/validations" };
const driverRoot = { name: "driver-install-dir", mountPath: "/driver-root", mountPropagation: "HostToContainer" };
const hostRoot = { name: "host-root", mountPath: "/host", mountPropagation: "HostToContainer", readOnly: true };

/** Each has the same path on the host. */
const passthroughMounts: readonly k8s.VolumeMount[] = [
  { name: "lib-modules", mountPath: "/lib/modules/", mountPropagation: "HostToContainer", readOnly: true },
  { name: "sysfs", mountPath: "/sys/", mountPropagation: "Bidirectional" },
  { name: "procfs", mountPath: "/proc/", mountPropagation: "Bidirectional" },
];

/** What differs between the two plugins in the pod. */
interface Plugin {
  readonly name: string;
  readonly program: string;
  readonly spec: KubeletPluginSpec;
  readonly metricsPort: number;
  readonly healthPort: number;
  readonly livenessPeriodSeconds: number;
  readonly variables: Variables;
  readonly mounts: readonly k8s.VolumeMount[];
}

export function kubeletPlugin(context: Context): Operand {
  const { draDriver, hostPaths } = context.spec;
  const image = resolveImage("draDriver", context.images, draDriver);
  const passthrough = when(draDriver.featureGates.PassthroughSupport, ...passthroughMounts);
  const plugins: Plugin[] = [
    {
      name: "gpus",
      program: "gpu-kubelet-plugin",
      spec: draDriver.gpus.kubeletPlugin,
      metricsPort: 8080,
      healthPort: 51516,
      livenessPeriodSeconds: 30,
      variables: { HOST_ROOT: hostRoot.mountPath, IMAGE_NAME: image },
      mounts: passthrough,
    },
  ];
  if (draDriver.computeDomains?.enabled) {
    plugins.push({
      name: "compute-domains",
      program: "compute-domain-kubelet-plugin",
      spec: draDriver.computeDomains.kubeletPlugin,
      metricsPort: 8081,
      healthPort: 51515,
      livenessPeriodSeconds: 10,
      variables: { GPU_CLIQUE_LABEL_ENABLED: "true" },
      mounts: [],
    });
  }
  const { registry, sockets } = kubeletPaths(context);
  return daemonSet(context, {
    name: pluginName,
    labels: driverLabels(pluginName),
    deployLabel: "dra-driver",
    maxUnavailable: "100%",
    pulls: draDriver,
    pod: {
      serviceAccountName: pluginAccount,
      affinity: {
        nodeAffinity: nodesWithAny({
          "feature.node.kubernetes.io/pci-10de.present": "true",
          "feature.node.kubernetes.io/cpu-model.vendor_id": "NVIDIA",
          "nvidia.com/gpu.present": "true",
        }),
      },
      initContainers: [driverValidation(context, plugins)],
      containers: plugins.map((plugin) => pluginContainer(context, plugin, image)),
      volumes: [
        hostPath("plugins-registry", registry),
        hostPath("plugins", sockets),
        hostPath("cdi", cdiRoot),
        hostPath(hostRoot.name, "/"),
        hostPath(driverRoot.name, hostPaths.driverInstallDir, "DirectoryOrCreate"),
        hostPath(validations.name, validations.mountPath, "DirectoryOrCreate"),
        ...passthrough.map(({ name, mountPath }) => hostPath(name, mountPath, "Directory")),
      ],
    },
  });
}

/** The kubelet is told where a plugin's socket is, so these are the same inside the pod and on the host. */
function kubeletPaths({ spec: { hostPaths } }: Context): { registry: string; sockets: string } {
  return { registry: `${hostPaths.kubeletRootDir}/plugins_registry`, sockets: `${hostPaths.kubeletRootDir}/plugins` };
}

function pluginContainer(context: Context, plugin: Plugin, image: string): k8s.Container {
  const { env, resources, healthcheck } = plugin.spec;
  const { HOST_ROOT, IMAGE_NAME, GPU_CLIQUE_LABEL_ENABLED } = plugin.variables;
  const { registry, sockets } = kubeletPaths(context);
  const port = healthcheck.port ?? plugin.healthPort;
  const probe = (periodSeconds: number, failureThreshold: number): k8s.Probe | undefined =>
    healthcheck.enabled
      ? { grpc: { port, service: "liveness" }, timeoutSeconds: 10, periodSeconds, failureThreshold }
      : undefined;
  return {
    name: plugin.name,
    image,
    command: ["bash", "-c"],
    args: [pluginScript(plugin.program)],
    env: environment(
      {
        HTTP_ENDPOINT: `:${plugin.metricsPort}`,
        METRICS_PATH: "/metrics",
        LOG_VERBOSITY: "4",
        MASK_NVIDIA_DRIVER_PARAMS: "",
        NVIDIA_VISIBLE_DEVICES: "void",
        CDI_ROOT: cdiRoot,
        HOST_ROOT,
        NVIDIA_MIG_CONFIG_DEVICES: "all",
        NODE_NAME: nodeName,
        NAMESPACE: podNamespace,
        IMAGE_NAME,
        KUBELET_REGISTRAR_DIRECTORY_PATH: registry,
        KUBELET_PLUGINS_DIRECTORY_PATH: sockets,
        HEALTHCHECK_PORT: healthcheck.enabled ? String(port) : "-1",
        GPU_CLIQUE_LABEL_ENABLED,
        FEATURE_GATES: featureGates(context),
      },
      env,
    ),
    startupProbe: probe(1, 600),
    livenessProbe: probe(plugin.livenessPeriodSeconds, 3),
    resources: resourcesOf(resources),
    securityContext: { privileged: true },
    volumeMounts: [
      { name: "plugins-registry", mountPath: registry },
      { name: "plugins", mountPath: sockets, mountPropagation: "Bidirectional" },
      { name: "cdi", mountPath: cdiRoot },
      { ...validations, readOnly: true },
      hostRoot,
      driverRoot,
      ...plugin.mounts,
    ],
  };
}

/** Waits, without limit, for a working kernel driver. */
function driverValidation(context: Context, plugins: readonly Plugin[]): k8s.Container {
  return {
    name: "driver-validation",
    image: resolveImage("validator", context.images),
    command: ["nvidia-validator"],
    env: environment({
      COMPONENT: "driver",
      WITH_WAIT: "true",
      DRIVER_VALIDATION_SKIP_GPU_INIT: "true",
      DISABLE_DEV_CHAR_SYMLINK_CREATION: "true",
      OPERATOR_NAMESPACE: podNamespace,
      HOST_ROOT: "/",
      DRIVER_INSTALL_DIR: context.spec.hostPaths.driverInstallDir,
      DRIVER_INSTALL_DIR_CTR_PATH: driverRoot.mountPath,
    }),
    resources: resourcesOf(largestOf(plugins.map(({ spec }) => spec.resources))),
    securityContext: { privileged: true, runAsUser: 0 },
    volumeMounts: [hostRoot, driverRoot, validations],
  };
}

/** A quota may demand resources of every container. These satisfy it and add nothing to the pod's request. */
function largestOf(all: readonly ContainerSpec["resources"][]): ContainerSpec["resources"] {
  const largest = (side: "requests" | "limits"): Map<string, string> =>
    all
      .flatMap((resources) => Object.entries(resources[side]))
      .reduce(
        (most, [name, amount]) => most.set(name, larger(most.get(name) ?? amount, amount)),
        new Map<string, string>(),
      );
  const requests = largest("requests");
  const limits = [...largest("limits")].map(([name, limit]) => [name, larger(limit, requests.get(name))] as const);
  return { requests: Object.fromEntries(requests), limits: Object.fromEntries(limits) };
}

function featureGates({ spec: { draDriver } }: Context): string | undefined {
  const gates = Object.entries(draDriver.featureGates).sort(([one], [other]) => (one < other ? -1 : 1));
  return unlessEmpty(gates.map(([gate, enabled]) => `${gate}=${String(enabled)}`))?.join(",");
}

export function computeDomainController(context: Context, { env, resources }: ContainerSpec): Operand {
  const { draDriver } = context.spec;
  const image = resolveImage("draDriver", context.images, draDriver);
  const controlPlane = { key: "node-role.kubernetes.io/control-plane", operator: "Exists" };
  const replicas = { labelSelector: { matchLabels: { app: controllerName } }, topologyKey: "kubernetes.io/hostname" };
  const variables: Variables = {
    HTTP_ENDPOINT: ":8080",
    METRICS_PATH: "/metrics",
    PPROF_PATH: "",
    LOG_VERBOSITY: "4",
    LOG_VERBOSITY_CD_DAEMON: "4",
    POD_NAME: podName,
    NAMESPACE: podNamespace,
    IMAGE_NAME: image,
    NVIDIA_VISIBLE_DEVICES: "void",
    LEADER_ELECTION_ENABLED: "false",
    LEADER_ELECTION_LEASE_LOCK_NAME: controllerName,
    LEADER_ELECTION_LEASE_LOCK_NAMESPACE: context.namespace,
    LEADER_ELECTION_LEASE_DURATION: "15s",
    LEADER_ELECTION_RENEW_DEADLINE: "10s",
    LEADER_ELECTION_RETRY_PERIOD: "2s",
    FEATURE_GATES: featureGates(context),
  };
  return deployment(context, {
    name: controllerName,
    labels: driverLabels(controllerName),
    pulls: draDriver,
    pod: {
      serviceAccountName: controllerName,
      affinity: {
        nodeAffinity: {
          preferredDuringSchedulingIgnoredDuringExecution: [
            { weight: 100, preference: { matchExpressions: [controlPlane] } },
          ],
        },
        podAntiAffinity: {
          preferredDuringSchedulingIgnoredDuringExecution: [{ weight: 100, podAffinityTerm: replicas }],
        },
      },
      tolerations: [
        { ...controlPlane, effect: "NoSchedule" },
        { key: "node-role.kubernetes.io/master", operator: "Exists", effect: "NoSchedule" },
        { key: "CriticalAddonsOnly", operator: "Exists" },
      ],
      containers: [
        {
          name: "compute-domain",
          image,
          command: ["compute-domain-controller", "-v", "$(LOG_VERBOSITY)"],
          env: environment(variables, env),
          resources: resourcesOf(resources),
        },
      ],
    },
  });
}
