import { keyOf } from "./object.js";
import type { Address, Identity, KubeObject } from "./object.js";
import { controlledBy, everywhere } from "./query.js";
import type { Query } from "./query.js";
import type { Kind, Selection } from "./selection.js";

/** A pure function of one object and of whatever it looks up through the view. */
export interface Rule<Result> {
  readonly selection: Selection<unknown>;
  run(object: KubeObject, view: View): Result;
  groupOf(result: Result): string;
  /** @internal */
  readonly shortcut?: Shortcut | undefined;
}

/**
 * Lets a tally count most objects without running their rule, or keeping a result for them. It must agree with the rule.
 * @internal
 */
export interface Shortcut {
  readonly group: string;
  /** What else decides whether the object is in that group, such as its node's name. It reads the rule's selection. */
  keyOf(object: KubeObject): string | undefined;
  /** Whether the objects with this key are in the group. If not, and for those without a key, the rule is run. */
  readonly holds: SharedWork<boolean>;
}

/** A rule's results over many objects. Counting costs the same however many there are. */
export interface Tally<Result> {
  readonly size: number;
  count(group: string): number;
  /** The results in the groups that pass the test, or in all, ordered by namespace and name. */
  results(inGroup?: (group: string) => boolean): Result[];
}

/** A pure function of a text and of whatever it looks up. Its view has no namespace. Declare it once, at the top level. */
export type SharedWork<Result> = (key: string, view: View) => Result;

/**
 * The subject of look-ups that are about no object.
 * @internal
 */
export const nobody: Identity = { apiVersion: "", kind: "", metadata: { name: "", namespace: "", uid: "" } };

/** How much is known of a kind. */
export type Coverage =
  /**
   * `version` is the one that the objects are read in, where that is known. With `namespaces`, only those are seen.
   * With `partial`, somebody picked the objects, and may have left others out.
   */
  | {
      readonly state: "synced";
      readonly version?: string;
      readonly namespaces?: readonly string[];
      readonly partial?: boolean;
    }
  /** The cluster lacks the kind, so there are no such objects. */
  | { readonly state: "unserved" }
  /** The input leaves the kind out, or a role that may do so does. Look-ups find nothing, but that proves no absence. */
  | { readonly state: "omitted"; readonly forbidden?: string }
  /** Look-ups throw an `UnseenError`: "cannot see" must never read as "absent". */
  | { readonly state: "syncing" | "forbidden" | "unreachable"; readonly message: string };

export type Unseen = Extract<Coverage, { message: string }>;

export function isUnseen(coverage: Coverage): coverage is Unseen {
  return "message" in coverage;
}

/** Whether an index that finds nothing proves that there is nothing in any namespace. */
export function isComplete(coverage: Coverage): boolean {
  return coverage.state === "synced" && !coverage.namespaces;
}

/** @internal */
export function limitedTo(namespaces: readonly string[]): string {
  return `Muster is limited to ${namespaces.length === 1 ? "namespace" : "the namespaces"} ${namespaces.join(", ")}`;
}

export class UnseenError extends Error {
  override readonly name = "UnseenError";
  readonly kind: Kind;
  readonly coverage: Unseen;

  constructor(kind: Kind, coverage: Unseen) {
    super(`cannot see ${kind.plural}: ${coverage.message}`);
    this.kind = kind;
    this.coverage = coverage;
  }
}

/** The outcome of reading past the cache. Only `absent` proves that there is no such object. */
export type LiveRead =
  | { readonly state: "found"; readonly object: KubeObject }
  | { readonly state: "absent" }
  /** The rule runs again once the answer is there. */
  | { readonly state: "pending" }
  /** It is tried again, with back-off. */
  | { readonly state: "failed"; readonly message: string };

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
  /** For a question that many objects have in common. It is worked out once for each key, however many rules ask. */
  shared<Result>(work: SharedWork<Result>, key: string): Result;
  coverage(kind: Kind): Coverage;
  /** The kinds that nobody declared, and that are followed because they turned up as owners. */
  ownerKinds(): readonly Kind[];
  /** Whether `ms` have gone by since the timestamp. If not, the rule runs again when they have. */
  passed(since: string | undefined, ms: number): boolean;
  /**
   * The whole object from the API server: for what is too big or too secret to cache, or to confirm an absence.
   * The rule runs again when the object changes. Watches are not ordered among themselves, so pass `asOf` if the answer
   * must be newer than something else that the rule saw: no answer is given that was read under another `asOf`.
   */
  live(kind: Kind, address: Address, asOf?: string): LiveRead;
  /**
   * Why the change that is wanted of this object keeps failing, for a planner to report in a status.
   * It lasts only while the plan has that change, so it must not decide whether the plan has it.
   */
  refusal(kind: Kind, address: Address): string | undefined;
}

/** What stands behind a view. Each call is one look-up: to implement this is to record them. */
export interface Recorder {
  coverage(kind: Kind): Coverage;
  /** The same, where it is asked only whether a look-up may go ahead. */
  coverageBeforeLookup?(kind: Kind): Coverage;
  object(selection: Selection<unknown>, key: string): KubeObject | undefined;
  /** Ordered by key. */
  objects(selection: Selection<unknown>, where: Query): readonly KubeObject[];
  result<Result>(rule: Rule<Result>, key: string): Result | undefined;
  tally<Result>(rule: Rule<Result>, where: Query): Tally<Result>;
  reached(epochMs: number): boolean;
  live(kind: Kind, address: Address, asOf: string): LiveRead;
  /** Without it, each rule that asks does the work itself. */
  shared?<Result>(work: SharedWork<Result>, key: string): Result;
  ownerKinds?(): readonly Kind[];
  /** Only where changes are made. */
  refusal?(kind: Kind, address: Address): string | undefined;
}

export function createView(recorder: Recorder, subject: Identity): View {
  return new RecordingView(recorder, subject);
}

/** A class, since one is made each time that a rule runs. */
class RecordingView implements View {
  readonly #recorder: Recorder;
  readonly #subject: Identity;

  constructor(recorder: Recorder, subject: Identity) {
    this.#recorder = recorder;
    this.#subject = subject;
  }

  get<Input>(selection: Selection<Input>, name: string | undefined, namespace?: string): Input | undefined {
    if (name === undefined) return undefined;
    const object = this.#recorder.object(selection, this.#keyIn(selection.kind, name, namespace));
    return object && selection.project(object);
  }

  list<Input>(selection: Selection<Input>, where: Query = everywhere): Input[] {
    this.#requireListable(selection.kind, where);
    return this.#recorder.objects(selection, where).map(selection.project);
  }

  result<Result>(rule: Rule<Result>, name: string | undefined, namespace?: string): Result | undefined {
    if (name === undefined) return undefined;
    return this.#recorder.result(rule, this.#keyIn(rule.selection.kind, name, namespace));
  }

  tally<Result>(rule: Rule<Result>, where: Query): Tally<Result> {
    this.#requireListable(rule.selection.kind, where);
    return this.#recorder.tally(rule, where);
  }

  owned<Result>(rule: Rule<Result>): Tally<Result> {
    return this.tally(rule, controlledBy(this.#subject));
  }

  shared<Result>(work: SharedWork<Result>, key: string): Result {
    const recorder = this.#recorder;
    return recorder.shared ? recorder.shared(work, key) : work(key, createView(recorder, nobody));
  }

  coverage(kind: Kind): Coverage {
    return this.#recorder.coverage(kind);
  }

  ownerKinds(): readonly Kind[] {
    return this.#recorder.ownerKinds?.() ?? [];
  }

  passed(since: string | undefined, ms: number): boolean {
    const due = Date.parse(since ?? "") + ms;
    return !Number.isNaN(due) && this.#recorder.reached(due);
  }

  live(kind: Kind, address: Address, asOf = ""): LiveRead {
    return this.#recorder.live(kind, address, asOf);
  }

  refusal(kind: Kind, address: Address): string | undefined {
    return this.#recorder.refusal?.(kind, address);
  }

  #keyIn(kind: Kind, name: string, namespace = this.#subject.metadata.namespace): string {
    this.#requireVisible(kind, namespace);
    return keyOf({ namespace: kind.namespaced ? namespace : "", name });
  }

  /** An index is taken to be asked about the subject's namespace. What it finds elsewhere may not be all there is. */
  #requireListable(kind: Kind, where: Query): void {
    this.#requireVisible(kind, where === everywhere ? "" : this.#subject.metadata.namespace);
  }

  #requireVisible(kind: Kind, namespace: string): void {
    const coverage = this.#recorder.coverageBeforeLookup?.(kind) ?? this.#recorder.coverage(kind);
    if (isUnseen(coverage)) throw new UnseenError(kind, coverage);
    if (coverage.state !== "synced" || !coverage.namespaces || coverage.namespaces.includes(namespace)) return;
    throw new UnseenError(kind, { state: "forbidden", message: limitedTo(coverage.namespaces) });
  }
}
