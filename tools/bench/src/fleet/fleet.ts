import type { Stored } from "./objects.js";
import { podOf } from "./pods.js";
import type { PodDraft, PodState } from "./pods.js";
import { inferenceService, rayCluster, service } from "./serving.js";
import { clusterPolicy, gpuNode, graphDeployment, leaderWorkerSet, podCliqueSet } from "./workloads.js";
import type { Site, Workload } from "./workloads.js";

export interface FleetShape {
  readonly pods: number;
  /** All pods are in PodCliques of this size, in place of the usual mix. */
  readonly perOwner?: number;
  /** Only the ClusterPolicy's verdict turns. It is the one that depends on every node. */
  readonly operandsTurn?: boolean;
}

/** A pod going up or down, and with it its top-level object. */
export interface Flip {
  readonly pod: PodDraft;
  readonly top: string;
  readonly ready: boolean;
}

const podsPerNode = 20;
const mix = [graphDeployment, leaderWorkerSet, inferenceService, rayCluster];

/** Of this many changes, one turns a pod's readiness or brings its owner's counters in line. No rule reads the others. */
const changesPerThatMatters = 5;

/** One cluster's objects, and the verdicts that they call for as they change. */
export class ClusterModel {
  readonly #nodes: readonly string[];
  readonly #workloads: Workload[] = [];
  readonly #pods: readonly PodDraft[];
  readonly #followingPods: readonly Workload[];
  readonly #turning: readonly Workload[];
  readonly #down = new Map<Workload, PodDraft>();
  /** The counters that the last flip has left behind. */
  #owed: Stored | undefined;
  #changes = 0;
  #flips = 0;

  constructor({ pods, perOwner, operandsTurn }: FleetShape) {
    const nodes = Array.from({ length: Math.ceil(pods / podsPerNode) }, (_, at) => `gpu-h100-${at}.example.internal`);
    this.#nodes = nodes;
    let placed = 0;
    const nextNode = (): string => cyclic(nodes, placed++);
    if (!perOwner) this.#workloads.push(clusterPolicy(nodes));
    for (let left = pods - (this.#workloads[0]?.pods.length ?? 0), at = 0; left > 0; at++) {
      const site: Site = { name: `model-${at}`, namespace: `team-${at % 10}`, nextNode };
      const usual = perOwner ? undefined : cyclic(mix, at)(site);
      const fits = usual && usual.pods.length <= left;
      const workload = fits ? usual : podCliqueSet(site, { worker: Math.min(left, perOwner ?? left) });
      this.#workloads.push(workload);
      left -= workload.pods.length;
    }
    this.#pods = this.#workloads.flatMap((workload) => workload.pods);
    this.#followingPods = this.#workloads.filter(({ counting }) => !counting);
    this.#turning = operandsTurn ? this.#workloads.slice(0, 1) : this.#workloads;
    // Some of each kind start out unready, so that saying "ready" to everything is wrong from the first answer on.
    while (pods > 0 && !this.#enoughAreDown) this.#turn(this.#nextOf(this.#turning));
  }

  namespaces(): Set<string> {
    return new Set(this.#pods.map(({ namespace }) => namespace));
  }

  *objects(): Iterable<Stored> {
    for (const name of this.#nodes) yield gpuNode(name);
    // As many Services that have nothing to do with any workload.
    for (const at of this.#nodes.keys())
      yield service(`app-${at}`, cyclic(this.#pods, at * 7919).namespace, { app: `app-${at}` });
    for (const workload of this.#workloads) {
      const down = this.#down.get(workload);
      const counted = down && workload.counting?.(down);
      yield workload.top;
      yield* workload.between.map((object) => (counted && object === down.owner ? counted : object));
    }
    for (const pod of this.#pods) yield podOf(pod, this.#stateOf(pod));
  }

  /** Whether each top-level object is ready, by name. */
  verdicts(): Map<string, boolean> {
    return new Map(this.#workloads.map((workload) => [workload.top.metadata.name, !this.#down.has(workload)]));
  }

  /** Of a workload whose verdict follows from that one write. */
  flip(): Flip {
    const { workload, pod, ready } = this.#turn(this.#nextOf(this.#followingPods));
    return { pod, top: workload.top.metadata.name, ready };
  }

  /** The next object to be written. */
  change(): Stored {
    if (++this.#changes % changesPerThatMatters === 0) return this.settle() ?? this.changeVerdict();
    const pod = cyclic(this.#pods, this.#changes * 7919);
    return podOf(pod, this.#stateOf(pod));
  }

  /** The pod to be written for the next verdict to turn. Nothing may be left to settle. */
  changeVerdict(): Stored {
    // One recovers for each that fails, so that every run finds the fleet as healthy as the last did.
    const [longestDown] = this.#enoughAreDown ? this.#down.keys() : [];
    const { workload, pod, ready } = this.#turn(longestDown ?? this.#nextOf(this.#turning));
    this.#owed = workload.counting && (ready ? pod.owner : workload.counting(pod));
    return podOf(pod, this.#stateOf(pod));
  }

  /** What is still to be written before the verdicts hold. */
  settle(): Stored | undefined {
    const owed = this.#owed;
    this.#owed = undefined;
    return owed;
  }

  get #enoughAreDown(): boolean {
    return this.#down.size >= this.#turning.length / 10;
  }

  /** The workloads take turns, so that two flips of one are far apart. */
  #nextOf(workloads: readonly Workload[]): Workload {
    return cyclic(workloads, this.#flips++);
  }

  #turn(workload: Workload): { workload: Workload; pod: PodDraft; ready: boolean } {
    const down = this.#down.get(workload);
    const pod = down ?? cyclic(workload.pods, this.#flips * 7919);
    if (down) this.#down.delete(workload);
    else this.#down.set(workload, pod);
    return { workload, pod, ready: down !== undefined };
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
