// Why pods have no room, in words.
import { entry } from "@muster/predicates";
import { compareText, joined, plural, someNames } from "../core/text.js";
import { meets, selects, untolerated } from "../kubernetes/candidates.js";
import type { Placement } from "../kubernetes/candidates.js";
import { amountIn, formatAmount, gpusIn, isGpuResource, lacking } from "../kubernetes/requests.js";
import type { Amounts } from "../kubernetes/requests.js";
import type { Offer, Room } from "../kubernetes/room.js";
import type { NodeSet } from "./nodes.js";
import type { Batch, Free, Shortfall } from "./packing.js";
import type { Remark } from "./steps.js";

export interface NamedBatch extends Batch {
  readonly placement: Placement;
  /** Such as `decode worker`. Empty if the workload has one sort of pod. */
  readonly name: string;
  /** Such as `Deployment/chat`. */
  readonly workload: string;
}

/** `8 GPUs`, `64Gi of memory`. */
export function inWords(resource: string, amount: number): string {
  if (resource === "nvidia.com/gpu") return plural(amount, "GPU");
  return resource === "pods" ? plural(amount, "pod slot") : `${formatAmount(resource, amount)} of ${resource}`;
}

export function about({ name }: Pick<NamedBatch, "name">, text: string): string {
  return joined(": ", name, text);
}

function gpusFirst(resources: readonly string[]): string[] {
  return resources.toSorted((a, b) => Number(isGpuResource(b)) - Number(isGpuResource(a)));
}

function mostOn(nodes: Iterable<string>, free: Free, resource: string): number {
  return [...nodes].reduce((most, node) => Math.max(most, amountIn(free.get(node) ?? {}, resource)), 0);
}

/** The resource that fewest of the nodes have enough of. */
export function scarcest({ requests, nodes }: Batch, free: Free): string {
  const slots = (resource: string): number =>
    [...nodes].reduce(
      (sum, node) =>
        sum + Math.max(0, Math.floor(amountIn(free.get(node) ?? {}, resource) / amountIn(requests, resource))),
      0,
    );
  const [first = "pods"] = gpusFirst(Object.keys(requests))
    .map((resource) => ({ resource, slots: slots(resource) }))
    .sort((a, b) => a.slots - b.slots)
    .map(({ resource }) => resource);
  return first;
}

/** For a pod that fits no node: the constraint that removes the last ones. */
export function whyNoNode(batch: NamedBatch, { offers, free }: NodeSet): string {
  const { placement, requests, nodes } = batch;
  if (offers.length === 0) return "the cluster has no nodes";
  const selected = offers.filter((offer) => selects(placement, offer));
  if (selected.length === 0) return whyNotSelected(placement, offers);
  const roomy = selected.filter(({ metadata }) => lacking(requests, free.get(metadata.name) ?? {}).length === 0);
  if (roomy.length > 0 || nodes.size === 0) {
    const taints = (roomy.length > 0 ? roomy : selected)
      .flatMap((offer) => untolerated(placement, offer))
      .map(({ key = "", value, effect = "" }) => `${joined("=", key, value)}:${effect}`);
    return `does not tolerate the taint ${someNames([...new Set(taints)].sort())} of the nodes that it could use`;
  }
  const resource = scarcest(batch, free);
  const [wanted, most] = [amountIn(requests, resource), mostOn(nodes, free, resource)];
  const needs = `needs ${inWords(resource, wanted)} on one node`;
  if (most >= wanted) return `${needs}, with ${allOf(requests, resource)}; no node has all of that`;
  const which = nodes.size < offers.length ? " that it may use" : "";
  return most === 0
    ? `${needs}; no node${which} has any`
    : `${needs}; the largest${which} has ${formatAmount(resource, most)}`;
}

function allOf(requests: Amounts, except: string): string {
  const others = Object.entries(requests).filter(([resource]) => resource !== except && resource !== "pods");
  return others.map(([resource, amount]) => inWords(resource, amount)).join(" and ");
}

function whyNotSelected({ nodeSelector, affinity }: Placement, offers: readonly Offer[]): string {
  const terms = affinity.nodeAffinity.requiredDuringSchedulingIgnoredDuringExecution.nodeSelectorTerms;
  const wanted = [
    ...Object.entries(nodeSelector).map(([key, value]) => ({ key, operator: "In", values: [value] })),
    ...(terms.length === 1 ? terms.flatMap(({ matchExpressions }) => matchExpressions) : []),
  ];
  let left = offers;
  for (const requirement of wanted) {
    const { key = "", operator = "", values } = requirement;
    const matching = left.filter(({ metadata }) => meets(metadata.labels, requirement));
    if (matching.length === 0) {
      const present = [...new Set(left.flatMap(({ metadata }) => metadata.labels[key] ?? []))].sort();
      const asked = operator === "In" ? `${key}=${values.join(" or ")}` : joined(" ", key, operator, values.join(", "));
      const which = left.length < offers.length ? "the nodes that match the rest" : "the nodes";
      return `needs a node with ${asked}; ${which} have ${present.length > 0 ? someNames(present) : "no such label"}`;
    }
    left = matching;
  }
  return "no node matches its node affinity";
}

/** `needs 4 pods of 8 GPUs each; there is room for 2`, with `when` saying which room is meant. */
export function describeShortfall(shortfall: Shortfall<NamedBatch>, free: Free, when: string): string {
  const { batch, resource, wanted, offered, among } = shortfall;
  const others = [...new Set(among.map(({ workload }) => workload))].filter((name) => name !== batch.workload);
  const needs = others.length > 0 ? `together with ${someNames(others)} of these manifests, needs` : "needs";
  if (resource !== undefined) {
    return `${needs} ${inWords(resource, wanted)} in all; ${when} there is room for ${formatAmount(resource, offered)}`;
  }
  const scarce = scarcest(batch, free);
  const each = amountIn(batch.requests, scarce);
  const inAll = [...batch.nodes].reduce((sum, node) => sum + Math.max(0, amountIn(free.get(node) ?? {}, scarce)), 0);
  const scattered =
    inAll >= wanted * each &&
    `free are ${inWords(scarce, inAll)} in all, and at most ${formatAmount(scarce, mostOn(batch.nodes, free, scarce))} on one node`;
  const text = joined(
    "; ",
    `${needs} ${plural(wanted, "pod")} with ${inWords(scarce, each)}${wanted > 1 ? " each" : ""}`,
    `${when} there is room for ${offered}`,
    scattered,
  );
  return among.length === 1 ? about(batch, text) : text;
}

const mostHolders = 3;

/** The workloads that hold most of a resource on these nodes. */
export function heldByWhom(rooms: readonly Room[], resource: string, isOwn: (uid: string) => boolean): Remark[] {
  const sums = new Map<string, { kind: string; name: string; namespace: string; amount: number }>();
  for (const { workload, requests, staysWithNode, metadata } of rooms.flatMap(({ holders }) => holders)) {
    if (staysWithNode || isOwn(metadata.uid) || amountIn(requests, resource) === 0) continue;
    const {
      kind,
      metadata: { name, namespace },
    } = workload;
    entry(sums, `${namespace}/${kind}/${name}`, () => ({ kind, name, namespace, amount: 0 })).amount += amountIn(
      requests,
      resource,
    );
  }
  const ranked = [...sums]
    .sort(([a, one], [b, other]) => other.amount - one.amount || compareText(a, b))
    .map(([, one]) => one);
  if (ranked.length === 0) return [];
  const names = ranked.map(
    ({ kind, name, namespace, amount }) => `${kind}/${name} in ${namespace} (${inWords(resource, amount)})`,
  );
  const mentions = ranked
    .slice(0, mostHolders)
    .flatMap(({ name, namespace }) => [name, namespace].map((text) => ({ text, namespace })));
  return [{ fits: "later", text: `held by ${someNames(names)}`, mentions }];
}

export function describeTotal(batches: readonly Omit<Batch, "nodes">[]): string {
  const pods = batches.reduce((sum, { count }) => sum + count, 0);
  const gpus = batches.reduce((sum, { count, requests }) => sum + count * gpusIn(requests), 0);
  return joined(" with ", plural(pods, "pod"), gpus > 0 && `${plural(gpus, "GPU")}${pods > 1 ? " in all" : ""}`);
}
