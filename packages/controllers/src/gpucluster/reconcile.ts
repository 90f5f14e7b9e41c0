import { combine } from "@muster/predicates";
import type { InputOf, Rule, View } from "@muster/predicates";
import {
  activePolicy,
  besidePolicy,
  GPUCluster,
  gpuClusterStates,
  gpuClusterSwitches,
  waitingForOperands,
} from "@muster/readiness/rules";
import { Namespace } from "../kinds.js";
import { targetOf } from "../plan.js";
import type { ObjectChange, Note, Plan } from "../plan.js";
import type { Settings } from "../settings.js";
import { finalizer } from "./kinds.js";
import { planState } from "./operands.js";
import { leftBehind, prune, stateOf, surplusOf, untilGone } from "./prune.js";
import { firstRefusal, statusChanges, statusFields } from "./status.js";
import type { Complaint } from "./status.js";
import { lifecycleFields, teardown } from "./teardown.js";
import { operandNamespaceOf, specFields } from "./wanted.js";
import type { Wanted, WantedState } from "./wanted.js";

export const clusterFields = combine(combine(lifecycleFields, specFields), combine(gpuClusterSwitches, statusFields));
type Cluster = InputOf<typeof clusterFields>;

export interface Reconciler {
  readonly settings: Settings["gpucluster"];
  readonly wanted: Rule<Wanted>;
}

/** One GPUCluster: its finalizer, then its operands and what its status should say of them. */
export function reconcile(cluster: Cluster, reconciler: Reconciler, view: View): Plan {
  const namespace = operandNamespaceOf(cluster, reconciler.settings);
  const { uid, deletionTimestamp, finalizers } = cluster.metadata;
  if (deletionTimestamp !== undefined) return teardown(cluster, namespace, view);

  const plan = planWhileAlive(cluster, namespace, reconciler, view);
  if (finalizers.includes(finalizer)) return plan;
  const protect: ObjectChange = {
    target: targetOf(GPUCluster, cluster),
    write: { type: "patch", uid, patch: { metadata: { finalizers: [...finalizers, finalizer] } } },
    summary: "add the finalizer",
  };
  return { ...plan, changes: [protect, ...holding(plan.changes, "the GPUCluster gets its finalizer first")] };
}

function planWhileAlive(cluster: Cluster, namespace: string, { settings, wanted: rule }: Reconciler, view: View): Plan {
  const refuse = (complaint: Complaint): Plan => ({
    changes: statusChanges(cluster, namespace, complaint),
    notes: [complaint],
  });

  const policy = activePolicy(view);
  if (policy) return refuse({ reason: "PrerequisiteNotMet", message: besidePolicy(policy) });

  const wanted = view.result(rule, cluster.metadata.name) ?? { type: "pending" };
  switch (wanted.type) {
    case "pending":
      return { changes: [], notes: [] };
    case "unreadable":
      return { changes: [], notes: [{ reason: "CannotSee", message: wanted.message }] };
    case "invalid":
      return refuse({ reason: "ReconcileFailed", message: `invalid spec: ${wanted.message}` });
    case "rendered": {
      const { changes, notes } = planStates(cluster, namespace, wanted.states, settings.adopt, view);
      return { changes, notes: [...notes, ...ignoring(wanted.unknownFields)] };
    }
  }
}

function planStates(
  cluster: Cluster,
  namespace: string,
  wanted: readonly WantedState[],
  adopt: boolean,
  view: View,
): Plan {
  const surplus = surplusOf(cluster, wanted, view);
  const behind = leftBehind(surplus, namespace);
  const prepare = prepareNamespace(namespace, view);
  const held = prepare.length > 0 ? `Namespace/${namespace} comes first` : untilGone(behind[0]);
  const counted = gpuClusterStates(cluster, view);

  const states = wanted.map((state) => {
    const { name } = state;
    const { inPlace, error, notes, ...plan } = planState(state, { cluster, adopt }, view);
    const left = surplus.filter((existing) => stateOf(existing) === name);
    const changes = [...holding(plan.changes, held), ...prune(left, behind, namespace)];
    const ready = !state.enabled || (inPlace && counted.some((other) => other.name === name && other.ready));
    const failure = failed(name, error);
    // The executor has its own note on a refusal.
    const complaint = failure ?? failed(name, firstRefusal(changes, view));
    return { name, ready, changes, complaint, notes: failure ? [failure, ...notes] : notes };
  });

  const notReady = states.filter(({ ready }) => !ready).map(({ name }) => name);
  const complaint = states.find((state) => state.complaint)?.complaint ?? waitingFor(notReady);
  return {
    changes: [...prepare, ...states.flatMap(({ changes }) => changes), ...statusChanges(cluster, namespace, complaint)],
    notes: states.flatMap(({ notes }) => notes),
  };
}

function failed(state: string, error: string | undefined): Complaint | undefined {
  return error === undefined
    ? undefined
    : { reason: "ReconcileFailed", message: `Error syncing state ${state}: ${error}` };
}

function waitingFor(states: readonly string[]): Complaint | undefined {
  return states.length === 0 ? undefined : { reason: "OperandNotReady", message: waitingForOperands(states) };
}

const adminAccess = "resource.kubernetes.io/admin-access";
const namespaceFields = Namespace.select({ metadata: { labels: { [adminAccess]: String } } });

/** Without the label the API server refuses the operands' claim templates. Neither it nor the namespace is ever removed. */
function prepareNamespace(name: string, view: View): ObjectChange[] {
  const existing = view.get(namespaceFields, name);
  if (existing?.metadata.labels[adminAccess] === "true") return [];
  const labels = { [adminAccess]: "true" };
  const object = { apiVersion: "v1", kind: Namespace.kind, metadata: { name, labels } };
  return [
    {
      target: targetOf(Namespace, object),
      write: existing
        ? { type: "patch", uid: existing.metadata.uid, patch: { metadata: { labels } } }
        : { type: "create", object },
      summary: "the operands need admin access to GPUs",
    },
  ];
}

function holding(changes: readonly ObjectChange[], reason: string | undefined): ObjectChange[] {
  return changes.map((change) => ({ ...change, held: reason ?? change.held }));
}

function ignoring(fields: readonly string[]): Note[] {
  return fields.length === 0
    ? []
    : [{ reason: "UnknownFields", message: `Muster does not know, and ignores, ${fields.join(", ")}` }];
}

export const reconcileReads = [namespaceFields];
