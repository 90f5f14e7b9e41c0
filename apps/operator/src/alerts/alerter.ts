// Loaded only if there is an Alertmanager.
import { setMaxListeners } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { FleetError } from "@muster/api/fleet";
import type { Logger } from "@muster/engine";
import type { ClusterRegistry, MemberCluster } from "@muster/fleet";
import { entry, messageOf } from "@muster/predicates";
import { alertname, isOurs } from "./alert.js";
import type { Alert } from "./alert.js";
import { alertmanagerAt } from "./alertmanager.js";
import { ClusterAlerts } from "./cluster-alerts.js";
import { Sender } from "./sender.js";
import { timingsOf } from "./settings.js";
import type { AlertSettings, Timings } from "./settings.js";
import { ClusterSight } from "./sight.js";

interface Followed {
  readonly sight: ClusterSight;
  readonly alerts: ClusterAlerts;
  /** Those that have yet to say which alerts of this cluster an earlier process left with them. */
  readonly unasked: Set<Sender>;
  busy: boolean;
}

const logsPerLook = 8;

/** Keeps Alertmanagers told of the root causes in the clusters that this process runs. */
export class Alerter {
  readonly senders: readonly Sender[];
  readonly #registry: ClusterRegistry;
  readonly #runs: (cluster: string) => boolean;
  readonly #settings: AlertSettings & Timings;
  readonly #logger: Logger;
  readonly #followed = new Map<string, Followed>();
  readonly #stopping = new AbortController();
  readonly #timer: NodeJS.Timeout;

  constructor(registry: ClusterRegistry, runs: (cluster: string) => boolean, settings: AlertSettings, logger: Logger) {
    this.#registry = registry;
    this.#runs = runs;
    this.#settings = { ...settings, ...timingsOf(settings) };
    this.#logger = logger;
    setMaxListeners(0, this.#stopping.signal);
    const alertmanagers = settings.alertmanagers.map((url) => alertmanagerAt(url, settings.tokenFile));
    this.senders = [...new Map(alertmanagers.map((one) => [one.name, one])).values()].map(
      (alertmanager) => new Sender(alertmanager, this.#settings, logger),
    );
    this.#timer = setInterval(() => this.#tick(), this.#settings.tickMs);
    this.#tick();
    for (const sender of this.senders) {
      void sender.run(this.#stopping.signal);
      void this.#keepAdopting(sender, this.#stopping.signal);
    }
  }

  get firing(): Alert[] {
    return [...this.#followed.values()].flatMap(({ alerts }) => alerts.firing);
  }

  /** It resolves nothing: the next process carries on. */
  stop(): void {
    clearInterval(this.#timer);
    this.#stopping.abort();
  }

  #tick(): void {
    const { members } = this.#registry;
    for (const [name, { sight }] of this.#followed) {
      if (members.get(name) === sight.member && this.#runs(name)) continue;
      sight.close();
      this.#followed.delete(name);
      // One that has left the fleet has no alerts. One that has moved has them elsewhere.
      for (const sender of this.senders) {
        if (members.has(name)) sender.forget(name);
        else sender.set(name, []);
      }
    }
    for (const [name, member] of members) {
      if (this.#runs(name)) void this.#update(entry(this.#followed, name, () => this.#follow(member)));
    }
  }

  #follow(member: MemberCluster): Followed {
    return {
      sight: new ClusterSight(member, 3 * this.#settings.tickMs),
      alerts: new ClusterAlerts(member.name, this.#settings),
      unasked: new Set(this.senders),
      busy: false,
    };
  }

  /** While a worker fails or hangs, its clusters' alerts stay as they are and are still sent. */
  async #update(followed: Followed): Promise<void> {
    if (followed.busy) return;
    followed.busy = true;
    const { sight, alerts } = followed;
    const { member } = sight;
    const { signal } = this.#stopping;
    try {
      alerts.update(await sight.look(signal), Date.now());
      await alerts.diagnose((objects) => member.ask("diagnose", { objects }, signal), logsPerLook, Date.now());
    } catch (error) {
      const isExpected = signal.aborted || FleetError.from(error).code === "unavailable";
      if (!isExpected) this.#logger.error({ cluster: member.name, err: error }, "cannot work out alerts");
    } finally {
      followed.busy = false;
    }
    if (this.#followed.get(member.name) !== followed) return;
    for (const sender of this.senders) sender.set(member.name, alerts.firing);
  }

  /** Muster keeps no database, so after a restart or a move the Alertmanager is what knows which alerts fire. */
  async #keepAdopting(sender: Sender, signal: AbortSignal): Promise<void> {
    const { tickMs } = this.#settings;
    let hasWarned = false;
    while (!signal.aborted) {
      const waiting = new Map([...this.#followed].filter(([, { unasked }]) => unasked.has(sender)));
      try {
        if (waiting.size > 0) {
          this.#adopt(await sender.alertmanager.list(alertname, signal), waiting, sender);
        }
      } catch (error) {
        // If it takes no alerts either, the sender says so.
        if (!hasWarned && sender.up && !this.#stopping.signal.aborted) {
          const fields = { alertmanager: sender.alertmanager.name, detail: messageOf(error) };
          this.#logger.warn(fields, "cannot list earlier alerts");
          hasWarned = true;
        }
      }
      await sleep(tickMs, undefined, { signal }).catch(() => undefined);
    }
  }

  #adopt(found: readonly Alert[], waiting: ReadonlyMap<string, Followed>, sender: Sender): void {
    const byCluster = new Map<string | undefined, Alert[]>();
    for (const alert of found) {
      if (isOurs(alert, this.#settings)) entry(byCluster, alert.labels.cluster, () => []).push(alert);
    }
    for (const [name, followed] of waiting) {
      if (this.#followed.get(name) !== followed) continue;
      const { alerts, unasked } = followed;
      unasked.delete(sender);
      const earlier = (byCluster.get(name) ?? []).filter((alert) => !sender.has(name, alert));
      const outdated = earlier.filter((alert) => !alerts.adopt(alert, Date.now()));
      // The next update leaves the outdated ones out, which resolves them.
      sender.set(name, [...alerts.firing, ...outdated]);
    }
  }
}
