import { describe, expect, it } from "vitest";
import { ago, blamed, conditions, crashing, judged, loading, merge, under, warning } from "../../../test/build.js";
import { graph, versions } from "../../../test/dynamo.js";
import type { Component } from "../../../test/dynamo.js";
import { clique, cliqueSet, member, scalingGroup } from "../../../test/grove.js";

const counts = { observedGeneration: 1, replicas: 2, updatedReplicas: 2, scheduledReplicas: 2 };
const unscheduled = conditions({
  PodCliqueScheduled: { status: "False", reason: "InsufficientScheduledPods", message: "0 of 2" },
});
const groupReason = "InsufficientScheduledPodCliqueScalingGroupReplicas";
const breached = (status: string) =>
  conditions({ MinAvailableBreached: { status, reason: groupReason, message: "0 of 2" } });

/** A gate's reason and detail, and a change to the child's status that closes it. */
type Gate = [reason: string, detail: string, status: object];

const laterGates: Gate[] = [
  ["InsufficientCapacity", "insufficient scheduled replicas: scheduled=1/2", { scheduledReplicas: 1 }],
  ["Updating", "desired=2, updated=1", { updatedReplicas: 1 }],
  ["Updating", "performing rolling update: desired=2, replicas=3", { replicas: 3 }],
];
const earlierGates: Gate[] = [
  ["SomeResourcesAreNotReady", "observedGeneration is nil", { observedGeneration: null }],
  ["SomeResourcesAreNotReady", "spec not yet processed: generation=1, observedGeneration=0", { observedGeneration: 0 }],
];
const cliqueGates: Gate[] = [
  ...earlierGates,
  ["InsufficientCapacity", "schedule-gated replicas: 1", { scheduleGatedReplicas: 1 }],
  ["InsufficientCapacity", "scheduling condition InsufficientScheduledPods: 0 of 2", { conditions: unscheduled }],
  ...laterGates,
  ["PodsNotReady", "scheduled but ready=1/2", { readyReplicas: 1 }],
];
const groupGates: Gate[] = [
  ...earlierGates,
  ["InsufficientCapacity", `min-available breached (${groupReason}): 0 of 2`, { conditions: breached("False") }],
  ...laterGates,
  ["PodsNotReady", "scheduled but available=1/2", { availableReplicas: 1 }],
];

describe.each(versions)("a %s graph on Grove", (version) => {
  const chat = graph(version, "chat", { Frontend: {}, decode: { multinode: {} } });
  const set = cliqueSet("chat", ["frontend"], under(chat));
  const frontend = clique("chat-0-frontend", { replicas: 2 }, under(set), { status: { ...counts, readyReplicas: 2 } });
  const decode = scalingGroup("chat-0-decode", { replicas: 2 }, under(set), {
    status: { ...counts, availableReplicas: 2 },
  });

  it("is ready when every component passes", () => {
    expect(judged(chat, set, frontend, decode)).toMatchObject({
      ready: true,
      drift: false,
      reason: "AllResourcesAreReady",
      message: "All resources are ready",
    });
  });

  describe.each([
    { name: "Frontend", child: frontend, other: decode, gates: cliqueGates },
    { name: "decode", child: decode, other: frontend, gates: groupGates },
  ])("with a $child.kind", ({ name, child, other, gates }) => {
    const withChild = (...patches: object[]) => judged(chat, set, other, merge(child, ...patches));
    const closing = (some: Gate[]) => some.toReversed().map(([, , status]) => ({ status }));

    it.each(gates.map(([reason, detail], at) => ({ reason, detail, at })))(
      "says $detail, before any later gate",
      ({ reason, detail, at }) => {
        expect(withChild(...closing(gates.slice(at)))).toMatchObject({
          state: "progressing",
          drift: true,
          reason,
          message: `Resources not ready: chat: ${name}: ${detail}`,
        });
      },
    );

    it.each(["replicas", "updatedReplicas", name === "decode" ? "availableReplicas" : "readyReplicas"])(
      "is not ready with only %s too low or too high",
      (field) => {
        expect([1, 3].map((count) => withChild({ status: { [field]: count } }).ready)).toEqual([false, false]);
      },
    );

    it("is ready by the three counters, whatever is said of scheduling", () => {
      expect(withChild(...closing(gates.filter(([reason]) => reason === "InsufficientCapacity"))).ready).toBe(true);
    });

    it("is ready at zero replicas whatever the counters, once that is observed", () => {
      expect(withChild({ spec: { replicas: 0 } }, ...closing(gates.slice(2))).ready).toBe(true);
      expect(withChild({ spec: { replicas: 0 }, metadata: { generation: 2 } }).ready).toBe(false);
    });

    it("does not count one that is absent, being deleted or another set's", () => {
      const absent = judged(chat, set, other, merge(child, { metadata: { name: "other" } }));
      expect(absent.message).toBe(`Resources not ready: chat: ${name}: resource not found`);
      expect(blamed(absent)).toEqual([`${child.kind}/${child.metadata.name}`]);
      expect(withChild({ metadata: { deletionTimestamp: ago(1) } }).ready).toBe(false);
      expect(withChild(under(merge(set, { metadata: { uid: "earlier" } }))).message).toBe(absent.message);
    });

    it("is unknown if the dump has none of that kind", () => {
      expect(judged(chat, set, other)).toMatchObject({ state: "unknown", reason: "NotInDump", drift: false });
    });
  });

  it("takes a true MinAvailableBreached, or nothing scheduled, for no lack of capacity", () => {
    const status = { conditions: breached("True"), scheduledReplicas: 0, availableReplicas: 0 };
    expect(judged(chat, set, frontend, merge(decode, { status })).reason).toBe("PodsNotReady");
  });

  it("joins components in order, under their common reason or a mixed one", () => {
    const updating = { status: { updatedReplicas: 1 } };
    expect(judged(chat, set, merge(decode, updating), merge(frontend, updating))).toMatchObject({
      reason: "Updating",
      message: "Resources not ready: chat: Frontend: desired=2, updated=1; decode: desired=2, updated=1",
    });
    const short = merge(frontend, { status: { readyReplicas: 1 } });
    expect(judged(chat, set, merge(decode, updating), short).reason).toBe("MixedNotReadyReasons");
  });

  it("does not pass on the old, healthy children straight after an edit", () => {
    const edited = { metadata: { generation: 2 } };
    const behind = { state: "progressing", reason: "SpecNotProcessed" };
    expect(judged(merge(chat, edited), set, frontend, decode)).toMatchObject(behind);
    expect(judged(chat, merge(set, edited), frontend, decode)).toMatchObject({
      ...behind,
      rootCauses: [{ ref: { kind: "PodCliqueSet" } }],
    });
  });

  it("drifts when it still says that it is not ready", () => {
    const stale = merge(chat, { status: { conditions: conditions({ Ready: "False" }) } });
    expect(judged(stale, set, frontend, decode)).toMatchObject({ ready: true, drift: true });
  });

  describe("below a clique that is short of pods", () => {
    const short = merge(frontend, { status: { readyReplicas: 1 } });

    it("finds the pod, even if Grove could do without it", () => {
      const tolerant = merge(short, { spec: { minAvailable: 1 } });
      const got = judged(chat, set, decode, tolerant, member(short, "a"), member(short, "b", crashing));
      expect([got.state, blamed(got)]).toEqual(["failing", ["Pod/chat-0-frontend-b"]]);
    });

    it("keeps the clique's own fault beside its pods'", () => {
      const refusal = warning(short, "PodCreateFailed", "exceeded quota: gpus");
      const got = judged(chat, set, decode, short, member(short, "a", loading), refusal);
      expect(got.state).toBe("failing");
      expect(got.rootCauses).toMatchObject([
        { ref: { kind: "PodClique" }, message: expect.stringMatching(/^scheduled but ready=1\/2; .*exceeded quota/) },
        { ref: { kind: "Pod" } },
      ]);
    });

    it("says that pods have not been created", () => {
      expect(judged(chat, set, decode, short, member(short, "a")).rootCauses).toMatchObject([
        { reason: "PodsMissing", message: expect.stringContaining("1 of 2 pods created") },
      ]);
    });
  });

  it("waits for checkpoints before any gate", () => {
    const held = graph(version, "chat", {
      Frontend: { waitsForCheckpoint: true },
      decode: { waitsForCheckpoint: true, multinode: {} },
    });
    const withCheckpoints = (checkpoints: object) =>
      judged(merge(held, { status: { checkpoints } }), set, frontend, decode);
    expect(withCheckpoints({ decode: { checkpointName: "warm" } })).toMatchObject({
      reason: "WaitingForCheckpoint",
      message: "Waiting for checkpoints: Frontend, decode (warm)",
    });
    expect(withCheckpoints({ Frontend: { ready: true }, decode: { ready: true } }).ready).toBe(true);
  });

  it("quotes the operator's error when it has made nothing", () => {
    const Ready = { status: "False", message: "no multinode orchestrator available" };
    const failed = merge(chat, { status: { state: "failed", conditions: conditions({ Ready }) } });
    expect(judged(failed, cliqueSet("other", []))).toMatchObject({
      state: "failing",
      reason: "OperatorError",
      message: expect.stringContaining(Ready.message),
    });
  });

  it.each([
    ["denied the request", 2, "failing"],
    ["denied the request", 1, "ready"],
    ["the object has been modified; please apply your changes to the latest version", 2, "progressing"],
  ])("with healthy children and the error %j at generation %d is %s", (message, generation, state) => {
    const status = { state: "failed", conditions: conditions({ Ready: { status: "False", message } }) };
    expect(judged(merge(chat, { metadata: { generation }, status }), set, frontend, decode).state).toBe(state);
  });

  it("fails without components", () => {
    expect(judged(graph(version, "chat", {}))).toMatchObject({ state: "failing", reason: "NoComponents" });
  });

  const multinode = { multinode: { nodeCount: 2 } };

  it.each<[string, Record<string, Component>, string]>([
    ["sglang-disagg-multinode", { Frontend: {}, decode: multinode, prefill: multinode }, "sglang-disagg-multinode"],
    ["chat-large-context-production-east", { Frontend: {}, VllmDecodeWorker: {} }, "chat-large-context-produ-6bd9"],
    ["reasoner-large-disagg", { Frontend: {}, DecodeWorker: multinode }, "reasoner-lar-1632"],
    ["my-deployment-dgd", { VllmPrefillWorker: multinode }, "my--4793"],
    ["summarizer-failover-production", { engine: { interPod: true } }, "summarizer-failover-pr-6e57"],
  ])("named %s expects the right PodCliqueSet", (name, components, expected) => {
    expect(blamed(judged(graph(version, name, components), set))).toEqual([`PodCliqueSet/${expected}`]);
  });

  it("finds the set of an older operator, which does not shorten names", () => {
    const name = "chat-large-context-production-east";
    const long = graph(version, name, { VllmDecodeWorker: {} });
    const whole = cliqueSet(name, [], under(long));
    const workers = merge(frontend, under(whole), { metadata: { name: `${name}-0-vllmdecodeworker` } });
    expect(judged(long, whole, workers).ready).toBe(true);
  });
});

it.each([
  ["v1alpha1", /: Z: .*; a: .*; b: /],
  ["v1beta1", /: b: .*; Z: .*; a: /],
])("reports the components of a %s graph as %s", (version, order) => {
  expect(judged(graph(version, "chat", { b: {}, Z: {}, a: {} }), clique("other")).message).toMatch(order);
});
