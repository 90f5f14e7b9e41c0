import { kindId, optional } from "@muster/predicates";
import type { InputOf, View } from "@muster/predicates";
import { basicsOf, commonFields, controllerOf, suspended } from "../../authoring.js";
import type { Common, PodLink } from "../../authoring.js";
import { Pod } from "../../kubernetes/kinds.js";
import { nodeTypeLabel, RayCluster, RayService, serveLabel } from "./kinds.js";

export const noServeProxy = "NoServeProxy";

const container = { name: String, ready: Boolean, started: Boolean, state: { running: optional({}) } } as const;

const workerFields = Pod.select({
  metadata: { ...commonFields.metadata, labels: { [nodeTypeLabel]: String, [serveLabel]: String } },
  spec: { containers: [{ name: String }] },
  status: { containerStatuses: [container] },
});

const clusterBasics = basicsOf(RayCluster).common;

/**
 * The readiness probe of a service's worker asks its Serve proxy, which Ray starts only beside a Serve replica.
 * So spare workers, and all hosts of a replica but one, stay unready for good.
 */
export const proxylessLink: PodLink = ({ stage, metadata, finding }, view) => {
  const pod = stage === "starting" ? view.get(workerFields, metadata.name) : undefined;
  if (pod?.metadata.labels[nodeTypeLabel] !== "worker" || !onlyRayIsUnready(pod) || !isOfService(pod, view))
    return undefined;
  return suspended(noServeProxy, "runs, and is unready by design while Ray has no Serve proxy on it", {
    since: finding.since,
  });
};

/** KubeRay takes a pod's first container to be Ray's. */
function onlyRayIsUnready({ spec, status: { containerStatuses } }: InputOf<typeof workerFields>): boolean {
  const [unready, ...others] = containerStatuses.filter(({ ready }) => !ready);
  const allRun = containerStatuses.every(({ state, started }) => state.running && started !== false);
  return allRun && unready !== undefined && others.length === 0 && unready.name === spec.containers[0]?.name;
}

function isOfService(pod: InputOf<typeof workerFields>, view: View): boolean {
  // Where clusters cannot be read, the label that puts a worker behind the service has to tell.
  if (view.coverage(RayCluster).state === "omitted") return pod.metadata.labels[serveLabel] !== undefined;
  const cluster = view.get(clusterBasics, controllerOf(pod)?.name);
  return cluster !== undefined && serviceOf(cluster) !== undefined;
}

/** The name of the RayService that controls this cluster, if one does. */
export function serviceOf(cluster: Common): string | undefined {
  const { apiVersion = "", kind = "", name } = controllerOf(cluster) ?? {};
  return kindId({ apiVersion, kind }) === RayService.id ? name : undefined;
}

export const proxylessReads = [workerFields, clusterBasics];
