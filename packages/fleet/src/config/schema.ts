import { isAbsolute } from "node:path";
import { parseDuration } from "@muster/api/fleet";
import { messageOf } from "@muster/predicates";
import { parseSelector } from "@muster/engine/label-selector";
import { z } from "zod";
import { isFreeLabelName, isHttpUrl, prometheusName, urlForm } from "./alerts.js";
import { mostNamespaces, namespacePattern } from "./namespaces.js";

const namespace = z
  .string("must be the name of a namespace")
  .regex(namespacePattern, "must be the name of a namespace");
const image = z.string().regex(/^\S+$/, "must be an image reference");
const text = z.string("must be text; put it in quotes");
const path = z.string("must be a path").min(1, "must be a path");

const selectorForm = "must be a label selector as for kubectl, such as env=prod,region in (us,eu)";
const selector = z
  .string(selectorForm)
  .regex(/\S/, selectorForm)
  .superRefine((value, context) => {
    try {
      parseSelector(value);
    } catch (error) {
      context.addIssue(messageOf(error));
    }
  });

const labels = z.record(
  z.string().regex(/^[A-Za-z0-9][\w./-]*$/),
  text.regex(/^[\w.-]*$/, "may hold only letters, digits and . _ -"),
  {
    error: ({ code }) => (code === "invalid_key" ? "is not the name of a label" : "must be a map, such as {env: prod}"),
  },
);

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
  manage: z.array(z.string("must be the name of a controller"), "must be a list, such as [mnnvl]"),
  namespaces: z
    .array(namespace, "must be a list, such as [serving]")
    .min(1, "must name a namespace; leave it out for all")
    .max(mostNamespaces, `may name at most ${mostNamespaces}`),
  clusterResources: z.boolean(),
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

const groupSchema = section({ ...policyKeys, selector }).extend({ selector });

const hubKeys = { namespace, selector };

const sourceSchema = z.discriminatedUnion(
  "type",
  [
    section({ ...hubKeys, useHubCredentials: z.boolean() }).extend({ type: z.literal("argocd") }),
    section(hubKeys).extend({ type: z.literal("cluster-api") }),
    section({ ...hubKeys, providerFile: path }).extend({ type: z.literal("cluster-profiles") }),
    section({ path }).extend({ type: z.literal("kubeconfig-dir"), path }),
  ],
  "must be argocd, cluster-api, cluster-profiles or kubeconfig-dir, as in {type: argocd}",
);

const command = z
  .string("must be a program")
  .refine((name) => isAbsolute(name) || /^[^/\\\s]+$/.test(name), "must be a program's name or its absolute path");
const pattern = text.regex(/^[^*]*\*?$/, "may have * only at its end");

const inventorySchema = section({
  sources: z.array(sourceSchema, "must be a list, such as [{type: argocd}]").min(1, "must name a source"),
  allowExec: z.array(
    section({ command, args: z.array(pattern), env: z.record(z.string(), pattern) }).extend({ command }),
  ),
  allowFiles: z.array(path.refine(isAbsolute, "must be an absolute path")),
});

const expression = z.string("must be a CEL expression; put it in quotes");

const objectType = {
  apiVersion: z
    .string("is needed, such as cert-manager.io/v1")
    .regex(/^([a-z0-9][a-z0-9.-]*\/)?[a-z][a-z0-9-]*$/, "must be a group and version, such as cert-manager.io/v1"),
  kind: z
    .string("is needed, such as Certificate")
    .regex(/^[A-Z][A-Za-z0-9-]*$/, "must be a kind as in a manifest, such as Certificate"),
};

const childSchema = section({
  apiVersion: text,
  kind: text,
  name: expression,
  selector: z.record(z.string(), expression, "must map labels to CEL expressions"),
}).extend(objectType);

const ruleSchema = section({
  apiVersion: text,
  kind: text,
  suspended: expression,
  inProgress: expression,
  failed: expression,
  current: expression,
  message: expression,
  children: z.array(childSchema, "must be a list").max(20, "may have at most 20 entries"),
}).extend({
  ...objectType,
  current: z.string("is needed, and must be a CEL expression in quotes"),
});

const pluginForm = "must be the path of a module, or the name of a package";

const durationForm = "must be a duration from 1s to 576h, such as 90s, 10m or 1h30m";
const duration = z.string(durationForm).refine((value) => {
  const ms = parseDuration(value) ?? 0;
  return ms >= 1000 && ms <= 576 * 3_600_000;
}, durationForm);

const keyForm = "must be the key of a label, such as team or example.com/team";
const statusLabels = z
  .array(
    z.string(keyForm).regex(/^([a-z0-9][a-z0-9.-]{0,252}\/)?[A-Za-z0-9]([\w.-]{0,61}[A-Za-z0-9])?$/, keyForm),
    "must be a list, such as [team]",
  )
  .max(20, "may name at most 20")
  .refine(
    (keys) => new Set(keys.map(prometheusName)).size === keys.length,
    "names a label twice, or two that differ only in punctuation",
  );

const url = z.string(urlForm).refine(isHttpUrl, urlForm);

const alertsSchema = section({
  alertmanagers: z.array(url, "must be a list, such as [http://alertmanager:9093]"),
  tokenFile: path,
  pageUrl: url,
  for: duration,
  startingFor: duration,
  externalLabels: z.record(z.string().refine(isFreeLabelName), text.min(1, "must not be empty"), {
    error: ({ code }) =>
      code === "invalid_key"
        ? "must be a name of letters, digits and _, and not one that Muster or Prometheus sets"
        : "must be a map, such as {fleet: prod}",
  }),
});

export const configSchema = section({
  ...policyKeys,
  groups: z.array(groupSchema, "must be a list, such as [{selector: env=prod, manage: []}]"),
  clusters: z.record(z.string(), section({ ...policyKeys, labels })),
  inventory: inventorySchema,
  rules: z.array(ruleSchema, "must be a list").max(100, "may hold at most 100 rules"),
  deadlines: section({ start: duration, lostReadiness: duration }),
  statusLabels,
  alerts: alertsSchema,
  metrics: section({ workloads: z.boolean("must be true or false") }),
  systems: z.record(z.string(), z.boolean("must be true or false"), "must be a map, such as {kueue: false}"),
  plugins: z.array(z.string(pluginForm).min(1, pluginForm), "must be a list, such as [./plugin.mjs]"),
});

export type Config = z.infer<typeof configSchema> & {
  /** No key of the file: the names of all controllers, where plug-ins may have added some. */
  readonly controllers?: readonly string[];
};
export type SourceConfig = z.infer<typeof sourceSchema>;
export type PolicyConfig = Pick<Config, keyof typeof policyKeys>;
