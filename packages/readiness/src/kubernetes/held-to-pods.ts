import { ifVisible } from "../core/evidence.js";
import { explainedBy, gatherWarnings, overruledBy } from "../core/findings.js";
import type { Common, ReadinessView } from "../core/judge.js";
import { isShort, ofAllParts, replicas } from "../core/serving.js";
import type { Replicas } from "../core/serving.js";
import { isReady, notReady } from "../core/verdict.js";
import type { Finding, Verdict } from "../core/verdict.js";
import { podOnGpus } from "./gpu-requests.js";
import { DaemonSet, Job, PersistentVolumeClaim, Pod } from "./kinds.js";
import { podsOf, seesAllPods } from "./owned-pods.js";
import type { Pods } from "./owned-pods.js";

/**
 * For an object whose judge reads only its conditions or counters. The workloads and pods that it controls
 * overrule its being ready, explain its not being so, and say how much of it serves.
 */
export function heldToPods(owner: Common, finding: Finding, view: ReadinessView): Finding {
  // Someone who is limited to some namespaces cannot be expected to see what a cluster-wide object controls.
  const pods = owner.metadata.namespace !== "" && isReady(finding) ? podsOf(view) : ifVisible(() => podsOf(view));
  const workloads = view.workloads();
  const parts = workloads.filter(({ ref }) => ref.kind !== DaemonSet.kind).map(({ serving }) => serving);
  const serving = finding.serving ?? ofAllParts([...parts, ...(pods ? bareReplicas(pods, view) : [])]);
  if (finding.state === "unknown") return finding;

  const stuck = pods?.in("unready", "stranded", "unknown") ?? [];
  const others = [Job, PersistentVolumeClaim].flatMap((kind) => ifVisible(() => view.children(kind).results()) ?? []);
  if (!isReady(finding)) {
    if (finding.blockers?.length) return { ...finding, serving };
    const blockers = [...notReady([...workloads, ...others]), ...stuck, ...(pods?.in("failed", "terminating") ?? [])];
    return { ...explainedBy(finding, blockers), serving };
  }

  // Beside anything that runs or has succeeded, a failed pod is a leftover.
  const lone = workloads.length === 0 && pods?.count("serving", "succeeded") === 0;
  const blockers = [
    ...workloads.filter((child) => lacksPods(child, view)),
    ...stuck,
    ...(lone ? pods.in("failed") : []),
  ];
  if (blockers.length > 0) {
    const message = `its pods are not ready, although ${finding.message}`;
    return overruledBy(blockers, "PodsNotReady", message, { serving, warnings: finding.warnings, claimsReady: true });
  }
  // What it controls is not listed by itself, so it must not hide a failure.
  const failed = [...workloads, ...others].filter(({ state }) => state === "failing");
  const warnings = failed.map(({ ref }) => `${ref.kind}/${ref.name} is failing`);
  return { ...finding, serving, warnings: gatherWarnings([finding, { warnings }]) };
}

/** Pods that are controlled directly. Nothing says how many there should be, so all that have not ended are wanted. */
function bareReplicas(pods: Pods, view: ReadinessView): Replicas[] {
  if (pods.count("serving", "unready", "stranded") === 0) return [];
  const tally = ifVisible(() => view.owned(podOnGpus));
  return [true, false].flatMap((onGpus) => {
    const names = new Set(tally?.results((group) => group === String(onGpus)).map(({ name }) => name));
    const count = (verdicts: readonly Verdict[]): number => verdicts.filter(({ ref }) => names.has(ref.name)).length;
    const desired = count(pods.in("serving", "unready", "stranded"));
    return desired > 0 ? [replicas(count(pods.in("serving")), desired, onGpus)] : [];
  });
}

/** Whether a workload's verdict shows that a pod it needs is unready or missing, or that its pods cannot be seen. */
export function lacksPods(workload: Verdict, view: ReadinessView): boolean {
  if (workload.state === "terminating" || workload.reason === "NotInDump") return false;
  if (workload.state === "unknown") return true;
  return !isReady(workload) && (leadsToPod(workload) || (isShort(workload.serving) && seesAllPods(view)));
}

export function leadsToPod({ blockers }: Pick<Verdict, "blockers">): boolean {
  return blockers.some((blocker) => blocker.ref.kind === Pod.kind || leadsToPod(blocker));
}
