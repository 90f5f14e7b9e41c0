// What a person on call is told in situations that cross several rules.
import type { KubeObject } from "@muster/predicates";
import { createSnapshot } from "@muster/predicates";
import { describe, expect, it } from "vitest";
import { ago, blamed, conditions, crashing, judged, merge, node, now, object, pod } from "../test/build.js";
import { under, unready, unschedulable, warning } from "../test/build.js";
import { objectsOf } from "../test/cases.js";
import { CauseIndex } from "./answers/causes.js";
import { evaluate, topLevelVerdicts } from "./evaluate.js";

const template = { spec: { containers: [{ name: "main", resources: { limits: { "nvidia.com/gpu": 1 } } }] } };
const server = (name: string, kind = "StatefulSet") =>
  object("apps/v1", kind, name, {
    spec: { replicas: 2, template },
    status: { observedGeneration: 1, replicas: 2, updatedReplicas: 2 },
  });
const waiting = (reason: string, message?: string) => unready({ state: { waiting: { reason, message } } });
const graphIn = (objects: KubeObject[]) => evaluate(objects, now, { kind: "dgd" })[0]!;

describe("pods with one fault are one cause, although each is told of it in other words", () => {
  const set = server("chat");
  const sandbox = (at: number) => String(at).repeat(64);
  const uid = (at: number) => `0000000${at}-aaaa-bbbb-cccc-dddddddddddd`;
  const causes = (make: (pod: KubeObject, at: number) => KubeObject[]) => {
    const pods = [1, 2, 3].flatMap((at) =>
      make(pod(`chat-${at}`, under(set), { spec: { nodeName: `gpu-${at}` } }), at),
    );
    return judged(set, ...pods).rootCauses.map(({ count }) => count);
  };
  const reported = (reason: string, message: (at: number) => string) =>
    causes((one, at) => [merge(one, waiting("ContainerCreating")), warning(one, reason, message(at))]);

  it.each<[string, (at: number) => string]>([
    ["FailedCreatePodSandBox", (at) => `failed to setup network for sandbox "${sandbox(at)}": 10.0.0.${at} is down`],
    ["FailedPrepareDynamicResources", (at) => `claim serving/chat-${at}-gpu-x${at}k2p on gpu-${at}: timed out`],
    ["FailedMount", (at) => `volume "pvc-${uid(at)}" timed out; unattached volumes=[kube-api-access-ab${at}cd]`],
  ])("%s", (reason, message) => expect(reported(reason, message)).toEqual([3]));

  it("CreateContainerConfigError", () => {
    const message = (at: number) => `image will run as root (pod: "chat-${at}_serving(${uid(at)})", container: main)`;
    expect(causes((one, at) => [merge(one, waiting("CreateContainerConfigError", message(at)))])).toEqual([3]);
  });

  it("Unschedulable", () => {
    const message = (at: number) => `0/${at} nodes are available: ${at} Insufficient nvidia.com/gpu.`;
    expect(causes((one, at) => [merge(one, unschedulable(message(at)))])).toEqual([3]);
  });

  it("but not where the fault itself differs", () => {
    expect(reported("FailedMount", (at) => `secret "token-${at}" not found`)).toEqual([1, 1, 1]);
  });
});

describe("across a cluster", () => {
  function faults(trouble: object) {
    const objects = ["chat", "embed"].flatMap((name) => [
      server(name),
      ...[0, 1].map((at) => pod(`${name}-${at}`, under(server(name)), trouble)),
    ]);
    const index = new CauseIndex(topLevelVerdicts(createSnapshot(objects, { now })), { cluster: "east" });
    return index.faults().map(({ count, blocks }) => [count, ...blocks.map(({ name }) => name)]);
  }

  it("two servers that both exit with 1 have a fault each", () => {
    expect(faults(crashing)).toEqual([
      [2, "chat"],
      [2, "embed"],
    ]);
  });

  it("two servers that cannot pull one image share a fault", () => {
    expect(faults(waiting("ImagePullBackOff"))).toEqual([[4, "chat", "embed"]]);
  });

  it.each([
    ["ErrImagePull", 'failed to resolve reference "vllm:1": not found', 1],
    ["ErrImagePull", 'failed to resolve reference "vllm:1": 429 Too Many Requests', 1],
    ["ErrImagePull", 'failed to resolve reference "vllm:1": 401 Unauthorized', 2],
    ["ErrImagePull", "pull access denied for vllm, repository does not exist or may require 'docker login'", 2],
    ["CreateContainerConfigError", 'secret "hf-token" not found', 1],
    ["CreateContainerConfigError", "container has runAsNonRoot and image will run as root", 2],
  ])("two servers with %s: %s have %i fault(s)", (reason, message, count) => {
    expect(faults(waiting(reason, message))).toHaveLength(count);
  });
});

describe("a lost node", () => {
  const lost = node("gpu-1", { status: { conditions: conditions({ Ready: "Unknown" }) } });
  const clique = object("grove.io/v1alpha1", "PodClique", "chat", { spec: { replicas: 1 } });

  describe.each([server("chat", "ReplicaSet"), clique])("whose pod a $kind has replaced", (owner) => {
    const evicted = pod("old", under(owner), { metadata: { deletionTimestamp: ago(600) } });

    it("is the first cause while the new pod finds no room", () => {
      const replacement = pod("new", under(owner), unschedulable("1 Insufficient nvidia.com/gpu."));
      expect(blamed(judged(owner, lost, evicted, replacement))).toEqual(["Node/gpu-1", "Pod/new"]);
    });

    it("is no cause once the new pod has a node", () => {
      const replacement = pod("new", under(owner), crashing, { spec: { nodeName: "gpu-2" } });
      expect(blamed(judged(owner, lost, evicted, replacement))).toEqual(["Pod/new"]);
    });
  });

  it("is suspected from its pods where the Nodes are not known", () => {
    const objects = objectsOf("cross/node-lost-under-graph").filter(({ kind }) => kind !== "Node");
    expect(graphIn(objects).rootCauses).toMatchObject([{ hint: "kubectl describe node/gpu-2" }]);
  });
});

describe("under the KAI scheduler", () => {
  const full =
    "no nodes with enough resources were found: 1 node(s) were cordoned. \n2 node(s) didn't have enough resources: GPUs.";

  it.each([
    full,
    "NonPreemptibleOverQuota: Non-preemptible workload is over quota. Workload requested 8 GPUs",
    "OverLimit: research quota has reached the allowable limit of GPUs. Limit is 8 GPUs",
  ])("%j is a wait for capacity, on one line", (message) => {
    const { blocker } = judged(pod("chat", unschedulable(message)));
    expect(blocker).toMatchObject({ waitsForCapacity: true, message: expect.not.stringContaining("\n") });
  });

  it.each([full, "The pod a/b requires GPU: 1. No node in the default node-pool has GPU resources"])(
    "%j leads to a broken driver",
    (message) => {
      const objects = objectsOf("cross/no-allocatable-gpus-driver-down");
      const reworded = JSON.parse(JSON.stringify(objects), (_, value) =>
        typeof value === "string" && value.includes("Insufficient nvidia.com/gpu") ? message : value,
      );
      const causes = (all: KubeObject[]) => evaluate(all, now).map(blamed);
      expect(reworded).not.toEqual(objects);
      expect(causes(reworded)).toEqual(causes(objects));
    },
  );
});

it.each([
  ["dynamo/deployment-missing-secret", "ReplicaSet", "replicasets.apps"],
  ["dynamo/deployment-missing-secret", "Pod", "pods"],
  ["cross/graph-waits-for-kueue-quota", "Pod", "pods"],
  ["cross/graph-waits-for-kueue-quota", "StatefulSet", "statefulsets.apps"],
  ["cross/graph-waits-for-kueue-quota", "Workload", "workloads.kueue.x-k8s.io"],
])("%s without any %s asks for them", (name, kind, resource) => {
  const { ready, rootCauses } = graphIn(objectsOf(name).filter((one) => one.kind !== kind));
  expect(ready).toBe(false);
  expect(rootCauses).toMatchObject([
    { message: expect.stringContaining(`dump ${resource} too`), hint: `kubectl get ${resource} -A -o yaml` },
  ]);
});

it.each([
  ['secret "hf-token" not found', "Create Secret hf-token in namespace serving"],
  ['configmap "engine" not found', "Create ConfigMap engine in namespace serving"],
  ["couldn't find key HF_TOKEN in Secret serving/hf", "Add key HF_TOKEN to Secret serving/hf"],
])("%s: says what to create", (message, advice) => {
  expect(judged(pod("chat", waiting("CreateContainerConfigError", message))).rootCauses[0]?.hint).toContain(advice);
});

it.each([
  [{ exitCode: 137 }, "Startup probe failed: 503", 100, true],
  [{ exitCode: 0 }, "Liveness probe failed: 503", 100, true],
  [{ exitCode: 137 }, "Readiness probe failed: 503", 100, false],
  [{ exitCode: 137 }, "Startup probe failed: 503", 900, false],
  [{ exitCode: 137, reason: "OOMKilled" }, "Startup probe failed: 503", 100, false],
  [{ exitCode: 1 }, "Startup probe failed: 503", 100, false],
])("a crash loop that ended with %j, after %j %i s ago, quotes the probe: %s", (end, probe, secondsAgo, quotes) => {
  const lastState = { terminated: { ...end, startedAt: ago(400) } };
  const looping = pod(
    "chat",
    unready({ restartCount: 4, state: { waiting: { reason: "CrashLoopBackOff" } }, lastState }),
  );
  const { reason, message } = judged(looping, warning(looping, "Unhealthy", probe, secondsAgo));
  expect([reason, message.includes(probe)]).toEqual(["CrashLoopBackOff", quotes]);
});

it("a Job that Kueue holds back leads to its queue", () => {
  const job = object("batch/v1", "Job", "warm-up", { spec: { suspend: true } });
  const kueue = (kind: string, name: string, ...patches: object[]) =>
    object("kueue.x-k8s.io/v1beta2", kind, name, ...patches);
  const workload = kueue("Workload", "job-warm-up", under(job), { spec: { queueName: "gpsu" } });
  const answer = judged(job, workload, kueue("LocalQueue", "gpus"));
  expect([answer.state, answer.reason, blamed(answer)]).toEqual(["failing", "Queued", ["LocalQueue/gpsu"]]);
});
