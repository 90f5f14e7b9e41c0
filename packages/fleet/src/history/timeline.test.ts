import { withHistory } from "@muster/engine";
import type { Row } from "@muster/engine";
import { expect, it } from "vitest";
import { row } from "../../test/rows.js";
import { mostTransitions, Timeline } from "./timeline.js";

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

const story = (steps: [seconds: number, row: Row][]) =>
  after(steps, 1000).transitions.map(({ at, status, phase, event }) =>
    [Date.parse(at) / 1000, event, status.state, phase].filter((part) => part !== undefined).join(" "),
  );

it("drops the brief steps of a rollout, and still dates it from the first and counts their time", () => {
  const second = { generation: 2 };
  const steps: [number, Row][] = [
    [0, row("ready")],
    [10, row("progressing", undefined, second)],
    [10.25, row("progressing", "scheduling", second)],
    [10.5, row("progressing", "pulling", second)],
    [40, row("progressing", undefined, second)],
    [40.25, row("ready", undefined, second)],
  ];
  expect(story(steps)).toEqual(["0 ready", "10 progressing pulling", "40.25 ready"]);
  expect(after(steps, 50).seconds).toEqual({ other: 0.5, scheduling: 0.25, pulling: 29.5 });
});

it("drops a blip, which does not replace the last time to ready either", () => {
  const steps: [number, Row][] = [
    [0, row("progressing", "pulling")],
    [30, row("ready")],
    [60, row("failing", "starting")],
    [60.5, row("ready")],
  ];
  expect(story(steps)).toEqual(["0 progressing pulling", "30 ready"]);
  expect(after(steps, 100).seconds).toEqual({ pulling: 30 });
});

it("keeps an outage that is made of brief steps, and a brief failure that a wait follows", () => {
  const phases = ["queued", "scheduling", "pulling", "starting"] as const;
  const quick = phases.map((phase, n): [number, Row] => [10 + n / 2, row("progressing", phase)]);
  expect(story([[0, row("ready")], ...quick, [12, row("ready")]])).toEqual([
    "0 ready",
    "10 progressing starting",
    "12 ready",
  ]);
  expect(
    story([
      [0, row("ready")],
      [10, row("failing", "starting")],
      [10.5, row("progressing", "starting")],
    ]),
  ).toEqual(["0 ready", "10 failing starting", "10.5 progressing starting"]);
});

it("keeps the current step's words up to date, and its time", () => {
  const { transitions } = after(
    [
      [5, row("progressing", "pulling")],
      [9, row("progressing", "pulling", { pod: "b" })],
    ],
    10,
  );
  expect(transitions).toMatchObject([{ at: "1970-01-01T00:00:05.000Z", status: { blocker: { message: "b" } } }]);
});

it("tells of a successor however fast it comes, and times it from its own start", () => {
  const steps: [number, Row][] = [
    [0, row("failing", "starting")],
    [10, row("progressing", "pulling", { uid: "2" })],
    [10.5, row("ready", undefined, { uid: "2" })],
  ];
  expect(story(steps)).toEqual([
    "0 failing starting",
    "10 deleted terminating",
    "10 recreated progressing pulling",
    "10.5 ready",
  ]);
  expect(after(steps, 20).seconds).toEqual({ pulling: 0.5 });
});
