import type { KubeObject } from "@muster/predicates";
import { countAt, fieldAt, listAt, textAt } from "../../authoring.js";
import type { Component, ManifestReader } from "../../authoring.js";
import { queueLabel } from "../kueue/kinds.js";
import { wantedReplicas } from "./groups.js";
import { RayCluster, RayService } from "./kinds.js";
import { incrementalUpgrade } from "./service.js";

export const clusterManifests: ManifestReader = {
  kind: RayCluster,
  demand: (cluster) => ({ components: componentsOf(cluster, cluster.spec) }),
};

export const serviceManifests: ManifestReader = {
  kind: RayService,
  demand(service) {
    if (fieldAt(service, "spec", "suspend") === true) return { components: [] };
    const components = componentsOf(service, fieldAt(service, "spec", "rayClusterConfig"));
    const strategy = fieldAt(service, "spec", "upgradeStrategy");
    const type = textAt(strategy, "type");
    if (type === "None") return { components };
    // The old cluster runs until the new one serves: all of it, or a share at a time.
    const percent = type === incrementalUpgrade ? countAt(strategy, "clusterUpgradeOptions", "maxSurgePercent") : 100;
    return {
      components: components.map((component) => ({
        ...component,
        rollout: { maxSurge: Math.ceil((component.replicas * (percent ?? 100)) / 100), maxUnavailable: 0 },
      })),
    };
  },
};

function componentsOf(manifest: KubeObject, spec: unknown): Component[] {
  // Kueue lifts the suspension of what it admits.
  if (fieldAt(spec, "suspend") === true && !textAt(manifest, "metadata", "labels", queueLabel)) return [];
  const head = fieldAt(spec, "headGroupSpec", "template");
  if (!head) throw new TypeError("headGroupSpec.template is missing");
  const workers = listAt(spec, "workerGroupSpecs").map((group) => ({
    name: textAt(group, "groupName") ?? "",
    replicas: wantedReplicas({
      replicas: countAt(group, "replicas") ?? 0,
      minReplicas: countAt(group, "minReplicas") ?? 0,
      maxReplicas: countAt(group, "maxReplicas"),
      suspend: fieldAt(group, "suspend") === true,
    }),
    podSets: [{ role: "", count: countAt(group, "numOfHosts") ?? 1, template: fieldAt(group, "template") }],
  }));
  return [{ name: "head", replicas: 1, podSets: [{ role: "", count: 1, template: head }] }, ...workers];
}
