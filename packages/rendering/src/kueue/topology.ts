import * as z from "zod";
import { int32Text, parse } from "./input.js";
import type { TopologyRequest } from "./types.js";

const prefix = "kueue.x-k8s.io/podset-";

/** Go's `strconv.ParseBool`. */
const booleanText = z.stringbool({
  truthy: ["true", "True", "TRUE", "t", "T", "1"],
  falsy: ["false", "False", "FALSE", "f", "F", "0"],
  case: "sensitive",
  error: "must be true or false",
});

const constraintsText = z
  .string()
  .transform((text, context): unknown => {
    try {
      return JSON.parse(text);
    } catch {
      context.addIssue("must be a JSON list");
      return z.NEVER;
    }
  })
  .pipe(
    z
      .array(z.object({ topology: z.string().min(1), size: z.int32().min(1) }))
      .min(1)
      .max(3),
  );

/** Reads one `podset-` annotation, if it is there. */
type Read = <T>(key: string, schema: z.ZodType<T>) => T | undefined;

/** What a pod template's annotations ask of topology-aware scheduling. `where` names the template in errors. */
export function topologyRequestOf(annotations: Readonly<Record<string, string>>, where: string): TopologyRequest {
  const read: Read = (key, schema) => {
    const text = annotations[prefix + key];
    return text === undefined ? undefined : parse(schema, text, `${where}: annotation ${prefix}${key}`);
  };
  return { ...level(read), ...slices(read) };
}

function level(read: Read): TopologyRequest {
  const podSetGroupName = read("group-name", z.string());
  const group = podSetGroupName === undefined ? {} : { podSetGroupName };
  const required = read("required-topology", z.string());
  if (required !== undefined) return { required, ...group };
  const preferred = read("preferred-topology", z.string());
  if (preferred !== undefined) return { preferred, ...group };
  const unconstrained = read("unconstrained-topology", booleanText);
  return unconstrained === undefined ? {} : { unconstrained };
}

function slices(read: Read): TopologyRequest {
  const constraints = read("slice-required-topology-constraints", constraintsText);
  if (constraints) return { podsetSliceRequiredTopologyConstraints: constraints };
  const topology = read("slice-required-topology", z.string());
  if (topology === undefined) return {};
  const size = read("slice-size", int32Text);
  return size === undefined ? {} : { podSetSliceRequiredTopology: topology, podSetSliceSize: size };
}
