import { createView, entry, identityOf, nobody } from "@muster/predicates";
import type { Kind, Recorder, Rule, SharedWork } from "@muster/predicates";
import type { Store } from "./store.js";

/**
 * The kinds that a rule's present result on an object rests on. It runs that rule and those below it once more, since
 * it is asked seldom, and to note the kinds beside each result would take memory for every pod.
 */
export function kindsReadBy(store: Store, root: Rule<unknown>, rootKey: string): Set<Kind> {
  const kinds = new Set<Kind>();
  const seen = new Map<Rule<unknown>, Set<string>>();
  const seenShared = new Map<SharedWork<unknown>, Set<string>>();
  const due: [Rule<unknown>, string][] = [];
  function visit(rule: Rule<unknown>, key: string): void {
    const keys = entry(seen, rule, () => new Set<string>());
    if (!keys.has(key)) due.push([rule, key]);
    keys.add(key);
  }

  store.lookOnce((inner) => {
    const recorder: Recorder = {
      // A view asks this before each look-up.
      coverage(kind) {
        kinds.add(kind);
        return inner.coverage(kind);
      },
      result(rule, key) {
        visit(rule, key);
        return inner.result(rule, key);
      },
      tally(rule, where) {
        for (const key of store.table(rule.selection.kind).bucket(where).keys) visit(rule, key);
        return inner.tally(rule, where);
      },
      shared(work, key) {
        const keys = entry(seenShared, work, () => new Set<string>());
        if (keys.has(key) && inner.shared) return inner.shared(work, key);
        keys.add(key);
        return work(key, createView(recorder, nobody));
      },
      object: inner.object.bind(inner),
      objects: inner.objects.bind(inner),
      ownerKinds: () => inner.ownerKinds?.() ?? [],
      reached: inner.reached.bind(inner),
      live: inner.live.bind(inner),
    };
    visit(root, rootKey);
    for (const [rule, key] of due) {
      kinds.add(rule.selection.kind);
      const object = store.table(rule.selection.kind).objects.get(key);
      try {
        if (object) rule.run(object, createView(recorder, identityOf(object)));
      } catch {
        // Its result is that error, and rests on what it had read by then.
      }
    }
  });
  return kinds;
}
