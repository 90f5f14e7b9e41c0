import { isRecord, selectFrom } from "@muster/predicates";
import type { Kind, Selection } from "@muster/predicates";
import { failing, judge, progressing, quoted, ready, unknown, unobserved } from "@muster/readiness/rules";
import type { Finding, Judge } from "@muster/readiness/rules";
import { ExpressionError } from "./expression.js";
import type { Expression } from "./expression.js";
import { selectPaths } from "./paths.js";
import { expressionKeys, expressionOf } from "./rule.js";
import type { CustomRule, ExpressionKey } from "./rule.js";

type Expressions = ReadonlyMap<ExpressionKey, Expression | undefined>;
type ObjectFields = Readonly<Record<string, unknown>>;

/** In the order in which they are tried. */
const outcomes = [
  { key: "inProgress", make: progressing, reason: "InProgress", message: "its rule says that it is in progress" },
  { key: "failed", make: failing, reason: "Failed", message: "its rule says that it has failed" },
  { key: "current", make: ready, reason: "Current", message: "its rule says that it is current" },
] as const;

export function judgeByRule(rule: CustomRule, kind: Kind): { judge: Judge; reads: Selection<unknown> } {
  const expressions: Expressions = new Map(expressionKeys.map((key) => [key, expressionOf(rule, key)]));
  const paths = [...expressions.values()].flatMap((expression) => expression?.paths ?? []);
  // Apart from the judge's own selection, which reads some of the same metadata in another way.
  const read = selectPaths(kind, [...paths, ["status", "observedGeneration"]]);
  const byRule = judge(
    selectFrom(kind, {}),
    ({ metadata }, view) => {
      // A new object has no status yet, which `has(status.x)` should be able to ask about.
      const { status = {}, ...rest }: ObjectFields = view.get(read, metadata.name) ?? {};
      const observedGeneration = isRecord(status) ? status.observedGeneration : undefined;
      const behind =
        typeof observedGeneration === "number" ? unobserved({ metadata, status: { observedGeneration } }) : undefined;
      return behind ?? findingOf(expressions, { ...rest, status });
    },
    { topLevel: true },
  );
  return { judge: byRule, reads: read };
}

function findingOf(expressions: Expressions, fields: ObjectFields): Finding {
  const message = messageOf(expressions.get("message"), fields);
  for (const { key, make, reason, message: plain } of outcomes) {
    try {
      const holds = expressions.get(key)?.evaluate(fields) ?? false;
      if (typeof holds !== "boolean") throw new ExpressionError("it gives neither true nor false");
      if (holds) return make(reason, message || plain);
    } catch (error) {
      if (!(error instanceof ExpressionError)) throw error;
      const hint = { advice: `Mend ${key} in the rule for this kind; has() tells whether a field is there` };
      return unknown("ExpressionFailed", `its rule's ${key} fails: ${quoted(error.message)}`, { hint });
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
