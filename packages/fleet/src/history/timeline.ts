import type { History, Phase, Recovery, Transition } from "@muster/api/fleet";
import type { Row } from "@muster/engine";

export const mostTransitions = 50;

const phaseOrder: readonly Phase[] = ["queued", "scheduling", "pulling", "starting", "other", "unseen"];

/** Kept apart from the transitions, so that it stays whole when the oldest of those are dropped. */
interface Outage {
  readonly began: number;
  readonly partial: boolean;
  readonly spentMs: Map<Phase, number>;
  /** The phase that is running, and since when. Absent once the outage has ended. */
  running?: { readonly phase: Phase; readonly since: number } | undefined;
  ended?: number;
}

/** One object's recent past. Times are in milliseconds since the epoch. */
export class Timeline {
  readonly uid: string;
  readonly #transitions: Transition[] = [];
  /** Muster was not there to see it come into being. */
  readonly #existedBefore: boolean;
  #outage: Outage | undefined;

  constructor(uid: string, existedBefore: boolean) {
    this.uid = uid;
    this.#existedBefore = existedBefore;
  }

  get latest(): Transition | undefined {
    return this.#transitions.at(-1);
  }

  /** Gives the transition, if the row makes one. Pods that come up one after another, for the same reason, do not. */
  record({ status, phase: rowPhase = "other" }: Row, now: number): Transition | undefined {
    const phase: Phase | undefined = status.ready ? undefined : status.state === "unknown" ? "unseen" : rowPhase;
    const transition: Transition = { at: new Date(now).toISOString(), status, ...(phase && { phase }) };
    if (this.latest && signatureOf(this.latest) === signatureOf(transition)) return undefined;
    this.#account(phase, now);
    if (this.#transitions.push(transition) > mostTransitions) this.#transitions.shift();
    return transition;
  }

  asOf(now: number): Pick<History, "transitions" | "recovery"> {
    return { transitions: [...this.#transitions], ...(this.#outage && { recovery: recoveryOf(this.#outage, now) }) };
  }

  #account(phase: Phase | undefined, now: number): void {
    const outage = this.#outage;
    if (outage?.running) {
      outage.spentMs.set(outage.running.phase, spent(outage, outage.running.phase, now));
      outage.running = phase && { phase, since: now };
      if (!phase) outage.ended = now;
    } else if (phase && phase !== "unseen") {
      // That a ready object can no longer be seen is no outage of that object.
      const partial = this.latest ? this.latest.phase === "unseen" : this.#existedBefore;
      this.#outage = { began: now, partial, spentMs: new Map(), running: { phase, since: now } };
    }
  }
}

function signatureOf({ status: { state, generation, blocker }, phase }: Transition): string {
  return [state, generation, phase, blocker?.ref.kind, blocker?.reason].join();
}

function spent({ spentMs, running }: Outage, phase: Phase, now: number): number {
  return (spentMs.get(phase) ?? 0) + (running?.phase === phase ? Math.max(0, now - running.since) : 0);
}

function recoveryOf(outage: Outage, now: number): Recovery {
  const { began, ended, partial } = outage;
  return {
    began: new Date(began).toISOString(),
    ended: ended === undefined ? "" : new Date(ended).toISOString(),
    partial,
    phases: phaseOrder
      .map((phase) => ({ phase, seconds: spent(outage, phase, now) / 1000 }))
      .filter(({ seconds }) => seconds > 0),
  };
}
