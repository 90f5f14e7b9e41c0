import {
  byType,
  createPruner,
  defineKind,
  isRecord,
  keyOf,
  selectFrom,
  unlessHealthy,
  withHealth,
} from "@muster/predicates";
import type { KubeObject, Pruner, Resource } from "@muster/predicates";
import { startControlPlane, type ControlPlane } from "@muster/testing";
import { afterAll, beforeAll, expect, it } from "vitest";
import { eventually, follow, kind, lost, open, pods } from "../../test/following.js";
import { adminOf } from "../../test/planes.js";
import { allOf } from "../../test/protobuf.js";
import { richObjects } from "../../test/rich-objects.js";
import { schemas, type Message } from "./schema.js";

let plane: ControlPlane;
beforeAll(async () => {
  plane = await startControlPlane({
    apiServerFlags: { "feature-gates": "ResourceHealthStatus=true,DRAExtendedResource=true" },
  });
});
afterAll(() => plane.stop());

function prunerOf(resource: Resource, fields: object) {
  const selectable = defineKind(resource);
  selectFrom(selectable, { metadata: { resourceVersion: String } });
  selectFrom(selectable, fields as never);
  return createPruner(selectable.selections);
}

/** Follows the kind twice. The pruner is called for JSON alone, which tells which was used. */
async function followBothWays(resource: Resource, pruner: Pruner) {
  const source = open(adminOf(plane), { pageSize: 2 });
  let pruned = 0;
  const cache = new Map<string, KubeObject>();
  const counting = Object.assign((object: never) => (pruned++, pruner(object)), {
    mask: pruner.mask,
    healthy: pruner.healthy,
    cache,
  });
  const offered = follow(source, resource, counting as never);
  // The JSON side fills the cache, so an update is read against the object before it, or against its own equal.
  const json = follow(source, resource, (one) => cache.set(keyOf(one.metadata), pruner(one)).get(keyOf(one.metadata))!);
  await Promise.all([offered.reaches("listed"), json.reaches("listed")]);
  return { offered, json, usedJson: () => pruned > 0 };
}

const unseen = new Set<Message[string]>();

function expectEveryField(message: Message) {
  for (const field of Object.values(message)) {
    unseen.add(field);
    if (typeof field[1] !== "string") expectEveryField(field[1]);
  }
}

function tickOff(message: Message, value: unknown) {
  if (Array.isArray(value)) for (const item of value) tickOff(message, item);
  if (!isRecord(value)) return;
  for (const [key, field] of Object.entries(message)) {
    const inner = key === "..." ? value : value[key];
    if (inner) unseen.delete(field);
    if (typeof field[1] !== "string") tickOff(field[1], inner);
  }
}

it("gives what JSON gives for every field of every schema, in watches and in lists", async () => {
  await eventually(() => plane.client.list({ apiVersion: "scheduling.k8s.io/v1", kind: "PriorityClass" })).toHaveLength(
    2,
  );
  for (const schema of schemas.values()) expectEveryField(schema);
  for (const [id, schema] of schemas) {
    const [apiVersion, name] = id.split(" ") as [string, string];
    const resource = { ...kind(apiVersion === "v1" ? "" : "apps", name, "v1"), namespaced: name !== "Node" };
    const pruner = prunerOf(resource, allOf(schema));
    const watched = await followBothWays(resource, pruner);
    const objects = richObjects.filter((object) => object.kind === name);
    for (const object of objects) {
      await plane.client.create(object);
      if (object.status) await plane.client.patchStatus(object, object.status);
    }
    // Its finalizers keep the first, with a deletion time.
    await plane.client.delete(objects[0]!);
    const last = await plane.client.create({ ...objects[1]!, metadata: { name: "last" } });
    await plane.client.delete(last);
    for (const { changes } of [watched.offered, watched.json]) {
      await eventually(() => changes.at(-1)).toMatchObject({ type: "deleted", object: { metadata: { name: "last" } } });
    }
    expect(watched.offered.changes.slice(1)).toStrictEqual(watched.json.changes.slice(1));

    const listed = await followBothWays(resource, pruner);
    expect(listed.offered.objects.size).toBeGreaterThan(1);
    expect(listed.offered.objects).toStrictEqual(listed.json.objects);
    expect([watched.usedJson(), listed.usedJson()]).toEqual([false, false]);
    tickOff(schema, [...listed.json.objects.values()]);
  }
  // A field that never had a value could have any number.
  expect([...unseen]).toEqual([]);
});

it("keeps only the named keys of a map, and of each type of condition its own fields", async () => {
  const { offered, json, usedJson } = await followBothWays(
    pods,
    prunerOf(pods, {
      metadata: { labels: { app: String }, annotations: { absent: String } },
      status: { conditions: byType({ Ready: { reason: String }, PodScheduled: { status: String } }) },
    }),
  );
  expect(offered.objects.get("rich")?.status).toStrictEqual({
    conditions: expect.arrayContaining([{ type: "Ready", reason: "Reason0" }]),
  });
  expect(offered.objects).toStrictEqual(json.objects);
  expect(usedJson()).toBe(false);
});

it("reads less of a healthy object, and all of it again once it is not", async () => {
  const kind = withHealth(defineKind(pods), { status: { phase: String } } as never, (pod) =>
    JSON.stringify(pod).includes("Running"),
  );
  const fields = { metadata: { resourceVersion: String }, status: { message: unlessHealthy(String) } };
  const { offered, json, usedJson } = await followBothWays(pods, createPruner([selectFrom(kind, fields)]));
  const bare = richObjects.find(({ kind, metadata }) => kind === "Pod" && metadata.name === "bare")!;
  for (const [phase, kept] of [
    ["Pending", { message: "slow" }],
    ["Running", {}],
    ["Failed", { message: "slow" }],
  ] as const) {
    await plane.client.patchStatus(bare, { phase, message: "slow" });
    for (const { objects } of [offered, json])
      await eventually(() => objects.get("bare")?.status).toStrictEqual({ phase, ...kept });
  }
  expect(usedJson()).toBe(false);
});

it.each([
  ["a field that the schema lacks", { spec: { dnsPolicy: String } }, { dnsPolicy: "ClusterFirst" }],
  ["a whole message", { spec: true }, { enableServiceLinks: true }],
])("reads JSON when %s is selected", async (_, fields, spec) => {
  const { offered, usedJson } = await followBothWays(pods, prunerOf(pods, fields));
  expect(offered.objects.get("bare")).toMatchObject({ spec });
  expect(usedJson()).toBe(true);
});

it("reads a refusal that comes as protobuf", async () => {
  const source = open(adminOf(plane, { user: { token: { text: plane.users.alice } } }));
  expect(await follow(source, pods, prunerOf(pods, {})).first()).toEqual(
    lost('User "alice" cannot list resource "pods"', "forbidden"),
  );
});
