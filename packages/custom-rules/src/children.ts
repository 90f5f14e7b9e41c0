// The children that a rule names, where no owner reference leads to them.
import { defineIndex, selectFrom } from "@muster/predicates";
import type { Kind } from "@muster/predicates";
import { bareReplicas, missing, podStanding } from "@muster/readiness";
import type { Linked, ReadinessView, Reads, Verdict } from "@muster/readiness";
import { Pod } from "@muster/readiness/kinds";
import { compile, ExpressionError } from "./expression.js";
import type { Expression } from "./expression.js";
import type { ChildRule } from "./rule.js";

type ObjectFields = Readonly<Record<string, unknown>>;

export interface ChildLink {
  readonly reads: Reads;
  /** Throws an `ExpressionError` if an expression fails on the object. */
  follow(fields: ObjectFields, namespace: string, view: ReadinessView): Linked;
}

export function childLink({ name, selector = {} }: ChildRule, kind: Kind): ChildLink {
  return name === undefined ? bySelector(selector, kind) : byName(compile(name), kind);
}

function byName(expression: Expression, kind: Kind): ChildLink {
  return {
    reads: selectFrom(kind, {}),
    follow(fields, namespace, view) {
      const name = textOf(expression, fields);
      const child = view.verdict(kind, name) ?? missing(view, kind, name, namespace);
      return { children: [child], serving: [child.serving] };
    },
  };
}

function bySelector(selector: Readonly<Record<string, string>>, kind: Kind): ChildLink {
  const keys = Object.keys(selector);
  const expressions = Object.values(selector).map((text) => compile(text));
  const labels = selectFrom(kind, { metadata: { labels: Object.fromEntries(keys.map((key) => [key, String])) } });
  const matching = defineIndex(labels, ({ metadata }) => {
    const values = keys.map((key) => metadata.labels[key]);
    return values.includes(undefined) ? [] : [JSON.stringify([metadata.namespace, values])];
  });
  return {
    reads: matching,
    follow(fields, namespace, view) {
      const values = expressions.map((expression) => textOf(expression, fields));
      const query = matching(JSON.stringify([kind.namespaced ? namespace : "", values]));
      // Pods that have ended or are on their way out linger beside their replacements.
      const children = view.verdicts(kind, query).results((group) => !["failed", "terminating"].includes(group));
      if (children.length === 0) {
        const wanted = keys.map((key, at) => `${key}=${values[at] ?? ""}`).join(",");
        return { children: [noneMatch(kind, wanted, namespace, view)], serving: [] };
      }
      const serving = kind === Pod ? bareReplicas(view.tally(podStanding, query)) : children.map((one) => one.serving);
      return { children, serving };
    },
  };
}

function noneMatch(kind: Kind, selector: string, namespace: string, view: ReadinessView): Verdict {
  return missing(view, kind, selector, namespace, { message: `no ${kind.kind} has these labels` });
}

function textOf(expression: Expression, fields: ObjectFields): string {
  const value = expression.evaluate(fields);
  if (typeof value === "string") return value;
  throw new ExpressionError("it gives no text");
}
