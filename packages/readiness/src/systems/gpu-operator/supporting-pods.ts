import { asksForGpus, gpuRequestFields } from "../../authoring.js";
import type { SupportingPods } from "../../authoring.js";
import { Pod } from "../../kubernetes/kinds.js";
import { operandPodFields, operandPodsOn } from "./operands.js";

const podFields = Pod.select({ spec: { ...gpuRequestFields, nodeName: String } });

/** A new driver that comes up well can still break the models above it. */
export const gpuStackUnder: SupportingPods = ({ metadata }, view) => {
  const spec = view.get(podFields, metadata.name)?.spec;
  const node = spec?.nodeName;
  if (!spec || node === undefined || !asksForGpus(spec, view)) return [];
  const roles = ["driver", "toolkit", "devicePlugin", "draPlugin"] as const;
  return roles.flatMap((role) => view.list(operandPodFields, operandPodsOn(node, role)));
};

export const supportingPodsReads = [podFields];
