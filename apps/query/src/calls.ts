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
import type { Admission, Credentials } from "./access/guard.js";
import type { Backlog } from "./backlog.js";
import { Cancellation } from "./cancellation.js";
import { limits } from "./limits.js";
import type { Logger } from "./logger.js";
import { createStreamQuota } from "./stream-quota.js";
import { inServerSpan, type Outcome } from "./tracing.js";

type Call<Request> = ServerWritableStream<Request, Buffer>;
type Handler<Request> = (call: Call<Request>) => void;

/** The only way to the fleet that a handler has. */
export interface Context extends Admission {
  /** Whom its limits count against: the user, or else the client's host. */
  readonly caller: string;
  readonly signal: AbortSignal;
}

/** Not a literal: V8 keeps the getter of one in its old generation, and with it the whole call. */
class CallContext implements Context {
  readonly identity: Admission["identity"];
  readonly fleet: Admission["fleet"];
  readonly #peer: string;
  readonly #cancellation: Cancellation;

  constructor({ identity, fleet }: Admission, peer: string, cancellation: Cancellation) {
    this.identity = identity;
    this.fleet = fleet;
    this.#peer = peer;
    this.#cancellation = cancellation;
  }

  get caller(): string {
    return this.identity?.user ?? this.#peer.slice(0, this.#peer.lastIndexOf(":"));
  }

  get signal(): AbortSignal {
    return this.#cancellation.signal;
  }
}

/** `send` resolves once the client has room for more. */
type Respond<Request, Response> = (
  request: Request,
  send: (response: Response) => Promise<void>,
  context: Context,
) => Promise<void>;

/** Gives every call the same handling: a span, a caller, a signal for deadline, cancellation and shutdown, limits and a status. */
export interface Calls {
  readonly unary: <Request, Response>(
    method: MethodDefinition<Request, Response>,
    answer: (request: Request, context: Context) => Promise<Response>,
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

export function createCalls(
  admit: (credentials: Credentials) => Promise<Admission>,
  backlog: Backlog,
  logger: Logger | undefined,
): Calls {
  const open = new Set<Cancellation>();
  const takeStream = createStreamQuota();
  let shutdown: FleetError | undefined;

  async function run<Request, Response>(
    call: Call<Request>,
    peer: string,
    method: MethodDefinition<Request, Response>,
    respond: Respond<Request, Response>,
    onAdmission: (admission: Admission) => void,
  ): Promise<void> {
    if (shutdown) throw shutdown;
    // Not when the handler returns: what a client has left unread is held until then.
    if (method.responseStream) call.once("close", takeStream(peer));
    const cancellation = new Cancellation();
    const stopTimers = superviseCall(call, cancellation);
    open.add(cancellation);

    const unread = new Set<() => void>();
    call.once("close", () => {
      for (const settle of unread) settle();
      unread.clear();
    });
    const send = async (response: Response): Promise<void> => {
      cancellation.throwIfAborted();
      const bytes = checkSize(method.responseSerialize(response));
      const settle = backlog(peer, bytes.length);
      const written = (): void => {
        if (unread.delete(settle)) settle();
      };
      unread.add(settle);
      if (!call.write(bytes, written)) await once(call, "drain", { signal: cancellation.signal });
    };
    const answer = async (): Promise<void> => {
      const admission = await admit(credentialsOf(call));
      onAdmission(admission);
      cancellation.throwIfAborted();
      await respond(call.request, send, new CallContext(admission, peer, cancellation));
    };
    try {
      // The call ends on time even if the fleet is slow to notice the signal.
      await cancellation.unlessAborted(answer());
    } catch (error) {
      cancellation.throwIfAborted();
      throw error;
    } finally {
      open.delete(cancellation);
      stopTimers();
    }
    cancellation.throwIfAborted();
  }

  const stream: Calls["stream"] = (method, respond) => (call) => {
    const name = method.path.slice(1);
    const started = performance.now();
    const peer = call.getPeer();
    void inServerSpan(name, call.metadata, async () => {
      let user: string | undefined;
      const noteUser = ({ identity }: Admission): void => void (user = identity?.user);
      const error = await run(call, peer, method, respond, noteUser).catch((thrown: unknown) =>
        FleetError.from(thrown),
      );
      const outcome = finish(call, error ?? undefined);
      const fields = {
        method: name,
        code: status[outcome.code],
        peer,
        user,
        ms: Math.round(performance.now() - started),
      };
      if (error?.code === "internal") logger?.error({ ...fields, err: error.cause ?? error }, "call failed");
      else if (error?.code === "resource-exhausted") logger?.warn({ ...fields, limit: error.message }, "call refused");
      else if (error?.code === "unauthenticated" || error?.code === "permission-denied")
        logger?.info(fields, "call denied");
      else logger?.debug(fields, "call finished");
      return outcome;
    });
  };

  return {
    stream,
    unary: (method, answer) => stream(method, async (request, send, context) => send(await answer(request, context))),
    shutDown() {
      shutdown = new FleetError("unavailable", "Muster is shutting down");
      for (const cancellation of open) cancellation.abort(shutdown);
    },
  };
}

function credentialsOf(call: Call<unknown>): Credentials {
  return {
    authorization: call.metadata.get("authorization")[0]?.toString(),
    // grpc-js gives none that failed verification.
    certificate: call.getAuthContext().sslPeerCertificate,
  };
}

/** Aborts when the client leaves or the deadline passes, and greets a client that is kept waiting. */
function superviseCall(call: Call<unknown>, cancellation: Cancellation): () => void {
  const deadline = Number(call.getDeadline());
  const expire = (): void => cancellation.abort(new FleetError("deadline-exceeded", "the deadline has passed"));
  const cancel = (): void => {
    if (Date.now() >= deadline) expire();
    else cancellation.abort(new FleetError("cancelled", "the client cancelled the call"));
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
