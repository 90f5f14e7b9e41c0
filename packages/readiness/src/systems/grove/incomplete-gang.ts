import { counter } from "@muster/predicates";
import { explainedBy, ifVisible, notReady, refOf, verdictOn } from "../../authoring.js";
import type { PodLink, ReadinessView, Verdict } from "../../authoring.js";
import { Pod } from "../../kubernetes/kinds.js";
import { PodClique, PodGang } from "./kinds.js";
import { gangLabel } from "./membership.js";
import { scaledTooLow } from "./replicas.js";
import { shortage } from "./shortage.js";

const podFields = Pod.select({ metadata: { labels: { [gangLabel]: String } }, spec: { schedulerName: String } });
const gangFields = PodGang.select({
  spec: { podgroups: [{ name: String, minReplicas: counter, podReferences: [{ name: String }] }] },
});
const cliqueFields = PodClique.select({ metadata: { generation: Number }, spec: { replicas: Number } });

/** A gang scheduler does not try a gang that lacks pods, and says nothing on those that are there. */
export const incompleteGangLink: PodLink = ({ metadata, stage, finding }, view) => {
  const pod = stage === "unplaced" ? view.get(podFields, metadata.name) : undefined;
  if (!pod || (pod.spec.schedulerName ?? "default-scheduler") === "default-scheduler") return undefined;
  const cliques = ifVisible(() =>
    view
      .get(gangFields, pod.metadata.labels[gangLabel])
      ?.spec.podgroups.filter(({ podReferences, minReplicas }) => podReferences.length < minReplicas)
      .map(({ name = "", minReplicas }) => lackOf(name, minReplicas, view)),
  );
  const blockers = notReady(cliques ?? []);
  if (blockers.length === 0) return undefined;
  return explainedBy({ ...finding, message: `${finding.message}, which waits for the rest of its gang` }, blockers);
};

/** Not the clique's own verdict, which asks for those of its pods. */
function lackOf(name: string, needed: number, view: ReadinessView): Verdict | undefined {
  const clique = view.get(cliqueFields, name);
  if (!clique) return undefined;
  const tooLow = scaledTooLow(clique.spec.replicas ?? 1, needed);
  return tooLow ? verdictOn(refOf(clique), tooLow, clique.metadata.generation) : view.result(shortage, name);
}

export const incompleteGangReads = [podFields, gangFields, cliqueFields];
