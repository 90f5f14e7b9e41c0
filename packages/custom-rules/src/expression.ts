import { celEnv, celFunc, CelScalar, isCelError, parse, plan } from "@bufbuild/cel";
import type { CelInput } from "@bufbuild/cel";
import { strings } from "@bufbuild/cel/ext";
import { isRecord, messageOf } from "@muster/predicates";
import { pathsOf } from "./paths.js";
import type { Path } from "./paths.js";
import { nodesOf } from "./syntax.js";
import type { Parsed } from "./syntax.js";

export const limits = {
  characters: 4096,
  /** Turns of all loops together, for one expression on one object. CEL has no other way to repeat itself. */
  steps: 10_000,
} as const;

/** An expression that is wrong whatever the object, or one that fails on a particular object. */
export class ExpressionError extends Error {
  override readonly name = "ExpressionError";
}

export interface Expression {
  readonly paths: readonly Path[];
  /** Takes the object's top-level fields. Throws an `ExpressionError`. */
  evaluate(fields: Readonly<Record<string, unknown>>): unknown;
}

// Evaluation is synchronous, so one counter serves all.
let stepsLeft = 0;
const step = celFunc("takeStep", [CelScalar.DYN], CelScalar.DYN, (goOn) => (stepsLeft-- > 0 ? goOn : false));
const environment = celEnv({ funcs: [...strings, step] });

/** Throws an `ExpressionError` that gives the position. */
export function compile(text: string): Expression {
  if (text.length > limits.characters) throw new ExpressionError(`it is longer than ${limits.characters} characters`);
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
  countSteps(parsed);
  const run = plan(environment, parsed);
  return {
    paths,
    evaluate(fields) {
      stepsLeft = limits.steps;
      const result = run(Object.fromEntries(entriesOf(fields)));
      if (stepsLeft < 0) throw new ExpressionError(`it takes more than ${limits.steps} steps`);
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

/** Makes each loop ask for a step before each turn. */
function countSteps({ expr }: Parsed): void {
  for (const { exprKind: node } of [...nodesOf(expr)]) {
    if (node.case !== "comprehensionExpr" || !node.value.loopCondition) continue;
    const call = parse(`${step.name}()`).expr;
    if (call.exprKind.case === "callExpr") call.exprKind.value.args.push(node.value.loopCondition);
    node.value.loopCondition = call;
  }
}

/** As in Kubernetes, a whole number is an `int`. */
function toCel(value: unknown): CelInput {
  if (Array.isArray(value)) return value.map(toCel);
  if (isRecord(value)) return new Map(entriesOf(value));
  return typeof value === "number" && Number.isSafeInteger(value) ? BigInt(value) : (value as CelInput);
}

function entriesOf(record: Readonly<Record<string, unknown>>): [string, CelInput][] {
  return Object.entries(record).flatMap(([key, value]) =>
    value === undefined || value === null ? [] : [[key, toCel(value)]],
  );
}
