import { byType, counter, optional } from "@muster/predicates";
import {
  asksForGpus,
  blockedBy,
  failing,
  gpuRequestFields,
  joined,
  judge,
  ofAllParts,
  ofAnyPart,
  quoted,
  ready,
  replicas,
  unobserved,
} from "../../authoring.js";
import type { Finding, Judged, ReadinessView, Replicas } from "../../authoring.js";
import { PodClique, PodCliqueScalingGroup, PodCliqueSet } from "./kinds.js";
import { childrenOf, enoughReplicas, syncFields } from "./replicas.js";
import type { Children, Part } from "./replicas.js";

const setFields = PodCliqueSet.select({
  spec: {
    replicas: Number,
    template: {
      cliques: [{ name: String, spec: { replicas: Number, podSpec: gpuRequestFields } }],
      podCliqueScalingGroups: [{ name: String, replicas: Number, cliqueNames: [String] }],
    },
  },
  status: {
    ...syncFields,
    availableReplicas: counter,
    updateProgress: optional({ updateEndedAt: String }),
    rollingUpdateProgress: optional({ updateEndedAt: String }),
    conditions: byType({ TopologyLevelsUnavailable: { status: String, message: String } }),
  },
});
type SetInput = Judged<typeof setFields>;

export const setJudge = judge(
  setFields,
  (set, view) => {
    // Unlike every other `replicas`, this one defaults to 0.
    const want = set.spec.replicas ?? 0;
    const parts = partsOf(set, view);
    const children = childrenOf(set, want, parts, view);
    const finding = byReplicas(set, want, parts, children);
    return {
      ...finding,
      serving: servingOf(parts, children),
      claimsReady: set.status.availableReplicas >= want,
      warnings: [...remarksOn(set), ...(finding.warnings ?? [])],
    };
  },
  { topLevel: true, judgesPods: true },
);

function byReplicas(set: SetInput, want: number, parts: readonly Part[], children: Children): Finding {
  if (want === 0) return outdated(set) ?? ready("ScaledToZero", "scaled to zero");
  if (parts.length === 0) return failing("NoCliques", "its template has no cliques; does the CRD match the operator?");
  const { available, unready, warnings } = children;
  if (available >= want) return outdated(set) ?? enoughReplicas(children, want, want);
  return blockedBy(unready, "ReplicasUnavailable", `available ${available} of ${want}`, { warnings });
}

interface SetPart extends Part {
  /** What the template asks for, with none of it ready. It counts for a child that does not exist. */
  readonly absent: Replicas;
}

function partsOf({ spec: { template } }: SetInput, view: ReadinessView): SetPart[] {
  const grouped = new Set(template.podCliqueScalingGroups.flatMap(({ cliqueNames }) => cliqueNames));
  const onGpus = new Set(
    template.cliques.filter(({ spec }) => asksForGpus(spec.podSpec, view)).map(({ name }) => name),
  );
  return [
    ...template.cliques
      .filter(({ name = "" }) => !grouped.has(name))
      .map(({ name = "", spec }) => ({
        kind: PodClique,
        name,
        absent: replicas(0, spec.replicas ?? 1, onGpus.has(name)),
      })),
    ...template.podCliqueScalingGroups.map(({ name = "", replicas: want = 1, cliqueNames }) => ({
      kind: PodCliqueScalingGroup,
      name,
      absent: replicas(
        0,
        want,
        cliqueNames.some((clique) => onGpus.has(clique)),
      ),
    })),
  ];
}

/** Each replica is a whole copy of the service. */
function servingOf(parts: readonly SetPart[], { members }: Children): Replicas {
  const ofReplica = (children: Children["members"][number]): Replicas | undefined =>
    ofAllParts(
      parts.map(({ absent }, at) => {
        const own = children[at]?.serving ?? absent;
        return { ...own, onGpus: own.onGpus || absent.onGpus };
      }),
    );
  return ofAnyPart(members.map(ofReplica)) ?? replicas(0, 0, false);
}

/** Straight after an edit, the healthy pods are those of the previous spec. */
function outdated(set: SetInput): Finding | undefined {
  const behind = set.status.observedGeneration === undefined ? undefined : unobserved(set);
  const error = set.status.lastErrors.at(-1)?.description;
  return behind && { ...behind, message: joined("; Grove's last error was: ", behind.message, quoted(error)) };
}

function remarksOn({ status }: SetInput): string[] {
  const { rollingUpdateProgress, updateProgress = rollingUpdateProgress, conditions } = status;
  const topology = conditions.TopologyLevelsUnavailable;
  return [
    ...(updateProgress && updateProgress.updateEndedAt === undefined ? ["an update is in progress"] : []),
    ...(topology?.status === "True" ? [joined(": ", "TopologyLevelsUnavailable", quoted(topology.message))] : []),
  ];
}
