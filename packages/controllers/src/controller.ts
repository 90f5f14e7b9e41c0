import { everywhere, isUnseen, MalformedError, rule, UnseenError } from "@muster/predicates";
import type { Kind, Query, Resource, Rule, Selection, View } from "@muster/predicates";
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
export interface Controller {
  readonly planners: readonly Planner[];
  /** The kinds that it reads or writes beyond those of the readiness rules. They are followed only while it is in use. */
  readonly reads: readonly Kind[];
  /** Kinds that it does not follow, but may get single objects of with `view.live`. */
  readonly fetches?: readonly Resource[];
  /** What its changes need, for `muster rbac`. Tests fail on any plan that goes beyond this. */
  readonly writes: readonly Permission[];
}

/** Called once per cluster. Selections of shared kinds must be made before that, when the module loads. */
export type ControllerFactory = (settings: Settings) => Controller;

/** If a kind that it looks at is out of sight, or an object is malformed, the plan is a note that says so and nothing else. */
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
  return { subjects, batchMs, rule: rule(selection, planIfSeen, { recover: cannotPlan }) };
}

function cannotPlan(error: unknown): Plan {
  const reason =
    error instanceof UnseenError ? "CannotSee" : error instanceof MalformedError ? "Malformed" : "PlannerFailed";
  return { changes: [], notes: [{ reason, message: error instanceof Error ? error.message : String(error) }] };
}
