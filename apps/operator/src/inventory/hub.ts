import { setTimeout as sleep } from "node:timers/promises";
import { connect } from "@muster/kube";
import type { SourceEvent, ClusterAccess, Prune } from "@muster/kube";
import type { Allowlist } from "@muster/kube/kubeconfig";
import { SourceError } from "@muster/kube/source";
import { keyOf } from "@muster/predicates";
import type { KubeObject, Resource } from "@muster/predicates";
import type { ClusterSource, Entry, Report } from "./source.js";

export interface Hub {
  readonly access: ClusterAccess;
  /** What the entries there may do on this machine. */
  readonly allowlist: Allowlist;
  /** Muster's, for the audit log. */
  readonly version?: string | undefined;
}

export interface HubKind {
  readonly resource: Resource;
  readonly prune: Prune;
  /** The hub need not serve it. */
  readonly optional?: boolean;
}

/** Oldest first. Undefined for an optional kind that is not served. */
export type Listing = readonly KubeObject[] | undefined;

/** A burst of changes is taken as one. */
const pauseMs = 100;

/** `entriesOf` gets a listing of each kind, whenever all of them can be trusted. */
export function hubSource(
  name: string,
  hub: Hub,
  kinds: readonly HubKind[],
  entriesOf: (listings: readonly Listing[]) => Promise<readonly Entry[]>,
): ClusterSource {
  async function reportOn(copies: readonly Copy[]): Promise<Report | undefined> {
    const failure = copies.map((copy) => copy.failure).find(Boolean);
    if (failure)
      return {
        type: "failed",
        error: new SourceError("unreachable", `cannot read the inventory ${name} on the hub: ${failure}`),
      };
    if (copies.some(({ state }) => !state)) return undefined;
    return { type: "listed", entries: await entriesOf(copies.map((copy) => copy.listing)) };
  }

  async function* follow(signal: AbortSignal): AsyncIterable<Report> {
    const connection = connect(hub.access, { version: hub.version, followsSecrets: true });
    let wake: () => void = () => undefined;
    const nextChange = (): Promise<void> => new Promise((resolve) => (wake = resolve));
    let changed = nextChange();
    const copies = kinds.map((kind) => new Copy(kind));
    for (const copy of copies) {
      void (async () => {
        for await (const change of connection.follow(copy.kind.resource, copy.kind.prune, signal)) {
          copy.apply(change);
          wake();
        }
        wake();
      })();
    }
    try {
      for (;;) {
        await changed;
        if (signal.aborted) return;
        changed = nextChange();
        const report = await reportOn(copies);
        if (!report) continue;
        yield report;
        await sleep(pauseMs);
      }
    } finally {
      connection.close();
    }
  }

  return { name, follow };
}

class Copy {
  readonly kind: HubKind;
  state: Exclude<SourceEvent, { object: KubeObject }>["type"] | undefined;
  failure: string | undefined;
  #objects = new Map<string, KubeObject>();

  constructor(kind: HubKind) {
    this.kind = kind;
  }

  get listing(): Listing {
    if (this.state !== "listed") return undefined;
    const ranked = [...this.#objects].map(([key, object]) => ({
      object,
      rank: `${String(object.metadata.creationTimestamp)} ${key}`,
    }));
    return ranked.sort((a, b) => (a.rank < b.rank ? -1 : 1)).map(({ object }) => object);
  }

  apply(change: SourceEvent): void {
    if (change.type === "applied") return void this.#objects.set(keyOf(change.object.metadata), change.object);
    if (change.type === "deleted") return void this.#objects.delete(keyOf(change.object.metadata));
    // An inventory that is late is still the best there is.
    if (change.type === "lagging" || change.type === "caught-up") return;
    const { resource, optional } = this.kind;
    this.state = change.type;
    this.failure = change.type === "lost" ? change.message : undefined;
    if (change.type === "unserved" && !optional)
      this.failure = `it does not serve ${resource.plural}.${resource.group}`;
    if (change.type === "listed") this.#objects = new Map(change.objects.map((one) => [keyOf(one.metadata), one]));
  }
}
