import { FleetError } from "@muster/api/fleet";
import { Piscina } from "piscina";
import type { ClusterTask, Report } from "./protocol.js";

export interface ThreadOptions {
  /** A built file that exports `default` (to run a `ClusterTask`), `report` and `shutDown`. */
  readonly workerFile: URL;
  /** That file finds them in `Piscina.workerData`. */
  readonly settings: object;
  /** By default, Node's own limit. */
  readonly heapMiB?: number | undefined;
}

const checkEveryMs = 1000;
/** A thread that has not answered for this long counts as hung. */
const silenceMs = 10_000;
/** After this long, calls to many clusters stop waiting for it. */
const unresponsiveMs = 2000;

export interface ThreadListener {
  onReport(report: Report): void;
  onUnresponsive(): void;
  onDeath(why: string): void;
}

/** One worker, for as long as it lives: a pool of one, since Piscina would move a dead worker's tasks to a survivor. */
export class Thread {
  /** Its latest, if it has made one. */
  report: Report | undefined;
  /** The clusters whose dumps are being parsed. Meanwhile silence is no sign of a hang. */
  readonly parsing = new Set<object>();
  readonly #pool: Piscina;
  readonly #watchdog: NodeJS.Timeout;
  readonly #listener: ThreadListener;
  #death: string | undefined;

  constructor(options: ThreadOptions, listener: ThreadListener) {
    const { workerFile, settings, heapMiB } = options;
    this.#listener = listener;
    this.#pool = new Piscina({
      filename: workerFile.href,
      workerData: settings,
      minThreads: 1,
      maxThreads: 1,
      concurrentTasksPerWorker: 100_000,
      // Otherwise the thread would block between tasks, and its clusters with it.
      atomics: "disabled",
      recordTiming: false,
      // Half of V8's young generation: what outlives a page is kept for long anyway.
      resourceLimits: {
        maxYoungGenerationSizeMb: 24,
        ...(heapMiB !== undefined && { maxOldGenerationSizeMb: heapMiB }),
      },
    });
    this.#pool.on("error", (error: unknown) => this.#die(FleetError.from(error).message));

    // Missed checks are counted and not timed, so that a pause of the whole process is not taken for a hang.
    let missed: number | undefined;
    const check = (): void => {
      if (missed !== undefined) {
        missed = this.parsing.size > 0 ? 0 : missed + 1;
        if (missed * checkEveryMs >= silenceMs) this.#die(`it has not answered for ${silenceMs / 1000} s`);
        else if (missed * checkEveryMs >= unresponsiveMs) listener.onUnresponsive();
        return;
      }
      missed = 0;
      this.#pool.run(undefined, { name: "report" }).then(
        (report: Report) => {
          missed = undefined;
          listener.onReport((this.report = report));
        },
        (error: unknown) => this.#die(FleetError.from(error).message),
      );
    };
    this.#watchdog = setInterval(check, checkEveryMs).unref();
  }

  /** Resolves when the cluster has stopped. Rejects if the thread dies first. */
  async run(task: ClusterTask): Promise<void> {
    try {
      await this.#pool.run(task, { transferList: [task.port] });
    } catch (error) {
      this.#die(FleetError.from(error).message);
      throw new Error(`its worker thread failed: ${this.#death ?? ""}`, { cause: error });
    }
  }

  /** Lets it send its last spans first, unless that takes until `deadline`. */
  async close(deadline: Promise<unknown>): Promise<void> {
    clearInterval(this.#watchdog);
    this.#death ??= "it was stopped";
    await Promise.race([this.#pool.run(undefined, { name: "shutDown" }).catch(() => undefined), deadline]);
    await this.#pool.destroy();
  }

  #die(why: string): void {
    if (this.#death !== undefined) return;
    this.#death = why;
    clearInterval(this.#watchdog);
    void this.#pool.destroy();
    this.#listener.onDeath(why);
  }
}
