// `muster wait` for a whole release, on two real control planes. Pods of an image tagged `bad` crash.
import { readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { findBinary, load, startControlPlane, startKubelet, startRelay, writeKubeconfig } from "@muster/testing";
import type { ControlPlane, Kubelet, Loose, Relay } from "@muster/testing";
import { afterAll, beforeAll, expect, it, onTestFinished, vi } from "vitest";
import { parseAllDocuments } from "yaml";
import { createNamespace } from "./support/managing.js";
import { distFolder, killAfterTest, startMuster, startOperator, startServer } from "./support/muster.js";
import type { Operator } from "./support/muster.js";
import { run } from "./support/programs.js";
import { helm, writeChart } from "./support/release.js";

let east: ControlPlane;
let west: ControlPlane;
let linkToWest: Relay;
let kubelets: Kubelet[];
let operator: Operator;
let query: Operator;
let chart: string;
let kubeconfig: string;

const fate = ({ spec }: Loose) => (spec.containers[0].image.endsWith(":bad") ? "crash-loop" : "ready");
const manual = readFileSync(join(import.meta.dirname, "../docs/gate.md"), "utf8");
const blockAfter = (heading: string) => /```\w+\n(.*?)```/s.exec(manual.slice(manual.indexOf(heading)))![1]!;

function save(name: string, content: string) {
  writeFileSync(join(east.directory, name), content, { mode: 0o755 });
  return join(east.directory, name);
}

beforeAll(async () => {
  [east, west] = await Promise.all([
    startControlPlane({ name: "east", controllers: true, crds: { kinds: ["Application", "Kustomization"] } }),
    startControlPlane({ name: "west", controllers: true }),
  ]);
  const nodes = [{ name: "gpu-1", capacity: { "nvidia.com/gpu": "8" } }];
  kubelets = await Promise.all([east, west].map((plane) => startKubelet(plane, { nodes, decide: fate })));
  await Promise.all([east, west].map((plane) => createNamespace(plane, "serving")));
  chart = await writeChart(join(east.directory, "chart"));
  linkToWest = await startRelay(west.server);
  kubeconfig = await writeKubeconfig([east, { ...west, server: linkToWest.address }]);
  const rings = { clusters: { east: { labels: { ring: "canary" } }, west: { labels: { ring: "production" } } } };
  const fleet = ["--kubeconfig", kubeconfig, "--all-contexts", "--config", save("muster.yaml", JSON.stringify(rings))];
  const hub = ["--hub-kubeconfig", east.kubeconfigPath, "--lease-namespace", "default"];
  [operator, query] = await Promise.all([
    startOperator([...fleet, ...hub, "--workers", "1"]),
    startServer("query", hub),
  ]);
  const states = async () => (await query.client.listClusters().catch(() => [])).map(({ state }) => state);
  await vi.waitFor(async () => expect(await states()).toEqual(["synced", "synced"]), 180_000);
});

afterAll(async () => {
  await Promise.all([operator.kill(), query.kill(), linkToWest.stop(), ...kubelets.map((one) => one.stop())]);
  await Promise.all([east.stop(), west.stop()]);
});

const release = (values: string) => ["chat", chart, "-n", "serving", "--set", values];
const render = (values: string) => helm(east, "template", ...release(values));
const deploy = (plane: ControlPlane, values: string) => helm(plane, "upgrade", "--install", ...release(values));

function startGate(args: string[], stdin?: string) {
  const source = args.includes("--kubeconfig") ? [] : ["--server", query.address];
  const gate = startMuster(["wait", "-n", "serving", ...source, ...args], { stdin });
  killAfterTest(gate);
  return { ...gate, shows: (text: RegExp) => expect.poll(() => gate.stdout()).toMatch(text) };
}

it("refuses a release that is absent from one cluster, then one at the old image, and passes once it is there", async () => {
  await deploy(east, "tag=1");
  const first = startGate(["--manifests", "-", "--kubeconfig", kubeconfig, "--all-contexts"], await render("tag=1"));
  await first.shows(/✓ east\/serving {2}Deployment\/chat-model ready/);
  await first.shows(/✓ east\/serving {2}Deployment\/chat-router ready/);
  await first.shows(/◐ west\/serving {2}Deployment\/chat-router progressing {2}does not exist yet/);
  const labelled = await startGate(["-l", "app.kubernetes.io/instance=chat", "--timeout", "0"]).ended;
  expect(labelled).toMatchObject({ code: 1, stdout: expect.stringMatching(/west.*no workload has the labels/) });
  expect(first.stdout()).not.toContain("Passed");
  await deploy(west, "tag=1");
  expect(await first.ended).toMatchObject({ code: 0, stderr: "" });
  expect(first.stdout()).toMatch(/Passed: 4 objects ready in 2 clusters\n$/);

  const { code, stdout, stderr } = await startGate(
    ["--manifests", "-", "--timeout", "0", "-o", "json"],
    await render("tag=2"),
  ).ended;
  const outdated = { reason: "SpecDiffers", message: expect.stringMatching(/containers\[\w+\]\.image differs/) };
  expect({ code, ...JSON.parse(stdout) }).toMatchObject({ code: 1, ready: false, items: Array(4).fill(outdated) });
  expect(stdout + stderr).not.toContain("planted");
});

it("refuses it while its router crashes, and tells the cause once, with what changed", async () => {
  const values = "tag=2,routerTag=bad";
  await Promise.all([east, west].map((plane) => deploy(plane, values)));
  const routers = async () => (await query.client.listStatuses({ kind: "deploy", name: "chat-router" })).items;
  await expect.poll(routers).toMatchObject([{ state: "failing" }, { state: "failing" }]);

  const manifests = await render(values);
  const [text, json, labelled] = await Promise.all([
    startGate(["--manifests", "-", "--fail-after", "1s"], manifests).ended,
    startGate(["--manifests", "-", "--timeout", "0", "-o", "json"], manifests).ended,
    startGate(["-l", "app.kubernetes.io/instance=chat", "--timeout", "0"]).ended,
  ]);
  expect(text).toMatchObject({ code: 1, stderr: "Gave up after 1s of failing.\n" });
  expect(text.stdout.match(/Blocks 2: Deployment\/chat-router in serving \(east\)/g)).toHaveLength(1);
  expect(text.stdout.match(/router: image router:1 → router:bad/g)).toHaveLength(1);
  const { rootCauses, rollouts } = JSON.parse(json.stdout);
  expect(rootCauses.filter(({ state }: Loose) => state === "failing")).toMatchObject([
    { reason: "CrashLoopBackOff", blocks: [{ cluster: "east" }, { cluster: "west" }] },
  ]);
  expect(rollouts.filter(({ ref }: Loose) => ref.name === "chat-router")).toHaveLength(2);
  expect(labelled).toMatchObject({ code: 1, stdout: expect.stringMatching(/chat-router failing/) });
  expect(text.stdout + json.stdout + operator.stderr() + query.stderr()).not.toContain("planted");
});

/** Runs the manual's first block after these words, in a shell that has muster, helm and kubectl. */
async function runRecipe(words: string, variables: Record<string, string> = {}) {
  save("muster", `#!/bin/sh\nexec "${process.execPath}" "${join(distFolder, "muster.js")}" "$@"\n`);
  const tools = await Promise.all([findBinary("helm"), findBinary("kubectl")]);
  const PATH = [east.directory, ...tools.map((tool) => dirname(tool)), process.env.PATH].join(":");
  const env = { PATH, HOME: east.directory, KUBECONFIG: kubeconfig, ...variables };
  return run(east.directory, "sh", ["-ec", blockAfter(words)], env);
}

it("goes ring by ring, as the manual does", async () => {
  const upgrade = 'helm upgrade chat ./chart -n serving --set tag="$TAG" --kube-context';
  save("deploy", `#!/bin/sh\ncase $1 in canary) ${upgrade} east;; *) ${upgrade} west;; esac\n`);

  const log = await runRecipe("### A CI step", { MUSTER: query.address, TAG: "3", SOAK: "1s" });
  const [canary, production, rest] = log.split("Passed: 2 objects ready in 1 cluster, for 1s without a break\n");
  expect([canary!.includes("west/"), production!.includes("east/"), rest!.trim()]).toEqual([false, false, ""]);
  expect(production).toContain("✓ west/serving  Deployment/chat-router ready");
});

it("streams a gate to any gRPC client", async () => {
  const gate = { objects: [{ labelSelector: "app.kubernetes.io/instance=chat" }] };
  const call = [
    "-d",
    JSON.stringify({ gate, stableForSeconds: 1 }),
    query.address,
    "muster.v1.ReadinessService/WaitAll",
  ];
  const stream = await run(east.directory, await findBinary("grpcurl"), ["-plaintext", ...call]);
  const messages = stream.split(/^(?=\{)/m).map((text) => JSON.parse(text));
  expect(messages[0]).toMatchObject({ stage: "STAGE_STABILIZING" });
  expect(messages.at(-1)).toMatchObject({ stage: "STAGE_PASSED", items: Array(4).fill({ ready: true }) });
});

it("does not pass while a selected cluster is cut off, and does once it is back", async () => {
  linkToWest.cut();
  onTestFinished(() => linkToWest.resume());
  const gate = startGate(["deploy", "chat-model", "chat-router"]);
  await gate.shows(/\? west/);
  await gate.shows(/✓ east\/serving {2}Deployment\/chat-router/);
  expect(gate.stdout()).not.toContain("Passed");
  linkToWest.resume();
  expect((await gate.ended).code).toBe(0);
});

// Neither Argo CD nor Flux runs here, so the test writes what they would.
it("runs the manual's Jobs for Argo CD and Flux, with the rights that it gives them", async () => {
  await Promise.all(["argocd", "flux-system"].map((name) => createNamespace(east, name)));
  await runRecipe("Both this Job and the next");
  const token = (await east.kubectl(["-n", "serving", "create", "token", "gate"])).trim();
  const env = { KUBECONFIG: await writeKubeconfig([{ ...east, token }]) };
  const members = ["chat-model", "chat-router"];
  const source = { repoURL: "https://git.example/chat", path: "chart", targetRevision: "main" };
  const destination = { server: "https://kubernetes.default.svc" };
  const resources = members.map((name) => ({
    group: "apps",
    version: "v1",
    kind: "Deployment",
    namespace: "serving",
    name,
  }));
  const entries = members.map((name) => ({ id: `serving_${name}_apps_Deployment`, v: "v1" }));
  await east.client.create({
    ...{ apiVersion: "argoproj.io/v1alpha1", kind: "Application", metadata: { name: "chat", namespace: "argocd" } },
    spec: { project: "default", source, destination },
    status: {
      resources,
      sync: { status: "Synced", comparedTo: { source, destination } },
      health: { status: "Healthy" },
    },
  });
  await load(east, [
    {
      apiVersion: "kustomize.toolkit.fluxcd.io/v1",
      kind: "Kustomization",
      metadata: { name: "chat", namespace: "flux-system", generation: 1 },
      spec: { interval: "10m", prune: true, sourceRef: { kind: "GitRepository", name: "flux-system" } },
      status: { observedGeneration: 1, inventory: { entries }, lastAppliedRevision: "main" },
    },
  ]);
  await deploy(east, "tag=3,routerTag=bad");
  const router = { cluster: "east", kind: "deploy", name: "chat-router" };
  await expect.poll(() => query.client.getStatus(router)).toMatchObject({ state: "failing" });

  const gates = await Promise.all(
    ["### An Argo CD PostSync hook", "### A Flux Job"].map(async (heading) => {
      await east.kubectl(["apply", "--dry-run=server", "-f", "-"], blockAfter(heading));
      const job = parseAllDocuments(blockAfter(heading)).at(-1)!.toJS();
      return startMuster(job.spec.template.spec.containers[0].args, { env });
    }),
  );
  const both = ["wait", "application/chat", "kustomization/chat", "deploy/chat-model", "--cluster", "east"];
  gates.push(startMuster([...both, "--server", query.address]));
  gates.forEach(killAfterTest);
  for (const gate of gates)
    await expect.poll(gate.stdout).toMatch(/(Application|Kustomization)\/chat failing.*CrashLoop/);
  await deploy(east, "tag=3");
  expect(await Promise.all(gates.map(({ ended }) => ended))).toMatchObject(Array(3).fill({ code: 0, stderr: "" }));
});
