import { setTimeout as sleep } from "node:timers/promises";
import { createBackoff, type Backoff } from "@muster/api/backoff";
import { keyOf, kindId, type KubeObject } from "@muster/predicates";
import { ApiError, hasStatus, InterruptedError, retryAfterOf } from "../errors.js";
import { canResume, list, routineLimits, watch, type Listing, type Position } from "./list-watch.js";
import type { WatchTarget } from "./target.js";
import { Mailbox } from "./mailbox.js";
import { inServedVersion, unserved } from "../discovery/served-version.js";
import { refuseSecrets } from "../http/paths.js";
import { isNewer, SourceError, type SourceEvent } from "../source.js";
import type { Timings } from "../timings.js";
import { Progress } from "./progress.js";
import { SyncState } from "./sync-state.js";
import { jittered, unlessAborted, within } from "../waiting.js";

/** How far the watch has come. */
interface Cursor extends Position {
  resourceVersion: string;
  /** A list to send once the watch is accepted. */
  unsent?: Listing;
}

/** Lists and watches one kind until a signal aborts or the caller stops reading. */
export function reflect(target: WatchTarget, signals: readonly AbortSignal[]): AsyncIterable<SourceEvent> {
  return {
    [Symbol.asyncIterator]() {
      const changes = new Mailbox<SourceEvent>();
      const sync = new SyncState(target.cluster.client.server, changes);
      const progress = new Progress(target, sync);
      target.cluster.watches.set(progress, kindId(target.resource));
      within(signals, (scope) => {
        changes.onClose = () => scope.abort();
        scope.signal.addEventListener("abort", () => changes.close());
        return new Reflector(target, sync, progress).run(scope.signal);
      }).catch((error: unknown) => {
        changes.close();
        target.cluster.watches.delete(progress);
        sync.markLost(error);
      });
      return changes;
    },
  };
}

class Reflector {
  readonly #target: WatchTarget;
  readonly #sync: SyncState;
  readonly #progress: Progress;
  readonly #timings: Timings;
  // Apart, so that a long outage does not make the first refusals of a starting server cost a long wait.
  readonly #whileUnreachable: Backoff;
  readonly #whileRefused: Backoff;
  /** No request before this, as the server asked. */
  #notBefore = 0;
  /** During a routine list: what the watch has said since it began. Undefined stands for deleted. */
  #meanwhile: Map<string, KubeObject | undefined> | undefined;

  constructor(target: WatchTarget, sync: SyncState, progress: Progress) {
    const { timings } = target.cluster;
    this.#target = target;
    this.#sync = sync;
    this.#progress = progress;
    this.#timings = timings;
    this.#whileUnreachable = createBackoff({ firstMs: timings.retry, longestMs: timings.maxRetryUnreachable });
    this.#whileRefused = createBackoff({ firstMs: timings.retry, longestMs: timings.maxRetryRefused });
  }

  /** Ends only by rejecting, when aborted. */
  async run(signal: AbortSignal): Promise<never> {
    await unlessAborted(this.#target.cluster.mayStart(), signal);
    for (;;) {
      try {
        let position = await this.#start(signal);
        while (position) position = await this.#watchUntilRelisted(position, signal);
        await this.#target.cluster.absentKinds.untilInDoubt(this.#target.resource, signal);
      } catch (error) {
        signal.throwIfAborted();
        // That a kind is not installed changes seldom, and can wait for a busy server.
        const isPatient = this.#sync.state === "unserved" && hasStatus(error, 429);
        const graceMs = isPatient ? this.#timings.throttled : this.#timings.grace;
        // A 410 is routine, and would explain nothing if the list after it were slow.
        if (this.#isTransient(error)) this.#sync.startGrace(graceMs, hasStatus(error, 410) ? undefined : error);
        else this.#sync.markLost(error);
        await this.#backOff(error, signal);
      }
    }
  }

  /** Whether what was told may stand a little longer, while trying again. */
  #isTransient(error: unknown): boolean {
    if (!(error instanceof ApiError)) return error instanceof InterruptedError;
    if ([404, 410, 429].includes(error.status) || error.retryAfterMs !== undefined) return true;
    return error.status >= 500 && this.#sync.state !== "starting";
  }

  async #backOff(error: unknown, signal: AbortSignal): Promise<void> {
    const reached = error instanceof ApiError && ![401, 502, 503, 504].includes(error.status);
    const wait = (reached ? this.#whileRefused : this.#whileUnreachable).next();
    this.#notBefore = Math.max(this.#notBefore, performance.now() + retryAfterOf(error));
    await sleep(Math.max(wait, Math.ceil(this.#notBefore - performance.now())), undefined, { signal });
  }

  /** Undefined if the kind is not served. */
  async #start(signal: AbortSignal): Promise<Cursor | undefined> {
    const { cluster, resource } = this.#target;
    const sync = this.#sync;
    if (!cluster.followsSecrets || !resource.withLabel) refuseSecrets(resource);
    const served = await cluster.discovery.versionsOf(resource, signal);
    if (served.length === 0 && sync.state === "unserved") {
      sync.endGrace();
      return undefined;
    }

    // Nothing is stale before the first list, so that may take as long as its pages keep coming.
    const starting = sync.state === "starting";
    // Nor is it the server's fault while its pages wait for this thread, as when a thousand clusters start at once.
    const awaitPage = (): void => sync.startGrace(this.#timings.firstAnswer, undefined, () => cluster.backlog > 0);
    if (starting) awaitPage();
    else sync.startGrace(this.#timings.grace);
    const listing = await this.#list(signal, () => {
      if (sync.state !== "starting") return;
      sync.endGrace();
      awaitPage();
    });
    if (listing === unserved) {
      await sync.send({ type: "unserved" }, signal);
      return undefined;
    }

    const position = { version: listing.version, resourceVersion: listing.resourceVersion };
    // After an outage, wait for the watch too: a kind that can be listed but not watched must not flap.
    if (sync.state === "lost") {
      sync.endGrace();
      return { ...position, unsent: listing };
    }
    await this.#sendList(listing, signal, sync.hasList && this.#isOld(listing));
    return position;
  }

  #isOld({ askedAt }: Listing): boolean {
    return performance.now() - askedAt > this.#timings.lag;
  }

  #sendList({ askedAt, ...listing }: Listing, signal: AbortSignal, isLagging: boolean): Promise<void> | undefined {
    const { lagMessage } = this.#sync;
    const heldBack = this.#sync.send({ type: "listed", ...listing }, signal);
    this.#progress.onListed(askedAt);
    if (isLagging) this.#progress.markLagging(lagMessage);
    return heldBack;
  }

  #list(signal: AbortSignal, onPage?: () => void): Promise<Listing | typeof unserved> {
    const { cluster, resource } = this.#target;
    return inServedVersion(cluster.discovery, resource, signal, (version) =>
      list(this.#target, version, signal, { onPage, urgent: this.#sync.hasList }),
    );
  }

  /** The watch goes on during the routine list, so that a long one is no gap in what is known. */
  async #watchUntilRelisted(cursor: Cursor, signal: AbortSignal): Promise<Cursor> {
    const meanwhile = new Map<string, KubeObject | undefined>();
    const listing = await within([signal], async (scope) => {
      const fail = (error: unknown): void => scope.abort(error);
      this.#progress.begin(cursor, scope.signal, fail);
      this.#sync.onExpiry = fail;
      // A list would only add to the load of a server that turns a watch away.
      this.#sync.onThrottled = () => this.#progress.markLagging("the API server answers 429 Too Many Requests");
      const watching = this.#keepWatching(cursor, scope.signal).catch(fail);
      try {
        return await this.#relist(meanwhile, scope.signal);
      } finally {
        this.#sync.onExpiry = this.#sync.onThrottled = this.#meanwhile = undefined;
        scope.abort();
        await watching;
      }
    });

    const { objects, askedAt, ...position } = listing;
    const isLagging = this.#sync.state === "lagging";
    if (meanwhile.size === 0 || !isNewer(cursor.resourceVersion, listing.resourceVersion)) {
      await this.#sendList(listing, signal, isLagging);
      return position;
    }
    // The watch is ahead of the list, and what it said must not be taken back.
    const untouched = objects.filter(({ metadata }) => !meanwhile.has(keyOf(metadata)));
    const touched = [...meanwhile.values()].filter((object) => object !== undefined);
    const reached = { ...position, resourceVersion: cursor.resourceVersion };
    await this.#sendList({ ...reached, askedAt, objects: untouched.concat(touched) }, signal, isLagging);
    return reached;
  }

  /** A watch from a version that the server has not reached, as after an etcd restore, is silent: only a list tells. */
  async #relist(meanwhile: Map<string, KubeObject | undefined>, signal: AbortSignal): Promise<Listing> {
    const dueAt = performance.now() + jittered(this.#timings.relistUndisturbed);
    for (let wait = jittered(this.#timings.relist); ;) {
      await sleep(wait, undefined, { signal });
      if (!this.#progress.disturbed && performance.now() < dueAt) continue;
      meanwhile.clear();
      this.#meanwhile = meanwhile;
      try {
        const listing = await this.#list(signal);
        if (listing !== unserved) return listing;
        wait = this.#timings.maxRetryRefused;
      } catch (error) {
        // The watch still works, or it would have ended this.
        wait = Math.max(jittered(this.#timings.maxRetryRefused), retryAfterOf(error));
      }
      this.#meanwhile = undefined;
    }
  }

  /** Resumes for as long as no event can have been missed, and throws when only a list will do. */
  async #keepWatching(cursor: Cursor, signal: AbortSignal): Promise<never> {
    const { cluster, resource } = this.#target;
    const { grace } = this.#timings;
    for (;;) {
      this.#sync.startGrace(grace);
      try {
        if (await this.#watchOnce(cursor, signal)) continue;
        const message = `${cluster.client.server} ends each watch of ${kindId(resource)} at once`;
        this.#sync.startGrace(grace, new SourceError("unreachable", message));
        await this.#backOff(undefined, signal);
      } catch (error) {
        if (signal.aborted || !canResume(error)) throw error;
        this.#sync.startGrace(grace, error);
        await this.#backOff(error, signal);
      }
    }
  }

  /** Whether the watch worked: it brought an event, or stayed open for a while. */
  async #watchOnce(cursor: Cursor, signal: AbortSignal): Promise<boolean> {
    let worked = false;
    let settling: NodeJS.Timeout | undefined;
    const settle = (): void => {
      worked = true;
      this.#sync.endGrace();
    };
    const openedAt = performance.now();
    const limits = routineLimits(this.#timings);
    try {
      await watch(
        this.#target,
        cursor,
        signal,
        {
          onAccepted: () => {
            const { unsent } = cursor;
            cursor.unsent = undefined;
            if (unsent) void this.#sendList(unsent, signal, this.#isOld(unsent));
            this.#progress.onOpenChange(true);
            settling = setTimeout(settle, this.#timings.settle);
          },
          onChunk: () => this.#progress.onChunk(),
          onEvent: (event) => {
            const { resourceVersion, change } = event;
            signal.throwIfAborted();
            if (resourceVersion !== cursor.resourceVersion) settle();
            cursor.resourceVersion = resourceVersion;
            if (change)
              this.#meanwhile?.set(
                keyOf(change.object.metadata),
                change.type === "applied" ? change.object : undefined,
              );
            const heldBack = change && this.#sync.send(change, signal);
            this.#progress.onEvent(event);
            return heldBack;
          },
        },
        limits,
      );
      return worked;
    } finally {
      clearTimeout(settling);
      if (performance.now() - openedAt < 1000 * (limits.seconds - 1)) this.#progress.disturbed = true;
      this.#target.cluster.client.traffic.watchRestarts++;
      this.#progress.onOpenChange(false);
      if (settling && performance.now() - openedAt > this.#timings.settle) {
        this.#whileUnreachable.reset();
        this.#whileRefused.reset();
      }
    }
  }
}
