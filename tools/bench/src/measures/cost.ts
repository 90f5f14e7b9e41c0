import { withStage } from "../fleet/stage.js";
import type { Figure } from "../report.js";
import { using } from "../subjects/child.js";
import { startBareWatch, startInformer, startMuster } from "../subjects/subjects.js";
import { costOf, count, eventCostOf, inTurns } from "./measure.js";
import type { Cost, Measure } from "./measure.js";

const syncSeconds = (cost: Cost): number => cost.syncSeconds;
const residentMb = (cost: Cost): number => cost.residentMb;

/** Memory and the CPU to sync, at the size where the pods outweigh all else. */
export const large: Measure = async (settings) => {
  const [clusters, pods] = settings.quick ? [2, 200] : [20, 5000];
  const muster = (contexts: Parameters<typeof startMuster>[0]): ReturnType<typeof startMuster> =>
    startMuster(contexts, settings);
  const empty = await withStage({ pods: 0 }, (stage) => costOf(stage, stage.contexts(clusters), startMuster));
  const of = await withStage({ pods }, (stage) =>
    inTurns(settings, {
      muster: () => costOf(stage, stage.contexts(clusters), muster),
      informer: () => costOf(stage, stage.contexts(clusters), startInformer),
    }),
  );
  const size = `${count(clusters * pods)} pods`;
  return [
    { name: `Peak resident memory, ${size}`, unit: "MB", ...beside(of, residentMb), atMost: 0.2 },
    {
      name: "Heap per pod, with its share of nodes and owners",
      unit: "KB",
      values: of("muster", ({ heapBytes }) => (heapBytes - empty.heapBytes) / (clusters * pods) / 1024),
      atMost: 1.5,
    },
    { name: `CPU to first complete answer, ${size}`, unit: "s", ...beside(of, syncSeconds), atMost: 0.25 },
  ];
};

/** The same, where fixed costs weigh more. */
export const medium: Measure = async (settings) => {
  const [clusters, pods] = settings.quick ? [2, 100] : [20, 2000];
  const of = await withStage({ pods }, (stage) =>
    inTurns(settings, {
      muster: () => costOf(stage, stage.contexts(clusters), (contexts) => startMuster(contexts, settings)),
      informer: () => costOf(stage, stage.contexts(clusters), startInformer),
    }),
  );
  const size = `${count(clusters * pods)} pods`;
  return [
    { name: `Peak resident memory, ${size}`, unit: "MB", ...beside(of, residentMb), atMost: 0.4 },
    { name: `CPU to first complete answer, ${size}`, unit: "s", ...beside(of, syncSeconds), atMost: 0.6 },
  ];
};

export const churn: Measure = async (settings) => {
  const [clusters, pods, seconds] = settings.quick ? [2, 100, 1] : [10, 2000, 8];
  const load = { writesPerSecond: 200, seconds };
  const of = await withStage({ pods }, (stage) => {
    const contexts = stage.contexts(clusters);
    return inTurns(settings, {
      muster: () => costOf(stage, contexts, () => startMuster(contexts, settings), load),
      alone: () => costOf(stage, contexts, () => startMuster(contexts, { workers: 1 }), load),
      informer: () => costOf(stage, contexts, startInformer, load),
      bare: () => using(startBareWatch(stage.plane, clusters), (child) => eventCostOf(stage, child, clusters, load)),
    });
  });
  const perEvent = (name: Parameters<typeof of>[0]): number[] => of(name, ({ eventMicros }) => eventMicros);
  const common = { unit: "µs", values: perEvent("muster") };
  const rate = `${count(clusters * load.writesPerSecond)} events a second`;
  return [
    {
      ...common,
      name: `CPU per event, ${rate}`,
      against: { name: "informer", values: perEvent("informer") },
      atMost: 0.7,
    },
    { ...common, name: "The same, against the floor", against: { name: "bare watch", values: perEvent("bare") } },
    { ...common, name: "The same, 2 workers against 1", against: { name: "1 worker", values: perEvent("alone") } },
    {
      name: "Main thread's share of that CPU",
      unit: "%",
      values: of("muster", ({ mainThreadPercent }) => mainThreadPercent),
      atMost: 10,
    },
  ];
};

function beside(
  of: (name: "muster" | "informer", pick: (cost: Cost) => number) => number[],
  pick: (cost: Cost) => number,
): Pick<Figure, "values" | "against"> {
  return { values: of("muster", pick), against: { name: "informer", values: of("informer", pick) } };
}
