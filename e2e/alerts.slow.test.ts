// One story, in order, with a real control plane and the real Alertmanager. What counts is who is paged with what.
import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { startAlertmanager, startControlPlane, startKubelet, startRelay, writeKubeconfig } from "@muster/testing";
import type { Alertmanager, ControlPlane, Fate, Kubelet, Loose, Relay } from "@muster/testing";
import { afterAll, beforeAll, expect, it, vi } from "vitest";
import { parseAddress } from "../apps/page/src/model/address.js";
import { grant, operate } from "./support/managing.js";
import { killAfterTest, muster, musterJson, startOperator } from "./support/muster.js";
import type { Operator } from "./support/muster.js";
import { deadAddress } from "./support/ports.js";

const password = "hunter2";
/** With the password's bcrypt hash. */
const web = { basic_auth_users: { muster: "$2b$04$Lgj1IQQ30Y6xlrziBQvA9OsDLU7rFDcE646FzWvuj7qjHul5Sr1jq" } };
const config = { statusLabels: ["team"], metrics: { workloads: true }, alerts: { for: "2s" } };

let plane: ControlPlane;
let kubelet: Kubelet;
let link: Relay;
let alertmanager: Alertmanager;
let operator: Operator;
let flags: string[];

const fates: Record<string, Fate> = {};
const decide = (pod: Loose): Fate => fates[pod.metadata.labels.app] ?? "ready";
const become = (more: typeof fates) => (Object.assign(fates, more), kubelet.decide(decide));
const podsOf = (app: string) => plane.client.list({ apiVersion: "v1", kind: "Pod" }, { labelSelector: `app=${app}` });

function deploy(namespace: string, name: string, node: string, labels = {}, spec = {}) {
  const containers = [{ name: "main", image: "vllm:1", resources: { limits: { "nvidia.com/gpu": "1" } } }];
  return plane.client.create({
    apiVersion: "apps/v1",
    kind: "Deployment",
    metadata: { namespace, name, labels },
    spec: {
      replicas: 2,
      selector: { matchLabels: { app: name } },
      template: { metadata: { labels: { app: name } }, spec: { containers, nodeSelector: { host: node }, ...spec } },
    },
  });
}

const setReady = (name: string, status: string) =>
  plane.client.patchStatus(
    { apiVersion: "v1", kind: "Node", metadata: { name } },
    { conditions: [{ type: "Ready", status }] },
  );

let told = 0;
/** Waits until just these have come since the last call. */
async function paged(...expected: string[]) {
  const news = () =>
    alertmanager.notifications
      .slice(told)
      .map(
        ({ receiver, status, labels }) => `${receiver}: ${status} ${labels.severity} ${labels.cause} ${labels.reason}`,
      );
  await expect.poll(() => news().sort()).toEqual(expected.sort());
  told += expected.length;
  return alertmanager.notifications.slice(told - expected.length);
}

async function held(): Promise<Loose[]> {
  const headers = { authorization: `Basic ${btoa(`muster:${password}`)}` };
  return (await fetch(`${alertmanager.url}/api/v2/alerts`, { headers })).json() as Loose;
}

/** Waits until the one alert has been sent with this note, for longer than it takes to resolve. */
async function keptWith(note: string | undefined) {
  const since = Date.now();
  const isKept = async () =>
    (await held()).some(
      ({ annotations, updatedAt }) =>
        annotations.note?.slice(0, note?.length) === note && Date.parse(updatedAt) > since + 3000,
    );
  await expect.poll(isKept).toBe(true);
  await paged();
}

const metricsOf = async ({ httpAddress }: Operator) => (await fetch(`http://${httpAddress}/metrics`)).text();

async function startReplica(identity: string) {
  const hub = ["--hub-kubeconfig", plane.kubeconfigPath, "--lease-namespace", "default", "--identity", identity];
  return startOperator([...flags, ...hub, "--workers", "1"]);
}

beforeAll(async () => {
  [plane, alertmanager] = await Promise.all([
    startControlPlane({ controllers: true }),
    startAlertmanager({ address: await deadAddress(), teams: ["chat", "search"], web }),
  ]);
  const nodes = ["gpu-1", "gpu-2"].map((name) => ({
    name,
    labels: { host: name },
    capacity: { "nvidia.com/gpu": "8" },
  }));
  [kubelet, link] = await Promise.all([startKubelet(plane, { nodes, decide }), startRelay(plane.server)]);
  await plane.client.create({
    apiVersion: "v1",
    kind: "Namespace",
    metadata: { name: "search", labels: { team: "search" } },
  });
  await Promise.all([
    deploy("default", "chat", "gpu-1", { team: "chat" }),
    deploy("search", "embed", "gpu-2"),
    deploy("search", "rank", "gpu-2"),
    deploy("search", "guard", "gpu-2", { team: "chat" }),
  ]);

  const path = join(plane.directory, "muster.yaml");
  await writeFile(path, JSON.stringify(config));
  await grant(plane, "alice", [], "--config", path);
  flags = [
    ...["--kubeconfig", await writeKubeconfig([{ ...plane, server: link.address, token: plane.users.alice }])],
    ...["--config", path, "--alertmanager", alertmanager.url.replace("//", `//muster:${password}@`)],
    ...["--alertmanager", `http://muster:${password}@${await deadAddress()}`],
  ];
  const readyPods = async () =>
    (await plane.client.list({ apiVersion: "apps/v1", kind: "Deployment" })).map(
      (one: Loose) => one.status.availableReplicas,
    );
  await vi.waitUntil(async () => (await readyPods()).every((count) => count === 2), 120_000);
  operator = await startReplica("first");
});

afterAll(async () => {
  await operator.kill();
  await Promise.all([kubelet.stop(), link.stop(), alertmanager.stop()]);
  await plane.stop();
});

it("gives statuses and metrics the labels of workloads and namespaces", async () => {
  const teams = async () =>
    (await musterJson(["status", "--server", operator.address])).items.map(({ labels }: Loose) => labels.team);
  await expect.poll(teams).toEqual(["chat", "search", "chat", "search"]);
  const labels = 'cluster="test",workload_namespace="search",kind="Deployment",workload="embed",team="search"';
  const series = (await metricsOf(operator)).split("\n").filter((line) => line.includes(labels));
  expect(series.map((line) => line.replace(/\{.*\}/, ""))).toEqual([
    "muster_workload_state 1",
    "muster_workload_replicas_serving 2",
    "muster_workload_replicas_desired 2",
    "muster_workload_down 0",
  ]);
});

it("stays in sync with a role that lacks Namespaces", async () => {
  const narrow = await operate(plane, await grant(plane, "bob", []), { statusLabels: ["team"] });
  killAfterTest(narrow);
  expect(await narrow.client.listClusters()).toMatchObject([{ state: "synced", missingPermissions: ["namespaces"] }]);
  const { items } = await narrow.client.listStatuses({});
  expect(items.map(({ labels }) => labels?.team)).toEqual(["chat", undefined, "chat", undefined]);
  expect(await metricsOf(narrow)).not.toMatch(/muster_workload|muster_alert/);
});

it("pages each team once for a lost node, and resolves when it is back", async () => {
  await setReady("gpu-2", "Unknown");
  const pages = await paged("chat: firing critical Node NodeNotReady", "search: firing critical Node NodeNotReady");
  const { annotations, generatorURL } = pages.find(({ receiver }) => receiver === "search")!;
  expect(annotations).toMatchObject({
    summary: "2 workloads are down in test: NodeNotReady, Node/gpu-2",
    blocks: "search/Deployment/embed\nsearch/Deployment/rank",
    serving: "0 of 4",
  });
  const { host, search } = new URL(generatorURL);
  expect(host).toBe(operator.httpAddress);
  expect(await operator.client.getStatus(parseAddress(search).open!)).toMatchObject({ ref: { name: "embed" } });

  await setReady("gpu-2", "True");
  await paged("chat: resolved critical Node NodeNotReady", "search: resolved critical Node NodeNotReady");
});

it("pages for a crash with its class, and without its last words", async () => {
  await become({ chat: "crash-loop" });
  const message = "CUDA out of memory. Tried to allocate 1.96 GiB for customer Ada";
  for (const pod of (await podsOf("chat")) as Loose[]) {
    pod.status.containerStatuses[0].lastState.terminated.message = message;
    await plane.client.patchStatus(pod, pod.status);
  }
  await paged("chat: firing critical Deployment/chat CrashLoopBackOff");
  await expect.poll(held).toMatchObject([{ annotations: { class: "GpuOutOfMemory", serving: "0 of 2" } }]);
  expect(JSON.stringify([await held(), alertmanager.notifications])).not.toMatch(/1\.96|Ada/);
});

it("pages nobody while the pods are replaced, load, and crash again", async () => {
  const old = await podsOf("chat");
  await kubelet.decide((pod: Loose) =>
    pod.metadata.labels.app !== "chat" || old.some(({ metadata }) => metadata.uid === pod.metadata.uid)
      ? decide(pod)
      : "unready",
  );
  const loading = async () =>
    (await podsOf("chat")).filter(({ status }: Loose) => status.containerStatuses?.[0].state.running);
  // One by one, so that a slow scheduler is not the next cause.
  for (const [at, pod] of old.entries()) {
    await plane.client.delete(pod);
    await expect.poll(loading).toHaveLength(at + 1);
  }
  await keptWith("New pods");
  await become({});
  await expect.poll(async () => (await held()).map(({ annotations }) => annotations.note)).toEqual([undefined]);
  await paged();
});

it("tells an Alertmanager that has been down of what still holds", async () => {
  const up = `muster_alertmanager_up{alertmanager="${alertmanager.url}"`;
  const isUp = async () =>
    (await metricsOf(operator))
      .split("\n")
      .find((line) => line.startsWith(up))
      ?.endsWith(" 1");
  await alertmanager.restart(() => expect.poll(isUp).toBe(false));
  await paged("chat: firing critical Deployment/chat CrashLoopBackOff");
  expect(operator.stderr()).toContain("cannot send alerts");
  expect(operator.stderr() + (await metricsOf(operator))).not.toContain(password);
});

it("pages nobody when the cluster goes out of sight, and then to a replica that has never seen it", async () => {
  link.cut();
  await expect.poll(held).toMatchObject([{ annotations: { note: expect.stringContaining("cannot see") } }]);
  const first = operator;
  operator = await startReplica("second");
  expect((await first.stop()).code).toBe(0);
  await keptWith("Muster cannot see");
  link.resume();
  await expect.poll(async () => (await held()).map(({ annotations }) => annotations.note)).toEqual([undefined]);
  await paged();
});

it("after a restart resolves what was mended meanwhile, and pages for pods that no scheduler answers", async () => {
  await operator.stop();
  await become({ chat: "ready" });
  await deploy("search", "spell", "gpu-1", {}, { schedulerName: "nobody" });
  operator = await operate(plane, flags);
  await paged(
    "chat: resolved critical Deployment/chat CrashLoopBackOff",
    "search: firing critical Deployment/spell NothingServes",
  );
});

it("refuses a bad URL without repeating it", async () => {
  const { code, stderr } = await muster(["operator", "--example", "--alertmanager", `muster:${password}@127.0.0.1`]);
  expect([code, stderr]).toEqual([2, expect.stringContaining("--alertmanager must be an http")]);
  expect(stderr).not.toContain(password);
});
