import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import type { KubeObject } from "@muster/predicates";
import { parseAllDocuments } from "yaml";

export const casesFolder = join(import.meta.dirname, "../../../cases");

export interface Expectation {
  target: string;
  namespace?: string;
  now?: string;
  ready?: boolean;
  drift?: boolean | null;
  state?: string[];
  waitsForCapacity?: boolean;
  rootCause?: string[];
  notRootCause?: string[];
  alsoBlocks?: string[];
  mentions?: string[];
  serving?: { ready: number; desired: number };
  listed?: boolean;
  planKinds?: string[];
  plan?: { create: string[]; delete: string[] };
}

/** `dynamo/worker-image-pull`, and so on. Those in `logs/` take more than objects, and have tests of their own. */
export const caseNames = readdirSync(casesFolder, { recursive: true, encoding: "utf8" })
  .filter((file) => file.endsWith(".expect.json") && !file.startsWith("logs/"))
  .map((file) => file.replace(".expect.json", ""))
  .sort();

export function readObjects(file: string): KubeObject[] {
  return parseAllDocuments(readFileSync(file, "utf8"), { uniqueKeys: false }).flatMap((document) => {
    const content = document.toJS();
    return content?.kind === "List" ? content.items : (content ?? []);
  });
}

export function objectsOf(name: string) {
  return readObjects(join(casesFolder, `${name}.yaml`));
}

export function expectationOf(name: string): Expectation {
  return JSON.parse(readFileSync(join(casesFolder, `${name}.expect.json`), "utf8"));
}
