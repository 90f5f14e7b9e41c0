import { join } from "node:path";
import { expect, it } from "vitest";
import { breaksBetween } from "./api-breaks.js";

const released = `
  export function evaluate(objects: readonly string[], options?: Options): Status[];
  export interface Options { readonly kind?: string; readonly window?: { from: number; to?: number } }
  export interface Status extends Base { readonly state: State }
  interface Base { readonly name: string }
  export type State = "ready" | "failing";
  export class Tally<T> { constructor(first: T); count(key: T): number }
  export const states: readonly ["ready", "failing"];
`;

function breaksAfter(...edits) {
  const current = edits.reduce((text, [from, to]) => {
    expect(text).toContain(from);
    return text.replaceAll(from, to);
  }, released);
  return breaksBetween(released, current, join(import.meta.dirname, "report.d.ts"));
}

it("passes additions, and a new name for what is not exported", () => {
  const breaks = breaksAfter(
    ["options?: Options)", "options?: Options, now?: Date)"],
    ["readonly string[]", "Iterable<unknown>"],
    ["to?: number", "to?: number; step?: number"],
    ["state: State", "state: State; readonly serving: number"],
    ['| "failing"', '| "failing" | "unknown"; export type Other = 1'],
    ['"failing"]', '"failing", "unknown"]'],
    ["count(", "clear(): void; count("],
    ["Base", "Named"],
    ["export interface Options", "export { Settings as Options }; interface Settings"],
  );
  expect(breaks).toEqual([]);
});

it("names each removal and change", () => {
  const breaks = breaksAfter(
    ["options?: Options", "options: Options"],
    ["kind?: string", "kind: string"],
    ["; to?: number", ""],
    ["name: string", "name?: string"],
    [' | "failing"', ""],
    ["(key: T): number", "(key: T): string"],
    ["export const states", "const states"],
  );
  expect(breaks.map((text) => text.split(" ")[0]).sort()).toEqual([
    "Base.name",
    "Options.kind",
    "Options.window",
    "State",
    "Tally",
    "Tally.count",
    "evaluate",
    "states",
  ]);
});
