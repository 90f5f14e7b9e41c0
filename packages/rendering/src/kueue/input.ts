import * as z from "zod";
import { WorkloadInputError } from "./error.js";

/** As in Kubernetes, null is the same as absent. */
function optional<T extends z.ZodType>(schema: T): z.ZodType<z.output<T> | undefined> {
  return schema.nullish().transform((value) => value ?? undefined);
}

const strings = optional(z.record(z.string(), z.string()));
const container = z.looseObject({ name: z.string(), env: optional(z.array(z.looseObject({ name: z.string() }))) });

const template = z.object({
  metadata: optional(z.looseObject({ labels: strings, annotations: strings })),
  spec: z.looseObject({
    containers: z.array(container),
    initContainers: optional(z.array(container)),
    priorityClassName: optional(z.string()),
  }),
});

export const leaderWorkerSet = z.object({
  metadata: z.object({
    name: z.string().min(1),
    namespace: optional(z.string()),
    uid: optional(z.string()),
    labels: strings,
    annotations: strings,
  }),
  spec: z.object({
    replicas: optional(z.int32().min(0)),
    leaderWorkerTemplate: z.object({
      size: optional(z.int32().min(1)),
      leaderTemplate: optional(template),
      workerTemplate: template,
    }),
  }),
});

export const priorityClass = z.object({
  kind: z.string(),
  metadata: z.object({ name: z.string() }),
  value: optional(z.int32()),
  globalDefault: optional(z.boolean()),
});

export type LeaderWorkerSet = z.output<typeof leaderWorkerSet>;
export type Template = z.output<typeof template>;
export type Container = z.output<typeof container>;

/** `where` says in the error whose fields these are. */
export function parse<T>(schema: z.ZodType<T>, input: unknown, where = ""): T {
  const result = schema.safeParse(input);
  if (result.success) return result.data;
  const problems = result.error.issues.map(({ path, message }) =>
    [where, z.core.toDotPath(path), message].filter(Boolean).join(": "),
  );
  throw new WorkloadInputError(problems.join("; "), { cause: result.error });
}

/** Go's `strconv.ParseInt`, to 32 bits. */
export const int32Text = z
  .string()
  .regex(/^[+-]?\d+$/, "must be a whole number")
  .transform(Number)
  .pipe(z.int32());
