import * as z from "zod";
import { requiredDomains } from "./domains.js";
import type { ComputeDomain } from "./domains.js";
import { gpuResource } from "./gpus.js";
import { autoAnnotation, groupAnnotation } from "./set.js";
import type { Options, PodCliqueSet } from "./set.js";
import { InvalidSetError } from "./validate.js";

/** The ComputeDomains of a PodCliqueSet given as parsed JSON or YAML. Throws an `InvalidSetError` that names the field. */
export function computeDomainsFor(podCliqueSet: unknown, options: Options = {}): ComputeDomain[] {
  return requiredDomains(parsePodCliqueSet(podCliqueSet), options);
}

/** Checks and keeps the fields that this package reads. Throws an `InvalidSetError` that names the field. */
export function parsePodCliqueSet(input: unknown): PodCliqueSet {
  const parsed = schema.safeParse(input, { error: ({ input }) => (input === undefined ? "is required" : undefined) });
  if (parsed.success) return parsed.data;
  throw new InvalidSetError(
    parsed.error.issues.map(({ path, message }) => ({ field: z.core.toDotPath(path) || "PodCliqueSet", message })),
  );
}

/** As in Kubernetes, null is the same as absent. */
function optional<T>(schema: z.ZodType<T>): z.ZodType<T | undefined> {
  return schema
    .nullable()
    .transform((value) => value ?? undefined)
    .optional();
}

// A key with nothing after it is null in YAML, and the API server stores that as an empty annotation.
const annotation = z
  .string("must be a string; in YAML, put it in quotes")
  .nullable()
  .transform((value) => value ?? "")
  .optional();
const annotations = optional(z.object({ [groupAnnotation]: annotation, [autoAnnotation]: annotation }));

const notQuantity = 'must be a quantity, such as 4 or "4"';
const quantity = z.union(
  [
    z.number().nonnegative(notQuantity),
    z.string().regex(/^\+?(\d+(?:\.\d*)?|\.\d+)([KMGTPE]i|[numkMGTPE]|[eE][-+]?\d+)?$/, notQuantity),
  ],
  notQuantity,
);
const gpus = optional(z.object({ [gpuResource]: optional(quantity) }));
const containers = z.array(z.object({ resources: optional(z.object({ limits: gpus, requests: gpus })) }));

const schema = z.object({
  metadata: z.object({
    name: z.string().regex(/^[a-z0-9]([-.a-z0-9]*[a-z0-9])?$/, 'must be lower-case letters, digits, "-" and "."'),
    namespace: optional(z.string()),
    uid: optional(z.string()),
    deletionTimestamp: optional(z.string()),
    annotations,
  }),
  spec: z.object({
    replicas: optional(z.int().nonnegative()),
    template: z.object({
      cliques: z.array(
        z.object({
          name: z.string(),
          annotations,
          spec: z.object({ podSpec: z.object({ containers, initContainers: optional(containers) }) }),
        }),
      ),
      podCliqueScalingGroups: optional(
        z.array(z.object({ name: z.string(), annotations, cliqueNames: z.array(z.string()) })),
      ),
    }),
  }),
});
