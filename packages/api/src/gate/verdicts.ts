import { FleetError } from "../fleet/error.js";
import type { Filter, Fleet } from "../fleet/fleet.js";
import type { Ref, Status } from "../fleet/model.js";
import { refKey } from "../fleet/order.js";

/** With its group, so that no other kind of that name is taken for it. */
export function kindOf({ apiVersion, kind }: Ref): string {
  const slash = apiVersion.indexOf("/");
  return slash < 0 ? kind : `${kind}.${apiVersion.slice(0, slash)}`;
}

interface Watch {
  readonly stop: AbortController;
  readonly statuses: Map<string, Status>;
  /** Resolves once it has the current state, or has failed. */
  readonly settled: Promise<void>;
  failure?: FleetError;
}

/** The current verdicts on some objects, from a watch for each of their kinds and namespaces. */
export class Verdicts {
  readonly #fleet: Pick<Fleet, "watchStatuses">;
  readonly #onChange: (isBreak: boolean) => void;
  #watches = new Map<string, Watch>();
  /** By `refKey`. */
  #watchOf = new Map<string, Watch>();
  readonly #open = new Set<Watch>();

  /** A break is any sign that one of the objects has not been ready, however briefly. */
  constructor(fleet: Pick<Fleet, "watchStatuses">, onChange: (isBreak: boolean) => void) {
    this.#fleet = fleet;
    this.#onChange = onChange;
  }

  /** The verdict, or why there is none. */
  of(ref: Ref): Status | FleetError | undefined {
    const watch = this.#watchOf.get(refKey(ref));
    return watch?.failure ?? watch?.statuses.get(refKey(ref));
  }

  /** Follows these in place of the earlier ones, and opens failed watches again. */
  async follow(refs: readonly Ref[]): Promise<void> {
    const groups = new Map<string, Ref[]>();
    for (const ref of refs) {
      const key = `${kindOf(ref)} ${ref.namespace}`;
      if (!groups.get(key)?.push(ref)) groups.set(key, [ref]);
    }
    const [watches, watchOf] = [new Map<string, Watch>(), new Map<string, Watch>()];
    for (const group of groups.values()) {
      const filter = filterFor(group);
      const key = JSON.stringify(filter);
      const earlier = this.#watches.get(key);
      const watch = earlier && !earlier.failure ? earlier : this.#watch(filter);
      watches.set(key, watch);
      for (const ref of group) watchOf.set(refKey(ref), watch);
    }
    const kept = new Set(watches.values());
    await Promise.all([...kept].map(({ settled }) => settled));
    [this.#watches, this.#watchOf] = [watches, watchOf];
    for (const watch of this.#open) if (!kept.has(watch)) watch.stop.abort();
  }

  close(): void {
    for (const { stop } of this.#open) stop.abort();
  }

  #watch(filter: Filter): Watch {
    let settle: () => void = () => undefined;
    const settled = new Promise<void>((resolve) => (settle = resolve));
    const watch: Watch = { stop: new AbortController(), statuses: new Map(), settled };
    this.#open.add(watch);
    void this.#read(watch, filter, settle)
      .then(
        () => new FleetError("unavailable", "the fleet stopped reporting changes"),
        (error: unknown) => FleetError.from(error),
      )
      .then((failure) => {
        this.#open.delete(watch);
        watch.failure = failure;
        settle();
        if (!watch.stop.signal.aborted) this.#onChange(true);
      });
    return watch;
  }

  async #read(watch: Watch, filter: Filter, settle: () => void): Promise<void> {
    for await (const event of this.#fleet.watchStatuses(filter, { signal: watch.stop.signal })) {
      if (event.type === "synced") {
        settle();
        continue;
      }
      const status = event.type === "status" ? event.status : undefined;
      const key = refKey(event.type === "status" ? event.status.ref : event.ref);
      const before = watch.statuses.get(key);
      if (status) watch.statuses.set(key, status);
      else watch.statuses.delete(key);
      // A watch merges quick changes, and then only the time tells of them.
      const hasLapsed = Boolean(before?.since && status?.since) && before?.since !== status?.since;
      if (this.#watchOf.get(key) === watch) this.#onChange(!status?.ready || hasLapsed);
    }
  }
}

function filterFor(group: readonly Ref[]): Filter {
  const [first] = group;
  const names = new Set(group.map(({ name }) => name));
  return {
    clusters: [...new Set(group.map(({ cluster }) => cluster))],
    ...(first && { kind: kindOf(first), namespace: first.namespace }),
    ...(first && names.size === 1 && { name: first.name }),
  };
}
