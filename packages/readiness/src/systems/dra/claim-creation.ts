import {
  explainedBy,
  ifVisible,
  joined,
  latestWarning,
  missing,
  notReady,
  overdue,
  progressing,
  refTo,
  verdictOn,
} from "../../authoring.js";
import type { Finding, PodLink, ReadinessView, StuckPod, Verdict } from "../../authoring.js";
import { ResourceClaim, ResourceClaimTemplate } from "../../kubernetes/kinds.js";
import { claimsOf } from "./claims.js";
import type { PodClaim } from "./claims.js";
import {
  dismantled,
  domainAs,
  domainFields,
  domainWithTemplate,
  isHandled,
  templateIsAbsent,
  unhandled,
} from "./domain.js";
import { ComputeDomain } from "./kinds.js";

const claimIdentity = ResourceClaim.select({});

/** No pod is placed until all its claims exist. The default scheduler passes over it in silence; others turn it down. */
export const claimCreationLink: PodLink = (pod, view) => {
  if (pod.stage !== "unplaced" && pod.stage !== "unschedulable") return undefined;
  const stalled = claimsOf(view, pod).flatMap((claim) => {
    const blocker = ifVisible(() => (claim.template === undefined ? absentClaim : absentTemplate)(claim, pod, view));
    const awaited = claim.template === undefined ? `claim ${claim.name ?? ""}` : `claim template ${claim.template}`;
    return blocker ? [{ blocker, awaited }] : [];
  });
  if (stalled.length === 0) return undefined;
  const awaited = stalled.map(({ awaited }) => awaited).join(" and ");
  const message = joined(": ", `cannot be scheduled without ${awaited}`, refusalOf(pod, view));
  return explainedBy(progressing("WaitingForClaim", message), notReady(stalled.map(({ blocker }) => blocker)));
};

function refusalOf(pod: StuckPod, view: ReadinessView): string | undefined {
  return latestWarning(view, pod, ["FailedResourceClaimCreation"])?.message;
}

function notFound({ finding: { since } }: StuckPod, view: ReadinessView, advice: string): Finding {
  return overdue(view, since)("NotFound", "does not exist", { hint: { advice } });
}

function absentClaim({ name }: PodClaim, pod: StuckPod, view: ReadinessView): Verdict | undefined {
  if (name === undefined || view.coverage(ResourceClaim).state === "omitted" || view.get(claimIdentity, name))
    return undefined;
  const { namespace } = pod.metadata;
  const advice = `Create ResourceClaim ${name} in namespace ${namespace}, or correct its name in the pod template`;
  return missing(view, ResourceClaim, name, namespace, notFound(pod, view, advice));
}

function absentTemplate(
  { name, template = "", injected }: PodClaim,
  pod: StuckPod,
  view: ReadinessView,
): Verdict | undefined {
  if (name !== undefined) return undefined;
  const { namespace } = pod.metadata;
  const absent =
    view.coverage(ResourceClaimTemplate).state === "synced"
      ? templateIsAbsent(view, template)
      : refusalOf(pod, view)?.endsWith(`"${template}" not found`);
  if (absent === false) return undefined;

  // Where templates cannot be seen, a domain that is gone, going or untouched shows that it has none.
  const domain = domainWithTemplate(view, template, namespace);
  if (domain) {
    const stalled = absent ?? !isHandled(domain);
    return dismantled(domain) ?? (stalled ? domainAs(domain, unhandled(domain, view)) : undefined);
  }
  if (injected && ifVisible(() => view.get(domainFields, template) === undefined)) {
    const advice =
      "Check that Grove runs with network.autoMNNVLEnabled, then change the PodCliqueSet's annotation grove.io/reconcile-trigger";
    return missing(view, ComputeDomain, template, namespace, notFound(pod, view, advice));
  }
  if (!absent) return undefined;
  const advice = `Create ResourceClaimTemplate ${template} in namespace ${namespace}, or the ComputeDomain that should make it`;
  return verdictOn(refTo(ResourceClaimTemplate, template, namespace), {
    ...notFound(pod, view, advice),
    fault: template,
  });
}

export const claimCreationReads = [claimIdentity];
