// A pod template as somebody wrote it: what it asks of a node, and what in it only a scheduler can weigh.
import { amountOf, isRecord, MalformedError } from "@muster/predicates";
import { Pod } from "../kubernetes/kinds.js";
import { podShapeOf, shapeFields } from "../kubernetes/room.js";
import type { PodShape } from "../kubernetes/room.js";
import { fieldAt, textAt } from "../rollouts/source.js";
import { listAt } from "./demand.js";
import type { PodSet } from "./demand.js";
import type { PlannedPods, Remark } from "./steps.js";

const podFields = Pod.select({ spec: shapeFields });

export function shapeOfSpec(spec: unknown): PodShape {
  try {
    const pod = { apiVersion: "v1", kind: Pod.kind, metadata: { name: "template" }, spec };
    return podShapeOf(podFields.project(pod).spec);
  } catch (cause) {
    throw cause instanceof MalformedError ? new TypeError(`in a pod template, ${cause.problem}`, { cause }) : cause;
  }
}

/** Throws for a template that an API server would refuse, and that would otherwise seem to ask for less than it means. */
export function plannedPods(pods: PodSet): PlannedPods {
  const spec = fieldAt(pods.template, "spec");
  const shape = shapeOfSpec(spec);
  if (listAt(spec, "containers").length === 0) throw new TypeError("a pod template has no containers");
  for (const owner of [spec, ...containersOf(spec)]) {
    const resources = fieldAt(owner, "resources");
    for (const [part, quantities] of Object.entries(isRecord(resources) ? resources : {})) {
      if (part === "claims") continue;
      if (part !== "limits" && part !== "requests")
        throw new TypeError(`resources.${part} must be under limits or requests`);
      for (const [name, quantity] of Object.entries(isRecord(quantities) ? quantities : {})) {
        if (quantity === null || amountOf(quantity) >= 0) continue;
        throw new TypeError(`${JSON.stringify(quantity)} is no quantity of ${name}`);
      }
    }
  }
  return { ...pods, ...shape };
}

function containersOf(spec: unknown): unknown[] {
  return [...listAt(spec, "containers"), ...listAt(spec, "initContainers")];
}

export function doubtsAbout({ template }: PodSet): Remark[] {
  const spec = fieldAt(template, "spec");
  const requires = (affinity: string): boolean =>
    listAt(spec, "affinity", affinity, "requiredDuringSchedulingIgnoredDuringExecution").length > 0;
  const ports = containersOf(spec).flatMap((container) => listAt(container, "ports"));
  const spreads = listAt(spec, "topologySpreadConstraints");
  const scheduler = textAt(spec, "schedulerName") ?? "";
  return [
    requires("podAffinity") && "its pod affinity",
    requires("podAntiAffinity") && "its pod anti-affinity",
    spreads.some((spread) => textAt(spread, "whenUnsatisfiable") !== "ScheduleAnyway") && "its topology spread",
    ports.some((port) => fieldAt(port, "hostPort") ?? fieldAt(spec, "hostNetwork")) && "its host ports",
    listAt(spec, "schedulingGates").length > 0 && "its scheduling gates",
    Boolean(textAt(spec, "nodeName")) && "its nodeName",
    !["", "default-scheduler"].includes(scheduler) && `the queues and rules of the scheduler ${scheduler}`,
  ].flatMap((what) => (what ? [{ fits: "unknown", text: `preflight does not weigh ${what}` }] : []));
}

/**
 * Whether the stored template has all that the written one sets. It may have more, which the API server defaulted.
 * Unless it is `whole`, a field that it lacks proves nothing.
 */
export function hasAllOf(stored: unknown, written: unknown, whole: boolean): boolean {
  if (written === undefined || written === null) return true;
  if (Array.isArray(written)) {
    if (!Array.isArray(stored)) return !whole || written.length === 0;
    return stored.length === written.length && written.every((item, at) => hasAllOf(stored[at], item, whole));
  }
  if (isRecord(written))
    return Object.keys(written).every((key) => hasAllOf(fieldAt(stored, key), written[key], whole));
  // Go leaves out empty values, and writes 0.5 as 500m.
  if (stored === undefined) return !whole || !written;
  return stored === written || amountOf(stored) === amountOf(written);
}

/** The names under every `limits` and `requests`, wherever a kind keeps those. */
export function resourcesNamedIn(value: unknown): string[] {
  if (Array.isArray(value)) return value.flatMap(resourcesNamedIn);
  return Object.entries(isRecord(value) ? value : {}).flatMap(([key, inner]) =>
    (key === "limits" || key === "requests") && isRecord(inner) ? Object.keys(inner) : resourcesNamedIn(inner),
  );
}
