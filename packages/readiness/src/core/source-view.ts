import { identityOf, isUnseen } from "@muster/predicates";
import type {
  Address,
  Coverage,
  Identity,
  Kind,
  LiveRead,
  Query,
  Rule,
  Selection,
  SharedWork,
  Tally,
  View,
} from "@muster/predicates";
import { Sources, textsIn, type Answered } from "./mentions.js";

/** A view, and the sources that it fills. Whoever may see a cluster-scoped object may see all, so that needs none. */
export function withSources(view: View, { metadata }: Identity): { readonly view: View; readonly sources?: Sources } {
  if (metadata.namespace === "") return { view };
  const sources = new Sources(metadata.namespace);
  return { view: new SourceView(view, sources), sources };
}

/** For a helper rule: whoever repeats a text of its answer takes over the mentions in it. Silence stays null. */
export function withMentionsInAnswer<Answer>(helper: Rule<Answer | null>): Rule<Answered<Answer> | null> {
  return {
    ...helper,
    groupOf: (answered) => helper.groupOf(answered?.answer ?? null),
    run(object, view) {
      const sources = new Sources(identityOf(object).metadata.namespace);
      const answer = helper.run(object, new SourceView(view, sources));
      return answer === null ? null : { answer, answerMentions: sources.mentionsIn(() => textsIn(answer)) ?? [] };
    },
  };
}

/** A class, since one is made each time that an object is judged. */
class SourceView implements View {
  readonly #view: View;
  readonly #sources: Sources;

  constructor(view: View, sources: Sources) {
    this.#view = view;
    this.#sources = sources;
  }

  get<Input>(selection: Selection<Input>, name: string | undefined, namespace?: string): Input | undefined {
    return this.#noted(this.#view.get(selection, name, namespace), selection.kind, name, namespace);
  }

  list<Input>(selection: Selection<Input>, where?: Query): Input[] {
    return this.#noted(this.#view.list(selection, where));
  }

  result<Result>(rule: Rule<Result>, name: string | undefined, namespace?: string): Result | undefined {
    return this.#noted(this.#view.result(rule, name, namespace), rule.selection.kind, name, namespace);
  }

  tally<Result>(rule: Rule<Result>, where: Query): Tally<Result> {
    return this.#noting(this.#view.tally(rule, where));
  }

  owned<Result>(rule: Rule<Result>): Tally<Result> {
    return this.#noting(this.#view.owned(rule));
  }

  shared<Result>(work: SharedWork<Result>, key: string): Result {
    return this.#noted(this.#view.shared(work, key));
  }

  coverage(kind: Kind): Coverage {
    const coverage = this.#view.coverage(kind);
    if (isUnseen(coverage)) this.#sources.addSentence(coverage.message, "");
    return coverage;
  }

  ownerKinds(): readonly Kind[] {
    return this.#view.ownerKinds();
  }

  passed(since: string | undefined, ms: number): boolean {
    return this.#view.passed(since, ms);
  }

  live(...request: Parameters<View["live"]>): LiveRead {
    const [kind, { name, namespace }] = request;
    const read = this.#view.live(...request);
    if (read.state === "failed") this.#sources.addSentence(read.message, "");
    return this.#noted(read, kind, name, namespace);
  }

  refusal(kind: Kind, address: Address): string | undefined {
    return this.#noted(this.#view.refusal(kind, address), kind, address.name, address.namespace);
  }

  /** An object that was asked for by name counts even if it is not there. */
  #noted<T>(value: T, kind?: Kind, name?: string, namespace?: string): T {
    const from = kind?.namespaced ? namespace : undefined;
    if (from !== undefined && name !== undefined) this.#sources.addAddress({ namespace: from, name });
    this.#sources.addValue(value, from);
    return value;
  }

  /** Counting costs the same as before. Only the results that the rule takes are looked at. */
  #noting<Result>(tally: Tally<Result>): Tally<Result> {
    return {
      size: tally.size,
      count: (group) => tally.count(group),
      results: (inGroup) => this.#noted(tally.results(inGroup)),
    };
  }
}
