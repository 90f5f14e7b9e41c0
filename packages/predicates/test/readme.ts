import { readFileSync } from "node:fs";
import { join } from "node:path";
import { format } from "node:util";
import { expect, vi } from "vitest";

/** A package's README must show its `test/example.ts`, and what that prints. */
export async function expectExampleInReadme(folder: string) {
  const example = join(folder, "test/example.ts");
  const printed: string[] = [];
  const log = vi.spyOn(console, "log").mockImplementation((...parts) => printed.push(format(...parts)));
  try {
    await import(example);
  } finally {
    log.mockRestore();
  }
  const readme = readFileSync(join(folder, "README.md"), "utf8");
  expect(readme).toContain("```ts\n" + readFileSync(example, "utf8") + "```");
  expect(readme).toContain("```text\n" + printed.join("\n") + "\n```");
}
