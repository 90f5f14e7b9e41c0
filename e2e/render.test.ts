import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { installCrds, startControlPlane } from "@muster/testing";
import type { ControlPlane, Loose } from "@muster/testing";
import fc from "fast-check";
import { afterAll, beforeAll, describe, expect, it, onTestFinished } from "vitest";
import { parse, parseAllDocuments } from "yaml";
import { editsTo } from "../packages/controllers/src/gpucluster/edits.js";
import { allOn, everyField, goldenCases, gpuCluster } from "../packages/rendering/test/gpucluster.js";
import { awkwardText, retyped } from "../packages/rendering/test/text.js";
import { serveKinds } from "./support/gpu-kinds.js";
import { muster, musterJson } from "./support/muster.js";

/** As when the recordings were made. */
const env = {
  DRA_DRIVER_IMAGE: "registry.example/nvidia/dra-driver:v0.5.0",
  VALIDATOR_IMAGE: "registry.example/nvidia/gpu-operator:v26.7.0",
  DCGM_IMAGE: "registry.example/nvidia/dcgm:4.6.0",
  DCGM_EXPORTER_IMAGE: "registry.example/nvidia/dcgm-exporter:4.8.3",
};
const monitoring = ["--api-versions", "monitoring.coreos.com/v1"];

let plane: ControlPlane;

beforeAll(async () => {
  const apiServerFlags = { "runtime-config": "resource.k8s.io/v1beta1=true,resource.k8s.io/v1beta2=true" };
  plane = await startControlPlane({ apiServerFlags });
  await installCrds(plane, { kinds: ["GPUCluster"] });
  await serveKinds(plane, ["ServiceMonitor", "SecurityContextConstraints"]);
  for (const name of ["gpu-operator", "nvidia"]) {
    const labels = { "resource.kubernetes.io/admin-access": "true" };
    await plane.client.create({ apiVersion: "v1", kind: "Namespace", metadata: { name, labels } });
  }
});
afterAll(() => plane.stop());

const asInput = (input: unknown) => ({ env, stdin: typeof input === "string" ? input : JSON.stringify(input) });
const rendered = async (input: unknown, ...flags: string[]): Promise<Loose[]> =>
  (await musterJson(["render", "-f", "-", ...flags], asInput(input))).items;

async function printed(input: unknown, ...flags: string[]): Promise<string> {
  const { code, stdout, stderr } = await muster(["render", "-f", "-", ...flags], asInput(input));
  expect({ code, stderr }).toEqual({ code: 0, stderr: "" });
  return stdout;
}

/** What the API server would store. A server-side apply, since that is stricter than a create. */
async function asStored(object: Loose): Promise<Loose> {
  const path = `${await plane.client.pathOf(object)}?dryRun=All&fieldManager=test&fieldValidation=Strict`;
  const headers = { "content-type": "application/apply-patch+yaml" };
  return plane.client.request("PATCH", path, { body: object, headers });
}

describe.skipIf(!process.env.MUSTER_UPSTREAM)("the GPU Operator's recorded objects", () => {
  const folder = join(process.env.MUSTER_UPSTREAM ?? "", "gpu-operator/recorded");
  const flags: Record<string, string[]> = {
    minimal: [],
    "chart-default": [],
    "everything-on": monitoring,
    "dcgm-off": monitoring,
    "compute-domains-off": monitoring,
    customised: monitoring,
    "exporter-service": monitoring,
    "priority-class": monitoring,
    openshift: [...monitoring, "--api-versions", "security.openshift.io/v1"],
    "dra-v1beta1": ["--api-versions", "resource.k8s.io/v1beta1"],
  };

  /** The differences that docs/render.md lists, made to a recorded workload. */
  const differences: Record<string, (workload: Loose) => void> = {
    "priority-class": ({ spec }) => (spec.template.spec.priorityClassName = "gpu-infra"),
    customised({ kind, spec }) {
      if (kind === "DaemonSet") spec.updateStrategy = { type: "OnDelete" };
      spec.template.spec.securityContext = { runAsUser: 1000 };
      const [first] = spec.template.spec.containers;
      if (first.name === "gpus")
        first.env = first.env.filter((v: Loose) => v.name !== "LOG_VERBOSITY" || v.value === "6");
    },
  };

  /** The recordings leave out what the server allots. */
  const allotted =
    /^(status|resourceVersion|generation|creationTimestamp|managedFields|clusterIPs?|ipFamil.*|nodePort|deprecated\.daemonset.*)$/;

  function comparable(objects: Loose[]) {
    const entries = objects.map(({ metadata: { uid: _uid, ...metadata }, ...object }) => [
      `${object.kind}/${metadata.name}`,
      { ...object, metadata },
    ]);
    return JSON.parse(JSON.stringify(Object.fromEntries(entries)), (key, value) => {
      if (allotted.test(key) || key === "nvidia.com/last-applied-hash") return undefined;
      if (key === "annotations" && Object.keys(value).length === 0) return undefined;
      return /^<(text|script S\d)>$/.test(typeof value === "string" ? value : "") ? expect.stringMatching(/\S/) : value;
    });
  }

  it("are all compared", () => {
    expect(Object.keys(flags).sort()).toEqual(readdirSync(folder).filter((name) => !name.includes(".")));
  });

  it.each(Object.keys(flags))("match in %s", async (name) => {
    const read = (file: string) => readFileSync(join(folder, name, file), "utf8");
    const recorded = parseAllDocuments(read("objects.yaml")).flatMap((document) => {
      const value = document.toJS();
      return value.items ?? [value];
    });
    for (const object of recorded) if (object.spec?.template) differences[name]?.(object);

    const ours = await Promise.all((await rendered(read("input.yaml"), ...flags[name]!)).map(asStored));

    expect(comparable(ours)).toEqual(comparable(recorded));
  });
});

describe("a real API server", () => {
  it.each(Object.keys(goldenCases))("accepts golden/%s.yaml as it is", async (name) => {
    const golden = readFileSync(join(import.meta.dirname, `../packages/rendering/test/golden/${name}.yaml`), "utf8");
    const objects = golden.split("---\n").map((document) => parse(document));
    const stored = await Promise.all(objects.map(asStored));

    expect(stored).toMatchObject(objects);
    // Or the controller would take the server's defaults for hand edits.
    expect(objects.flatMap((object, at) => editsTo(object, stored[at]))).toEqual([]);
  });

  it("stores a GPUCluster that renders as the file does", async () => {
    const file = gpuCluster(everyField);
    const { metadata, ...stored } = await asStored(file);
    const withoutUid = { ...stored, metadata: { ...metadata, uid: undefined } };
    expect(await rendered(withoutUid, ...monitoring)).toEqual(await rendered(file, ...monitoring));
  });

  it("keeps quantities as Muster writes them, and finds them equal to the spec's", async () => {
    const quantity = fc
      .tuple(
        fc.nat(4096),
        fc.constantFrom("", ".5", ".25", ".001", ".0001"),
        fc.constantFrom(..." m u k M Ki Mi Gi e3 e-2".split(" ")),
      )
      .map((parts) => parts.join(""));
    const samples = fc.sample(quantity, { seed: 5, numRuns: 300 });
    const limits = Object.fromEntries(samples.map((amount, at) => [`kubernetes.io/r${at}`, amount]));
    const objects = await rendered(gpuCluster({ draDriver: {}, dcgm: { enabled: true, resources: { limits } } }));
    const dcgm = objects.find(({ kind, metadata }) => kind === "DaemonSet" && metadata.name === "nvidia-dcgm-dra");
    const [container] = dcgm.spec.template.spec.containers;
    const ours = container.resources.limits;

    // It refuses a request above its limit, so amounts that pass both ways round are equal.
    container.resources = { requests: limits, limits: ours };
    expect((await asStored(dcgm)).spec.template.spec.containers[0].resources.limits).toEqual(ours);
    container.resources = { requests: ours, limits };
    await asStored(dcgm);
  });
});

describe("through printed YAML and kubectl", () => {
  /** kubectl prints one JSON object after another. */
  async function throughKubectl(yaml: string, ...command: string[]): Promise<Loose[]> {
    const output = await plane.kubectl([...command, "-f", "-", "-o", "json"], yaml);
    return JSON.parse(`[${output.replaceAll("\n}\n{", "},{")}]`).flatMap((value: Loose) => value.items ?? [value]);
  }
  /** Reads the YAML and changes nothing, so it also takes text that the server would refuse in that field. */
  const read = (yaml: string) => throughKubectl(yaml, "patch", "--local", "--type=merge", "-p", "{}");

  it.each([
    [undefined, "system-node-critical"],
    ["gpu-stack", "gpu-stack"],
    ["on", "on"],
    ["null", "null"],
  ])("the priority class %s reaches each workload", async (priorityClassName, expected) => {
    const yaml = await printed(gpuCluster({ ...allOn, daemonsets: { priorityClassName } }));
    const workloads = (await throughKubectl(yaml, "create", "--dry-run=server")).filter(({ spec }) => spec?.template);

    expect(Object.fromEntries(workloads.map((w) => [w.metadata.name, w.spec.template.spec.priorityClassName]))).toEqual(
      {
        "nvidia-dra-driver-kubelet-plugin": expected,
        "nvidia-dra-driver-controller": expected,
        "nvidia-dcgm-dra": expected,
        "nvidia-dcgm-exporter-dra": expected,
        "nvidia-dra-validator": expected,
      },
    );
  });

  it("any text stays the same text, in any field", async () => {
    const named = awkwardText.filter((text) => text !== "");
    await fc.assert(
      fc.asyncProperty(named, fc.array(awkwardText, { minLength: 100, maxLength: 100 }), async (one, some) => {
        const texts = [...some, ...retyped];
        const map = Object.fromEntries(texts.map((text, at) => [text, texts.at(-at)]));
        const cluster = gpuCluster({
          ...allOn,
          dcgmExporter: {
            args: texts,
            imagePullSecrets: texts,
            config: { name: one },
            env: [{ name: one, value: one }],
          },
          daemonsets: {
            priorityClassName: one,
            labels: map,
            annotations: map,
            tolerations: [{ key: one, value: one }],
          },
        });
        const [json, yaml] = await Promise.all([rendered(cluster), printed(cluster)]);
        const objects = await read(yaml);

        expect(objects).toEqual(json);
        const templates = objects.flatMap(({ spec }) => spec?.template ?? []);
        expect(templates).toMatchObject(
          Array(5).fill({ metadata: { labels: map, annotations: map }, spec: { priorityClassName: one } }),
        );
      }),
      { seed: 5, numRuns: 5, endOnFailure: true },
    );
  });
});

describe("muster render", () => {
  const gpuPod = { containers: [{ name: "main", resources: { limits: { "nvidia.com/gpu": 4 } } }] };
  const podCliqueSet = {
    apiVersion: "grove.io/v1alpha1",
    kind: "PodCliqueSet",
    metadata: { name: "chat", annotations: { "grove.io/mnnvl-group": "nvl" } },
    spec: { replicas: 2, template: { cliques: [{ name: "worker", spec: { podSpec: gpuPod } }] } },
  };
  const leaderWorkerSet = {
    apiVersion: "leaderworkerset.x-k8s.io/v1",
    kind: "LeaderWorkerSet",
    metadata: { name: "embed", namespace: "own", labels: { "kueue.x-k8s.io/queue-name": "gpus" } },
    spec: { leaderWorkerTemplate: { size: 2, workerTemplate: { spec: { ...gpuPod, priorityClassName: "high" } } } },
  };

  it("renders sets, with the priority classes that are in the input", async () => {
    const high = { apiVersion: "scheduling.k8s.io/v1", kind: "PriorityClass", metadata: { name: "high" }, value: 70 };
    expect(await rendered([podCliqueSet, leaderWorkerSet, high], "-n", "serving")).toMatchObject([
      { kind: "Workload", metadata: { namespace: "own" }, spec: { queueName: "gpus", priority: 70 } },
      { kind: "ComputeDomain", metadata: { namespace: "serving", name: "chat-0-nvl" } },
      { kind: "ComputeDomain", metadata: { namespace: "serving", name: "chat-1-nvl" } },
    ]);
  });

  it("puts operands where -n says, or else where the status says", async () => {
    const stored = { ...gpuCluster(allOn), status: { namespace: "nvidia" } };
    const namespaces = (objects: Loose[]) => new Set(objects.flatMap(({ metadata }) => metadata.namespace ?? []));
    expect(namespaces(await rendered(stored))).toEqual(new Set(["nvidia"]));
    expect(namespaces(await rendered(stored, "-n", "gpus"))).toEqual(new Set(["gpus"]));
  });

  it("takes a cluster's settings from the configuration", async () => {
    const folder = mkdtempSync(join(tmpdir(), "muster-render-"));
    onTestFinished(() => rmSync(folder, { recursive: true }));
    const config = join(folder, "muster.yaml");
    const canary = { gpucluster: { operandNamespace: "gpus", images: { draDriver: "dra:next" } } };
    writeFileSync(
      config,
      JSON.stringify({ gpucluster: { images: { draDriver: "dra:stable" } }, clusters: { canary } }),
    );
    const plugin = async (...flags: string[]) => {
      const { metadata, spec } = (await rendered(gpuCluster(allOn), "--config", config, ...flags)).find(
        (o) => o.spec?.template,
      );
      return [metadata.namespace, spec.template.spec.containers[0].image];
    };

    expect(await plugin()).toEqual(["gpu-operator", "dra:stable"]);
    expect(await plugin("--cluster", "canary")).toEqual(["gpus", "dra:next"]);
  });

  const head = "apiVersion: nvidia.com/v1alpha1\nkind: GPUCluster\nmetadata: {name: gpu-cluster}\n";

  it.each([
    [`${head}spec: {draDriver: {}, daemonsets: {priorityClassName: on}}`, [], "priorityClassName: must be a string"],
    [{ ...podCliqueSet, spec: {} }, [], "PodCliqueSet/chat: spec.template"],
    [{ ...leaderWorkerSet, spec: {} }, [], "LeaderWorkerSet/embed: spec.leaderWorkerTemplate"],
    [{ apiVersion: "v1", kind: "Pod", metadata: { name: "a" } }, [], "nothing to render: found Pod"],
    [gpuCluster(allOn), ["-n", "a'b"], "must be the name of a namespace"],
    [gpuCluster(allOn), ["--api-versions", "resource.k8s.io/v2"], "one of v1, v1beta2, v1beta1"],
    [gpuCluster(allOn), ["--api-versions", "openshift"], "is not of the form"],
  ])("refuses bad input and prints nothing (%#)", async (input, flags, message) => {
    const outcome = await muster(["render", "-f", "-", ...flags], asInput(input));
    expect(outcome).toEqual({ code: 2, stdout: "", stderr: expect.stringContaining(message) });
  });

  it("says which variable would give a missing image", async () => {
    const stdin = JSON.stringify(gpuCluster({ draDriver: { image: "dra" } }));
    const { code, stderr } = await muster(["render", "-f", "-"], { stdin });
    expect({ code, stderr }).toEqual({ code: 2, stderr: expect.stringContaining("VALIDATOR_IMAGE: must be set") });
  });
});
