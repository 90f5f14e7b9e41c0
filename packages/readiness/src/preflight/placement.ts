// Whether a workload's pods find nodes: now, once others make room or nodes come, or never.
import { deepEqual, entry } from "@muster/predicates";
import { joined, plural, someNames } from "../core/text.js";
import { amountIn, gpusIn, isGpuResource, lacking } from "../kubernetes/requests.js";
import { shifted } from "./nodes.js";
import type { Bound, ClusterNodes, NodeSet } from "./nodes.js";
import { fitsInAnyOrder, hasSlot, pack, shortfallOf, slotsFor } from "./packing.js";
import type { Free } from "./packing.js";
import type { NodePools, PlannedComponent, Remark, WantedPods } from "./steps.js";
import { about, describeShortfall, describeTotal, heldByWhom, scarcest, whyNoNode } from "./words.js";
import type { NamedBatch } from "./words.js";

export type Pods = Omit<NamedBatch, "nodes">;

export interface Surroundings {
  readonly nodes: ClusterNodes;
  /** The pods of the existing object of that name. */
  readonly own: readonly Bound[];
  /** What is free now, with what earlier workloads of the manifests give back. */
  readonly free: Free;
  /** The pods that earlier workloads of the manifests add, and all that they need at once. */
  readonly earlier: { readonly added: readonly Pods[]; readonly least: readonly Pods[] };
  readonly pools: (pods: WantedPods, nodes: Parameters<NodePools>[1]) => readonly Remark[];
}

export interface Request {
  /** Those that need a node. */
  readonly added: readonly Pods[];
  /** Those without which it cannot run. */
  readonly least: readonly Pods[];
  readonly leaving: readonly Bound[];
  /** Its own pods that take room even at best, and are not among `least`. */
  readonly staying: readonly Bound[];
}

/** The pods of so many replicas of each component. Equal ones are one batch. */
export function podsOf(
  workload: string,
  components: readonly PlannedComponent[],
  replicasOf: (component: PlannedComponent) => number,
): Pods[] {
  const batches: Pods[] = [];
  for (const component of components) {
    for (const { role, placement, requests, count: each } of component.podSets) {
      const count = each * replicasOf(component);
      if (count === 0) continue;
      const at = batches.findIndex((one) => deepEqual([one.placement, one.requests], [placement, requests]));
      const equal = batches[at];
      if (!equal) batches.push({ workload, name: joined(" ", component.name, role), placement, requests, count });
      else
        batches[at] = {
          ...equal,
          count: equal.count + count,
          name: equal.name.startsWith(component.name) ? component.name : "",
        };
    }
  }
  return batches;
}

function on(nodes: NodeSet, pods: readonly Pods[]): NamedBatch[] {
  return pods.map((one) => ({ ...one, nodes: nodes.usable(one.placement) }));
}

export function placementOf(request: Request, around: Surroundings): Remark[] {
  const { now } = around.nodes;
  const free = shifted(around.free, request.leaving, 1);
  const [own, others] = [on(now, request.added), on(now, around.earlier.added)];
  const impossible = neverFits(request, around);
  if (impossible) return impossible;
  if (fitsInAnyOrder(own, others, free)) return [{ fits: "now", text: `there is room for ${describeTotal(own)}` }];

  const { unplaced } = pack(own, pack(others, free).left);
  const placeable = others.map((other) => ({ ...other, count: Math.min(other.count, slotsFor(other, free)) }));
  const shortfall = shortfallOf(own, [], free) ?? (unplaced && shortfallOf(own, placeable, free));
  const batch = shortfall?.batch ?? unplaced;
  if (!batch) {
    const text = `there is room for ${describeTotal(own)} only if the scheduler packs pods of different sizes tightly`;
    return [{ fits: "unknown", text }];
  }
  const resource =
    shortfall?.resource ??
    scarcest(batch.nodes.size > 0 ? batch : { ...batch, nodes: around.nodes.mended.usable(batch.placement) }, free);
  const ownUids = new Set(around.own.map(({ metadata }) => metadata.uid));
  const rooms = around.nodes.rooms.filter(({ metadata }) => batch.nodes.has(metadata.name));
  const text = shortfall
    ? describeShortfall(shortfall, free, "now")
    : `no room was found for ${describeTotal(own)} together`;
  return [
    { fits: "later", text },
    ...heldByWhom(rooms, resource, (uid) => ownUids.has(uid)),
    ...awaitingRepair(batch, around.nodes),
    ...poolsFor(batch, batch.count, around).filter(({ fits }) => fits === "later"),
  ];
}

/** Undefined unless the present nodes are too few or too small even at their best. */
function neverFits({ least, staying }: Request, around: Surroundings): Remark[] | undefined {
  const { atBest } = around.nodes;
  const free = shifted(atBest.free, staying, -1);
  const own = on(atBest, least);
  const homeless = own.filter((batch) => !hasSlot(batch, atBest.free));
  if (homeless.length > 0) {
    return homeless.flatMap((batch) =>
      unlessNodesCome(about(batch, whyNoNode(batch, atBest)), poolsFor(batch, batch.count, around)),
    );
  }
  const earlier = on(atBest, around.earlier.least).filter((batch) => hasSlot(batch, atBest.free));
  const shortfall = shortfallOf(own, [], free) ?? shortfallOf(own, earlier, free);
  if (!shortfall) return onlyOnUnsizedNodes(own, around);
  const { batch, resource, wanted } = shortfall;
  const text = describeShortfall(shortfall, free, "even without other workloads");
  return unlessNodesCome(
    text,
    poolsFor(batch, (resource === undefined ? wanted : batch.count) + staying.length, around),
  );
}

/** A node whose plugin is down may not say how many GPUs it has. */
function onlyOnUnsizedNodes(own: readonly NamedBatch[], { nodes: { atBest } }: Surroundings): Remark[] | undefined {
  const remarks = own.flatMap((batch): Remark[] => {
    const several = Object.keys(batch.requests).filter(
      (name) => isGpuResource(name) && amountIn(batch.requests, name) > 1,
    );
    const isUnsized = (node: string): boolean => several.some((name) => atBest.free.get(node)?.[name] === Infinity);
    if (![...batch.nodes].some(isUnsized)) return [];
    const suited = [...batch.nodes].filter((node) => lacking(batch.requests, atBest.free.get(node) ?? {}).length === 0);
    if (!suited.every(isUnsized)) return [];
    const needs = `needs ${plural(gpusIn(batch.requests), "GPU")} on one node`;
    return [{ fits: "unknown", text: about(batch, `${needs}; only ${someNames(suited)} might have them once mended`) }];
  });
  return remarks.length > 0 ? remarks : undefined;
}

function unlessNodesCome(text: string, pools: readonly Remark[]): Remark[] {
  const fits = (["later", "unknown"] as const).find((one) => pools.some((pool) => pool.fits === one)) ?? "never";
  return [{ fits, text }, ...pools.filter((pool) => pool.fits === fits)];
}

function poolsFor(
  { placement, requests }: Pods,
  count: number,
  { nodes: { atBest }, pools }: Surroundings,
): readonly Remark[] {
  const usable = atBest.usable(placement);
  const nodes = atBest.offers.map((offer) => {
    const { name } = offer.metadata;
    return { ...offer, suits: usable.has(name) && lacking(requests, atBest.free.get(name) ?? {}).length === 0 };
  });
  return pools({ placement, requests, count }, nodes);
}

function awaitingRepair(batch: NamedBatch, { now, mended }: ClusterNodes): Remark[] {
  const slotsOn = (node: string, free: Free): number => slotsFor({ ...batch, nodes: new Set([node]) }, free);
  const names = [...mended.usable(batch.placement)].filter(
    (node) => slotsOn(node, mended.free) > (batch.nodes.has(node) ? slotsOn(node, now.free) : 0),
  );
  if (names.length === 0) return [];
  const text = `${names.length === 1 ? "node" : "nodes"} ${someNames(names)} would have room once back in full service`;
  return [{ fits: "later", text }];
}

/** For replicas that must each stay within one rack, zone or the like. */
export function topologyOf(workload: string, component: PlannedComponent, around: Surroundings): Remark[] {
  const { topology, replicas } = component;
  if (!topology) return [];
  const { key, exclusive } = topology;
  const replica = podsOf(workload, [component], () => 1);
  const ownUids = new Set(around.own.map(({ metadata }) => metadata.uid));

  function domainsIn(nodes: NodeSet): Map<string, NamedBatch[]> {
    const members = new Map<string, string[]>();
    for (const {
      metadata: { name, labels },
    } of nodes.offers) {
      if (labels[key] !== undefined) entry(members, labels[key], () => []).push(name);
    }
    const batches = on(nodes, replica);
    const within = (names: string[]): NamedBatch[] =>
      batches.map((batch) => ({ ...batch, nodes: new Set(names.filter((name) => batch.nodes.has(name))) }));
    return new Map([...members].map(([value, names]) => [value, within(names)]));
  }

  const wanted = exclusive ? replicas : 1;
  const needs = (count: number, when: string): string =>
    about(
      component,
      `needs ${plural(wanted, "value")} of ${key} whose nodes hold a whole group of ${describeTotal(replica)}; ${when} there ${count === 1 ? "is" : "are"} ${count}`,
    );
  const { atBest, now, rooms } = around.nodes;
  const possible = [...domainsIn(atBest).values()].filter((batches) => !shortfallOf(batches, [], atBest.free)).length;
  if (possible < wanted) {
    const pools = replica.slice(-1).flatMap((pods) => poolsFor(pods, pods.count * replicas, around));
    return unlessNodesCome(needs(possible, "even without other workloads"), pools);
  }
  const free = shifted(around.free, around.own, 1);
  const open = [...domainsIn(now)].filter(([, batches]) => batches.some((batch) => hasSlot(batch, free)));
  const whole = open.filter(([, batches]) => !shortfallOf(batches, [], free));
  if (whole.length < wanted) return [{ fits: "later", text: needs(whole.length, "now") }];

  // A group goes where its first pod does, and another workload's group may have that place to itself.
  const shared = new Set(
    rooms
      .filter(({ holders }) => holders.some((one) => !one.staysWithNode && !ownUids.has(one.metadata.uid)))
      .map(({ metadata }) => metadata.labels[key]),
  );
  const isSure =
    (exclusive || replicas === 1) &&
    around.earlier.added.length === 0 &&
    open.every(([value, batches]) => !shared.has(value) && fitsInAnyOrder(batches, [], free));
  return isSure
    ? []
    : [
        {
          fits: "unknown",
          text: about(component, `whether a group fits depends on the ${key} that its first pod lands in`),
        },
      ];
}
