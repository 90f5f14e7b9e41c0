import { optional, selectFrom } from "@muster/predicates";
import type { Kind, Selection } from "@muster/predicates";
import { childrenOf, nodesOf } from "./syntax.js";
import type { Expr } from "./syntax.js";

/** The keys that lead to a field, such as `["status", "phase"]`. */
export type Path = readonly [string, ...string[]];

/**
 * The fields whose whole values the expression may depend on. A path ends where it can no longer be told from the
 * text: at a list, a computed key, or a function.
 */
export function pathsOf(expr: Expr, variables: ReadonlySet<string> = new Set()): Path[] {
  const path = pathOf(expr);
  if (path) return variables.has(path[0]) ? [] : [path];
  const { exprKind: node } = expr;
  if (node.case !== "comprehensionExpr") return childrenOf(expr).flatMap((child) => pathsOf(child, variables));
  const { iterRange, iterVar, accuVar } = node.value;
  const inside = new Set([...variables, iterVar, accuVar]);
  return childrenOf(expr).flatMap((child) => pathsOf(child, child === iterRange ? variables : inside));
}

/** The names of variables and fields, and the constant strings. */
export function wordsOf(expr: Expr): string[] {
  return [...nodesOf(expr)].flatMap(({ exprKind: node }) => {
    if (node.case === "identExpr") return [node.value.name];
    if (node.case === "selectExpr") return [node.value.field];
    return node.case === "constExpr" && node.value.constantKind.case === "stringValue"
      ? [node.value.constantKind.value]
      : [];
  });
}

function pathOf({ exprKind: node }: Expr): Path | undefined {
  if (node.case === "identExpr") return [node.value.name];
  if (node.case === "selectExpr") return extended(node.value.operand, node.value.field);
  if (node.case !== "callExpr" || node.value.function !== "_[_]") return undefined;
  const [operand, index] = node.value.args;
  const key = index?.exprKind.case === "constExpr" ? index.exprKind.value.constantKind : undefined;
  return key?.case === "stringValue" ? extended(operand, key.value) : undefined;
}

function extended(operand: Expr | undefined, key: string): Path | undefined {
  const path = operand && pathOf(operand);
  return path && [...path, key];
}

/** Every selection has these, as strings. */
const identity = new Set(["name", "namespace", "uid"]);
/** What stands for all of `metadata`. It leaves out what changes with every write. */
const metadataKeys = [
  "generateName",
  "generation",
  "creationTimestamp",
  "deletionTimestamp",
  "labels",
  "annotations",
  "finalizers",
  "ownerReferences",
];

/** A selection of just these fields, in which whatever the object lacks is absent too. */
export function selectPaths(kind: Kind, paths: readonly Path[]): Selection<Readonly<Record<string, unknown>>> {
  const inMetadata = paths
    .filter(([first]) => first === "metadata")
    .flatMap(([, ...rest]) => (rest.length > 0 ? [rest] : metadataKeys.map((key) => [key])));
  const others = paths.filter(([first]) => !["apiVersion", "kind", "metadata"].includes(first));
  const fields = { ...nested(others), metadata: nested(inMetadata.filter(([key = ""]) => !identity.has(key))) };
  // Which fields they are is known only now, and so not to the compiler.
  return selectFrom(kind, fields as unknown as Readonly<Record<string, true>>);
}

function nested(paths: readonly (readonly string[])[]): Readonly<Record<string, unknown>> {
  return Object.fromEntries(
    [...new Set(paths.map(([key = ""]) => key))].map((key) => {
      const below = paths.filter(([first]) => first === key).map(([, ...rest]) => rest);
      return [key, below.some((rest) => rest.length === 0) ? true : optional(nested(below))];
    }),
  );
}
