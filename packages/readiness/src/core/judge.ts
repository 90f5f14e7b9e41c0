import { combine, eachValue, selectFrom } from "@muster/predicates";
import type { Identity, InputOf, Kind, Query, Rule, Selected, Selection, Tally, View } from "@muster/predicates";
import type { Hooks } from "./hooks.js";
import type { Finding, Verdict } from "./verdict.js";

export interface Ancestor {
  readonly kind: Kind;
  readonly name: string;
  readonly uid: string;
}

/** A view that also knows which rule judges which kind, so that systems need not import each other's rules. */
export interface ReadinessView extends View {
  verdict(kind: Kind, name: string | undefined, namespace?: string): Verdict | undefined;
  verdicts(kind: Kind, where: Query): Tally<Verdict>;
  /** The verdicts on the objects of a kind that this object controls. */
  children(kind: Kind): Tally<Verdict>;
  /** The verdicts on the workloads that this object controls, whichever systems know their kinds, or none. */
  workloads(): Verdict[];
  /** The controller of an object in this one's namespace, that one's controller and so on, as far as they are known. */
  ancestors(object: Common): Ancestor[];
  /** A probe's answer for one object. */
  answer<Answer>(probe: Probe<Answer>, name: string | undefined, namespace?: string): Answer | undefined;
  /** The answers that a probe gives for the objects that match, ordered by namespace and name. */
  probe<Answer>(probe: Probe<Answer>, where: Query): Answer[];
  /** As a view's, for work that asks for verdicts or probes. Give holders of other namespaces as objects, not in texts. */
  shared<Result>(work: (key: string, view: ReadinessView) => Result, key: string): Result;
  /** The kinds that a system judges. Only a kind that is watched on demand may look up another such. */
  readonly judgedKinds: readonly Kind[];
  /** What all systems together have put on each hook. */
  readonly hooks: Hooks;
}

/** A helper rule that can ask for verdicts. Its answer for an object is worked out once, however many rules ask. */
export interface Probe<Answer> {
  readonly selection: Selection<unknown>;
  readonly ask: (input: never, view: ReadinessView) => Answer | undefined;
}

export function probe<Input, Answer>(
  selection: Selection<Input>,
  ask: (input: Input, view: ReadinessView) => Answer | undefined,
): Probe<Answer> {
  return { selection, ask };
}

export const commonFields = {
  metadata: {
    generation: Number,
    creationTimestamp: String,
    deletionTimestamp: String,
    finalizers: [String],
    ownerReferences: [{ apiVersion: String, kind: String, name: String, uid: String, controller: Boolean }],
  },
} as const;

/** What every judge reads of its object without asking. */
export type Common = Identity & Selected<typeof commonFields>;

/** The input of a judge that declared this selection. */
export type Judged<S> = InputOf<S> & Common;

export type OwnerReference = Common["metadata"]["ownerReferences"][number];

export interface JudgeOptions {
  /** Its objects are listed by `muster status`, unless another such controls them or the rule given here says no. */
  readonly topLevel?: true | Rule<boolean>;
  /** The judge deals with `deletionTimestamp` itself. Otherwise it is not asked about an object that has one. */
  readonly judgesDeletion?: true;
  /**
   * Its objects run pods, and the judge weighs those itself and gives `serving`. Without this, a top-level object is
   * held to the workloads and pods that it controls: it is not ready while one of them is not.
   */
  readonly judgesPods?: true;
  /**
   * Whether an object runs on GPUs and has not finished, which makes it or its topmost owner top-level.
   * By default its `serving` says so, for which it must be judged.
   */
  readonly onGpus?: Rule<boolean>;
  /** Lets owners count healthy objects without judging each. It must agree with the judge. @internal */
  readonly whileHealthy?: HealthyCount;
  /** It takes the place of a system's judge, if that system lists the kind as optional. */
  readonly replaces?: true;
}

/** A healthy object is in `group` for as long as `holds` says so of its key. @internal */
export interface HealthyCount {
  readonly group: string;
  readonly keyOf: (input: never) => string | undefined;
  readonly holds: (key: string, view: ReadinessView) => boolean;
}

/** Decides the readiness of one kind. */
export interface Judge extends JudgeOptions {
  readonly selection: Selection<Common>;
  readonly find: (input: Common, view: ReadinessView) => Finding;
}

export function judge<Input>(
  selection: Selection<Input>,
  find: (input: Input & Common, view: ReadinessView) => Finding,
  options: JudgeOptions = {},
): Judge {
  const withCommon = combine(selection, basicsOf(selection.kind).common);
  return { ...options, selection: withCommon, find: find as Judge["find"] };
}

interface Basics {
  readonly common: Selection<Common>;
  /** For label selectors. */
  readonly labels: Selection<{ readonly metadata: { readonly labels: Readonly<Record<string, string>> } }>;
}

const basics = new WeakMap<Kind, Basics>();

/** The selections that every kind has. */
export function basicsOf(kind: Kind): Basics {
  const known = basics.get(kind) ?? {
    common: selectFrom(kind, commonFields),
    labels: selectFrom(kind, { metadata: { labels: eachValue(String) } }),
  };
  basics.set(kind, known);
  return known;
}

export function controllerOf({ metadata }: Pick<Common, "metadata">): OwnerReference | undefined {
  return metadata.ownerReferences.find(({ controller }) => controller);
}
