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

it.each([
  ["a,".repeat(120_000) + "a", "at most 65536 characters, not 240001"],
  ["a,".repeat(100) + "a", "at most 100 requirements, not 101"],
])("refuses a selector past its limits (%#)", (selector, message) => {
  expect(() => parseSelector(selector)).toThrow(message);
});

it("takes the longest selectors in a moment, whatever they repeat", () => {
  const began = process.cpuUsage();
  for (const unit of ["a,", "a", " ", "(", "a in (", "a=", "!", "(a),"]) {
    expect(() => parseSelector(`a${unit.repeat(65_000 / unit.length)}?`)).toThrow(SelectorError);
  }
  const matches = parseSelector(`app in (${Array.from({ length: 10_000 }, (_, at) => at).join()},chat)`);
  for (let row = 0; row < 100_000; row++) if (!matches(labels)) expect.unreachable();
  expect(process.cpuUsage(began).user / 1000).toBeLessThan(500);
});
