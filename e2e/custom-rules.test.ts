// A CRD that is installed after the start is judged by a custom rule, and its objects get a history.
import { startControlPlane } from "@muster/testing";
import type { ControlPlane } from "@muster/testing";
import { afterAll, beforeAll, expect, it, vi } from "vitest";
import { startCollector } from "./support/collector.js";
import type { Collector } from "./support/collector.js";
import { installModels, model, modelRules, writeModelRules } from "./support/models.js";
import { muster, musterJson, startOperator } from "./support/muster.js";
import type { Operator } from "./support/muster.js";

let plane: ControlPlane;
let collector: Collector;
let operator: Operator;
let live: string[];

beforeAll(async () => {
  [plane, collector] = await Promise.all([startControlPlane(), startCollector()]);
  live = ["--kubeconfig", plane.kubeconfigPath, "--config", await writeModelRules(plane)];
  operator = await startOperator(live, { env: collector.env });
  const isInSync = async () => (await operator.client.listStatuses({})).unsynced.length === 0;
  await vi.waitUntil(isInSync, { timeout: 60_000 });
  await installModels(plane);
});

afterAll(async () => {
  await operator.kill();
  await Promise.all([plane.stop(), collector.stop()]);
});

const historyOf = (name: string) => operator.client.getHistory({ kind: "model", name });

it("follows an object from the queue to ready, and tells where the time went", async () => {
  const { client } = plane;
  const reaches = (phase: string | undefined) =>
    expect.poll(async () => (await historyOf("llama")).transitions.at(-1)?.phase).toBe(phase);
  const { metadata } = await client.create(model("llama"));
  await reaches("other");
  await client.create({
    apiVersion: "v1",
    kind: "ServiceAccount",
    metadata: { name: "default", namespace: "default" },
  });
  const owner = { apiVersion: "example.com/v1", kind: "Model", name: "llama", uid: metadata.uid, controller: true };
  const pod = await client.create({
    apiVersion: "v1",
    kind: "Pod",
    metadata: { name: "server", namespace: "default", ownerReferences: [owner] },
    spec: { schedulingGates: [{ name: "example.com/queue" }], containers: [{ name: "main", image: "server" }] },
  });
  await reaches("queued");
  // A briefer step would be dropped.
  await expect
    .poll(async () => (await historyOf("llama")).recovery?.phases.find(({ phase }) => phase === "queued")?.seconds)
    .toBeGreaterThan(1);
  await client.mergePatch(pod, { spec: { schedulingGates: null } });
  await reaches("scheduling");
  const container = { name: "main", image: "server", imageID: "", ready: false, restartCount: 0 };
  await client.patchStatus(pod, {
    containerStatuses: [{ ...container, state: { waiting: { reason: "ContainerCreating" } } }],
  });
  await reaches("pulling");
  await client.patchStatus(pod, { containerStatuses: [{ ...container, state: { running: {} } }] });
  await reaches("starting");
  expect((await operator.client.explain({ kind: "modelae", name: "llama" })).rootCauses).toMatchObject([
    { ref: { kind: "Pod", name: "server" } },
  ]);
  await client.patchStatus(pod, { conditions: [{ type: "Ready", status: "True" }] });
  await reaches("other");
  await client.patchStatus(model("llama"), { phase: "Serving", note: "all shards loaded" });
  await reaches(undefined);

  const { stdout } = await muster(["history", "model/llama", "--server", operator.address]);
  expect(stdout).toMatch(/^Last time to ready: \S+ \(queued .*, scheduling .*, pulling .*, starting .*, other .*\)$/m);
  expect(stdout).toMatch(/◐ progressing .* queued +Pod\/server: held by scheduling gate example.com\/queue\n/);
  expect(stdout).toMatch(/✓ ready .* all shards loaded\n$/);
  await expect.poll(() => collector.logRecords).toHaveLength(7);
  expect(collector.logRecords[1]).toMatchObject({
    "muster.object": "Model/llama",
    "muster.previous_state": "progressing",
    "muster.phase": "queued",
    "muster.cause.object": "Pod/server",
  });
  await expect(operator.client.getHistory({ kind: "pod", name: "server" })).rejects.toMatchObject({
    code: "invalid-argument",
  });
});

it("marks an object that flaps, and remembers that it was deleted and made again", async () => {
  await plane.client.create(model("moody"));
  for (const phase of ["Serving", "Broken", "Serving", "Broken", "Serving", "Broken"]) {
    await plane.client.patchStatus(model("moody"), { phase });
    await expect.poll(() => historyOf("moody")).toMatchObject({ state: phase === "Broken" ? "failing" : "ready" });
  }
  expect((await muster(["status", "--server", operator.address])).stdout).toMatch(
    /Model\/moody +✗ failing \(flapping\)/,
  );
  const metrics = await (await fetch(`http://${operator.httpAddress}/metrics`)).text();
  expect(metrics).toMatch(/^muster_objects\{cluster="test",kind="Model",state="failing".*\} 1$/m);

  await plane.client.delete(model("moody"));
  await expect.poll(() => historyOf("moody")).toHaveProperty("deletedAt");
  const server = ["--server", operator.address];
  expect((await muster(["history", "model/moody", ...server])).stdout).toMatch(/Model\/moody +deleted \S+ ago\n/);
  expect((await muster(["explain", "model/moody", ...server])).stderr).toMatch(/"moody": it was deleted at \d{4}-/);
  await plane.client.create(model("moody"));
  await expect.poll(async () => (await historyOf("moody")).transitions.at(-1)?.event).toBe("recreated");
  expect((await historyOf("moody")).flapping).toBeUndefined();
  const { stdout, stderr } = await muster(["history", "--since", "1h", ...server]);
  expect(stdout).toMatch(
    /Model\/llama +progressing +✓ ready [^]*Model\/moody +\w+ +↓ deleted .*\n.* made again; .*\n$/,
  );
  expect(stderr).toContain("the record of cluster test starts at");
});

it("applies to every command, and to a dump, which keeps no text that the rule does not need", async () => {
  await plane.client.create({
    ...model("templated"),
    spec: { env: [{ name: "TOKEN", value: "planted-secret" }], args: ["planted-secret"], database: "planted-secret" },
  });
  const config = [
    "--config",
    await writeModelRules(plane, `${modelRules}    inProgress: size(spec) > 0 && has(spec.env)\n`),
  ];
  const dump = await muster(["dump", ...live, ...config]);
  expect(dump.stdout).toContain("TOKEN");
  expect(dump.stdout).not.toContain("planted-secret");
  const answers = await Promise.all([
    musterJson(["explain", "model/templated", ...live, ...config]),
    musterJson(["explain", "model/templated", "-f", "-", ...config], { stdin: dump.stdout }),
  ]);
  expect(answers).toMatchObject([{ reason: "InProgress" }, { reason: "InProgress" }]);
});

it("refuses a broken expression at the start", async () => {
  const config = await writeModelRules(plane, modelRules.replace("== 'Serving'", "= 'Serving'"));
  expect(await muster(["operator", ...live, "--config", config])).toMatchObject({
    code: 2,
    stderr: expect.stringMatching(
      /^error: .*\.yaml:5: rules\[0\]\.current: in the rule for Model, line 1, column 35: .*\n$/,
    ),
  });
});
