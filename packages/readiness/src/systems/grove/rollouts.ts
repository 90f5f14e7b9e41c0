import { controlledBy, defineIndex } from "@muster/predicates";
import type { InputOf, KubeObject, View } from "@muster/predicates";
import { compareTimes, latestTime, textAt } from "../../authoring.js";
import type { RolloutSource } from "../../authoring.js";
import { PodClique } from "./kinds.js";
import { lastUpdateOf, updateFields } from "./update.js";

const hashLabel = "grove.io/pod-template-hash";
const setLabel = "app.kubernetes.io/part-of";

const cliqueFields = PodClique.select({ metadata: { labels: { [setLabel]: String } } });

/** The same for the cliques of one template, whose names differ only in the indexes of their replicas. */
function templateOf({ metadata: { namespace, name, labels } }: InputOf<typeof cliqueFields>): string {
  const set = labels[setLabel] ?? name;
  return `${namespace}/${set}/${name.slice(set.length).replace(/-\d+(?=-)/g, "")}`;
}

const madeFrom = defineIndex(cliqueFields, (clique) => [templateOf(clique)]);

/** Grove records a clique's creation as an update too. So the clique's time counts only within an update of its set. */
function began(clique: KubeObject, view: View): string | undefined {
  const set = view.get(updateFields, textAt(clique.metadata, "labels", setLabel));
  const update = set && lastUpdateOf(set);
  if (!update) return undefined;
  const own = textAt(clique, "status", "updateProgress", "updateStartedAt");
  const isLater = update.endedAt !== undefined && compareTimes(own, update.endedAt) > 0;
  return isLater ? update.startedAt : latestTime(own, update.startedAt);
}

/** Grove stores no revisions, and updates one replica at a time: the others still have pods of the old one. */
export const cliqueRollouts: RolloutSource = {
  kind: PodClique,
  revisionLabel: hashLabel,
  pods({ metadata }, view) {
    const clique = view.get(cliqueFields, metadata.name);
    return clique ? view.list(cliqueFields, madeFrom(templateOf(clique))).map(controlledBy) : [];
  },
  current: ({ metadata }) => textAt(metadata, "labels", hashLabel),
  began,
  injected: /^(?:GROVE_|grove-initc$)/,
};

export const rolloutsReads = [madeFrom, updateFields];
