// `@muster/engine/control`. Load it before any cluster starts, so that caches keep the fields that planners read.
import { controllerNames, controllers } from "@muster/controllers";
import type { Controller, ControllerName, Policy } from "@muster/controllers";
import type { LiveSource, Source } from "@muster/kube";
import { entry } from "@muster/predicates";
import type { ClusterParts, ClusterPlan, Control, PlanFilter } from "../control.js";
import { Executor } from "./executor.js";
import type { WritePermit } from "./gate.js";
import { Planning } from "./planning.js";
import { preview } from "./preview.js";
import type { SubjectPlan } from "./subject-plan.js";

export interface ControlOptions {
  readonly policy: Policy;
  /** Without it the managed controllers only plan, so that their refusals show in explanations. */
  readonly writes: boolean;
  readonly permit?: WritePermit;
  readonly factories?: typeof controllers;
}

export function createControl(
  { policy, writes, permit, factories = controllers }: ControlOptions,
  parts: ClusterParts,
): Control {
  const { source, store } = parts;
  const made = new Map<ControllerName, Controller>();
  const controllerOf = (name: ControllerName): Controller => entry(made, name, () => factories[name](policy.settings));
  const executor =
    writes && policy.manage.length > 0 && isLive(source)
      ? new Executor(parts, source, policy.writesPerSecond, permit)
      : undefined;

  function onPlan(plan: SubjectPlan): void {
    store.notices.post(plan, plan.notes(plan.plan.notes.map(({ message }) => message)));
    executor?.take(plan);
  }
  const managed = policy.manage.map((name) => new Planning(name, controllerOf(name), { ...parts, onPlan }));

  async function planOf(name: ControllerName, { namespace }: PlanFilter, signal: AbortSignal): Promise<ClusterPlan> {
    const planning = new Planning(name, controllerOf(name), { ...parts, namespace });
    const options = { ...parts, namespace, managed: policy.manage.includes(name) };
    try {
      return await preview(planning, { ...options, troubleWith: (target) => executor?.troubleWith(target) }, signal);
    } finally {
      planning.close();
    }
  }

  return {
    async plan(filter, signal) {
      const names = controllerNames.filter((name) => !filter.controllers?.length || filter.controllers.includes(name));
      const plans = await Promise.all(names.map((name) => planOf(name, filter, signal)));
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
