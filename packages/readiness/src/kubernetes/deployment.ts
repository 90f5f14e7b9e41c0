import { byType, counter } from "@muster/predicates";
import {
  explainedBy,
  failing,
  gatherWarnings,
  overruledBy,
  progressing,
  ready,
  suspended,
  unlessDumped,
  unobserved,
} from "../core/findings.js";
import { judge } from "../core/judge.js";
import type { Judged, ReadinessView } from "../core/judge.js";
import { isShort, replicas } from "../core/serving.js";
import type { Replicas } from "../core/serving.js";
import { joined, plural, quoted } from "../core/text.js";
import { isRootCause, notReady, phaseOf, worstCause } from "../core/verdict.js";
import type { Finding, Verdict } from "../core/verdict.js";
import { isEarlierRevision, revisionOfSet } from "./deployment-revisions.js";
import { asksForGpus, gpuRequestFields, templateFields, templateOnGpus } from "./gpu-requests.js";
import { Deployment, ReplicaSet } from "./kinds.js";
import {
  explainedByPods,
  fewerThanCounted,
  overruledByPods,
  podsInTheWay,
  podsOf,
  podsRefused,
  seesAllPods,
  servingPods,
} from "./owned-pods.js";
import { podOnGpus } from "./pod-standing.js";

const condition = { status: String, reason: String, message: String, lastTransitionTime: String } as const;

const deploymentFields = Deployment.select({
  spec: { replicas: Number, paused: Boolean, template: { spec: gpuRequestFields } },
  status: {
    observedGeneration: Number,
    replicas: counter,
    updatedReplicas: counter,
    availableReplicas: counter,
    conditions: byType({
      Progressing: condition,
      ReplicaFailure: condition,
      Available: { lastTransitionTime: String },
    }),
  },
});
type DeploymentInput = Judged<typeof deploymentFields>;

export const deploymentJudge = judge(
  deploymentFields,
  (deployment, view) => {
    const sets = view.children(ReplicaSet).results();
    const serving = servingOf(deployment, sets, view);
    const finding = unobserved(deployment) ?? bySets(deployment, sets, serving, view);
    return { ...finding, serving, warnings: gatherWarnings([finding, ...sets]) };
  },
  { onGpus: templateOnGpus(Deployment.select(templateFields)), judgesPods: true },
);

function servingOf({ spec, status }: DeploymentInput, sets: readonly Verdict[], view: ReadinessView): Replicas {
  const sum = (some: readonly Verdict[], count: "ready" | "desired"): number =>
    some.reduce((total, { serving }) => total + (serving?.[count] ?? 0), 0);
  // Its counters speak for the ReplicaSets that the input leaves out.
  const seesAll = seesAllPods(view) && view.coverage(ReplicaSet).state === "synced";
  const leftOut = seesAll ? 0 : Math.max(status.replicas, status.availableReplicas) - sum(sets, "desired");
  const up = sum(sets, "ready") + Math.max(0, Math.min(leftOut, status.availableReplicas - sum(sets, "ready")));

  const revisionOf = ({ ref }: Verdict): number => revisionOfSet(ref.name, view);
  const rolling = status.updatedReplicas < status.replicas ? sets : [];
  const newest = Math.max(...rolling.map(revisionOf));
  const old = rolling.filter((set) => status.updatedReplicas === 0 || revisionOf(set) < newest);
  return replicas(up, spec.replicas ?? 1, asksForGpus(spec.template.spec, view), sum(old, "ready"));
}

function bySets(
  deployment: DeploymentInput,
  sets: readonly Verdict[],
  serving: Replicas,
  view: ReadinessView,
): Finding {
  const shortfall = rolloutShortfall(deployment);
  if (shortfall) {
    const speaksForItself = shortfall.reason === "ReplicaFailure" || shortfall.state === "suspended";
    const finding = speaksForItself ? shortfall : unlessDumped(shortfall, ReplicaSet, view);
    return finding.state === "progressing"
      ? explainedByRollout(finding, notReady(sets), view)
      : explainedBy(finding, notReady(sets));
  }
  if (serving.ready < serving.desired) {
    const short = notReady(sets).filter((set) => set.state === "unknown" || isShort(set.serving));
    return overruledBy(short, "PodsUnavailable", fewerThanCounted(serving.ready, serving.desired));
  }
  const since = deployment.status.conditions.Available?.lastTransitionTime;
  return ready("Available", allAvailable(serving.desired), { since });
}

/**
 * A rollout keeps a broken old pod until a new one is ready, and may well be the cure. So while new pods are coming up,
 * old ones that were broken before those began are only mentioned. One that breaks meanwhile is an outage of its own.
 */
function explainedByRollout(finding: Finding, unready: readonly Verdict[], view: ReadinessView): Finding {
  const old = unready.filter(({ ref }) => isEarlierRevision(ref.name, view));
  const newest = unready.find((set) => !old.includes(set));
  const isComingUp = newest?.state === "progressing" && ["pulling", "starting"].includes(phaseOf(newest));
  if (!isComingUp) return explainedBy(finding, unready);

  const wasBroken = (pod: Verdict): boolean => isRootCause(pod) && Date.parse(pod.since) <= Date.parse(newest.since);
  const replaced = old.filter(({ blockers }) => blockers.length > 0 && blockers.every(wasBroken));
  const awaited = unready.filter((set) => !replaced.includes(set));
  const warnings = replaced
    .filter(({ state }) => state === "failing")
    .map((set) => `the revision being replaced, ReplicaSet/${set.ref.name}, fails: ${worstCause(set).verdict.reason}`);
  return { ...explainedBy(finding, awaited), warnings };
}

/** `Available=True` is no evidence: it holds all through a stuck rollout, and with one replica even without a pod. */
function rolloutShortfall({ spec, status }: DeploymentInput): Finding | undefined {
  const { Progressing, ReplicaFailure } = status.conditions;
  const { replicas: existing, updatedReplicas, availableReplicas } = status;
  const want = spec.replicas ?? 1;
  if (Progressing?.reason === "ProgressDeadlineExceeded") {
    const message = joined(": ", Progressing.reason, quoted(Progressing.message));
    return failing(Progressing.reason, message, { since: Progressing.lastTransitionTime });
  }
  if (ReplicaFailure?.status === "True") {
    return failing("ReplicaFailure", quoted(ReplicaFailure.message), { since: ReplicaFailure.lastTransitionTime });
  }
  const waiting = (reason: string, message: string): Finding =>
    spec.paused ? suspended("Paused", `paused with ${message}`) : progressing(reason, message);
  if (updatedReplicas < want) return waiting("RollingOut", `${updatedReplicas} of ${want} replicas updated`);
  if (existing > updatedReplicas)
    return waiting("RollingOut", `${plural(existing - updatedReplicas, "old replica")} remaining`);
  if (existing > want) return waiting("ScalingDown", `${plural(existing - want, "replica")} too many`);
  if (availableReplicas < want) return waiting("PodsUnavailable", `${availableReplicas} of ${want} replicas available`);
  return undefined;
}

const replicaSetFields = ReplicaSet.select({
  spec: { replicas: Number },
  status: {
    observedGeneration: Number,
    replicas: counter,
    availableReplicas: counter,
    conditions: byType({ ReplicaFailure: condition }),
  },
});

export const replicaSetJudge = judge(
  replicaSetFields,
  (set, view) => {
    const up = servingPods(view, { existing: set.status.replicas, ready: set.status.availableReplicas });
    // A cluster keeps ten old ReplicaSets for each Deployment, so their templates are not cached.
    const onGpus = set.metadata.ownerReferences.every(({ kind }) => kind !== Deployment.kind) && runsOnGpus(view);
    const serving = replicas(up, set.spec.replicas ?? 1, onGpus);
    return { ...(unobserved(set) ?? byPods(set, serving, view)), serving, warnings: podsOf(view).warnings() };
  },
  { judgesPods: true },
);

function runsOnGpus(view: ReadinessView): boolean {
  return view.owned(podOnGpus).count("true") > 0;
}

function byPods(set: Judged<typeof replicaSetFields>, serving: Replicas, view: ReadinessView): Finding {
  const { replicas: existing, availableReplicas, conditions } = set.status;
  const want = serving.desired;
  const available = `${availableReplicas} of ${want} replicas available`;
  if (conditions.ReplicaFailure?.status === "True") {
    const { reason, message, lastTransitionTime } = conditions.ReplicaFailure;
    const refused = podsRefused(available, quoted(message), podsInTheWay(podsOf(view), false));
    return { ...refused, reason: reason === "FailedDelete" ? reason : refused.reason, since: lastTransitionTime };
  }
  if (availableReplicas < want)
    return explainedByPods(progressing("PodsUnavailable", available), set, view, existing < want);
  if (existing > want) return progressing("ScalingDown", `${plural(existing - want, "replica")} too many`);
  return overruledByPods(serving, view) ?? ready("Available", allAvailable(want));
}

export function allAvailable(want: number): string {
  return want === 0 ? "scaled to zero" : `${want} of ${want} replicas available`;
}
