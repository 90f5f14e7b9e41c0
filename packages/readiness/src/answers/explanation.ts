import { entry } from "@muster/predicates";
import { compareCauses, isRootCause, worstCause } from "../core/verdict.js";
import type { Verdict } from "../core/verdict.js";
import { signatureOf } from "./causes.js";
import type { Cause, CauseIndex } from "./causes.js";
import { plainStatusOf, statusOf } from "./status.js";
import type { Place, Status } from "./status.js";

export interface StatusTree extends Status {
  /** How many siblings with the same fault this node stands for, itself included. */
  readonly count: number;
  /** What it waits for, worst first. */
  readonly children: readonly StatusTree[];
}

export interface Explanation extends Status {
  /** Ranked, deepest first. Empty when ready. */
  readonly rootCauses: readonly Cause[];
  readonly children: readonly StatusTree[];
}

/** Up to this many siblings with one fault are each worth their own line. */
const fewAlike = 3;

export function explain(verdict: Verdict, causes: CauseIndex, place: Place): Explanation {
  const shapes = new Map<Verdict, number>();
  const shapeNumbers = new Map<string, number>();

  /** Equal for subtrees that tell the same story about different objects. */
  function shapeOf(node: Verdict): number {
    return entry(shapes, node, () => {
      const own = isRootCause(node) ? signatureOf(node) : `${node.ref.kind} ${node.reason}`;
      const below = [...new Set(node.blockers.map(shapeOf))].sort((a, b) => a - b);
      return entry(shapeNumbers, `${own} ${below.join()}`, () => shapeNumbers.size);
    });
  }

  function childrenOf({ blockers }: Verdict): StatusTree[] {
    const alike = new Map<number, Verdict[]>();
    const ranked = blockers.toSorted((a, b) => compareCauses(worstCause(a), worstCause(b)));
    for (const blocker of ranked) entry(alike, shapeOf(blocker), () => []).push(blocker);
    return [...alike.values()].flatMap((group) => {
      const count = group.length > fewAlike ? group.length : 1;
      return (count > 1 ? group.slice(0, 1) : group).map((child) => ({
        ...plainStatusOf(child, place),
        count,
        children: childrenOf(child),
      }));
    });
  }

  return { ...statusOf(verdict, place), rootCauses: causes.causesOf(verdict), children: childrenOf(verdict) };
}
