import { controlledBy, counter } from "@muster/predicates";
import { blockedBy, gatherWarnings, missing, ready } from "../core/findings.js";
import { judge } from "../core/judge.js";
import { isReady, notReady } from "../core/verdict.js";
import type { Verdict } from "../core/verdict.js";
import { PodClique, PodCliqueScalingGroup } from "./kinds.js";

/** A mistyped `replicas` must not cost a verdict per replica that will never exist. */
const mostMissing = 100;

export const scalingGroupJudge = judge(
  PodCliqueScalingGroup.select({
    spec: { replicas: Number, minAvailable: Number, cliqueNames: [String] },
    status: { availableReplicas: counter },
  }),
  (group, view) => {
    const { metadata, spec, status } = group;
    const { replicas: want = 1, minAvailable: needed = 1 } = spec;
    if (want === 0) return ready("ScaledToZero", "scaled to zero");

    const cliques = new Map(
      view
        .verdicts(PodClique, controlledBy(group))
        .results()
        .map((clique) => [clique.ref.name, clique]),
    );
    const replicas: Verdict[][] = [];
    for (let index = 0; index < Math.min(want, cliques.size + mostMissing); index++) {
      const names = spec.cliqueNames.map((template) => `${metadata.name}-${index}-${template}`);
      replicas.push(names.map((name) => cliques.get(name) ?? missing(view, PodClique, name, metadata.namespace)));
    }

    const available = replicas.filter((members) => members.every(isReady)).length;
    const blockers = notReady(replicas.flat());
    const message = `available ${available} of ${want}`;
    const details = { claimsReady: status.availableReplicas >= needed, warnings: gatherWarnings(replicas.flat()) };
    if (available >= want) return ready("Available", message, details);
    if (available >= needed)
      return ready("Degraded", `${message}, which meets its minimum of ${needed}`, { ...details, blockers });
    return blockedBy(blockers, "ReplicasUnavailable", message, details);
  },
);
