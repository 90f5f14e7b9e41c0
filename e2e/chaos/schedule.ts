import { createDice } from "./dice.js";

export const clusters = ["east", "west", "behind-http1", "limited"];

const linkFaults = ["cut", "reset", "stall", "strand", "slow"] as const;

export type FaultName =
  (typeof linkFaults)[number] | "restart" | "freeze" | "revoke" | "uninstall" | "throws" | "hangs" | "overflows";

export interface Fault {
  readonly name: FaultName;
  /** A cluster, or a part of the fleet. */
  readonly target: string;
  /** The calm before it. */
  readonly afterMs: number;
  readonly lastsMs: number;
}

interface Track {
  readonly target: string;
  readonly faults: readonly FaultName[];
  /** The longest calm, in seconds. Faults that blind every cluster are rare, since they hide what the others do. */
  readonly calm: number;
}

const tracks: readonly Track[] = [
  ...clusters.map((target) => ({ target, faults: linkFaults, calm: 20 })),
  { target: "server", faults: ["restart", "freeze"], calm: 90 },
  { target: "rights", faults: ["revoke"], calm: 30 },
  { target: "PodClique", faults: ["uninstall"], calm: 60 },
  { target: "worker", faults: ["throws", "hangs", "overflows"], calm: 90 },
];

/** Lists of faults, to be run side by side. The same seed and length always give the same. */
export function schedule(seed: number, seconds: number): Fault[][] {
  // A short run is denser, so that each track has a few turns.
  const density = Math.min(1, seconds / 120);
  return tracks.map(({ target, faults, calm }) => {
    const dice = createDice(seed, target);
    const deal = dice.deck(faults);
    const planned: Fault[] = [];
    for (let leftMs = seconds * 1000; ;) {
      const afterMs = dice.between(0, calm * 1000 * density);
      // Some end before they can be noticed, and some outlast the bound.
      const lastsMs = Math.min(dice.pick([dice.between(100, 3000), dice.between(3000, 20_000)]), leftMs - afterMs);
      if (lastsMs <= 0) return planned;
      planned.push({ name: deal(), target, afterMs, lastsMs });
      leftMs -= afterMs + lastsMs;
    }
  });
}
