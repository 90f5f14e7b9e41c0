import { controlledBy, defineIndex } from "@muster/predicates";
import type { InputOf } from "@muster/predicates";
import { textAt } from "../../authoring.js";
import type { RolloutSource } from "../../authoring.js";
import { PodClique } from "./kinds.js";

const hashLabel = "grove.io/pod-template-hash";
const setLabel = "app.kubernetes.io/part-of";

const cliqueFields = PodClique.select({ metadata: { labels: { [setLabel]: String } } });

/** The same for the cliques of one template, whose names differ only in the indexes of their replicas. */
function templateOf({ metadata: { namespace, name, labels } }: InputOf<typeof cliqueFields>): string {
  const set = labels[setLabel] ?? name;
  return `${namespace}/${set}/${name.slice(set.length).replace(/-\d+(?=-)/g, "")}`;
}

const madeFrom = defineIndex(cliqueFields, (clique) => [templateOf(clique)]);

/** Grove stores no revisions, and updates one replica at a time: the others still have pods of the old one. */
export const cliqueRollouts: RolloutSource = {
  kind: PodClique,
  revisionLabel: hashLabel,
  pods({ metadata }, view) {
    const clique = view.get(cliqueFields, metadata.name);
    return clique ? view.list(cliqueFields, madeFrom(templateOf(clique))).map(controlledBy) : [];
  },
  current: ({ metadata }) => textAt(metadata, "labels", hashLabel),
  began: (clique) => textAt(clique, "status", "updateProgress", "updateStartedAt"),
  injected: /^(?:GROVE_|grove-initc$)/,
};

export const rolloutsReads = [madeFrom];
