import { controlledBy } from "@muster/predicates";
import type { InputOf, Kind } from "@muster/predicates";
import {
  explainedBy,
  gatherWarnings,
  isShort,
  leadsToPod,
  missing,
  overruledBy,
  progressing,
  refOf,
  replicas,
  restate,
  seesAllPods,
  terminating,
  unobserved,
  verdictOn,
} from "../../authoring.js";
import type { Finding, ReadinessView, Replicas, Verdict } from "../../authoring.js";
import { PodClique, PodCliqueScalingGroup, PodCliqueSet } from "../grove/kinds.js";
import { isGrouped, servingOf } from "./components.js";
import type { Component } from "./components.js";
import { cliqueGateFields, closedGate, groupGateFields, notFound } from "./grove-gates.js";
import type { ClosedGate, GroveChild } from "./grove-gates.js";
import { podCliqueSetName } from "./names.js";
import type { Graph, PathwayReport } from "./pathway.js";
import { camelCase } from "./reasons.js";

export const setFields = PodCliqueSet.select({
  metadata: {
    generation: Number,
    deletionTimestamp: String,
    finalizers: [String],
    ownerReferences: [{ uid: String, controller: Boolean }],
  },
  status: { observedGeneration: Number },
});
type SetInput = InputOf<typeof setFields>;

/** A component with the Grove object that runs it. */
export interface GroveComponent {
  readonly component: Component;
  readonly kind: Kind;
  readonly name: string;
  readonly child: GroveChild | undefined;
  readonly gate: ClosedGate | undefined;
}

export interface GroveLayout {
  readonly setName: string;
  readonly set: SetInput | undefined;
  readonly members: readonly GroveComponent[];
}

export function groveLayout(graph: Graph, components: readonly Component[], view: ReadinessView): GroveLayout {
  const expected = podCliqueSetName(graph.metadata.name, components);
  // Older operators never shorten the name, so ownership comes first.
  const owned = view.list(setFields, controlledBy(graph));
  const candidate =
    owned.find(({ metadata }) => metadata.name === expected) ?? owned[0] ?? view.get(setFields, expected);
  const set = candidate && belongsTo(candidate, graph.metadata.uid) ? candidate : undefined;
  const setName = set?.metadata.name ?? expected;
  const ownerIsKnown = view.coverage(PodCliqueSet).state !== "omitted";

  const members = components.map((component): GroveComponent => {
    const name = `${setName}-0-${component.name.toLowerCase()}`;
    const grouped = isGrouped(component);
    const named = grouped ? view.get(groupGateFields, name) : view.get(cliqueGateFields, name);
    const child = named && (!ownerIsKnown || belongsTo(named, set?.metadata.uid)) ? named : undefined;
    return {
      component,
      name,
      child,
      kind: grouped ? PodCliqueScalingGroup : PodClique,
      gate: child ? closedGate(child) : notFound,
    };
  });
  return { setName, set, members };
}

/** The healthy leftovers of an earlier graph of the same name must not make this one ready. */
function belongsTo({ metadata }: SetInput | GroveChild, uid: string | undefined): boolean {
  return metadata.ownerReferences.every((owner) => !owner.controller || owner.uid === uid);
}

export function grovePathway(graph: Graph, components: readonly Component[], view: ReadinessView): PathwayReport {
  const { setName, set, members } = groveLayout(graph, components, view);
  const { namespace } = graph.metadata;
  const judged = members.map((member) => ({
    ...member,
    own: member.child && view.verdict(member.kind, member.name),
  }));
  const warnings = gatherWarnings(judged.map(({ own }) => ({ warnings: remarksOn(own) })));
  const overruled = judged.flatMap(({ gate, own }) => (!gate && own && isBelied(own, view) ? [byPods(own)] : []));
  const serving = judged.map(({ component, child, own }) => servingOf(component, child && counted(child, own, view)));
  const common = { overruled, serving, warnings };
  const closed = judged.flatMap(({ gate, ...member }) => (gate ? [{ gate, ...member }] : []));
  const [first] = closed;
  if (!first) return { shortfall: undefined, blockers: [], ...common, stale: set && staleSet(set) };

  const nothingMade = !set && members.every(({ child }) => !child);
  const blockers =
    nothingMade && view.coverage(PodCliqueSet).state !== "omitted"
      ? [missing(view, PodCliqueSet, setName, namespace)]
      : closed.map(({ kind, name, gate, own }) => (own ? atGate(own, gate) : missing(view, kind, name, namespace)));
  const reason = closed.every(({ gate }) => gate.reason === first.gate.reason)
    ? first.gate.reason
    : "mixed_not_ready_reasons";
  const details = closed.map(({ component, gate }) => `${component.name}: ${gate.detail}`).join("; ");
  return { shortfall: { reason, message: `Resources not ready: ${setName}: ${details}` }, blockers, ...common };
}

/** Dynamo wants every replica, so whatever Grove could do without blocks the graph all the same. */
function atGate(own: Verdict, { reason, detail }: ClosedGate): Verdict {
  if (own.state === "terminating" || own.reason === "Malformed") return own;
  if (own.atFault === true || (own.state === "failing" && own.blockers.length === 0))
    return restate(own, { ...own, message: `${detail}; ${own.message}` });
  return restate(own, explainedBy(progressing(camelCase(reason), detail), own.blockers));
}

/** Dynamo wants every replica, so one that Grove could do without counts too. */
function isBelied(own: Verdict, view: ReadinessView): boolean {
  if (own.state === "unknown") return own.reason !== "NotInDump";
  return isShort(own.serving) && (seesAllPods(view) || leadsToPod(own));
}

function byPods(own: Verdict): Verdict {
  if (own.state === "unknown" || own.state === "failing") return own;
  return restate(own, overruledBy(own.blockers, "PodsNotReady", own.message));
}

/** By its pods; but by its counters where the input may have left them out. */
function counted(child: GroveChild, own: Verdict | undefined, view: ReadinessView): Replicas {
  if (own?.serving && (seesAllPods(view) || leadsToPod(own) || !isShort(own.serving))) return own.serving;
  const { spec, status } = child;
  const ready = "readyReplicas" in status ? status.readyReplicas : status.availableReplicas;
  return replicas(ready, spec.replicas ?? 1, own?.serving?.onGpus ?? false);
}

function remarksOn(own: Verdict | undefined): readonly string[] | undefined {
  return own?.reason === "NotInDump" ? [`the pods were not checked: ${own.message}`] : own?.warnings;
}

function staleSet(set: SetInput): Finding | undefined {
  const finding = set.metadata.deletionTimestamp === undefined ? unobserved(set) : terminating(set.metadata);
  if (!finding) return undefined;
  const blockers = [verdictOn(refOf(set), finding, set.metadata.generation)];
  return progressing("SpecNotProcessed", `PodCliqueSet/${set.metadata.name}: ${finding.message}`, { blockers });
}

export const grovePathwayReads = [setFields];
