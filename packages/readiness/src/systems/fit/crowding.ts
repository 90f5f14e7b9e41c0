// Who is in the way of a shape on the nodes that are large enough for it.
import { amountIn, heldBy, isGpuResource, lacking, largestShares, sumOf } from "../../authoring.js";
import type { Amounts, Holder, Named, PodShape, ReadinessView, Room, Share } from "../../authoring.js";
import { bySize } from "./never.js";
import type { Constraint } from "./never.js";
import { usableRooms } from "./nodes.js";
import { shapeIn } from "./shape.js";

export type Crowding =
  | { readonly type: "fits" }
  /** It fits once these terminating pods are gone. */
  | { readonly type: "releasing"; readonly node: string; readonly pods: readonly Named[] }
  /** The pods that stay with each node leave too little. */
  | { readonly type: "never"; readonly constraint: Constraint }
  | Full;

export interface Full {
  readonly type: "full";
  /** What is short on most nodes; GPUs, if they are on any. */
  readonly resource: string;
  readonly wanted: number;
  readonly holders: readonly Share[];
  /** Set if the usable nodes have enough free GPUs together, and none has alone. */
  readonly fragments: { readonly free: number; readonly most: number } | undefined;
  /** The uids of the workloads whose pods would leave no room even if all others left. */
  readonly crowdedBy: readonly string[];
}

/** For a shape that some usable node is large enough for. The answer is small, since every such pod reads it. */
export function crowdingOf(key: string, view: ReadinessView): Crowding {
  const shape = shapeIn(key);
  const { requests } = shape;
  const large = largeRooms(shape, view);
  if (large.some(({ allocatable, held }) => lacking(requests, allocatable, held).length === 0)) return { type: "fits" };

  const releasing = large.find(
    (room) => room.holders.some(isLeaving) && fitsBeside(requests, room, (holder) => !isLeaving(holder)),
  );
  if (releasing) {
    const short = lacking(requests, releasing.allocatable, releasing.held);
    const pods = releasing.holders
      .filter((holder) => isLeaving(holder) && short.some((resource) => amountIn(holder.requests, resource) > 0))
      .map(({ kind, metadata }) => ({ kind, metadata }));
    return { type: "releasing", node: releasing.metadata.name, pods };
  }

  const open = openRooms(shape, view);
  const [first] = open;
  if (!first)
    return { type: "never", constraint: bySize(requests, large.map(leftByDaemons), " beside its DaemonSets' pods") };
  const resource = scarcest(requests, open);
  const wanted = amountIn(requests, resource);
  return {
    type: "full",
    resource,
    wanted,
    holders: largestShares(open.flatMap(({ holders }) => holders.flatMap((holder) => shareOf(holder, resource)))),
    fragments: isGpuResource(resource) ? fragmentsOf(resource, wanted, usableRooms(shape, view)) : undefined,
    // Such a workload is on every node, and so on the first.
    crowdedBy: [...new Set(first.holders.map(({ workload }) => workload.metadata.uid))].filter(
      (uid) => !open.some((room) => fitsBeside(requests, room, (holder) => holder.staysWithNode || isOf(holder, uid))),
    ),
  };
}

function largeRooms(shape: PodShape, view: ReadinessView): Room[] {
  return usableRooms(shape, view).filter(({ allocatable }) => lacking(shape.requests, allocatable).length === 0);
}

/** The nodes that the shape would fit on if all pods left that can. */
export function openRooms(shape: PodShape, view: ReadinessView): Room[] {
  return largeRooms(shape, view).filter((room) =>
    fitsBeside(shape.requests, room, ({ staysWithNode }) => staysWithNode),
  );
}

export function fitsBeside(requests: Amounts, room: Room, stays: (holder: Holder) => boolean): boolean {
  return lacking(requests, room.allocatable, heldBy(room.holders.filter(stays))).length === 0;
}

export function isOf(holder: Holder, workloadUid: string): boolean {
  return holder.workload.metadata.uid === workloadUid && !isLeaving(holder);
}

function isLeaving({ terminating }: Holder): boolean {
  return terminating;
}

function shareOf({ workload, requests, staysWithNode }: Holder, resource: string): Share[] {
  return staysWithNode ? [] : [{ workload, amount: amountIn(requests, resource) }];
}

function leftByDaemons({ allocatable, holders }: Room): Amounts {
  const held = heldBy(holders.filter(({ staysWithNode }) => staysWithNode));
  return Object.fromEntries(Object.entries(allocatable).map(([name, amount]) => [name, amount - amountIn(held, name)]));
}

function scarcest(requests: Amounts, rooms: readonly Room[]): string {
  const shortOn = sumOf(
    rooms.map(({ allocatable, held }) =>
      Object.fromEntries(lacking(requests, allocatable, held).map((name) => [name, 1])),
    ),
  );
  const ranked = Object.keys(shortOn).sort((a, b) => amountIn(shortOn, b) - amountIn(shortOn, a));
  return ranked.find(isGpuResource) ?? ranked[0] ?? "pods";
}

function fragmentsOf(resource: string, wanted: number, rooms: readonly Room[]): Full["fragments"] {
  const spare = rooms.map(({ allocatable, held }) =>
    Math.max(0, amountIn(allocatable, resource) - amountIn(held, resource)),
  );
  const free = spare.reduce((sum, amount) => sum + amount, 0);
  const most = spare.reduce((largest, amount) => Math.max(largest, amount), 0);
  return free >= wanted && most < wanted ? { free, most } : undefined;
}
