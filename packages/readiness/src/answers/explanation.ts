import { entry } from "@muster/predicates";
import { compareCauses, isRootCause, worstCause } from "../core/verdict.js";
import type { Verdict } from "../core/verdict.js";
import type { Explanation, StatusTree } from "../results.js";
import { oncePerList } from "./blocker-lists.js";
import { groupAlike, idOf, messageOf, signatureOf } from "./causes.js";
import type { CauseIndex } from "./causes.js";
import { plainStatusOf, statusOf } from "./status.js";
import type { Place } from "./status.js";

/** Up to this many siblings with one fault are each worth their own line. */
const fewAlike = 3;

/** Numbers subtrees, so that two get the same number if their nodes are described alike. */
function subtreeNumbers(describe: (node: Verdict) => string): (node: Verdict) => number {
  const known = new Map<Verdict, number>();
  const numbers = new Map<string, number>();
  const numbered = (text: string): number => entry(numbers, text, () => numbers.size);
  const numberOfList = oncePerList((list) => numbered([...new Set(list.map(numberOf))].sort((a, b) => a - b).join()));
  function numberOf(node: Verdict): number {
    return entry(known, node, () => numbered(`${describe(node)} ${numberOfList(node.blockers)}`));
  }
  return numberOf;
}

export function explain(verdict: Verdict, causes: CauseIndex, place: Place): Explanation {
  /** Equal for subtrees that tell the same story about different objects. */
  const shapeOf = subtreeNumbers((node) => (isRootCause(node) ? signatureOf(node) : `${node.ref.kind} ${node.reason}`));
  /** Equal for subtrees that tell it about the same objects, whichever rule worked them out. */
  const contentOf = subtreeNumbers(({ ref, reason, message }) => JSON.stringify([idOf(ref), reason, message]));
  const expanded = new Set<number>();

  function treeOf(node: Verdict, count: number): StatusTree {
    const repeated = node.blockers.length > 0 && expanded.has(contentOf(node));
    expanded.add(contentOf(node));
    return { ...plainStatusOf(node, place), count, repeated, children: repeated ? [] : childrenOf(node) };
  }

  function childrenOf({ blockers }: Verdict): StatusTree[] {
    const ranked = blockers.toSorted((a, b) => compareCauses(worstCause(a), worstCause(b)));
    return groupAlike(ranked, shapeOf).flatMap((group) =>
      group.length > fewAlike
        ? [{ ...treeOf(group[0], group.length), message: messageOf(group) }]
        : group.map((child) => treeOf(child, 1)),
    );
  }

  return { ...statusOf(verdict, place), rootCauses: causes.causesOf(verdict), children: childrenOf(verdict) };
}
