import { mkdir, mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { onTestFinished } from "vitest";
import type { DumpSpec } from "../src/dump/index.js";

/** A dump of files that the user named: `1.yaml`, `2.yaml` and so on. */
export function dumpOf(...contents: (string | Uint8Array)[]): DumpSpec {
  return {
    name: "local",
    inputs: contents.map((content, at) => ({ type: "bytes", path: `${at + 1}.yaml`, bytes: Buffer.from(content) })),
  };
}

/** Writes the files into a folder that lasts until the test ends. */
export async function folderOf(files: Record<string, string | Uint8Array>) {
  const folder = await mkdtemp(join(tmpdir(), "muster-dump-"));
  onTestFinished(() => rm(folder, { recursive: true }));
  for (const [path, content] of Object.entries(files)) {
    await mkdir(dirname(join(folder, path)), { recursive: true });
    await writeFile(join(folder, path), content);
  }
  return folder;
}

export function pod(name: string, metadata: object = {}, rest: object = {}) {
  return { apiVersion: "v1", kind: "Pod", metadata: { name, namespace: "serving", ...metadata }, ...rest };
}
