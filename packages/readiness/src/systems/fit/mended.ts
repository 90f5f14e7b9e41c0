// The faulty nodes that a shape would fit on once they are mended.
import { everywhere } from "@muster/predicates";
import {
  amountIn,
  heldBy,
  ifVisible,
  isRootCause,
  lacking,
  nodeRoom,
  offerFields,
  offerOf,
  probe,
  repairsOf,
  restate,
  selects,
  someNames,
  untolerated,
} from "../../authoring.js";
import type { Amounts, Offer, PodShape, ReadinessView, Repair, Verdict } from "../../authoring.js";
import { shapeIn } from "./shape.js";

interface FaultyNode {
  readonly node: Offer;
  readonly repairs: readonly Repair[];
}

const faultyNode = probe(offerFields, (node, view): FaultyNode | undefined => {
  const repairs = view.answer(repairsOf, node.metadata.name);
  return repairs && { node: offerOf(node), repairs };
});

export interface Mendable {
  /** The nodes, for a message. */
  readonly names: string;
  readonly causes: readonly Verdict[];
  readonly returns: boolean;
}

/** Beside the nodes' present pods. */
export function mendableNow(key: string, view: ReadinessView): Mendable | undefined {
  return mendable(shapeIn(key), view, (name) => {
    const holders = ifVisible(() => view.answer(nodeRoom, name))?.holders ?? [];
    return heldBy(holders.filter(({ terminating }) => !terminating));
  });
}

/** For a shape that fits no other node at all, so that a full one is its only hope. */
export function mendableOnceEmpty(key: string, view: ReadinessView): Mendable | undefined {
  return mendable(shapeIn(key), view, () => ({}));
}

function mendable(shape: PodShape, view: ReadinessView, heldOn: (node: string) => Amounts): Mendable | undefined {
  const helpful = view
    .probe(faultyNode, everywhere)
    .filter((faulty) => repairsNeeded(shape, faulty, {}) !== undefined)
    .map((faulty) => {
      const { name } = faulty.node.metadata;
      return { name, needed: repairsNeeded(shape, faulty, heldOn(name)) ?? [] };
    })
    .filter(({ needed }) => needed.length > 0);
  if (helpful.length === 0) return undefined;

  // One node that comes back by itself is enough, and nobody need then be called for the others.
  const returning = helpful.filter(({ needed }) => needed.every(({ returns }) => returns));
  const returns = returning.length > 0;
  const chosen = returns ? returning : helpful;
  const causes = chosen
    .flatMap(({ needed }) => needed.filter((repair) => repair.returns === returns))
    .map(({ cause }) => [`${cause.ref.kind}/${cause.ref.namespace}/${cause.ref.name}/${cause.reason}`, cause] as const);
  return {
    names: someNames(chosen.map(({ name }) => name)),
    causes: [...new Map(causes).values()].map((cause) => (returns ? asWait(cause) : cause)),
    returns,
  };
}

/** Undefined if the shape would not fit even after all of them. */
function repairsNeeded(
  { placement, requests }: PodShape,
  { node, repairs }: FaultyNode,
  held: Amounts,
): Repair[] | undefined {
  if (!selects(placement, node)) return undefined;
  const taints = untolerated(placement, node).map(({ key = "" }) => key);
  if (!taints.every((key) => repairs.some(({ lifts }) => lifts?.includes(key)))) return undefined;
  const short = lacking(requests, node.allocatable, held);
  const supplies = (repair: Repair, resource: string): boolean =>
    restoredBy(repair, resource, node) - amountIn(held, resource) >= amountIn(requests, resource);
  if (!short.every((resource) => repairs.some((repair) => supplies(repair, resource)))) return undefined;
  return repairs.filter(
    (repair) =>
      taints.some((key) => repair.lifts?.includes(key)) || short.some((resource) => supplies(repair, resource)),
  );
}

function restoredBy({ restores = {} }: Repair, resource: string, { allocatable }: Offer): number {
  const isAbsent = amountIn(allocatable, resource) === 0;
  const family = Object.keys(restores).find(
    (key) => isAbsent && key.endsWith("*") && resource.startsWith(key.slice(0, -1)),
  );
  return Math.max(amountIn(restores, resource), family === undefined ? 0 : amountIn(restores, family));
}

function asWait(cause: Verdict): Verdict {
  if (!isRootCause(cause) || (cause.waitsForCapacity && cause.state === "progressing")) return cause;
  const { reason, message, since, hint, fault, logOf, mentions } = cause;
  const kept = { reason, message, since, hint, fault, logOf, mentions };
  return restate(cause, { ...kept, state: "progressing", waitsForCapacity: true });
}

export const mendedReads = [faultyNode];
