import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { describe, expect, it, onTestFinished } from "vitest";
import { pluginScript, validatedScript } from "./scripts.js";

/** Runs the script on files in a scratch folder, with stand-ins for `mount` and the plugin. */
function runPlugin(mask: string, ready: string | undefined) {
  const folder = mkdtempSync(join(tmpdir(), "muster-script-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const write = (name: string, text: string) => writeFileSync(join(folder, name), text, { mode: 0o755 });
  if (ready !== undefined) write("driver-ready", ready);
  write("params", "ModifyDeviceFiles: 1\nDeviceFileUID: 1\n");
  write("mount", '#!/bin/sh\necho "mount $1 $3"; cat "$2"');
  write("plugin", '#!/bin/sh\necho "$$ $* $NVIDIA_DRIVER_ROOT $DRIVER_ROOT_CTR_PATH"');
  const script = pluginScript("plugin").replace(/ \/(run\/nvidia\/validations|proc\/driver\/nvidia|tmp)\//g, " ./");
  const env = { PATH: `${folder}:${process.env.PATH}`, LOG_VERBOSITY: "4", MASK_NVIDIA_DRIVER_PARAMS: mask };
  return spawnSync("bash", ["--norc", "-c", script], { cwd: folder, env, encoding: "utf8" });
}

describe("the plugin's script", () => {
  it.each(["", "True"])("exports what the init container found, and becomes the plugin (mask %j)", (mask) => {
    const { pid, stdout } = runPlugin(mask, "NVIDIA_DRIVER_ROOT=/my driver\n\nDRIVER_ROOT_CTR_PATH=/driver-root");
    expect(stdout).toBe(`${pid} -v 4 /my driver /driver-root\n`);
  });

  it("masks the driver's parameters on request", () => {
    expect(runPlugin("true", "").stdout).toMatch(
      /^mount --bind .\/params\nModifyDeviceFiles: 0\nDeviceFileUID: 1\n\d+ -v 4/,
    );
  });

  it("does not start the plugin without the init container's file", () => {
    expect(runPlugin("", undefined)).toMatchObject({ status: 1, stdout: "" });
  });
});

it("has the validator report success and stay until it is told to stop", async () => {
  const shell = spawn("sh", ["-c", validatedScript], { detached: true, stdio: ["ignore", "pipe", "ignore"] });
  const [line] = await once(shell.stdout, "data");
  expect(String(line)).toMatch(/^.+\n$/);
  expect(shell.exitCode).toBeNull();
  process.kill(-shell.pid!, "SIGTERM");
  expect(await once(shell, "exit")).toEqual([0, null]);
});

it("leaves Kubernetes nothing to expand", () => {
  expect(pluginScript("plugin") + validatedScript).not.toMatch(/\$[($]/);
});
