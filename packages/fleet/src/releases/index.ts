// `@muster/fleet/releases`: releases whose members are in other clusters.
import { isJudgedByFleet, refKey } from "@muster/api/fleet";
import type { CallOptions, CauseOptions, Explanation, Filter, Fleet, Status, WatchEvent } from "@muster/api/fleet";
import { deepEqual } from "@muster/predicates";
import { catalog, findKind } from "@muster/readiness/rules";
import { call, stream } from "../calls/lifetime.js";
import { assembleAll } from "./assemble.js";
import type { Assembled, FleetRelease } from "./assemble.js";
import { explainRelease, withCausesOf } from "./explain.js";
import { MemberStatuses } from "./member-statuses.js";
import type { Reach } from "./member-statuses.js";
import { waitForRelease } from "./wait.js";
import { assembling } from "./watch.js";
import type { Assembling } from "./watch.js";

export type { Reach };

/**
 * The same fleet, but a release that no one cluster can judge is judged from its members' statuses. It asks only through
 * `fleet`, so it works over workers and replicas alike, and tells a restricted caller nothing that was not theirs to ask.
 * Doing it again further out, where more clusters are in reach, gives that answer in place of this one.
 */
export function followDestinations(fleet: Fleet, reach: Reach = reachOf(fleet)): Fleet {
  function assemble(releases: readonly FleetRelease[], options: CallOptions | undefined): Promise<Assembled[]> {
    return call(options, (signal) => assembleAll(releases, new MemberStatuses(reach, { signal }, false)));
  }

  async function finished(statuses: readonly Status[], options: CallOptions | undefined): Promise<readonly Status[]> {
    const releases = statuses.filter(isJudgedByFleet);
    if (releases.length === 0) return statuses;
    const assembled = await assemble(releases, options);
    const byGiven = new Map<Status, Status | undefined>(releases.map((one, at) => [one, assembled[at]?.status]));
    return statuses.map((status) => byGiven.get(status) ?? status);
  }

  async function explained(releases: readonly FleetRelease[], options: CauseOptions = {}): Promise<Explanation[]> {
    const assembled = await assemble(releases, options);
    return call(options, (signal) =>
      Promise.all(assembled.map((one) => explainRelease(one, reach, { logs: options.logs, signal }))),
    );
  }

  return {
    ...fleet,

    async listStatuses(filter, options) {
      if (!namesReleases(filter)) return fleet.listStatuses(filter, options);
      const listing = await fleet.listStatuses(widened(filter), options);
      const items = await finished(listing.items, options);
      return { ...listing, items: items.filter(({ ready }) => !(filter.notReady && ready)) };
    },

    async listCauses(filter, options) {
      if (!namesReleases(filter)) return fleet.listCauses(filter, options);
      const [causes, { items }] = await Promise.all([
        fleet.listCauses(filter, options),
        fleet.listStatuses(widened(filter), options),
      ]);
      const releases = items.filter(isJudgedByFleet);
      if (releases.length === 0) return causes;
      return { ...causes, items: withCausesOf(await explained(releases, options), causes.items) };
    },

    async getStatus(target, options) {
      const status = await fleet.getStatus(target, options);
      return isJudgedByFleet(status) ? ((await finished([status], options))[0] ?? status) : status;
    },

    async explain(target, options) {
      const explanation = await fleet.explain(target, options);
      return isJudgedByFleet(explanation) ? ((await explained([explanation], options))[0] ?? explanation) : explanation;
    },

    watchStatuses(filter, options) {
      if (!namesReleases(filter)) return fleet.watchStatuses(filter, options);
      return stream(options, (signal) => {
        const within = { ...options, signal };
        const events = assembling(fleet.watchStatuses(widened(filter), within), reach, within);
        return Promise.resolve(narrowed(events, filter));
      });
    },

    waitReady(target, options) {
      async function* statuses(signal: AbortSignal): AsyncIterable<Status> {
        const within = { ...options, signal };
        let release: FleetRelease | undefined;
        for await (const status of fleet.waitReady(target, within)) {
          if (isJudgedByFleet(status)) {
            release = status;
            break;
          }
          yield status;
        }
        if (release) yield* waitForRelease(release, fleet, reach, within);
      }
      return stream(options, (signal) => Promise.resolve(statuses(signal)));
    },
  };
}

function reachOf(fleet: Fleet): Reach {
  return { clusters: (options) => fleet.listClusters(options), fleetOf: () => Promise.resolve(fleet) };
}

function namesReleases({ kind }: Filter): boolean {
  return kind !== undefined && findKind(kind, catalog.onDemandKinds) !== undefined;
}

/** Whether a release is ready is not known until it has been assembled. */
function widened(filter: Filter): Filter {
  return { ...filter, notReady: false };
}

async function* narrowed(events: AsyncIterable<Assembling>, { notReady }: Filter): AsyncIterable<WatchEvent> {
  const shown = new Map<string, Status>();
  for await (const event of events) {
    if (event.type === "synced") {
      yield event;
      continue;
    }
    const subject =
      event.type === "assembled" ? event.assembled.status : event.type === "status" ? event.status : event;
    const key = refKey(subject.ref);
    if (!("state" in subject) || (notReady && subject.ready)) {
      if (shown.delete(key)) yield { type: "removed", ref: subject.ref };
    } else if (!deepEqual(subject, shown.get(key))) {
      shown.set(key, subject);
      yield { type: "status", status: subject };
    }
  }
}
