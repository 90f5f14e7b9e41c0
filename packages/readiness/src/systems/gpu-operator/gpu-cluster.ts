import { combine, optional } from "@muster/predicates";
import { judge } from "../../authoring.js";
import type { Finding, Judged, ReadinessView } from "../../authoring.js";
import { Deployment } from "../../kubernetes/kinds.js";
import { imageOf, imageSpec } from "./applied-spec.js";
import { gpuClusterStates, gpuClusterSwitches, optionalWorkloads, waitingForOperands } from "./gpu-cluster-states.js";
import { GPUCluster } from "./kinds.js";
import { byStates } from "./owner.js";
import { activePolicy, besidePolicy, conflictWith } from "./rivals.js";
import { statusFields, withClaim } from "./status.js";
import { teardown } from "./teardown.js";
import { daemonSetsOf, deploymentsOf } from "./workloads.js";
import type { WantedImage } from "./workloads.js";

const clusterFields = combine(
  gpuClusterSwitches,
  GPUCluster.select({
    spec: { draDriver: imageSpec, dcgm: imageSpec, dcgmExporter: optional(imageSpec) },
    status: statusFields,
  }),
);

export const gpuClusterJudge = judge(
  clusterFields,
  (cluster, view) =>
    cluster.metadata.deletionTimestamp === undefined
      ? withClaim(judgeCluster(cluster, view), cluster.status)
      : teardown(cluster, view),
  { topLevel: true, judgesPods: true, judgesDeletion: true },
);

function judgeCluster(cluster: Judged<typeof clusterFields>, view: ReadinessView): Finding {
  const policy = activePolicy(view);
  if (policy) return conflictWith(policy, cluster, besidePolicy(policy));
  const { spec, status } = cluster;
  const images: Readonly<Record<string, readonly WantedImage[]>> = {
    "state-dra-driver": imageOf(spec.draDriver),
    "state-dcgm": imageOf(spec.dcgm),
    "state-dcgm-exporter": spec.dcgmExporter ? imageOf(spec.dcgmExporter) : [],
  };
  const states = gpuClusterStates(cluster, view).map((state) => ({ ...state, images: images[state.name] }));
  const wanted = new Set(states.flatMap(({ workloads }) => workloads.map(({ name }) => name)));
  const disabled = [...daemonSetsOf(cluster, view), ...deploymentsOf(cluster, view)].filter(
    ({ name }) => optionalWorkloads.includes(name) && !wanted.has(name),
  );
  const finding = byStates(
    { status, states, disabled, hasStandIn: true, reason: "OperandNotReady", waiting: waitingForOperands },
    view,
  );
  const lags = states.some(({ workloads }) =>
    workloads.some(({ kind, standing }) => kind === Deployment && standing === "unobserved"),
  );
  const onlyLags =
    lags && finding.reason === "OperandNotReady" && finding.state === "progressing" && finding.blockers?.length === 1;
  // The GPU Operator raises its controller Deployment's generation on every pass, and no field says when it did.
  return onlyLags ? { ...finding, reason: "ControllerCatchingUp", mayBeLag: true } : finding;
}
