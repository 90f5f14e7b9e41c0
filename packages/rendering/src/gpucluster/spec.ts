// A GPUCluster's spec: the CRD's schema and defaults, and the defaults that the GPU Operator applies on top.
// A block with `.prefault({})` may be left out. One with `.optional()` means something by being there.
import * as z from "zod";
import { canonical, isResourceQuantity } from "./quantity.js";

const text = z.string().optional();
const texts = z.array(z.string()).default([]);
const textMap = z.record(z.string(), z.string()).default({});
const off = z.boolean().default(false);
const on = z.boolean().default(true);

/** To the operator, an empty string is the same as none. */
function textOr<Fallback extends string | undefined>(
  fallback: Fallback,
  schema: z.ZodString = z.string(),
): z.ZodPipe<z.ZodDefault<z.ZodString>, z.ZodTransform<string | Fallback, string>> {
  return schema.default("").transform((value) => (value === "" ? fallback : value));
}

const notQuantity = "must be a quantity, such as 500m or 2Gi";
const quantity = z
  .union([z.string(), z.number().transform(String)], notQuantity)
  .pipe(z.string().refine(isResourceQuantity, notQuantity).transform(canonical));
const quantities = z.record(z.string(), quantity).default({});

const container = {
  env: z.array(z.object({ name: z.string().min(1, "must not be empty"), value: text })).default([]),
  resources: z.object({ requests: quantities, limits: quantities }).prefault({}),
};

const image = {
  repository: z.string().default(""),
  image: z.string().default(""),
  version: z.string().default(""),
  imagePullPolicy: textOr(undefined),
  imagePullSecrets: texts,
};

const notPort = "must be a port from 1 to 65535";
const kubeletPlugin = z
  .object({
    ...container,
    healthcheck: z.object({ enabled: on, port: z.int().min(1, notPort).max(65535, notPort).optional() }).prefault({}),
  })
  .prefault({});

const draDriver = z.object({
  ...image,
  image: z
    .string()
    .regex(/^[a-zA-Z0-9-]+$/, 'must be letters, digits and "-" only; the rest goes in repository and version')
    .default(""),
  featureGates: z.record(z.string(), z.boolean()).default({}),
  gpus: z.object({ kubeletPlugin }).prefault({}),
  computeDomains: z.object({ enabled: on, kubeletPlugin, controller: z.object(container).prefault({}) }).optional(),
});

const dcgm = z.object({
  ...image,
  ...container,
  enabled: off,
  args: texts,
  hostNetwork: off,
  hostPort: z.int().optional(),
});

const duration = textOr(
  undefined,
  z.string().regex(/^(0|(\d+y)?(\d+w)?(\d+d)?(\d+h)?(\d+m)?(\d+s)?(\d+ms)?)$/, "must be a duration, such as 30s"),
);

const relabelingActions =
  "Replace Keep Drop HashMod LabelMap LabelDrop LabelKeep Lowercase Uppercase KeepEqual DropEqual".split(" ");

const relabeling = z.object({
  action: z.enum(relabelingActions.flatMap((action) => [action.toLowerCase(), action])).default("replace"),
  sourceLabels: z.array(z.string()).optional(),
  separator: text,
  targetLabel: text,
  regex: text,
  modulus: z.int().nonnegative("must not be negative").optional(),
  replacement: text,
});

const dcgmExporter = z.object({
  ...image,
  ...container,
  enabled: on,
  args: texts,
  annotations: textMap,
  hostNetwork: off,
  hostPID: off,
  config: z.object({ name: textOr(undefined) }).prefault({}),
  hpcJobMapping: z.object({ enabled: off, directory: textOr("/var/lib/dcgm-exporter/job-mapping") }).prefault({}),
  enablePodLabels: off,
  enablePodUID: off,
  podLabelAllowlistRegex: texts,
  service: z.object({ type: textOr("ClusterIP"), internalTrafficPolicy: textOr(undefined) }).prefault({}),
  serviceMonitor: z
    .object({
      enabled: off,
      interval: duration,
      scrapeTimeout: duration,
      honorLabels: off,
      additionalLabels: textMap,
      relabelings: z.array(relabeling).default([]),
    })
    .prefault({}),
});

const id = z.int().optional();
const profile = z.object({ type: z.string(), localhostProfile: text }).optional();

const podSecurityContext = z.object({
  runAsUser: id,
  runAsGroup: id,
  runAsNonRoot: z.boolean().optional(),
  fsGroup: id,
  fsGroupChangePolicy: text,
  supplementalGroups: z.array(z.int()).optional(),
  supplementalGroupsPolicy: text,
  appArmorProfile: profile,
  seccompProfile: profile,
  seLinuxChangePolicy: text,
  seLinuxOptions: z.object({ user: text, role: text, type: text, level: text }).optional(),
  sysctls: z.array(z.object({ name: z.string(), value: z.string() })).optional(),
  windowsOptions: z
    .object({
      gmsaCredentialSpec: text,
      gmsaCredentialSpecName: text,
      hostProcess: z.boolean().optional(),
      runAsUserName: text,
    })
    .optional(),
});

/** The Helm chart fills in "1", so that cannot be told from a choice. In a DaemonSet a count must be a number. */
const maxUnavailable = z
  .string()
  .regex(/^([1-9]\d{0,8}|[1-9]\d?%|100%)?$/, 'must be a count or a percentage above 0, such as "3" or "25%"')
  .transform((value) => (value === "" || value === "1" ? undefined : value.endsWith("%") ? value : Number(value)))
  .optional();

const daemonsets = z.object({
  labels: textMap,
  annotations: textMap,
  tolerations: z
    .array(z.object({ key: text, operator: text, value: text, effect: text, tolerationSeconds: z.int().optional() }))
    .default([]),
  priorityClassName: textOr("system-node-critical"),
  updateStrategy: z.enum(["RollingUpdate", "OnDelete"]).default("RollingUpdate"),
  rollingUpdate: z.object({ maxUnavailable }).prefault({}),
  podSecurityContext: podSecurityContext.optional(),
});

export const specSchema = z.object({
  draDriver,
  dcgm: dcgm.prefault({}),
  dcgmExporter: dcgmExporter.optional(),
  hostPaths: z
    .object({ driverInstallDir: textOr("/run/nvidia/driver"), kubeletRootDir: textOr("/var/lib/kubelet") })
    .prefault({}),
  daemonsets: daemonsets.prefault({}),
});

export type Spec = z.output<typeof specSchema>;
export type ImageSpec = Pick<Spec["dcgm"], keyof typeof image>;
export type ContainerSpec = Pick<Spec["dcgm"], keyof typeof container>;
export type KubeletPluginSpec = z.output<typeof kubeletPlugin>;
export type ExporterSpec = z.output<typeof dcgmExporter>;
