// Muster with Roles in two namespaces, and no other right.
import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { installCrds, startControlPlane, writeKubeconfig } from "@muster/testing";
import type { ControlPlane, Loose } from "@muster/testing";
import { afterAll, beforeAll, expect, it } from "vitest";
import { graphName, loadGraph } from "./support/graph.js";
import type { Graph } from "./support/graph.js";
import { killAfterTest, muster, musterJson, startOperator } from "./support/muster.js";

let plane: ControlPlane;
let graphs: Record<"a" | "b" | "outside", Graph>;
let asAlice: string[];
let limited: string[];
const rbac = "rbac.authorization.k8s.io";

beforeAll(async () => {
  plane = await startControlPlane({ audit: true });
  await installCrds(plane, { kinds: ["ClusterQueue", "GPUCluster"] });
  graphs = {
    a: await loadGraph(plane, "a"),
    b: await loadGraph(plane, "b"),
    outside: await loadGraph(plane, "outside"),
  };
  for (const namespace of ["a", "b"]) {
    const metadata = { name: "muster", namespace };
    const rules = [
      { apiGroups: ["*"], resources: ["*"], verbs: ["get", "list", "watch", "create", "patch", "update"] },
    ];
    await plane.client.create({ apiVersion: `${rbac}/v1`, kind: "Role", metadata, rules });
    await plane.client.create({
      apiVersion: `${rbac}/v1`,
      kind: "RoleBinding",
      metadata,
      roleRef: { apiGroup: rbac, kind: "Role", name: "muster" },
      subjects: [{ kind: "User", name: "alice" }],
    });
  }
  asAlice = ["--kubeconfig", await writeKubeconfig([{ ...plane, token: plane.users.alice }])];
  limited = [...asAlice, "--namespaces", "a,b"];
});

afterAll(() => plane.stop());

const rowsOf = ({ items }: Loose) => items.map(({ ref, state }: Loose) => `${ref.namespace} ${state}`);

async function file(name: string, text: string) {
  await writeFile(join(plane.directory, name), text);
  return join(plane.directory, name);
}

it("passes a check, and so does its dump", async () => {
  const answer = await musterJson(["status", "--check", ...limited]);
  expect([rowsOf(answer), answer.unsynced]).toEqual([["a ready", "b ready"], []]);

  const dump = await file("dump.yaml", (await muster(["dump", ...limited])).stdout);
  expect(rowsOf(await musterJson(["status", "--check", "-f", dump]))).toEqual(rowsOf(answer));
  expect((await musterJson(["status", "-n", "outside", "-f", dump])).unsynced).toEqual(["local"]);
});

it("takes -n for the limit where there is no right beyond it", async () => {
  expect(rowsOf(await musterJson(["status", "--check", "-n", "b", ...asAlice]))).toEqual(["b ready"]);
});

it("is out of sync, and says where, if a namespace's Role is missing", async () => {
  const { code, stderr } = await muster(["status", "--check", ...asAlice, "--namespaces", "a,outside"]);
  expect(code).toBe(1);
  expect(stderr).toContain('in the namespace "outside"');
});

it("plans nothing outside, even with the right to", async () => {
  await plane.client.create({
    apiVersion: "nvidia.com/v1alpha1",
    kind: "GPUCluster",
    metadata: { name: "gpu-cluster" },
    spec: { draDriver: {} },
  });
  const asAdmin = ["--kubeconfig", plane.kubeconfigPath, "--namespaces", "a"];
  const { changes, notes, unsynced } = await musterJson(["plan", ...asAdmin]);
  expect(new Set([...changes, ...notes].map(({ ref }) => ref.namespace))).toEqual(new Set(["a"]));
  expect(unsynced).toEqual([]);
  expect(rowsOf(await musterJson(["status", ...asAdmin]))).toEqual(["a ready"]);
});

it("follows and manages its namespaces, and calls nothing outside them absent", async () => {
  const config = await file(
    "muster.yaml",
    `groups: [{selector: team=search, manage: [dgd-status]}]
clusters: {${plane.name}: {labels: {team: search}, namespaces: [a, b]}}`,
  );
  const operator = await startOperator([...asAlice, "--config", config]);
  killAfterTest(operator);
  const { client } = operator;
  const said = async ({ graph }: Graph) =>
    (await plane.client.get(graph)).status.conditions.find(({ type }: Loose) => type === "Ready").status;
  await expect
    .poll(() => Promise.all([graphs.a, graphs.b, graphs.outside].map(said)))
    .toEqual(["True", "True", "False"]);

  await plane.client.mergePatch(graphs.b.clique, { metadata: { finalizers: null } });
  await plane.client.delete(graphs.b.clique);
  await expect.poll(() => Promise.all([graphs.a, graphs.b].map(said))).toEqual(["True", "False"]);
  expect((await client.explain(graphs.b.target)).rootCauses).toMatchObject([
    { ref: { kind: "PodClique" }, reason: "NotFound" },
  ]);

  const [cluster] = await client.listClusters();
  expect(cluster).toMatchObject({ state: "synced", message: "Muster is limited to the namespaces a, b" });
  expect(cluster?.missingPermissions).toEqual(
    expect.arrayContaining(["nodes", "resourceslices.resource.k8s.io", "clusterqueues.kueue.x-k8s.io"]),
  );

  const cannotSee = { code: "unavailable", message: expect.stringContaining("limited to the namespaces a, b") };
  await expect(client.getStatus(graphs.outside.target)).rejects.toMatchObject(cannotSee);
  await expect(client.explain(graphs.outside.target)).rejects.toMatchObject(cannotSee);
  await expect(client.getStatus({ ...graphs.a.target, name: "other" })).rejects.toMatchObject({ code: "not-found" });
  expect(await muster(["wait", `dgd/${graphName}`, "-n", "outside", "--server", operator.address])).toMatchObject({
    code: 3,
  });
  for (const filter of [{ namespace: "outside" }, { kind: "pods", namespace: "outside" }, { kind: "nodes" }])
    expect(await client.listStatuses(filter)).toMatchObject({ items: [], unsynced: [plane.name] });
  expect(await client.plan({ namespace: "outside" })).toMatchObject({ changes: [], unsynced: [plane.name] });

  const writes = (await plane.auditLog()).filter(
    ({ userAgent, verb }) => userAgent?.startsWith("muster") && !["get", "list", "watch"].includes(verb),
  );
  expect(new Set(writes.map(({ objectRef }) => objectRef?.namespace))).toEqual(new Set(["a", "b"]));
});
