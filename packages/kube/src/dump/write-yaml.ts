import { dump } from "js-yaml";
import { writingSchema } from "./scalars.js";

/** Laid out as kubectl does it. */
export function writeYaml(value: unknown): string {
  return dump(value, { schema: writingSchema, noRefs: true, seqNoIndent: true, lineWidth: -1, quoteStyle: "double" });
}
