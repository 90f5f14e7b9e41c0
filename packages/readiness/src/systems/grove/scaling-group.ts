import { counter } from "@muster/predicates";
import { blockedBy, judge } from "../../authoring.js";
import { PodClique, PodCliqueScalingGroup } from "./kinds.js";
import { replicasOf, scaledTooLow, serving, syncFields } from "./replicas.js";

export const scalingGroupJudge = judge(
  PodCliqueScalingGroup.select({
    spec: { replicas: Number, minAvailable: Number, cliqueNames: [String] },
    status: { ...syncFields, availableReplicas: counter },
  }),
  (group, view) => {
    const { replicas: want = 1, minAvailable: needed = 1, cliqueNames } = group.spec;
    const claimsReady = group.status.availableReplicas >= needed;
    const parts = cliqueNames.map((name) => ({ kind: PodClique, name }));
    const replicas = replicasOf(group, want, parts, view);
    const { available, unready, warnings } = replicas;
    if (available >= needed) return { ...serving(replicas, want, needed), claimsReady };
    const tooLow = scaledTooLow(want, needed);
    if (tooLow) return { ...tooLow, claimsReady, warnings, blockers: unready, atFault: true };
    return blockedBy(unready, "ReplicasUnavailable", `available ${available} of ${want}`, { claimsReady, warnings });
  },
);
