import { kindId } from "@muster/predicates";
import { defineSystem } from "@muster/readiness";
import type { System } from "@muster/readiness";
import { judgeByRule } from "./judge.js";
import { kindOf, problemsOf } from "./rule.js";
import type { CustomRule } from "./rule.js";

export { redactorFor } from "./redact.js";
export { problemsOf, type ChildRule, type CustomRule, type ObjectType, type Problem } from "./rule.js";

/** These rules as one system, for `evaluate`. Throws a `TypeError` for the first of their problems. */
export function systemOf(rules: readonly CustomRule[]): System {
  const [problem] = problemsOf(rules);
  if (problem) throw new TypeError(`rules.${problem.path.join(".")}: ${problem.message}`);
  const kinds = new Map(rules.map((rule) => [kindId(rule), kindOf(rule)]));
  const made = rules.map((rule) => judgeByRule(rule, (type) => kinds.get(kindId(type)) ?? kindOf(type)));
  return defineSystem({
    name: "custom-rules",
    judges: made.map(({ judge }) => judge),
    reads: made.map(({ reads }) => reads),
  });
}
