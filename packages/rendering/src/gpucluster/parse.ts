import * as z from "zod";
import { specSchema } from "./spec.js";
import type { Spec } from "./spec.js";

/** A GPUCluster with every default filled in. */
export interface GpuCluster {
  readonly metadata: { readonly name: string; readonly uid?: string | undefined };
  readonly spec: Spec;
  /** The fields of the spec that mean nothing here: slips of the pen, or those of a newer CRD. */
  readonly unknownFields: readonly string[];
}

export interface FieldProblem {
  /** Such as `spec.daemonsets.tolerations[1].value`. */
  readonly field: string;
  readonly message: string;
}

const mostProblemsNamed = 10;

export class InvalidGpuClusterError extends Error {
  override readonly name = "InvalidGpuClusterError";
  readonly problems: readonly FieldProblem[];

  constructor(problems: readonly FieldProblem[]) {
    const named = problems.slice(0, mostProblemsNamed).map(({ field, message }) => `${field}: ${message}`);
    const more = problems.length - named.length;
    super(named.join("; ") + (more > 0 ? `; and ${more} more` : ""));
    this.problems = problems;
  }
}

const schema = z.object({
  apiVersion: z.literal("nvidia.com/v1alpha1"),
  kind: z.literal("GPUCluster"),
  metadata: z.object({ name: z.literal("gpu-cluster"), uid: z.string().optional() }),
  spec: specSchema,
});

/** Takes parsed JSON or YAML, stored or not. Throws an `InvalidGpuClusterError` that names the field. */
export function parseGpuCluster(input: unknown): GpuCluster {
  const given = asStored(input);
  const parsed = schema.safeParse(given, { error: describe });
  if (!parsed.success) {
    throw new InvalidGpuClusterError(
      parsed.error.issues.map(({ path, message }) => ({ field: z.core.toDotPath(path) || "GPUCluster", message })),
    );
  }
  const { metadata, spec } = parsed.data;
  return { metadata, spec, unknownFields: dropped((given as { spec: unknown }).spec, spec, ["spec"]) };
}

const typeNames: Readonly<Record<string, string>> = {
  string: "a string",
  boolean: "true or false",
  number: "a whole number",
  int: "a whole number",
  array: "a list",
};

function describe(issue: z.core.$ZodRawIssue): string | undefined {
  const { code, input } = issue;
  if (input === undefined) return "is required";
  if (code === "invalid_value") return `must be ${issue.values.map(String).join(" or ")}`;
  if (code !== "invalid_type") return undefined;
  if (issue.expected === "string" && (typeof input === "boolean" || typeof input === "number")) {
    // An environment value may be a secret.
    const reading = issue.path?.includes("env") ? `a ${typeof input}` : `the ${typeof input} ${String(input)}`;
    return `must be a string, but reads as ${reading}; put it in quotes`;
  }
  return `must be ${typeNames[issue.expected] ?? "an object"}`;
}

function isObject(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null;
}

/** The API server drops a field that is null before it fills in defaults, and keeps keys in order. */
function asStored(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(asStored);
  if (!isObject(value)) return value;
  const present = Object.entries(value).filter(([, inner]) => inner !== null && inner !== undefined);
  present.sort(([one], [other]) => (one < other ? -1 : 1));
  return Object.fromEntries(present.map(([key, inner]) => [key, asStored(inner)]));
}

function dropped(given: unknown, kept: unknown, path: readonly (string | number)[]): string[] {
  if (!isObject(given) || !isObject(kept)) return [];
  return Object.entries(given).flatMap(([key, inner]) => {
    const here = [...path, Array.isArray(given) ? Number(key) : key];
    return Object.hasOwn(kept, key) ? dropped(inner, kept[key], here) : [z.core.toDotPath(here)];
  });
}
