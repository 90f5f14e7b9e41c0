import type { Kind, KubeObject } from "@muster/predicates";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { ago, conditions, judged, merge, object, under } from "../../../readiness/test/build.js";
import { caseNames, expectationOf, objectsOf } from "../../../readiness/test/cases.js";
import { carryOut, planFor } from "../../test/simulate.js";
import { timeOfWrite } from "../plan.js";
import { dgdStatus } from "./index.js";

const isGraph = ({ kind }: KubeObject) => kind === "DynamoGraphDeployment";
const plan = (...objects: KubeObject[]) => planFor(dgdStatus, objects);
const mended = (...objects: KubeObject[]) => carryOut(objects, plan(...objects));
// eslint-disable-next-line @typescript-eslint/no-explicit-any
const statusIn = (objects: KubeObject[]): any => objects.find(isGraph)!.status;

describe.each(caseNames.filter((name) => name.startsWith("dynamo/")))("%s", (name) => {
  const objects = objectsOf(name);
  const { drift, ready } = expectationOf(name);

  if (drift) {
    it("is mended by one write", () => {
      const after = mended(...objects);
      expect(statusIn(after).state).toBe(ready ? "successful" : "pending");
      expect(judged(after.find(isGraph)!, ...after.filter((each) => !isGraph(each))).drift).toBe(false);
      expect(plan(...after).changes).toEqual([]);
    });
  } else {
    it("is left alone, and would be written just as Dynamo wrote it", () => {
      expect(plan(...objects)).toEqual({ changes: [], notes: [] });
      const blank = { status: { state: "initializing", conditions: null, services: null, components: null } };
      const status = statusIn(objects);
      expect(statusIn(mended(...objects.map((each) => (isGraph(each) ? merge(each, blank) : each))))).toEqual({
        ...status,
        conditions: status.conditions.map((condition: object) => ({ ...condition, lastTransitionTime: timeOfWrite })),
      });
    });
  }
});

function graph(...patches: object[]) {
  const spec = { components: [{ name: "Worker", type: "worker" }] };
  return object(
    "nvidia.com/v1beta1",
    "DynamoGraphDeployment",
    "chat",
    { spec, status: { observedGeneration: 1 } },
    ...patches,
  );
}

const set = object("grove.io/v1alpha1", "PodCliqueSet", "chat", under(graph()), { status: { observedGeneration: 1 } });
const counters = { replicas: 2, updatedReplicas: 2, readyReplicas: 2, scheduledReplicas: 2 };

function clique(status: object = {}) {
  const fields = { spec: { replicas: 2 }, status: { observedGeneration: 1, ...counters, ...status } };
  return object("grove.io/v1alpha1", "PodClique", "chat-0-worker", under(set), fields);
}

/** A patch for a graph whose status says this. */
function says(state: string, Ready: object = {}, entry: object = {}) {
  const status = state === "successful" ? "True" : "False";
  return {
    status: {
      state,
      conditions: conditions({
        Ready: { status, reason: "earlier", message: "earlier", lastTransitionTime: ago(60), ...Ready },
      }),
      components: { Worker: { componentKind: "PodClique", componentNames: ["chat-0-worker"], ...counters, ...entry } },
    },
  };
}

it("keeps the fields and conditions that it does not compute", () => {
  const topology = { type: "TopologyLevelsAvailable", status: "True", reason: "AllTopologyLevelsAvailable", extra: 1 };
  const others = { restart: { phase: "Completed" }, placement: { score: 1 }, checkpoints: { Worker: { ready: true } } };
  const stale = says("pending", {}, { future: "kept" });
  const before = graph(stale, { status: { ...others, conditions: [...stale.status.conditions, topology] } });

  expect(statusIn(mended(before, set, clique()))).toMatchObject({
    ...others,
    state: "successful",
    conditions: [
      { type: "Ready", status: "True", reason: "all_resources_are_ready", lastTransitionTime: timeOfWrite },
      topology,
    ],
    components: { Worker: { future: "kept" } },
  });
});

it("corrects a counter without moving the time of the last transition", () => {
  const objects = [graph(says("pending", {}, { readyReplicas: 0 })), set, clique({ readyReplicas: 1 })];
  expect(plan(...objects).changes).toMatchObject([{ summary: "readyReplicas of Worker is 0, but should be 1" }]);
  expect(statusIn(mended(...objects)).conditions).toEqual([
    {
      type: "Ready",
      status: "False",
      reason: "pods_not_ready",
      message: "Resources not ready: chat: Worker: scheduled but ready=1/2",
      lastTransitionTime: ago(60),
    },
  ]);
});

it("does not quarrel over wording", () => {
  const worded = says("pending", {}, { readyReplicas: 1, runtimeNamespace: "another" });
  expect(plan(graph(worded), set, clique({ readyReplicas: 1 })).changes).toEqual([]);
});

it("drops the counters of a child that has gone", () => {
  expect(statusIn(mended(graph(says("successful")), set)).components.Worker).toEqual({
    componentKind: "PodClique",
    componentNames: ["chat-0-worker"],
    replicas: 0,
    updatedReplicas: 0,
    runtimeNamespace: "serving-chat",
  });
});

it("writes v1alpha1's shape to a v1alpha1 graph", () => {
  const spec = { components: null, services: { Worker: { globalDynamoNamespace: true } } };
  const status = statusIn(mended(graph({ apiVersion: "nvidia.com/v1alpha1", spec }), set, clique()));
  expect(status.services.Worker).toMatchObject({ componentName: "chat-0-worker", runtimeNamespace: "dynamo" });
  expect(status).not.toHaveProperty("components");
});

describe("after an edit that Dynamo has not observed", () => {
  const edited = { metadata: { generation: 2 } };

  it("does not say Ready on the strength of the old children", () => {
    expect(statusIn(mended(graph(edited, says("pending", {}, { readyReplicas: 1 })), set, clique()))).toMatchObject({
      state: "pending",
      observedGeneration: 1,
      conditions: [{ message: expect.stringContaining("spec not yet processed: generation=2, observedGeneration=1") }],
    });
  });

  it("takes Ready away only if a child is not ready", () => {
    expect(plan(graph(edited, says("successful")), set, clique()).changes).toEqual([]);
    expect(statusIn(mended(graph(edited, says("successful")), set, clique({ readyReplicas: 1 })))).toMatchObject({
      state: "pending",
      observedGeneration: 1,
    });
  });
});

it.each([
  ["has failed", [says("failed")]],
  ["has failed on its newest spec", [says("failed"), { metadata: { generation: 2 } }]],
  ["is being deleted", [says("successful"), { metadata: { deletionTimestamp: ago(1) } }]],
])("leaves a graph alone that %s", (_, patches) => {
  expect(plan(graph(...patches), set, clique({ readyReplicas: 1 }))).toEqual({ changes: [], notes: [] });
});

it("replaces a failure that is dated to an earlier generation", () => {
  const before = graph(says("failed", { observedGeneration: 1 }), { metadata: { generation: 2 } });
  expect(statusIn(mended(before, set, clique({ readyReplicas: 1 }))).state).toBe("pending");
});

it("lets Dynamo have the first word on a new graph", () => {
  const held = (age: number) =>
    plan(graph({ metadata: { creationTimestamp: ago(age) } })).changes.map((change) => change.held);
  expect(held(1)).toEqual([expect.stringContaining("the graph is new")]);
  expect(held(6)).toEqual([undefined]);
});

it("refuses a graph whose components were pruned away", () => {
  expect(plan(graph({ spec: null }))).toMatchObject({ changes: [], notes: [{ reason: "NoComponents" }] });
});

it("needs to see cliques, but not pods", () => {
  const without = (unseen: string) =>
    planFor(dgdStatus, [graph(says("successful")), set, clique({ readyReplicas: 1 })], {
      coverage: ({ kind }: Kind) => (kind === unseen ? { state: "forbidden", message: "no right" } : undefined),
    });
  expect(without("PodClique")).toMatchObject({ changes: [], notes: [{ reason: "CannotSee" }] });
  expect(without("Pod").changes).toHaveLength(1);
});

describe("outside Grove", () => {
  const hashed = { metadata: { annotations: { "nvidia.com/current-worker-hash": "old" } } };

  function generation(hash: string, age: number, replicas: unknown) {
    const name = `chat-worker-${hash}`;
    const component = object("nvidia.com/v1beta1", "DynamoComponentDeployment", name, under(graph()), {
      metadata: { creationTimestamp: ago(age), labels: { "nvidia.com/dynamo-component": "Worker" } },
      status: { observedGeneration: 1 },
    });
    const status = { replicas, updatedReplicas: replicas, readyReplicas: 1, availableReplicas: 1 };
    return [component, object("apps/v1", "Deployment", name, under(component), { status })];
  }

  it("adds up old and new workers during a rolling update", () => {
    const rolling = graph(hashed, { status: { rollingUpdate: { phase: "InProgress" } } });
    const status = statusIn(mended(rolling, ...generation("old", 900, 3), ...generation("new", 60, 2)));
    expect(status.conditions).toMatchObject([{ status: "False", reason: "rolling_update_in_progress" }]);
    expect(status.components.Worker).toEqual({
      componentKind: "Deployment",
      componentNames: ["chat-worker-new", "chat-worker-old"],
      replicas: 5,
      updatedReplicas: 2,
      readyReplicas: 2,
      availableReplicas: 2,
      runtimeNamespace: "serving-chat-old",
    });
  });

  it("does not guess which of several new generations is the updated one", () => {
    const entry = { componentKind: "Deployment", replicas: 6, updatedReplicas: 2 };
    const rolling = graph(hashed, says("pending", {}, entry), { status: { rollingUpdate: { phase: "InProgress" } } });
    const all = [generation("old", 900, 3), generation("second", 60, 2), generation("third", 30, 1)];
    expect(plan(rolling, ...all.flat()).changes).toEqual([]);
  });

  it("does not say Ready of a graph whose Services Dynamo cannot make", () => {
    expect(plan(...objectsOf("recorded/dynamo-service-refused")).changes).toEqual([]);
  });

  it("writes nothing on a child that it cannot judge", () => {
    const [component, deployment] = generation("old", 900, 1);
    const unreadable = merge(component, { status: { observedGeneration: "one" } });
    expect(plan(graph(hashed, says("successful")), unreadable, deployment)).toMatchObject({
      changes: [],
      notes: [{ reason: "CannotJudge" }],
    });
  });
});

it("needs at most one write, whatever was stored and whatever the CRD prunes, and never moves observedGeneration", () => {
  const count = fc.constantFrom(2, 2, 2, 1, 0, 3);
  const anyCounters = fc.record({
    replicas: count,
    updatedReplicas: count,
    readyReplicas: count,
    scheduledReplicas: count,
  });
  const prunable = ["scheduledReplicas", "runtimeNamespace", "componentNames", "readyReplicas", "components"];
  const anyWorld = fc.record({
    state: fc.constantFrom("successful", "pending", "initializing"),
    generation: fc.constantFrom(1, 1, 2),
    stored: anyCounters,
    actual: fc.option(anyCounters),
    pruned: fc.subarray(prunable),
  });
  fc.assert(
    fc.property(anyWorld, ({ state, generation, stored, actual, pruned }) => {
      const prune = (each: KubeObject): KubeObject =>
        isGraph(each)
          ? {
              ...each,
              status: JSON.parse(JSON.stringify(each.status), (key, value) =>
                pruned.includes(key) ? undefined : value,
              ),
            }
          : each;
      const before = graph(says(state, {}, stored), { metadata: { generation } });
      const children = actual ? [set, clique(actual)] : [set];
      const after = mended(prune(before), ...children).map(prune);

      expect(plan(...after).changes).toEqual([]);
      expect(statusIn(after).observedGeneration).toBe(1);
      if (generation === 1) expect(statusIn(after).state === "successful").toBe(judged(before, ...children).ready);
    }),
    { seed: 4, numRuns: 300 },
  );
});
