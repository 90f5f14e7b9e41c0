import { combine } from "@muster/predicates";
import { judge } from "../../authoring.js";
import type { Finding, Judged, ReadinessView } from "../../authoring.js";
import { Deployment } from "../../kubernetes/kinds.js";
import { gpuClusterStates, gpuClusterSwitches, waitingForOperands } from "./gpu-cluster-states.js";
import { GPUCluster } from "./kinds.js";
import { byStates } from "./owner.js";
import { activePolicy, besidePolicy, conflictWith } from "./rivals.js";
import { statusFields, withClaim } from "./status.js";

const clusterFields = combine(gpuClusterSwitches, GPUCluster.select({ status: statusFields }));

export const gpuClusterJudge = judge(
  clusterFields,
  (cluster, view) => withClaim(judgeCluster(cluster, view), cluster.status),
  { topLevel: true, judgesPods: true },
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
  // The GPU Operator raises its controller Deployment's generation on every pass, and no field says when it did.
  return onlyLags ? { ...finding, reason: "ControllerCatchingUp", mayBeLag: true } : finding;
}
