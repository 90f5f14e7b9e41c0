import { keyOf } from "@muster/predicates";
import type {
  Address,
  Coverage,
  Kind,
  KubeObject,
  LiveRead,
  Query,
  Recorder,
  Rule,
  Selection,
  SharedWork,
  Tally,
} from "@muster/predicates";
import type { Status } from "@muster/readiness";
import type { Table } from "./cache/table.js";
import type { Computation } from "./graph/computation.js";
import type { KindList } from "./graph/kind-list.js";
import type { LiveReads } from "./graph/live-reads.js";
import type { Notices } from "./graph/notices.js";
import type { Graph } from "./graph/signal.js";
import { LiveTally } from "./graph/tally.js";
import type { Cells } from "./graph/tally.js";
import type { Timers } from "./graph/timers.js";

/** What of the store can be looked up. */
export interface StoreContents {
  readonly graph: Graph;
  readonly timers: Timers;
  readonly frozenAt: Date | undefined;
  readonly notices: Notices;
  readonly refusals: Notices;
  readonly liveReads: LiveReads;
  readonly ownerKinds: KindList;
  table(kind: Kind): Table;
  resultsOf<Result>(rule: Rule<Result>): Cells<Result>;
  sharedResult<Result>(work: SharedWork<Result>, key: string): Computation<Result>;
}

/** Whoever makes the look-ups. */
export interface Asker extends Pick<Computation<unknown>, "read"> {
  dependOnCoverage(table: Table): void;
}

export function refusalKey(kind: Kind, address: Address): string {
  return `${kind.id} ${keyOf(address)}`;
}

/** Answers look-ups from the store, and makes each a dependency of the reader. */
export class StoreRecorder implements Recorder {
  readonly #store: StoreContents;
  readonly #reader: Asker;

  constructor(store: StoreContents, reader: Asker) {
    this.#store = store;
    this.#reader = reader;
  }

  coverage(kind: Kind): Coverage {
    const table = this.#store.table(kind);
    this.#reader.dependOnCoverage(table);
    return table.coverage;
  }

  object(selection: Selection<unknown>, key: string): KubeObject | undefined {
    const table = this.#store.table(selection.kind);
    this.#reader.read(table.objectSignal(selection, key));
    return table.objects.get(key);
  }

  objects(selection: Selection<unknown>, where: Query): readonly KubeObject[] {
    const table = this.#store.table(selection.kind);
    this.#reader.read(table.listSignal(selection, where));
    return [...table.bucket(where).keys].sort().flatMap((key) => table.objects.get(key) ?? []);
  }

  result<Result>(rule: Rule<Result>, key: string): Result | undefined {
    return this.#reader.read(this.#store.resultsOf(rule).cellFor(key)).value;
  }

  tally<Result>(rule: Rule<Result>, where: Query): Tally<Result> {
    const store = this.#store;
    const bucket = store.table(rule.selection.kind).bucket(where, rule.shortcut && rule.selection);
    return this.#reader.read(bucket.tally(rule, () => new LiveTally(store.graph, bucket, store.resultsOf(rule)))).value;
  }

  shared<Result>(work: SharedWork<Result>, key: string): Result {
    return this.#reader.read(this.#store.sharedResult(work, key)).value;
  }

  live(kind: Kind, address: Address, asOf: string): LiveRead {
    return this.#reader.read(this.#store.liveReads.signalFor(kind, address, asOf)).value;
  }

  refusal(kind: Kind, address: Address): string | undefined {
    const { refusals } = this.#store;
    const key = refusalKey(kind, address);
    this.#reader.read(refusals.signalFor(key));
    return refusals.about(key)[0];
  }

  /** For observers alone: no rule can look at these. */
  notices(uid: string): Required<Pick<Status, "warnings" | "mentions">> {
    const { notices } = this.#store;
    this.#reader.read(notices.signalFor(uid));
    return { warnings: notices.about(uid), mentions: notices.mentionsAbout(uid) };
  }

  ownerKinds(): readonly Kind[] {
    return this.#reader.read(this.#store.ownerKinds).value;
  }

  reached(epochMs: number): boolean {
    const { frozenAt, timers } = this.#store;
    if (epochMs <= (frozenAt?.getTime() ?? Date.now())) return true;
    if (!frozenAt) this.#reader.read(timers.signalAt(epochMs));
    return false;
  }
}
