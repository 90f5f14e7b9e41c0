import { readFile } from "node:fs/promises";
import { Readable } from "node:stream";
import { pipeline } from "node:stream/promises";
import { constants, createGzip } from "node:zlib";
import { FleetError, refKey, targetOfRef } from "@muster/api/fleet";
import type { GpuCounts, PageGpus, PagePlan, PageUpdate, Ref } from "@muster/api/fleet";
import type { HttpRoutes, Route, Visit } from "../http.js";
import { limits } from "../limits.js";
import { pageUpdates } from "./feed.js";

const policy = [
  "default-src 'none'",
  "script-src 'self'",
  "style-src 'self'",
  "img-src 'self'",
  "connect-src 'self'",
  "base-uri 'none'",
  "form-action 'none'",
  "frame-ancestors 'none'",
  // With these the browser refuses to turn any string into markup.
  "require-trusted-types-for 'script'",
  "trusted-types 'none'",
].join("; ");

const headers = {
  "content-security-policy": policy,
  "cross-origin-opener-policy": "same-origin",
  "cross-origin-resource-policy": "same-origin",
  "referrer-policy": "no-referrer",
  "x-content-type-options": "nosniff",
  "cache-control": "no-store",
};

const files = [
  ["/", "index.html", "text/html; charset=utf-8"],
  ["/main.js", "main.js", "text/javascript; charset=utf-8"],
  ["/style.css", "style.css", "text/css; charset=utf-8"],
  ["/icon.svg", "icon.svg", "image/svg+xml"],
] as const;

const mostChanges = 50;

/** The fleet page. `folder` holds what apps/page builds. */
export function pageRoutes(folder: URL): Required<Pick<HttpRoutes, "assets" | "routes">> {
  let streams = 0;

  async function events(visit: Visit): Promise<void> {
    if (streams === limits.pages) {
      throw new FleetError("resource-exhausted", `the server has reached its limit of ${limits.pages} open pages`);
    }
    streams++;
    await stream(visit).finally(() => streams--);
  }

  return {
    assets: Object.fromEntries(
      files.map(([path, name, type]) => [
        path,
        async (_request, response) => {
          const content = await readFile(new URL(name, folder));
          response.writeHead(200, { ...headers, "content-type": type }).end(content);
        },
      ]),
    ),
    routes: {
      "/api/events": events,
      "/api/explain": aboutObject((ref, { fleet, signal }) => fleet.explain(targetOfRef(ref), { signal })),
      "/api/history": aboutObject((ref, { fleet, signal }) => fleet.getHistory(targetOfRef(ref), { signal })),
      "/api/plan": aboutObject(planAround),
      "/api/gpus": asJson(gpusWithSickNodes),
    },
  };
}

function aboutObject(answer: (ref: Ref, visit: Visit) => Promise<object>): Route {
  return asJson((visit) => answer(refIn(visit.url), visit));
}

function asJson(answer: (visit: Visit) => Promise<object>): Route {
  return async (visit) => {
    const body = JSON.stringify(await answer(visit));
    visit.response.writeHead(200, { ...headers, "content-type": "application/json" }).end(body);
  };
}

function refIn({ searchParams }: URL): Ref {
  function required(name: string): string {
    const value = searchParams.get(name);
    if (!value) throw new FleetError("invalid-argument", `the parameter ${name} is missing`);
    return value;
  }
  return {
    cluster: required("cluster"),
    apiVersion: required("apiVersion"),
    kind: required("kind"),
    namespace: searchParams.get("namespace") ?? "",
    name: required("name"),
  };
}

/** The whole namespace's, because what holds an object up may be planned for one of its parts. */
async function planAround(ref: Ref, { fleet, signal }: Visit): Promise<PagePlan> {
  const plan = await fleet.plan({ clusters: [ref.cluster], namespace: ref.namespace || undefined }, { signal });
  const ownFirst = <T>(items: readonly T[], subjectOf: (item: T) => Ref): T[] => [
    ...items.filter((item) => refKey(subjectOf(item)) === refKey(ref)),
    ...items.filter((item) => refKey(subjectOf(item)) !== refKey(ref) && subjectOf(item).namespace === ref.namespace),
  ];
  const changes = ownFirst(plan.changes, ({ subject }) => subject);
  return {
    changes: changes.slice(0, mostChanges),
    omitted: Math.max(0, changes.length - mostChanges),
    notes: ownFirst(plan.notes, (note) => note.ref).slice(0, mostChanges),
    unsynced: plan.unsynced,
  };
}

/** Nodes are asked for only where some are sick, since a fleet may have very many. */
async function gpusWithSickNodes({ fleet, signal }: Visit): Promise<PageGpus> {
  const isSick = ({ lost, unhealthy }: GpuCounts): boolean => lost + unhealthy > 0;
  const all = await fleet.listGpus({}, { signal });
  const clusters = new Set(all.items.filter(isSick).map(({ cluster }) => cluster));
  if (clusters.size === 0) return all;
  const sick = await fleet.listGpus({ clusters: [...clusters], byNode: true }, { signal });
  return {
    items: [
      ...all.items.filter(({ cluster }) => !clusters.has(cluster)),
      ...sick.items.map((pool) => ({ ...pool, nodes: pool.nodes.filter(isSick) })),
    ],
    unsynced: [...new Set([...all.unsynced, ...sick.unsynced])],
  };
}

async function stream({ request, response, fleet, user, signal }: Visit): Promise<void> {
  const gzip = /\bgzip\b/.test(request.headers["accept-encoding"] ?? "");
  response.writeHead(200, {
    ...headers,
    "content-type": "text/event-stream",
    // Else nginx would hold the events back.
    "x-accel-buffering": "no",
    ...(gzip && { "content-encoding": "gzip" }),
  });
  if (request.method === "HEAD") return void response.end();
  const source = Readable.from(asEvents(pageUpdates(fleet, signal), user), { objectMode: false });
  const encoders = gzip ? [createGzip({ flush: constants.Z_SYNC_FLUSH, level: constants.Z_BEST_SPEED })] : [];
  await pipeline([source, ...encoders, response]).catch((error: unknown) => {
    if (!signal.aborted) throw error;
  });
}

async function* asEvents(updates: AsyncIterable<PageUpdate>, user: string | undefined): AsyncGenerator<string> {
  const eventOf = (update: PageUpdate): string => `data: ${JSON.stringify(update)}\n\n`;
  try {
    if (user !== undefined) yield eventOf({ now: Date.now(), user });
    for await (const update of updates) yield eventOf(update);
  } catch (error) {
    const { code, message } = FleetError.from(error);
    yield `event: failure\ndata: ${JSON.stringify({ code, message })}\n\n`;
  }
}
