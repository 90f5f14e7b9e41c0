// Why a node advertises no GPUs at all.
import {
  daemonSetPods,
  failing,
  ifVisible,
  nodeTraits,
  overdue,
  podsOf,
  podsRefused,
  probe,
  refOf,
  refTo,
  selects,
  someNames,
  untolerated,
  verdictOn,
} from "../../authoring.js";
import type { ReadinessView, Verdict } from "../../authoring.js";
import { DaemonSet } from "../../kubernetes/kinds.js";
import { agentPodFields, agentPodsOn, logOfAgent, pluginSetFields, pluginSets } from "./plugin-pods.js";
import { anyNodeListsGpus, doesWithoutPlugin, hasGpus, shortfallOf, wholeGpu } from "./supply.js";
import type { Supply } from "./supply.js";

/** Asked of the DaemonSet, so that its nodes are not all looked at again whenever a GPU node comes or goes. */
const servesNoNode = probe(pluginSetFields, (set, view) => (anyNodeListsGpus(view) ? undefined : set));

/** What to blame. Undefined if nothing says that the node should advertise any. */
export function whyNoGpus(node: Supply, view: ReadinessView): Verdict | undefined {
  const { name } = node.metadata;
  const idleSet = ifVisible(() => idlePluginOn(name, view));
  if ((!hasGpus(node) && !idleSet) || doesWithoutPlugin(node, view)) return undefined;

  const pods = ifVisible(() => podsOf(view, agentPodsOn(name, "devicePlugin")));
  const [running] = pods?.in("serving") ?? [];
  const [unready] = running ? [] : (pods?.in("unready", "stranded", "unknown", "failed", "terminating") ?? []);
  if (unready) return unready;
  if (running && idleSet) return idleSet;
  const absent = pods?.size === 0 ? ifVisible(() => setWithoutPod(node, view)) : undefined;
  if (absent) return absent;

  const although = running ? ", although its device plugin is ready" : "";
  const unserved = overdue(view, node.metadata.creationTimestamp)("NoGpus", `advertises no ${wholeGpu}${although}`, {
    logOf: logOfAgent(name, "devicePlugin", view),
  });
  return verdictOn(refOf(node), shortfallOf(node, view) ?? unserved);
}

/** Without feature discovery nothing labels GPU nodes, and a plugin that finds no GPU stays Ready. */
function idlePluginOn(node: string, view: ReadinessView): Verdict | undefined {
  const [pod] = view.list(agentPodFields, agentPodsOn(node, "devicePlugin"));
  const owner = pod?.metadata.ownerReferences.find(({ kind, controller }) => controller && kind === DaemonSet.kind);
  const set = pod && view.answer(servesNoNode, owner?.name, pod.metadata.namespace);
  if (!set) return undefined;
  const finding = failing("NoGpusFound", `is ready on ${node}, yet no node lists ${wholeGpu}`, {
    logOf: logOfAgent(node, "devicePlugin", view),
    fault: "finds no GPU",
    hint: { advice: "Check that the nodes have GPUs and a driver, and that the plugin runs under the nvidia runtime" },
  });
  return verdictOn(refOf(set), finding, set.metadata.generation);
}

/** Of several plugins, as for different pools, that which selects the node. */
function setWithoutPod({ metadata: { name, creationTimestamp } }: Supply, view: ReadinessView): Verdict | undefined {
  const node = view.get(nodeTraits, name);
  const sets = view.list(pluginSetFields, pluginSets);
  const set = sets.find(({ spec }) => node && selects(spec.template.spec, node)) ?? sets[0];
  if (!node || !set) return undefined;
  const { generation, refusal, podsLeftOut } =
    view.result(daemonSetPods, set.metadata.name, set.metadata.namespace) ?? {};
  if (podsLeftOut) return undefined;

  const ref = refTo(DaemonSet, set.metadata.name, set.metadata.namespace);
  const summary = `has no pod on ${name}, which therefore advertises no ${wholeGpu}`;
  if (refusal !== undefined) return verdictOn(ref, podsRefused(summary, refusal, []), generation);
  const placement = set.spec.template.spec;
  // Every DaemonSet's pods tolerate the taints that Kubernetes itself sets.
  const taints = untolerated(placement, node).flatMap(({ key = "" }) =>
    key.startsWith("node.kubernetes.io/") ? [] : key,
  );
  const why = !selects(placement, node)
    ? ": its node selector or affinity leaves the node out"
    : taints.length > 0
      ? `: it does not tolerate the taint ${someNames(taints)}`
      : "";
  const finding = overdue(view, creationTimestamp)("NoPodOnNode", summary + why, { fault: `has no pod${why}` });
  return verdictOn(ref, finding, generation);
}

export const pluginReads = [servesNoNode];
