import type {
  CallOptions,
  Filter,
  Fleet,
  GpuFilter,
  Status,
  Target,
  TransitionFilter,
  WatchEvent,
} from "@muster/api/fleet";
import { Ledger } from "@muster/api/server";
import { redactForecasts, redactGpus, withinRights } from "./capacity.js";
import { absence, withSafeErrors, streamWithSafeErrors } from "./errors.js";
import { redactHistory, redactTransitions } from "./history.js";
import { compareAs } from "./gate.js";
import { locate } from "./locate.js";
import { redactLogs } from "./logs.js";
import { rechecked } from "./recheck.js";
import {
  knownOf,
  redactCauses,
  redactCluster,
  redactExplanation,
  redactPlan,
  redactStatus,
  visibleIn,
} from "./redact.js";
import { keep, Viewer, type Caller } from "./viewer.js";

type Selection = Pick<Filter, "clusters" | "namespace">;
type Method<Request, Answer> = (request: Request, options?: CallOptions) => Promise<Answer>;
type Redact<Answer> = (viewer: Viewer, answer: Answer) => Promise<Answer>;

/**
 * The fleet as one caller may see it. Requests are narrowed to the caller's clusters, and answers are then checked
 * object by object. Nothing is forwarded by default: a method that `Fleet` gains does not compile until it is here.
 */
export function restrict(fleet: Fleet, caller: Caller): Required<Fleet> {
  function ofMany<Request extends Selection, Answer>(
    ask: Method<Request, Answer>,
    redact: Redact<Answer>,
  ): Method<Request, Answer> {
    return async (filter, options) => {
      const viewer = new Viewer(fleet, caller, options?.signal);
      if (await viewer.seesEverything()) return ask(filter, options);
      return redact(viewer, await withSafeErrors(ask(await narrow(viewer, filter), options)));
    };
  }

  function ofOne<Answer extends Pick<Status, "ref">>(
    ask: Method<Target, Answer>,
    redact: Redact<Answer>,
    mayBeDeleted = false,
  ): Method<Target, Answer> {
    return async (target, options) => {
      const viewer = new Viewer(fleet, caller, options?.signal);
      if (await viewer.seesEverything()) return ask(target, options);
      const located = await locate({ fleet, viewer, signal: options?.signal, mayBeDeleted }, target);
      const answer = await withSafeErrors(ask(located, options), located);
      if (!(await viewer.sees(answer.ref))) throw absence(target);
      return redact(viewer, answer);
    };
  }

  const explain = ofOne((target, options) => fleet.explain(target, options), redactExplanation);
  const listCauses = ofMany(
    (filter: Filter, options) => fleet.listCauses(filter, options),
    async (viewer, { items, unsynced }) => ({
      items: await redactCauses(viewer, items),
      unsynced: await knownOf(viewer, unsynced),
    }),
  );

  return {
    async listClusters(options) {
      const viewer = new Viewer(fleet, caller, options?.signal);
      if (await viewer.seesEverything()) return fleet.listClusters(options);
      const known = await keep(await withSafeErrors(fleet.listClusters(options)), ({ name }) => viewer.knows(name));
      return Promise.all(known.map((cluster) => redactCluster(viewer, cluster)));
    },

    listStatuses: ofMany(
      (filter: Filter, options) => fleet.listStatuses(filter, options),
      async (viewer, { items, unsynced }) => ({
        items: await Promise.all((await visibleIn(viewer, items)).map((status) => redactStatus(viewer, status))),
        unsynced: await knownOf(viewer, unsynced),
      }),
    ),

    async listCauses(filter, options) {
      const { items, unsynced } = await listCauses(filter, options);
      return { items: await redactLogs(fleet, caller, items, options?.signal), unsynced };
    },

    plan: ofMany((filter, options) => fleet.plan(filter, options), redactPlan),
    listGpus: ofMany((filter: GpuFilter, options) => fleet.listGpus(filter, options), redactGpus),
    async preflight(request, options) {
      const viewer = new Viewer(fleet, caller, options?.signal);
      if (await viewer.seesEverything()) return fleet.preflight(request, options);
      return redactForecasts(
        viewer,
        await withSafeErrors(fleet.preflight(await withinRights(viewer, request), options)),
      );
    },
    compare: (request, options) => compareAs(fleet, caller, request, options),
    getStatus: ofOne((target, options) => fleet.getStatus(target, options), redactStatus),
    async explain(target, options) {
      const explanation = await explain(target, options);
      return { ...explanation, rootCauses: await redactLogs(fleet, caller, explanation.rootCauses, options?.signal) };
    },
    getHistory: ofOne((target, options) => fleet.getHistory(target, options), redactHistory, true),
    listTransitions: ofMany(
      (filter: TransitionFilter, options) => fleet.listTransitions(filter, options),
      redactTransitions,
    ),

    async *watchStatuses(filter, options) {
      const ledger = new Ledger();
      const events = rechecked(fleet, caller, options?.signal, (viewer, signal) => {
        ledger.startOver();
        return watch(fleet, viewer, filter, { ...options, signal });
      });
      for await (const event of events) {
        // What the caller may no longer see is removed.
        if (event.type === "synced") yield* ledger.sweep();
        ledger.record(event);
        yield event;
      }
    },

    waitReady: (target, options) =>
      rechecked(fleet, caller, options?.signal, async function* (viewer, signal) {
        if (await viewer.seesEverything()) {
          yield* fleet.waitReady(target, { ...options, signal });
          return;
        }
        const located = await locate({ fleet, viewer, signal, mayBeNew: true }, target);
        for await (const status of streamWithSafeErrors(fleet.waitReady(located, { ...options, signal }), located)) {
          if (!(await viewer.sees(status.ref))) throw absence(target);
          yield await redactStatus(viewer, status);
        }
      }),
  };
}

async function narrow<Request extends Selection>(viewer: Viewer, filter: Request): Promise<Request> {
  return { ...filter, clusters: await viewer.select(filter.clusters, filter.namespace) };
}

async function* watch(fleet: Fleet, viewer: Viewer, filter: Filter, options: CallOptions): AsyncGenerator<WatchEvent> {
  if (await viewer.seesEverything()) {
    yield* fleet.watchStatuses(filter, options);
    return;
  }
  for await (const event of streamWithSafeErrors(fleet.watchStatuses(await narrow(viewer, filter), options))) {
    switch (event.type) {
      case "status":
        if (await viewer.sees(event.status.ref))
          yield { type: "status", status: await redactStatus(viewer, event.status) };
        break;
      case "removed":
        if (await viewer.sees(event.ref)) yield event;
        break;
      case "synced":
        yield { type: "synced", unsynced: await knownOf(viewer, event.unsynced) };
    }
  }
}
