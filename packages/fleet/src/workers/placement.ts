import { setTimeout as sleep } from "node:timers/promises";
import { MessageChannel } from "node:worker_threads";
import { createBackoff } from "@muster/api/backoff";
import { FleetError } from "@muster/api/fleet";
import type { Logger } from "@muster/engine";
import { deepEqual } from "@muster/predicates";
import type { ClusterSpec } from "../cluster-spec.js";
import type { MemberCluster } from "../members/member-cluster.js";
import type { Loss } from "../members/mirror.js";
import type { WriteDeadline } from "./write-deadline.js";
import type { WorkerPool, PlacedCluster } from "./pool.js";
import { PortLink } from "./port-link.js";
import type { Report } from "./protocol.js";

const restartDelay = { firstMs: 250, longestMs: 30_000 };

/** Keeps one cluster running in a worker, and starts it afresh when the thread has died or its spec has changed. */
export class Placement implements PlacedCluster {
  readonly member: MemberCluster;
  /** Rejects if the source cannot be opened, as with a broken dump. A worker's death is no reason: it is tried again. */
  readonly started: Promise<void>;
  readonly #pool: WorkerPool;
  readonly #writeDeadline: WriteDeadline | undefined;
  readonly #ended: Promise<void>;
  #spec: ClusterSpec;
  #link: PortLink | undefined;
  /** Aborted, with the reason in words, to end the current run and the wait after it. */
  #interruption = new AbortController();
  #stopping = false;
  #onStart: (error?: Error) => void = () => undefined;

  constructor(
    member: MemberCluster,
    spec: ClusterSpec,
    pool: WorkerPool,
    logger: Logger,
    writeDeadline?: WriteDeadline,
  ) {
    this.member = member;
    this.#writeDeadline = writeDeadline;
    this.#spec = spec;
    this.#pool = pool;
    this.started = new Promise((resolve, reject) => (this.#onStart = (error) => (error ? reject(error) : resolve())));
    // Only the first clusters' failures are waited for. The others' show in their state.
    this.started.catch(() => undefined);
    this.#ended = this.#keepRunning(logger);
  }

  get name(): string {
    return this.member.name;
  }

  onReport({ clusters }: Report): void {
    if (this.#link) this.#link.statistics = clusters.get(this.name);
    this.member.unresponsive = false;
  }

  onUnresponsive(): void {
    this.member.unresponsive = true;
  }

  update(spec: ClusterSpec): void {
    const earlier = this.#spec;
    this.#spec = spec;
    if (!deepEqual(fixedSettingsOf(earlier), fixedSettingsOf(spec))) this.#interrupt("its settings have changed");
    else if (spec.type === "live" && earlier.type === "live" && !deepEqual(earlier.access.user, spec.access.user)) {
      this.#link?.authenticateAs(spec.access.user);
    }
  }

  /** Resolves once it makes no more writes. */
  async stop(why: string): Promise<void> {
    this.#stopping = true;
    this.#interrupt(why);
    await this.#ended;
  }

  get #loss(): Loss {
    return this.#writeDeadline && this.#stopping ? "HandedOver" : "WorkerLost";
  }

  #interrupt(why: string): void {
    this.#interruption.abort(why);
    this.#link?.stop();
  }

  async #keepRunning(logger: Logger): Promise<void> {
    const backoff = createBackoff(restartDelay);
    while (!this.#stopping) {
      const { signal } = (this.#interruption = new AbortController());
      const began = performance.now();
      const why = await this.#run(signal);
      this.member.detach(why, this.#loss);
      if (signal.aborted || performance.now() - began > restartDelay.longestMs) backoff.reset();
      const delayMs = Math.round(backoff.next());
      if (!signal.aborted) logger.warn({ cluster: this.name, detail: why, delayMs }, "restarting cluster");
      await sleep(delayMs, undefined, { signal }).catch(() => undefined);
    }
  }

  /** Resolves with the reason why it ended. */
  async #run(interrupted: AbortSignal): Promise<string> {
    const thread = this.#pool.threadFor(this);
    const { port1, port2 } = new MessageChannel();
    let failure: string | undefined;
    if (this.#spec.type === "dump") thread.parsing.add(this);
    const opened = (error?: Error): void => {
      thread.parsing.delete(this);
      this.#onStart(error);
    };
    const link = new PortLink(port1, (message) => {
      if (message.type === "batch") this.member.topLevel.apply(message.batch);
      if (message.type === "started") opened();
      if (message.type === "error") {
        failure = message.message;
        opened(new FleetError(message.code, message.message));
        link.stop();
      }
    });
    this.#link = link;
    this.member.attach(link);
    try {
      await thread.run({ spec: this.#spec, port: port2, writeDeadline: this.#writeDeadline?.memory });
    } catch (error) {
      failure = FleetError.from(error).message;
      this.member.noteCrash();
    }
    opened();
    const why = failure ?? String(interrupted.reason);
    link.close(why);
    this.#link = undefined;
    return why;
  }
}

/** What cannot be changed in a running cluster. */
function fixedSettingsOf({ labels, ...spec }: ClusterSpec): unknown {
  return spec.type === "live" ? { ...spec, access: { ...spec.access, user: undefined } } : spec;
}
