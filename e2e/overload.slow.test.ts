// What the operator says when it cannot keep up with a real API server, or that server not with it.
import { setTimeout as sleep } from "node:timers/promises";
import { load, startControlPlane, startRelay, writeKubeconfig } from "@muster/testing";
import type { ApiObject, ControlPlane } from "@muster/testing";
import { afterAll, beforeAll, expect, it, onTestFinished } from "vitest";
import { crashing } from "../packages/readiness/test/build.js";
import { objectsOf } from "../packages/readiness/test/cases.js";
import { startFrontEnd } from "./support/front-end.js";
import { createNamespace } from "./support/managing.js";
import { installModels, model, writeModelRules } from "./support/models.js";
import { killAfterTest, muster, startServer } from "./support/muster.js";
import type { Operator } from "./support/muster.js";

let plane: ControlPlane;
let leader: ApiObject;
let set: { namespace: string; name: string };
beforeAll(async () => {
  plane = await startControlPlane();
  const objects = await load(plane, objectsOf("kueue-lws/healthy"));
  const { namespace = "", name } = objects.find(({ kind }) => kind === "LeaderWorkerSet")!.metadata;
  set = { namespace, name };
  leader = objects.find(({ kind, metadata }) => kind === "Pod" && metadata.name === `${name}-0`)!;
});
afterAll(() => plane.stop());

async function start(command: "operator" | "query", ...args: string[]) {
  const server = await startServer(command, args);
  killAfterTest(server);
  return server;
}

async function operatorAt(server: string, ...args: string[]) {
  return start("operator", "--kubeconfig", await writeKubeconfig([{ ...plane, server }]), ...args);
}

const crash = () => plane.client.patchStatus(leader, crashing.status);
const mend = () => plane.client.patchStatus(leader, leader.status);

function stateAt({ client }: Operator) {
  return client.getStatus({ kind: "lws", ...set }).then(
    ({ state }) => state,
    () => "no answer",
  );
}

it("measures a watch that lags on a slow link, stops saying ready, and recovers", async () => {
  await createNamespace(plane, "noise");
  const noisy = await plane.client.create({
    apiVersion: "v1",
    kind: "Pod",
    metadata: { name: "noisy", namespace: "noise", annotations: { padding: "x".repeat(24_000) } },
    spec: { containers: [{ name: "main", image: "none" }] },
  });
  const link = await startRelay(plane.server);
  onTestFinished(() => link.stop());
  const operator = await operatorAt(link.address);
  await expect.poll(() => stateAt(operator)).toBe("ready");

  // However slowly this machine writes, the link takes 20 s for what has been written. Heartbeats still get through.
  link.slow({ bytesPerSecond: 250_000 });
  const write = (at: number) => plane.client.mergePatch(noisy, { metadata: { annotations: { at: String(at) } } });
  const quiet = new AbortController();
  onTestFinished(() => quiet.abort());
  for (let at = 0; at < 200; at++) await write(at);
  const noise = (async () => {
    for (let at = 0; !quiet.signal.aborted; at++) await Promise.all([write(at), sleep(40)]);
  })();
  await crash();
  const crashedAt = performance.now();
  const waiting = muster([
    "wait",
    `lws/${set.name}`,
    "-n",
    set.namespace,
    "--server",
    operator.address,
    "--timeout=12s",
  ]);

  await expect.poll(() => stateAt(operator), { timeout: 100_000 }).not.toBe("ready");
  const staleMs = performance.now() - crashedAt;
  await expect.poll(async () => (await operator.client.listClusters())[0]?.lagSeconds).toBeGreaterThan(9);
  const metrics = await (await fetch(`http://${operator.httpAddress}/metrics`)).text();
  expect(metrics).toMatch(/^muster_watch_lag_seconds\{.*kind="Pod".*\} [1-9]/m);
  expect(staleMs).toBeLessThan(15_000);
  expect((await waiting).code).toBe(1);

  quiet.abort();
  await noise;
  link.slow({});
  await expect.poll(() => stateAt(operator)).toBe("failing");
  await expect.poll(() => operator.client.listClusters()).toMatchObject([{ state: "synced", lagSeconds: 0 }]);
});

it("answers no call that queued up during a pause from what it knew before, nor does a query service", async () => {
  const hub = ["--hub-kubeconfig", plane.kubeconfigPath, "--lease-namespace", "default"];
  const operator = await operatorAt(plane.server, ...hub, "--lease-duration", "60s");
  const query = await start("query", ...hub);
  async function firstWatched({ client }: Operator) {
    try {
      for await (const event of client.watchStatuses({}))
        return event.type === "status" ? event.status.state : "nothing";
    } catch {
      return "no answer";
    }
  }
  // Equal watches are shared, so a new one could start from the state of these.
  for (const { client } of [operator, query]) await client.watchStatuses({})[Symbol.asyncIterator]().next();

  for (const [paused, asked] of [
    [[operator], operator],
    [[operator], query],
    [[query], query],
    [[operator, query], query],
  ] as const) {
    await mend();
    await expect.poll(() => stateAt(query)).toBe("ready");
    await expect.poll(() => asked.client.listStatuses({})).toMatchObject({ unsynced: [] });
    for (const { pid } of paused) process.kill(pid, "SIGSTOP");
    await crash();
    await sleep(9000);
    const listed = Array.from({ length: 5 }, () =>
      asked.client.listStatuses({ name: set.name }).then(
        ({ items }) => items.map(({ state }) => state),
        () => [],
      ),
    );
    const got = [stateAt(asked), firstWatched(asked)];
    await sleep(500);
    for (const { pid } of paused) process.kill(pid, "SIGCONT");
    expect.soft((await Promise.all([...got, ...listed])).flat()).not.toContain("ready");
    await expect.poll(() => stateAt(asked)).toBe("failing");
  }
}, 240_000);

it("keeps its watches through a 429 on the heartbeat, and waits as it is told", async () => {
  const frontEnd = await startFrontEnd(plane);
  onTestFinished(() => frontEnd.stop());
  const operator = await operatorAt(frontEnd.server);
  await expect.poll(() => operator.client.listClusters()).toMatchObject([{ state: "synced" }]);
  const lists = () => frontEnd.requests.map(({ url }) => url).filter((url) => url.includes("limit="));
  const listed = lists();

  const refusedAt = await frontEnd.throttleOnce("muster-heartbeat", 10);
  const later = () => frontEnd.requests.filter(({ url, at }) => at > refusedAt && url.includes("muster-heartbeat"));
  await expect.poll(() => later().length).toBeGreaterThan(1);
  // Only repeats count: the first list of CRDs may come before or after the sync.
  const since = lists().slice(listed.length);
  expect(since.filter((url) => listed.includes(url))).toEqual([]);
  expect(later()[0]!.at - refusedAt).toBeGreaterThan(9900);
  expect(operator.logs().filter(({ level }) => level === "warn")).toEqual([]);
});

it("reads a list page that is larger than its worker's heap", async () => {
  await installModels(plane);
  for (let at = 0; at < 100; at++)
    await plane.client.create({ ...model(`m${at}`), spec: { x: "x".repeat(1_100_000) } });
  const operator = await operatorAt(plane.server, "--worker-heap", "64", "--config", await writeModelRules(plane));
  const models = async () => (await operator.client.listStatuses({ kind: "Model" })).items.length;
  await expect.poll(models).toBe(100);
  expect(operator.stderr()).not.toContain("worker died");
});
