import { Client, connectivityState, Metadata, type ChannelOptions, type MethodDefinition } from "@grpc/grpc-js";
import { propagation, type Context } from "@opentelemetry/api";
import { FleetError } from "../fleet/index.js";
import { formatAddress, isLoopback, parseAddress } from "../wire/address.js";
import { greeting, maxResponseBytes } from "../wire/protocol.js";
import { createCredentials, type CredentialOptions } from "./credentials.js";
import { abortError, callError, unreachable } from "./failure.js";

export interface ConnectOptions extends CredentialOptions {
  /**
   * How long the server may leave a new call or a ping unacknowledged; 4 seconds by default.
   * A dead link fails its open calls within twice this. It does not limit how long an answer may take.
   */
  readonly silenceTimeoutMs?: number;
  /** Whether watches and waits carry on by themselves after losing the server, which is the default, or fail. */
  readonly reconnect?: boolean;
}

export interface Call<Request, Response, Result> {
  readonly method: MethodDefinition<Request, Response>;
  readonly request: Request;
  readonly decode: (response: Response) => Result;
  readonly signal: AbortSignal | undefined;
  /** The trace that the server is to continue. */
  readonly trace: Context;
}

export interface Transport {
  readonly address: string;
  /** Yields each response of a call; on the wire, a unary call is a stream of one. Fails only with `FleetError`. */
  responses<Request, Response, Result>(call: Call<Request, Response, Result>): AsyncGenerator<Result>;
  /** Waits, and fails as a call would if it is aborted or the transport is closed. */
  pause(ms: number, signal: AbortSignal | undefined): Promise<void>;
  close(): void;
}

export function createTransport(target: string, options: ConnectOptions): Transport {
  const { silenceTimeoutMs = 4000 } = options;
  const parsed = parseAddress(target);
  const address = formatAddress(parsed);
  const credentials = createCredentials(parsed.host, options);
  const openCalls = new Set<(reason: FleetError) => void>();
  let client: Client | undefined;
  let closed: FleetError | undefined;

  function dial(): Client {
    const channel = credentials.forChannel();
    const tuning = channelOptions(parsed.host, silenceTimeoutMs);
    return new Client(`dns:${address}`, channel.credentials, { ...tuning, ...channel.options });
  }

  /**
   * grpc-js waits for ever on a silent handshake, backs off after a refusal, and keeps a certificate that has expired.
   * The next call should simply try afresh.
   */
  function dropIfUseless(used: Client, { code }: FleetError): void {
    if (used !== client) return;
    const down = code === "unavailable" && used.getChannel().getConnectivityState(false) !== connectivityState.READY;
    if (!down && !(code === "unauthenticated" && options.tls?.certFile !== undefined)) return;
    used.close();
    client = undefined;
  }

  async function* responses<Request, Response, Result>(call: Call<Request, Response, Result>): AsyncGenerator<Result> {
    const { method, request, decode, signal, trace } = call;
    if (closed) throw closed;
    if (signal?.aborted) throw abortError(signal);

    const metadata = headersOf(trace, credentials.authorization());
    const used = (client ??= dial());
    const { path, requestSerialize, responseDeserialize } = method;
    const stream = used.makeServerStreamRequest(path, requestSerialize, responseDeserialize, request, metadata);

    let failure: FleetError | undefined;
    let answered = false;
    const fail = (reason: FleetError): void => {
      failure ??= reason;
      stream.cancel();
      // Unread messages would hold the status back.
      stream.destroy(failure);
    };
    const onAbort = (): void => signal && fail(abortError(signal));
    const onAnswer = (): void => {
      answered = true;
      clearTimeout(silence);
    };
    const silence = setTimeout(() => {
      fail(unreachable(address, `no answer within ${silenceTimeoutMs / 1000} s`));
    }, silenceTimeoutMs);

    stream.on("metadata", (headers: Metadata) => {
      if (headers.get(greeting.header).length > 0) onAnswer();
      else if (!isGrpc(headers)) fail(unreachable(address, "it answers, but not in gRPC"));
    });
    // The loop below reports errors; cancelling raises one more after it has left.
    stream.on("error", () => undefined);
    signal?.addEventListener("abort", onAbort);
    openCalls.add(fail);
    try {
      for await (const response of stream as AsyncIterable<Response>) {
        onAnswer();
        yield decode(response);
      }
    } catch (error) {
      failure ??= callError(error, address, { answered, tls: options.tls !== undefined });
      dropIfUseless(used, failure);
      throw failure;
    } finally {
      clearTimeout(silence);
      signal?.removeEventListener("abort", onAbort);
      openCalls.delete(fail);
      stream.cancel();
    }
  }

  function pause(ms: number, signal: AbortSignal | undefined): Promise<void> {
    return new Promise((resolve, reject) => {
      const end = (reason?: FleetError): void => {
        clearTimeout(timer);
        signal?.removeEventListener("abort", onAbort);
        openCalls.delete(end);
        if (reason) reject(reason);
        else resolve();
      };
      const onAbort = (): void => signal && end(abortError(signal));
      const timer = setTimeout(end, ms);
      signal?.addEventListener("abort", onAbort);
      openCalls.add(end);
      if (closed) end(closed);
      else if (signal?.aborted) onAbort();
    });
  }

  function close(): void {
    closed ??= new FleetError("cancelled", `the connection to ${address} was closed`);
    for (const fail of openCalls) fail(closed);
    client?.close();
    client = undefined;
  }

  return { address, responses, pause, close };
}

function isGrpc(headers: Metadata): boolean {
  return headers.get("content-type").join().startsWith("application/grpc");
}

function headersOf(trace: Context, authorization: string | undefined): Metadata {
  const metadata = new Metadata();
  if (authorization !== undefined) metadata.set("authorization", authorization);
  propagation.inject(trace, metadata, { set: (carrier, key, value) => carrier.set(key, value) });
  return metadata;
}

function channelOptions(host: string, silenceTimeoutMs: number): ChannelOptions {
  return {
    "grpc.keepalive_time_ms": silenceTimeoutMs,
    "grpc.keepalive_timeout_ms": silenceTimeoutMs,
    "grpc.max_receive_message_length": maxResponseBytes,
    // HTTP/2's default of 64 KiB would take a round trip for every 200 statuses.
    "grpc-node.flow_control_window": 1024 * 1024,
    // grpc-js sends even loopback through `https_proxy`.
    "grpc.enable_http_proxy": isLoopback(host) ? 0 : 1,
    "grpc.service_config_disable_resolution": 1,
    "grpc.use_local_subchannel_pool": 1,
  };
}
