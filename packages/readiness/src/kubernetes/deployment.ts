import { byType, counter } from "@muster/predicates";
import { ifVisible } from "../core/evidence.js";
import {
  explainedBy,
  failing,
  gatherWarnings,
  progressing,
  ready,
  suspended,
  unlessDumped,
  unobserved,
} from "../core/findings.js";
import { judge } from "../core/judge.js";
import type { Judged } from "../core/judge.js";
import { joined, plural, quoted } from "../core/text.js";
import { notReady } from "../core/verdict.js";
import type { Finding } from "../core/verdict.js";
import { standaloneFields, standaloneOnGpus } from "./gpu-requests.js";
import { Deployment, ReplicaSet } from "./kinds.js";
import { explainedByPods, podsInTheWay, podsOf, podsRefused, podWarnings } from "./owned-pods.js";

const condition = { status: String, reason: String, message: String, lastTransitionTime: String } as const;

const deploymentFields = Deployment.select({
  spec: { replicas: Number, paused: Boolean },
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

export const deploymentJudge = judge(
  deploymentFields,
  (deployment, view) => {
    const behind = unobserved(deployment);
    if (behind) return behind;
    const shortfall = rolloutShortfall(deployment);
    if (shortfall) {
      const sets = view.children(ReplicaSet).results();
      const speaksForItself = shortfall.reason === "ReplicaFailure" || shortfall.state === "suspended";
      const finding = speaksForItself ? shortfall : unlessDumped(shortfall, ReplicaSet, view);
      return explainedBy({ ...finding, warnings: gatherWarnings(sets) }, notReady(sets));
    }
    const { spec, status } = deployment;
    return ready("Available", allAvailable(spec.replicas ?? 1), {
      since: status.conditions.Available?.lastTransitionTime,
      warnings: ifVisible(() => gatherWarnings(view.children(ReplicaSet).results())),
    });
  },
  { topLevel: standaloneOnGpus(Deployment.select(standaloneFields)) },
);

/** `Available=True` is no evidence: it holds all through a stuck rollout, and with one replica even without a pod. */
function rolloutShortfall({ spec, status }: Judged<typeof deploymentFields>): Finding | undefined {
  const { Progressing, ReplicaFailure } = status.conditions;
  const { replicas, updatedReplicas, availableReplicas } = status;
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
  if (replicas > updatedReplicas)
    return waiting("RollingOut", `${plural(replicas - updatedReplicas, "old replica")} remaining`);
  if (replicas > want) return waiting("ScalingDown", `${plural(replicas - want, "replica")} too many`);
  if (availableReplicas < want) return waiting("PodsUnavailable", `${availableReplicas} of ${want} replicas available`);
  return undefined;
}

export const replicaSetJudge = judge(
  ReplicaSet.select({
    spec: { replicas: Number },
    status: {
      observedGeneration: Number,
      replicas: counter,
      availableReplicas: counter,
      conditions: byType({ ReplicaFailure: condition }),
    },
  }),
  (set, view) => {
    const behind = unobserved(set);
    if (behind) return behind;
    const { replicas, availableReplicas, conditions } = set.status;
    const want = set.spec.replicas ?? 1;
    const available = `${availableReplicas} of ${want} replicas available`;
    if (conditions.ReplicaFailure?.status === "True") {
      const { reason, message, lastTransitionTime } = conditions.ReplicaFailure;
      const refused = podsRefused(available, quoted(message), podsInTheWay(podsOf(view), false));
      return { ...refused, reason: reason === "FailedDelete" ? reason : refused.reason, since: lastTransitionTime };
    }
    if (availableReplicas < want)
      return explainedByPods(progressing("PodsUnavailable", available), set, view, replicas < want);
    if (replicas > want) return progressing("ScalingDown", `${plural(replicas - want, "replica")} too many`);
    return ready("Available", allAvailable(want), { warnings: podWarnings(view) });
  },
);

export function allAvailable(want: number): string {
  return want === 0 ? "scaled to zero" : `${want} of ${want} replicas available`;
}
