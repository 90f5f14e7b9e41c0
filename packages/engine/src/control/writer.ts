import { createHash } from "node:crypto";
import { actionOf } from "@muster/controllers";
import type { ObjectChange, Note, Target } from "@muster/controllers";
import { ApiError, hasStatus } from "@muster/kube";
import { isNewer } from "@muster/kube/source";
import { keyOf } from "@muster/predicates";
import type { KubeObject } from "@muster/predicates";
import { SpanStatusCode } from "@opentelemetry/api";
import type { Table } from "../cache/table.js";
import type { ClusterParts } from "../control.js";
import { objectAttributes, tracer } from "../observability.js";
import type { Task, WorkQueue } from "../queue.js";
import { refusalKey } from "../recorder.js";
import { Contest, contestLimits, rivalOn } from "./contest.js";
import type { Events } from "./events.js";
import type { Gate } from "./gate.js";
import { Grace } from "./grace.js";
import { carryOut, isUnderWay } from "./requests.js";
import type { Receipt } from "./requests.js";
import { safeMessage } from "./secrets.js";
import type { SubjectPlan } from "./subject-plan.js";

export interface WriterOptions extends Pick<ClusterParts, "place" | "store" | "logger" | "counts"> {
  readonly writes: WorkQueue;
  readonly gate: Gate;
  readonly events: Events;
  /** The writers that wait for the cache to show their last write. */
  readonly lagging: Set<Writer>;
  readonly closed: AbortSignal;
}

interface Step {
  readonly plan: SubjectPlan;
  readonly change: ObjectChange;
  readonly signature: string;
}

interface WantedChange {
  readonly change: ObjectChange;
  /** The object's resource version when the plan was made. Empty if it was absent. */
  readonly version: string;
}

type Written = Receipt & { readonly signature: string; readonly at: number };

/** A watch with a selector may never show a write. Preconditions still protect the next. */
const longestLagMs = 120_000;
/** Conflicts and throttling are routine, and worth a person's attention only if they last. */
const quietTries = 3;

/** Makes the changes that plans want of one object, one at a time. */
export class Writer implements Task {
  /** What keeps the wanted change from being made. */
  trouble: Note | undefined;
  readonly #target: Target;
  readonly #table: Table;
  readonly #options: WriterOptions;
  readonly #onIdle: () => void;
  readonly #wanted = new Map<SubjectPlan, WantedChange>();
  readonly #contest = new Contest();
  readonly #grace = new Grace();
  #written: Written | undefined;
  #failed: { readonly signature: string; readonly conflictAt: string | undefined; readonly tries: number } | undefined;

  constructor(target: Target, table: Table, options: WriterOptions, onIdle: () => void) {
    this.#table = table;
    this.#target = target;
    this.#options = options;
    this.#onIdle = onIdle;
  }

  want(plan: SubjectPlan, change: ObjectChange | undefined): void {
    if (change) this.#wanted.set(plan, { change, version: this.#version });
    else this.#wanted.delete(plan);
    this.wake();
  }

  /** A change that has just failed keeps to its back-off, unless it only lost a race that the cache has since seen. */
  wake(): void {
    const { signature, conflictAt = this.#version } = this.#failed ?? {};
    if (signature === undefined || signature !== this.#step()?.signature || conflictAt !== this.#version) {
      this.#options.writes.add(this);
    }
  }

  async run(): Promise<void> {
    // A plan from before the last write would still call for it, and make it look as if it had no effect.
    const isOutdated = [...this.#wanted.values()].some(({ version }) => version !== this.#version);
    if ((isOutdated && !this.#catchUp()) || !(await this.#due())) return;
    await this.#options.gate.turn();
    if (!this.#catchUp()) return;
    // Nothing may come between this look at the cache and the request.
    const step = this.#step();
    if (step && this.#obstacle(step) === undefined) await this.#write(step);
    else this.#options.writes.add(this);
  }

  /** Refreshes the plans. If one stands that has not seen the object as it is now, it arranges to look again instead. */
  #catchUp(): boolean {
    for (const [plan, { version }] of [...this.#wanted]) {
      const { standsMs } = plan;
      if (standsMs === 0) plan.refresh();
      else if (version !== this.#version) {
        this.#options.lagging.delete(this);
        this.#options.writes.add(this, standsMs);
        return false;
      }
    }
    return true;
  }

  get #cached(): KubeObject | undefined {
    return this.#table.objects.get(keyOf(this.#target));
  }

  get #version(): string {
    return this.#cached?.metadata.resourceVersion ?? "";
  }

  get #name(): string {
    return `${this.#target.kind.kind}/${this.#target.name}`;
  }

  #step(): Step | undefined {
    for (const [plan, { change }] of this.#wanted) return { plan, change, signature: signatureOf(change) };
    return undefined;
  }

  #obstacle(step: Step): "unsynced" | "lagging" | "done" | "ineffective" | "contested" | "early" | undefined {
    const { plan, change, signature } = step;
    if (this.#table.coverage.state !== "synced") return "unsynced";
    const written = this.#written;
    const now = performance.now();
    if (written && now - written.at < longestLagMs) {
      const seen =
        written.to === undefined
          ? !this.#cached || isNewer(this.#version, written.last)
          : this.#table.hasSeen(written.to, this.#target.namespace);
      if (!seen) return "lagging";
    }
    if (isUnderWay(change.write, this.#cached)) return "done";
    if (written?.signature === signature && written.to === this.#version) return "ineffective";
    if (this.#contest.pauseMs(plan.intent, signature, now) > 0) return "contested";
    return this.#graceMs(step) > 0 ? "early" : undefined;
  }

  #graceMs({ change, signature }: Step): number {
    return this.#grace.leftMs(`${signature} ${this.#version}`, change.graceMs ?? 0, performance.now());
  }

  /** Whether there is something to write now. If not, it says why and arranges to look again. */
  async #due(): Promise<boolean> {
    const { writes, lagging } = this.#options;
    lagging.delete(this);
    const step = this.#step();
    if (step?.signature !== this.#failed?.signature) this.#failed = undefined;
    if (!step) {
      this.#report(undefined);
      this.#grace.end();
      const memoryMs = this.#contest.memoryMs(performance.now());
      if (memoryMs > 0) writes.add(this, memoryMs);
      else this.#onIdle();
      return false;
    }

    const obstacle = this.#obstacle(step);
    if (obstacle !== undefined) this.#failed = undefined;
    if (obstacle === "lagging") {
      lagging.add(this);
      writes.add(this, longestLagMs);
    } else if (obstacle === "early") {
      writes.add(this, this.#graceMs(step));
    } else if (obstacle === "contested") {
      writes.add(this, this.#contest.pauseMs(step.plan.intent, step.signature, performance.now()));
      if (this.trouble?.reason !== "Contested") this.#report(await this.#contested(step), step, "Contested");
    } else if (obstacle === "ineffective") {
      const message = `${this.#name} was written, but the server did not keep all of it (${step.change.summary})`;
      this.#report({ reason: "IneffectiveWrite", message }, step);
    } else if (obstacle === "unsynced") {
      const message = `cannot ${actionOf(step.change.write)} ${this.#name}: ${this.#target.kind.plural} are ${this.#table.coverage.state}`;
      this.#report({ reason: "CannotSee", message }, step);
    } else if (!this.#failed) {
      this.#report(undefined);
    }
    return obstacle === undefined;
  }

  async #contested({ change: { write } }: Step): Promise<Note> {
    const { kind: resource, namespace, name } = this.#target;
    const live = await this.#options.gate
      .send({ method: "GET", resource, address: { namespace, name } })
      .catch(() => undefined);
    const manager = rivalOn(live, write);
    const rival = manager === undefined ? "another writer" : `field manager ${JSON.stringify(manager)}`;
    const message = `${this.#name} is contested: ${rival} keeps undoing Muster's change; trying again in ${contestLimits.pauseMs / 60_000} minutes`;
    return { reason: "Contested", message };
  }

  #write(step: Step): Promise<void> {
    const { plan, change, signature } = step;
    const { place, gate, events, logger, writes, counts } = this.#options;
    const { subject, intent, controller } = plan;
    const { kind, namespace, name } = this.#target;
    const action = actionOf(change.write);
    const from = this.#version;
    const ofStatus = change.write.type === "patch" && change.write.subresource === "status";
    const attributes = {
      ...objectAttributes(place.cluster, { kind: kind.kind, namespace, name }),
      "muster.controller": controller,
      "muster.action": action,
    };
    return tracer.startActiveSpan(`write ${kind.kind}`, { attributes, root: true }, async (span) => {
      try {
        const receipt = await carryOut(gate.send, change, this.#cached);
        const { to } = receipt;
        counts.writes++;
        const at = performance.now();
        if (to !== from) this.#contest.record(intent, signature, from !== (this.#written?.to ?? ""), at, ofStatus);
        this.#written = { ...receipt, signature, at };
        this.#failed = undefined;
        this.#grace.end();
        this.#report(undefined);
        logger.info({ controller, action, namespace, object: this.#name, detail: change.summary }, "wrote");
        if (subject && change.event && to !== from) events.post(subject, { type: "Normal", ...change.event });
        writes.add(this);
      } catch (error) {
        counts.failedWrites++;
        span.setStatus({ code: SpanStatusCode.ERROR, message: safeMessage(error, change.write) });
        if (!this.#options.closed.aborted) this.#fail(step, from, error);
        throw error;
      } finally {
        span.end();
      }
    });
  }

  #fail(step: Step, from: string, error: unknown): void {
    const { change, signature } = step;
    const tries = (this.#failed?.tries ?? 0) + 1;
    const lostRace = hasStatus(error, 404, 409) && tries <= quietTries;
    this.#failed = { signature, tries, conflictAt: lostRace ? from : undefined };
    // Whatever woke it during the request may have been no reason to skip the back-off.
    this.#options.writes.remove(this);
    this.wake();
    if (lostRace || (hasStatus(error, 429) && tries <= quietTries)) return;
    const answer = safeMessage(error, change.write);
    const message = `cannot ${actionOf(change.write)} ${this.#name}: ${answer}`;
    // What is no answer of the server's is about the way to it.
    const mentions = error instanceof ApiError ? undefined : [{ text: answer, namespace: "" }];
    this.#report({ reason: "WriteFailed", message, mentions }, step, change.event?.failureReason ?? "WriteFailed");
    this.#options.store.refusals.post(this, new Map([[refusalKey(this.#target.kind, this.#target), [answer]]]));
  }

  #report(trouble: Note | undefined, step?: Step, eventReason?: string): void {
    const earlier = this.trouble;
    if (trouble?.message === earlier?.message) return;
    this.trouble = trouble;
    const { store, logger, events } = this.#options;
    if (trouble?.reason !== "WriteFailed") store.refusals.post(this);
    store.notices.post(this, trouble && step?.plan.notes([trouble.message]), trouble?.mentions);
    if (!trouble || !step?.plan.subject || eventReason === undefined || trouble.reason === earlier?.reason) return;
    const { controller, subject } = step.plan;
    logger.warn(
      {
        controller,
        namespace: this.#target.namespace,
        object: this.#name,
        reason: trouble.reason,
        detail: trouble.message,
      },
      "cannot write",
    );
    events.post(subject, { type: "Warning", reason: eventReason, message: trouble.message, once: true });
  }
}

const signatures = new WeakMap<ObjectChange, string>();

/** Equal for changes that do the same. Deleting a name again is the same change, whichever object bears it now. */
function signatureOf(change: ObjectChange): string {
  const { write } = change;
  const known =
    signatures.get(change) ??
    createHash("sha256")
      .update(JSON.stringify(write.type === "delete" ? write.type : write))
      .digest("base64");
  signatures.set(change, known);
  return known;
}
