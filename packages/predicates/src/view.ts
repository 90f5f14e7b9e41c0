import { keyOf } from "./object.js";
import type { Identity, KubeObject } from "./object.js";
import { controlledBy, everywhere } from "./query.js";
import type { Query } from "./query.js";
import type { Rule, Tally } from "./rule.js";
import type { Kind, Selection } from "./selection.js";

/** How much is known of a kind. */
export type Coverage =
  | { readonly state: "synced" }
  /** The cluster lacks the kind, so there are no such objects. */
  | { readonly state: "unserved" }
  /** The input leaves the kind out. Look-ups find nothing, but that proves no absence. */
  | { readonly state: "omitted" }
  /** Look-ups throw an `UnseenError`: "cannot see" must never read as "absent". */
  | { readonly state: "syncing" | "forbidden" | "unreachable"; readonly message: string };

export type Unseen = Extract<Coverage, { message: string }>;

export function isUnseen(coverage: Coverage): coverage is Unseen {
  return "message" in coverage;
}

export class UnseenError extends Error {
  override readonly name = "UnseenError";
  readonly kind: Kind;
  readonly state: Unseen["state"];

  constructor(kind: Kind, { state, message }: Unseen) {
    super(`cannot see ${kind.plural}: ${message}`);
    this.kind = kind;
    this.state = state;
  }
}

/**
 * A rule's only way to other objects and to the clock. Every look-up is recorded, also one that finds nothing,
 * so that a change can wake exactly the rules that looked. A namespace defaults to that of the rule's object.
 */
export interface View {
  get<Input>(selection: Selection<Input>, name: string | undefined, namespace?: string): Input | undefined;
  /** Ordered by namespace and name. Without a query, the whole cluster's. */
  list<Input>(selection: Selection<Input>, where?: Query): Input[];
  /** Another rule's result, or undefined if there is no such object. */
  result<Result>(rule: Rule<Result>, name: string | undefined, namespace?: string): Result | undefined;
  tally<Result>(rule: Rule<Result>, where: Query): Tally<Result>;
  /** The tally of the objects that this rule's object controls. */
  owned<Result>(rule: Rule<Result>): Tally<Result>;
  coverage(kind: Kind): Coverage;
  /** Whether `ms` have gone by since the timestamp. If not, the rule runs again when they have. */
  passed(since: string | undefined, ms: number): boolean;
}

/** What stands behind a view. Each call is one look-up: to implement this is to record them. */
export interface Recorder {
  coverage(kind: Kind): Coverage;
  object(selection: Selection<unknown>, key: string): KubeObject | undefined;
  /** Ordered by key. */
  objects(selection: Selection<unknown>, where: Query): readonly KubeObject[];
  result<Result>(rule: Rule<Result>, key: string): Result | undefined;
  tally<Result>(rule: Rule<Result>, where: Query): Tally<Result>;
  reached(epochMs: number): boolean;
}

export function createView(recorder: Recorder, subject: Identity): View {
  return new RecordingView(recorder, subject);
}

class RecordingView implements View {
  readonly #recorder: Recorder;
  readonly #subject: Identity;

  constructor(recorder: Recorder, subject: Identity) {
    this.#recorder = recorder;
    this.#subject = subject;
  }

  get<Input>(selection: Selection<Input>, name: string | undefined, namespace?: string): Input | undefined {
    if (name === undefined) return undefined;
    this.#insistOnSight(selection.kind);
    const object = this.#recorder.object(selection, this.#key(selection.kind, name, namespace));
    return object && selection.project(object);
  }

  list<Input>(selection: Selection<Input>, where: Query = everywhere): Input[] {
    this.#insistOnSight(selection.kind);
    return this.#recorder.objects(selection, where).map(selection.project);
  }

  result<Result>(rule: Rule<Result>, name: string | undefined, namespace?: string): Result | undefined {
    if (name === undefined) return undefined;
    this.#insistOnSight(rule.selection.kind);
    return this.#recorder.result(rule, this.#key(rule.selection.kind, name, namespace));
  }

  tally<Result>(rule: Rule<Result>, where: Query): Tally<Result> {
    this.#insistOnSight(rule.selection.kind);
    return this.#recorder.tally(rule, where);
  }

  owned<Result>(rule: Rule<Result>): Tally<Result> {
    return this.tally(rule, controlledBy(this.#subject));
  }

  coverage(kind: Kind): Coverage {
    return this.#recorder.coverage(kind);
  }

  passed(since: string | undefined, ms: number): boolean {
    const due = Date.parse(since ?? "") + ms;
    return !Number.isNaN(due) && this.#recorder.reached(due);
  }

  #insistOnSight(kind: Kind): void {
    const coverage = this.coverage(kind);
    if (isUnseen(coverage)) throw new UnseenError(kind, coverage);
  }

  #key(kind: Kind, name: string, namespace = this.#subject.metadata.namespace): string {
    return keyOf({ namespace: kind.namespaced ? namespace : "", name });
  }
}
