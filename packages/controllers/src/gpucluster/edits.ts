// Finds where an object no longer says what was applied. What the server or others have added beside that is no edit.
import { isRecord } from "@muster/predicates";
import type { Path } from "@muster/predicates";

/** The lists that server-side apply merges, by the field that identifies an item. It replaces all others whole. */
const mergeKeys = new Map<unknown, readonly string[]>([
  ..."initContainers containers env volumes imagePullSecrets resourceClaims claims matchConditions variables"
    .split(" ")
    .map((list): [string, string[]] => [list, ["name"]]),
  ["volumeMounts", ["mountPath"]],
  ["ports", ["port", "containerPort"]],
  ["ownerReferences", ["uid"]],
]);
const replacedMaps = new Set<unknown>(["nodeSelector", "selector"]);
/** The one default that the server fills in inside a list that is replaced whole: in an admission rule. */
const defaulted = "scope";

/** The path of each edited field. An item of a merged list goes by its key: `containers.gpus.image`. */
export function editsTo(wanted: unknown, found: unknown, path: Path = [], whole = false): Path[] {
  const field = path.at(-1);
  if (isBlank(wanted) && isBlank(found)) return [];
  if (Array.isArray(wanted) && Array.isArray(found)) {
    const keys = mergeKeys.get(field);
    if (!keys || !wanted.every(isRecord)) {
      const same =
        wanted.length === found.length && wanted.every((item, at) => editsTo(item, found[at], [], true).length === 0);
      return same ? [] : [path];
    }
    const keyOf = (item: Record<string, unknown>): string => keys.map((key) => JSON.stringify(item[key] ?? "")).join();
    const byKey = new Map(found.filter(isRecord).map((item) => [keyOf(item), item]));
    return wanted.flatMap((item) => editsTo(item, byKey.get(keyOf(item)), [...path, String(item.name)]));
  }
  if (!isRecord(wanted) || !isRecord(found)) return wanted === found ? [] : [path];
  // A variable that is meant to be empty has no `value`, and one that was given a value must not pass for it.
  const exact = whole || replacedMaps.has(field) || (path.at(-2) === "env" && !wanted.valueFrom);
  const fields = new Set([
    ...Object.keys(wanted),
    ...(exact ? Object.keys(found).filter((key) => key !== defaulted) : []),
  ]);
  return [...fields].flatMap((key) => editsTo(wanted[key], found[key], [...path, key], exact));
}

/** The path of each item that a merged list has twice. A whole object may be created so, and an apply keeps only one. */
export function repeatsIn(found: unknown, path: Path = []): Path[] {
  if (!Array.isArray(found)) {
    return isRecord(found) ? Object.entries(found).flatMap(([key, value]) => repeatsIn(value, [...path, key])) : [];
  }
  if (mergeKeys.get(path.at(-1))?.[0] !== "name") return [];
  const names = new Set<unknown>();
  return found.filter(isRecord).flatMap((item) => {
    const place = [...path, String(item.name)];
    if (names.has(item.name)) return [place];
    names.add(item.name);
    return repeatsIn(item, place);
  });
}

/** The path of each item of a merged list that is not wanted. The server adds none by default. */
export function extrasIn(wanted: unknown, found: unknown, path: Path = []): Path[] {
  if (isRecord(found)) {
    const fields = isRecord(wanted) ? wanted : {};
    return Object.entries(found).flatMap(([key, value]) => extrasIn(fields[key], value, [...path, key]));
  }
  const keys = mergeKeys.get(path.at(-1));
  if (!keys || !Array.isArray(found)) return [];
  const items = Array.isArray(wanted) ? wanted.filter(isRecord) : [];
  return found.filter(isRecord).flatMap((item) => {
    const place = [...path, String(item.name)];
    const match = items.find((one) => keys.every((key) => one[key] === item[key]));
    return match ? extrasIn(match, item, place) : [place];
  });
}

/** The server leaves these out. */
function isBlank(value: unknown): boolean {
  if (typeof value === "object" && value !== null) return Object.values(value).every(isBlank);
  return value === undefined || value === null || value === "" || value === false;
}
