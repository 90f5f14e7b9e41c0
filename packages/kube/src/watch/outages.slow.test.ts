import { installCrds, startControlPlane, type ControlPlane } from "@muster/testing";
import { afterAll, beforeAll, describe, expect, it } from "vitest";
import { cliques, configMaps, eventually, follow, kind, lost, never, open } from "../../test/following.js";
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

it("after a pause of this thread, is out of sync until it has what it missed, and lists nothing", async () => {
  const { resource, create } = await namespaceWith(plane);
  const { holds, types } = follow(open(adminOf(plane), { timings: { pause: 2000 } }), resource);
  await holds();
  await create("a");
  await holds("a");
  Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 2100);
  await eventually(() => types().slice(-2)).toEqual(["lagging", "caught-up"]);
  expect(types().filter((type) => type === "listed")).toHaveLength(1);
});

describe("a watch's lag", () => {
  it("is measured on a slow link, which it is out of sync on until it has caught up", async () => {
    const { resource, edit } = await namespaceWith(plane, "a");
    const relay = await relayTo(plane.server);
    const source = open(adminOf(plane, { server: relay.address }), { timings: { lag: 2400, heartbeat: 60_000 } });
    const { holds, types, objects } = follow(source, resource);
    await holds("a");
    relay.slow({ bytesPerSecond: 400_000 });
    let writes = 0;
    while (!types().includes("lagging")) await edit("a", { at: String(++writes), padding: "x".repeat(200_000) });
    expect(source.lags?.().ConfigMap).toBeGreaterThan(2.4);
    expect(await source.catchUp?.(resource, performance.now(), never)).toBe(false);

    relay.slow({});
    await eventually(types).toContain("caught-up");
    await eventually(() => objects.get("a")).toMatchObject({ data: { at: String(writes) } });
    await eventually(() => source.lags?.()).toEqual({});
  });

  it("is nothing, and costs no request, while only other kinds are written", async () => {
    const { resource } = await namespaceWith(plane, "a");
    const { server, seen } = await startFrontEnd(plane);
    const source = open(adminOf(plane, { server }), { timings: { lag: 300, heartbeat: 60_000 } });
    const { holds, types } = follow(source, resource);
    await holds("a");
    for (const until = performance.now() + 1500; performance.now() < until;) await namespaceWith(plane);
    expect(types()).toEqual(["listed"]);
    expect(source.lags?.()).toEqual({});
    expect(seen.filter(({ url }) => url.includes("muster-heartbeat"))).toEqual([]);
    expect(await source.catchUp?.(resource, performance.now(), never)).toBe(true);
  });

  it.each([
    ["a caller asks", {}],
    ["it has been silent for long", { quiet: 500, heartbeat: 1000 }],
  ])("shows that a watch has stalled alone, once %s", async (when, timings) => {
    const { resource, create } = await namespaceWith(plane, "a");
    const { server, seen } = await startFrontEnd(plane);
    const source = open(adminOf(plane, { server }), { timings: { lag: 1000, ...timings } });
    const { holds, changes } = follow(source, resource);
    const stream = () => seen.find(({ url }) => url.includes("watch=1"))?.answer;
    await eventually(stream).toBeDefined();
    stream()!.unpipe();
    await create("b");

    if (when === "a caller asks") expect(await source.catchUp?.(resource, performance.now(), never)).toBe(false);
    await holds("a", "b");
    if (when === "a caller asks") expect(changes).toContainEqual(lost("the watch of configmaps has stalled"));
  });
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
