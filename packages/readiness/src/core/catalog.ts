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
import type {
  Identity,
  Kind,
  KubeObject,
  Resource,
  Rule,
  Selection,
  SharedWork,
  Shortcut,
  View,
} from "@muster/predicates";
import { ancestorsOf, mostOwners } from "./ancestry.js";
import { ifVisible } from "./evidence.js";
import { terminating, unknown } from "./findings.js";
import { resourceName } from "./hints.js";
import type { Hooks } from "./hooks.js";
import { basicsOf, controllerOf } from "./judge.js";
import type { Common, Judge, Probe, ReadinessView } from "./judge.js";
import { mentionsInError, type Answered } from "./mentions.js";
import { controllerStub } from "./owners.js";
import { VerdictView } from "./readiness-view.js";
import { withMentionsInAnswer, withSources } from "./source-view.js";
import { hooksOf, judgesOf, onDemandKindsOf } from "./system.js";
import type { System } from "./system.js";
import { compareText } from "./text.js";
import { topLevelRules } from "./top-level.js";
import { refOf, tallyGroupOf, verdictOn } from "./verdict.js";
import type { Finding, Verdict } from "./verdict.js";

/** The systems' judges, joined into rules that can ask each other. */
export interface Catalog {
  /** Every kind that the rules read. */
  readonly kinds: readonly Kind[];
  /** Those of them that are watched, all together, only while somebody asks about one. */
  readonly onDemandKinds: readonly Kind[];
  readonly hooks: Hooks;
  /** The keys of the labels that statuses carry. */
  readonly statusLabels?: readonly string[];
  /** The fields of a kind that the rules read, and so all that a cache need keep. */
  selectionsOf(kind: Kind): readonly Selection<unknown>[];
  /** Whether a role may lack the kind. */
  isOptional(kind: Kind): boolean;
  /** Whether a system judges it. Others are judged by their conditions and pods, even if a system reads them. */
  isJudged(kind: Kind): boolean;
  /** Whether its judge is a user's, which may read any field. */
  isReplaced(kind: Kind): boolean;
  /** For each kind that can be top-level, whether an object is. */
  readonly topLevel: ReadonlyMap<Kind, Rule<boolean>>;
  /** The same for a kind that turned up as an owner. */
  topLevelRule(kind: Kind): Rule<boolean>;
  /** True for most children, and much cheaper to ask than their rule. */
  isNeverTopLevel(kind: Kind, object: KubeObject): boolean;
  /** Pod, and the kinds that run pods. Their owners are followed. */
  readonly podKinds: readonly Kind[];
  /** The catalog's own kind if it has one, else a new one that is judged by its conditions. */
  kindFor(resource: Resource): Kind;
  ruleFor(kind: Kind): Rule<Verdict>;
  /** Lets a rule that is no judge, such as a planner, ask for verdicts. */
  withVerdicts(view: View): ReadinessView;
}

/** What holds for every kind, and needs Kubernetes' own kinds to say. */
export interface Defaults {
  readonly judgeByDefault: (kind: Kind) => Judge;
  readonly judgeUnread: (kind: Kind, owner: Common, view: ReadinessView) => Finding;
  readonly heldToPods: (owner: Common, finding: Finding, view: ReadinessView) => Finding;
}

export function createCatalog(
  systems: readonly System[],
  { judgeByDefault, judgeUnread, heldToPods }: Defaults,
): Catalog {
  const judges = judgesOf(systems);
  const declared = systems.flatMap(({ selections }) => selections);
  // Whoever wrote a rule for a kind expects to be told if it cannot be read.
  const optional = new Set(
    systems.flatMap(({ optionalKinds }) => optionalKinds).filter((kind) => !judges.get(kind)?.replaces),
  );
  // Those that a release adds come last, so that a name such as `job` keeps its meaning.
  const kinds = [...new Set([...judges.keys(), ...declared.map(({ kind }) => kind)])].sort(
    (a, b) => Number(optional.has(a)) - Number(optional.has(b)),
  );
  const known = new Map(kinds.map((kind) => [kind.id, kind]));
  const onDemandKinds = onDemandKindsOf(systems, judges);
  const others = new Map<string, Kind>();
  const hooks = hooksOf(systems);
  const rules = new Map<Kind, Rule<Verdict>>();
  const probes = new Map<Probe<unknown>, Rule<unknown>>();
  const shared = new Map<unknown, SharedWork<unknown>>();
  const workloadKinds = [...judges]
    .flatMap(([kind, { topLevel, judgesPods }]) => ((topLevel ?? judgesPods) ? [kind] : []))
    .sort((a, b) => compareText(a.id, b.id));
  const podKinds = [...kinds.filter(({ id }) => id === "Pod"), ...workloadKinds];
  const podKindIds = new Set(podKinds.map(({ id }) => id));
  const forViews = { hooks, workloadKinds, judgedKinds: [...judges.keys()], kindOf, ruleFor, ruleOf, sharedOf };

  function ruleFor(kind: Kind): Rule<Verdict> {
    return entry(rules, kind, () => {
      const judge = judges.get(kind) ?? judgeByDefault(kind);
      const judging = rule(
        judge.selection,
        (object, plain) => {
          const { view, sources } = withSources(plain, object);
          const finding = find(judge, object, withVerdicts(view));
          return verdictOn(refOf(object), sources?.annotate(finding) ?? finding, object.metadata.generation);
        },
        {
          recover: (error, object) =>
            verdictOn(refOf(object), { ...cannotJudge(error, object), ...mentionsInError(error, object) }),
          groupOf: tallyGroupOf,
        },
      );
      return { ...judging, shortcut: shortcutOf(judge) };
    });
  }

  function shortcutOf({ selection, whileHealthy }: Judge): Shortcut | undefined {
    const { health, kind } = selection.kind;
    if (!health || !whileHealthy) return undefined;
    return {
      group: whileHealthy.group,
      holds: sharedOf(whileHealthy.holds),
      keyOf(object) {
        const input = health.test(object) ? ifVisible(() => selection.project(object)) : undefined;
        // One that is controlled by its own kind may be in a circle.
        return input && controllerOf(input)?.kind !== kind ? whileHealthy.keyOf(input as never) : undefined;
      },
    };
  }

  function find(judge: Judge, object: Common, view: ReadinessView): Finding {
    const { kind } = judge.selection;
    const coverage = view.coverage(kind);
    if (isUnseen(coverage)) throw new UnseenError(kind, coverage);
    // Nothing of a kind that was left out is in the cache, but for owners that their children name.
    if (coverage.state === "omitted") return judgeUnread(kind, object, view);
    const circle = ifVisible(() => ownershipCycle(kind, object, view));
    if (circle) return circle;
    if (object.metadata.deletionTimestamp !== undefined && !judge.judgesDeletion) return terminating(object.metadata);
    const own = judge.find(object, view);
    const finding = judge.topLevel && !judge.judgesPods ? heldToPods(object, own, view) : own;
    return kind.id === "Pod" ? finding : (heldBack(object, finding, view) ?? finding);
  }

  function heldBack(owner: Common, finding: Finding, view: ReadinessView): Finding | undefined {
    const { state, blockers = [] } = finding;
    const waits = state === "progressing" || state === "suspended";
    if (!waits || finding.atFault || !blockers.every((child) => child.state === "suspended")) return undefined;
    for (const link of hooks.ownerLinks) {
      const linked = ifVisible(() => link(owner, finding, view));
      if (linked) return { ...finding, ...linked };
    }
    return undefined;
  }

  function kindOf(id: string, view: View): Kind | undefined {
    const own = known.get(id);
    if (own) return onDemandKinds.includes(own) ? undefined : own;
    return view.ownerKinds().find((kind) => kind.id === id);
  }

  function ownershipCycle(own: Kind, object: Common, view: View): Finding | undefined {
    // Pods are many. A circle through one also holds an object of another kind, which reports it.
    const within = (id: string): Kind | undefined =>
      id === own.id ? own : own.id === "Pod" ? undefined : kindOf(id, view);
    const path: string[] = [];
    for (const { kind, name, uid } of ancestorsOf(object, view, within)) {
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

  function sharedOf<Result>(work: (key: string, view: ReadinessView) => Result): SharedWork<Result> {
    return entry(shared, work, () => (key, view) => work(key, withVerdicts(view))) as SharedWork<Result>;
  }

  function withVerdicts(view: View): ReadinessView {
    return new VerdictView(view, forViews);
  }

  const topLevelRule = topLevelRules({ judges, podKinds, kindOf, verdictRule: ruleFor });
  const listable = [...judges.keys()].filter((kind) => workloadKinds.includes(kind));

  return {
    kinds,
    onDemandKinds,
    podKinds,
    topLevelRule,
    isNeverTopLevel(kind, object) {
      const owner = controllerStub(object);
      return judges.has(kind) && !judges.get(kind)?.topLevel && owner !== undefined && podKindIds.has(kindId(owner));
    },
    hooks,
    topLevel: new Map(listable.map((kind) => [kind, topLevelRule(kind)])),
    selectionsOf(kind) {
      const { common, labels } = basicsOf(kind);
      return [...new Set([ruleFor(kind).selection, common, labels, ...declared.filter((one) => one.kind === kind)])];
    },
    isJudged: (kind) => judges.has(kind),
    isReplaced: (kind) => judges.get(kind)?.replaces === true,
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
