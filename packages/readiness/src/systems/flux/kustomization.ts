import { joined, judge, judgeRelease, progressing, quoted, ready } from "../../authoring.js";
import type { Finding, Judged } from "../../authoring.js";
import { Kustomization } from "./kinds.js";
import { byOwnStatus, inventoryOf, nothingApplied, specFields, statusFields } from "./status.js";

const kustomizationFields = Kustomization.select({
  spec: specFields,
  status: { ...statusFields, lastAppliedRevision: String, lastAttemptedRevision: String },
});

export const kustomizationJudge = judge(kustomizationFields, (object, view) => {
  const own = byOwnStatus(object, (isChecking) => byRevision(object, isChecking));
  return judgeRelease(object, { own, applied: object.spec.kubeConfig ? [] : inventoryOf(object) }, view);
});

/** `Ready` is Unknown during every routine run, so only the revisions tell whether something new is on its way. */
function byRevision({ status }: Judged<typeof kustomizationFields>, isChecking: boolean): Finding {
  const { lastAppliedRevision: applied, lastAttemptedRevision: attempted = applied } = status;
  const revision = quoted(attempted).replace(/(sha\d+:[0-9a-f]{7})[0-9a-f]+$/, "$1");
  // The applied revision advances only after the health checks.
  if (isChecking || (applied !== undefined && applied === attempted))
    return ready("Applied", joined(" ", "applied", revision));
  return attempted === undefined ? nothingApplied : progressing("Applying", `Flux is applying ${revision}`);
}
