import { setImmediate } from "node:timers/promises";
import { apiVersionOf, isKubeObject, kindId, type Address, type KubeObject } from "@muster/predicates";
import pLimit from "p-limit";
import type { ClusterAccess } from "../auth/access.js";
import { takeTurn } from "../watch/startup-queue.js";
import { createClient } from "../http/client.js";
import { AbsentKinds, customResourceDefinitions, type FollowCrds } from "../discovery/absent-kinds.js";
import { Discovery } from "../discovery/discovery.js";
import { ApiError, hasStatus, notKubernetes, toSourceError } from "../errors.js";
import { withGuessesCorrected } from "./guessed-kinds.js";
import { Heartbeat } from "../watch/heartbeat.js";
import { fieldsOf, listOf } from "../text/json.js";
import type { Cluster } from "../watch/target.js";
import type { ApiRequest, LiveSource } from "./live-source.js";
import { readLog } from "./logs.js";
import { withinNamespaces } from "./namespaces.js";
import { inServedVersion, unserved } from "../discovery/served-version.js";
import { groupVersionPath, isPathSegment, pathOf, refuseSecrets } from "../http/paths.js";
import { reflect } from "../watch/reflector.js";
import { SourceError } from "../source.js";
import { defaultTimings, type Timings } from "../timings.js";
import { within } from "../waiting.js";

export interface ConnectOptions {
  /** Muster's version, for the User-Agent. */
  readonly version?: string;
  /** Objects per page of a list. */
  readonly pageSize?: number;
  readonly timings?: Partial<Timings>;
  /** For the hub's inventory alone: Secrets may be followed, by label. No other request for them is made. */
  readonly followsSecrets?: boolean;
  /** While a kind is not installed, it tries to watch the metadata of CRDs, and then polls discovery less often. */
  readonly watchesCrds?: boolean;
}

const pagesInFlight = 6;
let connections = 0;

/** Does nothing until the source is used. */
export function connect(access: ClusterAccess, options: ConnectOptions = {}): LiveSource {
  const { version, pageSize = 500 } = options;
  const timings = { ...defaultTimings, ...options.timings };
  const closing = new AbortController();
  const closed = closing.signal;
  const client = createClient(access, version ? `muster/${version}` : "muster", timings, closed);
  let turn: Promise<void> | undefined;
  const discovery = new Discovery(client, timings, closed);
  const followCrds: FollowCrds = (signal) =>
    reflect({ cluster, resource: customResourceDefinitions, prune: nameAndVersion, metadataOnly: true }, [signal]);
  const watchesCrds = options.watchesCrds && (access.limit?.clusterResources ?? true);
  const cluster: Cluster = {
    client,
    timings,
    pageSize,
    followsSecrets: options.followsSecrets,
    discovery,
    absentKinds: new AbsentKinds(discovery, timings, closed, watchesCrds ? followCrds : undefined),
    heartbeat: new Heartbeat(client, timings),
    watches: new Map(),
    backlog: 0,
    mayStart: () => (turn ??= takeTurn(() => cluster.backlog > 0, closed)),
    salt: ++connections,
    pageSlots: pLimit(pagesInFlight),
  };

  /** Whatever goes wrong becomes a `SourceError`, but for the caller's abort and the refusals that it wants to see. */
  async function attempt<T>(
    signal: AbortSignal,
    work: (signal: AbortSignal) => Promise<T>,
    keepRefusals = false,
  ): Promise<T> {
    try {
      return await within([signal, closed], (scope) => work(scope.signal));
    } catch (error) {
      signal.throwIfAborted();
      throw keepRefusals && error instanceof ApiError ? error : toSourceError(access.server, error);
    }
  }

  const source: LiveSource = {
    traffic: client.traffic,
    authenticateAs: (user) => client.authenticateAs(user),
    follow: (resource, prune, signal) => reflect({ cluster, resource, prune }, [signal, closed]),
    lags() {
      const lags: Record<string, number> = {};
      // Asked each second of every watch of the fleet, and a `for … of` would make a pair for each.
      cluster.watches.forEach((kind, { lagMs }) => {
        if (lagMs > 0) lags[kind] = Math.max(lags[kind] ?? 0, Math.round(lagMs) / 1000);
      });
      return lags;
    },
    async catchUp(resource, since, signal) {
      const watches = [...cluster.watches].filter(([, kind]) => kind === kindId(resource));
      const all = await attempt(signal, (scoped) =>
        Promise.all(watches.map(([watch]) => watch.catchUp(since, scoped))),
      );
      // What has been sent reaches its follower through promises and streams, within this turn of the event loop.
      await setImmediate();
      return all.every(Boolean);
    },
    discover: (signal) => attempt(signal, (scoped) => cluster.discovery.resources(scoped)),
    read: (resource, address, signal) =>
      attempt(signal, async (scoped) => {
        refuseSecrets(resource);
        if (!isPathSegment(address.name) || (resource.namespaced && !isPathSegment(address.namespace)))
          return undefined;
        try {
          const object = await send(cluster, { method: "GET", resource, address }, scoped);
          if (object === unserved) return undefined;
          if (isKubeObject(object)) return object;
          throw notKubernetes(access.server);
        } catch (error) {
          if (hasStatus(error, 404) && error.objectName !== "") return undefined;
          throw error;
        }
      }),
    list: ({ resource, namespace, labels }, signal) =>
      attempt(signal, async (scoped) => {
        const labelSelector = Object.entries(labels)
          .map((label) => label.join("="))
          .join();
        const query = { labelSelector, limit: "500" };
        const list = await send(cluster, { method: "GET", resource, address: { namespace, name: "" }, query }, scoped);
        const type = { apiVersion: apiVersionOf(resource), kind: resource.kind };
        return listOf(fieldsOf(list).items, (item) => ({ ...type, ...fieldsOf(item) })).flatMap((item) =>
          isKubeObject(item) ? [item] : [],
        );
      }),
    schemaOf: ({ group, kind, versions: [version] }, signal) =>
      attempt(signal, async (scoped) => {
        const { body } = await client.json({ path: `/openapi/v3${groupVersionPath(group, version)}` }, scoped);
        const schemas = fieldsOf(fieldsOf(fieldsOf(body).components).schemas);
        return schemas[[...group.split(".").reverse(), version, kind].join(".")];
      }),
    readLog: (request, signal) => attempt(signal, (scoped) => readLog(client, request, scoped)),
    async request(request, signal) {
      const answer = await attempt(signal, (scoped) => send(cluster, request, scoped), true);
      if (answer !== unserved) return answer;
      throw new ApiError(404, { reason: "NotFound", message: `${kindId(request.resource)} is not served` });
    },
    close: () => closing.abort(new SourceError("unreachable", `the connection to ${access.server} was closed`)),
  };
  return withGuessesCorrected(access.limit ? withinNamespaces(source, access.limit) : source, (guess, signal) =>
    within([signal, closed], (scope) => cluster.absentKinds.untilInDoubt(guess, scope.signal)),
  );
}

function nameAndVersion({ apiVersion, kind, metadata: { name, resourceVersion } }: KubeObject): KubeObject {
  return { apiVersion, kind, metadata: { name, resourceVersion } };
}

/** Gives the answer's body, or `unserved`. */
async function send({ client, discovery }: Cluster, request: ApiRequest, signal: AbortSignal): Promise<unknown> {
  const { method, resource, subresource, query, contentType = "application/json", body, beforeSending } = request;
  refuseSecrets(resource);
  const address = targetOf(request);
  const payload = body === undefined ? undefined : encode(body);
  const headers =
    payload === undefined ? {} : { "content-type": contentType, "content-length": Buffer.byteLength(payload) };
  const sendAs = async (version: string): Promise<unknown> => {
    const path = pathOf(resource, version, address, subresource);
    return (await client.json({ method, path, query, headers, body: payload, beforeSending }, signal)).body;
  };
  if (method === "GET") return inServedVersion(discovery, resource, signal, sendAs);

  // Versions differ in shape, so a write never falls back to another.
  const { apiVersion, kind } = fieldsOf(body);
  const stated = resource.versions.find(
    (version) => kind === resource.kind && apiVersion === apiVersionOf(resource, version),
  );
  return sendAs(stated ?? (await discovery.versionsOf(resource, signal))[0] ?? resource.versions[0]);
}

/** The server reads an apply patch as YAML, which refuses or folds some characters that JSON leaves bare. */
function encode(body: unknown): string {
  return JSON.stringify(body).replace(
    /[\u007f-\u009f\u2028\u2029\ufeff\ufffe\uffff]/g,
    (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );
}

function targetOf({ method, resource, address, subresource }: ApiRequest): Partial<Address> {
  if (method === "POST" && !subresource) return { namespace: address?.namespace };
  if (method === "GET" && !subresource && !address?.name) return { ...address };
  // Without this, a DELETE with an empty name would delete the whole collection.
  if (address?.name && (address.namespace || !resource.namespaced)) return address;
  const needed = resource.namespaced ? "a namespace and a name" : "a name";
  throw new SourceError("invalid-input", `${method} of a ${resource.kind} needs ${needed}`);
}
