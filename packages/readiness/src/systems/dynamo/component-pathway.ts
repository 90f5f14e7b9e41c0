import { controlledBy } from "@muster/predicates";
import type { InputOf } from "@muster/predicates";
import { compareText, compareTimes, gatherWarnings, joined, missing, notReady, replicas } from "../../authoring.js";
import type { ReadinessView, Replicas, Verdict } from "../../authoring.js";
import { servingOf } from "./components.js";
import type { Component } from "./components.js";
import { DynamoComponentDeployment } from "./kinds.js";
import type { Graph, PathwayReport } from "./pathway.js";

export const siblingFields = DynamoComponentDeployment.select({
  metadata: { creationTimestamp: String, labels: { "nvidia.com/dynamo-component": String } },
  spec: { replicas: Number },
});
type Sibling = InputOf<typeof siblingFields>;

export function isRollingOut({ status }: Graph): boolean {
  return status.rollingUpdate.phase === "Pending" || status.rollingUpdate.phase === "InProgress";
}

/** `legacy` stands for workers whose names have no suffix. */
export function workerHashOf({ metadata: { annotations } }: Graph): string | undefined {
  return annotations["nvidia.com/current-worker-hash"] ?? annotations["nvidia.com/current-worker-hash-v2"];
}

/** The name of the DynamoComponentDeployment that counts for a component. Those of earlier worker hashes do not. */
export function currentName(graph: Graph, component: Component, owned: readonly Sibling[]): string {
  const annotated = annotatedName(graph, component);
  // During a managed rollout the annotation still holds the old hash. The new one cannot be computed, only read.
  if (!component.isWorker || (workerHashOf(graph) !== undefined && !isRollingOut(graph))) return annotated;
  const newest = (siblings: readonly Sibling[]): Sibling | undefined =>
    siblings.toSorted((a, b) => compareTimes(a.metadata.creationTimestamp, b.metadata.creationTimestamp)).at(-1);
  // Going back to an earlier edit uses its component again, and scales the newer one down.
  const scaledUp = incoming(graph, component, owned).filter(({ spec }) => spec.replicas !== 0);
  return (newest(scaledUp) ?? newest(generationsOf(component, owned)))?.metadata.name ?? annotated;
}

function annotatedName(graph: Graph, { name, isWorker }: Component): string {
  const hash = workerHashOf(graph);
  return joined("-", graph.metadata.name, name.toLowerCase(), isWorker && hash !== "legacy" && hash);
}

function generationsOf({ name }: Component, owned: readonly Sibling[]): Sibling[] {
  return owned.filter(({ metadata }) => metadata.labels["nvidia.com/dynamo-component"] === name);
}

/** What a managed rollout may be heading for. After a second edit there are several, and nothing records which. */
export function incoming(graph: Graph, component: Component, owned: readonly Sibling[]): Sibling[] {
  if (!isRollingOut(graph) || !component.isWorker) return [];
  return generationsOf(component, owned).filter(({ metadata }) => metadata.name !== annotatedName(graph, component));
}

export function componentPathway(graph: Graph, components: readonly Component[], view: ReadinessView): PathwayReport {
  const owned = view.list(siblingFields, controlledBy(graph));
  const ownedNames = new Set(owned.map(({ metadata }) => metadata.name));
  const names = components.map((component) => currentName(graph, component, owned)).sort(compareText);
  const current = names.map(
    (name) =>
      (ownedNames.has(name) ? view.verdict(DynamoComponentDeployment, name) : undefined) ??
      missing(view, DynamoComponentDeployment, name, graph.metadata.namespace),
  );
  const leftovers = isRollingOut(graph) ? [] : [...ownedNames].filter((name) => !names.includes(name));
  const warnings = gatherWarnings([
    ...current,
    {
      warnings: leftovers.map(
        (name) => `DynamoComponentDeployment/${name} is left from an earlier spec and may still hold GPUs`,
      ),
    },
  ]);

  const blockers = notReady(current).filter(({ overruled }) => !overruled);
  const overruled = current.filter(({ overruled }) => overruled);
  const serving = components.map((component) => servingOf(component, counted(graph, component, owned, view)));
  const details = blockers.map(
    (blocker) => `${blocker.ref.name}: ${ownedNames.has(blocker.ref.name) ? detailOf(blocker) : "resource not found"}`,
  );
  const shortfall = { reason: "some_resources_are_not_ready", message: `Resources not ready: ${details.join("; ")}` };
  return { shortfall: blockers.length > 0 ? shortfall : undefined, blockers, overruled, serving, warnings };
}

/** During a managed rollout the workers of the earlier hash serve beside the new ones, and share their number. */
function counted(
  graph: Graph,
  component: Component,
  owned: readonly Sibling[],
  view: ReadinessView,
): Replicas | undefined {
  const servingUnder = (name: string): Replicas | undefined => view.verdict(DynamoComponentDeployment, name)?.serving;
  const name = currentName(graph, component, owned);
  const current = owned.some(({ metadata }) => metadata.name === name) ? servingUnder(name) : undefined;
  if (!isRollingOut(graph) || !component.isWorker) return current;
  const old = generationsOf(component, owned)
    .filter(({ metadata }) => metadata.name !== name)
    .reduce((sum, { metadata }) => sum + (servingUnder(metadata.name)?.ready ?? 0), 0);
  return replicas((current?.ready ?? 0) + old, component.replicas, true, old);
}

function detailOf({ reason, message }: Verdict): string {
  return reason === "SpecNotProcessed"
    ? message.replace(/=nil$/, "=0")
    : "Component deployment not ready - Available condition not true";
}

export const componentPathwayReads = [siblingFields];
