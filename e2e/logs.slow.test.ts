// The logs of real containers, through a real kubelet.
import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { busybox, startRealNode } from "@muster/testing";
import type { Loose, RealNode } from "@muster/testing";
import { chromium } from "playwright-core";
import { afterAll, beforeAll, describe, expect, it, onTestFinished, vi } from "vitest";
import { textOf } from "./support/browser.js";
import { findChromium } from "./support/chromium.js";
import { killAfterTest, muster, musterJson, startMuster } from "./support/muster.js";
import type { Running } from "./support/muster.js";

const patience = { timeout: 150_000, interval: 250 };
const token = "hf_PLANTEDPLANTEDPLANTEDPLANTED";
const deciding = "OSError: Cannot access gated repo with token *** for heron-70b";
const reading = ["--server", "127.0.0.1:50051"];
const notReading = ["--server", "127.0.0.1:50052"];
const leases = ["--lease-namespace", "default"];
let node: RealNode;
let operator: Running;

function deployment(name: string, script: string) {
  const readinessProbe = { exec: { command: ["false"] } };
  const resources = { limits: { "nvidia.com/gpu": 1 } };
  const containers = [{ name: "main", image: busybox, command: ["sh", "-c", script], readinessProbe, resources }];
  const template = { metadata: { labels: { app: name } }, spec: { containers, terminationGracePeriodSeconds: 1 } };
  const spec = { selector: { matchLabels: { app: name } }, template };
  return { apiVersion: "apps/v1", kind: "Deployment", metadata: { name, namespace: "default" }, spec };
}

/** It runs for long enough to be asked about meanwhile, also on a busy machine. */
const crash = `echo "INFO args: {'hf_token': '${token}'}"; sleep 20; echo '${deciding.replace("***", token)}'
  echo 'RuntimeError: Engine core initialization failed. See root cause above.'; exit 1`;
/** More than `limitBytes` lets through comes before the error. */
const flood = `line=$(seq -s ' ' 1500); for n in $(seq 600); do echo $line; done; echo 'KeyError: the last line'; exit 1`;
const slow = "echo 'Loading safetensors checkpoint shards:  63% Completed | 19/30'; sleep 9999";

async function causeOf(name: string, ...flags: string[]): Promise<Loose> {
  return (await musterJson(["explain", `deploy/${name}`, "-n", "default", ...flags], { on: node })).rootCauses[0];
}

async function containerOf(name: string): Promise<Loose> {
  return JSON.parse(await node.kubectl(["get", "pods", "-l", `app=${name}`, "-o", "json"])).items[0].status
    .containerStatuses[0];
}

describe.runIf(process.platform === "linux")("logs on a real node", { timeout: 540_000 }, () => {
  beforeAll(async () => {
    node = await startRealNode();
    const start = (address: string, ...flags: string[]) =>
      startMuster(["operator", "--workers", "1", "--log-level", "debug", "--listen", address, ...flags], { on: node });
    operator = start(reading[1]!, "--logs", "--http", "127.0.0.1:0", ...leases);
    const other = start(notReading[1]!, "--http", "127.0.0.1:0");
    for (const one of [operator, other]) await vi.waitFor(() => expect(one.stderr()).toContain("listening"), patience);
    await node.apply(deployment("crash", crash), deployment("flood", flood), deployment("slow", slow));
  });
  afterAll(() => node.stop());

  it("quotes the deciding line, masked, all through a crash loop's cycle", async () => {
    await vi.waitFor(async () => expect((await containerOf("crash")).restartCount).toBeGreaterThan(0), patience);
    const seen = new Set<string>();
    const enough = AbortSignal.timeout(360_000);
    while (seen.size < 3 && !enough.aborted) {
      const before = await containerOf("crash");
      for (const cause of await Promise.all([causeOf("crash"), causeOf("crash", ...reading)])) {
        expect(cause.log).toMatchObject({ container: "main", class: "ModelAccessDenied", lines: [deciding] });
      }
      const { state } = await containerOf("crash");
      if (JSON.stringify(state) === JSON.stringify(before.state)) seen.add(Object.keys(state)[0]!);
    }
    expect([...seen].sort()).toEqual(["running", "terminated", "waiting"]);
    expect(operator.stderr()).not.toContain(token);
  });

  it("finds the end of a log that is longer than one answer, and the progress of a slow container", async () => {
    expect((await causeOf("flood")).log.lines).toEqual(["KeyError: the last line"]);
    expect((await causeOf("slow")).log).toMatchObject({ class: "", progress: "loading weights, 63 %" });
  });

  it("quotes it when a wait fails, by cause, and in a dump", async () => {
    const run = (...args: string[]) => muster(args, { on: node });
    const outcomes = [
      await run("wait", "deploy/crash", "-n", "default", "--timeout", "0"),
      await run("status", "deployments", "--by-cause", ...reading),
      await run("dump", "--logs"),
    ];
    expect(outcomes.map(({ stdout }) => stdout.includes(deciding))).toEqual([true, true, true]);
    expect(JSON.stringify(outcomes)).not.toContain(token);
  });

  it("reads none with --no-logs, in an operator without --logs, or without the right", async () => {
    for (const flags of [["--no-logs"], ["--no-logs", ...reading], notReading]) {
      expect(await causeOf("crash", ...flags)).not.toHaveProperty("log");
    }
    const config = JSON.parse(await node.kubectl(["config", "view", "--raw", "-o", "json"]));
    config.users[0].user.as = "alice";
    await writeFile(join(node.directory, "alice"), JSON.stringify(config));
    const asAlice = async (...flags: string[]) => {
      await node.apply(...(await musterJson(["rbac", "--user", "alice", ...flags])).items);
      return causeOf("crash", "--kubeconfig", join(node.directory, "alice"));
    };
    await vi.waitFor(async () => expect((await asAlice()).logNote).toContain("no right to get pods/log"), patience);
    await vi.waitFor(async () => expect((await asAlice("--logs")).log.lines).toEqual([deciding]), patience);
  });

  it("leads to it on the page of muster query, from what is down, and says when that is deleted", async () => {
    const query = startMuster(["query", "--listen", "127.0.0.1:0", "--http", "127.0.0.1:8088", ...leases], {
      on: node,
    });
    killAfterTest(query);
    // The browser runs inside, where the servers are.
    const executablePath = join(node.directory, "browser");
    const words = node.inside(["env", `TMPDIR=${node.directory}`, `HOME=${node.directory}`, await findChromium()]);
    await writeFile(executablePath, `#!/bin/sh\nexec ${words.map((word) => `'${word}'`).join(" ")} "$@"\n`, {
      mode: 0o755,
    });
    const browser = await chromium.launchPersistentContext(join(node.directory, "profile"), { executablePath });
    onTestFinished(() => browser.close());
    const page = await browser.newPage();
    await vi.waitFor(() => expect(query.stderr()).toContain("listening"), patience);
    await page.goto("http://127.0.0.1:8088/?q=deploy/crash");
    await textOf(page, "[role=status]").toEqual(["Live"]);
    await textOf(page, ".causes :is(.class, samp)").toEqual(["ModelAccessDenied", deciding]);
    await textOf(page, ".outages :is(.share, .reasons)").toEqual(["0 of 1 ready", "ModelAccessDenied"]);
    await page.locator(".outages h3 a").click();
    await textOf(page, ".tree .log samp").toEqual([deciding]);
    expect(await page.content()).not.toContain(token);

    await node.kubectl(["delete", "deployment/crash"]);
    await textOf(page, ".absence").toEqual([expect.stringMatching(/^Deleted \d+s ago/)]);
    await page.goto("http://127.0.0.1:8088/?view=gpus");
    await textOf(page, "h1").toEqual([expect.stringMatching(/^16 GPUs: \d+ in use, \d+ free, 0 lost/)]);
  });
});
