import type { View } from "@muster/predicates";
import { amountIn, amountsOf, failing, progressing } from "../../authoring.js";
import type { Amounts, Finding } from "../../authoring.js";
import { logOfAgent } from "./plugin-pods.js";
import { gpusOnceServed, wholeGpu } from "./supply.js";
import type { Supply } from "./supply.js";

const layoutLabel = "nvidia.com/mig.config";
const stateLabel = "nvidia.com/mig.config.state";

/** The MIG manager stops the node's device plugin while it works, and does not cordon the node. */
export function migChangeOf({ metadata: { name, labels } }: Supply, view: View): Finding | undefined {
  const state = labels[stateLabel];
  const layout = `${layoutLabel}=${labels[layoutLabel] ?? ""}`;
  if (state === "pending" || state === "rebooting")
    return progressing("MigChanging", `is changing its MIG layout to ${layout} (${stateLabel}=${state})`);
  if (state !== "failed") return undefined;
  return failing("MigFailed", `could not be given the MIG layout ${layout} (${stateLabel}=${state})`, {
    logOf: logOfAgent(name, "migManager", view),
  });
}

/** What the node lacks, and may have once it has the layout that it is labelled for. */
export function gpusOfLayout(node: Supply): Amounts {
  const allocatable = amountsOf(node.status.allocatable);
  return Object.fromEntries(Object.entries(offeredBy(node)).filter(([name]) => amountIn(allocatable, name) === 0));
}

function offeredBy(node: Supply): Amounts {
  const { [layoutLabel]: layout = "", "nvidia.com/mig.strategy": strategy } = node.metadata.labels;
  if (layout === "all-disabled") return { [wholeGpu]: gpusOnceServed(node)[wholeGpu] ?? Infinity };
  // The strategy `single` advertises MIG devices as whole GPUs.
  if (strategy === "single") return { [wholeGpu]: Infinity };
  const profile = /^all-(\d+g\.\d+gb)$/.exec(layout)?.[1];
  // Any other layout is defined in a ConfigMap, and may hold any profile or leave GPUs whole.
  if (profile === undefined) return { [wholeGpu]: Infinity, "nvidia.com/mig-*": Infinity };
  return { [`nvidia.com/mig-${profile}`]: Infinity, ...(strategy !== "mixed" && { [wholeGpu]: Infinity }) };
}
