import { celList, celMap, isCelError, parse, plan } from "@bufbuild/cel";
import type { CelInput } from "@bufbuild/cel";
import { isRecord, messageOf } from "@muster/predicates";
import { environment, meter, withinBudget } from "./cost.js";
import { pathsOf, wordsOf } from "./paths.js";
import type { Path } from "./paths.js";
import { nodesOf } from "./syntax.js";
import type { Parsed } from "./syntax.js";

const longest = 4096;

/** An expression that is wrong whatever the object, or one that fails on a particular object. */
export class ExpressionError extends Error {
  override readonly name = "ExpressionError";
}

export interface Expression {
  readonly paths: readonly Path[];
  /** The field names and the strings that it mentions. */
  readonly words: readonly string[];
  /** Takes the object's top-level fields. Throws an `ExpressionError`. */
  evaluate(fields: Readonly<Record<string, unknown>>): unknown;
}

/** Throws an `ExpressionError` that gives the position. */
export function compile(text: string): Expression {
  if (text.length > longest) throw new ExpressionError(`it is longer than ${longest} characters`);
  const parsed = parseText(text);
  for (const { id, exprKind: node } of nodesOf(parsed.expr)) {
    // Operators are calls too, with names that no function can have.
    if (
      node.case !== "callExpr" ||
      !/^[a-z]\w*$/i.test(node.value.function) ||
      environment.funcs.find(node.value.function)
    )
      continue;
    throw new ExpressionError(
      `${positionIn(text, parsed.sourceInfo?.positions[String(id)])}: there is no function ${node.value.function}`,
    );
  }
  const paths = pathsOf(parsed.expr);
  const words = wordsOf(parsed.expr);
  meter(parsed.expr);
  const run = plan(environment, parsed);
  return {
    paths,
    words,
    evaluate(fields) {
      const outcome = withinBudget(() => run(Object.fromEntries(entriesOf(fields))));
      if ("exceeded" in outcome) throw new ExpressionError(outcome.exceeded);
      const { result } = outcome;
      if (!isCelError(result)) return result;
      const missing = paths.find(([name]) => fields[name] === undefined);
      throw new ExpressionError(
        missing && result.message === "unresolved attribute" ? `the object has no ${missing[0]}` : result.message,
      );
    },
  };
}

function parseText(text: string): Parsed {
  try {
    return parse(text);
  } catch (cause) {
    if (cause instanceof RangeError) throw new ExpressionError("it is nested too deeply", { cause });
    const message = messageOf(cause);
    throw new ExpressionError(message.replace(/^<input>:(\d+):(\d+)/, "line $1, column $2"), { cause });
  }
}

function positionIn(text: string, offset = 0): string {
  const lines = text.slice(0, offset).split("\n");
  return `line ${lines.length}, column ${(lines.at(-1)?.length ?? 0) + 1}`;
}

/** As in Kubernetes, a whole number is an `int`. */
function toCel(value: unknown): CelInput {
  if (Array.isArray(value)) return celList(value.map(toCel));
  if (isRecord(value)) return celMap(new Map(entriesOf(value)));
  return typeof value === "number" && Number.isSafeInteger(value) ? BigInt(value) : (value as CelInput);
}

function entriesOf(record: Readonly<Record<string, unknown>>): [string, CelInput][] {
  return Object.entries(record).flatMap(([key, value]) =>
    value === undefined || value === null ? [] : [[key, toCel(value)]],
  );
}
