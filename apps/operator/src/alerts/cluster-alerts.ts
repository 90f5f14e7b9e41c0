// When one cluster's alerts fire and resolve. It does no I/O, and is told the time.
import { entry } from "@muster/predicates";
import type { AlertReport, Diagnosis, ObjectRef } from "@muster/readiness/rules";
import { fingerprintOf, routesOf, severityOf, textOf } from "./alert.js";
import type { Alert, RoutedCause, Wording } from "./alert.js";
import type { Timings } from "./settings.js";

/** What can be seen of a cluster just now. */
export interface Sight {
  /** Undefined if nothing can. */
  readonly report: AlertReport | undefined;
  /** Whether this workload may have a cause that the report cannot show. */
  readonly hides: (workload: string) => boolean;
}

interface Tracked {
  readonly firstSeen: number;
  lastSeen: number;
  /** When it was last seen, or could not be known to have gone. */
  lastHeld: number;
  /** Absent once it is not seen. */
  cause?: RoutedCause | undefined;
  workloads: readonly string[];
  /** For a pod that is broken: how far it had come. */
  phase: string | undefined;
  /** When it was last seen merely starting, which does not count towards the shorter wait. */
  lastStarting?: number;
  /** Absent until it fires. */
  alert?: Alert;
  otherSeveritySince?: number | undefined;
  diagnosis?: Diagnosis | undefined;
  diagnosedAt?: number;
}

const notes = {
  hidden: "Muster cannot see this just now. This is what it last saw.",
  replaced: "New pods are starting, and have yet to get past this fault.",
};

const diagnoseEveryMs = 300_000;

export class ClusterAlerts {
  readonly #cluster: string;
  readonly #settings: Timings & Wording;
  /** By all labels but `severity`. */
  readonly #tracked = new Map<string, Tracked>();
  #routed: { readonly report: AlertReport | undefined; readonly causes: Map<string, RoutedCause> } | undefined;

  constructor(cluster: string, settings: Timings & Wording) {
    this.#cluster = cluster;
    this.#settings = settings;
  }

  get firing(): Alert[] {
    return [...this.#tracked.values()].flatMap(({ alert }) => alert ?? []);
  }

  /** Carries on with an alert that an earlier process sent. False if it fires here with another severity. */
  adopt(alert: Alert, now: number): boolean {
    const { severity, ...labels } = alert.labels;
    const known = this.#tracked.get(fingerprintOf(labels));
    if (known?.alert) return known.alert.labels.severity === severity;
    const { blocks, phase, class: found, remedy = "" } = alert.annotations;
    this.#tracked.set(fingerprintOf(labels), {
      ...{ firstSeen: now, lastSeen: now, lastHeld: now, alert, phase },
      workloads: blocks?.split("\n") ?? [],
      diagnosis: found === undefined ? undefined : { class: found, remedy },
    });
    return true;
  }

  update(sight: Sight, now: number): void {
    const causes = this.#causesIn(sight.report);
    for (const [key, cause] of causes) {
      const begin = (): Tracked => ({ firstSeen: now, lastSeen: now, lastHeld: now, workloads: [], phase: undefined });
      this.#seen(entry(this.#tracked, key, begin), cause, sight, now);
    }
    for (const [key, tracked] of this.#tracked) {
      if (!causes.has(key) && !this.#outlasts(tracked, sight, now)) this.#tracked.delete(key);
    }
  }

  /** Has the logs read of a few alerts that fire, those that have waited longest first. */
  async diagnose(
    read: (objects: readonly ObjectRef[]) => Promise<readonly (Diagnosis | undefined)[]>,
    most: number,
    now: number,
  ): Promise<void> {
    const due = [...this.#tracked.values()]
      .filter(({ alert, cause, diagnosedAt = -Infinity }) => alert && cause && now - diagnosedAt >= diagnoseEveryMs)
      .sort((a, b) => (a.diagnosedAt ?? 0) - (b.diagnosedAt ?? 0))
      .flatMap((tracked) => (tracked.cause?.objects.slice(0, 1) ?? []).map((object) => ({ tracked, object })))
      .slice(0, most);
    if (due.length === 0) return;
    const found = await read(due.map(({ object }) => object));
    for (const [at, { tracked }] of due.entries()) {
      tracked.diagnosedAt = now;
      tracked.diagnosis = found[at] ?? tracked.diagnosis;
      const { alert, cause, diagnosis } = tracked;
      if (alert && cause) tracked.alert = { ...alert, ...textOf(cause, diagnosis, this.#settings) };
    }
  }

  #causesIn(report: AlertReport | undefined): Map<string, RoutedCause> {
    if (this.#routed && this.#routed.report === report) return this.#routed.causes;
    const routed = (report?.causes ?? []).flatMap((cause) => routesOf(this.#cluster, cause, this.#settings));
    this.#routed = { report, causes: new Map(routed.map((cause) => [fingerprintOf(cause.labels), cause])) };
    return this.#routed.causes;
  }

  #seen(tracked: Tracked, cause: RoutedCause, { hides }: Sight, now: number): void {
    const { forMs, startingForMs } = this.#settings;
    const ids = new Set(cause.blocks.map(({ id }) => id));
    const hidden = tracked.workloads.filter((id) => !ids.has(id) && hides(id));
    const isNews = cause !== tracked.cause;
    tracked.cause = cause;
    tracked.lastSeen = tracked.lastHeld = now;
    tracked.workloads = [...ids, ...hidden];
    tracked.phase = cause.standing === "broken" ? cause.phase : undefined;

    const { alert } = tracked;
    if (cause.standing === "starting") tracked.lastStarting = now;
    const isDue =
      cause.standing === "starting"
        ? now - tracked.firstSeen >= startingForMs
        : now - (tracked.lastStarting ?? tracked.firstSeen) >= forMs;
    if (!alert && !isDue) return;
    // The workload that was down may be the one that is hidden.
    const severity = hidden.length > 0 && alert?.labels.severity === "critical" ? "critical" : severityOf(cause);
    const differs = alert !== undefined && alert.labels.severity !== severity;
    tracked.otherSeveritySince = differs ? (tracked.otherSeveritySince ?? now) : undefined;
    if (!alert || now - (tracked.otherSeveritySince ?? now) >= forMs) {
      const startsAt = new Date(tracked.otherSeveritySince ?? tracked.firstSeen).toISOString();
      const labels = { ...cause.labels, severity };
      tracked.alert = { labels, startsAt, ...textOf(cause, tracked.diagnosis, this.#settings) };
      tracked.otherSeveritySince = undefined;
    } else if (isNews) {
      tracked.alert = { ...alert, ...textOf(cause, tracked.diagnosis, this.#settings) };
    }
  }

  /** Whether an alert is kept although its cause is not seen. */
  #outlasts(tracked: Tracked, { report, hides }: Sight, now: number): boolean {
    const { alert, workloads } = tracked;
    tracked.cause = tracked.otherSeveritySince = undefined;
    const isHidden = !report || workloads.some(hides);
    if (isHidden) tracked.lastSeen = now;
    const isReplaced = !isHidden && now - tracked.lastSeen < this.#settings.startingForMs && retries(tracked, report);
    if (!isHidden && !isReplaced) return alert !== undefined && now - tracked.lastHeld < this.#settings.forMs;
    tracked.lastHeld = now;
    const note = isHidden ? notes.hidden : notes.replaced;
    if (alert && alert.annotations.note !== note)
      tracked.alert = { ...alert, annotations: { ...alert.annotations, note } };
    return true;
  }
}

/** A model may load for minutes before it crashes again. Until a new pod is past that point, nothing is mended. */
function retries({ phase, workloads }: Tracked, { underWay: { pulling, starting } }: AlertReport): boolean {
  if (phase === "pulling") return workloads.some((id) => pulling.has(id));
  return phase === "starting" && workloads.some((id) => pulling.has(id) || starting.has(id));
}
