import type { FleetShape } from "../fleet/fleet.js";
import { withStage } from "../fleet/stage.js";
import { median } from "../report.js";
import type { Figure } from "../report.js";
import { startMuster } from "../subjects/subjects.js";
import { costOf, inTurns } from "./measure.js";
import type { Cost, Measure, Settings } from "./measure.js";

interface Size extends FleetShape {
  readonly clusters: number;
}

/** Ten times as much of one thing. The events a second stay the same. */
function tenfold(what: string, small: Size, big: Size): Measure {
  return async (settings) => {
    const of = await withSize(small, settings, (few) =>
      withSize(big, settings, (many) =>
        withStage({ pods: 0 }, (stage) => {
          const idle = (): Promise<Cost> =>
            costOf(stage, stage.contexts(2), (contexts) => startMuster(contexts, settings));
          return inTurns(settings, { few, many, idle });
        }),
      ),
    );
    const figure = (name: string, unit: string, pick: (cost: Cost) => number, atMost: number, less = 0): Figure => ({
      name: `Ten times the ${what}: ${name}`,
      unit,
      values: of("many", (cost) => pick(cost) - less),
      against: { name: "a tenth", values: of("few", (cost) => pick(cost) - less) },
      atMost,
    });
    const growth = (big.pods * big.clusters) / (small.pods * small.clusters);
    // With as many pods as before, there is no line to stay under; it should not cost more at all, give or take noise.
    const linear = Math.max(growth, 1.3);
    // Fixed costs would hide growth that is worse than linear.
    const beyondIdle = (name: string, unit: string, pick: (cost: Cost) => number): Figure =>
      figure(`${name}, beyond an empty operator's`, unit, pick, linear, median(of("idle", pick)));
    return [
      figure("CPU per event", "µs", ({ eventMicros }) => eventMicros, 1.3),
      beyondIdle("CPU to sync", "s", ({ syncSeconds }) => syncSeconds),
      beyondIdle("peak memory", "MB", ({ residentMb }) => residentMb),
    ];
  };
}

function withSize<T>(size: Size, settings: Settings, use: (run: () => Promise<Cost>) => Promise<T>): Promise<T> {
  const { clusters, pods, perOwner } = size;
  const shrink = settings.quick ? 10 : 1;
  const churn = { writesPerSecond: 1000 / clusters, seconds: settings.quick ? 1 : 6 };
  return withStage({ ...size, pods: pods / shrink, perOwner: perOwner && perOwner / shrink }, (stage) =>
    use(() => costOf(stage, stage.contexts(clusters), (contexts) => startMuster(contexts, settings), churn)),
  );
}

export const moreClusters = tenfold("clusters", { clusters: 4, pods: 1000 }, { clusters: 40, pods: 1000 });
export const morePods = tenfold("pods", { clusters: 4, pods: 1000 }, { clusters: 4, pods: 10_000 });
export const moreNodes = tenfold(
  "nodes and pods, while only GPU operands turn",
  { clusters: 4, pods: 1000, operandsTurn: true },
  { clusters: 4, pods: 10_000, operandsTurn: true },
);
export const morePerOwner = tenfold(
  "pods under one owner",
  { clusters: 4, pods: 5000, perOwner: 500 },
  { clusters: 4, pods: 5000, perOwner: 5000 },
);
