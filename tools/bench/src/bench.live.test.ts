import { execFile } from "node:child_process";
import { join } from "node:path";
import { promisify } from "node:util";
import { expect, it } from "vitest";

it("runs in quick mode, where the operator and the baseline must both give the right verdicts", async () => {
  const script = join(import.meta.dirname, "../scripts/run.js");
  const { stdout } = await promisify(execFile)(process.execPath, [script, "--quick", "medium", "startup"]);
  expect(stdout).toMatch(/\| Peak resident memory, 200 pods \| \d[\d.]* MB \| informer: \d/);
  expect(stdout).toContain("All verdicts were right.");
});
