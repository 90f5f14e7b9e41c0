// When writes are made, on a paused clock. The server is a stand-in, since a real one's watch cannot be stepped.
import { builtInControllers, defaultSettings, readOnly } from "@muster/controllers";
import type { ApiRequest } from "@muster/kube";
import { kindId } from "@muster/predicates";
import type { Address, KubeObject, Resource } from "@muster/predicates";
import { catalog, StatefulSet } from "@muster/readiness/rules";
import { afterEach, beforeEach, expect, it, onTestFinished, vi } from "vitest";
import { labelled, leaders, newPod, scaled, set, workloadsOf } from "../../../controllers/test/lws.js";
import { merge } from "../../../readiness/test/build.js";
import { MemorySource } from "../../test/memory-source.js";
import { Cluster } from "../cluster.js";
import type { ClusterParts } from "../control.js";
import { createControl } from "./index.js";

const name = "lws-workloads";
const controller = builtInControllers.find((one) => one.name === name)!.create({ settings: defaultSettings, catalog });
const controllers = [{ name, create: () => controller }];
const furtherKinds = controller.kinds.filter((kind) => !catalog.kinds.includes(kind));
const kinds = [...catalog.kinds, ...furtherKinds];
const latencyMs = 5;
const pass = (ms: number) => vi.advanceTimersByTimeAsync(ms);

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

class Server extends MemorySource {
  readonly objects = new Map<string, KubeObject>();
  readonly writes: string[] = [];
  reads = 0;
  /** How late the watch is with a deletion. */
  deletionLagMs = 0;
  #version = 0;

  put(object: KubeObject) {
    const resourceVersion = String(++this.#version);
    const stored = merge<KubeObject>({ metadata: { uid: resourceVersion } }, object, { metadata: { resourceVersion } });
    this.objects.set(`${kindId(object)}/${object.metadata.name}`, stored);
    this.tell(
      kinds.find(({ id }) => id === kindId(object))!,
      { type: "applied", object: stored },
    );
    return stored;
  }

  override read = (async (resource: Resource, { name }: Address) => {
    this.reads++;
    await new Promise((resolve) => setTimeout(resolve, latencyMs));
    return this.objects.get(`${kindId(resource)}/${name}`);
  }) as never;

  async request({ method, resource, address, body }: ApiRequest) {
    if (resource.kind === "Event") return {};
    this.writes.push(`${method} ${resource.kind}`);
    await new Promise((resolve) => setTimeout(resolve, this.writes.length % latencyMs));
    const id = `${kindId(resource)}/${address?.name}`;
    const object = this.objects.get(id);
    if (method !== "DELETE") return this.put(merge(object ?? {}, body as object));
    this.objects.delete(id);
    const last = merge<KubeObject>(object!, { metadata: { resourceVersion: String(++this.#version) } });
    setTimeout(() => this.tell(resource, { type: "deleted", object: last }), this.deletionLagMs);
    return {};
  }
}

async function start(objects: KubeObject[]) {
  const server = new Server();
  const stored = objects.map((object) => server.put(object));
  const plans = vi.spyOn(controller.planners[0]!.rule, "run").mockClear();
  const policy = { ...readOnly, writesPerSecond: 100, manage: [name] };
  const control = createControl({ controllers, policy, writes: true })(catalog);
  let parts!: ClusterParts;
  const cluster = new Cluster({
    place: { cluster: "test" },
    source: server,
    onBatch: () => undefined,
    control: () => ({ ...control, start: (given) => control.start((parts = given)) }),
  });
  onTestFinished(() => cluster.close());
  for (const some of [catalog.kinds, furtherKinds]) {
    await pass(1);
    for (const kind of some)
      server.tell(kind, { type: "listed", objects: stored.filter((one) => kindId(one) === kind.id) });
  }
  return { server, plans, warnings: () => parts.store.notices.about(set().metadata.uid!) };
}

const groups = 300;
const large = set(scaled(groups));
const pods = Array.from({ length: groups }, (_, group) => newPod(group));

it("does not call a write ineffective while the plan waits out its batch period", async () => {
  const { server, warnings } = await start([set(), ...workloadsOf(set()), leaders(1), newPod(0)]);
  await pass(500);
  expect(server.writes).toEqual(["PATCH Pod"]);
  expect(warnings()).toEqual([]);
});

it("does not delete again when the cache shows the released finalizer, but not yet the deletion", async () => {
  const { server } = await start([set(), ...workloadsOf(set(scaled(2)))]);
  server.deletionLagMs = 5000;
  await pass(10_000);
  expect(server.writes).toEqual(["PATCH Workload", "DELETE Workload"]);
});

it.each([
  ["makes the Workloads", [large], groups],
  ["adopts the pods", [large, ...workloadsOf(large), leaders(groups), ...pods], groups],
  ["deletes the Workloads", [set(scaled(0)), ...workloadsOf(large)], 2 * groups],
])("%s of a large set without planning or reading anew for each", async (_, objects, writes) => {
  const { server, plans, warnings } = await start(objects);
  await pass(10_000);
  expect(server.writes).toHaveLength(writes);
  expect(warnings()).toEqual([]);
  expect(server.reads).toBeLessThan(5);
  expect(plans.mock.calls.length).toBeLessThan(groups / 3);
});

it("does not keep one kind waiting for another's many writes", async () => {
  const { server } = await start([large, leaders(groups), ...pods]);
  await pass(1500);
  expect(server.writes).toContain("POST Workload");
  expect(server.writes.length).toBeLessThan(groups);
});

it.each<[string, (server: Server) => void]>([
  ["its subject changes", (server) => server.put(merge(large, { metadata: { generation: 2 } }))],
  [
    "a kind can no longer be read",
    (server) => server.tell(StatefulSet, { type: "lost", reason: "forbidden", message: "no" }),
  ],
])("stops acting on a large plan as soon as %s", async (_, happen) => {
  const { server } = await start([set(scaled(0, 1)), ...workloadsOf(large)]);
  const deleted = () => server.writes.filter((write) => write === "DELETE Workload").length;
  while (deleted() === 0) await pass(1);
  const begun = server.writes.length - deleted();
  happen(server);
  await pass(900);
  expect(deleted()).toBe(begun);
});

it("does not act on a large plan for an object that has changed since", async () => {
  const { server } = await start([large, ...workloadsOf(large), leaders(groups), ...pods]);
  while (server.writes.length === 0) await pass(1);
  const waiting = pods.filter(({ metadata }) => metadata.name.startsWith("llm-12"));
  for (const pod of waiting) server.put(merge(pod, labelled("managed", "true")));
  await pass(10_000);
  expect(server.writes).toHaveLength(groups - waiting.length);
});
