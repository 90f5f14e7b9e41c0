import { noAnswer, toSourceError } from "./errors.js";
import type { Mailbox } from "./mailbox.js";
import type { Change } from "./source.js";
import { deadline, type Deadline } from "./waiting.js";

type State = "starting" | "listed" | "unserved" | "lost";

/** What the follower of one kind has been told, and for how much longer that may stand. */
export class Trust {
  #state: State = "starting";
  #lostBecause = "";
  #doubt: Deadline | undefined;
  #cause: unknown;
  readonly #server: string;
  readonly #follower: Mailbox<Change>;

  /** Called when a doubt has lasted too long. */
  onExpiry: ((error: Error) => void) | undefined;

  constructor(server: string, follower: Mailbox<Change>) {
    this.#server = server;
    this.#follower = follower;
  }

  get state(): State {
    return this.#state;
  }

  /** Gives a promise while the follower is behind, to hold back the server with. */
  tell(change: Exclude<Change, { type: "lost" | "omitted" }>, signal: AbortSignal): Promise<void> | undefined {
    signal.throwIfAborted();
    this.confirm();
    if (change.type === "unserved" && this.#state === "unserved") return undefined;
    if (change.type === "listed" || change.type === "unserved") this.#state = change.type;
    return this.#follower.put(change);
  }

  /** The kind is lost unless it is confirmed within `ms` of the first doubt. */
  doubt(ms: number, cause?: unknown, excused?: () => boolean): void {
    this.#cause = cause ?? this.#cause;
    const expire = (): void => {
      const error = toSourceError(this.#server, this.#cause ?? noAnswer(this.#server, ms));
      // While lost, the last real failure says more than that this attempt is slow too.
      if (this.#state === "lost" && this.#cause === undefined) this.confirm();
      else this.lose(error);
      this.onExpiry?.(error);
    };
    this.#doubt ??= deadline(ms, expire, excused);
  }

  confirm(): void {
    this.#doubt?.clear();
    this.#doubt = this.#cause = undefined;
  }

  lose(error: unknown): void {
    this.confirm();
    const { code, message } = toSourceError(this.#server, error);
    // A follower that is behind needs no news of an outage that it will hear of anyway.
    if (this.#state === "lost" && (message === this.#lostBecause || this.#follower.full)) return;
    this.#state = "lost";
    this.#lostBecause = message;
    const reason = code === "forbidden" ? "forbidden" : "unreachable";
    void this.#follower.put({ type: "lost", reason, message });
  }
}
