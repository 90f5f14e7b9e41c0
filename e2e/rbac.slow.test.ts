// Muster under exactly what `muster rbac` prints. Each controller's own test runs under its output too.
import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { startControlPlane } from "@muster/testing";
import type { ControlPlane, Loose } from "@muster/testing";
import { afterAll, beforeAll, expect, it } from "vitest";
import { domainsIn } from "./support/domains.js";
import { createNamespace, grant, operate } from "./support/managing.js";
import { killAfterTest, muster, musterJson } from "./support/muster.js";

let plane: ControlPlane;
beforeAll(async () => {
  plane = await startControlPlane({
    audit: true,
    crds: { kinds: ["PodCliqueSet", "ComputeDomain", "GPUCluster", "LeaderWorkerSet", "Workload", "Gateway"] },
    apiServerFlags: { "enable-admission-plugins": "OwnerReferencesPermissionEnforcement" },
  });
});
afterAll(() => plane.stop());

async function configFile(name: string, config: object) {
  await writeFile(join(plane.directory, name), JSON.stringify(config));
  return ["--config", join(plane.directory, name)];
}

const requestsBy = async (user: string) => (await plane.auditLog()).filter((event) => event.user.username === user);
const refusalsOf = async (user: string) =>
  (await requestsBy(user)).filter((event) => event.responseStatus?.code === 403).map((event) => event.requestURI);

const rulesOf = async (...flags: string[]): Promise<Loose[]> =>
  (await musterJson(["rbac", ...flags])).items.flatMap(({ rules = [] }: Loose) => rules);

it("allows a read-only operator all that it watches, a custom kind included, and nothing else", async () => {
  const rules = [{ apiVersion: "policy/v1", kind: "PodDisruptionBudget", current: "status.disruptionsAllowed > 0" }];
  const config = await configFile("custom.yaml", { rules });
  const granted = await rulesOf(...config);
  const resources = granted.flatMap(({ apiGroups, resources }) =>
    resources.map((one: string) => `${apiGroups}/${one}`),
  );

  killAfterTest(await operate(plane, [...(await grant(plane, "alice", [], ...config)), ...config]));

  const watched = async () =>
    (await requestsBy("alice"))
      .filter(({ verb }) => verb === "watch")
      .map(({ objectRef }) => `${objectRef!.apiGroup ?? ""}/${objectRef!.resource}`);
  const names = (await plane.kubectl(["api-resources", "-o", "name"])).trim().split("\n");
  const served = names.map((name) => name.replace(/^([^.]+)\.?(.*)$/, "$2/$1"));
  // Revisions and RuntimeClasses are only read on request.
  await expect
    .poll(async () => new Set([...(await watched()), "apps/controllerrevisions", "node.k8s.io/runtimeclasses"]))
    .toEqual(new Set(resources.filter((resource) => served.includes(resource))));
  expect(resources).toContain("policy/poddisruptionbudgets");
  expect(new Set(granted.flatMap(({ verbs }) => verbs))).toEqual(new Set(["get", "list", "watch"]));
  expect(await refusalsOf("alice")).toEqual([]);
});

it("keeps an operator that manages one namespace to that namespace", async () => {
  const domains = domainsIn(plane, await createNamespace(plane, "serving"));
  const limit = ["--namespaces", "serving"];
  killAfterTest(
    await operate(plane, [...(await grant(plane, "bob", ["mnnvl"], ...limit)), ...limit, "--manage=mnnvl"]),
  );

  await domains.createSet();

  await domains.become("chat-0-a");
  expect(await refusalsOf("bob")).toEqual([]);
  await expect(plane.kubectl(["get", "pods", "-n", "default", "--as", "bob"])).rejects.toThrow("forbidden");
});

it("prints YAML that kubectl applies, and with --plan gives the reading but not the writing", async () => {
  await createNamespace(plane, "kueue-system");
  const flags = ["--plan", "gpucluster,lws-workloads", "--serviceaccount", "default:on", "--name", "1.10"];
  await plane.kubectl(["apply", "-f", "-"], (await muster(["rbac", ...flags])).stdout);
  const may = (...what: string[]) =>
    plane.kubectl(["auth", "can-i", ...what, "--as=system:serviceaccount:default:on"]).then(Boolean, () => false);

  expect(await may("watch", "clusterroles")).toBe(true);
  expect(await may("patch", "clusterroles")).toBe(false);
  expect(await may("watch", "configmaps/kueue-manager-config", "-n", "kueue-system")).toBe(true);
  expect(await may("get", "configmaps/another", "-n", "kueue-system")).toBe(false);
});

it("follows a cluster's own settings, and never allows Secrets or wildcards", async () => {
  const manage = ["dgd-status", "mnnvl", "gpucluster", "lws-workloads"];
  const small = { manage: ["gpucluster"], namespaces: ["a"], clusterResources: false };
  const config = await configFile("fleet.yaml", { manage, clusters: { small } });

  const most = JSON.stringify(await rulesOf(...config));
  const { stdout, stderr } = await muster(["rbac", ...config, "--cluster", "small", "-o", "json"]);

  expect(most).toContain("escalate");
  expect(most).not.toMatch(/secrets|\*/);
  expect(JSON.parse(stdout).items).toMatchObject([{ kind: "Role", metadata: { namespace: "a" } }]);
  expect(stdout).not.toContain("create");
  expect(stderr).toContain("gpucluster does nothing in a cluster that is limited to namespaces");
});

it.each([
  ["--serviceaccount", "muster", "NAMESPACE:NAME"],
  ["--manage", "mnvl", "The controllers are"],
  ["--namespaces", "A B", "names of namespaces"],
])("refuses %s %s", async (flag, value, message) => {
  expect(await muster(["rbac", flag, value])).toEqual({
    code: 2,
    stdout: "",
    stderr: expect.stringContaining(message),
  });
});
