// Quota that a LeaderWorkerSet holds where it should not.
import { byType, ownedBy } from "@muster/predicates";
import type { InputOf, View } from "@muster/predicates";
import { Pod } from "../../kubernetes/kinds.js";
import { queueLabel, Workload } from "./kinds.js";
import type { GroupOfSet } from "./membership.js";

const holderFields = Workload.select({
  metadata: { ownerReferences: [{ kind: String }] },
  spec: { queueName: String },
  status: { conditions: byType({ QuotaReserved: { status: String }, Finished: { status: String } }) },
});

function holdsQuota({ status: { conditions } }: InputOf<typeof holderFields>): boolean {
  return conditions.QuotaReserved?.status === "True" && conditions.Finished?.status !== "True";
}

/** A Workload that holds quota cannot change queues. Kueue keeps trying, and adopts no new pod of the set meanwhile. */
export function queueMismatch(workload: string, { set }: GroupOfSet, view: View): string | undefined {
  const wanted = set.metadata.labels[queueLabel];
  const holder = view.get(holderFields, workload);
  if (!wanted || !holder || !holdsQuota(holder) || holder.spec.queueName === wanted) return undefined;
  return `holds quota in LocalQueue "${holder.spec.queueName ?? ""}", and cannot move to "${wanted}", which its set names`;
}

/** Kueue's StatefulSet integration makes a Workload for the StatefulSet too. It stays when the pods join their group's. */
export function unusedWorkloads(statefulSetUid: string, view: View): string[] {
  return view
    .list(holderFields, ownedBy({ metadata: { uid: statefulSetUid } }))
    .filter((holder) => holdsQuota(holder) && !holder.metadata.ownerReferences.some(({ kind }) => kind === Pod.kind))
    .map(({ metadata }) => metadata.name);
}

export const heldQuotaReads = [holderFields];
