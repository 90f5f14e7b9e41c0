import type { View } from "@muster/predicates";
import {
  basicsOf,
  daemonSetPods,
  explainedBy,
  ifVisible,
  isReady,
  isRootCause,
  missing,
  notReady,
  plural,
  progressing,
  restate,
  selects,
  someNames,
  suspended,
} from "../../authoring.js";
import type { Finding, ReadinessView, Verdict } from "../../authoring.js";
import { DaemonSet } from "../../kubernetes/kinds.js";
import { failedUpgrade } from "./failed-upgrade.js";
import { nodeLabels, upgradeFailed, upgradingNodes } from "./nodes.js";
import { operands, operandSetFields, operandSets } from "./operands.js";
import type { Role } from "./operands.js";
import { operatorLogs } from "./status.js";
import type { Workload } from "./workloads.js";

/** Why a workload is not in place. `home` is the namespace in which a missing one belongs. */
export function workloadVerdict(workload: Workload, home: string, view: ReadinessView): Verdict {
  const { kind, name, namespace = home, standing } = workload;
  const own = standing === "missing" ? undefined : view.verdict(kind, name, namespace);
  if (!own) return missing(view, kind, name, namespace, absence(workload, namespace, view));
  if (isReady(own)) return restate(own, stricter(workload, own, view));
  const earlier = own.reason === "PodsUnavailable" && isRootCause(own) ? earlierSets(workload, view) : [];
  return earlier.length > 0 ? restate(own, explainedBy(own, earlier)) : own;
}

function absence({ kind, name }: Workload, namespace: string, view: View): Partial<Finding> {
  const hint = operatorLogs(namespace);
  if (!view.get(basicsOf(kind).common, name, namespace)) return { hint };
  return { hint, reason: "NotControlled", message: "exists, but has another owner or none" };
}

/** For a workload that Kubernetes is content with, and the operator is not. */
function stricter({ counters, role }: Workload, own: Verdict, view: View): Finding {
  if (!counters) return progressing("ScalingDown", "has more available replicas than it wants");
  const { desiredNumberScheduled: want, updatedNumberScheduled: updated } = counters;
  if (updated >= want) return progressing("PodsMisscheduled", "still has pods on nodes where it wants none");

  const outdated = `${updated} of ${want} pods updated; with OnDelete, ${plural(want - updated, "old pod")} must be deleted`;
  // The automatic upgrade replaces no other pods than the driver's.
  if (role !== "driver") {
    const advice = `Delete the old pods of DaemonSet ${own.ref.name}, each when it suits its node`;
    return suspended("OutdatedPods", outdated, { hint: { advice } });
  }
  const placement = view.get(operandSetFields, own.ref.name, own.ref.namespace)?.spec.template.spec;
  const upgrading = (ifVisible(() => view.list(nodeLabels, upgradingNodes)) ?? []).filter(
    (node) => placement && selects(placement, node),
  );
  const failed = upgrading.filter(upgradeFailed);
  if (failed[0]) {
    const names = someNames(failed.map(({ metadata }) => metadata.name));
    return failedUpgrade(`${outdated}; the automatic upgrade failed on ${names}`, failed[0], view);
  }
  if (upgrading.length > 0) return progressing("Upgrading", `${outdated}; the automatic upgrade is under way`);
  const advice = "Drain each node and delete its old pod, or switch on upgradePolicy.autoUpgrade";
  return suspended("OutdatedPods", outdated, { hint: { advice } });
}

/** Where the input leaves a DaemonSet's pods out, the order of the stack can only be applied to whole DaemonSets. */
function earlierSets({ name, namespace, role }: Workload, view: ReadinessView): Verdict[] {
  if (role === undefined || !view.result(daemonSetPods, name, namespace)?.podsLeftOut) return [];
  const needs: readonly Role[] = role === "validator" ? operands.pluginCheck.needs : operands[role].needs;
  // Deepest first, since any other may be its victim. Without pods, nothing tells how far a validator has come.
  for (const need of needs.toSorted((a, b) => operands[a].needs.length - operands[b].needs.length)) {
    if (need === "validator") continue;
    const short = notReady(view.verdicts(DaemonSet, operandSets(need)).results()).filter(
      ({ reason }) => reason === "PodsUnavailable" || reason === "FailedCreate",
    );
    if (short.length > 0) return short;
  }
  return [];
}
