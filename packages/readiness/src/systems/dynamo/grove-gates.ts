import { byType, counter } from "@muster/predicates";
import type { InputOf } from "@muster/predicates";
import { unobserved } from "../../authoring.js";
import { PodClique, PodCliqueScalingGroup } from "../grove/kinds.js";

const metadata = {
  generation: Number,
  deletionTimestamp: String,
  ownerReferences: [{ uid: String, controller: Boolean }],
} as const;
const counters = {
  observedGeneration: Number,
  replicas: counter,
  updatedReplicas: counter,
  scheduledReplicas: counter,
} as const;
const condition = { status: String, reason: String, message: String } as const;

export const cliqueGateFields = PodClique.select({
  metadata,
  spec: { replicas: Number },
  status: {
    ...counters,
    readyReplicas: counter,
    scheduleGatedReplicas: counter,
    conditions: byType({ PodCliqueScheduled: condition }),
  },
});

export const groupGateFields = PodCliqueScalingGroup.select({
  metadata,
  spec: { replicas: Number },
  status: { ...counters, availableReplicas: counter, conditions: byType({ MinAvailableBreached: condition }) },
});

export type GroveChild = InputOf<typeof cliqueGateFields> | InputOf<typeof groupGateFields>;

/** Why a component is not ready, in Dynamo's words. */
export interface ClosedGate {
  readonly reason: "some_resources_are_not_ready" | "insufficient_capacity" | "updating" | "pods_not_ready";
  readonly detail: string;
}

export const notFound: ClosedGate = { reason: "some_resources_are_not_ready", detail: "resource not found" };

/** Dynamo's gates for the one PodClique or PodCliqueScalingGroup of a component, in its order. A surplus fails too. */
export function closedGate(child: GroveChild): ClosedGate | undefined {
  const { spec, status } = child;
  const pending = (detail: string): ClosedGate => ({ reason: "some_resources_are_not_ready", detail });
  if (child.metadata.deletionTimestamp !== undefined) return pending("resource is being deleted");
  if (status.observedGeneration === undefined) return pending("observedGeneration is nil");
  const behind = unobserved(child);
  if (behind) return pending(behind.message);

  const desired = spec.replicas ?? 1;
  const [noun, serving] =
    "readyReplicas" in status ? ["ready", status.readyReplicas] : ["available", status.availableReplicas];
  if (desired === 0 || [status.replicas, status.updatedReplicas, serving].every((count) => count === desired))
    return undefined;

  const unscheduled = schedulingShortfall(status, desired);
  if (unscheduled !== undefined) return { reason: "insufficient_capacity", detail: unscheduled };
  if (status.updatedReplicas !== desired)
    return { reason: "updating", detail: `desired=${desired}, updated=${status.updatedReplicas}` };
  if (status.replicas !== desired) {
    return { reason: "updating", detail: `performing rolling update: desired=${desired}, replicas=${status.replicas}` };
  }
  return { reason: "pods_not_ready", detail: `scheduled but ${noun}=${serving}/${desired}` };
}

function schedulingShortfall(status: GroveChild["status"], desired: number): string | undefined {
  if ("readyReplicas" in status) {
    if (status.scheduleGatedReplicas > 0) return `schedule-gated replicas: ${status.scheduleGatedReplicas}`;
    const { status: scheduled, reason, message = "" } = status.conditions.PodCliqueScheduled ?? {};
    if (scheduled === "False" && reason === "InsufficientScheduledPods")
      return `scheduling condition ${reason}: ${message}`;
  } else {
    // False is right: the Grove releases that give this reason do not count it as a breach.
    const { status: breached, reason, message = "" } = status.conditions.MinAvailableBreached ?? {};
    if (breached === "False" && reason === "InsufficientScheduledPodCliqueScalingGroupReplicas") {
      return `min-available breached (${reason}): ${message}`;
    }
  }
  const { scheduledReplicas } = status;
  return scheduledReplicas > 0 && scheduledReplicas < desired
    ? `insufficient scheduled replicas: scheduled=${scheduledReplicas}/${desired}`
    : undefined;
}

export const groveGatesReads = [cliqueGateFields, groupGateFields];
