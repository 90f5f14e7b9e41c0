import { defineKind, groupOf, kindId, pluralOf } from "@muster/predicates";
import type { Kind } from "@muster/predicates";
import { catalog } from "@muster/readiness/rules";
import { compile, ExpressionError } from "./expression.js";
import type { Expression } from "./expression.js";

/** In the form of Flux's `healthCheckExprs`. All but `apiVersion` and `kind` are CEL. */
export interface CustomRule {
  readonly apiVersion: string;
  readonly kind: string;
  readonly inProgress?: string | undefined;
  readonly failed?: string | undefined;
  readonly current: string;
  readonly message?: string | undefined;
}

export const expressionKeys = ["inProgress", "failed", "current", "message"] as const;
export type ExpressionKey = (typeof expressionKeys)[number];

export interface Problem {
  /** Which rule, and which key of it. */
  readonly path: readonly [number, keyof CustomRule];
  readonly message: string;
}

export function problemsOf(rules: readonly CustomRule[]): Problem[] {
  return rules.flatMap((rule, at) => {
    const refusal = refusalOf(rule, rules.slice(0, at));
    const problems: Problem[] = refusal === undefined ? [] : [{ path: [at, "kind"], message: refusal }];
    for (const key of expressionKeys) {
      try {
        expressionOf(rule, key);
      } catch (error) {
        if (!(error instanceof ExpressionError)) throw error;
        const advice =
          key === "message" ? "; a message is an expression too, so plain text needs quotes of its own" : "";
        problems.push({ path: [at, key], message: `in the rule for ${rule.kind}, ${error.message}${advice}` });
      }
    }
    return problems;
  });
}

function refusalOf(rule: CustomRule, earlier: readonly CustomRule[]): string | undefined {
  const id = kindId(rule);
  if (id === "Secret") return "Muster never reads Secrets";
  if (catalog.kinds.some((kind) => kind.id === id)) return `Muster has a rule of its own for ${id}`;
  return earlier.some((other) => kindId(other) === id) ? `there is already a rule for ${id}` : undefined;
}

export function expressionOf(rule: CustomRule, key: ExpressionKey): Expression | undefined {
  const text = rule[key];
  return text === undefined ? undefined : compile(text);
}

/** Read in the rule's version only, since the expressions are written for that. */
export function kindOf({ apiVersion, kind }: CustomRule): Kind {
  const version = apiVersion.slice(apiVersion.indexOf("/") + 1);
  return defineKind({
    group: groupOf(apiVersion),
    kind,
    plural: pluralOf(kind),
    versions: [version],
    namespaced: true,
    guessed: true,
  });
}
