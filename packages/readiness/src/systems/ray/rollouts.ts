import { controlledBy } from "@muster/predicates";
import type { KubeObject } from "@muster/predicates";
import { basicsOf, compareTimes, fieldAt, listAt, textAt } from "../../authoring.js";
import type { RolloutSource } from "../../authoring.js";
import { RayCluster, RayService } from "./kinds.js";

function clusterIn(service: KubeObject, slot: "active" | "pending"): string | undefined {
  return textAt(service, "status", `${slot}ServiceStatus`, "rayClusterName");
}

/** Each of a service's clusters is a revision. The old one is deleted a minute after the new one takes over. */
export const serviceRollouts: RolloutSource = {
  kind: RayService,
  revisionLabel: "ray.io/cluster",
  sideBySide: true,
  pods: (service, view) => view.list(basicsOf(RayCluster).common, controlledBy(service)).map(controlledBy),
  current: (service) => [clusterIn(service, "pending"), clusterIn(service, "active")].find(Boolean),
  roleOf: (labels) => (labels["ray.io/node-type"] === "head" ? "head" : (labels["ray.io/group"] ?? "")),
  injected: /^(?:RAY_(?:ADDRESS|IP|CLUSTER_NAME|CLOUD_INSTANCE_ID)|FQ_RAY_IP|KUBERAY_.*|wait-gcs-ready|autoscaler)$/,
  history: {
    resource: RayCluster,
    read: async (service, list) =>
      (await list(RayCluster, {}))
        .toSorted((a, b) => compareTimes(createdAt(a), createdAt(b)))
        .map((cluster, index) => ({
          id: cluster.metadata.name,
          name: cluster.metadata.name,
          number: index + 1,
          object: cluster,
          templates: templatesOf(cluster),
          served: cluster.metadata.name === clusterIn(service, "active"),
        })),
  },
};

function createdAt({ metadata }: KubeObject): string | undefined {
  return textAt(metadata, "creationTimestamp");
}

function templatesOf({ spec }: KubeObject): Record<string, unknown> {
  const workers = listAt(spec, "workerGroupSpecs").map(
    (group) => [textAt(group, "groupName") ?? "", fieldAt(group, "template")] as const,
  );
  return { head: fieldAt(spec, "headGroupSpec", "template"), ...Object.fromEntries(workers) };
}
