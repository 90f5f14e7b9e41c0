import { byType, unlessHealthy } from "@muster/predicates";
import { explainedBy, joined, latestWarning, progressing } from "../../authoring.js";
import type { Finding, PodLink, Verdict } from "../../authoring.js";
import { Pod } from "../../kubernetes/kinds.js";
import { channelBlocker } from "./channel.js";
import { demandsOf, driversOf } from "./claims.js";
import { isDaemon } from "./driver-pods.js";
import { channelDriver, drivers, pluginBlockerOn } from "./drivers.js";
import type { Driver } from "./drivers.js";
import { driversByResource } from "./extended-resources.js";

const prepareFailed = "FailedPrepareDynamicResources";

const sandbox = Pod.select({
  status: { conditions: byType({ PodReadyToStartContainers: unlessHealthy({ status: String }) }) },
});

/** The kubelet starts no container until the plugin has prepared every claim. A domain's daemon needs the plugin too. */
export const preparationLink: PodLink = (pod, view) => {
  const { stage, nodeName: node, finding } = pod;
  if (stage !== "preparing" || node === undefined) return undefined;
  const demands = demandsOf(view, pod);
  const byResource = driversByResource(view, pod);
  if (demands.length + byResource.length === 0) return undefined;
  const error = latestWarning(view, pod, [prepareFailed])?.message ?? "";
  const otherTrouble = finding.reason !== "ContainerCreating" && finding.reason !== prepareFailed;

  const waitsFor = ({ gives }: Driver, blocker: Verdict): Finding => {
    if (otherTrouble && finding.state === "failing") return { ...finding, blockers: [blocker], atFault: true };
    const message = joined(": ", `waits for its ${gives} on ${node}`, error);
    return explainedBy(progressing("WaitingForDevices", message), [blocker]);
  };

  const unregistered = drivers.filter(({ name }) => saysUnregistered(error, name));
  for (const driver of new Set([...driversOf(demands), ...byResource, ...unregistered])) {
    const plugin = pluginBlockerOn(node, driver, view);
    if (plugin) return waitsFor(driver, plugin);
  }

  const channel = demands.find((demand) => demand.drivers.includes(channelDriver));
  // Volumes come before devices, and the sandbox after them: a pod that is at either does not wait for its channel.
  const { PodReadyToStartContainers } = view.get(sandbox, pod.metadata.name)?.status.conditions ?? {};
  if (!channel || otherTrouble || PodReadyToStartContainers?.status === "True" || isDaemon(view, pod)) return undefined;
  const blocker = channelBlocker(channel, { pod, node, error }, view);
  return blocker && waitsFor(channelDriver, blocker);
};

/** In the words of newer kubelets, and of older ones. */
function saysUnregistered(error: string, driver: string): boolean {
  return [
    `DRA driver ${driver} is not registered`,
    `plugin name ${driver} not found in the list of registered DRA plugins`,
  ].some((words) => error.includes(words));
}

export const preparationReads = [sandbox];
