import type { Loose } from "@muster/testing";
import { describe, expect, it } from "vitest";
import { allOn, everyField, goldenCases, gpuCluster, images } from "../../test/gpucluster.js";
import { parseGpuCluster, renderGpuCluster, renderStates, toYaml } from "../index.js";

const render = (spec: object, options = {}): Loose[] => renderGpuCluster(gpuCluster(spec), { images, ...options });
const workloads = (spec: object) => render({ ...allOn, ...spec }).filter(({ spec }) => spec?.template);
const plugin = (draDriver: object) => workloads({ draDriver })[0].spec.template.spec;

describe("renderGpuCluster", () => {
  it.each(Object.entries(goldenCases))("renders golden/%s.yaml", async (name, { spec, options }) => {
    const documents = renderGpuCluster(gpuCluster(spec), options).map(toYaml);
    await expect(documents.join("---\n")).toMatchFileSnapshot(`../../test/golden/${name}.yaml`);
  });

  it("gives every field of the spec an effect", () => {
    const leaves = (value: Loose, path: string[]): string[][] =>
      typeof value === "object" ? Object.keys(value).flatMap((key) => leaves(value[key], [...path, key])) : [path];
    const outcome = (spec: object) => {
      try {
        return JSON.stringify(render(spec, { serviceMonitors: true }));
      } catch (error) {
        return String(error);
      }
    };
    const idle = leaves(everyField, []).filter((path) => {
      const without = structuredClone(everyField);
      path.slice(0, -1).reduce((inner: Loose, key) => inner[key], without)[path.at(-1)!] = null;
      return outcome(without) === outcome(everyField);
    });
    expect(idle).toEqual([]);
  });

  it.each([
    [{ draDriver: {} }, ["kubelet-plugin", "validator"]],
    [{ draDriver: { computeDomains: null }, dcgm: {}, dcgmExporter: null }, ["kubelet-plugin", "validator"]],
    [{ draDriver: { computeDomains: {} } }, ["kubelet-plugin", "controller", "validator"]],
    [{ draDriver: {}, dcgmExporter: {} }, ["kubelet-plugin", "exporter", "validator"]],
    [{ draDriver: { computeDomains: { enabled: false } }, dcgmExporter: { enabled: false } }, ["plugin", "validator"]],
  ])("takes an empty block as a switch where the CRD does: %j", (spec, parts) => {
    const names = render(spec).flatMap(({ spec, metadata }) => (spec?.template ? [metadata.name] : []));
    expect(names).toEqual(parts.map((part) => expect.stringContaining(part)));
  });

  it("takes what the CRD and the Helm chart fill in as unset", () => {
    const filled = {
      ...allOn,
      draDriver: { computeDomains: { enabled: true, kubeletPlugin: { healthcheck: { enabled: true } } } },
      hostPaths: { kubeletRootDir: "/var/lib/kubelet", driverInstallDir: "" },
      daemonsets: { updateStrategy: "RollingUpdate", rollingUpdate: { maxUnavailable: "1" }, priorityClassName: "" },
    };
    expect(render(filled)).toEqual(render(allOn));
  });

  it.each([
    [{ updateStrategy: "OnDelete", rollingUpdate: { maxUnavailable: "3" } }, { type: "OnDelete" }],
    [{ rollingUpdate: { maxUnavailable: "3" } }, { type: "RollingUpdate", rollingUpdate: { maxUnavailable: 3 } }],
    [{ rollingUpdate: { maxUnavailable: "5%" } }, { type: "RollingUpdate", rollingUpdate: { maxUnavailable: "5%" } }],
  ])("updates all four DaemonSets as asked: %j", (daemonsets, strategy) => {
    const sets = workloads({ daemonsets }).filter(({ kind }) => kind === "DaemonSet");
    expect(sets.map(({ spec }) => spec.updateStrategy)).toEqual(Array(4).fill(strategy));
  });

  it("lets no label break a selector or hide an object's state", () => {
    const labels = { app: "x", "app.kubernetes.io/name": "x", "nvidia.com/gpu-operator.state": "x" };
    const rendered = workloads({ daemonsets: { labels } });
    expect(rendered).toHaveLength(5);
    for (const { metadata, spec } of rendered) {
      expect(spec.template.metadata.labels).toMatchObject(spec.selector.matchLabels);
      expect(metadata.labels.app).toBe("x");
      expect(metadata.labels["nvidia.com/gpu-operator.state"]).toMatch(/^state-/);
    }
  });

  it("keeps the last of a repeated variable, after those that it may refer to", () => {
    const env = [
      { name: "A", value: "1" },
      { name: "LOG_VERBOSITY", value: "$(NODE_NAME)" },
      { name: "A", value: "2" },
    ];
    const merged = plugin({ gpus: { kubeletPlugin: { env } } }).containers[0].env;
    expect(merged.slice(-2)).toEqual(env.slice(1));
    expect(new Set(merged.map(({ name }: Loose) => name)).size).toBe(merged.length);
  });

  it("prints the same whatever the order of a map's keys", () => {
    const printed = (labels: object) => toYaml(workloads({ daemonsets: { labels } }));
    expect(printed({ a: "1", b: "2" })).toBe(printed({ b: "2", a: "1" }));
  });

  it("names a pull secret once", () => {
    expect(plugin({ imagePullSecrets: ["a", "b", "a"] }).imagePullSecrets).toEqual([{ name: "a" }, { name: "b" }]);
  });

  it("gives the init container the largest resources of the running plugins, and invents no limit", () => {
    const gpus = {
      kubeletPlugin: { resources: { requests: { cpu: "900m", memory: "1G" }, limits: { memory: "1G" } } },
    };
    const kubeletPlugin = { resources: { requests: { cpu: "1", memory: "1Gi" } } };
    const resources = (enabled: boolean) =>
      plugin({ gpus, computeDomains: { enabled, kubeletPlugin } }).initContainers[0].resources;
    expect(resources(true)).toEqual({ requests: { cpu: "1", memory: "1Gi" }, limits: { memory: "1Gi" } });
    expect(resources(false)).toEqual(gpus.kubeletPlugin.resources);
  });

  it("makes the GPUCluster the owner only if it has a uid", () => {
    const owners = (metadata: object) =>
      new Set(
        renderGpuCluster(gpuCluster(allOn, metadata), { images }).map((o) => o.metadata.ownerReferences?.[0]?.uid),
      );
    expect(owners({ uid: "u" })).toEqual(new Set(["u"]));
    expect(owners({})).toEqual(new Set([undefined]));
  });

  it.each([
    [{ draDriver: null }, "spec.draDriver: is required"],
    [{ draDriver: { image: "a/b:1" } }, "spec.draDriver.image: must be letters"],
    [{ draDriver: { version: "v1" } }, "spec.draDriver: invalid image specification: repository, image and version"],
    [{ dcgm: { enabled: "true" } }, "spec.dcgm.enabled: must be true or false"],
    [{ dcgm: { args: "-v" } }, "spec.dcgm.args: must be a list"],
    [
      { dcgm: { env: [{ name: "A", value: 1 }] } },
      "spec.dcgm.env[0].value: must be a string, but reads as a number; put it in quotes",
    ],
    [{ dcgm: { resources: { limits: { cpu: "2 cores" } } } }, "spec.dcgm.resources.limits.cpu: must be a quantity"],
    [{ dcgm: { resources: { limits: { cpu: -1 } } } }, "spec.dcgm.resources.limits.cpu: must be a quantity"],
    [{ dcgm: { env: [{ name: "A", valueFrom: {} }] } }, "spec.dcgm.env[0].valueFrom: is not a field of a GPUCluster"],
    [{ dcgmExporter: { serviceMonitor: { interval: "15" } } }, "serviceMonitor.interval: must be a duration"],
    [{ daemonsets: { priorityClassName: true } }, "reads as the boolean true; put it in quotes"],
    [{ daemonsets: { priorityClassname: "a" } }, "spec.daemonsets.priorityClassname: is not a field"],
    [{ daemonsets: { updateStrategy: "Recreate" } }, "updateStrategy: must be RollingUpdate or OnDelete"],
    [{ daemonsets: { rollingUpdate: { maxUnavailable: "0" } } }, "rollingUpdate.maxUnavailable: must be a count"],
  ])("names the field in %j", (spec, message) => {
    expect(() => render({ draDriver: {}, ...spec })).toThrow(message);
  });

  it("refuses another name than the CRD admits", () => {
    expect(() => renderGpuCluster(gpuCluster(allOn, { name: "mine" }), { images })).toThrow(
      "metadata.name: must be gpu-cluster",
    );
  });
});

describe("renderStates", () => {
  it("renders the other states when one lacks its image, and asks for none for a disabled state", () => {
    const cluster = parseGpuCluster(gpuCluster({ draDriver: {}, dcgmExporter: {} }));
    const states = renderStates(cluster, { images: { ...images, dcgm: undefined, dcgmExporter: "" } });
    expect(states.map(({ operands, error }) => error?.message ?? operands.length)).toEqual([
      11,
      0,
      "empty image path provided through both CR and ENV DCGM_EXPORTER_IMAGE",
      3,
    ]);
  });
});
