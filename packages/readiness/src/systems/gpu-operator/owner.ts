import {
  blockedBy,
  explainedBy,
  failing,
  gatherWarnings,
  ifVisible,
  isReady,
  joined,
  overruledBy,
  progressing,
  quoted,
  ready,
} from "../../authoring.js";
import type { Finding, ReadinessView, Verdict } from "../../authoring.js";
import { differences, stoppedOperator } from "./applied-spec.js";
import { pausedNode } from "./node-stack.js";
import { hasGpuNodes, isPaused, nodeLabels, pausedNodes } from "./nodes.js";
import type { LabelledNode } from "./nodes.js";
import { operatorError, operatorLogs, usualNamespace } from "./status.js";
import type { OperatorStatus } from "./status.js";
import { workloadVerdict } from "./workload-verdict.js";
import { isInPlace } from "./workloads.js";
import type { OperandState, Workload } from "./workloads.js";

/** What differs between the three kinds that keep operands. */
export interface Owner {
  readonly status: OperatorStatus;
  /** The enabled ones. */
  readonly states: readonly OperandState[];
  readonly reason: string;
  /** The message, given the names of the states that block. */
  readonly waiting: (stateNames: readonly string[]) => string;
  /** Which GPU nodes are its concern. By default, all. */
  readonly covers?: (node: LabelledNode) => boolean;
  /** The workloads that it still has of disabled states. */
  readonly disabled?: readonly Workload[];
  /** Muster's own controller may reconcile it, with the GPU Operator scaled to zero. */
  readonly hasStandIn?: true;
  /** Blockers that belong to no state. */
  readonly others?: readonly Verdict[];
}

/** Ready when every enabled state's workloads are those of its spec and are up, and no GPU node keeps one paused. */
export function byStates(owner: Owner, view: ReadinessView): Finding {
  const { status, states, covers = () => true, disabled = [], others = [] } = owner;
  const workloads = states.flatMap((state) => state.workloads);
  const paused = view.list(nodeLabels, pausedNodes).filter(covers);
  // The MPS daemon shares the device plugin's label, and is not meant for most nodes.
  const pauses = (node: LabelledNode, { role }: Workload): boolean =>
    role !== undefined && role !== "mpsDaemon" && isPaused(node, role);
  const down = workloads.filter((workload) => !isUp(workload, view));
  const blocks = (workload: Workload): boolean =>
    down.includes(workload) || paused.some((node) => pauses(node, workload));
  const blocking = states.filter((state) => state.workloads.some(blocks)).map(({ name }) => name);

  const error = operatorError(status, "ReconcileFailed");
  const unapplied = differences(states, disabled, view);
  const warnings = workloadWarnings(workloads, view);
  const waits = blocking.length + others.length > 0;
  if (!waits && error === undefined && unapplied.length === 0) {
    const remark = hasGpuNodes(view) === false && "no node has a GPU";
    return ready("OperandsReady", joined("; ", "All operands are ready", remark), { warnings });
  }

  const home = status.namespace ?? workloads.find(({ namespace }) => namespace)?.namespace ?? usualNamespace;
  const blockersAmong = (some: readonly Workload[]): Verdict[] => [
    ...some.map((workload) => workloadVerdict(workload, home, view)),
    ...paused
      .filter((node) => workloads.some((workload) => pauses(node, workload)))
      .map((node) => pausedNode(view, node)),
    ...others,
  ];
  if (error === undefined && unapplied.length === 0) {
    const blockers = blockersAmong(down);
    const heldBy = blockers.every(({ overruled }) => overruled) ? overruledBy : blockedBy;
    return heldBy(blockers, owner.reason, owner.waiting(blocking), { warnings });
  }

  // What the operator has not created is missing for the same reason, and is not to blame.
  const blockers = blockersAmong(down.filter(({ standing }) => standing !== "missing"));
  const waiting = waits && owner.waiting(blocking);
  if (error !== undefined) {
    // The operator often loses a race for an update, and wins the next.
    const state = error.includes("the object has been modified") ? progressing : failing;
    return explainedBy(state("ReconcileFailed", joined("; ", waiting, error), { atFault: true, warnings }), blockers);
  }
  const stopped = stoppedOperator(home, view);
  const operator = stopped && !(owner.hasStandIn && stopped.reason === "ScaledToZero") ? [stopped] : [];
  const message = joined("; ", waiting, quoted(`spec not yet applied: ${unapplied.join("; ")}`));
  const details = { atFault: operator.length === 0, hint: operatorLogs(home), warnings };
  return explainedBy(progressing("SpecNotApplied", message, details), [...operator, ...blockers]);
}

/** The operator reads only counters. The workload's own rule also reads its pods, which outrank them. */
function isUp(workload: Workload, view: ReadinessView): boolean {
  if (!isInPlace(workload)) return false;
  const own = view.verdict(workload.kind, workload.name, workload.namespace);
  return own !== undefined && isReady(own);
}

/** The operands that every GPU node should get. */
const everywhere = new Set(["driver", "devicePlugin", "draPlugin"]);

function workloadWarnings(workloads: readonly Workload[], view: ReadinessView): string[] {
  const inPlace = workloads.filter(isInPlace);
  // The operator calls a DaemonSet without pods ready, also when deploy labels were never set.
  const idle = inPlace
    .filter(({ role = "", counters }) => everywhere.has(role) && counters?.desiredNumberScheduled === 0)
    .filter(() => hasGpuNodes(view))
    .map(({ name }) => ({ warnings: [`DaemonSet/${name} matches none of the GPU nodes`] }));
  return gatherWarnings([
    ...idle,
    ...inPlace.map(({ kind, name, namespace }) => ifVisible(() => view.verdict(kind, name, namespace))),
  ]);
}
