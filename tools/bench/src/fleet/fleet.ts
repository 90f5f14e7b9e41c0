import type { Stored } from "./objects.js";
import { podOf } from "./pods.js";
import type { PodDraft, PodState } from "./pods.js";
import { clusterPolicy, gpuNode, graphDeployment, leaderWorkerSet, podCliqueSet } from "./workloads.js";
import type { Site, Workload } from "./workloads.js";

export interface FleetShape {
  readonly pods: number;
  /** All pods are in PodCliques of this size, in place of the usual mix. */
  readonly perOwner?: number;
}

/** A pod going up or down, and with it its top-level object. */
export interface Flip {
  readonly pod: PodDraft;
  readonly top: string;
  readonly ready: boolean;
}

const podsPerNode = 20;

/** Of this many changes, one turns a pod's readiness. The others touch what no rule reads. */
const changesPerFlip = 5;

/** One cluster's objects, and the verdicts that they call for as they change. */
export class ClusterModel {
  readonly #nodes: readonly string[];
  readonly #workloads: Workload[] = [];
  readonly #pods: readonly PodDraft[];
  readonly #flippable: readonly Workload[];
  readonly #down = new Map<Workload, PodDraft>();
  #changes = 0;
  #flips = 0;

  constructor({ pods, perOwner }: FleetShape) {
    const nodes = Array.from({ length: Math.ceil(pods / podsPerNode) }, (_, at) => `gpu-h100-${at}.example.internal`);
    this.#nodes = nodes;
    let placed = 0;
    const nextNode = (): string => cyclic(nodes, placed++);
    if (!perOwner) this.#workloads.push(clusterPolicy(nodes));
    for (let left = pods - (this.#workloads[0]?.pods.length ?? 0), at = 0; left > 0; at++) {
      const site: Site = { name: `model-${at}`, namespace: `team-${at % 10}`, nextNode };
      const usual = perOwner ? undefined : (at % 2 === 0 ? graphDeployment : leaderWorkerSet)(site);
      const fits = usual && usual.pods.length <= left;
      const workload = fits ? usual : podCliqueSet(site, { worker: Math.min(left, perOwner ?? left) });
      this.#workloads.push(workload);
      left -= workload.pods.length;
    }
    this.#pods = this.#workloads.flatMap((workload) => workload.pods);
    this.#flippable = this.#workloads.filter(({ followsPods }) => followsPods);
    // Some start out unready, so that saying "ready" to everything is wrong from the first answer on.
    for (let at = 0; at < this.#flippable.length / 10; at++) this.flip();
  }

  namespaces(): Set<string> {
    return new Set(this.#pods.map(({ namespace }) => namespace));
  }

  *objects(): Iterable<Stored> {
    for (const name of this.#nodes) yield gpuNode(name);
    for (const { top, between } of this.#workloads) yield* [top, ...between];
    for (const pod of this.#pods) yield podOf(pod, this.#stateOf(pod));
  }

  /** Whether each top-level object is ready, by name. */
  verdicts(): Map<string, boolean> {
    return new Map(this.#workloads.map((workload) => [workload.top.metadata.name, !this.#down.has(workload)]));
  }

  /** The workloads take turns, so that two flips of one are far apart. */
  flip(): Flip {
    const workload = cyclic(this.#flippable, this.#flips++);
    const down = this.#down.get(workload);
    const pod = down ?? cyclic(workload.pods, this.#flips * 7919);
    if (down) this.#down.delete(workload);
    else this.#down.set(workload, pod);
    return { pod, top: workload.top.metadata.name, ready: down !== undefined };
  }

  /** The next pod to be written. */
  change(): Stored {
    const pod = ++this.#changes % changesPerFlip === 0 ? this.flip().pod : cyclic(this.#pods, this.#changes * 7919);
    return podOf(pod, this.#stateOf(pod));
  }

  #stateOf(pod: PodDraft): PodState {
    return { ready: ![...this.#down.values()].includes(pod), touches: this.#changes };
  }
}

function cyclic<T>(items: readonly T[], at: number): T {
  const item = items[at % items.length];
  if (item === undefined) throw new Error("The fleet is too small.");
  return item;
}
