import type { State } from "@muster/api/fleet";
import { withHistory } from "@muster/engine";
import type { Row } from "@muster/engine";
import { expect, it } from "vitest";
import { mostTransitions, Timeline } from "./timeline.js";

function row(state: State, phase?: Row["phase"], { pod = "a", generation = 1 } = {}): Row {
  const ref = { cluster: "eu", apiVersion: "v1", kind: "Set", namespace: "ml", name: "chat" };
  const blocker = phase && {
    ref: { ...ref, kind: "Pod", name: pod },
    reason: phase,
    message: pod,
    waitsForCapacity: false,
  };
  const status = {
    ref,
    state,
    ready: state === "ready",
    reason: "",
    message: "",
    drift: false,
    generation,
    since: "",
    warnings: [],
    blocker,
  };
  return { uid: "1", labels: {}, phase, status };
}

function after(steps: [seconds: number, row: Row][], now: number, existedBefore = false) {
  const timeline = new Timeline("1", existedBefore);
  for (const [seconds, one] of steps) timeline.record(one, seconds * 1000);
  const { transitions, recovery } = timeline.asOf(now * 1000);
  return {
    transitions,
    recovery,
    seconds: Object.fromEntries(recovery?.phases.map(({ phase, seconds }) => [phase, seconds]) ?? []),
  };
}

it("says where the time to ready went", () => {
  const { seconds, recovery, transitions } = after(
    [
      [0, row("progressing", "queued")],
      [60, row("progressing", "pulling")],
      [70, row("progressing", "pulling", { pod: "b" })],
      [90, row("unknown")],
      [95, row("progressing", "queued")],
      [100, row("ready")],
    ],
    500,
  );
  expect(seconds).toEqual({ queued: 65, pulling: 30, unseen: 5 });
  expect(recovery).toMatchObject({ partial: false, ended: "1970-01-01T00:01:40.000Z" });
  expect(transitions.map(({ phase }) => phase)).toEqual(["queued", "pulling", "unseen", "queued", undefined]);
});

it("counts up to now while it lasts, and admits to having missed the start", () => {
  expect(after([[10, row("failing", "starting")]], 25, true)).toMatchObject({
    seconds: { starting: 15 },
    recovery: { partial: true, ended: "" },
  });
});

it("does not take a lost connection for an outage", () => {
  expect(
    after(
      [
        [0, row("ready")],
        [1, row("unknown")],
        [2, row("ready")],
      ],
      3,
    ).recovery,
  ).toBeUndefined();
});

it("keeps only the newest transitions, and all of the time", () => {
  const { transitions, seconds } = after(
    Array.from({ length: 200 }, (_, n) => [n, row("progressing", n % 2 ? "pulling" : "starting")]),
    200,
  );
  expect([transitions.length, transitions.at(-1)?.at]).toEqual([mostTransitions, "1970-01-01T00:03:19.000Z"]);
  expect(seconds).toEqual({ pulling: 100, starting: 100 });
});

it("marks as flapping what keeps losing its readiness unchanged, until it calms down", () => {
  const play = (steps: [minutes: number, row: Row][]) =>
    steps.reduce<Row | undefined>(
      (previous, [minutes, next]) => withHistory(previous, next, new Date(minutes * 60_000)),
      undefined,
    )?.status.flapping;
  const lapses = (minutes: number[], generationOf = (_n: number) => 1) =>
    minutes.flatMap((at, n): [number, Row][] => [
      [at, row("ready", undefined, { generation: generationOf(n) })],
      [at, row("failing", "starting", { generation: generationOf(n + 1) })],
    ]);
  expect(play(lapses([0, 1, 2]))).toBe(true);
  expect(play([...lapses([0, 1, 2]), [14, row("ready")]])).toBe(true);
  expect(play([...lapses([0, 1, 2]), [15, row("ready")]])).toBeUndefined();
  expect([play(lapses([0, 1])), play(lapses([0, 10, 20])), play(lapses([0, 1, 2], (n) => n))]).toEqual([
    undefined,
    undefined,
    undefined,
  ]);
});
