import type { Batch, Scope } from "@muster/engine";
import { afterEach, beforeEach, describe, expect, it, vi } from "vitest";
import type { Link } from "./link.js";
import { MemberCluster } from "./member-cluster.js";

const resource = { group: "", kind: "Pod", plural: "pods", versions: ["v1"], namespaced: true } as const;
const pods = { group: "", kind: "Pod", plural: "pods", state: "synced", message: "", objects: 1 } as const;
const listed: Batch = {
  rows: [],
  removed: [],
  sync: { name: "a", state: "synced", message: "", kinds: [pods], takenAt: "" },
};
const forever = () => new AbortController().signal;

function newWorker(member: MemberCluster, { lists = true } = {}) {
  const watches: { scope: Scope; onBatch: (batch: Batch) => void; signal: AbortSignal }[] = [];
  member.attach({ watch: (scope, onBatch, signal) => void watches.push({ scope, onBatch, signal }) } as Link);
  if (lists) member.topLevel.apply(listed);
  return {
    watches,
    names: () => watches.map(({ scope }) => scope.name ?? "all"),
    answer: () => watches.forEach(({ onBatch }) => onBatch(listed)),
    crash() {
      member.noteCrash();
      member.detach("out of memory");
    },
  };
}

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

it("asks the worker once for equal watches, until the last has ended", () => {
  const member = new MemberCluster("a");
  const { watches } = newWorker(member);
  const callers = [new AbortController(), new AbortController()];
  for (const { signal } of callers) member.watch({ resource }, signal);

  callers[0]!.abort();
  expect(watches.map(({ signal }) => signal.aborted)).toEqual([false]);
  callers[1]!.abort();
  expect(watches.map(({ signal }) => signal.aborted)).toEqual([true]);
});

it("serves very many single objects from one watch of their kind", () => {
  const member = new MemberCluster("a");
  const worker = newWorker(member);
  for (let at = 0; at < 1000; at++) member.watch({ resource, name: `pod-${at}` }, forever());
  expect(worker.names().slice(255)).toEqual(["pod-255", "all"]);
});

describe("after a crash", () => {
  it("takes up a watch that had been working, once the cluster is listed", () => {
    const member = new MemberCluster("a");
    const first = newWorker(member);
    member.watch({ resource }, forever());
    first.answer();
    first.crash();

    const second = newWorker(member, { lists: false });
    expect(second.names()).toEqual([]);
    member.topLevel.apply(listed);
    expect(second.names()).toEqual(["all"]);

    second.answer();
    second.crash();
    expect(newWorker(member).names()).toEqual([]);
  });

  it("pauses a kind that was loading, also for new callers, and for longer each time", () => {
    const member = new MemberCluster("a");
    const first = newWorker(member);
    member.watch({ resource }, forever());
    member.watch({ resource, name: "one" }, forever());
    member.onKindPaused = vi.fn();
    first.crash();
    expect(member.onKindPaused).toHaveBeenCalledExactlyOnceWith("Pod");

    const second = newWorker(member);
    const again = member.watch({ resource, namespace: "serving" }, forever());
    expect(second.names()).toEqual(["one"]);
    expect([again.settled, again.isCompleteFor(undefined), again.sync.message]).toEqual([
      true,
      false,
      expect.stringContaining("pods are not followed for now"),
    ]);
    vi.advanceTimersByTime(60_000);
    expect(second.names()).toEqual(["one", "all", "all"]);

    second.crash();
    const third = newWorker(member);
    vi.advanceTimersByTime(119_000);
    expect(third.names()).toEqual(["one"]);
    vi.advanceTimersByTime(1000);
    expect(third.names()).toHaveLength(3);
  });
});
