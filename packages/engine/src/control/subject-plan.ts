import { nothingToDo } from "@muster/controllers";
import type { ControllerName, Plan, Planner } from "@muster/controllers";
import { createView, entry, identityOf, keyOf } from "@muster/predicates";
import type { Address, Identity, Recorder } from "@muster/predicates";
import { ancestorsOf, basicsOf, ifVisible } from "@muster/readiness/rules";
import type { ClusterParts } from "../control.js";
import type { Notes } from "../graph/notices.js";
import type { Trigger } from "../graph/signal.js";
import { objectAttributes, tracer } from "../observability.js";
import type { Task } from "../queue.js";
import type { Observation } from "../store.js";

interface Reading {
  readonly subject: Identity;
  readonly plan: Plan;
}

/** Each write outdates the plan that called for it, so planning anew for each would cost the square of a plan's size. */
export const largePlan = { changes: 100, standsMs: 1000 } as const;

/** One planner's plan for one object. It ends itself when that is no longer a subject. */
export class SubjectPlan implements Task {
  readonly controller: ControllerName;
  readonly #planner: Planner;
  readonly #address: Address;
  readonly #parts: ClusterParts;
  readonly #onChange: () => void;
  readonly #observation: Observation<Reading | undefined>;
  #reading: Reading | undefined;
  #trigger: Trigger | undefined;
  #standing: { readonly until: number; readonly coverageChanges: number } | undefined;
  #closed = false;

  constructor(
    controller: ControllerName,
    planner: Planner,
    address: Address,
    parts: ClusterParts,
    onChange: () => void,
  ) {
    this.controller = controller;
    this.#planner = planner;
    this.#address = address;
    this.#parts = parts;
    this.#onChange = onChange;
    this.#observation = parts.store.observe(
      (recorder) => this.#look(recorder),
      (trigger) => {
        this.#trigger ??= trigger;
        // The batch period is for other writers' changes, not for answers that the planner itself is waiting for.
        parts.queue.add(this, trigger.field === "live read" ? 0 : Math.max(planner.batchMs, this.standsMs));
      },
    );
    this.hurry();
  }

  /** Undefined before the first plan, and once it is gone. */
  get subject(): Identity | undefined {
    return this.#reading?.subject;
  }

  /** As of the last refresh. */
  get plan(): Plan {
    return this.#reading?.plan ?? nothingToDo;
  }

  /** Changes whenever someone has asked for something new. */
  get intent(): string {
    const { kind } = this.#planner.rule.selection;
    const metadata = this.#parts.store.table(kind).objects.get(keyOf(this.#address))?.metadata;
    return JSON.stringify([metadata?.uid, metadata?.generation]);
  }

  /**
   * How much longer a large plan may be acted on without a refresh, which is as if the watches lagged by that much.
   * A change to the subject, or in what can be seen, ends that at once.
   */
  get standsMs(): number {
    if (this.#standing?.coverageChanges !== this.#parts.store.graph.coverageChanges) return 0;
    return Math.max(0, this.#standing.until - performance.now());
  }

  hurry(): void {
    this.#standing = undefined;
    this.#parts.queue.add(this);
  }

  run(): void {
    const { kind } = this.#planner.rule.selection.kind;
    const attributes = objectAttributes(this.#parts.place.cluster, { kind, ...this.#address }, this.#trigger);
    this.#trigger = undefined;
    tracer.startActiveSpan(`plan ${kind}`, { attributes, root: true }, (span) => {
      try {
        this.refresh();
        span.setAttributes({ "muster.controller": this.controller, "muster.changes": this.plan.changes.length });
      } finally {
        span.end();
      }
    });
  }

  /** Brings the plan up to date with the cache now, without waiting for the queue. */
  refresh(): void {
    if (this.#closed) return;
    const reading = this.#observation.read();
    if (!reading) return this.close();
    if (reading === this.#reading) return;
    this.#reading = reading;
    this.#standing =
      reading.plan.changes.length > largePlan.changes
        ? { until: performance.now() + largePlan.standsMs, coverageChanges: this.#parts.store.graph.coverageChanges }
        : undefined;
    this.#onChange();
  }

  /** Addresses lines to the subject, and to its owners, since those are what people ask about. */
  notes(lines: readonly string[]): Notes {
    const notes = new Map<string, string[]>();
    const { subject } = this;
    if (!subject || lines.length === 0) return notes;
    const signed = (about: string): string[] => lines.map((line) => `${this.controller}${about}: ${line}`);
    notes.set(subject.metadata.uid, signed(""));
    for (const uid of this.#ownersOf(subject))
      entry(notes, uid, () => signed(` on ${subject.kind}/${subject.metadata.name}`));
    return notes;
  }

  close(): void {
    this.#closed = true;
    this.#reading = undefined;
    this.#parts.queue.remove(this);
    this.#observation.close();
    this.#onChange();
  }

  #look(recorder: Recorder): Reading | undefined {
    const { rule, subjects } = this.#planner;
    const key = keyOf(this.#address);
    const object = recorder.object(rule.selection, key);
    if (subjects.index.selection) recorder.object(subjects.index.selection, key);
    if (!object || !subjects.index.keysOf(object).includes(subjects.key)) return undefined;
    return { subject: identityOf(object), plan: recorder.result(rule, key) ?? nothingToDo };
  }

  #ownersOf(subject: Identity): string[] {
    const { common } = basicsOf(this.#planner.rule.selection.kind);
    const { kinds } = this.#parts.catalog;
    return this.#parts.store.lookOnce((recorder) => {
      const view = createView(recorder, subject);
      const owners = ifVisible(() => {
        const object = view.get(common, subject.metadata.name);
        return object && [...ancestorsOf(object, view, (id) => kinds.find((kind) => kind.id === id))];
      });
      return (owners ?? []).map(({ uid }) => uid);
    });
  }
}
