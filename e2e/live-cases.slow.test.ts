// A file, a real API server that holds its objects, and a dump of that server all give one answer.
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { load, removeCrds, startControlPlane, unload, writeKubeconfig } from "@muster/testing";
import type { ControlPlane, Loose } from "@muster/testing";
import { afterAll, beforeAll, describe, expect, it, onTestFinished } from "vitest";
import { casesFolder, expectationOf, objectsOf } from "../packages/readiness/test/cases.js";
import { graphName, loadGraph } from "./support/graph.js";
import { muster, musterJson } from "./support/muster.js";

let plane: ControlPlane;
let live: string[];

beforeAll(async () => {
  // Named as loose files are, so that the answers can be compared whole.
  plane = await startControlPlane({ name: "local" });
  live = ["--kubeconfig", plane.kubeconfigPath];
});
afterAll(() => plane.stop());

async function loadForThisTest(objects: readonly object[]) {
  const loaded = await load(plane, objects);
  onTestFinished(() => unload(plane, loaded));
}

/** Only a live cluster's hints can name a context, and only it is asked for logs. */
function comparable(answer: Loose, ...ignored: string[]) {
  const text = JSON.stringify(answer, (key, value) => (key === "logNote" || ignored.includes(key) ? undefined : value));
  return JSON.parse(text.replaceAll("--context local ", ""));
}

const samples = [
  "dynamo/worker-image-pull",
  "core/statefulset-rollout-out-of-memory",
  "cross/driver-crash-blocks-mnnvl-graph",
  "gpu-operator/gpucluster-exporter-crashloop",
  "grove/dra-plugin-down-on-node",
  "kueue-lws/quota-exhausted",
  "nodes/health-ecc-error-under-crashing-worker",
  "older-releases/dra-25.8-idle-domain-has-no-status",
  "pods/missing-image",
  "recorded/size-change-undone-still-down",
  "releases/argocd-healthy-while-ray-upgrade-cannot-pull",
  "serving/isvc-knative-new-revision-timed-out",
  "serving/llmisvc-route-not-allowed",
  "serving/nim-cache-claim-cannot-be-provisioned",
  "serving/ray-head-refused-status-frozen",
  "serving/route-names-pool-in-old-group",
];

// No kubelet serves logs here.
it("has a sample of each folder", () => {
  const folders = readdirSync(casesFolder, { withFileTypes: true }).filter(
    (entry) => entry.isDirectory() && entry.name !== "logs",
  );
  expect(new Set(samples.map((name) => name.split("/")[0]))).toEqual(new Set(folders.map(({ name }) => name)));
});

it.each(samples)("%s", async (name) => {
  const { target, namespace, rootCause } = expectationOf(name);
  const objects = objectsOf(name);
  // Nothing here converts Dynamo's kinds, so the old version comes first and then makes way.
  if (objects.some(({ apiVersion, kind }) => kind.startsWith("Dynamo") && apiVersion.endsWith("v1alpha1"))) {
    const makeWay = () => removeCrds(plane, ["DynamoGraphDeployment", "DynamoComponentDeployment"]);
    await makeWay();
    onTestFinished(makeWay);
  }
  await loadForThisTest(objects);
  const explain = ["explain", target, ...(namespace ? ["-n", namespace] : [])];
  const dump = await muster(["dump", ...live]);
  expect(dump).toMatchObject({ code: 0, stderr: "" });

  const [fromFile, fromCluster, fromDump] = await Promise.all([
    musterJson([...explain, "-f", join(casesFolder, `${name}.yaml`)]),
    musterJson([...explain, ...live]),
    musterJson([...explain, "-f", "-"], { stdin: dump.stdout }),
  ]);
  expect(fromCluster.rootCauses.map(({ ref }: Loose) => `${ref.kind}/${ref.name}`)).toContainEqual(
    expect.toBeOneOf(rootCause!),
  );
  // The server sets generations, and the creation times from which some states date.
  const set = ["since", "at", "generation"];
  expect(comparable(fromCluster, ...set)).toEqual(comparable(fromFile, ...set));
  // A dump holds no pod templates, so it cannot say what changed in them.
  const compared = fromCluster.rollouts ? ["differences", "note", "undo"] : [];
  // Nor who applied them, so no command is known to last.
  for (const { undo } of fromDump.rollouts ?? []) expect(undo).toMatch(/^Undo that change to \S+$/);
  expect(comparable(fromDump, ...compared)).toEqual(comparable(fromCluster, ...compared));
});

it("does not let `wait` pass on an edit that no operator has applied", async () => {
  await loadForThisTest(objectsOf("gpu-operator/gpucluster-all-ready-dcgm-off"));
  const wait = (timeout: string) => muster(["wait", "gpucluster/gpu-cluster", "--timeout", timeout, ...live]);
  const edit = (version: string) =>
    plane.kubectl([
      "patch",
      "gpucluster/gpu-cluster",
      "--type=merge",
      "-p",
      JSON.stringify({ spec: { draDriver: { version } } }),
    ]);

  await edit("v9");
  expect((await wait("5s")).code).not.toBe(0);
  expect(await musterJson(["explain", "gpucluster/gpu-cluster", ...live])).toMatchObject({
    reason: "SpecNotApplied",
    drift: true,
  });
  await edit("v0.5.0");
  expect(await wait("60s")).toMatchObject({ code: 0 });
});

describe("serving stacks, which version 0.1.0 had no rules for", () => {
  const gists = ({ items }: Loose) => items.map(({ ref, state }: Loose) => `${ref.kind}/${ref.name} ${state}`);

  it("stay in sync under that version's role, with one line on what it lacks", async () => {
    await loadForThisTest(objectsOf("serving/isvc-healthy-with-transformer"));
    await plane.kubectl(["apply", "-f", join(import.meta.dirname, "samples/0.1.0/role.yaml")]);
    const old = ["--kubeconfig", await writeKubeconfig([{ ...plane, token: plane.users.bob }])];

    const { code, stdout, stderr } = await muster(["status", "--check", ...old]);
    expect(code).toBe(0);
    expect(stdout).toMatch(/InferenceService\/sentiment +✓ ready +2\/2/);
    expect(stderr.trim().split("\n")).toEqual([expect.stringMatching(/Muster may not read .* muster rbac/)]);
    expect(await musterJson(["status", ...old])).toMatchObject({ unsynced: [] });
  });

  it("can be named as before, and a Service follows its pods with no EndpointSlice read", async () => {
    await loadForThisTest(objectsOf("serving/route-names-pool-in-old-group"));
    const within = ["-n", "models", ...live];
    expect(gists(await musterJson(["status", "service", ...within]))).toEqual(["Service/vllm-8b-epp ready"]);
    expect(await muster(["wait", "gateway/inference-gateway", "--timeout", "60s", ...within])).toMatchObject({
      code: 0,
    });

    const epp = await plane.client.get({
      apiVersion: "v1",
      kind: "Pod",
      namespace: "models",
      name: "vllm-8b-epp-pwzq4kbx6z-q2hd7",
    });
    await plane.client.patchStatus(epp, { conditions: [{ type: "Ready", status: "False" }] });
    expect(await musterJson(["explain", "svc/vllm-8b-epp", ...within])).toMatchObject({
      reason: "NoReadyPods",
      rootCauses: [{ ref: { name: epp.metadata.name } }],
    });
    expect((await muster(["rbac"])).stdout).not.toContain("endpointslices");
  });
});

describe("muster dump", () => {
  it("holds nothing that could be secret", async () => {
    const container = {
      name: "main",
      image: "vllm:1",
      env: [{ name: "HF_TOKEN", value: "hush-env" }],
      command: ["serve", "--key=hush-command"],
      args: ["--token=hush-args"],
      readinessProbe: { httpGet: { port: 80, httpHeaders: [{ name: "Authorization", value: "hush-probe" }] } },
    };
    const annotations = { "kubectl.kubernetes.io/last-applied-configuration": "hush-applied", key: "hush-annotation" };
    const metadata = { name: "chat", namespace: "secrets", annotations };
    const labels = { app: "chat" };
    const spec = { containers: [container], initContainers: [{ name: "init", image: "i", env: container.env }] };
    const template = { metadata: { labels, annotations }, spec };
    const workloads = [
      { apiVersion: "v1", kind: "Pod", metadata, spec },
      ...["Deployment", "StatefulSet", "DaemonSet"].map((kind) => {
        return { apiVersion: "apps/v1", kind, metadata, spec: { selector: { matchLabels: labels }, template } };
      }),
      {
        apiVersion: "nvidia.com/v1beta1",
        kind: "DynamoGraphDeployment",
        metadata,
        spec: { env: container.env, components: [{ name: "Frontend", podTemplate: { spec } }] },
      },
      {
        apiVersion: "grove.io/v1alpha1",
        kind: "PodClique",
        metadata,
        spec: { roleName: "a", replicas: 1, podSpec: spec },
      },
    ];
    await loadForThisTest([
      ...workloads,
      { apiVersion: "v1", kind: "Secret", metadata, stringData: { token: "hush-secret" } },
      { apiVersion: "v1", kind: "ConfigMap", metadata, data: { token: "hush-config" } },
    ]);

    const dump = await musterJson(["dump", ...live]);
    const dumped = dump.items.filter((item: Loose) => item.metadata.namespace === "secrets");
    expect(dumped.map(({ kind }: Loose) => kind).sort()).toEqual(workloads.map(({ kind }) => kind).sort());
    expect(JSON.stringify(dump)).not.toMatch(new RegExp(`hush|HF_TOKEN|${plane.token}`));
  });

  it("records what it listed, so that a missing child is blamed and a forbidden one is not", async () => {
    const { objects, group } = await loadGraph(plane, "serving");
    onTestFinished(() => unload(plane, objects));
    await unload(plane, [group]);
    const explain = ({ stdout }: { stdout: string }) =>
      musterJson(["explain", `dgd/${graphName}`, "-f", "-"], { stdin: stdout });

    expect(await explain(await muster(["dump", ...live]))).toMatchObject({
      rootCauses: [{ reason: "NotFound", ref: { name: group.metadata.name } }],
    });

    const resources = "--resource=dynamographdeployments.nvidia.com,podcliquesets.grove.io,podcliques.grove.io,pods";
    await plane.kubectl(["create", "clusterrole", "graphs", "--verb=list,watch", resources]);
    await plane.kubectl(["create", "clusterrolebinding", "graphs", "--clusterrole=graphs", "--user=alice"]);
    const partial = await muster([
      "dump",
      "--kubeconfig",
      await writeKubeconfig([{ ...plane, token: plane.users.alice }]),
    ]);
    expect(partial).toMatchObject({ code: 0, stderr: expect.stringContaining("lacks podcliquescalinggroups") });
    expect(await explain(partial)).toMatchObject({ state: "unknown", message: expect.stringContaining("forbidden") });
  });
});
