import { classOf, hasKind, isOfKind, withKind, withoutLists } from "./client-objects.js";
import type { AnyObject, ObjectList } from "./client-objects.js";
import { deepEqual } from "./difference.js";
import { entry } from "./entry.js";
import { identityOf, keyOf, kindId } from "./object.js";
import type { KubeObject } from "./object.js";
import type { Index, Query } from "./query.js";
import { CircularError, MutableTally } from "./rule.js";
import type { ChangePredicate, EventFilter, Kind } from "./selection.js";
import { createView, nobody } from "./view.js";
import type { Coverage, Recorder, Rule, SharedWork, Tally } from "./view.js";

/** A rule's result, and what would put it in doubt. */
export interface Evaluation<Result> {
  readonly result: Result;
  /** True for every event that touches something the rule looked at, itself or through other rules. */
  readonly affectedBy: EventFilter;
  /** When to evaluate again even if nothing changes. */
  readonly expiresAt: Date | undefined;
}

export interface Snapshot {
  objects(kind: Kind): readonly KubeObject[];
  evaluate<Result>(rule: Rule<Result>, object: AnyObject): Evaluation<Result>;
}

export interface SnapshotOptions {
  readonly now: Date;
  /** By default a kind is `synced` if there are objects of it, and `omitted` otherwise. `affectedBy` knows no other way. */
  readonly coverage?: (kind: Kind) => Coverage;
  /** What the view's `ownerKinds` gives. */
  readonly ownerKinds?: readonly Kind[];
}

/** One rule's run on one object. */
interface Run {
  outcome?: { readonly result: unknown } | { readonly error: unknown };
  readonly lookups: { readonly kind: Kind; readonly touches: ChangePredicate }[];
  readonly asked: Run[];
  expiresAt: number;
}

/** Runs rules on a fixed set of objects, each rule at most once per object. */
export function createSnapshot(all: Iterable<AnyObject | ObjectList>, options: SnapshotOptions): Snapshot {
  const tables = new Map<string, Map<string, KubeObject>>();
  const indexes = new Map<Index, Map<string, Map<string, KubeObject[]>>>();
  const tallies = new Map<Rule<unknown>, Map<readonly KubeObject[], { tally: Tally<unknown>; run: Run }>>();
  const runs = new Map<Rule<unknown>, Map<KubeObject, Run>>();
  const sharedRuns = new Map<SharedWork<unknown>, Map<string, Run>>();
  /** Those that only their class tells the kind of. They are filed when that kind is first looked at. */
  const unfiled = new Map<string, AnyObject[]>();
  for (const object of withoutLists(all)) {
    if (hasKind(object)) file(object);
    else entry(unfiled, kindByClass(object), () => []).push(object);
  }

  function file(object: KubeObject): void {
    entry(tables, kindId(object), () => new Map()).set(keyOf(object.metadata), object);
  }

  function tableOf(kind: Kind): ReadonlyMap<string, KubeObject> | undefined {
    const waiting = unfiled.get(kind.kind);
    if (waiting) {
      for (const object of waiting) if (isOfKind(object, kind)) file(withKind(object, kind));
      unfiled.set(
        kind.kind,
        waiting.filter((object) => !isOfKind(object, kind)),
      );
    }
    return tables.get(kind.id);
  }

  const coverage = options.coverage ?? ((kind): Coverage => ({ state: tableOf(kind) ? "synced" : "omitted" }));

  function objects(kind: Kind): KubeObject[] {
    return [...(tableOf(kind) ?? [])].sort(([a], [b]) => (a < b ? -1 : 1)).map(([, object]) => object);
  }

  function find(kind: Kind, { index, key }: Query): readonly KubeObject[] {
    const byKind = entry(indexes, index, () => new Map());
    const filed = entry(byKind, kind.id, () => {
      const byKey = new Map<string, KubeObject[]>();
      for (const object of objects(kind)) {
        for (const under of index.keysOf(object)) entry(byKey, under, () => []).push(object);
      }
      return byKey;
    });
    return filed.get(key) ?? [];
  }

  function run(rule: Rule<unknown>, object: KubeObject): Run {
    const ofRule = entry(runs, rule, () => new Map());
    const known = ofRule.get(object);
    if (known) return known;
    const started: Run = { lookups: [], asked: [], expiresAt: Infinity };
    ofRule.set(object, started);
    const recorder = recorderFor(started, rule.selection.kind);
    recorder.object(rule.selection, keyOf(object.metadata));
    try {
      started.outcome = { result: rule.run(object, createView(recorder, identityOf(object))) };
    } catch (error) {
      started.outcome = { error };
    }
    return started;
  }

  function runShared(work: SharedWork<unknown>, key: string): Run {
    const ofWork = entry(sharedRuns, work, () => new Map());
    const known = ofWork.get(key);
    if (known) return known;
    const started: Run = { lookups: [], asked: [], expiresAt: Infinity };
    ofWork.set(key, started);
    try {
      started.outcome = { result: work(key, createView(recorderFor(started), nobody)) };
    } catch (error) {
      started.outcome = { error };
    }
    return started;
  }

  function ask<Result>(asker: Run, rule: Rule<Result>, object: KubeObject): Result {
    const asked = run(rule, object);
    asker.asked.push(asked);
    return resultOf(asked) as Result;
  }

  function recorderFor(asker: Run, ownKind?: Kind): Recorder {
    const recorder: Recorder = {
      coverageBeforeLookup: coverage,
      coverage(kind) {
        const [some] = tableOf(kind)?.keys() ?? [];
        // The kind's first object changes the answer, and so does the loss of its last. That takes the loss of each,
        // so it is enough to follow one, as the rule does anyway if it runs on one.
        if (!options.coverage && (some === undefined || kind.id !== ownKind?.id)) {
          const touches: ChangePredicate = (before, after) =>
            some === undefined
              ? after !== undefined
              : !after && before !== undefined && keyOf(before.metadata) === some;
          asker.lookups.push({ kind, touches });
        }
        return coverage(kind);
      },
      object({ kind, changed }, key) {
        asker.lookups.push({ kind, touches: among((object) => keyOf(object.metadata) === key, changed) });
        return tableOf(kind)?.get(key);
      },
      objects({ kind, changed }, where) {
        asker.lookups.push({
          kind,
          touches: among((object) => where.index.keysOf(object).includes(where.key), changed),
        });
        return find(kind, where);
      },
      result(rule, key) {
        const object = recorder.object(rule.selection, key);
        return object && ask(asker, rule, object);
      },
      tally<Result>(rule: Rule<Result>, where: Query) {
        const members = recorder.objects(rule.selection, where);
        const ofRule = entry(tallies, rule, () => new Map());
        const known = ofRule.get(members);
        const counting = known?.run ?? { lookups: [], asked: [], expiresAt: Infinity };
        asker.asked.push(counting);
        if (known) return known.tally as Tally<Result>;
        const tally = new MutableTally(rule);
        for (const object of members) tally.set(keyOf(object.metadata), ask(counting, rule, object));
        if (members.length > 0) ofRule.set(members, { tally, run: counting });
        return tally;
      },
      shared<Result>(work: SharedWork<Result>, key: string) {
        const asked = runShared(work, key);
        asker.asked.push(asked);
        return resultOf(asked) as Result;
      },
      live(kind, address) {
        const key = keyOf(address);
        const differ: ChangePredicate = (before, after) => !deepEqual(before, after);
        asker.lookups.push({ kind, touches: among((object) => keyOf(object.metadata) === key, differ) });
        const object = tableOf(kind)?.get(key);
        return object ? { state: "found", object } : { state: "absent" };
      },
      ownerKinds: () => options.ownerKinds ?? [],
      reached(epochMs) {
        if (epochMs <= options.now.getTime()) return true;
        asker.expiresAt = Math.min(asker.expiresAt, epochMs);
        return false;
      },
    };
    return recorder;
  }

  return {
    objects,
    evaluate: <Result>(rule: Rule<Result>, object: AnyObject) =>
      evaluationOf<Result>(run(rule, withKind(object, rule.selection.kind))),
  };
}

function kindByClass(object: AnyObject): string {
  const { kind } = classOf(object) ?? {};
  if (kind !== undefined) return kind;
  const name = JSON.stringify(object.metadata?.name ?? "");
  throw new TypeError(`The object ${name} has no apiVersion and kind: pass the list that it came in, not its items`);
}

function evaluationOf<Result>(run: Run): Evaluation<Result> {
  let involved: Run[] | undefined;
  return {
    result: resultOf(run) as Result,
    affectedBy(before, after) {
      const object = after ?? before;
      if (!object) return false;
      // An object that gives no hint of its kind may be of any.
      const mayBe = (kind: Kind): boolean => isOfKind(object, kind) || (!hasKind(object) && !classOf(object));
      return (involved ??= withAsked(run)).some(({ lookups }) =>
        lookups.some(
          ({ kind, touches }) =>
            mayBe(kind) && touches(before && withKind(before, kind), after && withKind(after, kind)),
        ),
      );
    },
    get expiresAt() {
      const earliest = (involved ??= withAsked(run)).reduce((min, { expiresAt }) => Math.min(min, expiresAt), Infinity);
      return earliest === Infinity ? undefined : new Date(earliest);
    },
  };
}

function resultOf({ outcome }: Run): unknown {
  if (!outcome) throw new CircularError();
  if ("error" in outcome) throw outcome.error;
  return outcome.result;
}

function withAsked(run: Run): Run[] {
  const reached = new Set([run]);
  for (const { asked } of reached) for (const next of asked) reached.add(next);
  return [...reached];
}

/** To a look-up, an object that starts or stops matching was created or deleted. */
function among(matches: (object: KubeObject) => boolean, changed: ChangePredicate): ChangePredicate {
  const seen = (object: KubeObject | undefined): KubeObject | undefined =>
    object && matches(object) ? object : undefined;
  return (before, after) => changed(seen(before), seen(after));
}
