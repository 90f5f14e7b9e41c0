import { installCrds, startControlPlane, type ControlPlane } from "@muster/testing";
import { afterAll, beforeAll, describe, expect, it } from "vitest";
import { cliques, configMaps, follow, kind, lost, never, open } from "../../test/following.js";
import { startFrontEnd } from "../../test/middlemen.js";
import { adminOf, namespaceWith, relayTo } from "../../test/planes.js";

let plane: ControlPlane;
beforeAll(async () => {
  plane = await startControlPlane();
});
afterAll(() => plane.stop());

describe.each([
  ["HTTP/2", { silence: 1000 }, "has been silent for 1 s"],
  ["HTTP/1.1", { heartbeat: 500 }, "did not answer a read"],
])("over %s", (protocol, impatient, message) => {
  async function start(timings = {}) {
    const objects = await namespaceWith(plane, "deleted", "replaced");
    const relay = await relayTo(protocol === "HTTP/2" ? plane.server : (await startFrontEnd(plane)).server);
    const source = open(adminOf(plane, { server: relay.address }), { timings });
    const follower = follow(source, objects.resource);
    await follower.holds("deleted", "replaced");
    await objects.create("watched");
    await follower.holds("deleted", "replaced", "watched");
    return { ...objects, ...follower, relay, source };
  }

  it("a silent link is lost, and a fresh list shows what was missed", async () => {
    const { relay, changes, objects, create, remove, reaches, holds } = await start({ ...impatient, connect: 600_000 });
    relay.stall();
    expect(await reaches("lost")).toEqual(lost(message));
    const lostAt = changes.length;
    await remove("deleted");
    await remove("replaced");
    const { metadata } = await create("replaced");
    relay.resume();
    await holds("replaced", "watched");
    expect(objects.get("replaced")?.metadata.uid).toBe(metadata.uid);
    expect(changes.slice(lostAt).filter((change) => "object" in change)).toEqual([]);
  });

  it("a cut link is lost at once, also for a kind that is not served", async () => {
    const { relay, source, namespace, reaches } = await start();
    const absent = follow(source, kind("example.com", "Widget", "v1"));
    await absent.reaches("unserved");
    relay.cut();
    await Promise.all([reaches("lost"), absent.reaches("lost")]);
    await expect(source.read(configMaps, { namespace, name: "deleted" }, never)).rejects.toMatchObject({
      code: "unreachable",
    });
    relay.resume();
    await Promise.all([reaches("listed"), absent.reaches("unserved")]);
  });

  it("a reset that the next connection survives is no outage", async () => {
    const { relay, create, holds, types } = await start();
    relay.reset();
    await create("later");
    await holds("deleted", "later", "replaced", "watched");
    expect(types()).not.toContain("lost");
  });
});

it("keeps an idle link, even when this thread stalls for longer than its limits", async () => {
  const { resource, create } = await namespaceWith(plane);
  const { holds, types } = follow(open(adminOf(plane), { timings: { silence: 3000, heartbeat: 60_000 } }), resource);
  await holds();
  Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 4000);
  // Meanwhile the first link idles for twice its limit.
  const relay = await relayTo(plane.server);
  relay.stall();
  const clock = follow(open(adminOf(plane, { server: relay.address }), { timings: { connect: 6000 } }), resource);
  expect(await clock.first()).toEqual(lost(`cannot connect to ${relay.address}: no answer within 6 s`));
  await create("a");
  await holds("a");
  expect(types()).toEqual(["listed", "applied"]);
});

it("is lost while etcd is frozen behind a live API server", async () => {
  const { resource } = await namespaceWith(plane, "a");
  const { holds, reaches } = follow(open(adminOf(plane), { timings: { heartbeat: 500, silence: 1000 } }), resource);
  await holds("a");
  await plane.freezeEtcd(async () => {
    expect(await reaches("lost")).toEqual(lost("did not answer a read from its storage within 1 s"));
  });
  await holds("a");
});

it("sees deletions missed during a restart, and never takes a CRD for gone", async () => {
  await installCrds(plane, { kinds: ["PodClique"] });
  const { resource, remove } = await namespaceWith(plane, "a", "b");
  const relay = await relayTo(plane.server);
  const cutOff = follow(open(adminOf(plane, { server: relay.address })), resource);
  const direct = follow(open(adminOf(plane)), cliques);
  await Promise.all([cutOff.holds("a", "b"), direct.holds()]);

  await plane.restartApiServer(async () => {
    relay.cut();
    await Promise.all([cutOff.reaches("lost"), direct.reaches("lost")]);
  });
  await remove("a");
  relay.resume();
  await Promise.all([cutOff.holds("b"), direct.holds()]);
  expect(cutOff.types()).not.toContain("deleted");
  expect(direct.types()).not.toContain("unserved");
});
