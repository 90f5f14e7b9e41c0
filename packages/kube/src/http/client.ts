import type { OutgoingHttpHeaders } from "node:http";
import type { ClusterAccess, User } from "../auth/access.js";
import { createCredentials } from "../auth/credentials.js";
import { ApiError, hasStatus, InterruptedError, noAnswer, notKubernetes, UnprocessedError } from "../errors.js";
import { jsonIn, receive, unpack, type Received } from "./body.js";
import type { HttpResponse } from "./link.js";
import { createTransport } from "./transport.js";
import { decodeStatus, isProtobuf } from "../protobuf/messages.js";
import { SourceError } from "../source.js";
import type { Traffic } from "../source.js";
import type { Timings } from "../timings.js";
import { deadline, unlessAborted, within, type Deadline } from "../waiting.js";

export interface Call {
  readonly method?: string;
  readonly path: string;
  readonly query?: Readonly<Record<string, string | undefined>>;
  readonly headers?: OutgoingHttpHeaders;
  readonly body?: string;
  /** The longest wait for the next byte. */
  readonly timeoutMs?: number;
  readonly beforeSending?: () => void;
}

export interface Answer {
  /** Undefined for 204 and 304. */
  readonly body: unknown;
  readonly etag: string | undefined;
}

/** Authenticated requests to one API server. A refusal is an `ApiError`; getting no answer is a `SourceError`. */
export interface Client {
  readonly server: string;
  readonly traffic: { -readonly [Count in keyof Traffic]: Traffic[Count] };
  /** Later requests are made as this user. Open watches carry on. */
  authenticateAs(user: User | undefined): void;
  fetch(call: Call, signal: AbortSignal): Promise<Received>;
  json(call: Call, signal: AbortSignal): Promise<Answer>;
  /** `read` is called once the server has accepted the request. */
  stream(call: Call, signal: AbortSignal, read: (response: HttpResponse) => Promise<void>): Promise<void>;
}

export function createClient(access: ClusterAccess, userAgent: string, timings: Timings, closed: AbortSignal): Client {
  const { server } = access;
  let credentials = createCredentials(access, timings, closed);
  const traffic = { lastContactAt: 0, watchRestarts: 0 };
  const transport = createTransport(access, timings, closed);
  const common = { accept: "application/json", "user-agent": userAgent, ...impersonationHeaders(access) };

  async function exchange<T>(
    { method = "GET", timeoutMs = timings.request, ...call }: Call & { endless?: boolean },
    signal: AbortSignal,
    read: (response: HttpResponse) => Promise<T>,
  ): Promise<T> {
    if (access.problem !== undefined) throw new SourceError("unreachable", access.problem);
    const path = new URL(server).pathname.replace(/\/$/, "") + call.path + queryOf(call);
    // Counted apart, since the server follows a 401 with a GOAWAY, which turns other requests away.
    // An interrupted write may have happened, and an interrupted watch has its own place to resume from.
    const retries = { unauthorized: 1, unprocessed: 3, interrupted: method === "GET" && !call.endless ? 1 : 0 };
    for (;;) {
      const credential = await unlessAborted(credentials.current(), signal);
      const { authorization, keyPair } = credential;
      const headers = { ...common, ...(authorization && { authorization }), ...call.headers };
      try {
        return await within([signal], async (scope) => {
          const limit = deadline(timeoutMs, () => scope.abort(noAnswer(server, timeoutMs)));
          try {
            const received = await transport({ ...call, method, path, headers }, keyPair, scope.signal);
            // Neither tells anything of the cluster, and a load balancer may be all that answered.
            if (received.status !== 401 && received.status < 500) traffic.lastContactAt = Date.now();
            const response = { ...received, read: restarting(limit, received.read) };
            if (response.status < 300 || response.status === 304) return await read(response);
            throw new ApiError(response.status, await refusalIn(response), response.headers["retry-after"]);
          } finally {
            limit.clear();
          }
        });
      } catch (error) {
        const cause = retryableCause(error);
        if (cause === "unauthorized") credentials.reject(credential);
        if (cause === undefined || retries[cause]-- === 0) throw error;
      }
    }
  }

  function fetch(call: Call, signal: AbortSignal): Promise<Received> {
    const headers = { ...(!access.disableCompression && { "accept-encoding": "gzip" }), ...call.headers };
    return exchange({ ...call, headers }, signal, receive);
  }

  return {
    server,
    traffic,
    authenticateAs(user) {
      credentials = createCredentials({ ...access, user }, timings, closed);
    },
    fetch,
    async json(call, signal) {
      const received = await fetch(call, signal);
      const body = await unpack(received, jsonIn);
      if (body === undefined && ![204, 304].includes(received.status)) throw notKubernetes(server);
      return { body, etag: received.headers.etag };
    },
    stream: (call, signal, read) => exchange({ ...call, endless: true }, signal, read),
  };
}

async function refusalIn(response: HttpResponse): Promise<unknown> {
  return unpack(await receive(response), (bytes) =>
    isProtobuf(response.headers) ? decodeStatus(bytes) : jsonIn(bytes),
  );
}

function retryableCause(error: unknown): "unauthorized" | "unprocessed" | "interrupted" | undefined {
  if (error instanceof UnprocessedError) return "unprocessed";
  if (error instanceof InterruptedError) return "interrupted";
  return hasStatus(error, 401) ? "unauthorized" : undefined;
}

function restarting(limit: Deadline, read: HttpResponse["read"]): HttpResponse["read"] {
  return (take) =>
    read((chunk) => {
      limit.restart();
      return take(chunk);
    });
}

function queryOf({ query = {} }: Pick<Call, "query">): string {
  const given = Object.entries(query).filter((entry): entry is [string, string] => entry[1] !== undefined);
  return given.length === 0 ? "" : `?${new URLSearchParams(given).toString()}`;
}

function impersonationHeaders({ impersonate }: ClusterAccess): OutgoingHttpHeaders {
  if (!impersonate) return {};
  const { user, uid, groups = [], extra = {} } = impersonate;
  const headers: (readonly [string, readonly string[]])[] = [
    ["user", [user]],
    ["uid", uid === undefined ? [] : [uid]],
    ["group", groups],
    ...Object.entries(extra).map(([key, values]) => [`extra-${encodeURIComponent(key)}`, values] as const),
  ];
  // Node writes headers as Latin-1, and the server reads them as UTF-8.
  const encode = (value: string): string => Buffer.from(value).toString("latin1");
  return Object.fromEntries(headers.map(([name, values]) => [`impersonate-${name}`, values.map(encode)]));
}
