import * as z from "zod";
import { SourceError } from "../source.js";

/** To kubectl, null and the empty string are the same as leaving a field out. */
export function optional<T extends z.ZodType>(schema: T): z.ZodType<z.output<T> | undefined> {
  return z.preprocess((value) => (value === null || value === "" ? undefined : value), schema.optional());
}

const text = optional(z.string());
const texts = optional(z.array(z.string()));
/** kubectl reads YAML 1.1, in which `yes` and `on` are booleans. */
const flag = optional(z.union([z.boolean(), z.stringbool()], "expected true or false"));
const entries = optional(z.array(z.looseObject({ name: text })));

export const configSchema = z.object({
  kind: optional(z.literal("Config")).optional(),
  "current-context": text,
  clusters: entries,
  users: entries,
  contexts: entries,
});

export const contextSchema = z.object({ cluster: text, user: text, extensions: entries });

export const labelsSchema = z.record(z.string(), z.string("expected text; put it in quotes"));

export const clusterSchema = z.object({
  server: text,
  "certificate-authority": text,
  "certificate-authority-data": text,
  "tls-server-name": text,
  "insecure-skip-tls-verify": flag,
  "proxy-url": text,
  "disable-compression": flag,
  extensions: entries,
});

const execSchema = z.object({
  apiVersion: z.enum(["client.authentication.k8s.io/v1", "client.authentication.k8s.io/v1beta1"]),
  command: z.string().min(1),
  args: texts,
  env: optional(z.array(z.object({ name: z.string(), value: text }))),
  installHint: text,
  provideClusterInfo: flag,
  interactiveMode: text,
});

/** Without these an `id-token` is still of use, so a mistake in one is not fatal. */
const forRefresh = text.catch(undefined);
const providerConfigSchema = z.object({
  "id-token": text,
  "refresh-token": forRefresh,
  "idp-issuer-url": forRefresh,
  "client-id": optional(z.coerce.string()),
  "client-secret": forRefresh,
  "idp-certificate-authority": forRefresh,
  "idp-certificate-authority-data": forRefresh,
});

export const userSchema = z.object({
  token: text,
  tokenFile: text,
  "client-certificate": text,
  "client-certificate-data": text,
  "client-key": text,
  "client-key-data": text,
  username: text,
  password: text,
  as: text,
  "as-uid": text,
  "as-groups": texts,
  "as-user-extra": optional(z.record(z.string(), z.array(z.string()))),
  exec: optional(execSchema),
  "auth-provider": optional(z.object({ name: z.string(), config: optional(providerConfigSchema) })),
});

export type ClusterEntry = z.output<typeof clusterSchema>;
export type UserEntry = z.output<typeof userSchema>;

/** The message names the field and what was expected, never the value. */
export function check<T>(schema: z.ZodType<T>, value: unknown, what: string): T {
  const result = schema.safeParse(value ?? {});
  if (result.success) return result.data;
  const problems = result.error.issues
    .slice(0, 3)
    .map(({ path, message }) => [path.join("."), message.replace(/^Invalid \w+: /, "")].filter(Boolean).join(": "));
  throw new SourceError("invalid-input", `${what} is invalid: ${problems.join("; ")}`);
}
