import { defineSystem, linkOrder } from "../../authoring.js";
import type { PodLink, System } from "../../authoring.js";
import { appliedSpecReads } from "./applied-spec.js";
import { clusterPolicyJudge } from "./cluster-policy.js";
import { crashBesideBrokenDriver } from "./crash-remark.js";
import { draPluginsReads, nvidiaDraPlugins } from "./dra-plugins.js";
import { driverJudge, driverReads } from "./driver.js";
import { gpuClusterStatesReads } from "./gpu-cluster-states.js";
import { gpuClusterJudge } from "./gpu-cluster.js";
import { behindStarvedNodes, gpuShortageReads } from "./gpu-shortage.js";
import { operandLogSignatures } from "./log-signatures.js";
import { nodesReads } from "./nodes.js";
import { behindEarlierLink } from "./operand-link.js";
import { operandPodFields, operandsReads, roleOfPod } from "./operands.js";
import { rivalsReads } from "./rivals.js";
import { behindToolkit } from "./runtime-link.js";
import { cudaTestFails, validationReads } from "./validation.js";
import { workloadsReads } from "./workloads.js";
import { gpuStackUnder, supportingPodsReads } from "./supporting-pods.js";

/** A pod is either a part of the GPU stack or a user of it, never both: that keeps the links free of circles. */
const gpuStackLink: PodLink = (pod, view) => {
  const operand = view.get(operandPodFields, pod.metadata.name);
  const role = operand && roleOfPod(operand);
  if (role) return behindEarlierLink(pod, operand, role, view);
  return behindStarvedNodes(pod, view) ?? behindToolkit(pod, view);
};

export const gpuOperator: System = defineSystem({
  name: "gpu-operator",
  judges: [gpuClusterJudge, clusterPolicyJudge, driverJudge],
  podLinks: [
    { order: linkOrder.nodeStack, link: gpuStackLink },
    { order: linkOrder.remarks, link: crashBesideBrokenDriver },
  ],
  nodeSignals: [cudaTestFails],
  draPlugins: [nvidiaDraPlugins],
  logSignatures: operandLogSignatures,
  supportingPods: [gpuStackUnder],
  reads: [
    appliedSpecReads,
    supportingPodsReads,
    draPluginsReads,
    driverReads,
    gpuClusterStatesReads,
    gpuShortageReads,
    nodesReads,
    operandsReads,
    rivalsReads,
    validationReads,
    workloadsReads,
  ],
});
