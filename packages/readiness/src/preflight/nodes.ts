// A cluster's nodes twice over: as they are, and at their best, when they are mended and others' pods have left.
import { entry, everywhere } from "@muster/predicates";
import { ifVisible } from "../core/evidence.js";
import type { ReadinessView } from "../core/judge.js";
import { cordonTaint, notReadyTaints } from "../kubernetes/candidates.js";
import type { Placement } from "../kubernetes/candidates.js";
import { isNodeReady } from "../gpus/node-state.js";
import { isGpuResource, largerOf, sumOf } from "../kubernetes/requests.js";
import type { Amounts } from "../kubernetes/requests.js";
import { heldBy, isUsable, nodeRoom } from "../kubernetes/room.js";
import type { Holder, Offer, Room } from "../kubernetes/room.js";
import { times } from "./packing.js";
import type { Free } from "./packing.js";

export interface NodeSet {
  readonly offers: readonly Offer[];
  readonly free: Free;
  /** The names of those that such pods may use. */
  usable(placement: Placement): ReadonlySet<string>;
}

export interface ClusterNodes {
  readonly rooms: readonly Room[];
  readonly now: NodeSet;
  /** Mended, and still with their pods. */
  readonly mended: NodeSet;
  readonly atBest: NodeSet;
}

/** A pod with the node that it is on. */
export interface Bound extends Holder {
  readonly node: string;
}

/** Every kubelet reports these. A node that was written by hand may not. */
const unstated: Amounts = { cpu: Infinity, memory: Infinity, pods: 110 };

/** `asked` are the resources that pods will be tried with. */
export function nodesIn(view: ReadinessView, asked: readonly string[]): ClusterNodes {
  const rooms = view
    .probe(nodeRoom, everywhere)
    .map((room) => ({ ...room, allocatable: { ...unstated, ...room.allocatable } }));
  const mended = rooms.map((room) => mend(room, asked, view));
  return {
    rooms,
    now: nodeSet(
      rooms.filter(({ metadata }) => isNodeReady(metadata.name, view)),
      ({ held }) => held,
    ),
    mended: nodeSet(mended, ({ held }) => held),
    atBest: nodeSet(mended, ({ holders }) => heldBy(holders.filter(({ staysWithNode }) => staysWithNode))),
  };
}

function mend(room: Room, asked: readonly string[], view: ReadinessView): Room {
  const repairs = view.hooks.nodeRepairs.flatMap((repairsOf) => ifVisible(() => repairsOf(room, view)) ?? []);
  const lifted = [cordonTaint, ...notReadyTaints, ...repairs.flatMap(({ lifts = [] }) => lifts)];
  const gpus = Object.fromEntries(Object.entries(room.capacity).filter(([resource]) => isGpuResource(resource)));
  const named = (key: string): readonly string[] =>
    key.endsWith("*")
      ? asked.filter((name) => name.startsWith(key.slice(0, -1)) && !(name in room.allocatable))
      : [key];
  const restored = repairs
    .flatMap(({ restores = {} }) => Object.entries(restores))
    .flatMap(([key, amount]) => named(key).map((name) => ({ [name]: amount })));
  return {
    ...room,
    spec: { unschedulable: false, taints: room.spec.taints.filter(({ key = "" }) => !lifted.includes(key)) },
    allocatable: [gpus, ...restored].reduce(largerOf, room.allocatable),
  };
}

function nodeSet(offers: readonly Room[], heldOn: (room: Room) => Amounts): NodeSet {
  const known = new Map<string, ReadonlySet<string>>();
  return {
    offers,
    free: new Map(offers.map((room) => [room.metadata.name, sumOf([room.allocatable, times(heldOn(room), -1)])])),
    usable: (placement) =>
      entry(
        known,
        JSON.stringify(placement),
        () => new Set(offers.filter((offer) => isUsable(placement, offer)).map(({ metadata }) => metadata.name)),
      ),
  };
}

/** What is free once these pods have left (1), or if they stay although others have left (-1). */
export function shifted(free: Free, pods: readonly Bound[], direction: 1 | -1): Free {
  if (pods.length === 0) return free;
  const changed = new Map(free);
  for (const { node, requests } of pods) {
    const left = changed.get(node);
    if (left) changed.set(node, sumOf([left, times(requests, direction)]));
  }
  return changed;
}
