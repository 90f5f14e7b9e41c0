import { describe, expect, it } from "vitest";
import { crashing, loading, merge, now, object, under, unschedulable, warning } from "../../../test/build.js";
import {
  atZero,
  coreService,
  edgeSays,
  edited,
  gateway,
  gist,
  httpRoute,
  inferenceService,
  knativeScene,
  no,
  says,
  workload,
} from "../../../test/kserve.js";
import type { Edits } from "../../../test/kserve.js";
import { evaluate } from "../../index.js";

const stop = { metadata: { annotations: { "serving.kserve.io/stop": "True" } } };
const gone = { deployment: null, set: null, pod: null };
const idle = { ...gone, deployment: atZero };
const mayIdle = { spec: { predictor: { minReplicas: 0 } } };
const refused = edgeSays({ Accepted: no("NotAllowedByListeners") });
const servingIn = (objects: object[]) => evaluate(objects, now, { complete: true })[0]!.serving;

describe("an InferenceService", () => {
  const top = inferenceService({ status: { deploymentMode: "Standard" } });
  const scene = {
    top,
    ...workload("chat-predictor", under(top)),
    service: coreService("chat-predictor", under(top)),
    route: httpRoute([{ name: "chat-predictor" }], under(top)),
    gateway: gateway(),
  };
  const worker = workload("chat-predictor-worker", under(top));
  const multiNode = {
    top: { spec: { predictor: { workerSpec: {} } } },
    workers: worker.deployment,
    workerSet: worker.set,
    worker: worker.pod,
  };
  const invalid = (reason: string) => ({
    spec: { predictor: { model: { runtime: "vllm" } } },
    status: { conditions: null, modelStatus: { transitionStatus: "InvalidSpec", lastFailureInfo: { reason } } },
  });
  const recovered = {
    status: { modelStatus: { transitionStatus: "UpToDate", lastFailureInfo: { reason: "ModelLoadFailed" } } },
  };
  const disabled = object("serving.kserve.io/v1alpha1", "ClusterServingRuntime", "vllm", { spec: { disabled: true } });

  it.each<[string, Edits, string]>([
    ["all is well", {}, "ready Available"],
    [
      "it is stopped",
      { top: merge(stop, says({ Ready: no("Stopped") })), ...gone },
      "suspended Stopped <- InferenceService/chat",
    ],
    ["it is scaled to zero", { ...idle, top: mayIdle }, "ready ScaledToZero"],
    [
      "it is scaled to zero, and its route refused",
      { ...idle, route: refused },
      "failing Unreachable (drift) <- HTTPRoute/chat",
    ],
    [
      "its pod crashes, and its route is refused",
      { pod: crashing, route: refused },
      "failing WorkloadsNotReady (drift) <- HTTPRoute/chat, Pod/chat-predictor-1-a",
    ],
    [
      "its Gateway is broken",
      { gateway: says({ Programmed: no("Invalid") }) },
      "failing Unreachable (drift) <- Gateway/edge",
    ],
    [
      "it has no route, and its Service selects nothing",
      { route: null, service: { spec: { selector: { app: "x" } } } },
      "failing Unreachable (drift) <- Service/chat-predictor",
    ],
    [
      "its Ingress is missing",
      { top: says({ Ready: "False", IngressReady: "False" }) },
      "progressing IngressNotReady <- InferenceService/chat",
    ],
    ["its status is behind", { top: says({ Ready: "False" }) }, "ready Available (drift)"],
    ["it has recovered from a failure", { top: recovered }, "ready Available"],
    [
      "its transformer is absent",
      { top: { spec: { transformer: {} } } },
      "progressing WorkloadsNotReady (drift) <- Deployment/chat-transformer",
    ],
    [
      "its predictor cannot be made",
      { ...gone, event: warning(top, "InternalError", "denied") },
      "failing WorkloadsNotReady (drift) <- Deployment/chat-predictor",
    ],
    [
      "its runtime is absent",
      { ...gone, top: invalid("RuntimeNotRecognized") },
      "failing RuntimeNotRecognized <- ServingRuntime/vllm",
    ],
    [
      "its runtime is disabled",
      { top: invalid("RuntimeDisabled"), disabled },
      "failing RuntimeDisabled <- ClusterServingRuntime/vllm",
    ],
    ["it runs on ModelMesh", { ...gone, top: { status: { deploymentMode: "ModelMesh" } } }, "ready Ready"],
    [
      "its head waits for a worker that crashes",
      { ...multiNode, pod: loading, worker: merge(worker.pod, crashing) },
      "failing WorkloadsNotReady (drift) <- Pod/chat-predictor-worker-1-a",
    ],
    [
      "its head crashes while a worker has no node",
      { ...multiNode, pod: crashing, worker: merge(worker.pod, unschedulable("1 Insufficient cpu.")) },
      "failing WorkloadsNotReady (drift) <- Pod/chat-predictor-1-a, Pod/chat-predictor-worker-1-a",
    ],
  ])("when %s", (_what, edits, expected) => {
    expect(gist(edited(scene, edits), "isvc")).toBe(expected);
  });

  it("counts a head and its workers as one replica, and a routing fault not at all", () => {
    const all: Edits[] = [multiNode, { ...multiNode, worker: merge(worker.pod, crashing) }, { route: refused }, idle];
    expect(all.map((edits) => servingIn(edited(scene, edits)))).toMatchObject([
      { ready: 1, desired: 1 },
      { ready: 0, desired: 1, down: true },
      { ready: 1, desired: 1 },
      { ready: 0, desired: 0, down: false },
    ]);
  });

  it("goes by its conditions, and says so, in a dump of nothing else", () => {
    expect(evaluate([top], now)).toMatchObject([
      { ready: true, warnings: [expect.stringContaining("holds no Deployment")] },
    ]);
  });

  it("finds its pods by their labels in a dump without Knative's kinds", () => {
    const { top, deployment, set, pod } = knativeScene();
    const within = (edits: Edits) => gist(edited({ top, deployment, set, pod }, edits), "isvc", { complete: false });
    expect(within({})).toBe("ready Available");
    expect(within({ pod: crashing })).toBe("failing WorkloadsNotReady (drift) <- Pod/chat-predictor-1-deployment-1-a");
    expect(within({ ...idle, top: says({ Ready: no("RevisionFailed") }) })).toBe(
      "progressing RevisionFailed <- InferenceService/chat",
    );
  });
});

describe("an LLMInferenceService", () => {
  const top = object("serving.kserve.io/v1alpha2", "LLMInferenceService", "chat", says({ Ready: "True" }), {
    status: { observedGeneration: 1 },
  });
  const scene = { top, ...workload("chat-kserve", under(top)) };
  const router = (fields: object) => ({ spec: { router: fields } });
  const itself = "<- LLMInferenceService/chat";

  it.each<[string, Edits, string]>([
    ["all is well", {}, "ready Available"],
    ["it is stopped", { top: stop, ...gone }, `suspended Stopped ${itself}`],
    ["it is scaled to zero", idle, "ready ScaledToZero"],
    ["its spec is new", { top: { metadata: { generation: 2 } } }, `progressing SpecNotProcessed (drift) ${itself}`],
    [
      "a config is absent",
      { top: says({ PresetsCombined: no("ConfigNotFound") }) },
      `failing ConfigNotFound ${itself}`,
    ],
    [
      "its prefill is absent",
      { top: { spec: { prefill: { worker: {} } } } },
      "progressing WorkloadsNotReady (drift) <- LeaderWorkerSet/chat-kserve-mn-prefill",
    ],
    [
      "its workload cannot be made",
      { ...gone, top: says({ WorkloadsReady: no("ReconcileCertsError") }) },
      "failing WorkloadsNotReady <- Deployment/chat-kserve",
    ],
    ["its route is gone", { top: router({ route: {} }) }, "failing Unreachable (drift) <- HTTPRoute/chat-kserve-route"],
    [
      "a route that it names is refused",
      {
        top: router({ route: { http: { refs: [{ name: "chat" }] } } }),
        route: httpRoute([], refused),
        gateway: gateway(),
      },
      "failing Unreachable (drift) <- HTTPRoute/chat",
    ],
    [
      "a Gateway that it names is absent",
      { top: router({ gateway: { refs: [{ name: "edge", namespace: "infra" }] } }) },
      "failing Unreachable (drift) <- Gateway/edge",
    ],
    [
      "a pool that it names is absent",
      { top: router({ scheduler: { pool: { ref: { name: "shared" } } } }) },
      "failing Unreachable (drift) <- InferencePool/shared",
    ],
    [
      "only it knows what is wrong with its router",
      { top: says({ RouterReady: no("GatewaysNotReady") }) },
      `progressing RouterNotReady ${itself}`,
    ],
  ])("when %s", (_what, edits, expected) => {
    expect(gist(edited(scene, edits), "llmisvc")).toBe(expected);
  });

  it("is down without its prefill", () => {
    expect(servingIn(edited(scene, { top: { spec: { prefill: { replicas: 2 } } } }))).toEqual({
      ready: 1,
      desired: 3,
      down: true,
    });
  });

  it("never quotes a LeaderWorkerSet's leftover text", () => {
    const [found] = evaluate([merge(top, says({ Ready: no("AllGroupsReady", "All replicas are ready") }))], now);
    expect(found).toMatchObject({ state: "progressing", message: "Ready=False" });
  });
});
