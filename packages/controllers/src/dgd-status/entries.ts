import { controlledBy, counter, eachValue } from "@muster/predicates";
import type { Identity, InputOf, View } from "@muster/predicates";
import {
  currentName,
  Deployment,
  DynamoGraphDeployment,
  groveLayout,
  incoming,
  isRollingOut,
  LeaderWorkerSet,
  siblingFields,
  unobserved,
  usesGrove,
  workerHashOf,
} from "@muster/readiness/rules";
import type { Component, Graph, GroveComponent, ReadinessView, ReplicaEntry } from "@muster/readiness/rules";

const globalFields = DynamoGraphDeployment.select({
  spec: {
    services: eachValue({ globalDynamoNamespace: Boolean }),
    components: [{ name: String, globalDynamoNamespace: Boolean }],
  },
});

const counters = { replicas: counter, updatedReplicas: counter, readyReplicas: counter } as const;
const deploymentFields = Deployment.select({ status: { ...counters, availableReplicas: counter } });
const leaderWorkerSetFields = LeaderWorkerSet.select({ status: counters });
type Workload = InputOf<typeof deploymentFields> | InputOf<typeof leaderWorkerSetFields>;

/** By component name, as Dynamo fills them in. Outside Grove, a component that has no workload yet has no entry. */
export function replicaEntries(
  graph: Graph,
  components: readonly Component[],
  view: ReadinessView,
): Map<string, ReplicaEntry> {
  if (usesGrove(graph, view)) {
    return new Map(
      groveLayout(graph, components, view).members.map((member) => [
        member.component.name,
        { ...groveEntry(member), runtimeNamespace: runtimeNamespace(graph, member.component, view) },
      ]),
    );
  }
  return new Map(
    components.flatMap((component) => {
      const entry = workloadEntry(graph, component, view);
      return entry ? [[component.name, entry]] : [];
    }),
  );
}

function groveEntry({ kind, name, child }: GroveComponent): ReplicaEntry {
  const named = { componentKind: kind.kind, componentNames: [name] };
  if (!child) return { ...named, replicas: 0, updatedReplicas: 0 };
  const { status } = child;
  const isObserved = status.observedGeneration !== undefined && !unobserved(child);
  return {
    ...named,
    replicas: status.replicas,
    updatedReplicas: status.updatedReplicas,
    ...("readyReplicas" in status
      ? { readyReplicas: status.readyReplicas }
      : { availableReplicas: status.availableReplicas }),
    ...(isObserved && { scheduledReplicas: status.scheduledReplicas }),
  };
}

/** Dynamo copies this from the DynamoComponentDeployment's status, which can be as stale as the graph's. */
function workloadEntry(graph: Graph, component: Component, view: View): ReplicaEntry | undefined {
  const siblings = view.list(siblingFields, controlledBy(graph));
  // Which of them count as updated would be a guess.
  if (incoming(graph, component, siblings).length > 1) return undefined;
  const name = currentName(graph, component, siblings);
  const current = siblings.filter(({ metadata }) => metadata.name === name);
  const outgoing = siblings.filter(
    ({ metadata }) =>
      isRollingOut(graph) &&
      metadata.name !== name &&
      metadata.labels["nvidia.com/dynamo-component"] === component.name,
  );
  const workloadsOf = (owner: Identity): Workload[] =>
    view.list<Workload>(component.nodeCount > 1 ? leaderWorkerSetFields : deploymentFields, controlledBy(owner));
  const updated = current.flatMap(workloadsOf);
  const all = [...updated, ...outgoing.flatMap(workloadsOf)];
  const [first] = all;
  if (!first) return undefined;

  // During a rollout the annotation still has the old hash, and so does Dynamo's entry.
  const hash = component.isWorker ? workerHashOf(graph) : undefined;
  const available = all.flatMap(({ status }) => ("availableReplicas" in status ? status.availableReplicas : []));
  return {
    componentKind: first.kind,
    componentNames: all.map(({ metadata }) => metadata.name).sort(),
    replicas: sum(all.map(({ status }) => status.replicas)),
    updatedReplicas: sum(updated.map(({ status }) => status.updatedReplicas)),
    readyReplicas: sum(all.map(({ status }) => status.readyReplicas)),
    ...(available.length > 0 && { availableReplicas: sum(available) }),
    runtimeNamespace: runtimeNamespace(graph, component, view) + (hash && hash !== "legacy" ? `-${hash}` : ""),
  };
}

function runtimeNamespace({ metadata }: Graph, { name }: Component, view: View): string {
  const spec = view.get(globalFields, metadata.name)?.spec;
  const own = spec?.components.find((component) => component.name === name) ?? spec?.services[name];
  return own?.globalDynamoNamespace ? "dynamo" : `${metadata.namespace}-${metadata.name.replaceAll(".", "-")}`;
}

function sum(counts: readonly number[]): number {
  return counts.reduce((total, count) => total + count, 0);
}

export const entriesReads = [globalFields, deploymentFields, leaderWorkerSetFields];
