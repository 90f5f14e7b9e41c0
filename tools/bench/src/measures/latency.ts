import { setTimeout as sleep } from "node:timers/promises";
import { podStatus } from "../fleet/pods.js";
import { paced, withStage } from "../fleet/stage.js";
import type { Stage } from "../fleet/stage.js";
import { percentile } from "../report.js";
import type { Figure } from "../report.js";
import { checkSoon, checkVerdicts, expectedOf } from "../subjects/check.js";
import { now, using } from "../subjects/child.js";
import type { Child, Turn } from "../subjects/child.js";
import { startBareWatch, startMuster, startReplay, startVerdictWatch } from "../subjects/subjects.js";
import { count, inTurns } from "./measure.js";
import type { Measure } from "./measure.js";

const timedCluster = "cluster-0";

/** Flips pods through the API server, as a kubelet would. Gives the moment at which each write began. */
async function flips({ plane, model }: Stage, perSecond: number, seconds: number): Promise<Turn[]> {
  const writes: Turn[] = [];
  const latest = new Map<string, Promise<unknown>>();
  await paced(perSecond, seconds, () => {
    const { pod, top, ready } = model.flip();
    const ref = { apiVersion: "v1", kind: "Pod", namespace: pod.namespace, name: pod.name };
    const status = podStatus(pod, ready);
    const write = (): Promise<unknown> => {
      writes.push({ top, ready, at: now() });
      return plane.client.patchStatus(ref, status);
    };
    // After a stall, two flips of one workload could overtake each other.
    const written = (latest.get(top) ?? Promise.resolve()).then(write);
    latest.set(top, written);
    return written;
  });
  return writes;
}

/** Asks until as many have arrived as were written. */
async function gather<T>(count: number, ask: () => Promise<T[]>): Promise<T[]> {
  const arrived: T[] = [];
  const until = now() + 20_000;
  while (arrived.push(...(await ask())) < count) {
    if (now() > until) throw new Error(`Only ${arrived.length} of ${count} changes came; is the machine overloaded?`);
    await sleep(50);
  }
  return arrived;
}

/** Milliseconds from the start of each write to its verdict at a gRPC client. */
async function verdictDelays(writes: readonly Turn[], client: Child): Promise<number[]> {
  const turns = await gather(writes.length, () => client.ask("turns"));
  return writes.map(({ top, ready, at }) => {
    const first = turns.findIndex((turn) => turn.top === top);
    const [turn] = first < 0 ? [] : turns.splice(first, 1);
    if (turn?.ready !== ready) throw new Error(`The verdicts on ${top} did not follow its writes.`);
    return turn.at - at;
  });
}

/** The bare watch does not know what a line says, so the nth line stands for the nth write. */
async function lineDelays(writes: readonly Turn[], bare: Child): Promise<number[]> {
  const arrivals = await gather(writes.length, () => bare.ask("arrivals"));
  return writes.map(({ at }, index) => (arrivals[index] ?? NaN) - at);
}

/** Four clusters see each write, and one is timed: 200 writes a second would saturate an API server on two cores. */
export const latency: Measure = (settings) => {
  const [clusters, pods, perSecond, seconds] = settings.quick ? [2, 1000, 20, 1] : [4, 2000, 50, 10];
  return withStage({ pods }, async (stage) => {
    const contexts = stage.contexts(clusters);
    const of = await inTurns(settings, {
      muster: () =>
        using(startMuster(contexts, settings), async (muster) => {
          await muster.verdicts();
          const delays = await using(startVerdictWatch(muster, timedCluster), async (client) => {
            await verdictDelays(await flips(stage, perSecond, seconds), client);
            return verdictDelays(await flips(stage, perSecond, seconds), client);
          });
          await checkSoon(muster, expectedOf(contexts, stage.model.verdicts()));
          return delays;
        }),
      bare: () =>
        using(startBareWatch(stage.plane, clusters), async (bare) => {
          await lineDelays(await flips(stage, perSecond, seconds), bare);
          return lineDelays(await flips(stage, perSecond, seconds), bare);
        }),
    });
    const figure = (name: string, share: number, atMost: number): Figure => ({
      name: `Write to verdict at a gRPC client, ${perSecond} writes a second seen by ${clusters} clusters: ${name}`,
      unit: "ms",
      values: of("muster", (delays) => percentile(delays, share)),
      against: { name: "bare watch", values: of("bare", (delays) => percentile(delays, share)) },
      atMost,
    });
    return [figure("median", 0.5, 1.5), figure("99th percentile", 0.99, 2)];
  });
};

type Delays = Record<"verdicts" | "lines" | "calls", number[]>;

/** A cluster on the replay server lists its pods again and again, in the one worker that also has a real cluster. */
export const relist: Measure = (settings) => {
  const [pods, seconds] = settings.quick ? [500, 1] : [20_000, 6];
  return withStage({ pods }, (big) =>
    withStage({ pods: 2000 }, (neighbour) =>
      using(startReplay(big.plane), (replay) => {
        const relisting = { ...replay.context, name: "relisting" };
        const near = neighbour.contexts(1);
        return using(startMuster([...near, relisting], { ...settings, workers: 1 }), async (muster) => {
          async function observe(client: Child, bare: Child): Promise<Delays> {
            const calls: number[] = [];
            const [writes] = await Promise.all([
              flips(neighbour, 50, seconds),
              paced(100, seconds, async () => {
                const began = now();
                await muster.client.getStatus({ cluster: "relisting", kind: "clusterpolicy", name: "cluster-policy" });
                calls.push(now() - began);
              }),
            ]);
            return { verdicts: await verdictDelays(writes, client), lines: await lineDelays(writes, bare), calls };
          }

          async function relistUntil(done: AbortSignal): Promise<void> {
            while (!done.aborted) {
              await replay.child.ask("expire");
              while ((await replay.child.ask("podWatches")) === 0) await sleep(50);
              // A watch that ends sooner counts as a failure, and is backed off from.
              await sleep(1100);
            }
          }

          await muster.verdicts();
          const of = await using(startVerdictWatch(muster, timedCluster), (client) =>
            using(startBareWatch(neighbour.plane, 1), async (bare) => {
              const runs = {
                quiet: () => observe(client, bare),
                async busy(): Promise<Delays> {
                  const done = new AbortController();
                  const observing = observe(client, bare).finally(() => done.abort());
                  const [seen] = await Promise.all([observing, relistUntil(done.signal)]);
                  return seen;
                },
              };
              // Unmeasured, while the compiler warms up.
              await runs.quiet();
              return inTurns(settings, runs);
            }),
          );
          const expected = [
            expectedOf(near, neighbour.model.verdicts()),
            expectedOf([relisting], big.model.verdicts()),
          ];
          checkVerdicts(await muster.verdicts(), new Map(expected.flatMap((verdicts) => [...verdicts])));

          const figure = (name: string, which: keyof Delays, atMost?: number): Figure => ({
            name: `While a cluster relists ${count(pods)} unchanged pods, replayed: ${name}, 99th percentile`,
            unit: "ms",
            values: of("busy", (seen) => percentile(seen[which], 0.99)),
            against: { name: "quiet", values: of("quiet", (seen) => percentile(seen[which], 0.99)) },
            atMost,
          });
          return [
            figure("its neighbour's write to verdict", "verdicts", 3),
            // How much of that is the neighbour's API server being short of processors.
            figure("the same writes at a bare watch", "lines"),
            figure("`GetStatus`", "calls", 3),
          ];
        });
      }),
    ),
  );
};
