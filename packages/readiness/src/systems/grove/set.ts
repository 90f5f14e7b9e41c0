import { byType, combine, counter } from "@muster/predicates";
import {
  asksForGpus,
  blockedBy,
  failing,
  gpuRequestFields,
  joined,
  judge,
  ofAllParts,
  ofAnyPart,
  overdue,
  quoted,
  ready,
  replicas,
  unobserved,
} from "../../authoring.js";
import type { Finding, Judged, ReadinessView, Replicas } from "../../authoring.js";
import { innermost } from "./errors.js";
import { PodClique, PodCliqueScalingGroup, PodCliqueSet } from "./kinds.js";
import { misbuilt } from "./misbuilt.js";
import { childrenOf, enoughReplicas, syncFields } from "./replicas.js";
import type { Children, Part } from "./replicas.js";
import { isUpdating, lastUpdateOf, leftOutdated, rollingOut, updateFields } from "./update.js";

const ownFields = PodCliqueSet.select({
  spec: {
    replicas: Number,
    template: {
      cliques: [{ name: String, spec: { roleName: String, replicas: Number, podSpec: gpuRequestFields } }],
      podCliqueScalingGroups: [{ name: String, replicas: Number, cliqueNames: [String] }],
    },
  },
  status: {
    ...syncFields,
    availableReplicas: counter,
    conditions: byType({ TopologyLevelsUnavailable: { status: String, message: String } }),
  },
});
const setFields = combine(ownFields, updateFields);
type SetInput = Judged<typeof setFields>;

export const setJudge = judge(
  setFields,
  (set, view) => {
    // Unlike every other `replicas`, this one defaults to 0.
    const want = set.spec.replicas ?? 0;
    const parts = partsOf(set, view);
    const children = childrenOf(set, want, parts, view);
    const finding = byReplicas(set, parts, children, view);
    return {
      ...finding,
      serving: servingOf(parts, children),
      claimsReady: set.status.availableReplicas >= want,
      warnings: [...remarksOn(set, finding, view), ...(finding.warnings ?? [])],
    };
  },
  { topLevel: true, judgesPods: true },
);

function byReplicas(set: SetInput, parts: readonly Part[], children: Children, view: ReadinessView): Finding {
  const want = set.spec.replicas ?? 0;
  if (want === 0) return outdated(set, view) ?? ready("ScaledToZero", "scaled to zero");
  if (parts.length === 0) return failing("NoCliques", "its template has no cliques; does the CRD match the operator?");
  const { available, unready, warnings } = children;
  if (available < want) {
    return blockedBy(unready, "ReplicasUnavailable", `available ${available} of ${want}`, { warnings });
  }
  const behind = outdated(set, view);
  if (behind) return isUpdating(set) && set.status.lastErrors.length === 0 ? rollingOut(set, children, view) : behind;
  const finding = enoughReplicas(children, want, want);
  return { ...finding, message: joined("; ", finding.message, leftOutdated(set, children)) };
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
function outdated(set: SetInput, view: ReadinessView): Finding | undefined {
  const behind = set.status.observedGeneration === undefined ? undefined : unobserved(set);
  const error = set.status.lastErrors.at(-1)?.description;
  if (!behind || error === undefined) return behind;
  // Each pass of a running update replaces `lastErrors`. A conflict is gone with the next.
  const isStuck = isUpdating(set) && !error.includes("the object has been modified");
  const message = `${behind.message}; Grove's last error was: ${innermost(error)}`;
  return overdue(view, isStuck ? lastUpdateOf(set)?.startedAt : undefined)(behind.reason, message);
}

function remarksOn(set: SetInput, { reason }: Finding, view: ReadinessView): string[] {
  const { cliques, podCliqueScalingGroups: groups } = set.spec.template;
  function firstCliqueOf(template: string): string {
    const group = groups.find(({ cliqueNames }) => cliqueNames.includes(template));
    return joined("-", set.metadata.name, "0", group && `${group.name ?? ""}-0`, template);
  }
  const topology = set.status.conditions.TopologyLevelsUnavailable;
  return [
    ...(isUpdating(set) && reason !== "RollingOut" ? ["an update is in progress"] : []),
    ...(topology?.status === "True" ? [joined(": ", "TopologyLevelsUnavailable", quoted(topology.message))] : []),
    ...misbuilt(cliques, firstCliqueOf, view),
  ];
}
