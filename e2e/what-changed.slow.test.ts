// What changed, with the real Deployment, StatefulSet and DaemonSet controllers. Pods of an image tagged `bad` crash.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Explanation } from "@muster/api";
import { startControlPlane, startKubelet, startLeaderWorkerSets, writeKubeconfig } from "@muster/testing";
import type { ControlPlane, Kubelet, Loose, Simulation } from "@muster/testing";
import { afterAll, beforeAll, expect, it, vi } from "vitest";
import { muster, musterJson, startOperator } from "./support/muster.js";
import type { Operator } from "./support/muster.js";

let plane: ControlPlane;
let kubelet: Kubelet;
let sets: Simulation;
let operator: Operator;
const patiently = { timeout: 60_000, interval: 250 };

beforeAll(async () => {
  plane = await startControlPlane({ controllers: true, crds: { kinds: ["LeaderWorkerSet"] } });
  kubelet = await startKubelet(plane, {
    nodes: [{ name: "gpu-1" }, { name: "gpu-2" }],
    decide: ({ spec }: Loose) => (spec.containers[0].image.includes(":bad") ? "crash-loop" : "ready"),
  });
  sets = startLeaderWorkerSets(plane);
  operator = await startOperator(["--kubeconfig", plane.kubeconfigPath, "--workers", "1"]);
});

afterAll(async () => {
  await Promise.all([operator.kill(), sets.stop(), kubelet.stop()]);
  await plane.stop();
});

function template(app: string, tag: string, length = 8192) {
  const args = [`--max-model-len=${length}`, "--api-key", `planted-key-${tag}`];
  const env = [{ name: "HF_TOKEN", value: `planted-value-${tag}` }];
  return { metadata: { labels: { app } }, spec: { containers: [{ name: "vllm", image: `vllm:${tag}`, args, env }] } };
}

const expected = (tag: string) => [
  { container: "vllm", field: "image", name: "", change: "changed", before: "vllm:good", after: `vllm:${tag}` },
  { container: "vllm", field: "args", name: "--max-model-len", change: "changed", before: "8192", after: "131072" },
  { container: "vllm", field: "args", name: "--api-key", change: "changed", before: "", after: "" },
  { container: "vllm", field: "env", name: "HF_TOKEN", change: "changed", before: "", after: "" },
];

const explain = (kind: string, name: string): Promise<Explanation> =>
  operator.client.explain({ kind, name, namespace: "default" });
const until = (kind: string, name: string, match: object) =>
  vi.waitFor(async () => expect(await explain(kind, name)).toMatchObject(match), patiently);

async function serving(kind: string, name: string) {
  const spec = { selector: { matchLabels: { app: name } }, template: template(name, "good") };
  const workload = await plane.client.create({
    ...{ apiVersion: "apps/v1", kind, metadata: { name, namespace: "default" } },
    spec: kind === "DaemonSet" ? spec : { ...spec, replicas: 2 },
  });
  await until(kind, name, { ready: true, serving: { ready: 2 } });
  return (tag: string, annotations = {}) =>
    plane.client.mergePatch(workload, { metadata: { annotations }, spec: { template: template(name, tag, 131072) } });
}

it.concurrent.each(["Deployment", "StatefulSet", "DaemonSet"])(
  "compares a %s with what served, from the cluster and from a dump, and the way back works",
  async (kind) => {
    const name = kind.toLowerCase();
    const rollOut = await serving(kind, name);
    await rollOut("bad");
    await until(kind, name, { state: "failing", rollouts: [{ to: "2" }] });
    await rollOut("bad-too", { "kubernetes.io/change-cause": "longer context" });
    const undo = `kubectl --context test -n default rollout undo ${name}/${name} --to-revision=1`;
    const change = { ref: { kind, name }, from: "1", to: "3", fromServed: true, changeCause: "longer context" };
    const rollouts = [{ ...change, differences: expected("bad-too") }];
    await until(kind, name, { rollouts: [{ ...rollouts[0], undo }] });
    const answer = await explain(kind, name);
    expect(JSON.stringify(answer)).not.toContain("planted");
    expect(Date.now() - Date.parse(answer.rollouts![0]!.at)).toBeLessThan(120_000);

    const dump = join(plane.directory, `${name}.json`);
    writeFileSync(dump, await plane.kubectl(["get", `${name},rs,controllerrevisions,pods`, "-o", "json"]));
    expect(await musterJson(["explain", `${name}/${name}`, "-f", dump])).toMatchObject({ rollouts });

    await plane.kubectl(undo.split(" ").slice(1));
    // A StatefulSet waits for its broken pod for ever, whatever its template says.
    if (kind === "StatefulSet") await plane.kubectl(["delete", "pod", "statefulset-1", "--wait=false"]);
    await until(kind, name, { ready: true });
    expect(await explain(kind, name)).not.toHaveProperty("rollouts");
  },
);

it.concurrent("compares an old pod with a new one under a role that may not list revisions", async () => {
  const rollOut = await serving("DaemonSet", "agent");
  await rollOut("bad");
  await until("DaemonSet", "agent", { state: "failing" });
  const role = await muster(["rbac", "--user", "alice"]);
  expect(role.stdout).toContain("controllerrevisions");
  await plane.kubectl(["apply", "-f", "-"], role.stdout.replace("controllerrevisions", "nothings"));

  const kubeconfig = await writeKubeconfig([{ ...plane, token: plane.users.alice }]);
  const { code, stdout } = await muster(["explain", "ds/agent", "--kubeconfig", kubeconfig, "--no-logs", "-o", "wide"]);
  expect(code).toBe(0);
  expect(stdout).toMatch(/^Changed \w+ ago: DaemonSet\/agent, revision \w+ → \w+$/m);
  expect(stdout).toContain(`
  vllm: image vllm:good → vllm:bad
  vllm: --max-model-len 8192 → 131072
  vllm: --api-key changed
  vllm: env HF_TOKEN changed
  To go back: Undo that change to DaemonSet/agent
`);
});

it.concurrent("tells of a LeaderWorkerSet once, and not of its StatefulSets", async () => {
  const group = (tag: string, length?: number) => ({ size: 2, workerTemplate: template("llama", tag, length) });
  const set = await plane.client.create({
    ...{ apiVersion: "leaderworkerset.x-k8s.io/v1", kind: "LeaderWorkerSet" },
    metadata: { name: "llama", namespace: "default" },
    spec: { replicas: 2, leaderWorkerTemplate: group("good") },
  });
  await until("lws", "llama", { ready: true });
  await plane.client.mergePatch(set, { spec: { leaderWorkerTemplate: group("bad", 131072) } });
  const undo = "Undo that change to LeaderWorkerSet/llama";
  const rollouts = [{ ref: { kind: "LeaderWorkerSet" }, fromServed: true, differences: expected("bad"), undo }];
  await until("lws", "llama", { rollouts });
  await until("pod", "llama-1", { rollouts });
});
