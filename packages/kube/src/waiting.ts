import { setMaxListeners } from "node:events";
import { setImmediate } from "node:timers/promises";

/**
 * Runs `work` with a controller of its own, which the parents abort too.
 * Unlike `AbortSignal.any` on Node 20, it leaves nothing behind on a long-lived parent.
 */
export async function within<T>(
  parents: readonly AbortSignal[],
  work: (scope: AbortController) => Promise<T>,
): Promise<T> {
  for (const parent of parents) parent.throwIfAborted();
  const scope = new AbortController();
  const abort = (): void => scope.abort(parents.find(({ aborted }) => aborted)?.reason);
  setMaxListeners(0, scope.signal, ...parents);
  for (const parent of parents) parent.addEventListener("abort", abort);
  try {
    return await work(scope);
  } catch (error) {
    // An abort surfaces as whatever it happened to break; its reason says more.
    throw scope.signal.aborted ? scope.signal.reason : error;
  } finally {
    for (const parent of parents) parent.removeEventListener("abort", abort);
  }
}

/** Stops waiting for shared work, which goes on for the others. */
export function unlessAborted<T>(shared: Promise<T>, signal: AbortSignal): Promise<T> {
  return new Promise((resolve, reject) => {
    const abort = (): void => reject(signal.reason as Error);
    if (signal.aborted) abort();
    signal.addEventListener("abort", abort);
    void shared.then(resolve, reject).finally(() => signal.removeEventListener("abort", abort));
  });
}

const stretchMs = 1;

/** Other clusters share the thread, and their events must not wait for a long list. */
export async function inStretches<T>(items: Iterable<T>, signal: AbortSignal, use: (item: T) => void): Promise<void> {
  let pauseAt = performance.now() + stretchMs;
  for (const item of items) {
    use(item);
    if (performance.now() < pauseAt) continue;
    await setImmediate();
    signal.throwIfAborted();
    pauseAt = performance.now() + stretchMs;
  }
}

export interface Deadline {
  restart(): void;
  clear(): void;
}

const ticksPerDeadline = 5;

/** Counts ticks instead of time, so that a stall of this thread is not blamed on the server. An excuse restarts it. */
export function deadline(ms: number, expire: () => void, excused?: () => boolean): Deadline {
  let ticks = 0;
  const timer = setInterval(() => {
    ticks = excused?.() ? 0 : ticks + 1;
    if (ticks < ticksPerDeadline) return;
    clearInterval(timer);
    expire();
  }, ms / ticksPerDeadline);
  return {
    restart() {
      ticks = 0;
      timer.refresh();
    },
    clear: () => clearInterval(timer),
  };
}

/** Between `ms` and twice that, so that many kinds and clusters do not act in step. */
export function jittered(ms: number): number {
  return ms * (1 + Math.random());
}
