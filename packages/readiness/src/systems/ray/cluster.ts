import { byType, controlledBy, optional } from "@muster/predicates";
import {
  blockedBy,
  displaced,
  failing,
  gatherWarnings,
  isReady,
  joined,
  judge,
  notInDump,
  overdue,
  overruledBy,
  plural,
  podsOf,
  podsRefused,
  progressing,
  quoted,
  ready,
  restate,
  someNames,
  suspended,
  warningEvents,
  warningsAbout,
} from "../../authoring.js";
import type { Finding, Judged, ReadinessView, Replicas, Verdict } from "../../authoring.js";
import { Pod } from "../../kubernetes/kinds.js";
import { admission } from "./admission.js";
import { undoneInCluster } from "./applied-spec.js";
import { countOf, headOf, layoutFields, workerGroupsOf } from "./groups.js";
import { checkKubeRay, RayCluster } from "./kinds.js";
import { inStanding, stateOf } from "./pods.js";
import type { ClusterState, GroupState } from "./pods.js";
import { serviceOf } from "./proxyless.js";
import { replacedInALoop } from "./replaced-pods.js";

const faultToleranceAnnotation = "ray.io/ft-enabled";

const clusterFields = RayCluster.select({
  metadata: { resourceVersion: String, annotations: { [faultToleranceAnnotation]: String } },
  spec: { ...layoutFields, gcsFaultToleranceOptions: optional({}) },
  status: {
    state: String,
    // It can lag for ever.
    observedGeneration: Number,
    conditions: byType({ ReplicaFailure: { status: String, message: String, lastTransitionTime: String } }),
  },
});
type ClusterInput = Judged<typeof clusterFields>;

export const clusterJudge = judge(
  clusterFields,
  (cluster, view) => {
    const { spec, status } = cluster;
    const state = stateOf(cluster, headOf(spec, view), workerGroupsOf(spec, view), view);
    const proxyless = state.workers.flatMap(({ pods }) => inStanding(pods, "proxyless")).map(({ name }) => name);
    const isSeen = spec.suspend === true || view.coverage(Pod).state !== "omitted";
    const serving = isSeen ? servingOf(cluster, state, proxyless.length > 0) : undefined;
    if (spec.suspend) return { ...whySuspended(cluster, view), serving };

    const found =
      refusedSpec(cluster, view) ??
      refusedPods(cluster) ??
      crashLoop(cluster, state, view) ??
      byPods(cluster, state, view);
    const undone = isReady(found) ? undoneInCluster(cluster, view) : undefined;
    const finding = undone?.awaited ?? found;
    const isIdle = isReady(finding) && proxyless.length > 0;
    const idle = isIdle ? [`${plural(proxyless.length, "worker")} without a Serve proxy: ${someNames(proxyless)}`] : [];
    return {
      ...finding,
      serving,
      // KubeRay calls a cluster ready only once all its pods have been.
      claimsReady: isIdle || undone?.awaited ? undefined : status.state === "ready",
      warnings: gatherWarnings([
        { warnings: idle },
        { warnings: undone?.warnings },
        { warnings: podsOf(view).warnings() },
        { warnings: warningsAbout(controlledBy(cluster), view) },
      ]),
    };
  },
  { topLevel: true, judgesPods: true },
);

function servingOf({ metadata, spec }: ClusterInput, { head, workers }: ClusterState, hasIdle: boolean): Replicas {
  const count = countOf([head, ...workers]);
  const outlivesHead =
    spec.gcsFaultToleranceOptions !== undefined || metadata.annotations[faultToleranceAnnotation] === "true";
  // Beside a ready head, proxyless workers only show that Serve has put nothing on them.
  const down = head.whole > 0 ? count.down && !hasIdle : !outlivesHead || count.ready === 0;
  return { ...count, down };
}

/** A Workload of its own is found by the `ownerLinks`. */
function whySuspended(cluster: ClusterInput, view: ReadinessView): Finding {
  const service = serviceOf(cluster);
  const { queued, admittedAt } = view.answer(admission, service) ?? {};
  if (queued) return queued;
  if (admittedAt === undefined) return suspended("Suspended", "suspended");
  const advice = "Set spec.suspend to false on this RayCluster: KubeRay copies it from the service only at creation";
  return overdue(view, admittedAt)("StillSuspended", "still suspended, although Kueue has admitted its service", {
    since: admittedAt,
    hint: { advice },
    fault: service,
  });
}

function refusedPods({ status }: ClusterInput): Finding | undefined {
  const { ReplicaFailure } = status.conditions;
  if (ReplicaFailure?.status !== "True") return undefined;
  const message = quoted(ReplicaFailure.message);
  const { hint } = podsRefused("", message, []);
  return failing("ReplicaFailure", message, { since: ReplicaFailure.lastTransitionTime, hint });
}

function byPods(cluster: ClusterInput, { head, workers }: ClusterState, view: ReadinessView): Finding {
  if (view.coverage(Pod).state === "omitted") return notInDump(Pod);
  const heldUpBy = cluster.status.state === "ready" ? overruledBy : blockedBy;
  const lacking = (groups: readonly GroupState[], reason: string, message: string): Finding => {
    const blockers = groups.flatMap((group) => podsToBlame(group, view));
    if (blockers.length > 0) return heldUpBy(blockers, reason, message);
    return heldUpBy([], "PodsMissing", message, { hint: checkKubeRay, genericFault: true });
  };

  // Without a head, workers crash or wait for it through no fault of theirs.
  if (head.whole === 0)
    return lacking([head], "HeadNotReady", head.absentPods > 0 ? "has no head pod" : "its head is not ready");

  const sum = (count: (group: GroupState) => number): number => workers.reduce((all, group) => all + count(group), 0);
  const [want, absent] = [sum(({ replicas }) => replicas), sum(({ absentPods }) => absentPods)];
  const summary = `${sum(({ whole }) => whole)} of ${plural(want, "worker replica")} up`;
  const short = workers.filter(({ whole, replicas }) => whole < replicas);
  if (short.length === 0)
    return ready("AllPodsUp", want === 0 ? "its head is ready, and it wants no workers" : summary);
  return lacking(short, "WorkersNotReady", joined("; ", summary, absent > 0 && `lacks ${plural(absent, "pod")}`));
}

const invalidReasons = ["InvalidRayClusterSpec", "InvalidRayClusterMetadata", "InvalidRayClusterStatus"];

/** KubeRay leaves such a cluster as it is, status and all, so the Event is of its present version until it is mended. */
function refusedSpec(cluster: ClusterInput, view: ReadinessView): Finding | undefined {
  // It gives the same reason to mere advice, after which it carries on.
  const refusal = warningEvents(view, cluster, invalidReasons).find(({ message }) => !message.includes("spec warning"));
  const wasNeverAccepted = cluster.status.observedGeneration === undefined;
  if (!refusal || !(wasNeverAccepted || refusal.resourceVersion === cluster.metadata.resourceVersion)) return undefined;
  const hint = { advice: "Correct it: until then KubeRay applies no edit and replaces no pod" };
  return failing(refusal.reason, refusal.message, { since: refusal.firstAt, hint });
}

/** A young worker of a service looks proxyless until it crashes. */
function crashLoop(cluster: ClusterInput, { head, workers }: ClusterState, view: ReadinessView): Finding | undefined {
  if (head.whole === 0) return replacedInALoop(cluster, "head", view);
  const isInDoubt = workers.some(
    ({ whole, replicas, pods }) => whole < replicas || inStanding(pods, "proxyless").length > 0,
  );
  return isInDoubt ? replacedInALoop(cluster, "worker", view) : undefined;
}

/** KubeRay replaces a pod that has ended, so one is blamed only while nothing has taken its place. */
function podsToBlame({ pods, absentPods }: GroupState, view: ReadinessView): Verdict[] {
  const verdictsOf = (standing: "unready" | "ended"): Verdict[] =>
    inStanding(pods, standing).flatMap(({ name }) => view.verdict(Pod, name) ?? []);
  const live = verdictsOf("unready");
  if (live.length > 0) {
    const stranded = displaced(podsOf(view), live).filter(({ ref }) => pods.some(({ name }) => name === ref.name));
    return [...live, ...stranded];
  }
  const exited = progressing("PodFinished", "has finished, and waits to be replaced");
  return absentPods > 0 ? verdictsOf("ended").map((pod) => (isReady(pod) ? restate(pod, exited) : pod)) : [];
}
