import type { CallOptions, Filter, Fleet, Status, Target, WatchEvent } from "@muster/api/fleet";
import { Ledger } from "@muster/api/server";
import { absence, discreetly, discreetStream } from "./errors.js";
import { locate } from "./locate.js";
import { rechecked } from "./recheck.js";
import {
  knownOf,
  redactCauses,
  redactCluster,
  redactExplanation,
  redactHistory,
  redactPlan,
  redactStatus,
  visibleIn,
} from "./redact.js";
import { keep, Sight, type Caller } from "./sight.js";

type Selection = Pick<Filter, "clusters" | "namespace">;
type Method<Request, Answer> = (request: Request, options?: CallOptions) => Promise<Answer>;
type Redact<Answer> = (sight: Sight, answer: Answer) => Promise<Answer>;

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
      const sight = new Sight(fleet, caller, options?.signal);
      if (await sight.seesEverything()) return ask(filter, options);
      return redact(sight, await discreetly(ask(await narrow(sight, filter), options)));
    };
  }

  function ofOne<Answer extends Pick<Status, "ref">>(
    ask: Method<Target, Answer>,
    redact: Redact<Answer>,
  ): Method<Target, Answer> {
    return async (target, options) => {
      const sight = new Sight(fleet, caller, options?.signal);
      if (await sight.seesEverything()) return ask(target, options);
      const located = await locate({ fleet, sight, signal: options?.signal }, target);
      const answer = await discreetly(ask(located, options), located);
      if (!(await sight.sees(answer.ref))) throw absence(target);
      return redact(sight, answer);
    };
  }

  return {
    async listClusters(options) {
      const sight = new Sight(fleet, caller, options?.signal);
      if (await sight.seesEverything()) return fleet.listClusters(options);
      const known = await keep(await discreetly(fleet.listClusters(options)), ({ name }) => sight.knows(name));
      return Promise.all(known.map((cluster) => redactCluster(sight, cluster)));
    },

    listStatuses: ofMany(
      (filter: Filter, options) => fleet.listStatuses(filter, options),
      async (sight, { items, unsynced }) => ({
        items: await Promise.all((await visibleIn(sight, items)).map((status) => redactStatus(sight, status))),
        unsynced: await knownOf(sight, unsynced),
      }),
    ),

    listCauses: ofMany(
      (filter: Filter, options) => fleet.listCauses(filter, options),
      async (sight, { items, unsynced }) => ({
        items: await redactCauses(sight, items),
        unsynced: await knownOf(sight, unsynced),
      }),
    ),

    plan: ofMany((filter, options) => fleet.plan(filter, options), redactPlan),
    getStatus: ofOne((target, options) => fleet.getStatus(target, options), redactStatus),
    explain: ofOne((target, options) => fleet.explain(target, options), redactExplanation),
    getHistory: ofOne((target, options) => fleet.getHistory(target, options), redactHistory),

    async *watchStatuses(filter, options) {
      const ledger = new Ledger();
      const events = rechecked(fleet, caller, options?.signal, (sight, signal) => {
        ledger.startOver();
        return watch(fleet, sight, filter, signal);
      });
      for await (const event of events) {
        // What has gone out of the caller's sight is removed.
        if (event.type === "synced") yield* ledger.sweep();
        ledger.record(event);
        yield event;
      }
    },

    waitReady: (target, options) =>
      rechecked(fleet, caller, options?.signal, async function* (sight, signal) {
        if (await sight.seesEverything()) {
          yield* fleet.waitReady(target, { ...options, signal });
          return;
        }
        const located = await locate({ fleet, sight, signal, mayBeNew: true }, target);
        for await (const status of discreetStream(fleet.waitReady(located, { ...options, signal }), located)) {
          if (!(await sight.sees(status.ref))) throw absence(target);
          yield await redactStatus(sight, status);
        }
      }),
  };
}

async function narrow<Request extends Selection>(sight: Sight, filter: Request): Promise<Request> {
  return { ...filter, clusters: await sight.select(filter.clusters, filter.namespace) };
}

async function* watch(fleet: Fleet, sight: Sight, filter: Filter, signal: AbortSignal): AsyncGenerator<WatchEvent> {
  if (await sight.seesEverything()) {
    yield* fleet.watchStatuses(filter, { signal });
    return;
  }
  for await (const event of discreetStream(fleet.watchStatuses(await narrow(sight, filter), { signal }))) {
    switch (event.type) {
      case "status":
        if (await sight.sees(event.status.ref))
          yield { type: "status", status: await redactStatus(sight, event.status) };
        break;
      case "removed":
        if (await sight.sees(event.ref)) yield event;
        break;
      case "synced":
        yield { type: "synced", unsynced: await knownOf(sight, event.unsynced) };
    }
  }
}
