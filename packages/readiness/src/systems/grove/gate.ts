import { byType, defineIndex } from "@muster/predicates";
import {
  anyPod,
  explainedBy,
  ifVisible,
  joined,
  kubectl,
  missing,
  notReady,
  overdue,
  progressing,
  quoted,
  refOf,
  verdictOn,
} from "../../authoring.js";
import type { Finding, Hint, PodLink, ReadinessView, Verdict } from "../../authoring.js";
import { Pod } from "../../kubernetes/kinds.js";
import { unscheduledIn } from "./gang.js";
import { PodClique, PodGang } from "./kinds.js";
import { baseGangLabel, cliqueOf, gangLabel, gangPodFields, within } from "./membership.js";
import type { GangPod } from "./membership.js";
import { shortage } from "./shortage.js";

const gate = "grove.io/podgang-pending-creation";

const gangFields = PodGang.select({
  metadata: { generation: Number },
  status: { conditions: byType({ Initialized: { status: String, message: String } }) },
});

const listing = defineIndex(
  PodGang.select({ spec: { podgroups: [{ name: String, podReferences: [{ name: String }] }] } }),
  (gang) =>
    gang.spec.podgroups.flatMap(({ name: clique, podReferences }) =>
      podReferences.map(({ name }) => within(gang, gang.metadata.name, clique, name)),
    ),
);

const cliquesIn = defineIndex(PodClique.select({ metadata: { labels: { [gangLabel]: String } } }), (clique) => [
  within(clique, clique.metadata.labels[gangLabel]),
]);

const scaledMembersOf = defineIndex(gangPodFields, (pod) => {
  const { labels } = pod.metadata;
  return labels[baseGangLabel] === undefined ? [] : [within(pod, labels[gangLabel])];
});

const askGrove: Hint = { advice: "Check that the Grove operator is running, and read its log" };

/**
 * Grove lifts its gate once the pod's gang lists it and, in a scaled gang, the base gang is scheduled.
 * This link answers for every pod with that gate: until it is lifted, other gates explain nothing.
 */
export const gateLink: PodLink = ({ metadata, gates, finding }, view) => {
  if (!gates.includes(gate)) return undefined;
  const waitsFor = (what: string, blockers: readonly Verdict[] | undefined): Finding | undefined =>
    blockers?.length
      ? explainedBy({ ...finding, message: `waits for ${what}; ${finding.message}` }, blockers)
      : undefined;

  const linked = ifVisible(() => {
    const pod = view.get(gangPodFields, metadata.name);
    const clique = cliqueOf(pod);
    if (!pod || !clique) return undefined;
    const { [gangLabel]: gang, [baseGangLabel]: base } = pod.metadata.labels;
    const own = gang === undefined ? undefined : ifVisible(() => leftOutOf(gang, pod, clique.name, finding, view));
    if (own) return waitsFor(`its gang ${own.ref.name}`, [own]);
    return base === undefined ? undefined : waitsFor(`base gang ${base} to be scheduled`, unscheduled(base, pod, view));
  });
  return linked ?? { ...finding, hint: askGrove };
};

function leftOutOf(
  name: string,
  pod: GangPod,
  clique: string,
  { since }: Finding,
  view: ReadinessView,
): Verdict | undefined {
  if (view.coverage(PodGang).state === "omitted") return undefined;
  if (view.list(gangFields, listing(within(pod, name, clique, pod.metadata.name))).length > 0) return undefined;
  const gang = view.get(gangFields, name);
  // Before alpha.8 a gang is not made until all its pods exist, so one refused pod keeps the others gated.
  const refusedCliques = (): Verdict[] =>
    notReady(view.tally(shortage, cliquesIn(within(pod, name))).results((state) => state === "failing"));
  if (!gang) {
    const absent = overdue(view, since)("NotFound", "does not exist", { hint: askGrove });
    return missing(view, PodGang, name, pod.metadata.namespace, explainedBy(absent, ifVisible(refusedCliques) ?? []));
  }

  const { Initialized } = gang.status.conditions;
  const incomplete = Initialized?.status === "False";
  const message = joined(": ", `does not list pod ${pod.metadata.name}`, incomplete && quoted(Initialized.message));
  const details = { since, fault: name, hint: kubectl("get", refOf(gang), "-o", "yaml") };
  const finding = (incomplete ? progressing : overdue(view, since))("PodNotInGang", message, details);
  return verdictOn(refOf(gang), explainedBy(finding, incomplete ? refusedCliques() : []), gang.metadata.generation);
}

function unscheduled(base: string, pod: GangPod, view: ReadinessView): Verdict[] {
  // A base gang whose own pods name a base gang could lead back here.
  if (view.tally(anyPod, scaledMembersOf(within(pod, base))).size > 0) return [];
  if (view.coverage(PodGang).state === "synced") {
    return notReady([view.verdict(PodGang, base) ?? missing(view, PodGang, base, pod.metadata.namespace)]);
  }
  return notReady(view.verdicts(Pod, unscheduledIn(within(pod, base))).results());
}

export const gateReads = [gangFields, listing, cliquesIn, scaledMembersOf];
