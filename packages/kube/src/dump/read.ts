import { readFile } from "node:fs/promises";
import { kindId } from "@muster/predicates";
import type { KubeObject } from "@muster/predicates";
import { SourceError } from "../source.js";
import { aliasBudget } from "../text/yaml-aliases.js";
import type { AliasBudget } from "../text/yaml-aliases.js";
import { kindsIn } from "./damage.js";
import type { Damage } from "./damage.js";
import { decode, parseDocuments } from "./documents.js";
import { inCoreShape } from "./events.js";
import { Fault, invalidInput, unreadable } from "./fault.js";
import { inputAt, listFiles } from "./find.js";
import type { DumpFile, DumpSpec } from "./find.js";
import { isDumpRecord, parseDumpRecord } from "./format.js";
import type { DumpRecord, Listing, LogExcerpt } from "./format.js";
import { limits } from "./limits.js";
import { newer } from "./newer.js";
import { findObjects } from "./objects.js";
import { hasMask } from "./redacted.js";

export interface DumpContents {
  /** Each object once, in order of kind, namespace and name. */
  readonly objects: KubeObject[];
  /** What `muster dump` recorded. Empty for other files. */
  readonly kinds: readonly Listing[];
  readonly logs: readonly LogExcerpt[];
  readonly takenAt: Date | undefined;
}

/**
 * Reads all of a cluster's files. Whatever is wrong with them is a `SourceError` that names the file and the line.
 * Given `damage`, it adds to that instead for a file that it found in a folder, so long as another holds objects.
 */
export async function readObjects(spec: DumpSpec, damage?: Damage[]): Promise<DumpContents> {
  const budget = aliasBudget(limits.aliasMegabytes, limits.depth);
  const newest = new Map<string, KubeObject>();
  const records: DumpRecord[] = [];
  const addedByHand = new Set<string>();
  const merged = new Set<string>();
  for (const file of await listFiles(spec)) {
    const found = await parseFile(file, budget, file.named ? undefined : damage);
    for (const record of found.records) records.push(record);
    for (const object of found.objects) {
      const key = JSON.stringify([kindId(object), object.metadata.namespace ?? "default", object.metadata.name]);
      const earlier = newest.get(key);
      if (earlier && earlier.metadata.uid !== object.metadata.uid && hasMask(key)) merged.add(object.kind);
      newest.set(key, earlier ? newer(earlier, object) : object);
      if (found.records.length === 0) addedByHand.add(kindId(object));
    }
  }

  const paths = spec.inputs.map(({ path }) => path).join(", ");
  for (const kind of merged) {
    damage?.push({ message: `${paths}: several ${kind} objects have the same redacted name`, kinds: new Set([kind]) });
  }
  if (newest.size === 0 && records.length === 0) {
    if (damage?.[0]) throw new SourceError("invalid-input", damage[0].message);
    const hint = spec.inputs.some(({ type }) => type === "directory") ? " in .yaml, .yml or .json files" : "";
    throw invalidInput(paths, `no Kubernetes objects${hint}`);
  }
  const clusters = [...new Set(records.map(({ cluster }) => JSON.stringify(cluster)))];
  if (clusters.length > 1) {
    throw invalidInput(paths, `dumps of ${clusters.sort().join(" and ")}; put each cluster in a directory of its own`);
  }

  records.sort((one, other) => one.takenAt.getTime() - other.takenAt.getTime());
  const listings = new Map(records.flatMap(({ kinds }) => kinds).map((entry) => [kindId(entry.resource), entry]));
  return {
    objects: [...newest].sort(([one], [other]) => (one < other ? -1 : 1)).map(([, object]) => object),
    // Another file can make up for a kind that `muster dump` was not allowed to list.
    kinds: [...listings].map(([id, entry]) =>
      addedByHand.has(id) ? { resource: entry.resource, state: "listed" } : entry,
    ),
    logs: records.flatMap(({ logs = [] }) => logs),
    takenAt: records.at(-1)?.takenAt,
  };
}

/** Manifests, as `kubectl apply` would take them: in their order, and of two with one name the later. */
export async function readInOrder(paths: readonly string[], namespace = "default"): Promise<KubeObject[]> {
  const inputs = await Promise.all([...new Set(paths)].map((path) => inputAt(path)));
  const budget = aliasBudget(limits.aliasMegabytes, limits.depth);
  const objects = new Map<string, KubeObject>();
  for (const file of await listFiles({ name: "", inputs })) {
    for (const object of (await parseFile(file, budget)).objects) {
      objects.set(
        JSON.stringify([kindId(object), object.metadata.namespace ?? namespace, object.metadata.name]),
        object,
      );
    }
  }
  if (objects.size === 0) throw invalidInput(inputs.map(({ path }) => path).join(", "), "no Kubernetes objects");
  return [...objects.values()];
}

interface FileContents {
  readonly objects: readonly KubeObject[];
  readonly records: readonly DumpRecord[];
}

async function parseFile(file: DumpFile, budget: AliasBudget, damage?: Damage[]): Promise<FileContents> {
  const { path, bytes } = file;
  let text: string | undefined;
  try {
    text = decode(bytes ?? (await readFile(path).catch(unreadable(path))), path);
    return await parseText(text, file, budget);
  } catch (error) {
    if (!damage || !(error instanceof SourceError)) throw error;
    damage.push({ message: error.message, kinds: text === undefined ? "any" : kindsIn(text) });
    return { objects: [], records: [] };
  }
}

async function parseText(text: string, { path, named }: DumpFile, budget: AliasBudget): Promise<FileContents> {
  const objects: KubeObject[] = [];
  const records: DumpRecord[] = [];
  let foreignAt: number | undefined;
  try {
    for await (const document of parseDocuments(text, budget)) {
      for (const { object, offset } of findObjects(document)) {
        if (!object) foreignAt ??= offset;
        else if (isDumpRecord(object)) records.push(parseDumpRecord(object, offset));
        else objects.push(inCoreShape(object));
        if (foreignAt !== undefined && (named || objects.length + records.length > 0)) {
          throw new Fault(foreignAt, "not a Kubernetes object, which has apiVersion, kind and metadata");
        }
      }
    }
  } catch (error) {
    throw error instanceof Fault ? error.in(path, text) : error;
  }
  return { objects, records };
}
