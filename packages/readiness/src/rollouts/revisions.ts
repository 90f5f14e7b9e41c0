// Which two revisions to compare, and whether the step between them is recent enough to matter.
import { byType, eachValue, entry } from "@muster/predicates";
import type { InputOf } from "@muster/predicates";
import { compareTimes } from "../core/text.js";
import { Pod } from "../kubernetes/kinds.js";
import { textAt } from "./source.js";
import type { Revision } from "./source.js";

export const revisionPodFields = Pod.select({
  metadata: { labels: eachValue(String), creationTimestamp: String },
  status: { conditions: byType({ Ready: { status: String } }) },
});

export type RevisionPod = InputOf<typeof revisionPodFields>;

/** A revision as the history, the pods or both know it. */
export interface Known {
  readonly id: string;
  readonly stored: Revision | undefined;
  /** Oldest first. */
  readonly pods: readonly RevisionPod[];
}

export interface Step {
  readonly from: Known;
  readonly to: Known;
  /** When `to` became the wanted one. Empty if not known. */
  readonly at: string;
  /** False if `from` is merely the one before. */
  readonly served: boolean;
  /** No other revision came between them. */
  readonly isDirect: boolean;
}

export function isUp({ status }: RevisionPod): boolean {
  return status.conditions.Ready?.status === "True";
}

/** Undefined if there has been only one revision, as far as can be told. */
export function lastStep(
  history: readonly Revision[],
  pods: readonly RevisionPod[],
  label: string,
  current: string | undefined,
): Step | undefined {
  const oldestFirst = pods.toSorted((a, b) => compareTimes(a.metadata.creationTimestamp, b.metadata.creationTimestamp));
  const known = new Map<string, Known & { pods: RevisionPod[] }>();
  for (const stored of history.toSorted((a, b) => b.number - a.number)) {
    entry(known, stored.id, () => ({ id: stored.id, stored, pods: [] }));
  }
  for (const pod of oldestFirst.toReversed()) {
    const id = pod.metadata.labels[label];
    if (id !== undefined) entry(known, id, () => ({ id, stored: undefined, pods: [] })).pods.push(pod);
  }
  for (const { pods: own } of known.values()) own.reverse();

  const [newest] = known.keys();
  const id = current ?? newest ?? "";
  const to = known.get(id) ?? { id, stored: undefined, pods: [] };
  const earlier = [...known.values()].filter((one) => one !== to && isEarlier(one, to));
  const served = earlier.find(({ stored, pods }) => stored?.served === true || pods.some(isUp));
  const from = served ?? earlier[0];
  return from && { from, to, at: timeOf(to, earlier), served: served !== undefined, isDirect: from === earlier[0] };
}

function isEarlier(one: Known, than: Known): boolean {
  if (one.stored && than.stored) return one.stored.number < than.stored.number;
  return than.pods.length === 0 || compareTimes(firstPodAt(one), firstPodAt(than)) <= 0;
}

/** Going back to a revision uses its old object again, and then only its pods tell the time. */
function timeOf(to: Known, earlier: readonly Known[]): string {
  const created = createdAt(to);
  const isReused = earlier.some((one) => compareTimes(createdAt(one), created) > 0);
  if (!isReused) return created ?? firstPodAt(to) ?? "";
  const times = to.pods.map(({ metadata }) => metadata.creationTimestamp);
  const latest = earlier.map(createdAt).sort(compareTimes).findLast(Boolean);
  return times.find((time) => compareTimes(time, latest) >= 0) ?? "";
}

function createdAt({ stored }: Known): string | undefined {
  return textAt(stored?.object.metadata, "creationTimestamp");
}

function firstPodAt({ pods }: Known): string | undefined {
  return pods[0]?.metadata.creationTimestamp;
}

/** Old pods alone prove nothing: `OnDelete` and a partition keep them for as long as they last. */
export function isStuck({ from, to }: Step): boolean {
  if (from.pods.length === 0) return false;
  return to.pods.length === 0 ? from.pods.every(isUp) : !to.pods.every(isUp);
}
