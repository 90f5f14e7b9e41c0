// A rule that reads one field of a list's items has the whole list cached, and with it whatever else is in there.
import { entry, isRecord, kindId } from "@muster/predicates";
import type { KubeObject } from "@muster/predicates";
import { expressionsIn } from "./rule.js";
import type { CustomRule } from "./rule.js";

/** Where credentials are passed. Text in them is hidden even if a rule reads it. */
const neverShown = /^(?:command|(?:extra)?(?:args|env(?:s|vars)?)|httpHeaders|.*\/last-applied-configuration)$/i;
/** A dump has these for every kind. */
const alwaysShown = new Set(["name", "image"]);

/**
 * For a dump. In an object of a rule's kind it hides all text but that of the fields that the rule names, and text that
 * the rule itself quotes. Equal texts get equal numbers, so that comparisons come out as before.
 */
export function redactorFor(rules: readonly CustomRule[]): (object: KubeObject) => KubeObject {
  const wordsByKind = new Map(
    rules.map((rule) => [kindId(rule), new Set(expressionsIn(rule).flatMap(({ words }) => words))]),
  );
  return (object) => {
    const words = wordsByKind.get(kindId(object));
    return words ? redacted(object, words) : object;
  };
}

function redacted(object: KubeObject, words: ReadonlySet<string>): KubeObject {
  const standIns = new Map<string, string>();
  function hide(value: unknown, path: readonly string[]): unknown {
    if (Array.isArray(value)) return value.map((item) => hide(item, path));
    if (isRecord(value)) {
      return Object.fromEntries(Object.entries(value).map(([key, field]) => [key, hide(field, [...path, key])]));
    }
    if (typeof value !== "string" || value === "" || words.has(value) || isShown(path, words)) return value;
    return entry(standIns, value, () => `(hidden ${standIns.size + 1})`);
  }
  return hide(object, []) as KubeObject;
}

function isShown(path: readonly string[], words: ReadonlySet<string>): boolean {
  const [first = "", second] = path;
  const [parent = "", key = ""] = ["", ...path].slice(-2);
  if (first === "apiVersion" || first === "kind" || (first === "metadata" && second !== "annotations")) return true;
  if (path.some((step) => neverShown.test(step))) return key === "name" && neverShown.test(parent);
  if (first === "status" && second === "conditions") return true;
  return words.has(key) || (alwaysShown.has(key) && parent !== "annotations");
}
