import { execFile } from "node:child_process";
import { join } from "node:path";
import { promisify } from "node:util";
import { startControlPlane, writeKubeconfig } from "@muster/testing";
import { expect, it, onTestFinished } from "vitest";

const node = (args: string[], signal?: AbortSignal) => promisify(execFile)(process.execPath, args, { signal });
const script = join(import.meta.dirname, "../scripts/run.js");

it("runs in quick mode, where the operator and the baseline must both give the right verdicts", async () => {
  const { stdout } = await node([script, "--quick", "medium", "startup", "logs"]);
  expect(stdout).toMatch(/\| Peak resident memory, 200 pods \| \d[\d.]* MB \| informer: \d/);
  expect(stdout).toContain("All verdicts were right.");
});

it("measures fit on pods that others keep out", async () => {
  const { stdout } = await node([script, "--quick", "fit"]);
  expect(stdout).toMatch(/20 full nodes and 80 pending pods.*the sum of each alone/);
});

it("ends the baseline with the cause if one of its first lists fails", async ({ signal }) => {
  // Builds the baseline.
  await node([script, "--help"]);
  const plane = await startControlPlane();
  onTestFinished(() => plane.stop());
  const kubeconfig = await writeKubeconfig([{ ...plane, token: plane.users.alice }]);
  const baseline = join(import.meta.dirname, "../../../dist-bench/informer.js");
  await expect(node([baseline, kubeconfig, plane.name], signal)).rejects.toThrow("is forbidden");
});
