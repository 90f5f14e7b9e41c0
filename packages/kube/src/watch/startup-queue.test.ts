import { expect, it, onTestFinished, vi } from "vitest";
import { takeTurn } from "./startup-queue.js";

it("starts 32 clusters at once, and the next when one has closed or has had nothing to read for a second", async () => {
  vi.useFakeTimers();
  const clusters = Array.from({ length: 35 }, () => ({ busy: true, started: false, closing: new AbortController() }));
  onTestFinished(() => void vi.useRealTimers());
  for (const one of clusters) void takeTurn(() => one.busy, one.closing.signal).then(() => (one.started = true));
  const startedAfter = async (ms: number) => {
    await vi.advanceTimersByTimeAsync(ms);
    return clusters.filter(({ started }) => started).length;
  };

  expect(await startedAfter(60_000)).toBe(32);
  clusters[0]!.closing.abort();
  expect(await startedAfter(0)).toBe(33);
  clusters[1]!.busy = false;
  expect(await startedAfter(700)).toBe(33);
  expect(await startedAfter(300)).toBe(34);
});
