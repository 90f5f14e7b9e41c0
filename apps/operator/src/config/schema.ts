import { controllerNames } from "@muster/controllers/settings";
import { z } from "zod";

const namespace = z.string().regex(/^[a-z0-9]([-a-z0-9]{0,61}[a-z0-9])?$/, "must be the name of a namespace");
const image = z.string().regex(/^\S+$/, "must be an image reference");

/** Every key may be left out, and one that is not known is a mistake. */
function section<Shape extends z.ZodRawShape>(
  shape: Shape,
): z.ZodObject<{ -readonly [Key in keyof Shape]: z.ZodOptional<Shape[Key]> }, z.core.$strict> {
  const known = Object.keys(shape).join(", ");
  const error = (issue: z.core.$ZodRawIssue): string =>
    issue.code === "unrecognized_keys" ? `is not a setting; the ones here are ${known}` : `must be a map of ${known}`;
  return z.strictObject(shape, { error }).partial();
}

/** What can be set for all clusters, and again for each. */
const policyKeys = {
  manage: z.array(
    z.enum(controllerNames, `must be one of ${controllerNames.join(", ")}`),
    "must be a list, such as [mnnvl]",
  ),
  writesPerSecond: z.int().min(1).max(1000),
  mnnvl: section({ groups: z.enum(["nearest", "union"]), groveMnnvlOff: z.boolean() }),
  gpucluster: section({
    operandNamespace: namespace,
    images: section({ draDriver: image, dcgm: image, dcgmExporter: image, validator: image }),
    adopt: z.boolean(),
  }),
  lwsWorkloads: section({
    shortWorkloadNames: z.boolean(),
    identifiers: z.enum(["annotations", "labels"]),
    kueueNamespace: namespace,
    kueueConfigMap: z.string().regex(/^[a-z0-9]([-.a-z0-9]{0,251}[a-z0-9])?$/, "must be the name of a ConfigMap"),
  }),
};

const policySchema = section(policyKeys);

export const configSchema = section({ ...policyKeys, clusters: z.record(z.string(), policySchema) });

export type Config = z.infer<typeof configSchema>;
export type PolicyConfig = z.infer<typeof policySchema>;
