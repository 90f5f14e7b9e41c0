import { entry } from "@muster/predicates";
import { isReady, isRootCause } from "../core/verdict.js";
import type { Verdict } from "../core/verdict.js";
import { listSharer } from "./blocker-lists.js";
import type { Blockers } from "./blocker-lists.js";

/** Some top-level objects, in the order in which they were given. Causes with the same victims mostly share one. */
export interface Victims {
  readonly id: number;
  readonly tops: readonly Verdict[];
}

/** Which top-level objects each verdict holds up. It costs the number of verdicts, not causes times victims. */
export class BlockedObjects {
  readonly rootCauses: Verdict[] = [];
  readonly #positions = new Map<Verdict, number>();
  /** For a verdict, the lists that it is in. For a list, the verdicts that wait for it. */
  readonly #above = new Map<Verdict | Blockers, (Verdict | Blockers)[]>();
  readonly #victims = new Map<Verdict | Blockers, Victims>();
  readonly #unions = new Map<string, Victims>();
  #ids = 0;

  constructor(topLevel: Iterable<Verdict>) {
    const share = listSharer();
    for (const top of topLevel) {
      if (isReady(top)) continue;
      this.#positions.set(top, this.#positions.size);
      this.#above.set(top, []);
    }
    const due = [...this.#positions.keys()];
    for (const verdict of due) {
      if (isRootCause(verdict)) this.rootCauses.push(verdict);
      if (verdict.blockers.length === 0) continue;
      const list = share(verdict.blockers);
      if (!this.#link(list, verdict)) continue;
      for (const blocker of list) if (this.#link(blocker, list)) due.push(blocker);
    }
  }

  /** Returns whether `below` is new. */
  #link(below: Verdict | Blockers, above: Verdict | Blockers): boolean {
    return entry(this.#above, below, () => []).push(above) === 1 && !this.#positions.has(below as Verdict);
  }

  victimsOf(node: Verdict | Blockers): Victims {
    return entry(this.#victims, node, () => {
      const parts = (this.#above.get(node) ?? []).map((above) => this.victimsOf(above));
      if ("ref" in node && this.#positions.has(node)) parts.push({ id: this.#ids++, tops: [node] });
      return this.union(parts);
    });
  }

  union(all: readonly Victims[]): Victims {
    const parts = [...new Set(all)].sort((a, b) => a.id - b.id);
    const [first, second] = parts;
    if (first && !second) return first;
    return entry(this.#unions, parts.map(({ id }) => id).join(), () => {
      const position = (top: Verdict): number => this.#positions.get(top) ?? 0;
      const tops = [...new Set(parts.flatMap((part) => part.tops))].sort((a, b) => position(a) - position(b));
      return { id: this.#ids++, tops };
    });
  }
}
