import { describe, expect, it } from "vitest";
import { blamed, judged, merge, node, object, under } from "../../../test/build.js";
import { clusterPolicy, daemonSet, gpuCluster, names, nvidiaDriver, setsOf } from "../../../test/gpu-operator.js";

const running = (...images: string[]) => ({
  spec: { template: { spec: { containers: images.map((image) => ({ name: "main", image })) } } },
});
const named = (image: string, version: string, repository = "nvcr.io/nvidia") => ({ repository, image, version });
const operator = (replicas: number, available = replicas) =>
  object("apps/v1", "Deployment", "gpu-operator", {
    metadata: { namespace: "gpu-operator" },
    spec: { replicas },
    status: { observedGeneration: 1, replicas, updatedReplicas: replicas, availableReplicas: available },
  });

describe("a ClusterPolicy", () => {
  const sets = (patches = {}) =>
    setsOf(clusterPolicy(), { driver: {}, toolkit: {}, validator: {}, devicePlugin: {}, ...patches });
  const plugin = (spec: object, image: string) =>
    [clusterPolicy({ spec: { devicePlugin: spec } }), ...sets({ devicePlugin: running(image) })] as const;
  const edited = plugin(named("plugin", "v2"), "nvcr.io/nvidia/plugin:v1");

  it.each([
    [named("plugin", "v1"), "nvcr.io/nvidia/plugin:v1", true],
    [named("plugin", "v1"), "nvcr.io/nvidia/plugin:v1@sha256:ab", true],
    [named("plugin", "sha256:ab"), "nvcr.io/nvidia/plugin@sha256:ab", true],
    [{ image: "registry:5000/plugin@sha256:ab" }, "registry:5000/plugin@sha256:ab", true],
    [{}, "the-default:v1", true],
    [named("plugin", "v1"), "nvcr.io/nvidia/plugin:v1-ubi9", false],
    [named("plugin", "v1", "mirror"), "nvcr.io/nvidia/plugin:v1", false],
    [named("plugin", "sha256:cd"), "nvcr.io/nvidia/plugin@sha256:ab", false],
    [{ image: "registry:5000/plugin@sha256:cd" }, "registry:5000/plugin@sha256:ab", false],
    [{ image: "plugin:v1@sha256:cd" }, "plugin:v1@sha256:ab", false],
    [{ version: "v1" }, "nvcr.io/nvidia/plugin:v1", false],
  ])("that names %j beside %s is ready: %s", (spec, image, ready) => {
    expect(judged(...plugin(spec, image))).toMatchObject({ ready, drift: !ready });
  });

  it("says what differs, and is the cause while the operator runs", () => {
    const got = judged(...edited, operator(1));
    expect(got).toMatchObject({
      state: "progressing",
      reason: "SpecNotApplied",
      message: `spec not yet applied: DaemonSet/${names.devicePlugin} has image nvcr.io/nvidia/plugin:v1, not nvcr.io/nvidia/plugin:v2`,
    });
    expect(blamed(got)).toEqual(["ClusterPolicy/cluster-policy"]);
  });

  it("leads to an operator that is stopped or down", () => {
    expect(judged(...edited, operator(0))).toMatchObject({
      state: "failing",
      rootCauses: [{ reason: "ScaledToZero" }],
    });
    expect(blamed(judged(...edited, operator(1, 0)))).toEqual(["Deployment/gpu-operator"]);
  });

  it("minds no old image without GPU nodes, since the operator then updates nothing", () => {
    expect(judged(...edited, node("cpu-1")).ready).toBe(true);
  });

  it.each([{ toolkit: { enabled: false } }, { driver: { useNvidiaDriverCRD: true } }])(
    "waits for %j to remove a DaemonSet",
    (spec) => {
      expect(judged(clusterPolicy({ spec }), ...sets()).message).toContain("is disabled, but still exists");
    },
  );

  it.each([
    [undefined, ["state-sandbox-validation", "state-sandbox-device-plugin", "state-cc-manager"]],
    ["kubevirt", ["state-sandbox-validation", "state-sandbox-device-plugin"]],
    ["kata", ["state-sandbox-validation", "state-kata-device-plugin", "state-cc-manager"]],
  ])("with sandboxes in mode %s needs %j", (mode, states) => {
    const on = { enabled: true };
    const spec = {
      sandboxWorkloads: { ...on, mode },
      sandboxDevicePlugin: on,
      kataSandboxDevicePlugin: on,
      ccManager: on,
    };
    expect(judged(clusterPolicy({ spec }), ...sets()).message).toContain(`[${states.join(" ")}]`);
  });
});

it.each([
  [named("driver", "580.1"), true],
  [named("driver", "580"), false],
  [{ ...named("driver", "580.1"), gds: { enabled: true, ...named("nvidia-fs", "2") } }, false],
  [{ ...named("driver", "580.1"), gds: { enabled: false, ...named("nvidia-fs", "2") } }, true],
  [{ ...named("driver", "580.1"), manager: named("manager", "v2") }, false],
])("an NVIDIADriver that names %j is ready: %s", (spec, ready) => {
  const driver = nvidiaDriver("a", spec);
  const set = daemonSet("driver", under(driver), running("nvcr.io/nvidia/driver:580.1-ubuntu24.04"));
  expect(judged(driver, set).ready).toBe(ready);
});

describe("a GPUCluster", () => {
  const cluster = gpuCluster({ spec: { draDriver: named("dra", "v2") } });
  const sets = (image: string) => setsOf(cluster, { plugin: running(`nvcr.io/nvidia/${image}`), draValidator: {} });
  const controller = object("apps/v1", "Deployment", "nvidia-dra-driver-controller", under(cluster), {
    ...running("nvcr.io/nvidia/dra:v1"),
    status: { observedGeneration: 1, replicas: 1, updatedReplicas: 1, availableReplicas: 1 },
  });

  it("waits for its plugin and its controller to be updated", () => {
    const withDomains = merge(cluster, { spec: { draDriver: { computeDomains: {} } } });
    expect(judged(cluster, ...sets("dra:v2")).ready).toBe(true);
    expect(judged(cluster, ...sets("dra:v1")).reason).toBe("SpecNotApplied");
    expect(judged(withDomains, ...sets("dra:v2"), controller).message).toContain("controller has image");
  });

  it("waits for a disabled controller to go", () => {
    expect(judged(cluster, ...sets("dra:v2"), controller).message).toContain("controller is disabled");
  });

  it("does not blame an operator that is scaled to zero, for which Muster may stand in", () => {
    expect(blamed(judged(cluster, ...sets("dra:v1"), operator(0)))).toEqual(["GPUCluster/gpu-cluster"]);
  });
});
