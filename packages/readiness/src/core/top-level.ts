// Which objects are rows of `muster status`: those of top-level kinds, and the topmost owner of any GPU pod.
import { entry, kindId, MalformedError, rule } from "@muster/predicates";
import type { Kind, Rule, View } from "@muster/predicates";
import { ancestorsOf, mostOwners, ownerAt } from "./ancestry.js";
import { ifVisible, unlessForbidden } from "./evidence.js";
import { basicsOf, controllerOf } from "./judge.js";
import type { Ancestor, Common, Judge, OwnerReference } from "./judge.js";
import type { Verdict } from "./verdict.js";

interface Parts {
  readonly judges: ReadonlyMap<Kind, Judge>;
  /** The kinds that run pods, and Pod itself. */
  readonly podKinds: readonly Kind[];
  readonly kindOf: (id: string, view: View) => Kind | undefined;
  readonly verdictRule: (kind: Kind) => Rule<Verdict>;
}

/** Returns, for any kind that runs pods or that no system knows, the rule that says whether an object is top-level. */
export function topLevelRules({ judges, podKinds, kindOf, verdictRule }: Parts): (kind: Kind) => Rule<boolean> {
  const gpuRules = new Map<Kind, Rule<boolean>>();
  const rules = new Map<Kind, Rule<boolean>>();
  const isAlwaysListed = (kind: Kind, view: View): boolean =>
    judges.get(kind)?.topLevel === true && view.coverage(kind).state !== "omitted";
  const above = (object: Common, view: View): Ancestor[] => [...ancestorsOf(object, view, (id) => kindOf(id, view))];

  function onGpus(kind: Kind): Rule<boolean> {
    return entry(gpuRules, kind, () => {
      const own = judges.get(kind)?.onGpus;
      return rule(
        basicsOf(kind).common,
        (object, view) => {
          const { name } = object.metadata;
          if (judges.has(kind) && view.coverage(kind).state !== "omitted") {
            return (own ? view.result(own, name) : view.result(verdictRule(kind), name)?.serving?.onGpus) ?? false;
          }
          if (hasNoTop(object, above(object, view))) return false;
          return [...podKinds, ...view.ownerKinds()].some((child) =>
            unlessForbidden(() => view.owned(onGpus(child)).count("true") > 0),
          );
        },
        { groupOf: String },
      );
    });
  }

  /** Whether its controller, or one above that, will be listed in its place. */
  function hasOwnerOfPods(object: Common, view: View): boolean {
    const { apiVersion = "", kind: kindName = "", name, uid }: Partial<OwnerReference> = controllerOf(object) ?? {};
    const kind = kindOf(kindId({ apiVersion, kind: kindName }), view);
    if (!kind) return false;
    if (!view.ownerKinds().includes(kind)) return podKinds.includes(kind);
    const coverage = view.coverage(kind);
    // Nothing above would be listed, and a workload must not vanish for that.
    if (ifVisible(() => isBelowNoTop(object, view))) return false;
    // Watches are not ordered, so where all are seen an owner that is not found is about to be, or its child to go.
    if (coverage.state === "synced" && !coverage.partial) return true;
    return view.get(basicsOf(kind).common, name)?.metadata.uid === uid;
  }

  function isBelowNoTop(object: Common, view: View): boolean {
    const [controller] = above(object, view);
    const owner = controller && ownerAt(controller, view);
    return owner !== undefined && hasNoTop(owner, above(owner, view));
  }

  /** Where a chain of owners has no top, the one that holds the GPU pods is listed, and says what is wrong. */
  function standsInForTop(object: Common, view: View): boolean {
    if (!hasNoTop(object, above(object, view))) return false;
    return podKinds.some((child) => child.id === "Pod" && view.owned(onGpus(child)).count("true") > 0);
  }

  /** A pod or a workload such as a Job, which may have made it, does not look at children of unknown kinds. */
  function isOverlooked(object: Common, view: View): boolean {
    const owners = above(object, view);
    const [controller] = owners;
    if (!controller || !podKinds.includes(controller.kind)) return false;
    return !owners.some(({ kind }) => judges.get(kind)?.topLevel);
  }

  function isTopLevel(kind: Kind, object: Common, view: View): boolean {
    const holdsGpus = (): boolean => view.result(onGpus(kind), object.metadata.name) ?? false;
    if (!judges.has(kind) && ifVisible(() => standsInForTop(object, view))) return true;
    if (!judges.has(kind) && ifVisible(() => isOverlooked(object, view))) return holdsGpus();
    if (!isAlwaysListed(kind, view)) return !hasOwnerOfPods(object, view) && holdsGpus();
    const owners = above(object, view);
    // A circle has no top, and must not vanish from the list for that.
    if (hasNoTop(object, owners)) return true;
    if (owners.some((owner) => isAlwaysListed(owner.kind, view))) return false;
    // Beside an owner that cannot be read it stays listed, so that a narrow role loses no row.
    const [controller] = owners;
    const isReadable =
      controller && view.ownerKinds().includes(controller.kind) && view.coverage(controller.kind).state === "synced";
    return !(isReadable && hasOwnerOfPods(object, view) && holdsGpus());
  }

  return (kind) =>
    entry(rules, kind, () => {
      const own = judges.get(kind)?.topLevel;
      return orMalformed(
        typeof own === "object" ? own : rule(basicsOf(kind).common, (object, view) => isTopLevel(kind, object, view)),
      );
    });
}

function hasNoTop({ metadata }: Common, owners: readonly { uid: string }[]): boolean {
  return owners.length > mostOwners || owners.some(({ uid }) => uid === metadata.uid);
}

/** An object that is too malformed to tell is better listed than hidden. */
function orMalformed(isTopLevel: Rule<boolean>): Rule<boolean> {
  return {
    ...isTopLevel,
    run(object, view) {
      try {
        return isTopLevel.run(object, view);
      } catch (error) {
        if (error instanceof MalformedError) return true;
        throw error;
      }
    },
  };
}
