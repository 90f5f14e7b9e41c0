// The gate. It is built on the calls that any fleet has, so it is the same in one process, behind gRPC and over replicas.
import { FleetError } from "../fleet/error.js";
import type { CallOptions, Fleet, GateRequest, Listing } from "../fleet/fleet.js";
import type { Comparison, Status } from "../fleet/model.js";
import { refKey } from "../fleet/order.js";
import { forGate } from "./request.js";
import { awaited, statusOf } from "./statuses.js";
import { kindOf, Verdicts } from "./verdicts.js";

export interface GateOptions extends CallOptions {
  /** How long all of it must have been ready without a break. */
  readonly stableForMs?: number | undefined;
}

export interface GateProgress {
  /** `stabilizing`: all is ready, but not yet for long enough. `confirming`: the clusters are being asked a last time. */
  readonly stage: "waiting" | "stabilizing" | "confirming" | "passed";
  /** One for each cluster and object. */
  readonly items: readonly Status[];
  /** The selected clusters that cannot be seen. */
  readonly unsynced: readonly string[];
  /** The manifests that have no readiness. */
  readonly passedOver: readonly Comparison[];
  /** Since when all has been ready, in RFC 3339. Empty while it is not. */
  readonly readySince: string;
}

export type GateFleet = Pick<Fleet, "compare" | "watchStatuses" | "waitReady">;

/** Specs are not watched, so they are read again: after a tenth of the time waited so far, within these bounds. */
const comparePauseMs = { least: 1000, most: 5000 };
/** Changes that come together are told together. */
const batchMs = 50;
const confirmPauseMs = 250;
const confirmationsAtOnce = 256;
/** docs/gate.md states this. Timers overflow a little later. */
const longestStableMs = 576 * 3_600_000;

/**
 * Yields the state of a release whenever it changes, and ends after the stage `passed`, and only then. It passes once
 * each object is there in each selected cluster, holds its manifest, and is ready by watches that have caught up.
 * Once it has answered, it rides out a server or a cluster that goes away.
 */
export async function* waitAll(
  fleet: GateFleet,
  request: GateRequest,
  { signal, stableForMs = 0 }: GateOptions = {},
): AsyncGenerator<GateProgress> {
  if (!(stableForMs >= 0 && stableForMs <= longestStableMs))
    throw new FleetError("invalid-argument", "the time to be stable for must be from 0 to 576h");
  const gate = new Gate(fleet, forGate(request), stableForMs);
  // On abort, and not only in the `finally`: a reader that has stopped pulling would never get there.
  const abort = (): void => gate.close(signal?.reason instanceof Error ? signal.reason : cancelled());
  if (signal?.aborted) abort();
  signal?.addEventListener("abort", abort);
  try {
    await gate.start();
    for (let told = ""; ;) {
      const changed = gate.changed();
      const progress = gate.advance();
      const text = JSON.stringify(progress);
      if (text !== told) yield progress;
      if (progress.stage === "passed") return;
      told = text;
      await changed;
      await pause(batchMs);
    }
  } finally {
    signal?.removeEventListener("abort", abort);
    gate.close(cancelled());
  }
}

function cancelled(): FleetError {
  return new FleetError("cancelled", "the call was cancelled");
}

/** A time in which all has been ready. A break ends it, and whatever it has begun. */
interface Stretch {
  readonly since: string;
  readonly ended: AbortController;
  stage: GateProgress["stage"];
}

class Gate {
  readonly #fleet: GateFleet;
  readonly #request: Required<GateRequest>;
  readonly #stableForMs: number;
  readonly #closed = new AbortController();
  readonly #verdicts: Verdicts;
  #compared: Listing<Comparison> = { items: [], unsynced: [] };
  /** Why the last comparison failed. */
  #lost: FleetError | undefined;
  /** What the clusters said, when asked, of objects that the watches call ready. By `refKey`. */
  readonly #doubts = new Map<string, Status>();
  #stretch: Stretch | undefined;
  #wake: () => void = () => undefined;

  constructor(fleet: GateFleet, request: Required<GateRequest>, stableForMs: number) {
    this.#fleet = fleet;
    this.#request = request;
    this.#stableForMs = stableForMs;
    this.#verdicts = new Verdicts(fleet, (isBreak) => (isBreak ? this.#break() : this.#wake()));
  }

  async start(): Promise<void> {
    const { manifests, objects, clusterSelector } = this.#request;
    const { signal } = this.#closed;
    const nothing = new FleetError("invalid-argument", "there is nothing to wait for: no object has a readiness");
    if (manifests.length + objects.length === 0) throw nothing;
    try {
      const first = await this.#fleet.compare(this.#request, { signal });
      if (first.items.length + first.unsynced.length === 0)
        throw new FleetError(
          "not-found",
          clusterSelector ? `no cluster matches ${clusterSelector}` : "there is no cluster",
        );
      const isIdle = ({ outcome, ref }: Comparison): boolean => outcome === "passed-over" || ref.name === "";
      if (objects.length + first.unsynced.length === 0 && first.items.every(isIdle)) throw nothing;
      await this.#take(first);
    } catch (error) {
      throw FleetError.from(signal.aborted ? signal.reason : error);
    }
    this.#keepComparing().catch((error: unknown) => this.close(FleetError.from(error)));
  }

  close(reason: Error): void {
    this.#closed.abort(reason);
    this.#verdicts.close();
    this.#break();
  }

  changed(): Promise<void> {
    return new Promise((resolve) => (this.#wake = resolve));
  }

  /** The state now. If all is ready, this starts the clock. */
  advance(): GateProgress {
    if (this.#closed.signal.aborted) throw FleetError.from(this.#closed.signal.reason);
    const { unsynced } = this.#compared;
    const statuses = this.#awaited().map((one) =>
      this.#lost
        ? awaited(one.ref, "unknown", "Disconnected", this.#lost.message)
        : statusOf(one, this.#verdicts.of(one.ref)),
    );
    if (statuses.length > 0 && unsynced.length === 0 && statuses.every(({ ready }) => ready))
      this.#stretch ??= this.#begin();
    else this.#endStretch();
    const items = statuses.map((status) => (status.ready ? (this.#doubts.get(refKey(status.ref)) ?? status) : status));
    const stretch = this.#doubts.size === 0 ? this.#stretch : undefined;
    const passedOver = this.#compared.items.filter(({ outcome }) => outcome === "passed-over");
    return { stage: stretch?.stage ?? "waiting", items, unsynced, passedOver, readySince: stretch?.since ?? "" };
  }

  #awaited(compared = this.#compared): Comparison[] {
    return compared.items.filter(({ outcome }) => outcome !== "passed-over");
  }

  #endStretch(): void {
    this.#stretch?.ended.abort();
    this.#stretch = undefined;
    this.#doubts.clear();
  }

  #break(): void {
    this.#endStretch();
    this.#wake();
  }

  async #keepComparing(): Promise<void> {
    const { signal } = this.#closed;
    const began = performance.now();
    for (;;) {
      const { least, most } = comparePauseMs;
      await pause(Math.min(most, Math.max(least, (performance.now() - began) / 10)), signal);
      try {
        await this.#take(await this.#fleet.compare(this.#request, { signal }));
      } catch (error) {
        if (!mayPass(error)) throw error;
        this.#lost = error;
        this.#break();
      }
    }
  }

  async #take(compared: Listing<Comparison>): Promise<void> {
    this.#closed.signal.throwIfAborted();
    // At once, since the new watches may take a while.
    if (!isSameRelease(this.#awaited(), this.#awaited(compared)) || compared.unsynced.length > 0) this.#endStretch();
    await this.#verdicts.follow(compared.items.filter(({ outcome }) => outcome === "present").map(({ ref }) => ref));
    if (!isSameRelease(this.#awaited(), this.#awaited(compared))) this.#endStretch();
    [this.#compared, this.#lost] = [compared, undefined];
    this.#wake();
  }

  #begin(): Stretch {
    const stage = this.#stableForMs > 0 ? "stabilizing" : "confirming";
    const stretch: Stretch = { since: new Date().toISOString(), ended: new AbortController(), stage };
    this.#see(stretch).catch((error: unknown) => {
      if (!stretch.ended.signal.aborted) this.close(FleetError.from(error));
    });
    return stretch;
  }

  /** Sees a stretch through to the pass, unless a break ends it. */
  async #see(stretch: Stretch): Promise<void> {
    const { signal } = stretch.ended;
    await pause(this.#stableForMs, signal);
    stretch.stage = "confirming";
    this.#wake();
    const isConfirmed = await this.#confirm(signal).catch((error: unknown) => {
      if (mayPass(error) || (error instanceof FleetError && error.code === "not-found")) return false;
      throw error;
    });
    signal.throwIfAborted();
    if (isConfirmed) stretch.stage = "passed";
    this.#wake();
    if (isConfirmed) return;
    await pause(this.#doubts.size > 0 ? comparePauseMs.least : confirmPauseMs, signal);
    this.#break();
  }

  /**
   * The watches may be behind. So each object is waited for as if by itself, between two readings of the specs: the
   * verdict that passes is then on a generation that holds the manifest.
   */
  async #confirm(signal: AbortSignal): Promise<boolean> {
    const before = this.#awaited();
    const due = before.values();
    // A signal for each, since so many listeners on one would be taken for a leak.
    const work = async (): Promise<void> => {
      for (const one of due) await this.#confirmOne(one, AbortSignal.any([signal]));
    };
    await Promise.all(Array.from({ length: Math.min(confirmationsAtOnce, before.length) }, work));
    if (this.#doubts.size > 0) return false;
    const after = await this.#fleet.compare(this.#request, { signal, current: true });
    return after.unsynced.length === 0 && isSameRelease(before, this.#awaited(after));
  }

  async #confirmOne({ ref, generation }: Comparison, signal: AbortSignal): Promise<void> {
    const { cluster, namespace, name } = ref;
    const target = { cluster, kind: kindOf(ref), namespace, name };
    for await (const status of this.#fleet.waitReady(target, { signal, minGeneration: generation })) {
      signal.throwIfAborted();
      if (status.ready) this.#doubts.delete(refKey(ref));
      else this.#doubts.set(refKey(ref), status);
      this.#wake();
      // These two say only that the watches are behind.
      if (!["CatchingUp", "GenerationNotSeen"].includes(status.reason)) return;
    }
    throw new FleetError("unavailable", "the fleet stopped reporting before the object was ready");
  }
}

function mayPass(error: unknown): error is FleetError {
  return error instanceof FleetError && ["unavailable", "resource-exhausted", "deadline-exceeded"].includes(error.code);
}

/** Generations may differ: an autoscaler raises them, and so does each status that Argo CD writes. */
function isSameRelease(a: readonly Comparison[], b: readonly Comparison[]): boolean {
  const identity = (all: readonly Comparison[]): string =>
    JSON.stringify(all.map(({ ref, uid, outcome }) => [refKey(ref), uid, outcome]));
  return identity(a) === identity(b);
}

/** Not from node:timers, since the fleet page loads this package in a browser. */
function pause(ms: number, signal = new AbortController().signal): Promise<void> {
  return new Promise((resolve, reject) => {
    signal.throwIfAborted();
    const timer = setTimeout(finish, ms);
    function finish(): void {
      clearTimeout(timer);
      signal.removeEventListener("abort", finish);
      if (signal.aborted) reject(FleetError.from(signal.reason));
      else resolve();
    }
    signal.addEventListener("abort", finish);
  });
}
