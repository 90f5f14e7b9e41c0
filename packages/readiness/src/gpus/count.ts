// How many GPUs there are, and who has them. It is worked out on request, and nothing of it is kept.
import { apiVersionOf, entry, everywhere, isComplete } from "@muster/predicates";
import type { Place } from "../answers/status.js";
import { ifVisible } from "../core/evidence.js";
import { basicsOf, controllerOf, probe } from "../core/judge.js";
import type { ReadinessView } from "../core/judge.js";
import { compareText, wholeNumber } from "../core/text.js";
import { selects } from "../kubernetes/candidates.js";
import { Node, Pod } from "../kubernetes/kinds.js";
import { amountIn, gpusIn, isGpuResource } from "../kubernetes/requests.js";
import { nodeRoom, podShapeOf, shapeFields } from "../kubernetes/room.js";
import type { Room } from "../kubernetes/room.js";
import type { Explanation, GpuCounts, GpuPool, NodeWorkload } from "../results.js";
import type { GpuDevice } from "./devices.js";
import { isNodeReady, nodeReadiness } from "./node-state.js";

const wholeGpus = "nvidia.com/gpu";

const podProgress = Pod.select({
  metadata: { deletionTimestamp: String },
  spec: { nodeName: String },
  status: { phase: String },
});
const podShape = Pod.select({ spec: shapeFields });

function devicesIn(view: ReadinessView): {
  byNode: Map<string, GpuDevice[]>;
  wanted: [string, number][];
  complete: boolean;
} {
  const answers = view.hooks.gpuDevices.map((devicesOf) => ifVisible(() => devicesOf(view)));
  const byNode = new Map<string, GpuDevice[]>();
  for (const device of answers.flatMap((one) => one?.devices ?? [])) entry(byNode, device.node, () => []).push(device);
  return {
    byNode,
    wanted: answers.flatMap((one) => Object.entries(one?.wanted ?? {})),
    complete: answers.every((one) => one?.complete),
  };
}

type Stock = Pick<GpuCounts, "product" | "resource" | "total" | "inUse" | "unhealthy"> & { readonly idle: number };

function stockOf({ metadata: { labels }, capacity, allocatable, held }: Room, devices: readonly GpuDevice[]): Stock[] {
  const product = labels["nvidia.com/gpu.product"] ?? "";
  const advertised = Object.keys({ ...capacity, ...allocatable, ...held })
    .filter(isGpuResource)
    .map((resource): Stock => {
      const [offered, inUse] = [amountIn(allocatable, resource), amountIn(held, resource)];
      const total = Math.max(amountIn(capacity, resource), offered, inUse);
      return { product, resource, total, inUse, unhealthy: total - offered, idle: Math.max(0, offered - inUse) };
    });
  const sorts = new Map<string, GpuDevice[]>();
  for (const device of devices) entry(sorts, `${device.resource} ${device.product}`, () => []).push(device);
  const published = [...sorts.values()].map((all): Stock => {
    const count = (test: (device: GpuDevice) => boolean): number => all.filter(test).length;
    return {
      product: product || (all[0]?.product ?? ""),
      resource: all[0]?.resource ?? "",
      total: all.length,
      inUse: count(({ inUse }) => inUse),
      unhealthy: count(({ healthy }) => !healthy),
      idle: count(({ healthy, inUse }) => healthy && !inUse),
    };
  });
  // The label outlasts a driver or plugin that has failed.
  const total = wholeNumber(labels["nvidia.com/gpu.count"]) ?? 0;
  if (advertised.length + published.length > 0 || total === 0) return [...advertised, ...published];
  return [{ product, resource: wholeGpus, total, inUse: 0, unhealthy: total, idle: 0 }];
}

function gpusOn(room: Room, devices: readonly GpuDevice[] = [], view: ReadinessView): GpuCounts[] {
  const stock = stockOf(room, devices);
  const isWithdrawn = (): boolean =>
    room.spec.unschedulable === true ||
    !isNodeReady(room.metadata.name, view) ||
    view.hooks.nodeRepairs.some((repairsOf) =>
      ifVisible(() => repairsOf(room, view))?.some(({ lifts }) => lifts?.length),
    );
  const isOpen = stock.length > 0 && !isWithdrawn();
  return stock.map(({ idle, product, resource, total, inUse, unhealthy }) => {
    const free = isOpen ? idle : 0;
    return { product, resource, total, inUse, free, lost: total - inUse - free, unhealthy };
  });
}

export interface ClusterGpus {
  readonly items: readonly GpuPool[];
  /** False if some nodes, pods or devices cannot be seen. */
  readonly complete: boolean;
}

export function gpuPools(view: ReadinessView, { cluster }: Place, byNode: boolean): ClusterGpus {
  const rooms = ifVisible(() => view.probe(nodeRoom, everywhere));
  if (!rooms) return { items: [], complete: false };
  const devices = devicesIn(view);
  const pools = new Map<string, { product: string; resource: string; wanted: number; members: [Room, GpuCounts][] }>();
  const poolOf = (product: string, resource: string): NonNullable<ReturnType<typeof pools.get>> =>
    entry(pools, `${product}\n${resource}`, () => ({ product, resource, wanted: 0, members: [] }));
  for (const room of rooms) {
    for (const counts of gpusOn(room, devices.byNode.get(room.metadata.name), view))
      poolOf(counts.product, counts.resource).members.push([room, counts]);
  }

  /** Pods that could use several products, or none, are counted once, under no product. */
  function want(resource: string, amount: number, mayUse: (room: Room) => boolean): void {
    const [only, another] = [...pools.values()].filter(
      (pool) => pool.resource === resource && pool.members.some(([room]) => mayUse(room)),
    );
    (only && !another ? only : poolOf("", resource)).wanted += amount;
  }
  for (const { shape, count } of waitingPods(view)) {
    for (const [resource, amount] of Object.entries(shape.requests)) {
      if (isGpuResource(resource)) want(resource, amount * count, (room) => selects(shape.placement, room));
    }
  }
  for (const [resource, amount] of devices.wanted) if (amount > 0) want(resource, amount, () => true);

  const sorted = [...pools].sort(([a], [b]) => compareText(a, b));
  return {
    complete: devices.complete && [Node, Pod].every((kind) => isComplete(view.coverage(kind))),
    items: sorted.map(([, { product, resource, wanted, members }]) => {
      const sum = (field: "total" | "inUse" | "free" | "lost" | "unhealthy"): number =>
        members.reduce((total, [, counts]) => total + counts[field], 0);
      return {
        ...{ cluster, product, resource, total: sum("total"), inUse: sum("inUse"), free: sum("free") },
        ...{ lost: sum("lost"), unhealthy: sum("unhealthy"), wanted },
        mostFreeOnNode: members.reduce((most, [, { free }]) => Math.max(most, free), 0),
        nodes: byNode ? members.map(([{ metadata }, counts]) => ({ node: metadata.name, ...counts })) : [],
      };
    }),
  };
}

function waitingPods(view: ReadinessView): { shape: ReturnType<typeof podShapeOf>; count: number }[] {
  const shapes = new Map<string, { shape: ReturnType<typeof podShapeOf>; count: number }>();
  for (const { metadata, spec, status } of ifVisible(() => view.list(podProgress)) ?? []) {
    if (spec.nodeName || metadata.deletionTimestamp !== undefined || (status.phase ?? "Pending") !== "Pending")
      continue;
    const pod = ifVisible(() => view.get(podShape, metadata.name, metadata.namespace));
    if (pod) entry(shapes, JSON.stringify(pod.spec), () => ({ shape: podShapeOf(pod.spec), count: 0 })).count++;
  }
  return [...shapes.values()];
}

const topOwner = probe(basicsOf(Pod).common, (pod, view) => {
  const top = view.ancestors(pod).at(-1);
  const {
    apiVersion = "",
    kind = "",
    name = "",
  } = top
    ? { apiVersion: apiVersionOf(top.kind), kind: top.kind.kind, name: top.name }
    : (controllerOf(pod) ?? { ...pod, name: pod.metadata.name });
  return { apiVersion, kind, namespace: pod.metadata.namespace, name };
});

/** What an explanation of a node adds. Nothing unless all pods are seen, since their GPUs would seem free. */
export function nodeUse(
  name: string,
  view: ReadinessView,
  { cluster }: Place,
): Pick<Explanation, "gpus" | "workloads"> {
  const room = isComplete(view.coverage(Pod)) ? ifVisible(() => view.answer(nodeRoom, name)) : undefined;
  if (!room) return {};
  const devices = devicesIn(view).byNode.get(name) ?? [];
  const byOwner = new Map<string, { -readonly [Key in keyof NodeWorkload]: NodeWorkload[Key] }>();
  for (const { metadata, requests, staysWithNode } of room.holders) {
    const gpus = gpusIn(requests) + devices.filter(({ pods }) => pods[0] === metadata.uid).length;
    const owner = (gpus > 0 || !staysWithNode) && view.answer(topOwner, metadata.name, metadata.namespace);
    if (!owner) continue;
    const workload = entry(byOwner, JSON.stringify(owner), () => ({ ref: { cluster, ...owner }, pods: 0, gpus: 0 }));
    workload.pods++;
    workload.gpus += gpus;
  }
  const gpus = gpusOn(room, devices, view);
  const workloads = [...byOwner.values()].sort((a, b) => b.gpus - a.gpus);
  return { ...(gpus.length > 0 && { gpus }), ...(workloads.length > 0 && { workloads }) };
}

export const gpuCountReads = [nodeReadiness, podProgress, podShape];
