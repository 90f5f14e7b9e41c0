import { explainedBy, progressing } from "../../authoring.js";
import type { Finding, ReadinessView, StuckPod } from "../../authoring.js";
import { brokenLink, podsOn } from "./node-stack.js";

/** In the words of containerd and of CRI-O. The toolkit also sets up `nvidia-cdi` and `nvidia-legacy`. */
const noRuntime = /no runtime for "nvidia[a-z-]*" is configured|failed to find runtime handler nvidia/;

/** It is the toolkit that adds NVIDIA's runtimes to the node's container runtime. */
export function behindToolkit(pod: StuckPod, view: ReadinessView): Finding | undefined {
  const { stage, nodeName, finding } = pod;
  if (stage !== "preparing" || nodeName === undefined || !noRuntime.test(finding.message)) return undefined;
  const toolkit = brokenLink(view, nodeName, "toolkit");
  if (toolkit)
    return explainedBy(progressing("WaitingForToolkit", `waits for the container toolkit: ${finding.message}`), [
      toolkit,
    ]);
  const advice =
    podsOn(view, nodeName, "toolkit").length > 0
      ? `The toolkit runs on ${nodeName}: check that toolkit.env names the configuration file and socket of its container runtime`
      : `Set up the NVIDIA Container Toolkit on ${nodeName}, or keep the pod off that node`;
  return { ...finding, hint: { advice } };
}
