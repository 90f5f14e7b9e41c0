// The oracle: whatever has happened, results that were kept up to date equal results that are computed afresh.
import { createPruner, entry, firstDifference, formatPath, keyOf, kindId } from "@muster/predicates";
import type { Kind, KubeObject, Recorder, Rule } from "@muster/predicates";
import fc from "fast-check";
import { vi } from "vitest";
import type { Declared } from "../src/cache/kept.js";
import type { Computation } from "../src/graph/computation.js";
import { Signal } from "../src/graph/signal.js";
import { Store } from "../src/store.js";
import type { Observation } from "../src/store.js";
import { Mutator } from "./mutations.js";
import { histories, pruned, World } from "./world.js";
import type { Move } from "./world.js";

export interface OracleOptions {
  /** Each is followed on every object of its kind. Any rule will do: a judge's, a planner's, a generated one. */
  rules: readonly Rule<unknown>[];
  /** Every kind that they read. */
  kinds: readonly Kind[];
  /** The fields that they read, which are those that are cached and changed. */
  declared: Declared;
  /** Sets of objects that belong together. Each history starts from one, and borrows from all. */
  scenes: readonly (readonly KubeObject[])[];
  historiesPerScene: number;
  /** Which results show a rule at work, unlike "cannot see" or "malformed". By default, all. */
  telling?: (result: unknown) => boolean;
}

/** `MUSTER_ORACLE_SEED=7 MUSTER_ORACLE_SCALE=20` searches elsewhere, and for longer. */
export const seed = Number(process.env.MUSTER_ORACLE_SEED ?? 1);
export const scale = Number(process.env.MUSTER_ORACLE_SCALE ?? 1);

const mostBursts = 30;
const mostFocusedHistories = 200;

/**
 * Throws with the shortest history that it finds after which a result is wrong.
 * Returns the rules that were put to the test: their result for some object went from one telling value to another.
 */
export function consultOracle(options: OracleOptions): Set<Rule<unknown>> {
  const { rules, scenes, historiesPerScene } = options;
  const trial = {
    ...options,
    mutator: new Mutator(scenes.flat(), options.declared),
    exercised: new Set<Rule<unknown>>(),
  };
  let round = 0;

  function search(scene: readonly KubeObject[], numRuns: number, focus?: Kind) {
    const property = fc.property(histories(mostBursts), (history) => follow(scene, history, focus, trial));
    const { failed, errorInstance } = fc.check(property, { seed: seed * 100_000 + round++, numRuns });
    // The error tells the history in words, which fast-check's own report would bury in dice.
    if (failed) throw errorInstance;
  }

  vi.useFakeTimers();
  try {
    for (const scene of scenes) search(scene, historiesPerScene * scale);
    // Rare kinds get histories in which only they change.
    for (const rule of rules) {
      const { kind } = rule.selection;
      const having = scenes.filter((scene) => scene.some((object) => kindId(object) === kind.id));
      for (let at = 0; having.length > 0 && at < mostFocusedHistories && !trial.exercised.has(rule); at++)
        search(having[at % having.length]!, 1, kind);
    }
  } finally {
    vi.useRealTimers();
  }
  return trial.exercised;
}

interface Trial extends OracleOptions {
  mutator: Mutator;
  exercised: Set<Rule<unknown>>;
}

function follow(
  scene: readonly KubeObject[],
  history: Move[][],
  focus: Kind | undefined,
  { rules, kinds, declared, telling = () => true, mutator, exercised }: Trial,
) {
  const store = new OracleStore(declared, (kind, key) => world.objects(kind).get(key));
  const tables = new Map(kinds.map((kind) => [kind, store.addTable(kind)]));
  const world: World = new World(scene, kinds, mutator, (kind, change) => {
    const table = tables.get(kind)!;
    table.apply(pruned(change, table.prune));
    store.forgetLiveReads(kind, "object" in change ? keyOf(change.object.metadata) : undefined);
  });
  const followers = new Map<Rule<unknown>, Map<string, Follower>>();

  function compare(rule: Rule<unknown>, key: string, how: string, got: unknown, fresh: unknown) {
    const path = firstDifference(got, fresh);
    if (!path) return;
    const [a, b] = [got, fresh].map((value) =>
      JSON.stringify(
        path.reduce((inner, step) => (inner as Record<string, unknown> | undefined)?.[step], value),
        // A plan names kinds, whose selections lead back to them.
        (field, inner: unknown) => (field === "selections" ? undefined : inner),
      ),
    );
    const problem = `${rule.selection.kind.kind} ${key}: ${formatPath(path)} is ${a} ${how}, but ${b} afresh, after`;
    throw new Error([problem, ...world.log].join("\n  "));
  }

  for (const burst of [[], ...history]) {
    for (const move of burst) world.play(move, focus);
    const snapshot = world.snapshot();
    for (const rule of rules) {
      const objects = world.objects(rule.selection.kind);
      const following = entry(followers, rule, () => new Map());
      for (const key of new Set([...objects.keys(), ...following.keys()])) {
        const object = objects.get(key);
        const follower = entry(following, key, () => new Follower(store, rule, key));
        const fresh = outcomeOf(() => object && snapshot.evaluate(rule, object).result);
        const before = follower.outcome;
        compare(rule, key, "as kept", follower.catchUp(), fresh);
        if (!object) {
          follower.close();
          following.delete(key);
        } else if (!before || firstDifference(before, fresh)) {
          if ([before, fresh].every((one) => one && "result" in one && telling(one.result))) exercised.add(rule);
          // A copy too, since a rule that asks for its own result meets the original.
          const whole = outcomeOf(() => snapshot.evaluate(rule, { ...object }).result);
          const alone = outcomeOf(() => snapshot.evaluate(rule, ownPruner(rule)(object)).result);
          compare(rule, key, "on the rule's own selection", alone, whole);
        }
      }
    }
    world.log.push("(all is evaluated)");
  }

  for (const following of followers.values()) for (const follower of following.values()) follower.close();
  for (const table of tables.values()) table.apply({ type: "listed", objects: [] });
  if (store.held + vi.getTimerCount() > 0)
    throw new Error([`${store.held} entries and ${vi.getTimerCount()} timers leak after`, ...world.log].join("\n  "));
}

const ownPruners = new WeakMap<Rule<unknown>, (object: KubeObject) => KubeObject>();

function ownPruner(rule: Rule<unknown>) {
  if (!ownPruners.has(rule)) ownPruners.set(rule, createPruner([rule.selection]));
  return ownPruners.get(rule)!;
}

function outcomeOf(evaluate: () => unknown): object {
  try {
    return { result: evaluate() };
  } catch (error) {
    return { error: String(error) };
  }
}

/** Reads only after it has been woken, as the engine does, so that a lost wake-up shows as a stale result. */
class Follower {
  outcome: object | undefined;
  #woken = true;
  readonly #observation: Observation<unknown>;

  constructor(store: Store, rule: Rule<unknown>, key: string) {
    this.#observation = store.observe(
      (recorder) => recorder.result(rule, key),
      () => (this.#woken = true),
    );
  }

  catchUp() {
    if (this.#woken) this.outcome = outcomeOf(() => this.#observation.read());
    this.#woken = false;
    return this.outcome;
  }

  close() {
    this.#observation.close();
  }
}

/** Answers `view.live` at once and never out of date, so a planner's choice of `asOf` is not under test. */
class OracleStore extends Store {
  readonly #whole: (kind: Kind, key: string) => KubeObject | undefined;
  readonly #liveReads = new Map<Kind, Map<string, Signal>>();

  constructor(declared: Declared, whole: (kind: Kind, key: string) => KubeObject | undefined) {
    super({ declared });
    this.#whole = whole;
  }

  forgetLiveReads(kind: Kind, only: string | undefined) {
    for (const [key, signal] of this.#liveReads.get(kind) ?? []) {
      if (key === (only ?? key)) this.graph.change(signal, { field: "live" });
    }
  }

  override recorderFor(reader: Computation<unknown>) {
    const live: Recorder["live"] = (kind, address) => {
      const signals = entry(this.#liveReads, kind, () => new Map());
      reader.read(entry(signals, keyOf(address), () => new Signal()));
      const object = this.#whole(kind, keyOf(address));
      return object ? { state: "found", object } : { state: "absent" };
    };
    return Object.assign(super.recorderFor(reader), { live });
  }
}
