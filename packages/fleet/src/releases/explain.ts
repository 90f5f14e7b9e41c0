import { refKey, targetOfRef } from "@muster/api/fleet";
import type { Cause, CauseOptions, Explanation, FleetCause, Status, StatusTree } from "@muster/api/fleet";
import { compareFaults } from "@muster/readiness/rules";
import type { Assembled, Member } from "./assemble.js";
import type { Reach } from "./member-statuses.js";

/** Of one release. The rest are shown without what is below them. */
const mostExplained = 20;

export async function explainRelease(assembled: Assembled, reach: Reach, options: CauseOptions): Promise<Explanation> {
  const { status, blockers } = assembled;
  const { hint } = status.release.own;
  if (blockers.length === 0) return alone(status, hint);

  async function explainMember(member: Member, rank: number): Promise<Explanation> {
    const { ref } = member.status;
    if (member.isMissing || rank >= mostExplained) return alone(member.status, hint);
    if (member.assembled) return explainRelease(member.assembled, reach, options);
    const fleet = await reach.fleetOf(ref.cluster);
    // Its status is known, so a failure here costs only the detail.
    return fleet.explain(targetOfRef(ref), options).catch(() => alone(member.status, hint));
  }

  const parts = await Promise.all(blockers.map(explainMember));
  options.signal?.throwIfAborted();
  const causes = new Map<string, Cause>();
  for (const cause of parts.flatMap(({ rootCauses }) => rootCauses)) {
    if (!causes.has(refKey(cause.ref))) causes.set(refKey(cause.ref), cause);
  }
  const rollouts = parts.flatMap((part) => part.rollouts ?? []);
  return {
    ...status,
    rootCauses: [...causes.values()],
    children: parts.map(treeOf),
    ...(rollouts.length > 0 && { rollouts }),
  };
}

function alone(status: Status, hint: string): Explanation {
  const { blocker, state } = status;
  const rootCauses = blocker ? [{ ...blocker, state, hint, count: 1, alike: [], alsoBlocks: [] }] : [];
  return { ...status, rootCauses, children: [] };
}

function treeOf(explanation: Explanation): StatusTree {
  const { ref, state, ready, reason, message, drift, generation, since, warnings, serving, children } = explanation;
  const node = { ref, state, ready, reason, message, drift, generation, since, warnings, ...(serving && { serving }) };
  return { ...node, count: 1, repeated: false, children };
}

/** Puts these explanations' causes in the place of whatever single clusters have said of the same releases. */
export function withCausesOf(explained: readonly Explanation[], causes: readonly FleetCause[]): FleetCause[] {
  const replaced = new Set(explained.map(({ ref }) => refKey(ref)));
  const others = causes
    .map((cause) => ({ ...cause, blocks: cause.blocks.filter((ref) => !replaced.has(refKey(ref))) }))
    .filter(({ blocks }) => blocks.length > 0);
  const merged = new Map(others.map((cause) => [refKey(cause.ref), cause]));
  for (const { ref, rootCauses } of explained) {
    for (const { alsoBlocks, ...fault } of rootCauses) {
      const known = merged.get(refKey(fault.ref));
      merged.set(refKey(fault.ref), { ...fault, blocks: [...(known?.blocks ?? []), ref] });
    }
  }
  return [...merged.values()].sort(compareFaults);
}
