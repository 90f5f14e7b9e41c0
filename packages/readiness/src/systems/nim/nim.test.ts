import type { KubeObject } from "@muster/predicates";
import { describe, expect, it } from "vitest";
import { blamed, conditions, crashing, judged, label, merge, now, object, pod, under } from "../../../test/build.js";
import { evaluate } from "../../index.js";
import { pipelineManifests, serviceManifests } from "./manifests.js";

const nim = (kind: string, name: string, ...patches: object[]) =>
  object("apps.nvidia.com/v1alpha1", kind, name, { status: { state: "Ready" } }, ...patches);
const resources = { limits: { "nvidia.com/gpu": 1 } };
const template = { spec: { containers: [{ name: "llm-ctr", image: "nim/llm:1", resources }] } };
const spec = { image: { repository: "nim/llm", tag: "1" }, replicas: 1, storage: { nimCache: { name: "weights" } } };

const service = nim("NIMService", "llm", { spec });
const cache = nim("NIMCache", "weights", { spec: { storage: { pvc: { create: true } } } });
const claim = object("v1", "PersistentVolumeClaim", "weights-pvc", { status: { phase: "Bound" } });

function deployment(name: string, owner: KubeObject, podPatch: object = {}, made: object = template) {
  const status = { observedGeneration: 1, replicas: 1, updatedReplicas: 1, availableReplicas: 1 };
  const top = object("apps/v1", "Deployment", name, under(owner), { spec: { replicas: 1, template: made }, status });
  const set = object("apps/v1", "ReplicaSet", `${name}-1`, under(top), { spec: { replicas: 1 }, status });
  return [top, set, pod(`${name}-1-a`, under(set), made, podPatch)];
}
const below = [cache, claim, ...deployment("llm", service)];

describe("a NIMService", () => {
  it.each([
    ["ready", "Ready", false, {}],
    ["ready", "Ready", true, { status: { state: "NotReady" } }],
    ["ready", "Ready", false, { spec: { replicas: 0, scale: { enabled: true } } }],
    [
      "ready",
      "Ready",
      false,
      { status: { conditions: conditions({ Failed: { status: "True", reason: "NIMCacheFailed" } }) } },
    ],
    ["progressing", "SpecNotApplied", true, { spec: { image: { tag: "2" } } }],
    ["progressing", "SpecNotApplied", true, { spec: { replicas: 3 } }],
    ["suspended", "ScaledToZero", false, { spec: { replicas: 0 } }],
    ["failing", "CacheNotReady", true, { spec: { storage: { nimCache: { name: "typo" } } } }],
    ["failing", "ReconcileFailed", true, { status: { conditions: conditions({ Failed: "True" }) } }],
  ])("is %s with the reason %s, and drift %s", (state, reason, drift, patch) => {
    expect(judged(merge(service, patch), ...below)).toMatchObject({ state, reason, drift });
  });

  it("counts what its spec wants before it has a workload", () => {
    const scaled = merge(service, { spec: { scale: { enabled: true, hpa: { minReplicas: 2 } } } });
    const got = judged(scaled, cache, claim, ...deployment("llm", nim("NIMService", "earlier")));
    expect(got).toMatchObject({ reason: "NoWorkload", serving: { ready: 0, desired: 2, down: true } });
  });

  it("is down with its endpoint picker", () => {
    const got = judged(service, ...below, ...deployment("llm-epp", service, crashing, {}));
    expect([blamed(got), got.serving]).toEqual([["Pod/llm-epp-1-a"], { ready: 1, desired: 1, down: true }]);
  });

  it("leads through its InferenceService on KServe", () => {
    const onKServe = merge(service, { spec: { inferencePlatform: "kserve" } });
    const isvc = object("serving.kserve.io/v1beta1", "InferenceService", "llm", under(service), {
      metadata: { annotations: { "serving.kserve.io/deploymentMode": "Standard" } },
      spec: { predictor: template.spec },
      status: { observedGeneration: 1, conditions: conditions({ Ready: "True", PredictorReady: "True" }) },
    });
    const objects = [cache, claim, isvc, ...deployment("llm-predictor", isvc, crashing)];
    expect(blamed(judged(onKServe, ...objects))).toEqual(["Pod/llm-predictor-1-a"]);
    expect(judged(merge(onKServe, { spec: { image: { tag: "2" } } }), ...objects).reason).toBe("SpecNotApplied");
  });

  it("passes over a cache that was left out, unless it complains of it", () => {
    expect(judged(service, ...deployment("llm", service)).ready).toBe(true);
    const waiting = { state: "NotReady", conditions: conditions({ Ready: { reason: "NIMCacheNotReady" } }) };
    expect(judged(merge(service, { status: waiting })).message).toContain("holds no NIMCache");
  });
});

describe("a NIMCache", () => {
  const job = object("batch/v1", "Job", "weights-job", under(cache), { status: { active: 1 } });

  it("is held to its Job, whatever its state says", () => {
    const got = judged(cache, claim, job, pod("download", under(job), crashing));
    expect([got.state, got.drift, blamed(got)]).toEqual(["failing", true, ["Pod/download"]]);
    const done = merge(job, { status: { conditions: conditions({ Complete: "True" }) } });
    expect(judged(merge(cache, { status: { state: "Failed" } }), claim, done).ready).toBe(true);
  });

  it("is held to the pod that reads its manifest, and to its claim", () => {
    expect(blamed(judged(cache, claim, pod("weights-pod", under(cache), crashing)))).toEqual(["Pod/weights-pod"]);
    const got = judged(merge(cache, { spec: { storage: { pvc: { name: "mine", create: false } } } }), claim);
    expect([got.state, blamed(got)]).toEqual(["failing", ["PersistentVolumeClaim/mine"]]);
  });

  it("waits for a Job, and fails if the operator does", () => {
    const started = merge(cache, { status: { state: "Started" } });
    expect(judged(started, claim).state).toBe("progressing");
    const failure = conditions({ NIM_CACHE_RECONCILE_FAILED: { status: "True", message: "no profile matches" } });
    expect(judged(merge(started, { status: { conditions: failure } }), claim)).toMatchObject({
      state: "failing",
      message: expect.stringContaining("no profile matches"),
    });
  });

  it("is a row only while its Job holds GPUs", () => {
    const listed = (...objects: KubeObject[]) => evaluate(objects, now).map(({ ref }) => label(ref));
    expect(listed(cache, job)).toEqual([]);
    expect(listed(cache, merge(job, { spec: { template } }))).toEqual(["NIMCache/weights"]);
  });
});

describe("a NIMPipeline", () => {
  const of = (...services: object[]) => nim("NIMPipeline", "rag", { spec: { services } });
  const llm = { name: "llm", enabled: true, spec };
  const objects = [merge(service, under(of())), ...below];

  it("is the one row, and needs only enabled services", () => {
    expect(evaluate([of(llm, { name: "guard", spec }), ...objects], now)).toMatchObject([{ ready: true }]);
  });

  it("counts and blames an enabled service that is absent", () => {
    const got = judged(of(llm, { name: "guard", enabled: true, spec: { replicas: 2 } }), ...objects);
    expect([got.state, blamed(got)]).toEqual(["progressing", ["NIMService/guard"]]);
    expect(got.serving).toEqual({ ready: 1, desired: 3, down: true });
  });

  it("is not ready on an edit that has not reached its service", () => {
    const edited = of(merge(llm, { spec: { image: { tag: "2" } } }));
    expect(judged(edited, ...objects).message).toContain("NIMService/llm has image nim/llm:1, not nim/llm:2");
  });
});

describe("manifests", () => {
  const find = () => Promise.resolve({ state: "absent" } as const);

  it("give a multi-node service a pod for each stage, with a GPU for each shard", async () => {
    const multiNode = { parallelism: { pipeline: 2, tensor: 8 } };
    const manifest = merge(service, { spec: { multiNode, nodeSelector: { pool: "h100" } } });
    const made = { nodeSelector: { pool: "h100" }, containers: [{ resources: { limits: { "nvidia.com/gpu": 8 } } }] };
    expect(await serviceManifests.demand(manifest, find)).toMatchObject({
      components: [{ replicas: 1, podSets: [{ count: 2, template: { spec: made } }] }],
      requires: [{ resource: { kind: "NIMCache" }, name: "weights" }],
      unknown: [],
    });
  });

  it("sum a pipeline's enabled services, and do not guess at GPUs", async () => {
    const services = [
      { name: "llm", enabled: true, spec: { ...spec, resources } },
      { name: "embedder", enabled: true, spec },
      { name: "guard", spec },
    ];
    expect(await pipelineManifests.demand(nim("NIMPipeline", "rag", { spec: { services } }), find)).toMatchObject({
      components: [{ name: "llm" }, { name: "embedder" }],
      unknown: [expect.stringMatching(/^embedder: .* profile/)],
    });
  });
});
