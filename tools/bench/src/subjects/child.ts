import { spawn } from "node:child_process";
import type { ChildProcess } from "node:child_process";
import { once } from "node:events";
import { closeSync, openSync, readFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";

/** A top-level object becoming ready or ceasing to be, or the write that makes it so. */
export interface Turn {
  readonly top: string;
  readonly ready: boolean;
  readonly at: number;
}

/** What the processes can be asked, and what they answer. */
export interface Answers {
  /** Live bytes after a full collection, over all threads. */
  heap: number;
  verdicts: [string, boolean][];
  /** On the clock of `now`, since the last time of asking. */
  arrivals: number[];
  /** The same for each verdict that turned. */
  turns: Turn[];
  address: string;
  podWatches: number;
  expire: true;
}

export interface ChildOptions {
  /** A file for its standard error. */
  readonly log?: string;
}

export interface NodeOptions extends ChildOptions {
  /** By default, the binary that runs the benchmark. */
  readonly node?: string | undefined;
  readonly nodeFlags?: readonly string[];
}

export function startNode(file: string, args: readonly string[], options: NodeOptions = {}): Child {
  const { node = process.execPath, nodeFlags = [] } = options;
  return new Child(node, ["--require", built("probe.cjs"), ...nodeFlags, file, ...args], options);
}

/** A file beside the built benchmark. */
export function built(name: string): string {
  return fileURLToPath(new URL(name, import.meta.url));
}

/** Milliseconds on a clock that all processes share. */
export function now(): number {
  return Number(process.hrtime.bigint()) / 1e6;
}

/** A process, measured from outside through Linux's /proc. It ends when the benchmark does. */
export class Child {
  readonly #process: ChildProcess;
  readonly #ended: Promise<unknown>;

  constructor(program: string, args: readonly string[], { log }: ChildOptions = {}) {
    const errors = log === undefined ? "inherit" : openSync(log, "w");
    this.#process = spawn(program, args, {
      // No kubeconfig, proxy or collector of whoever runs the benchmark.
      env: {},
      stdio: ["ignore", "ignore", errors, "ipc"],
    });
    if (errors !== "inherit") closeSync(errors);
    this.#ended = once(this.#process, "exit");
  }

  get running(): boolean {
    return this.#process.exitCode === null && this.#process.signalCode === null;
  }

  /** User and system time of all threads, the collector's included. */
  cpuMs(): number {
    return this.#cpuIn("stat");
  }

  mainThreadCpuMs(): number {
    return this.#cpuIn(`task/${String(this.#process.pid)}/stat`);
  }

  peakResidentMb(): number {
    return Number(/VmHWM:\s*(\d+)/.exec(this.#read("status"))?.[1]) / 1024;
  }

  /** Resolves once it has worked off whatever it was behind with. */
  async rest(): Promise<void> {
    for (let before = -Infinity; this.cpuMs() - before > 20;) {
      before = this.cpuMs();
      await sleep(250);
    }
  }

  async ask<Question extends keyof Answers>(question: Question): Promise<Answers[Question]> {
    const answered = once(this.#process, "message") as Promise<[Answers]>;
    if (question === "heap") this.#process.kill("SIGUSR2");
    else this.#process.send(question);
    const answer = await Promise.race([answered, this.#ended.then(() => undefined)]);
    if (!answer)
      throw new Error(`${this.#process.spawnargs.slice(0, 4).join(" ")} ended before it gave its ${question}.`);
    return answer[0][question];
  }

  async stop(): Promise<void> {
    this.#process.kill();
    await this.#ended;
  }

  #cpuIn(file: string): number {
    const [user, system] = this.#read(file).split(") ")[1]?.split(" ").slice(11) ?? [];
    const msPerTick = 10;
    return (Number(user) + Number(system)) * msPerTick;
  }

  #read(file: string): string {
    return readFileSync(`/proc/${String(this.#process.pid)}/${file}`, "utf8");
  }
}

/** Stops the thing afterwards, whatever happens. */
export async function using<T extends { stop(): Promise<void> }, Result>(
  starting: T | Promise<T>,
  use: (started: T) => Promise<Result>,
): Promise<Result> {
  const started = await starting;
  try {
    return await use(started);
  } finally {
    await started.stop();
  }
}
