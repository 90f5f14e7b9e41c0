import { expect, it } from "vitest";
import { blockedBy, failing } from "../core/findings.js";
import { verdictOn } from "../core/verdict.js";
import type { Verdict } from "../core/verdict.js";
import { CauseIndex } from "./causes.js";
import { explain } from "./explanation.js";
import type { StatusTree } from "./explanation.js";

const place = { cluster: "east" };

function waiting(name: string, ...blockers: Verdict[]) {
  const finding = blockers.length > 0 ? blockedBy(blockers, "Waiting", "waits") : failing("Broken", "broken");
  return verdictOn({ apiVersion: "v1", kind: "Pod", namespace: "serving", name }, finding);
}

function outline(top: Verdict) {
  const lines = (nodes: readonly StatusTree[], indent: string): string[] =>
    nodes.flatMap(({ ref, count, repeated, children }) => [
      `${indent}${ref.name}${count > 1 ? ` ×${count}` : ""}${repeated ? " again" : ""}`,
      ...lines(children, `${indent}  `),
    ]);
  return lines(explain(top, new CauseIndex([top], place), place).children, "");
}

it("shows forty siblings with one fault as one line", () => {
  const pods = Array.from({ length: 40 }, (_, at) => waiting(`pod-${at}`));
  expect(outline(waiting("top", ...pods))).toEqual(["pod-0 ×40"]);
});

it("expands a shared subtree once, also where it was worked out twice", () => {
  const plugin = () => waiting("plugin", waiting("driver"));
  expect(outline(waiting("top", waiting("a", plugin()), waiting("b", plugin())))).toEqual([
    "a",
    "  plugin",
    "    driver",
    "b",
    "  plugin again",
  ]);
});

it("expands an object again if it waits for something else there, and never calls a leaf repeated", () => {
  const leaf = waiting("x");
  const top = waiting("top", waiting("gang", leaf), waiting("gang", leaf, waiting("y")));
  expect(outline(top)).toEqual(["gang", "  x", "gang", "  x", "  y"]);
});

it("grows with the number of objects, and not with the number of ways to them", () => {
  let level = [waiting("root")];
  for (let depth = 0; depth < 12; depth++) {
    const below = level;
    level = ["a", "b"].map((side) => waiting(`${side}-${depth}`, ...below));
  }
  expect(outline(waiting("top", ...level))).toHaveLength(48);
});
