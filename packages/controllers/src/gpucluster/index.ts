import { activePolicy } from "@muster/readiness/rules";
import { planner } from "../controller.js";
import type { ControllerFactory } from "../controller.js";
import { reads } from "./kinds.js";
import { mandateRule, within } from "./mandate.js";
import { labelNodes } from "./nodes.js";
import { clusterFields, reconcile } from "./reconcile.js";
import { lifecycleFields } from "./teardown.js";
import { wantedRule } from "./wanted.js";

/** Each labelled node makes the plan anew, so while thousands wait they are taken in batches. */
const nodeBatchMs = 200;

/** Does for a GPUCluster what the GPU Operator does. */
export const gpuCluster: ControllerFactory = ({ gpucluster: settings }) => {
  const mandates = mandateRule(settings.adopt);
  const wanted = wantedRule(settings);

  const operands = planner(clusterFields, (cluster, view) => {
    const mandate = view.result(mandates, cluster.metadata.name);
    const { changes, notes } = within(mandate, () => reconcile(cluster, { settings, wanted }, view));
    return { changes, notes: [...(mandate?.notes ?? []), ...notes] };
  });

  const nodes = planner(
    lifecycleFields,
    ({ metadata }, view) =>
      within(view.result(mandates, metadata.name), () => ({
        changes: metadata.deletionTimestamp === undefined && !activePolicy(view) ? labelNodes(view) : [],
        notes: [],
      })),
    { batchMs: nodeBatchMs },
  );

  return { planners: [operands, nodes], reads };
};
