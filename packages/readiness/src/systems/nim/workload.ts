// The object that runs a service's pods, and how it differs from the service's spec.
import { optional, selectFrom } from "@muster/predicates";
import type { Kind, Selected, View } from "@muster/predicates";
import { imageDifference, imageFields, imagesOf, plural } from "../../authoring.js";
import type { Verdict } from "../../authoring.js";
import { Deployment } from "../../kubernetes/kinds.js";
import { InferenceService } from "../kserve/kinds.js";
import { LeaderWorkerSet } from "../lws/kinds.js";
import { imageOf, specFields } from "./spec.js";

export const workloadSpecFields = { ...specFields, inferencePlatform: String, multiNode: optional({}) } as const;
type WorkloadSpec = Selected<typeof workloadSpecFields>;

export function workloadOf(service: string, spec: WorkloadSpec): { readonly kind: Kind; readonly name: string } {
  if (spec.inferencePlatform === "kserve") return { kind: InferenceService, name: service };
  return spec.multiNode ? { kind: LeaderWorkerSet, name: `${service}-lws` } : { kind: Deployment, name: service };
}

const deploymentSpec = Deployment.select({ spec: { replicas: Number, template: { spec: imageFields } } });
const setSpec = LeaderWorkerSet.select({
  spec: { replicas: Number, leaderWorkerTemplate: { workerTemplate: { spec: imageFields } } },
});
const predictorSpec = selectFrom(InferenceService, { spec: { predictor: imageFields } });

function madeOf(kind: Kind, name: string, view: View): { images: string[]; replicas?: number | undefined } {
  if (kind === Deployment) {
    const spec = view.get(deploymentSpec, name)?.spec;
    return { images: spec ? imagesOf(spec.template.spec) : [], replicas: spec?.replicas };
  }
  if (kind === LeaderWorkerSet) {
    const spec = view.get(setSpec, name)?.spec;
    return { images: spec ? imagesOf(spec.leaderWorkerTemplate.workerTemplate.spec) : [], replicas: spec?.replicas };
  }
  const spec = view.get(predictorSpec, name)?.spec;
  return { images: spec ? imagesOf(spec.predictor) : [] };
}

/** No kind of this operator has an `observedGeneration`, so an edit shows only in what was made of it. */
export function unapplied(spec: WorkloadSpec, kind: Kind, { ref }: Verdict, view: View): string | undefined {
  const { images, replicas } = madeOf(kind, ref.name, view);
  const wanted = spec.scale.enabled ? undefined : spec.replicas;
  const isResized = wanted !== undefined && replicas !== undefined && wanted !== replicas;
  const difference =
    imageDifference(images, imageOf(spec)) ?? (isResized && `has ${plural(replicas, "replica")}, not ${wanted}`);
  return difference ? `${ref.kind}/${ref.name} ${difference}` : undefined;
}

export const workloadReads = [deploymentSpec, setSpec, predictorSpec];
