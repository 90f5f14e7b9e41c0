import type { PodLink, System } from "../core/judge.js";
import { clusterPolicyJudge } from "./cluster-policy.js";
import { crashBesideBrokenDriver } from "./crash-remark.js";
import { driverJudge } from "./driver.js";
import { gpuClusterJudge } from "./gpu-cluster.js";
import { behindStarvedNodes } from "./gpu-shortage.js";
import { behindEarlierLink } from "./operand-link.js";
import { operandPodFields, roleOfPod } from "./operands.js";

/** A pod is either a part of the GPU stack or a user of it, never both: that keeps the links free of circles. */
const gpuStackLink: PodLink = (pod, view) => {
  const operand = view.get(operandPodFields, pod.metadata.name);
  const role = operand && roleOfPod(operand);
  if (role) return behindEarlierLink(pod, operand, role, view);
  return behindStarvedNodes(pod, view) ?? crashBesideBrokenDriver(pod, view);
};

export const gpuOperator: System = {
  judges: [gpuClusterJudge, clusterPolicyJudge, driverJudge],
  podLinks: [gpuStackLink],
};
