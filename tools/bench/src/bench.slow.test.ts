import { execFile } from "node:child_process";
import { join } from "node:path";
import { promisify } from "node:util";
import { expect, it } from "vitest";

const node = (args: string[]) => promisify(execFile)(process.execPath, args);
const script = join(import.meta.dirname, "../scripts/run.js");

it("runs in quick mode, where the operator must give the right verdicts", async () => {
  const { stdout } = await node([script, "--quick", "--no-go", "medium", "startup", "logs"]);
  expect(stdout).toMatch(/\| Peak resident memory, 400 pods \| \d[\d.]* MB/);
  expect(stdout).toContain("All verdicts were right.");
});

it("measures fit on pods that others keep out", async () => {
  const { stdout } = await node([script, "--quick", "fit"]);
  expect(stdout).toMatch(/20 full nodes and 80 pending pods.*the sum of each alone/);
});
