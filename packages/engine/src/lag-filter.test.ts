import type { Verdict } from "@muster/readiness/rules";
import { expect, it } from "vitest";
import { LagFilter, lagMs } from "./lag-filter.js";
import type { Row } from "./rows.js";

type Step = [atMs: number, what: string];

/** What a watcher is told after each step. A step is a state, then any of `drift`, `lag` and `edited`. */
function shown(...steps: Step[]) {
  const filter = new LagFilter();
  let previous: Row | undefined;
  return steps.map(([at, what]) => {
    const [state, ...flags] = what.split(" ");
    const generation = flags.includes("edited") ? 2 : 1;
    const status = { state, ready: state === "ready", drift: flags.includes("drift"), generation };
    const verdict = {
      mayBeLag: flags.includes("lag"),
      generation,
      claimsReady: state === "unknown" ? undefined : status.ready !== status.drift,
    } as Verdict;
    const { row, againInMs } = filter.filter(previous, { row: { uid: "1", status } as Row, verdict }, at);
    previous = row;
    return [row!.status.state, row!.status.drift && "drift", againInMs && `again in ${againInMs}`]
      .filter(Boolean)
      .join(" ");
  });
}

it("tells of an unready pod at once, and of drift once it has lasted", () => {
  expect(shown([0, "ready"], [10, "failing drift"], [1010, "failing drift"], [10 + lagMs, "failing drift"])).toEqual([
    "ready",
    `failing again in ${lagMs}`,
    `failing again in ${lagMs - 1000}`,
    "failing drift",
  ]);
});

it("never shows drift that an operator mends in a moment", () => {
  const told = shown([0, "ready"], [10, "failing drift"], [30, "failing"], [9000, "ready drift"], [9020, "ready"]);
  expect(told.join()).not.toContain("drift");
});

it("stays ready while a pod is missing for a moment, and no longer", () => {
  expect(shown([0, "ready"], [10, "progressing lag"], [50, "ready"])).toEqual([
    "ready",
    `ready again in ${lagMs}`,
    "ready",
  ]);
  expect(shown([0, "ready"], [0, "progressing lag drift"], [lagMs, "progressing lag drift"]).at(-1)).toBe(
    "progressing drift",
  );
});

it("holds nothing back from a first answer, after a gap, or for a new spec", () => {
  expect(shown([0, "progressing lag drift"])).toEqual(["progressing drift"]);
  expect(shown([0, "unknown"], [1, "failing drift"]).at(-1)).toBe("failing drift");
  expect(shown([0, "ready"], [1, "progressing lag edited"]).at(-1)).toBe("progressing");
});

it("shows drift at once while a status that is known to be stale stays as it is", () => {
  expect(shown([0, "ready drift"], [10, "failing"], [20, "ready drift"]).at(-1)).toBe("ready drift");
  expect(shown([0, "ready drift"], [5, "unknown"], [10, "failing"], [20, "ready drift"]).at(-1)).toBe("ready drift");
  const mended = shown([0, "ready drift"], [10, "ready"], [20, "failing drift"], [30, "failing"], [40, "ready drift"]);
  expect(mended.slice(1).join()).not.toContain("drift");
});
