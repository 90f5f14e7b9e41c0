// A pod that its own workload crowds out: by a revision that is being replaced, or by being too large for the cluster.
import { apiVersionOf } from "@muster/predicates";
import type { Identity } from "@muster/predicates";
import {
  amountIn,
  basicsOf,
  failing,
  formatAmount,
  heldBy,
  plural,
  progressing,
  refOf,
  someNames,
  sumOf,
  verdictOn,
} from "../../authoring.js";
import type { Finding, Holder, Named, ReadinessView, RolloutSource, StuckPod, Verdict } from "../../authoring.js";
import { Pod } from "../../kubernetes/kinds.js";
import { fitsBeside, isOf, openRooms } from "./crowding.js";
import { shapeIn } from "./shape.js";

interface Question {
  readonly shape: string;
  readonly resource: string;
  readonly workload: string;
  readonly rollout?: { readonly owner: string; readonly label: string; readonly revision: string } | undefined;
}

interface OwnPods {
  /** Empty unless the pod would fit without them. */
  readonly oldPods: string;
  readonly summary: string;
}

function findOwnPods(key: string, view: ReadinessView): OwnPods {
  const { shape: shapeKey, resource, workload, rollout } = JSON.parse(key) as Question;
  const shape = shapeIn(shapeKey);
  const rooms = openRooms(shape, view);
  const own = rooms.flatMap(({ holders }) => holders.filter((holder) => isOf(holder, workload)));
  const isOld = ({ owners, metadata }: Holder): boolean => {
    if (!rollout || !owners.some((owner) => owner.metadata.uid === rollout.owner)) return false;
    const labels = view.get(basicsOf(Pod).labels, metadata.name, metadata.namespace)?.metadata.labels;
    return (labels?.[rollout.label] ?? rollout.revision) !== rollout.revision;
  };
  const old = new Set(own.filter(isOld));
  const stays = (holder: Holder): boolean => holder.staysWithNode || (isOf(holder, workload) && !old.has(holder));
  const freed = rooms.filter((room) => fitsBeside(shape.requests, room, stays));
  const inTheWay = freed.flatMap(({ holders }) => holders.filter((holder) => old.has(holder)));

  const amount = (amounts: Readonly<Record<string, number>>): string =>
    formatAmount(resource, amountIn(amounts, resource));
  const present = amount(sumOf(rooms.map(({ allocatable }) => allocatable)));
  return {
    oldPods: someNames(inTheWay.map(({ metadata }) => metadata.name).sort()),
    summary:
      `it needs ${amount(shape.requests)} ${resource}, and its own workload already holds ${amount(heldBy(own))} ` +
      `of the ${present} on the ${plural(rooms.length, "node")} that it could use`,
  };
}

export type OwnCrowding =
  | { readonly type: "oldRevision"; readonly cause: Verdict }
  | { readonly type: "tooSmall" | "sideBySide"; readonly summary: string };

/** Undefined for a pod that is itself old, and about to be removed. */
export function crowdedByOwn(
  pod: StuckPod,
  self: Holder,
  asked: Pick<Question, "shape" | "resource">,
  view: ReadinessView,
): OwnCrowding | undefined {
  const { owner, source } = rollingOwner(self.owners, view) ?? {};
  const pace = owner && source?.pace?.(owner, view);
  const revision = source && view.get(basicsOf(Pod).labels, pod.metadata.name)?.metadata.labels[source.revisionLabel];
  if (revision !== undefined && (pace?.revision ?? revision) !== revision) return undefined;

  const rollout =
    owner && source && revision && (pace ?? source.sideBySide)
      ? { owner: owner.metadata.uid, label: source.revisionLabel, revision }
      : undefined;
  const question: Question = { ...asked, workload: self.workload.metadata.uid, rollout };
  const { oldPods, summary } = view.shared(findOwnPods, JSON.stringify(question));
  if (source?.sideBySide && oldPods !== "") {
    const needs = `needs ${asked.resource} beside what another revision of its workload holds (${oldPods})`;
    return { type: "sideBySide", summary: needs };
  }
  if (!pace || oldPods === "") return { type: "tooSmall", summary };

  const held = `its new pods need the ${asked.resource} that its old pods hold (${oldPods})`;
  const details = { since: pod.finding.since, fault: `${owner.metadata.name} ${pace.setting}` };
  const finding: Finding = pace.mayRemove
    ? progressing("HeldByOldRevision", `${held}, and it may remove another: ${pace.setting}`, {
        ...details,
        waitsForCapacity: true,
      })
    : failing("HeldByOldRevision", `${held}, and it removes no more until a new one is ready: ${pace.setting}`, {
        ...details,
        hint: { advice: pace.advice },
      });
  const message = `${finding.message}. ${pod.finding.message}`;
  return { type: "oldRevision", cause: verdictOn(refOf(owner), { ...finding, message }) };
}

/** The outermost, since a LeaderWorkerSet sets the pace of its StatefulSets. */
function rollingOwner(
  owners: readonly Named[],
  view: ReadinessView,
): { owner: Identity; source: RolloutSource } | undefined {
  for (const { kind, metadata } of owners.toReversed()) {
    const source = view.hooks.rollouts.find((one) => one.kind.kind === kind && ("pace" in one || one.sideBySide));
    if (source) return { source, owner: { apiVersion: apiVersionOf(source.kind), kind, metadata } };
  }
  return undefined;
}
