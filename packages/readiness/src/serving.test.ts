import type { KubeObject } from "@muster/predicates";
import { describe, expect, it } from "vitest";
import { blamed, conditions, crashing, judged, loading, merge, now, object, pod, under } from "../test/build.js";
import { objectsOf } from "../test/cases.js";
import { leaderWorkerSet } from "../test/lws.js";
import { evaluate } from "./index.js";

const onGpus = { spec: { template: { spec: { containers: [{ resources: { limits: { "nvidia.com/gpu": 1 } } }] } } } };

function workload(kind: string, name: string, replicas: number, ...patches: object[]) {
  const counts = { replicas, updatedReplicas: replicas, readyReplicas: replicas, availableReplicas: replicas };
  return object(
    "apps/v1",
    kind,
    name,
    { spec: { replicas }, status: { observedGeneration: 1, ...counts } },
    ...patches,
  );
}

/** A Deployment whose counters say that all is well, with a pod for each patch. */
function deployment(name: string, pods: object[], ...patches: object[]): KubeObject[] {
  const top = workload("Deployment", name, pods.length, ...patches);
  const set = workload("ReplicaSet", name, pods.length, under(top));
  return [top, set, ...pods.map((patch, at) => pod(`${name}-${at}`, under(set), patch))];
}

const first = (objects: KubeObject[]) => judged(objects[0]!, ...objects.slice(1));

describe("a Deployment", () => {
  it("counts its pods, and not its counters", () => {
    const got = first(deployment("chat", [{}, {}, {}, crashing]));
    expect(got).toMatchObject({ state: "failing", drift: false, serving: { ready: 3, desired: 4, down: false } });
    expect(first(deployment("chat", [loading])).serving).toEqual({ ready: 0, desired: 1, down: true });
  });

  it("is idle and not down at zero", () => {
    expect(first(deployment("chat", [])).serving).toEqual({ ready: 0, desired: 0, down: false });
  });

  it("believes its counters for the pods that a dump leaves out, unless the objects are all there are", () => {
    const [top, set, one] = deployment("chat", [{}, {}]);
    expect(first([top!]).serving).toMatchObject({ ready: 2 });
    expect(first([top!, set!, one!])).toMatchObject({ ready: true, serving: { ready: 2 } });
    const [all] = evaluate([top, set, one], now, { kind: "deployment", complete: true });
    expect(all).toMatchObject({ ready: false, serving: { ready: 1 } });
    expect(blamed(all!)).toEqual(["ReplicaSet/chat"]);
  });

  it("says that the old pods still serve while its rollout is stuck", () => {
    const revision = (number: string) => ({
      metadata: { annotations: { "deployment.kubernetes.io/revision": number } },
    });
    const top = workload("Deployment", "chat", 2, { status: { replicas: 3, updatedReplicas: 1 } });
    const old = workload("ReplicaSet", "old", 2, under(top), revision("9"));
    const next = workload("ReplicaSet", "new", 1, under(top), revision("10"), { status: { availableReplicas: 0 } });
    expect(
      judged(top, old, next, pod("a", under(old)), pod("b", under(old)), pod("c", under(next), crashing)),
    ).toMatchObject({
      message: "1 of 2 replicas updated; 2 old replicas still serve",
      serving: { ready: 2, desired: 2, down: false },
    });
  });
});

it("tells a StatefulSet's old pods by their revision", () => {
  const set = workload("StatefulSet", "chat", 2, {
    status: { updatedReplicas: 1, readyReplicas: 1, updateRevision: "b" },
  });
  const of = (hash: string) => merge(under(set), { metadata: { labels: { "controller-revision-hash": hash } } });
  expect(judged(set, pod("chat-0", of("a")), pod("chat-1", of("b"), crashing)).message).toMatch(
    /1 old replica still serves$/,
  );
  expect(judged(set, pod("chat-0", of("a"), crashing), pod("chat-1", of("b"))).message).not.toContain("old");
});

it("counts a multi-node group as one", () => {
  const objects = leaderWorkerSet(2, 3);
  const broken = objects.map((one) =>
    one.kind === "Pod" && one.metadata.name === "llm-1-2" ? merge(one, crashing) : one,
  );
  expect(first(objects).serving).toEqual({ ready: 2, desired: 2, down: false });
  expect(first(broken).serving).toEqual({ ready: 1, desired: 2, down: false });
});

it("counts the parts on GPUs, and is down when any part is", () => {
  const top = object("example.com/v1", "Model", "chat", { status: { conditions: conditions({ Ready: "True" }) } });
  const parts = (router: object) => [
    ...deployment("router", [router], under(top)),
    ...deployment("gpu", [{}, {}], under(top), onGpus),
  ];
  expect(judged(top, ...parts({})).serving).toEqual({ ready: 2, desired: 2, down: false });
  expect(judged(top, ...parts(crashing))).toMatchObject({
    state: "failing",
    drift: true,
    serving: { ready: 2, desired: 2, down: true },
  });
});

it("is down, and drifts, when all of a graph's pods crash under counters that nobody updates", () => {
  const objects = objectsOf("dynamo/rollout-finished-status-stale");
  const [before] = evaluate(objects, now);
  const claimed = { status: { conditions: conditions({ Ready: "True" }) } };
  const patches: Record<string, object> = { Pod: crashing, DynamoGraphDeployment: claimed };
  const [after] = evaluate(
    objects.map((one) => merge(one, patches[one.kind] ?? {})),
    now,
  );
  const { desired } = before!.serving!;

  expect(before).toMatchObject({ ready: true, serving: { ready: desired, down: false } });
  expect(after).toMatchObject({ state: "failing", drift: true, serving: { ready: 0, desired, down: true } });
  expect(blamed(after!)).toHaveLength(4);
});
