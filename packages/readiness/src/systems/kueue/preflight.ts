// Would Kueue admit a workload that does not exist yet?
import { eachValue } from "@muster/predicates";
import type { InputOf, KubeObject, Resource } from "@muster/predicates";
import { fieldAt, hasLabels, meets, podSetsOf, required, textAt, withRemarks } from "../../authoring.js";
import type { Planned, PreflightStep, Remark, StepContext } from "../../authoring.js";
import { assignFlavors, flavorFields, usageFields } from "./flavors.js";
import {
  ClusterQueue,
  LocalQueue,
  priorityClassLabel,
  queueLabel,
  ResourceFlavor,
  WorkloadPriorityClass,
} from "./kinds.js";

const namespaces: Resource = {
  group: "",
  kind: "Namespace",
  plural: "namespaces",
  versions: ["v1"],
  namespaced: false,
};

const localFields = LocalQueue.select({ spec: { clusterQueue: String, stopPolicy: String } });
const policyFields = ClusterQueue.select({
  spec: {
    stopPolicy: String,
    queueingStrategy: String,
    admissionChecks: [String],
    admissionChecksStrategy: { admissionChecks: [{ name: String }] },
    namespaceSelector: {
      matchLabels: eachValue(String),
      matchExpressions: [{ key: String, operator: String, values: [String] }],
    },
  },
  status: { pendingWorkloads: Number },
});

function labelOf(workload: Planned, label: string): string | undefined {
  return [workload.manifest, ...podSetsOf(workload).map(({ template }) => template)]
    .map((object) => textAt(object, "metadata", "labels", label))
    .find(Boolean);
}

export const admissionStep: PreflightStep = async (workload, context) => {
  const name = workload.queue ?? labelOf(workload, queueLabel);
  if (name === undefined) return workload;
  const remarks: Remark[] = [];
  async function need(resource: Resource, name = ""): Promise<KubeObject | undefined> {
    const found = await required({ resource, name }, context.find);
    remarks.push(...found.remarks);
    return found.object;
  }

  const priority = labelOf(workload, priorityClassLabel);
  if (priority !== undefined) await need(WorkloadPriorityClass, priority);
  const local = await need(LocalQueue, name).then((object) => object && localFields.project(object));
  const queue = local && (await need(ClusterQueue, local.spec.clusterQueue));
  if (!queue) return withRemarks(workload, remarks);
  const policy = policyFields.project(queue);
  remarks.push(
    ...[local, policy].flatMap(stopped),
    ...inTheWay(policy),
    ...(await excluded(workload, policy, context)),
  );

  const usage = usageFields.project(queue);
  const names = usage.spec.resourceGroups.flatMap(({ flavors }) => flavors.map(({ name }) => name));
  const flavors = await Promise.all(names.map((flavor) => need(ResourceFlavor, flavor)));
  if (!flavors.every((flavor) => flavor !== undefined)) return withRemarks(workload, remarks);
  const wantsTopology = ({ template }: { template: unknown }): unknown =>
    fieldAt(template, "metadata", "annotations", "kueue.x-k8s.io/podset-required-topology");
  if (podSetsOf(workload).some(wantsTopology))
    remarks.push({ fits: "unknown", text: "preflight does not weigh the topology that it requires of Kueue" });
  return assignFlavors(withRemarks(workload, remarks), usage, flavors.map(flavorFields.project), context);
};

function stopped({ kind, metadata, spec }: InputOf<typeof localFields> | InputOf<typeof policyFields>): Remark[] {
  const { stopPolicy = "None" } = spec;
  return stopPolicy === "None"
    ? []
    : [{ fits: "later", text: `${kind} ${metadata.name} is stopped by stopPolicy ${stopPolicy}` }];
}

function inTheWay({ metadata, spec, status }: InputOf<typeof policyFields>): Remark[] {
  const checks = [...spec.admissionChecks, ...spec.admissionChecksStrategy.admissionChecks.map(({ name }) => name)];
  const { pendingWorkloads = 0 } = status;
  const remarks: Remark[] = [];
  if (checks.length > 0)
    remarks.push({ fits: "unknown", text: `ClusterQueue ${metadata.name} has admission checks: ${checks.join(", ")}` });
  if (spec.queueingStrategy === "StrictFIFO" && pendingWorkloads > 0) {
    remarks.push({
      fits: "later",
      text: `ClusterQueue ${metadata.name} admits in strict order, and has ${pendingWorkloads} waiting`,
    });
  }
  return remarks;
}

async function excluded(
  { manifest }: Planned,
  queue: InputOf<typeof policyFields>,
  { find }: StepContext,
): Promise<Remark[]> {
  const { namespace = "" } = manifest.metadata;
  const { matchLabels, matchExpressions } = queue.spec.namespaceSelector;
  const labels: Record<string, string> = { "kubernetes.io/metadata.name": namespace };
  const others = [...Object.keys(matchLabels), ...matchExpressions.map(({ key = "" }) => key)].filter(
    (key) => !Object.hasOwn(labels, key),
  );
  if (others.length > 0) {
    const { object, remarks } = await required({ resource: namespaces, name: namespace }, find);
    if (!object) return [...remarks];
    for (const key of others) {
      const value = textAt(object, "metadata", "labels", key);
      if (value !== undefined) labels[key] = value;
    }
  }
  if (hasLabels(labels, matchLabels) && matchExpressions.every((expression) => meets(labels, expression))) return [];
  return [
    {
      fits: "never",
      text: `the namespaceSelector of ClusterQueue ${queue.metadata.name} does not select ${namespace}`,
    },
  ];
}

export const preflightReads = [localFields, policyFields, usageFields, flavorFields];
