import { readFile } from "node:fs/promises";
import { dirname, resolve } from "node:path";
import { codeOf, describe } from "../errors.js";
import { SourceError } from "../source.js";
import { parseSettings, YamlError } from "../text/yaml-settings.js";
import { check, configSchema } from "./schema.js";

/** A cluster, user or context. It is checked only when used, so that a broken one costs only itself. */
export interface Entry {
  readonly name?: string;
  readonly value: unknown;
  /** What its paths are relative to. */
  readonly directory: string;
  /** Absent unless it was read from a file. */
  readonly file?: string;
}

export interface Kubeconfig {
  /** The files that exist. */
  readonly files: readonly string[];
  readonly currentContext: string | undefined;
  readonly cluster: ReadonlyMap<string, Entry>;
  readonly user: ReadonlyMap<string, Entry>;
  readonly context: ReadonlyMap<string, Entry>;
}

/** Merges as kubectl does: the first file to define a name, or the current context, wins whole. */
export async function loadKubeconfig(paths: readonly string[], { mustExist = false } = {}): Promise<Kubeconfig> {
  const configs: Kubeconfig[] = [];
  for (const path of new Set(paths)) {
    const text = await readText(path, mustExist);
    if (text !== undefined) configs.push(parseKubeconfig(text, path, dirname(resolve(path)), resolve(path)));
  }
  function merged(section: Section): Map<string, Entry> {
    const entries = new Map<string, Entry>();
    for (const [name, entry] of configs.flatMap((config) => [...config[section]]))
      if (!entries.has(name)) entries.set(name, entry);
    return entries;
  }
  return {
    files: configs.flatMap(({ files }) => files),
    currentContext: configs.find(({ currentContext }) => currentContext !== undefined)?.currentContext,
    cluster: merged("cluster"),
    user: merged("user"),
    context: merged("context"),
  };
}

type Section = "cluster" | "user" | "context";

/** `path` is what messages call it. */
export function parseKubeconfig(text: string, path: string, directory: string, file?: string): Kubeconfig {
  const config = check(configSchema, parseYaml(path, text), `kubeconfig ${path}`);
  function entriesOf(section: Section): Map<string, Entry> {
    const entries = new Map<string, Entry>();
    for (const { name = "", [section]: value } of config[`${section}s`] ?? []) {
      if (entries.has(name))
        throw new SourceError("invalid-input", `kubeconfig ${path} has two ${section}s named ${JSON.stringify(name)}`);
      entries.set(name, { value, directory, name, file });
    }
    return entries;
  }
  return {
    files: [path],
    currentContext: config["current-context"],
    cluster: entriesOf("cluster"),
    user: entriesOf("user"),
    context: entriesOf("context"),
  };
}

async function readText(path: string, mustExist: boolean): Promise<string | undefined> {
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(await readFile(path));
  } catch (error) {
    if (!mustExist && codeOf(error) === "ENOENT") return undefined;
    throw new SourceError("invalid-input", `cannot read kubeconfig ${path}: ${describe(error)}`);
  }
}

function parseYaml(path: string, text: string): unknown {
  try {
    // As with kubectl, the last of two equal keys counts.
    return parseSettings(text, { json: true });
  } catch (error) {
    if (!(error instanceof YamlError)) throw error;
    throw new SourceError(
      "invalid-input",
      `kubeconfig ${path} is not valid YAML: ${error.message} at line ${error.line}`,
    );
  }
}
