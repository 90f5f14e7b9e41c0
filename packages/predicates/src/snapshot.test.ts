import { describe, expect, it, vi } from "vitest";
import { Widget, widget } from "../test/widget.js";
import {
  CircularError,
  counter,
  createSnapshot,
  defineIndex,
  defineKind,
  inNamespace,
  ownedBy,
  rule,
} from "./index.js";
import { UnseenError } from "./index.js";
import type { Coverage, KubeObject, Rule, View } from "./index.js";

const now = new Date("2026-03-01T12:00:00Z");
const subject = widget("subject");
const identity = Widget.select({});
const replicas = Widget.select({ spec: { replicas: counter } });
const isUp = rule(replicas, ({ spec }) => spec.replicas > 0, { groupOf: String });

function look<Result>(at: (view: View) => Result, others: KubeObject[] = [], coverage?: Coverage) {
  const snapshot = createSnapshot([subject, ...others], { now, coverage: coverage && (() => coverage) });
  return snapshot.evaluate(
    rule(identity, (_, view) => at(view)),
    subject,
  );
}

function child(name: string, spec: object, controller = true) {
  return widget(name, { metadata: { ownerReferences: [{ uid: "uid-subject", controller }] }, spec });
}

const names = (found: { metadata: { name: string } }[]) => found.map(({ metadata }) => metadata.name);

describe("look-ups", () => {
  const objects = [
    child("c", { replicas: 1 }),
    child("b", { replicas: 0 }),
    child("a", { replicas: 2, next: "c" }, false),
    widget("a", { metadata: { namespace: "other" }, spec: { replicas: 9 } }),
  ];
  const pointingAt = defineIndex(Widget.select({ spec: { next: String } }), ({ spec }) => [spec.next, spec.next]);

  it.each<[string, (view: View) => unknown, unknown]>([
    ["get, in the subject's namespace", (view) => view.get(replicas, "a")?.spec.replicas, 2],
    ["get, in another", (view) => view.get(replicas, "a", "other")?.spec.replicas, 9],
    ["get, without a name", (view) => view.get(replicas, undefined), undefined],
    ["list, in order", (view) => names(view.list(identity, inNamespace("serving"))), ["a", "b", "c", "subject"]],
    ["list, by any owner", (view) => names(view.list(identity, ownedBy(identity.project(subject)))), ["a", "b", "c"]],
    ["list, by an index", (view) => names(view.list(identity, pointingAt("c"))), ["a"]],
    ["result", (view) => [view.result(isUp, "b"), view.result(isUp, "absent")], [false, undefined]],
    ["owned", (view) => view.owned(isUp).results(), [false, true]],
    ["owned, counted", (view) => [view.owned(isUp).size, view.owned(isUp).count("true")], [2, 1]],
    ["live", (view) => view.live(Widget, { namespace: "serving", name: "x" }, ""), { state: "absent" }],
  ])("%s", (_, at, expected) => {
    expect(look(at, objects).result).toEqual(expected);
  });

  it.each<(view: View) => unknown>([
    (view) => view.get(replicas, "a"),
    (view) => view.list(replicas),
    (view) => view.result(isUp, "a"),
    (view) => view.owned(isUp),
  ])("never take a forbidden kind for an empty one: %s", (at) => {
    expect(() => look(at, objects, { state: "forbidden", message: "no" })).toThrow(UnseenError);
  });
});

describe("affectedBy", () => {
  const up = child("a", { replicas: 1 });

  it("follows the fields that other rules read on the way", () => {
    const { affectedBy } = look((view) => view.owned(isUp).count("true"), [up]);
    expect(affectedBy(up, child("a", { replicas: 0 }))).toBe(true);
    expect(affectedBy(up, child("a", { replicas: 1, paused: true }))).toBe(false);
  });

  it("follows objects that come, go or change their owner, and no strangers", () => {
    const { affectedBy } = look((view) => view.owned(isUp).size, [up]);
    expect(affectedBy(undefined, child("b", {}))).toBe(true);
    expect(affectedBy(up, undefined)).toBe(true);
    expect(affectedBy(up, child("a", { replicas: 1 }, false))).toBe(true);
    expect(affectedBy(undefined, widget("stranger"))).toBe(false);
    expect(affectedBy(up, up)).toBe(false);
  });

  it("follows every field of an object that was read live", () => {
    const { affectedBy } = look((view) => view.live(Widget, { namespace: "serving", name: "a" }), [up]);
    expect(affectedBy(up, { ...up, extra: 1 })).toBe(true);
    expect([affectedBy(up, undefined), affectedBy(undefined, up)]).toEqual([true, true]);
    expect([affectedBy(up, { ...up }), affectedBy(undefined, child("b", {}))]).toEqual([false, false]);
  });

  it("follows a kind's first object and its last, if the rule asked whether there are any", () => {
    const Gadget = defineKind({ ...Widget, kind: "Gadget", plural: "gadgets" });
    const gadget = { ...widget("g"), kind: "Gadget" };
    const asking = (at: (view: View) => unknown, ...others: KubeObject[]) =>
      createSnapshot([subject, ...others], { now: new Date() }).evaluate(
        rule(identity, (_, view) => at(view)),
        subject,
      );
    const state = (view: View) => view.coverage(Gadget).state;

    expect([asking(state).result, asking(state, gadget).result]).toEqual(["omitted", "synced"]);
    expect(asking(state).affectedBy(undefined, gadget)).toBe(true);
    expect(asking(state, gadget).affectedBy(gadget, undefined)).toBe(true);
    expect(asking(state, gadget).affectedBy(undefined, { ...widget("h"), kind: "Gadget" })).toBe(false);
    expect(asking((view) => view.get(Gadget.select({}), "other")).affectedBy(undefined, gadget)).toBe(false);
  });

  it("follows an object that was not found", () => {
    const { affectedBy } = look((view) => view.get(replicas, "a"));
    expect([affectedBy(undefined, up), affectedBy(undefined, { ...up, kind: "Gadget" })]).toEqual([true, false]);
  });
});

it("expires at the first moment that a rule waits for", () => {
  const since = "2026-03-01T11:59:00Z";
  const { result, expiresAt } = look((view) => [60_000, 90_000, 70_000].map((ms) => view.passed(since, ms)));
  expect([result, expiresAt]).toEqual([[true, false, false], new Date("2026-03-01T12:00:10Z")]);
  expect(look((view) => view.passed("soon", 0) || view.passed(undefined, 0))).toMatchObject({
    result: false,
    expiresAt: undefined,
  });
});

it("runs a rule once an object, however many ask", () => {
  const evaluate = vi.fn(() => 1);
  const counted = rule(identity, evaluate);
  look((view) => [view.result(counted, "a"), view.result(counted, "a"), view.owned(counted)], [child("a", {})]);
  expect(evaluate).toHaveBeenCalledOnce();
});

it("hands a circle of rules, or a malformed object, to recover", () => {
  const chain: Rule<unknown> = rule(
    Widget.select({ spec: { next: String } }),
    ({ spec }, view) => view.result(chain, spec.next),
    { recover: (error) => error },
  );
  const from = (next: unknown) => look((view) => view.result(chain, "a"), [widget("a", { spec: { next } })]).result;
  expect(from("a")).toBeInstanceOf(CircularError);
  expect(from(7)).toMatchObject({ problem: "spec.next must be a string, but is a number" });
});
