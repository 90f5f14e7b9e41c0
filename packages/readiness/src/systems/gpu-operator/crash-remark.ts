import { usesGpus } from "../../authoring.js";
import type { Finding, ReadinessView, StuckPod } from "../../authoring.js";
import { brokenLink } from "./node-stack.js";
import { operandPodFields, roleOfPod } from "./operands.js";

/** A workload's container that started and crashed stays the cause. A broken driver under it is worth a mention. */
export function crashBesideBrokenDriver(pod: StuckPod, view: ReadinessView): Finding | undefined {
  const { stage, nodeName, metadata, finding } = pod;
  if (stage !== "crashing" || nodeName === undefined) return undefined;
  const own = view.get(operandPodFields, metadata.name);
  const driver = own && !roleOfPod(own) && usesGpus(pod, view) && brokenLink(view, nodeName, "driver");
  if (!driver) return undefined;
  const { kind, name } = driver.ref;
  return { ...finding, message: `${finding.message}; the GPU driver there is not ready either (${kind}/${name})` };
}
