// Which parts of a rule's texts come from outside its object's namespace. A server hides those from a caller who may
// see only that namespace. They are found among what the rule has read, so that its author has nothing to remember.
import { isRecord, MalformedError, UnseenError } from "@muster/predicates";
import type { Address, Identity } from "@muster/predicates";
import type { Mention } from "../results.js";
import { haveSameItems, longList, rememberByItems } from "./long-lists.js";
import { sentenceFinder } from "./sentences.js";
import { quoted } from "./text.js";
import { verdictOn } from "./verdict.js";
import type { Finding, Verdict } from "./verdict.js";

/** Anything shorter, such as `not ready`, may be in a text without having been copied there. */
const shortestQuotation = 16;

/** A probe's answer, with what its texts take from other namespaces. */
export interface Answered<Answer> {
  readonly answer: Answer;
  readonly answerMentions: readonly Mention[];
}

const sourcesOfLists = rememberByItems<Sources>();
const namespacesOfLists = rememberByItems<ReadonlySet<string>>();

/** No namespace has this name. */
const outsider = "/";

/** What one run of a rule has read from outside its namespace. */
export class Sources {
  readonly #namespace: string;
  /** The namespaces of the objects, by name. */
  #names: Map<string, Set<string>> | undefined;
  /** Names and namespaces that stand alone, and sentences, each with the namespaces that it is from. */
  #words: Map<string, Set<string>> | undefined;
  #sentences: Map<string, Set<string>> | undefined;
  #namespaces: Set<string> | undefined;
  /** Unready verdicts of this namespace that other rules have made, and whose mentions are complete. */
  #finished: Verdict[] | undefined;
  /** What is in the long lists, which other runs share. */
  #ofLists: Sources[] | undefined;
  /** Kept by an outsider: the namespaces that would have read the same values differently. */
  #insiders: Set<string> | undefined;
  #findSentences: ((text: string) => string[]) | undefined;

  constructor(namespace: string) {
    this.#namespace = namespace;
  }

  addAddress({ namespace, name }: Address): void {
    if (!this.#isForeign(namespace)) return;
    add((this.#names ??= new Map<string, Set<string>>()), name, namespace);
    (this.#namespaces ??= new Set()).add(namespace);
  }

  addSentence(text: string, namespace: string): void {
    if (text.length < shortestQuotation || !text.includes(" ")) return;
    for (const form of [text, quoted(text)]) this.#addPhrase(form, namespace);
  }

  #addPhrase(text: string, namespace: string): void {
    add((this.#sentences ??= new Map<string, Set<string>>()), text, namespace);
    this.#findSentences = undefined;
  }

  /** An object, a verdict, or plain data that may hold some. `from` is the namespace that it was looked up in. */
  addValue(value: unknown, from = ""): void {
    if (typeof value === "string") {
      if (this.#isForeign(from)) this.addSentence(value, from);
    } else if (Array.isArray(value)) {
      this.#addEach(value as unknown[], `from ${from}`, (sources, item) => sources.addValue(item, from));
    } else if (isVerdict(value)) {
      if (this.#isOwn(value.ref.namespace) && value.state !== "ready") (this.#finished ??= []).push(value);
      this.#addVerdict(value);
    } else if (isObject(value)) {
      if (!this.#isForeign(value.metadata.namespace)) return;
      this.addAddress(value.metadata);
      this.addValue(Object.values(value), value.metadata.namespace);
    } else if (isAnswered(value)) {
      const finished = this.#finished?.length ?? 0;
      this.#addMentions(value.answerMentions);
      this.addValue(value.answer, from);
      // The verdicts that a probe makes have no mentions yet.
      if (value.answerMentions.length > 0) this.#finished?.splice(finished);
    } else if (isRecord(value)) {
      this.addValue(Object.values(value), from);
    }
  }

  /** The finding with its mentions, and likewise the blockers that the rule has made itself. */
  annotate(finding: Finding): Finding {
    this.#addEach(finding.blockers ?? [], "blockers", (sources, blocker) => sources.#addVerdict(blocker));
    if (this.#isEmpty && !finding.mentions) return finding;
    const finished = new Set(this.#finished);
    // Seldom needed, and in an outage each of thousands of pods has thousands of blockers.
    let below: Set<Verdict> | undefined;
    return this.#annotate(
      finding,
      (verdict) =>
        finished.has(verdict) || (below ??= new Set([...finished].flatMap(({ blockers }) => blockers))).has(verdict),
    );
  }

  /** Those that occur in the texts, with the ones that the rule has listed. Undefined if there are none. */
  mentionsIn(texts: () => readonly (string | undefined)[], listed: readonly Mention[] = []): Mention[] | undefined {
    if (this.#isEmpty && listed.length === 0) return undefined;
    const text = texts().join("\n");
    const words = new Set(text.match(/\w(?:[\w.-]*\w)?/g));
    const found = new Map<string, Set<string>>();
    this.#findIn(text, words, found);
    for (const mention of listed) if (text.includes(mention.text)) add(found, mention.text, mention.namespace);
    const mentions = [...found].flatMap(([text, namespaces]) =>
      [...namespaces].map((namespace) => ({ text, namespace })),
    );
    return mentions.length > 0 ? mentions : undefined;
  }

  get #isEmpty(): boolean {
    return !this.#names && !this.#words && !this.#sentences && !this.#ofLists;
  }

  #addEach<Item>(list: readonly Item[], how: string, addTo: (sources: Sources, item: Item) => void): void {
    const fill = (sources: Sources): Sources => {
      for (const item of list) addTo(sources, item);
      return sources;
    };
    if (list.length < longList) return void fill(this);
    const seenFrom = (namespace: string): Sources =>
      sourcesOfLists(list, `${namespace} ${how}`, () => fill(new Sources(namespace)));
    // Pods of many namespaces wait for the same drivers, which look the same from all but their own.
    const fromOutside = seenFrom(outsider);
    const insiders = fromOutside.#insiders ?? new Set();
    if (this.#namespace === outsider) for (const namespace of insiders) this.#isOwn(namespace);
    const shared = insiders.has(this.#namespace) ? seenFrom(this.#namespace) : fromOutside;
    if (!shared.#isEmpty) (this.#ofLists ??= []).push(shared);
    if (shared.#finished) this.#finished = (this.#finished ?? []).concat(shared.#finished);
  }

  #findIn(text: string, words: ReadonlySet<string>, found: Map<string, Set<string>>): void {
    for (const word of words) {
      for (const namespace of this.#words?.get(word) ?? []) add(found, word, namespace);
      for (const namespace of this.#names?.get(word) ?? []) {
        add(found, word, namespace);
        if (words.has(namespace)) add(found, namespace, namespace);
      }
      // Alone, a namespace such as `nvidia` is more likely to be part of an image's name.
      if (this.#namespaces?.has(word) && (text.includes(`namespace ${word}`) || text.includes(`-n ${word}`))) {
        add(found, word, word);
      }
    }
    this.#findSentences ??= sentenceFinder([...(this.#sentences?.keys() ?? [])]);
    for (const sentence of this.#findSentences(text)) {
      for (const namespace of this.#sentences?.get(sentence) ?? []) add(found, sentence, namespace);
    }
    for (const sources of this.#ofLists ?? []) sources.#findIn(text, words, found);
  }

  #annotate(finding: Finding, isFinished: (verdict: Verdict) => boolean): Finding {
    const { blockers = [] } = finding;
    const mentions = this.mentionsIn(() => textsOf(finding), finding.mentions);
    const annotatedIfOwn = (blocker: Verdict): Verdict => {
      if (blocker.ref.namespace !== this.#namespace || isFinished(blocker)) return blocker;
      const own = this.#annotate(blocker, isFinished);
      return own === blocker ? blocker : { ...verdictOn(blocker.ref, own, blocker.generation), drift: blocker.drift };
    };
    const namespaces = namespacesOfLists(blockers, "", () => new Set(blockers.map(({ ref }) => ref.namespace)));
    const annotated = namespaces.has(this.#namespace) ? blockers.map(annotatedIfOwn) : blockers;
    const keepsBlockers = haveSameItems(annotated, blockers);
    if (!mentions && !finding.mentions && keepsBlockers) return finding;
    return { ...finding, mentions, blockers: keepsBlockers ? finding.blockers : annotated };
  }

  #addMentions(mentions: readonly Mention[]): void {
    for (const { text, namespace } of mentions) {
      if (this.#isOwn(namespace)) continue;
      if (/^[\w.-]+$/.test(text)) add((this.#words ??= new Map<string, Set<string>>()), text, namespace);
      else this.#addPhrase(text, namespace);
    }
  }

  #addVerdict({ ref, state, message, warnings, mentions, worst }: Verdict): void {
    if (mentions) this.#addMentions(mentions);
    if (worst) this.#addVerdict(worst.verdict);
    if (this.#isOwn(ref.namespace)) return;
    this.addAddress(ref);
    if (state !== "ready") this.addSentence(message, ref.namespace);
    for (const warning of warnings) this.addSentence(warning, ref.namespace);
  }

  /** The name of a cluster-scoped object is no secret, since namespaced ones hold it: a pod's node, for one. */
  #isForeign(namespace: string): boolean {
    return namespace !== "" && !this.#isOwn(namespace);
  }

  #isOwn(namespace: string): boolean {
    if (this.#namespace === outsider) (this.#insiders ??= new Set()).add(namespace);
    return namespace === this.#namespace;
  }
}

/** For a rule that could not finish, and repeats the error. Why a kind cannot be seen names the server and the account. */
export function mentionsInError(error: unknown, { metadata }: Identity): { readonly mentions?: readonly Mention[] } {
  if (metadata.namespace === "") return {};
  if (error instanceof UnseenError) return { mentions: [{ text: error.coverage.message, namespace: "" }] };
  const namespace = error instanceof MalformedError ? error.object.metadata.namespace : metadata.namespace;
  return namespace === metadata.namespace ? {} : { mentions: [{ text: (error as Error).message, namespace }] };
}

function textsOf({ message, warnings = [], hint }: Finding): string[] {
  return [message, ...warnings, ...(hint ? ["advice" in hint ? hint.advice : hint.kubectl.join(" ")] : [])];
}

/** Those that a rule may have written. Objects are as the cluster has them. */
export function textsIn(value: unknown): string[] {
  if (typeof value === "string") return [value];
  if (isVerdict(value)) return textsOf(value);
  if (Array.isArray(value)) return value.flatMap(textsIn);
  return isRecord(value) && !isObject(value) ? Object.values(value).flatMap(textsIn) : [];
}

function isAnswered(value: unknown): value is Answered<unknown> {
  return isRecord(value) && "answerMentions" in value;
}

function add(sets: Map<string, Set<string>>, key: string, namespace: string): void {
  sets.set(key, (sets.get(key) ?? new Set<string>()).add(namespace));
}

function isVerdict(value: unknown): value is Verdict {
  return isRecord(value) && "ref" in value && "blockers" in value && "warnings" in value;
}

function isObject(value: unknown): value is Identity {
  return isRecord(value) && isRecord(value.metadata) && typeof value.metadata.namespace === "string";
}
