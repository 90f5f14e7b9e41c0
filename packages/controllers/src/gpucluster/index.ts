import { gpuOperatorRivalsReads, gpuOperatorWorkloadsReads } from "@muster/readiness/rules";
import { defineController, planner } from "../controller.js";
import type { ControllerDefinition } from "../controller.js";
import { operandFields, writes } from "./kinds.js";
import { mandateReads, mandateRule, within } from "./mandate.js";
import { nodePlanner, unseenNodes } from "./nodes.js";
import { clusterFields, reconcile, reconcileReads } from "./reconcile.js";
import { teardownReads } from "./teardown.js";
import { wantedReads, wantedRule } from "./wanted.js";

/** Does for a GPUCluster what the GPU Operator does. */
export const gpuCluster: ControllerDefinition = defineController({
  name: "gpucluster",
  create({ settings: { gpucluster: settings } }) {
    const mandates = mandateRule(settings.adopt);
    const wanted = wantedRule(settings);

    const clusterPlanner = planner(clusterFields, (cluster, view) => {
      const mandate = view.result(mandates, cluster.metadata.name);
      const { changes, notes } = within(mandate, () => reconcile(cluster, { settings, wanted }, view));
      return { changes, notes: [...(mandate?.notes ?? []), ...notes, ...unseenNodes(view)] };
    });

    return {
      planners: [clusterPlanner, nodePlanner(mandates)],
      reads: [
        [reconcileReads, wantedReads, operandFields, mandateReads, teardownReads],
        [gpuOperatorRivalsReads, gpuOperatorWorkloadsReads],
      ],
      writes,
    };
  },
});
