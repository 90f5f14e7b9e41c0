import { compareRefs } from "@muster/api/fleet";
import type { Fleet, Status, Target } from "@muster/api/fleet";
import { controllerNames } from "@muster/controllers/settings";
import { rowKey } from "@muster/engine";
import { apiVersionOf } from "@muster/predicates";
import { compareFaults } from "@muster/readiness/rules";
import { listGpus, preflightFleet } from "./capacity.js";
import { compareFleet } from "./compare.js";
import { fanOut } from "./fan-out.js";
import { watchFleet } from "./follow.js";
import { getHistory, listTransitions } from "./history.js";
import { call, stream } from "./lifetime.js";
import { absenceOf, onlyMatch, selectTarget } from "./lookup.js";
import { unlessUnavailable } from "../members/link.js";
import { losses } from "../members/mirror.js";
import { planFleet } from "./plan.js";
import type { ClusterRegistry } from "../members/registry.js";
import { knownResource, Selector, unsyncedOf } from "./selection.js";
import { waitUntilReady } from "./wait.js";

/**
 * `syncTimeoutMs` is how long a call waits for clusters that are still on their first listing. `askedAt` is for a fleet
 * that was opened for one question: its lists are newer than that, so a wait has nothing to catch up with.
 */
export function createFleet(
  registry: ClusterRegistry,
  syncTimeoutMs: number,
  controllers: readonly string[] = controllerNames,
  askedAt?: number,
): Fleet {
  const byName = registry.members;
  const selector = new Selector(byName, syncTimeoutMs);

  /** A top-level object that is named in full needs no word with its worker. */
  function indexed({ cluster = "", kind, namespace = "", name }: Target): Status | undefined {
    const resource = knownResource(kind);
    const key = resource && rowKey({ apiVersion: apiVersionOf(resource), kind: resource.kind, namespace, name });
    return key === undefined ? undefined : byName.get(cluster)?.topLevel.rows.get(key)?.status;
  }

  return {
    listClusters: () =>
      Promise.resolve([...byName.values()].map(({ info }) => info).sort((a, b) => (a.name < b.name ? -1 : 1))),

    listStatuses: (filter, options) =>
      call(options, async (signal) => {
        const selected = await selector.select(filter, signal);
        const rows = selected.parts.flatMap(({ mirror, matches }) => [...mirror.rows.values()].filter(matches));
        return {
          items: rows.map(({ status }) => status).sort((a, b) => compareRefs(a.ref, b.ref)),
          unsynced: unsyncedOf(selected),
        };
      }),

    listCauses: (filter, options) =>
      call(options, async (signal) => {
        const selected = await selector.select(filter, signal);
        const answers = await fanOut(selected.parts, async ({ member, mirror: { sync }, resource, filter }) =>
          sync.state === "syncing" || sync.kinds.length === 0
            ? undefined
            : member.ask("faults", { ...filter, resource, logs: options?.logs }, signal).catch(unlessUnavailable),
        );
        const items = answers
          .flatMap((faults = []) => faults)
          .sort((a, b) => compareFaults(a, b) || compareRefs(a.ref, b.ref));
        const unanswered = selected.parts.filter((_, at) => !answers[at]).map(({ member }) => member.name);
        return { items, unsynced: [...new Set([...unsyncedOf(selected), ...unanswered])].sort() };
      }),

    getStatus: async (target, options) =>
      indexed(target) ??
      call(options, async (signal) => {
        const selected = await selectTarget(selector, target, signal);
        const found = onlyMatch(selected);
        if (!found) throw await absenceOf(target, selected, signal);
        return found.row.status;
      }),

    explain: (target, options) =>
      call(options, async (signal) => {
        const selected = await selectTarget(selector, target, signal);
        const found = onlyMatch(selected);
        if (found && losses.some((loss) => loss === found.row.status.reason))
          return { ...found.row.status, rootCauses: [], children: [] };
        const explanation =
          found && (await found.part.member.ask("explain", { ...found.located, logs: options?.logs }, signal));
        if (!explanation) throw await absenceOf(target, selected, signal);
        return explanation;
      }),

    getHistory: (target, options) => call(options, (signal) => getHistory(selector, target, signal)),

    listTransitions: (filter, options) => call(options, (signal) => listTransitions(selector, filter, signal)),

    plan: (filter, options) => call(options, (signal) => planFleet(selector, controllers, filter, signal)),

    listGpus: (filter, options) => call(options, (signal) => listGpus(selector, filter, signal)),

    preflight: (request, options) => call(options, (signal) => preflightFleet(selector, request, signal)),

    compare: (request, options) =>
      call(options, (signal) => compareFleet(selector, request, { current: options?.current ?? false, signal })),

    watchStatuses: (filter, options) => stream(options, (signal) => watchFleet(registry, selector, filter, signal)),

    waitReady: (target, options) =>
      stream(options, (signal) =>
        Promise.resolve(
          waitUntilReady(
            target,
            () => selectTarget(selector, target, signal),
            { minGeneration: options?.minGeneration ?? 0, askedAt: askedAt ?? performance.now() },
            signal,
          ),
        ),
      ),
  };
}
