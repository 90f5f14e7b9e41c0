import { isRecord } from "@muster/predicates";
import type { KubeObject } from "@muster/predicates";
import { countAt, fieldAt, listAt, rolloutRoom, textAt } from "../../authoring.js";
import type { Component, ManifestReader, RolloutRoom } from "../../authoring.js";
import { DynamoGraphDeployment } from "./kinds.js";

type Fields = Readonly<Record<string, unknown>>;

function recordAt(value: unknown, ...path: readonly string[]): Fields {
  const found = fieldAt(value, ...path);
  return isRecord(found) ? found : {};
}

export const graphManifests: ManifestReader = {
  kind: DynamoGraphDeployment,
  demand(graph) {
    const parts = [
      ...Object.entries(recordAt(graph, "spec", "services")).map(([name, spec]) => ({
        name,
        spec,
        template: alphaTemplate(spec),
      })),
      ...listAt(graph, "spec", "components").map((spec) => ({
        name: textAt(spec, "name") ?? "",
        spec,
        template: betaTemplate(spec),
      })),
    ];
    const components = parts.map(({ name, spec, template }): Component => {
      const replicas = countAt(spec, "replicas") ?? 1;
      const count = fieldAt(spec, "multinode") ? (countAt(spec, "multinode", "nodeCount") ?? 2) : 1;
      return {
        name,
        replicas,
        podSets: [{ role: "", count, template }],
        rollout: rolloutOf(graph, spec, replicas, count),
      };
    });
    const sharesMemory = (spec: unknown): boolean =>
      fieldAt(spec, "gpuMemoryService", "enabled") === true ||
      isRecord(fieldAt(spec, "experimental", "gpuMemoryService"));
    const isPacked = [graph.spec, ...parts.map(({ spec }) => spec)].some((spec) => fieldAt(spec, "topologyConstraint"));
    return {
      components,
      makesClaims: listAt(graph, "spec", "pvcs").flatMap((pvc) =>
        fieldAt(pvc, "create") === true ? (textAt(pvc, "name") ?? []) : [],
      ),
      unknown: [
        ...parts.flatMap(({ name, spec }) =>
          sharesMemory(spec)
            ? [`${name}: its GPU memory service adds pods and claims that preflight does not count`]
            : [],
        ),
        ...(isPacked ? ["preflight does not weigh its topology constraints"] : []),
      ],
    };
  },
};

/** Only without Grove are single-node components Deployments, which add a pod before they remove one. */
function rolloutOf(graph: KubeObject, spec: unknown, replicas: number, nodes: number): RolloutRoom | undefined {
  const withGrove = textAt(graph, "metadata", "annotations", "nvidia.com/enable-grove")?.toLowerCase() !== "false";
  if (withGrove || nodes > 1) return { maxSurge: 0, maxUnavailable: 1 };
  const annotations = {
    ...recordAt(graph, "spec", "annotations"),
    ...recordAt(spec, "annotations"),
    ...recordAt(spec, "podTemplate", "metadata", "annotations"),
  };
  if (annotations["nvidia.com/deployment-strategy"] === "Recreate") return undefined;
  const setting = (name: string): number | string | undefined => {
    const text = textAt(annotations, `nvidia.com/deployment-rolling-update-${name}`);
    return text !== undefined && /^\d+$/.test(text) ? Number(text) : text;
  };
  const settings = { maxSurge: setting("max-surge"), maxUnavailable: setting("max-unavailable") };
  return rolloutRoom(settings, replicas, { maxSurge: "25%", maxUnavailable: "25%" });
}

/** The operator adds the container `main` if the template has none. */
function betaTemplate(component: unknown): Fields {
  const template = recordAt(component, "podTemplate");
  const containers = listAt(template, "spec", "containers");
  return {
    ...template,
    spec: { ...recordAt(template, "spec"), containers: containers.length > 0 ? containers : [{ name: "main" }] },
  };
}

function alphaTemplate(service: unknown): Fields {
  const { mainContainer, ...spec } = recordAt(service, "extraPodSpec");
  const quantities = (part: string): Fields => {
    const { gpu, gpuType, custom, ...plain } = recordAt(service, "resources", part);
    const gpus = gpu !== undefined && { [typeof gpuType === "string" && gpuType ? gpuType : "nvidia.com/gpu"]: gpu };
    return { ...plain, ...gpus, ...recordAt(custom), ...recordAt(mainContainer, "resources", part) };
  };
  const main = {
    ...recordAt(mainContainer),
    resources: { limits: quantities("limits"), requests: quantities("requests") },
  };
  const mounted = listAt(service, "volumeMounts").map((mount) => ({
    persistentVolumeClaim: { claimName: fieldAt(mount, "name") },
  }));
  // Scaling replaces no pod. A change to any other field of a service may.
  const settings = { ...recordAt(service), replicas: undefined };
  return {
    metadata: recordAt(service, "extraPodMetadata"),
    spec: {
      ...spec,
      containers: [main, ...listAt(spec, "containers")],
      volumes: [...listAt(spec, "volumes"), ...mounted],
    },
    settings,
  };
}
