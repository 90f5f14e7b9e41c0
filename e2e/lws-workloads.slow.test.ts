// With the real StatefulSet controller, scheduler and garbage collector. Kubelets are simulated, and so are
// LeaderWorkerSet and Kueue unless MUSTER_OPERATORS has them.
import { execFile } from "node:child_process";
import { dirname } from "node:path";
import { promisify } from "node:util";
import {
  findBinary,
  hasRealOperators,
  startControlPlane,
  startKubelet,
  startKueue,
  startLeaderWorkerSets,
} from "@muster/testing";
import type { ApiObject, ControlPlane, Kubelet, Kueue, RealOperator, Simulation } from "@muster/testing";
import { afterAll, beforeAll, describe, expect, it, vi } from "vitest";
import { parse } from "yaml";
import { framework, K, kueueConfig, labelled, scaled, templates } from "../packages/controllers/test/lws.js";
import { merge } from "../packages/readiness/test/build.js";
import { startCollector } from "./support/collector.js";
import type { Collector } from "./support/collector.js";
import { createNamespace, eventsOn, fromDocs, grant, writesBy } from "./support/managing.js";
import { muster, musterJson, startOperator } from "./support/muster.js";
import type { Operator } from "./support/muster.js";
import { createQueue, startRealKueue, startRealLeaderWorkerSets } from "./support/real-kueue.js";

const docs = (heading: string, language: string) => fromDocs("lws-workloads", heading, language);
const manage = ["--manage", "lws-workloads", "--workers", "1"];
const isReal = hasRealOperators("kueue", "lws");
const rbac = "rbac.authorization.k8s.io";

let plane: ControlPlane;
let collector: Collector;
let kubelet: Kubelet;
let sets: Simulation;
let kueue: Kueue | RealOperator;
let operator: Operator;

function configMap(...frameworks: string[]) {
  const { apiVersion, kind, metadata, data } = kueueConfig({ integrations: { frameworks } });
  return { apiVersion, kind, metadata: { namespace: metadata.namespace!, name: metadata.name }, data };
}

beforeAll(async () => {
  plane = await startControlPlane({
    controllers: true,
    audit: true,
    crds: { kinds: ["LeaderWorkerSet", "Workload", "WorkloadPriorityClass"] },
  });
  await createNamespace(plane, "kueue-system");
  await plane.client.create(configMap("pod"));
  collector = await startCollector();
  kubelet = await startKubelet(plane, { nodes: [{ name: "gpu-1" }] });
  sets = isReal ? await startRealLeaderWorkerSets(plane) : startLeaderWorkerSets(plane);
  kueue = isReal
    ? await startRealKueue(plane, () => ({ integrations: { frameworks: ["pod"] } }))
    : startKueue(plane, { admits: ({ spec }) => spec.queueName === "gpus" });
  operator = await startOperator([...(await grant(plane, "alice", ["lws-workloads"])), ...manage], {
    env: collector.env,
  });
});

afterAll(async () => {
  await operator.stop();
  await Promise.all([kubelet.stop(), sets.stop(), kueue.stop(), collector.stop()]).finally(() => plane.stop());
});

/** The set of the docs, in a namespace of its own. */
async function createSet(namespace: string, ...patches: object[]) {
  await createNamespace(plane, namespace);
  if (isReal) await createQueue(plane, namespace, "gpus", 8);
  const set = await plane.client.create(
    merge(parse(docs("Setting it up", "yaml")), { metadata: { namespace } }, ...patches),
  );
  const workloads = () => plane.client.list({ apiVersion: `${K}v1beta2`, kind: "Workload", namespace });
  const pods = () => plane.client.list({ apiVersion: "v1", kind: "Pod", namespace });
  return {
    set,
    workloads,
    pods,
    change: (patch: object) => plane.client.mergePatch(set, patch),
    /** Until it has that many Workloads, and that many groups that are all ready and updated. */
    settle: async (groups: number) => {
      const state = async () => {
        const { metadata, status = {} } = await plane.client.get(set);
        const { replicas = 0, readyReplicas = 0, updatedReplicas = 0 } = status;
        const counts = [replicas, readyReplicas, updatedReplicas, (await workloads()).length];
        return status.observedGeneration === metadata.generation && counts;
      };
      // `expect.poll` cannot tell concurrent tests apart.
      await vi.waitFor(async () => expect(await state()).toEqual(Array(4).fill(groups)), {
        timeout: 60_000,
        interval: 100,
      });
    },
  };
}

/** `namespace/name` of each pod that Kueue has deleted. */
async function killed() {
  if ("killed" in kueue) return kueue.killed;
  return (await plane.auditLog())
    .filter(
      ({ user, verb, objectRef }) => user.username === "kueue" && verb === "delete" && objectRef?.resource === "pods",
    )
    .map(({ objectRef }) => `${objectRef?.namespace}/${objectRef?.name}`);
}

const uids = (objects: ApiObject[]) => objects.map(({ metadata }) => metadata.uid);
const newImage = templates({ workerTemplate: { spec: { containers: [{ name: "worker", image: "vllm:2" }] } } });
const runsIn = (namespace: string) =>
  collector.spans
    .filter(({ name, attributes }) => name === "plan LeaderWorkerSet" && attributes["k8s.namespace.name"] === namespace)
    .map(({ attributes }) => `${attributes["muster.trigger.object"]} ${attributes["muster.trigger.field"]}`);

describe.concurrent("a managed set", () => {
  it("scales out, in and to zero", async ({ expect }) => {
    const { set, workloads, pods, change, settle } = await createSet("scale", scaled(1));
    await settle(1);
    const [first] = (await workloads()) as [ApiObject];
    // The real Kueue may take the finalizer off early, and adds the pods as owners.
    if (!isReal) expect(first.metadata.finalizers).toEqual([`${K}resource-in-use`]);
    expect(first.metadata.ownerReferences?.filter(({ kind }) => kind !== "Pod")).toEqual([
      { apiVersion: set.apiVersion, kind: set.kind, name: "llm", uid: set.metadata.uid },
    ]);
    const firstPods = await pods();
    expect(firstPods.map(({ metadata }) => metadata.annotations)).toMatchObject(
      ["leader", "worker"].map((role) => ({ [`${K}role-hash`]: role, [`${K}pod-group-name`]: first.metadata.name })),
    );

    await change(scaled(3));
    await settle(3);
    await change(scaled(1));
    await settle(1);
    expect(uids(await workloads())).toEqual(uids([first]));
    expect(uids(await pods())).toEqual(expect.arrayContaining(uids(firstPods)));

    await change(scaled(0));
    await settle(0);
    await expect
      .poll(() => eventsOn(plane, set))
      .toEqual(expect.arrayContaining(["Normal CreatedWorkload", "Normal DeletedWorkload"]));
  });

  it.for([
    ["surge", 1, 1],
    ["percent", 2, "25%"],
  ] as const)(
    "rolls out with a surge Workload that comes and goes: %s",
    async ([namespace, replicas, maxSurge], { expect }) => {
      const strategy = { spec: { rolloutStrategy: { rollingUpdateConfiguration: { maxUnavailable: 0 } } } };
      const { workloads, pods, change, settle } = await createSet(namespace, scaled(replicas, maxSurge), strategy);
      await settle(replicas);
      const before = await workloads();
      const earlierWrites = (await writesBy(plane, "alice", namespace)).length;

      await change(newImage);
      await settle(replicas);

      expect(runsIn(namespace)).toContainEqual(expect.stringMatching(/^StatefulSet\/llm /));
      const surge = `workloads ${namespace}/leaderworkerset-llm-${replicas}-`;
      await expect
        .poll(async () => (await writesBy(plane, "alice", namespace)).slice(earlierWrites))
        .toSatisfy((writes: string[]) => writes.some((write) => write.startsWith(`delete ${surge}`)));
      const lifeCycle = (await writesBy(plane, "alice", namespace))
        .slice(earlierWrites)
        .filter((write) => /^(create|delete) workloads .* 20\d$/.test(write));
      expect(lifeCycle).toEqual([
        expect.stringContaining(`create ${surge}`),
        expect.stringContaining(`delete ${surge}`),
      ]);
      expect(uids(await workloads())).toEqual(uids(before));
      expect(JSON.stringify(await pods())).toContain("vllm:2");
      // The surge group's worker may outlive its leader for a moment.
      expect(
        (await killed()).filter((pod) => pod.startsWith(`${namespace}/`) && !pod.includes(`/llm-${replicas}`)),
      ).toEqual([]);
    },
  );

  it("stays down after a larger size is undone, until its finished Workload is deleted", async ({ expect }) => {
    const { workloads, pods, change, settle } = await createSet("resized", scaled(1));
    const notes = async () => (await operator.client.plan({ namespace: "resized" })).notes.map(({ reason }) => reason);
    await settle(1);
    await change(templates({ size: 3 }));
    await expect.poll(notes).toEqual(["WorkloadOutOfDate", "WorkloadFinished"]);
    await change(templates({ size: 2 }));
    await expect.poll(notes).toEqual(["WorkloadFinished"]);
    // A pod too many would finish the new Workload as well.
    await expect
      .poll(async () => (await pods()).map(({ metadata }) => metadata.annotations?.[`${K}pod-group-total-count`]))
      .toEqual(["2", "2"]);

    await plane.client.delete((await workloads())[0]!);
    await settle(1);
    await expect.poll(notes).toEqual([]);
  });

  it("releases an outgoing pod that has no admission, and warns of it", async ({ expect }) => {
    const partitioned = { spec: { rolloutStrategy: { rollingUpdateConfiguration: { partition: 1 } } } };
    const { pods, change } = await createSet("outgoing", scaled(1), partitioned, labelled("queue-name", "full"));
    const state = async () =>
      (await pods()).map(({ metadata, spec }) => [metadata.labels[`${K}queue-name`], spec.schedulingGates?.length]);
    await expect.poll(state).toEqual([
      ["full", 2],
      ["full", 2],
    ]);

    await change(newImage);
    await expect.poll(state).toEqual([
      ["full", undefined],
      ["full", 2],
    ]);
    await expect.poll(() => explained("outgoing")).toContain("Pod/llm-0 runs outside Kueue's quota");
  });

  it("waits for its priority class while its pods are adopted, and postpones a change of queue", async ({ expect }) => {
    const high = labelled("priority-class", "high");
    const stamps = templates({ leaderTemplate: high, workerTemplate: high });
    const { workloads, pods, change, settle } = await createSet("classes", scaled(1), high, stamps);
    await expect
      .poll(async () => (await pods()).map(({ metadata }) => metadata.labels[`${K}managed`]))
      .toEqual(["true", "true"]);
    expect(await workloads()).toEqual([]);

    await plane.client.create({
      apiVersion: `${K}v1beta2`,
      kind: "WorkloadPriorityClass",
      metadata: { name: "high" },
      value: 9,
    });
    await settle(1);
    await change(
      merge(labelled("queue-name", "other"), { metadata: { annotations: { [`${K}admission-gated-by`]: "a/b" } } }),
    );
    await expect
      .poll(async () => (await operator.client.plan({ namespace: "classes" })).changes)
      .toMatchObject([
        { held: expect.stringContaining("holds quota"), diff: expect.stringContaining("admission-gated-by") },
      ]);
    expect(await workloads()).toMatchObject([{ spec: { priority: 9, queueName: "gpus" } }]);
    await expect.poll(() => explained("classes")).toContain("admission-gated-by is");
    await expect.poll(() => explained("classes")).toContain("do not hand the set back to Kueue");
  });
});

it("is not queued by a hundred status updates of a settled StatefulSet", async () => {
  const leadersIn = (namespace: string) => ({ apiVersion: "apps/v1", kind: "StatefulSet", namespace, name: "llm" });
  const [quiet, marker] = await Promise.all([createSet("quiet", scaled(1, 1)), createSet("marker", scaled(0))]);
  await Promise.all([quiet.settle(1), marker.settle(0)]);

  /** Comes through the same watch and the same batch period, so it is planned for after all that came before it. */
  async function passMarker(updateRevision: string) {
    const seen = runsIn("marker").length;
    await plane.client.patchStatus(leadersIn("marker"), { currentRevision: "old", updateRevision });
    await expect
      .poll(() => runsIn("marker").slice(seen))
      .toContainEqual(expect.stringMatching(/^StatefulSet\/llm status/));
  }

  await passMarker("a");
  const before = runsIn("quiet");
  const versions = new Set();
  for (let count = 0; count < 100; count++) {
    const conditions = [{ type: "Probed", status: "True", message: `${count}` }];
    const status = { readyReplicas: count % 2, availableReplicas: count % 2, conditions };
    versions.add((await plane.client.patchStatus(leadersIn("quiet"), status)).metadata.resourceVersion);
  }
  await passMarker("b");

  expect(versions.size).toBe(100);
  expect(before).not.toEqual([]);
  expect(runsIn("quiet")).toEqual(before);
});

async function explained(namespace: string, name = "llm", kind = "lws") {
  const ref = { cluster: plane.name, kind, namespace, name };
  return JSON.stringify(await operator.client.explain(ref).catch(String));
}

describe("refuses to write", () => {
  const notesIn = async (namespace: string) =>
    (await operator.client.plan({ namespace })).notes.map(({ reason }) => reason);

  async function expectRefusal(
    { set: { metadata } }: { set: ApiObject },
    reason: string,
    words: string,
    user: "alice" | "bob" = "alice",
  ) {
    const namespace = metadata.namespace!;
    await expect.poll(() => explained(namespace, metadata.name)).toContain(words);
    await expect
      .poll(async () => (await operator.client.plan({ namespace })).changes.map(({ ref }) => ref.kind))
      .toContain("Pod");
    const { changes, notes } = await operator.client.plan({ namespace });
    expect(notes).toMatchObject([{ reason, message: expect.stringContaining(words) }]);
    expect(new Set(changes.map(({ held }) => held))).toEqual(new Set([`unsafe: ${reason}`]));
    expect(await writesBy(plane, user, namespace)).toEqual([]);
  }

  const single = merge(scaled(1), templates({ size: 1 }));

  it("while Kueue's own integration is on", async () => {
    await plane.client.mergePatch(configMap(), configMap("pod", framework));
    await expect.poll(() => notesIn("quiet")).toEqual(["KueueIntegrationOn"]);
    const refused = await createSet("integration", single);
    await expectRefusal(refused, "KueueIntegrationOn", "Kueue reconciles LeaderWorkerSets itself");

    const { stdout } = await muster(["plan", "-n", "integration", "--kubeconfig", plane.kubeconfigPath]);
    expect(stdout).toContain("Kueue reconciles LeaderWorkerSets itself");

    await plane.client.mergePatch(configMap(), configMap("pod"));
    await refused.settle(1);
  });

  it("while Kueue's controller is there and its configuration is not", async () => {
    const labels = { app: "kueue" };
    const template = { metadata: { labels }, spec: { containers: [{ name: "manager", image: "kueue" }] } };
    await plane.client.create({
      apiVersion: "apps/v1",
      kind: "Deployment",
      metadata: { namespace: "kueue-system", name: "kueue-controller-manager" },
      spec: { replicas: 0, selector: { matchLabels: labels }, template },
    });
    await plane.client.delete(configMap());
    await expect.poll(() => notesIn("quiet")).toEqual(["KueueConfigNotFound"]);
    const refused = await createSet("not-found", single);
    await expectRefusal(refused, "KueueConfigNotFound", "there is no ConfigMap kueue-system/kueue-manager-config");

    await plane.client.create(configMap("pod"));
    await refused.settle(1);
  });

  it("for a set whose templates lack the stamps", async () => {
    const refused = await createSet("unstamped", single, templates({ leaderTemplate: { metadata: null } }));
    await expectRefusal(refused, "TemplatesNotStamped", "leaderTemplate lacks label");
  });

  it("for a set whose Workloads have short names, where it is set to long ones", async () => {
    const name = "deepseek-r1-distill-llama-70b-prefill-us-east-1";
    const refused = await createSet("naming", single, { metadata: { name } }, labelled("queue-name", null));
    const queued = merge(refused.set, labelled("queue-name", "gpus"));
    const { items } = await musterJson(["render", "-f", "-"], { stdin: JSON.stringify(queued) });
    const long: string = items[0].metadata.name;
    const short = long.slice(0, 57) + long.slice(-6);
    await plane.client.create(merge(items[0], { metadata: { name: short } }));
    await expect.poll(() => explained("naming", short, "workload")).toContain('"state":"ready"');
    await refused.change(labelled("queue-name", "gpus"));
    await expectRefusal(refused, "NamingDiffers", "lwsWorkloads.shortWorkloadNames is false");
  });

  it("without the right to read Kueue's configuration, which the Role of muster rbac then gives", async () => {
    const asBob = [...(await grant(plane, "bob", ["lws-workloads"])), ...manage];
    const role = await plane.client.get({
      apiVersion: `${rbac}/v1`,
      kind: "Role",
      namespace: "kueue-system",
      name: "bob",
    });
    await plane.client.mergePatch(role, { rules: [] });

    await operator.stop();
    operator = await startOperator(asBob);
    const refused = await createSet("forbidden", single);
    await expectRefusal(refused, "KueueConfigForbidden", "kueue-manager-config is forbidden", "bob");

    await plane.client.mergePatch(role, { rules: role.rules });
    await refused.settle(1);
  });
});

it("strands no finalizer when it is uninstalled, with Kueue left or not", async () => {
  const [first, second] = await Promise.all([createSet("handed-back", scaled(1)), createSet("uninstalled", scaled(2))]);
  await Promise.all([first.settle(1), second.settle(2)]);
  const finalizers = [`${K}resource-in-use`];
  const { spec } = (await second.workloads())[0]!;
  const ofAJob = await plane.client.create({
    apiVersion: `${K}v1beta2`,
    kind: "Workload",
    metadata: { name: "job", finalizers },
    spec,
  });
  await operator.stop();

  const all = [await plane.client.get(first.set), ...(await first.pods()), ...(await first.workloads())];
  expect(isReal ? [[], finalizers] : [finalizers]).toContainEqual(
    all.flatMap(({ metadata }) => metadata.finalizers ?? []),
  );
  await plane.client.delete(first.set);
  await expect.poll(first.workloads).toEqual([]);

  await kueue.stop();
  // As on Workloads from which the real Kueue has not yet taken it.
  for (const workload of await second.workloads())
    await plane.client.mergePatch(workload, { metadata: { finalizers } });
  await plane.client.delete(second.set);
  const terminating = { metadata: { finalizers, deletionTimestamp: expect.any(String) } };
  await expect.poll(second.workloads).toMatchObject([terminating, terminating]);
  const env = {
    PATH: `${dirname(await findBinary("kubectl"))}:${process.env.PATH}`,
    KUBECONFIG: plane.kubeconfigPath,
    HOME: plane.directory,
  };
  await promisify(execFile)("sh", ["-ec", docs("Uninstalling Kueue as well", "sh")], { env });
  expect(await second.workloads()).toEqual([]);
  expect((await plane.client.get(ofAJob)).metadata.finalizers).toEqual(finalizers);
});
