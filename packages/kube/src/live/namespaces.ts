import { once, setMaxListeners } from "node:events";
import { PassThrough } from "node:stream";
import { keyOf, limitedTo, type KubeObject, type Resource } from "@muster/predicates";
import type { NamespaceLimit } from "../auth/access.js";
import type { LiveSource } from "./live-source.js";
import { selectedNamespace } from "../http/paths.js";
import { SourceError, type SourceEvent } from "../source.js";

/** Lists and watches each namespace by itself, so that Roles suffice, and sends nothing to any other. */
export function withinNamespaces(source: LiveSource, { namespaces, clusterResources }: NamespaceLimit): LiveSource {
  const message = limitedTo(namespaces);

  /** A kind that names its own namespace has been configured to be read there. */
  function mayRead(resource: Resource, namespace = ""): boolean {
    if (!resource.namespaced) return clusterResources;
    return namespaces.includes(namespace) || namespace === selectedNamespace(resource);
  }

  const refusal = (): Promise<never> => Promise.reject(new SourceError("forbidden", message));

  return {
    ...source,
    namespaces,
    async *follow(resource, prune, signal) {
      if (resource.namespaced && selectedNamespace(resource) === undefined) {
        yield* followEach(namespaces, signal, (namespace, stop) =>
          source.follow(narrowed(resource, namespace), prune, stop),
        );
      } else if (resource.namespaced || clusterResources) {
        yield* source.follow(resource, prune, signal);
      } else {
        yield { type: "lost", reason: "forbidden", message };
      }
    },
    read: (resource, address, signal) =>
      mayRead(resource, address.namespace) ? source.read(resource, address, signal) : refusal(),
    request(request, signal) {
      const { method, resource, address } = request;
      const isInside = resource.namespaced && namespaces.includes(address?.namespace ?? "");
      const allowed = method === "GET" ? mayRead(resource, address?.namespace) : isInside;
      return allowed ? source.request(request, signal) : refusal();
    },
  };
}

function narrowed(resource: Resource, namespace: string): Resource {
  const terms = [resource.fieldSelector, `metadata.namespace=${namespace}`];
  return { ...resource, fieldSelector: terms.filter(Boolean).join(",") };
}

/** Joins the namespaces' changes into those of one kind. */
export async function* followEach(
  namespaces: readonly string[],
  signal: AbortSignal,
  follow: (namespace: string, signal: AbortSignal) => AsyncIterable<SourceEvent>,
): AsyncIterable<SourceEvent> {
  const arrivals = new PassThrough({ objectMode: true }).setMaxListeners(0);
  const left = new AbortController();
  const leave = (): void => left.abort();
  setMaxListeners(0, left.signal);
  if (signal.aborted) return;
  signal.addEventListener("abort", leave);

  async function forward(namespace: string): Promise<void> {
    for await (const change of follow(namespace, left.signal)) {
      if (!arrivals.write([namespace, change])) await once(arrivals, "drain", { signal: left.signal });
    }
  }
  Promise.all(namespaces.map(forward)).then(
    () => arrivals.end(),
    (error: unknown) => (left.signal.aborted ? arrivals.end() : arrivals.destroy(error as Error)),
  );

  const whole = new Whole(namespaces);
  try {
    for await (const [namespace, change] of arrivals as AsyncIterable<[string, SourceEvent]>) {
      if (left.signal.aborted) return;
      yield* whole.take(namespace, change);
    }
  } finally {
    signal.removeEventListener("abort", leave);
    leave();
  }
}

interface Listed {
  readonly type: "listed";
  readonly version: string | undefined;
  readonly objects: Map<string, KubeObject>;
  resourceVersion: string;
  lagging?: Extract<SourceEvent, { type: "lagging" }> | undefined;
}

type Part = Listed | Extract<SourceEvent, { type: "unserved" | "omitted" | "lost" }>;

/** A kind is known only while it is known in every namespace. */
class Whole {
  readonly #parts: Map<string, Part | undefined>;
  #told: SourceEvent["type"] | undefined;

  constructor(namespaces: readonly string[]) {
    this.#parts = new Map(namespaces.map((namespace) => [namespace, undefined]));
  }

  take(namespace: string, change: SourceEvent): SourceEvent[] {
    const part = this.#parts.get(namespace);
    if (change.type === "lagging" || change.type === "caught-up") {
      if (part?.type === "listed") part.lagging = change.type === "lagging" ? change : undefined;
      return this.#told === "listed" ? [this.#lagging() ?? change] : [];
    }
    if (change.type === "applied" || change.type === "deleted") {
      if (part?.type !== "listed") return [];
      const { metadata } = change.object;
      part.resourceVersion = metadata.resourceVersion ?? "";
      if (change.type === "applied") part.objects.set(keyOf(metadata), change.object);
      else part.objects.delete(keyOf(metadata));
      return this.#told === "listed" ? [change] : [];
    }
    this.#parts.set(namespace, change.type === "listed" ? partOf(change) : change);
    const state = this.#state();
    this.#told = state?.type ?? this.#told;
    return [state, state?.type === "listed" ? this.#lagging() : undefined].filter((event) => event !== undefined);
  }

  #lagging(): SourceEvent | undefined {
    return [...this.#parts.values()].filter((part) => part?.type === "listed").find(({ lagging }) => lagging)?.lagging;
  }

  /** Undefined while a namespace has yet to answer, or to notice that the kind has come or gone. */
  #state(): SourceEvent | undefined {
    const parts = [...this.#parts.values()];
    const lost = parts.find((part) => part?.type === "lost");
    if (lost) return lost;
    if (parts.every((part) => part?.type === "unserved")) return { type: "unserved" };
    const listed = [...this.#parts].filter((entry): entry is [string, Listed] => entry[1]?.type === "listed");
    if (listed.length < parts.length) return undefined;
    return {
      type: "listed",
      objects: listed.flatMap(([, { objects }]) => [...objects.values()]),
      version: listed[0]?.[1].version,
      namespaces: new Map(listed.map(([namespace, { resourceVersion }]) => [namespace, resourceVersion])),
    };
  }
}

function partOf({ objects, version, resourceVersion = "" }: Extract<SourceEvent, { type: "listed" }>): Listed {
  const byKey = new Map(objects.map((object) => [keyOf(object.metadata), object]));
  return { type: "listed", version, resourceVersion, objects: byKey };
}
