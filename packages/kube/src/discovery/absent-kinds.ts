import { kindId, type Resource } from "@muster/predicates";
import type { SourceEvent } from "../source.js";
import type { Timings } from "../timings.js";
import { unlessAborted, within } from "../waiting.js";
import type { Discovery } from "./discovery.js";
import type { Groups } from "./documents.js";

export const customResourceDefinitions: Resource = {
  group: "apiextensions.k8s.io",
  kind: "CustomResourceDefinition",
  plural: "customresourcedefinitions",
  versions: ["v1"],
  namespaced: false,
};

export type FollowCrds = (signal: AbortSignal) => AsyncIterable<SourceEvent>;

/** The longest waits between readings of discovery, in multiples of the time for which it is cached. */
const longestWait = { withoutCrds: 5, withCrds: 30 };

/**
 * Waits for the kinds that a cluster does not serve, with one poll of discovery for all of them. While CRDs can be
 * watched, that poll is only for what comes without one: an aggregated API, or a new version of Kubernetes.
 */
export class AbsentKinds {
  readonly #discovery: Discovery;
  readonly #timings: Timings;
  readonly #closed: AbortSignal;
  readonly #followCrds: FollowCrds | undefined;
  readonly #waiting = new Map<() => void, Resource>();
  #next: { readonly at: number; readonly timer: NodeJS.Timeout } | undefined;
  #waitMs = 0;
  #crdWatch: AbortController | undefined;
  #seesCrds = false;
  #crdsRefusedAt = -Infinity;

  constructor(discovery: Discovery, timings: Timings, closed: AbortSignal, followCrds?: FollowCrds) {
    this.#discovery = discovery;
    this.#timings = timings;
    this.#closed = closed;
    this.#followCrds = followCrds;
    closed.addEventListener("abort", () => clearTimeout(this.#next?.timer));
  }

  /** Resolves once discovery no longer shows the kind to be absent, which includes its failing. */
  async untilInDoubt(resource: Resource, signal: AbortSignal): Promise<void> {
    let wake = (): void => undefined;
    const woken = new Promise<void>((resolve) => (wake = resolve));
    this.#waiting.set(wake, resource);
    if (!this.#next) this.#pollWithin(this.#timings.discovery);
    try {
      await unlessAborted(woken, signal);
    } finally {
      this.#waiting.delete(wake);
      if (this.#waiting.size === 0 && signal.aborted) this.#stop();
    }
  }

  /** Whether the kind was still absent after this moment, which is by `performance.now()`. */
  async wasAbsentAt(resource: Resource, moment: number): Promise<boolean> {
    const groups = await this.#read(moment);
    if (!groups) return false;
    // Plain discovery names no kinds, and takes further requests.
    return lacks(groups, resource) || !(await this.#isServed(resource).catch(() => true));
  }

  async #isServed(resource: Resource): Promise<boolean> {
    if ((await this.#discovery.versionsOf(resource, this.#closed)).length > 0) return true;
    if (!resource.guessed) return false;
    return (await this.#discovery.resources(this.#closed)).some((served) => kindId(served) === kindId(resource));
  }

  async #read(since: number): Promise<Groups | undefined> {
    const groups = await this.#discovery.groupsSince(since).catch(() => undefined);
    for (const [wake, resource] of this.#waiting) if (!groups || !lacks(groups, resource)) wake();
    return groups;
  }

  #poll(): void {
    this.#next = undefined;
    if (this.#waiting.size === 0) return this.#stop();
    // Not before now, so that a command which is soon done never asks for CRDs.
    if (!this.#crdWatch) void this.#watchCrds().catch(() => undefined);
    void this.#read(performance.now());
    const longest = this.#seesCrds ? longestWait.withCrds : longestWait.withoutCrds;
    this.#pollWithin(Math.min(4 * this.#waitMs, longest * this.#timings.discovery));
  }

  /** The waits grow from this one on, since discovery trails a CRD by an unknown time. */
  #pollWithin(ms: number): void {
    this.#waitMs = ms;
    const at = performance.now() + ms;
    if (this.#closed.aborted || (this.#next && this.#next.at <= at)) return;
    clearTimeout(this.#next?.timer);
    this.#next = { at, timer: setTimeout(() => this.#poll(), ms) };
  }

  async #watchCrds(): Promise<void> {
    const follow = this.#followCrds;
    if (!follow || performance.now() - this.#crdsRefusedAt < this.#timings.relist) return;
    await within([this.#closed], async (scope) => {
      this.#crdWatch = scope;
      for await (const change of follow(scope.signal)) {
        if (change.type !== "applied" && change.type !== "deleted")
          this.#seesCrds = change.type === "listed" || change.type === "caught-up";
        this.#pollWithin(change.type === "applied" ? this.#timings.retry : this.#timings.discovery);
        if (change.type === "unserved" || (change.type === "lost" && change.reason === "forbidden")) {
          this.#crdsRefusedAt = performance.now();
          this.#crdWatch = undefined;
          return;
        }
      }
    });
  }

  #stop(): void {
    clearTimeout(this.#next?.timer);
    this.#crdWatch?.abort();
    this.#next = this.#crdWatch = undefined;
    this.#seesCrds = false;
  }
}

/** By its name too, since its plural may be a guess. */
function lacks(groups: Groups, { group, kind, plural }: Resource): boolean {
  return (
    group !== "" &&
    (groups.get(group) ?? []).every(
      ({ stale, kinds }) => !stale && kinds?.every((served) => served.plural !== plural && served.kind !== kind),
    )
  );
}
