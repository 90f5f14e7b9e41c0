import { groupOf, isRecord, keyOf, kindId, normalize, pluralOf } from "@muster/predicates";
import type { KubeObject, Resource } from "@muster/predicates";
import { SourceError } from "../source.js";
import type { SourceEvent, Prune, Source } from "../source.js";
import { mayHold } from "./damage.js";
import type { Damage } from "./damage.js";
import { definedIn } from "./crds.js";
import { invalidInput } from "./fault.js";
import type { DumpSpec } from "./find.js";
import { logsIn } from "./logs.js";
import { latestTime } from "./latest-time.js";
import { readObjects } from "./read.js";

/** Reads a dump into memory. `resources` are the kinds whose names and scope are known; any others are guessed. */
export async function openDump(spec: DumpSpec, resources: readonly Resource[]): Promise<Source> {
  const damage: Damage[] = [];
  const { objects, kinds, logs, takenAt } = await readObjects(spec, damage);
  const listings = new Map(kinds.map((listing) => [kindId(listing.resource), listing]));
  const listed = kinds.filter(({ state }) => state === "listed").map(({ resource }) => resource);
  const found = [...byKind(objects).values()].map((ofKind) => guessResource([...ofKind.values()]));
  refuseMisspelt(found, resources, spec);
  const best = new Map(
    [...found, ...listed, ...definedIn(objects), ...resources].map((resource) => [kindId(resource), resource]),
  );
  const stored = byKind(normalize(objects, [...best.values()]));
  const discovered = [...best].filter(([id]) => stored.has(id) || listings.get(id)?.state === "listed");

  function lossOf(resource: Resource): Extract<SourceEvent, { type: "lost" }> | undefined {
    const broken = damage.find((one) => mayHold(one, resource.kind));
    if (broken) {
      return {
        type: "lost",
        reason: "unreachable",
        message: `the dump may lack ${resource.plural}: ${broken.message}`,
      };
    }
    const { state, message } = listings.get(kindId(resource)) ?? {};
    if (state !== "forbidden" && state !== "unreachable") return undefined;
    return { type: "lost", reason: state, message: message ?? `${resource.plural} could not be listed for this dump` };
  }

  function stateOf(resource: Resource, prune: Prune): SourceEvent {
    const ofKind = stored.get(kindId(resource));
    const { state, namespaces: only, partial } = listings.get(kindId(resource)) ?? {};
    if (!ofKind && state !== "listed") return { type: state === "unserved" ? "unserved" : "omitted" };
    const selected = [...(ofKind?.values() ?? [])].filter(matcher(resource));
    return {
      type: "listed",
      objects: selected.map((object) => prune(object)),
      ...((state !== "listed" || partial) && { partial: true }),
      ...(only && { namespaces: new Map(only.map((namespace) => [namespace, ""])) }),
    };
  }

  return {
    takenAt,
    now: spec.now === "latest" ? latestTime(objects, takenAt) : spec.now,
    namespaces: kinds.find(({ namespaces }) => namespaces)?.namespaces,
    // eslint-disable-next-line @typescript-eslint/require-await -- A dump has its answer at once.
    async *follow(resource, prune, signal) {
      if (signal.aborted) return;
      const [loss, state] = [lossOf(resource), stateOf(resource, prune)];
      yield loss && state.type === "listed" ? { ...loss, objects: state.objects } : (loss ?? state);
    },
    read(resource, address) {
      const loss = lossOf(resource);
      if (loss) return Promise.reject(new SourceError(loss.reason, loss.message));
      return Promise.resolve(stored.get(kindId(resource))?.get(keyOf(address)));
    },
    list({ resource, namespace, labels }) {
      const fits = ({ metadata }: KubeObject): boolean =>
        metadata.namespace === namespace &&
        Object.entries(labels).every(([key, value]) => isRecord(metadata.labels) && metadata.labels[key] === value);
      return Promise.resolve([...(stored.get(kindId(resource))?.values() ?? [])].filter(fits));
    },
    readLog: logsIn(spec, logs, new Set(objects.map(({ metadata }) => metadata.namespace ?? "default"))),
    discover: () => Promise.resolve(discovered.map(([, resource]) => asDiscovered(resource))),
    warnings: damage.map(({ message }) => `not read: ${message}`),
    close: () => undefined,
  };
}

/** An API server would refuse `kind: podcliqueset`. Here it would pass for some other kind, and be left out in silence. */
function refuseMisspelt(found: readonly Resource[], known: readonly Resource[], { inputs }: DumpSpec): void {
  const loosely = ({ group, kind }: Resource): string =>
    `${kind} ${group}`
      .normalize("NFKC")
      .toLowerCase()
      .replace(/[^a-z0-9]/g, "");
  const byLooseId = new Map(known.map((resource) => [loosely(resource), resource]));
  for (const resource of found) {
    const meant = byLooseId.get(loosely(resource));
    if (!meant || kindId(meant) === kindId(resource)) continue;
    const paths = inputs.map(({ path }) => path).join(", ");
    throw invalidInput(paths, `there is no kind ${JSON.stringify(kindId(resource))}; did you mean ${kindId(meant)}?`);
  }
}

/** Only what an API server would say of it. Whatever else the caller's own kinds carry may not cross a thread. */
function asDiscovered({ group, kind, plural, versions, namespaced, shortNames }: Resource): Resource {
  return { group, kind, plural, versions, namespaced, shortNames };
}

function byKind(objects: readonly KubeObject[]): Map<string, Map<string, KubeObject>> {
  const kinds = new Map<string, Map<string, KubeObject>>();
  for (const object of objects) {
    const id = kindId(object);
    kinds.set(id, (kinds.get(id) ?? new Map<string, KubeObject>()).set(keyOf(object.metadata), object));
  }
  return kinds;
}

function guessResource(objects: readonly KubeObject[]): Resource {
  const { kind = "", apiVersion = "" } = objects[0] ?? {};
  const [version = "", ...others] = new Set(objects.map((object) => object.apiVersion.split("/").at(-1) ?? ""));
  const namespaced = objects.some(({ metadata }) => metadata.namespace);
  return { group: groupOf(apiVersion), kind, plural: pluralOf(kind), versions: [version, ...others], namespaced };
}

/** Selects as the API server does. Field selectors are `a.b=c`, `==` and `!=`, joined by commas; absent is empty. */
function matcher({ fieldSelector = "", withLabel }: Resource): (object: KubeObject) => boolean {
  const terms = fieldSelector.split(",").filter(Boolean);
  const tests = terms.map((term) => {
    const [path = "", operator, wanted] = term.split(/(!=|==?)/);
    return (object: KubeObject) => {
      const value = path.split(".").reduce<unknown>((inner, key) => (isRecord(inner) ? inner[key] : undefined), object);
      const actual = typeof value === "number" || typeof value === "boolean" ? String(value) : (value ?? "");
      return (actual === wanted) === (operator !== "!=");
    };
  });
  const labelled = ({ metadata: { labels } }: KubeObject): boolean =>
    withLabel === undefined || (isRecord(labels) && Object.hasOwn(labels, withLabel));
  return (object) => labelled(object) && tests.every((test) => test(object));
}
