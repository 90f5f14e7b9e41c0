import { setTimeout as sleep } from "node:timers/promises";
import { retryAfterOf } from "../errors.js";
import { isNewer, SourceError } from "../source.js";
import type { Timings } from "../timings.js";
import { unlessAborted } from "../waiting.js";
import type { Checkpoint, Watcher } from "./heartbeat.js";
import { canResume, nextChangeAfter, type Position, type WatchEvent } from "./list-watch.js";
import type { SyncState } from "./sync-state.js";
import type { WatchProgress, WatchTarget } from "./target.js";

/** The watch requests from one list to the next. */
interface Session extends Watcher {
  readonly cursor: Position;
  readonly signal: AbortSignal;
}

/**
 * Measures how far one watch is behind its server.
 *
 * While events flow, it reads a checkpoint of the kind every few seconds. An event at or below a checkpoint's version
 * was written before that was read, so it is late by the checkpoint's age. Only this machine's clock is used, and only
 * versions of one kind are compared, since kinds may be stored in different etcds. A quiet watch costs nothing.
 */
export class Progress implements WatchProgress {
  lagMs = 0;
  /** Since the last list, something has happened that would also happen if etcd were restored from a backup. */
  disturbed = false;
  readonly #target: WatchTarget;
  readonly #sync: SyncState;
  readonly #timings: Timings;
  #session: Session | undefined;
  #open = false;
  /** Every write from before this moment has been passed on. */
  #currentAt = -Infinity;
  /** Those that the watch has not reached, oldest first. */
  #checkpoints: Checkpoint[] = [];
  #heardAt = -Infinity;
  /** Since the last checkpoint was asked for, not counting bookmarks. */
  #chunks = 0;
  #timer: NodeJS.Timeout | undefined;
  /** The latest moment that the watch must be shown to have reached. */
  #wantedAt = -Infinity;
  #verifying = false;
  /** One that the next verification need not read for itself. */
  #ofHeartbeat: Checkpoint | undefined;
  #changed: Promise<void> | undefined;
  #onChanged: (() => void) | undefined;

  constructor(target: WatchTarget, sync: SyncState) {
    this.#target = target;
    this.#sync = sync;
    this.#timings = target.cluster.timings;
    sync.onChange = () => this.#wake();
  }

  async catchUp(since: number, signal: AbortSignal): Promise<boolean> {
    const { cluster, resource } = this.#target;
    for (;;) {
      const { state } = this.#sync;
      if (state === "lost" || state === "lagging") return false;
      if (state === "unserved") return unlessAborted(cluster.absentKinds.wasAbsentAt(resource, since), signal);
      if (state === "listed" && this.#currentAt >= since) return true;
      this.#want(since);
      await unlessAborted((this.#changed ??= new Promise((resolve) => (this.#onChanged = resolve))), signal);
    }
  }

  /** Measures the watch from `cursor`, which the caller moves, until the signal is aborted. */
  begin(cursor: Position, signal: AbortSignal, fail: (error: unknown) => void): void {
    const { cluster, resource } = this.#target;
    let versionAtLastTurn = cursor.resourceVersion;
    this.disturbed = false;
    const session: Session = {
      cursor,
      signal,
      fail,
      resource,
      version: cursor.version,
      markLagging: (message) => this.markLagging(message),
      onTurn: (checkpoint) => {
        if (isNewer(versionAtLastTurn, checkpoint.resourceVersion)) this.disturbed = true;
        versionAtLastTurn = cursor.resourceVersion;
        if (performance.now() - Math.max(this.#heardAt, this.#currentAt) <= this.#timings.quiet) return;
        this.#ofHeartbeat = checkpoint;
        this.#want(checkpoint.askedAt);
      },
    };
    this.#session = session;
    const release = cluster.heartbeat.monitor(session);
    signal.addEventListener("abort", () => {
      release();
      clearTimeout(this.#timer);
      this.#session = this.#timer = this.#ofHeartbeat = undefined;
      this.#checkpoints = [];
      this.lagMs = 0;
    });
  }

  /** A list that was asked for at this moment has just been passed on. */
  onListed(askedAt: number): void {
    this.#currentAt = Math.max(this.#currentAt, askedAt);
  }

  onOpenChange(open: boolean): void {
    this.#open = open;
    this.#want(this.#wantedAt);
  }

  onChunk(): void {
    this.#heardAt = performance.now();
    this.#chunks++;
    this.#timer ??= setTimeout(() => this.#tick(), this.#timings.lag / 3);
  }

  /** Called once the event has been passed on. */
  onEvent({ resourceVersion, change }: WatchEvent): void {
    if (!change) this.#chunks--;
    if (this.#checkpoints.length === 0) return;
    const passed = this.#checkpoints.findLast((checkpoint) => !isNewer(checkpoint.resourceVersion, resourceVersion));
    if (passed) this.#reach(passed);
    // A bookmark may name an old version without being late: it tells only how far the server's cache has come.
    if (change && this.#checkpoints[0]) this.#noteLag(this.#checkpoints[0]);
  }

  /** The kind is out of sync until the watch is shown to be up to date. */
  markLagging(
    message = `the watch of ${this.#target.resource.plural} is over ${this.#timings.lag / 1000} s behind`,
  ): void {
    this.#sync.markLagging(message);
    // What was read before a pause says nothing of the pause, even if the clock stood still.
    this.#want(performance.now());
  }

  /** Has those who wait for it look again. */
  #wake(): void {
    this.#onChanged?.();
    this.#changed = this.#onChanged = undefined;
  }

  #tick(): void {
    const session = this.#session;
    const isBusy = this.#chunks > 0;
    this.#chunks = 0;
    this.#timer = isBusy ? this.#timer?.refresh() : undefined;
    if (!isBusy && !this.#verifying) this.lagMs = 0;
    // What a failure means is for the heartbeat to say.
    if (isBusy && session && !this.#target.cluster.heartbeat.throttled)
      this.#readCheckpoint(session).catch(() => undefined);
  }

  async #readCheckpoint(session: Session, known?: Checkpoint): Promise<Checkpoint> {
    const checkpoint = known ?? (await this.#target.cluster.heartbeat.read(session, session.signal));
    session.signal.throwIfAborted();
    if (!isNewer(checkpoint.resourceVersion, session.cursor.resourceVersion)) this.#reach(checkpoint);
    else this.#checkpoints = [...this.#checkpoints, checkpoint].sort((a, b) => a.askedAt - b.askedAt);
    return checkpoint;
  }

  #reach({ askedAt }: Checkpoint): void {
    this.#currentAt = Math.max(this.#currentAt, askedAt);
    this.#checkpoints = this.#checkpoints.filter((checkpoint) => checkpoint.askedAt > askedAt);
    // Well below the limit, or a watch that stays near it would flap.
    const isRecent = performance.now() - askedAt < (2 * this.#timings.lag) / 3;
    if (isRecent && askedAt >= this.#sync.laggingSince) this.#sync.markCaughtUp();
    if (this.#sync.state !== "lagging") this.lagMs = 0;
    this.#wake();
  }

  /** Something that was written before this checkpoint has come only now, or has yet to come. */
  #noteLag({ askedAt }: Checkpoint): void {
    const { lag, maxLag } = this.#timings;
    this.lagMs = performance.now() - askedAt;
    if (this.lagMs > maxLag) this.#giveUp(`is over ${maxLag / 1000} s behind`);
    else if (this.lagMs > lag && this.#sync.state === "listed") this.markLagging();
  }

  /** A list is then the quicker way to the present. */
  #giveUp(problem: string): void {
    this.#session?.fail(new SourceError("unreachable", `the watch of ${this.#target.resource.plural} ${problem}`));
  }

  #want(moment: number): void {
    this.#wantedAt = Math.max(this.#wantedAt, moment);
    if (!this.#verifying) void this.#verifyWhileWanted();
  }

  /** All who wait share its requests. */
  async #verifyWhileWanted(): Promise<void> {
    this.#verifying = true;
    const isWanted = (): boolean => this.#currentAt < this.#wantedAt || this.#sync.state === "lagging";
    for (let session = this.#session; session && this.#open && isWanted(); session = this.#session) {
      try {
        await this.#verify(session);
      } catch (error) {
        if (session.signal.aborted) continue;
        if (!canResume(error)) session.fail(error);
        const waitMs = Math.max(this.#timings.settle, retryAfterOf(error));
        await sleep(waitMs, undefined, { signal: session.signal }).catch(() => undefined);
      }
    }
    this.#verifying = false;
  }

  /**
   * Returns once the watch has reached a new checkpoint. A busy one soon passes it. Of a quiet one only the server can
   * say whether it has nothing to bring, so a second watch from the same place asks that.
   */
  async #verify(session: Session): Promise<void> {
    const { cursor, signal } = session;
    const { lag, settle } = this.#timings;
    const known = this.#ofHeartbeat?.askedAt === this.#wantedAt ? this.#ofHeartbeat : undefined;
    this.#ofHeartbeat = undefined;
    const checkpoint = await this.#readCheckpoint(session, known);
    let missing = "";
    while (this.#currentAt < checkpoint.askedAt) {
      if (isNewer(missing, cursor.resourceVersion)) {
        this.#noteLag(this.#checkpoints[0] ?? checkpoint);
        if (performance.now() - Math.max(this.#heardAt, checkpoint.askedAt) > lag) this.#giveUp("has stalled");
      } else if (performance.now() - this.#heardAt > settle / 4) {
        const next = await nextChangeAfter(this.#target, cursor, signal);
        signal.throwIfAborted();
        if (next === undefined || isNewer(next, checkpoint.resourceVersion)) {
          this.#reach(checkpoint);
          return;
        }
        missing = next;
      }
      await sleep(settle / 10, undefined, { signal });
    }
  }
}
