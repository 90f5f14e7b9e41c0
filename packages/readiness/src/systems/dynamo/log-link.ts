import { defineIndex, entry } from "@muster/predicates";
import { isReady, notReady } from "../../authoring.js";
import type { LogLink, Verdict } from "../../authoring.js";
import { Pod } from "../../kubernetes/kinds.js";

/** The charts of etcd and NATS make a StatefulSet that is named like their Service. */
const serverPod = /^(?<service>(?:.*-)?(?<server>etcd|nats))-\d+$/;

const podsOfServer = defineIndex(Pod.select({}), ({ metadata }) => [serverPod.exec(metadata.name)?.groups?.server]);

const address = /(?<![\w.-])([a-z0-9][a-z0-9.-]{0,252}):(?:2379|4222)\b/;

/** A component that cannot reach etcd or NATS waits for that server's pods, if too few of them are up to serve it. */
export const serverLink: LogLink = ({ pod, class: fault, lines }, view) => {
  if (fault !== "DependencyUnreachable") return [];
  const text = lines.join("\n");
  const server = /etcd|create lease/i.test(text) ? "etcd" : "nats";
  const installations = new Map<string, Verdict[]>();
  for (const verdict of view.verdicts(Pod, podsOfServer(server)).results()) {
    const service = serverPod.exec(verdict.ref.name)?.groups?.service ?? "";
    entry(installations, `${service}.${verdict.ref.namespace}`, () => []).push(verdict);
  }
  const name = meant([...installations.keys()], address.exec(text)?.[1], pod.metadata.namespace);
  const pods = installations.get(name ?? "") ?? [];
  const needed = server === "etcd" ? Math.floor(pods.length / 2) + 1 : 1;
  return pods.filter(isReady).length < needed ? notReady(pods) : [];
};

/** The one at the address in the log. Without an address, the only one that the pod's namespace or Dynamo has. */
function meant(installations: readonly string[], host: string | undefined, namespace: string): string | undefined {
  if (host !== undefined) {
    const qualified = `.${host.replace(/-headless\b/, "")}.`;
    return installations.find((one) => qualified.includes(`.${one}.`) || `.${one}.` === `${qualified}${namespace}.`);
  }
  const near = installations.filter((one) => one.endsWith(`.${namespace}`));
  const likely = near.length > 0 ? near : installations.filter((one) => one.includes("dynamo"));
  return likely.length === 1 ? likely[0] : undefined;
}

export const logLinkReads = [podsOfServer];
