// `@muster/fleet/config`. The parsers are slow to load, so it is loaded only when there is a file.
import { readFile, stat } from "node:fs/promises";
import { dirname, resolve } from "node:path";
import { FleetError } from "@muster/api/fleet";
import { lineOfPath, parseSettings, settingsSchema, YamlError } from "@muster/kube/yaml-settings";
import { formatPath } from "@muster/predicates";
import { mapTag } from "js-yaml";
import { withExtensions } from "./extensions.js";
import { configSchema } from "./schema.js";
import type { Config } from "./schema.js";

export type { Config };

const largestBytes = 4 * 1024 * 1024;
const mostProblems = 10;
/** To take these as left out would let Muster do more than their writer meant. */
const neverBlank = new Set<unknown>(["manage", "namespaces", "namespace", "selector", "sources"]);

/** Any mistake is an `invalid-argument` that names the file, the line and the key. */
export async function readConfig(path: string): Promise<Config> {
  const text = await readText(path);
  const parsed = configSchema.safeParse(contentsOf(text, path));
  const checked = parsed.success ? await withExtensions(parsed.data, path) : undefined;
  if (checked?.problems.length === 0) return withPathsFrom(dirname(path), checked.config);
  const issues = checked?.problems ?? parsed.error?.issues ?? [];
  const problems = issues.flatMap((issue) => {
    const paths = "keys" in issue ? issue.keys.map((key) => [...issue.path, key]) : [issue.path];
    return paths.map((keys) => ({ steps: keys.filter((key) => typeof key !== "symbol"), message: issue.message }));
  });
  const lines = problems
    .slice(0, mostProblems)
    .map(({ steps, message }) => `${path}:${lineOfPath(text, steps)}: ${formatPath(steps) || "the file"}: ${message}`);
  throw invalid(lines.join("\n"));
}

function withPathsFrom(folder: string, config: Config): Config {
  const sources = config.inventory?.sources?.map((source) => {
    if (source.type === "kubeconfig-dir") return { ...source, path: resolve(folder, source.path) };
    if (source.type !== "cluster-profiles" || source.providerFile === undefined) return source;
    return { ...source, providerFile: resolve(folder, source.providerFile) };
  });
  const tokenFile = config.alerts?.tokenFile;
  return {
    ...config,
    ...(sources && { inventory: { ...config.inventory, sources } }),
    ...(tokenFile !== undefined && { alerts: { ...config.alerts, tokenFile: resolve(folder, tokenFile) } }),
  };
}

async function readText(path: string): Promise<string> {
  try {
    if ((await stat(path)).size > largestBytes) throw new Error(`it is larger than ${largestBytes / 1024 ** 2} MiB`);
    return new TextDecoder("utf-8", { fatal: true }).decode(await readFile(path));
  } catch (error) {
    throw invalid(`cannot read the configuration ${path}: ${FleetError.from(error).message}`);
  }
}

/** A key whose contents have all been commented out counts as left out. */
const schema = settingsSchema.withTags({
  ...mapTag,
  addPair: (map: Record<string, unknown>, key: unknown, value: unknown) =>
    value === null && !neverBlank.has(key) ? "" : mapTag.addPair(map, key, value),
});

function contentsOf(text: string, path: string): unknown {
  try {
    return parseSettings(text, { schema }) ?? {};
  } catch (error) {
    if (!(error instanceof YamlError)) throw error;
    throw invalid(`${path}:${error.line}: not valid YAML: ${error.message}`);
  }
}

function invalid(message: string): FleetError {
  return new FleetError("invalid-argument", message);
}
