// The objects that a workload names, and that must exist before its pods can.
import { isRecord } from "@muster/predicates";
import type { KubeObject, Resource } from "@muster/predicates";
import { PersistentVolumeClaim } from "../kubernetes/kinds.js";
import { sumOf } from "../kubernetes/requests.js";
import { fieldAt, textAt } from "../rollouts/source.js";
import { listAt } from "./demand.js";
import type { FindObject, Requirement } from "./demand.js";
import { confined, podSetsOf, withPods, withRemarks } from "./steps.js";
import type { Planned, PlannedPods, PreflightStep, Remark } from "./steps.js";
import { shapeOfSpec } from "./templates.js";

function clusterWide(group: string, kind: string, plural: string): Resource {
  return { group, kind, plural, versions: ["v1"], namespaced: false };
}

const priorityClasses = clusterWide("scheduling.k8s.io", "PriorityClass", "priorityclasses");
export const runtimeClasses = clusterWide("node.k8s.io", "RuntimeClass", "runtimeclasses");

const builtInPriorities = ["system-cluster-critical", "system-node-critical"];

/** The object, or else a remark on why the workload must do without it. */
export async function required(
  { resource, name }: Requirement,
  find: FindObject,
): Promise<{ readonly object?: KubeObject; readonly remarks: readonly Remark[] }> {
  const found = await find(resource, name);
  if (found.state === "found") return { object: found.object, remarks: [] };
  const needs = `needs ${resource.kind} ${name}`;
  const remark: Remark =
    found.state === "absent"
      ? { fits: "never", text: `${needs}, which is neither in the manifests nor in the cluster` }
      : { fits: "unknown", text: `${needs}; ${found.why}` };
  return { remarks: [remark] };
}

/** The names that the pod templates have at this place in their specs. */
function namesIn(workload: Planned, names: (spec: unknown) => readonly (string | undefined)[]): string[] {
  const all = podSetsOf(workload).flatMap(({ template }) => names(fieldAt(template, "spec")));
  return [...new Set(all.flatMap((name) => (name ? [name] : [])))];
}

export const priorityClassStep: PreflightStep = async (workload, { find }) => {
  const names = namesIn(workload, (spec) => [textAt(spec, "priorityClassName")]);
  const found = await Promise.all(
    names
      .filter((name) => !builtInPriorities.includes(name))
      .map((name) => required({ resource: priorityClasses, name }, find)),
  );
  return withRemarks(
    workload,
    found.flatMap(({ remarks }) => remarks),
  );
};

export const volumeClaimStep: PreflightStep = async (workload, { find }) => {
  const claimsOf = (spec: unknown): (string | undefined)[] =>
    listAt(spec, "volumes").map((volume) => textAt(volume, "persistentVolumeClaim", "claimName"));
  const mounts = ({ template }: PlannedPods, name: string): boolean =>
    claimsOf(fieldAt(template, "spec")).includes(name);
  const remarks = namesIn(workload, claimsOf).map(async (name): Promise<readonly Remark[]> => {
    if (workload.makesClaims.includes(name)) return [];
    const { object, remarks } = await required({ resource: PersistentVolumeClaim, name }, find);
    const modes = listAt(object, "spec", "accessModes");
    const pods = workload.components
      .flatMap(({ replicas, podSets }) => podSets.map((set) => (mounts(set, name) ? replicas * set.count : 0)))
      .reduce((sum, count) => sum + count, 0);
    if (pods < 2 || modes.length === 0 || modes.some((mode) => String(mode).endsWith("Many"))) return remarks;
    const text = `${pods} pods mount PersistentVolumeClaim ${name}, which can be attached to only one node`;
    return [{ fits: "unknown", text }];
  });
  return withRemarks(workload, (await Promise.all(remarks)).flat());
};

/** A RuntimeClass adds its overhead, node selector and tolerations to each pod. */
export const runtimeClassStep: PreflightStep = async (workload, { find }) => {
  let planned = workload;
  for (const name of namesIn(workload, (spec) => [textAt(spec, "runtimeClassName")])) {
    const { object, remarks } = await required({ resource: runtimeClasses, name }, find);
    const added = shapeOfSpec({
      ...(isRecord(object?.scheduling) && object.scheduling),
      overhead: fieldAt(object, "overhead", "podFixed"),
    });
    const adjust = (pods: PlannedPods): PlannedPods =>
      textAt(pods.template, "spec", "runtimeClassName") === name
        ? { ...confined(pods, added.placement), requests: { ...sumOf([pods.requests, added.requests]), pods: 1 } }
        : pods;
    planned = withRemarks(withPods(planned, adjust), remarks);
  }
  return planned;
};
