import { CircularError, counter, defineIndex, defineKind, keyOf, rule, selectFrom } from "@muster/predicates";
import type { KubeObject, Rule, Tally } from "@muster/predicates";
import fc from "fast-check";
import { afterEach, beforeEach, describe, expect, it, vi } from "vitest";
import { ago, merge, now, object, under } from "../../readiness/test/build.js";
import { Store } from "./store.js";

beforeEach(() => void vi.useFakeTimers({ now }));
afterEach(() => void vi.useRealTimers());

const Part = defineKind<{ spec: { next: string; since: string }; status: { ready: number; note: string } }>({
  group: "example.com",
  kind: "Part",
  plural: "parts",
  versions: ["v1"],
  namespaced: true,
});
const part = (name: string, ...patches: object[]) => object("example.com/v1", "Part", name, ...patches);
const withReady = (ready: number) => ({ status: { ready } });

const isUp = rule(Part.select({ status: { ready: counter } }), ({ status }) => status.ready > 0, { groupOf: String });
const partsUp = rule(Part.select({}), (_, view) => view.owned(isUp).count("true"));
const partsUpIfDown = rule(Part.select({ status: { ready: counter } }), ({ status }, view) =>
  status.ready > 0 ? undefined : view.owned(isUp).count("true"),
);
const isOld = rule(Part.select({ spec: { since: String } }), ({ spec }, view) => view.passed(spec.since, 60_000));
const versionOf = rule(
  selectFrom(Part, { metadata: { resourceVersion: String } }),
  ({ metadata }) => metadata.resourceVersion,
);
const chain: Rule<number> = rule(
  Part.select({ spec: { next: String } }),
  ({ spec }, view) => 1 + (view.result(chain, spec.next) ?? 0),
);

const rules = [isUp, partsUp, partsUpIfDown, isOld, versionOf, chain];

function setUp(objects: KubeObject[], frozenAt?: Date) {
  const store = new Store({
    frozenAt,
    declared: (kind) => (kind === Part ? rules.map(({ selection }) => selection) : []),
  });
  const table = store.addTable(Part);
  table.apply({ type: "listed", objects: objects.map(table.prune) });
  return {
    store,
    table,
    apply: (changed: KubeObject) => table.apply({ type: "applied", object: table.prune(changed) }),
    follow: <Result>(rule: Rule<Result>, { metadata }: KubeObject) => {
      const woken = vi.fn();
      const observation = store.observe((recorder) => recorder.result(rule, keyOf(metadata)), woken);
      return { woken, read: () => observation.read(), close: () => observation.close() };
    },
    evaluationsOf: (work: () => unknown) => {
      const before = store.evaluations;
      work();
      return store.evaluations - before;
    },
  };
}

const owner = part("owner");
const child = part("child", under(owner), withReady(1));

it("keeps no field that no rule selects", () => {
  const { table } = setUp([merge(child, { status: { note: "hello" } })]);
  expect(table.objects.get("serving/child")?.status).toEqual({ ready: 1 });
});

it.each([
  ["no rule reads", { status: { note: "hello" }, metadata: { resourceVersion: "2" } }],
  ["only another rule reads", { spec: { next: "other" } }],
])("wakes nobody for a field that %s", (_, patch) => {
  const { apply, follow, evaluationsOf } = setUp([owner, child]);
  const { read, woken } = follow(partsUp, owner);
  read();
  apply(merge(child, patch));
  expect(woken).not.toHaveBeenCalled();
  expect(evaluationsOf(read)).toBe(0);
});

it.each([
  ["a new version, only who reads it", {}, [0, 1]],
  ["a new version and a new field", withReady(1), [1, 1]],
])("wakes for %s, when all else is the very same", (_, added, wakes) => {
  const { table, follow } = setUp([part("child", { metadata: { resourceVersion: "1" } })]);
  const cached = table.objects.get("serving/child")!;
  const update = (resourceVersion: string, more: object) =>
    table.apply({ type: "applied", object: { ...cached, ...more, metadata: { ...cached.metadata, resourceVersion } } });
  const [up, version] = [follow(isUp, cached), follow(versionOf, cached)];
  up.read();
  update("2", added);
  expect(version.read()).toBe("2");
  update("3", added);
  expect([up, version].map(({ woken }) => woken.mock.calls.length)).toEqual(wakes);
});

it("wakes a reader once for a burst, and names the field", () => {
  const { apply, follow, evaluationsOf } = setUp([owner, child]);
  const { read, woken } = follow(partsUp, owner);
  expect(read()).toBe(1);
  for (const ready of [2, 3, 0]) apply(merge(child, withReady(ready)));
  expect(woken.mock.calls).toEqual([[{ object: "Part/child", field: "status.ready" }]]);
  expect(evaluationsOf(read)).toBe(2);
  expect(read()).toBe(0);
});

it("stops at a result that comes out the same", () => {
  const { apply, follow, evaluationsOf } = setUp([owner, child]);
  const { read } = follow(partsUp, owner);
  read();
  apply(merge(child, withReady(2)));
  expect(evaluationsOf(read)).toBe(1);
});

it("evaluates one child and its owner, however many children there are", () => {
  const others = Array.from({ length: 2000 }, (_, at) => part(`other-${at}`, under(owner), withReady(1)));
  const { apply, follow, evaluationsOf } = setUp([owner, child, ...others]);
  const { read } = follow(partsUp, owner);
  expect(read()).toBe(2001);
  apply(merge(child, withReady(0)));
  expect(evaluationsOf(read)).toBe(2);
  expect(read()).toBe(2000);
});

it("evaluates nothing after a relist that changes nothing", () => {
  const { table, follow } = setUp([owner, child]);
  const { read, woken } = follow(partsUp, owner);
  read();
  table.apply({ type: "listed", objects: [child, owner].map(table.prune) });
  expect(woken).not.toHaveBeenCalled();
});

it("wakes a rule when an object that it missed turns up", () => {
  const first = part("first", { spec: { next: "second" } });
  const { apply, follow } = setUp([first]);
  const { read, woken } = follow(chain, first);
  expect(read()).toBe(1);
  apply(part("second"));
  expect(woken).toHaveBeenCalledOnce();
  expect(read()).toBe(2);
});

it("wakes a rule when its time has come, unless time stands still", () => {
  const young = part("young", { spec: { since: ago(50) } });
  const [live, frozen] = [undefined, now].map((frozenAt) => setUp([young], frozenAt).follow(isOld, young));
  expect([live!.read(), frozen!.read()]).toEqual([false, false]);
  vi.advanceTimersByTime(9999);
  expect(live!.woken).not.toHaveBeenCalled();
  vi.advanceTimersByTime(1);
  expect(live!.woken.mock.calls).toEqual([[{ field: "time" }]]);
  expect([live!.read(), frozen!.read()]).toEqual([true, false]);
});

it.each<[string, (tally: Tally<boolean>) => unknown, (result: never) => Tally<boolean>]>([
  ["a tally", (tally) => tally, (tally) => tally],
  ["something that holds a tally", (parts) => ({ parts }), ({ parts }) => parts],
])("wakes the readers of a rule that returns %s", (_, wrap, unwrap) => {
  const passing = rule(Part.select({}), (_, view) => wrap(view.owned(isUp)));
  const counting = rule(Part.select({}), ({ metadata }, view) =>
    unwrap(view.result(passing, metadata.name) as never).count("true"),
  );
  const { apply, follow } = setUp([owner, child]);
  const { read } = follow(counting, owner);
  expect(read()).toBe(1);
  apply(merge(child, withReady(0)));
  expect(read()).toBe(0);
});

it("runs only the rules that looked at a kind when its coverage changes", () => {
  const Other = defineKind<object>({ ...Part, kind: "Other", plural: "others" });
  const others = Other.select({});
  const curious = rule(
    Part.select({ status: { ready: counter } }),
    ({ status }, view) => status.ready > 0 || view.list(others).length,
  );
  const parts = Array.from({ length: 100 }, (_, at) => part(`part-${at}`, withReady(at)));
  const { store, follow, evaluationsOf } = setUp(parts);
  const table = store.addTable(Other);
  const [first, ...rest] = parts.map((one) => follow(curious, one));
  expect(first!.read).toThrow("not listed yet");
  for (const { read } of rest) read();

  for (const message of ["refused", "timed out"]) {
    table.apply({ type: "lost", reason: "unreachable", message });
    expect(first!.read).toThrow(message);
  }
  table.apply({ type: "listed", objects: [] });
  expect(first!.read()).toBe(0);
  expect(rest.filter(({ woken }) => woken.mock.calls.length > 0)).toEqual([]);
  expect(evaluationsOf(() => rest.map(({ read }) => read()))).toBe(0);
});

it("reports rules that wait for each other, and recovers when the circle is broken", () => {
  const [a, b] = [part("a", { spec: { next: "b" } }), part("b", { spec: { next: "a" } })];
  const { store, apply, follow } = setUp([a, b]);
  const followers = [follow(chain, a), follow(chain, b)];
  for (const { read } of followers) expect(read).toThrow(CircularError);
  apply(part("b"));
  for (const { woken } of followers) expect(woken).toHaveBeenCalled();
  expect(followers.map(({ read }) => read())).toEqual([2, 1]);
  for (const { close } of followers) close();
  expect(store.held).toBe(0);
});

it("holds no more after a thousand children have come and gone", () => {
  const { store, table, apply, follow } = setUp([owner, child]);
  const { read } = follow(partsUp, owner);
  read();
  const held = store.held;
  for (let at = 0; at < 1000; at++) {
    const passing = part(`passing-${at}`, under(at % 2 ? owner : part(`stranger-${at}`)));
    apply(passing);
    read();
    table.apply({ type: "deleted", object: passing });
  }
  read();
  expect(store.held).toBe(held);
});

describe("a large tally that is read only while its owner is down", () => {
  const member = (at: number, ready = 1) => part(`member-${at}`, under(owner), withReady(ready));
  const members = (count: number) => Array.from({ length: count }, (_, at) => member(at));

  function setUpUnread(count: number) {
    const world = setUp([owner, ...members(count)]);
    const follower = world.follow(partsUpIfDown, owner);
    expect(follower.read()).toBe(count);
    world.apply(merge(owner, withReady(1)));
    expect(follower.read()).toBeUndefined();
    return { ...world, ...follower };
  }

  it("wakes nobody meanwhile, and then costs only what has changed", () => {
    const { apply, read, woken, evaluationsOf } = setUpUnread(1000);
    woken.mockClear();
    apply(member(7, 0));
    expect(woken).not.toHaveBeenCalled();
    apply(owner);
    expect(evaluationsOf(read)).toBe(2);
    expect(read()).toBe(999);
  });

  it("is right after its kind was lost and listed again", () => {
    const { table, apply, read } = setUpUnread(100);
    table.apply({ type: "lost", reason: "unreachable", message: "no answer" });
    table.apply({
      type: "listed",
      objects: [merge(owner, withReady(1)), member(0, 0), ...members(90).slice(1)].map(table.prune),
    });
    expect(read()).toBeUndefined();
    apply(owner);
    expect(read()).toBe(89);
  });

  it("is let go once its members have been replaced", () => {
    const { store, table, apply, read } = setUpUnread(100);
    for (let at = 0; at < 100; at++) {
      apply(member(100 + at));
      table.apply({ type: "deleted", object: member(at) });
    }
    read();
    expect(store.resultsOf(isUp).cells.size).toBe(0);
  });

  it("is let go with the last observer", () => {
    const { store, close } = setUpUnread(100);
    close();
    expect(store.resultsOf(isUp).cells.size).toBe(0);
  });

  it("is let go before a table that it may have read", () => {
    const { store } = setUpUnread(100);
    const { cells } = store.resultsOf(isUp);
    store.removeTable(Part);
    expect(cells.size).toBe(0);
  });

  it("is right after any changes", () => {
    const step = fc.record({ at: fc.nat(44), ready: fc.constantFrom(0, 1, undefined), ownerReady: fc.nat(5) });
    const property = fc.property(fc.array(step, { maxLength: 200, size: "max" }), (steps) => {
      const { table, apply, read } = setUpUnread(40);
      const up = new Set(Array(40).keys());
      for (const { at, ready, ownerReady } of steps) {
        if (ready === undefined) table.apply({ type: "deleted", object: member(at) });
        else apply(member(at, ready));
        if (ready) up.add(at);
        else up.delete(at);
        apply(merge(owner, withReady(ownerReady)));
        expect(read()).toBe(ownerReady > 0 ? undefined : up.size);
      }
    });
    fc.assert(property, { seed: 8, numRuns: 40 });
  });
});

it("refuses to read a field that was not declared, which would look absent", () => {
  const { follow } = setUp([child]);
  const declared = rule(Part.select({ spec: { since: String, next: String } }), () => true);
  const undeclared = Part.select({ status: { ready: counter, note: String } });
  const readers = [
    rule(undeclared, () => true),
    rule(Part.select({}), (_, view) => view.get(undeclared, "child")),
    rule(Part.select({}), (_, view) => view.list(undeclared)),
    rule(Part.select({}), (_, view) => view.list(Part.select({}), defineIndex(undeclared, () => [""])(""))),
  ];
  expect(follow(declared, child).read()).toBe(true);
  for (const reader of readers)
    expect(follow<unknown>(reader, child).read).toThrow("status.note of Part.example.com is read, but no system");
});
