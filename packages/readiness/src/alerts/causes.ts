// Root causes as alerts need them: under names that outlast pods, and only those that somebody should hear of.
import { entry, kindId } from "@muster/predicates";
import type { Kind } from "@muster/predicates";
import { BlockedObjects } from "../answers/blocked-objects.js";
import { groupAlike, idOf } from "../answers/causes.js";
import { ifVisible } from "../core/evidence.js";
import { basicsOf } from "../core/judge.js";
import type { ReadinessView } from "../core/judge.js";
import { compareText } from "../core/text.js";
import { urgency } from "../core/urgency.js";
import { worstCause } from "../core/verdict.js";
import type { Verdict } from "../core/verdict.js";
import { DaemonSet, Job } from "../kubernetes/kinds.js";

/**
 * `broken` needs a person, and `capacity` waits for GPUs or quota. The others may clear by themselves: `stuck` lacks a
 * pod or a node for it, which should take moments, and `starting` is under way, which may take long.
 */
export type Standing = "broken" | "capacity" | "stuck" | "starting";

/** What tells one alert's cause from another's. None of it changes when a pod is replaced. */
export interface CauseName {
  readonly namespace: string;
  /** `Deployment/chat` for that and all below it, `Secret/hf-token`, or `Node` for all nodes with this reason. */
  readonly cause: string;
  readonly reason: string;
}

export interface NamedCause extends CauseName {
  readonly standing: Standing;
  /** Those that have it now. The first speaks for them. */
  readonly objects: readonly [Verdict, ...Verdict[]];
  /** The top-level objects that should hear of it. */
  readonly blocks: readonly Verdict[];
}

export interface AlertCauses {
  readonly causes: readonly NamedCause[];
  /** The top-level objects that have a pod at each of these phases, with nothing wrong so far. */
  readonly underWay: Readonly<Record<"pulling" | "starting", readonly Verdict[]>>;
}

/** Looks at the cache as a rule of an object in that namespace would. */
export type LookIn = <T>(namespace: string, at: (view: ReadinessView) => T) => T;

/** The reason of every cause that is only `stuck` or `starting`, so that one alert lasts through all of a start. */
const nothingServes = "NothingServes";

export function alertCauses(tops: readonly Verdict[], kinds: readonly Kind[], look: LookIn): AlertCauses {
  const judged = tops.filter(({ state }) => state !== "unknown");
  const blocked = new BlockedObjects(judged);
  const victimsOf = (some: readonly Verdict[]): readonly Verdict[] =>
    blocked.union(some.map((cause) => blocked.victimsOf(cause))).tops;
  const roots = blocked.rootCauses.filter(({ state }) => state !== "unknown");

  const names = new Map<Verdict, CauseName>();
  const kindsById = new Map(kinds.map((kind) => [kind.id, kind]));
  for (const some of groupAlike(roots, ({ ref }) => ref.namespace)) {
    look(some[0].ref.namespace, (view) => {
      for (const root of some) {
        const cause = subjectOf(root, blocked.victimsOf(root).tops, kindsById, view);
        names.set(root, { namespace: root.ref.namespace, cause, reason: reasonOf(root) });
      }
    });
  }

  const causes = groupAlike(roots, (root) => JSON.stringify(names.get(root))).flatMap((group): NamedCause[] => {
    const first = group.reduce((a, b) => (compareSpeakers(b, a) < 0 ? b : a));
    const name = names.get(first);
    const blocks = victimsOf(group).filter((top) => shouldHear(top, first));
    if (!name || blocks.length === 0) return [];
    const others = new Map(group.map((root) => [idOf(root.ref), root]));
    others.delete(idOf(first.ref));
    return [{ ...name, standing: standingOf(first), objects: [first, ...others.values()], blocks }];
  });

  const byPhase = new Map<unknown, Verdict[]>();
  for (const root of roots) if (root.state === "progressing") entry(byPhase, root.phase, () => []).push(root);
  const at = (phase: string): readonly Verdict[] => victimsOf(byPhase.get(phase) ?? []);
  return { causes, underWay: { pulling: at("pulling"), starting: at("starting") } };
}

/** A Job, or an owner of Jobs, that has no pod running is late. Nobody is left without an answer. */
export function isDown({ ref, state, serving, blockers }: Verdict): boolean {
  const isBatch = [[ref], blockers.map((one) => one.ref)].some(
    (refs) => refs.length > 0 && refs.every((one) => kindId(one) === Job.id),
  );
  return serving?.down === true && (state === "failing" || state === "progressing") && !isBatch;
}

/** Only of its most urgent causes: pods that wait for room, or for a peer, are likely victims of what is broken. */
function shouldHear(top: Verdict, cause: Verdict): boolean {
  return urgency(cause) <= urgency(worstCause(top).verdict) && (standingOf(cause) === "broken" || isDown(top));
}

function standingOf({ ref, state, reason, phase, waitsForCapacity }: Verdict): Standing {
  if (waitsForCapacity) return "capacity";
  if (state === "failing") return "broken";
  // A built-in workload is a root cause when it has no pod to blame.
  const lacksPod = reason === "NotFound" || ref.apiVersion === "apps/v1";
  return lacksPod || phase === "queued" || phase === "scheduling" ? "stuck" : "starting";
}

function reasonOf(cause: Verdict): string {
  if (cause.waitsForCapacity) return "WaitsForCapacity";
  if (cause.state !== "failing") return nothingServes;
  // Some operators put a sentence where a reason belongs.
  return /^\w{1,64}$/.test(cause.reason) ? cause.reason : "Failing";
}

/** One that is starting speaks for the rest: a pod may be gated, or not made, until an earlier one is ready. */
function compareSpeakers(a: Verdict, b: Verdict): number {
  const isStarting = (one: Verdict): number => Number(standingOf(one) === "starting");
  return isStarting(b) - isStarting(a) || compareText(a.ref.name, b.ref.name);
}

function subjectOf(
  cause: Verdict,
  victims: readonly Verdict[],
  kinds: ReadonlyMap<string, Kind>,
  view: ReadinessView,
): string {
  const { ref, lacks, fault, state } = cause;
  if (lacks !== undefined) return lacks;
  const id = kindId(ref);
  const kind = kinds.get(id) ?? view.ownerKinds().find((one) => one.id === id);
  const object = kind && ifVisible(() => view.get(basicsOf(kind).common, ref.name));
  const owners = object && ref.namespace !== "" ? view.ancestors(object) : [];
  // One operator's DaemonSets do unrelated work, and keep their names.
  const owner = owners[0]?.kind === DaemonSet ? owners[0] : owners.at(-1);
  if (owner) return `${owner.kind.kind}/${owner.name}`;
  // Nodes and claims fail by the hundred, unless the rule says that the fault is this one's own.
  const comesInNumbers =
    id === "Node" || id === "PersistentVolumeClaim" || (fault !== undefined && ref.namespace === "");
  if (comesInNumbers && !fault?.split(" ").includes(ref.name)) return ref.kind;
  // A workload's part may have no controller to go by: it has yet to be made, or is only named after the workload.
  const [only] = victims.length === 1 && ref.namespace !== "" ? victims : [];
  const isPart = only && ((!object && state !== "failing") || `-${ref.name}`.includes(`-${only.ref.name}-`));
  const { kind: kindName, name } = isPart ? only.ref : ref;
  return `${kindName}/${name}`;
}
