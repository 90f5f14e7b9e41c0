import { once } from "node:events";
import {
  Metadata,
  status,
  type MethodDefinition,
  type ServerWritableStream,
  type ServiceDefinition,
} from "@grpc/grpc-js";
import { FleetError } from "@muster/api/fleet";
import { encodeError, greeting } from "@muster/api/server";
import { limits } from "./limits.js";
import { createStreamQuota } from "./stream-quota.js";
import { inServerSpan, type Outcome } from "./tracing.js";

/** The part of pino's logger that the server uses. */
export type Logger = Readonly<Record<"debug" | "info" | "warn" | "error", (fields: object, message: string) => void>>;

type Call<Request> = ServerWritableStream<Request, Buffer>;
type Handler<Request> = (call: Call<Request>) => void;

/** `send` resolves once the client has room for more. */
type Respond<Request, Response> = (
  request: Request,
  send: (response: Response) => Promise<void>,
  signal: AbortSignal,
) => Promise<void>;

/** Gives every call the same life: a span, a signal for deadline, cancellation and shutdown, limits and a status. */
export interface Calls {
  readonly unary: <Request, Response>(
    method: MethodDefinition<Request, Response>,
    answer: (request: Request, signal: AbortSignal) => Promise<Response>,
  ) => Handler<Request>;
  readonly stream: <Request, Response>(
    method: MethodDefinition<Request, Response>,
    respond: Respond<Request, Response>,
  ) => Handler<Request>;
  /** Fails open and later calls as `unavailable`. */
  readonly shutDown: () => void;
}

/** The definition to register these handlers under. On the wire, a unary call is a stream of one. */
export function asByteStreams(service: ServiceDefinition): ServiceDefinition {
  const overrides = { responseStream: true, responseSerialize: (bytes: Buffer) => bytes };
  return Object.fromEntries(Object.entries(service).map(([name, method]) => [name, { ...method, ...overrides }]));
}

export function createCalls(logger: Logger | undefined): Calls {
  const open = new Set<AbortController>();
  const takeStream = createStreamQuota();
  let shutdown: FleetError | undefined;

  async function run<Request, Response>(
    call: Call<Request>,
    method: MethodDefinition<Request, Response>,
    respond: Respond<Request, Response>,
  ): Promise<void> {
    if (shutdown) throw shutdown;
    const release = method.responseStream ? takeStream(call.getPeer()) : undefined;
    const controller = new AbortController();
    const { signal } = controller;
    const stopTimers = superviseCall(call, controller);
    open.add(controller);

    const send = async (response: Response): Promise<void> => {
      signal.throwIfAborted();
      if (!call.write(checkSize(method.responseSerialize(response)))) await once(call, "drain", { signal });
    };
    try {
      // The call ends on time even if the fleet is slow to notice the signal.
      await Promise.race([once(signal, "abort"), respond(call.request, send, signal)]);
    } catch (error) {
      if (!signal.aborted) throw error;
    } finally {
      open.delete(controller);
      stopTimers();
      release?.();
    }
    signal.throwIfAborted();
  }

  const stream: Calls["stream"] = (method, respond) => (call) => {
    const name = method.path.slice(1);
    const started = performance.now();
    const peer = call.getPeer();
    void inServerSpan(name, call.metadata, async () => {
      const error = await run(call, method, respond).catch((thrown: unknown) => FleetError.from(thrown));
      const outcome = finish(call, error ?? undefined);
      const fields = { method: name, code: status[outcome.code], peer, ms: Math.round(performance.now() - started) };
      if (error?.code === "internal") logger?.error({ ...fields, err: error.cause ?? error }, "call failed");
      else if (error?.code === "resource-exhausted") logger?.warn({ ...fields, limit: error.message }, "call refused");
      else logger?.debug(fields, "call finished");
      return outcome;
    });
  };

  return {
    stream,
    unary: (method, answer) => stream(method, async (request, send, signal) => send(await answer(request, signal))),
    shutDown() {
      shutdown = new FleetError("unavailable", "Muster is shutting down");
      for (const controller of open) controller.abort(shutdown);
    },
  };
}

/** Aborts when the client leaves or the deadline passes, and greets a client that is kept waiting. */
function superviseCall(call: Call<unknown>, controller: AbortController): () => void {
  const deadline = Number(call.getDeadline());
  const expire = (): void => controller.abort(new FleetError("deadline-exceeded", "the deadline has passed"));
  const cancel = (): void => {
    if (Date.now() >= deadline) expire();
    else controller.abort(new FleetError("cancelled", "the client cancelled the call"));
  };
  // grpc-js does not report the deadline of a call whose client has stopped reading.
  const expiry = Number.isFinite(deadline) ? setTimeout(expire, Math.max(0, deadline - Date.now())) : undefined;
  // Not at once: gRPC clients retry a failed call only if it came without headers.
  const greet = setTimeout(() => {
    call.sendMetadata(Metadata.fromHttp2Headers({ [greeting.header]: greeting.value }));
  }, greeting.afterMs);
  call.on("cancelled", cancel);
  return () => {
    clearTimeout(expiry);
    clearTimeout(greet);
    call.off("cancelled", cancel);
  };
}

function checkSize(response: Buffer): Buffer {
  if (response.length <= limits.responseBytes) return response;
  const limit = `${limits.responseBytes / 2 ** 20} MiB`;
  throw new FleetError("resource-exhausted", `the answer is larger than ${limit}; ask for less`);
}

function finish(call: Call<unknown>, error: FleetError | undefined): Outcome {
  if (!error) {
    call.end();
    return { code: status.OK, details: "" };
  }
  const outcome = encodeError(error);
  call.emit("error", outcome);
  return outcome;
}
