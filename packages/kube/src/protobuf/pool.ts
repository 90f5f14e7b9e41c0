import { mix, WireError } from "./cursor.js";
import type { Cursor } from "./cursor.js";

/** The keys of a record, in the order in which they came. */
export class Layout {
  readonly keys: readonly string[];
  readonly #longer: (Layout | undefined)[] = [];

  constructor(keys: readonly string[] = []) {
    this.keys = keys;
  }

  /** `slot` stands for the key, among those that can follow. */
  with(slot: number, key: string): Layout {
    const known = this.#longer[slot];
    if (known) return known;
    // Kubernetes writes each field once, and the items of a list together.
    if (this.keys.includes(key)) throw new WireError();
    return (this.#longer[slot] = new Layout([...this.keys, key]));
  }

  make(parts: readonly unknown[], from: number): unknown {
    const record: Record<string, unknown> = {};
    let at = from;
    for (const key of this.keys) record[key] = parts[at++];
    return record;
  }
}

const slots = 1 << 14;

/**
 * Builds values, but gives an earlier one where that is equal: the pods of a workload have most things in common.
 * A value has one slot, by its hash, and stays until another takes it. So the pool never grows, and a hash proves
 * nothing: the parts are compared, which is quick, since they are pooled too.
 */
export class Pool {
  /** Of the value that was given last. */
  hash = 0;
  /** How many parts wait for the lists and records that are being read. */
  height = 0;
  /** Mixed into every hash. Values are shared only under one salt. */
  salt = 0;
  readonly #parts: unknown[] = [];
  readonly #texts = new Array<string>(slots).fill("");
  readonly #values = new Array<unknown>(slots).fill(undefined);
  readonly #forms = new Array<Layout | "list" | "map" | undefined>(slots).fill(undefined);

  push(part: unknown): void {
    this.#parts[this.height++] = part;
  }

  text(cursor: Cursor, start: number, end: number): string {
    const slot = this.#slotOf(cursor.hash(start, end));
    const known = this.#texts[slot] ?? "";
    if (cursor.spells(known, start, end)) return known;
    return (this.#texts[slot] = cursor.bytes.toString("utf8", start, end));
  }

  /** Of the parts pushed since the height was `from`, as are the next two. */
  list(from: number, hash: number): unknown {
    const slot = this.#slotOf(hash);
    const known = this.#values[slot] as readonly unknown[];
    const to = this.#popTo(from);
    let same = this.#forms[slot] === "list" && known.length === to - from;
    for (let at = from; same && at < to; at++) same = known[at - from] === this.#parts[at];
    return same ? known : this.#keep(slot, "list", this.#parts.slice(from, to));
  }

  record(layout: Layout, from: number, hash: number): unknown {
    const slot = this.#slotOf(hash);
    const known = this.#values[slot] as Record<string, unknown>;
    this.#popTo(from);
    let same = this.#forms[slot] === layout;
    let at = from;
    if (same) for (const key in known) same &&= known[key] === this.#parts[at++];
    return same ? known : this.#keep(slot, layout, layout.make(this.#parts, from));
  }

  /** Its parts are keys and values in turn. */
  map(from: number, hash: number): unknown {
    const slot = this.#slotOf(hash);
    const known = this.#values[slot] as Record<string, unknown>;
    const to = this.#popTo(from);
    const parts = this.#parts;
    let same = this.#forms[slot] === "map";
    let at = from;
    if (same) for (const key in known) same &&= key === parts[at++] && known[key] === parts[at++];
    if (same && at === to) return known;
    const entries: [string, unknown][] = [];
    for (at = from; at < to; at += 2) entries.push([parts[at] as string, parts[at + 1]]);
    return this.#keep(slot, "map", Object.fromEntries(entries));
  }

  #slotOf(hash: number): number {
    this.hash = mix(hash, this.salt);
    return this.hash & (slots - 1);
  }

  #popTo(height: number): number {
    const before = this.height;
    this.height = height;
    return before;
  }

  #keep(slot: number, form: Layout | "list" | "map", value: unknown): unknown {
    this.#forms[slot] = form;
    return (this.#values[slot] = value);
  }
}
