import { EventEmitter, once } from "node:events";
import { Client, credentials, type MethodDefinition } from "@grpc/grpc-js";
import { connect, FleetError, type Fleet, type Status } from "@muster/api";
import { onTestFinished } from "vitest";
import { serve, type Logger } from "../src/index.js";

export const chat = { kind: "dgd", name: "chat" };

export function statusOf(name: string, fields: Partial<Status> = {}): Status {
  return {
    ref: { cluster: "us-east", apiVersion: "nvidia.com/v1beta1", kind: "DynamoGraphDeployment", namespace: "ml", name },
    state: "progressing",
    ready: false,
    reason: "RollingOut",
    message: "1 of 2 updated",
    drift: false,
    generation: 3,
    since: "",
    warnings: [],
    ...fields,
  };
}

export const ready = statusOf("chat", { state: "ready", ready: true });

/** Serves a fleet that has only the given methods, until the test ends. */
export async function start(methods: Partial<Fleet>, logger?: Logger) {
  const serving = await serve(methods as Fleet, { listen: "127.0.0.1:0", logger });
  const client = connectTo(serving.address, { reconnect: false });
  const raw = new Client(serving.address, credentials.createInsecure(), { "grpc.enable_http_proxy": 0 });
  onTestFinished(async () => {
    raw.close();
    await serving.close();
  });

  /** Calls as a client in another language would, with gRPC's own defaults. */
  function call<Request, Response>(method: MethodDefinition<Request, Response>, request: Request, deadline = Infinity) {
    const { path, requestSerialize, responseDeserialize } = method;
    const stream = raw.makeServerStreamRequest(path, requestSerialize, responseDeserialize, request, { deadline });
    return stream.on("error", () => undefined) as typeof stream & AsyncIterable<Response>;
  }
  return { serving, client, call };
}

export function connectTo(...parameters: Parameters<typeof connect>) {
  const client = connect(...parameters);
  onTestFinished(() => client.close());
  return client;
}

export async function collect<T>(items: AsyncIterable<T>, count = Infinity) {
  const collected: T[] = [];
  for await (const item of items) if (collected.push(item) === count) break;
  return collected;
}

export async function* streamOf<T>(...items: T[]) {
  for (const item of items) yield await Promise.resolve(item);
}

/** Calls that last until they are aborted, with a record of why. */
export function hangingFleet() {
  const events = new EventEmitter();
  const seen = { open: 0, aborts: [] as string[] };

  async function hang(signal?: AbortSignal): Promise<never> {
    seen.open++;
    events.emit("called");
    if (!signal!.aborted) await once(signal!, "abort");
    const error = FleetError.from(signal!.reason);
    seen.open--;
    seen.aborts.push(error.code);
    throw error;
  }

  const fleet: Partial<Fleet> = {
    getStatus: (_target, options) => hang(options?.signal),
    async *watchStatuses(_filter, options) {
      yield { type: "synced", unsynced: [] };
      await hang(options?.signal);
    },
    async *waitReady(_target, options) {
      yield statusOf("chat");
      await hang(options?.signal);
    },
  };
  return { fleet, seen, called: () => once(events, "called") };
}

export async function* thenSilence<T>(...items: T[]) {
  yield* items;
  await new Promise(() => undefined);
}

/** Each call gives the next `count` items, and leaves the stream open. */
export function readerOf<T>(items: AsyncIterable<T>) {
  const iterator = items[Symbol.asyncIterator]();
  return (count: number) => collect({ [Symbol.asyncIterator]: () => ({ next: () => iterator.next() }) }, count);
}
