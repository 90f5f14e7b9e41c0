import { FleetError } from "@muster/api/fleet";
import type { ClusterInfo } from "@muster/api/fleet";
import { rowTest } from "@muster/engine";
import type { Scope, Statistics } from "@muster/engine";
import { kindId } from "@muster/predicates";
import { ClusterHistory } from "../history/cluster-history.js";
import type { Answer, Argument, Link, Question } from "./link.js";
import { Mirror } from "./mirror.js";
import type { Loss } from "./mirror.js";

/** What is known of a cluster without asking it. */
export interface Description extends Pick<ClusterInfo, "labels" | "server"> {
  readonly labelsUnknown?: boolean;
}

/** One cluster of the fleet. It outlives the workers that run it. */
export class MemberCluster {
  readonly name: string;
  readonly topLevel: Mirror;
  readonly history: ClusterHistory;
  description: Description;
  readonly #watches = new Map<Mirror, { readonly scope: Scope; readonly signal: AbortSignal }>();
  #link: Link | undefined;
  #lost: { readonly why: string; readonly reason: Loss } | undefined;
  #earlierContactAt = 0;

  constructor(name: string, description: Description = { labels: {}, server: "" }) {
    this.name = name;
    this.description = description;
    this.topLevel = new Mirror(name);
    this.history = new ClusterHistory(this.topLevel);
  }

  get statistics(): Statistics | undefined {
    return this.#link?.statistics;
  }

  get info(): ClusterInfo {
    const { sync } = this.topLevel;
    const { labels, server } = this.description;
    const contactAt = this.#lastContactAt;
    return {
      ...sync,
      labels,
      server,
      kinds: sync.kinds.map(({ plural, ...kind }) => kind),
      lastContact: contactAt > 0 ? new Date(contactAt).toISOString() : "",
      missingPermissions: sync.kinds
        .filter(({ state }) => state === "forbidden")
        .map(({ group, plural }) => (group ? `${plural}.${group}` : plural)),
    };
  }

  get #lastContactAt(): number {
    return Math.max(this.#earlierContactAt, this.statistics?.lastContactAt ?? 0);
  }

  attach(link: Link): void {
    this.#link = link;
    this.#lost = undefined;
    for (const [mirror, { scope, signal }] of this.#watches) link.watch(scope, (batch) => mirror.apply(batch), signal);
  }

  detach(why: string, reason: Loss = "WorkerLost"): void {
    this.#earlierContactAt = this.#lastContactAt;
    this.#link = undefined;
    this.#lost = { why, reason };
    for (const mirror of [this.topLevel, ...this.#watches.keys()]) mirror.lose(why, reason);
  }

  /** Whoever still waits for one of its objects sees that go. */
  leave(): void {
    this.detach("it has left the fleet");
    for (const mirror of [this.topLevel, ...this.#watches.keys()]) {
      mirror.apply({ rows: [], removed: [...mirror.rows.values()].map(({ status }) => status.ref) });
    }
  }

  async ask<Q extends Question>(question: Q, argument: Argument<Q>, signal: AbortSignal): Promise<Answer<Q>> {
    if (!this.#link) throw new FleetError("unavailable", `cluster ${this.name}: ${this.topLevel.sync.message}`);
    return this.#link.ask(question, argument, signal);
  }

  /** The statuses in scope, kept current until the signal is aborted. */
  watch(scope: Scope, signal: AbortSignal): Mirror {
    signal.throwIfAborted();
    const mirror = new Mirror(this.name);
    this.#watches.set(mirror, { scope, signal });
    signal.addEventListener("abort", () => this.#watches.delete(mirror), { once: true });
    this.#link?.watch(scope, (batch) => mirror.apply(batch), signal);
    if (this.#lost !== undefined) {
      const ofKind = [...this.topLevel.rows.values()].filter(
        ({ status }) => kindId(status.ref) === kindId(scope.resource),
      );
      mirror.apply({ rows: ofKind.filter(rowTest(scope)), removed: [] });
      mirror.lose(this.#lost.why, this.#lost.reason);
    }
    return mirror;
  }
}
