import { counter } from "@muster/predicates";
import { blockedBy, failing, notInDump, progressing, ready } from "../core/findings.js";
import { judge } from "../core/judge.js";
import { quoted } from "../core/text.js";
import { latestWarning } from "../kubernetes/events.js";
import { Pod } from "../kubernetes/kinds.js";
import { podsOf } from "../kubernetes/owned-pods.js";
import { PodClique } from "./kinds.js";

/** Grove's own rule, but from the pods: its counters include terminating pods, and its conditions can be stale. */
export const cliqueJudge = judge(
  PodClique.select({
    spec: { replicas: Number, minAvailable: Number },
    status: { readyReplicas: counter, lastErrors: [{ code: String, description: String }] },
  }),
  (clique, view) => {
    const { spec, status } = clique;
    const want = spec.replicas ?? 1;
    if (want === 0) return ready("ScaledToZero", "scaled to zero");
    if (view.coverage(Pod).state === "omitted") return notInDump(Pod);

    const needed = spec.minAvailable ?? want;
    const pods = podsOf(view);
    // Grove counts a pod that has ended towards `replicas`, and so never replaces it.
    const stuck = pods
      .in("unready", "stranded", "failed", "succeeded", "unknown")
      .filter(({ state }) => state !== "ready");
    const blockers = stuck.length > 0 || pods.up >= want ? stuck : pods.in("terminating");
    const message = `${pods.up} of ${want} pods ready`;
    const details = { claimsReady: status.readyReplicas >= needed, warnings: pods.warnings };
    if (pods.up >= want) return ready("PodsReady", message, { ...details, blockers });
    if (pods.up >= needed)
      return ready("Degraded", `${message}, which meets its minimum of ${needed}`, { ...details, blockers });
    if (blockers.length > 0) return blockedBy(blockers, "PodsNotReady", message, details);

    // `lastErrors` outlives the error, so it is quoted only while pods are really lacking.
    const refusal =
      latestWarning(view, clique, ["PodCreateFailed"])?.message ??
      status.lastErrors.find(({ code }) => code === "ERR_CREATE_POD")?.description;
    return refusal === undefined
      ? progressing("PodsMissing", `${message}; Grove has not created the others`, details)
      : failing("FailedCreate", `${message}: ${quoted(refusal)}`, details);
  },
);
