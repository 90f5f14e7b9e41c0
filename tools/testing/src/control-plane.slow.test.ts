import { afterAll, beforeAll, expect, it, vi } from "vitest";
import { customKinds } from "./custom-kinds.js";
import type { CustomKindInfo } from "./custom-kinds.js";
import { createClient, installCrds, removeCrds, startControlPlane, writeKubeconfig } from "./index.js";
import type { Client, ControlPlane } from "./index.js";

let plane: ControlPlane;
beforeAll(async () => {
  plane = await startControlPlane({ name: "east", audit: true });
});
afterAll(() => plane.stop());

const configMap = (name: string) => ({ apiVersion: "v1", kind: "ConfigMap", metadata: { name } });

it("creates, patches, lists and deletes", async () => {
  const { client } = plane;
  const created = await client.create(configMap("a"));
  await client.mergePatch(created, { metadata: { labels: { tier: "gold" } } });

  const found = await client.list({ apiVersion: "v1", kind: "ConfigMap" }, { labelSelector: "tier=gold" });
  expect(found).toMatchObject([{ kind: "ConfigMap", metadata: { name: "a", namespace: "default" } }]);

  await client.delete(created);
  expect(await client.find(created)).toBeUndefined();
  await expect(client.get(created)).rejects.toMatchObject({ code: 404 });
});

it("has users without rights, and audits them", async () => {
  const alice = createClient({ ...plane, token: plane.users.alice });
  await expect(alice.create(configMap("b"))).rejects.toMatchObject({ code: 403 });
  await expect
    .poll(async () => (await plane.auditLog()).filter(({ verb }) => verb === "create").at(-1))
    .toMatchObject({ user: { username: "alice" }, responseStatus: { code: 403 } });
});

it("gives kubectl several contexts, with tokens or certificates", async () => {
  const certificate = await plane.issueCertificate("dana", ["viewers"]);
  const path = await writeKubeconfig([plane, { ...plane, name: "west", certificate }]);
  const whoAmI = async (...flags: string[]) =>
    JSON.parse(await plane.kubectl(["auth", "whoami", "-o=json", `--kubeconfig=${path}`, ...flags])).status.userInfo;

  expect(await whoAmI()).toMatchObject({ username: "admin" });
  expect(await whoAmI("--context=west")).toMatchObject({
    username: "dana",
    groups: expect.arrayContaining(["viewers"]),
  });
});

it("keeps its address and its objects over a restart", async () => {
  await plane.kubectl(["create", "-f", "-"], JSON.stringify(configMap("kept")));
  await plane.restartApiServer(() => expect(plane.client.get(configMap("kept"))).rejects.toThrow("ECONNREFUSED"));
  expect(await plane.client.find(configMap("kept"))).toBeDefined();
});

it("serves only the stored version of a graph while the Dynamo operator is down", async () => {
  const kind = "DynamoGraphDeployment";
  await installCrds(plane, { kinds: [kind], dynamoOperatorDown: true });
  await plane.client.create({ apiVersion: "nvidia.com/v1alpha1", kind, metadata: { name: "chat" }, spec: {} });

  expect(await plane.client.list({ apiVersion: "nvidia.com/v1alpha1", kind })).toHaveLength(1);
  await expect(plane.client.get({ apiVersion: "nvidia.com/v1beta1", kind, name: "chat" })).rejects.toThrow(
    "conversion webhook",
  );
  await removeCrds(plane, [kind]);
});

it("installs every custom kind with the names, scope and subresource of its table", async () => {
  // Upstream's schemas take a server minutes to compile. custom-kinds.test.ts compares those CRDs with the table.
  vi.stubEnv("MUSTER_UPSTREAM", undefined);
  await installCrds(plane).finally(() => vi.unstubAllEnvs());
  for (const [key, info] of Object.entries<CustomKindInfo>(customKinds)) {
    const { kind = key, group, version, plural, scope, shortNames, status } = info;
    const { resources } = await plane.client.request("GET", `/apis/${group}/${version}`);
    const named = (name: string) => resources.find((resource: { name: string }) => resource.name === name);
    expect({ shortNames: [], ...named(plural) }).toMatchObject({ kind, shortNames, namespaced: scope !== "Cluster" });
    expect(named(`${plural}/status`) !== undefined, kind).toBe(status);
  }
});

it("waits for discovery to catch up with a kind that goes and comes back", async () => {
  const root = "/apis/grove.io/v1alpha1";
  const kinds = ["PodClique"] as const;
  await installCrds(plane, { kinds: [...kinds, "PodCliqueSet"] });

  // A real server's discovery trails its CRDs only now and then. This one is always three answers behind.
  const answers = Array(3).fill(await plane.client.request("GET", root));
  const client: Client = {
    ...plane.client,
    async request(method, path, options) {
      const answer = await plane.client.request(method, path, options);
      if (path !== root) return answer;
      answers.push(answer);
      return answers.shift();
    },
  };
  const listed = async () => (await client.request("GET", root)).resources.map(({ name }: { name: string }) => name);

  await removeCrds({ client }, kinds);
  expect(await listed()).not.toContain("podcliques");
  await installCrds({ client }, { kinds });
  expect(await listed()).toContain("podcliques");
});
