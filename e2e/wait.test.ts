// `muster wait` and WaitReady as a release gate.
import type { Status } from "@muster/api";
import { load, startControlPlane, startRelay, writeKubeconfig } from "@muster/testing";
import type { ApiObject, ControlPlane, Relay } from "@muster/testing";
import { afterAll, beforeAll, describe, expect, it, onTestFinished } from "vitest";
import { crashing, unschedulable } from "../packages/readiness/test/build.js";
import { graphName, loadGraph } from "./support/graph.js";
import type { Graph } from "./support/graph.js";
import { startFrontEnd } from "./support/front-end.js";
import type { FrontEnd } from "./support/front-end.js";
import { killAfterTest, muster, startMuster, startOperator } from "./support/muster.js";
import type { Operator } from "./support/muster.js";

let plane: ControlPlane;
let frontEnd: FrontEnd;
let link: Relay;
let operator: Operator;

beforeAll(async () => {
  plane = await startControlPlane();
  await loadGraph(plane, "installs-the-crds");
  frontEnd = await startFrontEnd(plane);
  link = await startRelay(frontEnd.server);
  operator = await startOperator(["--kubeconfig", await writeKubeconfig([{ ...plane, server: link.address }])]);
});

afterAll(async () => {
  await operator.kill();
  await Promise.all([link.stop(), frontEnd.stop(), plane.stop()]);
});

async function readyGraph(namespace: string): Promise<Graph> {
  const graph = await loadGraph(plane, namespace);
  await expect.poll(() => operator.client.getStatus(graph.target)).toMatchObject({ ready: true, warnings: [] });
  return graph;
}

function startWait({ target }: Graph, ...args: string[]) {
  const source = args.includes("--kubeconfig") ? [] : ["--server", operator.address];
  const waiting = startMuster(["wait", `dgd/${target.name}`, "-n", target.namespace, ...source, ...args]);
  killAfterTest(waiting);
  return { ...waiting, shows: (text: string) => expect.poll(() => waiting.stdout()).toContain(text) };
}

/** Holds back the operator's watches, so that its cache is behind for as long as the test likes. */
function holdWatches() {
  frontEnd.holdWatches();
  onTestFinished(() => frontEnd.releaseWatches());
}

const edit = (graph: ApiObject) => plane.client.mergePatch(graph, { spec: { backendFramework: "sglang" } });

/** Takes the frontend's only pod out of service. */
async function breakFrontend({ objects, clique }: Graph, { status }: { status: object }) {
  const pod = objects.find(({ kind, metadata }) => kind === "Pod" && metadata.name.startsWith(clique.metadata.name))!;
  await plane.client.patchStatus(pod, status);
  await plane.client.patchStatus(clique, { readyReplicas: 0 });
  return pod;
}

describe("WaitReady", () => {
  function open({ target }: Graph) {
    const stop = new AbortController();
    onTestFinished(() => stop.abort());
    const statuses = operator.client.waitReady(target, { signal: stop.signal })[Symbol.asyncIterator]();
    return async () => (await statuses.next()).value as Status | undefined;
  }

  it("does not answer from the previous generation, although the cache still calls that ready", async () => {
    const graph = await readyGraph("edited");
    holdWatches();
    await edit(graph.graph);
    const next = open(graph);

    expect(await next()).toMatchObject({ ready: false, reason: "GenerationNotSeen", generation: 1 });
    expect(await operator.client.getStatus(graph.target)).toMatchObject({ ready: true, generation: 1 });
    frontEnd.releaseWatches();
    await expect.poll(next).toMatchObject({ ready: false, reason: "SpecNotProcessed", generation: 2 });
    await plane.client.patchStatus(graph.graph, { observedGeneration: 2 });
    await expect.poll(next).toMatchObject({ ready: true, generation: 2 });
    expect(await next()).toBeUndefined();
  });

  it("does not pass on a pod that has crashed since its watch was last heard from", async () => {
    const graph = await readyGraph("behind");
    holdWatches();
    await breakFrontend(graph, crashing);
    const next = open(graph);

    expect(await next()).toMatchObject({ ready: false, reason: "CatchingUp" });
    frontEnd.releaseWatches();
    await expect.poll(next).toMatchObject({ ready: false, blocker: { reason: "CrashLoopBackOff" } });
  });

  it("asks only about the kinds that the verdict rests on, and shares that among callers", async () => {
    const graph = await readyGraph("many-callers");
    // A watch that has brought the cluster's very last write needs no probe.
    await plane.client.create({ apiVersion: "v1", kind: "Namespace", metadata: { name: "written-last" } });
    const before = frontEnd.requests.length;
    await Promise.all(Array.from({ length: 30 }, () => expect.poll(open(graph)).toMatchObject({ ready: true })));

    const probes = frontEnd.requests.slice(before).filter(({ url }) => /timeoutSeconds=1(&|$)/.test(url));
    const probesOf = (plural: string) => probes.filter(({ url }) => url.includes(`/${plural}?`)).length;
    expect(probesOf("podcliques")).toBeGreaterThan(0);
    expect(probesOf("podcliques")).toBeLessThan(10);
    expect(probesOf("statefulsets")).toBe(0);
  });

  it("waits for an object that is too new for the cache", async () => {
    holdWatches();
    const next = open(await loadGraph(plane, "created"));

    expect(await next()).toMatchObject({ ready: false, reason: "GenerationNotSeen", ref: { name: graphName } });
    frontEnd.releaseWatches();
    await expect.poll(next).toMatchObject({ ready: true });
  });

  it("does not answer from a predecessor of the same name", async () => {
    const graph = await readyGraph("replaced");
    await plane.client.mergePatch(graph.graph, { metadata: { finalizers: null } });
    holdWatches();
    await plane.client.delete(graph.graph);
    await load(plane, [graph.graph]);
    const next = open(graph);

    expect(await next()).toMatchObject({ ready: false, message: "has just been replaced" });
    frontEnd.releaseWatches();
    await expect.poll(next).toMatchObject({ ready: false, blocker: { ref: { kind: "PodCliqueSet" } } });
  });

  it("goes on to the successor of an object that is replaced meanwhile", async () => {
    const graph = await readyGraph("replaced-meanwhile");
    await plane.client.mergePatch(graph.graph, { metadata: { finalizers: null } });
    await plane.client.patchStatus(graph.clique, { updatedReplicas: 0 });
    await expect.poll(() => operator.client.getStatus(graph.target)).toMatchObject({ ready: false });
    const waiting = open(graph);
    await waiting();

    holdWatches();
    await plane.client.delete(graph.graph);
    await load(plane, [graph.graph]);
    frontEnd.releaseWatches();
    await expect.poll(waiting).toMatchObject({ blocker: { ref: { kind: "PodCliqueSet" } } });
  });

  it("rides out an outage, and notices an edit made during it", async () => {
    const graph = await readyGraph("outage");
    link.cut();
    onTestFinished(() => link.resume());
    await expect.poll(() => operator.client.getStatus(graph.target)).toMatchObject({ state: "unknown" });
    const next = open(graph);
    expect(await next()).toMatchObject({ state: "unknown", lastKnown: { state: "ready" } });

    await edit(graph.graph);
    link.resume();
    await expect.poll(next).toMatchObject({ reason: "SpecNotProcessed", generation: 2 });
    await plane.client.patchStatus(graph.graph, { observedGeneration: 2 });
    await expect.poll(next).toMatchObject({ ready: true, generation: 2 });
    await expect.poll(() => operator.client.listStatuses({})).toMatchObject({ unsynced: [] });
  });
});

describe("muster wait", () => {
  it("shows the blocker as it changes, and exits with 0 once ready", async () => {
    const graph = await readyGraph("blockers");
    await plane.client.patchStatus(graph.group, { updatedReplicas: 1 });
    const waiting = startWait(graph, "--kubeconfig", plane.kubeconfigPath);
    await waiting.shows(`PodCliqueScalingGroup/${graph.group.metadata.name}: desired=2, updated=1`);

    const pod = await breakFrontend(graph, crashing);
    await waiting.shows(`Pod/${pod.metadata.name}: CrashLoopBackOff`);
    for (const object of [pod, graph.clique, graph.group]) await plane.client.patchStatus(object, object.status);

    const { code, stdout, stderr } = await waiting.ended;
    expect({ code, stderr }).toEqual({ code: 0, stderr: "" });
    expect(stdout).toMatch(/ ready, serving 2 of 2 {2}All resources are ready.*\n$/);
  });

  it("passes on a ready object with no timeout, although catching up takes a while", async () => {
    expect(await startWait(await readyGraph("no-timeout"), "--timeout", "0").ended).toMatchObject({
      code: 0,
      stderr: "",
    });
  });

  it("waits for a minimum generation that nobody has applied yet", async () => {
    const graph = await readyGraph("minimum");
    const waiting = startWait(graph, "--min-generation", "2", "-o", "json");
    await expect.poll(() => waiting.stderr()).toContain("waits for generation 2; the latest seen is 1");

    await plane.client.patchStatus(await edit(graph.graph), { observedGeneration: 2 });
    const { code, stdout } = await waiting.ended;
    expect({ code, ...JSON.parse(stdout) }).toMatchObject({ code: 0, ready: true, generation: 2 });
  });

  it("exits with 1 when the time is up, at once if there is none, and early with --fail-fast", async () => {
    const graph = await readyGraph("crashing");
    await breakFrontend(graph, crashing);
    await expect.poll(() => operator.client.getStatus(graph.target)).toMatchObject({ state: "failing" });

    const failed = (stderr: string) => ({ code: 1, stderr, stdout: expect.stringContaining("CrashLoopBackOff") });
    expect(await startWait(graph, "--timeout", "0").ended).toEqual(failed(""));
    expect(await startWait(graph, "--fail-after", "1s").ended).toEqual(failed("Gave up after 1s of failing.\n"));
    expect(await startWait(graph, "--timeout", "15s", "--fail-fast").ended).toEqual(failed("Timed out after 15s.\n"));
  });

  it("never fails fast while it only waits for capacity", async () => {
    const graph = await readyGraph("capacity");
    const pod = graph.objects.find(({ kind }) => kind === "Pod")!;
    await plane.client.delete(pod, { gracePeriodSeconds: 0 });
    const { status } = unschedulable("0/4 nodes are available: 4 Insufficient nvidia.com/gpu.");
    await load(plane, [
      {
        ...pod,
        spec: { ...pod.spec, nodeName: undefined },
        status: { phase: "Pending", conditions: status.conditions },
      },
    ]);
    await plane.client.patchStatus(graph.clique, { readyReplicas: 0 });
    await expect
      .poll(() => operator.client.getStatus(graph.target))
      .toMatchObject({ state: "progressing", blocker: { waitsForCapacity: true } });

    const waiting = startWait(graph, "--fail-after", "0");
    await waiting.shows("Insufficient nvidia.com/gpu");
    await plane.client.patchStatus(pod, pod.status);
    await plane.client.patchStatus(graph.clique, graph.clique.status);
    expect((await waiting.ended).code).toBe(0);
  });

  it("exits with 2 if the object does not exist, or is deleted meanwhile", async () => {
    const graph = await readyGraph("deleted");
    const misspelt = ["wait", "dgd/reasoner-large-disag", "-n", "deleted", "--server", operator.address];
    expect(await muster(misspelt)).toMatchObject({ code: 2, stderr: expect.stringContaining(`mean ${graphName}`) });

    const waiting = startWait(graph, "--min-generation", "2");
    await waiting.shows("waits for generation 2");
    await plane.client.mergePatch(graph.graph, { metadata: { finalizers: null } });
    await plane.client.delete(graph.graph);
    expect(await waiting.ended).toMatchObject({
      code: 2,
      stderr: `error: DynamoGraphDeployment/${graphName} has been deleted\n`,
    });
  });
});
