import { kindId, normalize } from "@muster/predicates";
import type { KubeObject } from "@muster/predicates";
import { builtInSystems } from "@muster/readiness";
import type { Status } from "@muster/readiness";
import { catalogOf, LabelledNamespace, workloadId } from "@muster/readiness/rules";
import { afterEach, beforeEach, describe, expect, it, onTestFinished, vi } from "vitest";
import { conditions, crashing, loading, merge, node, now, object, pod } from "../../readiness/test/build.js";
import { under, unready, unschedulable } from "../../readiness/test/build.js";
import { caseNames, expectationOf, objectsOf } from "../../readiness/test/cases.js";
import { MemorySource } from "../test/memory-source.js";
import { Cluster } from "./cluster.js";

beforeEach(() => void vi.useFakeTimers({ now }));
afterEach(() => void vi.useRealTimers());

const catalog = catalogOf(builtInSystems, undefined, ["team", "tier"]);
const { signal } = new AbortController();
const settle = () => vi.advanceTimersByTimeAsync(50);

async function start(given: KubeObject[], rules = catalog) {
  const objects = normalize(given, rules.kinds);
  const source = new MemorySource();
  const statuses = new Map<string, Status>();
  const seen = { sync: "" };
  const cluster = new Cluster({
    place: { cluster: "east" },
    source,
    catalog: rules,
    onBatch({ rows, sync }) {
      for (const { status } of rows) statuses.set(workloadId(status.ref), status);
      seen.sync = sync?.state ?? seen.sync;
    },
  });
  onTestFinished(() => cluster.close());
  for (const kind of rules.kinds)
    source.tell(kind, { type: "listed", objects: objects.filter((one) => kindId(one) === kind.id) });
  await settle();
  const report = async () => (await Promise.all([cluster.alerts(undefined, signal), settle()]))[0]!;
  return { cluster, source, statuses, seen, report };
}

const causesOf = async (...objects: KubeObject[][]) => (await (await start(objects.flat())).report()).causes;
const brief = async (...objects: KubeObject[][]) =>
  (await causesOf(...objects)).map(
    ({ standing, cause, reason, blocks }) =>
      `${standing} ${cause} ${reason}: ${blocks.map(({ ref, serving }) => ref.name + (serving?.down ? " down" : "")).join(", ")}`,
  );

const gpus = { containers: [{ name: "main", resources: { limits: { "nvidia.com/gpu": "1" } } }] };

/** A Deployment with a pod for each patch. `{}` is one that serves, and null one that is missing. */
function model(name: string, pods: (object | null)[], { namespace = "serving", labels = {}, hash = "a" } = {}) {
  const here = (id: string) => ({ metadata: { namespace, uid: `${namespace}-${id}` } });
  const replicas = pods.filter(Boolean).length;
  const availableReplicas = pods.filter((patch) => patch && !("status" in patch)).length;
  const counted = {
    spec: { replicas: pods.length },
    status: { observedGeneration: 1, replicas, updatedReplicas: replicas, availableReplicas },
  };
  const top = object("apps/v1", "Deployment", name, here(name), counted, {
    metadata: { labels },
    spec: { template: { spec: gpus } },
  });
  const set = object("apps/v1", "ReplicaSet", `${name}-${hash}`, here(name + hash), under(top), counted);
  const own = pods.flatMap((patch, at) =>
    patch ? pod(`${name}-${hash}-${at}`, here(`${name}${hash}${at}`), under(set), { spec: gpus }, patch) : [],
  );
  return [top, set, ...own];
}

const namespace = (name: string, labels: object) =>
  object("v1", "Namespace", name, { metadata: { namespace: null, labels } });
const waiting = (reason: string, message: string) => unready({ state: { waiting: { reason, message } } });
const noRoom = unschedulable("0/2 nodes are available: 2 Insufficient nvidia.com/gpu.");
const unanswered = {
  spec: { nodeName: null },
  status: { phase: "Pending", containerStatuses: null, conditions: null },
};

describe("causes", () => {
  it("have the same name whichever pods and revision have them", async () => {
    const expected = ["broken Deployment/chat CrashLoopBackOff: chat"];
    expect(await brief(model("chat", [crashing, {}, crashing]))).toEqual(expected);
    expect(await brief(model("chat", [{}, crashing], { hash: "b" }))).toEqual(expected);
  });

  it("keep unrelated crashes apart", async () => {
    expect(await brief(model("chat", [crashing]), model("embed", [crashing, {}]))).toEqual([
      "broken Deployment/chat CrashLoopBackOff: chat down",
      "broken Deployment/embed CrashLoopBackOff: embed",
    ]);
  });

  it("are one for all lost nodes, and not also the pods that then find no room", async () => {
    const lost = ["gpu-1", "gpu-2"].map((name) =>
      node(name, { status: { conditions: conditions({ Ready: "Unknown" }) } }),
    );
    const onSecond = { spec: { nodeName: "gpu-2" } };
    const causes = await causesOf(lost, model("chat", [{}, noRoom]), model("embed", [onSecond]));
    expect(causes).toMatchObject([{ cause: "Node", count: 2, blocks: [{}, {}] }]);
  });

  it.each([
    ["Image/vllm:1", waiting("ErrImagePull", "manifest unknown")],
    ["Secret/hf", waiting("CreateContainerConfigError", 'secret "hf" not found')],
    ["Secret/hf", waiting("CreateContainerConfigError", "couldn't find key token in Secret serving/hf")],
  ])("are one for %s within a namespace, and keep each workload's labels", async (cause, fault) => {
    const causes = await causesOf(
      model("chat", [fault], { labels: { team: "a" } }),
      model("embed", [fault], { labels: { team: "b" } }),
      model("chat", [fault], { namespace: "other" }),
    );
    expect(causes.toSorted((a, b) => b.count - a.count)).toMatchObject([
      { cause, namespace: "serving", blocks: [{ labels: { team: "a" } }, { labels: { team: "b" } }] },
      { cause, namespace: "other", blocks: [{ labels: undefined }] },
    ]);
  });

  it("keep apart the workloads whose own credentials a registry refuses", async () => {
    const refused = waiting("ErrImagePull", "401 Unauthorized");
    expect(await brief(model("chat", [refused]), model("embed", [refused]))).toHaveLength(2);
  });

  it.each([
    ["waits for capacity", noRoom, "capacity Deployment/chat WaitsForCapacity"],
    ["is missing", null, "stuck Deployment/chat NothingServes"],
    ["no scheduler answers", unanswered, "stuck Deployment/chat NothingServes"],
    ["is loading", loading, "starting Deployment/chat NothingServes"],
  ])("include a pod that %s only once nothing serves", async (_, patch, expected) => {
    expect(await brief(model("chat", [patch, {}]))).toEqual([]);
    expect(await brief(model("chat", [patch, patch]))).toEqual([`${expected}: chat down`]);
  });

  it("take a workload for starting while any of its pods is", async () => {
    expect(await causesOf(model("chat", [unanswered, loading]))).toMatchObject([{ standing: "starting" }]);
  });

  it("leave out a Job that waits for its turn", async () => {
    const job = object("batch/v1", "Job", "train", { spec: { template: { spec: gpus } }, status: { active: 1 } });
    const { report, statuses } = await start([job, pod("train-0", under(job), { spec: gpus }, noRoom)]);
    expect(statuses.get("serving/Job/train")).toMatchObject({ serving: { down: true } });
    expect((await report()).causes).toEqual([]);
  });

  it("tell which workloads have a pod under way", async () => {
    const { report } = await start([...model("chat", [loading, {}]), ...model("embed", [crashing])]);
    expect((await report()).underWay.starting).toEqual(new Set(["serving/Deployment/chat"]));
  });

  it("have the class and remedy of a termination message, and none of its words", async () => {
    const message = "torch.OutOfMemoryError: CUDA out of memory. Tried to allocate 1.96 GiB";
    const [status] = crashing.status.containerStatuses;
    const { cluster, report } = await start(
      model("chat", [unready(merge(status!, { lastState: { terminated: { message } } }))]),
    );
    const [cause] = (await report()).causes;
    const found = await cluster.diagnose({ objects: cause!.objects }, signal);

    expect(cause!.message).toBe("CrashLoopBackOff in container main: exit 1");
    expect(found).toEqual([{ class: "GpuOutOfMemory", remedy: expect.stringContaining("GPU") }]);
    expect(JSON.stringify(found)).not.toContain("1.96");
  });
});

/** Puts a mark in all that a container can have written: its last words, probes' output, and operators' conditions. */
function marked(one: KubeObject): KubeObject {
  const isProbe = one.kind === "Event" && one.reason === "Unhealthy";
  const copiesLogs = /kserve|knative|ray\.io/.test(one.apiVersion);
  return JSON.parse(JSON.stringify(one), (key, value) => {
    if (key === "terminated") return { ...value, message: `Error CANARY ${value.message ?? ""}` };
    return key === "message" && (isProbe || copiesLogs) ? `${value}: CANARY` : value;
  });
}

it.each(caseNames)("%s: all that is broken or down has a cause, which quotes no container", async (name) => {
  vi.setSystemTime(expectationOf(name).now ?? "2026-12-01T00:00:00Z");
  const { report, statuses } = await start(objectsOf(name).map(marked));
  const { causes } = await report();

  const isDown = ({ ref, state, serving }: Status) => serving?.down && state !== "terminating" && ref.kind !== "Job";
  const inTrouble = [...statuses].filter(
    ([, one]) =>
      Boolean(isDown(one)) ||
      (one.state === "failing" && !one.blocker?.waitsForCapacity && one.reason !== "ProgressDeadlineExceeded"),
  );
  const told = causes.flatMap(({ blocks }) => blocks.map(({ id }) => id));
  expect(told).toEqual(expect.arrayContaining(inTrouble.map(([id]) => id)));
  expect(JSON.stringify(causes)).not.toContain("CANARY");
});

describe("a status's labels", () => {
  const objects = [
    namespace("serving", { team: "all", tier: "gold", other: "x" }),
    ...model("chat", [{}], { labels: { team: "a" } }),
  ];
  const labelsIn = (statuses: Map<string, Status>) => statuses.get("serving/Deployment/chat")?.labels;

  it("come from the object or else its namespace, and follow it", async () => {
    const { source, statuses } = await start(objects);
    expect(labelsIn(statuses)).toEqual({ team: "a", tier: "gold" });
    source.tell(LabelledNamespace, { type: "applied", object: namespace("serving", { tier: "free" }) });
    await settle();
    expect(labelsIn(statuses)).toEqual({ team: "a", tier: "free" });
  });

  it("stay while the cluster is out of sight", async () => {
    const { source, statuses } = await start(objects);
    for (const kind of catalog.kinds) source.tell(kind, { type: "lost", reason: "unreachable", message: "cut" });
    await settle();
    expect([...statuses.values()]).toMatchObject([{ state: "unknown", labels: { team: "a", tier: "gold" } }]);
  });

  it("cost no sync when the right to Namespaces is taken away", async () => {
    const { source, seen } = await start(objects);
    source.tell(LabelledNamespace, { type: "lost", reason: "forbidden", message: "no" });
    await settle();
    expect(seen.sync).toBe("synced");
  });

  it("are absent, and Namespaces not watched, unless some are named", async () => {
    const { source, statuses } = await start(objects, catalogOf(builtInSystems));
    expect([...statuses.values()]).toMatchObject([{ ready: true }]);
    expect(labelsIn(statuses)).toBeUndefined();
    expect(source.followed()).not.toContain("Namespace");
  });
});
