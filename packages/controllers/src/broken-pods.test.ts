// Upstream's operators go by counters. A status that went by pods would be written back and forth.
import type { KubeObject } from "@muster/predicates";
import { evaluate } from "@muster/readiness";
import { describe, expect, it } from "vitest";
import { conditions, crashing, loading, merge, node, now } from "../../readiness/test/build.js";
import { caseNames, objectsOf } from "../../readiness/test/cases.js";
import { images } from "../../rendering/test/gpucluster.js";
import { planFor, settle } from "../test/simulate.js";
import { dgdStatus } from "./dgd-status/index.js";
import { gpuCluster } from "./gpucluster/index.js";

const world = { settings: { gpucluster: { images, adopt: true } } };
const isPod = ({ kind }: KubeObject) => kind === "Pod";
const everyPod = (patch: object) => (objects: KubeObject[]) =>
  objects.map((one) => (isPod(one) ? merge(one, patch) : one));
const lost = node("lost", { status: { conditions: conditions({ Ready: "Unknown" }) } });

const faults: [string, (objects: KubeObject[]) => KubeObject[]][] = [
  ["crash", everyPod(crashing)],
  ["hang", everyPod(loading)],
  ["lose their node", (objects) => [...everyPod({ spec: { nodeName: "lost" } })(objects), lost]],
  ["are gone", (objects) => objects.filter((one) => !isPod(one))],
];
const cases = caseNames.map((name) => [name, objectsOf(name)] as const);

describe.each([
  ["DynamoGraphDeployment", dgdStatus],
  ["GPUCluster", gpuCluster],
])("the status of a %s", (kind, controller) => {
  const scenes = cases.filter(([, objects]) => objects.some(isPod) && objects.some((one) => one.kind === kind));
  // So that there is a status to write.
  const unreported = (objects: KubeObject[]) =>
    objects.map((one) => (one.kind === kind ? merge(one, { status: { state: null, conditions: null } }) : one));
  const statuses = (objects: KubeObject[]) =>
    planFor(controller, unreported(objects), world).changes.flatMap(({ write }) =>
      write.type === "patch" && write.subresource === "status" ? [write.patch] : [],
    );
  const isReady = (objects: KubeObject[]) => evaluate(objects, now, { kind, complete: true })[0]!.ready;

  it.each(faults)("is planned alike when all pods %s", (_, broken) => {
    let overruled = 0;
    for (const [name, given] of scenes) {
      const objects = settle(controller, given, world);
      const written = statuses(objects);
      expect(statuses(broken(objects)), name).toEqual(written);
      if (/"state":"(successful|ready)"/.test(JSON.stringify(written)) && !isReady(broken(objects))) overruled++;
    }
    expect(overruled).toBeGreaterThan(0);
  });
});
