// Verdicts on dumps that are incomplete, damaged or written by hand.
import { readOnly } from "@muster/controllers/settings";
import { dumpToList } from "@muster/kube/dump";
import type { KubeObject } from "@muster/predicates";
import { describe, expect, it, onTestFinished } from "vitest";
import { merge, object, under } from "../../readiness/test/build.js";
import { caseNames, objectsOf } from "../../readiness/test/cases.js";
import { openFleet } from "./local.js";
import { takeDump } from "./take-dump.js";

function specOf(content: object) {
  const bytes = Buffer.from(JSON.stringify(content));
  const dump = { name: "local", inputs: [{ type: "bytes", path: "dump", bytes }] } as const;
  return { type: "dump", dump, policy: readOnly } as const;
}

async function fleetWith(content: object) {
  const fleet = await openFleet([specOf(content)]);
  onTestFinished(() => fleet.close());
  return fleet;
}

async function statesIn(content: object, kind?: string) {
  const { items } = await (await fleetWith(content)).listStatuses({ kind });
  return Object.fromEntries(items.map(({ ref, state, reason }) => [ref.name, `${state} ${reason}`]));
}

const imagePull = objectsOf("dynamo/worker-image-pull");
const quickstart = { kind: "dgd", name: "quickstart" };
const explain = async (objects: readonly object[]) => (await fleetWith(objects)).explain(quickstart);
const isWorker = ({ metadata }: KubeObject) => metadata.name.includes("worker");

describe("a missing child", () => {
  it("is blamed if the dump holds others of its kind", async () => {
    const objects = imagePull.filter((one) => one.kind !== "PodClique" || !isWorker(one));
    expect(await explain(objects)).toMatchObject({ rootCauses: [{ ref: { kind: "PodClique" }, reason: "NotFound" }] });
  });

  it("gives unknown, and what else to dump, if it holds none", async () => {
    const { state, rootCauses } = await explain(imagePull.filter(({ kind }) => kind !== "PodClique"));
    expect(state).toBe("unknown");
    expect(rootCauses[0]).toMatchObject({ reason: "NotInDump", hint: "kubectl get podcliques.grove.io -A -o yaml" });
  });
});

describe("a missing pod", () => {
  const whole = objectsOf("dynamo/rollout-finished-status-stale");
  const picked = whole.filter((one) => one !== whole.find(({ kind }) => kind === "Pod"));

  it("is not blamed in a file of picked objects, nor once `muster dump` has cut that down", async () => {
    expect(await statesIn(picked)).toEqual({ "chat-disagg": "ready AllResourcesAreReady" });
    expect(await statesIn(dumpToList(await takeDump(specOf(picked))))).toEqual(await statesIn(picked));
  });

  it("is blamed in the dump of a cluster", async () => {
    const dump = await takeDump(specOf(picked));
    const kinds = dump.kinds.map(({ resource, state }) => ({ resource, state }));
    expect(await statesIn(dumpToList({ ...dump, kinds }))).toEqual({ "chat-disagg": "progressing PodsNotReady" });
  });
});

it("gives every case the same statuses once `muster dump` has cut it down", async () => {
  const statuses = async (content: object) => (await fleetWith(content)).listStatuses({});
  for (const name of caseNames) {
    const objects = objectsOf(name);
    expect(await statuses(dumpToList(await takeDump(specOf(objects)))), name).toEqual(await statuses(objects));
  }
});

it("masks the signature of a model's address in a dump", async () => {
  const spec = { predictor: { model: { storageUri: "https://models.example/chat?sig=planted" } } };
  const { objects } = await takeDump(
    specOf([object("serving.kserve.io/v1beta1", "InferenceService", "chat", { spec })]),
  );
  expect(objects).toMatchObject([
    { spec: { predictor: { model: { storageUri: "https://models.example/chat?***" } } } },
  ]);
});

describe("hand-written manifests", () => {
  const without = (...keys: string[]) =>
    JSON.parse(JSON.stringify(imagePull, (key, value) => (keys.includes(key) ? undefined : value)));

  it("find their owners without uids", async () => {
    const byHand = await explain(without("uid", "resourceVersion"));
    expect(byHand).toEqual(await explain(imagePull));
    expect(byHand.rootCauses).toMatchObject([{ reason: "ImagePullBackOff", count: 2 }]);
  });

  it("are in the default namespace if they name none, and not ready without a status", async () => {
    expect(await explain(without("uid", "namespace", "generation", "creationTimestamp", "status"))).toMatchObject({
      ref: { namespace: "default" },
      state: "progressing",
    });
  });
});

describe("damage stays with its object", () => {
  const healthy = objectsOf("kueue-lws/healthy");

  it.each([
    ["a spec that is text", { spec: "oops" }],
    ["a count that is a word", { spec: { services: { Frontend: { multinode: { nodeCount: "two" } } } } }],
    ["conditions that are no list", { status: { conditions: { Ready: true } } }],
    ["owners that are no list", { metadata: { ownerReferences: "nobody" } }],
  ])("%s", async (_, damage) => {
    const damaged = imagePull.map((one) => (one.kind === "DynamoGraphDeployment" ? merge(one, damage) : one));
    const objects = [...damaged, ...healthy];
    expect(await statesIn(objects, "dgd")).toEqual({ quickstart: "unknown Malformed" });
    expect(await statesIn(objects, "pcs")).toEqual(await statesIn(imagePull, "pcs"));
    expect(await statesIn(objects)).toMatchObject({ llama: "ready AllGroupsReady" });
  });

  it("one pod among its siblings", async () => {
    const victim = imagePull.find((one) => one.kind === "Pod" && isWorker(one))!;
    const damaged = imagePull.map((one) => (one === victim ? merge(one, { status: { containerStatuses: 7 } }) : one));
    expect(await statesIn(damaged, "pods")).toEqual({
      ...(await statesIn(imagePull, "pods")),
      [victim.metadata.name]: "unknown Malformed",
    });
    expect(await explain(damaged)).toMatchObject({ state: "failing", blocker: { reason: "ImagePullBackOff" } });
  });

  it("an ownership cycle", async () => {
    const [one, two, self] = ["one", "two", "self"].map((name) => object("grove.io/v1alpha1", "PodCliqueSet", name));
    const cycles = [merge(one!, under(two!)), merge(two!, under(one!)), merge(self!, under(self!))];
    const unknown = "unknown OwnershipCycle";
    expect(await statesIn([...imagePull, ...cycles])).toEqual({
      ...(await statesIn(imagePull)),
      one: unknown,
      two: unknown,
      self: unknown,
    });
  });
});

it("keeps apart objects that were copied to another namespace with their uids", async () => {
  const original = objectsOf("kueue-lws/worker-crash-loop");
  const copy = original
    .filter(({ metadata }) => metadata.namespace)
    .map((one) => merge(one, { metadata: { namespace: "copy" } }));
  const fleet = await fleetWith([...original, ...copy]);
  const { items } = await fleet.listStatuses({ kind: "statefulset" });
  const blocked = items.flatMap(({ ref, blocker }) => (blocker ? [[ref.namespace, blocker.ref.namespace]] : []));
  expect(blocked).toContainEqual(["copy", "copy"]);
  expect(blocked.filter(([own, cause]) => own !== cause)).toEqual([]);
});

it.each(["podcliqueset", "PodCliqueSet.", "ＰodCliqueSet"])("does not pass over the misspelt kind %s", async (kind) => {
  await expect(fleetWith([object("grove.io/v1alpha1", kind, "chat")])).rejects.toThrow(
    "did you mean PodCliqueSet.grove.io?",
  );
});
