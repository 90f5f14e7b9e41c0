import type { Identity, InputOf, View } from "@muster/predicates";
import { compareTimes, failing, refOf, verdictOn } from "../../authoring.js";
import type { Finding } from "../../authoring.js";
import { ClusterPolicy, GPUCluster } from "./kinds.js";

const policyFields = ClusterPolicy.select({
  metadata: { generation: Number, creationTimestamp: String },
  spec: { driver: { useNvidiaDriverCRD: Boolean } },
});
const clusterFields = GPUCluster.select({ metadata: { generation: Number } });

/** The ClusterPolicy that the operator reconciles: the oldest, and of equally old ones the first by name. */
export function activePolicy(view: View): InputOf<typeof policyFields> | undefined {
  return view
    .list(policyFields)
    .sort((a, b) => compareTimes(a.metadata.creationTimestamp, b.metadata.creationTimestamp))[0];
}

/** The message of a GPUCluster's `PrerequisiteNotMet` condition. */
export function besidePolicy({ metadata }: Identity): string {
  return `A ClusterPolicy CR "${metadata.name}" exists; a ClusterPolicy CR and GPUCluster CR may not exist at the same time`;
}

export function anyGpuCluster(view: View): InputOf<typeof clusterFields> | undefined {
  return view.list(clusterFields)[0];
}

/** Each of the two blames the other. The other's verdict is made here, since asking for it would go in a circle. */
export function conflictWith(rival: InputOf<typeof clusterFields>, own: Identity, message: string): Finding {
  const advice = "Delete one of the two: keep the GPUCluster for DRA, or the ClusterPolicy for the device plugin";
  const blame = failing("PrerequisiteNotMet", `may not exist beside ${own.kind}/${own.metadata.name}`, {
    hint: { advice },
  });
  return failing("PrerequisiteNotMet", message, {
    blockers: [verdictOn(refOf(rival), blame, rival.metadata.generation)],
  });
}

export const rivalsReads = [policyFields, clusterFields];
