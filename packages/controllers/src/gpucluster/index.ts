import { gpuOperatorRivalsReads, gpuOperatorWorkloadsReads } from "@muster/readiness/rules";
import { defineController, planner } from "../controller.js";
import type { ControllerDefinition } from "../controller.js";
import { operandFields, writes } from "./kinds.js";
import { takeoverReads, writeModeRule, inMode } from "./takeover.js";
import { nodePlanner, unseenNodes } from "./nodes.js";
import { clusterFields, reconcile, reconcileReads } from "./reconcile.js";
import { teardownReads } from "./teardown.js";
import { wantedReads, wantedRule } from "./wanted.js";

/** Does for a GPUCluster what the GPU Operator does. */
export const gpuCluster: ControllerDefinition = defineController({
  name: "gpucluster",
  create({ settings: { gpucluster: settings } }) {
    const modeRule = writeModeRule(settings.adopt);
    const wanted = wantedRule(settings);

    const clusterPlanner = planner(clusterFields, (cluster, view) => {
      const mode = view.result(modeRule, cluster.metadata.name);
      const { changes, notes } = inMode(mode, () => reconcile(cluster, { settings, wanted }, view));
      return { changes, notes: [...(mode?.notes ?? []), ...notes, ...unseenNodes(view)] };
    });

    return {
      planners: [clusterPlanner, nodePlanner(modeRule)],
      reads: [
        [reconcileReads, wantedReads, operandFields, takeoverReads, teardownReads],
        [gpuOperatorRivalsReads, gpuOperatorWorkloadsReads],
      ],
      writes,
    };
  },
});
