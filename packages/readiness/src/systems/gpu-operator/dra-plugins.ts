import { byType, combine, counter, defineIndex } from "@muster/predicates";
import type { View } from "@muster/predicates";
import { daemonSetPods, failing, podsRefused, refOf, verdictOn } from "../../authoring.js";
import type { DraPlugins, Verdict } from "../../authoring.js";
import { DaemonSet, Pod } from "../../kubernetes/kinds.js";
import { brokenLink } from "./node-stack.js";
import { gpuNodes } from "./nodes.js";
import { operandPodFields, operandPodsOn, operandSetFields, operandSets, roleOfPod } from "./operands.js";
import type { PluginContainer } from "./operands.js";

const containers: Readonly<Record<string, PluginContainer>> = {
  "gpu.nvidia.com": "gpus",
  "compute-domain.nvidia.com": "compute-domains",
};

const unreadyPlugins = defineIndex(
  combine(operandPodFields, Pod.select({ status: { conditions: byType({ Ready: { status: String } }) } })),
  (pod) =>
    pod.status.conditions.Ready?.status !== "True" && roleOfPod(pod) === "draPlugin"
      ? pod.spec.containers.map(({ name }) => name)
      : [],
);

/** The plugins of NVIDIA's DRA drivers, whether a GPUCluster or Helm installed them. */
export const nvidiaDraPlugins: DraPlugins = {
  nodes: gpuNodes,
  unreadyPods: (driver) => unreadyPlugins(containers[driver] ?? ""),
  blockerOn: (node, driver, view) => containers[driver] && brokenLink(view, node, "draPlugin", containers[driver]),
  logOn(node, driver, view) {
    const container = containers[driver];
    const pod = view
      .list(operandPodFields, operandPodsOn(node, "draPlugin"))
      .find(({ spec }) => spec.containers.some(({ name }) => name === container));
    return pod && { namespace: pod.metadata.namespace, pod: pod.metadata.name, container };
  },
  withoutPods: (driver, view) => idlePlugins(containers[driver], view),
};

const scheduledCount = DaemonSet.select({ status: { currentNumberScheduled: counter } });

/** The plugin's DaemonSets, if none of them has a pod on any node. */
function idlePlugins(container: PluginContainer | undefined, view: View): Verdict[] {
  const sets = view
    .list(operandSetFields, operandSets("draPlugin"))
    .filter(({ spec }) => spec.template.spec.containers.some(({ name }) => name === container));
  if (
    sets.some(
      ({ metadata }) => view.get(scheduledCount, metadata.name, metadata.namespace)?.status.currentNumberScheduled,
    )
  )
    return [];
  return sets.map((set) => {
    const { generation, refusal } = view.result(daemonSetPods, set.metadata.name, set.metadata.namespace) ?? {};
    const summary = "has no pod on any node";
    const finding = refusal === undefined ? failing("NoPods", summary) : podsRefused(summary, refusal, []);
    return verdictOn(refOf(set), finding, generation);
  });
}

export const draPluginsReads = [unreadyPlugins, scheduledCount];
