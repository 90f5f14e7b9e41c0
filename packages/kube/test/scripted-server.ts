import { createServer, type ServerResponse } from "node:http";
import { listen } from "./middlemen.js";

type Handler = (response: ServerResponse, query: URLSearchParams) => unknown;
type Verb = "discovery" | "list" | "watch" | "heartbeat";

export function widget(name: string, resourceVersion: string, more = {}) {
  return { apiVersion: "example.com/v1", kind: "Widget", metadata: { name, namespace: "n", resourceVersion }, ...more };
}

export function page(resourceVersion: string, items: object[], next = ""): Handler {
  return (response) => response.end(JSON.stringify({ metadata: { resourceVersion, continue: next }, items }));
}

export function status(code: number, more = {}) {
  return { kind: "Status", apiVersion: "v1", code, ...more };
}

export function refuse(code: number, more = {}, headers = {}): Handler {
  return (response) => response.writeHead(code, headers).end(JSON.stringify(status(code, more)));
}

export function line(type: string, object: object) {
  return `${JSON.stringify({ type, object })}\n`;
}

export function serving(freshness = "Current", resources: object[] = [{ resource: "widgets" }]): Handler {
  const items = [{ metadata: { name: "example.com" }, versions: [{ version: "v1", freshness, resources }] }];
  return (response) => response.end(JSON.stringify({ kind: "APIGroupDiscoveryList", items }));
}

export const stayOpen: Handler = (response) => response.flushHeaders();
export const hang: Handler = () => undefined;

/** Serves Widgets, for answers that a real server cannot be made to give. Each verb's last handler repeats. */
export async function startScriptedServer(script: Partial<Record<Verb, Handler[]>>) {
  const handlers = {
    discovery: [serving()],
    list: [page("1", [])],
    watch: [stayOpen],
    heartbeat: [page("1", [])],
    ...script,
  };
  const seen: Record<Verb, { query: URLSearchParams; at: number }[]> = {
    discovery: [],
    list: [],
    watch: [],
    heartbeat: [],
  };
  const server = createServer((request, response) => {
    const { pathname, searchParams: query } = new URL(request.url!, "http://127.0.0.1");
    const read = pathname.includes("/namespaces/") ? "heartbeat" : query.has("watch") ? "watch" : "list";
    const verb = pathname === "/apis" ? "discovery" : read;
    const count = seen[verb].push({ query, at: performance.now() });
    (handlers[verb][count - 1] ?? handlers[verb].at(-1)!)(response, query);
  });
  return {
    seen,
    access: { name: "scripted", server: `http://${await listen(server)}` },
    watchedFrom: () => seen.watch.map(({ query }) => query.get("resourceVersion")),
  };
}
