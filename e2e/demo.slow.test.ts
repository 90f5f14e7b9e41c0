import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtemp, readdir, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, it, onTestFinished, vi } from "vitest";
import { distFolder } from "./support/muster.js";
import { repository } from "./support/programs.js";

function signalGroup(leader: number, signal: NodeJS.Signals | 0) {
  try {
    return process.kill(-leader, signal);
  } catch {
    return false;
  }
}

it("plays its story, and leaves no file or process behind after Ctrl-C", { timeout: 300_000 }, async () => {
  const scratch = await mkdtemp(join(tmpdir(), "muster-demo-"));
  const env = { ...process.env, TMPDIR: scratch, MUSTER_DIST: distFolder };
  // In a process group of its own, as in a terminal.
  const demo = spawn(process.execPath, ["tools/demo/scripts/run.js"], { cwd: repository, env, detached: true });
  const ended = once(demo, "close");
  onTestFinished(async () => {
    signalGroup(demo.pid!, "SIGKILL");
    await rm(scratch, { recursive: true, force: true });
  });
  let printed = "";
  for (const stream of [demo.stdout, demo.stderr]) stream.on("data", (text) => (printed += String(text)));

  const isOver = () => printed.includes("All is ready again") || demo.exitCode !== null || demo.signalCode !== null;
  await vi.waitFor(() => expect(isOver(), printed).toBe(true), 280_000);
  const [, rollout, crash] = printed.split(/^(?:A new model image|The GPU driver crashes|The driver recovers).*$/m);
  expect(printed).toContain("All is ready again");
  expect(rollout).toMatch(/eu-west.*llama.*progressing/);
  expect(crash).toMatch(/Pod\/nvidia-driver-daemonset-.*CrashLoopBackOff[^]*root cause/);
  expect(await readdir(scratch)).not.toEqual([]);

  signalGroup(demo.pid!, "SIGINT");

  expect(await ended).toEqual([0, null]);
  expect(await readdir(scratch)).toEqual([]);
  expect(signalGroup(demo.pid!, 0)).toBe(false);
});
