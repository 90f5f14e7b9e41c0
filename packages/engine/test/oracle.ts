// The oracle: whatever has happened, results that were kept up to date equal results that are computed afresh.
import type { SourceEvent } from "@muster/kube/source";
import { createPruner, entry, firstDifference, formatPath, keyOf, kindId } from "@muster/predicates";
import type { Kind, KubeObject, Rule } from "@muster/predicates";
import fc from "fast-check";
import { vi } from "vitest";
import type { Declared } from "../src/cache/kept.js";
import { liveReadLimits } from "../src/graph/live-reads.js";
import type { ReadLive } from "../src/graph/live-reads.js";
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
  /** For rules that make live reads: the watches then lag now and then. These kinds are not watched at all. */
  unwatched?: readonly Kind[];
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

const latencyMs = 5;
const mostBursts = 30;
const mostFocusedHistories = 200;

/**
 * Throws with the shortest history that it finds after which a result is wrong.
 * Returns the rules that were put to the test: their result for some object went from one telling value to another.
 */
export async function consultOracle(options: OracleOptions): Promise<Set<Rule<unknown>>> {
  const { rules, scenes, historiesPerScene } = options;
  const trial = {
    ...options,
    mutator: new Mutator(scenes.flat(), options.declared),
    exercised: new Set<Rule<unknown>>(),
  };
  let round = 0;

  async function search(scene: readonly KubeObject[], numRuns: number, focus?: Kind) {
    const property = fc.asyncProperty(histories(mostBursts), (history) => follow(scene, history, focus, trial));
    const { failed, errorInstance } = await fc.check(property, { seed: seed * 100_000 + round++, numRuns });
    // The error tells the history in words, where fast-check's own report would show only random numbers.
    if (failed) throw errorInstance;
  }

  vi.useFakeTimers();
  try {
    for (const scene of scenes) await search(scene, historiesPerScene * scale);
    // Rare kinds get histories in which only they change.
    for (const rule of rules) {
      const { kind } = rule.selection;
      const having = scenes.filter((scene) => scene.some((object) => kindId(object) === kind.id));
      for (let at = 0; having.length > 0 && at < mostFocusedHistories && !trial.exercised.has(rule); at++)
        await search(having[at % having.length]!, 1, kind);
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

async function follow(
  scene: readonly KubeObject[],
  history: Move[][],
  focus: Kind | undefined,
  { rules, kinds, unwatched, declared, telling = () => true, mutator, exercised }: Trial,
) {
  // A history that failed has left its own.
  vi.clearAllTimers();
  const read: ReadLive = (kind, address, signal) => {
    const object = world.objects(kind).get(keyOf(address));
    return new Promise((resolve) => {
      const timer = setTimeout(resolve, latencyMs, object);
      signal.onabort = () => clearTimeout(timer);
    });
  };
  const store = new Store({ declared, read });
  const tables = new Map(kinds.map((kind) => [kind, store.addTable(kind)]));
  /** The kind whose watch lags, with the events that it has yet to deliver. */
  let lag: { kind?: Kind; events: SourceEvent[] } | undefined;
  let expiryMs = 0;
  const world: World = new World(scene, [...kinds, ...(unwatched ?? [])], mutator, (kind, event) => {
    const table = tables.get(kind);
    if (!table) expiryMs = liveReadLimits.expiryMs;
    else if (lag && (lag.kind ??= kind) === kind) lag.events.push(event);
    else table.apply(pruned(event, table.prune));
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

  /** Returns whether any follower had been woken. */
  function catchUp() {
    let woken = false;
    for (const rule of rules) {
      const following = entry(followers, rule, () => new Map());
      for (const key of world.objects(rule.selection.kind).keys())
        entry(following, key, () => new Follower(store, rule, key));
      for (const follower of following.values()) woken = follower.catchUp() || woken;
    }
    return woken;
  }

  for (const burst of [[], ...history]) {
    const dice = burst[0]?.rolls.at(-1) ?? 1;
    const lags = unwatched !== undefined && !lag && dice % 3 === 0;
    if (lags) lag = { events: [] };
    for (const move of burst) world.play(move, focus);
    if (lags) {
      // Rules run on the lagging cache. Their reads are answered, or are still on their way at the next burst.
      world.log.push(`(${lag?.kind?.plural} lag)`);
      catchUp();
      await vi.advanceTimersByTimeAsync(dice % 2 ? 2 * latencyMs : 1);
      catchUp();
      continue;
    }
    const table = lag?.kind && tables.get(lag.kind);
    for (const event of lag?.events ?? []) table!.apply(pruned(event, table!.prune));
    lag = undefined;
    catchUp();
    // Only as long as the engine may take, so that an expiry cannot cover for a lost invalidation.
    while (store.liveReads.size > 0) {
      await vi.advanceTimersByTimeAsync(2 * liveReadLimits.batchMs + 20 * latencyMs + expiryMs);
      expiryMs = 0;
      if (!catchUp()) break;
    }
    const snapshot = world.snapshot();
    for (const rule of rules) {
      const objects = world.objects(rule.selection.kind);
      const following = entry(followers, rule, () => new Map());
      for (const [key, follower] of following) {
        const object = objects.get(key);
        const fresh = outcomeOf(() => object && snapshot.evaluate(rule, object).result);
        const before = follower.compared;
        compare(rule, key, "as kept", (follower.compared = follower.outcome), fresh);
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
  if (vi.getTimerCount() > 0) await vi.advanceTimersByTimeAsync(1);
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
  compared: object | undefined;
  #woken = true;
  readonly #observation: Observation<unknown>;

  constructor(store: Store, rule: Rule<unknown>, key: string) {
    this.#observation = store.observe(
      (recorder) => recorder.result(rule, key),
      () => (this.#woken = true),
    );
  }

  catchUp() {
    const woken = this.#woken;
    this.#woken = false;
    if (woken) this.outcome = outcomeOf(() => this.#observation.read());
    return woken;
  }

  close() {
    this.#observation.close();
  }
}
