import { defineIndex } from "@muster/predicates";
import type { Identity, InputOf, View } from "@muster/predicates";
import { textAt } from "../../authoring.js";
import type { RolloutSource } from "../../authoring.js";
import { Pod } from "../../kubernetes/kinds.js";
import { DynamoComponentDeployment } from "./kinds.js";

const graphLabel = "nvidia.com/dynamo-graph-deployment-name";
const componentLabel = "nvidia.com/dynamo-component";
const hashLabel = "nvidia.com/dynamo-worker-hash";

const metadata = { labels: { [graphLabel]: String, [componentLabel]: String, [hashLabel]: String } } as const;
const componentFields = DynamoComponentDeployment.select({ metadata });
const podFields = Pod.select({ metadata });

/** The same for every generation of one worker component. */
function workerKey({ metadata: { namespace, labels } }: InputOf<typeof componentFields | typeof podFields>): string[] {
  return labels[hashLabel] ? [`${namespace}/${labels[graphLabel] ?? ""}/${labels[componentLabel] ?? ""}`] : [];
}

const generations = defineIndex(componentFields, workerKey);
const workerPods = defineIndex(podFields, workerKey);

function keysOf({ metadata: { name } }: Identity, view: View): string[] {
  const component = view.get(componentFields, name);
  return component ? workerKey(component) : [];
}

/** A change to a worker makes a new component, whose own Deployment or LeaderWorkerSet has no earlier revision. */
export const workerRollouts: RolloutSource = {
  kind: DynamoComponentDeployment,
  revisionLabel: hashLabel,
  appliesTo: (component, view) =>
    keysOf(component, view).some((key) => view.list(componentFields, generations(key)).length > 1),
  pods: (component, view) => keysOf(component, view).map((key) => workerPods(key)),
  current: (component) => textAt(component.metadata, "labels", hashLabel),
  roleOf: (labels) => labels.role ?? "",
  injected: /^(?:DYN_NAMESPACE(?:_WORKER_SUFFIX)?|LWS_.*)$/,
};

export const rolloutsReads = [generations, workerPods];
