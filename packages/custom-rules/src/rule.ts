import { defineKind, groupOf, kindId, pluralOf } from "@muster/predicates";
import type { Kind } from "@muster/predicates";
import { catalog } from "@muster/readiness/rules";
import { compile, ExpressionError } from "./expression.js";
import type { Expression } from "./expression.js";

export interface ObjectType {
  readonly apiVersion: string;
  readonly kind: string;
}

/** Objects in the owner's namespace that it needs and does not control. The name, or each label's value, is CEL. */
export interface ChildRule extends ObjectType {
  readonly name?: string | undefined;
  readonly selector?: Readonly<Record<string, string>> | undefined;
}

/** In the form of Flux's `healthCheckExprs`. The texts other than `apiVersion` and `kind` are CEL. */
export interface CustomRule extends ObjectType {
  readonly suspended?: string | undefined;
  readonly inProgress?: string | undefined;
  readonly failed?: string | undefined;
  readonly current: string;
  readonly message?: string | undefined;
  readonly children?: readonly ChildRule[] | undefined;
}

export const expressionKeys = ["suspended", "inProgress", "failed", "current", "message"] as const;
export type ExpressionKey = (typeof expressionKeys)[number];

export interface Problem {
  /** Which rule, and which key of it. */
  readonly path: readonly [number, keyof CustomRule, ...(string | number)[]];
  readonly message: string;
}

export function problemsOf(rules: readonly CustomRule[]): Problem[] {
  return rules.flatMap((rule, at) => {
    const problems: Problem[] = [];
    const refuse = (path: Problem["path"], message: string | undefined): void => {
      if (message !== undefined) problems.push({ path, message });
    };
    const check = (path: Problem["path"], text: string | undefined, givesText: boolean): void => {
      try {
        if (text !== undefined) compile(text);
      } catch (error) {
        if (!(error instanceof ExpressionError)) throw error;
        const advice = givesText
          ? `; a ${path[1] === "message" ? "message" : "name or label"} is an expression too, so plain text needs quotes of its own`
          : "";
        refuse(path, `in the rule for ${rule.kind}, ${error.message}${advice}`);
      }
    };
    refuse([at, "kind"], refusalOf(rule, rules.slice(0, at)));
    for (const key of expressionKeys) check([at, key], rule[key], key === "message");
    for (const [index, child] of (rule.children ?? []).entries()) {
      refuse([at, "children", index], refusalOfChild(child, rules));
      check([at, "children", index, "name"], child.name, true);
      for (const [label, text] of Object.entries(child.selector ?? {}))
        check([at, "children", index, "selector", label], text, true);
    }
    return problems;
  });
}

function refusalOf(rule: CustomRule, earlier: readonly CustomRule[]): string | undefined {
  const id = kindId(rule);
  if (id === "Secret") return "Muster never reads Secrets";
  // A kind that Muster has learnt since its first release may have had a rule by then.
  const own = builtInKind(rule);
  if (own && !catalog.isOptional(own)) return `Muster has a rule of its own for ${id}`;
  return earlier.some((other) => kindId(other) === id) ? `there is already a rule for ${id}` : undefined;
}

function refusalOfChild(child: ChildRule, rules: readonly CustomRule[]): string | undefined {
  if ((child.name === undefined) === (Object.keys(child.selector ?? {}).length === 0))
    return "a child has either a name or a selector";
  const isKnown = builtInKind(child) ?? rules.some((rule) => kindId(rule) === kindId(child));
  return isKnown ? undefined : `Muster has no rule for ${kindId(child)}; write one, to make it a child`;
}

function builtInKind(type: ObjectType): Kind | undefined {
  return catalog.kinds.find(({ id }) => id === kindId(type));
}

export function expressionOf(rule: CustomRule, key: ExpressionKey): Expression | undefined {
  const text = rule[key];
  return text === undefined ? undefined : compile(text);
}

export function expressionsIn(rule: CustomRule): Expression[] {
  const ofChildren = (rule.children ?? []).flatMap(({ name, selector = {} }) => [name, ...Object.values(selector)]);
  return [...expressionKeys.map((key) => rule[key]), ...ofChildren].flatMap((text) =>
    text === undefined ? [] : compile(text),
  );
}

/** A kind of the rule's own is read in the rule's version only, since the expressions are written for that. */
export function kindOf({ apiVersion, kind }: ObjectType): Kind {
  const own = builtInKind({ apiVersion, kind });
  if (own) return own;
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
