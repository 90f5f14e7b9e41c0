import { createSnapshot, kindId } from "@muster/predicates";
import type { KubeObject } from "@muster/predicates";
import { builtInSystems } from "@muster/readiness";
import { catalogOf as catalogOfSystems, CauseIndex, topLevelVerdicts } from "@muster/readiness/rules";
import { describe, expect, it } from "vitest";
import { crashing, merge, now, object, pod, under } from "../../readiness/test/build.js";
import { compile } from "./expression.js";
import { problemsOf, systemOf } from "./index.js";
import type { CustomRule } from "./index.js";

const type = { apiVersion: "example.com/v1", kind: "Model" };
const catalogOf = (rules: CustomRule[]) => catalogOfSystems([...builtInSystems, systemOf(rules)]);
const model = (fields: object) => object(type.apiVersion, type.kind, "llama", fields);

function judged(rule: Partial<CustomRule>, target: KubeObject, ...others: KubeObject[]) {
  const catalog = catalogOf([{ ...type, current: "true", ...rule }]);
  const snapshot = createSnapshot([target, ...others], { now, coverage: () => ({ state: "synced" }) });
  const kind = catalog.kinds.find(({ id }) => id === kindId(type))!;
  return snapshot.evaluate(catalog.ruleFor(kind), target);
}
const gist = (...args: Parameters<typeof judged>) => `${judged(...args).result.state} ${judged(...args).result.reason}`;

describe("a verdict", () => {
  const rule = { inProgress: "status.busy", failed: "status.broken", current: "status.done" };
  it.each([
    [{ busy: true, broken: true, done: true }, "progressing InProgress"],
    [{ busy: false, broken: true, done: true }, "failing Failed"],
    [{ busy: false, broken: false, done: true }, "ready Current"],
    [{ busy: false, broken: false, done: false }, "progressing NotCurrent"],
    [{ busy: false }, "unknown ExpressionFailed"],
    [{ busy: "yes" }, "unknown ExpressionFailed"],
  ])("on the status %j is %s", (status, expected) => {
    expect(gist(rule, model({ status }))).toBe(expected);
  });

  it("waits for the controller to observe the generation, if that is a number", () => {
    const at = (observedGeneration: unknown) =>
      judged({}, model({ metadata: { generation: 2 }, status: { observedGeneration } })).result.state;
    expect([1, 2, "7d9f", undefined].map(at)).toEqual(["progressing", "ready", "ready", "ready"]);
  });

  it("takes Flux's expressions as they are", () => {
    const current =
      "status.conditions.filter(e, e.type == 'Ready').all(e, e.observedGeneration == metadata.generation && e.status == 'True')";
    const at = (observedGeneration: number) =>
      model({
        metadata: { generation: 3 },
        status: { conditions: [{ type: "Ready", status: "True", observedGeneration }] },
      });
    expect([gist({ current }, at(3)), gist({ current }, at(2))]).toEqual(["ready Current", "progressing NotCurrent"]);
  });

  it.each([
    "status.ready + 1 == spec.replicas && status.share > 0.25",
    "metadata.name == 'llama' && kind == 'Model' && metadata.labels['a.b/c'].lowerAscii() == 'x'",
    "!has(status.missing) && has(status.ready) && !has(metadata.deletionTimestamp)",
    "'a.b/c' in metadata.labels && 'labels' in metadata && metadata.name.matches('^l+ama$')",
  ])("sees the object as it is: %s", (current) => {
    const fields = { metadata: { labels: { "a.b/c": "X" } }, spec: { replicas: 3 }, status: { ready: 2, share: 0.5 } };
    expect(gist({ current }, model(fields))).toBe("ready Current");
  });

  it("uses the message if it works, and says what an expression lacks", () => {
    const message = "'loading: ' + status.note";
    expect(judged({ message }, model({ status: { note: "40 %" } })).result.message).toBe("loading: 40 %");
    expect(judged({ message }, model({})).result).toMatchObject({
      state: "ready",
      message: "its rule says that it is current",
    });
    expect(judged({ current: "staus.done" }, model({})).result.message).toBe(
      "its rule's current fails: the object has no staus",
    );
  });

  it("gives up on a costly expression, even where an error would be absorbed", () => {
    const current = "spec.items.all(a, spec.items.all(b, spec.items.all(c, c >= 0))) || true";
    const withItems = (length: number) =>
      judged({ current }, model({ spec: { items: Array.from({ length }, (_, n) => n) } })).result;
    expect(withItems(10).state).toBe("ready");
    expect(withItems(2000)).toMatchObject({
      state: "unknown",
      message: expect.stringContaining("more than 10000 steps"),
    });
  });

  it("leads to what the object owns, which overrules the rule", () => {
    const owner = model({});
    const child = pod("server", under(owner), crashing);
    expect(judged({ current: "false" }, owner, child).result).toMatchObject({
      state: "failing",
      blockers: [{ ref: { name: "server" } }],
    });
    expect(judged({}, owner, child).result).toMatchObject({ state: "failing", reason: "PodsNotReady", drift: true });
  });
});

describe("the fields that are watched", () => {
  it.each([
    ["status.a.b == spec['c d']", ["status.a.b", "spec.c d"]],
    ["has(status.a)", ["status.a"]],
    ["status.list[0].x == status.map[spec.key].y", ["status.list", "status.map", "spec.key"]],
    ["spec.list.all(status, status.x) && size(data) > 0", ["spec.list", "data"]],
    ["status.list.exists(status, status == spec.x)", ["status.list", "spec.x"]],
    ["(spec.a ? status : data).b && {spec.k: [spec.v]}.size() == 1", ["spec.a", "status", "data", "spec.k", "spec.v"]],
  ])("of %s are %j", (text, paths) => {
    expect(compile(text).paths.map((path) => path.join("."))).toEqual(paths);
  });

  it("leave out the rest", () => {
    const before = model({ status: { phase: "Loading", heartbeat: 1 } });
    const { affectedBy } = judged({ current: "status.phase == 'Serving'" }, before);
    expect(
      [{ heartbeat: 2 }, { phase: "Serving" }].map((status) => affectedBy(before, merge(before, { status }))),
    ).toEqual([false, true]);
  });
});

it.each([
  [{ current: "status.a &&\n  status.b = 1" }, "current", /rule for Model, line 2, column 12: /],
  [{ failed: "status.a ||\n sise(status.b) > 0" }, "failed", /line 2, column 2: there is no function sise/],
  [{ message: "still loading" }, "message", /plain text needs quotes/],
  [{ current: "true && ".repeat(600) + "true" }, "current", /longer than 4096 characters/],
  [{ current: "(".repeat(2000) + "true" + ")".repeat(2000) }, "current", /nested too deeply/],
  [{ current: "(".repeat(40) + "true" }, "current", /line 1, column/],
  [{ apiVersion: "v1", kind: "Secret" }, "kind", /never reads Secrets/],
  [{ apiVersion: "apps/v1", kind: "Deployment" }, "kind", /rule of its own/],
  [{ apiVersion: "example.com/v2", kind: "Other" }, "kind", /already a rule/],
])("refuses the broken rule %#", (rule, key, message) => {
  const rules = [
    { ...type, kind: "Other", current: "true" },
    { ...type, current: "true", ...rule },
  ];
  expect(problemsOf(rules)).toEqual([{ path: [1, key], message: expect.stringMatching(message) }]);
});

describe("children that no owner reference leads to", () => {
  const adapter = model({ spec: { base: "llama" } });
  const labelled = (name: string, ...patches: object[]) =>
    pod(name, { metadata: { labels: { model: "llama" } } }, ...patches);
  const byName = { children: [{ apiVersion: "v1", kind: "Pod", name: "spec.base" }] };
  const bySelector = { children: [{ apiVersion: "v1", kind: "Pod", selector: { model: "spec.base" } }] };

  it("are needed by name", () => {
    expect(judged(byName, adapter, pod("llama")).result.state).toBe("ready");
    expect(judged(byName, adapter, pod("llama", crashing)).result).toMatchObject({
      state: "failing",
      blockers: [{ ref: { name: "llama" } }],
    });
    expect(judged(byName, adapter, pod("other")).result.blockers).toMatchObject([{ reason: "NotFound" }]);
  });

  it("are needed and counted by selector, without the pods that have ended", () => {
    const evicted = labelled("gone", { status: { phase: "Failed" } });
    expect(judged(bySelector, adapter, labelled("a"), evicted, pod("other", crashing)).result.state).toBe("ready");
    expect(judged(bySelector, adapter, labelled("a"), labelled("b", crashing)).result).toMatchObject({
      state: "failing",
      serving: { ready: 1, desired: 2 },
    });
    expect(judged(bySelector, adapter, evicted).result.blockers).toMatchObject([{ ref: { name: "model=llama" } }]);
  });

  it("are not missed while the object is suspended", () => {
    expect(judged({ ...byName, suspended: "true" }, adapter, pod("other")).result).toMatchObject({
      state: "suspended",
      blockers: [],
    });
  });

  it("make the object unknown if their expression fails", () => {
    expect(judged(byName, model({})).result.reason).toBe("ExpressionFailed");
  });

  it.each([
    [{ apiVersion: "v1", kind: "Pod" }, "either a name or a selector"],
    [{ apiVersion: "v1", kind: "Secret", name: "'a'" }, "no rule for Secret"],
    [{ apiVersion: "v1", kind: "Pod", selector: { app: "a b" } }, "plain text needs quotes"],
  ])("refuses %j", (child, words) => {
    expect(problemsOf([{ ...type, current: "true", children: [child] }])).toMatchObject([
      { message: expect.stringContaining(words) },
    ]);
  });
});

it("does not take two objects for one fault because one rule turned both down", () => {
  const catalog = catalogOf([{ ...type, current: "false" }]);
  const snapshot = createSnapshot([model({}), model({ metadata: { name: "other", uid: "other" } })], { now });
  expect(new CauseIndex(topLevelVerdicts(snapshot, catalog), { cluster: "a" }).faults()).toHaveLength(2);
});

it("makes no system of a rule that has a problem", () => {
  expect(() => systemOf([{ ...type, current: "status." }])).toThrow(/^rules\.0\.current: in the rule for Model/);
});
