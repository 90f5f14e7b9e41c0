import { setTimeout as sleep } from "node:timers/promises";
import { podStatus } from "../fleet/pods.js";
import { paced, withStage } from "../fleet/stage.js";
import type { Stage } from "../fleet/stage.js";
import { percentile } from "../report.js";
import type { Figure } from "../report.js";
import { checkSoon, checkVerdicts, expectedOf } from "../subjects/check.js";
import { now, using } from "../subjects/child.js";
import type { Child } from "../subjects/child.js";
import { startBareWatch, startMuster, startReplay } from "../subjects/subjects.js";
import type { Muster } from "../subjects/subjects.js";
import { count, inTurns } from "./measure.js";
import type { Measure } from "./measure.js";

/** Flips pods through the API server, as a kubelet would. Gives the moment at which each write began. */
async function flips(
  { plane, model }: Stage,
  perSecond: number,
  seconds: number,
  onWrite?: (top: string, ready: boolean) => Promise<void>,
): Promise<number[]> {
  const began: number[] = [];
  const latest = new Map<string, Promise<unknown>>();
  await paced(perSecond, seconds, () => {
    const { pod, top, ready } = model.flip();
    const ref = { apiVersion: "v1", kind: "Pod", namespace: pod.namespace, name: pod.name };
    const status = podStatus(pod, ready);
    const write = (): Promise<unknown> => {
      began.push(now());
      return Promise.all([onWrite?.(top, ready), plane.client.patchStatus(ref, status)]);
    };
    // After a stall, two flips of one workload could overtake or cancel each other.
    const written = (latest.get(top) ?? Promise.resolve()).then(write);
    latest.set(top, written);
    return written;
  });
  return began;
}

/** Milliseconds from the start of each write to its verdict at a gRPC client. */
async function verdictDelays(stage: Stage, muster: Muster, perSecond: number, seconds: number): Promise<number[]> {
  const clusters = stage.contexts(1).map(({ name }) => name);
  const done = new AbortController();
  const events = muster.client.watchStatuses({ clusters }, { signal: done.signal })[Symbol.asyncIterator]();
  for (let next = await events.next(); !next.done && next.value.type !== "synced";) next = await events.next();

  const awaited = new Map<string, () => void>();
  const delays: number[] = [];
  const reading = (async () => {
    for await (const event of { [Symbol.asyncIterator]: () => events }) {
      if (event.type === "status") awaited.get(`${event.status.ref.name} ${String(event.status.ready)}`)?.();
    }
  })();
  const writing = flips(stage, perSecond, seconds, (top, ready) => {
    const [key, began] = [`${top} ${String(ready)}`, now()];
    return new Promise((resolve, reject) => {
      const late = setTimeout(() => reject(new Error(`No verdict on ${top} came; is the machine overloaded?`)), 20_000);
      awaited.set(key, () => {
        delays.push(now() - began);
        awaited.delete(key);
        clearTimeout(late);
        resolve();
      });
    });
  });
  await Promise.race([reading, writing]).finally(() => done.abort());
  return delays;
}

/** The bare watch does not know what a line says, so the nth line stands for the nth write. */
async function lineDelays(stage: Stage, bare: Child, perSecond: number, seconds: number): Promise<number[]> {
  const began = await flips(stage, perSecond, seconds);
  const arrivals: number[] = [];
  while (arrivals.length < began.length) arrivals.push(...(await bare.ask("arrivals")));
  return began.map((at, index) => (arrivals[index] ?? NaN) - at);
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
          await verdictDelays(stage, muster, perSecond, seconds);
          const delays = await verdictDelays(stage, muster, perSecond, seconds);
          await checkSoon(muster, expectedOf(contexts, stage.model.verdicts()));
          return delays;
        }),
      bare: () =>
        using(startBareWatch(stage.plane, clusters), async (bare) => {
          await lineDelays(stage, bare, perSecond, seconds / 5);
          return lineDelays(stage, bare, perSecond, seconds);
        }),
    });
    const figure = (name: string, share: number, atMost: number): Figure => ({
      name: `Write to verdict at a gRPC client, ${clusters * perSecond} changes a second: ${name}`,
      unit: "ms",
      values: of("muster", (delays) => percentile(delays, share)),
      against: { name: "bare watch", values: of("bare", (delays) => percentile(delays, share)) },
      atMost,
    });
    return [figure("median", 0.5, 1.5), figure("99th percentile", 0.99, 2)];
  });
};

/** A cluster on the replay server lists its pods again and again, in the one worker that also has a real cluster. */
export const relist: Measure = (settings) => {
  const [pods, seconds] = settings.quick ? [500, 1] : [20_000, 6];
  return withStage({ pods }, (big) =>
    withStage({ pods: 2000 }, (neighbour) =>
      using(startReplay(big.plane), (replay) => {
        const relisting = { ...replay.context, name: "relisting" };
        const near = neighbour.contexts(1);
        return using(startMuster([...near, relisting], { ...settings, workers: 1 }), async (muster) => {
          async function observe(): Promise<{ verdicts: number[]; calls: number[] }> {
            const calls: number[] = [];
            const [verdicts] = await Promise.all([
              verdictDelays(neighbour, muster, 50, seconds),
              paced(100, seconds, async () => {
                const began = now();
                await muster.client.getStatus({ cluster: "relisting", kind: "clusterpolicy", name: "cluster-policy" });
                calls.push(now() - began);
              }),
            ]);
            return { verdicts, calls };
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
          await observe();
          const of = await inTurns(settings, {
            quiet: observe,
            async busy() {
              const done = new AbortController();
              const [seen] = await Promise.all([observe().finally(() => done.abort()), relistUntil(done.signal)]);
              return seen;
            },
          });
          const expected = [
            expectedOf(near, neighbour.model.verdicts()),
            expectedOf([relisting], big.model.verdicts()),
          ];
          checkVerdicts(await muster.verdicts(), new Map(expected.flatMap((verdicts) => [...verdicts])));

          const figure = (name: string, which: "verdicts" | "calls"): Figure => ({
            name: `While a cluster relists ${count(pods)} pods: ${name}, 99th percentile`,
            unit: "ms",
            values: of("busy", (seen) => percentile(seen[which], 0.99)),
            against: { name: "quiet", values: of("quiet", (seen) => percentile(seen[which], 0.99)) },
            atMost: 3,
          });
          return [figure("its neighbour's write to verdict", "verdicts"), figure("`GetStatus`", "calls")];
        });
      }),
    ),
  );
};
