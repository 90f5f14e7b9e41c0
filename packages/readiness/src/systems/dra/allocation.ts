import { defineIndex, rule } from "@muster/predicates";
import type { View } from "@muster/predicates";
import {
  compareText,
  explainedBy,
  failing,
  ifVisible,
  isCandidate,
  lacksClaimedGpus,
  lacksDevices,
  nodeOf,
  nodeTraits,
  notReady,
  pinnedNode,
  podNode,
  podPlacement,
  probe,
  refTo,
  verdictOn,
} from "../../authoring.js";
import type { Finding, NodeTraits, PodLink, ReadinessView, StuckPod, Verdict } from "../../authoring.js";
import { DeviceClass, Node, ResourceSlice } from "../../kubernetes/kinds.js";
import { demandsOf, driversOf } from "./claims.js";
import { drivers, gpuDriver, pluginBlockerOn } from "./drivers.js";
import type { Driver } from "./drivers.js";
import { driversByResource } from "./extended-resources.js";

/** A scheduler says the same when the devices are taken and when no plugin has published them. */
export const allocationLink: PodLink = (pod, view) => {
  if (pod.stage !== "unschedulable") return undefined;
  const blockedOn = (blockers: Verdict[]): Finding =>
    explainedBy({ ...pod.finding, waitsForCapacity: false }, blockers);
  const deviceClass = absentClass(pod, view);
  if (deviceClass) return blockedOn([deviceClass]);

  const wanted = driversLacking(pod, view);
  const plugins = [...new Set(wanted.flatMap((driver) => pluginsInTheWay(pod, driver, view)))];
  if (plugins.length > 0) return blockedOn(plugins);

  const silent = wanted.find((driver) => view.coverage(ResourceSlice).state === "synced" && !publishes(view, driver));
  if (!silent) return undefined;
  const hint = { advice: `Check that the NVIDIA DRA driver is installed with its ${silent.container} plugin enabled` };
  return { ...blockedOn([]), hint, message: `${pod.finding.message} No node has a ResourceSlice of ${silent.name}` };
};

/** The drivers whose devices the pod needs, of those that the scheduler's message can be about. */
function driversLacking(pod: StuckPod, view: ReadinessView): Driver[] {
  const anyDevice = lacksDevices(pod.schedulerMessage, view);
  if (!anyDevice && !lacksClaimedGpus(pod.schedulerMessage, view)) return [];
  const claimed = driversOf(demandsOf(view, pod).filter(({ allocated }) => !allocated));
  const needed = new Set([...claimed, ...driversByResource(view, pod)]);
  return [...needed].filter((driver) => anyDevice || driver === gpuDriver);
}

const classIdentity = DeviceClass.select({});

/** The scheduler's word is proof enough, unless the class has turned up since. */
function absentClass({ schedulerMessage }: StuckPod, view: View): Verdict | undefined {
  const name = /device class (\S+) does not exist/.exec(schedulerMessage)?.[1];
  if (name === undefined || ifVisible(() => view.get(classIdentity, name))) return undefined;
  const advice = drivers.some(({ classes }) => classes.test(name))
    ? `Install the NVIDIA DRA driver, or enable the part of it that provides DeviceClass ${name}`
    : `Install the driver that provides DeviceClass ${name}, or correct its name in the claim`;
  return verdictOn(
    refTo(DeviceClass, name, ""),
    failing("NotFound", "does not exist", { hint: { advice }, fault: name }),
  );
}

const anySlice = rule(ResourceSlice.select({}), () => true);
const slices = defineIndex(ResourceSlice.select({ spec: { driver: String, nodeName: String } }), ({ spec }) => [
  spec.driver,
  `${spec.driver ?? ""}/${spec.nodeName ?? ""}`,
]);

/** Whether the driver is known to have a slice on the node, or on any. */
function publishes(view: View, { name }: Driver, node?: string): boolean {
  return ifVisible(() => view.tally(anySlice, slices(node === undefined ? name : `${name}/${node}`)).size > 0) ?? false;
}

/** A node that has no slice of a driver, and what holds up its plugin. */
interface Outage {
  readonly driver: string;
  readonly nodeName: string;
  readonly node: NodeTraits | undefined;
  readonly blocker: Verdict;
}

function outagesOn(nodeName: string | undefined, view: ReadinessView): Outage[] | undefined {
  if (nodeName === undefined) return undefined;
  const outages = drivers
    .filter((driver) => !publishes(view, driver, nodeName))
    .flatMap((driver) =>
      notReady([pluginBlockerOn(nodeName, driver, view)]).map((blocker) => ({ driver: driver.name, blocker })),
    );
  if (outages.length === 0) return undefined;
  const node = ifVisible(() => view.get(nodeTraits, nodeName));
  return outages.map((outage) => ({ ...outage, nodeName, node }));
}

// Once a node, and not once a pod and node: a bad release of the plugin stops every node and every pod at once.
const outagesByNode = probe(Node.select({}), ({ metadata }, view) => outagesOn(metadata.name, view));
const outagesByPlugin = probe(podNode, (plugin, view) => outagesOn(nodeOf(plugin), view));

function pluginsInTheWay(pod: StuckPod, driver: Driver, view: ReadinessView): Verdict[] {
  const placement = view.get(podPlacement, pod.metadata.name)?.spec;
  const isUsable = ({ node, nodeName }: Outage): boolean =>
    !placement || (node ? isCandidate(placement, node) : (pinnedNode(placement) ?? nodeName) === nodeName);
  const outages = view.hooks.draPlugins
    .flatMap((plugins) => [
      ...(ifVisible(() => view.probe(outagesByNode, plugins.nodes)) ?? []),
      // Without labels on the Nodes, or without the Nodes, a plugin's pod still shows where the GPUs are.
      ...view.probe(outagesByPlugin, plugins.unreadyPods(driver.name)),
    ])
    .flatMap((onNode) => onNode.filter((outage) => outage.driver === driver.name));
  const found = [...new Map(outages.map((outage) => [outage.nodeName, outage])).values()]
    .filter(isUsable)
    .sort((a, b) => compareText(a.nodeName, b.nodeName))
    .map(({ blocker }) => blocker);
  if (found.length > 0 || publishes(view, driver)) return found;
  return view.hooks.draPlugins.flatMap((plugins) => ifVisible(() => plugins.withoutPods(driver.name, view)) ?? []);
}

export const allocationReads = [classIdentity, anySlice, slices];
