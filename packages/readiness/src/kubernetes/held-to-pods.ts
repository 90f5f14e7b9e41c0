// For objects whose judges read only conditions or counters: what the workloads and pods below them say.
import { entry, kindId } from "@muster/predicates";
import { ifVisible } from "../core/evidence.js";
import { blockedBy, explainedBy, gatherWarnings, overruledBy, ready } from "../core/findings.js";
import type { Common, ReadinessView } from "../core/judge.js";
import { isShort, ofAllParts, ofAnyPart } from "../core/serving.js";
import type { Replicas } from "../core/serving.js";
import { compareTimes, joined, latestTime } from "../core/text.js";
import { isReady, notReady } from "../core/verdict.js";
import type { Finding, Verdict } from "../core/verdict.js";
import { DaemonSet, Job, PersistentVolumeClaim, Pod, ReplicaSet } from "./kinds.js";
import { podsOf, seesAllPods } from "./owned-pods.js";
import { bareReplicas, podsOfPods, podStanding } from "./pod-standing.js";

/** Children that no owner reference leads to. */
export interface Linked {
  /** All of them are needed. */
  readonly children: readonly Verdict[];
  readonly serving: readonly (Replicas | undefined)[];
}

interface Below {
  readonly isEmpty: boolean;
  readonly serving: Replicas | undefined;
  /** The pods that it needs and that are not ready, and the workloads that lack some. */
  readonly lacking: readonly Verdict[];
  /** Those, and the workloads that are unready for any other reason, such as a rollout. */
  readonly unready: readonly Verdict[];
  /** What it can do without, and is not ready either. */
  readonly others: readonly Verdict[];
  /** Those of its workloads and pods. */
  readonly warnings: readonly string[];
}

function below({ metadata }: Common, insists: boolean, view: ReadinessView, linked?: Linked): Below {
  // Someone who is limited to some namespaces cannot be expected to see what a cluster-wide object controls.
  const pods = insists && metadata.namespace !== "" ? podsOf(view) : ifVisible(() => podsOf(view));
  const children = withoutRetried(view.workloads());
  // A Job that runs is a workload if it is on GPUs, or part of a batch that is. Any other is a chore, like a migration.
  const isBatch = children.every(isJob) && children.some(({ serving }) => serving?.onGpus);
  const isChore = (child: Verdict): boolean => isJob(child) && !(child.serving && (isBatch || child.serving.onGpus));
  const workloads = children.filter((child) => !isChore(child) && child.state !== "terminating");
  const claims = ifVisible(() => view.children(PersistentVolumeClaim).results()) ?? [];

  // Beside anything that runs or has succeeded, a failed pod is a leftover.
  const failedAlone = workloads.length === 0 && pods?.size === pods?.count("failed");
  const nested = pods?.size ? podsOfPods(view) : [];
  const nestedPods = nested.map((query) => podsOf(view, query));
  const down = [
    ...(pods?.in("unready", "stranded", "unknown", ...(failedAlone ? ["failed" as const] : [])) ?? []),
    ...nestedPods.flatMap((some) => some.in("unready", "stranded", "unknown")),
  ];
  const stuck = [...down.filter((pod) => !isUnreadyByDesign(pod)), ...notReady(linked?.children ?? [])];
  const parts = partsOf(workloads, view);
  const hasSpares = down.some(isUnreadyByDesign);
  const standings = pods?.size
    ? [view.owned(podStanding), ...nested.map((query) => view.tally(podStanding, query))]
    : [];
  const bare = bareReplicas(...standings).map((count) =>
    hasSpares && stuck.length === 0 ? { ...count, down: false } : count,
  );
  return {
    warnings: gatherWarnings([...workloads, ...[pods, ...nestedPods].map((some) => ({ warnings: some?.warnings() }))]),
    isEmpty: children.length + (pods?.size ?? 0) === 0,
    serving: ofAllParts([...parts, ...bare, ...(linked?.serving ?? [])]),
    lacking: [...workloads.filter((child) => lacksPods(child, view)), ...stuck],
    unready: [
      ...notReady(workloads).filter((child) => child.ref.kind !== Job.kind || lacksPods(child, view)),
      ...stuck,
    ],
    others: [
      ...notReady([...children.filter((child) => !workloads.includes(child)), ...claims]),
      ...(pods?.in("terminating", ...(failedAlone ? [] : ["failed" as const])) ?? []),
    ],
  };
}

function isJob({ ref }: Verdict): boolean {
  return ref.kind === Job.kind;
}

/** A CronJob keeps a failed Job for good, however many have succeeded since. */
function withoutRetried(children: readonly Verdict[]): Verdict[] {
  const succeededAt = children
    .filter((child) => isJob(child) && isReady(child))
    .reduce<string | undefined>((latest, { since }) => latestTime(latest, since), undefined);
  return children.filter(({ reason, since }) => reason !== "JobFailed" || compareTimes(succeededAt, since) <= 0);
}

/** ReplicaSets are revisions, and objects of one unknown kind may be replicas: one that is down proves no outage. */
function partsOf(workloads: readonly Verdict[], view: ReadinessView): (Replicas | undefined)[] {
  const unknownKinds = new Set(view.ownerKinds().map(({ id }) => id));
  const parts = new Map<unknown, (Replicas | undefined)[]>();
  for (const workload of workloads.filter(({ ref }) => ref.kind !== DaemonSet.kind)) {
    const id = kindId(workload.ref);
    // A part without GPUs, such as a router, has no stand-in among those with them.
    const isOneOfMany = id === ReplicaSet.id || (unknownKinds.has(id) && workload.serving?.onGpus === true);
    entry(parts, isOneOfMany ? id : workload, () => []).push(workload.serving);
  }
  return [...parts.values()].map((alike) => (alike.length === 1 ? alike[0] : ofAnyPart(alike)));
}

function isUnreadyByDesign({ state, blockers }: Verdict): boolean {
  return state === "suspended" && blockers.length === 0;
}

/** The workloads and pods that the object controls overrule its being ready, explain its not being so, and are counted. */
export function heldToPods(owner: Common, finding: Finding, view: ReadinessView, linked?: Linked): Finding {
  if (finding.state === "unknown") return finding;
  const { lacking, unready, others, ...found } = below(owner, isReady(finding), view, linked);
  const serving = finding.serving ?? found.serving;
  if (finding.state === "suspended") return { ...finding, serving };
  if (!isReady(finding)) {
    return { ...(finding.blockers?.length ? finding : explainedBy(finding, [...unready, ...others])), serving };
  }
  if (lacking.length > 0) {
    const message = `its pods are not ready, although ${finding.message}`;
    return overruledBy(lacking, "PodsNotReady", message, { serving, warnings: finding.warnings, claimsReady: true });
  }
  return { ...finding, serving, warnings: gatherWarnings([finding, failuresAmong([...unready, ...others]), found]) };
}

/** For an object that says nothing of its own readiness. Undefined if it controls no workload and no pod. */
export function byPodsAlone(owner: Common, remarks: string, view: ReadinessView): Finding | undefined {
  const { isEmpty, serving, unready, others, warnings } = below(owner, true, view);
  if (isEmpty) return undefined;
  // Without a workload that runs, as in a batch of Jobs, the rest is all that there is to go by.
  const blockers = serving ? unready : [...unready, ...others.filter(({ ref }) => ref.kind === Job.kind)];
  const count = serving && `${serving.ready} of ${serving.desired} replicas ready`;
  if (blockers.length > 0)
    return blockedBy(blockers, "PodsNotReady", joined("; ", count ?? "its Jobs are not complete", remarks), {
      serving,
      warnings,
    });
  const details = { serving, warnings: gatherWarnings([failuresAmong(others), { warnings }]) };
  return ready("PodsReady", joined("; ", count ?? "its pods have finished", remarks), details);
}

/** What an object controls is not listed by itself, so it must not hide a failure. */
function failuresAmong(children: readonly Verdict[]): { warnings: string[] } {
  const failed = children.filter(({ state, ref }) => state === "failing" && ref.kind !== Pod.kind);
  return { warnings: gatherWarnings([{ warnings: failed.map(({ ref }) => `${ref.kind}/${ref.name} is failing`) }]) };
}

/** Whether a workload's verdict shows that a pod it needs is unready or missing, or that its pods cannot be seen. */
export function lacksPods(workload: Verdict, view: ReadinessView): boolean {
  if (workload.state === "terminating" || workload.reason === "NotInDump") return false;
  if (workload.state === "unknown") return workload.reason !== "NoConditions";
  return !isReady(workload) && (leadsToPod(workload) || (isShort(workload.serving) && seesAllPods(view)));
}

export function leadsToPod({ blockers }: Pick<Verdict, "blockers">): boolean {
  return blockers.some((blocker) => blocker.ref.kind === Pod.kind || leadsToPod(blocker));
}
