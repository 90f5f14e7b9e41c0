// The pods that an InferenceService would make.
import { isRecord } from "@muster/predicates";
import type { KubeObject } from "@muster/predicates";
import { countAt, fieldAt, listAt, rolloutRoom, textAt } from "../../authoring.js";
import type { Component, Demand, FindObject, ManifestReader, PodSet, Requirement } from "../../authoring.js";
import { PersistentVolumeClaim } from "../../kubernetes/kinds.js";
import {
  ClusterServingRuntime,
  InferenceService,
  isKnativeMode,
  kserveModeAnnotation,
  kserveStopAnnotation,
  mainContainer,
  ServingRuntime,
} from "./kinds.js";
import { overlaid } from "./merge.js";
import { isStop } from "./status.js";

const gpu = "nvidia.com/gpu";

/** The fields that each stand for the model's container. All but `model` name a framework. */
const modelFields = "model sklearn xgboost tensorflow pytorch triton onnx huggingface pmml lightgbm paddle art".split(
  " ",
);

/** What a runtime passes on to its pods. */
const runtimeFields = ["nodeSelector", "affinity", "tolerations", "volumes", "schedulerName", "resourceClaims"];

export const inferenceServiceManifests: ManifestReader = {
  kind: InferenceService,
  async demand(service, find) {
    if (isStopped(service)) return { components: [] };
    const mode = textAt(service, "metadata", "annotations", kserveModeAnnotation);
    if (mode === "ModelMesh") return { components: [], unknown: ["ModelMesh loads it into pods that services share"] };
    const predictor = fieldAt(service, "spec", "predictor");
    if (!isRecord(predictor)) throw new TypeError("spec.predictor is missing");

    const model = modelOf(predictor);
    const { runtime, requires = [], unknown = [] } = await runtimeOf(model, find);
    const head = podSpecOf(predictor, runtime);
    const podSets = predictor.workerSpec === undefined ? single(head) : multiNode(head, predictor.workerSpec, runtime);
    const others = ["transformer", "explainer"].flatMap((name) => {
      const spec = fieldAt(service, "spec", name);
      return isRecord(spec) ? componentOf(name, spec, single(podSpecOf(spec, undefined)), mode) : [];
    });
    return {
      components: [componentOf("predictor", predictor, podSets, mode), ...others],
      requires: [...requires, ...claimIn(textAt(model, "storageUri"))],
      unknown,
    };
  },
};

export function isStopped(service: KubeObject): boolean {
  return isStop(textAt(service, "metadata", "annotations", kserveStopAnnotation));
}

export function claimIn(uri: string | undefined): Requirement[] {
  const name = /^pvc:\/\/([^/]+)/.exec(uri ?? "")?.[1];
  return name === undefined ? [] : [{ resource: PersistentVolumeClaim, name }];
}

function modelOf(component: unknown): Readonly<Record<string, unknown>> | undefined {
  return modelFields.map((field) => fieldAt(component, field)).find(isRecord);
}

async function runtimeOf(
  model: unknown,
  find: FindObject,
): Promise<Pick<Demand, "requires" | "unknown"> & { readonly runtime?: unknown }> {
  const name = textAt(model, "runtime");
  if (name === undefined) {
    const isTold = model === undefined || gpusOf(model) > 0;
    return isTold
      ? {}
      : { unknown: ["it names neither a runtime nor GPUs, and KServe's choice of runtime may bring some"] };
  }
  for (const kind of [ServingRuntime, ClusterServingRuntime]) {
    const found = await find(kind, name);
    if (found.state === "unknown") return { unknown: [`${kind.kind}/${name} cannot be read: ${found.why}`] };
    if (found.state === "absent") continue;
    const isDisabled = fieldAt(found.object, "spec", "disabled") === true;
    return { runtime: found.object.spec, unknown: isDisabled ? [`${kind.kind}/${name} is disabled`] : [] };
  }
  return { requires: [{ resource: ServingRuntime, name }] };
}

/** A component's own fields are those of a pod spec, beside some of KServe's. */
function podSpecOf(component: Readonly<Record<string, unknown>>, runtime: unknown): unknown {
  const base = Object.fromEntries([...runtimeFields, "containers"].map((field) => [field, fieldAt(runtime, field)]));
  const model = modelOf(component);
  const spec = overlaid(base, component);
  return model ? overlaid(spec, { containers: [{ ...model, name: mainContainer }] }) : spec;
}

function single(spec: unknown): PodSet[] {
  return [{ role: "", count: 1, template: { spec } }];
}

function componentOf(name: string, spec: unknown, podSets: readonly PodSet[], mode: string | undefined): Component {
  // One that scales to zero still needs a pod for its first request.
  const replicas = podSets.length > 1 ? 1 : Math.max(1, countAt(spec, "minReplicas") ?? 1);
  const labels = fieldAt(spec, "labels");
  const labelled = podSets.map((set) => ({ ...set, template: overlaid({ metadata: { labels } }, set.template) }));
  const component = { name, replicas, podSets: labelled };
  if (isKnativeMode(mode)) return { ...component, rollout: { maxSurge: replicas, maxUnavailable: 0 } };
  return { ...component, rollout: deploymentRoom(fieldAt(spec, "deploymentStrategy"), replicas) };
}

function deploymentRoom(strategy: unknown, replicas: number): Component["rollout"] {
  if (textAt(strategy, "type") === "Recreate") return undefined;
  return rolloutRoom(fieldAt(strategy, "rollingUpdate"), replicas, { maxSurge: "25%", maxUnavailable: "25%" });
}

function gpusOf(container: unknown): number {
  const resources = fieldAt(container, "resources");
  return Number(textAt(resources, "requests", gpu) ?? textAt(resources, "limits", gpu) ?? 0);
}

/** KServe works out the number of nodes, and each one's GPUs, from the two sizes. */
function multiNode(head: unknown, workerSpec: unknown, runtime: unknown): PodSet[] {
  const [given] = listAt(workerSpec, "containers");
  const worker = overlaid(fieldAt(runtime, "workerSpec") ?? {}, {
    ...(isRecord(workerSpec) && workerSpec),
    containers: [overlaid(given ?? {}, { name: "worker-container" })],
  });
  const [pipeline, tensor] = ["pipelineParallelSize", "tensorParallelSize"].map((size) => countAt(worker, size));
  if (runtime === undefined && (pipeline === undefined || tensor === undefined))
    throw new TypeError("a multi-node predictor that names no runtime must give both of workerSpec's sizes");
  const gpusIn = (spec: unknown, name: string): number =>
    gpusOf(listAt(spec, "containers").find((container) => textAt(container, "name") === name));

  const layout =
    textAt(runtime, "annotations", "multinode/executor-backend") === "mp"
      ? { workers: (pipeline ?? 1) - 1, onHead: tensor ?? 1, onWorker: tensor ?? 1 }
      : rayLayout((pipeline ?? 1) * (tensor ?? 1), gpusIn(head, mainContainer), gpusIn(worker, "worker-container"));
  const withGpus = (spec: unknown, name: string, count: number): unknown => ({
    spec: overlaid(spec, {
      containers: [{ name, resources: { requests: { [gpu]: count }, limits: { [gpu]: count } } }],
    }),
  });
  return [
    { role: "head", count: 1, template: withGpus(head, mainContainer, layout.onHead) },
    { role: "worker", count: layout.workers, template: withGpus(worker, "worker-container", layout.onWorker) },
  ];
}

interface Layout {
  readonly workers: number;
  readonly onHead: number;
  readonly onWorker: number;
}

/** 0 GPUs means that the spec leaves the number to KServe. */
function rayLayout(total: number, onHead: number, onWorker: number): Layout {
  if (onWorker === 0) return { workers: Math.max(0, total - (onHead || 1)), onHead: onHead || 1, onWorker: 1 };
  if (onHead >= total || onWorker >= total) return { workers: 0, onHead: total, onWorker };
  const workers = Math.ceil(total / onWorker) - 1;
  return { workers, onHead: onHead || total - workers * onWorker, onWorker };
}
