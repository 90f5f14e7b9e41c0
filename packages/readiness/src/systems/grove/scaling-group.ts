import { counter } from "@muster/predicates";
import { blockedBy, isReady, isShort, judge, replicas } from "../../authoring.js";
import type { Finding, Replicas, Verdict } from "../../authoring.js";
import { PodClique, PodCliqueScalingGroup } from "./kinds.js";
import { childrenOf, enoughReplicas, scaledTooLow, syncFields } from "./replicas.js";
import type { Children } from "./replicas.js";

export const scalingGroupJudge = judge(
  PodCliqueScalingGroup.select({
    spec: { replicas: Number, minAvailable: Number, cliqueNames: [String] },
    status: { ...syncFields, availableReplicas: counter },
  }),
  (group, view) => {
    const { replicas: want = 1, minAvailable: needed = 1, cliqueNames } = group.spec;
    const parts = cliqueNames.map((name) => ({ kind: PodClique, name }));
    const children = childrenOf(group, want, parts, view);
    const claimsReady = group.status.availableReplicas >= needed;
    return { ...byChildren(children, want, needed), claimsReady, serving: servingOf(children, want) };
  },
  { judgesPods: true },
);

function byChildren(children: Children, want: number, needed: number): Finding {
  const { available, unready, warnings } = children;
  if (available >= needed) return enoughReplicas(children, want, needed);
  const tooLow = scaledTooLow(want, needed);
  if (tooLow) return { ...tooLow, warnings, blockers: unready, atFault: true };
  return blockedBy(unready, "ReplicasUnavailable", `available ${available} of ${want}`, { warnings });
}

/** Each replica is one, however many pods it has, and answers only if all its cliques do. */
function servingOf({ members }: Children, want: number): Replicas {
  const answers = (clique: Verdict): boolean =>
    isReady(clique) || (clique.serving !== undefined && !isShort(clique.serving));
  const up = members.filter((cliques) => cliques.every(answers));
  const old = up.filter((cliques) => cliques.some(({ serving }) => serving?.old));
  return replicas(
    up.length,
    want,
    members.flat().some(({ serving }) => serving?.onGpus),
    old.length,
  );
}
