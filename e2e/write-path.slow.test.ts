import { load, startControlPlane, unload } from "@muster/testing";
import type { ApiObject, ControlPlane, TypeRef, WatchEvent } from "@muster/testing";
import fc from "fast-check";
import { afterAll, afterEach, beforeAll, expect, it, onTestFinished } from "vitest";
import { clique, group } from "../packages/mnnvl/test/build.js";
import { objectsOf } from "../packages/readiness/test/cases.js";
import { domainsIn, domainType } from "./support/domains.js";
import { createNamespace, eventsOn, grant, operate, writesBy } from "./support/managing.js";
import { musterJson } from "./support/muster.js";
import type { Operator } from "./support/muster.js";

const controllers = ["mnnvl", "dgd-status"];
const manage = ["--manage", controllers.join()];

let plane: ControlPlane;
let asAlice: string[];
let operator: Operator | undefined;

beforeAll(async () => {
  plane = await startControlPlane({ audit: true, crds: { kinds: ["PodCliqueSet", "ComputeDomain"] } });
  asAlice = await grant(plane, "alice", controllers);
});

afterEach(() => operator?.stop());
afterAll(() => plane.stop());

const scenario = async (namespace: string) => domainsIn(plane, await createNamespace(plane, namespace));
const loadStale = (namespace: string) =>
  load(plane, objectsOf("dynamo/multinode-long-name-status-stale"), { namespace });
const label = ({ action, ref }: { action: string; ref: { kind: string; name: string } }) =>
  `${action} ${ref.kind}/${ref.name}`;

/** Reacts to each event in turn, until the test ends. */
function onEvents(type: TypeRef, react: (event: WatchEvent) => unknown) {
  const ending = new AbortController();
  const watching = (async () => {
    for await (const event of plane.client.watch(type, ending.signal)) {
      if (event.type === "ERROR") throw new Error(`The test's watch failed: ${event.object.message}`);
      await react(event);
    }
    throw new Error("The server ended the test's watch.");
  })().catch((error: unknown) => {
    if (!ending.signal.aborted) throw error;
  });
  onTestFinished(() => {
    ending.abort();
    return watching;
  });
}

it("only reads without --manage, though it has the rights and changes to make", async () => {
  const asBob = await grant(plane, "bob", controllers);
  const domains = await scenario("read-only");
  const objects = await loadStale("read-only");
  operator = await operate(plane, asBob);
  objects.push(await domains.createSet());
  const wanted = ["create ComputeDomain/chat-0-a", "update DynamoGraphDeployment/reasoner-large-disagg"];

  await expect.poll(async () => (await operator!.client.plan({})).changes.map(label).sort()).toEqual(wanted);
  expect((await musterJson(["plan", ...asBob])).changes.map(label).sort()).toEqual(wanted);
  await operator.stop();

  const verbs = (await plane.auditLog()).filter(({ user }) => user.username === "bob").map(({ verb }) => verb);
  expect(new Set(verbs)).toEqual(new Set(["get", "list", "watch"]));
  await unload(plane, objects);
});

it("writes nothing to a settled cluster, not even after a restart", async () => {
  const domains = await scenario("settled");
  const [graph] = await loadStale("settled");
  await domains.createForeign("chat-1-a");
  const set = await domains.createSet({ replicas: 2 });
  const writes = () => writesBy(plane, "alice", "settled");
  operator = await operate(plane, [...asAlice, ...manage]);
  // The status, one domain, and the Events for that domain and for the name that is taken.
  await expect.poll(writes).toHaveLength(4);
  const settled = await writes();

  await operator.stop();
  operator = await operate(plane, [...asAlice, ...manage]);
  for (const object of [graph, set]) await plane.client.mergePatch(object, { metadata: { labels: { team: "a" } } });
  await plane.client.patchStatus((await domains.find("chat-0-a"))!, { status: "Ready" });
  const markers = await scenario("settled-marker");
  const marker = await markers.createSet();
  await expect.poll(() => eventsOn(plane, marker)).toHaveLength(1);

  expect(await operator.client.plan({})).toMatchObject({ changes: [] });
  expect(await writes()).toEqual(settled);
});

it("converges after being killed at random points of a scale change, and deletes only the surplus", async () => {
  const domains = await scenario("killed");
  const foreign = await domains.createForeign("chat-99-a");
  const set = await domains.createSet({ replicas: 0, cliques: [clique("x"), clique("y", group("b"))] });
  const namesAt = (replicas: number) => [...Array(replicas).keys()].flatMap((at) => [`chat-${at}-a`, `chat-${at}-b`]);
  const start = () => operate(plane, [...asAlice, ...manage], { writesPerSecond: 200 });

  const deleted: string[] = [];
  let countdown = Infinity;
  onEvents({ ...domainType, namespace: "killed" }, ({ type, object }) => {
    if (type === "DELETED") deleted.push(object.metadata.name);
    if (--countdown === 0) void operator!.kill();
  });

  const rounds = fc.sample(fc.noBias(fc.record({ extra: fc.nat(4), killAfter: fc.integer({ min: 1, max: 30 }) })), {
    seed: 4,
    numRuns: 6,
  });
  let before: ApiObject[] = [];
  let interrupted = 0;
  operator = await start();
  for (const [round, { extra, killAfter }] of rounds.entries()) {
    const replicas = (round % 2 === 0 ? 24 : 0) + extra;
    const wanted = [...namesAt(replicas), foreign.metadata.name];
    countdown = killAfter;
    await plane.client.mergePatch(set, { spec: { replicas } });
    await expect.poll(() => countdown).toBeLessThanOrEqual(0);
    await operator.ended;
    if ((await domains.names()).length !== wanted.length) interrupted++;

    operator = await start();
    await domains.become(...wanted);
    const after = await domains.list();
    const surplus = before.map(({ metadata }) => metadata.name).filter((name) => !wanted.includes(name));
    expect(after).toEqual(
      expect.arrayContaining([foreign, ...before.filter(({ metadata }) => wanted.includes(metadata.name))]),
    );
    await expect.poll(() => deleted.toSorted()).toEqual(surplus.sort());
    deleted.length = 0;
    before = after;
  }
  // A kill can come too late on a busy machine, but if all did, nothing was tested.
  expect(interrupted).toBeGreaterThan(0);
});

it("shows a refused change, makes the others, and makes it too once it is allowed", async () => {
  const domains = await scenario("refused");
  const admission = { apiVersion: "admissionregistration.k8s.io/v1", metadata: { name: "refuse" } };
  const rule = {
    apiGroups: ["resource.nvidia.com"],
    apiVersions: ["*"],
    resources: ["computedomains"],
    operations: ["CREATE"],
  };
  const validations = [{ expression: "!object.metadata.name.startsWith('odd-0-')", message: "not that one" }];
  await plane.client.create({
    ...admission,
    kind: "ValidatingAdmissionPolicy",
    spec: { matchConstraints: { resourceRules: [rule] }, validations },
  });
  const binding = await plane.client.create({
    ...admission,
    kind: "ValidatingAdmissionPolicyBinding",
    spec: { policyName: "refuse", validationActions: ["Deny"] },
  });
  const probe = () => domains.createForeign("odd-0-probe").then((made) => plane.client.delete(made), String);
  await expect.poll(async () => String(await probe())).toMatch("not that one");
  operator = await operate(plane, [...asAlice, ...manage]);

  const set = await domains.createSet({ name: "odd", replicas: 2 });
  await domains.become("odd-1-a");
  await expect
    .poll(() => warningsOn(set))
    .toContainEqual(expect.stringMatching(/cannot create ComputeDomain\/odd-0-a.*not that one/));
  await expect.poll(() => eventsOn(plane, set)).toContain("Warning ComputeDomainCreateFailed");

  await plane.client.delete(binding);
  await domains.become("odd-0-a", "odd-1-a");
  await expect.poll(() => warningsOn(set)).toEqual([]);
});

async function warningsOn({ kind, metadata: { namespace, name } }: ApiObject) {
  return (await operator!.client.explain({ kind, namespace, name })).warnings;
}

async function expectContested(subject: ApiObject, message: RegExp) {
  const { namespace } = subject.metadata;
  await expect.poll(() => warningsOn(subject)).toContainEqual(expect.stringMatching(message));
  await expect.poll(() => eventsOn(plane, subject)).toContain("Warning Contested");
  const writes = async () =>
    (await writesBy(plane, "alice", namespace)).filter((line) => !line.startsWith("create events"));
  const made = await writes();

  await plane.client.mergePatch(subject, { metadata: { labels: { team: "a" } } });
  const markers = await scenario(`${namespace}-marker`);
  await markers.createSet();
  await markers.become("chat-0-a");
  expect(await writes()).toEqual(made);
  expect((await operator!.client.plan({ namespace: namespace! })).notes).toMatchObject([{ reason: "Contested" }]);
  return made;
}

it("stops, and names the rival, when another writer keeps undoing a status", async () => {
  const [graph] = await loadStale("rival-status");
  const path = `${await plane.client.pathOf(graph)}/status?fieldManager=dynamo-operator`;
  onEvents({ ...graph, namespace: "rival-status" }, async ({ object }) => {
    if (object.status.state === "successful")
      await plane.client.request("PATCH", path, { body: { status: graph.status } });
  });
  operator = await operate(plane, [...asAlice, ...manage]);

  const writes = await expectContested(graph, /contested.*dynamo-operator/);
  expect(writes.filter((line) => line.endsWith(" 200"))).toHaveLength(5);
});

it("stops when another writer keeps deleting a domain, and goes on once the set asks for something new", async () => {
  const domains = await scenario("rival-domain");
  let fighting = true;
  onEvents({ ...domainType, namespace: "rival-domain" }, async ({ type, object }) => {
    if (type === "ADDED" && fighting) await unload(plane, [object]);
  });
  operator = await operate(plane, [...asAlice, ...manage]);
  const set = await domains.createSet();

  expect(await expectContested(set, /chat-0-a is contested/)).toHaveLength(5);

  fighting = false;
  await plane.client.mergePatch(set, { spec: { replicas: 2 } });
  await domains.become("chat-0-a", "chat-1-a");
});
