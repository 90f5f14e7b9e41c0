import { createBackoff } from "@muster/api/backoff";
import type { Backoff, BackoffLimits } from "@muster/api/backoff";

/** Given no event, so that it cannot depend on what changed: it starts from what is there now. */
export interface Task {
  /** Never runs twice at once. If it throws or rejects, it is run again with back-off. */
  run(): void | Promise<void>;
}

export interface QueueOptions {
  /** How many tasks may be waiting for something at once. */
  readonly concurrency?: number;
  readonly backoff?: BackoffLimits;
  readonly onError: (error: unknown, task: Task) => void;
  /** Called after each stretch of work, before the thread is given to others. */
  readonly onPause?: () => void;
}

/** Other clusters share the thread. */
export const stretchMs = 10;
const usualBackoff = { firstMs: 250, longestMs: 60_000 };

/** Runs tasks in the order in which they became due. A task that is added many times before it runs, runs once. */
export class WorkQueue {
  readonly #options: QueueOptions;
  readonly #due = new Set<Task>();
  readonly #delayed = new Map<Task, { readonly at: number; readonly timer: NodeJS.Timeout }>();
  readonly #running = new Set<Task>();
  readonly #backoffs = new WeakMap<Task, Backoff>();
  #scheduled: NodeJS.Immediate | undefined;
  #stopped = false;

  constructor(options: QueueOptions) {
    this.#options = options;
  }

  get depth(): number {
    return this.#due.size;
  }

  /** Of two times the earlier holds, so a stream of events cannot put a task off for ever. */
  add(task: Task, delayMs = 0): void {
    const at = performance.now() + delayMs;
    if (this.#stopped || this.#due.has(task) || (this.#delayed.get(task)?.at ?? Infinity) <= at) return;
    this.remove(task);
    if (delayMs <= 0) return this.#makeDue(task);
    const timer = setTimeout(() => {
      this.#delayed.delete(task);
      this.#makeDue(task);
    }, delayMs);
    this.#delayed.set(task, { at, timer });
  }

  /** Runs it after all that is due now, even if it was due already. */
  addLast(task: Task): void {
    this.remove(task);
    this.add(task);
  }

  remove(task: Task): void {
    this.#due.delete(task);
    clearTimeout(this.#delayed.get(task)?.timer);
    this.#delayed.delete(task);
  }

  stop(): void {
    this.#stopped = true;
    clearImmediate(this.#scheduled);
    for (const task of [...this.#due, ...this.#delayed.keys()]) this.remove(task);
  }

  #makeDue(task: Task): void {
    this.#due.add(task);
    this.#schedule();
  }

  #schedule(): void {
    if (!this.#stopped && this.#due.size > 0) this.#scheduled ??= setImmediate(() => this.#work());
  }

  #work(): void {
    this.#scheduled = undefined;
    const until = performance.now() + stretchMs;
    for (const task of this.#due) {
      if (this.#running.size >= (this.#options.concurrency ?? 1)) break;
      if (this.#running.has(task)) continue;
      this.#due.delete(task);
      this.#start(task);
      if (performance.now() < until) continue;
      this.#schedule();
      break;
    }
    this.#options.onPause?.();
  }

  #start(task: Task): void {
    let result: void | Promise<void>;
    try {
      result = task.run();
    } catch (error) {
      return this.#retry(task, error);
    }
    if (!result) {
      this.#backoffs.delete(task);
      return;
    }
    this.#running.add(task);
    void result
      .then(
        () => this.#backoffs.delete(task),
        (error: unknown) => this.#retry(task, error),
      )
      .finally(() => {
        this.#running.delete(task);
        this.#schedule();
      });
  }

  #retry(task: Task, error: unknown): void {
    if (this.#stopped) return;
    const backoff = this.#backoffs.get(task) ?? createBackoff(this.#options.backoff ?? usualBackoff);
    this.#backoffs.set(task, backoff);
    this.#options.onError(error, task);
    this.add(task, backoff.next());
  }
}
