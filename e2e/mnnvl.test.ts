import { execFile } from "node:child_process";
import { dirname } from "node:path";
import { promisify } from "node:util";
import { findBinary, hasRealOperators, startControlPlane } from "@muster/testing";
import type { ApiObject, ControlPlane, RealOperator } from "@muster/testing";
import { afterAll, beforeAll, expect, it } from "vitest";
import { clique, container, enabled, group } from "../packages/mnnvl/test/build.js";
import { domainsIn } from "./support/domains.js";
import { createNamespace, eventsOn, fromDocs, grant, operate } from "./support/managing.js";
import type { Operator } from "./support/muster.js";
import { startRealDomainController } from "./support/real-dra.js";
import { startRealGrove } from "./support/real-grove.js";

const groveFinalizer = "grove.io/computedomain-finalizer";
const driverFinalizer = "resource.nvidia.com/computeDomain";

const real = hasRealOperators("grove-operator", "compute-domain-controller");
/** For what Muster does where no Grove writes domains too. */
const alone = it.skipIf(real);

let grove: RealOperator | undefined;
let driver: RealOperator | undefined;
let autoMNNVLEnabled = true;
let plane: ControlPlane;
let flags: string[];
let operator: Operator;

beforeAll(async () => {
  plane = await startControlPlane({
    controllers: true,
    crds: { kinds: ["PodCliqueSet", "ComputeDomain"] },
    apiServerFlags: { "enable-admission-plugins": "OwnerReferencesPermissionEnforcement" },
  });
  if (real) {
    driver = await startRealDomainController(plane);
    grove = await startRealGrove(plane, () => ({ network: { autoMNNVLEnabled } }));
  }
  flags = [...(await grant(plane, "alice", ["mnnvl"])), "--manage", "mnnvl"];
  operator = await operate(plane, flags);
});

afterAll(async () => {
  await operator.stop();
  await grove?.stop();
  await driver?.stop();
  await plane.stop();
});

const scenario = async (namespace: string) => domainsIn(plane, await createNamespace(plane, namespace));
const scale = (set: ApiObject, replicas: number) => plane.client.mergePatch(set, { spec: { replicas } });
const finalize = (object: ApiObject, ...finalizers: string[]) =>
  plane.client.mergePatch(object, { metadata: { finalizers } });
/** The domain once the driver, or the test in its stead, has added its finalizer. */
async function handled(domain: ApiObject) {
  if (!real) return finalize(domain, driverFinalizer, groveFinalizer);
  await expect.poll(async () => (await plane.client.get(domain)).status).toBeDefined();
  return plane.client.get(domain);
}
const settled = (domain: ApiObject) => (real ? handled(domain) : domain);
const holdsIn = async (namespace: string) =>
  (await operator.client.plan({ namespace })).changes.map(({ ref, held }) => `${ref.name}: ${held}`);

it("follows a set through its life, and a foreign domain survives all of it", async () => {
  const domains = await scenario("life");
  const labels = {
    "app.kubernetes.io/managed-by": "grove-operator",
    "app.kubernetes.io/part-of": "chat",
    "app.kubernetes.io/component": "pcs-computedomain",
  };
  const foreign = await settled(await domains.createForeign("chat-7-a", { labels, finalizers: [groveFinalizer] }));
  const owners = async () => (await domains.list()).map(({ metadata }) => metadata.ownerReferences?.[0].uid);

  const set = await domains.createSet({ cliques: [clique("x"), clique("y", group("b"))] });
  await domains.become("chat-0-a", "chat-0-b", "chat-7-a");
  const first = await settled((await domains.find("chat-0-b"))!);
  expect(first).toMatchObject({
    metadata: {
      labels: { ...labels, "grove.io/mnnvl-group": "b", "grove.io/podcliqueset-replica-index": "0" },
      finalizers: real ? [groveFinalizer, driverFinalizer] : [groveFinalizer],
      ownerReferences: [{ uid: set.metadata.uid, controller: true, blockOwnerDeletion: true }],
    },
    spec: { numNodes: 0, channel: { resourceClaimTemplate: { name: "chat-0-b" } } },
  });

  await scale(set, 3);
  await domains.become("chat-0-a", "chat-0-b", "chat-1-a", "chat-1-b", "chat-2-a", "chat-2-b", "chat-7-a");
  await scale(set, 1);
  await domains.become("chat-0-a", "chat-0-b", "chat-7-a");
  expect(await domains.find("chat-0-b")).toEqual(first);
  await scale(set, 0);
  await domains.become("chat-7-a");
  // Grove adds Events of its own, and a Warning when it comes second.
  const aboutDomains = (event: string) => !real || event.startsWith("Normal ComputeDomain");
  await expect
    .poll(async () => new Set((await eventsOn(plane, set)).filter(aboutDomains)))
    .toEqual(new Set(["Normal ComputeDomainCreateSuccessful", "Normal ComputeDomainDeleteSuccessful"]));

  await scale(set, 1);
  await domains.become("chat-0-a", "chat-0-b", "chat-7-a");
  await plane.client.delete(set);
  await expect.poll(() => plane.client.find(set)).toBeUndefined();
  const successor = await domains.createSet();
  await expect.poll(owners).toEqual([successor.metadata.uid, undefined]);

  await plane.client.delete(successor);
  await domains.become("chat-7-a");
  expect(await domains.list()).toEqual([foreign]);
});

it("deletes the domains of a set that a finalizer keeps terminating, as Grove's does", async () => {
  const domains = await scenario("finalized");
  const set = await finalize(await domains.createSet(), "grove.io/podcliqueset.grove.io");
  await domains.become("chat-0-a");
  await plane.client.delete(set);
  await domains.become();
});

alone("leaves the domains of a set that is deleted with --cascade=orphan", async () => {
  const domains = await scenario("orphaned");
  const set = await domains.createSet();
  await domains.become("chat-0-a");
  await plane.client.delete(set, { propagationPolicy: "Orphan" });
  await expect.poll(() => plane.client.find(set)).toBeUndefined();
  await domains.createSet({ name: "marker" });
  await domains.become("chat-0-a", "marker-0-a");
});

it("brings a deleted domain back, once the driver has let it go", async () => {
  const domains = await scenario("lost");
  await domains.createSet();
  await domains.become("chat-0-a");
  const lost = await handled((await domains.find("chat-0-a"))!);

  await plane.client.delete(lost);
  if (!real) {
    await expect.poll(async () => (await plane.client.get(lost)).metadata.finalizers).toEqual([driverFinalizer]);
    await finalize(lost);
  }

  await expect.poll(async () => (await plane.client.get(lost)).metadata.uid).not.toBe(lost.metadata.uid);
});

alone("reports a stranger that has a required name, and takes the name once it is free", async () => {
  const domains = await scenario("collision");
  const stranger = await domains.createForeign("chat-0-a");
  const set = await domains.createSet({ replicas: 2 });
  await domains.become("chat-0-a", "chat-1-a");

  await expect.poll(() => eventsOn(plane, set)).toContain("Warning NameTaken");
  const { warnings } = await operator.client.explain({
    cluster: plane.name,
    kind: "pcs",
    namespace: "collision",
    name: "chat",
  });
  expect(warnings).toContainEqual(expect.stringContaining("needs the name of ComputeDomain/chat-0-a"));
  expect(await plane.client.get(stranger)).toEqual(stranger);

  await plane.client.delete(stranger);
  await expect
    .poll(async () => (await domains.find("chat-0-a"))?.metadata.ownerReferences?.[0].uid)
    .toBe(set.metadata.uid);
});

it("makes a domain whose name is too long for a label", async () => {
  const domains = await scenario("long");
  await domains.createSet({ annotations: group("g".repeat(63)) });
  await domains.become(`chat-0-${"g".repeat(63)}`);
});

alone("holds a domain back while a pod of a remaining replica uses it", async () => {
  const domains = await scenario("in-use");
  const set = await domains.createSet({ cliques: [clique("x"), clique("y", group("b"))] });
  const pod = await plane.client.create({
    apiVersion: "v1",
    kind: "Pod",
    metadata: {
      name: "worker",
      namespace: "in-use",
      labels: { "app.kubernetes.io/part-of": "chat", "grove.io/podcliqueset-replica-index": "0" },
    },
    spec: {
      containers: [container()],
      resourceClaims: [{ name: "mnnvl-claim", resourceClaimTemplateName: "chat-0-a" }],
    },
  });
  await domains.become("chat-0-a", "chat-0-b");

  await plane.client.mergePatch(set, {
    spec: { template: { cliques: [clique("x", {}, 0), clique("y", group("b"), 0)] } },
  });
  await domains.become("chat-0-a");
  await expect.poll(() => holdsIn("in-use")).toEqual(["chat-0-a: Pod/worker still uses it"]);

  await plane.client.delete(pod);
  await domains.become();
});

alone("changes a set that mixes both annotations only once it is told that Grove's support is off", async () => {
  const domains = await scenario("mixed");
  await domains.createSet({ annotations: enabled, cliques: [clique("x"), clique("y", group("b"))] });
  await domains.createSet({ name: "marker" });
  await domains.become("marker-0-a");
  expect(await holdsIn("mixed")).toEqual(
    [/^chat-0: .*groveMnnvlOff/, /^chat-0-b: .*groveMnnvlOff/].map((text) => expect.stringMatching(text)),
  );

  await operator.stop();
  operator = await operate(plane, flags, { clusters: { [plane.name]: { mnnvl: { groveMnnvlOff: true } } } });
  await domains.become("chat-0", "chat-0-b", "marker-0-a");
});

it.runIf(real)("plans nothing beside Grove once the cluster has settled", async () => {
  const domains = await scenario("settled");
  await domains.createSet({ replicas: 2, cliques: [clique("x"), clique("y", group("b")), clique("z", group("none"))] });
  await domains.become("chat-0-a", "chat-0-b", "chat-1-a", "chat-1-b");
  const claimed = async () => {
    const pods = await plane.client.list({ apiVersion: "v1", kind: "Pod", namespace: "settled" });
    return pods.map(({ spec }) => spec.resourceClaims?.[0].resourceClaimTemplateName);
  };
  await expect.poll(claimed).toEqual(["chat-0-a", "chat-0-b", undefined, "chat-1-a", "chat-1-b", undefined]);
  await expect.poll(() => operator.client.plan({ namespace: "settled" })).toMatchObject({ changes: [], notes: [] });
});

it.runIf(real)("keeps the domains by itself while Grove's switch is off, and Grove takes them back", async () => {
  const domains = await scenario("handed-back");
  const set = await domains.createSet();
  await domains.become("chat-0-a");
  await grove!.restart(() => Promise.resolve((autoMNNVLEnabled = false)));
  await scale(set, 3);
  await domains.become("chat-0-a", "chat-1-a", "chat-2-a");
  const ours = await handled((await domains.find("chat-1-a"))!);

  await operator.stop();
  await grove!.restart(() => Promise.resolve((autoMNNVLEnabled = true)));
  await scale(set, 2);
  await domains.become("chat-0-a", "chat-1-a");
  expect((await plane.client.get(ours)).metadata.uid).toBe(ours.metadata.uid);
  operator = await operate(plane, flags);
});

it("strands no finalizer when it is uninstalled as the docs say", async () => {
  const domains = await scenario("uninstalled");
  const set = await domains.createSet({ replicas: 2 });
  const early = await domains.createSet({ name: "early" });
  await domains.become("chat-0-a", "chat-1-a", "early-0-a");
  const driven = await handled((await domains.find("chat-1-a"))!);
  await grove?.restart(() => Promise.resolve((autoMNNVLEnabled = false)));
  await operator.stop();
  await plane.client.delete(early);
  await expect.poll(async () => (await domains.find("early-0-a"))?.metadata.deletionTimestamp).toBeDefined();

  const env = { PATH: dirname(await findBinary("kubectl")), HOME: plane.directory, KUBECONFIG: plane.kubeconfigPath };
  await promisify(execFile)("/bin/sh", ["-ec", fromDocs("mnnvl", "Handing back", "sh")], { env });

  await expect
    .poll(async () => (await domains.list()).map(({ metadata }) => metadata.finalizers))
    .toEqual([real ? [driverFinalizer] : undefined, [driverFinalizer]]);
  if (!real) await finalize(driven);
  await plane.client.delete(set);
  await domains.become();
});
