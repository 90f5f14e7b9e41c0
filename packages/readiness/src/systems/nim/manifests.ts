import { isRecord } from "@muster/predicates";
import { countAt, fieldAt, isGpuResource, listAt, rolloutRoom, textAt } from "../../authoring.js";
import type { Demand, ManifestReader } from "../../authoring.js";
import { NIMCache, NIMPipeline, NIMService } from "./kinds.js";
import { wantedReplicas } from "./spec.js";

export const serviceManifests: ManifestReader = { kind: NIMService, demand: ({ spec }) => demandOf("", spec) };

export const pipelineManifests: ManifestReader = {
  kind: NIMPipeline,
  demand(pipeline) {
    const parts = listAt(pipeline, "spec", "services")
      .filter((service) => fieldAt(service, "enabled") === true)
      .map((service) => demandOf(textAt(service, "name") ?? "", fieldAt(service, "spec")));
    return {
      components: parts.flatMap(({ components }) => components),
      requires: parts.flatMap(({ requires = [] }) => requires),
      unknown: parts.flatMap(({ unknown = [] }) => unknown),
    };
  },
};

function demandOf(name: string, spec: unknown): Demand {
  const replicas = wantedReplicas({
    replicas: countAt(spec, "replicas"),
    scale: {
      enabled: fieldAt(spec, "scale", "enabled") === true,
      hpa: { minReplicas: countAt(spec, "scale", "hpa", "minReplicas") },
    },
  });
  const multiNode = fieldAt(spec, "multiNode");
  const count = multiNode ? (countAt(multiNode, "parallelism", "pipeline") ?? 1) : 1;
  const { resources, doubt } = resourcesOf(spec);
  const isOnKServe = textAt(spec, "inferencePlatform") === "kserve";
  const room = { maxSurge: 0, maxUnavailable: multiNode ? 1 : "25%" };
  const cache = textAt(spec, "storage", "nimCache", "name");
  return {
    components: [
      {
        name,
        replicas,
        podSets: [{ role: "", count, template: templateOf(spec, resources) }],
        rollout: isOnKServe ? undefined : rolloutRoom(undefined, replicas, room),
      },
    ],
    requires: cache ? [{ resource: NIMCache, name: cache }] : [],
    unknown: doubt && replicas > 0 ? [name ? `${name}: ${doubt}` : doubt] : [],
  };
}

/** Where the spec names no GPUs, the operator adds them. */
function resourcesOf(spec: unknown): { readonly resources: unknown; readonly doubt?: string } {
  const [requests, limits] = [recordAt(spec, "resources", "requests"), recordAt(spec, "resources", "limits")];
  const resources = { requests, limits };
  const claims = listAt(spec, "draResources");
  if (claims.some((claim) => fieldAt(claim, "claimCreationSpec")))
    return { resources, doubt: "the operator writes its device claims" };
  if (claims.length > 0 || Object.keys({ ...requests, ...limits }).some(isGpuResource)) return { resources };
  const gpus = countAt(spec, "multiNode", "parallelism", "tensor");
  if (gpus === undefined) return { resources, doubt: "it names no GPUs, so its model's profile decides how many" };
  return { resources: { requests, limits: { ...limits, "nvidia.com/gpu": gpus } } };
}

const copiedToPods = [
  "nodeSelector",
  "tolerations",
  "affinity",
  "runtimeClassName",
  "priorityClassName",
  "schedulerName",
];

function templateOf(spec: unknown, resources: unknown): unknown {
  const pvc = fieldAt(spec, "storage", "pvc");
  const claimName = fieldAt(pvc, "create") === true ? undefined : textAt(pvc, "name");
  return {
    metadata: { labels: recordAt(spec, "labels") },
    spec: {
      ...Object.fromEntries(copiedToPods.map((field) => [field, fieldAt(spec, field)])),
      containers: [{ name: "nim", resources }, ...listAt(spec, "sidecarContainers")],
      initContainers: listAt(spec, "initContainers"),
      resourceClaims: listAt(spec, "draResources").filter((claim) => !fieldAt(claim, "claimCreationSpec")),
      volumes: claimName ? [{ name: "model-store", persistentVolumeClaim: { claimName } }] : [],
    },
  };
}

function recordAt(value: unknown, ...path: readonly string[]): Readonly<Record<string, unknown>> {
  const found = fieldAt(value, ...path) ?? {};
  if (isRecord(found)) return found;
  throw new TypeError(`${path.join(".")} must be a map`);
}
