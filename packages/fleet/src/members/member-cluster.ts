import { FleetError } from "@muster/api/fleet";
import type { ClusterInfo, KindInfo } from "@muster/api/fleet";
import type { Scope, Statistics } from "@muster/engine";
import { kindId } from "@muster/predicates";
import { ClusterHistory } from "../history/cluster-history.js";
import type { Answer, Argument, Link, Question } from "./link.js";
import { Mirror } from "./mirror.js";
import type { Loss } from "./mirror.js";
import { ScopedWatches } from "./scoped-watches.js";

/** What is known of a cluster without asking it. */
export interface Description extends Pick<ClusterInfo, "labels" | "server"> {
  readonly labelsUnknown?: boolean;
}

/** One cluster of the fleet. It outlives the workers that run it. */
export class MemberCluster {
  readonly name: string;
  readonly topLevel: Mirror;
  readonly history: ClusterHistory;
  readonly onUnresponsive = new Set<() => void>();
  /** Told of each kind whose watches are paused, since they may have killed its worker. */
  onKindPaused: ((kind: string) => void) | undefined;
  description: Description;
  readonly #watches: ScopedWatches;
  #link: Link | undefined;
  #unresponsive = false;
  #earlierContactAt = 0;

  constructor(name: string, description: Description = { labels: {}, server: "" }) {
    this.name = name;
    this.description = description;
    this.topLevel = new Mirror(name);
    this.history = new ClusterHistory(this.topLevel);
    this.#watches = new ScopedWatches(this.topLevel);
  }

  /** Its worker has been silent for a while, though not for long enough to be replaced. */
  get unresponsive(): boolean {
    return this.#unresponsive;
  }

  set unresponsive(value: boolean) {
    // A first listing keeps a worker busy, and calls have a time limit of their own for that.
    this.#unresponsive = value && this.topLevel.settled;
    if (this.#unresponsive) for (const listener of this.onUnresponsive) listener();
  }

  get statistics(): Statistics | undefined {
    return this.#link?.statistics;
  }

  get info(): ClusterInfo {
    const { sync } = this.topLevel;
    const { labels, server } = this.description;
    const contactAt = this.#lastContactAt;
    const lags = this.statistics?.lags;
    const kinds = sync.kinds.map(({ plural, shortNames = [], ...rest }): KindInfo => {
      const kind = { ...rest, aliases: [plural, ...shortNames] };
      const lagSeconds = lags && (lags[kindId(kind)] ?? (kind.state === "synced" ? 0 : undefined));
      return lagSeconds === undefined ? kind : { ...kind, lagSeconds };
    });
    const measured = kinds.flatMap(({ lagSeconds }) => lagSeconds ?? []);
    return {
      ...sync,
      labels,
      server,
      kinds,
      ...(measured.length > 0 && { lagSeconds: Math.max(...measured) }),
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
    this.#watches.attach(link);
  }

  /** Call it before `detach`, when its worker has died or hung. */
  noteCrash(): void {
    for (const kind of this.#watches.noteCrash()) this.onKindPaused?.(kind);
  }

  detach(why: string, reason: Loss = "WorkerLost"): void {
    this.#earlierContactAt = this.#lastContactAt;
    this.#link = undefined;
    this.#unresponsive = false;
    this.topLevel.lose(why, reason);
    this.#watches.detach(why, reason);
  }

  /** Whoever still waits for one of its objects sees that go. */
  leave(): void {
    this.detach("it has left the fleet");
    for (const mirror of [this.topLevel, ...this.#watches.mirrors]) {
      mirror.apply({ rows: [], removed: [...mirror.rows.values()].map(({ status }) => status.ref) });
    }
  }

  async ask<Q extends Question>(question: Q, argument: Argument<Q>, signal: AbortSignal): Promise<Answer<Q>> {
    if (!this.#link) throw new FleetError("unavailable", `cluster ${this.name}: ${this.topLevel.sync.message}`);
    return this.#link.ask(question, argument, signal);
  }

  /** At least the statuses in scope, kept current until the signal is aborted. */
  watch(scope: Scope, signal: AbortSignal): Mirror {
    return this.#watches.watch(scope, signal);
  }
}
