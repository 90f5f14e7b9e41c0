import { readFile } from "node:fs/promises";
import { describe } from "../errors.js";
import type { Material } from "./access.js";

export async function readMaterial(material: Material): Promise<string> {
  if ("text" in material) return material.text;
  try {
    return await readFile(material.file, "utf8");
  } catch (cause) {
    throw new Error(`cannot read ${material.file}: ${describe(cause)}`, { cause });
  }
}
