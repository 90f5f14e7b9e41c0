// A cluster as a gate sees it. Specs are read live, compared and forgotten: the cache holds no argument or variable.
import { SourceError } from "@muster/kube/source";
import type { Source } from "@muster/kube/source";
import { apiVersionOf, identityOf, isRecord, keyOf, kindId } from "@muster/predicates";
import type { Address, Kind, KubeObject, Resource } from "@muster/predicates";
import type { Comparison } from "@muster/readiness";
import { compareManifest, controllerStub, Job, Pod } from "@muster/readiness/rules";
import type { Catalog, ComparedCluster, Read, Release } from "@muster/readiness/rules";
import { parseSelector } from "../label-selector.js";
import type { Store } from "../store.js";

export interface Labelled {
  readonly namespace?: string | undefined;
  readonly labelSelector: string;
}

interface Parts {
  readonly cluster: string;
  readonly source: Source;
  readonly store: Store;
  readonly catalog: Catalog;
  readonly ownerKinds: () => readonly Kind[];
}

const readsAtOnce = 8;
/** A group's schemas may be megabytes, and a gate asks every few seconds. */
const schemaMs = 60_000;

export class GateReader {
  readonly #parts: Parts;
  readonly #schemas = new Map<string, Promise<unknown>>();

  constructor(parts: Parts) {
    this.#parts = parts;
  }

  async compare(release: Release, signal: AbortSignal): Promise<Comparison[]> {
    const { cluster: name, catalog, source, ownerKinds } = this.#parts;
    let served: Promise<readonly Resource[] | undefined> | undefined;
    const find: ComparedCluster["find"] = async (id) => {
      const resources = await (served ??= source.discover(signal).catch(() => undefined));
      return resources ? (resources.find((one) => kindId(one) === id) ?? "unserved") : "unknown";
    };
    const cluster: ComparedCluster = {
      name,
      catalog,
      isDump: source.traffic === undefined,
      now: Date.now(),
      ownsPods: (id) => ownerKinds().some((kind) => kind.id === id),
      find,
      read: (resource, address) => this.#read(resource, address, signal),
      schemaOf: (resource) => this.#schemaOf(resource, signal),
    };
    const comparisons: Comparison[] = [];
    const due = release.manifests.values();
    const work = async (): Promise<void> => {
      for (const manifest of due) comparisons.push(await compareManifest(manifest, release, cluster));
    };
    await Promise.all(Array.from({ length: readsAtOnce }, work));
    return comparisons;
  }

  async catchUp(resource: Resource | undefined, signal: AbortSignal): Promise<boolean> {
    const { source } = this.#parts;
    const since = performance.now();
    const kinds = resource ? [resource] : this.#workloadKinds();
    const all = await Promise.all(kinds.map(async (kind) => source.catchUp?.(kind, since, signal).catch(() => false)));
    return !all.includes(false);
  }

  /** The workloads with these labels, with or without GPUs, each stood for by its topmost owner. */
  async workloads({ namespace, labelSelector }: Labelled, signal: AbortSignal): Promise<Comparison[]> {
    const { cluster, store } = this.#parts;
    const hasLabels = parseSelector(labelSelector);
    const kinds = new Map(this.#workloadKinds().map((kind) => [kind.id, kind]));
    const tops = new Set<KubeObject>();
    for (const kind of kinds.values()) {
      for (const object of store.table(kind).objects.values()) {
        const { labels, namespace: own } = object.metadata;
        const isThere = !namespace || own === namespace;
        // Only a pod that nothing runs is a workload itself.
        if (!isThere || (kind === Pod && controllerStub(object))) continue;
        if (hasLabels((isRecord(labels) ? labels : {}) as Record<string, string>)) tops.add(this.#topOf(object, kinds));
      }
    }
    const found: Comparison[] = [];
    for (const object of tops) {
      const { apiVersion, kind, metadata } = identityOf(object);
      if (await this.#runsByItself(object, signal)) continue;
      const ref = { cluster, apiVersion, kind, namespace: metadata.namespace, name: metadata.name };
      found.push({ ref, outcome: "present", message: "exists", uid: metadata.uid, generation: 0, warnings: [] });
    }
    return found;
  }

  #workloadKinds(): Kind[] {
    const { catalog, store, ownerKinds } = this.#parts;
    return [...catalog.podKinds, ...ownerKinds()].filter((kind) => store.table(kind).coverage.state === "synced");
  }

  #topOf(object: KubeObject, kinds: ReadonlyMap<string, Kind>): KubeObject {
    const chain = new Set([object]);
    let top = object;
    for (top of chain) {
      const stub = controllerStub(top);
      const kind = stub && kinds.get(kindId(stub));
      if (!kind) break;
      const key = keyOf({ namespace: kind.namespaced ? top.metadata.namespace : "", name: stub.metadata.name });
      const owner = this.#parts.store.table(kind).objects.get(key);
      if (owner) chain.add(owner);
    }
    return top;
  }

  /** A CronJob's runs, and hooks, are not the release. The gate may itself be a hook. */
  async #runsByItself(object: KubeObject, signal: AbortSignal): Promise<boolean> {
    if ([object, controllerStub(object)].some((one) => one && kindId(one) === "CronJob.batch")) return true;
    const kind = [Job, Pod].find(({ id }) => id === kindId(object));
    if (!kind) return false;
    const whole = await this.#parts.source.read(kind, identityOf(object).metadata, signal).catch(() => undefined);
    const annotations = whole?.metadata.annotations;
    return isRecord(annotations) && ["helm.sh/hook", "argocd.argoproj.io/hook"].some((key) => key in annotations);
  }

  async #read(resource: Resource, address: Address, signal: AbortSignal): Promise<Read> {
    const { source } = this.#parts;
    try {
      const object = await source.read(resource, address, signal);
      if (object && source.takenAt) return { state: "unknown", why: "a file made by muster dump leaves out the specs" };
      return object ? { state: "found", object } : { state: "absent" };
    } catch (error) {
      signal.throwIfAborted();
      if (!(error instanceof SourceError)) throw error;
      // The error's own words name the server and the account, which not every caller may know.
      if (error.code === "forbidden") return { state: "forbidden", why: `Muster may not read ${resource.plural}` };
      return { state: "unknown", why: `Muster could not read ${resource.plural} as ${apiVersionOf(resource)}` };
    }
  }

  #schemaOf(resource: Resource, signal: AbortSignal): Promise<unknown> {
    const key = `${apiVersionOf(resource)} ${resource.kind}`;
    const known = this.#schemas.get(key);
    if (known) return known;
    // Without it a default counts as a difference, so the gate waits and asks again.
    const schema = Promise.resolve(this.#parts.source.schemaOf?.(resource, signal)).catch(
      () => void this.#schemas.delete(key),
    );
    this.#schemas.set(key, schema);
    setTimeout(() => this.#schemas.delete(key), schemaMs).unref();
    return schema;
  }
}
