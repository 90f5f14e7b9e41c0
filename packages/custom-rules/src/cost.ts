// The CEL library has no cost limit. This gives it one, by charging for each turn of a loop and each call.
import {
  celEnv,
  celFunc,
  celList,
  celMethod,
  CelScalar,
  isCelError,
  isCelList,
  isCelMap,
  listType,
  parse,
} from "@bufbuild/cel";
import type { CelEnv, CelFunc, CelInput, CelList, CelValue } from "@bufbuild/cel";
import { strings } from "@bufbuild/cel/ext";
import { nodesOf } from "./syntax.js";
import type { Expr } from "./syntax.js";

/** For one expression on one object. Stated in docs/custom-rules.md. */
export const costLimits = {
  /** Turns of all loops together. CEL has no other way to repeat itself. */
  steps: 10_000,
  /** The characters that functions read and make. */
  work: 20_000_000,
} as const;

/** What a call, or an item of a list or map, counts as. */
const itemCost = 10;

// Evaluation is synchronous, so one budget serves all.
const left = { steps: 0, work: 0 };

/** `run` evaluates an expression that `meter` has prepared. CEL absorbs errors, so the budget is checked afterwards. */
export function withinBudget<T>(run: () => T): { result: T } | { exceeded: string } {
  Object.assign(left, costLimits);
  const result = run();
  if (left.work < 0) return { exceeded: `it handles more than ${costLimits.work} characters` };
  return left.steps < 0 ? { exceeded: `it takes more than ${costLimits.steps} steps` } : { result };
}

const outOfBudget = new Error("out of budget");

function charge(work: number): void {
  left.work -= work;
  if (left.work < 0) throw outOfBudget;
}

/** Remembered, since `[x, x]` doubles a value without copying it. */
const sizes = new WeakMap<object, number>();

function sizeOf(value: CelValue | undefined): number {
  if (typeof value === "string" || value instanceof Uint8Array) return value.length;
  if (!isCelList(value) && !isCelMap(value)) return 0;
  const parts = (): CelValue[] => (isCelList(value) ? [...value] : [...value].flat());
  const size = sizes.get(value) ?? parts().reduce<number>((sum, part) => sum + itemCost + sizeOf(part), 0);
  sizes.set(value, size);
  return size;
}

function countOf(value: CelValue | undefined): number {
  return isCelList(value) || isCelMap(value) ? value.size : 0;
}

/** The most that a call may have to do. A method's target comes first. */
function costOf(name: string, operands: readonly CelValue[]): number {
  const [first, second] = operands;
  switch (name) {
    case "size":
      return typeof first === "string" ? first.length : 0;
    case "_==_":
    case "_!=_":
      return Math.min(sizeOf(first), sizeOf(second));
    case "@in":
      return isCelList(second) ? second.size * (itemCost + (countOf(first) > 0 ? sizeOf(first) : 0)) : sizeOf(first);
    case "_+_":
      return isCelList(first) ? itemCost * (countOf(first) + countOf(second)) : sizeOf(first) + sizeOf(second);
    case "join":
      return sizeOf(first) + countOf(first) * sizeOf(second);
    case "matches":
      // Compiling the pattern is as much work as a thousand characters.
      return (1000 + sizeOf(first)) * Math.ceil((1 + sizeOf(second)) / 16);
    case "contains":
    case "indexOf":
    case "lastIndexOf":
    case "replace":
    case "split":
      return sizeOf(first) * Math.ceil((1 + sizeOf(second)) / 16);
    default:
      return operands.reduce<number>((sum, operand) => sum + sizeOf(operand), 0);
  }
}

function metered(func: CelFunc): CelFunc {
  function call(target: CelValue | undefined, args: CelValue[]): CelInput {
    charge(itemCost + costOf(func.name, target === undefined ? args : [target, ...args]));
    const result = func.call(0, target, args);
    if (result === undefined || isCelError(result)) throw result ?? new Error(`${func.name} has no such overload`);
    if (func.name === "split") charge(itemCost * countOf(result));
    return result;
  }
  if (!func.target)
    return celFunc(func.name, func.arguments, func.result, (...args) => call(undefined, args as CelValue[]));
  return celMethod(func.name, func.target, func.arguments, func.result, function (...args) {
    return call(this, args as CelValue[]);
  });
}

/** The library's copies the whole text for each occurrence. */
function replace(this: string, old: string, fresh: string, most = -1n): string {
  const parts = old === "" ? ["", ...Array.from(this), ""] : this.split(old);
  const count = most < 0n ? parts.length - 1 : Math.min(Number(most), parts.length - 1);
  charge(itemCost * parts.length + count * fresh.length);
  return [parts.slice(0, count + 1).join(fresh), ...parts.slice(count + 1)].join(old);
}

const { DYN, INT, STRING } = CelScalar;
const LIST = listType(DYN);
const replacements = [
  celMethod("replace", STRING, [STRING, STRING], STRING, replace),
  celMethod("replace", STRING, [STRING, STRING, INT], STRING, replace),
  // The library's nests its operands, so that reading a long chain of them overflows the stack.
  celFunc("_+_", [LIST, LIST], LIST, (one, other) => [...one, ...other]),
];

/** The items of the lists that `map` and `filter` are building, which nothing else can see yet. */
const building = new WeakMap<CelList, CelInput[]>();

// No expression can name these.
const append = celFunc("@append", [LIST, LIST], LIST, (list, more) => {
  const known = building.get(list);
  const items = known ?? [...list];
  items.push(...more);
  const result = known ? list : celList(items);
  building.set(result, items);
  return result;
});
const turn = celFunc("@turn", [DYN], DYN, (goOn) => (left.steps-- > 0 && left.work >= 0 ? goOn : false));
const range = celFunc("@range", [DYN], DYN, (items) => {
  charge(itemCost * countOf(items));
  return items;
});

const functions = [...celEnv({ funcs: [...strings, ...replacements] }).funcs];
export const environment: CelEnv = celEnv({ funcs: [...functions.map(metered), append, turn, range] });

/** Rewrites the loops of a parsed expression, so that they are charged for. */
export function meter(expr: Expr): void {
  for (const { exprKind: node } of [...nodesOf(expr)]) {
    if (node.case !== "comprehensionExpr") continue;
    const loop = node.value;
    loop.loopCondition &&= callOf(turn, loop.loopCondition);
    loop.iterRange &&= callOf(range, loop.iterRange);
    if (loop.accuInit?.exprKind.case !== "listExpr" || !loop.loopStep) continue;
    // The step is `result + [item]`, or `condition ? result + [item] : result`.
    const step = loop.loopStep.exprKind;
    const adding = step.case === "callExpr" && step.value.function === "_?_:_" ? step.value.args[1]?.exprKind : step;
    if (adding?.case === "callExpr") adding.value.function = append.name;
  }
}

function callOf({ name }: CelFunc, argument: Expr): Expr {
  const call = parse("f()").expr;
  if (call.exprKind.case === "callExpr") Object.assign(call.exprKind.value, { function: name, args: [argument] });
  return call;
}
