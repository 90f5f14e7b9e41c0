import { createHash, randomUUID } from "node:crypto";
import { fieldManager } from "@muster/controllers";
import { hasStatus } from "@muster/kube";
import type { Identity } from "@muster/predicates";
import { Event } from "@muster/readiness/rules";
import type { Logger } from "../observability.js";
import { WorkQueue } from "../queue.js";
import type { Gate } from "./gate.js";
import { timestamp } from "./requests.js";

export interface Occurrence {
  readonly type: "Normal" | "Warning";
  readonly reason: string;
  readonly message: string;
  /** It tells of a lasting state, so an Event that already says the same is enough, even one from before a restart. */
  readonly once?: boolean;
}

const mostWaiting = 1000;
const longestMessage = 1024;

/** Posts Kubernetes Events, one at a time so that they leave most of the write rate to real changes. */
export class Events {
  readonly #gate: Gate;
  readonly #queue: WorkQueue;
  readonly #logger: Logger;
  #failing = false;

  constructor(gate: Gate, logger: Logger, closed: AbortSignal) {
    this.#gate = gate;
    this.#logger = logger;
    this.#queue = new WorkQueue({ onError: () => undefined });
    closed.addEventListener("abort", () => this.#queue.stop());
  }

  /** Events are a courtesy: one that cannot be posted is dropped. */
  post(subject: Identity, occurrence: Occurrence): void {
    if (this.#queue.depth >= mostWaiting) return;
    const run = async (): Promise<void> => {
      try {
        await this.#send(subject, occurrence);
        this.#failing = false;
      } catch (error) {
        if (!this.#failing) this.#logger.warn({ detail: String(error) }, "cannot post Events");
        this.#failing = true;
      }
    };
    this.#queue.add({ run });
  }

  async #send({ apiVersion, kind, metadata }: Identity, { type, reason, message, once }: Occurrence): Promise<void> {
    const seed = once ? JSON.stringify([metadata.uid, reason, message]) : randomUUID();
    const suffix = createHash("sha256").update(seed).digest("hex").slice(0, 16);
    const address = {
      namespace: metadata.namespace || "default",
      name: `${metadata.name.slice(0, 200).replace(/(?<![.-])[.-]+$/, "")}.${suffix}`,
    };
    if (once && (await this.#exists(address))) return;

    await this.#gate.turn();
    const now = timestamp();
    const body = {
      apiVersion: "v1",
      kind: "Event",
      metadata: address,
      involvedObject: { apiVersion, kind, ...metadata },
      type,
      reason,
      message: message.slice(0, longestMessage),
      source: { component: fieldManager },
      reportingComponent: fieldManager,
      firstTimestamp: now,
      lastTimestamp: now,
      count: 1,
    };
    await this.#gate.send({ method: "POST", resource: Event, address, query: { fieldManager }, body });
  }

  async #exists(address: { readonly namespace: string; readonly name: string }): Promise<boolean> {
    try {
      await this.#gate.send({ method: "GET", resource: Event, address });
      return true;
    } catch (error) {
      if (hasStatus(error, 404)) return false;
      throw error;
    }
  }
}
