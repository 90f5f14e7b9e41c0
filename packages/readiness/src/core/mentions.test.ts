import { createSnapshot, defineKind, everywhere } from "@muster/predicates";
import { expect, it } from "vitest";
import { crashing, now, object, pod } from "../../test/build.js";
import { caseNames, objectsOf } from "../../test/cases.js";
import { catalogOf } from "../catalog.js";
import { defineSystem, evaluate, explainedBy, failing, judge, probe, ready, refTo, verdictOn } from "../index.js";
import type { Explanation, Finding, ReadinessView, StatusTree } from "../index.js";
import { Pod } from "../kubernetes/kinds.js";

const type = { group: "example.com", versions: ["v1"], namespaced: true };
const Model = defineKind({ ...type, kind: "Model", plural: "models" });
const Store = defineKind({ ...type, kind: "Store", plural: "stores" });
const storeFields = Store.select({ status: { error: String } });
const error = "the bucket ledgers is not there";
const model = object("example.com/v1", "Model", "chat");
const others = [
  object("example.com/v1", "Store", "weights", { metadata: { namespace: "ops" }, status: { error } }),
  pod("cache-0", crashing, { metadata: { namespace: "ops" } }),
];

/** As a plug-in's author would write it, with no thought of who may see what. */
function systemWith(find: (view: ReadinessView) => Finding) {
  const judges = [judge(Model.select({}), (_model, view) => find(view), { topLevel: true })];
  return defineSystem({ name: "models", judges, reads: [storeFields, helper] });
}
const helper = probe(Model.select({}), (_model, view) => ({
  problem: `its store says: ${view.get(storeFields, "weights", "ops")?.status.error}`,
}));
const judgedBy = (find: (view: ReadinessView) => Finding) =>
  evaluate([model, ...others], now, { systems: [systemWith(find)], kind: "Model" })[0]!;
const ofOps = (...texts: string[]) => texts.map((text) => ({ text, namespace: "ops" }));

it.each<[string, (view: ReadinessView) => string, string[]]>([
  ["an absent object", (view) => `no ops/gone: ${!view.get(storeFields, "gone", "ops")}`, ["gone", "ops"]],
  ["a listed object", (view) => `uses ${view.list(storeFields)[0]!.metadata.name}.`, ["weights"]],
  ["a namespace", (view) => `look in namespace ${view.list(storeFields)[0]!.metadata.namespace}`, ["ops"]],
  ["an object's words", (view) => `failed: ${view.get(storeFields, "weights", "ops")!.status.error}`, [error]],
  ["a verdict in a tally", (view) => `Pod/${view.verdicts(Pod, everywhere).results()[0]!.ref.name}`, ["cache-0"]],
  ["a probe's answer", (view) => view.answer(helper, "chat")!.problem, [error]],
])("finds what a message or a warning takes from %s", (_source, words, texts) => {
  expect(judgedBy((view) => failing("Broken", words(view))).mentions).toEqual(ofOps(...texts));
  expect(judgedBy((view) => ready("Fine", "fine", { warnings: [words(view)] })).mentions).toEqual(ofOps(...texts));
});

it("finds none in what only looks like a name", () => {
  const message = "Unschedulable: 0/3 nodes; Model meta/llama not found in registry.example/ops/weights-2";
  expect(judgedBy((view) => failing(`Has${view.list(storeFields).length}`, message))).not.toHaveProperty("mentions");
});

it("finds them in a blocker that the rule has made, and in its hint", () => {
  const { blocker, rootCauses } = judgedBy((view) => {
    const { message, ref } = view.verdict(Pod, "cache-0", "ops")!;
    const finding = failing("NoCache", `its cache has: ${message}`, { hint: { advice: `Restart ${ref.name}` } });
    return explainedBy(failing("Waits", "waits"), [verdictOn(refTo(Store, "own", "serving"), finding)]);
  });
  expect(blocker?.mentions).toEqual(ofOps("cache-0", expect.stringContaining("CrashLoopBackOff")));
  expect(rootCauses[0]!.mentions).toEqual(blocker?.mentions);
});

it("marks why a kind cannot be seen, since that names the server", () => {
  const message = "https://10.0.0.1:6443 answered 403";
  const rule = catalogOf([systemWith((view) => ready("Fine", `${view.list(storeFields).length}`))]).ruleFor(Model);
  const coverage = (kind: unknown) =>
    kind === Store ? { state: "forbidden" as const, message } : { state: "synced" as const };
  expect(createSnapshot([model], { now, coverage }).evaluate(rule, model).result).toMatchObject({
    message: `cannot see stores: ${message}`,
    mentions: [{ text: message, namespace: "" }],
  });
});

it.each(caseNames.filter((name) => /^(cross|dra|gpu-operator)\//.test(name)))(
  "marks each name from another namespace in %s",
  (name) => {
    const objects = objectsOf(name);
    const nodesOf = (node: Explanation | StatusTree): (Explanation | StatusTree)[] => [
      node,
      ...node.children.flatMap(nodesOf),
    ];
    const namesIn = (test: (namespace: string) => boolean) =>
      objects.filter(({ metadata }) => test(metadata.namespace ?? "")).map(({ metadata }) => metadata.name);
    const unmarked = evaluate(objects, now)
      .flatMap(nodesOf)
      .filter(({ ref }) => ref.namespace !== "")
      .flatMap(({ ref, message, warnings, mentions = [] }) => {
        const text = mentions.reduce((rest, one) => rest.replaceAll(one.text, ""), [message, ...warnings].join(" "));
        const own = namesIn((namespace) => namespace === "" || namespace === ref.namespace);
        const foreign = namesIn(() => true).filter((one) => !own.includes(one));
        return text.split(/[^\w.-]+/).filter((word) => foreign.includes(word));
      });
    expect(unmarked).toEqual([]);
  },
);
