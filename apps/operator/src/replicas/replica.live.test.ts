import type { WriteDeadline } from "@muster/fleet/workers";
import { randomUUID } from "node:crypto";
import { silent } from "@muster/engine";
import { connect } from "@muster/kube";
import { startControlPlane, startRelay } from "@muster/testing";
import type { ControlPlane } from "@muster/testing";
import { afterAll, beforeAll, expect, it, onTestFinished } from "vitest";
import { Replica } from "./replica.js";
import type { Host } from "./replica.js";

let plane: ControlPlane;
beforeAll(async () => {
  plane = await startControlPlane({ audit: true });
});
afterAll(() => plane.stop());

/** Replicas of one group, whose clusters are only names. */
function createGroup(clusterCount: number, durationSeconds: number, server = plane.server) {
  const inventory = Array.from(
    { length: clusterCount },
    (_, i) => `arn:aws:eks:us-east-1:123456789012:cluster/inference-${i}`,
  );
  const group = { namespace: "default", name: randomUUID() };
  const runners = new Map<string, string>();
  const counts = { starts: 0, clashes: 0 };

  async function join(identity: string) {
    const running = new Map<string, WriteDeadline>();
    const stopping = new Set<string>();
    const host: Host = {
      inventory: () => inventory,
      running: () => [...running.keys()],
      stopping: () => [...stopping],
      start(cluster, writeDeadline) {
        counts.starts++;
        if (runners.has(cluster)) counts.clashes++;
        runners.set(cluster, identity);
        running.set(cluster, writeDeadline);
      },
      stop(cluster) {
        running.delete(cluster);
        runners.delete(cluster);
        replica.wake();
      },
      markElsewhere: () => undefined,
    };
    const access = {
      name: "hub",
      server,
      certificateAuthority: { text: plane.ca },
      user: { token: { text: plane.token } },
    };
    const hub = connect(access, { version: group.name, timings: { maxRetryUnreachable: 200 } });
    const replica = new Replica({ hub, group, identity, durationSeconds, address: "127.0.0.1:1" }, host, silent);
    async function leave() {
      for (const cluster of running.keys()) host.stop(cluster, "");
      await replica.leave(Promise.resolve());
    }
    onTestFinished(async () => {
      await leave();
      hub.close();
    });
    await replica.join();
    const mayWrite = () => [...running.values()].some(({ remainingMs }) => remainingMs > 0);
    return { running, stopping, leave, mayWrite };
  }

  const requests = async () =>
    (await plane.auditLog()).filter(({ userAgent }) => userAgent === `muster/${group.name}`).map(({ verb }) => verb);
  return { join, counts, requests };
}

const sizesOf = (...replicas: { running: Map<string, WriteDeadline> }[]) =>
  replicas.map(({ running }) => running.size).sort();

// The Leases outlast the test, so nothing here can be waiting for one to expire.
it("moves hundreds of clusters in a few writes, and at once when a replica leaves", async () => {
  const { join, counts, requests } = createGroup(1000, 600);
  const updates = async () => (await requests()).filter((verb) => verb === "update").length;
  const [a, b] = [await join("a"), await join("b")];
  await expect.poll(() => sizesOf(a, b)).toEqual([500, 500]);

  const before = { starts: counts.starts, updates: await updates() };
  const c = await join("c");
  await expect.poll(() => sizesOf(a, b, c)).toEqual([333, 333, 334]);
  expect(counts.starts - before.starts).toBe(333);
  expect((await updates()) - before.updates).toBeLessThanOrEqual(5);

  await c.leave();
  await expect.poll(() => sizesOf(a, b)).toEqual([500, 500]);
  expect(counts).toEqual({ starts: before.starts + 666, clashes: 0 });
});

it("keeps a cluster that would not stop from the others, when it leaves", async () => {
  const { join } = createGroup(4, 600);
  const [a, b] = [await join("a"), await join("b")];
  await expect.poll(() => sizesOf(a, b)).toEqual([2, 2]);
  const [stuck] = a.running.keys();
  const writeDeadline = a.running.get(stuck!)!;
  a.stopping.add(stuck!);
  await a.leave();
  await expect.poll(() => b.running.size).toBe(3);
  expect(b.running.has(stuck!)).toBe(false);
  expect(writeDeadline.remainingMs).toBeLessThan(0);
});

it("stops writing while the hub is down, and carries on afterwards with nothing moved", async () => {
  const relay = await startRelay(plane.server);
  onTestFinished(() => relay.stop());
  const { join, counts, requests } = createGroup(4, 6, relay.address);
  const replicas = [await join("a"), await join("b")];
  await expect.poll(() => sizesOf(...replicas)).toEqual([2, 2]);
  const { starts } = counts;
  const [writeDeadline] = replicas[0]!.running.values();

  relay.cut();
  // By then each has seen the other's Lease expire.
  await expect.poll(() => writeDeadline!.remainingMs).toBeLessThan(-4000);
  expect(replicas.map(({ mayWrite }) => mayWrite())).toEqual([false, false]);
  const sent = (await requests()).length;
  relay.resume();

  await expect
    .poll(async () => (await requests()).slice(sent).filter((verb) => verb === "update").length)
    .toBeGreaterThan(5);
  await expect.poll(() => replicas.map(({ mayWrite }) => mayWrite())).toEqual([true, true]);
  expect(await requests()).not.toContain("delete");
  expect(counts).toEqual({ starts, clashes: 0 });
});
