// Before 1.0 a graph has no `observedGeneration`, and before 0.9 a component has none. What they made must tell instead.
import { controlledBy, eachValue } from "@muster/predicates";
import type { Identity, Selected, View } from "@muster/predicates";
import { imageDifference, imageFields, imagesOf, progressing, unobserved } from "../../authoring.js";
import type { Finding, ReadinessView } from "../../authoring.js";
import { Deployment } from "../../kubernetes/kinds.js";
import { PodCliqueSet } from "../grove/kinds.js";
import { LeaderWorkerSet } from "../lws/kinds.js";
import { currentName, siblingFields } from "./component-pathway.js";
import type { Component } from "./components.js";
import { groveLayout } from "./grove-pathway.js";
import { DynamoComponentDeployment, DynamoGraphDeployment } from "./kinds.js";
import type { Graph } from "./pathway.js";

/** Those releases serve only v1alpha1. */
const service = {
  replicas: Number,
  autoscaling: { enabled: Boolean },
  extraPodSpec: { mainContainer: { image: String } },
} as const;

const graphSpec = DynamoGraphDeployment.select({ spec: { services: eachValue(service) } });
const componentSpec = DynamoComponentDeployment.select({ spec: service });
const setImages = PodCliqueSet.select({
  spec: { template: { cliques: [{ name: String, spec: { podSpec: imageFields } }] } },
});
const deploymentImages = Deployment.select({ spec: { template: { spec: imageFields } } });
const groupImages = LeaderWorkerSet.select({
  spec: { leaderWorkerTemplate: { workerTemplate: { spec: imageFields } } },
});

/** What runs for one component. */
interface Made {
  readonly component: string;
  readonly label: string;
  readonly replicas: number | undefined;
  readonly images: readonly string[];
}

/** Set while the graph's children may be those of an earlier spec. */
export function graphBehind(
  graph: Graph,
  components: readonly Component[],
  onGrove: boolean,
  view: ReadinessView,
): Finding | undefined {
  const { observedGeneration, state = "" } = graph.status;
  // A release that has the field writes it along with either of these states.
  if (observedGeneration !== undefined || !["successful", "pending"].includes(state)) return unobserved(graph);
  const services = view.get(graphSpec, graph.metadata.name)?.spec.services ?? {};
  const made = (onGrove ? madeOnGrove : madeAsComponents)(graph, components, view);
  const [first] = made.flatMap((one) => {
    const wanted = services[one.component];
    const found = wanted && difference(one, wanted);
    return found ? [`${one.label} ${found}`] : [];
  });
  return notApplied(first);
}

function difference(made: Made, { replicas, autoscaling, extraPodSpec }: Selected<typeof service>): string | undefined {
  const rescaled = replicas !== undefined && made.replicas !== undefined && made.replicas !== replicas;
  if (rescaled && !autoscaling.enabled) return `has replicas ${made.replicas}, not ${replicas}`;
  return imageDifference(made.images, extraPodSpec.mainContainer.image);
}

function madeOnGrove(graph: Graph, components: readonly Component[], view: ReadinessView): Made[] {
  const { setName, members } = groveLayout(graph, components, view);
  const cliques = view.get(setImages, setName)?.spec.template.cliques ?? [];
  return members.map(({ component, kind, name, child }) => {
    const role = component.name.toLowerCase();
    const clique = cliques.find(({ name }) => name === role) ?? cliques.find(({ name }) => name === `${role}-ldr`);
    const images = clique ? imagesOf(clique.spec.podSpec) : [];
    return { component: component.name, label: `${kind.kind}/${name}`, replicas: child?.spec.replicas, images };
  });
}

function madeAsComponents(graph: Graph, components: readonly Component[], view: View): Made[] {
  const owned = view.list(siblingFields, controlledBy(graph));
  return components.map((component) => {
    const name = currentName(graph, component, owned);
    const { replicas, extraPodSpec } = view.get(componentSpec, name)?.spec ?? {};
    const { image } = extraPodSpec?.mainContainer ?? {};
    const label = `${DynamoComponentDeployment.kind}/${name}`;
    return { component: component.name, label, replicas, images: image ? [image] : [] };
  });
}

/** Only images are compared: those releases leave a workload alone that something else has scaled. */
export function componentBehind(component: Identity, multinode: boolean, view: View): Finding | undefined {
  const wanted = view.get(componentSpec, component.metadata.name)?.spec.extraPodSpec.mainContainer.image;
  const templates = multinode
    ? view
        .list(groupImages, controlledBy(component))
        .map(({ kind, metadata, spec }) => ({ kind, metadata, ...spec.leaderWorkerTemplate.workerTemplate }))
    : view
        .list(deploymentImages, controlledBy(component))
        .map(({ kind, metadata, spec }) => ({ kind, metadata, ...spec.template }));
  const [first] = templates.flatMap(({ kind, metadata, spec }) => {
    const found = imageDifference(imagesOf(spec), wanted);
    return found ? [`${kind}/${metadata.name} ${found}`] : [];
  });
  return notApplied(first);
}

function notApplied(difference: string | undefined): Finding | undefined {
  if (difference === undefined) return undefined;
  const hint = { advice: "Check that the Dynamo operator runs, and read its log" };
  return progressing("SpecNotApplied", `spec not yet applied: ${difference}`, { hint });
}

export const appliedSpecReads = [graphSpec, componentSpec, setImages, deploymentImages, groupImages];
