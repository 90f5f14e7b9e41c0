import { counter } from "@muster/predicates";
import { explainedBy, progressing, ready, unobserved } from "../core/findings.js";
import { judge } from "../core/judge.js";
import type { Judged, ReadinessView } from "../core/judge.js";
import { replicas } from "../core/serving.js";
import type { Replicas } from "../core/serving.js";
import { joined, plural } from "../core/text.js";
import type { Finding } from "../core/verdict.js";
import { allAvailable } from "./deployment.js";
import { asksForGpus, gpuRequestFields, templateFields, templateOnGpus } from "./gpu-requests.js";
import { StatefulSet } from "./kinds.js";
import { explainedByPods, overruledByPods, podsOf, servingPods } from "./owned-pods.js";
import { oldPods, revisionsBy } from "./old-pods.js";
import { failingIfStuck } from "./stuck-terminating.js";

const statefulSetFields = StatefulSet.select({
  spec: {
    replicas: Number,
    template: { spec: gpuRequestFields },
    minReadySeconds: counter,
    podManagementPolicy: String,
    updateStrategy: { type: String, rollingUpdate: { partition: counter } },
  },
  status: {
    observedGeneration: Number,
    replicas: counter,
    readyReplicas: counter,
    availableReplicas: counter,
    updatedReplicas: counter,
    updateRevision: String,
  },
});
type SetInput = Judged<typeof statefulSetFields>;

const podRevisions = revisionsBy("controller-revision-hash");

export const statefulSetJudge = judge(
  statefulSetFields,
  (set, view) => {
    const serving = servingOf(set, view);
    return {
      ...(unobserved(set) ?? withStuckPods(byPods(set, serving, view), view)),
      serving,
      warnings: podsOf(view).warnings(),
    };
  },
  { onGpus: templateOnGpus(StatefulSet.select(templateFields)), judgesPods: true },
);

function servingOf({ spec, status }: SetInput, view: ReadinessView): Replicas {
  const up = servingPods(view, { existing: status.replicas, ready: status.readyReplicas });
  const old = status.updatedReplicas < status.replicas ? oldPods(view, podRevisions, status.updateRevision) : 0;
  return replicas(up, spec.replicas ?? 1, asksForGpus(spec.template.spec, view), old);
}

function byPods(set: SetInput, serving: Replicas, view: ReadinessView): Finding {
  const { spec, status } = set;
  const want = serving.desired;
  const shortfall = replicaShortfall(set, want);
  if (shortfall) {
    // In order, the next pod is not even attempted until the ones before it are ready.
    const awaitsTurn = spec.podManagementPolicy !== "Parallel" && podsOf(view).count("unready") > 0;
    return explainedByPods(shortfall, set, view, status.replicas < want && !awaitsTurn);
  }
  const outdated = spec.updateStrategy.type === "OnDelete" && outdatedPods(want - status.updatedReplicas);
  return overruledByPods(serving, view) ?? ready("Available", joined("; ", allAvailable(want), outdated));
}

function withStuckPods(finding: Finding, view: ReadinessView): Finding {
  const { blockers = [] } = finding;
  const restated = blockers.map((pod) => failingIfStuck(pod, view));
  if (restated.every((pod, at) => pod === blockers[at])) return finding;
  return { ...explainedBy(finding, restated), mayBeLag: false };
}

function replicaShortfall({ spec, status }: SetInput, want: number): Finding | undefined {
  const { replicas: existing, readyReplicas, availableReplicas, updatedReplicas } = status;
  if (readyReplicas < want) return progressing("PodsUnavailable", `${readyReplicas} of ${want} replicas ready`);
  if (spec.minReadySeconds > 0 && availableReplicas < want) {
    return progressing(
      "PodsUnavailable",
      `${availableReplicas} of ${want} replicas ready for ${spec.minReadySeconds}s`,
    );
  }
  if (existing > want) return progressing("ScalingDown", `${plural(existing - want, "replica")} too many`);
  // OnDelete never replaces a pod by itself, so waiting for updated pods could take for ever.
  if (spec.updateStrategy.type === "OnDelete") return undefined;
  const toUpdate = want - spec.updateStrategy.rollingUpdate.partition;
  return updatedReplicas < toUpdate
    ? progressing("RollingOut", `${updatedReplicas} of ${toUpdate} replicas updated`)
    : undefined;
}

export function outdatedPods(count: number): string | undefined {
  return count > 0 ? `${plural(count, "outdated pod")}, which OnDelete leaves to you` : undefined;
}

export const statefulSetReads = [podRevisions];
