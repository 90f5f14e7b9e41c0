// Only the plugin can release a claim's devices, so it must outlive the operands that hold claims.
// Once they are gone the finalizer comes off, and garbage collection takes the rest.
import { controlledBy, keyOf } from "@muster/predicates";
import type { Address, InputOf, View } from "@muster/predicates";
import { DaemonSet, GPUCluster, gpuOperands } from "@muster/readiness/rules";
import { nothingToDo, targetOf } from "../plan.js";
import type { ObjectChange, Plan } from "../plan.js";
import { finalizer } from "./kinds.js";

export const lifecycleFields = GPUCluster.select({ metadata: { deletionTimestamp: String, finalizers: [String] } });

const setFields = DaemonSet.select({
  metadata: { deletionTimestamp: String, ownerReferences: [{ uid: String, controller: Boolean }] },
  spec: { template: { spec: { resourceClaims: [{ name: String }] } } },
});
type OperandSet = InputOf<typeof setFields>;

const consumerNames = Object.values(gpuOperands).flatMap(({ name, claims }) => (claims ? [name] : []));

export function teardown(cluster: InputOf<typeof lifecycleFields>, namespace: string, view: View): Plan {
  const { uid, finalizers } = cluster.metadata;
  // With `--cascade=orphan` the operands are to stay. The garbage collector disowns them, and then takes this off.
  if (!finalizers.includes(finalizer) || finalizers.includes("orphan")) return nothingToDo;

  // The cache may lack a DaemonSet that was just made, or not know yet that one was disowned. So the server decides.
  const cached = new Map(view.list(setFields, controlledBy(cluster)).map((set) => [keyOf(set.metadata), set]));
  const addresses = new Map<string, Address>([
    ...consumerNames.map((name) => [keyOf({ namespace, name }), { namespace, name }] as const),
    ...[...cached].map(([key, { metadata }]) => [key, metadata] as const),
  ]);
  // An answer from before the teardown began would not do.
  const reads = [...addresses.values()].map((address) => view.live(DaemonSet, address, `teardown of ${uid}`));
  const failure = reads.find((read) => read.state === "failed");
  if (failure)
    return { changes: [], notes: [{ reason: "CannotSee", message: `cannot read DaemonSets: ${failure.message}` }] };
  if (reads.some(({ state }) => state === "pending")) return nothingToDo;

  const consumers = reads
    .flatMap((read) => (read.state === "found" ? [setFields.project(read.object)] : []))
    .filter(({ metadata }) => metadata.ownerReferences.some((owner) => owner.controller && owner.uid === uid))
    .filter(({ spec }) => spec.template.spec.resourceClaims.length > 0);
  if (consumers.length === 0) {
    const write = { type: "delete", uid, releasing: finalizer } as const;
    return {
      changes: [{ target: targetOf(GPUCluster, cluster), write, summary: "no operand holds a claim any more" }],
      notes: [],
    };
  }
  const names = consumers.map(({ metadata }) => metadata.name).sort();
  const message = `Waiting for ResourceClaim-consuming DaemonSet(s) to terminate: ${names.join(", ")}`;
  return {
    changes: consumers.filter(({ metadata }) => metadata.deletionTimestamp === undefined).map(drain),
    notes: [{ reason: "DrainingClaimConsumers", message, announce: "Normal" }],
  };
}

/** In the foreground, so that the DaemonSet is there for as long as any of its pods. */
function drain(set: OperandSet): ObjectChange {
  return {
    target: targetOf(DaemonSet, set),
    write: { type: "delete", uid: set.metadata.uid, propagation: "Foreground" },
    summary: "its pods must release their claims before the plugin goes",
  };
}

export const teardownReads = [lifecycleFields, setFields];
