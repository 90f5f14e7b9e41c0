import type { Address, HealthyMask, KubeObject, Mask, Resource } from "@muster/predicates";
import type { User } from "./auth/access.js";

/** What a source learns about one kind. */
export type SourceEvent =
  /** The complete state. Whatever it lacks was deleted, even if no `deleted` was seen. */
  | {
      readonly type: "listed";
      readonly objects: readonly KubeObject[];
      /** From a live source: the version that the objects are read in, and how far the list goes. */
      readonly version?: string;
      readonly resourceVersion?: string;
      /** From a dump that does not say that it holds all objects of the kind. */
      readonly partial?: boolean;
      /** If only some namespaces were listed: those, and how far the list of each goes. */
      readonly namespaces?: ReadonlyMap<string, string>;
    }
  | { readonly type: "applied"; readonly object: KubeObject }
  | { readonly type: "deleted"; readonly object: KubeObject }
  /** The cluster does not serve the kind, so there are no such objects. A `listed` follows if it is installed. */
  | { readonly type: "unserved" }
  /** The dump neither holds such objects nor says that there were none. Or, with the refusal, a role leaves them out. */
  | { readonly type: "omitted"; readonly forbidden?: string }
  /** Changes go on, but come too late to judge by. It lasts until `caught-up` or any of the states above. */
  | { readonly type: "lagging"; readonly message: string }
  | { readonly type: "caught-up" }
  /** What was sent so far may be stale, until the next `listed` or `unserved`. */
  | {
      readonly type: "lost";
      readonly reason: "forbidden" | "unreachable";
      readonly message: string;
      /** From a dump with a broken file: those that could be read. */
      readonly objects?: readonly KubeObject[];
    };

/** Cuts an object down to what is worth keeping. It is given `apiVersion` and `kind`, also for list items. */
export interface Prune {
  (object: KubeObject): KubeObject;
  /** What it keeps. A source that can read just that need not call it. */
  readonly mask?: Mask;
  /** What it keeps of a healthy object, if that is less. */
  readonly healthy?: HealthyMask | undefined;
  /** What it has kept, by `keyOf`. Of these objects a live source gives the unchanged parts again, not copies. */
  readonly cache?: ReadonlyMap<string, KubeObject>;
}

export interface Traffic {
  /** When the server last answered a request, in milliseconds since the epoch; 0 if it never has. */
  readonly lastContactAt: number;
  /** How many watches have ended, for whatever reason. */
  readonly watchRestarts: number;
}

export interface ListRequest {
  readonly resource: Resource;
  readonly namespace: string;
  /** Only objects with all of these. */
  readonly labels: Readonly<Record<string, string>>;
}

export interface LogRequest {
  readonly namespace: string;
  readonly pod: string;
  readonly container: string;
  /** The run in the container's `lastState`. */
  readonly previous: boolean;
  /** How much of its end is wanted. */
  readonly lines: number;
  readonly bytes: number;
}

/** The end of a log, as it was written: it may hold secrets. */
export interface LogText {
  readonly text: string;
  /** More came before, so the first line may be half of one. */
  readonly truncated: boolean;
  /** If it is only what `muster dump --logs` quoted. */
  readonly excerpt?: { readonly class: string; readonly lines: readonly string[] };
}

/** One cluster's objects, live or from files. */
export interface Source {
  /** For a dump that records when it was taken: that moment, which is then the time of its verdicts. */
  readonly takenAt?: Date;
  /** The time to judge a dump at, if that is to be another. */
  readonly now?: Date | undefined;

  /** If it sees only these. It is then normal for kinds that have no namespace to be forbidden. */
  readonly namespaces?: readonly string[];
  /** For a dump: the files that were passed over, and why. */
  readonly warnings?: readonly string[];
  /** For a live source. */
  readonly traffic?: Traffic;
  /** For a live source: takes new credentials without listing again. */
  authenticateAs?(user: User | undefined): void;

  /**
   * Starts with `listed`, `unserved`, `omitted` or `lost`. A live source retries by itself, never throws, and ends only
   * when aborted; a dump ends after its first change. Objects are pruned as they arrive, so that no whole list is held.
   */
  follow(resource: Resource, prune: Prune, signal: AbortSignal): AsyncIterable<SourceEvent>;

  /** For a live source: how many seconds each kind's watch is behind, by `kindId`. Those that are not are left out. */
  lags?(): Record<string, number>;

  /**
   * For a live source. True once the kind's followers have been sent every write from before `since`, which is by
   * `performance.now()`. False as soon as the kind is lost or lagging.
   */
  catchUp?(resource: Resource, since: number, signal: AbortSignal): Promise<boolean>;

  /** Reads one object past any cache. Undefined only if it does not exist; a failed read is a `SourceError`. */
  read(resource: Resource, address: Address, signal: AbortSignal): Promise<KubeObject | undefined>;

  /** Reads a few whole objects past any cache: from a live cluster, the first 500. A failed read is a `SourceError`. */
  list?(request: ListRequest, signal: AbortSignal): Promise<readonly KubeObject[]>;

  /** Undefined if a dump does not hold it. A failed read is a `SourceError`. */
  readLog?(request: LogRequest, signal: AbortSignal): Promise<LogText | undefined>;

  /** For a live source: the OpenAPI schema of a kind's first version. A failed read is a `SourceError`. */
  schemaOf?(resource: Resource, signal: AbortSignal): Promise<unknown>;

  /** Every kind that can be listed here. */
  discover(signal: AbortSignal): Promise<readonly Resource[]>;

  /** Drops connections and timers at once. */
  close(): void;
}

/** Resource versions of one resource are ordered as decimal numbers of any length. */
export function isNewer(a: string, b: string): boolean {
  return a.length === b.length ? a > b : a.length > b.length;
}

export type SourceErrorCode =
  /** The kubeconfig, context or file is at fault: the user must change something. */
  "invalid-input" | "unreachable" | "forbidden";

export class SourceError extends Error {
  override readonly name = "SourceError";
  readonly code: SourceErrorCode;

  constructor(code: SourceErrorCode, message: string, options?: ErrorOptions) {
    super(message, options);
    this.code = code;
  }
}
