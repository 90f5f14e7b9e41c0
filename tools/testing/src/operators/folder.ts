import { existsSync } from "node:fs";
import { readdir, readFile } from "node:fs/promises";
import { join, resolve } from "node:path";
import { loadAll } from "js-yaml";
import type { Manifest } from "../objects.js";

/** Whether MUSTER_OPERATORS names a folder with all of these programs. If not, a test uses its simulators. */
export function hasRealOperators(...names: readonly string[]): boolean {
  return Boolean(process.env.MUSTER_OPERATORS) && names.every((name) => existsSync(programOf(name)));
}

export function programOf(name: string): string {
  const folder = process.env.MUSTER_OPERATORS ?? "";
  if (!existsSync(folder)) throw new Error(`MUSTER_OPERATORS is "${folder}", which is not a folder.`);
  return resolve(folder, name);
}

/** The objects of the YAML files in `NAME.d`, beside the program. */
export async function manifestsOf(name: string): Promise<Manifest[]> {
  const folder = `${programOf(name)}.d`;
  const files = (await readdir(folder)).filter((file) => /\.ya?ml$/.test(file));
  const texts = await Promise.all(files.map((file) => readFile(join(folder, file), "utf8")));
  return texts.flatMap((text) => loadAll(text)).filter(Boolean) as Manifest[];
}
