import type { MemberCluster } from "@muster/fleet";
import { workloadId } from "@muster/readiness/rules";
import type { AlertReport } from "@muster/readiness/rules";
import type { Sight } from "./cluster-alerts.js";

const nothing: AlertReport = { causes: [], underWay: { pulling: new Set(), starting: new Set() } };

/** Asks a cluster's worker for its causes, but only while something is not ready, and seldom while nothing changes. */
export class ClusterSight {
  readonly member: MemberCluster;
  readonly #freshForMs: number;
  #last: { readonly report: AlertReport | undefined; readonly at: number } | undefined;
  #changed = false;
  readonly #onChange = (): void => void (this.#changed = true);

  /** A status shows only its worst cause, so the others can change unannounced. `freshForMs` is for those. */
  constructor(member: MemberCluster, freshForMs: number) {
    this.member = member;
    this.#freshForMs = freshForMs;
    member.topLevel.listeners.add(this.#onChange);
  }

  async look(signal: AbortSignal): Promise<Sight> {
    const at = performance.now();
    const isStale = this.#last?.report !== nothing && at - (this.#last?.at ?? -Infinity) >= this.#freshForMs;
    if (this.#changed || isStale) {
      this.#changed = false;
      this.#last = undefined;
      this.#last = { at, report: await this.#report(signal) };
    }
    return { report: this.#last?.report, hides: hiddenIn(this.member.topLevel) };
  }

  close(): void {
    this.member.topLevel.listeners.delete(this.#onChange);
  }

  async #report(signal: AbortSignal): Promise<AlertReport | undefined> {
    const { sync, rows } = this.member.topLevel;
    if (sync.state === "syncing" || sync.state === "unreachable") return undefined;
    for (const { status } of rows.values()) if (!status.ready) return this.member.ask("alerts", undefined, signal);
    return nothing;
  }
}

export function hiddenIn({ sync, rows }: Pick<MemberCluster["topLevel"], "sync" | "rows">): Sight["hides"] {
  let states: Map<string, string> | undefined;
  return (id) => {
    states ??= new Map([...rows.values()].map(({ status }) => [workloadId(status.ref), status.state]));
    const state = states.get(id);
    // It has been deleted, unless its kind could not be listed.
    if (state === undefined) {
      const kind = id.split("/").at(-2);
      return sync.state !== "synced" && !sync.kinds.some((one) => one.kind === kind && one.state === "synced");
    }
    // Without nodes, say, a verdict stands, and blames something else.
    return state === "unknown" || (state !== "ready" && sync.kinds.some((one) => one.state === "unreachable"));
  };
}
