import type { KubeObject } from "@muster/predicates";
import { describe, expect, it } from "vitest";
import { blamed, conditions, crashing, judged, loading, merge, object, pod, under, warning } from "../../test/build.js";
import { ago, now } from "../../test/build.js";
import { evaluate } from "../index.js";

const counts = { observedGeneration: 1, replicas: 3, updatedReplicas: 3, readyReplicas: 3, availableReplicas: 3 };
const replicated = (kind: string) => object("apps/v1", kind, "chat", { spec: { replicas: 3 }, status: counts });
const [deployment, replicaSet, statefulSet] = [
  replicated("Deployment"),
  replicated("ReplicaSet"),
  replicated("StatefulSet"),
];
const daemonSet = object("apps/v1", "DaemonSet", "chat", {
  status: {
    observedGeneration: 1,
    desiredNumberScheduled: 3,
    currentNumberScheduled: 3,
    updatedNumberScheduled: 3,
    numberAvailable: 3,
  },
});
const job = object("batch/v1", "Job", "chat", { status: { active: 1 } });

const onDelete = { updateStrategy: { type: "OnDelete" } };
const none = { replicas: null, updatedReplicas: null, readyReplicas: null, availableReplicas: null };
const having = (byType: Record<string, string | object>) => ({ conditions: conditions(byType) });
const refused = having({ ReplicaFailure: { status: "True", reason: "FailedCreate", message: "exceeded quota: gpus" } });

/** What differs from the healthy object, in spec and status; then the state and reason, and words of the message. */
type Row = [spec: object, status: object, verdict: string, words?: string];

function table(base: KubeObject, rows: Row[]) {
  it.each(rows)(`${base.kind} with spec %j and status %j is %s`, (spec, status, verdict, words = "") => {
    const { state, reason, message, drift } = judged(merge(base, { spec, status }));
    expect([`${state} ${reason}`, message, drift]).toEqual([verdict, expect.stringContaining(words), false]);
  });
}

table(deployment, [
  [{}, {}, "ready Available", "3 of 3"],
  [{}, having({ Progressing: { reason: "ProgressDeadlineExceeded" } }), "failing ProgressDeadlineExceeded"],
  [{}, refused, "failing ReplicaFailure", "exceeded quota"],
  [{}, having({ ReplicaFailure: "False" }), "ready Available"],
  [{}, { updatedReplicas: 2 }, "progressing RollingOut", "2 of 3"],
  [{}, { replicas: 4 }, "progressing RollingOut", "1 old replica"],
  [{}, { replicas: 4, updatedReplicas: 4 }, "progressing ScalingDown"],
  [{}, { availableReplicas: null, ...having({ Available: "True" }) }, "progressing PodsUnavailable", "0 of 3"],
  [{ paused: true }, { updatedReplicas: 2 }, "suspended Paused"],
  [{ paused: true }, {}, "ready Available"],
  [{ replicas: 0 }, none, "ready Available", "scaled to zero"],
  [{ replicas: null }, none, "progressing RollingOut", "0 of 1"],
]);

table(replicaSet, [
  [{}, {}, "ready Available"],
  [{}, refused, "failing FailedCreate", "exceeded quota"],
  [{}, having({ ReplicaFailure: { status: "True", reason: "FailedDelete" } }), "failing FailedDelete"],
  [{}, { availableReplicas: 2 }, "progressing PodsUnavailable"],
  [{}, { replicas: 4 }, "progressing ScalingDown"],
]);

table(statefulSet, [
  [{}, {}, "ready Available"],
  [{}, { readyReplicas: 2 }, "progressing PodsUnavailable"],
  [{}, { availableReplicas: null }, "ready Available"],
  [{ minReadySeconds: 30 }, { availableReplicas: 2 }, "progressing PodsUnavailable", "30s"],
  [{}, { replicas: 4 }, "progressing ScalingDown"],
  [{}, { updatedReplicas: 2 }, "progressing RollingOut"],
  [{ updateStrategy: { rollingUpdate: { partition: 1 } } }, { updatedReplicas: 2 }, "ready Available"],
  [{ updateStrategy: { rollingUpdate: { partition: 1 } } }, { updatedReplicas: 1 }, "progressing RollingOut", "1 of 2"],
  [onDelete, { updatedReplicas: 1 }, "ready Available", "2 outdated pods"],
  [onDelete, { currentRevision: "a", updateRevision: "b" }, "ready Available"],
  [onDelete, { readyReplicas: 2 }, "progressing PodsUnavailable"],
]);

table(daemonSet, [
  [{}, {}, "ready Available"],
  [{}, { numberAvailable: 2 }, "progressing PodsUnavailable"],
  [{}, { updatedNumberScheduled: 2 }, "progressing RollingOut"],
  [onDelete, { updatedNumberScheduled: 2 }, "ready Available", "1 outdated pod"],
  [onDelete, { numberAvailable: 2 }, "progressing PodsUnavailable"],
  [{}, { desiredNumberScheduled: null }, "ready NoMatchingNodes", "matches no node"],
]);

table(job, [
  [{}, {}, "progressing Running"],
  [{}, having({ Failed: { status: "True", reason: "BackoffLimitExceeded" } }), "failing JobFailed", "BackoffLimit"],
  [{ suspend: true }, having({ FailureTarget: "True" }), "failing JobFailed"],
  [{ suspend: true }, having({ Complete: "True" }), "ready Complete"],
  [{ suspend: true }, {}, "suspended Suspended"],
  [{}, having({ SuccessCriteriaMet: "True" }), "progressing Running"],
  [{}, having({ Suspended: "False", Failed: "False", Complete: "False" }), "progressing Running"],
]);

table(object("example.com/v1", "Widget", "chat", { metadata: { generation: 2 } }), [
  [{}, having({ Ready: "True" }), "ready Ready"],
  [{}, having({ Available: "True" }), "ready Available"],
  [{}, having({ Ready: { status: "False", reason: "Warming", message: "soon" } }), "progressing Warming", "soon"],
  [{}, having({ Ready: { status: "False", reason: "not a word" }, Available: "True" }), "progressing NotReady"],
  [{}, having({ Ready: "True", Reconciling: "True" }), "progressing Reconciling"],
  [{}, having({ Ready: "True", Reconciling: "True", Stalled: "True" }), "failing Stalled"],
  [{}, having({ Ready: "True", Stalled: "False" }), "ready Ready"],
  [{}, { observedGeneration: 1, ...having({ Stalled: "True" }) }, "progressing SpecNotProcessed"],
  [{}, having({ Ready: { status: "True", observedGeneration: 1 } }), "progressing SpecNotProcessed"],
  [{}, {}, "unknown NoConditions"],
]);

table(object("v1", "ConfigMap", "chat"), [[{}, {}, "ready Exists"]]);

describe.each([deployment, replicaSet, statefulSet, daemonSet])("a $kind", (healthy) => {
  it("trusts no status that is behind its generation", () => {
    const edited = merge(healthy, { metadata: { generation: 2 }, status: refused });
    const unseen = merge(healthy, { status: { observedGeneration: null } });
    expect([judged(edited).reason, judged(unseen).reason]).toEqual(["SpecNotProcessed", "SpecNotProcessed"]);
    expect(judged(merge(unseen, { metadata: { generation: null } })).ready).toBe(true);
  });

  it("is terminating once it is being deleted", () => {
    expect(judged(merge(healthy, { metadata: { deletionTimestamp: now.toISOString() } })).state).toBe("terminating");
  });
});

describe.each([replicaSet, statefulSet, daemonSet, job])("a $kind and its pods", (healthy) => {
  const short = merge(healthy, { status: { readyReplicas: 2, availableReplicas: 2, numberAvailable: 2 } });
  const lacking = merge(short, { status: { replicas: 2, currentNumberScheduled: 2, active: 0 } });
  const evicted = pod("evicted", under(healthy), { status: { phase: "Failed", reason: "Evicted" } });

  it("fails with a pod that fails, and progresses with one that loads", () => {
    const got = judged(short, pod("a", under(short), crashing), pod("b", under(short)), evicted);
    expect([got.state, blamed(got)]).toEqual(["failing", ["Pod/a"]]);
    expect(judged(short, pod("a", under(short), loading), evicted).state).toBe("progressing");
  });

  it("is not blamed for the pods of an earlier object of its name", () => {
    const leftover = pod("a", under(merge(short, { metadata: { uid: "earlier" } })), crashing);
    expect(judged(short, leftover).state).toBe("progressing");
  });

  it("is itself the cause while its pods are refused, and no longer once they exist", () => {
    const event = warning(healthy, "FailedCreate", 'Error creating: pods "chat-x" is forbidden: exceeded quota: gpus');
    expect(judged(lacking, event).rootCauses).toMatchObject([
      { ref: { kind: healthy.kind }, state: "failing", reason: "FailedCreate", hint: expect.stringContaining("gpus") },
    ]);
    expect(judged(short, event).state).toBe("progressing");
  });
});

describe("a Deployment's chain", () => {
  const set = merge(replicaSet, under(deployment));
  const short = { status: { availableReplicas: 2 } };

  it("leads to a pod that fails long after the rollout", () => {
    const done = { status: having({ Progressing: { status: "True", reason: "NewReplicaSetAvailable" } }) };
    const got = judged(merge(deployment, short, done), merge(set, short), pod("a", under(set), crashing));
    expect([got.state, blamed(got)]).toEqual(["failing", ["Pod/a"]]);
  });

  it("leads to the ReplicaSet whose pods are refused", () => {
    const got = judged(merge(deployment, { status: refused }), merge(set, { status: refused }));
    expect(blamed(got)).toEqual(["ReplicaSet/chat"]);
  });

  it("does not hold an evicted pod against a complete Deployment", () => {
    expect(judged(deployment, set, pod("a", under(set), { status: { phase: "Failed" } })).ready).toBe(true);
  });

  it("is unknown where it goes round in a circle", () => {
    expect(judged(merge(deployment, under(set)), set)).toMatchObject({ state: "unknown", reason: "OwnershipCycle" });
  });
});

it.each([
  [{ "nvidia.com/gpu": "1" }, {}, true],
  [{ "nvidia.com/mig-1g.10gb": 1 }, {}, true],
  [{ "nvidia.com/gpu": "0" }, {}, false],
  [{ cpu: "1" }, {}, false],
  [{ "nvidia.com/gpu": "1" }, under(job), false],
])("a Deployment with limits %j and owner %j is top-level: %s", (limits, owner, listed) => {
  const asking = { spec: { template: { spec: { containers: [{ resources: { limits } }] } } } };
  expect(evaluate([merge(deployment, asking, owner)], now)).toHaveLength(listed ? 1 : 0);
});

it("fails a StatefulSet whose pod has outstayed its deletion by ten minutes", () => {
  const deletedFor = (seconds: number) =>
    judged(
      statefulSet,
      ...[0, 1].map((at) => pod(`chat-${at}`, under(statefulSet))),
      pod("chat-2", under(statefulSet), { metadata: { deletionTimestamp: ago(seconds), finalizers: ["a.io/b"] } }),
    );
  expect(deletedFor(599).state).toBe("progressing");
  expect(deletedFor(600)).toMatchObject({
    state: "failing",
    blocker: { ref: { name: "chat-2" }, reason: "StuckTerminating", message: expect.stringContaining("a.io/b") },
  });
});
