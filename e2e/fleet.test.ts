// One operator watches two real API servers.
import { execFile } from "node:child_process";
import { randomBytes } from "node:crypto";
import { promisify } from "node:util";
import type { WatchEvent } from "@muster/api";
import { findBinary, load, startControlPlane, startRelay, unload, writeKubeconfig } from "@muster/testing";
import type { ApiObject, ControlPlane, Relay } from "@muster/testing";
import { afterAll, beforeAll, beforeEach, describe, expect, it, onTestFinished, vi } from "vitest";
import { startCollector } from "./support/collector.js";
import type { Collector, Span } from "./support/collector.js";
import { graphName, loadGraph } from "./support/graph.js";
import type { Graph } from "./support/graph.js";
import { killAfterTest, muster, musterJson, startMuster, startOperator } from "./support/muster.js";
import type { Operator } from "./support/muster.js";

let east: ControlPlane;
let west: ControlPlane;
let linkToWest: Relay;
let inEast: Graph;
let inWest: Graph;
let kubeconfig: string;
let collector: Collector;
let operator: Operator;

beforeAll(async () => {
  [east, west] = await Promise.all([startControlPlane({ name: "east" }), startControlPlane({ name: "west" })]);
  [inEast, inWest] = await Promise.all([loadGraph(east, "serving"), loadGraph(west, "serving")]);
  [linkToWest, collector] = await Promise.all([startRelay(west.server), startCollector()]);
  kubeconfig = await writeKubeconfig([east, { ...west, server: linkToWest.address }]);
  operator = await startOperator(["--all-contexts", "--workers", "2", "--log-level", "debug"], {
    env: { KUBECONFIG: kubeconfig, ...collector.env },
  });
});

beforeEach(async () => {
  await eventually(async () => {
    const { items, unsynced } = await operator.client.listStatuses({});
    return unsynced.length === 0 && items.length === 2 && items.every(({ ready }) => ready);
  });
});

afterAll(async () => {
  await operator.kill();
  await Promise.all([east.stop(), west.stop(), linkToWest.stop(), collector.stop()]);
});

/** Opens a stream and reads it up to its marker. Each call then gives the very next event. */
async function watchReady(clusters: string[], namespace = "serving"): Promise<() => Promise<WatchEvent>> {
  const stop = new AbortController();
  onTestFinished(() => stop.abort());
  const events = operator.client.watchStatuses({ namespace }, { signal: stop.signal })[Symbol.asyncIterator]();
  const next = async () => (await events.next()).value as WatchEvent;
  for (const cluster of clusters) expect(await next()).toMatchObject(readyIn(cluster));
  expect(await next()).toEqual({ type: "synced", unsynced: [] });
  return next;
}

function readyIn(cluster: string) {
  return { type: "status", status: { ref: { cluster, name: graphName }, state: "ready", ready: true } };
}

function notReadyIn(cluster: string, detail: string) {
  const status = { ref: { cluster, name: graphName }, ready: false, message: expect.stringContaining(detail) };
  return { type: "status", status };
}

function eventually<T>(find: () => T | undefined | Promise<T>): Promise<T> {
  return vi.waitUntil(find, { timeout: 60_000, interval: 20 });
}

describe("a WatchStatuses stream", () => {
  it.each([
    ["clique", { updatedReplicas: 0 }, "Frontend: desired=1, updated=0"],
    ["clique", { replicas: 2 }, "Frontend: performing rolling update: desired=1, replicas=2"],
    ["clique", { observedGeneration: 0 }, "Frontend: spec not yet processed"],
    ["group", { updatedReplicas: 1 }, "DecodeWorker: desired=2, updated=1"],
    ["group", { replicas: 3 }, "DecodeWorker: performing rolling update: desired=2, replicas=3"],
    ["group", { observedGeneration: 0 }, "DecodeWorker: spec not yet processed"],
  ] as const)("flips in either cluster when a %s's status changes by only %o", async (role, change, detail) => {
    const next = await watchReady(["east", "west"]);
    for (const [plane, child] of [
      [east, inEast[role]],
      [west, inWest[role]],
    ] as const) {
      const changed = await plane.client.patchStatus(child, change);
      expect(changed.status).toEqual({ ...child.status, ...change });
      expect(await next()).toMatchObject(notReadyIn(plane.name, detail));

      await plane.client.patchStatus(child, child.status);
      expect(await next()).toMatchObject(readyIn(plane.name));
    }
  });

  it.each([
    ["clique", "Frontend"],
    ["group", "DecodeWorker"],
  ] as const)("flips when a %s is deleted, and back when it is made again", async (role, component) => {
    const graph = await loadGraph(east, `deleted-${role}`);
    onTestFinished(() => unload(east, graph.objects));
    const child = await east.client.mergePatch(graph[role], { metadata: { finalizers: null } });
    await expect.poll(() => operator.client.getStatus(graph.target)).toMatchObject({ ready: true });
    const next = await watchReady(["east"], graph.target.namespace);

    await east.client.delete(child);
    // The graph's pods have watches of their own, and may still be coming in.
    await expect.poll(next).toMatchObject(notReadyIn("east", `${component}: resource not found`));

    const { status, ...manifest } = child;
    const [again] = await load(east, [manifest]);
    await expect.poll(next).toMatchObject(notReadyIn("east", `${component}: observedGeneration is nil`));
    await east.client.patchStatus(child, status);
    // Its counters alone do not make it ready: the new object must have pods of its own.
    await expect.poll(next).toMatchObject({ status: { ready: false, reason: "PodsNotReady" } });
    for (const orphan of graph.objects) {
      const [owner] = orphan.metadata.ownerReferences ?? [];
      if (owner?.uid !== child.metadata.uid) continue;
      await east.client.mergePatch(orphan, { metadata: { ownerReferences: [{ ...owner, uid: again!.metadata.uid }] } });
    }
    await expect.poll(next).toMatchObject(readyIn("east"));

    await east.client.mergePatch(graph.graph, { metadata: { finalizers: null } });
    await east.client.delete(graph.graph);
    await expect.poll(next).toMatchObject({ type: "removed", ref: { name: graphName } });
  });

  it("says unknown while a cluster is cut off, and then what happened meanwhile", async () => {
    const next = await watchReady(["east", "west"]);
    const upToMarker = async (unsynced: string[]) => {
      let status;
      for (let event = await next(); ; event = await next()) {
        if (event.type === "status") status = event.status;
        if (event.type === "synced" && event.unsynced.join() === unsynced.join()) return status;
      }
    };

    linkToWest.cut();
    await upToMarker(["west"]);
    await expect
      .poll(() => operator.client.getStatus(inWest.target))
      .toMatchObject({ state: "unknown", ready: false, lastKnown: { state: "ready" } });
    expect(await muster(["status", "--check", "--server", operator.address])).toMatchObject({
      code: 1,
      stderr: expect.stringContaining("warning: cluster west is"),
    });
    expect((await muster(["status", "--check", "--cluster", "east", "--server", operator.address])).code).toBe(0);

    await west.client.patchStatus(inWest.clique, { updatedReplicas: 0 });
    linkToWest.resume();
    expect(await upToMarker([])).toMatchObject(notReadyIn("west", "updated=0").status);
    await west.client.patchStatus(inWest.clique, inWest.clique.status);
    expect(await next()).toMatchObject(readyIn("west"));
  });
});

describe("telemetry", () => {
  it("shows a reconcile for a field that a rule reads, and none for one that no rule reads", async () => {
    const { clique, group, graph } = inWest;
    const reconciles = () =>
      collector.spans.filter(({ name, attributes }) => {
        return name === "reconcile DynamoGraphDeployment" && attributes["k8s.cluster.name"] === "west";
      });
    const triggerOf = ({ attributes }: Span) => attributes["muster.trigger.field"];
    /** Each kind has its own watch, so each needs its own marker to show how far that has got. */
    async function mark(object: ApiObject, field: string, value: unknown) {
      await west.client.patchStatus(object, { [field]: value });
      onTestFinished(async () => {
        await west.client.patchStatus(object, { [field]: object.status[field] ?? null });
      });
      return eventually(() => reconciles().find((span) => triggerOf(span) === `status.${field}`));
    }
    const first = await mark(clique, "readyReplicas", 0);

    for (const object of [clique, group, graph]) {
      await west.client.mergePatch(object, { metadata: { annotations: { "example.com/ticket": "1234" } } });
    }
    expect((await west.client.patchStatus(clique, { hpaPodSelector: "a=b" })).status.hpaPodSelector).toBe("a=b");
    await mark(clique, "scheduleGatedReplicas", 1);
    await mark(group, "availableReplicas", 1);
    await mark(graph, "state", "failed");

    const later = reconciles().slice(reconciles().indexOf(first) + 1);
    expect(later.map(triggerOf)).toEqual(["status.scheduleGatedReplicas", "status.availableReplicas", "status.state"]);
    expect(first).toMatchObject({
      parentSpanId: undefined,
      attributes: {
        "k8s.namespace.name": "serving",
        "muster.object": `DynamoGraphDeployment/${graphName}`,
        "muster.trigger.object": `PodClique/${clique.metadata.name}`,
        "muster.state": "progressing",
      },
    });
    expect(operator.logs().find(({ trace_id }) => trace_id === first.traceId)).toMatchObject({
      msg: "state changed",
      cluster: "west",
      was: "ready",
      state: "progressing",
      span_id: first.spanId,
    });
  });

  it("continues a gRPC client's trace into the cluster's worker", async () => {
    const [traceId, clientSpanId] = [randomBytes(16).toString("hex"), randomBytes(8).toString("hex")];
    const { stdout } = await promisify(execFile)(await findBinary("grpcurl"), [
      ...["-plaintext", "-H", `traceparent: 00-${traceId}-${clientSpanId}-01`],
      ...["-d", JSON.stringify({ ref: inEast.target }), operator.address, "muster.v1.ReadinessService/Explain"],
    ]);
    expect(stdout).toContain('"STATE_READY"');

    const spanNamed = (name: string) =>
      eventually(() => collector.spans.find((span) => span.traceId === traceId && span.name === name));
    const call = await spanNamed("muster.v1.ReadinessService/Explain");
    const work = await spanNamed("worker explain");
    expect(call).toMatchObject({ parentSpanId: clientSpanId, resource: { "service.name": "muster", "thread.id": 0 } });
    expect(work).toMatchObject({ parentSpanId: call.spanId, attributes: { "k8s.cluster.name": "east" } });
    expect(work.resource["thread.id"]).toBeGreaterThan(0);
    expect(operator.logs()).toContainEqual(
      expect.objectContaining({ cluster: "east", trace_id: traceId, span_id: work.spanId }),
    );
  });

  it("shows each cluster staying in a worker of its own", () => {
    const threadsOf = (cluster: string) => {
      const spans = collector.spans.filter(({ attributes }) => attributes["k8s.cluster.name"] === cluster);
      return [...new Set(spans.map(({ resource }) => resource["thread.id"]))];
    };
    expect([threadsOf("east"), threadsOf("west")]).toEqual([[expect.any(Number)], [expect.any(Number)]]);
    expect(threadsOf("east")).not.toEqual(threadsOf("west"));
  });

  it("never holds a cluster's token", () => {
    const everything = operator.stderr() + JSON.stringify(collector.spans);
    expect([east.token, west.token].filter((token) => everything.includes(token))).toEqual([]);
  });
});

describe("muster status", () => {
  it("gives the same answer through the operator as straight from the clusters", async () => {
    const summary = ({ items, unsynced }: Awaited<ReturnType<typeof musterJson>>) => ({
      unsynced,
      // Only a running operator has seen when a state began, and how often it has changed.
      items: items.map((item: object) => ({ ...item, since: undefined, flapping: undefined })),
    });
    for (const kind of [[], ["pclq", "-n", "serving"]]) {
      const served = await musterJson(["status", ...kind, "--server", operator.address]);
      const direct = await musterJson(["status", ...kind, "--all-contexts", "--kubeconfig", kubeconfig]);
      expect(summary(served)).toEqual(summary(direct));
      expect(new Set(served.items.map(({ ref }: { ref: { cluster: string } }) => ref.cluster)).size).toBe(2);
    }
  });

  it("--watch prints each change, and --check follows it", async () => {
    const check = async (...args: string[]) =>
      (await muster(["status", ...args, "--check", "--server", operator.address])).code;
    const watching = startMuster(["status", "--watch", "--server", operator.address]);
    killAfterTest(watching);
    const rows = () => watching.stdout().trimEnd().split("\n").slice(1);
    await expect.poll(rows).toEqual([expect.stringMatching(/east.* ready/), expect.stringMatching(/west.* ready/)]);
    expect([await check(), await check("-n", "elsewhere"), await check("dgd/absent")]).toEqual([0, 1, 1]);

    await west.client.patchStatus(inWest.clique, { updatedReplicas: 0 });
    await expect.poll(() => rows()[2]).toMatch(/west.* progressing .*desired=1, updated=0/);
    expect([await check(), await check("--cluster", "east")]).toEqual([1, 0]);

    await west.client.patchStatus(inWest.clique, inWest.clique.status);
    await expect.poll(() => rows().slice(3)).toEqual([expect.stringMatching(/west.* ready/)]);
  });
});

describe("SIGTERM", () => {
  const start = (env: Record<string, string>) =>
    startOperator(["--all-contexts", "--kubeconfig", kubeconfig], { env }).then((started) => {
      killAfterTest(started);
      return started;
    });

  it("ends open streams, sends the spans that are left and exits with 0", async () => {
    const own = await startCollector();
    onTestFinished(() => own.stop());
    const running = await start({ ...own.env, OTEL_BSP_SCHEDULE_DELAY: "600000", OTEL_SERVICE_NAME: "muster-eu" });
    const watching = startMuster(["status", "--watch", "-o", "json", "--server", running.address]);
    killAfterTest(watching);
    await expect.poll(() => watching.stdout()).toContain('"type":"synced"');
    expect(own.spans).toEqual([]);

    expect((await running.stop()).code).toBe(0);
    await expect.poll(() => watching.stdout()).toMatch(/"disconnected":".*shutting down/);
    expect(own.spans.map(({ name }) => name)).toEqual(
      expect.arrayContaining(["reconcile DynamoGraphDeployment", "muster.v1.ReadinessService/WatchStatuses"]),
    );
    expect(new Set(own.spans.map(({ resource }) => resource["service.name"]))).toEqual(new Set(["muster-eu"]));
    expect(running.logs().filter(({ level }) => level !== "info")).toEqual([]);
    expect(running.logs()).toHaveLength(running.stderr().trimEnd().split("\n").length);
  });

  it("is held up neither by a frozen cluster nor by a frozen collector", async () => {
    const toCollector = await startRelay(collector.env.OTEL_EXPORTER_OTLP_ENDPOINT!);
    onTestFinished(() => toCollector.stop());
    toCollector.stall();
    const running = await start({ ...collector.env, OTEL_EXPORTER_OTLP_ENDPOINT: toCollector.address });
    await expect.poll(() => running.client.listStatuses({})).toMatchObject({ unsynced: [] });
    linkToWest.stall();
    onTestFinished(() => linkToWest.resume());

    const began = performance.now();
    expect((await running.stop()).code).toBe(0);
    expect(performance.now() - began).toBeLessThan(10_000);
  });
});
