import { rule } from "@muster/predicates";
import {
  asksForGpus,
  blockedBy,
  gatherWarnings,
  gpuRequestFields,
  isReady,
  judge,
  missing,
  notInDump,
  ready,
} from "../../authoring.js";
import type { Finding, Judged, ReadinessView, Verdict } from "../../authoring.js";
import { Deployment } from "../../kubernetes/kinds.js";
import { KnativeRevision } from "./kinds.js";
import { claimOf, statusFields, unreadyByStatus } from "./status.js";

const revisionFields = KnativeRevision.select({ status: statusFields });

export const revisionJudge = judge(
  revisionFields,
  (revision, view) => {
    const [deployment] = view.children(Deployment).results();
    const finding = byDeployment(revision, deployment, view);
    const warnings = gatherWarnings([finding, deployment]);
    return { ...finding, warnings, serving: deployment?.serving, claimsReady: claimOf(revision.status) };
  },
  {
    judgesPods: true,
    onGpus: rule(KnativeRevision.select({ spec: gpuRequestFields }), ({ spec }, view) => asksForGpus(spec, view)),
  },
);

function byDeployment(
  { metadata, status }: Judged<typeof revisionFields>,
  deployment: Verdict | undefined,
  view: ReadinessView,
): Finding {
  // Knative does not look at init containers, so a Revision can stay Ready while it fails to wake.
  if (deployment && deployment.serving?.desired !== 0) {
    if (isReady(deployment)) return ready("Available", deployment.message, { since: deployment.since });
    return blockedBy([deployment], "DeploymentNotReady", "its Deployment is not ready");
  }
  // One that missed its deadline is scaled to zero like one that is idle. Only its Ready condition tells them apart.
  const unready = unreadyByStatus(status);
  if (unready) return { ...unready, genericFault: true };
  if (deployment) return ready("ScaledToZero", "scaled to zero");
  if (view.coverage(Deployment).state === "omitted")
    return ready("Ready", "Ready=True", { warnings: [notInDump(Deployment).message] });
  const absent = missing(view, Deployment, `${metadata.name}-deployment`, metadata.namespace);
  return blockedBy([absent], "DeploymentNotReady", "its Deployment does not exist");
}
