import { alertCauses, alertReport, diagnosisOf } from "@muster/readiness/rules";
import type { AlertReport, Catalog, Diagnosis, ObjectRef, Place, Verdict } from "@muster/readiness/rules";
import type { Evidence } from "./evidence/evidence.js";
import { rowKey } from "./rows.js";
import type { Tracker } from "./tracker.js";

/** What the alerts ask of a cluster. It does nothing unless it is asked. */
export class Alerting {
  readonly #catalog: Catalog;
  readonly #evidence: Evidence;
  readonly #place: Place;
  /** The first object of each cause in the last report, as its owner's rule has it. */
  #reported = new Map<string, Verdict>();

  constructor(catalog: Catalog, evidence: Evidence, place: Place) {
    this.#catalog = catalog;
    this.#evidence = evidence;
    this.#place = place;
  }

  async report(tracker: Tracker, signal: AbortSignal): Promise<AlertReport> {
    await tracker.catchUp(signal);
    const labels = new Map(tracker.current().map(({ verdict, row }) => [verdict, row.status.labels]));
    const found = alertCauses([...labels.keys()], this.#catalog.kinds, (namespace, at) =>
      this.#evidence.look({ apiVersion: "", kind: "", metadata: { name: "", namespace, uid: "" } }, at),
    );
    this.#reported = new Map(found.causes.map(({ objects: [first] }) => [rowKey(first.ref), first]));
    return alertReport(found, (top) => labels.get(top), this.#place);
  }

  diagnose(objects: readonly ObjectRef[], signal: AbortSignal): Promise<(Diagnosis | undefined)[]> {
    return this.#evidence.gather(signal, (inTime) =>
      Promise.all(
        objects.map(async (ref) => {
          const cause = this.#reported.get(rowKey(ref));
          const [quoted] = cause ? await this.#evidence.withLogs([cause], true, inTime) : [];
          return quoted && diagnosisOf(quoted, this.#place);
        }),
      ),
    );
  }
}
