import { appliedWithLabels, joined, judge, judgeRelease, progressing, quoted, ready } from "../../authoring.js";
import { isReady, notInDump, unknown } from "../../authoring.js";
import type { Finding, Judged } from "../../authoring.js";
import { Deployment } from "../../kubernetes/kinds.js";
import { HelmRelease } from "./kinds.js";
import { byOwnStatus, inventoryOf, nothingApplied, specFields, statusFields } from "./status.js";

const helmReleaseFields = HelmRelease.select({
  spec: { ...specFields, targetNamespace: String },
  status: { ...statusFields, history: [{ chartName: String, chartVersion: String, status: String }] },
});

export const helmReleaseJudge = judge(helmReleaseFields, (object, view) => {
  const { metadata, spec, status } = object;
  const own = byOwnStatus(object, (isChecking) => byHistory(object, isChecking));
  if (spec.kubeConfig) return judgeRelease(object, { own, applied: [] }, view);
  if (status.inventory) return judgeRelease(object, { own, applied: inventoryOf(object) }, view);

  // Before version 1.5 the controller keeps no inventory, and a search proves nothing of what it cannot see.
  const coverage = view.coverage(HelmRelease);
  const { targetNamespace = metadata.namespace } = spec;
  if (coverage.state === "synced" && coverage.namespaces?.includes(targetNamespace) === false)
    return unknown("Forbidden", `its members are in namespace ${targetNamespace}, which Muster does not see`);
  const labels = {
    "helm.toolkit.fluxcd.io/name": metadata.name,
    "helm.toolkit.fluxcd.io/namespace": metadata.namespace,
  };
  const applied = appliedWithLabels(labels, view);
  if (applied.length === 0 && isReady(own) && view.coverage(Deployment).state === "omitted")
    return notInDump(Deployment);
  return judgeRelease(object, { own, applied }, view);
});

function byHistory(
  { status: { history, conditions } }: Judged<typeof helmReleaseFields>,
  isChecking: boolean,
): Finding {
  const [newest] = history;
  if (!newest) return nothingApplied;
  // A new chart version leaves the generation as it is, and shows only by this.
  if (!isChecking && (conditions.Ready?.status !== "True" || newest.status?.startsWith("pending")))
    return progressing("Applying", joined(": ", "Helm is at work", quoted(conditions.Ready?.message)));
  return ready("Applied", joined(" ", "installed", quoted(newest.chartName), quoted(newest.chartVersion)));
}
