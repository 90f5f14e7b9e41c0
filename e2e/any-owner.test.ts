// Kinds that no system knows are followed once they turn up as owners, whether or not the role covers them.
import { startControlPlane } from "@muster/testing";
import type { ControlPlane, Loose } from "@muster/testing";
import { afterAll, beforeAll, expect, it } from "vitest";
import { crashing, pod } from "../packages/readiness/test/build.js";
import { grant, operate } from "./support/managing.js";
import { killAfterTest, muster, musterJson } from "./support/muster.js";

let plane: ControlPlane;
let admin: string[];

const crd = (kind: string, shortName: string) => ({
  apiVersion: "apiextensions.k8s.io/v1",
  kind: "CustomResourceDefinition",
  metadata: { name: `${kind.toLowerCase()}s.example.com` },
  spec: {
    group: "example.com",
    scope: "Namespaced",
    names: { kind, plural: `${kind.toLowerCase()}s`, shortNames: [shortName] },
    versions: [
      {
        name: "v1",
        served: true,
        storage: true,
        schema: { openAPIV3Schema: { type: "object", "x-kubernetes-preserve-unknown-fields": true } },
      },
    ],
  },
});
const crds = [crd("Storm", "st"), crd("Squall", "sq"), crd("Bystander", "by")];

function metadata(name: string, owner?: Loose) {
  const ownerReferences = owner && [
    {
      apiVersion: owner.apiVersion,
      kind: owner.kind,
      name: owner.metadata.name,
      uid: owner.metadata.uid,
      controller: true,
    },
  ];
  return { name, namespace: "default", ownerReferences };
}

async function createPod(name: string, owner?: Loose, gpus = 1) {
  const containers = [{ name: "main", image: "server", resources: { limits: { "nvidia.com/gpu": gpus } } }];
  const created = await plane.client.create({
    apiVersion: "v1",
    kind: "Pod",
    metadata: metadata(name, owner),
    spec: { containers },
  });
  await plane.client.patchStatus(created, pod(name).status as object);
  return created;
}

async function createModel(name: string) {
  const status = { conditions: [{ type: "Ready", status: "True" }] };
  const storm = await plane.client.create({
    apiVersion: "example.com/v1",
    kind: "Storm",
    metadata: metadata(name),
    status,
  });
  const squall = await plane.client.create({
    apiVersion: "example.com/v1",
    kind: "Squall",
    metadata: metadata(name, storm),
  });
  return createPod(name, squall);
}

beforeAll(async () => {
  plane = await startControlPlane({ audit: true });
  admin = ["--kubeconfig", plane.kubeconfigPath];
  await plane.kubectl(["apply", "-f", "-"], JSON.stringify({ apiVersion: "v1", kind: "List", items: crds }));
  await plane.kubectl(["wait", "--for=condition=Established", "crd", "--all"]);
  await plane.client.create({ apiVersion: "v1", kind: "ServiceAccount", metadata: metadata("default") });
});
afterAll(() => plane.stop());

const gists = ({ items }: Loose) => items.map(({ ref, state }: Loose) => `${ref.kind}/${ref.name} ${state}`);

it("lists an owner of a new kind while it runs, and watches no kind that owns nothing", async () => {
  const operator = await operate(plane, admin);
  killAfterTest(operator);
  const rows = async () => gists(await operator.client.listStatuses({}));
  expect(await rows()).toEqual([]);

  const server = await createModel("chat");
  await expect.poll(rows).toEqual(["Storm/chat ready"]);
  await plane.client.patchStatus(server, crashing.status);
  await expect.poll(rows).toEqual(["Storm/chat failing"]);
  expect((await operator.client.explain({ kind: "st", name: "chat" })).rootCauses).toMatchObject([
    { ref: { kind: "Pod" } },
  ]);
  expect(
    (await plane.auditLog())
      .filter(({ objectRef }) => objectRef?.resource === "bystanders" && objectRef.apiGroup === "example.com")
      .filter(({ user }) => user.username !== "system:apiserver"),
  ).toEqual([]);
  await plane.client.patchStatus(server, pod("chat").status as object);
});

it("gives the same rows from the command and from its dump, and counts bare pods", async () => {
  await createPod("notebook");
  const [live, dump] = await Promise.all([muster(["status", ...admin]), muster(["dump", ...admin])]);
  expect(live.stdout).toMatch(/Storm\/chat +✓ ready +1\/1/);
  expect(live.stderr).toContain("1 GPU pod has no owner (1 ready)");
  expect(gists(await musterJson(["status", "-f", "-"], { stdin: dump.stdout }))).toEqual(["Storm/chat ready"]);

  const byHand = await plane.kubectl(["get", "crd,storms,squalls,pods", "-o", "yaml"]);
  expect((await musterJson(["explain", "st/chat", "-f", "-"], { stdin: byHand })).ready).toBe(true);
});

it("judges an owner that it may not read by its pods, says so, and stays in sync", async () => {
  const narrow = await grant(plane, "alice", []);
  const { code, stdout } = await muster(["status", "--check", "-o", "json", ...narrow]);
  expect([code, JSON.parse(stdout)]).toMatchObject([
    0,
    {
      unsynced: [],
      items: [
        {
          ref: { kind: "Squall" },
          ready: true,
          warnings: [expect.stringContaining("may not read squalls.example.com")],
        },
      ],
    },
  ]);
  expect((await musterJson(["explain", "squall/chat", ...narrow])).serving).toEqual({
    ready: 1,
    desired: 1,
    down: false,
  });
  const dump = await muster(["dump", ...narrow]);
  expect(await musterJson(["status", "-f", "-"], { stdin: dump.stdout })).toMatchObject({
    unsynced: [],
    items: [{ ref: { kind: "Squall" }, ready: true }],
  });
});

it("follows GPU pods through the pod that controls them", async () => {
  const operator = await operate(plane, admin);
  killAfterTest(operator);
  const rows = async () => gists(await operator.client.listStatuses({ name: "spark" }));
  const bare = async () => (await operator.client.listClusters())[0]?.barePods?.total ?? 0;
  const app = await plane.client.create({ apiVersion: "example.com/v1", kind: "Storm", metadata: metadata("spark") });
  const driver = await createPod("driver", undefined, 0);
  const executor = await createPod("executor", driver);
  const barePods = (await musterJson(["clusters", ...admin])).items[0].barePods.total;
  await expect.poll(bare).toBe(barePods);

  await plane.client.mergePatch(driver, { metadata: metadata("driver", app) });
  await expect.poll(rows).toEqual(["Storm/spark ready"]);
  await expect.poll(bare).toBe(barePods - 1);
  await plane.client.patchStatus(executor, crashing.status);
  await expect.poll(rows).toEqual(["Storm/spark failing"]);
  expect((await muster(["explain", "st/spark", ...admin])).stdout).toContain("Pod/executor");
  await plane.client.delete(executor);
  await expect.poll(rows).toEqual([]);
});
