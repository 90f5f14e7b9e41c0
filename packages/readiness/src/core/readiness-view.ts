import type {
  Address,
  Coverage,
  Kind,
  LiveRead,
  Query,
  Rule,
  Selection,
  SharedWork,
  Tally,
  View,
} from "@muster/predicates";
import { ancestorsOf } from "./ancestry.js";
import { ifVisible, unlessForbidden } from "./evidence.js";
import type { Hooks } from "./hooks.js";
import type { Ancestor, Common, Probe, ReadinessView } from "./judge.js";
import type { Answered } from "./mentions.js";
import type { Verdict } from "./verdict.js";

/** What a view must be told in order to give verdicts. */
export interface Rules {
  readonly hooks: Hooks;
  /** The kinds whose objects run pods. */
  readonly workloadKinds: readonly Kind[];
  readonly judgedKinds: readonly Kind[];
  kindOf(id: string, view: View): Kind | undefined;
  ruleFor(kind: Kind): Rule<Verdict>;
  sharedOf<Result>(work: (key: string, view: ReadinessView) => Result): SharedWork<Result>;
  /** It groups its results as `answered` or `silent`. */
  ruleOf<Answer>(probe: Probe<Answer>): Rule<Answered<Answer> | null>;
}

/** A class, since one is made each time that an object is judged. */
export class VerdictView implements ReadinessView {
  readonly hooks: Hooks;
  readonly #view: View;
  readonly #rules: Rules;

  constructor(view: View, rules: Rules) {
    this.hooks = rules.hooks;
    this.#view = view;
    this.#rules = rules;
  }

  get judgedKinds(): readonly Kind[] {
    return this.#rules.judgedKinds;
  }

  verdict(kind: Kind, name: string | undefined, namespace?: string): Verdict | undefined {
    return this.#view.result(this.#rules.ruleFor(kind), name, namespace);
  }

  verdicts(kind: Kind, where: Query): Tally<Verdict> {
    return this.#view.tally(this.#rules.ruleFor(kind), where);
  }

  children(kind: Kind): Tally<Verdict> {
    return this.#view.owned(this.#rules.ruleFor(kind));
  }

  workloads(): Verdict[] {
    const kinds = [...this.#rules.workloadKinds, ...this.ownerKinds()];
    return kinds.flatMap((kind) => unlessForbidden(() => this.children(kind).results()) ?? []);
  }

  ancestors(object: Common): Ancestor[] {
    const found: Ancestor[] = [];
    ifVisible(() => {
      for (const owner of ancestorsOf(object, this, (id) => this.#rules.kindOf(id, this))) found.push(owner);
    });
    return found;
  }

  ownerKinds(): readonly Kind[] {
    return this.#view.ownerKinds();
  }

  answer<Answer>(probe: Probe<Answer>, name: string | undefined, namespace?: string): Answer | undefined {
    return this.#view.result(this.#rules.ruleOf(probe), name, namespace)?.answer;
  }

  probe<Answer>(probe: Probe<Answer>, where: Query): Answer[] {
    const answered = this.#view.tally(this.#rules.ruleOf(probe), where).results((group) => group === "answered");
    return answered.filter((one) => one !== null).map(({ answer }) => answer);
  }

  get<Input>(selection: Selection<Input>, name: string | undefined, namespace?: string): Input | undefined {
    return this.#view.get(selection, name, namespace);
  }

  list<Input>(selection: Selection<Input>, where?: Query): Input[] {
    return this.#view.list(selection, where);
  }

  result<Result>(rule: Rule<Result>, name: string | undefined, namespace?: string): Result | undefined {
    return this.#view.result(rule, name, namespace);
  }

  tally<Result>(rule: Rule<Result>, where: Query): Tally<Result> {
    return this.#view.tally(rule, where);
  }

  owned<Result>(rule: Rule<Result>): Tally<Result> {
    return this.#view.owned(rule);
  }

  shared<Result>(work: (key: string, view: ReadinessView) => Result, key: string): Result {
    return this.#view.shared(this.#rules.sharedOf(work), key);
  }

  coverage(kind: Kind): Coverage {
    return this.#view.coverage(kind);
  }

  passed(since: string | undefined, ms: number): boolean {
    return this.#view.passed(since, ms);
  }

  live(kind: Kind, address: Address, asOf: string): LiveRead {
    return this.#view.live(kind, address, asOf);
  }

  refusal(kind: Kind, address: Address): string | undefined {
    return this.#view.refusal(kind, address);
  }
}
