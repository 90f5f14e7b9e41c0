import { describe, expect, it } from "vitest";
import { ago, crashing, judged, merge, under, warning } from "../../../test/build.js";
import { atZero, edited, inferenceService, knativeScene, no, says, workload } from "../../../test/kserve.js";
import type { Edits } from "../../../test/kserve.js";

const top = inferenceService({ status: { deploymentMode: "Standard" } });
const storage = "internal.serving.kserve.io/storage-initializer-sourceuri";
const gpus = (count: number | string) => ({ resources: { limits: { "nvidia.com/gpu": count } } });
const runs = (image: string) => ({
  spec: {
    template: {
      metadata: { annotations: { [storage]: "s3://models/1" } },
      spec: { containers: [{ name: "kserve-container", image, ...gpus(1) }] },
    },
  },
});
const scene = { top, ...workload("chat-predictor", under(top), runs("org/server:1")) };

const predictor = (predictor: object) => ({ spec: { predictor } });
const model = (model: object) => predictor({ model });
const written = (secondsAgo: number, more: object = {}) => ({
  metadata: { creationTimestamp: ago(3600), managedFields: [{ time: ago(secondsAgo), ...more }] },
});
const verdict = (edits: Edits) => judged(...(edited(scene, edits) as Parameters<typeof judged>));

describe("an edit of an InferenceService", () => {
  it.each<[Edits, string]>([
    [{ top: model({ image: "org/server:2" }) }, "has image org/server:1, not org/server:2"],
    [{ top: model({ runtimeVersion: "2" }) }, "has image org/server:1, not org/server:2"],
    [{ top: predictor({ containers: [{ name: "kserve-container", image: "other:1" }] }) }, "not other:1"],
    [{ top: model({ storageUri: "s3://models/2" }) }, "has another storageUri"],
    [{ top: model(gpus("2")) }, "has 1 GPU, not 2"],
    [{ top: merge(model({ runtime: "b" }), { status: { servingRuntimeName: "a" } }) }, "the runtime a, not b"],
    [
      { top: { metadata: { generation: 3 } }, deployment: { metadata: { labels: { "isvc.generation": "2" } } } },
      "generation 2, not 3",
    ],
  ])("is awaited while its workload differs: %j", (edits, words) => {
    expect(verdict(edits)).toMatchObject({ reason: "SpecNotApplied", message: expect.stringContaining(words) });
  });

  it("is awaited in a Knative Service too", () => {
    const objects = edited(knativeScene(), { top: model({ image: "server:2" }), service: runs("server:1") });
    expect(judged(...(objects as Parameters<typeof judged>)).message).toContain("Service/chat-predictor has image");
  });

  it.each([
    [{ image: "org/server:1", storageUri: "s3://models/1", ...gpus("1") }, "org/server:1"],
    [{ image: "org/server:1" }, "mirror:5000/cache/server:1@sha256:ab"],
    [{ image: "org/server:1" }, "org/server@sha256:ab"],
    [{ image: "org/server:1" }, "org/server:1-gpu"],
    [{ image: "org/server:1" }, "org/server-cpu:1"],
    [{ image: "org/server:1", runtimeVersion: "2" }, "org/server:2"],
    [{ runtimeVersion: "2" }, "org/server:1@sha256:ab"],
    [{ image: "org/{{.Name}}:1" }, "org/chat:1"],
  ])("to %j has arrived in %s", (spec, image) => {
    expect(verdict({ top: model(spec), deployment: runs(image) }).reason).toBe("Available");
  });

  it.each([
    ["JustEdited", written(2)],
    ["Available", written(6)],
    ["Available", written(2, { subresource: "status" })],
    ["Available", written(-3600)],
  ])("that cannot be compared gives %s after %j", (reason, top) => {
    expect(verdict({ top })).toMatchObject({ reason, drift: false });
  });

  it("fails with an error that came after it, and not with an earlier one", () => {
    const error = merge(warning(top, "InternalError", "StorageURI not supported"), { lastTimestamp: ago(60) });
    const after = (seconds: number) => verdict({ top: merge(model({ storageUri: "x://2" }), written(seconds)), error });
    expect(after(90)).toMatchObject({ state: "failing", message: expect.stringContaining("not supported") });
    expect(after(30).state).toBe("progressing");
  });

  it.each(["PredictorReady", "TransformerReady"])("fails if %s says that it was refused", (type) => {
    const refused = says({ Ready: "False", [type]: no("ReconcileFailed", "denied") });
    expect(verdict({ top: refused })).toMatchObject({ state: "failing", reason: "ReconcileFailed", drift: false });
    expect(verdict({ top: refused, pod: crashing }).warnings).toEqual([expect.stringContaining("denied")]);
  });

  it("names the annotation that keeps KServe from it", () => {
    const frozen = { metadata: { annotations: { "serving.kserve.io/disable-auto-update": "true" } } };
    expect(JSON.stringify(verdict({ top: merge(frozen, model({ image: "b" })) }))).toContain("Remove the annotation");
  });

  it("that adds a canary, or renames the predictor, waits for that Deployment", () => {
    for (const top of [{ spec: { canary: [{ predictor: { name: "b" } }] } }, predictor({ name: "b" })])
      expect(verdict({ top }).blocker?.ref.name).toBe("chat-b-predictor");
  });

  it("that takes the transformer out is not held to what KServe leaves of it", () => {
    const { deployment, set, pod } = workload("chat-transformer", under(top));
    const got = verdict({ left: deployment, leftSet: set, leftPod: merge(pod, crashing) });
    expect(got).toMatchObject({ ready: true, warnings: [expect.stringContaining("chat-transformer is left over")] });
  });

  it("that corrects it ends InvalidSpec once KServe has reported on the predictor", () => {
    const error = merge(warning(top, "InternalError", "no runtime"), { lastTimestamp: ago(60) });
    const reported = (seconds: number) =>
      merge(says({ PredictorReady: { ...no("MinimumReplicasUnavailable"), lastTransitionTime: ago(seconds) } }), {
        status: { modelStatus: { transitionStatus: "InvalidSpec" } },
      });
    expect(verdict({ top: reported(30), error, pod: crashing }).reason).toBe("WorkloadsNotReady");
    expect(verdict({ top: reported(90), error, pod: crashing }).reason).toBe("InvalidSpec");
    expect(verdict({ top: reported(30), error }).reason).toBe("InvalidSpec");
  });

  it("that raises minReplicas waits for the autoscaler, unless that is external", () => {
    const top = predictor({ minReplicas: 3 });
    const external = { metadata: { annotations: { "serving.kserve.io/autoscalerClass": "external" } } };
    expect(verdict({ top })).toMatchObject({ state: "progressing", reason: "BelowMinReplicas" });
    expect(verdict({ top, deployment: external }).ready).toBe(true);
    expect(verdict({ deployment: atZero, set: null, pod: null }).state).toBe("suspended");
  });
});
