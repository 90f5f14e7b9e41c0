import { createSnapshot } from "@muster/predicates";
import { describe, expect, it } from "vitest";
import {
  ago,
  blamed,
  crashing,
  judged,
  loading,
  merge,
  node,
  normal,
  now,
  object,
  pod,
  under,
  unready,
  unschedulable,
  warning,
} from "../../../test/build.js";
import { deleted, L, leaderWorkerSet, revision, withConditions } from "../../../test/lws.js";
import type { Patches } from "../../../test/lws.js";
import { evaluate } from "../../index.js";
import { groupRule } from "./groups.js";

const set = "LeaderWorkerSet/llm";
const old = revision("old");
const rollout = (rollingUpdateConfiguration: object) => ({ spec: { rolloutStrategy: { rollingUpdateConfiguration } } });
const oneGroup = { [set]: { spec: { replicas: 1 } } };
const noWorkers = { "StatefulSet/llm-0": null, "Pod/llm-0-1": null };
const exclusive = { metadata: { annotations: { [`${L}exclusive-topology`]: "rack" } } };

describe("two groups of two", () => {
  it.each<[string, Patches]>([
    ["all pods are up", {}],
    ["it is scaled to zero", { [set]: { spec: { replicas: 0 } }, "StatefulSet/llm": null }],
    ["its controller is too old to report a generation", { [set]: { status: { observedGeneration: null } } }],
    ["a group beyond its replicas crashes", { ...oneGroup, "Pod/llm-1": crashing }],
    ["the partition holds the old group", { [set]: rollout({ partition: 1 }), "Pod/llm-0": old, "Pod/llm-0-1": old }],
    ["the groups have the size of their own revision", { [set]: { spec: { leaderWorkerTemplate: { size: 4 } } } }],
  ])("are ready when %s", (_, patches) => {
    expect(judged(...leaderWorkerSet(2, 2, patches))).toMatchObject({ state: "ready", drift: false });
  });

  it.each<[string, Patches, string, string, string[]]>([
    ["it is being deleted", { [set]: deleted }, "terminating", "Terminating", [set]],
    ["its spec is new", { [set]: { metadata: { generation: 2 } } }, "progressing", "SpecNotProcessed", [set]],
    ["a worker crashes", { "Pod/llm-1-1": crashing }, "failing", "GroupsUnavailable", ["Pod/llm-1-1"]],
    ["a worker terminates", { "Pod/llm-1-1": deleted }, "progressing", "GroupsUnavailable", ["Pod/llm-1-1"]],
    [
      "a worker has finished",
      { "Pod/llm-1-1": { status: { phase: "Succeeded" } } },
      "failing",
      "GroupsUnavailable",
      ["Pod/llm-1-1"],
    ],
    ["a worker is absent", { "Pod/llm-1-1": null }, "progressing", "GroupsUnavailable", ["StatefulSet/llm-1"]],
    ["a leader is absent", { "Pod/llm-1": null }, "progressing", "GroupsUnavailable", ["StatefulSet/llm"]],
    [
      "only a later group could fill the gap",
      { ...oneGroup, "Pod/llm-0": null },
      "progressing",
      "GroupsUnavailable",
      ["StatefulSet/llm"],
    ],
    [
      "the leaders' StatefulSet is absent",
      { "StatefulSet/llm": null },
      "progressing",
      "GroupsUnavailable",
      ["StatefulSet/llm"],
    ],
    ["a worker StatefulSet is absent", noWorkers, "progressing", "GroupsUnavailable", ["StatefulSet/llm-0"]],
    [
      "the workers are an earlier leader's",
      { "Pod/llm-0": { metadata: { uid: "next" } } },
      "progressing",
      "GroupsUnavailable",
      ["StatefulSet/llm-0"],
    ],
    [
      "a worker has an ordinal beyond the size",
      { "Pod/llm-0-1": { metadata: { name: "llm-0-2" } } },
      "progressing",
      "GroupsUnavailable",
      ["StatefulSet/llm-0"],
    ],
    ["a worker is outdated", { "Pod/llm-0-1": old }, "progressing", "RollingOut", [set]],
    [
      "a new group loads and an old one waits",
      { "Pod/llm-0": old, "Pod/llm-1": loading },
      "progressing",
      "RollingOut",
      ["Pod/llm-1"],
    ],
    [
      "a surge group crashes",
      { ...oneGroup, "Pod/llm-0": old, "Pod/llm-1": crashing },
      "failing",
      "RollingOut",
      ["Pod/llm-1"],
    ],
    [
      "a surge leader is absent",
      { ...oneGroup, "Pod/llm-0": old, "Pod/llm-1": null },
      "progressing",
      "RollingOut",
      ["StatefulSet/llm"],
    ],
    [
      "a needed and a surge group load",
      { ...oneGroup, "Pod/llm-0": loading, "Pod/llm-1": loading },
      "progressing",
      "GroupsUnavailable",
      ["Pod/llm-0"],
    ],
  ])("are not ready when %s", (_, patches, state, reason, causes) => {
    const got = judged(...leaderWorkerSet(2, 2, patches));
    expect(got).toMatchObject({ state, reason, drift: true });
    expect(blamed(got)).toEqual(causes);
  });

  it.each<[string, Patches]>([
    ["terminates", { "Pod/llm-0": deleted }],
    ["is not ready under LeaderReady", { [set]: { spec: { startupPolicy: "LeaderReady" } }, "Pod/llm-0": loading }],
    ["has no node under exclusive placement", { [set]: exclusive, "Pod/llm-0": unschedulable("full") }],
  ])("miss no workers while the leader %s", (_, patches) => {
    expect(blamed(judged(...leaderWorkerSet(2, 2, { ...noWorkers, ...patches })))).toEqual(["Pod/llm-0"]);
  });
});

it("drifts when the pods are up and Available is False", () => {
  const got = judged(...leaderWorkerSet(1, 2, { [set]: withConditions({ Available: "False" }) }));
  expect(got).toMatchObject({ ready: true, drift: true });
});

it("quotes why a StatefulSet cannot create a pod, but only while one is absent", () => {
  const refusal = warning(
    object("apps/v1", "StatefulSet", "llm-0"),
    "FailedCreate",
    "must be no more than 63 characters",
  );
  expect(judged(...leaderWorkerSet(1, 3, { "Pod/llm-0-2": null }), refusal).rootCauses).toMatchObject([
    {
      state: "failing",
      reason: "FailedCreate",
      message: "lacks 1 of 2 worker pods: must be no more than 63 characters",
    },
  ]);
  expect(blamed(judged(...leaderWorkerSet(1, 3, { "Pod/llm-0-2": loading }), refusal))).toEqual(["Pod/llm-0-2"]);
});

it("quotes why its controller cannot create a StatefulSet", () => {
  const objects = leaderWorkerSet(1, 2, noWorkers);
  const got = judged(...objects, warning(objects[0], "FailedCreate", "exceeded quota"));
  expect(got.rootCauses).toMatchObject([{ state: "failing", message: "does not exist: exceeded quota" }]);
});

it.each(["Pod", "StatefulSet"])("is unknown in a dump without any %s", (left) => {
  const [first, ...rest] = leaderWorkerSet(1, 2);
  const got = judged(first, ...rest.filter(({ kind }) => kind !== left));
  expect(got).toMatchObject({ state: "unknown", reason: "NotInDump", drift: false });
  expect(got.message).toContain(left);
});

it("is not ready on a lost node, whatever its pods still say", () => {
  const got = judged(...leaderWorkerSet(1, 2), node("gpu-1", withConditions({ Ready: "Unknown" })));
  expect(got).toMatchObject({ state: "failing", drift: true, rootCauses: [{ ref: { kind: "Node" } }] });
});

it("fails once a pod has outstayed its deletion by ten minutes", () => {
  const deletedFor = (seconds: number) =>
    judged(...leaderWorkerSet(1, 2, { "Pod/llm-0-1": { metadata: { deletionTimestamp: ago(seconds) } } }));
  expect(deletedFor(599).state).toBe("progressing");
  expect(deletedFor(600)).toMatchObject({ state: "failing", blocker: { reason: "StuckTerminating" } });
});

it.each([60, 900])("does not blame a leader that has waited %i s for its worker to go", (seconds) => {
  const leaving = { metadata: { deletionTimestamp: ago(seconds) } };
  const leader = merge(leaving, { metadata: { finalizers: ["foregroundDeletion"] } });
  const causes = (worker: object | null) =>
    blamed(judged(...leaderWorkerSet(1, 2, { "Pod/llm-0": leader, "Pod/llm-0-1": worker })));
  expect([causes(leaving), causes(null)]).toEqual([["Pod/llm-0-1"], ["Pod/llm-0"]]);
});

it("gives one cause for any number of absent pods", () => {
  const huge = { metadata: { annotations: { [`${L}size`]: "2000000000" } } };
  const got = judged(...leaderWorkerSet(1, 2, { [set]: { spec: { replicas: 1_000_000 } }, "Pod/llm-0": huge }));
  expect(got.rootCauses.map(({ message }) => message)).toEqual([
    "lacks 1999999998 of 1999999999 worker pods",
    "lacks 999999 leader pods",
  ]);
});

it("does not look at a group again for a pod of another", () => {
  const objects = leaderWorkerSet(2, 2);
  const find = (name: string) => objects.find(({ kind, metadata }) => kind === "Pod" && metadata.name === name)!;
  const { affectedBy } = createSnapshot(objects, { now }).evaluate(groupRule, find("llm-0"));
  const crashes = (name: string) => affectedBy(find(name), merge(find(name), crashing));
  expect([crashes("llm-0-1"), crashes("llm-1"), crashes("llm-1-1")]).toEqual([true, false, false]);
});

it("is top-level unless a graph controls it", () => {
  const graph = object("nvidia.com/v1alpha1", "DynamoGraphDeployment", "chat");
  const component = object("nvidia.com/v1alpha1", "DynamoComponentDeployment", "chat-decode", under(graph));
  const kinds = (patches: Patches) =>
    evaluate([graph, component, ...leaderWorkerSet(1, 2, patches)], now).map(({ ref }) => ref.kind);
  expect(kinds({})).toEqual(["DynamoGraphDeployment", "LeaderWorkerSet"]);
  expect(kinds({ [set]: under(component) })).toEqual(["DynamoGraphDeployment"]);
});

describe("a group that is recreated", () => {
  const restarted = unready({ restartCount: 1, lastState: { terminated: { reason: "OOMKilled", exitCode: 137 } } });
  const killed = unready({ state: { terminated: { exitCode: 143 } } });
  const teardown = { "Pod/llm-0": merge(killed, deleted), "Pod/llm-0-1": merge(restarted, deleted) };
  const Available = { status: "False", lastTransitionTime: ago(1000) };

  function afterEarlierPods(secondsAgo: number[], patch: object = {}) {
    const traces = secondsAgo.map((seconds) =>
      warning(pod("llm-0-1", { metadata: { uid: `uid-${seconds}` } }), "Unhealthy", `probe ${seconds} failed`, seconds),
    );
    const patches = { [set]: merge(withConditions({ Available }), patch), "Pod/llm-0-1": loading };
    return judged(...leaderWorkerSet(1, 2, patches), ...traces);
  }

  it("is blamed on the pod that restarted, not on those deleted with it", () => {
    const got = judged(...leaderWorkerSet(1, 2, teardown));
    expect(blamed(got)).toEqual(["Pod/llm-0-1"]);
    expect(got.blocker).toMatchObject({ reason: "GroupRecreated", message: expect.stringContaining("OOMKilled") });
  });

  it("fails by the traces of earlier pods, although the present one looks fine", () => {
    const got = afterEarlierPods([800, 400]);
    expect(got).toMatchObject({ state: "failing", reason: "GroupsUnavailable" });
    expect(got.blocker).toMatchObject({ reason: "GroupRecreated", message: expect.stringContaining("probe 400") });
  });

  it.each<[string, number[], object]>([
    ["it happened once", [400], {}],
    ["the set has been available since", [2000, 1500], {}],
    ["the restart policy recreates nothing", [800, 400], { spec: { leaderWorkerTemplate: { restartPolicy: "None" } } }],
    [
      "edits account for it",
      [800, 400],
      merge(withConditions({ Available, UpdateInProgress: "True" }), {
        metadata: { generation: 3 },
        status: { observedGeneration: 3 },
      }),
    ],
  ])("is only slow when %s", (_, secondsAgo, patch) => {
    expect(afterEarlierPods(secondsAgo, patch)).toMatchObject({
      state: "progressing",
      blocker: { reason: "ContainersNotReady" },
    });
  });
});

describe("a group that the controller says it has recreated", () => {
  const [own] = leaderWorkerSet(1, 2);
  const said = "Worker pod llm-0-1 failed, deleted leader pod llm-0 to recreate group 0";
  const recreations = (...times: number[]) => times.map((at) => normal(own, "RecreateGroup", said, at));
  const thrice = recreations(10, 40, 70);
  const starting = leaderWorkerSet(1, 2, { "Pod/llm-0-1": loading });
  const without = (...names: string[]) =>
    leaderWorkerSet(1, 2, { "Pod/llm-0": loading }).filter(({ metadata }) => !names.includes(metadata.name));

  it.each([
    ["its worker starts", starting],
    ["only its leader is unready", without()],
    ["it is being deleted", leaderWorkerSet(1, 2, { "Pod/llm-0": deleted, "Pod/llm-0-1": deleted })],
    ["its worker is gone", without("llm-0-1")],
    ["all its pods are gone", [...without("llm-0", "llm-0-1"), pod("bystander")]],
  ])("fails while %s", (_, [first, ...rest]) => {
    expect(judged(first!, ...rest, ...thrice)).toMatchObject({
      state: "failing",
      blocker: { ref: { name: "llm-0-1" }, reason: "GroupRecreated" },
    });
  });

  it("fails by one repeated Event of an older release", () => {
    const event = merge(normal(own, "RecreateGroupOnPodRestart", said), { count: 9, firstTimestamp: ago(500) });
    expect(judged(...starting, event).state).toBe("failing");
  });

  it.each([
    ["it happened once", recreations(10)],
    ["this attempt has outlasted the last", recreations(200, 230)],
    ["the spec was edited since", [...thrice, normal(own, "CreatingRevision", "Creating revision", 5)]],
    ["it was another group", thrice.map((event) => merge(event, { message: said.replaceAll("llm-0", "llm-7") }))],
  ])("is only slow when %s", (_, events) => {
    expect(judged(...starting, ...events).state).toBe("progressing");
  });

  it.each(["readinessProbe", "startupProbe"])("is ready once a %s says so", (probe) => {
    const leaderTemplate = { spec: { containers: [{ name: "main", [probe]: { tcpSocket: { port: 8000 } } }] } };
    const probed = leaderWorkerSet(1, 2, { [set]: { spec: { leaderWorkerTemplate: { leaderTemplate } } } });
    expect(judged(...probed, ...thrice).ready).toBe(true);
  });

  it("fails between its crashes if it has no probe, until it has outlasted its last attempt", () => {
    expect(judged(...leaderWorkerSet(2, 2), ...thrice)).toMatchObject({
      state: "failing",
      serving: { ready: 1, desired: 2 },
      rootCauses: [{ ref: { name: "llm-0-1" }, reason: "GroupRecreated" }],
    });
    expect(judged(...leaderWorkerSet(2, 2), ...recreations(10)).ready).toBe(true);
    expect(judged(...leaderWorkerSet(2, 2), ...recreations(91, 121, 151)).ready).toBe(true);
  });
});
