import type { Controller, ControllerName, Planner } from "@muster/controllers";
import { unlessAborted } from "@muster/kube";
import { keyOf } from "@muster/predicates";
import type { KubeObject } from "@muster/predicates";
import type { Edit } from "../cache/index-table.js";
import type { Table } from "../cache/table.js";
import type { ClusterParts } from "../control.js";
import { SubjectPlan } from "./subject-plan.js";

export interface PlanningOptions extends ClusterParts {
  /** Only subjects in this namespace, and those that have none. */
  readonly namespace?: string | undefined;
  /** Called whenever a subject's plan has changed, and when the subject is gone. */
  readonly onPlan?: (plan: SubjectPlan) => void;
}

/** A live read can call for another, but not without end. */
const mostRoundsOfReading = 10;

/** Keeps one controller's plans current, one for each of its subjects. */
export class Planning {
  readonly name: ControllerName;
  readonly #controller: Controller;
  readonly #options: PlanningOptions;
  readonly #plans: ReadonlyMap<Planner, Map<string, SubjectPlan>>;
  readonly #tables = new Set<Table>();
  readonly #stops: (() => void)[] = [];
  readonly #onStart = new Set<() => void>();
  /** Only a cluster that has a subject pays for the kinds that the controller alone reads. */
  #phase: "listing" | "idle" | "listing more" | "planning" = "listing";

  constructor(name: ControllerName, controller: Controller, options: PlanningOptions) {
    this.name = name;
    this.#controller = controller;
    this.#options = options;
    this.#plans = new Map(controller.planners.map((planner) => [planner, new Map<string, SubjectPlan>()]));
    for (const table of options.tables) this.#await(table);
    for (const planner of controller.planners) {
      const table = this.#hold(planner.rule.selection.kind);
      const onEdit = (edit: Edit): void => this.#edited(planner, edit);
      table.onEdit.add(onEdit);
      this.#stops.push(() => table.onEdit.delete(onEdit));
    }
    this.#advance();
  }

  get plans(): SubjectPlan[] {
    return [...this.#plans.values()].flatMap((plans) => [...plans.values()]);
  }

  /** Resolves once everything is listed and every plan is up to date, its live reads included. */
  async settled(signal: AbortSignal): Promise<void> {
    while (this.#phase === "listing" || this.#phase === "listing more") {
      await unlessAborted(new Promise<void>((resolve) => this.#onStart.add(resolve)), signal);
    }
    await whileReading(this.#options, signal, () => this.plans.forEach((plan) => plan.refresh()));
  }

  close(): void {
    for (const plan of this.plans) plan.close();
    for (const stop of this.#stops.splice(0)) stop();
  }

  #hold(kind: Table["kind"]): Table {
    const { reflectors } = this.#options;
    const table = reflectors.hold(kind);
    this.#await(table);
    this.#stops.push(() => reflectors.release(kind));
    return table;
  }

  #await(table: Table): void {
    this.#tables.add(table);
    table.onSync.add(this.#advance);
    this.#stops.push(() => table.onSync.delete(this.#advance));
  }

  /** Watches are not ordered, so nothing can be called missing before all kinds have reported. */
  readonly #advance = (): void => {
    if (this.#phase === "planning" || [...this.#tables].some(({ coverage }) => coverage.state === "syncing")) return;
    const subjects = this.#controller.planners.flatMap((planner) => {
      const { objects } = this.#options.store.table(planner.rule.selection.kind);
      return [...objects.values()].filter((one) => this.#isSubject(planner, one)).map((one) => ({ planner, one }));
    });
    if (this.#phase !== "listing more" && subjects.length > 0) {
      this.#phase = "listing more";
      for (const kind of this.#controller.kinds) this.#hold(kind);
      return this.#advance();
    }
    this.#phase = this.#phase === "listing more" ? "planning" : "idle";
    for (const { planner, one } of subjects) this.#planFor(planner, one);
    for (const started of this.#onStart) started();
    this.#onStart.clear();
  };

  #edited(planner: Planner, { key, before, after }: Edit): void {
    const known = this.#plans.get(planner)?.get(key);
    if (known) {
      if (planner.rule.selection.changed(before, after)) known.hurry();
    } else if (after && this.#isSubject(planner, after)) {
      if (this.#phase === "planning") this.#planFor(planner, after);
      else if (this.#phase === "idle") this.#advance();
    }
  }

  #isSubject({ subjects }: Planner, object: KubeObject): boolean {
    const { namespace, source } = this.#options;
    // What has no namespace is the whole cluster's affair.
    if (source.namespaces && !object.metadata.namespace) return false;
    const inScope = !namespace || !object.metadata.namespace || object.metadata.namespace === namespace;
    return inScope && subjects.index.keysOf(object).includes(subjects.key);
  }

  #planFor(planner: Planner, { metadata }: KubeObject): void {
    const plans = this.#plans.get(planner);
    const address = { namespace: metadata.namespace ?? "", name: metadata.name };
    const plan = new SubjectPlan(this.name, planner, address, this.#options, () => {
      if (!plan.subject) plans?.delete(keyOf(address));
      this.#options.onPlan?.(plan);
    });
    plans?.set(keyOf(address), plan);
  }
}

/** Looks again and again until the live reads that looking sets off have been answered. */
export async function whileReading<T>({ store }: ClusterParts, signal: AbortSignal, look: () => T): Promise<T> {
  for (let round = 0; ; round++) {
    const seen = look();
    const pending = store.liveReads.pending();
    if (pending.length === 0 || round === mostRoundsOfReading) return seen;
    await unlessAborted(Promise.all(pending), signal);
  }
}
