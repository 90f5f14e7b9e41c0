import type { History, Phase, Status, Transition } from "@muster/api/fleet";
import type { Row } from "@muster/engine";
import { Outage } from "./outage.js";

export const mostTransitions = 50;

/** A step that is shorter than this is a controller on its way, or one watch ahead of another. */
const briefMs = 1000;

/** The recent past of one name, through all the objects that have had it. Times are in milliseconds since the epoch. */
export class Timeline {
  /** As the object last had them. */
  labels: Row["labels"] = {};
  readonly #transitions: Transition[] = [];
  /** Muster was not there to see it come into being. */
  readonly #existedBefore: boolean;
  #uid: string;
  /** When the latest step began, which is after its `at` if it has taken the place of brief ones. */
  #latestSince = 0;
  #outage: Outage | undefined;
  #earlierOutage: Outage | undefined;

  constructor(uid: string, existedBefore: boolean) {
    this.#uid = uid;
    this.#existedBefore = existedBefore;
  }

  get uid(): string {
    return this.#uid;
  }

  get latest(): Transition | undefined {
    return this.#transitions.at(-1);
  }

  get deletedAt(): string | undefined {
    return this.latest?.event === "deleted" ? this.latest.at : undefined;
  }

  /** Without the state in which Muster found the object, which is no change. */
  get changes(): readonly Transition[] {
    return this.#existedBefore ? this.#transitions.filter(({ previousState }) => previousState) : this.#transitions;
  }

  /** Gives the transition, if the row makes one. Pods that come up one after another, for the same reason, do not. */
  record({ status, uid, labels, phase: rowPhase = "other" }: Row, now: number): Transition | undefined {
    if (uid !== this.#uid) this.recordDeletion(now);
    this.#uid = uid;
    this.labels = labels;
    const phase: Phase | undefined = status.ready ? undefined : status.state === "unknown" ? "unseen" : rowPhase;
    const step: Transition = { at: new Date(now).toISOString(), status, ...(phase && { phase }) };
    if (this.deletedAt !== undefined) return this.#add({ ...step, event: "recreated" }, now);
    return this.#continues(step) ? undefined : this.#add(step, now);
  }

  recordDeletion(now: number): Transition | undefined {
    if (!this.latest || this.deletedAt !== undefined) return undefined;
    const at = new Date(now).toISOString();
    return this.#add({ at, status: deleted(this.latest.status, at), event: "deleted" }, now);
  }

  asOf(now: number): Pick<History, "transitions" | "recovery" | "deletedAt"> {
    return {
      transitions: [...this.#transitions],
      ...(this.#outage && { recovery: this.#outage.asOf(now) }),
      ...(this.deletedAt !== undefined && { deletedAt: this.deletedAt }),
    };
  }

  /** If the step is the latest one in other words, that takes its words. */
  #continues(step: Transition): boolean {
    const { latest } = this;
    if (!latest || signatureOf(latest) !== signatureOf(step)) return false;
    this.#transitions.splice(-1, 1, { ...latest, status: step.status });
    return true;
  }

  #add(step: Transition, now: number): Transition {
    this.#account(step, now);
    const brief = this.#latestLeadsNowhere(step, now) ? this.#transitions.pop() : undefined;
    if (brief && !step.event && this.#continues(step)) {
      this.#latestSince = Date.parse(this.latest?.at ?? step.at);
      return step;
    }
    // The state began with the brief step, whatever the cause was then.
    const at = brief?.status.state === step.status.state && !step.event ? brief.at : step.at;
    const previousState = this.latest?.status.state;
    this.#transitions.push({ ...step, at, ...(previousState && { previousState }) });
    if (this.#transitions.length > mostTransitions) this.#transitions.shift();
    this.#latestSince = now;
    return step;
  }

  /** However brief, an object's first step is its beginning, and a failure explains the wait that follows it. */
  #latestLeadsNowhere({ status: next }: Transition, now: number): boolean {
    const { latest } = this;
    if (!latest?.previousState || latest.event) return false;
    if (latest.status.state === next.state) return now - this.#latestSince < briefMs;
    // Many brief steps in one state are a long time in that state.
    return now - Date.parse(latest.at) < briefMs && (latest.status.state !== "failing" || next.state !== "progressing");
  }

  #account({ phase, event }: Transition, now: number): void {
    if (event === "deleted") {
      this.#outage = this.#earlierOutage = undefined;
    } else if (this.#outage?.lasts) {
      this.#outage.enter(phase, now);
      // A blip must not push out the time that the last rollout took.
      if (!phase && now - this.#outage.began < briefMs) this.#outage = this.#earlierOutage ?? this.#outage;
    } else if (phase && phase !== "unseen") {
      // That a ready object can no longer be seen is no outage of that object.
      const partial = this.latest ? this.latest.phase === "unseen" : this.#existedBefore;
      this.#earlierOutage = this.#outage;
      this.#outage = new Outage(phase, now, partial);
    }
  }
}

function signatureOf({ status: { state, generation, blocker, serving }, phase }: Transition): string {
  return [state, generation, phase, blocker?.ref.kind, blocker?.reason, serving?.down].join();
}

function deleted({ ref, generation }: Status, since: string): Status {
  const verdict = { state: "terminating", ready: false, reason: "Deleted", message: "was deleted" } as const;
  return { ref, ...verdict, drift: false, generation, since, warnings: [] };
}
