/** The change that set an evaluation off. */
export interface Trigger {
  /** `Kind/name`; absent if it was the clock, or a change in what can be seen. */
  readonly object?: string;
  readonly field: string;
}

/** Whatever depends on signals. */
export interface Reader {
  /** `source` may have changed. Must not evaluate anything: the cache is in the middle of an update. */
  suspect(source: Signal, trigger: Trigger): void;
}

/**
 * Something that can be looked up, and who has looked. Changes are pushed as mere suspicion, and values are pulled:
 * so a burst of events costs one evaluation, and a result that comes out the same stops there.
 */
export class Signal {
  /** The revision at which its value last changed. */
  changedAt = 0;
  /** Most signals have one reader, and a Set each would double the memory per pod. */
  #readers: Reader | Set<Reader> | undefined;
  readonly #home: Map<string, unknown> | undefined;
  readonly key: string;

  /** It is filed in `home` under `key` for as long as it is read. */
  constructor(home?: Map<string, unknown>, key = "") {
    this.#home = home;
    this.key = key;
  }

  get unused(): boolean {
    return this.#readers instanceof Set ? this.#readers.size === 0 : this.#readers === undefined;
  }

  addReader(reader: Reader): void {
    if (this.#readers instanceof Set) this.#readers.add(reader);
    else this.#readers = this.#readers && this.#readers !== reader ? new Set([this.#readers, reader]) : reader;
  }

  removeReader(reader: Reader): void {
    if (this.#readers instanceof Set) this.#readers.delete(reader);
    else if (this.#readers === reader) this.#readers = undefined;
  }

  alertReaders(trigger: Trigger): void {
    if (this.#readers instanceof Set) for (const reader of this.#readers) reader.suspect(this, trigger);
    else this.#readers?.suspect(this, trigger);
  }

  /** Brings `changedAt` up to date. Returns false if that is already under way, which means a circle. */
  refresh(): boolean {
    return true;
  }

  /** Whether it should stay when nobody reads it, since making it again would cost much more than catching up. */
  isWorthKeeping(): boolean {
    return false;
  }

  /** Called once nobody reads it. */
  dispose(): void {
    if (this.#home?.get(this.key) === this) this.#home.delete(this.key);
  }
}

/** What one cluster's signals share. */
export class Graph {
  revision = 0;
  /** How often any kind's coverage has changed. */
  coverageChanges = 0;
  /** Changes with every revision. Rules in a circle read this and not each other, so the graph itself has none. */
  readonly anything = new Signal();
  readonly #dropped: Signal[] = [];
  /** Those that were worth keeping when their last reader left. Some may have found a new one. */
  readonly #retained = new Set<Signal>();

  change(signal: Signal, trigger: Trigger): void {
    signal.changedAt = this.revision + 1;
    signal.alertReaders(trigger);
    this.advance(trigger);
  }

  /** Starts a new revision. */
  advance(trigger: Trigger): void {
    this.anything.changedAt = ++this.revision;
    this.anything.alertReaders(trigger);
  }

  drop(signal: Signal, reader: Reader): void {
    signal.removeReader(reader);
    if (signal.unused) this.#dropped.push(signal);
  }

  /** Disposal waits until no evaluation runs, since what one reader drops the next may pick up. */
  sweep(mayRetain = true): void {
    if (!mayRetain) for (const signal of this.#retained) this.#dropped.push(signal);
    for (let signal = this.#dropped.pop(); signal; signal = this.#dropped.pop()) {
      if (!signal.unused) continue;
      if (mayRetain && signal.isWorthKeeping()) this.#retained.add(signal);
      else this.dispose(signal);
    }
  }

  dispose(signal: Signal): void {
    if (this.#retained.size > 0) this.#retained.delete(signal);
    signal.dispose();
  }
}
