import { createReadStream } from "node:fs";
import { readdir, realpath, stat } from "node:fs/promises";
import { basename, join, resolve } from "node:path";
import { invalidInput, unreadable } from "./fault.js";
import { limits, megabyte, tooLarge } from "./limits.js";

/** Where one cluster's objects are. Plain data, so that it can be handed to a worker. */
export interface DumpSpec {
  readonly name: string;
  readonly inputs: readonly DumpInput[];
  /** The time to judge at: this one, or the newest in the dump. */
  readonly now?: Date | "latest" | undefined;
}

export type DumpInput =
  | { readonly type: "file" | "directory"; readonly path: string }
  /** What could be read only once: standard input, or a pipe. `path` names it in messages. */
  | { readonly type: "bytes"; readonly path: string; readonly bytes: Uint8Array };

const looseName = "local";

/** Each directory is a cluster named after it. Loose files and `-` together are the cluster `local`. */
export async function findDumps(paths: readonly string[], stdin?: AsyncIterable<Uint8Array>): Promise<DumpSpec[]> {
  const dumps = new Map<string, { name: string; inputs: [DumpInput, ...DumpInput[]] }>();
  for (const path of new Set(paths)) {
    const input = await inputAt(path, stdin);
    const name = (input.type === "directory" && basename(resolve(path))) || looseName;
    const inputs = dumps.get(name)?.inputs;
    if (!inputs) dumps.set(name, { name, inputs: [input] });
    else if (input.type !== "directory" && inputs[0].type !== "directory") inputs.push(input);
    else if (!(await isSameDirectory(input, inputs[0]))) {
      const both = `${inputs[0].path} and ${input.path}`;
      throw invalidInput(both, `both would be the cluster "${name}"; give each directory a name of its own`);
    }
  }
  return [...dumps.values()];
}

export async function inputAt(path: string, stdin?: AsyncIterable<Uint8Array>): Promise<DumpInput> {
  if (path === "-") return drain("standard input", stdin ?? process.stdin);
  const stats = await stat(path).catch(unreadable(path));
  if (stats.isDirectory()) return { type: "directory", path };
  return stats.isFile() ? { type: "file", path } : drain(path, createReadStream(path)).catch(unreadable(path));
}

async function isSameDirectory(one: DumpInput, other: DumpInput): Promise<boolean> {
  return one.type === other.type && (await realpath(one.path)) === (await realpath(other.path));
}

async function drain(path: string, stream: AsyncIterable<Uint8Array>): Promise<DumpInput> {
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of stream) {
    size += chunk.length;
    if (size > limits.megabytes * megabyte) throw invalidInput(path, tooLarge);
    chunks.push(chunk);
  }
  return { type: "bytes", path, bytes: Buffer.concat(chunks) };
}

export interface DumpFile {
  readonly path: string;
  readonly size: number;
  /** The user named it, so it must hold objects. What is only found in a directory may be something else. */
  readonly named: boolean;
  readonly bytes?: Uint8Array;
}

/** Refuses a dump that is too large before any of it is read. */
export async function listFiles({ inputs }: DumpSpec): Promise<DumpFile[]> {
  const files: DumpFile[] = [];
  let total = 0;
  for (const input of inputs) {
    for await (const file of filesOf(input)) {
      total += file.size;
      if (total > limits.megabytes * megabyte) throw invalidInput(file.path, tooLarge);
      files.push(file);
    }
  }
  return files;
}

async function* filesOf(input: DumpInput): AsyncIterable<DumpFile> {
  const { path } = input;
  if (input.type === "bytes") yield { path, size: input.bytes.length, named: true, bytes: input.bytes };
  else if (input.type === "file") yield { path, size: (await stat(path).catch(unreadable(path))).size, named: true };
  else yield* walk(path, dataFile, "list");
}

const dataFile = /\.(?:ya?ml|json|jsonl|ndjson)$/i;

/** The files with such names. `brokenLinks` says what becomes of a link with such a name that leads nowhere. */
export async function* walk(
  directory: string,
  wanted: RegExp,
  brokenLinks: "list" | "ignore",
  visited = new Set<string>(),
): AsyncIterable<DumpFile> {
  const real = await realpath(directory).catch(unreadable(directory));
  if (visited.has(real)) return;
  visited.add(real);
  for (const name of (await readdir(directory).catch(unreadable(directory))).sort()) {
    // Such as .git, and the ._pods.yaml that macOS puts beside pods.yaml in an archive.
    if (name.startsWith(".")) continue;
    const path = join(directory, name);
    const stats = await stat(path).catch(() => undefined);
    if (stats?.isDirectory()) yield* walk(path, wanted, brokenLinks, visited);
    else if ((stats?.isFile() ?? brokenLinks === "list") && wanted.test(name))
      yield { path, size: stats?.size ?? 0, named: false };
  }
}
