import { eachValue, unlessHealthy } from "@muster/predicates";
import type { InputOf, Selected } from "@muster/predicates";
import { Node, Pod } from "./kinds.js";

const requirement = { key: String, operator: String, values: [String] } as const;

/** The part of a pod spec that says where it may run. */
export const placementFields = {
  nodeSelector: unlessHealthy(eachValue(String)),
  affinity: unlessHealthy({
    nodeAffinity: {
      requiredDuringSchedulingIgnoredDuringExecution: {
        nodeSelectorTerms: [{ matchExpressions: [requirement], matchFields: [requirement] }],
      },
    },
  }),
  tolerations: unlessHealthy([{ key: String, operator: String, value: String, effect: String }]),
} as const;
export type Placement = Selected<typeof placementFields>;

export const podPlacement = Pod.select({ spec: placementFields });

export const nodeTraits = Node.select({
  metadata: { labels: eachValue(String) },
  spec: { unschedulable: Boolean, taints: [{ key: String, value: String, effect: String }] },
});
export type NodeTraits = InputOf<typeof nodeTraits>;

type Labels = NodeTraits["metadata"]["labels"];
export type Taint = NodeTraits["spec"]["taints"][number];

/** A node that is not ready is still one that the pod could use, and may be the very thing to mend. */
export const notReadyTaints: readonly string[] = ["node.kubernetes.io/not-ready", "node.kubernetes.io/unreachable"];

export const cordonTaint = "node.kubernetes.io/unschedulable";

const cordon: Taint = { key: cordonTaint, value: undefined, effect: "NoSchedule" };

/** Whether the pod could use the node, if that were healthy and had room. */
export function isCandidate(pod: Placement, node: NodeTraits): boolean {
  return selects(pod, node) && untolerated(pod, node).every(({ key = "" }) => notReadyTaints.includes(key));
}

/** The taints that keep the pod off the node. A cordon is one of them, once. */
export function untolerated(pod: Placement, { spec: { taints, unschedulable } }: Pick<NodeTraits, "spec">): Taint[] {
  const all = unschedulable && !taints.some(({ key }) => key === cordonTaint) ? [...taints, cordon] : taints;
  return all.filter((taint) => taint.effect !== "PreferNoSchedule" && !tolerates(pod, taint));
}

/** By `nodeSelector` and required node affinity alone. */
export function selects(pod: Placement, { metadata: { name, labels } }: Pick<NodeTraits, "metadata">): boolean {
  const terms = termsOf(pod);
  return (
    hasLabels(labels, pod.nodeSelector) &&
    (terms.length === 0 ||
      terms.some(
        ({ matchExpressions, matchFields }) =>
          // To the scheduler, an empty term matches no node.
          matchExpressions.length + matchFields.length > 0 &&
          matchExpressions.every((expression) => meets(labels, expression)) &&
          matchFields.every((field) => meets({ "metadata.name": name }, field)),
      ))
  );
}

export function hasLabels(labels: Labels, wanted: Labels): boolean {
  return Object.entries(wanted).every(([key, value]) => labels[key] === value);
}

/** The one node that the pod's affinity names. A DaemonSet's pod has no `nodeName` until it is scheduled there. */
export function pinnedNode(pod: Pick<Placement, "affinity">): string | undefined {
  const names = termsOf(pod).flatMap<string | undefined>(
    ({ matchFields }) =>
      matchFields.find(({ key, operator }) => key === "metadata.name" && operator === "In")?.values ?? [undefined],
  );
  return new Set(names).size === 1 ? names[0] : undefined;
}

type Terms = Placement["affinity"]["nodeAffinity"]["requiredDuringSchedulingIgnoredDuringExecution"];

function termsOf({ affinity }: Pick<Placement, "affinity">): Terms["nodeSelectorTerms"] {
  return affinity.nodeAffinity.requiredDuringSchedulingIgnoredDuringExecution.nodeSelectorTerms;
}

export function meets(labels: Labels, { key = "", operator = "", values }: Selected<typeof requirement>): boolean {
  const value = Object.hasOwn(labels, key) ? labels[key] : undefined;
  if (value === undefined) return operator === "NotIn" || operator === "DoesNotExist";
  switch (operator) {
    case "In":
      return values.includes(value);
    case "NotIn":
      return !values.includes(value);
    case "Gt":
      return integer(value) > integer(values[0]);
    case "Lt":
      return integer(value) < integer(values[0]);
    default:
      return operator === "Exists";
  }
}

function integer(text = ""): number {
  return /^[+-]?\d+$/.test(text) ? Number(text) : NaN;
}

export function tolerates({ tolerations }: Pick<Placement, "tolerations">, taint: Taint): boolean {
  return tolerations.some(
    ({ key = "", operator, value = "", effect = "" }) =>
      (effect === "" || effect === taint.effect) &&
      (key === "" || key === taint.key) &&
      (operator === "Exists" || value === (taint.value ?? "")),
  );
}

export const podNode = Pod.select({ spec: { nodeName: String, affinity: placementFields.affinity } });

/** The node that the pod is on, or is meant for. */
export function nodeOf({ spec }: Pick<InputOf<typeof podNode>, "spec">): string | undefined {
  return spec.nodeName ?? pinnedNode(spec);
}

export const candidatesReads = [podPlacement, nodeTraits, podNode];
