import { context } from "@opentelemetry/api";
import type {
  CallOptions,
  Filter,
  Fleet,
  Listing,
  Status,
  Target,
  TransitionFilter,
  Transitions,
  WatchEvent,
} from "../fleet/index.js";
import { ReadinessServiceService as service } from "../generated/muster/v1/readiness_service.js";
import { decodeForecasts, decodeGpus, encodePreflightRequest } from "../wire/capacity.js";
import {
  decodeCause,
  decodeCluster,
  decodeEvent,
  decodeExplanation,
  decodePlan,
  decodeStatus,
} from "../wire/decode.js";
import { decodeComparisons, encodeGate } from "../wire/gate.js";
import { decodeHistory, decodeTransitions, encodeTransitionFilter } from "../wire/history.js";
import { maxPageSize } from "../wire/protocol.js";
import { encodeFilter, encodeMinGeneration, encodeTarget } from "../wire/requests.js";
import { endedEarly } from "./failure.js";
import { resumingWait, resumingWatch } from "./resume.js";
import { createTransport, type Call, type ConnectOptions, type Transport } from "./transport.js";

export interface Connection extends Fleet {
  /** Fails open and later calls as `cancelled`. */
  close(): void;
}

/**
 * The fleet that a running Muster serves at `HOST:PORT`. Throws at once if the address or the credentials are
 * malformed; connects with the first call.
 * A signal from `AbortSignal.timeout` fails its call as `deadline-exceeded`.
 */
export function connect(address: string, options: ConnectOptions = {}): Connection {
  const transport = createTransport(address, options);
  const { reconnect = true } = options;
  return {
    listClusters: (options) =>
      ask(transport, {
        ...scope(options),
        method: service.listClusters,
        request: {},
        decode: ({ items }) => items.map(decodeCluster),
      }),
    listStatuses: (filter, options) => listAllPages(transport, filter, scope(options)),
    listCauses: (filter, options) =>
      ask(transport, {
        ...scope(options),
        method: service.listCauses,
        request: { filter: encodeFilter(filter), skipLogs: options?.logs === false },
        decode: ({ items, unsynced }) => ({ items: items.map(decodeCause), unsynced }),
      }),
    getStatus: (target, options) =>
      ask(transport, {
        ...scope(options),
        method: service.getStatus,
        request: { ref: encodeTarget(target) },
        decode: ({ status }) => decodeStatus(status),
      }),
    explain: (target, options) =>
      ask(transport, {
        ...scope(options),
        method: service.explain,
        request: { ref: encodeTarget(target), skipLogs: options?.logs === false },
        decode: decodeExplanation,
      }),
    getHistory: (target, options) =>
      ask(transport, {
        ...scope(options),
        method: service.getHistory,
        request: { ref: encodeTarget(target) },
        decode: decodeHistory,
      }),
    listTransitions: (filter, options) => listTransitions(transport, filter, scope(options)),
    watchStatuses(filter, options) {
      const within = scope(options);
      const open = (): AsyncIterable<WatchEvent> => watch(transport, filter, within);
      if (!reconnect) return open();
      return resumingWatch(open, filter, transport.address, (ms) => transport.pause(ms, within.signal));
    },
    waitReady(target, options) {
      const within = scope(options);
      const open = (object: Target): AsyncIterable<Status> =>
        waitReady(transport, object, options?.minGeneration, within);
      return reconnect ? resumingWait(open, target, (ms) => transport.pause(ms, within.signal)) : open(target);
    },
    plan: ({ clusters = [], clusterSelector = "", namespace = "", controllers = [] }, options) =>
      ask(transport, {
        ...scope(options),
        method: service.plan,
        request: { clusters, clusterSelector, namespace, controllers },
        decode: decodePlan,
      }),
    listGpus: ({ clusters = [], clusterSelector = "", byNode = false }, options) =>
      ask(transport, {
        ...scope(options),
        method: service.listGpus,
        request: { clusters, clusterSelector, byNode },
        decode: decodeGpus,
      }),
    preflight: async (request, options) =>
      ask(transport, {
        ...scope(options),
        method: service.preflight,
        request: encodePreflightRequest(request),
        decode: decodeForecasts,
      }),
    compare: async (request, options) =>
      ask(transport, {
        ...scope(options),
        method: service.compare,
        request: { gate: encodeGate(request), current: options?.current ?? false },
        decode: decodeComparisons,
      }),
    close: () => transport.close(),
  };
}

type Scope = Pick<Call<unknown, unknown, unknown>, "signal" | "trace">;

/** Taken when the call is made, since a generator's body runs in the context of whoever reads it. */
function scope(options: CallOptions | undefined): Scope {
  return { signal: options?.signal, trace: context.active() };
}

async function ask<Request, Response, Result extends object>(
  transport: Transport,
  call: Call<Request, Response, Result>,
): Promise<Result> {
  let answer: Result | undefined;
  for await (const response of transport.responses(call)) answer = response;
  if (!answer) throw endedEarly(transport.address);
  return answer;
}

async function listAllPages(transport: Transport, filter: Filter, scope: Scope): Promise<Listing<Status>> {
  const pages: Listing<Status>[] = [];
  let pageToken = "";
  do {
    const page = await ask(transport, {
      ...scope,
      method: service.listStatuses,
      request: { filter: encodeFilter(filter), pageSize: maxPageSize, pageToken },
      decode: (response) => ({ ...response, items: response.items.map(decodeStatus) }),
    });
    pages.push(page);
    pageToken = page.nextPageToken;
  } while (pageToken !== "");
  return { items: pages.flatMap((page) => page.items), unsynced: [...new Set(pages.flatMap((page) => page.unsynced))] };
}

async function listTransitions(transport: Transport, filter: TransitionFilter, scope: Scope): Promise<Transitions> {
  const parts: Transitions[] = [];
  const call = { method: service.listTransitions, request: encodeTransitionFilter(filter), decode: decodeTransitions };
  for await (const part of transport.responses({ ...scope, ...call })) parts.push(part);
  if (parts.length === 0) throw endedEarly(transport.address);
  return {
    items: parts.flatMap(({ items }) => items),
    unsynced: parts.flatMap(({ unsynced }) => unsynced),
    starts: parts.flatMap(({ starts }) => starts),
  };
}

async function* watch(transport: Transport, filter: Filter, scope: Scope): AsyncGenerator<WatchEvent> {
  const events = transport.responses({
    ...scope,
    method: service.watchStatuses,
    request: { filter: encodeFilter(filter) },
    decode: decodeEvent,
  });
  for await (const event of events) if (event) yield event;
  throw endedEarly(transport.address);
}

async function* waitReady(
  transport: Transport,
  target: Target,
  minGeneration: number | undefined,
  scope: Scope,
): AsyncGenerator<Status> {
  const statuses = transport.responses({
    ...scope,
    method: service.waitReady,
    request: { ref: encodeTarget(target), minGeneration: encodeMinGeneration(minGeneration) },
    decode: ({ status }) => decodeStatus(status),
  });
  for await (const status of statuses) {
    yield status;
    if (status.ready) return;
  }
  throw endedEarly(transport.address);
}
