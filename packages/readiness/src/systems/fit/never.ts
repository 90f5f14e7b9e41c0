// Why a shape fits on no node, even an empty one.
import {
  amountIn,
  cordonTaint,
  formatAmount,
  isGpuResource,
  lacking,
  meets,
  plural,
  selects,
  someNames,
  untolerated,
} from "../../authoring.js";
import type { Amounts, Offer, Placement, ReadinessView, Taint } from "../../authoring.js";
import { offersFor } from "./nodes.js";
import { isExtended, shapeIn } from "./shape.js";

export interface Constraint {
  readonly message: string;
  readonly advice: string;
}

/** The constraint that removes the last nodes. `unknown` without nodes, or if a node's status was left out. */
export function constraintOn(key: string, view: ReadinessView): Constraint | "unknown" | undefined {
  const { placement, requests } = shapeIn(key);
  const nodes = offersFor(placement, view);
  if (nodes.length === 0) return "unknown";
  const selected = nodes.filter((node) => selects(placement, node));
  if (selected.length === 0) return bySelector(placement, nodes);
  const usable = selected.filter((node) => untolerated(placement, node).length === 0);
  if (usable.some(({ allocatable }) => amountIn(allocatable, "pods") === 0)) return "unknown";
  const isLargeEnough = ({ allocatable }: Offer): boolean => lacking(requests, allocatable).length === 0;
  if (usable.some(isLargeEnough)) return undefined;

  const large = selected.filter(isLargeEnough);
  if (large.length > 0) return byTaint(placement, large, "that it would fit");
  if (usable.length === 0) return byTaint(placement, selected, "that it selects");
  return bySize(
    requests,
    selected.map(({ allocatable }) => allocatable),
  );
}

function bySelector({ nodeSelector, affinity }: Placement, nodes: readonly Offer[]): Constraint {
  const advice = "Correct the pod's node selector or affinity, or add such a node";
  const terms = affinity.nodeAffinity.requiredDuringSchedulingIgnoredDuringExecution.nodeSelectorTerms;
  const requirements = [
    ...Object.entries(nodeSelector).map(([key, value]) => ({ key, operator: "In", values: [value] })),
    // No term matches, so the first is as good an example as any.
    ...(terms[0]?.matchExpressions ?? []),
  ];
  let left = nodes;
  for (const requirement of requirements) {
    const next = left.filter(({ metadata }) => meets(metadata.labels, requirement));
    if (next.length === 0) {
      const { key = "", operator = "", values } = requirement;
      const wanted = operator === "In" ? `${key}=${values.join(" or ")}` : `${key} ${operator} ${values.join(", ")}`;
      const present = [...new Set(left.flatMap(({ metadata }) => labelOf(metadata.labels, key) ?? []))].sort();
      const which = left.length < nodes.length ? "no node that it otherwise selects" : "no node";
      const found = present.length > 0 ? `they have ${someNames(present)}` : "none has that label";
      return { message: `${which} matches ${wanted.trim()}; ${found}`, advice };
    }
    left = next;
  }
  const names = terms.flatMap(({ matchFields }) => matchFields.flatMap(({ values }) => values));
  return { message: `its affinity matches no node${names.length > 0 ? `; it names ${someNames(names)}` : ""}`, advice };
}

function labelOf(labels: Readonly<Record<string, string>>, key: string): string | undefined {
  return Object.hasOwn(labels, key) ? labels[key] : undefined;
}

function byTaint(placement: Placement, nodes: readonly Offer[], which: string): Constraint {
  const taints = [...new Set(nodes.flatMap((node) => untolerated(placement, node).map(formatTaint)))].sort();
  const where = someNames(nodes.map(({ metadata }) => metadata.name));
  return {
    message: `it does not tolerate ${someNames(taints)}, on the ${plural(nodes.length, "node")} ${which} (${where})`,
    advice: "Give the pod a toleration, or remove the taint or cordon",
  };
}

function formatTaint({ key = "", value, effect = "" }: Taint): string {
  return key === cordonTaint ? "the cordon" : `the taint ${key}${value ? `=${value}` : ""}:${effect}`;
}

/** For requests that fit none of these. Devices come first, so that the memory that is quoted is a GPU node's. */
export function bySize(requests: Amounts, offers: readonly Amounts[], beside = ""): Constraint {
  const advice = "Ask for less, or add a larger node";
  const rank = (resource: string): number => (isGpuResource(resource) ? 0 : isExtended(resource) ? 1 : 2);
  let left = offers;
  for (const resource of Object.keys(requests).sort((a, b) => rank(a) - rank(b))) {
    const wanted = amountIn(requests, resource);
    const largest = left.reduce((most, offer) => Math.max(most, amountIn(offer, resource)), 0);
    if (largest < wanted) {
      const needs = `it needs ${formatAmount(resource, wanted)} ${resource} on one node`;
      const among = left.length < offers.length ? " of those with enough of the rest" : "";
      if (largest > 0)
        return { message: `${needs}; the largest${among} has ${formatAmount(resource, largest)}${beside}`, advice };
      return {
        message: `${needs}; no node${among || " that it selects"} has any${beside}`,
        advice: `Add a node that offers ${resource}, or check the name of the resource and the plugin that serves it`,
      };
    }
    left = left.filter((offer) => amountIn(offer, resource) >= wanted);
  }
  return { message: "no node is large enough", advice };
}
