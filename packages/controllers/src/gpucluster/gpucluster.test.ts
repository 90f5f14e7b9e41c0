import type { Kind } from "@muster/predicates";
import { renderGpuCluster } from "@muster/rendering";
import type { Loose } from "@muster/testing";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { ago, merge, object, under } from "../../../readiness/test/build.js";
import { allOn, everyField, gpuCluster as manifest, images } from "../../../rendering/test/gpucluster.js";
import { actions, carryOut, planFor, settle } from "../../test/simulate.js";
import type { World } from "../../test/simulate.js";
import { gpuCluster } from "./index.js";

const finalizer = "gpucluster.nvidia.com/dra-resourceclaim";
const plugin = "nvidia-dra-driver-kubelet-plugin";
const exporter = "nvidia-dcgm-exporter-dra";

const cluster = (spec: object = allOn): Loose => manifest(spec, { uid: "gc", generation: 1 });
const world = (gpucluster: object = {}, coverage?: World["coverage"]): World => ({
  settings: { gpucluster: merge({ images }, gpucluster) },
  coverage,
});
const plan = (objects: Loose[], within = world()) => planFor(gpuCluster, objects, within);
const settled = (objects: Loose[], within = world()): Loose[] => settle(gpuCluster, objects, within);
const due = (objects: Loose[], within = world()) => {
  const { changes, notes } = plan(objects, within);
  return actions({ changes: changes.filter(({ held }) => held === undefined), notes });
};
const clusterWide = (apiVersion: string, kind: string, name: string, ...patches: object[]) =>
  object(apiVersion, kind, name, { metadata: { namespace: null } }, ...patches);

const is = (kind: string, name?: string) => (one: Loose) =>
  one.kind === kind && (name ?? one.metadata.name) === one.metadata.name;
const edit = (objects: Loose[], which: (one: Loose) => boolean, patch: object) =>
  objects.map((one) => (which(one) ? merge(one, patch) : one));
const withSpec = (objects: Loose[], spec: object) =>
  objects.map((one) => (is("GPUCluster")(one) ? { ...one, spec } : one));
const operandsOf = (objects: Loose[]) => objects.filter(({ metadata }) => metadata.ownerReferences);
const titles = (objects: Loose[]) =>
  objects.map(({ kind, metadata }) => `${kind} ${metadata.namespace}/${metadata.name}`).sort();
const complaint = (objects: Loose[]) => objects.find(is("GPUCluster")).status.conditions[1];

function running(spec: object = allOn) {
  const set = { desiredNumberScheduled: 2, numberAvailable: 2, updatedNumberScheduled: 2 };
  const status = { observedGeneration: 1, updatedReplicas: 1, availableReplicas: 1, ...set };
  return settled(edit(settled([cluster(spec)]), (one) => one.spec?.template, { status }));
}

describe("operands", () => {
  it("come after the finalizer and the namespace, and workloads after what their pods need", () => {
    const rounds: string[][] = [];
    let objects = [cluster({ draDriver: {} })];
    for (; due(objects).length > 0; objects = carryOut(objects, plan(objects))) rounds.push(due(objects));

    expect(rounds[0]).toEqual(["update GPUCluster/gpu-cluster"]);
    expect(rounds[1]).toEqual(["create Namespace/gpu-operator", "update GPUCluster/gpu-cluster"]);
    expect(rounds[2]).toHaveLength(12);
    expect(rounds[3]).toEqual([`create DaemonSet/${plugin}`, "create DaemonSet/nvidia-dra-validator"]);
  });

  it("end up as rendered after any series of specs, and then nothing is planned", () => {
    const block = fc.constantFrom(undefined, {}, { enabled: true }, { enabled: false });
    const draDriver = fc.record({ computeDomains: block, featureGates: fc.record({ MPSSupport: fc.boolean() }) });
    const spec = fc.oneof(fc.record({ draDriver, dcgm: block, dcgmExporter: block }), fc.constant(everyField));
    const step = fc.tuple(spec, fc.constantFrom("gpu-operator", "nvidia"));
    fc.assert(
      fc.property(fc.array(step, { minLength: 2, maxLength: 3 }), (steps) => {
        let objects = [cluster()];
        for (const [spec, namespace] of steps) {
          const within = world({ operandNamespace: namespace });
          objects = settled(withSpec(objects, JSON.parse(JSON.stringify(spec))), within);
          expect(titles(operandsOf(objects))).toEqual(titles(renderGpuCluster(cluster(spec), { images, namespace })));
          expect(plan(objects, within)).toEqual({ changes: [], notes: [] });
        }
      }),
      { seed: 5, numRuns: 8 },
    );
  });

  it("move to another namespace only when the old pods are gone, the plugin's last", () => {
    const moved = world({ operandNamespace: "nvidia" });
    const workloads = (objects: Loose[]) => due(objects, moved).filter((line) => !/Namespace|GPUCluster/.test(line));
    const before = running({ draDriver: {} });
    expect(workloads(before)).toEqual(["delete DaemonSet/nvidia-dra-validator"]);
    expect(workloads(carryOut(before, plan(before, moved)))).toEqual([`delete DaemonSet/${plugin}`]);
  });

  it("are not pruned unless this GPUCluster controls them", () => {
    const labels = { "nvidia.com/gpu-operator.state": "state-dcgm" };
    const earlier = merge(cluster(), { metadata: { uid: "earlier" } });
    const strays = [
      object("v1", "Service", "unowned", { metadata: { labels } }),
      object("v1", "Service", "leftover", { metadata: { labels } }, under(earlier)),
      object("v1", "Service", "unlabelled", under(cluster())),
    ];
    expect(due([...running(), ...strays])).toEqual([]);
  });

  it("stay as they are while their state cannot be rendered, and the other states go on", () => {
    const broken = withSpec(running(), { ...allOn, dcgm: { enabled: true, version: "1" }, dcgmExporter: undefined });
    const after = settled(broken);
    expect(after.filter(is("DaemonSet")).map(({ metadata }) => metadata.name)).toEqual(
      expect.toSatisfy((names) => names.includes("nvidia-dcgm-dra") && !names.includes(exporter)),
    );
    expect(complaint(after).message).toBe(
      "Error syncing state state-dcgm: failed to create k8s objects from manifests: failed to construct state-dcgm image path: " +
        "invalid image specification: repository, image and version must all be set (repository=, image=, version=1)",
    );
  });

  it("leave a foreign object alone, and start no second driver beside it", () => {
    const helms = clusterWide("resource.k8s.io/v1", "DeviceClass", "gpu.nvidia.com");
    const after = settled([cluster(), helms], world({ adopt: true }));
    expect(after).toContainEqual(helms);
    expect(after.some(is("DaemonSet", plugin))).toBe(false);
    expect(complaint(after).message).toContain(
      "DeviceClass/gpu.nvidia.com exists and does not belong to this GPUCluster",
    );
  });

  it("are not touched while a kind is unreadable", () => {
    const blind = world({}, ({ kind }) => (kind === "Role" ? { state: "forbidden", message: "no" } : undefined));
    expect(plan(withSpec(running(), { draDriver: {} }), blind)).toMatchObject({
      changes: [],
      notes: [{ reason: "CannotSee" }],
    });
  });

  it("are made despite a field that only a newer CRD has", () => {
    const objects = settled([cluster({ draDriver: { novelty: true } })]);
    expect(operandsOf(objects)).toHaveLength(14);
    expect(plan(objects).notes).toEqual([
      { reason: "UnknownFields", message: expect.stringContaining("draDriver.novelty") },
    ]);
  });
});

describe("hand edits", () => {
  const steady = running(everyField);
  const pod = (one: Loose) => one.spec.template.spec;

  function after(kind: string, name: string, change: (one: Loose) => unknown) {
    const objects = structuredClone(steady);
    change(objects.find(is(kind, name)));
    return plan(objects).changes.map(({ summary }) => summary);
  }

  it.each<[string, string, string, (one: Loose) => unknown]>([
    ["containers.gpus.image", "DaemonSet", plugin, (one) => (pod(one).containers[0].image = "mine")],
    ["MASK_NVIDIA_DRIVER_PARAMS.value", "DaemonSet", plugin, (one) => (pod(one).containers[0].env[2].value = "true")],
    ["nodeSelector.off", "DaemonSet", plugin, (one) => (pod(one).nodeSelector.off = "true")],
    ["tolerations", "DaemonSet", exporter, (one) => pod(one).tolerations.push({ operator: "Exists" })],
    ["rules", "Role", exporter, (one) => (one.rules[0].resourceNames = ["one"])],
    ["ownerReferences", "Service", exporter, (one) => delete one.metadata.ownerReferences],
    ["replicas", "Deployment", "nvidia-dra-driver-controller", (one) => (one.spec.replicas = 0)],
  ])("are seen in %s", (field, kind, name, change) => {
    expect(after(kind, name, change)).toContainEqual(expect.stringContaining(`${field} was edited`));
  });

  it("do not include what others add beside Muster's fields", () => {
    const additions = (one: Loose) => {
      one.metadata.labels.team = "gpu";
      one.spec.template.metadata.annotations["kubectl.kubernetes.io/restartedAt"] = ago(1);
      pod(one).containers[0].env.unshift({ name: "INJECTED", value: "1" });
      pod(one).containers.unshift({ name: "sidecar" });
    };
    expect(after("DaemonSet", plugin, additions)).toEqual([]);
  });
});

describe("the platform", () => {
  const monitored = cluster({ draDriver: {}, dcgmExporter: { serviceMonitor: { enabled: true } } });
  const serving = (versions: Record<string, string>) =>
    world({}, ({ kind }: Kind) => (kind in versions ? { state: "synced", version: versions[kind] } : undefined));
  const openShift = (state: string) =>
    clusterWide("config.openshift.io/v1", "ClusterVersion", "version", { status: { history: [{ state }] } });

  it("decides the DRA version, and whether there is a ServiceMonitor", () => {
    const objects = settled([monitored], serving({ DeviceClass: "v1beta1", ServiceMonitor: "v1" }));
    expect(objects.find(is("ResourceClaimTemplate")).apiVersion).toBe("resource.k8s.io/v1beta1");
    expect(objects.some(is("ServiceMonitor"))).toBe(true);
    expect(settled([monitored]).some(is("ServiceMonitor"))).toBe(false);
  });

  it("is OpenShift once its ClusterVersion has completed", () => {
    expect(settled([cluster(), openShift("Completed")]).filter(is("SecurityContextConstraints"))).toHaveLength(4);
    expect(operandsOf(settled([cluster(), openShift("Partial")]))).toEqual([]);
  });

  it("gets nothing without DRA", () => {
    const objects = settled(
      [cluster()],
      world({}, ({ kind }) => (kind === "DeviceClass" ? { state: "unserved" } : undefined)),
    );
    expect(operandsOf(objects)).toEqual([]);
    expect(complaint(objects).message).toContain("the resource.k8s.io DeviceClass API is not served by the cluster");
  });
});

describe("status", () => {
  const waiting = (states: string) => `Waiting for operand pods to be ready; states not ready: [${states}]`;

  it("is the GPU Operator's", () => {
    const lastTransitionTime = expect.any(String);
    expect(running().find(is("GPUCluster")).status).toEqual({
      state: "ready",
      namespace: "gpu-operator",
      conditions: [
        {
          type: "Ready",
          status: "True",
          reason: "Reconciled",
          message: "All resources have been successfully reconciled",
          lastTransitionTime,
        },
        { type: "Error", status: "False", reason: "Ready", message: "", lastTransitionTime },
      ],
    });
  });

  it("lists the enabled states that are not ready, in order", () => {
    expect(complaint(settled([cluster({ draDriver: {}, dcgmExporter: {} })])).message).toBe(
      waiting("state-dra-driver state-dcgm-exporter state-dra-validation"),
    );
  });

  it("does not take the old counters of a workload that is about to change", () => {
    const changed = withSpec(running(), { ...allOn, dcgmExporter: { args: ["-v"] } });
    expect(plan(changed).changes.at(-1)?.summary).toBe(`status: ${waiting("state-dcgm-exporter")}`);
  });

  it("leaves out a disabled state, even while its deletion is held up", () => {
    const off = withSpec(running(), { ...allOn, dcgmExporter: { enabled: false } });
    expect(due(off)).not.toContain("update GPUCluster/gpu-cluster");
    const held = edit(off, is("DaemonSet", exporter), { metadata: { finalizers: ["example.com/hold"] } });
    const starting = edit(held, is("DaemonSet", plugin), { status: { numberAvailable: 0 } });
    expect(complaint(settled(held)).status).toBe("False");
    expect(complaint(settled(starting)).message).toBe(waiting("state-dra-driver"));
  });

  it("keeps a condition's time while its status stays, and keeps others' conditions", () => {
    const old = { status: "True", reason: "Old", message: "", lastTransitionTime: ago(60) };
    const conditions = [
      { type: "Audited", ...old },
      { type: "Error", ...old },
      { type: "Ready", ...old },
    ];
    const after = settled([{ ...cluster(), status: { conditions } }]).find(is("GPUCluster")).status.conditions;
    expect(after.map((one: Loose) => [one.type, one.lastTransitionTime === ago(60)])).toEqual([
      ["Ready", false],
      ["Error", true],
      ["Audited", true],
    ]);
  });

  it.each([
    [{ draDriver: { image: "a/b" } }, {}, "invalid spec: spec.draDriver.image"],
    [
      { draDriver: {} },
      { validator: "" },
      "failed to construct DRA driver spec: failed to construct DRA driver validator image path",
    ],
  ])("says what is wrong with %j", (spec, images, message) => {
    expect(complaint(settled([cluster(spec)], world({ images })))).toMatchObject({
      reason: "ReconcileFailed",
      message: expect.stringContaining(message),
    });
  });
});

describe("nodes", () => {
  const deploy = (...names: string[]) =>
    Object.fromEntries(names.map((name) => [`nvidia.com/gpu.deploy.${name}`, "true"]));
  const all = {
    "nvidia.com/gpu.present": "true",
    ...deploy("driver", "dra-driver", "dra-validator", "dcgm-dra", "dcgm-exporter-dra"),
  };
  const found = { "feature.node.kubernetes.io/pci-0302_10de.present": "true" };
  const kept = {
    "nvidia.com/gpu.deploy.dcgm-dra": "false",
    "nvidia.com/gpu.deploy.dra-driver": "paused-for-driver-upgrade",
  };
  const node = (labels: object) => clusterWide("v1", "Node", "n", { metadata: { labels } });

  it.each([
    ["a new GPU node", found, { ...found, ...all }],
    ["opt-outs and pauses", { ...found, ...kept, "nvidia.com/gpu.deploy.driver": "" }, { ...found, ...all, ...kept }],
    ["a ClusterPolicy's labels", { ...found, ...deploy("device-plugin", "dcgm") }, { ...found, ...all }],
    ["a node that lost its GPUs", { ...all, ...kept }, { "nvidia.com/gpu.present": "false" }],
    ["a node without GPUs", { zone: "a" }, { zone: "a" }],
  ])("%s", (_name, before, after) => {
    expect(settled([cluster({ draDriver: {} }), node(before)]).find(is("Node")).metadata.labels).toEqual(after);
  });

  it("are left alone without a GPUCluster, and while the GPU Operator runs", () => {
    expect(due([node(found)])).toEqual([]);
    expect(due([node(found), cluster(), object("apps/v1", "Deployment", "gpu-operator")])).toEqual([]);
  });

  it("are said to be unreadable when they are", () => {
    const blind = world({}, ({ kind }) => (kind === "Node" ? { state: "forbidden", message: "no" } : undefined));
    expect(plan(running(), blind).notes).toEqual([{ reason: "CannotSee", message: "cannot label nodes: no" }]);
  });

  it("are left alone beside a ClusterPolicy, as are the operands", () => {
    const policies = [
      clusterWide("nvidia.com/v1", "ClusterPolicy", "a", { metadata: { creationTimestamp: ago(1) } }),
      clusterWide("nvidia.com/v1", "ClusterPolicy", "oldest"),
    ];
    const objects = [...withSpec(running(), { draDriver: {} }), node(found), ...policies];
    expect(due(objects)).toEqual(["update GPUCluster/gpu-cluster"]);
    expect(complaint(settled(objects))).toMatchObject({
      reason: "PrerequisiteNotMet",
      message: expect.stringContaining('"oldest"'),
    });
  });
});

describe("beside the GPU Operator", () => {
  const theirs = [
    merge(cluster(), { metadata: { finalizers: [finalizer] } }),
    ...edit(renderGpuCluster(cluster(), { images }), is("DaemonSet"), {
      metadata: { annotations: { "nvidia.com/last-applied-hash": "1" } },
    }).map((one, at) => merge(one, { metadata: { uid: `u${at}` } })),
  ];
  const reasons = (objects: Loose[], within = world()) => plan(objects, within).notes.map(({ reason }) => reason);
  const adopting = world({ adopt: true });

  it("plans nothing for its operands unless told to adopt them, and warns of restarts either way", () => {
    const warning = [{ message: expect.stringContaining("restarts the pods") }];
    expect(plan(theirs)).toMatchObject({ changes: [], notes: warning });
    expect(plan(theirs, adopting).notes).toMatchObject(warning);
    expect(plan(settled(theirs, adopting))).toEqual({ changes: [], notes: [] });
  });

  const inPod = (spec: object) => ({ spec: { template: { spec } } });
  const [container] = operandsOf(theirs).find(is("DaemonSet", exporter)).spec.template.spec.containers;
  const more = inPod({ containers: [{ ...container, env: [...container.env, { name: "OLD", value: "1" }] }] });
  const twice = inPod({ containers: [{ ...container, env: [...container.env, container.env[0]] }] });

  it.each([
    [{}, {}, "its pod template has all that is wanted"],
    [{}, twice, `env.${container.env[0].name} is there twice`],
    [{}, inPod({ imagePullSecrets: [{ name: "a" }, { name: "a" }] }), "imagePullSecrets.a is there twice"],
    [{}, more, "env.OLD, which is not wanted"],
    [{ priorityClassName: "mine" }, {}, "its pods restart, since spec.priorityClassName differs"],
    [{ updateStrategy: "OnDelete" }, twice, "its pods must then be deleted"],
  ])("says what a takeover does to an operand's pods: %#", (daemonsets, patch, words) => {
    const objects = withSpec(edit(theirs, is("DaemonSet", exporter), patch), { ...allOn, daemonsets });
    const { changes } = plan(objects, adopting);
    expect(
      changes.find(({ target }) => target.kind.kind === "DaemonSet" && target.name === exporter)?.summary,
    ).toContain(words);
  });

  it.each([
    ["its Deployment", object("apps/v1", "Deployment", "gpu-operator")],
    ["a renamed one", object("apps/v1", "Deployment", "x", { metadata: { labels: { app: "gpu-operator" } } })],
    [
      "one that is scaling down",
      object("apps/v1", "Deployment", "gpu-operator", { spec: { replicas: 0 }, status: { replicas: 1 } }),
    ],
    [
      "its last pod",
      object("v1", "Pod", "x", { metadata: { labels: { app: "gpu-operator" } }, status: { phase: "Running" } }),
    ],
  ])("writes nothing while %s runs", (_name, operator) => {
    expect(plan([cluster(), operator])).toMatchObject({ changes: [], notes: [{ reason: "GPUOperatorRunning" }] });
    expect(due([...theirs, operator], adopting)).toEqual([]);
    expect(actions(plan([...theirs, operator], adopting))).toContain(`update DaemonSet/${plugin}`);
  });

  it("does not take its own operands for it, whatever labels they are given", () => {
    const labels = { app: "gpu-operator", "app.kubernetes.io/component": "gpu-operator" };
    const pod = object("v1", "Pod", `${plugin}-x7k2p`, { metadata: { labels }, status: { phase: "Running" } });
    const objects = settled([cluster({ ...allOn, daemonsets: { labels } }), pod]);
    expect(objects.filter(is("Deployment"))).toHaveLength(1);
    expect(reasons(objects)).toEqual([]);
  });

  it("is not held back by a stopped one, by an NVIDIADriver's DaemonSet or by a copy of its annotation", () => {
    const annotations = { "nvidia.com/last-applied-hash": "1" };
    const others = [
      object("apps/v1", "Deployment", "gpu-operator", { spec: { replicas: 0 } }),
      object("apps/v1", "DaemonSet", "nvidia-gpu-driver-ubuntu", { metadata: { annotations } }),
    ];
    const objects = settled([cluster({ draDriver: {}, daemonsets: { annotations } }), ...others]);
    expect(operandsOf(objects)).toHaveLength(14);
    expect(reasons(objects)).toEqual([]);
  });
});

describe("teardown", () => {
  const deleting = (...finalizers: string[]) =>
    edit(running(), is("GPUCluster"), { metadata: { deletionTimestamp: ago(1), finalizers } });

  it("deletes the claim consumers in the foreground, and lets go only when they are gone", () => {
    const objects = edit(deleting(finalizer), is("DaemonSet", exporter), {
      metadata: { finalizers: ["foregroundDeletion"] },
    });
    expect(plan(objects).changes.map(({ target, write }) => [target.name, write])).toEqual(
      ["nvidia-dcgm-dra", exporter, "nvidia-dra-validator"].map((name) => [
        name,
        expect.objectContaining({ propagation: "Foreground" }),
      ]),
    );
    const draining = settled(objects);
    expect(plan(draining).notes).toMatchObject([{ message: expect.stringMatching(`terminate: ${exporter}$`) }]);
    expect(due(draining.filter((one) => !is("DaemonSet", exporter)(one)))).toEqual(["delete GPUCluster/gpu-cluster"]);
  });

  it.each([["example.com/other"], [finalizer, "orphan"]])(
    "deletes nothing under the finalizers %s %s",
    (...finalizers) => {
      expect(due(deleting(...finalizers))).toEqual([]);
    },
  );
});
