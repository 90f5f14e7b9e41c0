import { entry } from "@muster/predicates";
import type { Place } from "../answers/status.js";
import { formatHint, kubectl } from "../core/hints.js";
import { compareText } from "../core/text.js";
import type { ObjectRef, Phase, Verdict } from "../core/verdict.js";
import { maskSecrets } from "../logs/mask.js";
import type { Serving, Status } from "../results.js";
import { isDown } from "./causes.js";
import type { AlertCauses, CauseName, Standing } from "./causes.js";
import { messageWithoutOutput } from "./words.js";

/** What a cluster has to alert on. Plain data, and no container's output is in it. */
export interface AlertReport {
  readonly causes: readonly ReportedCause[];
  /** By `workloadId`. */
  readonly underWay: Readonly<Record<keyof AlertCauses["underWay"], ReadonlySet<string>>>;
}

export interface ReportedCause extends CauseName {
  readonly standing: Standing;
  /** The first few of the `count` objects that have it. */
  readonly objects: readonly ObjectRef[];
  readonly count: number;
  /** These three are of the first object. */
  readonly message: string;
  readonly remedy: string;
  readonly phase: Phase | undefined;
  /** Those that are down come first. */
  readonly blocks: readonly BlockedWorkload[];
}

export interface BlockedWorkload {
  readonly id: string;
  readonly ref: ObjectRef;
  readonly serving: Serving | undefined;
  readonly labels: Status["labels"];
}

/** What a cause's log or termination message shows, without its lines. */
export interface Diagnosis {
  readonly class: string;
  readonly remedy: string;
}

const mostObjects = 10;

/** `serving/Deployment/chat`, or `ClusterPolicy/gpu`. */
export function workloadId({ namespace, kind, name }: ObjectRef): string {
  return `${namespace && `${namespace}/`}${kind}/${name}`;
}

export function alertReport(
  { causes, underWay }: AlertCauses,
  labelsOf: (top: Verdict) => Status["labels"],
  place: Place,
): AlertReport {
  const workloads = new Map<Verdict, BlockedWorkload>();
  const workloadOf = (top: Verdict): BlockedWorkload =>
    entry(workloads, top, () => {
      const { ref, serving } = top;
      const counts = serving && { ready: Math.min(serving.ready, serving.desired), desired: serving.desired };
      return { id: workloadId(ref), ref, labels: labelsOf(top), serving: counts && { ...counts, down: isDown(top) } };
    });
  const ids = (tops: readonly Verdict[]): Set<string> => new Set(tops.map(({ ref }) => workloadId(ref)));
  return {
    causes: causes.map(({ objects, blocks, ...named }) => ({
      ...named,
      objects: objects.slice(0, mostObjects).map(({ ref }) => ref),
      count: objects.length,
      message: messageWithoutOutput(objects[0]),
      remedy: remedyFor(objects[0], place),
      phase: objects[0].phase,
      blocks: blocks.map(workloadOf).sort(downFirst),
    })),
    underWay: { pulling: ids(underWay.pulling), starting: ids(underWay.starting) },
  };
}

function downFirst(a: BlockedWorkload, b: BlockedWorkload): number {
  return Number(b.serving?.down ?? false) - Number(a.serving?.down ?? false) || compareText(a.id, b.id);
}

/** For a cause whose log has been read. */
export function diagnosisOf(cause: Verdict, place: Place): Diagnosis | undefined {
  return cause.log?.class ? { class: cause.log.class, remedy: remedyFor(cause, place) } : undefined;
}

function remedyFor({ hint, ref }: Verdict, { context }: Place): string {
  const text = formatHint(hint ?? kubectl("describe", ref), context);
  return hint && "advice" in hint ? maskSecrets(text) : text;
}
