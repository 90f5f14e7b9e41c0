import { groupOf, isRecord } from "@muster/predicates";
import type { KubeObject, Resource } from "@muster/predicates";
import { Fault } from "./fault.js";

const states = ["listed", "unserved", "forbidden", "unreachable"] as const;

/** How the listing of one kind went. */
export interface Listing {
  readonly resource: Resource;
  readonly state: (typeof states)[number];
  readonly message?: string;
  /** If only these were listed. */
  readonly namespaces?: readonly string[];
  /** Its objects came from a file that somebody put together, and that may leave some out. */
  readonly partial?: true;
}

/** The masked lines that were quoted of a container's log. */
export interface LogExcerpt {
  readonly namespace: string;
  readonly pod: string;
  readonly container: string;
  readonly class: string;
  readonly lines: readonly string[];
}

/** What a dump says about itself. */
export interface DumpRecord {
  readonly cluster: string;
  readonly takenAt: Date;
  readonly kinds: readonly Listing[];
  readonly logs?: readonly LogExcerpt[] | undefined;
}

export interface Dump extends DumpRecord {
  readonly objects: readonly KubeObject[];
}

const recordGroup = "muster.dev";
const recordKind = "DumpRecord";
const format = 1;

/** A plain `List`: the record, then the objects. As with kubectl its kind comes last, so that a cut-off file shows. */
export function dumpToList({ cluster, takenAt, kinds, logs, objects }: Dump): object {
  const record = {
    apiVersion: `${recordGroup}/v1`,
    kind: recordKind,
    metadata: { name: "dump" },
    format,
    cluster,
    takenAt: takenAt.toISOString(),
    kinds: kinds.map(({ resource: { group, kind, plural, versions, namespaced, shortNames }, ...outcome }) => {
      return { group, kind, plural, versions, namespaced, shortNames, ...outcome };
    }),
    ...(logs && { logs }),
  };
  return { apiVersion: "v1", items: [record, ...objects], kind: "List" };
}

export function isDumpRecord({ apiVersion, kind }: KubeObject): boolean {
  return kind === recordKind && groupOf(apiVersion) === recordGroup;
}

export function parseDumpRecord(record: KubeObject, offset: number): DumpRecord {
  const { cluster, kinds } = record;
  if (typeof record.format === "number" && record.format > format) {
    throw new Fault(offset, `this dump has format ${record.format}, and this Muster reads ${format}; upgrade Muster`);
  }
  const damaged = (field: string): Fault => new Fault(offset, `the ${recordKind} has no valid ${field}`);
  if (record.format !== format) throw damaged("format");
  if (typeof cluster !== "string") throw damaged("cluster");
  const takenAt = new Date(typeof record.takenAt === "string" ? record.takenAt : NaN);
  if (Number.isNaN(takenAt.getTime())) throw damaged("takenAt");
  if (!Array.isArray(kinds)) throw damaged("kinds");
  const listings = kinds.map((entry, index) => {
    const listing = parseListing(entry);
    if (!listing) throw damaged(`kinds[${index}]`);
    return listing;
  });
  const { logs = [] } = record;
  if (!Array.isArray(logs) || !logs.every(isExcerpt)) throw damaged("logs");
  return { cluster, takenAt, kinds: listings, logs };
}

function isExcerpt(entry: unknown): entry is LogExcerpt {
  return (
    isRecord(entry) && isStrings([entry.namespace, entry.pod, entry.container, entry.class]) && isStrings(entry.lines)
  );
}

function parseListing(entry: unknown): Listing | undefined {
  if (!isRecord(entry)) return undefined;
  const { group, kind, plural, versions, namespaced, shortNames, message, namespaces } = entry;
  const state = states.find((known) => known === entry.state);
  const [version, ...otherVersions] = isStrings(versions) ? versions : [];
  if (typeof group !== "string" || typeof kind !== "string" || typeof plural !== "string") return undefined;
  if (!state || version === undefined || typeof namespaced !== "boolean") return undefined;
  const resource: Resource = { group, kind, plural, versions: [version, ...otherVersions], namespaced };
  return {
    resource: isStrings(shortNames) ? { ...resource, shortNames } : resource,
    state,
    ...(typeof message === "string" && { message }),
    ...(isStrings(namespaces) && { namespaces }),
    ...(entry.partial === true && { partial: true }),
  };
}

function isStrings(value: unknown): value is string[] {
  return Array.isArray(value) && value.every((item) => typeof item === "string");
}
