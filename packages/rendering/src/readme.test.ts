import { readFileSync } from "node:fs";
import { runInNewContext } from "node:vm";
import { expect, it } from "vitest";
import * as library from "./index.js";

it("prints what the README says that its example prints", () => {
  const readme = readFileSync(new URL("../README.md", import.meta.url), "utf8");
  const [, example, output] = /```js\n(.+?)```\s+```text\n(.+?)```/s.exec(readme)!;
  let printed = "";
  const console = { log: (line: string) => (printed += `${line}\n`) };

  runInNewContext(example.replace(/^import (.+) from "@muster\/rendering"/, "const $1 = library"), {
    library,
    console,
  });

  expect(printed).toBe(output);
});
