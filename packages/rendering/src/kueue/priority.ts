import { parse, priorityClass } from "./input.js";
import type { Priority, PriorityClassRef } from "./types.js";

/** The classes that a set names. An empty name is none. */
export interface NamedClasses {
  /** From the set's label. */
  readonly workload: string | undefined;
  /** From its pod templates, the leader's first. */
  readonly pods: readonly (string | undefined)[];
}

/** Objects of other kinds than the two of priority classes are passed over. */
export function workloadPriority(named: NamedClasses, objects: readonly { readonly kind: string }[]): Priority {
  const kind = named.workload ? "WorkloadPriorityClass" : "PriorityClass";
  const classes = objects
    .filter((object) => object.kind === kind)
    .map((object) => parse(priorityClass, object, kind))
    .map(({ metadata, value = 0, globalDefault }) => ({ name: metadata.name, value, globalDefault }));
  const [byDefault] = classes.filter(({ globalDefault }) => globalDefault).sort((a, b) => a.value - b.value);

  const name = [named.workload, ...named.pods, byDefault?.name].find(Boolean);
  if (name === undefined) return { priority: 0 };
  const priorityClassRef: PriorityClassRef =
    kind === "PriorityClass" ? { group: "scheduling.k8s.io", kind, name } : { group: "kueue.x-k8s.io", kind, name };
  const found = classes.find((candidate) => candidate.name === name);
  return { priorityClassRef, ...(found && { priority: found.value }) };
}
