import { byType, counter, optional } from "@muster/predicates";
import { blockedBy, failing, joined, judge, quoted, ready, unobserved } from "../../authoring.js";
import type { Finding, Judged, ReadinessView } from "../../authoring.js";
import { PodClique, PodCliqueScalingGroup, PodCliqueSet } from "./kinds.js";
import { replicasOf, serving, syncFields } from "./replicas.js";
import type { Part } from "./replicas.js";

const setFields = PodCliqueSet.select({
  spec: {
    replicas: Number,
    template: { cliques: [{ name: String }], podCliqueScalingGroups: [{ name: String, cliqueNames: [String] }] },
  },
  status: {
    ...syncFields,
    availableReplicas: counter,
    updateProgress: optional({ updateEndedAt: String }),
    conditions: byType({ TopologyLevelsUnavailable: { status: String, message: String } }),
  },
});
type SetInput = Judged<typeof setFields>;

export const setJudge = judge(
  setFields,
  (set, view) => {
    // Unlike every other `replicas`, this one defaults to 0.
    const want = set.spec.replicas ?? 0;
    const finding = byReplicas(set, want, view);
    return {
      ...finding,
      claimsReady: set.status.availableReplicas >= want,
      warnings: [...remarksOn(set), ...(finding.warnings ?? [])],
    };
  },
  { topLevel: true },
);

function byReplicas(set: SetInput, want: number, view: ReadinessView): Finding {
  if (want === 0) return outdated(set) ?? ready("ScaledToZero", "scaled to zero");
  const parts = partsOf(set);
  if (parts.length === 0) return failing("NoCliques", "its template has no cliques; does the CRD match the operator?");
  const replicas = replicasOf(set, want, parts, view);
  const { available, unready, warnings } = replicas;
  if (available >= want) return outdated(set) ?? serving(replicas, want, want);
  return blockedBy(unready, "ReplicasUnavailable", `available ${available} of ${want}`, { warnings });
}

function partsOf({ spec: { template } }: SetInput): Part[] {
  const grouped = new Set(template.podCliqueScalingGroups.flatMap(({ cliqueNames }) => cliqueNames));
  return [
    ...template.cliques.flatMap(({ name = "" }) => (grouped.has(name) ? [] : [{ kind: PodClique, name }])),
    ...template.podCliqueScalingGroups.map(({ name = "" }) => ({ kind: PodCliqueScalingGroup, name })),
  ];
}

/** Straight after an edit, the healthy pods are those of the previous spec. */
function outdated(set: SetInput): Finding | undefined {
  const behind = set.status.observedGeneration === undefined ? undefined : unobserved(set);
  const error = set.status.lastErrors.at(-1)?.description;
  return behind && { ...behind, message: joined("; Grove's last error was: ", behind.message, quoted(error)) };
}

function remarksOn({ status: { updateProgress, conditions } }: SetInput): string[] {
  const topology = conditions.TopologyLevelsUnavailable;
  return [
    ...(updateProgress && updateProgress.updateEndedAt === undefined ? ["an update is in progress"] : []),
    ...(topology?.status === "True" ? [joined(": ", "TopologyLevelsUnavailable", quoted(topology.message))] : []),
  ];
}
