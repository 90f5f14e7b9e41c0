import { setTimeout as sleep } from "node:timers/promises";
import { createBackoff } from "@muster/api/backoff";
import type { Logger } from "@muster/engine";
import { deepEqual, entry, messageOf } from "@muster/predicates";
import { fingerprintOf } from "./alert.js";
import type { Alert } from "./alert.js";
import type { Alertmanager, PostedAlert } from "./alertmanager.js";
import type { Timings } from "./settings.js";

/** How long an alert lives without being sent again: enough for Muster to restart, or a cluster to move. */
export const lifetimeMs = 30 * 60_000;
const alertsPerRequest = 200;

interface Entry {
  alert: Alert;
  resolvedAt?: number;
}

/**
 * Keeps one Alertmanager up to date. It holds the present state and no queue of messages, so that an Alertmanager that
 * is down or slow costs no memory, holds up nobody, and gets all that still holds when it is back.
 */
export class Sender {
  readonly alertmanager: Alertmanager;
  /** Whether the last request went through. */
  up = true;
  readonly #timings: Timings;
  readonly #logger: Logger;
  /** By cluster and fingerprint. */
  readonly #entries = new Map<string, Map<string, Entry>>();
  readonly #due = new Set<Entry>();

  constructor(alertmanager: Alertmanager, timings: Timings, logger: Logger) {
    this.alertmanager = alertmanager;
    this.#timings = timings;
    this.#logger = logger;
  }

  /** These are the cluster's alerts now. Its others have resolved. */
  set(cluster: string, firing: readonly Alert[]): void {
    const entries = entry(this.#entries, cluster, () => new Map<string, Entry>());
    const gone = new Set(entries.values());
    for (const alert of firing) {
      const one = entry(entries, fingerprintOf(alert.labels), () => ({ alert, resolvedAt: 0 }));
      if (one.resolvedAt !== undefined || !deepEqual(one.alert, alert)) this.#due.add(one);
      Object.assign(one, { alert, resolvedAt: undefined });
      gone.delete(one);
    }
    for (const one of gone) {
      if (one.resolvedAt === undefined) this.#due.add(Object.assign(one, { resolvedAt: Date.now() }));
    }
  }

  /** Another replica speaks for the cluster from now on. */
  forget(cluster: string): void {
    for (const one of this.#entries.get(cluster)?.values() ?? []) this.#due.delete(one);
    this.#entries.delete(cluster);
  }

  has(cluster: string, { labels }: Alert): boolean {
    return this.#entries.get(cluster)?.has(fingerprintOf(labels)) ?? false;
  }

  async run(signal: AbortSignal): Promise<void> {
    const { tickMs, resendMs } = this.#timings;
    const backoff = createBackoff({ firstMs: tickMs / 5, longestMs: 2 * tickMs });
    let resendAt = 0;
    while (!signal.aborted) {
      // With nothing to tell, an empty list still shows whether an alert would get through.
      const isRound = performance.now() >= resendAt;
      if (isRound) {
        resendAt = performance.now() + resendMs;
        this.#makeAllDue();
      }
      if (isRound || this.#due.size > 0 || !this.up) await this.#send(signal);
      if (this.up) backoff.reset();
      if (this.up && this.#due.size > 0) continue;
      await sleep(this.up ? tickMs / 5 : backoff.next(), undefined, { signal }).catch(() => undefined);
    }
  }

  /** Also those that have resolved, for as long as they could live there: an end is ignored if our clock is ahead. */
  #makeAllDue(): void {
    for (const [cluster, entries] of this.#entries) {
      for (const [key, one] of entries) {
        if (Date.now() - (one.resolvedAt ?? Infinity) < lifetimeMs) this.#due.add(one);
        else if (entries.delete(key)) this.#due.delete(one);
      }
      if (entries.size === 0) this.#entries.delete(cluster);
    }
  }

  async #send(signal: AbortSignal): Promise<void> {
    const { name: alertmanager } = this.alertmanager;
    const batch: PostedAlert[] = [];
    for (const one of this.#due) {
      this.#due.delete(one);
      if (batch.push(posted(one)) === alertsPerRequest) break;
    }
    try {
      await this.alertmanager.post(batch, signal);
      if (!this.up) this.#logger.info({ alertmanager }, "sending alerts again");
      this.up = true;
    } catch (error) {
      if (signal.aborted) return;
      if (this.up) this.#logger.warn({ alertmanager, detail: messageOf(error) }, "cannot send alerts");
      this.up = false;
      // It may come back empty. The batch goes to the end of the line, so one that is refused holds up no other.
      this.#makeAllDue();
    }
  }
}

function posted({ alert, resolvedAt = Date.now() + lifetimeMs }: Entry): PostedAlert {
  // One that was adopted began by another machine's clock, and an end before the start is refused.
  return { ...alert, endsAt: new Date(Math.max(resolvedAt, Date.parse(alert.startsAt))).toISOString() };
}
