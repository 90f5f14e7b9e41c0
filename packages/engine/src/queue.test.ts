import { afterEach, beforeEach, describe, expect, it, vi } from "vitest";
import { WorkQueue } from "./queue.js";
import type { QueueOptions } from "./queue.js";

beforeEach(() => void vi.useFakeTimers({ now: 0 }));
afterEach(() => void vi.useRealTimers());

const pass = (ms = 0) => vi.advanceTimersByTimeAsync(ms);

function setUp(options: Partial<QueueOptions> = {}) {
  const ran: string[] = [];
  const onError = vi.fn();
  const queue = new WorkQueue({ onError, ...options });
  function task(name: string, work: () => void | Promise<void> = () => undefined) {
    const times: number[] = [];
    const run = () => {
      ran.push(name);
      times.push(Date.now());
      return work();
    };
    return { run, times };
  }
  /** A task that runs until it is told to finish. */
  function slowTask(name: string) {
    const finishers: (() => void)[] = [];
    return { ...task(name, () => new Promise((resolve) => finishers.push(resolve))), finish: () => finishers.pop()!() };
  }
  return { queue, ran, onError, task, slowTask };
}

it("runs a task once however often it was added, in the order of first adding", async () => {
  const { queue, ran, task } = setUp();
  const [a, b] = [task("a"), task("b")];
  for (const one of [a, b, a, b, a]) queue.add(one);
  expect([ran, queue.depth]).toEqual([[], 2]);
  await pass();
  expect([ran, queue.depth]).toEqual([["a", "b"], 0]);
});

it("moves a task to the end with addLast", async () => {
  const { queue, ran, task } = setUp();
  const a = task("a");
  queue.add(a);
  queue.add(task("b"));
  queue.addLast(a);
  await pass();
  expect(ran).toEqual(["b", "a"]);
});

it("runs a task again that was added while it ran, but never twice at once", async () => {
  const { queue, ran, slowTask } = setUp({ concurrency: 4 });
  const a = slowTask("a");
  queue.add(a);
  await pass();
  queue.add(a);
  queue.add(a);
  await pass(1000);
  expect(ran).toEqual(["a"]);
  a.finish();
  await pass(1);
  a.finish();
  await pass(1000);
  expect(ran).toEqual(["a", "a"]);
});

it("lets no more tasks wait at once than its concurrency", async () => {
  const { queue, ran, slowTask } = setUp({ concurrency: 2 });
  const tasks = ["a", "b", "c"].map(slowTask);
  for (const one of tasks) queue.add(one);
  await pass(1000);
  expect(ran).toEqual(["a", "b"]);
  tasks[1]!.finish();
  await pass(1);
  expect(ran).toEqual(["a", "b", "c"]);
});

it("gives the thread up during a long run of work", async () => {
  let spentMs = 0;
  vi.spyOn(performance, "now").mockImplementation(() => spentMs);
  const { queue, ran, task } = setUp({ onPause: () => ran.push("pause") });
  for (const name of ["a", "b", "c"]) queue.add(task(name, () => void (spentMs += 6)));
  await pass(10);
  expect(ran).toEqual(["a", "b", "pause", "c", "pause"]);
});

describe("delays", () => {
  it.each([
    { delays: [500], at: 500 },
    { delays: [500, 200], at: 200 },
    { delays: [200, 500], at: 200 },
    { delays: [500, 0], at: 0 },
    { delays: [0, 500], at: 0 },
  ])("of $delays ms give one run, at $at", async ({ delays, at }) => {
    const { queue, task } = setUp();
    const a = task("a");
    for (const delay of delays) queue.add(a, delay);
    await pass(1000);
    expect(a.times).toEqual([expect.toBeOneOf([at, at + 1])]);
  });

  it("are not put off by a stream of events", async () => {
    const { queue, task } = setUp();
    const a = task("a");
    for (let sent = 0; sent < 10; sent++) {
      queue.add(a, 250);
      await pass(100);
    }
    expect(a.times).toHaveLength(3);
  });
});

describe.each([
  { how: "throws", fail: (error: Error): Promise<void> => raise(error) },
  { how: "rejects", fail: (error: Error) => Promise.reject(error) },
])("a task that $how", ({ fail }) => {
  const backoff = { firstMs: 100, longestMs: 800 };
  const error = new Error("refused");

  function expectGaps(times: number[], longest: number[]) {
    expect(times).toHaveLength(longest.length + 1);
    longest.forEach((ms, at) => {
      expect(times[at + 1]! - times[at]!).toBeGreaterThanOrEqual(0.5 * ms - 1);
      expect(times[at + 1]! - times[at]!).toBeLessThanOrEqual(ms + 2);
    });
  }

  it("waits twice as long each time up to a limit, and starts over after a success", async () => {
    const { queue, onError, task } = setUp({ backoff });
    let failures = 6;
    const a = task("a", () => (failures-- > 0 ? fail(error) : undefined));
    queue.add(a);
    await pass(10_000);
    expectGaps(a.times.splice(0), [100, 200, 400, 800, 800, 800]);
    expect(onError.mock.calls).toEqual(Array(6).fill([error, a]));

    failures = 1;
    queue.add(a);
    await pass(10_000);
    expectGaps(a.times, [100]);
  });

  it("holds up no other", async () => {
    const { queue, ran, task } = setUp({ backoff });
    queue.add(task("a", () => fail(error)));
    queue.add(task("b"));
    await pass(10);
    expect(ran).toEqual(["a", "b"]);
  });
});

function raise(error: Error): never {
  throw error;
}

it("forgets a removed task, due or delayed", async () => {
  const { queue, ran, task } = setUp();
  const [a, b] = [task("a"), task("b")];
  queue.add(a);
  queue.add(b, 100);
  queue.remove(a);
  queue.remove(b);
  await pass(1000);
  expect(ran).toEqual([]);
});

it("leaves no timer once stopped, and does not retry what fails afterwards", async () => {
  const { queue, ran, onError, task } = setUp();
  const stopped = new AbortController();
  const running = new Promise<void>((_, reject) => (stopped.signal.onabort = () => reject(new Error("aborted"))));
  queue.add(task("running", () => running));
  await pass();
  queue.add(task("due"));
  queue.add(task("delayed"), 100);
  queue.stop();
  stopped.abort();
  queue.add(task("late"));
  expect(vi.getTimerCount()).toBe(0);
  await pass(1000);
  expect(ran).toEqual(["running"]);
  expect(onError).not.toHaveBeenCalled();
});
