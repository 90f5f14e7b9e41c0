import { isRecord, selectFrom } from "@muster/predicates";
import type { Kind } from "@muster/predicates";
import {
  failing,
  heldToPods,
  judge,
  progressing,
  quoted,
  ready,
  suspended,
  unknown,
  unobserved,
} from "@muster/readiness";
import type { Finding, Judge, Reads } from "@muster/readiness";
import { childLink } from "./children.js";
import { ExpressionError } from "./expression.js";
import type { Expression } from "./expression.js";
import { selectPaths } from "./paths.js";
import { expressionKeys, expressionOf, expressionsIn } from "./rule.js";
import type { CustomRule, ExpressionKey, ObjectType } from "./rule.js";

type Expressions = ReadonlyMap<ExpressionKey, Expression | undefined>;
type ObjectFields = Readonly<Record<string, unknown>>;

/** In the order in which they are tried. */
const outcomes = [
  { key: "suspended", make: suspended, reason: "Suspended", message: "its rule says that it is suspended" },
  { key: "inProgress", make: progressing, reason: "InProgress", message: "its rule says that it is in progress" },
  { key: "failed", make: failing, reason: "Failed", message: "its rule says that it has failed" },
  { key: "current", make: ready, reason: "Current", message: "its rule says that it is current" },
] as const;

/** `kindOf` gives the kind of each child that the rule names. */
export function judgeByRule(rule: CustomRule, kindOf: (type: ObjectType) => Kind): { judge: Judge; reads: Reads } {
  const kind = kindOf(rule);
  const expressions: Expressions = new Map(expressionKeys.map((key) => [key, expressionOf(rule, key)]));
  const links = (rule.children ?? []).map((child) => childLink(child, kindOf(child)));
  const paths = expressionsIn(rule).flatMap((expression) => expression.paths);
  // Apart from the judge's own selection, which reads some of the same metadata in another way.
  const read = selectPaths(kind, [...paths, ["status", "observedGeneration"]]);
  const byRule = judge(
    selectFrom(kind, {}),
    (object, view) => {
      const { metadata } = object;
      // A new object has no status yet, which `has(status.x)` should be able to ask about.
      const { status = {}, ...rest }: ObjectFields = view.get(read, metadata.name) ?? {};
      const fields = { ...rest, status };
      const observedGeneration = isRecord(status) ? status.observedGeneration : undefined;
      const behind =
        typeof observedGeneration === "number" ? unobserved({ metadata, status: { observedGeneration } }) : undefined;
      // A rule's verdict says nothing of why, so two objects that it turns down need not share a fault.
      const finding = { ...(behind ?? findingOf(expressions, fields)), fault: metadata.name };
      if (finding.state === "unknown" || finding.state === "suspended") return heldToPods(object, finding, view);
      try {
        const linked = links.map((link) => link.follow(fields, metadata.namespace, view));
        const children = linked.flatMap((one) => one.children);
        return heldToPods(object, finding, view, { children, serving: linked.flatMap((one) => one.serving) });
      } catch (error) {
        return expressionFailed("children", error);
      }
    },
    { topLevel: true, judgesPods: true, replaces: true },
  );
  return { judge: byRule, reads: [read, links.map((link) => link.reads)] };
}

function expressionFailed(key: string, error: unknown): Finding {
  if (!(error instanceof ExpressionError)) throw error;
  const hint = { advice: `Mend ${key} in the rule for this kind; has() tells whether a field is there` };
  return unknown("ExpressionFailed", `its rule's ${key} fails: ${quoted(error.message)}`, { hint });
}

function findingOf(expressions: Expressions, fields: ObjectFields): Finding {
  const message = messageOf(expressions.get("message"), fields);
  for (const { key, make, reason, message: plain } of outcomes) {
    try {
      const holds = expressions.get(key)?.evaluate(fields) ?? false;
      if (typeof holds !== "boolean") throw new ExpressionError("it gives neither true nor false");
      if (holds) return make(reason, message || plain);
    } catch (error) {
      return expressionFailed(key, error);
    }
  }
  return progressing("NotCurrent", message || "its rule does not say that it is current");
}

/** Operators often leave their message out when all is well, which must not cost the verdict. */
function messageOf(expression: Expression | undefined, fields: ObjectFields): string {
  try {
    const message = expression?.evaluate(fields);
    return typeof message === "string" ? quoted(message) : "";
  } catch (error) {
    if (error instanceof ExpressionError) return "";
    throw error;
  }
}
