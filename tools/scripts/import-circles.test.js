import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { Linter } from "eslint";
import { expect, it, onTestFinished } from "vitest";
import { noImportCircles } from "./import-circles.js";

function lint(files) {
  const cwd = mkdtempSync(join(tmpdir(), "muster-circles-"));
  onTestFinished(() => rmSync(cwd, { recursive: true }));
  for (const [name, text] of Object.entries(files)) writeFileSync(join(cwd, name), text);
  const config = { plugins: { own: { rules: { noImportCircles } } }, rules: { "own/noImportCircles": "error" } };
  return new Linter({ cwd })
    .verify(files["a.js"], config, join(cwd, "a.js"))
    .map(({ line, message }) => [line, message]);
}

it("finds a circle through a type, a re-export and a late import", () => {
  expect(
    lint({
      "a.js": 'import "./leaf.js";\nimport "./b.js";',
      "b.ts": 'import "./leaf.js"; import type { C } from "./c.js";',
      "c.tsx": 'export * from "./d.js";',
      "d.ts": 'await import("./a.js");',
      "leaf.ts": "",
    }),
  ).toEqual([[2, "Imports go round in a circle: a.js → b.ts → c.tsx → d.ts → a.js"]]);
});

it("leaves alone a file that only leads to a circle", () => {
  expect(lint({ "a.js": 'import "./b.js";', "b.ts": 'import "./c.js";', "c.ts": 'import "./b.js";' })).toEqual([]);
});
