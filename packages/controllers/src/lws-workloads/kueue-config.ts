import { loadAll, YAML11_SCHEMA, YAMLException } from "js-yaml";
import * as z from "zod";

export const configKey = "controller_manager_config.yaml";

const names = z
  .array(z.string())
  .nullish()
  .transform((list) => list ?? []);

const schema = z.object({
  manageJobsWithoutQueueName: z.boolean().nullish(),
  managedJobsNamespaceSelector: z
    .object({
      matchLabels: z.record(z.string(), z.string()).nullish(),
      matchExpressions: z.array(z.object({ key: z.string(), operator: z.string(), values: names })).nullish(),
    })
    .nullish(),
  featureGates: z.record(z.string(), z.boolean()).nullish(),
  integrations: z.object({ frameworks: names, externalFrameworks: names, labelKeysToCopy: names }).prefault({}),
});

/** What matters here of Kueue's configuration file. */
export type KueueConfig = z.output<typeof schema>;

/** For want of a configuration. Of the jobs that Kueue handles as it is shipped, only an AppWrapper can hold a set. */
export const assumedConfig: KueueConfig = schema.parse({
  integrations: { frameworks: ["workload.codeflare.dev/appwrapper"] },
});

/** The configuration, or what is wrong with it. */
export function parseConfig(text: string): KueueConfig | string {
  let document: unknown;
  try {
    // As Kubernetes reads it, where `yes` is true.
    [document = null] = loadAll(text, { schema: YAML11_SCHEMA, maxAliases: 100 });
  } catch (error) {
    if (error instanceof YAMLException) return error.reason;
    throw error;
  }
  const { data, error } = schema.safeParse(document);
  return (
    data ?? error.issues.map(({ path, message }) => `${z.core.toDotPath(path) || "the file"}: ${message}`).join("; ")
  );
}
