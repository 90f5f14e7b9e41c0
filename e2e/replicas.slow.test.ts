// One API server plays the hub and six clusters, each of them a namespace. Each replica writes as a user of its own.
import { readFileSync } from "node:fs";
import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { FleetError } from "@muster/api";
import type { Fleet, Status, WatchEvent } from "@muster/api";
import { startControlPlane, startRelay, writeKubeconfig } from "@muster/testing";
import type { ApiObject, ControlPlane, Relay } from "@muster/testing";
import { afterAll, afterEach, beforeAll, expect, it, vi } from "vitest";
import { parse } from "yaml";
import { graphName, loadGraph } from "./support/graph.js";
import type { Graph } from "./support/graph.js";
import { createNamespace } from "./support/managing.js";
import { connectPatiently, killAfterTest, muster, startOperator, startServer } from "./support/muster.js";
import type { Operator } from "./support/muster.js";

const clusters = ["c0", "c1", "c2", "c3", "c4", "c5"];
const users = ["alice", "bob", "carol"] as const;
type User = (typeof users)[number];
const leases = { apiVersion: "coordination.k8s.io/v1", kind: "Lease", namespace: "muster" };
const leaseSeconds = 6;

let plane: ControlPlane;
let bobsHub: Relay;
let query: Operator;
/** Does not reconnect, so a stream that broke would fail the test. */
let fleet: ReturnType<typeof connect>;
const graphs: Graph[] = [];
const replicas = {} as Record<User, Operator>;
const ending = new AbortController();

/** For each cluster, who has had the only claim on it, in the hub's order. */
const owners = new Map(clusters.map((cluster) => [cluster, [] as string[]]));
const events: WatchEvent[] = [];
let streamFailure: unknown;

beforeAll(async () => {
  plane = await startControlPlane({ audit: true });
  bobsHub = await startRelay(plane.server);
  await createNamespace(plane, "muster");
  // The first installs the CRDs.
  graphs.push(await loadGraph(plane, "c0"));
  graphs.push(...(await Promise.all(clusters.slice(1).map((cluster) => loadGraph(plane, cluster)))));
  await grantRights();
  const perCluster = clusters.map((name, i) => [name, { namespaces: [name], labels: { half: i < 3 ? "a" : "b" } }]);
  const config = { manage: ["dgd-status"], clusterResources: true, clusters: Object.fromEntries(perCluster) };
  await writeFile(join(plane.directory, "muster.yaml"), JSON.stringify(config));
  recordOwners().catch(() => undefined);

  const hub = ["--hub-kubeconfig", plane.kubeconfigPath, "--lease-namespace", "muster"];
  [query] = await Promise.all([startServer("query", [...hub, "--replica-timeout", "4s"]), ...users.map(startReplica)]);
  fleet = connectPatiently(query.address, { reconnect: false });
  await settled(...users);
  void (async () => {
    for await (const event of fleet.watchStatuses({})) events.push(event);
  })().catch((error: unknown) => (streamFailure = error));
});

afterEach(async () => {
  expect(streamFailure).toBeUndefined();
  expect(events.filter(({ type }) => type === "removed")).toEqual([]);
  for (const cluster of clusters) {
    // Two writers would take turns, and the loser's refused requests are in the log too.
    const turns = (await writersOf(cluster)).filter((user, i, all) => user !== all[i - 1]);
    const unexplained = owners.get(cluster)!.reduce((rest, owner) => rest.slice(Number(rest[0] === owner)), turns);
    expect(unexplained, `${cluster} was written by ${turns} and owned by ${owners.get(cluster)}`).toEqual([]);
  }
});

afterAll(async () => {
  ending.abort();
  fleet.close();
  await Promise.all([query, ...Object.values(replicas)].map((running) => running.kill()));
  await bobsHub.stop();
  await plane.stop();
});

/** They may read everything. Of the writes to Leases they get just what the manual asks for. */
async function grantRights() {
  const page = readFileSync(join(import.meta.dirname, "../docs/replicas.md"), "utf8");
  const leaseRules = parse(/## Rights.*?```yaml\n(.*?)```/s.exec(page)![1]!).rules;
  const reading = { apiGroups: ["*"], resources: ["*"], verbs: ["get", "list", "watch"] };
  const clusterRules = [
    reading,
    { apiGroups: ["nvidia.com"], resources: ["dynamographdeployments/status"], verbs: ["patch"] },
  ];
  const apiGroup = "rbac.authorization.k8s.io";
  const common = { apiVersion: `${apiGroup}/v1`, metadata: { name: "muster", namespace: "muster" } };
  for (const [kind, rules] of [
    ["Role", leaseRules],
    ["ClusterRole", clusterRules],
  ]) {
    await plane.client.create({ ...common, kind, rules });
    const subjects = users.map((name) => ({ apiGroup, kind: "User", name }));
    await plane.client.create({
      ...common,
      kind: `${kind}Binding`,
      roleRef: { apiGroup, kind, name: "muster" },
      subjects,
    });
  }
}

async function startReplica(user: User) {
  const own = { ...plane, token: plane.users[user] };
  replicas[user] = await startOperator([
    ...["--kubeconfig", await writeKubeconfig(clusters.map((name) => ({ ...own, name }))), "--all-contexts"],
    ...["--hub-kubeconfig", await writeKubeconfig([user === "bob" ? { ...own, server: bobsHub.address } : own])],
    ...["--config", join(plane.directory, "muster.yaml"), "--workers", "1"],
    ...["--lease-namespace", "muster", "--identity", user, "--lease-duration", `${leaseSeconds}s`],
  ]);
}

const claimsOf = (lease: ApiObject): string[] => JSON.parse(lease.metadata.annotations["muster.dev/clusters"]);

async function recordOwners() {
  const current = new Map<string, { holder: string; claims: string[] }>();
  for await (const { type, object } of plane.client.watch(leases, ending.signal)) {
    if (type === "DELETED") current.delete(object.metadata.name);
    else current.set(object.metadata.name, { holder: object.spec.holderIdentity, claims: claimsOf(object) });
    for (const [cluster, history] of owners) {
      const [only, second] = [...current.values()].filter(({ claims }) => claims.includes(cluster));
      if (only && !second && only.holder !== history.at(-1)) history.push(only.holder);
    }
  }
}

async function writersOf(cluster: string) {
  return (await plane.auditLog())
    .filter(
      ({ verb, user, objectRef }) => verb === "patch" && user.username !== "admin" && objectRef?.namespace === cluster,
    )
    .map(({ user }) => user.username);
}

async function shares(): Promise<Record<string, string[]>> {
  return Object.fromEntries(
    (await plane.client.list(leases)).map((lease) => [lease.spec.holderIdentity, claimsOf(lease)]),
  );
}

/** Waits until just these replicas share the clusters evenly, and all are in sync. */
async function settled(...among: User[]) {
  const sizes = async () =>
    Object.entries(await shares())
      .map(([user, share]) => [user, share.length])
      .sort();
  await vi.waitFor(async () => {
    expect(await sizes()).toEqual(among.map((user) => [user, clusters.length / among.length]));
    const behind = (await fleet.listClusters()).filter(({ state }) => state !== "synced");
    expect(behind.map(({ name, message }) => `${name}: ${message}`)).toEqual([]);
  }, 60_000);
  return shares();
}

const setFrontends = (readyReplicas: number) =>
  Promise.all(graphs.map(({ clique }) => plane.client.patchStatus(clique, { readyReplicas })));

/** What the reader of the long watch believes. */
function believed() {
  const statuses = events.flatMap((event) => (event.type === "status" ? [event.status] : []));
  return {
    states: Object.fromEntries(statuses.map(({ ref, state }) => [ref.cluster, state])),
    unsynced: events.findLast((event) => event.type === "synced")?.unsynced,
  };
}

/** Breaks and mends every graph. Each cluster's owner must write both changes, and the watch must show them. */
async function everyoneWrites() {
  for (const [readyReplicas, written] of [
    [0, "pending"],
    [1, "successful"],
  ] as const) {
    await setFrontends(readyReplicas);
    for (const { graph } of graphs)
      await expect.poll(async () => (await plane.client.get(graph)).status.state).toBe(written);
    const readiness = () => Object.values(believed().states).map((state) => state === "ready");
    await expect.poll(readiness).toEqual(clusters.map(() => readyReplicas === 1));
  }
  await expect.poll(() => believed().unsynced).toEqual([]);
}

/** Keeps giving every replica a reason to write. */
async function underLoad<T>(work: () => Promise<T>) {
  const done = new AbortController();
  const load = (async () => {
    for (let round = 0; !done.signal.aborted; round++) await Promise.all([setFrontends(round % 2), sleep(200)]);
  })();
  try {
    return await work();
  } finally {
    done.abort();
    await load;
  }
}

it("answers through muster query as one operator would", async () => {
  await everyoneWrites();
  const clustersIn = ({ items }: { items: readonly Pick<Status, "ref">[] }) => items.map(({ ref }) => ref.cluster);
  expect(clustersIn(await fleet.listStatuses({}))).toEqual(clusters);
  expect(clustersIn(await fleet.listStatuses({ kind: "dgd", clusterSelector: "half=b" }))).toEqual(clusters.slice(3));
  expect(await fleet.listClusters()).toMatchObject(clusters.map((name) => ({ name, state: "synced" })));
  expect(await fleet.plan({ controllers: ["dgd-status"] })).toMatchObject({ changes: [], unsynced: [] });

  const graph = { kind: "dgd", name: graphName };
  const codeOf = (answer: Promise<unknown>) => answer.then(String, (error: unknown) => FleetError.from(error).code);
  expect(await fleet.explain({ ...graph, cluster: "c4" })).toMatchObject({ ref: { cluster: "c4" }, ready: true });
  await expect(fleet.getStatus(graph)).rejects.toThrow("exists in 6 places");
  expect(await codeOf(fleet.getStatus({ ...graph, name: "absent" }))).toBe("not-found");
  expect(await codeOf(fleet.getStatus({ ...graph, cluster: "c9" }))).toBe("not-found");
  expect(await codeOf(fleet.listStatuses({ kind: "nonesuch" }))).toBe("invalid-argument");
  expect(await codeOf(fleet.listStatuses({ clusterSelector: "a b" }))).toBe("invalid-argument");

  // A kind that only discovery knows, and an object that names no cluster.
  await plane.client.create({ apiVersion: "v1", kind: "ServiceAccount", metadata: { name: "lone", namespace: "c2" } });
  expect(await fleet.getStatus({ kind: "sa", name: "lone" })).toMatchObject({ ref: { cluster: "c2" } });
  const { code } = await muster(["status", "--check", "--server", query.address]);
  expect(code).toBe(0);
});

it("names the clusters that a replica does not run, and who does", async () => {
  const { alice, bob, carol } = await shares();
  const { client } = replicas.alice;
  expect((await client.listStatuses({})).unsynced).toEqual([...bob!, ...carol!].sort());
  expect((await client.listStatuses({ clusters: alice })).unsynced).toEqual([]);
  expect((await client.listClusters()).find(({ name }) => name === bob![0])).toMatchObject({
    state: "unreachable",
    message: `replica bob runs it, at ${replicas.bob.address}`,
  });
});

it("shows a killed replica's clusters as unknown, then moves just those, and a wait carries on", async () => {
  const before = await shares();
  const lost = before.carol!;
  await setFrontends(0);
  await expect.poll(() => believed().states[lost[0]!]).not.toBe("ready");
  const waited: Status[] = [];
  const waiting = (async (on: Fleet) => {
    for await (const status of on.waitReady({ cluster: lost[0], kind: "dgd", name: graphName })) waited.push(status);
  })(fleet);
  await expect.poll(() => waited.length).toBeGreaterThan(0);

  await replicas.carol.kill();
  expect((await fleet.listStatuses({})).unsynced).toEqual(lost);
  await expect
    .poll(believed)
    .toMatchObject({ states: { [lost[0]!]: "unknown", [lost[1]!]: "unknown" }, unsynced: lost });

  const after = await settled("alice", "bob");
  for (const user of ["alice", "bob"]) expect(after[user]).toEqual(expect.arrayContaining(before[user]!));
  await everyoneWrites();
  await waiting;
  expect(waited.map(({ state }) => state)).toContain("unknown");
  expect(waited.at(-1)?.ready).toBe(true);
});

it("gives a new replica its share, and moves nothing else", async () => {
  const before = await shares();
  const after = await underLoad(async () => {
    await startReplica("carol");
    return settled(...users);
  });
  const given = before.alice!.filter((cluster) => after.carol!.includes(cluster));
  expect((await replicas.alice.client.listStatuses({ clusters: given })).items).toMatchObject([
    { reason: "HandedOver" },
  ]);
  for (const user of ["alice", "bob"]) expect(before[user]).toEqual(expect.arrayContaining(after[user]!));
  await everyoneWrites();
});

it("keeps a paused replica from writing when it wakes, even before it learns that it was replaced", async () => {
  const lost = (await shares()).bob!;
  await underLoad(async () => {
    process.kill(replicas.bob.pid, "SIGSTOP");
    bobsHub.stall();
    await expect.poll(() => believed().unsynced, { timeout: 15_000 }).toEqual(lost);
    await settled("alice", "carol");
    process.kill(replicas.bob.pid, "SIGCONT");
  });

  // It still runs its clusters, and so has seen every reason to write.
  const readiness = async () =>
    (await replicas.bob.client.listStatuses({ clusters: lost })).items.map(({ ready }) => ready);
  await everyoneWrites();
  await expect.poll(readiness).toEqual([true, true]);
  await setFrontends(0);
  await expect.poll(readiness).toEqual([false, false]);
  await everyoneWrites();
});

it("takes a replica back that had lost its Lease", async () => {
  await underLoad(async () => {
    bobsHub.resume();
    await settled(...users);
  });
  await everyoneWrites();
  expect(replicas.bob.logs().map(({ msg }) => msg)).toContain("lost the Lease; joining afresh");
});

it("hands over on a clean stop without waiting for the Lease to expire", async () => {
  await underLoad(async () => {
    expect((await replicas.alice.stop()).code).toBe(0);
    expect(Object.keys(await shares())).not.toContain("alice");
    await settled("bob", "carol");
  });
  await everyoneWrites();
  const evictions = [replicas.bob, replicas.carol]
    .flatMap((one) => one.logs())
    .filter(({ msg }) => msg.startsWith("evicted"));
  expect(evictions.map(({ identity }) => identity)).not.toContain("alice");
});

it("reaches a replica over mutual TLS", async () => {
  const { cert, key } = await plane.issueCertificate("muster");
  const file = (name: string) => join(plane.directory, `muster.${name}`);
  for (const [name, text] of Object.entries({ cert, key, ca: plane.ca })) await writeFile(file(name), text);
  const hub = ["--hub-kubeconfig", plane.kubeconfigPath, "--lease-namespace", "default", "--lease-group", "secure"];
  const serving = [
    "--tls-cert",
    file("cert"),
    "--tls-key",
    file("key"),
    "--client-ca",
    file("ca"),
    "--authorization",
    "none",
  ];
  const calling = [
    "--client-certificate",
    file("cert"),
    "--client-key",
    file("key"),
    "--certificate-authority",
    file("ca"),
  ];
  const [front, replica] = await Promise.all([
    startServer("query", [...hub, ...calling]),
    startOperator([...hub, ...serving, "--example", "--workers", "1"]),
  ]);
  [front, replica].forEach(killAfterTest);
  const states = async () => (await front.client.listClusters()).map(({ state }) => state);
  await expect.poll(states).toEqual(["synced", "synced", "synced"]);
});

it("refuses settings that cannot work", async () => {
  const operator = ["operator", "--example", "--listen", "127.0.0.1:0", "--http", "127.0.0.1:0"];
  const hub = ["--hub-kubeconfig", plane.kubeconfigPath];
  const stranger = await writeKubeconfig([{ ...plane, token: "unknown" }]);
  const refusals = [
    [[...operator, "--identity", "a"], 2, "--identity needs --lease-namespace"],
    [[...operator, ...hub, "--lease-namespace", "absent"], 2, 'namespaces "absent" not found'],
    [
      [...operator, ...hub, "--lease-namespace", "muster", "--advertise", "0.0.0.0:50051"],
      2,
      "say where with --advertise",
    ],
    [["query", "--hub-kubeconfig", stranger, "--lease-namespace", "default"], 3, "cannot follow the replicas' Leases"],
  ] as const;
  const outcomes = await Promise.all(refusals.map(([args]) => muster(args)));
  expect(outcomes).toMatchObject(
    refusals.map(([, code, message]) => ({ code, stderr: expect.stringContaining(message) })),
  );
});
