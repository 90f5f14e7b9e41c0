// One GPUCluster's life, in order, with the real controller manager and scheduler. Muster has only the documented rights.
import { execFile } from "node:child_process";
import { dirname } from "node:path";
import { promisify } from "node:util";
import { findBinary, hasRealOperators, startControlPlane, startKubelet } from "@muster/testing";
import type { ApiObject, ControlPlane, Fate, Kubelet, Loose, RealOperator } from "@muster/testing";
import { afterAll, beforeAll, describe, expect, it } from "vitest";
import { allOn, gpuCluster, images } from "../packages/rendering/test/gpucluster.js";
import { serveKinds } from "./support/gpu-kinds.js";
import { eventsOn, fromDocs, grant, operate, writesBy } from "./support/managing.js";
import { musterJson } from "./support/muster.js";
import type { Operator } from "./support/muster.js";
import { startRealGpuOperator } from "./support/real-gpu-operator.js";

const plugin = "nvidia-dra-driver-kubelet-plugin";
const controller = "nvidia-dra-driver-controller";
const dcgm = "nvidia-dcgm-dra";
const exporter = "nvidia-dcgm-exporter-dra";
const validator = "nvidia-dra-validator";

const gc = { apiVersion: "nvidia.com/v1alpha1", kind: "GPUCluster", name: "gpu-cluster" };
const set = (name: string) => ({ apiVersion: "apps/v1", kind: "DaemonSet", namespace, name });
const deployment = (name: string) => ({ ...set(name), kind: "Deployment" });

let namespace = "nvidia";
let plane: ControlPlane;
let kubelet: Kubelet;
let operator: Operator;
let asMuster: string[];

async function start(gpucluster: object = {}) {
  const config = {
    writesPerSecond: 100,
    clusters: { test: { gpucluster: { images, operandNamespace: namespace, ...gpucluster } } },
  };
  operator = await operate(plane, [...asMuster, "--manage", "gpucluster"], config);
}

beforeAll(async () => {
  plane = await startControlPlane({ controllers: true, audit: true, crds: { kinds: ["GPUCluster", "ClusterPolicy"] } });
  await serveKinds(plane, ["ServiceMonitor"]);
  const labels = { "feature.node.kubernetes.io/pci-10de.present": "true" };
  const devices = { "gpu.nvidia.com": [{ name: "gpu-0", attributes: { type: "gpu" } }] };
  kubelet = await startKubelet(plane, {
    nodes: [{ name: "gpu-1", labels, devices }, { name: "cpu-1" }],
    decide: () => "hold",
  });
  asMuster = await grant(plane, "alice", ["gpucluster"]);
  await start();
});
afterAll(async () => {
  await operator.stop();
  await kubelet.stop();
  await plane.stop();
});

const workloadOf = (pod: ApiObject) =>
  [plugin, controller, dcgm, exporter, validator].find((name) => pod.metadata.name.startsWith(name));
const pods = () => plane.client.list({ apiVersion: "v1", kind: "Pod", namespace });
const decide = (fates: Record<string, Fate>, others: Fate = "ready") =>
  kubelet.decide((pod) => fates[workloadOf(pod) ?? ""] ?? others);
const changeSpec = (spec: object) => plane.client.mergePatch(gc, { spec });
const podSpec = async (name: string) => (await plane.client.get(set(name))).spec.template.spec;
const plan = () => operator.client.plan({ controllers: ["gpucluster"] });

/** `ready`, or the message of the `Error` condition. */
async function status() {
  const { status } = await plane.client.get(gc);
  return status?.state === "ready" ? "ready" : status?.conditions[1].message;
}
const waiting = (states: string) => `Waiting for operand pods to be ready; states not ready: [${states}]`;
const becomes = (expected: string) => expect.poll(status).toBe(expected);
const settles = () => expect.poll(async () => (await plan()).changes).toEqual([]);

/** Stirs the GPUCluster and every operand, and gives what Muster wrote until it has seen the last of that. */
async function writesWhenStirred() {
  await settles();
  const before = (await writesBy(plane, "alice")).length;
  const stirred = String(before + Math.random());
  const kinds = "gc,ds,deploy,svc,sa,role,rolebinding,clusterrole,clusterrolebinding,deviceclass,resourceclaimtemplate";
  await plane.kubectl([
    "label",
    "-n",
    namespace,
    kinds,
    "-l",
    "nvidia.com/gpu-operator.state",
    "--overwrite",
    `stirred=${stirred}`,
  ]);
  await plane.client.mergePatch(gc, { metadata: { labels: { stirred } } });
  const labels = { "nvidia.com/gpu.deploy.driver": null };
  const node = await plane.client.mergePatch(
    { apiVersion: "v1", kind: "Node", name: "gpu-1" },
    { metadata: { labels } },
  );
  await expect
    .poll(async () => (await plane.client.get(node)).metadata.labels["nvidia.com/gpu.deploy.driver"])
    .toBe("true");
  await settles();
  return (await writesBy(plane, "alice")).slice(before).filter((write) => !write.startsWith("patch nodes"));
}

describe("a new GPUCluster", () => {
  it("gets its operands, which drop off the list one by one", async () => {
    await plane.client.create(gpuCluster({ ...allOn, dcgmExporter: { serviceMonitor: { enabled: true } } }));
    await expect.poll(async () => (await pods()).filter(({ spec }) => spec.nodeName).length).toBe(5);
    await becomes(waiting("state-dra-driver state-dcgm state-dcgm-exporter state-dra-validation"));

    await decide({ [plugin]: "ready", [controller]: "ready" }, "hold");
    await becomes(waiting("state-dcgm state-dcgm-exporter state-dra-validation"));
    await decide({ [dcgm]: "hold", [exporter]: "hold" });
    await becomes(waiting("state-dcgm state-dcgm-exporter"));
    await decide({ [exporter]: "hold" });
    await becomes(waiting("state-dcgm-exporter"));
    await decide({});
    await becomes("ready");

    expect(await plane.client.get(gc)).toMatchObject({ status: { namespace } });
    expect((await writesBy(plane, "alice")).filter((write) => !/ (20\d|409)$/.test(write))).toEqual([]);
  });

  it("causes no write while it is ready, also after a restart", async () => {
    const before = await writesBy(plane, "alice");
    await operator.stop();
    await start();
    await settles();
    expect(await writesBy(plane, "alice")).toEqual(before);
    expect(await writesWhenStirred()).toEqual([]);
  });

  it("names only a crash-looping exporter, explains it down to the pod, and writes nothing meanwhile", async () => {
    await decide({ [exporter]: "crash-loop" });
    await becomes(waiting("state-dcgm-exporter"));

    const pod = (await pods()).find((one) => workloadOf(one) === exporter)!;
    const { rootCauses, drift } = await musterJson(["explain", "gc/gpu-cluster", "--server", operator.address]);
    expect({ rootCauses, drift }).toMatchObject({
      drift: false,
      rootCauses: [{ ref: { kind: "Pod", name: pod.metadata.name }, reason: "CrashLoopBackOff" }],
    });
    expect(await writesWhenStirred()).toEqual([]);
  });

  it("follows the controller Deployment", async () => {
    await decide({ [controller]: "unready" });
    await becomes(waiting("state-dra-driver"));
    await decide({});
    await becomes("ready");
  });

  it("repairs hand edits, also those that an apply alone cannot, and keeps what others added", async () => {
    const service = { apiVersion: "v1", kind: "Service", namespace, name: exporter };
    const [before, ports] = [await podSpec(exporter), (await plane.client.get(service)).spec.ports];
    const edited = structuredClone(before);
    const [container] = edited.containers;
    container.image = "mine";
    container.livenessProbe = { tcpSocket: { port: 1 } };
    container.env[container.env.findIndex(({ name }: Loose) => name === "NODE_NAME")] = {
      name: "NODE_NAME",
      value: "x",
    };
    await plane.client.mergePatch(set(exporter), { spec: { template: { spec: edited } } });
    await plane.client.mergePatch(service, { spec: { ports: [{ ...ports[0], port: 80 }] } });
    const role = { apiVersion: "rbac.authorization.k8s.io/v1", kind: "Role", namespace, name: dcgm };
    await plane.client.delete(role);

    await expect.poll(() => podSpec(exporter)).toEqual(before);
    await expect.poll(async () => (await plane.client.get(service)).spec.ports).toEqual(ports);
    await expect.poll(() => plane.client.find(role)).toBeDefined();
    expect((await plane.client.get(service)).metadata.labels).toHaveProperty("stirred");
    await becomes("ready");
  });

  it("reports what the API server refuses, until the spec is mended", async () => {
    await changeSpec({ dcgmExporter: { service: { type: "Sideways" } } });
    const prefix =
      "Error syncing state state-dcgm-exporter: failed to create/update objects: failed to update resource: ";
    await expect.poll(status).toMatch(new RegExp(`^${prefix}.*spec.type`));
    await changeSpec({ dcgmExporter: { service: null } });
    await becomes("ready");
  });

  it("stands still beside a ClusterPolicy", async () => {
    const spec = Object.fromEntries(
      "daemonsets dcgm dcgmExporter devicePlugin driver gfd nodeStatusExporter operator toolkit"
        .split(" ")
        .map((key) => [key, {}]),
    );
    const policy = await plane.client.create({
      apiVersion: "nvidia.com/v1",
      kind: "ClusterPolicy",
      metadata: { name: "p" },
      spec,
    });
    await expect.poll(status).toContain('A ClusterPolicy CR "p" exists');
    await plane.client.delete(policy);
    await becomes("ready");
  });

  it("prunes compute domains and the ServiceMonitor when they are switched off", async () => {
    const kinds = "deploy,sa,role,rolebinding,clusterrole,clusterrolebinding,deviceclass,servicemonitor";
    const switchable = async () =>
      (await plane.kubectl(["get", "-n", namespace, kinds, "-l", "nvidia.com/gpu-operator.state", "-o", "name"]))
        .split("\n")
        .filter((name) => /controller|compute-domain|servicemonitor|^role.*kubeletplugin$/.test(name));
    expect(await switchable()).toHaveLength(14);

    await changeSpec({ draDriver: { computeDomains: { enabled: false } }, dcgmExporter: { serviceMonitor: null } });

    await expect.poll(switchable).toEqual([]);
    await expect.poll(async () => (await podSpec(plugin)).containers).toMatchObject([{ name: "gpus" }]);
    await becomes("ready");
  });

  it("leaves its operands to a successor when it is deleted with --cascade=orphan", async () => {
    const uids = async () => (await plane.client.list(set(plugin))).map(({ metadata }) => metadata.uid);
    const [{ spec }, before] = [await plane.client.get(gc), await uids()];
    await plane.client.delete(gc, { propagationPolicy: "Orphan" });
    await expect.poll(() => plane.client.find(gc)).toBeUndefined();

    await plane.client.create(gpuCluster(spec));
    await becomes("ready");
    expect(await uids()).toEqual(before);
  });

  it("moves to another namespace", async () => {
    await operator.stop();
    namespace = "gpus";
    await start();

    await expect.poll(async () => (await plane.client.get(gc)).status).toMatchObject({ namespace, state: "ready" });
    await expect.poll(() => plane.kubectl(["get", "-n", "nvidia", "pod,ds,svc,role", "-o", "name"])).toBe("");
    expect(await pods()).toHaveLength(4);
  });

  it("drains the claim consumers before the plugin goes", async () => {
    const cluster = await plane.client.get(gc);
    await kubelet.holdDeletions((pod) => workloadOf(pod) === exporter);
    await plane.client.delete(gc);

    const notes = async () => (await plan()).notes.map(({ message }) => message);
    await expect.poll(notes).toEqual([`Waiting for ResourceClaim-consuming DaemonSet(s) to terminate: ${exporter}`]);
    await expect.poll(() => eventsOn(plane, cluster)).toContain("Normal DrainingClaimConsumers");
    const staying = async () => (await pods()).filter(({ metadata }) => !metadata.deletionTimestamp).map(workloadOf);
    await expect.poll(staying).toEqual([plugin]);

    await kubelet.holdDeletions(() => false);
    await expect.poll(() => plane.client.find(gc)).toBeUndefined();
    await expect.poll(pods).toEqual([]);
    await expect
      .poll(() => plane.kubectl(["get", "-A", "clusterrole,deviceclass,sa", "-l", "nvidia.com/gpu-operator.state"]))
      .toBe("");
  });
});

describe("a GPUCluster of the GPU Operator's", () => {
  const scale = (replicas: number) => plane.client.mergePatch(deployment("gpu-operator"), { spec: { replicas } });
  const reasons = async () => (await plan()).notes.map(({ reason }) => reason);
  const isReal = hasRealOperators("gpu-operator");
  const env = {
    DRA_DRIVER_IMAGE: images.draDriver,
    DCGM_IMAGE: images.dcgm,
    DCGM_EXPORTER_IMAGE: images.dcgmExporter,
    VALIDATOR_IMAGE: images.validator,
  };
  let real: RealOperator | undefined;
  let writes: string[];
  let pluginUid: string;

  afterAll(() => real?.stop());

  /** Without the real one, creates what it would, as it would: whole objects, under its own field manager. */
  async function playOperator() {
    const labels = { app: "gpu-operator" };
    const template = { metadata: { labels }, spec: { containers: [{ name: "operator", image: images.validator }] } };
    const { name, ...type } = deployment("gpu-operator");
    await plane.client.create({
      apiVersion: type.apiVersion,
      kind: type.kind,
      metadata: { name, namespace },
      spec: { selector: { matchLabels: labels }, template },
    });
    await expect.poll(async () => (await operator.client.listStatuses({ kind: "Deployment" })).items).toHaveLength(1);
    writes = await writesBy(plane, "alice");

    const finalizers = ["gpucluster.nvidia.com/dra-resourceclaim"];
    const dcgmExporter = { env: [{ name: "DCGM_EXPORTER_LISTEN", value: ":9400" }] };
    const stdin = JSON.stringify(
      await plane.client.create(gpuCluster({ draDriver: { computeDomains: {} }, dcgmExporter }, { finalizers })),
    );
    if (isReal) {
      real = await startRealGpuOperator(plane, namespace, env);
      await becomes("ready");
      return real.stop();
    }
    for (const body of (await musterJson(["render", "-f", "-", "-n", namespace], { stdin, env })).items) {
      if (body.kind === "DaemonSet") body.metadata.annotations = { "nvidia.com/last-applied-hash": "1" };
      const variables = body.spec?.template?.spec.containers[0].env;
      if (body.metadata.name === plugin) variables.push({ name: "LOG_VERBOSITY", value: "6" });
      if (body.metadata.name === exporter) variables?.unshift(...dcgmExporter.env);
      const path = await plane.client.pathOf({ apiVersion: body.apiVersion, kind: body.kind, namespace });
      await plane.client.request("POST", `${path}?fieldManager=operator`, { body });
    }
  }

  it("is left alone without adopt, and with it while the GPU Operator runs", async () => {
    await playOperator();
    pluginUid = (await plane.client.get(set(plugin))).metadata.uid;
    await scale(0);
    await expect.poll(reasons).toEqual(["NotAdopted"]);

    await operator.stop();
    await scale(1);
    await start({ adopt: true });
    await expect.poll(reasons).toEqual(["GPUOperatorRunning", "Takeover"]);
    const { changes } = await plan();
    expect(changes.find(({ ref }) => ref.name === plugin)).toMatchObject({
      held: "the GPU Operator is running",
      diff: expect.not.stringContaining("managedFields"),
    });
    expect(await writesBy(plane, "alice")).toEqual(writes);
  });

  it("restarts at a takeover the pods that the plan names, and no others", async () => {
    const workloads = [deployment(controller), ...[plugin, exporter, validator].map(set)];
    const templates = () =>
      Promise.all(workloads.map(async (one) => JSON.stringify((await plane.client.get(one)).spec.template)));
    const [{ changes }, before] = [await plan(), await templates()];
    const announced = changes.filter(({ summary }) => summary.includes("its pods restart")).map(({ ref }) => ref.name);
    await scale(0);
    await expect.poll(reasons).toEqual([]);
    await settles();

    const after = await templates();
    const changed = workloads.filter((_, at) => before[at] !== after[at]).map(({ name }) => name);
    expect(announced.sort()).toEqual(changed.sort());
    expect([changed.includes(exporter), changed.includes(controller)]).toEqual([true, false]);
  });

  it("is taken over in place, so fully that what is switched off goes", async () => {
    await becomes("ready");
    await changeSpec({ draDriver: { computeDomains: null } });

    await expect.poll(async () => (await podSpec(plugin)).containers).toMatchObject([{ name: "gpus" }]);
    const { metadata, spec } = await plane.client.get(set(plugin));
    expect(metadata.uid).toBe(pluginUid);
    expect(spec.template.spec.containers[0].env.filter(({ name }: Loose) => name === "LOG_VERBOSITY")).toEqual([
      { name: "LOG_VERBOSITY", value: "4" },
    ]);
    await becomes("ready");
  });

  it("is handed back by starting the GPU Operator", async () => {
    await settles();
    await scale(1);
    await expect.poll(reasons).toEqual(["GPUOperatorRunning"]);
    writes = await writesBy(plane, "alice");

    await changeSpec({ dcgm: { enabled: true } });
    await expect.poll(async () => (await plan()).changes.map(({ ref }) => ref.name)).toContain("nvidia-dcgm-admin");
    if (isReal) {
      real = await startRealGpuOperator(plane, namespace, env);
      await expect.poll(async () => (await pods()).map(workloadOf)).toContain(dcgm);
      await becomes("ready");
      await real.stop();
    }
    expect(await writesBy(plane, "alice")).toEqual(writes);
  });

  it("keeps its operands and strands no finalizer when Muster is removed as the docs say", async () => {
    await operator.stop();
    const env = {
      PATH: `${dirname(await findBinary("kubectl"))}:${process.env.PATH}`,
      KUBECONFIG: plane.kubeconfigPath,
      HOME: plane.directory,
    };
    await promisify(execFile)("sh", ["-ec", fromDocs("gpucluster", "Handing back", "sh")], { env });

    expect((await plane.client.get(set(plugin))).metadata.deletionTimestamp).toBeUndefined();
    await plane.client.delete(gc);
    expect(await plane.client.find(gc)).toBeUndefined();
  });
});
