import { planner } from "../controller.js";
import type { ControllerFactory } from "../controller.js";
import { reads, writes } from "./kinds.js";
import { mandateRule, within } from "./mandate.js";
import { nodePlanner, unseenNodes } from "./nodes.js";
import { clusterFields, reconcile } from "./reconcile.js";
import { wantedRule } from "./wanted.js";

/** Does for a GPUCluster what the GPU Operator does. */
export const gpuCluster: ControllerFactory = ({ gpucluster: settings }) => {
  const mandates = mandateRule(settings.adopt);
  const wanted = wantedRule(settings);

  const clusterPlanner = planner(clusterFields, (cluster, view) => {
    const mandate = view.result(mandates, cluster.metadata.name);
    const { changes, notes } = within(mandate, () => reconcile(cluster, { settings, wanted }, view));
    return { changes, notes: [...(mandate?.notes ?? []), ...notes, ...unseenNodes(view)] };
  });

  return { planners: [clusterPlanner, nodePlanner(mandates)], reads, writes };
};
