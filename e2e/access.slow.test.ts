// An operator with TLS, whose callers a real hub authenticates and authorizes. The hub is also its two clusters.
import { execFile } from "node:child_process";
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { get } from "node:https";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { promisify } from "node:util";
import { findBinary, load, startControlPlane, startRelay, writeKubeconfig } from "@muster/testing";
import type { ControlPlane, Loose, Relay } from "@muster/testing";
import { afterAll, beforeAll, describe, expect, it, onTestFinished, vi } from "vitest";
import { parseAllDocuments } from "yaml";
import { objectsOf } from "../packages/readiness/test/cases.js";
import { startCollector } from "./support/collector.js";
import type { Collector } from "./support/collector.js";
import { connectPatiently, killAfterTest, muster, musterJson, startMuster, startOperator } from "./support/muster.js";
import type { Operator } from "./support/muster.js";

const rbac = "rbac.authorization.k8s.io";
const plantedValue = `planted-${randomUUID()}`;
const reasoner = { kind: "dgd", name: "reasoner" };

let hub: ControlPlane;
let linkToHub: Relay;
let collector: Collector;
let operator: Operator;
let flags: string[];
let kubeconfig: string;
let caFile: string;
let adminToken: string;

function save(content: string) {
  const path = join(hub.directory, randomUUID());
  writeFileSync(path, content);
  return path;
}

const as = (token: string) => [...anonymously(), "--token-file", save(token)];
const anonymously = () => ["--server", operator.address, "--certificate-authority", caFile];

function clientOf(token: string, address = operator.address) {
  const client = connectPatiently(address, { tls: { caFile }, token });
  onTestFinished(() => client.close());
  return client;
}

async function bind(name: string, role: string, subject: object, namespace?: string) {
  return hub.client.create({
    apiVersion: `${rbac}/v1`,
    kind: namespace ? "RoleBinding" : "ClusterRoleBinding",
    metadata: { name, namespace },
    roleRef: { apiGroup: rbac, kind: "ClusterRole", name: role },
    subjects: [subject],
  });
}

const user = (name: string) => ({ apiGroup: rbac, kind: "User", name });

/** Gives every container of every pod and template a variable with the planted value. */
function planted(value: Loose): Loose {
  if (Array.isArray(value)) return value.map(planted);
  if (typeof value !== "object" || value === null) return value;
  const copy = Object.fromEntries(Object.entries(value).map(([key, inner]) => [key, planted(inner)]));
  const env = [{ name: "HF_TOKEN", value: plantedValue }];
  return Array.isArray(copy.containers)
    ? { ...copy, containers: copy.containers.map((one: Loose) => ({ ...one, env })) }
    : copy;
}

beforeAll(async () => {
  [hub, collector] = await Promise.all([startControlPlane({ name: "us-east" }), startCollector()]);
  await load(hub, planted(objectsOf("cross/driver-crash-blocks-mnnvl-graph")));
  await load(hub, planted(objectsOf("kueue-lws/healthy")));

  // The roles are those of the manual, which gives the group search-team the namespace search of us-east.
  const manual = readFileSync(join(import.meta.dirname, "../docs/access.md"), "utf8");
  for (const [, yaml] of manual.matchAll(/```yaml\n(.*?)```/gs)) {
    for (const document of parseAllDocuments(yaml)) await hub.client.create(document.toJS());
  }
  await bind("alice-knows", "muster-know-us-east", user("alice"));
  await bind("alice-sees", "muster-see-us-east", user("alice"), "inference");
  await bind("muster-reviews", "system:auth-delegator", user("carol"));

  linkToHub = await startRelay(hub.server);
  const { cert, key } = await hub.issueCertificate("muster");
  caFile = save(hub.ca);
  adminToken = hub.token;
  kubeconfig = await writeKubeconfig([hub, { ...hub, name: "eu-west" }]);
  flags = [
    ...["--workers", "1", "--log-level", "debug", "--access-cache", "300ms"],
    ...["--tls-cert", save(cert), "--tls-key", save(key), "--client-ca", caFile],
    ...["--hub-kubeconfig", await writeKubeconfig([{ ...hub, server: linkToHub.address, token: hub.users.carol }])],
  ];
  operator = await startOperator([...flags, "--token-auth", "--kubeconfig", kubeconfig, "--all-contexts"], {
    env: collector.env,
  });
  const admin = connectPatiently(operator.address, { tls: { caFile }, token: adminToken });
  await vi.waitUntil(async () => (await admin.listStatuses({})).unsynced.length === 0, 60_000);
  admin.close();
});

afterAll(async () => {
  await operator.kill();
  await Promise.all([hub.stop(), linkToHub.stop(), collector.stop()]);
});

it("compares manifests only with the right for specs, since a match gives a value away", async () => {
  const manifests = [{ apiVersion: "apps/v1", kind: "Deployment", metadata: { name: "a", namespace: "inference" } }];
  const alice = clientOf(hub.users.alice);
  const compare = () => alice.compare({ manifests }).catch((error: unknown) => error);
  expect(await compare()).toMatchObject({ code: "permission-denied", message: expect.stringContaining("specs") });
  await bind("alice-compares", "muster-compare-specs", user("alice"), "inference");
  await expect.poll(compare).toMatchObject({ items: [{ ref: { cluster: "us-east" }, outcome: "absent" }] });
});

it("shows the lines of a log only with the right for logs in that pod's namespace", async () => {
  const example = await startOperator([...flags, "--token-auth", "--example"]);
  killAfterTest(example);
  await bind("bob-sees-all", "muster-see-all", user("bob")).then((binding) =>
    onTestFinished(() => hub.client.delete(binding)),
  );
  const bob = clientOf(hub.users.bob, example.address);
  const logs = async () => [
    (await bob.explain(reasoner)).rootCauses[0]!.log,
    (await bob.listCauses({ namespace: "inference" })).items[0]!.log,
  ];
  const showing = (...lines: string[]) => Array(2).fill({ class: "DriverBuildFailed", lines });

  await bind("bob-reads-logs", "muster-read-logs", user("bob"), "inference");
  await expect.poll(logs).toMatchObject(showing());
  await bind("bob-reads-logs", "muster-read-logs", user("bob"), "gpu-operator");
  await expect.poll(logs).toMatchObject(showing("Could not resolve Linux kernel version"));
  expect((await bob.explain(reasoner, { logs: false })).rootCauses[0]).not.toHaveProperty("log");
});

describe("a caller with one namespace of one cluster", () => {
  const hidden = /eu-west|gpu-operator|nvidia-gpu-driver|ranker|gpu-cluster/;

  it("finds nothing else in any answer", async () => {
    const answersTo = (token: string) => {
      const client = clientOf(token);
      const target = { ...reasoner, cluster: "us-east" };
      return Promise.all([
        client.listStatuses({}),
        client.listStatuses({ kind: "pods" }),
        client.listCauses({}),
        client.listClusters(),
        client.plan({}),
        client.getStatus(target),
        client.explain(target),
        client.getHistory(target),
        client.waitReady(target)[Symbol.asyncIterator]().next(),
        client.getStatus({ kind: "lws", name: "rankr" }).catch(String),
      ]);
    };
    for (const answer of await answersTo(adminToken)) expect(JSON.stringify(answer)).toMatch(hidden);
    const answers = await answersTo(hub.users.alice);
    for (const answer of answers)
      expect(
        JSON.stringify(answer, null, 1)
          .split("\n")
          .filter((line) => hidden.test(line)),
      ).toEqual([]);
    expect(answers[0]).toMatchObject({
      items: [{ ref: { name: "helpdesk" } }, { ref: { name: "reasoner" }, state: "failing" }],
    });
  });

  it("sees the tree as far as it is theirs, and need not name the only cluster that they know", async () => {
    const { code, stdout, stderr } = await muster(["explain", "dgd/reasoner", ...as(hub.users.alice)]);
    expect({ code, stderr }).toEqual({ code: 0, stderr: "" });
    expect(stdout).toMatch(/PodClique.*Pod\/reasoner.*Object\/\(hidden\)/s);
  });

  it("may be a group in a client certificate", async () => {
    const { cert, key } = await hub.issueCertificate("dana", ["search-team"]);
    const { items } = await musterJson([
      "status",
      ...anonymously(),
      "--client-certificate",
      save(cert),
      "--client-key",
      save(key),
    ]);
    expect(items).toMatchObject([{ ref: { cluster: "us-east", namespace: "search", name: "ranker" } }]);
  });

  it("gains and loses objects on an open watch as bindings come and go", async () => {
    const events = clientOf(hub.users.alice).watchStatuses({})[Symbol.asyncIterator]();
    const until = async (type: string, name: string) => {
      for (;;) {
        const { value } = await events.next();
        if (value.type === type && (value.status ?? value).ref.name === name) return;
      }
    };
    await until("status", "reasoner");
    const binding = await bind("alice-sees", "muster-see-us-east", user("alice"), "search");
    await until("status", "ranker");
    await hub.client.delete(binding);
    await until("removed", "ranker");
  });
});

it.each<[string, () => string[], number, string]>([
  [
    "no credentials",
    anonymously,
    3,
    "needs a bearer token or a trusted client certificate\nSay who you are with --token-file",
  ],
  ["a wrong token", () => as("wrong"), 3, "the hub does not accept the token"],
  ["no rights", () => as(hub.users.bob), 3, "bob may not see any cluster"],
  ["another's namespace", () => [...as(hub.users.alice), "-n", "search"], 3, 'alice may not see namespace "search"'],
  ["no token file", () => [...anonymously(), "--token-file", join(hub.directory, "none")], 2, "none: no such file"],
  ["no server", () => ["--token-file", caFile], 2, "--token-file needs --server"],
])("muster status with %s says so", async (_name, more, code, message) => {
  expect(await muster(["status", ...more()])).toEqual({ code, stdout: "", stderr: expect.stringContaining(message) });
});

it("answers grpcurl with a token", async () => {
  const header = `authorization: Bearer ${hub.users.alice}`;
  const args = ["-cacert", caFile, "-H", header, operator.address, "muster.v1.ReadinessService/ListStatuses"];
  const { stdout } = await promisify(execFile)(await findBinary("grpcurl"), args, { env: {} });
  expect(JSON.parse(stdout).items).toMatchObject([{ ref: { name: "helpdesk" } }, { ref: { name: "reasoner" } }]);
});

it("fails closed while the hub is out of reach, and an open watch carries on afterwards", async () => {
  const client = clientOf(hub.users.alice);
  const events = client.watchStatuses({})[Symbol.asyncIterator]();
  const marker = async () => {
    for (;;) {
      const { value } = await events.next();
      if (value.type === "synced") return value;
    }
  };
  await marker();
  linkToHub.cut();
  expect(await marker()).toMatchObject({
    unsynced: ["us-east"],
    disconnected: expect.stringContaining("cannot check access"),
  });
  await expect(client.listStatuses({})).rejects.toMatchObject({ code: "unavailable" });
  linkToHub.resume();
  expect(await marker()).toEqual({ type: "synced", unsynced: [] });
});

it("shows a viewer of one namespace the scheduler's words, and not the way to a cluster that is cut off", async () => {
  const link = await startRelay(hub.server);
  onTestFinished(() => link.stop());
  const cluster = await writeKubeconfig([{ ...hub, server: link.address }]);
  const own = await startOperator([...flags, "--token-auth", "--kubeconfig", cluster, "--all-contexts"]);
  killAfterTest(own);
  const [alice, admin] = [clientOf(hub.users.alice, own.address), clientOf(adminToken, own.address)];
  const message = "0/3 nodes are available: 3 Insufficient nvidia.com/gpu.";
  await load(hub, [
    {
      ...{ apiVersion: "v1", kind: "Pod", metadata: { name: "big", namespace: "inference" } },
      spec: { containers: [{ name: "main", image: "vllm" }] },
      status: { conditions: [{ type: "PodScheduled", status: "False", reason: "Unschedulable", message }] },
    },
  ]);
  await expect
    .poll(async () => (await alice.getStatus({ kind: "pod", name: "big" })).message, { timeout: 60_000 })
    .toContain(`Unschedulable: ${message}`);

  link.cut();
  await expect
    .poll(async () => (await admin.getStatus(reasoner)).reason, { timeout: 60_000 })
    .toBe("ClusterUnreachable");
  const answersTo = (client: typeof alice) =>
    Promise.all([
      client.getStatus(reasoner),
      client.getHistory(reasoner),
      client.explain(reasoner),
      client.listCauses({}),
    ]);
  for (const answer of await answersTo(admin)) expect(JSON.stringify(answer)).toContain(link.address);
  expect(JSON.stringify([await answersTo(alice), await alice.plan({})])).not.toContain("127.0.0.1");
});

it("takes only tokens for its audience, and keeps a watch and a wait going over a restart", async () => {
  const serving = (...more: string[]) =>
    startOperator([...flags, "--token-audience", "muster", "--authorization", "none", ...more]);
  const first = await serving("--kubeconfig", kubeconfig);
  killAfterTest(first);
  await hub.client.create({ apiVersion: "v1", kind: "ServiceAccount", metadata: { name: "ci", namespace: "default" } });
  const issue = async (...more: string[]) => (await hub.kubectl(["create", "token", "ci", ...more])).trim();
  for (const token of [await issue(), adminToken]) {
    await expect(clientOf(token, first.address).listClusters()).rejects.toMatchObject({ code: "unauthenticated" });
  }

  const source = [
    "--server",
    first.address,
    "--certificate-authority",
    caFile,
    "--token-file",
    save(await issue("--audience", "muster")),
  ];
  const [watch, wait] = [
    startMuster(["status", "--watch", ...source]),
    startMuster(["wait", "dgd/reasoner", ...source]),
  ];
  [watch, wait].forEach(killAfterTest);
  await expect.poll(() => watch.stdout()).toMatch(/reasoner.*failing/);
  await expect.poll(() => wait.stdout()).toContain("failing");
  await first.kill();
  await expect.poll(() => watch.stderr()).toContain("trying again");
  expect(watch.stdout()).toMatch(/unknown.*last known ready/);

  killAfterTest(await serving("--kubeconfig", kubeconfig, "--listen", first.address));
  await expect.poll(() => watch.stderr()).toContain("in sync again");
  await expect.poll(() => wait.stdout()).toMatch(/failing.*unknown.*failing/s);
});

it("lets no token or variable's value into any log, trace, metric, dump, plan or answer", async () => {
  const refused = `refused-${randomUUID()}`;
  await expect(clientOf(refused).listClusters()).rejects.toMatchObject({ code: "unauthenticated" });
  await clientOf(hub.users.alice).explain(reasoner);
  const admin = clientOf(adminToken);
  const { items } = await admin.listStatuses({});
  const plan = await admin.plan({});
  const answers = await Promise.all([
    ...items.map(({ ref }) => admin.explain(ref)),
    admin.listStatuses({ kind: "pods" }),
    admin.listCauses({}),
    admin.listClusters(),
  ]);
  const [metrics] = await once(
    get(`https://${operator.httpAddress}/metrics`, { ca: hub.ca, agent: false }),
    "response",
  );
  const dump = await muster(["dump", "--kubeconfig", kubeconfig]);
  await expect.poll(() => collector.spans.map(({ name }) => name)).toContain("muster.v1.ReadinessService/ListCauses");

  // Each has something to show, and the value is really there to be leaked.
  expect(await hub.kubectl(["get", "pods,lws", "-A", "-o", "json"])).toContain(plantedValue);
  const outputs = {
    log: [operator.stderr() + operator.stdout(), '"user":"alice"'],
    traces: [JSON.stringify(collector.spans), "ReadinessService/Explain"],
    metrics: [await text(metrics), "muster_"],
    dump: [dump.stdout + dump.stderr, "nvidia-gpu-driver"],
    plan: [JSON.stringify(plan), "HF_TOKEN"],
    answers: [JSON.stringify([items, answers]), "CrashLoopBackOff"],
  };
  const secrets = { plantedValue, refused, kubeconfig: adminToken, caller: hub.users.alice, hub: hub.users.carol };
  for (const [name, [output, evidence]] of Object.entries(outputs)) {
    expect.soft(output.includes(evidence), `${name} should hold ${evidence}`).toBe(true);
    const found = Object.entries(secrets).filter(
      ([, secret]) => output.includes(secret) || output.includes(btoa(secret)),
    );
    expect.soft(found, name).toEqual([]);
  }
});
