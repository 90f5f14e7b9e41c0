import { withStage } from "../fleet/stage.js";
import type { Stage } from "../fleet/stage.js";
import type { Figure } from "../report.js";
import { startGoPeer } from "../subjects/go-peer.js";
import { startMuster } from "../subjects/subjects.js";
import { costOf, count, inTurns } from "./measure.js";
import type { Churn, Cost, Measure, Settings } from "./measure.js";

const peers = { plain: "Go", stripping: "Go, stripping" } as const;
type Costs = (name: "muster" | keyof typeof peers, pick: (cost: Cost) => number) => number[];

/** Each subject's one life gives all its figures. The peers cache the kinds that Muster has just been seen to. */
function besideGo(stage: Stage, clusters: number, settings: Settings, churn?: Churn): Promise<Costs> {
  const contexts = stage.contexts(clusters);
  let kinds: readonly string[] = [];
  async function muster(): Promise<Cost> {
    const cost = await costOf(stage, contexts, () => startMuster(contexts, settings), churn);
    kinds = cost.kinds;
    return cost;
  }
  const peer = (strips: boolean) => (): Promise<Cost> =>
    costOf(stage, contexts, () => startGoPeer(contexts, kinds, strips), churn);
  return inTurns<string, Cost>(settings, { muster, ...(settings.go && { plain: peer(false), stripping: peer(true) }) });
}

function beside(
  of: Costs,
  peer: keyof typeof peers,
  pick: (cost: Cost) => number,
  atMost?: number,
): Omit<Figure, "name" | "unit"> {
  const [values, theirs] = [of("muster", pick), of(peer, pick)];
  return theirs.length > 0 ? { values, against: { name: peers[peer], values: theirs }, atMost } : { values };
}

function syncFigures(of: Costs, pods: number): Figure[] {
  const size = `${count(pods)} pods`;
  const memory = { name: `Peak resident memory, ${size}`, unit: "MB" };
  const unstripped = beside(of, "plain", (cost) => cost.residentMb);
  return [
    {
      name: `CPU to first complete answer, ${size}`,
      unit: "s",
      ...beside(of, "plain", (cost) => cost.syncSeconds, 1.5),
    },
    { ...memory, ...beside(of, "stripping", (cost) => cost.residentMb, 0.45) },
    ...(unstripped.against ? [{ ...memory, ...unstripped }] : []),
  ];
}

/** A sync, and then events. */
export const medium: Measure = async (settings) => {
  const [clusters, pods, seconds] = settings.quick ? [2, 200, 1] : [20, 2000, 10];
  const churn = { writesPerSecond: 100, seconds };
  const of = await withStage({ pods }, (stage) => besideGo(stage, clusters, settings, churn));
  const rate = `${count(clusters * churn.writesPerSecond)} events a second`;
  return [
    ...syncFigures(of, clusters * pods),
    { name: `CPU per event, ${rate}`, unit: "µs", ...beside(of, "plain", (cost) => cost.eventMicros, 1) },
    { name: "Main thread's share of that", unit: "%", values: of("muster", (cost) => cost.mainThreadPercent) },
  ];
};

/** A sync at the size where the pods outweigh all else. */
export const large: Measure = async (settings) => {
  const [clusters, pods] = settings.quick ? [2, 400] : [20, 5000];
  const empty = await withStage({ pods: 0 }, (stage) =>
    costOf(stage, stage.contexts(clusters), (contexts) => startMuster(contexts, { ...settings, profile: undefined })),
  );
  const of = await withStage({ pods }, (stage) => besideGo(stage, clusters, settings));
  return [
    ...syncFigures(of, clusters * pods),
    {
      name: "Heap per healthy pod, with its share of nodes, owners and Services",
      unit: "KB",
      values: of("muster", ({ heapBytes }) => (heapBytes - empty.heapBytes) / (clusters * pods) / 1024),
      atMost: 1,
    },
  ];
};
