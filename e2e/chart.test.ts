// The chart on a real API server, and its containers' commands as local processes under its service accounts.
import { once } from "node:events";
import { readFile, writeFile } from "node:fs/promises";
import { get } from "node:https";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { findBinary, startControlPlane, writeKubeconfig } from "@muster/testing";
import type { ControlPlane, Loose } from "@muster/testing";
import { afterAll, beforeAll, expect, it } from "vitest";
import { parse, parseAllDocuments } from "yaml";
import { domainsIn } from "./support/domains.js";
import { createNamespace, grant } from "./support/managing.js";
import { muster, musterJson } from "./support/muster.js";
import { runPod } from "./support/pods.js";
import { deadAddress } from "./support/ports.js";
import { repository, run } from "./support/programs.js";

const chart = "deploy/muster";
const namespace = "fleet";
const serverName = "muster.fleet.svc";

let plane: ControlPlane;
let helmPath: string;

async function file(name: string, content: string) {
  await writeFile(join(plane.directory, name), content);
  return join(plane.directory, name);
}

const helm = (...args: string[]) =>
  run(repository, helmPath, args, { KUBECONFIG: plane.kubeconfigPath, HOME: plane.directory });
const upgrade = async (values: object) =>
  helm("upgrade", "--install", "muster", chart, "-n", namespace, "-f", await file("values", JSON.stringify(values)));
const tls = async () =>
  (await plane.client.get({ apiVersion: "v1", kind: "Secret", namespace, name: "muster-tls" })).data;

async function fetchFrom(address: string, path: string) {
  const request = get(`https://${address}${path}`, { ca: atob((await tls())["ca.crt"]), servername: serverName });
  const [response] = await once(request, "response");
  return { status: response.statusCode, body: await text(response) };
}

beforeAll(async () => {
  [helmPath, plane] = await Promise.all([
    findBinary("helm"),
    startControlPlane({ audit: true, crds: { kinds: ["PodCliqueSet", "ComputeDomain"] } }),
  ]);
  const labels = { "pod-security.kubernetes.io/enforce": "restricted" };
  await plane.client.create({ apiVersion: "v1", kind: "Namespace", metadata: { name: namespace, labels } });
});
afterAll(() => plane.stop());

it("passes helm lint, has the command's version, and refuses a misspelt value", async () => {
  const { version } = JSON.parse(await readFile(join(repository, "package.json"), "utf8"));

  expect(await helm("lint", "--strict", chart)).toContain("0 chart(s) failed");
  expect(parse(await helm("show", "chart", chart))).toMatchObject({ version, appVersion: version });
  await expect(helm("template", chart, "--set", "operator.replica=3")).rejects.toThrow("replica");
});

it("reads logs, and grants the right to see them, only if told to", async () => {
  const grants = /- --logs$|resources:\s+- logs$|name: on-call/gm;
  const readers = ["--set", "auth.logReaders[0].kind=Group,auth.logReaders[0].name=on-call"];
  expect((await helm("template", chart, ...readers)).match(grants)).toBeNull();
  expect((await helm("template", chart, ...readers, "--set", "logs=true")).match(grants)).toHaveLength(3);
});

it("lets the operator read the hub's logs only if the hub is the fleet", async () => {
  expect(await helm("template", chart)).not.toContain("pods/log");
  expect(await helm("template", chart, "--set", "logs=true")).toContain("- pods/log");
  expect(await helm("template", chart, "--set", "logs=true,kubeconfigSecret=members")).not.toContain("- pods/log");
});

it("takes an Alertmanager's URL from a Secret, for the operator alone", async () => {
  const rendered = await helm("template", chart, "--set", "alertmanager.urlSecret=pager");
  expect(rendered.match(/--alertmanager=.*|secretKeyRef.*/g)).toEqual([
    "--alertmanager=$(ALERTMANAGER_URL)",
    'secretKeyRef: { name: "pager", key: url } }',
  ]);
});

it("installs with pods that the restricted policy admits, and keeps its certificate through an upgrade", async () => {
  await upgrade({});
  const first = await tls();
  await upgrade({ ipv6: true, auth: { clientCaSecret: "clients" }, query: { nodeSelector: { spot: "on" } } });

  expect(await tls()).toEqual(first);
  const deployments = await plane.client.list({ apiVersion: "apps/v1", kind: "Deployment", namespace });
  expect(deployments).toHaveLength(2);
  for (const { metadata, spec } of deployments) {
    await plane.client.create({
      apiVersion: "v1",
      kind: "Pod",
      metadata: { namespace, name: metadata.name },
      spec: spec.template.spec,
    });
  }
});

it("runs a fleet from two inventories with just the rights that it grants", async () => {
  const domains = domainsIn(plane, await createNamespace(plane, "serving"));
  await createNamespace(plane, "argocd");
  const plugin = join(repository, "examples/plugin/index.js");
  await grant(plane, "alice", ["mnnvl"], "--config", await file("muster.json", JSON.stringify({ plugins: [plugin] })));
  const member = { ...plane, name: "us-east", token: plane.users.alice };
  const secret = (metadata: object, stringData: object) =>
    plane.client.create({ apiVersion: "v1", kind: "Secret", metadata: { name: "members", ...metadata }, stringData });
  await secret({ namespace }, { "us-east": await readFile(await writeKubeconfig([member]), "utf8") });
  await secret(
    { namespace: "argocd", labels: { "argocd.argoproj.io/secret-type": "cluster" } },
    {
      name: "eu-west",
      server: plane.server,
      config: JSON.stringify({ bearerToken: member.token, tlsClientConfig: { caData: btoa(plane.ca) } }),
    },
  );
  await upgrade({
    kubeconfigSecret: "members",
    config: {
      inventory: { sources: [{ type: "argocd" }] },
      clusters: { "us-east": { manage: ["mnnvl"] } },
      metrics: { workloads: true },
    },
    alertmanager: { urls: [`http://${await deadAddress()}`] },
    auth: { viewers: [{ kind: "ServiceAccount", namespace: "serving", name: "viewer" }] },
    operator: { workers: 1 },
    plugins: { "model-server": await readFile(plugin, "utf8") },
  });
  const ca = await file("muster-ca.crt", atob((await tls())["ca.crt"]));
  const pods = await Promise.all([
    runPod(plane, namespace, "muster-query", "query-1"),
    runPod(plane, namespace, "muster-operator", "operator-1"),
    runPod(plane, namespace, "muster-operator", "operator-2"),
  ]);
  const [query, leaving, staying] = pods;
  async function as(account: string) {
    await plane.kubectl(["-n", "serving", "create", "serviceaccount", account]);
    const token = await plane.kubectl(["-n", "serving", "create", "token", account, "--audience", "muster"]);
    return [
      "--server",
      query.addresses.grpc!,
      "--certificate-authority",
      ca,
      "--token-file",
      await file(account, token),
    ];
  }
  const [viewer, stranger] = await Promise.all([as("viewer"), as("stranger")]);
  const seenIn = async () => (await musterJson(["status", ...viewer])).items.map(({ ref }: Loose) => ref.cluster);

  for (const pod of pods) {
    for (const probe of ["startupProbe", "livenessProbe", "readinessProbe"]) {
      const { path, port } = pod.container[probe].httpGet;
      const answer = () => fetchFrom(pod.addresses[port]!, path).catch(() => pod.stderr());
      await expect.poll(answer).toMatchObject({ status: 200 });
    }
    // The ServiceMonitor scrapes every pod, and MusterDown goes by whether that works.
    expect(await fetchFrom(pod.addresses.https!, "/metrics")).toMatchObject({ status: 200 });
  }
  // Its status is wrong, so that the metric of drift has a series too.
  await plane.client.patchStatus(await domains.createSet(), {
    observedGeneration: 1,
    replicas: 1,
    availableReplicas: 1,
    updatedReplicas: 1,
  });
  await domains.become("chat-0-a");
  await expect.poll(seenIn).toEqual(["eu-west", "us-east"]);
  expect((await muster(["plan", "--controller", "model-service", ...viewer])).code).toBe(0);
  expect((await muster(["status", ...stranger])).stdout).not.toContain("chat");

  expect((await leaving.stop()).code).toBe(0);
  await expect.poll(async () => (await musterJson(["status", ...viewer])).unsynced).toEqual([]);
  const refused = (await plane.auditLog()).filter(({ responseStatus }) => responseStatus?.code === 403);
  expect(refused.map(({ user, requestURI }) => `${user.username} ${requestURI}`)).toEqual([]);

  const alerts = await readFile(join(repository, chart, "alerts.yaml"), "utf8");
  const lacking = async () => {
    const { body } = await fetchFrom(staying.addresses.https!, "/metrics");
    return alerts.match(/muster_\w+/g)!.filter((metric) => !body.includes(`\n${metric}{`));
  };
  await expect.poll(lacking).toEqual([]);
});

it("points the ServiceMonitor and the alerts at the metrics Service", async () => {
  const flags = "monitoring.serviceMonitor=true,monitoring.alerts=true,monitoring.labels.release=prometheus";
  const objects = parseAllDocuments(await helm("template", "muster", chart, "-n", namespace, "--set", flags)).map(
    (one) => one.toJS(),
  );
  const [monitor, rule] = ["ServiceMonitor", "PrometheusRule"].map((kind) => objects.find((one) => one?.kind === kind));
  const labelSelector = Object.entries(monitor.spec.selector.matchLabels)
    .map((pair) => pair.join("="))
    .join();

  expect(await plane.client.list({ apiVersion: "v1", kind: "Service", namespace }, { labelSelector })).toMatchObject([
    { metadata: { name: "muster-metrics" }, spec: { ports: [{ name: monitor.spec.endpoints[0].port }] } },
  ]);
  expect([monitor, rule].map(({ metadata }) => metadata.labels.release)).toEqual(["prometheus", "prometheus"]);
  for (const { expr } of rule.spec.groups[0].rules) expect(expr).toContain('{job="muster-metrics",namespace="fleet"');
});

it("leaves no rights behind when it is uninstalled", async () => {
  const grants = () =>
    plane.kubectl(["get", "clusterroles,clusterrolebindings,roles,rolebindings", "-A", "-o", "name"]);
  expect(await grants()).toContain("fleet:muster");

  await helm("uninstall", "muster", "-n", namespace);

  expect(await grants()).not.toContain("fleet:muster");
});
