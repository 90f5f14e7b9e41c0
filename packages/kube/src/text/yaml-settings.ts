// `@muster/kube/yaml-settings`: for files that people edit, such as a kubeconfig and Muster's configuration.
import { CORE_SCHEMA, EVENT_ID, getScalarValue, loadAll, mergeTag, parseEvents, YAMLException } from "js-yaml";
import type { LoadOptions } from "js-yaml";
import { aliasBudget, chargeAliases } from "./yaml-aliases.js";
import { mistakeBefore } from "./yaml-mistakes.js";

export const settingsSchema = CORE_SCHEMA.withTags(mergeTag);

/** Its message quotes nothing of the file, which may hold credentials. */
export class YamlError extends Error {
  override readonly name = "YamlError";
  readonly line: number;

  constructor(message: string, line: number) {
    super(message);
    this.line = line;
  }
}

/** Undefined for a file without content. Throws a `YamlError`. */
export function parseSettings(text: string, options: LoadOptions = {}): unknown {
  try {
    const [value, ...others] = loadAll(text, { schema: settingsSchema, ...options });
    if (others.length > 0) YAMLException.throwAt(text, text.lastIndexOf("\n---") + 1, "it must be one YAML document");
    chargeAliases(value, text, aliasBudget(4, 100));
    return value ?? undefined;
  } catch (error) {
    if (error instanceof RangeError) throw new YamlError(error.message, 1);
    if (!(error instanceof YAMLException)) throw error;
    const position = Math.min(error.mark?.position ?? 0, text.trimEnd().length);
    const [reason = ""] = error.reason.split(/ ?(?:"|!<)|: /, 1);
    const { at, problem } = mistakeBefore(position, text) ?? { at: position, problem: reason };
    throw new YamlError(problem, lineAt(text, at));
  }
}

/** The line of the key or item that `path` leads to, or of the last one on the way that is there. */
export function lineOfPath(text: string, path: readonly (string | number)[]): number {
  const events = parseEvents(text, {});
  /** The index of the event that follows this node. */
  function after(start: number): number {
    let [at, depth] = [start, 0];
    do {
      const type = events[at++]?.type;
      if (type === EVENT_ID.MAPPING || type === EVENT_ID.SEQUENCE) depth++;
      else if (type === EVENT_ID.POP) depth--;
    } while (depth > 0);
    return at;
  }

  let [node, offset] = [1, 0];
  for (const step of path) {
    const inMapping = events[node]?.type === EVENT_ID.MAPPING;
    if (!inMapping && events[node]?.type !== EVENT_ID.SEQUENCE) break;
    for (let index = 0, at = node + 1; ; index++, at = inMapping ? after(after(at)) : after(at)) {
      const event = events[at];
      if (!event || event.type === EVENT_ID.POP || event.type === EVENT_ID.DOCUMENT) return lineAt(text, offset);
      const isScalar = event.type === EVENT_ID.SCALAR;
      if (inMapping ? !isScalar || getScalarValue(text, event) !== step : index !== step) continue;
      offset = Math.max(offset, isScalar ? event.valueStart : "start" in event ? event.start : event.anchorStart);
      node = inMapping ? after(at) : at;
      break;
    }
  }
  return lineAt(text, offset);
}

function lineAt(text: string, offset: number): number {
  return text.slice(0, offset).split("\n").length;
}
