import {
  CircularError,
  defineKind,
  entry,
  isUnseen,
  kindId,
  MalformedError,
  rule,
  UnseenError,
} from "@muster/predicates";
import type { Identity, Kind, Resource, Rule, View } from "@muster/predicates";
import { ancestorsOf } from "./ancestry.js";
import { ifVisible } from "./evidence.js";
import { terminating, unknown } from "./findings.js";
import { resourceName } from "./hints.js";
import { basicsOf } from "./judge.js";
import type { Common, Judge, Probe, ReadinessView, System } from "./judge.js";
import { WidenedView } from "./readiness-view.js";
import { refOf, verdictOn } from "./verdict.js";
import type { Finding, Verdict } from "./verdict.js";

/** The systems' judges, joined into rules that can ask each other. */
export interface Catalog {
  /** Every kind that the rules read. */
  readonly kinds: readonly Kind[];
  /** For each kind that can be top-level, whether an object is. */
  readonly topLevel: ReadonlyMap<Kind, Rule<boolean>>;
  /** The catalog's own kind if it has one, else a new one that is judged by its conditions. */
  kindFor(resource: Resource): Kind;
  ruleFor(kind: Kind): Rule<Verdict>;
  /** Lets a rule that is no judge, such as a planner, ask for verdicts. */
  widen(view: View): ReadinessView;
}

export function createCatalog(systems: readonly System[], judgeByDefault: (kind: Kind) => Judge): Catalog {
  const judges = new Map(
    systems.flatMap((system) => system.judges.map((judge) => [judge.selection.kind, judge] as const)),
  );
  const kinds = [...new Set([...judges.keys(), ...systems.flatMap(({ reads = [] }) => reads)])];
  const known = new Map(kinds.map((kind) => [kind.id, kind]));
  const others = new Map<string, Kind>();
  const podLinks = systems.flatMap((system) => system.podLinks ?? []);
  const rules = new Map<Kind, Rule<Verdict>>();
  const probes = new Map<Probe<unknown>, Rule<unknown>>();
  const forViews = { podLinks, ruleFor, ruleOf };

  function ruleFor(kind: Kind): Rule<Verdict> {
    return entry(rules, kind, () => {
      const judge = judges.get(kind) ?? judgeByDefault(kind);
      return rule(
        judge.selection,
        (object, view) => verdictOn(refOf(object), find(judge, object, widen(view)), object.metadata.generation),
        {
          recover: (error, object) => verdictOn(refOf(object), cannotJudge(error, object)),
          groupOf: ({ group, state }) => group ?? state,
        },
      );
    });
  }

  function find(judge: Judge, object: Common, view: ReadinessView): Finding {
    const { kind } = judge.selection;
    const coverage = view.coverage(kind);
    if (isUnseen(coverage)) throw new UnseenError(kind, coverage);
    const circle = ifVisible(() => ownershipCycle(kind, object, view));
    if (circle) return circle;
    if (object.metadata.deletionTimestamp !== undefined && !judge.judgesDeletion) return terminating(object.metadata);
    return judge.find(object, view);
  }

  function ownershipCycle(own: Kind, object: Common, view: View): Finding | undefined {
    // Pods are many. A circle through one also holds an object of another kind, which reports it.
    const kindOf = (id: string): Kind | undefined =>
      id === own.id ? own : own.id === "Pod" ? undefined : known.get(id);
    const path: string[] = [];
    for (const { kind, name, uid } of ancestorsOf(object, view, kindOf)) {
      path.push(`${kind.kind}/${name}`);
      if (uid === object.metadata.uid)
        return unknown("OwnershipCycle", `controls itself: owned by ${path.join(", owned by ")}`);
    }
    return undefined;
  }

  function ruleOf<Answer>(probe: Probe<Answer>): Rule<Answer> {
    return entry(probes, probe, () =>
      rule(probe.selection, (input, view) => probe.ask(input as never, widen(view)) ?? null, {
        groupOf: (answer) => (answer === null ? "silent" : "answered"),
      }),
    ) as Rule<Answer>;
  }

  function widen(view: View): ReadinessView {
    return new WidenedView(view, forViews);
  }

  function topLevelRule(kind: Kind): Rule<boolean> {
    return rule(basicsOf(kind).common, (object, view) => {
      const above = [...ancestorsOf(object, view, (id) => known.get(id))];
      // A circle has no top, and must not vanish from the list for that.
      if (above.some(({ uid }) => uid === object.metadata.uid)) return true;
      return !above.some(
        (owner) => judges.get(owner.kind)?.topLevel === true && view.coverage(owner.kind).state !== "omitted",
      );
    });
  }

  // A cache must know all selections before it starts, so no rule of a known kind may wait for its first use.
  for (const kind of kinds) ruleFor(kind);
  const topLevel = new Map<Kind, Rule<boolean>>();
  for (const [kind, judge] of judges) {
    if (judge.topLevel) topLevel.set(kind, orMalformed(judge.topLevel === true ? topLevelRule(kind) : judge.topLevel));
  }

  return {
    kinds,
    topLevel,
    ruleFor,
    widen,
    kindFor(resource) {
      const id = kindId(resource);
      const kind =
        known.get(id) ??
        entry(others, `${id} ${resource.versions.join()} ${resource.plural} ${String(resource.namespaced)}`, () =>
          defineKind(resource),
        );
      ruleFor(kind);
      return kind;
    },
  };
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

const unseenReasons = { syncing: "NotSynced", forbidden: "Forbidden", unreachable: "ClusterUnreachable" } as const;

function cannotJudge(error: unknown, object: Identity): Finding {
  if (error instanceof UnseenError) {
    const { kind, coverage } = error;
    const hint = {
      kubectl: coverage.state === "forbidden" ? ["auth", "can-i", "watch", resourceName(kind), "-A"] : ["cluster-info"],
    };
    // When the whole cluster is cut off, which kind was missed first is of no interest.
    return unknown(unseenReasons[coverage.state], coverage.state === "unreachable" ? coverage.message : error.message, {
      hint,
    });
  }
  if (error instanceof MalformedError) {
    return unknown("Malformed", error.object.metadata.uid === object.metadata.uid ? error.problem : error.message);
  }
  if (error instanceof CircularError) return unknown("CircularDependency", error.message);
  return unknown("RuleFailed", `Muster's rule failed: ${String(error)}`, {
    hint: { advice: "Report this as a bug in Muster" },
  });
}
