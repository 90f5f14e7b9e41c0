import { hasStatus, noAnswer, toSourceError } from "../errors.js";
import type { Mailbox } from "./mailbox.js";
import type { SourceEvent } from "../source.js";
import { deadline, type Deadline } from "../waiting.js";

type State = "starting" | "listed" | "lagging" | "unserved" | "lost";

/** What the follower of one kind has been told, and for how much longer that may stand. */
export class SyncState {
  #state: State = "starting";
  #lostBecause = "";
  #lag = { message: "", since: -Infinity };
  #grace: Deadline | undefined;
  #cause: unknown;
  readonly #server: string;
  readonly #follower: Mailbox<SourceEvent>;

  /** Called when the grace period runs out. */
  onExpiry: ((error: Error) => void) | undefined;

  /** Called instead if the server is only asking for patience. */
  onThrottled: (() => void) | undefined;
  /** Called after each change of state. */
  onChange: (() => void) | undefined;

  constructor(server: string, follower: Mailbox<SourceEvent>) {
    this.#server = server;
    this.#follower = follower;
  }

  get state(): State {
    return this.#state;
  }

  /** Whether the follower holds a list that changes can be applied to. */
  get hasList(): boolean {
    return this.#state === "listed" || this.#state === "lagging";
  }

  get laggingSince(): number {
    return this.#lag.since;
  }

  /** Why it is lagging, if it is. */
  get lagMessage(): string | undefined {
    return this.#state === "lagging" ? this.#lag.message : undefined;
  }

  /** Gives a promise while the follower is behind, to hold back the server with. */
  send(
    change: Extract<SourceEvent, { type: "listed" | "unserved" | "applied" | "deleted" }>,
    signal: AbortSignal,
  ): Promise<void> | undefined {
    signal.throwIfAborted();
    this.endGrace();
    if (change.type === "unserved" && this.#state === "unserved") return undefined;
    if (change.type === "listed" || change.type === "unserved") this.#enter(change.type);
    return this.#follower.put(change);
  }

  /** The kind is lost unless the grace period is ended within `ms`. One that has already started is not extended. */
  startGrace(ms: number, cause?: unknown, excused?: () => boolean): void {
    this.#cause = cause ?? this.#cause;
    const expire = (): void => {
      if (this.hasList && this.onThrottled && hasStatus(this.#cause, 429)) {
        this.endGrace();
        return this.onThrottled();
      }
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

  markLagging(message: string): void {
    if (!this.hasList) return;
    if (this.#state === "listed") void this.#follower.put({ type: "lagging", message });
    this.#lag = { message, since: performance.now() };
    this.#enter("lagging");
  }

  markCaughtUp(): void {
    if (this.#state !== "lagging") return;
    this.#enter("listed");
    void this.#follower.put({ type: "caught-up" });
  }

  markLost(error: unknown): void {
    this.endGrace();
    const { code, message } = toSourceError(this.#server, error);
    // A follower that is behind needs no news of an outage that it will hear of anyway.
    if (this.#state === "lost" && (message === this.#lostBecause || this.#follower.full)) return;
    this.#enter("lost");
    this.#lostBecause = message;
    const reason = code === "forbidden" ? "forbidden" : "unreachable";
    void this.#follower.put({ type: "lost", reason, message });
  }

  #enter(state: State): void {
    this.#state = state;
    this.onChange?.();
  }
}
