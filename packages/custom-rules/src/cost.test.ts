import { expect, it } from "vitest";
import { compile } from "./expression.js";

const spec = { items: Array.from({ length: 9000 }, (_, n) => n), text: "a".repeat(100_000) };
const evaluate = (text: string) => compile(text).evaluate({ spec });
/** `step` is applied to `x` this many times. */
const repeated = (start: string, step: string, times = 40) => `[${start}]${`.map(x, ${step})`.repeat(times)}[0]`;

it.each([
  "spec.items.map(n, n + 1)[0] == 1",
  "spec.items.filter(n, n >= 0) == spec.items",
  "spec.items.map(n, n % 2 == 0, [n]).size() == 4500",
  "spec.items.map(n, string(n)).join(',').size() > 9000",
  "spec.items.all(n, n < size(spec.items) && spec.items[n] == n)",
  "spec.items.exists(n, n.absent) || true",
  "[1, 2].map(a, [1, 2].map(b, a * b)) == [[1, 2], [2, 4]] && [1] + [2] == [1, 2]",
  "spec.text.replace('a', 'bc').size() == 200000",
  "'aaa'.replace('a', 'b', 2) + 'ab'.replace('', '-') + 'aa'.replace('a', 'b', 0) == 'bba-a-b-aa'",
  "spec.text.matches('^a+$')",
])("%s is within the limits", (text) => {
  expect(evaluate(text)).toBe(true);
});

it.each([
  `${repeated("[1]", "x + x", 28)}.exists(n, n == 2)`,
  `size(${repeated("'a'", "x + x")}) > 0`,
  `size(${repeated("b'a'", "x + x")}) > 0`,
  `${repeated("1", "[x, x]")} == ${repeated("1", "[x, x]")}`,
  `${repeated("1", "{1: x, 2: x}")} in [${repeated("1", "{1: x, 2: x}")}]`,
  `'%s'.format([${repeated("1", "[x, x]")}]) == ''`,
  "spec.text.replace('a', spec.text) == ''",
  "spec.text.split('').join(spec.text) == ''",
  "spec.text.lastIndexOf(spec.text.substring(50000) + 'b') > 0",
  "spec.text.matches(spec.text)",
  "spec.items.all(n, n in spec.items)",
  "spec.items.all(n, spec.text.upperAscii() != '')",
  "spec.items.all(n, spec.items.exists(m, true))",
])("gives up on too much work, even where an error would be absorbed (%#)", (text) => {
  expect(() => evaluate(`(${text}) || true`)).toThrow("it handles more than 20000000 characters");
});

it("keeps the error of a function, and of a loop that fails on every turn", () => {
  expect(() => evaluate("1 / 0 == 1")).toThrow(/zero/);
  expect(() => evaluate("spec.items.all(n, 1 / 0 == n)")).toThrow(/zero/);
});
