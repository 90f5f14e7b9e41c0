import { counter } from "@muster/predicates";
import { progressing, ready, unobserved } from "../core/findings.js";
import { judge } from "../core/judge.js";
import type { Judged } from "../core/judge.js";
import { joined, plural } from "../core/text.js";
import type { Finding } from "../core/verdict.js";
import { allAvailable } from "./deployment.js";
import { standaloneFields, standaloneOnGpus } from "./gpu-requests.js";
import { StatefulSet } from "./kinds.js";
import { explainedByPods, podsOf, podWarnings } from "./owned-pods.js";

const statefulSetFields = StatefulSet.select({
  spec: {
    replicas: Number,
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
  },
});

export const statefulSetJudge = judge(
  statefulSetFields,
  (set, view) => {
    const behind = unobserved(set);
    if (behind) return behind;
    const { spec, status } = set;
    const want = spec.replicas ?? 1;
    const shortfall = replicaShortfall(set, want);
    if (shortfall) {
      // In order, the next pod is not even attempted until the ones before it are ready.
      const awaitsTurn = spec.podManagementPolicy !== "Parallel" && podsOf(view).count("unready") > 0;
      return explainedByPods(shortfall, set, view, status.replicas < want && !awaitsTurn);
    }
    const outdated = spec.updateStrategy.type === "OnDelete" && outdatedPods(want - status.updatedReplicas);
    return ready("Available", joined("; ", allAvailable(want), outdated), { warnings: podWarnings(view) });
  },
  { topLevel: standaloneOnGpus(StatefulSet.select(standaloneFields)) },
);

function replicaShortfall({ spec, status }: Judged<typeof statefulSetFields>, want: number): Finding | undefined {
  const { replicas, readyReplicas, availableReplicas, updatedReplicas } = status;
  if (readyReplicas < want) return progressing("PodsUnavailable", `${readyReplicas} of ${want} replicas ready`);
  if (spec.minReadySeconds > 0 && availableReplicas < want) {
    return progressing(
      "PodsUnavailable",
      `${availableReplicas} of ${want} replicas ready for ${spec.minReadySeconds}s`,
    );
  }
  if (replicas > want) return progressing("ScalingDown", `${plural(replicas - want, "replica")} too many`);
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
