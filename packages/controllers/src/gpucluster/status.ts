import { deepEqual } from "@muster/predicates";
import type { InputOf, View } from "@muster/predicates";
import { GPUCluster } from "@muster/readiness/rules";
import { actionOf, targetOf, timeOfWrite } from "../plan.js";
import type { ObjectChange } from "../plan.js";

export const statusFields = GPUCluster.select({
  status: {
    state: String,
    namespace: String,
    conditions: [
      {
        type: String,
        status: String,
        reason: String,
        message: String,
        lastTransitionTime: String,
        observedGeneration: Number,
      },
    ],
  },
});

/** Why the GPUCluster is not ready. */
export interface Complaint {
  readonly reason: "PrerequisiteNotMet" | "ReconcileFailed" | "OperandNotReady";
  readonly message: string;
}

const failurePrefixes = {
  create: "failed to create/update objects",
  update: "failed to create/update objects: failed to update resource",
  delete: "failed to delete k8s objects",
} as const;

/** The first of these changes that the API server refuses, in the GPU Operator's words. */
export function firstRefusal(changes: readonly ObjectChange[], view: View): string | undefined {
  for (const { target, write } of changes) {
    const answer = view.refusal(target.kind, target);
    if (answer !== undefined) return `${failurePrefixes[actionOf(write)]}: ${answer}`;
  }
  return undefined;
}

/** In the GPU Operator's format, where the explanation is on `Error`. Unlike there, it is one write. */
export function statusChanges(
  cluster: InputOf<typeof statusFields>,
  namespace: string,
  complaint: Complaint | undefined,
): ObjectChange[] {
  const own = complaint
    ? [
        { type: "Ready", status: "False", reason: "Error", message: "" },
        { type: "Error", status: "True", ...complaint },
      ]
    : [
        {
          type: "Ready",
          status: "True",
          reason: "Reconciled",
          message: "All resources have been successfully reconciled",
        },
        { type: "Error", status: "False", reason: "Ready", message: "" },
      ];
  const earlier = cluster.status.conditions;
  const conditions = [
    ...own.map((condition) => {
      const unchanged = earlier.find(({ type, status }) => type === condition.type && status === condition.status);
      return { ...condition, lastTransitionTime: unchanged?.lastTransitionTime ?? timeOfWrite };
    }),
    ...earlier.filter(({ type }) => !own.some((condition) => condition.type === type)),
  ];
  const status = { state: complaint ? "notReady" : "ready", namespace, conditions };
  if (deepEqual(cluster.status, status)) return [];
  return [
    {
      target: targetOf(GPUCluster, cluster),
      write: { type: "patch", uid: cluster.metadata.uid, patch: { status }, subresource: "status" },
      summary: complaint ? `status: ${complaint.message}` : "status: ready",
    },
  ];
}
