// An InferenceService's status does not tell which spec it is about. Its workloads must.
import { controlledBy, eachValue, optional } from "@muster/predicates";
import type { InputOf, Selected, View } from "@muster/predicates";
import { amountsOf, editFields, gpusIn, isOtherImage, joined, lastEdit, plural, wholeNumber } from "../../authoring.js";
import { Deployment } from "../../kubernetes/kinds.js";
import { KnativeService } from "../knative/kinds.js";
import { InferenceService, mainContainer } from "./kinds.js";

const storageAnnotation = "internal.serving.kserve.io/storage-initializer-sourceuri";
const autoscalerAnnotation = "serving.kserve.io/autoscalerClass";
/** Only on the workloads of a multi-node service. */
const generationLabel = "isvc.generation";

// Arguments and variables may hold secrets, so they are not read.
const container = { name: String, image: String, resources: { limits: eachValue(true) } } as const;
const component = { minReplicas: Number, containers: [container] } as const;
const predictor = {
  ...component,
  name: String,
  model: optional({ ...container, runtime: String, runtimeVersion: String, storageUri: String }),
} as const;
type Container = Selected<typeof container>;
type Wanted = Selected<typeof component> & Partial<Selected<typeof predictor>>;

const serviceSpec = InferenceService.select({
  metadata: { ...editFields, generation: Number },
  spec: { predictor, canary: [{ predictor }], transformer: optional(component), explainer: optional(component) },
  status: { servingRuntimeName: String, clusterServingRuntimeName: String },
});
type Service = InputOf<typeof serviceSpec>;

const template = {
  metadata: { annotations: { [storageAnnotation]: String } },
  spec: { containers: [container] },
} as const;
const deploymentSpec = Deployment.select({
  metadata: { labels: { [generationLabel]: String }, annotations: { [autoscalerAnnotation]: String } },
  spec: { replicas: Number, template },
});
const knativeSpec = KnativeService.select({ spec: { template } });

export interface Applied {
  /** Labels and annotations count, since KServe copies them to the pods. */
  readonly editedAt: string | undefined;
  /** The first way in which its workloads are not what it names. */
  readonly difference: string | undefined;
  /** A Deployment with fewer replicas than its component's least. */
  readonly belowLeast: { readonly name: string; readonly replicas: number; readonly least: number } | undefined;
}

export function predictorName(service: string, predictor: string | undefined): string {
  return joined("-", service, predictor, "predictor");
}

export function appliedOf(name: string, view: View): Applied {
  const service = view.get(serviceSpec, name);
  if (!service) return { editedAt: undefined, difference: undefined, belowLeast: undefined };
  const wanted = componentsByWorkload(service);
  const deployments = view.list(deploymentSpec, controlledBy(service));
  const onKnative =
    view.coverage(KnativeService).state === "omitted" ? [] : view.list(knativeSpec, controlledBy(service));

  // A multi-node service's GPUs follow from its parallel sizes, and its label tells all anyway.
  const unlabelled = deployments.filter(({ metadata }) => metadata.labels[generationLabel] === undefined);
  const differences = [...unlabelled, ...onKnative].flatMap(({ kind, metadata, spec }) => {
    const component = wanted.get(metadata.name);
    const found = component && templateDifference(spec.template, component);
    return found ? [`${kind}/${metadata.name} ${found}`] : [];
  });
  const earlier = deployments.flatMap(({ kind, metadata }) => {
    const [made = Infinity, { generation = 0 }] = [wholeNumber(metadata.labels[generationLabel]), service.metadata];
    return made < generation && wanted.has(metadata.name)
      ? [`${kind}/${metadata.name} is of generation ${made}, not ${generation}`]
      : [];
  });
  // Canaries take their replicas from the predictor's.
  const scaled = service.spec.canary.length > 0 ? [] : unlabelled;
  const [belowLeast] = scaled.flatMap(({ metadata, spec: { replicas = 1 } }) => {
    const component = wanted.get(metadata.name);
    const least = component?.minReplicas ?? 1;
    const isHeldToIt = component && metadata.annotations[autoscalerAnnotation] !== "external";
    return isHeldToIt && replicas < least ? [{ name: metadata.name, replicas, least }] : [];
  });
  const difference = differences[0] ?? earlier[0] ?? runtimeDifference(service);
  return { editedAt: lastEdit(service.metadata, "anything"), difference, belowLeast };
}

function componentsByWorkload({ metadata: { name }, spec }: Service): Map<string, Wanted | undefined> {
  return new Map<string, Wanted | undefined>([
    ...[...spec.canary, spec].map(({ predictor }) => [predictorName(name, predictor.name), predictor] as const),
    [`${name}-transformer`, spec.transformer],
    [`${name}-explainer`, spec.explainer],
  ]);
}

function templateDifference({ metadata, spec }: Selected<typeof template>, wanted: Wanted): string | undefined {
  const { model, containers } = wanted;
  const loads = metadata.annotations[storageAnnotation];
  // It is not quoted, since it may be signed.
  if (model?.storageUri && loads && loads !== model.storageUri) return "has another storageUri";

  const named = (name: string | undefined): Container | undefined => spec.containers.find((one) => one.name === name);
  const main = named(mainContainer);
  const ofModel = model && main && (modelImageDifference(main, model) ?? gpuDifference(main, model));
  const ofContainers = containers.map((one) => {
    const made = named(one.name);
    if (made && isOtherImage(made.image, one.image)) return hasImage(made, one.image);
    return made && gpuDifference(made, one);
  });
  return [ofModel, ...ofContainers].find(Boolean);
}

function hasImage({ image = "" }: Container, wanted = ""): string {
  return `has image ${image}, not ${wanted}`;
}

/** KServe sets the tag to `runtimeVersion`, and without one picks some servers' builds for GPUs or CPUs. */
function modelImageDifference(made: Container, model: NonNullable<Wanted["model"]>): string | undefined {
  const { image = made.image, runtimeVersion } = model;
  if (image === undefined || image.includes("{{")) return undefined;
  const isRetagged = runtimeVersion !== undefined && !image.includes("@");
  const wanted = isRetagged ? `${image.replace(/:[\w.-]*$/, "")}:${runtimeVersion}` : image;
  const anyBuild = (name = ""): string => name.replace(/-gpu(?=$|@)|-cpu(?=:)/, "");
  return isOtherImage(anyBuild(made.image), anyBuild(wanted)) ? hasImage(made, wanted) : undefined;
}

function gpuDifference(made: Container, wanted: Container): string | undefined {
  const [has = 0, wants = 0] = [made, wanted].map(({ resources }) => gpusIn(amountsOf(resources.limits)));
  // A spec that names none leaves them to the runtime.
  return wants > 0 && has !== wants ? `has ${plural(has, "GPU")}, not ${wants}` : undefined;
}

function runtimeDifference({ spec, status }: Service): string | undefined {
  const [used, wanted] = [status.servingRuntimeName ?? status.clusterServingRuntimeName, spec.predictor.model?.runtime];
  return used && wanted && used !== wanted ? `it has the runtime ${used}, not ${wanted}` : undefined;
}

export const appliedSpecReads = [serviceSpec, deploymentSpec, knativeSpec];
