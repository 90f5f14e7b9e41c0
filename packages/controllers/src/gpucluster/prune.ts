import { controlledBy, keyOf } from "@muster/predicates";
import type { Identity, View } from "@muster/predicates";
import { gpuOperands } from "@muster/readiness/rules";
import { stateLabel } from "@muster/rendering";
import { targetOf } from "../plan.js";
import type { ObjectChange } from "../plan.js";
import { fieldsOf, isWorkload, operandFields, titleOf } from "./kinds.js";
import type { Existing } from "./kinds.js";
import type { WantedState } from "./wanted.js";

/** What the GPUCluster controls and no longer calls for. A state that could not be rendered keeps all that it has. */
export function surplusOf(cluster: Identity, states: readonly WantedState[], view: View): Existing[] {
  const idOf = ({ kind, metadata }: Existing | WantedState["operands"][number]): string => `${kind} ${keyOf(metadata)}`;
  const wanted = new Set(states.flatMap(({ operands }) => operands.map(idOf)));
  const known = new Set<unknown>(states.filter(({ error }) => error === undefined).map(({ name }) => name));
  return operandFields
    .flatMap((fields) => view.list(fields, controlledBy(cluster)))
    .filter((existing) => known.has(stateOf(existing)) && !wanted.has(idOf(existing)));
}

export function stateOf({ metadata }: Existing): string | undefined {
  return metadata.labels[stateLabel];
}

/** The workloads that are left in an earlier operand namespace. Two plugins on one node would share its sockets. */
export function leftBehind(surplus: readonly Existing[], namespace: string): Existing[] {
  return surplus.filter((existing) => isWorkload(existing) && existing.metadata.namespace !== namespace);
}

export function prune(surplus: readonly Existing[], behind: readonly Existing[], namespace: string): ObjectChange[] {
  const isPlugin = ({ metadata }: Existing): boolean => metadata.name === gpuOperands.draPlugin.name;
  return surplus
    .filter(({ metadata }) => metadata.deletionTimestamp === undefined)
    .map((existing): ObjectChange => {
      const target = targetOf(fieldsOf(existing).kind, existing);
      const { uid } = existing.metadata;
      if (!behind.includes(existing)) {
        const summary = `${stateOf(existing) ?? ""} no longer calls for it`;
        return { target, write: { type: "delete", uid }, summary, held: untilGone(behind[0]) };
      }
      // As in a teardown: pods with claims hang in Terminating unless the plugin outlives them.
      const held = isPlugin(existing) ? untilGone(behind.find((other) => !isPlugin(other))) : undefined;
      const summary = `the operands move to ${namespace}`;
      return { target, write: { type: "delete", uid, propagation: "Foreground" }, summary, held };
    });
}

export function untilGone(workload: Existing | undefined): string | undefined {
  return workload && `${titleOf(workload)} in ${workload.metadata.namespace} must be gone first`;
}
