import type { Source } from "@muster/kube/source";
import { createView, entry } from "@muster/predicates";
import type { Identity } from "@muster/predicates";
import type { Rollout } from "@muster/readiness";
import { matcherFor, withLogs, workloadsBehind } from "@muster/readiness/rules";
import type { Catalog, Fetched, Place, ReadinessView, Verdict } from "@muster/readiness/rules";
import type { Store } from "../store.js";
import { LogReader } from "./log-reader.js";
import { RolloutReader } from "./rollout-reader.js";

/** With the time that it takes to use what came, an answer is at most 2 s late. */
const patienceMs = 1700;

export interface EvidenceOptions {
  readonly place: Place;
  readonly source: Source;
  readonly store: Store;
  readonly catalog: Catalog;
  /** Whether logs may be read at all. */
  readonly logs: boolean;
}

/** Gives what the work gives, or `otherwise` once the answer can wait no longer. */
export type InTime = <T>(work: Promise<T>, otherwise: T) => Promise<T>;

const nobody: Identity = { apiVersion: "", kind: "", metadata: { name: "", namespace: "", uid: "" } };

/** What is read on request, for the few root causes of one answer. It never changes a state. */
export class Evidence {
  readonly #options: EvidenceOptions;
  readonly #logs: LogReader | undefined;
  readonly #rollouts: RolloutReader;

  constructor(options: EvidenceOptions) {
    const { source, catalog, logs } = options;
    this.#options = options;
    this.#rollouts = new RolloutReader(source, options.place, (subject, at) => this.look(subject, at));
    this.#logs = logs ? new LogReader(source, matcherFor(catalog.hooks.logSignatures)) : undefined;
  }

  /** One deadline for all the evidence of an answer. A dump has none, so that its answers never vary. */
  async gather<T>(signal: AbortSignal, use: (inTime: InTime) => Promise<T>): Promise<T> {
    let giveUp = (): void => undefined;
    const late = new Promise<void>((resolve) => (giveUp = resolve));
    const timer = this.#options.source.traffic && setTimeout(giveUp, patienceMs);
    signal.addEventListener("abort", giveUp);
    try {
      const result = await use((work, otherwise) => Promise.race([work, late.then(() => otherwise)]));
      signal.throwIfAborted();
      return result;
    } finally {
      clearTimeout(timer);
      signal.removeEventListener("abort", giveUp);
    }
  }

  /** Without `read`, only termination messages are quoted. */
  withLogs(tops: readonly Verdict[], read: boolean, inTime: InTime): Promise<Verdict[]> {
    const logs = read ? this.#logs : undefined;
    return withLogs(tops, {
      look: (subject, at) => this.look(subject, at),
      fetch: (container) =>
        logs ? inTime<Fetched>(logs.fetch(container), { failure: "no answer in time" }) : Promise.resolve({}),
    });
  }

  /** What changed under an object that is not ready. What cannot be judged is not known to be in trouble. */
  async rollouts(top: Verdict, inTime: InTime): Promise<Rollout[]> {
    if (top.state !== "failing" && top.state !== "progressing" && top.state !== "suspended") return [];
    const workloads = workloadsBehind(top, this.#options.catalog, (subject, at) => this.look(subject, at));
    const rollouts = await Promise.all(workloads.map((one) => inTime(this.#rollouts.read(one), undefined)));
    // The replicas of one template, as Grove's cliques are, tell of one change.
    const told = new Map<string, Rollout>();
    for (const one of rollouts.filter((rollout) => rollout !== undefined)) {
      entry(told, JSON.stringify([one.owner, one.differences, one.note]), () => one);
    }
    return [...told.values()];
  }

  /** Looks at the cache once, as a rule of `subject` would. */
  look<T>(subject: Identity | undefined, at: (view: ReadinessView) => T): T {
    const { store, catalog } = this.#options;
    return store.lookOnce((recorder) => at(catalog.withVerdicts(createView(recorder, subject ?? nobody))));
  }
}
