import { combine, counter, defineIndex, isComplete, keyOf } from "@muster/predicates";
import type { View } from "@muster/predicates";
import {
  basicsOf,
  explainedBy,
  ifVisible,
  joined,
  judge,
  overdue,
  overruledBy,
  plural,
  progressing,
  quoted,
  ready,
  refOf,
  terminating,
  verdictOn,
} from "../../authoring.js";
import type { Finding, Judged, ReadinessView, Verdict } from "../../authoring.js";
import { ResourceClaimTemplate } from "../../kubernetes/kinds.js";
import { controllerDown, daemonsOn, setsLackingDaemons, unreadyDaemons } from "./driver-pods.js";
import { ComputeDomain, domainLabel } from "./kinds.js";

export const domainFields = combine(
  ComputeDomain.select({
    spec: { numNodes: counter, channel: { resourceClaimTemplate: { name: String } } },
    status: { status: String, nodes: [{ name: String, status: String }] },
  }),
  basicsOf(ComputeDomain).common,
);
export type Domain = Judged<typeof domainFields>;

const templateIdentity = ResourceClaimTemplate.select({});

/** With `numNodes: 0`, a domain whose daemons cannot even start lists no node and calls itself Ready. */
export const domainJudge = judge(domainFields, (domain, view) => {
  const { spec, status } = domain;
  const claimsReady = status.status === undefined ? undefined : status.status === "Ready";
  if (!isHandled(domain) || templateIsAbsent(view, spec.channel.resourceClaimTemplate.name)) {
    return { ...unhandled(domain, view), claimsReady };
  }
  return { ...byNodes(domain, view), claimsReady };
});

/** It asks about daemons, and about no pod that uses the domain. */
export function byNodes({ metadata, spec, status }: Domain, view: ReadinessView): Finding {
  const up = status.nodes.filter((node) => node.status !== "NotReady").length;
  const want = Math.max(spec.numNodes, status.nodes.length);
  const summary = want === 0 ? "no node has joined" : `${up} of ${plural(want, "node")} ready`;
  const daemons = unreadyDaemons(view, metadata.uid);
  const sets = daemons.length === 0 ? setsLackingDaemons(view, metadata.uid) : [];
  if (up >= want && daemons.length + sets.length === 0) return ready("NodesReady", summary);

  const down = status.nodes.flatMap((node) => (node.status === "NotReady" ? (node.name ?? []) : []));
  const message = joined(
    "; ",
    summary,
    down.length > 0 && quoted(`not ready: ${down.join(", ")}`),
    daemons.length > 0 && `${plural(daemons.length, "daemon")} not ready`,
    sets.length > 0 && "a daemon is missing",
  );
  // Under 25.3, which gives a node no status, a daemon that has joined waits for all the others to.
  const early = status.nodes.length < want ? status.nodes.filter((node) => node.status === undefined) : [];
  const waiting = new Set(
    early.flatMap(({ name = "" }) => daemonsOn(view, metadata.uid, name)).map(({ ref }) => ref.name),
  );
  const blockers = [
    ...daemons.filter(({ ref, reason }) => reason !== "ContainersNotReady" || !waiting.has(ref.name)),
    ...sets,
  ];
  if (up >= want && sets.length > 0) return overruledBy(sets, "NodesNotReady", message);
  return explainedBy(progressing("NodesNotReady", message), blockers);
}

/** Up to 25.8 the controller writes no status before a daemon joins, but it does add its finalizer. */
export function isHandled({ metadata, status }: Domain): boolean {
  return status.status !== undefined || metadata.finalizers.includes(domainLabel);
}

/** False also when that cannot be known. */
export function templateIsAbsent(view: View, name: string | undefined): boolean {
  if (name === undefined || view.coverage(ResourceClaimTemplate).state !== "synced") return false;
  return ifVisible(() => view.get(templateIdentity, name) === undefined) ?? false;
}

/** For a domain that the driver's controller has yet to act on. */
export function unhandled(domain: Domain, view: ReadinessView): Finding {
  const { metadata, spec } = domain;
  const since = metadata.creationTimestamp;
  const hint = { advice: "Check that the controller of the NVIDIA DRA driver is running, and read its log" };
  const message = isHandled(domain)
    ? `the DRA driver's controller has not made its claim template ${spec.channel.resourceClaimTemplate.name ?? ""}`
    : "the DRA driver's controller has not handled it";
  return explainedBy(overdue(view, since)("DomainNotHandled", message, { since, hint }), controllerDown(view));
}

/** The domain as one pod meets it. Its own verdict would bring in nodes that are nothing to that pod. */
export function domainAs(domain: Domain, finding: Finding): Verdict {
  return verdictOn(refOf(domain), finding, domain.metadata.generation);
}

/** The driver takes a deleted domain apart at once, whatever finalizers remain. */
export function dismantled(domain: Domain): Verdict | undefined {
  if (domain.metadata.deletionTimestamp === undefined) return undefined;
  const advice =
    "Remove its finalizers so that it can go and be made again; Grove never releases a domain that it needs";
  const held = domain.metadata.finalizers.includes("grove.io/computedomain-finalizer");
  return domainAs(domain, { ...terminating(domain.metadata), hint: held ? { advice } : undefined });
}

const domainIdentity = ComputeDomain.select({});
const withUid = defineIndex(domainIdentity, ({ metadata }) => [metadata.uid]);
const withTemplate = defineIndex(
  ComputeDomain.select({ spec: { channel: { resourceClaimTemplate: { name: String } } } }),
  ({ metadata, spec }) => [keyOf({ ...metadata, name: spec.channel.resourceClaimTemplate.name ?? "" })],
);

export function domainWithUid(view: View, uid: string): Domain | undefined {
  return ifVisible(() => view.list(domainFields, withUid(uid))[0]);
}

export function domainWithTemplate(view: View, name: string, namespace: string): Domain | undefined {
  return ifVisible(() => view.list(domainFields, withTemplate(keyOf({ namespace, name })))[0]);
}

/** Undefined if that cannot be known. */
export function domainIsGone(view: View, uid: string | undefined): boolean | undefined {
  if (uid === undefined || view.coverage(ComputeDomain).state !== "synced") return undefined;
  if (view.list(domainIdentity, withUid(uid)).length > 0) return false;
  return isComplete(view.coverage(ComputeDomain)) || undefined;
}

export const domainReads = [templateIdentity, withUid, withTemplate];
