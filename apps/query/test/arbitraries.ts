import type { ClusterInfo, Explanation, FleetCause, Rollout, Status, StatusTree, WatchEvent } from "@muster/api";
import fc from "fast-check";

export const text = fc.oneof(fc.string({ maxLength: 8 }), fc.string({ unit: "binary", maxLength: 4 }));

export const few = <T>(item: fc.Arbitrary<T>) => fc.array(item, { maxLength: 3 });

/** Plain objects, in which the optional keys are sometimes absent. */
function record<T extends object>(fields: { [K in keyof T]-?: fc.Arbitrary<T[K]> }, optional: (keyof T)[] = []) {
  const requiredKeys = (Object.keys(fields) as (keyof T)[]).filter((key) => !optional.includes(key));
  return fc.record<T, keyof T>(fields, { requiredKeys, noNullPrototype: true }) as fc.Arbitrary<T>;
}

const merge = <A, B>(a: fc.Arbitrary<A>, b: fc.Arbitrary<B>) => fc.tuple(a, b).map(([x, y]) => ({ ...x, ...y }));

export const ref = record({ cluster: text, apiVersion: text, kind: text, namespace: text, name: text });
const state = fc.constantFrom("ready", "progressing", "failing", "suspended", "terminating", "unknown");
const mentions = fc.array(record({ text, namespace: text }), { minLength: 1, maxLength: 2 });
const blocker = record({ ref, reason: text, message: text, waitsForCapacity: fc.boolean(), mentions }, ["mentions"]);
const words = fc.string({ minLength: 1 });
const log = record({ container: text, class: text, image: text, lines: few(text), progress: words, pod: ref }, [
  "progress",
  "pod",
]);
const logs = record({ log, logNote: words, victimLogs: fc.array(log, { minLength: 1, maxLength: 2 }) }, [
  "log",
  "logNote",
  "victimLogs",
]);
const fault = merge(merge(blocker, logs), record({ state, hint: text, count: fc.nat(), alike: few(ref) }));

export const status = record<Status>(
  {
    ref,
    state,
    ready: fc.boolean(),
    reason: text,
    message: text,
    drift: fc.boolean(),
    generation: fc.maxSafeNat(),
    since: text,
    warnings: few(text),
    blocker,
    mentions,
    lastKnown: record({ state, at: text }),
    flapping: fc.constant(true),
    serving: record({ ready: fc.nat(), desired: fc.nat(), down: fc.boolean() }),
    labels: record({ team: text, "example.com/tier": text }, ["example.com/tier"]),
  },
  ["blocker", "lastKnown", "flapping", "serving", "mentions", "labels"],
);

function trees(depth: number): fc.Arbitrary<StatusTree[]> {
  return depth === 0
    ? fc.constant([])
    : few(merge(status, record({ count: fc.nat(), repeated: fc.boolean(), children: trees(depth - 1) })));
}

const change = fc.constantFrom("added", "removed", "changed");
const rollout = record<Rollout>({
  ...{ ref, owner: ref, at: text, from: text, to: text, fromServed: fc.boolean(), omitted: fc.nat(), note: text },
  ...{ changeCause: text, chart: text, previousChart: text, undo: text },
  differences: few(record({ container: text, field: text, name: text, change, before: text, after: text })),
});
const rollouts = fc.array(rollout, { minLength: 1, maxLength: 2 });

export const explanation: fc.Arbitrary<Explanation> = merge(
  status,
  record({ rootCauses: few(merge(fault, record({ alsoBlocks: few(ref) }))), children: trees(3), rollouts }, [
    "rollouts",
  ]),
);

export const fleetCause: fc.Arbitrary<FleetCause> = merge(fault, record({ blocks: few(ref) }));

const lagSeconds = fc.nat().map((ms) => ms / 1000);

export const cluster = record<ClusterInfo>(
  {
    name: text,
    state: fc.constantFrom("syncing", "synced", "degraded", "unreachable"),
    message: text,
    takenAt: text,
    labels: fc.dictionary(fc.stringMatching(/^[a-z./-]{1,9}$/), text, { noNullPrototype: true }),
    server: text,
    lastContact: text,
    lagSeconds,
    barePods: record({ ready: fc.nat(), total: fc.nat() }),
    missingPermissions: few(text),
    kinds: few(
      record(
        {
          group: text,
          kind: text,
          state: fc.constantFrom("syncing", "synced", "unserved", "omitted", "forbidden", "unreachable"),
          message: text,
          objects: fc.nat(),
          lagSeconds,
          aliases: fc.array(text, { minLength: 1, maxLength: 3 }),
        },
        ["lagSeconds", "aliases"],
      ),
    ),
  },
  ["lagSeconds", "barePods"],
);

export const event: fc.Arbitrary<WatchEvent> = fc.oneof(
  status.map((status) => ({ type: "status" as const, status })),
  ref.map((ref) => ({ type: "removed" as const, ref })),
  few(text).map((unsynced) => ({ type: "synced" as const, unsynced })),
);
