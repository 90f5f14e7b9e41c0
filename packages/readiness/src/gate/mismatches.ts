// Where an object does not hold a manifest. It tells paths, and never a value: any of them may be a secret.
import { deepEqual, groupOf, isRecord, kindId } from "@muster/predicates";
import type { KubeObject } from "@muster/predicates";
import { fieldAt, textAt } from "../rollouts/source.js";
import { alwaysSerialized, isDefault, isSpeltOtherwise, mayBeDefault, omittedIfZero, ordered } from "./defaults.js";
import { lastApplied, Provenance, provenanceOf } from "./provenance.js";

export interface Mismatch {
  /** Such as `spec.template.spec.containers[vllm].image`. */
  readonly path: string;
  /** `left over`: an earlier release wrote it, and the manifest does not have it. */
  readonly problem: "differs" | "is missing" | "is left over";
}

export interface MatchOptions {
  /** Paths that do not count. `[*]` stands for every item of a list. */
  readonly ignored?: readonly string[] | undefined;
  /** The OpenAPI schema of a custom kind, for its defaults. */
  readonly schema?: unknown;
}

/** Release tools and controllers overwrite these. */
const notTheManifests = new Set([
  ...["app.kubernetes.io/instance", "app.kubernetes.io/managed-by"],
  ...[lastApplied, "deployment.kubernetes.io/revision"],
]);

/** Kubernetes' own kinds are stored through Go types, which drop what is empty. */
export function isBuiltIn({ apiVersion }: { readonly apiVersion: string }): boolean {
  const group = groupOf(apiVersion);
  return !group.includes(".") || (group.endsWith(".k8s.io") && !group.startsWith("gateway."));
}

/** Both must be in one API version. `seesRemovals` is false for an object that keeps no record of its writers. */
export function mismatchesOf(
  manifest: KubeObject,
  object: KubeObject,
  { ignored = [], schema }: MatchOptions = {},
): { readonly mismatches: Mismatch[]; readonly seesRemovals: boolean } {
  const provenance = provenanceOf(object, manifest);
  const matcher = new Matcher(manifest, ignored);
  const root: Place = { path: "", pattern: "", name: "", parent: "", schema, by: provenance ?? new Provenance() };
  const body = ({ apiVersion, kind, metadata, status, ...rest }: KubeObject): Fields => rest;
  const marks = ["labels", "annotations"].flatMap((name) => {
    const wanted = fieldAt(manifest, "metadata", name);
    const own = Object.entries(isRecord(wanted) ? wanted : {}).filter(([key]) => !notTheManifests.has(key));
    // Release tools add their own, so only the manifest's count.
    const place = fieldPlace(fieldPlace({ ...root, by: new Provenance() }, "metadata"), name);
    return matcher.compare(Object.fromEntries(own), fieldAt(object, "metadata", name) ?? {}, place);
  });
  return {
    mismatches: [...matcher.compare(body(manifest), body(object), root), ...(matcher.ignores("metadata") ? [] : marks)],
    seesRemovals: provenance !== undefined,
  };
}

type Fields = Readonly<Record<string, unknown>>;

interface Place {
  readonly path: string;
  /** The path with `[*]` for each item. */
  readonly pattern: string;
  readonly name: string;
  readonly parent: string;
  readonly by: Provenance;
  readonly schema: unknown;
}

function fieldPlace({ path, pattern, name: parent, by, schema }: Place, name: string): Place {
  const step = path === "" ? name : `.${name}`;
  const inner = fieldAt(schema, "properties", name) ?? fieldAt(schema, "additionalProperties");
  return { path: path + step, pattern: pattern + step, name, parent, by: by.field(name), schema: inner };
}

function itemPlace(place: Place, list: readonly unknown[], at: number, label = labelOf(list[at], at)): Place {
  return {
    ...place,
    path: `${place.path}[${label}]`,
    pattern: `${place.pattern}[*]`,
    by: place.by.item(list, at),
    schema: fieldAt(place.schema, "items"),
  };
}

function labelOf(item: unknown, at: number): string {
  return textAt(item, "name") ?? String(at);
}

function matcherOf(path: string): RegExp {
  const parts = path.split("[*]").map((part) => part.replace(/\W/g, "\\$&"));
  return new RegExp(`^${parts.join(String.raw`\[[^\]]*\]`)}$`);
}

const isAbsent = (value: unknown): value is null | undefined => value === undefined || value === null;

/** Past this, trying every pair of items costs too much, and they are paired in order. */
const mostPairs = 10_000;

class Matcher {
  readonly #isBuiltIn: boolean;
  readonly #isPod: boolean;
  readonly #ignored: readonly RegExp[];

  constructor(manifest: KubeObject, ignored: readonly string[]) {
    this.#isBuiltIn = isBuiltIn(manifest);
    this.#isPod = kindId(manifest) === "Pod";
    this.#ignored = ignored.map(matcherOf);
  }

  ignores(path: string): boolean {
    return this.#ignored.some((one) => one.test(path));
  }

  compare(wanted: unknown, held: unknown, place: Place): Mismatch[] {
    const { path, name, parent, by } = place;
    if (this.ignores(path)) return [];
    if (isAbsent(wanted)) return this.#leftovers(held, place);
    // An autoscaler's, or a queue's.
    if ((name === "replicas" || name === "suspend") && by.isControlled) return [];
    if (isAbsent(held)) return this.#isNotStored(wanted, place) ? [] : [{ path, problem: "is missing" }];
    if (isRecord(wanted) && isRecord(held)) return this.#compareFields(wanted, held, place);
    if (Array.isArray(wanted) && Array.isArray(held)) return this.#compareLists(wanted, held, place);
    const isUnset = wanted === "" || (wanted === 0 && omittedIfZero.has(name));
    const isSame = wanted === held || isSpeltOtherwise(parent, name, wanted, held);
    return isSame || (isUnset && (isDefault(name, held) || mayBeDefault(name, held)))
      ? []
      : [{ path, problem: "differs" }];
  }

  #compareFields(wanted: Fields, held: Fields, place: Place): Mismatch[] {
    // The server fills each of these from the other.
    const alias = isAbsent(wanted.serviceAccountName) && !isAbsent(wanted.serviceAccount) && "serviceAccountName";
    return [...new Set([...Object.keys(wanted), ...Object.keys(held)])]
      .filter((name) => name !== alias)
      .flatMap((name) => this.compare(fieldAt(wanted, name), fieldAt(held, name), fieldPlace(place, name)));
  }

  #isNotStored(wanted: unknown, place: Place): boolean {
    const { name, by } = place;
    if (Array.isArray(wanted)) return wanted.length === 0;
    if (isRecord(wanted) && Object.keys(wanted).length > 0) return this.#compareFields(wanted, {}, place).length === 0;
    // A custom kind keeps `{}` and `false`, unless a webhook drops them. The record of who wrote them then stays.
    if (isRecord(wanted)) return this.#isBuiltIn || alwaysSerialized.has(name) || by.isReleased;
    if (wanted !== false && wanted !== 0) return wanted === "";
    return omittedIfZero.has(name) || (!this.#isBuiltIn && by.isReleased && !by.isInWhole && !by.written);
  }

  #leftovers(held: unknown, place: Place): Mismatch[] {
    const { path, name, by, schema } = place;
    if (isAbsent(held) || held === "" || !by.isReleased || this.ignores(path)) return [];
    if (isDefault(name, held) || deepEqual(fieldAt(schema, "default"), held)) return [];
    if (!by.isCertain && (mayBeDefault(name, held) || this.#isFilledIn(place))) return [];
    const isLeft = Array.isArray(held)
      ? held.some((_, at) => this.#isLeftItem(itemPlace(place, held, at)))
      : !isRecord(held) || this.#holdsLeftovers(held, place);
    return isLeft ? [{ path, problem: "is left over" }] : [];
  }

  /** What the server, or a defaulting webhook, works out for itself. */
  #isFilledIn({ pattern, by }: Place): boolean {
    // A pod can lose neither once it is made.
    if (/^spec\.(?:tolerations|containers\[\*\]\.resources\.requests)/.test(pattern) && this.#isPod) return true;
    return (
      !this.#isBuiltIn && by.isInWhole && /\.resources\.(?:limits|requests)\.(?:cpu|memory)$|\]\.name$/.test(pattern)
    );
  }

  #holdsLeftovers(held: Fields, place: Place): boolean {
    const names = Object.keys(held);
    if (names.length === 0) return !this.#isBuiltIn && !place.by.isInWhole && !alwaysSerialized.has(place.name);
    return names.some((name) => this.#leftovers(held[name], fieldPlace(place, name)).length > 0);
  }

  #isLeftItem(place: Place): boolean {
    return place.by.isReleased && !this.ignores(place.path) && !this.#isFilledIn(place);
  }

  #compareLists(allWanted: readonly unknown[], held: readonly unknown[], place: Place): Mismatch[] {
    const { path, name, by } = place;
    if (![...allWanted, ...held].some(isRecord) && !by.isSet) {
      const isExtended = deepEqual(by.written, allWanted) && isSubsequence(allWanted, held);
      const isAnothers = allWanted.length === 0 && !by.isReleased;
      return deepEqual(allWanted, held) || isExtended || isAnothers ? [] : [{ path, problem: "differs" }];
    }
    // Of two variables with one name the later counts, and a patch may keep only that.
    const wanted =
      name === "env" ? [...new Map(allWanted.map((one) => [textAt(one, "name"), one])).values()] : allWanted;
    const compareWith = (from: number, at: number): Mismatch[] =>
      this.compare(wanted[from], held[at], itemPlace(place, held, at, labelOf(wanted[from], from)));
    const pairs = pairsOf(wanted, held, (from, at) => compareWith(from, at).length === 0);

    const mismatches = wanted.flatMap((item, from): Mismatch[] => {
      const at = pairs.get(from);
      if (at !== undefined) return compareWith(from, at);
      const missing = `${path}[${labelOf(item, from)}]`;
      return this.ignores(missing) ? [] : [{ path: missing, problem: "is missing" }];
    });
    const paired = new Set(pairs.values());
    const variables = new Set(name === "env" ? wanted.map((one) => textAt(one, "name")) : []);
    const leftovers = held
      .flatMap((item, at) =>
        paired.has(at) || variables.has(textAt(item, "name")) ? [] : [itemPlace(place, held, at)],
      )
      .filter((item) => this.#isLeftItem(item))
      .map((item): Mismatch => ({ path: item.path, problem: "is left over" }));
    const order = wanted.flatMap((_, from) => pairs.get(from) ?? []);
    const isReordered = ordered.has(name) && order.some((at, from) => at < (order[from - 1] ?? 0));
    return [...mismatches, ...leftovers, ...(isReordered ? [{ path, problem: "differs" } as const] : [])];
  }
}

function isSubsequence(part: readonly unknown[], whole: readonly unknown[]): boolean {
  return (
    whole.reduce<number>((found, one) => found + Number(found < part.length && one === part[found]), 0) === part.length
  );
}

/** For each wanted item, by index, the held one that stands for it: by name, or else by content, or else by order. */
function pairsOf(
  wanted: readonly unknown[],
  held: readonly unknown[],
  matches: (from: number, at: number) => boolean,
): Map<number, number> {
  const pairs = new Map<number, number>();
  const names = wanted.map((item) => textAt(item, "name"));
  // One volume may be mounted twice.
  const isNamed = !names.includes(undefined) && new Set(names).size === names.length;
  if (isNamed && !wanted.some((item) => textAt(item, "mountPath") !== undefined)) {
    const places = new Map(held.map((item, at) => [textAt(item, "name"), at]));
    for (const [from, name] of names.entries()) {
      const at = places.get(name);
      if (at !== undefined) pairs.set(from, at);
    }
    return pairs;
  }
  const free = new Set(held.keys());
  function pairUp(fits: typeof matches): void {
    for (const from of wanted.keys()) {
      if (pairs.has(from)) continue;
      for (const at of free) {
        if (!fits(from, at)) continue;
        pairs.set(from, at);
        free.delete(at);
        break;
      }
    }
  }
  if (wanted.length * held.length <= mostPairs) pairUp(matches);
  pairUp(() => true);
  return pairs;
}
