// The operator as a library, so that its clusters can be changed at will and its workers made to fail.
import { join } from "node:path";
import { BroadcastChannel } from "node:worker_threads";
import type { Filter, Fleet, WatchEvent } from "@muster/api";
import { readOnly } from "@muster/controllers/settings";
import { createOperator } from "@muster/operator";
import type { ClusterSpec, OperatorOptions } from "@muster/operator";
import { startControlPlane } from "@muster/testing";
import type { ControlPlane } from "@muster/testing";
import { afterAll, beforeAll, describe, expect, it, onTestFinished } from "vitest";
import { loadGraph } from "./support/graph.js";
import type { Graph } from "./support/graph.js";
import { distFolder, killAfterTest, startOperator } from "./support/muster.js";

let plane: ControlPlane;
let graph: Graph;
beforeAll(async () => {
  process.env.MUSTER_WORKER = join(distFolder, "worker.mjs");
  plane = await startControlPlane({ audit: true });
  graph = await loadGraph(plane, "serving");
});
afterAll(() => plane.stop());

function spec(name: string, labels = {}, token = plane.token): ClusterSpec {
  const access = {
    name,
    server: plane.server,
    certificateAuthority: { text: plane.ca },
    user: { token: { text: token } },
  };
  return { type: "live", access, policy: readOnly, labels };
}

async function start(clusters: ClusterSpec[], options: Partial<OperatorOptions> = {}) {
  const errors: [string, object][] = [];
  const ignore = () => undefined;
  const operator = createOperator({
    clusters,
    workers: 2,
    workerFile: new URL("support/faulty-worker.js", import.meta.url),
    logLevel: "silent",
    logger: { debug: ignore, info: ignore, warn: ignore, error: (fields, message) => errors.push([message, fields]) },
    ...options,
  });
  onTestFinished(() => operator.stop());
  await operator.start();
  const metric = async (name: string) =>
    Object.fromEntries(
      [...(await operator.metrics()).matchAll(new RegExp(`^${name}\\{(.*?)(?:,otel_.*)?\\} (\\S+)`, "gm"))].map(
        ([, labels, value]) => [labels, Number(value)],
      ),
    );
  return { ...operator, errors, metric };
}

/** What a client of a watch knows, and the states that each cluster's graph has gone through. */
function follow(fleet: Fleet, filter: Filter = {}) {
  const stop = new AbortController();
  onTestFinished(() => stop.abort());
  const now: { states: Record<string, string>; unsynced?: readonly string[] } = { states: {} };
  const told: Record<string, string[]> = {};
  function take(event: WatchEvent) {
    if (event.type === "synced") return void (now.unsynced = event.unsynced);
    const [{ cluster }, state] =
      event.type === "status" ? [event.status.ref, event.status.state] : [event.ref, "removed"];
    if (told[cluster]?.at(-1) !== state) (told[cluster] ??= []).push(state);
    now.states = Object.fromEntries(
      Object.entries({ ...now.states, [cluster]: state }).filter(([, one]) => one !== "removed"),
    );
  }
  void (async () => {
    for await (const event of fleet.watchStatuses(filter, { signal: stop.signal })) take(event);
  })().catch(() => undefined);
  const allReady = (clusters: string[], unsynced: string[] = []) =>
    expect.poll(() => now).toEqual({ states: Object.fromEntries(clusters.map((name) => [name, "ready"])), unsynced });
  return { told, allReady };
}

describe("a worker", () => {
  it("that throws, hangs or runs out of memory costs only its own clusters, and only for a while", async () => {
    const faults = new BroadcastChannel("faults");
    onTestFinished(() => faults.close());
    const names = ["a", "b", "c", "d"];
    const { fleet, metric, errors } = await start(
      names.map((name) => spec(name)),
      { workers: 4, heapMiB: 128 },
    );
    const { told, allReady } = follow(fleet);
    await allReady(names);

    faults.postMessage({ cluster: "a", fault: "throws" });
    faults.postMessage({ cluster: "b", fault: "hangs" });
    faults.postMessage({ cluster: "c", fault: "runs out of memory" });
    const recovered = ["ready", "unknown", "ready"];
    await expect.poll(() => told).toEqual({ a: recovered, b: recovered, c: recovered, d: ["ready"] });
    expect(Object.values(await metric("muster_worker_clusters"))).toEqual([1, 1, 1, 1]);
    for (const cause of ["planted", "has not answered for 10 s", "out of memory"]) {
      expect(JSON.stringify(errors)).toContain(cause);
    }
  });

  it("that hangs does not hold up the other clusters' causes, plans and pods", async () => {
    const faults = new BroadcastChannel("faults");
    onTestFinished(() => faults.close());
    const { fleet, errors } = await start([spec("a"), spec("b")]);
    await follow(fleet).allReady(["a", "b"]);

    faults.postMessage({ cluster: "b", fault: "hangs" });
    await expect.poll(async () => (await fleet.listCauses({})).unsynced).toEqual(["b"]);
    const pods = await fleet.listStatuses({ kind: "Pod" });
    expect([pods.unsynced, pods.items[0]?.ref.cluster]).toEqual([["b"], "a"]);
    expect((await fleet.plan({ controllers: ["dgd-status"] })).unsynced).toEqual(["b"]);
    expect(errors).toEqual([]);
  });

  it("is kept apart from a cluster that keeps killing it", async () => {
    const specs = ["a", "b", "c", "d"].map((name) => spec(name));
    const operator = await start(specs);
    const { told, allReady } = follow(operator.fleet);
    await allReady(["a", "b", "c", "d"]);
    operator.setClusters([...specs, spec("poison")]);
    await expect
      .poll(() => operator.errors)
      .toContainEqual([expect.stringContaining("is isolated"), { cluster: "poison" }]);
    await allReady(["a", "b", "c", "d"], ["poison"]);
    expect([told.a?.includes("unknown"), told.b, told.d]).toEqual([true, ["ready"], ["ready"]]);
  });
});

describe("clusters", () => {
  it("join, leave and change their labels under open watches", async () => {
    const operator = await start([spec("a", { tier: "prod" })], { workers: 1 });
    const all = follow(operator.fleet);
    const prod = follow(operator.fleet, { clusterSelector: "tier=prod", kind: "dgd" });
    const named = follow(operator.fleet, { clusters: ["a"] });
    await Promise.all([all.allReady(["a"]), prod.allReady(["a"]), named.allReady(["a"])]);

    operator.setClusters([spec("a", { tier: "prod" }), spec("b", { tier: "test" })]);
    await Promise.all([all.allReady(["a", "b"]), prod.allReady(["a"])]);
    operator.setClusters([spec("a", { tier: "test" }), spec("b", { tier: "prod" })]);
    await prod.allReady(["b"]);
    expect((await operator.fleet.listStatuses({ clusterSelector: "tier!=prod" })).items).toMatchObject([
      { ref: { cluster: "a" } },
    ]);

    operator.setClusters([spec("b", { tier: "prod" })]);
    await Promise.all([all.allReady(["b"]), named.allReady([], ["a"])]);
    expect(all.told).toEqual({ a: ["ready", "removed"], b: ["ready"] });
    expect(await operator.metrics()).not.toContain('cluster="a"');

    operator.setClusters([spec("a"), spec("b")]);
    await named.allReady(["a"]);
  });

  it("take new credentials without a gap", async () => {
    await plane.kubectl(["create", "clusterrolebinding", "alice", "--clusterrole=cluster-admin", "--user=alice"]);
    const operator = await start([spec("a")]);
    const { told, allReady } = follow(operator.fleet);
    await allReady(["a"]);
    operator.setClusters([spec("a", {}, plane.users.alice)]);
    await expect.poll(async () => (await plane.auditLog()).some(({ user }) => user.username === "alice")).toBe(true);
    expect(told).toEqual({ a: ["ready"] });
  });

  it("show their last contact and missing permissions, and count their events", async () => {
    const operator = await start([spec("a"), spec("denied", {}, plane.users.bob)], { workers: 1 });
    await expect
      .poll(() => operator.fleet.listClusters())
      .toMatchObject([
        {
          name: "a",
          state: "synced",
          server: plane.server,
          lastContact: expect.stringMatching(/Z$/),
          missingPermissions: [],
        },
        {
          name: "denied",
          state: "degraded",
          missingPermissions: expect.arrayContaining(["pods", "podcliques.grove.io"]),
        },
      ]);
    expect(await operator.metric("muster_objects")).toEqual({
      'cluster="a",kind="DynamoGraphDeployment",state="ready"': 1,
    });
    expect(await operator.metric("muster_cluster_synced")).toEqual({ 'cluster="a"': 1, 'cluster="denied"': 0 });

    const reconciles = async () => (await operator.metric("muster_reconcile_duration_seconds_count"))['worker="0"']!;
    const before = await reconciles();
    await plane.client.mergePatch(graph.clique, { metadata: { annotations: { unread: "1" } } });
    await plane.client.patchStatus(graph.clique, { updatedReplicas: 0 });
    await expect.poll(() => operator.metric("muster_events_total")).toMatchObject({ 'cluster="a"': 2 });
    expect(await operator.metric("muster_filtered_events_total")).toMatchObject({ 'cluster="a"': 1 });
    await expect.poll(reconciles).toBeGreaterThan(before);
  });
});

it("serves a flood of unread watches of 5,000 pods from a small worker", async () => {
  const items = Array.from({ length: 5000 }, (_, at) => ({
    apiVersion: "v1",
    kind: "Pod",
    metadata: { name: `web-${at}`, namespace: "serving", uid: `uid-${at}` },
    status: { phase: "Running", conditions: [{ type: "Ready", status: "True" }] },
  }));
  const operator = await startOperator(["-f", "-", "--worker-heap", "96"], { stdin: JSON.stringify(items) });
  killAfterTest(operator);

  const firsts = Array.from({ length: 40 }, async (_, at) => {
    const filter = { kind: "Pod", labelSelector: at % 2 ? `app!=${at}` : "" };
    return (await operator.client.watchStatuses(filter)[Symbol.asyncIterator]().next()).value;
  });
  for (const first of await Promise.all(firsts)) expect(first).toMatchObject({ status: { state: "ready" } });
  expect(await operator.client.getStatus({ kind: "Pod", name: "web-7" })).toMatchObject({ state: "ready" });
  expect(operator.logs().filter(({ level }) => level === "error")).toEqual([]);
});
