// Would these manifests come up? Each workload is judged after those before it, as `kubectl apply` would take them.
import { entry, groupOf, isComplete, keyOf, kindId, messageOf, UnseenError } from "@muster/predicates";
import type { Address, KubeObject, Resource } from "@muster/predicates";
import type { Place } from "../answers/status.js";
import type { Hooks } from "../core/hooks.js";
import type { ReadinessView } from "../core/judge.js";
import { plural } from "../core/text.js";
import { Node, Pod } from "../kubernetes/kinds.js";
import { heldBy } from "../kubernetes/room.js";
import { sumOf } from "../kubernetes/requests.js";
import type { Amounts } from "../kubernetes/requests.js";
import type { Fits, Forecast } from "../results.js";
import { countAt } from "./demand.js";
import type { FindObject, Lookup, ManifestReader } from "./demand.js";
import { required } from "./needs.js";
import { nodesIn, shifted } from "./nodes.js";
import type { Bound, ClusterNodes } from "./nodes.js";
import type { Free } from "./packing.js";
import { placementOf, topologyOf } from "./placement.js";
import type { Pods, Surroundings } from "./placement.js";
import { podSetsOf, withRemarks } from "./steps.js";
import type { Planned, Remark } from "./steps.js";
import { doubtsAbout, plannedPods, resourcesNamedIn } from "./templates.js";
import { updateOf } from "./update.js";
import type { Stored } from "./update.js";

/** One cluster, as a preflight sees it. */
export interface PreflightCluster {
  readonly place: Place;
  readonly hooks: Hooks;
  readonly hasWholeObjects: boolean;
  readonly look: <T>(at: (view: ReadinessView) => T) => T;
  read(resource: Resource, address: Address): Promise<Lookup>;
  /** Undefined if there is no telling. */
  serves(resource: Resource): Promise<boolean | undefined>;
  /** Lets other work run. It rejects if the answer is no longer wanted. */
  pause(): Promise<void>;
}

const worstFirst: readonly Fits[] = ["never", "later", "unknown", "now"];

/** One forecast for each manifest that a system can read, in their order. */
export async function preflight(manifests: readonly KubeObject[], cluster: PreflightCluster): Promise<Forecast[]> {
  const readers = new Map(cluster.hooks.manifests.map((reader) => [reader.kind.id, reader]));
  const run = new Preflight(manifests, cluster);
  const forecasts: Forecast[] = [];
  for (const manifest of manifests) {
    const reader = readers.get(kindId(manifest));
    if (!reader) continue;
    await cluster.pause();
    const remarks = await run.judge(manifest, reader);
    const fits = worstOf(remarks);
    // Once one thing is in the way, what is in order is of no interest.
    const told = remarks.filter((remark) => (fits === "never" || fits === "later" ? remark.fits !== "now" : true));
    const mentions = told
      .flatMap(({ mentions = [] }) => mentions)
      .filter(({ namespace }) => namespace !== namespaceOf(manifest));
    const { apiVersion, kind, metadata } = manifest;
    forecasts.push({
      ref: { cluster: cluster.place.cluster, apiVersion, kind, namespace: namespaceOf(manifest), name: metadata.name },
      fits,
      reasons: [
        ...new Set(
          told.toSorted((a, b) => worstFirst.indexOf(a.fits) - worstFirst.indexOf(b.fits)).map(({ text }) => text),
        ),
      ],
      ...(mentions.length > 0 && { mentions }),
    });
  }
  return forecasts;
}

function worstOf(remarks: readonly Remark[]): Fits {
  return worstFirst.find((fits) => remarks.some((remark) => remark.fits === fits)) ?? "now";
}

function namespaceOf({ metadata }: KubeObject): string {
  return metadata.namespace ?? "default";
}

function addressOf(resource: Pick<Resource, "group" | "kind" | "namespaced">, { namespace, name }: Address): string {
  return `${kindId(resource)} ${keyOf({ namespace: resource.namespaced ? namespace : "", name })}`;
}

function unseen(error: unknown): Remark {
  const text = error instanceof UnseenError ? `Muster cannot see ${error.kind.plural}` : messageOf(error);
  return { fits: "unknown", text };
}

/** Remembers what the workloads so far would take. */
class Preflight {
  readonly #manifests: readonly KubeObject[];
  readonly #cluster: PreflightCluster;
  readonly #written = new Map<string, KubeObject>();
  readonly #read = new Map<string, Promise<Lookup>>();
  readonly #nodes: ClusterNodes | undefined;
  readonly #blindSpots: Remark[] = [];
  readonly #podsByOwner = new Map<string, Bound[]>();
  readonly #earlier = { added: [] as Pods[], least: [] as Pods[] };
  #free: Free;
  #reserved: Amounts = {};

  constructor(manifests: readonly KubeObject[], cluster: PreflightCluster) {
    this.#manifests = manifests;
    this.#cluster = cluster;
    for (const one of manifests) {
      const [type, address] = [
        { group: groupOf(one.apiVersion), kind: one.kind },
        { namespace: namespaceOf(one), name: one.metadata.name },
      ];
      for (const namespaced of [true, false]) this.#written.set(addressOf({ ...type, namespaced }, address), one);
    }
    this.#nodes = cluster.look((view) => this.#survey(view));
    this.#free = this.#nodes?.now.free ?? new Map();
    for (const { metadata, holders } of this.#nodes?.rooms ?? []) {
      for (const holder of holders) {
        const bound = { ...holder, node: metadata.name };
        for (const { kind, metadata } of holder.owners)
          entry(this.#podsByOwner, `${kind} ${keyOf(metadata)}`, () => []).push(bound);
      }
    }
  }

  #survey(view: ReadinessView): ClusterNodes | undefined {
    const pods = view.coverage(Pod);
    const blind = (text: string): ClusterNodes | undefined => {
      this.#blindSpots.push({ fits: "unknown", text });
      return undefined;
    };
    if (view.coverage(Node).state === "omitted") return blind("the dump holds no nodes");
    if (pods.state === "omitted") blind("the dump holds no pods, so it does not show what is free");
    try {
      if (!isComplete(pods) && pods.state !== "omitted") return blind("Muster cannot see the pods of all namespaces");
      return nodesIn(view, [...new Set(resourcesNamedIn(this.#manifests))]);
    } catch (error) {
      return blind(unseen(error).text);
    }
  }

  async judge(manifest: KubeObject, reader: ManifestReader): Promise<Remark[]> {
    const installed = await this.#installed(reader.kind);
    try {
      const key = `${manifest.kind} ${keyOf({ namespace: namespaceOf(manifest), name: manifest.metadata.name })}`;
      const own = this.#podsByOwner.get(key) ?? [];
      const planned = await this.#plan(manifest, reader, own);
      const stored = own.length > 0 ? await this.#stored(manifest, reader) : undefined;
      const soFar = worstOf([...installed, ...planned.remarks]);
      return [...planned.remarks, ...this.#place(planned, own, stored, soFar), ...installed];
    } catch (error) {
      return [...installed, unseen(error)];
    }
  }

  async #installed(resource: Resource): Promise<Remark[]> {
    const { group, kind, plural } = resource;
    const defines = (one: KubeObject): boolean =>
      one.kind === "CustomResourceDefinition" && one.metadata.name === `${plural}.${group}`;
    if (!group.includes(".") || this.#manifests.some(defines)) return [];
    const served = await this.#cluster.serves(resource);
    if (served === undefined)
      return [{ fits: "now", text: `not checked: whether the cluster has the CRD for ${kind}` }];
    const text = `needs the CRD ${plural}.${group}, which is neither in the manifests nor in the cluster`;
    return served ? [] : [{ fits: "never", text }];
  }

  #finder(manifest: KubeObject): FindObject {
    return (resource, name, namespace = namespaceOf(manifest)) => {
      const object = this.#written.get(addressOf(resource, { namespace, name }));
      return object ? Promise.resolve({ state: "found", object }) : this.#inCluster(resource, { namespace, name });
    };
  }

  #inCluster(resource: Resource, address: Address): Promise<Lookup> {
    return entry(this.#read, addressOf(resource, address), () =>
      this.#cluster.read(resource, resource.namespaced ? address : { ...address, namespace: "" }),
    );
  }

  async #plan(manifest: KubeObject, reader: ManifestReader, own: readonly Bound[]): Promise<Planned> {
    const { hooks, hasWholeObjects, look } = this.#cluster;
    const find = this.#finder(manifest);
    const placed = { ...manifest, metadata: { ...manifest.metadata, namespace: namespaceOf(manifest) } };
    const { queue, requires = [], unknown = [], makesClaims = [], ...demand } = await reader.demand(placed, find);
    const components = demand.components
      .filter(({ replicas }) => replicas > 0)
      .map((one) => ({ ...one, podSets: one.podSets.filter(({ count }) => count > 0).map(plannedPods) }));
    const remarks = [
      ...unknown.map((text): Remark => ({ fits: "unknown", text })),
      ...(await Promise.all(requires.map((one) => required(one, find)))).flatMap((one) => one.remarks),
      ...podSetsOf({ components }).flatMap(doubtsAbout),
    ];
    let planned: Planned = { manifest: placed, queue, makesClaims, components, remarks, reserves: {} };
    const context = {
      find,
      hasWholeObjects,
      look,
      manifests: this.#manifests,
      givenBack: heldBy(own),
      reserved: this.#reserved,
    };
    for (const step of hooks.preflightSteps) {
      const before = planned;
      planned = await step(before, context).catch((error: unknown) => withRemarks(before, [unseen(error)]));
    }
    return planned;
  }

  async #stored(manifest: KubeObject, reader: ManifestReader): Promise<Stored | undefined> {
    const address = { namespace: namespaceOf(manifest), name: manifest.metadata.name };
    const found = await this.#inCluster(reader.kind, address);
    if (found.state !== "found") return undefined;
    const find: FindObject = (resource, name, namespace = address.namespace) =>
      this.#inCluster(resource, { namespace, name });
    try {
      const { components } = await reader.demand(found.object, find);
      const [replicas = 0, updated = 0] = ["replicas", "updatedReplicas"].map((field) =>
        countAt(found.object, "status", field),
      );
      const whole = this.#cluster.hasWholeObjects && found.object.apiVersion === manifest.apiVersion;
      return { components, whole, isRollingOut: updated < replicas };
    } catch {
      // A dump may have left out what the reader insists on.
      return undefined;
    }
  }

  #place(planned: Planned, own: readonly Bound[], stored: Stored | undefined, soFar: Fits): Remark[] {
    const { manifest, components } = planned;
    if (podSetsOf(planned).length === 0) return soFar === "now" ? [{ fits: "now", text: "it would have no pods" }] : [];
    const nodes = this.#nodes;
    if (!nodes) return this.#blindSpots;
    const { hooks, look } = this.#cluster;
    const around: Surroundings = {
      nodes,
      own,
      free: this.#free,
      earlier: this.#earlier,
      pools: (pods, present) => look((view) => hooks.nodePools.flatMap((pools) => pools(pods, present, view))),
    };
    const name = `${manifest.kind}/${manifest.metadata.name}`;
    const update = updateOf(name, components, stored, around);
    const { request } = update;
    if (request.added.length === 0)
      return [{ fits: "now", text: "its pods would stay as they are, and all have a node" }];

    const remarks = placementOf(request, around);
    if (worstOf(remarks) !== "never") remarks.push(...components.flatMap((one) => topologyOf(name, one, around)));
    if (["now", "unknown"].includes(worstOf(remarks))) remarks.push(...update.rolloutRemarks());
    if (request.leaving.length > 0) {
      remarks.push({
        fits: "now",
        text: `that counts the room that its ${plural(request.leaving.length, "present pod")} would give back`,
      });
    }
    if (soFar !== "never" && worstOf(remarks) !== "never") {
      this.#earlier.added.push(...request.added);
      this.#earlier.least.push(...request.least);
      this.#free = shifted(this.#free, request.leaving, 1);
      this.#reserved = sumOf([this.#reserved, planned.reserves]);
    }
    return [...remarks, ...this.#blindSpots];
  }
}
