import type { MessagePort } from "node:worker_threads";
import { FleetError } from "@muster/api/fleet";
import type { Batch, Scope, Statistics } from "@muster/engine";
import type { ClusterAccess } from "@muster/kube";
import { context, propagation } from "@opentelemetry/api";
import type { Answer, Argument, Link, Question } from "../members/link.js";
import type { Carrier, FromWorker, ToWorker } from "./protocol.js";

interface Call {
  readonly onMessage: (message: FromWorker) => void;
  readonly onLost: (error: Error) => void;
}

/** The main thread's end of one cluster's port. */
export class PortLink implements Link {
  statistics: Statistics | undefined;
  readonly #port: MessagePort;
  readonly #calls = new Map<number, Call>();
  #lastId = 0;

  /** `onOwn` gets the messages that belong to no call. */
  constructor(port: MessagePort, onOwn: (message: FromWorker) => void) {
    this.#port = port;
    port.on("message", (message: FromWorker) => {
      if (message.type === "started" || message.id === undefined) onOwn(message);
      else this.#calls.get(message.id)?.onMessage(message);
    });
  }

  ask<Q extends Question>(question: Q, argument: Argument<Q>, signal: AbortSignal): Promise<Answer<Q>> {
    return new Promise((resolve, reject) => {
      signal.throwIfAborted();
      const id = this.#open(signal, {
        onLost: reject,
        onMessage: (message) => {
          this.#calls.delete(id);
          if (message.type === "answer") resolve(message.answer as Answer<Q>);
          if (message.type === "error") reject(new FleetError(message.code, message.message));
        },
      });
      this.#send({ type: "ask", id, question, argument, trace: currentTrace() });
    });
  }

  watch(scope: Scope, onBatch: (batch: Batch) => void, signal: AbortSignal): void {
    const id = this.#open(signal, {
      // The member tells its mirrors itself.
      onLost: () => undefined,
      onMessage: (message) => {
        if (message.type === "batch") onBatch(message.batch);
      },
    });
    this.#send({ type: "watch", id, scope, trace: currentTrace() });
  }

  authenticateAs(user: ClusterAccess["user"]): void {
    this.#send({ type: "credentials", user });
  }

  stop(): void {
    this.#send({ type: "stop" });
  }

  /** Fails whatever is still waiting. Messages that a dying worker left behind are not heard. */
  close(why: string): void {
    this.#port.removeAllListeners("message").close();
    for (const { onLost } of this.#calls.values()) onLost(new FleetError("unavailable", why));
    this.#calls.clear();
  }

  #open(signal: AbortSignal, call: Call): number {
    const id = ++this.#lastId;
    this.#calls.set(id, call);
    const cancel = (): void => {
      if (!this.#calls.delete(id)) return;
      this.#send({ type: "cancel", id });
      call.onLost(signal.reason as Error);
    };
    signal.addEventListener("abort", cancel, { once: true });
    return id;
  }

  #send(message: ToWorker): void {
    this.#port.postMessage(message);
  }
}

function currentTrace(): Carrier {
  const carrier: Carrier = {};
  propagation.inject(context.active(), carrier);
  return carrier;
}
