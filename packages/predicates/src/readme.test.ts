import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { expectExampleInReadme } from "../test/readme.js";

it("shows an example that runs", () => expectExampleInReadme(join(import.meta.dirname, "..")));

it("shows the informer example that is tested", () => {
  const [readme, example] = ["README.md", "test/informer-example.ts"].map((file) =>
    readFileSync(new URL(`../${file}`, import.meta.url), "utf8"),
  );
  expect(readme).toContain("```ts\n" + example! + "```");
});
