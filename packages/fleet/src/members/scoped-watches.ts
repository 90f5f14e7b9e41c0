import { rowTest } from "@muster/engine";
import type { Scope, SyncState } from "@muster/engine";
import { kindId } from "@muster/predicates";
import { CrashBackOff } from "./crash-back-off.js";
import type { Link } from "./link.js";
import { Mirror } from "./mirror.js";
import type { Loss } from "./mirror.js";

/** Each costs the worker a pass over the kind. Past this many, one watch of the whole kind is cheaper. */
const mostScopes = 256;

interface ScopedWatch {
  readonly scope: Scope;
  readonly mirror: Mirror;
  readonly stopping: AbortController;
  users: number;
  /** How far it has come with the present worker. */
  stage: "waiting" | "loading" | "answered";
}

/** The watches of single kinds in one cluster. The worker keeps each scope once, however many callers want it. */
export class ScopedWatches {
  readonly #topLevel: Mirror;
  readonly #watches = new Map<string, ScopedWatch>();
  readonly #backOff = new CrashBackOff(() => this.#openWaiting());
  #link: Link | undefined;
  /** The kinds that the cluster follows for its rules, as of its last listing. */
  #cached: SyncState["kinds"] = [];
  /** After a crash the cluster is listed first, so that another one can be told from the watches' doing. */
  #recovering = false;
  #lost: { readonly why: string; readonly reason: Loss } | undefined;

  constructor(topLevel: Mirror) {
    this.#topLevel = topLevel;
    topLevel.listeners.add(() => {
      if (!isListed(topLevel)) return;
      this.#cached = topLevel.sync.kinds;
      if (!this.#recovering) return;
      this.#recovering = false;
      this.#openWaiting();
    });
  }

  get mirrors(): Mirror[] {
    return [...this.#watches.values()].map(({ mirror }) => mirror);
  }

  /** Kept current until the signal is aborted. It may hold more than the scope. */
  watch(wanted: Scope, signal: AbortSignal): Mirror {
    signal.throwIfAborted();
    const hasRoom = this.#watches.size < mostScopes || this.#watches.has(keyOf(wanted));
    const scope = hasRoom || this.#backOff.holds(wanted.resource) ? wanted : { resource: wanted.resource };
    const watch = this.#watches.get(keyOf(scope)) ?? this.#add(scope);
    watch.users++;
    const release = (): void => {
      if (--watch.users > 0) return;
      this.#watches.delete(keyOf(scope));
      watch.stopping.abort();
    };
    signal.addEventListener("abort", release, { once: true });
    return watch.mirror;
  }

  attach(link: Link): void {
    this.#link = link;
    this.#lost = undefined;
    this.#openWaiting();
  }

  /** Call it before `detach`, when the worker has died or hung. Gives the kinds that are now paused. */
  noteCrash(): string[] {
    const suspects = [...this.#watches.values()].filter((watch) => watch.stage !== "waiting" && this.#isLarge(watch));
    // If the cluster itself had not been listed yet, that its watches were loading says nothing about them.
    const wasListed = isListed(this.#topLevel);
    this.#recovering = true;
    this.#backOff.record(
      suspects.map(({ scope, stage }) => ({ kind: scope.resource, wasLoading: wasListed && stage === "loading" })),
    );
    const paused = suspects.filter(({ scope }) => this.#backOff.holds(scope.resource));
    return [...new Set(paused.map(({ scope }) => kindId(scope.resource)))];
  }

  detach(why: string, reason: Loss): void {
    this.#link = undefined;
    this.#lost = { why, reason };
    for (const watch of this.#watches.values()) {
      watch.stage = "waiting";
      watch.mirror.lose(why, reason);
    }
  }

  #add(scope: Scope): ScopedWatch {
    const mirror = new Mirror(this.#topLevel.sync.name);
    const watch: ScopedWatch = { scope, mirror, stopping: new AbortController(), users: 0, stage: "waiting" };
    this.#watches.set(keyOf(scope), watch);
    if (this.#lost) {
      const ofKind = [...this.#topLevel.rows.values()].filter(
        ({ status }) => kindId(status.ref) === kindId(scope.resource),
      );
      mirror.apply({ rows: ofKind.filter(rowTest(scope)), removed: [] });
      mirror.lose(this.#lost.why, this.#lost.reason);
    }
    this.#open(watch);
    return watch;
  }

  #openWaiting(): void {
    for (const watch of this.#watches.values()) if (watch.stage === "waiting") this.#open(watch);
  }

  #open(watch: ScopedWatch): void {
    if (!this.#link) return;
    const { scope, mirror, stopping } = watch;
    if (this.#backOff.holds(scope.resource) && this.#isLarge(watch)) {
      mirror.lose(
        `${scope.resource.plural} are not followed for now, as its worker died while they were`,
        "WorkerLost",
      );
      return;
    }
    if (this.#recovering && this.#isLarge(watch)) return;
    watch.stage = "loading";
    this.#link.watch(
      scope,
      (batch) => {
        if (batch.sync && batch.sync.state !== "syncing") watch.stage = "answered";
        mirror.apply(batch);
      },
      stopping.signal,
    );
  }

  /** One object of a kind that is cached anyway, as in a wait for a release, is never what kills a worker. */
  #isLarge({ scope }: ScopedWatch): boolean {
    return !scope.name || !this.#cached.some((kind) => kindId(kind) === kindId(scope.resource));
  }
}

function isListed({ sync }: Mirror): boolean {
  return sync.state !== "syncing" && sync.kinds.length > 0;
}

function keyOf({ resource, namespace = "", name = "" }: Scope): string {
  return JSON.stringify([kindId(resource), namespace, name]);
}
