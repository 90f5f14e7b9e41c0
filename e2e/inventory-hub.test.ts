// Clusters that are written down on a hub or in a folder. The hub and all of them are one API server.
import { mkdir, readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { startControlPlane, startRelay, writeKubeconfig } from "@muster/testing";
import type { ControlPlane, Loose } from "@muster/testing";
import { afterAll, beforeAll, expect, it, onTestFinished, vi } from "vitest";
import { killAfterTest, muster, musterJson, startOperator } from "./support/muster.js";
import type { Operator } from "./support/muster.js";

let plane: ControlPlane;
const rbac = "rbac.authorization.k8s.io";

beforeAll(async () => {
  plane = await startControlPlane({ audit: true });
  for (const name of ["argocd", "capi", "profiles", "elsewhere"])
    await plane.client.create({ apiVersion: "v1", kind: "Namespace", metadata: { name } });
  await Promise.all([
    installCrd("Cluster", "cluster.x-k8s.io", "v1beta2"),
    installCrd("ClusterProfile", "multicluster.x-k8s.io", "v1alpha1"),
  ]);
  // On the hub Muster is alice, who has this and nothing else.
  const metadata = { name: "inventory", namespace: "argocd" };
  const rules = [{ apiGroups: [""], resources: ["secrets"], verbs: ["list", "watch"] }];
  await plane.client.create({ apiVersion: `${rbac}/v1`, kind: "Role", metadata, rules });
  await plane.client.create({
    apiVersion: `${rbac}/v1`,
    kind: "RoleBinding",
    metadata,
    roleRef: { apiGroup: rbac, kind: "Role", name: "inventory" },
    subjects: [{ kind: "User", name: "alice" }],
  });
});

afterAll(() => plane.stop());

async function installCrd(kind: string, group: string, version: string) {
  const plural = `${kind.toLowerCase()}s`;
  const schema = { openAPIV3Schema: { type: "object", "x-kubernetes-preserve-unknown-fields": true } };
  await plane.client.create({
    apiVersion: "apiextensions.k8s.io/v1",
    kind: "CustomResourceDefinition",
    metadata: { name: `${plural}.${group}`, annotations: { "api-approved.kubernetes.io": "unapproved" } },
    spec: {
      group,
      scope: "Namespaced",
      names: { kind, plural },
      versions: [{ name: version, served: true, storage: true, schema }],
    },
  });
  await vi.waitFor(() => plane.client.list({ apiVersion: `${group}/${version}`, kind }), { timeout: 60_000 });
}

const secret = (namespace: string, name: string, labels: object, stringData: object, type = "Opaque") =>
  plane.client.create({ apiVersion: "v1", kind: "Secret", type, metadata: { namespace, name, labels }, stringData });

const argoConfig = (user: object) => JSON.stringify({ ...user, tlsClientConfig: { caData: btoa(plane.ca) } });

const argoSecret = (name: string, labels: object = {}, data: object = {}, namespace = "argocd") =>
  secret(
    namespace,
    `cluster-${name}`,
    { "argocd.argoproj.io/secret-type": "cluster", ...labels },
    { name, server: plane.server, config: argoConfig({ bearerToken: plane.token }), ...data },
  );

async function file(name: string, contents: string | object) {
  const path = join(plane.directory, name);
  await writeFile(path, typeof contents === "string" ? contents : JSON.stringify(contents));
  return path;
}

const statesOf = (clusters: readonly Loose[]) => Object.fromEntries(clusters.map(({ name, state }) => [name, state]));
const fleetOf = (operator: Operator) => expect.poll(async () => statesOf(await operator.client.listClusters()));
const logged = (operator: Operator, text: string) => operator.logs().filter(({ msg }) => msg.includes(text)).length;

it("follows Argo CD's Secrets through rotations and outages of the hub, and shows none of their secrets", async () => {
  const link = await startRelay(plane.server);
  onTestFinished(() => link.stop());
  const hub = await writeKubeconfig([{ ...plane, server: link.address, token: plane.users.alice }]);
  const east = await argoSecret("east", { env: "prod" }, { config: argoConfig({ bearerToken: "expired-hunter2" }) });
  await argoSecret("intruder", {}, {}, "elsewhere");
  await secret("argocd", "repository", { "argocd.argoproj.io/secret-type": "repository" }, { password: "hunter2" });

  link.cut();
  const source = ["--inventory", "argocd", "--hub-kubeconfig", hub];
  expect(await muster(["status", ...source])).toMatchObject({
    code: 3,
    stderr: expect.stringContaining("cannot read the inventory argocd"),
  });
  const operator = await startOperator([...source, "--workers", "1", "--log-level", "debug"]);
  killAfterTest(operator);
  await fleetOf(operator).toEqual({ "inventory:argocd=argocd": "unreachable" });

  link.resume();
  await fleetOf(operator).toEqual({ east: "unreachable" });
  await plane.client.mergePatch(east, { stringData: { config: argoConfig({ bearerToken: plane.token }) } });
  await fleetOf(operator).toEqual({ east: "synced" });

  const west = await argoSecret("west", {}, { config: '{"bearerToken": hunter2}' });
  const twin = await argoSecret("twin", {}, { name: "east" });
  const twinName = "east (Secret argocd/cluster-twin)";
  await fleetOf(operator).toEqual({ east: "synced", west: "unreachable", [twinName]: "unreachable" });
  const clusters = await operator.client.listClusters();
  expect(clusters).toMatchObject([
    { labels: { env: "prod" } },
    { message: expect.stringContaining("is taken by Secret argocd/cluster-east") },
    { message: "Secret argocd/cluster-west: its config is not valid JSON" },
  ]);

  const warnings = logged(operator, "inventory unreadable");
  link.cut();
  await expect.poll(() => logged(operator, "inventory unreadable")).toBeGreaterThan(warnings);
  await Promise.all([plane.client.delete(west), plane.client.delete(twin)]);
  expect(statesOf(await operator.client.listClusters())).toEqual(statesOf(clusters));
  link.resume();
  await fleetOf(operator).toEqual({ east: "synced" });

  const { stderr } = await operator.stop();
  for (const planted of ["hunter2", plane.token, plane.users.alice])
    expect(stderr + JSON.stringify(clusters)).not.toContain(planted);
  const asked = (await plane.auditLog()).filter(
    ({ userAgent, objectRef }) => userAgent?.startsWith("muster") && objectRef?.resource === "secrets",
  );
  expect(asked.length).toBeGreaterThan(1);
  for (const { requestURI } of asked)
    expect(requestURI).toMatch(/namespaces\/argocd\/secrets\?.*(secret-type%3Dcluster|muster-heartbeat)/);
});

it("joins Cluster API's kubeconfigs with their Clusters, and runs or reads only what is allowed", async () => {
  const credential = {
    apiVersion: "client.authentication.k8s.io/v1",
    kind: "ExecCredential",
    status: { token: plane.token },
  };
  const exec = { apiVersion: credential.apiVersion, command: "cat", args: [await file("credential.json", credential)] };
  const marker = join(plane.directory, "was-run");
  const [allowedToken, otherToken] = [await file("allowed", plane.token), await file("other", plane.token)];

  async function cluster(name: string, user: object | undefined, { env = "prod", initialized = true } = {}) {
    await plane.client.create({
      apiVersion: "cluster.x-k8s.io/v1beta2",
      kind: "Cluster",
      metadata: { namespace: "capi", name, labels: { env } },
      status: { initialization: { controlPlaneInitialized: initialized } },
    });
    const value = JSON.stringify({
      ...JSON.parse(await readFile(plane.kubeconfigPath, "utf8")),
      users: [{ name: plane.name, user }],
    });
    for (const suffix of user ? ["kubeconfig", "user-kubeconfig", "ca"] : [])
      await secret(
        "capi",
        `${name}-${suffix}`,
        { "cluster.x-k8s.io/cluster-name": name },
        { value },
        name === "file" ? "Opaque" : "cluster.x-k8s.io/secret",
      );
  }
  await Promise.all([
    cluster("plugin", { exec }),
    cluster("plugin-refused", { exec: { ...exec, command: "touch", args: [marker] } }),
    cluster("file", { tokenFile: allowedToken }),
    cluster("file-refused", { tokenFile: otherToken }),
    cluster("new", { token: plane.token }, { initialized: false }),
    cluster("no-secret", undefined),
    cluster("unselected", { token: plane.token }, { env: "dev" }),
  ]);

  const config = await file("capi.yaml", {
    inventory: {
      sources: [{ type: "cluster-api", selector: "env=prod" }],
      allowExec: [{ command: "cat", args: exec.args }],
      allowFiles: [allowedToken],
    },
  });
  const { items } = await musterJson(["clusters", "--config", config, "--kubeconfig", plane.kubeconfigPath]);
  const saying = (text: string) => ({ state: "unreachable", message: expect.stringContaining(text) });
  expect(items).toMatchObject([
    { name: "capi/file", state: "synced", labels: { env: "prod" } },
    { name: "capi/file-refused", ...saying("inventory.allowFiles does not allow") },
    { name: "capi/new", ...saying("not initialized yet") },
    { name: "capi/no-secret", ...saying("there is no Secret no-secret-kubeconfig") },
    { name: "capi/plugin", state: "synced" },
    { name: "capi/plugin-refused", ...saying("it runs touch, which inventory.allowExec does not allow") },
  ]);
  await expect(readFile(marker)).rejects.toMatchObject({ code: "ENOENT" });
});

it("reaches a ClusterProfile through its provider, beside a folder whose files change", async () => {
  const credential = {
    apiVersion: "client.authentication.k8s.io/v1",
    kind: "ExecCredential",
    status: { token: plane.token },
  };
  const execConfig = {
    apiVersion: credential.apiVersion,
    command: "cat",
    args: [await file("issued.json", credential)],
  };
  const providers = await file("providers.json", { providers: [{ name: "local", execConfig }] });
  const profile = await plane.client.create({
    apiVersion: "multicluster.x-k8s.io/v1alpha1",
    kind: "ClusterProfile",
    metadata: { namespace: "profiles", name: "south", labels: { region: "ap" } },
  });
  const folder = join(plane.directory, "clusters");
  await mkdir(folder);
  const operator = await startOperator([
    ...["--inventory", "cluster-profiles=profiles", "--clusterprofile-provider-file", providers],
    ...["--hub-kubeconfig", plane.kubeconfigPath, "--kubeconfig-dir", folder, "--workers", "1"],
    ...["--config", await file("labels.yaml", { clusters: { north: { labels: { region: "eu" } } } })],
  ]);
  killAfterTest(operator);
  await fleetOf(operator).toEqual({ south: "unreachable" });

  const cluster = { server: plane.server, "certificate-authority-data": btoa(plane.ca) };
  await plane.client.mergePatch(profile, { status: { accessProviders: [{ name: "local", cluster }] } });
  const kubeconfig = await readFile(plane.kubeconfigPath, "utf8");
  await file("clusters/north.yaml", kubeconfig.replace(plane.token, "expired"));
  await fleetOf(operator).toEqual({ north: "unreachable", south: "synced" });
  await file("clusters/north.yaml", kubeconfig);
  await fleetOf(operator).toEqual({ north: "synced", south: "synced" });
  expect((await operator.client.listClusters()).map(({ labels }) => labels)).toEqual([
    { region: "eu" },
    { region: "ap" },
  ]);
  await plane.client.delete(profile);
  await fleetOf(operator).toEqual({ north: "synced" });
});
