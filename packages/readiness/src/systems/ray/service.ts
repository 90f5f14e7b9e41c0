import { byType } from "@muster/predicates";
import {
  blockedBy,
  compareTimes,
  failing,
  gatherWarnings,
  isReady,
  joined,
  judge,
  latestWarning,
  missing,
  overdue,
  overruledBy,
  plural,
  progressing,
  quoted,
  ready,
  replicas,
  suspended,
  unobserved,
  warningEvents,
} from "../../authoring.js";
import type { Finding, Judged, ReadinessView, Replicas, Verdict } from "../../authoring.js";
import { Pod } from "../../kubernetes/kinds.js";
import { admission } from "./admission.js";
import { byApplications, slotFields } from "./applications.js";
import type { Slot } from "./applications.js";
import { serviceEditedAt, undoneInService } from "./applied-spec.js";
import { takesRequests } from "./endpoints.js";
import { countOf, headOf, layoutFields, workerGroupsOf } from "./groups.js";
import { checkKubeRay, RayCluster, RayService } from "./kinds.js";

const serviceFields = RayService.select({
  spec: { suspend: Boolean, upgradeStrategy: { type: String }, rayClusterConfig: layoutFields },
  status: {
    observedGeneration: Number,
    serviceStatus: String,
    activeServiceStatus: slotFields,
    pendingServiceStatus: slotFields,
    conditions: byType({
      Ready: {
        status: String,
        reason: String,
        message: String,
        lastTransitionTime: String,
        observedGeneration: Number,
      },
      UpgradeInProgress: { status: String },
      RollbackInProgress: { status: String },
    }),
  },
});
type ServiceInput = Judged<typeof serviceFields>;

export const incrementalUpgrade = "NewClusterWithIncrementalUpgrade";

export const serviceJudge = judge(
  serviceFields,
  (service, view) => {
    const finding = find(service, view);
    const isUpgrading = service.status.conditions.UpgradeInProgress?.status === "True";
    const hasNoClaim = finding.state === "suspended" || finding.reason === "JustEdited";
    const claimsReady = hasNoClaim ? undefined : hasEndpoints(service) && !isUpgrading;
    return { ...finding, claimsReady, serving: servingOf(service, isReady(finding), view) };
  },
  { topLevel: true, judgesPods: true },
);

/** All that `Ready` means. It outlasts failed applications, and freezes while a cluster has no head. */
function hasEndpoints({ status: { conditions, serviceStatus } }: ServiceInput): boolean {
  return conditions.Ready ? conditions.Ready.status === "True" : serviceStatus === "Running";
}

function find(service: ServiceInput, view: ReadinessView): Finding {
  const { metadata, spec, status } = service;
  const { Ready, RollbackInProgress } = status.conditions;
  // No admission would resume it, so no queue is to blame.
  if (spec.suspend) return suspended("Suspended", "suspended", { atFault: true });
  // A corrected service keeps the reason until it has an endpoint.
  const isCorrected = (status.observedGeneration ?? 0) > (Ready?.observedGeneration ?? 0);
  if ((Ready?.reason === "ValidationFailed" && !isCorrected) || Ready?.reason === "InitializingTimeout")
    return failing(Ready.reason, joined(": ", Ready.reason, quoted(Ready.message)), {
      since: Ready.lastTransitionTime,
    });
  const queued = view.answer(admission, metadata.name)?.queued;
  if (queued) return queued;

  const { activeServiceStatus: active, pendingServiceStatus: pending } = status;
  const rollsBack = RollbackInProgress?.status === "True";
  const target = pending.rayClusterName && !rollsBack ? pending : active;
  const name = target.rayClusterName;
  if (!name) return withoutCluster(service, undefined, view);
  const cluster = clusterIn(target, view) ?? missing(view, RayCluster, name, metadata.namespace);
  if (cluster.reason === "NotFound") return withoutCluster(service, name, view);

  const upgrades = Boolean(active.rayClusterName && pending.rayClusterName);
  const doing = upgrades && `${rollsBack ? "rolling back" : "upgrading"} to RayCluster/${name}`;
  const applications = byApplications(target);
  // A dump of the service alone leaves nothing but its own status to go by.
  const isLeftOut = cluster.reason === "NotInDump" && (hasEndpoints(service) || applications?.state === "failing");
  if (!isReady(cluster) && !isLeftOut) return heldUpBy(cluster, doing, hasEndpoints(service) && !upgrades);
  const unseen = unobserved(service);
  const refusal =
    (unseen !== undefined || applications?.reason === "NoApplications") && refusedByServe(service, name, view);
  if (refusal) return refusal;
  if (applications) return { ...applications, message: joined(": ", doing, applications.message) };
  if (pending.rayClusterName) {
    const message = joined(": ", doing, "its applications run, and KubeRay has yet to move all traffic to them");
    return progressing(rollsBack ? "RollingBack" : "SwitchingTraffic", message, { genericFault: true });
  }
  const running = `${plural(Object.keys(target.applicationStatuses).length, "application")} running`;
  if (unseen) return unseen;
  if (!hasEndpoints(service) && !takesRequests(name, view)) return withoutEndpoints(service, view);
  const undone = undoneInService(service, name, view);
  const warnings = gatherWarnings([undone, cluster, { warnings: isLeftOut ? [cluster.message] : [] }]);
  return undone.awaited ?? ready("ApplicationsRunning", running, { warnings, since: Ready?.lastTransitionTime });
}

/** KubeRay then writes no status at all, and tries again. */
function refusedByServe(service: ServiceInput, cluster: string, view: ReadinessView): Finding | undefined {
  const error = latestWarning(view, service, ["FailedToUpdateServeApplications"]);
  if (!error?.fullMessage.includes(cluster) || compareTimes(error.at, serviceEditedAt(service, view)) < 0)
    return undefined;
  const hint = { advice: "Correct spec.serveConfigV2" };
  return failing("ServeConfigRefused", error.message, { since: error.firstAt, hint });
}

function withoutEndpoints({ status }: ServiceInput, view: ReadinessView): Finding {
  const { reason, lastTransitionTime } = status.conditions.Ready ?? {};
  // Under any other reason, the time is from before its applications ran.
  const since = reason === "ZeroServeEndpoints" ? lastTransitionTime : undefined;
  const advice = "Check the Serve proxies: no worker has a ready one, and the head's is down or excluded";
  return overdue(view, since)("NoEndpoints", "its applications run, but no pod takes requests", {
    since,
    hint: { advice },
    genericFault: true,
  });
}

function clusterIn({ rayClusterName }: Slot, view: ReadinessView): Verdict | undefined {
  return rayClusterName ? view.verdict(RayCluster, rayClusterName) : undefined;
}

function withoutCluster(service: ServiceInput, name: string | undefined, view: ReadinessView): Finding {
  const message = name ? `RayCluster/${name} does not exist` : "has no cluster yet";
  // KubeRay names a cluster only for a valid spec, and Events about earlier clusters linger.
  const complaint = name
    ? warningEvents(view, service, ["FailedToCreateRayCluster"]).find(({ fullMessage }) => fullMessage.includes(name))
    : latestWarning(view, service, ["FailedToCreateRayCluster", "InvalidRayServiceSpec", "InvalidRayServiceMetadata"]);
  const details = { hint: checkKubeRay, genericFault: true, mayBeLag: hasEndpoints(service) };
  return progressing("NoCluster", joined(": ", message, complaint?.message), details);
}

function heldUpBy(cluster: Verdict, doing: string | false, claimsReady: boolean): Finding {
  if (doing) return blockedBy([cluster], "Upgrading", doing);
  if (cluster.state === "suspended") return blockedBy([cluster], "Suspended", "its cluster is suspended");
  return (claimsReady ? overruledBy : blockedBy)([cluster], "ClusterNotReady", "its cluster is not ready");
}

/** The autoscaler writes to the cluster, so the service's own spec counts only while it has none. */
function servingOf(service: ServiceInput, allRuns: boolean, view: ReadinessView): Replicas | undefined {
  const { spec, status } = service;
  const active = clusterIn(status.activeServiceStatus, view)?.serving;
  const pending = clusterIn(status.pendingServiceStatus, view)?.serving;
  const isNamed = Boolean(status.activeServiceStatus.rayClusterName ?? status.pendingServiceStatus.rayClusterName);
  const isSeen = [RayCluster, Pod].every((kind) => view.coverage(kind).state !== "omitted");
  const first = active ?? pending;
  if (!first) {
    const config = spec.rayClusterConfig;
    return isNamed && !isSeen ? undefined : countOf([headOf(config, view), ...workerGroupsOf(config, view)]);
  }
  const old = active && pending && status.conditions.RollbackInProgress?.status !== "True" ? active.ready : 0;
  if (active && pending && spec.upgradeStrategy.type === incrementalUpgrade) {
    const both = replicas(active.ready + pending.ready, active.desired + pending.desired, active.onGpus, old);
    return { ...both, down: active.down && pending.down };
  }
  const servesNothing = first.ready === 0 && first.desired > 0 && !allRuns && !hasEndpoints(service);
  return { ...first, old, down: first.down || servesNothing };
}
