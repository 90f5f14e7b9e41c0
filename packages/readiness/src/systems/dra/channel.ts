import {
  daemonSetPods,
  failing,
  ifVisible,
  isReady,
  joined,
  kubectl,
  overdue,
  progressing,
  refOf,
  refTo,
  verdictOn,
} from "../../authoring.js";
import type { ReadinessView, StuckPod, Verdict } from "../../authoring.js";
import { DaemonSet, Node, ResourceClaim } from "../../kubernetes/kinds.js";
import type { Demand } from "./claims.js";
import {
  byNodes,
  dismantled,
  domainAs,
  domainIsGone,
  domainWithTemplate,
  domainWithUid,
  isHandled,
  unhandled,
} from "./domain.js";
import type { Domain } from "./domain.js";
import { daemonSets, daemonsOn } from "./driver-pods.js";
import { domainLabel } from "./kinds.js";

/** A pod whose devices are being prepared. */
interface Preparing {
  readonly pod: StuckPod;
  readonly node: string;
  /** The plugin's last error, which the kubelet wraps differently from version to version. Empty once it has expired. */
  readonly error: string;
}

/** Why a plugin that runs does not prepare the pod's NVLink channel. */
export function channelBlocker(channel: Demand, at: Preparing, view: ReadinessView): Verdict | undefined {
  const { name, template = "", domainUid } = channel;
  const { namespace } = at.pod.metadata;
  const domain =
    domainUid === undefined ? domainWithTemplate(view, template, namespace) : domainWithUid(view, domainUid);
  const uid = domainUid ?? domain?.metadata.uid;
  const gone = domainIsGone(view, domainUid) ?? at.error.includes("ComputeDomain not found");
  if (gone && name !== undefined) {
    const which = joined(" ", "ComputeDomain", domainUid);
    const message = `is for ${which}, which no longer exists, so its pod must be replaced`;
    const hint = kubectl("delete", refOf(at.pod));
    return verdictOn(refTo(ResourceClaim, name, namespace), failing("DomainGone", message, { hint }));
  }
  return (
    (domain && dismantled(domain)) ??
    nodeTaken(uid, at, view) ??
    (uid === undefined ? undefined : daemonBlocker(uid, domain, at, view))
  );
}

const nodeDomain = Node.select({ metadata: { labels: { [domainLabel]: String } } });

/** A node is in one domain at a time, and has one channel. */
function nodeTaken(uid: string | undefined, { pod, node, error }: Preparing, view: ReadinessView): Verdict | undefined {
  const taken = (reason: string, message: string, advice: string): Verdict =>
    verdictOn(refTo(Node, node, ""), overdue(view, pod.finding.since)(reason, message, { hint: { advice } }));
  const known = ifVisible(() => view.get(nodeDomain, node));
  const other = known?.metadata.labels[domainLabel];
  const elsewhere =
    known && uid !== undefined
      ? other !== undefined && other !== uid
      : error.includes("label already exists for a different ComputeDomain");
  if (elsewhere) {
    const holder = other === undefined ? undefined : domainWithUid(view, other)?.metadata;
    const message = joined(": ", "is in another ComputeDomain", holder ? `${holder.namespace}/${holder.name}` : other);
    return taken(
      "InAnotherDomain",
      message,
      `If no pod on ${node} uses that domain, remove the node's label ${domainLabel}`,
    );
  }
  const held = /channel \d+ already allocated by claim \S+/.exec(error)?.[0];
  if (held === undefined) return undefined;
  return taken("ChannelTaken", `its DRA plugin says: ${held}`, `Look on ${node} for a pod that still holds that claim`);
}

const setIdentity = DaemonSet.select({});

/** Only the pod's own node gates it, whatever the domain says of itself as a whole; except under driver 25.3. */
function daemonBlocker(
  uid: string,
  domain: Domain | undefined,
  at: Preparing,
  view: ReadinessView,
): Verdict | undefined {
  const { pod, node, error } = at;
  const entry = domain?.status.nodes.find(({ name }) => name === node);
  if (domain && entry && entry.status === undefined && domain.status.status !== "Ready") {
    const whole = byNodes(domain, view);
    if (!isReady(whole)) return domainAs(domain, { ...whole, fault: domain.metadata.name });
  }

  const daemons = daemonsOn(view, uid, node);
  const up = daemons.some(isReady);
  const down = daemons.find(({ group }) => group === "unready") ?? daemons[0];
  if (!up && down) return down;
  if (!domain) return undefined;
  if (!isHandled(domain)) return domainAs(domain, unhandled(domain, view));

  if (entry && entry.status !== "NotReady") return undefined;
  const [set] = ifVisible(() => view.list(setIdentity, daemonSets(uid))) ?? [];
  const confirmed = /not ready in ComputeDomain|ComputeDomain not Ready/.test(error);
  // Where the host runs the daemon, there is no DaemonSet and the domain lists no node.
  const hostManaged = !set && view.coverage(DaemonSet).state === "synced" && domain.status.nodes.length === 0;
  if (!confirmed && !entry && (up || hostManaged)) return undefined;

  const summary = entry ? `node ${node} is NotReady in it` : `node ${node} has not joined it`;
  const refusal = set && view.result(daemonSetPods, set.metadata.name, set.metadata.namespace)?.refusal;
  const details = { fault: domain.metadata.name, hint: set && !up ? kubectl("describe", refOf(set)) : undefined };
  if (refusal !== undefined)
    return domainAs(domain, failing("NodeNotJoined", `${summary}; its daemon is refused: ${refusal}`, details));
  return domainAs(
    domain,
    (confirmed ? overdue(view, pod.finding.since) : progressing)("NodeNotJoined", summary, details),
  );
}

export const channelReads = [nodeDomain, setIdentity];
