// Every built-in planner under the oracle, with the engine's own live reads.
import { builtInControllers } from "@muster/controllers";
import type { Plan } from "@muster/controllers";
import type { KubeObject } from "@muster/predicates";
import { catalog } from "@muster/readiness/rules";
import { expect, it, onTestFinished, vi } from "vitest";
import { AppWrapper } from "../../../controllers/src/lws-workloads/managed.js";
import * as lws from "../../../controllers/test/lws.js";
import { settle, setUp } from "../../../controllers/test/simulate.js";
import { ago, merge, object, under } from "../../../readiness/test/build.js";
import { caseNames, expectationOf, objectsOf } from "../../../readiness/test/cases.js";
import { allOn, gpuCluster, images } from "../../../rendering/test/gpucluster.js";
import { consultOracle, scale } from "../../test/oracle.js";
import { declaredBy } from "../cache/kept.js";
import { LiveReads } from "../graph/live-reads.js";

const settings = { gpucluster: { images } };
const named = (name: string) => builtInControllers.find((controller) => controller.name === name)!;
const casesIn = (start: string) => caseNames.filter((name) => name.startsWith(start)).map(objectsOf);

const { set, leaders, newPod, rolling, workloadsOf, kueueConfig } = lws;
const surging = set(lws.scaled(1, 1));
const wrapper = object("workload.codeflare.dev/v1beta2", "AppWrapper", "app", lws.labelled("queue-name", "gpus"));
const wrapped = [
  set(under(wrapper)),
  wrapper,
  kueueConfig({ integrations: { frameworks: ["pod", "workload.codeflare.dev/appwrapper"] } }),
];

const bare = gpuCluster({ draDriver: {} }, { uid: "gc", generation: 1 }) as KubeObject;
const installed = (cluster: KubeObject) => settle(named("gpucluster"), [cluster], { settings });
const deleting = (one: KubeObject) => merge<KubeObject>(one, { metadata: { deletionTimestamp: ago(1) } });
const gpuNode = object("v1", "Node", "gpu-1", {
  metadata: { namespace: null, labels: { "feature.node.kubernetes.io/pci-10de.present": "true" } },
});

const scenes: Record<string, readonly (readonly KubeObject[])[]> = {
  "dgd-status": casesIn("dynamo/").filter((_, at) => at % 4 === 0),
  mnnvl: caseNames.filter((name) => expectationOf(name).planKinds?.includes("ComputeDomain")).map(objectsOf),
  gpucluster: [
    [bare, gpuNode],
    installed(bare),
    installed(merge(bare, { spec: allOn })).map((one) => (one.kind === "GPUCluster" ? deleting(one) : one)),
  ],
  "lws-workloads": [
    ...casesIn("kueue-lws/plan-"),
    // Small ones, in which most moves meet a StatefulSet and a pod that waits.
    [set(), leaders(1, rolling), newPod(0)],
    [set(), leaders(1), newPod(0), newPod(1, { metadata: { labels: { "controller-revision-hash": "new" } } })],
    [surging, leaders(2, rolling), ...workloadsOf(surging, [leaders(2)])],
    [set(lws.prioritized("high")), lws.priorityClass("high", 9), kueueConfig(), ...workloadsOf(set())],
    [merge(newPod(0), { metadata: { finalizers: [`${lws.K}managed`] } }), leaders(1), kueueConfig()],
    wrapped,
  ],
};

async function consult(name: string, from = scenes[name]!, historiesPerScene = Math.ceil(40 / from.length)) {
  const { planners, selections, kinds } = setUp(named(name), settings);
  const rules = planners.map(({ rule }) => rule);
  const troubles = ["CannotSee", "Malformed", "PlannerFailed"];
  const exercised = await consultOracle({
    rules,
    // A controller may watch a kind of the rules in its own way, and the world has room for one of each.
    kinds: [...new Map([...catalog.kinds, ...kinds].map((kind) => [kind.id, kind])).values()],
    unwatched: [catalog.kindFor(AppWrapper)],
    declared: declaredBy(catalog, selections),
    scenes: from,
    telling: (plan) => (plan as Plan | undefined)?.notes.every(({ reason }) => !troubles.includes(reason)) === true,
    historiesPerScene,
  });
  return rules.filter((rule) => !exercised.has(rule)).map(({ selection }) => selection.kind.id);
}

it.each(builtInControllers)(
  "keeps the plans of $name equal to fresh ones",
  { timeout: scale * 240_000 },
  async ({ name }) => {
    expect(await consult(name)).toEqual([]);
  },
);

it("catches a live read that outlives a change to its object", async () => {
  const planted = vi.spyOn(LiveReads.prototype, "edited").mockReturnValue();
  onTestFinished(() => planted.mockRestore());
  await expect(consult("gpucluster", [[bare]], 20)).rejects.toThrow(/^GPUCluster .* as kept, but .* afresh/);
});
