// `@muster/engine/control`, which is loaded only where something is planned.
import type { Controller, ControllerDefinition, Policy } from "@muster/controllers";
import type { LiveSource, Source } from "@muster/kube";
import type { Catalog } from "@muster/readiness/rules";
import type { ClusterParts, ClusterPlan, Control, PlanFilter, PreparedControl } from "../control.js";
import { Executor } from "./executor.js";
import type { WriteLease } from "./gate.js";
import { Planning } from "./planning.js";
import { preview } from "./preview.js";
import type { SubjectPlan } from "./subject-plan.js";

export interface ControlOptions {
  /** All that can be asked for a plan. The policy says which of them are managed. */
  readonly controllers: readonly ControllerDefinition[];
  readonly policy: Policy;
  /** Without it the managed controllers only plan, so that their refusals show in explanations. */
  readonly writes: boolean;
  readonly lease?: WriteLease;
}

/** For the `control` option of a cluster. */
export function createControl(options: ControlOptions): (catalog: Catalog) => PreparedControl {
  return (catalog) => {
    const controllers = new Map<string, Controller>();
    for (const { name, create } of options.controllers) {
      if (controllers.has(name)) throw new Error(`Two controllers are called ${name}`);
      controllers.set(name, create({ settings: options.policy.settings, catalog }));
    }
    const unknown = options.policy.manage.find((name) => !controllers.has(name));
    if (unknown !== undefined) throw new Error(`There is no controller ${JSON.stringify(unknown)} to manage`);
    return {
      selections: [...controllers.values()].flatMap(({ selections }) => selections),
      start: (parts) => startControl([...controllers], options, parts),
    };
  };
}

type Named = readonly [name: string, controller: Controller];

function startControl(
  controllers: readonly Named[],
  { policy, writes, lease }: ControlOptions,
  parts: ClusterParts,
): Control {
  const { source, store } = parts;
  const executor =
    writes && policy.manage.length > 0 && isLive(source)
      ? new Executor(parts, source, policy.writesPerSecond, lease)
      : undefined;

  function onPlan(plan: SubjectPlan): void {
    store.notices.post(plan, plan.notes(plan.plan.notes.map(({ message }) => message)), plan.plan.mentions);
    executor?.take(plan);
  }
  const managed = controllers
    .filter(([name]) => policy.manage.includes(name))
    .map(([name, controller]) => new Planning(name, controller, { ...parts, onPlan }));

  async function planOf(
    [name, controller]: Named,
    { namespace }: PlanFilter,
    signal: AbortSignal,
  ): Promise<ClusterPlan> {
    const planning = new Planning(name, controller, { ...parts, namespace });
    const options = { ...parts, namespace, managed: policy.manage.includes(name) };
    try {
      return await preview(planning, { ...options, troubleWith: (target) => executor?.troubleWith(target) }, signal);
    } finally {
      planning.close();
    }
  }

  return {
    async plan(filter, signal) {
      const asked = controllers.filter(([name]) => !filter.controllers?.length || filter.controllers.includes(name));
      const plans = await Promise.all(asked.map((one) => planOf(one, filter, signal)));
      return {
        changes: plans.flatMap(({ changes }) => changes),
        notes: plans.flatMap(({ notes }) => notes),
        complete: plans.every(({ complete }) => complete),
      };
    },
    async settled(signal) {
      // A running operator's plans are as current as its verdicts, and an explanation should not wait for its reads.
      if (!writes) await Promise.all(managed.map((planning) => planning.settled(signal)));
    },
    async drain() {
      await executor?.drain();
    },
    close() {
      executor?.close();
      for (const planning of managed) planning.close();
    },
  };
}

function isLive(source: Source): source is LiveSource {
  return "request" in source;
}
