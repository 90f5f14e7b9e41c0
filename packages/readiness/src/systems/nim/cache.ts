import { byType } from "@muster/predicates";
import {
  blockedBy,
  failing,
  ifVisible,
  isReady,
  joined,
  judge,
  missing,
  overdue,
  progressing,
  quoted,
  ready,
} from "../../authoring.js";
import type { Finding, Judged, ReadinessView, Verdict } from "../../authoring.js";
import { Job, PersistentVolumeClaim, Pod } from "../../kubernetes/kinds.js";
import { NIMCache } from "./kinds.js";
import { checkNimOperator } from "./spec.js";

const cacheFields = NIMCache.select({
  spec: { storage: { hostPath: String, pvc: { name: String, create: Boolean } } },
  status: {
    state: String,
    conditions: byType({ NIM_CACHE_RECONCILE_FAILED: { status: String, message: String, lastTransitionTime: String } }),
  },
});
type CacheInput = Judged<typeof cacheFields>;

export const cacheJudge = judge(
  cacheFields,
  (cache, view) => {
    // The Job is deleted ten minutes after it ends.
    const job = view.children(Job).results().find(isLive);
    // Only a download that builds an engine holds GPUs, and nothing is served from it.
    const serving = job?.serving?.onGpus ? job.serving : undefined;
    return { ...find(cache, job, view), serving, claimsReady: cache.status.state === "Ready" };
  },
  { judgesPods: true },
);

function isLive({ state }: Verdict): boolean {
  return state !== "terminating";
}

/** Its `state` comes last: it reads `InProgress` for a pod without a node, and flaps once a pod has failed. */
function find(cache: CacheInput, job: Verdict | undefined, view: ReadinessView): Finding {
  if (job && !isReady(job)) return blockedBy([job], "Downloading", "its model is not downloaded yet");
  const pods = view.children(Pod).results();
  const readers = pods.filter((pod) => isLive(pod) && !isReady(pod));
  if (readers.length > 0) return blockedBy(readers, "ReadingManifest", "its model's manifest is not read yet");
  const claim = ifVisible(() => claimOf(cache, view));
  if (claim && !isReady(claim) && claim.state !== "unknown")
    return blockedBy([claim], "VolumeNotReady", "has no volume for its model");

  const { state, conditions } = cache.status;
  if (job || state === "Ready") return ready("Cached", "its model is downloaded");
  const failure = conditions.NIM_CACHE_RECONCILE_FAILED;
  if (failure?.status === "True") {
    const message = joined(": ", "the operator cannot reconcile it", quoted(failure.message));
    return failing("ReconcileFailed", message, { since: failure.lastTransitionTime });
  }
  const message = joined("; ", "waits for a Job to download its model", state && `its state is ${quoted(state)}`);
  return progressing("NotCached", message, { hint: checkNimOperator, genericFault: true });
}

function claimOf({ metadata, spec: { storage } }: CacheInput, view: ReadinessView): Verdict | undefined {
  if (storage.hostPath && !storage.pvc.name && !storage.pvc.create) return undefined;
  const name = [storage.pvc.name].find(Boolean) ?? `${metadata.name}-pvc`;
  const advice = `Create PersistentVolumeClaim ${name}, or set storage.pvc.create on NIMCache/${metadata.name}`;
  const absent = storage.pvc.create
    ? overdue(view, metadata.creationTimestamp)("NotFound", "does not exist", { hint: checkNimOperator })
    : failing("NotFound", "does not exist", { hint: { advice } });
  return (
    view.verdict(PersistentVolumeClaim, name) ?? missing(view, PersistentVolumeClaim, name, metadata.namespace, absent)
  );
}
