import { blockedBy, explainedBy, failing, gatherWarnings, ifVisible, joined, ready } from "../../authoring.js";
import type { Finding, ReadinessView, Verdict } from "../../authoring.js";
import { pausedNode } from "./node-stack.js";
import { hasGpuNodes, isPaused, nodeLabels, pausedNodes } from "./nodes.js";
import type { LabelledNode } from "./nodes.js";
import { operatorError, usualNamespace } from "./status.js";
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
  /** Blockers that belong to no state. */
  readonly others?: readonly Verdict[];
}

/** Ready when every enabled state's workloads are in place and no GPU node keeps one of them paused. */
export function byStates(owner: Owner, view: ReadinessView): Finding {
  const { status, states, covers = () => true, others = [] } = owner;
  const workloads = states.flatMap((state) => state.workloads);
  const paused = view.list(nodeLabels, pausedNodes).filter(covers);
  // The MPS daemon shares the device plugin's label, and is not meant for most nodes.
  const pauses = (node: LabelledNode, { role }: Workload): boolean =>
    role !== undefined && role !== "mpsDaemon" && isPaused(node, role);
  const blocks = (workload: Workload): boolean => !isInPlace(workload) || paused.some((node) => pauses(node, workload));
  const blocking = states.filter((state) => state.workloads.some(blocks)).map(({ name }) => name);

  const error = operatorError(status, "ReconcileFailed");
  const warnings = [...(error === undefined ? [] : [error]), ...workloadWarnings(workloads, view)];
  if (blocking.length + others.length === 0) {
    const remark = hasGpuNodes(view) === false && "no node has a GPU";
    return ready("OperandsReady", joined("; ", "All operands are ready", remark), { warnings });
  }

  const home = status.namespace ?? workloads.find(({ namespace }) => namespace)?.namespace ?? usualNamespace;
  const blockersAmong = (some: readonly Workload[]): Verdict[] => [
    ...some.filter((workload) => !isInPlace(workload)).map((workload) => workloadVerdict(workload, home, view)),
    ...paused
      .filter((node) => workloads.some((workload) => pauses(node, workload)))
      .map((node) => pausedNode(view, node)),
    ...others,
  ];
  const message = owner.waiting(blocking);
  const present = workloads.filter(({ standing }) => standing !== "missing");
  if (error === undefined || present.length === workloads.length)
    return blockedBy(blockersAmong(workloads), owner.reason, message, { warnings });
  // What the operator could not create is missing for that reason, and is not to blame.
  const refused = failing("ReconcileFailed", `${message}; ${error}`, { atFault: true, warnings: warnings.slice(1) });
  return explainedBy(refused, blockersAmong(present));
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
