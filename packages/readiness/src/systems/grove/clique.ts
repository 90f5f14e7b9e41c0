import { controlledBy, counter } from "@muster/predicates";
import {
  asksForGpus,
  blockedBy,
  displaced,
  failing,
  gpuRequestFields,
  judge,
  kubectl,
  notInDump,
  oldPods,
  podsOf,
  ready,
  replicas,
  restate,
  revisionsBy,
  servingPods,
  warningsAbout,
} from "../../authoring.js";
import type { Finding, Judged, ReadinessView, Verdict } from "../../authoring.js";
import { Pod } from "../../kubernetes/kinds.js";
import { PodClique } from "./kinds.js";
import { scaledTooLow } from "./replicas.js";
import { shortage } from "./shortage.js";

const hashLabel = "grove.io/pod-template-hash";
const podRevisions = revisionsBy(hashLabel);

const cliqueFields = PodClique.select({
  metadata: { labels: { [hashLabel]: String } },
  spec: { replicas: Number, minAvailable: Number, podSpec: gpuRequestFields },
  status: { replicas: counter, readyReplicas: counter, updatedReplicas: counter },
});

export const cliqueJudge = judge(
  cliqueFields,
  (clique, view) => {
    const { metadata, spec, status } = clique;
    const up = servingPods(view, { existing: status.replicas, ready: status.readyReplicas });
    const old = status.updatedReplicas < status.replicas ? oldPods(view, podRevisions, metadata.labels[hashLabel]) : 0;
    const finding = byPods(clique, view);
    // Asking the systems costs something for each pod, and here they have only claims to speak of.
    const ofPods =
      spec.podSpec.resourceClaims.length > 0 ? warningsAbout(controlledBy(clique), view) : podsOf(view).warnings();
    const warnings = [...(finding.warnings ?? []), ...ofPods];
    return { ...finding, warnings, serving: replicas(up, spec.replicas ?? 1, asksForGpus(spec.podSpec, view), old) };
  },
  { judgesPods: true },
);

/** Grove's own rule, but from the pods: its counters include terminating pods, and its conditions can be stale. */
function byPods({ metadata, spec, status }: Judged<typeof cliqueFields>, view: ReadinessView): Finding {
  const want = spec.replicas ?? 1;
  const needed = spec.minAvailable ?? want;
  if (want === 0) return scaledTooLow(want, needed) ?? ready("ScaledToZero", "scaled to zero");
  if (view.coverage(Pod).state === "omitted") return notInDump(Pod);

  const pods = podsOf(view);
  // Grove counts a pod that has ended towards `replicas`, and so never replaces it.
  const stuck = [...pods.in("unready", "stranded", "failed", "unknown"), ...pods.in("succeeded").map(notServing)];
  const blockers = stuck.length > 0 || pods.up >= want ? [...stuck, ...displaced(pods, stuck)] : pods.in("terminating");
  const message = `${pods.up} of ${want} pods ready`;
  const details = { claimsReady: status.readyReplicas >= needed, blockers };
  if (pods.up >= Math.max(want, needed)) return ready("PodsReady", message, details);

  const lack = view.result(shortage, metadata.name);
  const refused = lack?.state === "failing";
  if (pods.up >= needed) {
    const warnings = refused ? [`PodClique/${metadata.name} has ${lack.message}`] : [];
    return ready("Degraded", `${message}, which meets its minimum of ${needed}`, { ...details, warnings });
  }
  const tooLow = scaledTooLow(want, needed);
  if (tooLow) return { ...tooLow, ...details, atFault: true };
  if (lack && (refused || blockers.length === 0)) {
    const { state, reason, hint } = lack;
    return { state, reason, hint, message: `${message}; ${lack.message}`, ...details, atFault: true };
  }
  return blockedBy(blockers, "PodsNotReady", message, details);
}

function notServing(pod: Verdict): Verdict {
  const hint = kubectl("logs", pod.ref, "--all-containers");
  return restate(pod, failing("PodCompleted", "has finished, and Grove replaces it only once it is deleted", { hint }));
}

export const cliqueReads = [podRevisions];
