import { noAnswer, toSourceError } from "../errors.js";
import type { Mailbox } from "./mailbox.js";
import type { SourceEvent } from "../source.js";
import { deadline, type Deadline } from "../waiting.js";

type State = "starting" | "listed" | "unserved" | "lost";

/** What the follower of one kind has been told, and for how much longer that may stand. */
export class SyncState {
  #state: State = "starting";
  #lostBecause = "";
  #grace: Deadline | undefined;
  #cause: unknown;
  readonly #server: string;
  readonly #follower: Mailbox<SourceEvent>;

  /** Called when the grace period runs out. */
  onExpiry: ((error: Error) => void) | undefined;

  constructor(server: string, follower: Mailbox<SourceEvent>) {
    this.#server = server;
    this.#follower = follower;
  }

  get state(): State {
    return this.#state;
  }

  /** Gives a promise while the follower is behind, to hold back the server with. */
  send(change: Exclude<SourceEvent, { type: "lost" | "omitted" }>, signal: AbortSignal): Promise<void> | undefined {
    signal.throwIfAborted();
    this.endGrace();
    if (change.type === "unserved" && this.#state === "unserved") return undefined;
    if (change.type === "listed" || change.type === "unserved") this.#state = change.type;
    return this.#follower.put(change);
  }

  /** The kind is lost unless the grace period is ended within `ms`. One that has already started is not extended. */
  startGrace(ms: number, cause?: unknown, excused?: () => boolean): void {
    this.#cause = cause ?? this.#cause;
    const expire = (): void => {
      const error = toSourceError(this.#server, this.#cause ?? noAnswer(this.#server, ms));
      // While lost, the last real failure says more than that this attempt is slow too.
      if (this.#state === "lost" && this.#cause === undefined) this.endGrace();
      else this.markLost(error);
      this.onExpiry?.(error);
    };
    this.#grace ??= deadline(ms, expire, excused);
  }

  endGrace(): void {
    this.#grace?.clear();
    this.#grace = this.#cause = undefined;
  }

  markLost(error: unknown): void {
    this.endGrace();
    const { code, message } = toSourceError(this.#server, error);
    // A follower that is behind needs no news of an outage that it will hear of anyway.
    if (this.#state === "lost" && (message === this.#lostBecause || this.#follower.full)) return;
    this.#state = "lost";
    this.#lostBecause = message;
    const reason = code === "forbidden" ? "forbidden" : "unreachable";
    void this.#follower.put({ type: "lost", reason, message });
  }
}
