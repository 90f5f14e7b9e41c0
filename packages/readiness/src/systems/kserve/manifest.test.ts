import type { KubeObject } from "@muster/predicates";
import { expect, it } from "vitest";
import { object } from "../../../test/build.js";
import { inferenceService } from "../../../test/kserve.js";
import { fieldAt, listAt } from "../../authoring.js";
import type { Demand, FindObject } from "../../authoring.js";
import { llmServiceManifests } from "./llm-manifest.js";
import { inferenceServiceManifests } from "./manifest.js";

const gpus = (count: number) => ({ resources: { limits: { "nvidia.com/gpu": count } } });

function among(objects: KubeObject[]): FindObject {
  return ({ kind }, name) => {
    const found = objects.find((one) => one.kind === kind && one.metadata.name === name);
    return Promise.resolve(found ? { state: "found", object: found } : { state: "absent" });
  };
}

/** `name replicas: pods x GPUs`. */
function shape({ components }: Demand) {
  const gpusIn = (template: unknown) =>
    listAt(template, "spec", "containers").map((one) =>
      Number(fieldAt(one, "resources", "limits", "nvidia.com/gpu") ?? 0),
    );
  return components.map(
    ({ name, replicas, podSets }) =>
      `${name} ${replicas}: ${podSets.map(({ count, template }) => `${count}x${gpusIn(template).join("/")}`).join(" ")}`,
  );
}

const demandOf = async (spec: object, ...others: KubeObject[]) =>
  inferenceServiceManifests.demand(inferenceService({ spec }), among(others));
const runtime = (kind: string, spec: object) => object("serving.kserve.io/v1alpha1", kind, "vllm", { spec });

it("lays a model over its runtime, the namespace's first", async () => {
  const container = {
    name: "kserve-container",
    image: "vllm:1",
    resources: { limits: { "nvidia.com/gpu": 2, cpu: 1 } },
  };
  const model = { runtime: "vllm", storageUri: "pvc://weights/llama", resources: { limits: { cpu: 8 } } };
  const demand = await demandOf(
    { predictor: { minReplicas: 3, model }, transformer: { containers: [{ name: "pre" }] } },
    runtime("ClusterServingRuntime", { containers: [] }),
    runtime("ServingRuntime", { nodeSelector: { pool: "h100" }, containers: [container] }),
  );
  expect(shape(demand)).toEqual(["predictor 3: 1x2", "transformer 1: 1x0"]);
  expect(demand).toMatchObject({
    unknown: [],
    requires: [{ resource: { kind: "PersistentVolumeClaim" }, name: "weights" }],
  });
  expect(demand.components[0]!.podSets[0]!.template).toMatchObject({
    spec: { nodeSelector: { pool: "h100" }, containers: [{ image: "vllm:1", resources: { limits: { cpu: 8 } } }] },
  });
});

it("requires a runtime that it names, and does not guess at one that KServe would pick", async () => {
  expect((await demandOf({ predictor: { model: { runtime: "vllm" } } })).requires).toMatchObject([{ name: "vllm" }]);
  expect((await demandOf({ predictor: { model: {} } })).unknown).toHaveLength(1);
  expect((await demandOf({ predictor: { model: gpus(1) } })).unknown).toEqual([]);
});

it.each([
  [8, 8, "1x8 1x8"],
  [0, 6, "1x4 2x6"],
  [4, 0, "1x4 12x1"],
  [0, 0, "1x1 15x1"],
  [16, 8, "1x16 0x8"],
])("spreads 16 GPUs, given %i on the head and %i on a worker, as %s", async (head, worker, expected) => {
  const workerSpec = { pipelineParallelSize: 2, tensorParallelSize: 8, containers: [gpus(worker)] };
  expect(shape(await demandOf({ predictor: { model: gpus(head), workerSpec } }))).toEqual([`predictor 1: ${expected}`]);
});

it("merges an LLMInferenceService's configs, and sizes its groups by their parallelism", async () => {
  const pods = (count: number) => ({ containers: [{ name: "main", ...gpus(count) }] });
  const config = object("serving.kserve.io/v1alpha2", "LLMInferenceServiceConfig", "wide", {
    spec: { template: pods(8), worker: pods(8), parallelism: { data: 32, dataLocal: 8 } },
  });
  const service = object("serving.kserve.io/v1alpha2", "LLMInferenceService", "chat", {
    spec: {
      baseRefs: [{ name: "wide" }],
      replicas: 2,
      template: { containers: [{ name: "main", image: "a" }] },
      prefill: { template: pods(2) },
    },
  });
  expect(shape(await llmServiceManifests.demand(service, among([config])))).toEqual([
    "decode 2: 1x8 3x8",
    "prefill 1: 1x2",
  ]);
  expect((await llmServiceManifests.demand(service, among([]))).unknown).toEqual([expect.stringContaining("wide")]);
});
