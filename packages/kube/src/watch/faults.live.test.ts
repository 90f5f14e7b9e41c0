// What a real API server does under strain, and links that are slow or die in part.
import { spawnSync } from "node:child_process";
import { randomUUID } from "node:crypto";
import { readFile, writeFile } from "node:fs/promises";
import { request } from "node:https";
import { join } from "node:path";
import { startControlPlane, type ControlPlane } from "@muster/testing";
import { afterAll, beforeAll, describe, expect, it, onTestFinished } from "vitest";
import { eventually, follow, kind, lost, never, open } from "../../test/following.js";
import { startFrontEnd } from "../../test/middlemen.js";
import { accessThrough, adminOf, namespaceWith, relayTo } from "../../test/planes.js";
import type { ConnectOptions } from "../index.js";

let plane: ControlPlane;
beforeAll(async () => {
  // Without a watch cache, what etcd has forgotten is gone.
  plane = await startControlPlane({ apiServerFlags: { "watch-cache-sizes": "configmaps#0" } });
});
afterAll(() => plane.stop());

describe("after etcd has been compacted", () => {
  it("a watch that resumes gets an Expired event, and a list shows what it missed", async () => {
    const { resource, create, remove } = await namespaceWith(plane, "a");
    let gap = Promise.resolve();
    const { server, seen } = await startFrontEnd(plane, { before: async (url) => url.includes("watch=") && gap });
    const relay = await relayTo(server);
    const { holds, types } = follow(open(adminOf(plane, { server: relay.address })), resource);
    await holds("a");
    await create("b");
    await holds("a", "b");

    gap = remove("a").then(() => plane.compactEtcd());
    relay.reset();
    await holds("b");
    expect(types()).toEqual(["listed", "applied", "listed"]);
    expect(seen.map(({ answer }) => answer?.statusCode)).not.toContain(410);
  });

  it("a list's next page gets HTTP 410, and the list starts again without its earlier pages", async () => {
    const { resource, remove } = await namespaceWith(plane, "a", "b", "c");
    let gap: Promise<unknown> | undefined;
    const { server, seen } = await startFrontEnd(plane, {
      before: async (url) => url.includes("continue=") && (gap ??= remove("a").then(() => plane.compactEtcd())),
    });
    const { holds, types } = follow(open(adminOf(plane, { server }), { pageSize: 1 }), resource);
    await holds("b", "c");
    expect(types()).toEqual(["listed"]);
    const pages = seen.filter(({ url }) => url.includes("limit="));
    expect(pages.map(({ answer }) => answer?.statusCode)).toEqual([200, 410, 200, 200]);
  });
});

it("waits out each Retry-After of API Priority and Fairness", async () => {
  const { resource } = await namespaceWith(plane, "a");
  const apiVersion = "flowcontrol.apiserver.k8s.io/v1";
  const metadata = { name: "no-seats" };
  const limited = { nominalConcurrencyShares: 0, borrowingLimitPercent: 0, limitResponse: { type: "Reject" } };
  const rule = {
    subjects: [{ kind: "User", user: { name: "alice" } }],
    resourceRules: [
      { verbs: ["*"], apiGroups: [""], resources: ["configmaps"], clusterScope: true, namespaces: ["*"] },
    ],
  };
  await plane.kubectl(["create", "clusterrolebinding", "alice", "--clusterrole=cluster-admin", "--user=alice"]);
  await plane.client.create({
    apiVersion,
    kind: "PriorityLevelConfiguration",
    metadata,
    spec: { type: "Limited", limited },
  });
  const schema = await plane.client.create({
    apiVersion,
    kind: "FlowSchema",
    metadata,
    spec: { priorityLevelConfiguration: metadata, matchingPrecedence: 100, rules: [rule] },
  });
  const alice = adminOf(plane, { user: { token: { text: plane.users.alice } } });
  // Even a level without shares lets a request in while it is idle. Uploads that never end keep it busy.
  const probe = open(alice);
  const options = { method: "POST", ca: plane.ca, headers: { authorization: `Bearer ${plane.users.alice}` } };
  await eventually(() => {
    const upload = request(`${plane.server}/api/v1/namespaces/default/configmaps`, options);
    onTestFinished(() => void upload.destroy());
    upload.on("error", () => undefined).write("{");
    return probe.request({ method: "GET", resource }, never).catch((error: unknown) => error);
  }).toMatchObject({ status: 429 });

  const askedAt: number[] = [];
  const isPage = (url: string) => url.includes("limit=");
  const { server, seen } = await startFrontEnd(plane, {
    before: (url) => Promise.resolve(isPage(url) && askedAt.push(performance.now())),
  });
  const { holds, reaches } = follow(
    open({ ...alice, server }, { timings: { grace: 200, firstAnswer: 200 } }),
    resource,
  );
  const answers = () => seen.filter(({ url }) => isPage(url)).map(({ answer }) => answer);
  await eventually(() => answers()[0]?.statusCode).toBe(429);
  await reaches("lost");
  await plane.client.delete(schema);
  await holds("a");
  for (const [at, answer] of answers().slice(0, -1).entries()) {
    expect(askedAt[at + 1]! - askedAt[at]!).toBeGreaterThanOrEqual(1000 * Number(answer?.headers["retry-after"]));
  }
});

it("misses nothing when the server drops its watch for being slow", async () => {
  const { namespace } = await namespaceWith(plane);
  const services = { ...kind("", "Service", "v1"), fieldSelector: `metadata.namespace=${namespace}` };
  const relay = await relayTo(plane.server);
  const source = open(adminOf(plane, { server: relay.address }), { timings: { silence: 600_000, heartbeat: 600_000 } });
  const { holds, objects, types } = follow(source, services);
  await holds();
  const manifest = { apiVersion: "v1", kind: "Service", spec: { clusterIP: "None" } };
  const busy = await plane.client.create({ ...manifest, metadata: { namespace, name: "busy" } });
  await holds("busy");

  relay.stall();
  const dropped = async () =>
    /^apiserver_terminated_watchers_total\{.*"services"/m.test(await plane.client.request("GET", "/metrics"));
  let edits = 0;
  while (!(await dropped())) {
    do
      await plane.client.mergePatch(busy, {
        metadata: { annotations: { edit: `${++edits}`, ballast: "x".repeat(100_000) } },
      });
    while (edits % 20 !== 0);
  }
  await plane.client.create({ ...manifest, metadata: { namespace, name: "later" } });
  relay.resume();
  await holds("busy", "later");
  expect(objects.get("busy")?.metadata.annotations?.edit).toBe(`${edits}`);
  expect(source.traffic?.watchRestarts).toBeGreaterThan(0);
  expect(types()).not.toContain("lost");
});

it("reads a watch that arrives a byte at a time, in the middle of characters too", async () => {
  const { resource, create } = await namespaceWith(plane);
  const { server } = await startFrontEnd(plane, { plain: true, headers: { authorization: `Bearer ${plane.token}` } });
  const relay = await relayTo(server);
  const { holds, objects, types } = follow(open({ name: "plain", server: relay.address }), resource);
  await holds();
  relay.slow({ pieceBytes: 1 });
  const data = { note: "größer 推理 🚀" };
  await create("a", data);
  await holds("a");
  expect(objects.get("a")).toMatchObject({ data });
  expect(types()).toEqual(["listed", "applied"]);
});

it("fills a link with a round trip of 50 ms", async () => {
  const { resource, create } = await namespaceWith(plane);
  const names = ["a", "b", "c", "d"];
  await Promise.all(names.map((name) => create(name, { ballast: "x".repeat(1_000_000) })));
  const relay = await relayTo(plane.server);
  relay.slow({ roundTripMs: 50 });
  const { holds, types } = follow(open(adminOf(plane, { server: relay.address, disableCompression: true })), resource);
  await holds(...names);
  await create("e");
  await holds(...names, "e");
  expect(types()).toEqual(["listed", "applied"]);
  // HTTP/2's default windows would allow 64 KB a round trip, and this page would take over 3 s.
  expect(relay.mostInFlight).toBeGreaterThan(2 * 65_536);
});

describe("when connections die in silence while new ones work", () => {
  async function watchThrough(server: string, timings: ConnectOptions["timings"]) {
    const { resource, create, remove } = await namespaceWith(plane, "a");
    const relay = await relayTo(server);
    const source = open(adminOf(plane, { server: relay.address }), { timings });
    const { holds } = follow(source, resource);
    await holds("a");
    await create("b");
    await holds("a", "b");
    return {
      relay,
      read: () => source.request({ method: "GET", resource }, never),
      seesTheNextChange: () => remove("a").then(() => holds("b")),
    };
  }

  it("leaves an HTTP/2 connection", async () => {
    const { relay, seesTheNextChange } = await watchThrough(plane.server, { silence: 1000, heartbeat: 600_000 });
    relay.strand();
    await seesTheNextChange();
  });

  it("moves an HTTP/1.1 watch, although another request took the dead connection from the heartbeat", async () => {
    const { server } = await startFrontEnd(plane);
    const { relay, read, seesTheNextChange } = await watchThrough(server, { heartbeat: 1000 });
    await read();
    relay.strand();
    read().catch(() => undefined);
    await seesTheNextChange();
  });

  it("moves an HTTP/1.1 watch, although no idle connection died with it", async () => {
    const { server } = await startFrontEnd(plane, { headers: { connection: "close" } });
    const { relay, seesTheNextChange } = await watchThrough(server, { heartbeat: 1000 });
    relay.strand();
    await seesTheNextChange();
  });
});

it("keeps a quiet HTTP/1.1 watch while an older connection answers", async () => {
  const { resource } = await namespaceWith(plane, "a");
  const { server, seen } = await startFrontEnd(plane);
  await follow(open(adminOf(plane, { server }), { timings: { heartbeat: 1000 } }), resource).holds("a");
  const sinceLastWatch = () => seen.slice(seen.findLastIndex(({ url }) => url.includes("watch=")));
  await eventually(() => sinceLastWatch().filter(({ url }) => url.includes("heartbeat")).length).toBeGreaterThan(3);
});

it("is lost while its exec plugin hangs on a renewal, ends all that the plugin started, and recovers", async () => {
  const { resource } = await namespaceWith(plane, "a");
  const apiVersion = "client.authentication.k8s.io/v1";
  const status = { token: plane.token, expirationTimestamp: "2020-01-01T00:00:00Z" };
  const [mode, children] = [join(plane.directory, randomUUID()), join(plane.directory, randomUUID())];
  const script = `if [ -s "$1" ]; then sleep 100 & echo $! >> "$2"; wait; fi; echo "$3"`;
  const args = ["-c", script, "plugin", mode, children, JSON.stringify({ apiVersion, kind: "ExecCredential", status })];
  const access = await accessThrough(plane, { exec: { apiVersion, command: "sh", args } });
  const { holds, changes } = follow(
    open(access, { timings: { heartbeat: 300, execPlugin: 1000, credentialRetry: 200 } }),
    resource,
  );
  await holds("a");

  await writeFile(mode, "hang");
  await eventually(() => changes.at(-1)).toEqual(lost("the exec plugin sh did not finish within 1 s"));
  await writeFile(mode, "");
  await holds("a");
  const pids = (await readFile(children, "utf8")).trim().split("\n");
  await eventually(() => runningAmong(pids)).toEqual([]);
});

/** An orphan that has ended stays listed, as `Z`, until something collects it. */
function runningAmong(pids: string[]) {
  const { stdout, error } = spawnSync("ps", ["-o", "stat=", "-p", pids.join()], { encoding: "utf8" });
  if (error) throw error;
  return stdout.split("\n").filter((state) => /^\s*[^Z\s]/.test(state));
}
