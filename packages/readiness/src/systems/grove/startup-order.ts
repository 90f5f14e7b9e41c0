import { rule } from "@muster/predicates";
import { explainedBy, failing, missing, notReady, progressing, refOf, verdictOn } from "../../authoring.js";
import type { PodLink, Verdict } from "../../authoring.js";
import { PodClique } from "./kinds.js";
import { cliqueOf, gangPodFields } from "./membership.js";

const waitingContainer = "grove-initc";

/** On a live clique, unlike in the set's template, `startsAfter` holds full names. */
const orderFields = PodClique.select({ metadata: { generation: Number }, spec: { startsAfter: [String] } });

/** The clique as a cause, if it starts after itself. Found by plain reads, before verdicts could go round too. */
const startupCycle = rule(orderFields, (clique, view): Verdict | undefined => {
  const reachedThrough = new Map(clique.spec.startsAfter.map((parent) => [parent, parent]));
  for (const [name, parent] of reachedThrough) {
    if (name === clique.metadata.name) {
      const hint = {
        advice: "Break the cycle in startsAfter; the field is immutable, so create the PodCliqueSet anew",
      };
      const finding = failing("StartupCycle", `starts after ${parent}, which in turn waits for it`, { hint });
      return verdictOn(refOf(clique), finding, clique.metadata.generation);
    }
    for (const next of view.get(orderFields, name)?.spec.startsAfter ?? []) {
      if (!reachedThrough.has(next)) reachedThrough.set(next, parent);
    }
  }
  return undefined;
});

/** Grove's init container runs, without a timeout, until every clique in `startsAfter` has its minimum ready. */
export const startupLink: PodLink = ({ metadata, stage, container, nodeName }, view) => {
  if (stage !== "initializing" || container !== waitingContainer || nodeName === undefined) return undefined;
  const owner = cliqueOf(view.get(gangPodFields, metadata.name));
  const clique = view.get(orderFields, owner?.name);
  if (!clique || clique.metadata.uid !== owner?.uid) return undefined;

  const cycle = view.result(startupCycle, owner.name);
  const parents = [...new Set(clique.spec.startsAfter)];
  const blockers = cycle
    ? [cycle]
    : notReady(
        parents.map((name) => view.verdict(PodClique, name) ?? missing(view, PodClique, name, metadata.namespace)),
      );
  if (blockers.length === 0) return undefined;
  const awaited = cycle ? parents : blockers.map(({ ref }) => ref.name);
  const message = `waits in ${waitingContainer} for ${awaited.join(", ")} to be ready (on ${nodeName})`;
  return explainedBy(progressing("WaitingForStartupOrder", message), blockers);
};

export const startupOrderReads = [startupCycle];
