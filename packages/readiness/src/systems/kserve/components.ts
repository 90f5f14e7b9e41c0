// The predictor, transformer and explainer of an InferenceService.
import { defineIndex, keyOf } from "@muster/predicates";
import { blockedBy, isReady, isRootCause, isShort, ofAnyPart, replicas, restate } from "../../authoring.js";
import type { Common, ReadinessView, Replicas, Verdict } from "../../authoring.js";
import { Deployment, Pod } from "../../kubernetes/kinds.js";
import { KnativeService, knativeRevisionLabel } from "../knative/kinds.js";
import { kserveServiceLabel } from "./kinds.js";
import { optionalChildren } from "./parts.js";
import type { Part } from "./parts.js";

export type Role = "predictor" | "worker" | "transformer" | "explainer";

/** The service's own name may hold any of these words, so only the end counts. Old releases add `-default`. */
function roleOf(name: string): Role {
  const found = /-(worker|transformer|explainer)(?:-default)?$/.exec(name)?.[1];
  return (["worker", "transformer", "explainer"] as const).find((role) => role === found) ?? "predictor";
}

const revisionDeployment = Deployment.select({
  metadata: { labels: { [kserveServiceLabel]: String, [knativeRevisionLabel]: String, component: String } },
});
const ofRevisions = defineIndex(revisionDeployment, ({ metadata: { namespace, labels } }) => {
  const name = labels[kserveServiceLabel];
  return [labels[knativeRevisionLabel] && name && keyOf({ namespace, name })];
});

/** The Deployments and Knative Services that it controls. */
export function componentsOf(view: ReadinessView): Part<Role>[] {
  return [...view.children(Deployment).results(), ...optionalChildren(KnativeService, view)]
    .filter(({ state }) => state !== "terminating")
    .map((verdict) => ({ role: roleOf(verdict.ref.name), verdict }));
}

/** For when Knative's kinds are not seen: the Deployments of its Revisions that want pods, found by their labels. */
export function runningRevisions({ metadata }: Common, view: ReadinessView): Part<Role>[] {
  return view.list(revisionDeployment, ofRevisions(keyOf(metadata))).flatMap(({ metadata: { name, labels } }) => {
    const verdict = view.verdict(Deployment, name);
    return verdict && verdict.serving?.desired !== 0 ? [{ role: roleOf(`-${labels.component ?? ""}`), verdict }] : [];
  });
}

/** A head runs, and stays unready, until all its workers have joined. */
export function withHeadAsVictim(parts: readonly Part<Role>[]): Part<Role>[] {
  const stuck = parts
    .filter(({ role, verdict }) => role === "worker" && !isReady(verdict) && !onlyWaits(verdict))
    .map(({ verdict }) => verdict);
  return parts.map(({ role, verdict }) => {
    if (role !== "predictor" || stuck.length === 0 || !onlyWaits(verdict)) return { role, verdict };
    return { role, verdict: restate(verdict, blockedBy(stuck, "WaitingForWorkers", "its pod waits for the workers")) };
  });
}

/** Whether all that is wrong with it is pods that run and are not ready. */
function onlyWaits(verdict: Verdict): boolean {
  if (verdict.ref.kind !== Pod.kind)
    return !isReady(verdict) && !isRootCause(verdict) && verdict.blockers.every(onlyWaits);
  const isLate = verdict.reason === "StartDeadlineExceeded" || verdict.reason === "ReadinessLost";
  return isRootCause(verdict) && (isLate || (verdict.state === "progressing" && verdict.phase === "starting"));
}

/** Only predictors are counted. `least` speaks for one that does not exist. */
export function servingOf(parts: readonly Part<Role>[], least: number): Replicas | undefined {
  const of = (wanted: Role): Verdict[] => parts.filter(({ role }) => role === wanted).map(({ verdict }) => verdict);
  const isAbsent = ({ reason }: Verdict): boolean => reason === "NotFound";
  const predictors = ofAnyPart(of("predictor").map((one) => (isAbsent(one) ? replicas(0, least, false) : one.serving)));
  if (!predictors) return undefined;

  const workers = of("worker");
  const isWhole = !isShort(predictors) && workers.every((one) => !isAbsent(one) && !isShort(one.serving));
  const desired = Math.min(1, predictors.desired);
  const counted = workers.length === 0 ? predictors : replicas(isWhole ? desired : 0, desired, predictors.onGpus);
  // Every request goes through the transformer.
  const isCutOff = ofAnyPart(of("transformer").map(({ serving }) => serving))?.down === true;
  return { ...counted, down: counted.down || isCutOff };
}

export const componentsReads = [ofRevisions];
