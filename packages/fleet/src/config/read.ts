// `@muster/fleet/config`. The parsers are slow to load, so it is loaded only when there is a file.
import { readFile, stat } from "node:fs/promises";
import { dirname, resolve } from "node:path";
import { FleetError } from "@muster/api/fleet";
import { mistakeBefore } from "@muster/kube/yaml-mistakes";
import { formatPath } from "@muster/predicates";
import { isMap, isNode, isScalar, LineCounter, parseDocument, visit } from "yaml";
import type { Document } from "yaml";
import type { z } from "zod";
import { configSchema } from "./schema.js";
import type { Config } from "./schema.js";

export type { Config };

const largestBytes = 4 * 1024 * 1024;
const mostProblems = 10;
/** To take these as left out would let Muster do more than their writer meant. */
const neverBlank = new Set<unknown>(["manage", "namespaces", "namespace", "selector", "sources"]);

/** Any mistake is an `invalid-argument` that names the file, the line and the key. */
export async function readConfig(path: string): Promise<Config> {
  const lineCounter = new LineCounter();
  const text = await readText(path);
  const document = parseDocument(text, { lineCounter, merge: true, prettyErrors: false });
  const at = (offset = 0): string => `${path}:${lineCounter.linePos(offset).line}`;
  const [error] = document.errors;
  if (error?.code === "MULTIPLE_DOCS") throw invalid(`${at(error.pos[0])}: a configuration is one YAML document`);
  const fault = error && (mistakeBefore(error.pos[1], text) ?? { at: error.pos[0], problem: error.message });
  if (fault) throw invalid(`${at(fault.at)}: not valid YAML: ${fault.problem}`);

  const parsed = configSchema.safeParse(contentsOf(document, path));
  const issues = parsed.success ? await issuesOfRules(parsed.data) : parsed.error.issues;
  if (parsed.success && issues.length === 0) return withPathsFrom(dirname(path), parsed.data);
  const problems = issues.flatMap((issue) => {
    const paths = issue.code === "unrecognized_keys" ? issue.keys.map((key) => [...issue.path, key]) : [issue.path];
    return paths.map((keys) => {
      const steps = keys.filter((key) => typeof key !== "symbol");
      return `${at(offsetOf(document, steps))}: ${formatPath(steps) || "the file"}: ${issue.message}`;
    });
  });
  throw invalid(problems.slice(0, mostProblems).join("\n"));
}

async function issuesOfRules({ rules }: Config): Promise<z.core.$ZodIssue[]> {
  if (!rules) return [];
  const { problemsOf } = await import("@muster/custom-rules");
  return problemsOf(rules).map(({ path, message }) => ({ code: "custom", path: ["rules", ...path], message }));
}

function withPathsFrom(folder: string, config: Config): Config {
  const sources = config.inventory?.sources?.map((source) => {
    if (source.type === "kubeconfig-dir") return { ...source, path: resolve(folder, source.path) };
    if (source.type !== "cluster-profiles" || source.providerFile === undefined) return source;
    return { ...source, providerFile: resolve(folder, source.providerFile) };
  });
  return sources ? { ...config, inventory: { ...config.inventory, sources } } : config;
}

async function readText(path: string): Promise<string> {
  try {
    if ((await stat(path)).size > largestBytes) throw new Error(`it is larger than ${largestBytes / 1024 ** 2} MiB`);
    return new TextDecoder("utf-8", { fatal: true }).decode(await readFile(path));
  } catch (error) {
    throw invalid(`cannot read the configuration ${path}: ${FleetError.from(error).message}`);
  }
}

function contentsOf(document: Document, path: string): unknown {
  // A key whose contents have all been commented out counts as left out.
  visit(document, {
    Pair: (_index, { key, value }) =>
      isScalar(value) && value.value === null && !(isScalar(key) && neverBlank.has(key.value))
        ? visit.REMOVE
        : undefined,
  });
  try {
    return document.toJS() ?? {};
  } catch (error) {
    throw invalid(`${path}: not valid YAML: ${FleetError.from(error).message}`);
  }
}

function offsetOf(document: Document, steps: readonly (string | number)[]): number | undefined {
  const parent = document.getIn(steps.slice(0, -1), true);
  const node = isMap(parent)
    ? parent.items.find(({ key }) => isScalar(key) && String(key.value) === steps.at(-1))?.key
    : document.getIn(steps, true);
  if (isNode(node)) return node.range?.[0];
  return steps.length > 0 ? offsetOf(document, steps.slice(0, -1)) : undefined;
}

function invalid(message: string): FleetError {
  return new FleetError("invalid-argument", message);
}
