// Preflight before the real scheduler and workload controllers, and `muster gpus` beside it.
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { Manifest } from "@muster/api";
import { startControlPlane, startKubelet } from "@muster/testing";
import type { ControlPlane, Kubelet, Loose } from "@muster/testing";
import fc from "fast-check";
import { afterAll, beforeAll, expect, it, onTestFinished } from "vitest";
import { muster, musterJson, startOperator, startServer } from "./support/muster.js";
import type { Operator } from "./support/muster.js";

const gpu = "nvidia.com/gpu";
const product = "nvidia.com/gpu.product";
const sizes = [8, 8, 8, 4, 4];

let plane: ControlPlane;
let kubelet: Kubelet;
let operator: Operator;
let query: Operator;

beforeAll(async () => {
  plane = await startControlPlane({ controllers: true });
  const nodes = sizes.map((gpus, at) => ({
    name: `gpu-${at}`,
    labels: { [product]: gpus === 8 ? "H100" : "L4" },
    capacity: { [gpu]: String(gpus), cpu: "16" },
  }));
  kubelet = await startKubelet(plane, { nodes });
  await plane.client.mergePatch(
    { apiVersion: "v1", kind: "Node", metadata: { name: "gpu-4" } },
    { spec: { taints: [{ key: "team", effect: "NoSchedule" }] } },
  );
  const hub = ["--hub-kubeconfig", plane.kubeconfigPath, "--lease-namespace", "default"];
  operator = await startOperator([
    "--kubeconfig",
    plane.kubeconfigPath,
    "--workers",
    "1",
    ...hub,
    "--lease-duration",
    "60s",
  ]);
  query = await startServer("query", hub);
});

afterAll(async () => {
  await Promise.all([operator.kill(), query.kill(), kubelet.stop()]);
  await plane.stop();
});

function deployment(name: string, replicas: number, limits: object, spec: object = {}, image = "vllm:1"): Manifest {
  const labels = { app: name };
  const template = {
    metadata: { labels },
    spec: { containers: [{ name: "main", image, resources: { limits } }], ...spec },
  };
  return {
    apiVersion: "apps/v1",
    kind: "Deployment",
    metadata: { name, namespace: "default" },
    spec: { replicas, selector: { matchLabels: labels }, template },
  };
}

const pods = (): Promise<Loose[]> => plane.client.list({ apiVersion: "v1", kind: "Pod" });
const bound = async (app: string) =>
  (await pods()).filter(({ metadata, spec }) => metadata.labels.app === app && spec.nodeName).length;
const inUse = async () =>
  (await operator.client.listGpus({})).items.reduce((sum, pool) => sum + pool.inUse + pool.wanted, 0);

async function clear(manifests: readonly Manifest[]) {
  await Promise.all(manifests.map((one) => plane.client.delete(one)));
  await expect.poll(pods).toEqual([]);
  await expect.poll(inUse).toBe(0);
}

it("has the scheduler place whatever it says fits now", async () => {
  const workload = fc.record({
    replicas: fc.integer({ min: 1, max: 4 }),
    gpus: fc.constantFrom(1, 1, 2, 3, 4, 8),
    cpu: fc.constantFrom("500m", "2", "5"),
    spec: fc.constantFrom(
      {},
      {},
      { nodeSelector: { [product]: "H100" } },
      { nodeSelector: { [product]: "L4" } },
      { tolerations: [{ key: "team", operator: "Exists" }] },
    ),
  });
  const rounds = fc.sample(
    fc.array(fc.array(workload, { minLength: 1, maxLength: 3 }), { minLength: 3, maxLength: 3 }),
    { seed: 17, numRuns: 6 },
  );
  const answers: string[] = [];
  for (const round of rounds) {
    const applied: Manifest[] = [];
    let gpus = 0;
    for (const release of round) {
      const manifests = release.map((one, at) =>
        deployment(`w${answers.length + at}`, one.replicas, { [gpu]: one.gpus, cpu: one.cpu }, one.spec),
      );
      const { items } = await operator.client.preflight({ manifests });
      const fitOf = ({ metadata }: Manifest) => items.find(({ ref }) => ref.name === metadata.name)!.fits;
      answers.push(...manifests.map(fitOf));
      for (const [at, manifest] of manifests.entries()) {
        if (fitOf(manifest) !== "now") continue;
        await plane.client.create(manifest);
        applied.push(manifest);
        gpus += release[at]!.replicas * release[at]!.gpus;
        await expect.poll(() => bound(manifest.metadata.name)).toBe(release[at]!.replicas);
      }
      await expect
        .poll(async () => (await operator.client.listGpus({})).items.reduce((sum, pool) => sum + pool.inUse, 0))
        .toBe(gpus);
    }
    await clear(applied);
  }
  const count = (fits: string) => answers.filter((one) => one === fits).length;
  expect(count("now")).toBeGreaterThan(12);
  expect(count("later")).toBeGreaterThan(1);
  expect(count("never")).toBeGreaterThan(0);
});

it("foresees a rollout that stalls, alike from a cluster, an operator, a query service and a dump", async () => {
  const chat = (image: string) => deployment("chat", 3, { [gpu]: 8, cpu: 0.5 }, {}, image);
  await plane.client.create(chat("vllm:1"));
  await expect
    .poll(async () => (await operator.client.listGpus({})).items[0])
    .toMatchObject({ product: "H100", inUse: 24 });
  const folder = mkdtempSync(join(tmpdir(), "preflight-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const live = ["--kubeconfig", plane.kubeconfigPath];
  writeFileSync(join(folder, "dump.yaml"), (await muster(["dump", ...live])).stdout);

  const secret = {
    apiVersion: "v1",
    kind: "Secret",
    metadata: { name: "token" },
    stringData: { big: "x".repeat(300_000) },
  };
  const set = {
    apiVersion: "leaderworkerset.x-k8s.io/v1",
    kind: "LeaderWorkerSet",
    metadata: { name: "llama" },
    spec: { replicas: 0 },
  };
  const stdin = [secret, chat("vllm:2"), set].map((one) => `---\n# Source: chart\n${JSON.stringify(one)}\n`).join("");
  await expect.poll(() => query.client.listClusters()).toMatchObject([{ state: "synced" }]);
  const servers = [operator, query].map(({ address }) => ["--server", address]);
  for (const source of [live, ...servers, ["-f", join(folder, "dump.yaml")]]) {
    // The Secret is larger than a server accepts, so it cannot have been sent.
    const { code, stdout } = await muster(["preflight", "--manifests", "-", ...source], { stdin });
    expect(stdout).toMatch(/Deployment\/chat {2}never\n[^]*maxUnavailable comes to 0/);
    expect(stdout).toMatch(/LeaderWorkerSet\/llama {2}never\n.*needs the CRD leaderworkersets/);
    expect(code).toBe(1);
  }
  const unchanged = await musterJson(["preflight", "--manifests", "-", ...live], {
    stdin: JSON.stringify(chat("vllm:1")),
  });
  expect(unchanged).toMatchObject({ items: [{ ref: { name: "chat" }, fits: "now" }], unsynced: [] });

  const gpus = await musterJson(["gpus", ...live]);
  for (const server of servers) expect(await musterJson(["gpus", ...server])).toEqual(gpus);
  const { stdout } = await muster(["explain", "node/gpu-0", "--server", operator.address]);
  expect(stdout).toContain(
    "GPUs: 8 H100: 8 in use, 0 free, 0 unhealthy\nWorkloads:\n  Deployment/chat in default  1 pod, 8 GPUs",
  );

  await plane.client.mergePatch(chat(""), chat("vllm:2"));
  const refusals = async () =>
    (await pods()).filter(({ status }) => status.conditions?.[0]?.reason === "Unschedulable").length;
  await expect.poll(refusals).toBe(1);
  expect(await bound("chat")).toBe(3);
  await expect.poll(async () => (await operator.client.listGpus({})).items.map(({ wanted }) => wanted)).toContain(8);
});
