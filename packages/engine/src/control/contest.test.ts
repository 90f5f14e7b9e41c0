import { expect, it } from "vitest";
import { Contest, contestLimits, rivalOn } from "./contest.js";

const minute = 60_000;

function after(writes: readonly (readonly [signature: string, at: number, reversal?: boolean])[]) {
  const contest = new Contest();
  for (const [signature, at, reversal = true] of writes) contest.record("intent", signature, reversal, at);
  return contest;
}
const series = (count: number, write: (n: number) => readonly [string, number, boolean?]) =>
  after(Array.from({ length: count }, (_, n) => write(n)));

it("pauses after the same change five times, and then tries again", () => {
  expect(series(4, (n) => ["a", n]).pauseMs("intent", "a", 4)).toBe(0);
  const contest = series(5, (n) => ["a", n]);
  expect(contest.pauseMs("intent", "a", 4)).toBe(contestLimits.pauseMs);
  expect(contest.pauseMs("intent", "a", 4 + contestLimits.pauseMs)).toBe(0);
});

it("lets another change, or a new intent, through", () => {
  const contest = series(5, (n) => ["a", n]);
  expect([contest.pauseMs("intent", "b", 5), contest.pauseMs("edited", "a", 5)]).toEqual([0, 0]);
});

it("sees no fight in a status that flaps, a repair a day, or its own quick progress", () => {
  expect(series(20, (n) => [n % 2 ? "ready" : "not", n * 10_000]).pauseMs("intent", "not", 200_000)).toBe(0);
  expect(series(9, (n) => ["a", n * 1440 * minute]).pauseMs("intent", "a", 8 * 1440 * minute)).toBe(0);
  expect(series(100, (n) => [String(n), n, false]).pauseMs("intent", "next", 100)).toBe(0);
});

it("goes on correcting a status that needs it once a minute", () => {
  const contest = new Contest();
  for (let n = 0; n < 9; n++) contest.record("intent", "ready", true, n * minute, true);
  expect(contest.pauseMs("intent", "ready", 9 * minute)).toBe(0);
});

it("sees a fight in which no two changes are alike", () => {
  expect(series(30, (n) => [String(n), n]).pauseMs("intent", "next", 30)).toBeGreaterThan(0);
});

it("names whoever holds the disputed field, or else the last other writer", () => {
  const managedFields = [
    { manager: "helm", time: "2026-01-03T00:00:00Z", fieldsV1: { "f:spec": { "f:replicas": {} } } },
    { manager: "operator", time: "2026-01-01T00:00:00Z", fieldsV1: { "f:status": { "f:state": {} } } },
    { manager: "probe", time: "2026-01-02T00:00:00Z", fieldsV1: { "f:status": { "f:other": {} } } },
    { manager: "muster", time: "2026-01-04T00:00:00Z", fieldsV1: { "f:status": { "f:state": {} } } },
  ];
  const object = { apiVersion: "v1", kind: "Pod", metadata: { name: "a", managedFields } };
  const setting = (status: object) => ({ type: "patch", uid: "1", patch: { status } }) as const;
  expect(rivalOn(object, setting({ state: "ready" }))).toBe("operator");
  expect(rivalOn(object, setting({ removed: "by someone" }))).toBe("helm");
  expect(rivalOn(undefined, setting({}))).toBeUndefined();
});
