import type { Context } from "@muster/testing";
import type { Stage } from "../fleet/stage.js";
import { messageOf } from "../report.js";
import type { Figure } from "../report.js";
import { checkSoon, checkVerdicts, expectedOf } from "../subjects/check.js";
import { using } from "../subjects/child.js";
import type { Child } from "../subjects/child.js";
import type { MusterOptions, Subject } from "../subjects/subjects.js";

export interface Settings extends MusterOptions {
  readonly repeats: number;
  /** Small and short: it shows that the benchmark works, and its figures mean nothing. */
  readonly quick: boolean;
  /** Whether the Go peer takes part. */
  readonly go: boolean;
  /** Of `million`. */
  readonly clusters: number;
}

export type Measure = (settings: Settings) => Promise<Figure[]>;

/** Runs the contenders in turns, so that a slow spell of the machine hits all of them. */
export async function inTurns<Name extends string, Result>(
  { repeats }: Settings,
  runs: Readonly<Record<Name, () => Promise<Result>>>,
): Promise<(name: Name, pick: (result: Result) => number) => number[]> {
  const results: [string, Result][] = [];
  for (let round = 0; round < repeats; round++) {
    for (const [name, run] of Object.entries<() => Promise<Result>>(runs)) {
      const result = await run().catch((cause: unknown) => {
        throw new Error(`${name}: ${messageOf(cause)}`, { cause });
      });
      results.push([name, result]);
    }
  }
  return (name, pick) => results.filter(([of]) => of === name).map(([, result]) => pick(result));
}

export interface Churn {
  readonly writesPerSecond: number;
  readonly seconds: number;
}

export interface EventCost {
  readonly eventMicros: number;
  readonly mainThreadPercent: number;
}

export interface Cost extends EventCost {
  readonly syncSeconds: number;
  readonly residentMb: number;
  readonly heapBytes: number;
  readonly kinds: readonly string[];
}

/** One process's life: sync, then churn if any is given. Its verdicts are checked after each. */
export function costOf(
  stage: Stage,
  contexts: readonly Context[],
  start: (contexts: readonly Context[]) => Promise<Subject>,
  churn?: Churn,
): Promise<Cost> {
  return using(start(contexts), async (subject) => {
    const { child } = subject;
    const first = await subject.verdicts();
    const syncSeconds = child.cpuMs() / 1000;
    checkVerdicts(first, expectedOf(contexts, stage.model.verdicts()));
    const events = churn && (await eventCostOf(stage, child, contexts.length, churn));
    if (churn) {
      await checkSoon(subject, expectedOf(contexts, stage.model.verdicts()));
      // The churn may have ended where it began, and then ignoring it would have been right.
      await stage.changeOneVerdict();
      await checkSoon(subject, expectedOf(contexts, stage.model.verdicts()));
    }
    const residentMb = child.peakResidentMb();
    const inside = (await subject.inspect?.()) ?? { heapBytes: NaN, kinds: [] };
    return { eventMicros: NaN, mainThreadPercent: NaN, ...events, syncSeconds, residentMb, ...inside };
  });
}

/** All that the process spends while the writes last, its idle work included, over the events that reach it. */
async function eventCostOf(stage: Stage, child: Child, clusters: number, churn: Churn): Promise<EventCost> {
  const { writesPerSecond, seconds } = churn;
  // Unmeasured, while the compiler warms up.
  await stage.churn(writesPerSecond, seconds / 2);
  await child.rest();
  const [all, main] = [child.cpuMs(), child.mainThreadCpuMs()];
  await stage.churn(writesPerSecond, seconds);
  await child.rest();
  const spent = child.cpuMs() - all;
  return {
    eventMicros: (1000 * spent) / (writesPerSecond * seconds * clusters),
    mainThreadPercent: (100 * (child.mainThreadCpuMs() - main)) / spent,
  };
}

export function count(value: number): string {
  return value.toLocaleString("en");
}
