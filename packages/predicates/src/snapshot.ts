import { entry } from "./entry.js";
import { identityOf, keyOf, kindId } from "./object.js";
import type { KubeObject } from "./object.js";
import type { Index, Query } from "./query.js";
import { CircularError, MutableTally } from "./rule.js";
import type { Rule } from "./rule.js";
import type { ChangePredicate, Kind } from "./selection.js";
import { createView } from "./view.js";
import type { Coverage, Recorder } from "./view.js";

/** A rule's result, and what would put it in doubt. */
export interface Evaluation<Result> {
  readonly result: Result;
  /** True for every event that touches something the rule looked at, itself or through other rules. */
  readonly affectedBy: ChangePredicate;
  /** When to evaluate again even if nothing changes. */
  readonly expiresAt: Date | undefined;
}

export interface Snapshot {
  objects(kind: Kind): readonly KubeObject[];
  evaluate<Result>(rule: Rule<Result>, object: KubeObject): Evaluation<Result>;
}

export interface SnapshotOptions {
  readonly now: Date;
  /** By default a kind is `synced` if there are objects of it, and `omitted` otherwise. */
  readonly coverage?: (kind: Kind) => Coverage;
}

/** One rule's run on one object. */
interface Run {
  outcome?: { readonly result: unknown } | { readonly error: unknown };
  readonly lookups: { readonly kind: Kind; readonly touches: ChangePredicate }[];
  readonly asked: Run[];
  expiresAt: number;
}

/** Runs rules on a fixed set of objects, each rule at most once per object. */
export function createSnapshot(all: Iterable<KubeObject>, options: SnapshotOptions): Snapshot {
  const tables = new Map<string, Map<string, KubeObject>>();
  const indexes = new Map<Index, Map<string, Map<string, KubeObject[]>>>();
  const runs = new Map<Rule<unknown>, Map<KubeObject, Run>>();
  for (const object of all) entry(tables, kindId(object), () => new Map()).set(keyOf(object.metadata), object);

  const coverage = options.coverage ?? ((kind): Coverage => ({ state: tables.has(kind.id) ? "synced" : "omitted" }));

  function objects(kind: Kind): KubeObject[] {
    return [...(tables.get(kind.id) ?? [])].sort(([a], [b]) => (a < b ? -1 : 1)).map(([, object]) => object);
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
    const recorder = recorderFor(started);
    recorder.object(rule.selection, keyOf(object.metadata));
    try {
      started.outcome = { result: rule.run(object, createView(recorder, identityOf(object))) };
    } catch (error) {
      started.outcome = { error };
    }
    return started;
  }

  function recorderFor(asker: Run): Recorder {
    function ask<Result>(rule: Rule<Result>, object: KubeObject): Result {
      const asked = run(rule, object);
      asker.asked.push(asked);
      return resultOf(asked) as Result;
    }

    const recorder: Recorder = {
      coverage,
      object({ kind, changed }, key) {
        asker.lookups.push({ kind, touches: among((object) => keyOf(object.metadata) === key, changed) });
        return tables.get(kind.id)?.get(key);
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
        return object && ask(rule, object);
      },
      tally(rule, where) {
        const tally = new MutableTally(rule);
        for (const object of recorder.objects(rule.selection, where))
          tally.set(keyOf(object.metadata), ask(rule, object));
        return tally;
      },
      live(kind, address) {
        const object = tables.get(kind.id)?.get(keyOf(address));
        return object ? { state: "found", object } : { state: "absent" };
      },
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
    evaluate: <Result>(rule: Rule<Result>, object: KubeObject) => evaluationOf<Result>(run(rule, object)),
  };
}

function evaluationOf<Result>(run: Run): Evaluation<Result> {
  let involved: Run[] | undefined;
  return {
    result: resultOf(run) as Result,
    affectedBy(before, after) {
      const object = after ?? before;
      const id = object && kindId(object);
      return (involved ??= withAsked(run)).some(({ lookups }) =>
        lookups.some(({ kind, touches }) => kind.id === id && touches(before, after)),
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
