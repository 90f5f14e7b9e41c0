import { combine } from "@muster/predicates";
import { judge } from "../core/judge.js";
import type { Judged, ReadinessView } from "../core/judge.js";
import type { Finding } from "../core/verdict.js";
import { Deployment } from "../kubernetes/kinds.js";
import { gpuClusterStates, gpuClusterSwitches, waitingForOperands } from "./gpu-cluster-states.js";
import { GPUCluster } from "./kinds.js";
import { byStates } from "./owner.js";
import { activePolicy, besidePolicy, conflictWith } from "./rivals.js";
import { statusFields, withClaim } from "./status.js";

const clusterFields = combine(gpuClusterSwitches, GPUCluster.select({ status: statusFields }));

/**
 * The reason while nothing is amiss but the controller Deployment's `observedGeneration`. The GPU Operator raises
 * that generation on every pass, so a watcher should report this only once it has lasted a few seconds.
 * A rule cannot wait for that itself: no field says when a generation began.
 */
export const controllerCatchingUp = "ControllerCatchingUp";

export const gpuClusterJudge = judge(
  clusterFields,
  (cluster, view) => withClaim(judgeCluster(cluster, view), cluster.status),
  { topLevel: true },
);

function judgeCluster(cluster: Judged<typeof clusterFields>, view: ReadinessView): Finding {
  const policy = activePolicy(view);
  if (policy) return conflictWith(policy, cluster, besidePolicy(policy));
  const states = gpuClusterStates(cluster, view);
  const finding = byStates(
    { status: cluster.status, states, reason: "OperandNotReady", waiting: waitingForOperands },
    view,
  );
  const lags = states.some(({ workloads }) =>
    workloads.some(({ kind, standing }) => kind === Deployment && standing === "unobserved"),
  );
  const onlyLags = lags && finding.state === "progressing" && finding.blockers?.length === 1;
  return onlyLags ? { ...finding, reason: controllerCatchingUp } : finding;
}
