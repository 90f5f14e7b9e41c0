// What changed, from dumps. e2e/what-changed.slow.test.ts has the real controllers.
import { readOnly } from "@muster/controllers/settings";
import type { KubeObject } from "@muster/predicates";
import { expect, it, onTestFinished } from "vitest";
import { ago, crashing, merge, now, object, pod, under } from "../../readiness/test/build.js";
import { group, rayCluster, rayService, template, withPods } from "../../readiness/test/ray.js";
import { openFleet } from "./local.js";

async function rolloutsOf({ kind, metadata: { name } }: KubeObject, objects: readonly object[]) {
  const bytes = Buffer.from(JSON.stringify(objects));
  const dump = { name: "local", now, inputs: [{ type: "bytes", path: "dump", bytes }] } as const;
  const fleet = await openFleet([{ type: "dump", dump, policy: readOnly }]);
  onTestFinished(() => fleet.close());
  return (await fleet.explain({ kind, name })).rollouts;
}

const day = 86_400;
const running = (image: string, more = {}) => ({ spec: { containers: [{ name: "main", image, ...more }] } });
const labelled = (labels: object, age: number) => ({ metadata: { labels, creationTimestamp: ago(age) } });
const image = (before: string, after: string) => [{ field: "image", before, after }];

/** The pod has been unready for 3,000 seconds. */
function deployed(age: number, patch = {}, labels: object[] = [{}, {}]) {
  const status = { observedGeneration: 1, replicas: 1, updatedReplicas: 1 };
  const deployment = object("apps/v1", "Deployment", "chat", { spec: { replicas: 1 }, status }, patch);
  const sets = [age + day, age].map((created, at) =>
    object(
      "apps/v1",
      "ReplicaSet",
      `chat-${at}`,
      under(deployment),
      labelled({ "pod-template-hash": `${at}` }, created),
      {
        metadata: { annotations: { "deployment.kubernetes.io/revision": `${at + 1}` } },
        spec: { replicas: at, template: { metadata: { labels: labels[at] }, ...running(`vllm:${at}`) } },
        status: { observedGeneration: 1, replicas: at },
      },
    ),
  );
  const broken = pod("chat-1-a", crashing, under(sets[1]!), labelled({ "pod-template-hash": "1" }, age));
  return [deployment, [deployment, ...sets, broken]] as const;
}

it.each([
  ["within the hour", 600, true],
  ["within the hour before the trouble", 6000, true],
  ["long before it", 3 * day, false],
])("tells of a finished rollout %s: %d s ago, %s", async (_when, age, isTold) => {
  const rollouts = [{ at: ago(age), from: "1", to: "2", fromServed: false, differences: image("vllm:0", "vllm:1") }];
  const told = await rolloutsOf(...deployed(age));
  if (isTold) expect(told).toMatchObject(rollouts);
  else expect(told).toBeUndefined();
});

it("compares the generations of a Dynamo worker, and leaves a frontend to its Deployment", async () => {
  const graph = object("nvidia.com/v1beta1", "DynamoGraphDeployment", "chat", {
    metadata: { annotations: { "nvidia.com/enable-grove": "false", "nvidia.com/current-worker-hash": "a" } },
    spec: { components: [{ name: "frontend" }, { name: "decode", type: "worker" }] },
    status: { rollingUpdate: { phase: "InProgress" } },
  });
  const component = (name: string, ...patches: object[]) =>
    object("nvidia.com/v1beta1", "DynamoComponentDeployment", name, under(graph), ...patches);
  const workers = (hash: string, age: number, fate: object) => {
    const labels = labelled({ "nvidia.com/dynamo-component": "decode", "nvidia.com/dynamo-worker-hash": hash }, age);
    const owner = component(`chat-decode-${hash}`, labels);
    const deployment = object("apps/v1", "Deployment", owner.metadata.name, under(owner));
    const set = object("apps/v1", "ReplicaSet", owner.metadata.name, under(deployment));
    const env = [{ name: "DYN_NAMESPACE_WORKER_SUFFIX", value: hash }];
    return [owner, deployment, set, pod(hash, fate, under(set), labels, running(`vllm:${hash}`, { env }))];
  };
  const frontend = component("chat-frontend");
  const objects = [graph, frontend, ...deployed(600, under(frontend))[1], ...workers("a", day, {})];
  const told = await rolloutsOf(graph, [...objects, ...workers("b", 600, crashing)]);
  expect(Object.fromEntries(told!.map(({ ref, differences }) => [ref.name, differences]))).toMatchObject({
    "chat-decode-b": image("vllm:a", "vllm:b"),
    chat: image("vllm:0", "vllm:1"),
  });
});

it("compares the clusters of a RayService", async () => {
  const service = rayService({ status: { pendingServiceStatus: { rayClusterName: "chat-b" } } });
  const spec = { workerGroupSpecs: [group({ template: template(1, "ray:2.53") })] };
  const old = withPods(rayCluster("chat-a", under(service), labelled({}, day)), {}, {});
  const next = withPods(rayCluster("chat-b", under(service), labelled({}, 600), { spec }), crashing, crashing);
  expect(await rolloutsOf(service, [service, ...old, ...next])).toMatchObject([
    { at: ago(600), from: "chat-a", to: "chat-b", fromServed: true, differences: image("ray:2.52", "ray:2.53") },
  ]);
});

it("finds a NIMService's change in its Deployment", async () => {
  const service = object("apps.nvidia.com/v1alpha1", "NIMService", "chat");
  expect(await rolloutsOf(service, [service, ...deployed(600, under(service))[1]])).toMatchObject([
    { differences: image("vllm:0", "vllm:1"), undo: "Undo that change to NIMService/chat" },
  ]);
});

it("tells nothing of a first revision", async () => {
  const [deployment, objects] = deployed(600);
  expect(await rolloutsOf(deployment, objects.toSpliced(1, 1))).toBeUndefined();
});

it.each([
  [{}, "kubectl -n serving rollout undo deployment/chat --to-revision=1"],
  [{ annotations: { "meta.helm.sh/release-name": "chat; rm" } }, "helm -n serving rollback 'chat; rm'"],
  [
    { annotations: { "meta.helm.sh/release-name": "chat" }, labels: { "helm.toolkit.fluxcd.io/name": "chat" } },
    "Undo that change to Deployment/chat in the source that Flux applies it from",
  ],
  [under(object("example.com/v1", "Model", "llm")).metadata, "Undo that change to Model/llm"],
])("aims the way back at what would last: %j", async (metadata, undo) => {
  expect(await rolloutsOf(...deployed(600, { metadata }))).toMatchObject([{ undo }]);
});

it("gives the chart's versions, and a change-cause without its values", async () => {
  const annotations = { "kubernetes.io/change-cause": "kubectl set env deploy/chat key=planted --record" };
  const charts = ["vllm-1.0", "vllm-1.1"].map((chart) => ({ "helm.sh/chart": chart }));
  expect(await rolloutsOf(...deployed(600, { metadata: { annotations } }, charts))).toMatchObject([
    { previousChart: "vllm-1.0", chart: "vllm-1.1", changeCause: "kubectl set env deploy/chat key=***" },
  ]);
});

function revision(owner: KubeObject, number: number, age: number, labels: object, spec: object) {
  const { namespace } = owner.metadata;
  const fields = { revision: number, data: { spec }, metadata: { namespace } };
  return object("apps/v1", "ControllerRevision", `revision-${number}`, under(owner), labelled(labels, age), fields);
}

it("reads a LeaderWorkerSet's own revisions", async () => {
  const set = object("leaderworkerset.x-k8s.io/v1", "LeaderWorkerSet", "llama", { spec: { replicas: 1 } });
  const revisions = [day, 600].map((age, at) => {
    const labels = {
      "leaderworkerset.sigs.k8s.io/name": "llama",
      "leaderworkerset.sigs.k8s.io/template-revision-hash": `h${at}`,
    };
    const templates = { leaderTemplate: running("ray"), workerTemplate: running(`vllm:${at}`), size: 2 + at };
    return revision(set, at + 1, age, labels, { leaderWorkerTemplate: { $patch: "replace", ...templates } });
  });
  const wanted = labelled({ "leaderworkerset.sigs.k8s.io/template-revision-hash": "h1" }, day);
  const leaders = object("apps/v1", "StatefulSet", "llama", under(set), wanted, { spec: { replicas: 1 } });
  expect(
    await rolloutsOf(set, [set, leaders, pod("llama-0", crashing, under(leaders), wanted), ...revisions]),
  ).toMatchObject([
    {
      differences: [
        { container: "", name: "size", before: "2", after: "3" },
        { container: "worker/main", before: "vllm:0", after: "vllm:1" },
      ],
    },
  ]);
});

it("compares a Grove clique's pod with an old one of another replica, and aims at the set", async () => {
  const set = object("grove.io/v1alpha1", "PodCliqueSet", "chat");
  const [fresh, old] = ["new", "old"].map((hash, at) => {
    const marks = labelled({ "grove.io/pod-template-hash": hash, "app.kubernetes.io/part-of": "chat" }, at ? day : 600);
    const clique = object("grove.io/v1alpha1", "PodClique", `chat-${at}-worker`, under(set), marks);
    const spec = running(`vllm:${hash}`, { env: [{ name: "GROVE_PCS_INDEX", value: `${at}` }] });
    return [clique, pod(`chat-${at}-worker-a`, under(clique), marks, spec)] as const;
  });
  const broken = merge(fresh![1], crashing);
  expect(await rolloutsOf(broken, [set, fresh![0], broken, ...old!])).toMatchObject([
    { fromServed: true, differences: image("vllm:old", "vllm:new"), undo: "Undo that change to PodCliqueSet/chat" },
  ]);
  // The update has not reached this one, so it is no change of its.
  const untouched = merge(old![1], crashing);
  expect(await rolloutsOf(untouched, [set, ...fresh!, old![0], untouched])).toBeUndefined();
});

it.each([
  ["never changed", undefined, undefined],
  ["changed long before it was made", { updateStartedAt: ago(day), updateEndedAt: ago(day - 60) }, undefined],
  ["is being updated", { updateStartedAt: ago(day) }, [{ at: ago(600) }]],
])("believes a Grove clique's own time of update only as its set allows, which %s", async (_name, progress, told) => {
  const set = object("grove.io/v1alpha1", "PodCliqueSet", "chat", { status: { updateProgress: progress ?? null } });
  const marks = labelled({ "grove.io/pod-template-hash": "only", "app.kubernetes.io/part-of": "chat" }, 600);
  const status = { updateProgress: { updateStartedAt: ago(600), updateEndedAt: ago(599) } };
  const clique = object("grove.io/v1alpha1", "PodClique", "chat-0-worker", under(set), marks, { status });
  const broken = pod("chat-0-worker-a", under(clique), marks, crashing);
  expect((await rolloutsOf(broken, [set, clique, broken]))?.map(({ at }) => ({ at }))).toEqual(told);
});

it.each([
  ["counts a driver that was replaced just before its model crashed", 3300, 3200, true],
  ["does not count a driver's pod that was only made again", 30 * day, 3200, false],
])("%s", async (_name, rolledOut, podAge, isTold) => {
  const place = { metadata: { namespace: "gpu-operator" } };
  const labels = (hash: string) => ({
    "app.kubernetes.io/component": "nvidia-driver",
    "controller-revision-hash": hash,
  });
  const set = object("apps/v1", "DaemonSet", "driver", place);
  const revisions = [rolledOut + day, rolledOut].map((age, at) =>
    revision(set, at + 1, age, labels(`h${at}`), { template: running(`driver:${at}`) }),
  );
  const driver = pod("driver-a", place, under(set), labelled(labels("h1"), podAge));
  const model = pod("model", crashing, running("vllm", { resources: { limits: { "nvidia.com/gpu": "1" } } }));
  const told = await rolloutsOf(model, [set, ...revisions, driver, model]);
  if (isTold) expect(told).toMatchObject([{ ref: { name: "driver" }, differences: image("driver:0", "driver:1") }]);
  else expect(told).toBeUndefined();
});
