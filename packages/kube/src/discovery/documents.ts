import { fieldsOf, listOf, textOf, type Fields } from "../text/json.js";

export interface ServedKind {
  readonly kind: string;
  readonly plural: string;
  readonly namespaced: boolean;
  readonly shortNames: readonly string[];
  readonly listable: boolean;
  /** Only in the plain document of a group version. */
  readonly storageVersionHash: string;
}

export interface GroupVersion {
  readonly version: string;
  /** The server behind this version does not answer, so `kinds` may be out of date or empty. */
  readonly stale: boolean;
  /** Undefined in plain discovery, which needs another request for them. */
  readonly kinds?: readonly ServedKind[];
}

/** Each group's versions, the preferred one first. */
export type Groups = ReadonlyMap<string, readonly GroupVersion[]>;

/** Reads `/api` or `/apis`, in whichever form the server chose. */
export function parseGroups(body: unknown): Groups | undefined {
  const document = fieldsOf(body);
  switch (document.kind) {
    case "APIGroupDiscoveryList":
      return new Map(
        listOf(document.items, fieldsOf).map(({ metadata, versions }) => [
          textOf(fieldsOf(metadata).name),
          listOf(versions, fieldsOf).map(({ version, freshness, resources }) => ({
            version: textOf(version),
            stale: freshness === "Stale",
            kinds: listOf(resources, fieldsOf).map(aggregatedKind),
          })),
        ]),
      );
    case "APIGroupList":
      return new Map(
        listOf(document.groups, fieldsOf).map(({ name, versions }) => [
          textOf(name),
          listOf(versions, (entry) => plainVersion(fieldsOf(entry).version)),
        ]),
      );
    case "APIVersions":
      return new Map([["", listOf(document.versions, plainVersion)]]);
    default:
      return undefined;
  }
}

/** Reads the plain document of one group version. */
export function parseKinds(body: unknown): readonly ServedKind[] | undefined {
  const { kind, resources } = fieldsOf(body);
  if (kind !== "APIResourceList") return undefined;
  return listOf(resources, fieldsOf)
    .map(plainKind)
    .filter(({ plural }) => !plural.includes("/"));
}

function plainVersion(version: unknown): GroupVersion {
  return { version: textOf(version), stale: false };
}

function plainKind({ name, kind, namespaced, shortNames, verbs, storageVersionHash }: Fields): ServedKind {
  return {
    kind: textOf(kind),
    plural: textOf(name),
    namespaced: namespaced === true,
    shortNames: listOf(shortNames, textOf),
    listable: listOf(verbs, textOf).includes("list"),
    storageVersionHash: textOf(storageVersionHash),
  };
}

function aggregatedKind({ resource, responseKind, scope, ...same }: Fields): ServedKind {
  return plainKind({ ...same, name: resource, kind: fieldsOf(responseKind).kind, namespaced: scope === "Namespaced" });
}
