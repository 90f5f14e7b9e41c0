import { kindId } from "@muster/predicates";
import { builtInSystems, defineSystem } from "@muster/readiness";
import type { System } from "@muster/readiness";
import { catalogOf as catalogOfSystems } from "@muster/readiness/rules";
import type { Catalog } from "@muster/readiness/rules";
import { judgeByRule } from "./judge.js";
import { kindOf } from "./rule.js";
import type { CustomRule } from "./rule.js";

export { redactorFor } from "./redact.js";
export { problemsOf, type CustomRule } from "./rule.js";

/** These rules, which must have no problems, as one system. */
export function systemOf(rules: readonly CustomRule[]): System {
  const kinds = new Map(rules.map((rule) => [kindId(rule), kindOf(rule)]));
  const made = rules.map((rule) => judgeByRule(rule, (type) => kinds.get(kindId(type)) ?? kindOf(type)));
  return defineSystem({
    name: "custom-rules",
    judges: made.map(({ judge }) => judge),
    reads: made.map(({ reads }) => reads),
  });
}

/** Muster's rules and these. */
export function catalogOf(rules: readonly CustomRule[]): Catalog {
  return catalogOfSystems([...builtInSystems, systemOf(rules)]);
}
