import type { UntypedServiceImplementation } from "@grpc/grpc-js";
import { FleetError, waitAll } from "@muster/api/fleet";
import type { Fleet } from "@muster/api/fleet";
import {
  decodeFilter,
  decodeGate,
  decodeMinGeneration,
  decodePreflightRequest,
  decodeTarget,
  decodeTransitionFilter,
  encodeCluster,
  encodeComparisons,
  encodeEvent,
  encodeExplanation,
  encodeFleetCause,
  encodeForecasts,
  encodeGpus,
  encodeHistory,
  encodePlan,
  encodeProgress,
  encodeStatus,
  encodeTransitions,
  readinessService as methods,
} from "@muster/api/server";
import type { Calls } from "./calls.js";
import { createPager } from "./pagination.js";
import type { WatchOptions } from "./watches/share.js";

export function createHandlers({
  unary,
  stream,
}: Calls): Record<keyof typeof methods, UntypedServiceImplementation[string]> {
  return {
    // The context serves as the options, so that no signal is made for an answer that is at hand.
    getStatus: unary(methods.getStatus, async ({ ref }, context) => ({
      status: encodeStatus(await context.fleet.getStatus(decodeTarget(ref), context)),
    })),

    listStatuses: unary(methods.listStatuses, createPager()),

    explain: unary(methods.explain, async ({ ref, skipLogs }, { fleet, signal }) =>
      encodeExplanation(await fleet.explain(decodeTarget(ref), { signal, logs: !skipLogs })),
    ),

    getHistory: unary(methods.getHistory, async ({ ref }, { fleet, signal }) =>
      encodeHistory(await fleet.getHistory(decodeTarget(ref), { signal })),
    ),

    listTransitions: stream(methods.listTransitions, async (request, send, { fleet, signal }) => {
      const answer = await fleet.listTransitions(decodeTransitionFilter(request), { signal });
      for (const part of encodeTransitions(answer)) await send(part);
    }),

    watchStatuses: stream(methods.watchStatuses, async ({ filter }, send, { fleet, signal, caller }) => {
      const options: WatchOptions = { signal, caller };
      for await (const event of fleet.watchStatuses(decodeFilter(filter), options)) await send(encodeEvent(event));
      throw new FleetError("unavailable", "the fleet stopped reporting changes");
    }),

    waitReady: stream(methods.waitReady, async (request, send, { fleet, signal }) => {
      const minGeneration = decodeMinGeneration(request.minGeneration);
      for await (const status of fleet.waitReady(decodeTarget(request.ref), { minGeneration, signal })) {
        await send({ status: encodeStatus(status) });
        if (status.ready) return;
      }
      throw new FleetError("unavailable", "the fleet stopped reporting before the object was ready");
    }),

    waitAll: stream(methods.waitAll, async ({ gate, stableForSeconds }, send, { fleet, signal, caller }) => {
      const watchStatuses: Fleet["watchStatuses"] = (filter, options) => {
        const counted: WatchOptions = { ...options, caller };
        return fleet.watchStatuses(filter, counted);
      };
      const options = { signal, stableForMs: stableForSeconds * 1000 };
      for await (const progress of waitAll({ ...fleet, watchStatuses }, decodeGate(gate), options))
        await send(encodeProgress(progress));
    }),

    compare: unary(methods.compare, async ({ gate, current }, { fleet, signal }) =>
      encodeComparisons(await fleet.compare(decodeGate(gate), { signal, current })),
    ),

    listClusters: unary(methods.listClusters, async (_request, { fleet, signal }) => ({
      items: (await fleet.listClusters({ signal })).map(encodeCluster),
    })),

    listCauses: unary(methods.listCauses, async ({ filter, skipLogs }, { fleet, signal }) => {
      const { items, unsynced } = await fleet.listCauses(decodeFilter(filter), { signal, logs: !skipLogs });
      return { items: items.map(encodeFleetCause), unsynced };
    }),

    plan: unary(methods.plan, async (filter, { fleet, signal }) => encodePlan(await fleet.plan(filter, { signal }))),

    listGpus: unary(methods.listGpus, async (filter, { fleet, signal }) =>
      encodeGpus(await fleet.listGpus(filter, { signal })),
    ),

    preflight: unary(methods.preflight, async (request, { fleet, signal }) =>
      encodeForecasts(await fleet.preflight(decodePreflightRequest(request), { signal })),
    ),
  };
}
