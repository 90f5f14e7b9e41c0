import { randomUUID } from "node:crypto";
import { startControlPlane } from "@muster/testing";
import type { ControlPlane } from "@muster/testing";
import { afterAll, beforeAll, expect, it, onTestFinished } from "vitest";
import { startFrontEnd } from "../../test/middlemen.js";
import { adminOf } from "../../test/planes.js";
import { connect } from "../index.js";
import { evict, LeaseView, OwnLease } from "./index.js";
import { Lease } from "./record.js";

let plane: ControlPlane;
beforeAll(async () => {
  plane = await startControlPlane();
});
afterAll(() => plane.stop());

const record = { identity: "a", address: "127.0.0.1:1", durationSeconds: 1, claims: ["us-east"] };

async function setUp(server = plane.server) {
  const hub = connect(adminOf(plane, { server }));
  const ending = new AbortController();
  const { signal } = ending;
  onTestFinished(() => {
    ending.abort();
    hub.close();
  });
  const group = { namespace: "default", name: randomUUID() };
  const view = new LeaseView(hub, group, signal);
  await view.listed;
  const states: string[] = [];
  view.listeners.add(() => states.push(view.leases[0]?.state ?? "gone"));
  const own = await OwnLease.create(hub, group, record, signal);
  const ref = { apiVersion: "coordination.k8s.io/v1", kind: "Lease", namespace: "default", name: own.latest.name };
  return { hub, group, signal, view, states, own, ref };
}

it("lets either a renewal or an eviction succeed, and never brings an evicted Lease back", async () => {
  const { hub, group, signal, view, states, own, ref } = await setUp();
  await expect.poll(() => view.leases).toMatchObject([{ ...record, state: "expired" }]);
  const [stale] = view.leases;
  expect(await own.write(record, signal)).toBe(true);
  expect(await evict(hub, group, stale!, signal)).toBe(false);

  await expect.poll(() => states).toEqual(["held", "expired", "held", "expired"]);
  expect(await evict(hub, group, view.leases[0]!, signal)).toBe(true);
  expect(await own.write(record, signal)).toBe(false);
  expect(await plane.client.find(ref)).toBeUndefined();
  await expect.poll(() => states.slice(4)).toEqual(["gone"]);
});

it("shows a Lease that was deleted by hand until it would have expired", async () => {
  const { states, own, ref, signal } = await setUp();
  await own.write({ ...record, durationSeconds: 5 }, signal);
  await plane.client.delete(ref);
  await expect.poll(() => states.slice(-2)).toEqual(["deleted", "gone"]);
});

it("mends a Lease that someone has spoilt", async () => {
  const { view, own, ref, signal } = await setUp();
  await plane.client.mergePatch(ref, { metadata: { annotations: { "muster.dev/clusters": "[oops" } } });
  await expect.poll(() => view.leases).toMatchObject([{ claims: [] }]);
  expect(await own.write(record, signal)).toBe(true);
  await expect.poll(() => view.leases).toMatchObject([record]);
});

it.each(["HTTP/2", "HTTP/1.1"])("sends nothing over %s if the last check fails", async (protocol) => {
  const { hub, own, ref, signal } = await setUp(
    protocol === "HTTP/2" ? undefined : (await startFrontEnd(plane)).server,
  );
  const beforeSending = () => {
    throw new Error("too late");
  };
  await expect(hub.request({ method: "DELETE", resource: Lease, address: ref, beforeSending }, signal)).rejects.toThrow(
    "too late",
  );
  expect(await own.write(record, signal)).toBe(true);
});
