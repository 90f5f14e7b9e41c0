import { setImmediate } from "node:timers/promises";
import { checkForPause } from "@muster/kube/pause";
import type { Source } from "@muster/kube/source";
import type { Kind, Rule } from "@muster/predicates";
import type { Verdict } from "@muster/readiness/rules";
import { kindsReadBy } from "./kinds-read.js";
import type { WorkQueue } from "./queue.js";
import type { Store } from "./store.js";

export interface Judged {
  readonly rule: Rule<Verdict>;
  readonly key: string;
}

/**
 * True once the object's verdict rests only on watches that have brought every write from before `since`, and on kinds
 * that it knows to be out of sync. False if one goes out of sync meanwhile.
 */
export async function catchUpFor(
  { rule, key }: Judged,
  since: number,
  { source, store }: { readonly source: Source; readonly store: Store },
  signal: AbortSignal,
): Promise<boolean> {
  if (!source.catchUp) return true;
  const catchUp = source.catchUp.bind(source);
  const current = new Set<Kind>();
  // What a watch brings may lead the rules to further kinds.
  for (;;) {
    const due = [...kindsReadBy(store, rule, key)].filter(
      (kind) => !current.has(kind) && ["synced", "unserved"].includes(store.table(kind).coverage.state),
    );
    if (due.length === 0) return true;
    const caughtUp = await Promise.all(due.map((kind) => catchUp(kind, since, signal)));
    if (caughtUp.includes(false)) return false;
    for (const kind of due) current.add(kind);
  }
}

/** Resolves once the queue has done all that is due, including what a pause of the thread makes so. */
export async function afterDueWork(queue: WorkQueue): Promise<void> {
  checkForPause();
  // What the sources say of it reaches the tables within this turn of the event loop.
  await setImmediate();
  await new Promise<void>((resolve) => queue.addLast({ run: () => resolve() }));
}
