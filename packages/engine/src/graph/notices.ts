import { deepEqual, entry } from "@muster/predicates";
import type { Mention } from "@muster/readiness";
import { Signal } from "./signal.js";
import type { Graph } from "./signal.js";

/** By the uid of the object that they concern. */
export type Notes = ReadonlyMap<string, readonly string[]>;

const mostShown = 10;

/** What the controllers have to say about objects, for their statuses to show as warnings. */
export class Notices {
  readonly #graph: Graph;
  readonly #byAuthor = new Map<object, Notes>();
  readonly #mentions = new WeakMap<object, readonly Mention[]>();
  readonly #byUid = new Map<string, Set<object>>();
  readonly #signals = new Map<string, Signal>();

  constructor(graph: Graph) {
    this.#graph = graph;
  }

  get size(): number {
    return this.#byAuthor.size + this.#signals.size;
  }

  signalFor(uid: string): Signal {
    return entry(this.#signals, uid, () => new Signal(this.#signals, uid));
  }

  about(uid: string): string[] {
    const authors = this.#byUid.get(uid);
    if (!authors) return [];
    const lines = [...new Set([...authors].flatMap((author) => this.#byAuthor.get(author)?.get(uid) ?? []))].sort();
    return lines.length > mostShown ? [...lines.slice(0, mostShown), `and ${lines.length - mostShown} more`] : lines;
  }

  /** What those lines take from other namespaces. */
  mentionsAbout(uid: string): Mention[] {
    const all = [...(this.#byUid.get(uid) ?? [])].flatMap((author) => this.#mentions.get(author) ?? []);
    const distinct = new Map(all.map((mention) => [`${mention.namespace}/${mention.text}`, mention]));
    return [...distinct].sort(([a], [b]) => (a < b ? -1 : 1)).map(([, mention]) => mention);
  }

  /** Replaces all that this author has said. */
  post(author: object, notes: Notes = new Map(), mentions: readonly Mention[] = []): void {
    const hasSameMentions = deepEqual(this.#mentions.get(author) ?? [], mentions);
    this.#mentions.set(author, mentions);
    const earlier = this.#byAuthor.get(author);
    if (notes.size > 0) this.#byAuthor.set(author, notes);
    else this.#byAuthor.delete(author);
    for (const uid of new Set([...(earlier?.keys() ?? []), ...notes.keys()])) {
      if (hasSameMentions && deepEqual(earlier?.get(uid), notes.get(uid))) continue;
      const authors = entry(this.#byUid, uid, () => new Set());
      if (notes.has(uid)) authors.add(author);
      else authors.delete(author);
      if (authors.size === 0) this.#byUid.delete(uid);
      const signal = this.#signals.get(uid);
      if (signal) this.#graph.change(signal, { field: "a controller's notice" });
    }
  }
}
