// PodCliqueSets that Grove's CRD accepts.
import fc from "fast-check";
import { autoAnnotation, groupAnnotation } from "../src/index.js";

type Annotations = Record<string, string>;

export const group = (name: string) => ({ [groupAnnotation]: name });
export const enabled = { [autoAnnotation]: "enabled" };
export const disabled = { [autoAnnotation]: "disabled" };

export function container(gpus?: number | string) {
  return {
    name: "main",
    image: "engine:1",
    resources: { limits: gpus === undefined ? {} : { "nvidia.com/gpu": gpus } },
  };
}

export function clique(name: string, annotations: Annotations = {}, gpus: number | string = 4) {
  return { name, annotations, spec: { roleName: name, replicas: 1, podSpec: { containers: [container(gpus)] } } };
}

export interface Shape {
  name?: string;
  namespace?: string;
  replicas?: number;
  annotations?: Annotations;
  cliques?: ReturnType<typeof clique>[];
  scalingGroups?: { name: string; annotations: Annotations; cliqueNames: string[] }[];
}

export function cliqueSet(shape: Shape = {}) {
  const { name = "s", namespace = "serving", replicas = 1, annotations = {}, scalingGroups = [] } = shape;
  return {
    apiVersion: "grove.io/v1alpha1",
    kind: "PodCliqueSet",
    metadata: { name, namespace, annotations },
    spec: {
      replicas,
      template: { cliques: shape.cliques ?? [clique("worker")], podCliqueScalingGroups: scalingGroups },
    },
  };
}

// With these groups the sets `s` and `s-0` can want the same name.
const anyAnnotations = fc.constantFrom<Annotations>({}, {}, enabled, disabled, ...["b", "1", "1-b", "none"].map(group));

export const anyShape: fc.Arbitrary<Shape> = fc.record({
  replicas: fc.nat(3),
  annotations: anyAnnotations,
  cliques: fc
    .array(fc.tuple(anyAnnotations, fc.constantFrom<number | string>(0, 4, "8")), { minLength: 1, maxLength: 3 })
    .map((cliques) => cliques.map(([annotations, gpus], at) => clique(`c${at}`, annotations, gpus))),
  scalingGroups: anyAnnotations.map((annotations) => [{ name: "g", annotations, cliqueNames: ["c0"] }]),
});
