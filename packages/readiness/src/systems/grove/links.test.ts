import { describe, expect, it } from "vitest";
import {
  ago,
  blamed,
  conditions,
  crashing,
  judged,
  loading,
  merge,
  unschedulable,
  warning,
} from "../../../test/build.js";
import { clique, cliqueSet, gang, inGang, member } from "../../../test/grove.js";

function gatedBy(...gates: string[]) {
  return {
    spec: { nodeName: null, schedulingGates: gates.map((name) => ({ name })) },
    status: { phase: "Pending", containerStatuses: null, conditions: null },
  };
}

describe("Grove's gate", () => {
  const gated = gatedBy("grove.io/podgang-pending-creation");
  const base = clique("base", {}, inGang("g"));
  const scaled = clique("scaled", {}, inGang("g-1", "g"));
  const waiting = member(base, "a", inGang("g"), gated);
  const behind = member(scaled, "a", inGang("g-1", "g"), gated);
  const tooBig = member(base, "a", inGang("g"), unschedulable("0/2 nodes are available: 2 Insufficient cpu."));
  const baseGang = gang("g", { base: ["base-a"] });
  const scaledGang = gang("g-1", { scaled: ["scaled-a"] });

  it("leads to an absent gang, which fails only after a while", () => {
    const got = judged(waiting, scaledGang);
    expect(got).toMatchObject({ state: "failing", rootCauses: [{ ref: { kind: "PodGang", name: "g" } }] });
    expect(got.message).toBe("waits for its gang g; held by scheduling gate grove.io/podgang-pending-creation");
    expect(judged(merge(waiting, { metadata: { creationTimestamp: ago(5) } }), scaledGang).state).toBe("progressing");
  });

  it("blames no gang when the dump has none", () => {
    expect(blamed(judged(waiting))).toEqual(["Pod/base-a"]);
  });

  it("leads to a gang that lists the pod only under another clique", () => {
    expect(judged(waiting, gang("g", { other: ["base-a"] })).rootCauses).toMatchObject([{ reason: "PodNotInGang" }]);
  });

  it("goes on from an incomplete gang to the clique whose pods are refused", () => {
    const incomplete = gang("g", { base: [] }, { status: { conditions: conditions({ Initialized: "False" }) } });
    const other = clique("other", {}, inGang("g"));
    const objects = [incomplete, base, other];
    expect(blamed(judged(waiting, ...objects))).toEqual(["PodGang/g"]);
    expect(blamed(judged(waiting, ...objects, warning(other, "PodCreateFailed", "quota")))).toEqual([
      "PodClique/other",
    ]);
  });

  it("points at the operator, and not at Kueue, when nothing holds the gate", () => {
    const both = merge(waiting, gatedBy("kueue.x-k8s.io/admission", "grove.io/podgang-pending-creation"));
    expect(judged(both, baseGang).rootCauses).toMatchObject([
      { ref: { name: "base-a" }, hint: expect.stringContaining("Grove operator") },
    ]);
  });

  it("is not taken for another gate", () => {
    expect(blamed(judged(merge(waiting, gatedBy("example.com/hold")), scaledGang))).toEqual(["Pod/base-a"]);
  });

  it("leads from a scaled gang to the unscheduled pods of the base gang, with or without the gangs", () => {
    expect(blamed(judged(behind, tooBig, baseGang, scaledGang))).toEqual(["Pod/base-a"]);
    expect(blamed(judged(behind, tooBig))).toEqual(["Pod/base-a"]);
  });

  it("leads to an absent base gang, or to a base clique that is absent or has no pods", () => {
    expect(blamed(judged(behind, scaledGang))).toEqual(["PodGang/g"]);
    expect(judged(behind, scaledGang, baseGang, scaled).rootCauses).toMatchObject([{ reason: "NotFound" }]);
    expect(judged(behind, scaledGang, baseGang, base).rootCauses).toMatchObject([{ reason: "PodsMissing" }]);
  });

  it("asks of the base gang only that its minimum is scheduled", () => {
    const objects = [member(base, "b", inGang("g"), crashing), tooBig, baseGang, scaledGang];
    expect(blamed(judged(behind, ...objects))).toEqual(["Pod/scaled-a"]);
    expect(judged(baseGang, ...objects.slice(0, 2))).toMatchObject({ ready: true, reason: "Scheduled" });
  });

  it("does not go round gangs that are each other's base", () => {
    const got = judged(behind, merge(waiting, inGang("g", "g-1")), baseGang, scaledGang);
    expect(got.rootCauses).toMatchObject([{ ref: { name: "scaled-a" }, reason: "SchedulingGated" }]);
  });
});

describe("startup order", () => {
  const initializing = (name: string) => ({
    status: {
      phase: "Pending",
      conditions: conditions({ Initialized: "False", PodScheduled: "True" }),
      initContainerStatuses: [{ name, state: { running: { startedAt: ago(600) } } }],
      containerStatuses: [{ name: "main", state: { waiting: { reason: "PodInitializing" } } }],
    },
  });
  const [store, cache] = [clique("store"), clique("cache")];
  const engine = clique("engine", { startsAfter: ["store", "cache"] });
  const waiting = member(engine, "a", initializing("grove-initc"));
  const others = [engine, cache, member(cache, "a")];

  it("leads to the parents that are not ready, and is slow while they are", () => {
    const got = judged(waiting, ...others, store, member(store, "a", loading));
    expect(got).toMatchObject({
      state: "progressing",
      message: "waits in grove-initc for store to be ready (on gpu-1)",
    });
    expect(blamed(got)).toEqual(["Pod/store-a"]);
  });

  it("leads to a parent that is absent or scaled to zero", () => {
    expect(blamed(judged(waiting, ...others))).toEqual(["PodClique/store"]);
    expect(blamed(judged(waiting, ...others, clique("store", { replicas: 0, minAvailable: 1 })))).toEqual([
      "PodClique/store",
    ]);
  });

  it("stays at the pod when its parents are ready", () => {
    expect(blamed(judged(waiting, ...others, store, member(store, "a")))).toEqual(["Pod/engine-a"]);
  });

  it("stays at a pod that is in another init container, or belongs to an earlier clique", () => {
    const broken = [...others, store, member(store, "a", crashing)];
    const earlier = merge(engine, { metadata: { uid: "earlier" } });
    expect(blamed(judged(member(engine, "a", initializing("download")), ...broken))).toEqual(["Pod/engine-a"]);
    expect(blamed(judged(member(earlier, "a", initializing("grove-initc")), ...broken))).toEqual(["Pod/engine-a"]);
  });

  it.each([
    [{ a: ["a"] }, "a"],
    [{ a: ["b"], b: ["c"], c: ["a"] }, "a"],
    [{ a: ["b"], b: ["c"], c: ["b"] }, "b"],
  ])("reports the cycle in %j", (order, cause) => {
    const cliques = Object.entries(order).map(([name, startsAfter]) => clique(name, { startsAfter }));
    const pods = cliques.map((owner) => member(owner, "0", initializing("grove-initc")));
    const got = judged(cliques[0]!, ...cliques.slice(1), ...pods);
    expect(got).toMatchObject({ state: "failing", rootCauses: [{ ref: { name: cause }, reason: "StartupCycle" }] });
  });
});

it.each(["updateProgress", "rollingUpdateProgress"])("a set remarks on an update in its %s", (field) => {
  const updating = (progress: object) => judged(cliqueSet("s", ["a"], { status: { [field]: progress } })).warnings;
  expect(updating({ updateStartedAt: ago(5) })).toEqual(["an update is in progress"]);
  expect(updating({ updateEndedAt: ago(5) })).toEqual([]);
});
