// KubeRay carries out only some edits, and says nothing of the others.
import { controlledBy } from "@muster/predicates";
import type { InputOf, Selected, View } from "@muster/predicates";
import { editFields, isOtherImage, justEdited, lastEdit, plural, progressing, someNames } from "../../authoring.js";
import type { Common, Finding } from "../../authoring.js";
import { Pod } from "../../kubernetes/kinds.js";
import { scaleFields, wantedReplicas } from "./groups.js";
import { checkKubeRay, groupLabel, nodeTypeLabel, RayCluster, RayService } from "./kinds.js";
import { serviceOf } from "./proxyless.js";

const containers = { spec: { containers: [{ name: String, image: String }] } } as const;
type Containers = Selected<typeof containers>;

const config = {
  enableInTreeAutoscaling: Boolean,
  headGroupSpec: { template: containers },
  workerGroupSpecs: [{ groupName: String, ...scaleFields, template: containers }],
} as const;

const clusterSpec = RayCluster.select({
  metadata: { ...editFields, generation: Number },
  spec: { ...config, upgradeStrategy: { type: String } },
  status: { observedGeneration: Number },
});
const serviceSpec = RayService.select({ metadata: editFields, spec: { rayClusterConfig: config } });
const podSpec = Pod.select({
  metadata: { deletionTimestamp: String, labels: { [nodeTypeLabel]: String, [groupLabel]: String } },
  ...containers,
});

/** What an edit has left undone, in something that is otherwise ready. */
export interface Undone {
  /** Set if KubeRay is still to act. */
  readonly awaited?: Finding | undefined;
  /** What it never will do. */
  readonly warnings: readonly string[];
}

export function undoneInCluster(common: Common, view: View): Undone {
  const cluster = view.get(clusterSpec, common.metadata.name);
  // One that was never edited has only pods of its present spec.
  if (!cluster || (cluster.metadata.generation ?? 1) === 1) return { warnings: [] };
  const { metadata, spec, status } = cluster;
  // This alone proves nothing: KubeRay writes it only along with some other change.
  const mayBeUnseen = (status.observedGeneration ?? 0) < (metadata.generation ?? 0);
  const names = outdatedPods(cluster, view);
  const outdated = `${plural(names.length, "pod")} with an earlier image: ${someNames(names)}`;
  const recreates = spec.upgradeStrategy.type === "Recreate";
  if (names.length > 0 && recreates && mayBeUnseen) {
    const awaited = progressing("SpecNotApplied", `spec not yet applied: ${outdated}`, { hint: checkKubeRay });
    return { awaited, warnings: [] };
  }
  // The autoscaler and a service edit it as a matter of course.
  const isOfUser = !spec.enableInTreeAutoscaling && serviceOf(common) === undefined;
  return {
    awaited: isOfUser && mayBeUnseen ? justEdited(lastEdit(metadata, "spec"), "KubeRay", view) : undefined,
    warnings: names.length > 0 && !recreates ? [`KubeRay does not replace ${outdated}`] : [],
  };
}

function outdatedPods(cluster: InputOf<typeof clusterSpec>, view: View): string[] {
  const { headGroupSpec, workerGroupSpecs } = cluster.spec;
  const groups = new Map(workerGroupSpecs.map((group) => [group.groupName, group]));
  return view.list(podSpec, controlledBy(cluster)).flatMap((pod) => {
    const { name, labels, deletionTimestamp } = pod.metadata;
    const group = labels[nodeTypeLabel] === "head" ? headGroupSpec : groups.get(labels[groupLabel]);
    return group && !deletionTimestamp && otherImage(pod, group.template) ? [name] : [];
  });
}

function otherImage(made: Containers, wanted: Containers): string | undefined {
  const [first] = wanted.spec.containers.flatMap(({ name, image }) => {
    const has = made.spec.containers.find((one) => one.name === name)?.image;
    return isOtherImage(has, image) ? [`has image ${has ?? ""}, not ${image ?? ""}`] : [];
  });
  return first;
}

export function serviceEditedAt({ metadata }: Common, view: View): string | undefined {
  const service = view.get(serviceSpec, metadata.name);
  return service && lastEdit(service.metadata, "spec");
}

/** For a service whose spec KubeRay has seen, and that has no pending cluster. */
export function undoneInService(service: Common, clusterName: string, view: View): Undone {
  // KubeRay asks Serve before it submits an edit, and so writes the earlier `RUNNING` beside the new generation.
  const awaited = justEdited(serviceEditedAt(service, view), "KubeRay", view);
  const wanted = view.get(serviceSpec, service.metadata.name)?.spec.rayClusterConfig;
  const made = view.coverage(RayCluster).state === "omitted" ? undefined : view.get(clusterSpec, clusterName)?.spec;
  if (!wanted || !made) return { awaited, warnings: [] };

  const ofHead = otherImage(made.headGroupSpec.template, wanted.headGroupSpec.template);
  const ofGroups = wanted.workerGroupSpecs.flatMap((group) => {
    const namesake = made.workerGroupSpecs.find(({ groupName }) => groupName === group.groupName);
    if (!namesake) return [];
    const [has, wants] = [wantedReplicas(namesake), wantedReplicas(group)];
    const scale = !made.enableInTreeAutoscaling && has !== wants && `wants ${plural(has, "replica")}, not ${wants}`;
    const found = otherImage(namesake.template, group.template) ?? scale;
    return found ? [`group ${group.groupName ?? ""} ${found}`] : [];
  });
  const differences = [...(ofHead ? [`the head ${ofHead}`] : []), ...ofGroups];
  return { awaited, warnings: differences.map((one) => `KubeRay leaves RayCluster/${clusterName} as it is: ${one}`) };
}

export const appliedSpecReads = [clusterSpec, serviceSpec, podSpec];
