import { controlledBy } from "@muster/predicates";
import { basicsOf, isReady } from "../../authoring.js";
import type { ReadinessView } from "../../authoring.js";
import { Pod } from "../../kubernetes/kinds.js";
import { RayCluster, serveLabel } from "./kinds.js";

const podLabels = Pod.select({ metadata: { labels: { [serveLabel]: String } } });
const clusterBasics = basicsOf(RayCluster).common;

/** Whether a service's Kubernetes Service has a ready pod of this cluster to send requests to. */
export function takesRequests(clusterName: string, view: ReadinessView): boolean {
  const cluster = view.get(clusterBasics, clusterName);
  return (cluster ? view.list(podLabels, controlledBy(cluster)) : []).some(({ metadata: { name, labels } }) => {
    const verdict = labels[serveLabel] === "true" && view.verdict(Pod, name);
    return verdict && isReady(verdict);
  });
}

export const endpointsReads = [podLabels, clusterBasics];
