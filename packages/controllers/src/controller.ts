import { everywhere, identityOf, isUnseen, MalformedError, messageOf, rule, UnseenError } from "@muster/predicates";
import type { Identity, Kind, Query, Resource, Rule, Selection, View } from "@muster/predicates";
import type { Catalog, Reads } from "@muster/readiness";
import { mentionsInError, selectionsIn, withSources } from "@muster/readiness/rules";
import type { Permission } from "./permission.js";
import type { Plan } from "./plan.js";
import type { Settings } from "./settings.js";

/** Plans for each object of one kind, its subjects. */
export interface Planner {
  readonly rule: Rule<Plan>;
  readonly subjects: Query;
  /** How long to gather changes to other objects before planning again. A change to the subject is planned for at once. */
  readonly batchMs: number;
}

/** Pure: it only says what should change. One executor makes the changes of all controllers. */
export interface ControllerParts {
  readonly planners: readonly Planner[];
  /**
   * All that its planners look up through the view, which must include each kind that they change. Only these fields,
   * and the planners' own, are cached for it. A kind that no system reads is watched only while the controller is in use.
   */
  readonly reads?: Reads;
  /** Kinds that it does not watch, but may get single objects of with `view.live`. */
  readonly fetches?: readonly Resource[];
  /** What its changes need, for `muster rbac`. */
  readonly writes: readonly Permission[];
}

/** What differs from cluster to cluster. */
export interface ControllerContext {
  readonly settings: Settings;
  /** The cluster's rules, for a planner that asks for verdicts. */
  readonly catalog: Catalog;
}

/** A controller as it is set up for one cluster. */
export interface Controller extends Required<Omit<ControllerParts, "reads">> {
  readonly selections: readonly Selection<unknown>[];
  /** Those of its selections. */
  readonly kinds: readonly Kind[];
}

export interface ControllerDefinition {
  /** In lower case, as `manage` and `muster plan` name it. */
  readonly name: string;
  readonly create: (context: ControllerContext) => Controller;
}

/** Give the parts themselves, or a `create` that makes them for each cluster. */
export function defineController(
  definition: { readonly name: string } & (
    ControllerParts | { readonly create: (context: ControllerContext) => ControllerParts }
  ),
): ControllerDefinition {
  const { name } = definition;
  if (!/^[a-z][a-z0-9-]*$/.test(name)) {
    throw new TypeError(`A controller's name has lower-case letters, digits and dashes: ${JSON.stringify(name)}`);
  }
  return {
    name,
    create(context) {
      const parts = "create" in definition ? definition.create(context) : definition;
      const { planners, reads = [], fetches = [], writes } = parts;
      const selections = selectionsIn([planners.map(({ rule, subjects }) => [rule, subjects]), reads]);
      return { planners, fetches, writes, selections, kinds: [...new Set(selections.map(({ kind }) => kind))] };
    },
  };
}

/** If a kind that it looks at is unreadable, or an object is malformed, the plan is a note that says so and nothing else. */
export function planner<Input>(
  selection: Selection<Input>,
  plan: (subject: Input, view: View) => Plan,
  { subjects = everywhere, batchMs = 0 }: Partial<Omit<Planner, "rule">> = {},
): Planner {
  function planIfSeen(subject: Input, view: View): Plan {
    const coverage = view.coverage(selection.kind);
    if (isUnseen(coverage)) throw new UnseenError(selection.kind, coverage);
    return plan(subject, view);
  }
  return { subjects, batchMs, rule: withMentions(rule(selection, planIfSeen, { recover: cannotPlan })) };
}

function withMentions(planning: Rule<Plan>): Rule<Plan> {
  return {
    ...planning,
    run(object, plain) {
      const { view, sources } = withSources(plain, identityOf(object));
      const plan = planning.run(object, view);
      const texts = (): (string | undefined)[] => [
        ...plan.notes.map(({ message }) => message),
        ...plan.changes.flatMap(({ summary, held }) => [summary, held]),
      ];
      const mentions = sources?.mentionsIn(
        texts,
        [plan, ...plan.notes].flatMap(({ mentions = [] }) => mentions),
      );
      return mentions ? { ...plan, mentions } : plan;
    },
  };
}

function cannotPlan(error: unknown, subject: Identity): Plan {
  const reason =
    error instanceof UnseenError ? "CannotSee" : error instanceof MalformedError ? "Malformed" : "PlannerFailed";
  return {
    changes: [],
    notes: [{ reason, message: messageOf(error) }],
    ...mentionsInError(error, subject),
  };
}
