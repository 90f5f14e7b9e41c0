import { byType } from "@muster/predicates";
import { explainedBy, joined, latestWarning, progressing } from "../../authoring.js";
import type { Finding, PodLink, Verdict } from "../../authoring.js";
import { Pod } from "../../kubernetes/kinds.js";
import { channelBlocker } from "./channel.js";
import { demandsOf, driversOf } from "./claims.js";
import { isDaemon } from "./driver-pods.js";
import { channelDriver, drivers, pluginBlockerOn } from "./drivers.js";
import type { Driver } from "./drivers.js";

const prepareFailed = "FailedPrepareDynamicResources";

const sandbox = Pod.select({ status: { conditions: byType({ PodReadyToStartContainers: { status: String } }) } });

/** The kubelet starts no container until the plugin has prepared every claim. A domain's daemon needs the plugin too. */
export const preparationLink: PodLink = (pod, view) => {
  const { stage, nodeName: node, finding } = pod;
  if (stage !== "preparing" || node === undefined) return undefined;
  const demands = demandsOf(view, pod);
  if (demands.length === 0) return undefined;
  const error = latestWarning(view, pod, [prepareFailed])?.message ?? "";
  const otherTrouble = finding.reason !== "ContainerCreating" && finding.reason !== prepareFailed;

  const waitsFor = ({ gives }: Driver, blocker: Verdict): Finding => {
    if (otherTrouble && finding.state === "failing") return { ...finding, blockers: [blocker], atFault: true };
    const message = joined(": ", `waits for its ${gives} on ${node}`, error);
    return explainedBy(progressing("WaitingForDevices", message), [blocker]);
  };

  const unregistered = drivers.filter(({ name }) => error.includes(`DRA driver ${name} is not registered`));
  for (const driver of new Set([...driversOf(demands), ...unregistered])) {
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

export const preparationReads = [sandbox];
