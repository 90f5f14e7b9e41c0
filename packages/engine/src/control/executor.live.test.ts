import { randomUUID } from "node:crypto";
import { defineController, planner, readOnly, targetOf } from "@muster/controllers";
import type { ObjectChange, Plan } from "@muster/controllers";
import { connect } from "@muster/kube";
import type { ApiRequest, LiveSource } from "@muster/kube";
import { defineKind, eachValue } from "@muster/predicates";
import type { View } from "@muster/predicates";
import { startControlPlane } from "@muster/testing";
import type { ControlPlane, Loose } from "@muster/testing";
import { afterAll, beforeAll, expect, it, onTestFinished } from "vitest";
import { Cluster } from "../cluster.js";
import { createControl } from "./index.js";

let plane: ControlPlane;
beforeAll(async () => {
  plane = await startControlPlane();
});
afterAll(() => plane.stop());

const never = new AbortController().signal;
const resource = { group: "", kind: "ConfigMap", plural: "configmaps", versions: ["v1"], namespaced: true } as const;

interface Options {
  readonly writesPerSecond?: number;
  readonly manage?: boolean;
  readonly batchMs?: number;
  /** Runs before each request is sent. */
  readonly intercept?: (request: ApiRequest) => unknown;
  /** The watch of config maps delivers nothing while this gives a promise. */
  readonly lag?: () => Promise<void> | undefined;
}

/** A cluster whose one controller plans for the config map `order` in a new namespace. */
async function start(plan: (tools: ReturnType<typeof toolsFor>) => Partial<Plan>, options: Options = {}) {
  const namespace = randomUUID();
  const ref = (name: string) => ({ apiVersion: "v1", kind: "ConfigMap", metadata: { name, namespace } });
  await plane.client.create({ apiVersion: "v1", kind: "Namespace", metadata: { name: namespace } });
  const world = worldIn(namespace);
  const controller = defineController({
    name: "orders",
    writes: [],
    planners: [
      planner(
        world.fields,
        (subject, view) => ({
          changes: [],
          notes: [],
          ...(subject.metadata.name === "order" && plan(toolsFor(world, view, subject.data))),
        }),
        { batchMs: options.batchMs },
      ),
    ],
  });

  const live = connect({ ...plane, certificateAuthority: { text: plane.ca }, user: { token: { text: plane.token } } });
  const writes: (ApiRequest & { at: number; answered: Promise<unknown> })[] = [];
  const source: LiveSource = {
    ...live,
    async *follow(kind, prune, signal) {
      for await (const change of live.follow(kind, prune, signal)) {
        if (kind === world.kind) await options.lag?.();
        yield change;
      }
    },
    async request(request, signal) {
      const at = performance.now();
      const answer = Promise.resolve(options.intercept?.(request)).then(() => live.request(request, signal));
      if (request.method !== "GET" && request.resource === world.kind)
        writes.push({ ...request, at, answered: Promise.allSettled([answer]) });
      return answer;
    },
  };
  const { writesPerSecond = 1000, manage = true } = options;
  const policy = { ...readOnly, writesPerSecond, manage: manage ? ["orders"] : [] };
  const cluster = new Cluster({
    place: { cluster: "test" },
    source,
    onBatch: () => undefined,
    control: createControl({ controllers: [controller], policy, writes: true }),
  });
  onTestFinished(() => cluster.close());

  return {
    namespace,
    ref,
    writes,
    create: (name: string, fields: object = {}) => plane.client.create({ ...ref(name), ...fields }),
    set: (name: string, data: object) => plane.client.mergePatch(ref(name), { data }),
    data: async (name: string) => (await plane.client.find(ref(name)))?.data,
    to: (name: string) => writes.filter(({ address }) => address?.name === name),
    plan: () => cluster.plan({ controllers: ["orders"] }, never),
    warnings: async () => (await cluster.explain({ resource, namespace, name: "order" }, never))?.warnings,
    events: async () =>
      (await plane.client.list({ apiVersion: "v1", kind: "Event", namespace })).map(
        ({ type, reason }) => `${type} ${reason}`,
      ),
  };
}

function worldIn(namespace: string) {
  const kind = defineKind<{ data?: Record<string, string> }>({
    ...resource,
    fieldSelector: `metadata.namespace=${namespace}`,
  });
  return { namespace, kind, fields: kind.select({ data: eachValue(String) }) };
}

function toolsFor(
  { namespace, kind, fields }: ReturnType<typeof worldIn>,
  view: View,
  order: Readonly<Record<string, string>>,
) {
  const target = (name: string) => targetOf(kind, { apiVersion: "v1", metadata: { name, namespace } });
  const get = (name: string) => view.get(fields, name);

  /** Makes `name` a config map with this value. */
  function keep(name: string, value: string, extra: object = {}): ObjectChange[] {
    const found = get(name);
    if (found?.data.value === value) return [];
    const object = { apiVersion: "v1", kind: "ConfigMap", metadata: { name, namespace }, data: { value }, ...extra };
    const write = found
      ? ({ type: "patch", uid: found.metadata.uid, patch: { data: { value } } } as const)
      : ({ type: "create", object } as const);
    return [
      { target: target(name), write, summary: `it should say ${value}`, event: { reason: "Kept", message: name } },
    ];
  }
  function drop(name: string): ObjectChange[] {
    const uid = get(name)?.metadata.uid;
    return uid
      ? [{ target: target(name), write: { type: "delete", uid, releasing: "muster.test/hold" }, summary: "unwanted" }]
      : [];
  }
  const keepAll = () => Object.entries(order).flatMap(([name, value]) => keep(name, value));
  return { order, view, kind, namespace, target, get, keep, keepAll, drop };
}

it("makes each change once, posts its Event, and then writes nothing", async () => {
  const { create, set, data, writes, events } = await start(({ keepAll }) => ({ changes: keepAll() }));
  await create("order", { data: { a: "1", b: "2" } });
  await expect.poll(() => Promise.all([data("a"), data("b")])).toEqual([{ value: "1" }, { value: "2" }]);
  await set("a", { unrelated: "x" });
  await set("order", { b: "3" });
  await expect.poll(() => data("b")).toEqual({ value: "3" });
  await expect.poll(events).toEqual(["Normal Kept", "Normal Kept", "Normal Kept"]);
  expect(writes.map(({ method }) => method)).toEqual(["POST", "POST", "PATCH"]);
});

it("only shows the changes of a controller that is not managed", async () => {
  const { create, plan, writes } = await start(({ keepAll }) => ({ changes: keepAll() }), { manage: false });
  await create("a", { data: { value: "0", other: "kept" } });
  await create("order", { data: { a: "1" } });
  await expect.poll(plan).toMatchObject({
    changes: [{ action: "update", ref: { name: "a" }, managed: false, diff: ' data:\n-  value: "0"\n+  value: "1"\n' }],
  });
  expect(writes).toEqual([]);
});

it("does not repeat a write that the cache has yet to show", async () => {
  let stalled = false;
  const { create, events, writes } = await start(({ keepAll }) => ({ changes: keepAll() }), {
    intercept: () => (stalled = true),
    lag: () => (stalled ? new Promise(() => undefined) : undefined),
  });
  await create("order", { data: { a: "1", b: "1", c: "1" } });
  // Events are posted one by one after the writes, by when any repeat would long have been sent.
  await expect.poll(events).toHaveLength(3);
  expect(writes).toHaveLength(3);
});

it("plans again when the object changes between the plan and the write", async () => {
  const { create, set, data, to, warnings } = await start(
    ({ get, keep }) => ({
      changes: get("a") && !get("a")?.data.pinned ? keep("a", "1") : keep("marker", String(get("a")?.data.pinned)),
    }),
    {
      intercept: async ({ address }) => {
        if (address?.name === "a") await set("a", { pinned: "yes" });
      },
    },
  );
  await create("a", { data: { value: "0" } });
  await create("order");
  await expect.poll(() => data("marker")).toEqual({ value: "yes" });
  expect(await data("a")).toEqual({ value: "0", pinned: "yes" });
  expect(to("a")).toHaveLength(1);
  expect(await warnings()).toEqual([]);
});

it("does not delete a successor of the object that it planned for", async () => {
  const world = await start(
    ({ get, drop, keep }) => ({
      changes: get("a")?.data.mine ? drop("a") : keep("marker", get("a")?.data.value ?? ""),
    }),
    {
      async intercept({ method }) {
        if (method !== "DELETE") return;
        await plane.client.delete(world.ref("a"));
        await world.create("a", { data: { value: "stranger" } });
      },
    },
  );
  await world.create("a", { data: { mine: "yes" } });
  await world.create("order");
  await expect.poll(() => world.data("marker")).toEqual({ value: "stranger" });
  expect(await world.data("a")).toEqual({ value: "stranger" });
});

it("creates by apply, but does not take over what appeared between the plan and the write", async () => {
  let rival: Promise<unknown> | undefined;
  const { create, data, to, plan } = await start(
    ({ order, get, target, namespace }) => ({
      changes: Object.keys(order)
        .filter((name) => !get(name))
        .map((name) => {
          const object = { apiVersion: "v1", kind: "ConfigMap", metadata: { name, namespace }, data: { by: "muster" } };
          return { target: target(name), write: { type: "apply", object }, summary: "it is missing" };
        }),
    }),
    { intercept: ({ address }) => address?.name === "taken" && (rival ??= create("taken", { data: { by: "rival" } })) },
  );
  await create("order", { data: { free: "", taken: "" } });
  await expect.poll(async () => [to("taken").length, (await plan()).changes]).toEqual([1, []]);
  await to("taken")[0]!.answered;
  expect([await data("free"), await data("taken")]).toEqual([{ by: "muster" }, { by: "rival" }]);
});

it("releases only its own finalizer, and waits for the others without writing", async () => {
  const { create, ref, set, data, to } = await start(({ drop, keepAll }) => ({
    changes: [...drop("a"), ...keepAll()],
  }));
  await create("a", { metadata: { ...ref("a").metadata, finalizers: ["muster.test/hold", "muster.test/other"] } });
  await create("order");
  await expect
    .poll(async () => (await plane.client.get(ref("a"))).metadata)
    .toMatchObject({ finalizers: ["muster.test/other"], deletionTimestamp: expect.any(String) });
  await set("a", { touched: "yes" });
  await set("order", { marker: "1" });
  await expect.poll(() => data("marker")).toBeDefined();
  expect(to("a").map(({ method }) => method)).toEqual(["PATCH", "DELETE"]);
});

it("shows a failed change in the explanation, makes the others, and tries again", async () => {
  const { create, set, data, to, warnings, events, plan } = await start(({ keep, order }) => ({
    changes: [...keep("bad", "1", order.mended ? {} : { binaryData: { "no good": "" } }), ...keep("good", "1")],
  }));
  await create("order");
  await expect.poll(warnings).toEqual([expect.stringMatching(/^orders: cannot create ConfigMap\/bad: .*no good/)]);
  expect((await plan()).notes).toMatchObject([{ reason: "WriteFailed" }]);
  await expect.poll(() => data("good")).toEqual({ value: "1" });
  await expect.poll(() => to("bad").length).toBeGreaterThan(2);
  const [first, second, third] = to("bad").map(({ at }) => at) as [number, number, number];
  // The waits are 250 and 500 ms, each cut by up to a half at random.
  expect(second - first).toBeGreaterThan(120);
  expect(third - second).toBeGreaterThan(245);
  expect((await events()).filter((event) => event.startsWith("Warning"))).toEqual(["Warning WriteFailed"]);

  await set("order", { mended: "yes" });
  await expect.poll(() => data("bad")).toEqual({ value: "1" });
  await expect.poll(warnings).toEqual([]);
});

it("does not loop on a write that the server does not keep", async () => {
  const { create, set, data, to, warnings } = await start(({ get, target, keepAll }) => {
    const write = { type: "patch", uid: get("a")?.metadata.uid ?? "", patch: { unknownField: 1 } } as const;
    return { changes: [{ target: target("a"), write, summary: "it lacks a field" }, ...keepAll()] };
  });
  await create("a");
  await create("order");
  await expect.poll(warnings).toEqual([expect.stringContaining("the server did not keep")]);
  await set("order", { marker: "1" });
  await expect.poll(() => data("marker")).toBeDefined();
  expect(to("a")).toHaveLength(1);
});

it("stops fighting a rival, and names it", async () => {
  const { create, namespace, ref, set, data, to, warnings, plan } = await start(({ keepAll }) => ({
    changes: keepAll(),
  }));
  await create("a", { data: { value: "theirs" } });
  await create("order", { data: { a: "ours" } });
  const path = `${await plane.client.pathOf(ref("a"))}?fieldManager=rival`;
  const stop = new AbortController();
  onTestFinished(() => stop.abort());
  void (async () => {
    for await (const { object } of plane.client.watch(
      { apiVersion: "v1", kind: "ConfigMap", namespace },
      stop.signal,
    )) {
      if ((object as Loose).data?.value !== "ours") continue;
      await plane.client.request("PATCH", path, {
        body: { data: { value: "theirs" } },
        headers: { "content-type": "application/merge-patch+json" },
      });
    }
  })().catch(() => undefined);

  await expect.poll(warnings).toEqual([expect.stringContaining('ConfigMap/a is contested: field manager "rival"')]);
  await set("order", { marker: "1" });
  await expect.poll(() => data("marker")).toBeDefined();
  expect(to("a")).toHaveLength(5);
  await expect.poll(plan).toMatchObject({
    changes: [{ held: "another writer keeps undoing it" }],
    notes: [{ reason: "Contested" }],
  });
});

it("keeps to the write rate, and leaves held changes alone", async () => {
  const { create, data, writes } = await start(
    ({ keepAll, keep }) => ({
      changes: [
        ...keep("held", "1").map((change) => ({ ...change, held: "not yet" })),
        ...keepAll().map((change) => ({ ...change, event: undefined })),
      ],
    }),
    { writesPerSecond: 4 },
  );
  await create("order", {
    data: Object.fromEntries(["a", "b", "c", "d", "e", "f", "g", "h", "i"].map((name) => [name, "1"])),
  });
  await expect.poll(() => writes).toHaveLength(9);
  expect(writes[8]!.at - writes[0]!.at).toBeGreaterThan(1500);
  expect(await data("held")).toBeUndefined();
});

it("applies text that YAML would refuse, and announces a note once", async () => {
  const value = "a\u0085b\u007f\u2028";
  const { create, set, data, events, warnings } = await start(({ get, target, namespace, keepAll }) => {
    const object = { apiVersion: "v1", kind: "ConfigMap", metadata: { name: "a", namespace }, data: { value } };
    const apply = get("a")
      ? []
      : [{ target: target("a"), write: { type: "apply", object } as const, summary: "missing" }];
    return {
      changes: [...apply, ...keepAll()],
      notes: [{ reason: "Odd", message: "something is odd", announce: "Warning" }],
    };
  });
  await create("order");
  await expect.poll(() => data("a")).toEqual({ value });
  await set("order", { marker: "1" });
  await expect.poll(async () => (await events()).sort()).toEqual(["Normal Kept", "Warning Odd"]);
  expect(await warnings()).toEqual(["orders: something is odd"]);
});

it("leaves a change with a grace period to another writer, and makes it if none does", async () => {
  const { create, set, data, writes } = await start(({ keepAll }) => ({
    changes: keepAll().map((change) => ({ ...change, graceMs: change.target.name === "a" ? 600_000 : 300 })),
  }));
  await create("order", { data: { a: "1" } });
  const asked = performance.now();
  await set("order", { b: "1" });
  await expect.poll(() => data("b")).toEqual({ value: "1" });
  expect(writes).toHaveLength(1);
  expect(writes[0]!.at - asked).toBeGreaterThanOrEqual(300);
});

it("does not call a write ineffective on the word of a plan that has yet to see it", async () => {
  const { create, data, plan, warnings } = await start(({ keepAll }) => ({ changes: keepAll() }), { batchMs: 600_000 });
  await create("order", { data: { a: "1" } });
  await expect.poll(() => data("a")).toEqual({ value: "1" });
  await expect.poll(async () => (await plan()).changes).toEqual([]);
  expect(await warnings()).toEqual([]);
});
