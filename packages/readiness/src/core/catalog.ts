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
import type { Identity, Kind, Resource, Rule, Selection, View } from "@muster/predicates";
import { ancestorsOf, mostOwners } from "./ancestry.js";
import { ifVisible } from "./evidence.js";
import { terminating, unknown } from "./findings.js";
import { resourceName } from "./hints.js";
import type { Hooks } from "./hooks.js";
import { basicsOf } from "./judge.js";
import type { Common, Judge, Probe, ReadinessView } from "./judge.js";
import { mentionsInError, type Answered } from "./mentions.js";
import { VerdictView } from "./readiness-view.js";
import { withMentionsInAnswer, withSources } from "./source-view.js";
import { hooksOf } from "./system.js";
import type { System } from "./system.js";
import { compareText } from "./text.js";
import { refOf, verdictOn } from "./verdict.js";
import type { Finding, Verdict } from "./verdict.js";

/** The systems' judges, joined into rules that can ask each other. */
export interface Catalog {
  /** Every kind that the rules read. */
  readonly kinds: readonly Kind[];
  readonly hooks: Hooks;
  /** The fields of a kind that the rules read, and so all that a cache need keep. */
  selectionsOf(kind: Kind): readonly Selection<unknown>[];
  /** Whether a role may lack the kind. */
  isOptional(kind: Kind): boolean;
  /** For each kind that can be top-level, whether an object is. */
  readonly topLevel: ReadonlyMap<Kind, Rule<boolean>>;
  /** The catalog's own kind if it has one, else a new one that is judged by its conditions. */
  kindFor(resource: Resource): Kind;
  ruleFor(kind: Kind): Rule<Verdict>;
  /** Lets a rule that is no judge, such as a planner, ask for verdicts. */
  withVerdicts(view: View): ReadinessView;
}

/** What holds for every kind, and needs Kubernetes' own kinds to say. */
export interface Defaults {
  readonly judgeByDefault: (kind: Kind) => Judge;
  readonly heldToPods: (owner: Common, finding: Finding, view: ReadinessView) => Finding;
}

export function createCatalog(systems: readonly System[], { judgeByDefault, heldToPods }: Defaults): Catalog {
  const judges = judgesOf(systems);
  const declared = systems.flatMap(({ selections }) => selections);
  const kinds = [...new Set([...judges.keys(), ...declared.map(({ kind }) => kind)])];
  const optional = new Set(systems.flatMap(({ optionalKinds }) => optionalKinds));
  const known = new Map(kinds.map((kind) => [kind.id, kind]));
  const others = new Map<string, Kind>();
  const hooks = hooksOf(systems);
  const rules = new Map<Kind, Rule<Verdict>>();
  const probes = new Map<Probe<unknown>, Rule<unknown>>();
  const workloadKinds = [...judges]
    .flatMap(([kind, { topLevel, judgesPods }]) => ((topLevel ?? judgesPods) ? [kind] : []))
    .sort((a, b) => compareText(a.id, b.id));
  const forViews = { hooks, workloadKinds, ruleFor, ruleOf };

  function ruleFor(kind: Kind): Rule<Verdict> {
    return entry(rules, kind, () => {
      const judge = judges.get(kind) ?? judgeByDefault(kind);
      return rule(
        judge.selection,
        (object, plain) => {
          const { view, sources } = withSources(plain, object);
          const finding = find(judge, object, withVerdicts(view));
          return verdictOn(refOf(object), sources?.annotate(finding) ?? finding, object.metadata.generation);
        },
        {
          recover: (error, object) =>
            verdictOn(refOf(object), { ...cannotJudge(error, object), ...mentionsInError(error, object) }),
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
    const own = judge.find(object, view);
    const finding = judge.topLevel && !judge.judgesPods ? heldToPods(object, own, view) : own;
    return (kind.id !== "Pod" && heldBack(object, finding, view)) || finding;
  }

  function heldBack(owner: Common, finding: Finding, view: ReadinessView): Finding | undefined {
    if (finding.blockers?.length || (finding.state !== "progressing" && finding.state !== "suspended"))
      return undefined;
    for (const link of hooks.ownerLinks) {
      const linked = ifVisible(() => link(owner, finding, view));
      if (linked) return { ...finding, ...linked };
    }
    return undefined;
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
    if (path.length <= mostOwners) return undefined;
    const advice = "Correct metadata.ownerReferences: they form a very long chain, or a circle";
    return unknown("TooManyOwners", `has more than ${mostOwners} owners above it`, { hint: { advice } });
  }

  function ruleOf<Answer>(probe: Probe<Answer>): Rule<Answered<Answer> | null> {
    return entry(probes, probe, () =>
      withMentionsInAnswer(
        rule(probe.selection, (input, view) => probe.ask(input as never, withVerdicts(view)) ?? null, {
          groupOf: (answer) => (answer === null ? "silent" : "answered"),
        }),
      ),
    ) as Rule<Answered<Answer> | null>;
  }

  function withVerdicts(view: View): ReadinessView {
    return new VerdictView(view, forViews);
  }

  function topLevelRule(kind: Kind): Rule<boolean> {
    return rule(basicsOf(kind).common, (object, view) => {
      const above = [...ancestorsOf(object, view, (id) => known.get(id))];
      // A circle has no top, and must not vanish from the list for that.
      if (above.length > mostOwners || above.some(({ uid }) => uid === object.metadata.uid)) return true;
      return !above.some(
        (owner) => judges.get(owner.kind)?.topLevel === true && view.coverage(owner.kind).state !== "omitted",
      );
    });
  }

  const topLevel = new Map<Kind, Rule<boolean>>();
  for (const [kind, judge] of judges) {
    if (judge.topLevel) topLevel.set(kind, orMalformed(judge.topLevel === true ? topLevelRule(kind) : judge.topLevel));
  }

  return {
    kinds,
    hooks,
    topLevel,
    selectionsOf(kind) {
      const { common, labels } = basicsOf(kind);
      return [...new Set([ruleFor(kind).selection, common, labels, ...declared.filter((one) => one.kind === kind)])];
    },
    isOptional: (kind) => optional.has(kind),
    ruleFor,
    withVerdicts,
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

function judgesOf(systems: readonly System[]): Map<Kind, Judge> {
  const names = new Set<string>();
  const judgedBy = new Map<string, string>();
  const judges = new Map<Kind, Judge>();
  for (const { name, judges: own } of systems) {
    if (names.has(name)) throw new Error(`Two systems are called ${name}`);
    names.add(name);
    for (const judge of own) {
      const { kind } = judge.selection;
      const rival = judgedBy.get(kind.id);
      if (rival !== undefined) throw new Error(`${kind.id} has two judges, in the systems ${rival} and ${name}`);
      judgedBy.set(kind.id, name);
      judges.set(kind, judge);
    }
  }
  return judges;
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
  if (error instanceof Error && error.name === "PluginError") {
    return unknown("RuleFailed", error.message, { hint: { advice: "Report this as a bug in that plug-in" } });
  }
  return unknown("RuleFailed", `Muster's rule failed: ${String(error)}`, {
    hint: { advice: "Report this as a bug in Muster" },
  });
}
