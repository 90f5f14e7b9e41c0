// For the judges of releases: objects that list what they have applied, and own none of it.
import { defineIndex, entry, kindId, UnseenError } from "@muster/predicates";
import type { Kind, Query } from "@muster/predicates";
import { idOf } from "../answers/causes.js";
import { missing } from "../core/findings.js";
import { kubectl, resourceName } from "../core/hints.js";
import { basicsOf, controllerOf } from "../core/judge.js";
import type { Common, ReadinessView } from "../core/judge.js";
import { refOf, refTo, verdictOn } from "../core/verdict.js";
import type { Finding, Verdict } from "../core/verdict.js";
import type { Release, ReleaseMember } from "../results.js";
import { absentMember, byMembers, destinationNotVisible } from "./by-members.js";

/** An object as a release lists it. */
export interface Applied {
  readonly group: string;
  readonly version: string;
  readonly kind: string;
  readonly namespace: string;
  readonly name: string;
}

export interface ReleaseFacts {
  /** What its own status says, apart from its members. If `ready`, the message is added to their count. */
  readonly own: Finding;
  readonly applied: readonly Applied[];
  /** If that is another cluster. */
  readonly destination?: Release["destination"] | undefined;
}

export function judgeRelease(
  object: Common,
  { own, applied, destination }: ReleaseFacts,
  view: ReadinessView,
): Finding {
  const kinds = new Map((destination ? view.judgedKinds : memberKinds(view)).map((kind) => [kind.id, kind]));
  const members = new Map<string, ReleaseMember>();
  for (const one of applied) {
    const kind = kinds.get(kindId(one));
    const member = kind
      ? { ...refTo(kind, one.name, one.namespace), ifTopLevel: false }
      : destination && mayOwnPods(one);
    if (member) members.set(idOf(member), member);
  }
  if (destination) {
    const release = { destination, members: [...members.values()], judgedByFleet: true, own };
    return { ...destinationNotVisible, release };
  }

  // Argo CD and Flux are often set up to manage themselves.
  members.delete(idOf(refOf(object)));
  const verdicts = [...members.values()].flatMap((member) => {
    const kind = kinds.get(kindId(member));
    return kind ? (view.verdict(kind, member.name, member.namespace) ?? absent(kind, member, object, view)) : [];
  });
  const judgedByFleet = verdicts.some(({ release }) => release?.judgedByFleet);
  return { ...byMembers(own, verdicts), release: { members: [...members.values()], judgedByFleet, own } };
}

/** What a CronJob runs later is no part of the release. */
function memberKinds(view: ReadinessView): Kind[] {
  return [...view.judgedKinds, ...view.ownerKinds().filter(({ id }) => id !== "CronJob.batch")];
}

/** Only the destination knows which custom kinds run pods there. */
function mayOwnPods({ group, version, kind, namespace, name }: Applied): ReleaseMember | undefined {
  if (!group.includes(".") || group.endsWith(".k8s.io") || namespace === "") return undefined;
  return { apiVersion: `${group}/${version}`, kind, namespace, name, ifTopLevel: true };
}

function absent(kind: Kind, { name, namespace }: ReleaseMember, release: Common, view: ReadinessView): Verdict {
  const hint = kubectl("describe", refOf(release));
  if (view.coverage(kind).state !== "unserved") return missing(view, kind, name, namespace, { hint });
  // Its CRD may be part of the very release.
  const message = `${absentMember.message}, and the cluster does not serve ${resourceName(kind)}`;
  return verdictOn(refTo(kind, name, namespace), { ...absentMember, message, hint });
}

const labelIndexes = new WeakMap<Kind, Map<string, (value: string) => Query>>();

/** For a release that keeps no list. Operators copy labels downwards, so what has a controller is left out. */
export function appliedWithLabels(labels: Readonly<Record<string, string>>, view: ReadinessView): Applied[] {
  const keys = Object.keys(labels);
  const valueOf = (of: typeof labels): string | undefined =>
    keys.every((key) => of[key] !== undefined) ? JSON.stringify(keys.map((key) => of[key])) : undefined;
  // Pods are many, and those that a release makes itself are hooks.
  return memberKinds(view)
    .filter(({ id }) => id !== "Pod")
    .flatMap((kind) => {
      const coverage = view.coverage(kind);
      // A Muster that is limited to namespaces is not expected to see the rest.
      if (!kind.namespaced && coverage.state === "forbidden") return [];
      if (kind.namespaced && coverage.state === "omitted" && coverage.forbidden)
        throw new UnseenError(kind, { state: "forbidden", message: coverage.forbidden });
      const basics = basicsOf(kind);
      const indexes = labelIndexes.get(kind) ?? new Map<string, (value: string) => Query>();
      labelIndexes.set(kind, indexes);
      const withValue = entry(indexes, keys.join(), () =>
        defineIndex(basics.labels, ({ metadata }) => [valueOf(metadata.labels)]),
      );
      const { group, versions } = kind;
      return view
        .list(basics.common, withValue(valueOf(labels) ?? ""))
        .filter((object) => !controllerOf(object))
        .map(({ metadata: { namespace, name } }) => ({
          group,
          version: versions[0],
          kind: kind.kind,
          namespace,
          name,
        }));
    });
}
