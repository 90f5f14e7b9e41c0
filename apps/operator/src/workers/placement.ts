import { setTimeout as sleep } from "node:timers/promises";
import { MessageChannel } from "node:worker_threads";
import { FleetError } from "@muster/api/fleet";
import type { Logger } from "@muster/engine";
import { Piscina } from "piscina";
import type { ClusterSpec } from "../cluster-spec.js";
import type { Member } from "../fleet/member.js";
import { PortLink } from "./port-link.js";
import type { ClusterTask, WorkerSettings } from "./protocol.js";

/** A pool of one thread. In a shared pool, the clusters of a worker that died would all land on a survivor. */
export function startWorker(file: URL, workerData: WorkerSettings, logger: Logger): Piscina {
  const worker = new Piscina({
    filename: file.href,
    workerData,
    minThreads: 1,
    maxThreads: 1,
    concurrentTasksPerWorker: 100_000,
    // Otherwise the thread would block between tasks, and its clusters with it.
    atomics: "disabled",
    recordTiming: false,
  });
  worker.on("error", (error: unknown) => logger.error({ err: error }, "worker failed"));
  return worker;
}

const restartDelay = { firstMs: 250, longestMs: 30_000 };

/** Keeps one cluster running in its worker, and starts it afresh when the thread has been replaced. */
export class Placement {
  /** Rejects if the source cannot be opened, as with a broken dump. */
  readonly started: Promise<void>;
  readonly #stopping = new AbortController();
  readonly #ended: Promise<void>;
  #link: PortLink | undefined;

  constructor(member: Member, spec: ClusterSpec, worker: Piscina, logger: Logger) {
    let settle: (error?: Error) => void = () => undefined;
    this.started = new Promise((resolve, reject) => (settle = (error) => (error ? reject(error) : resolve())));
    this.#ended = this.#keepRunning(member, logger, () => this.#run(member, spec, worker, settle));
  }

  async stop(): Promise<void> {
    this.#stopping.abort();
    this.#link?.stop();
    await this.#ended;
  }

  async #keepRunning(member: Member, logger: Logger, run: () => Promise<string>): Promise<void> {
    const { signal } = this.#stopping;
    for (let delayMs = restartDelay.firstMs; !signal.aborted; delayMs = Math.min(2 * delayMs, restartDelay.longestMs)) {
      const began = performance.now();
      const why = await run();
      member.detach(why);
      if (this.#stopping.signal.aborted) return;
      if (performance.now() - began > restartDelay.longestMs) delayMs = restartDelay.firstMs;
      logger.error({ cluster: member.name, why, delayMs }, "restarting cluster");
      await sleep(delayMs, undefined, { signal }).catch(() => undefined);
    }
  }

  /** Resolves with the reason why it ended. */
  async #run(member: Member, spec: ClusterSpec, worker: Piscina, onStart: (error?: Error) => void): Promise<string> {
    const { port1, port2 } = new MessageChannel();
    let why = "Muster is shutting down";
    const link = new PortLink(port1, (message) => {
      if (message.type === "batch") member.topLevel.apply(message.batch);
      if (message.type === "started") onStart();
      if (message.type === "error") {
        why = message.message;
        onStart(new FleetError(message.code, message.message));
        link.stop();
      }
    });
    this.#link = link;
    member.attach(link);
    try {
      await worker.run({ spec, port: port2 } satisfies ClusterTask, { transferList: [port2] });
    } catch (error) {
      why = `its worker thread failed: ${FleetError.from(error).message}`;
      onStart(new FleetError("internal", `cluster ${member.name}: ${why}`, { cause: error }));
    }
    link.close(why);
    return why;
  }
}
