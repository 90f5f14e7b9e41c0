import type { KubeObject } from "@muster/predicates";
import { describe, expect, it } from "vitest";
import { merge } from "../../../readiness/test/build.js";
import { deleted } from "../../../readiness/test/lws.js";
import {
  framework,
  K,
  kueueConfig,
  kueueGates,
  L,
  labelled,
  leaders,
  nameOf,
  newPod,
  planWithLiveReads,
  rolling,
  set,
  withLeader,
} from "../../test/lws.js";
import { planFor } from "../../test/simulate.js";
import type { World } from "../../test/simulate.js";
import type { Plan } from "../plan.js";
import { lwsWorkloads } from "./index.js";

function podPatches({ changes }: Plan) {
  return changes.flatMap(({ target, write, held }) =>
    target.kind.kind === "Pod" && write.type === "patch" && !held ? [write.patch] : [],
  );
}
const patches = (objects: KubeObject[], world?: World) => podPatches(planFor(lwsWorkloads, objects, world));

const names = { [`${K}pod-group-name`]: nameOf(0), [`${K}prebuilt-workload-name`]: nameOf(0) };
const marks = { [`${K}pod-group-total-count`]: "2", [`${K}role-hash`]: "main" };
const adopted = { metadata: { labels: { [`${K}managed`]: "true" }, annotations: { ...marks, ...names } } };
const ungated = { spec: { schedulingGates: null } };

describe("adoption", () => {
  it("waits while the cache has an earlier set of the same name", () => {
    const earlier = set({ metadata: { uid: "earlier" } });
    expect(patches([earlier, leaders(1), newPod(0)])).toEqual([]);
  });

  it("ties a pod to its group's Workload in one patch", () => {
    expect(patches([set(), leaders(1), newPod(0)])).toEqual([adopted]);
  });

  it("uses labels for a Kueue that reads them", () => {
    const settings = { lwsWorkloads: { identifiers: "labels" } };
    expect(patches([set(), leaders(1), newPod(0)], { settings })).toEqual([
      { metadata: { labels: { [`${K}managed`]: "true", ...names }, annotations: marks } },
    ]);
  });

  it.each([
    ["leader", {}],
    ["worker", { [`${L}leader-name`]: "llm-0" }],
  ])("tells a %s where there are two templates", (role, annotations) => {
    const [patch] = patches([set(withLeader), leaders(1), newPod(0, { metadata: { annotations } })]);
    expect(patch).toHaveProperty(["metadata", "annotations", `${K}role-hash`], role);
  });

  it("changes a pod's queue only behind the gate", () => {
    const other = labelled("queue-name", "other");
    const requeued = labelled("queue-name", "gpus");
    const patchesFor = (...state: object[]) => patches([set(), leaders(1), newPod(0, other, ...state)]);
    expect(patchesFor()).toEqual([merge(adopted, requeued)]);
    expect(patchesFor(ungated)).toEqual([adopted]);
    expect(patchesFor(adopted)).toEqual([requeued]);
    expect(patchesFor(adopted, ungated)).toEqual([]);
  });

  it.each([
    ["is adopted", adopted],
    ["has failed", { status: { phase: "Failed" } }],
    ["has succeeded", { status: { phase: "Succeeded" } }],
    ["is terminating", deleted],
    ["has no group yet", { metadata: { labels: { [`${L}group-index`]: null } } }],
    ["belongs to a set of the same name elsewhere", { metadata: { namespace: "other", annotations: null } }],
  ])("leaves a pod that %s", (_, patch) => {
    expect(patches([set(), leaders(1), newPod(0, patch)])).toEqual([]);
  });
});

describe("release", () => {
  it("opens only Kueue's gates for a pod of the outgoing revision, and does nothing else to it", () => {
    const gates = (...schedulingGates: object[]) => ({ spec: { schedulingGates } });
    const mine = { name: "example.com/mine" };
    expect(patches([set(), leaders(1, rolling), newPod(0, gates(...kueueGates, mine))])).toEqual([gates(mine)]);
    expect(patches([set(), leaders(1, rolling), newPod(0, gates(mine))])).toEqual([]);
  });

  it.each([
    ["is of the incoming revision", rolling, "new"],
    ["has no revision, like its StatefulSet", { status: { currentRevision: null, updateRevision: "new" } }, null],
    ["belongs to a StatefulSet without an update revision", { status: { updateRevision: null } }, "old"],
  ])("is not for a pod that %s", (_, status, hash) => {
    const pod = newPod(0, { metadata: { labels: { "controller-revision-hash": hash } } });
    expect(patches([set(), leaders(1, status), pod])).toEqual([adopted]);
  });

  it("is not for an orphan whose StatefulSet is there to take it back", () => {
    expect(patches([set(), leaders(1), newPod(0, adopted, { metadata: { ownerReferences: null } })])).toEqual([]);
  });

  describe.each([
    ["StatefulSet", [set()]],
    ["set", [leaders(1)]],
  ])("of a pod whose %s is not in the cache", (_, others) => {
    const cached = [...others, newPod(0)];

    it("follows once the API server has none either", () => {
      expect(podPatches(planWithLiveReads(cached, cached))).toEqual([ungated]);
    });

    it("does not follow if it has one, or has not said", () => {
      expect(podPatches(planWithLiveReads(cached, [set(), leaders(1)]))).toEqual([]);
      expect(podPatches(planWithLiveReads(cached, { state: "pending" }))).toEqual([]);
      const failed = planWithLiveReads(cached, { state: "failed", message: "timeout" });
      expect(podPatches(failed)).toEqual([]);
      expect(failed.notes).toContainEqual({
        reason: "CannotSee",
        message: expect.stringContaining("is gone: timeout"),
      });
    });

    it("is left to Kueue while that reconciles sets itself", () => {
      expect(patches([...cached, kueueConfig({ integrations: { frameworks: [framework] } })])).toEqual([]);
    });
  });

  it("takes off the finalizer of old Kueue releases, once the pod is released or has ended", () => {
    const finalized = { metadata: { finalizers: ["example.com/mine", `${K}managed`] } };
    const removal = { metadata: { finalizers: ["example.com/mine"] } };
    const pod = newPod(0, adopted, ungated, finalized);
    expect(patches([set(), leaders(1), pod])).toEqual([]);
    expect(patches([set(), leaders(1), merge(pod, deleted)])).toEqual([removal]);
    expect(patches([set(), leaders(1, rolling), pod])).toEqual([removal]);
    expect(patches([pod])).toEqual([removal]);
  });
});
