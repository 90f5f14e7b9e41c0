import { expect, it } from "vitest";
import { parseSelector, SelectorError } from "./label-selector.js";

const labels = { app: "chat", "nvidia.com/gpu.count": "8", empty: "" };

it.each([
  ["", true],
  ["app=chat", true],
  [" app == chat , empty= ", true],
  ["app=chat,app=other", false],
  ["app!=chat", false],
  ["absent!=chat", true],
  ["app in (a, chat),empty", true],
  ["app notin (a,chat)", false],
  ["absent notin (a)", true],
  ["!absent", true],
  ["!app", false],
  ["constructor", false],
  ["nvidia.com/gpu.count>4", true],
  ["nvidia.com/gpu.count<8", false],
  ["app>4", false],
])("%j gives %s", (selector, matches) => {
  expect(parseSelector(selector)(labels)).toBe(matches);
});

it.each(["app=chat,", "=chat", "app in chat", "app>many", "app: chat"])("refuses %j", (selector) => {
  expect(() => parseSelector(selector)).toThrow(SelectorError);
});
