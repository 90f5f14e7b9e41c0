// Whether an object holds a manifest, after real release tools, defaults and a webhook have had their way with it.
import { once } from "node:events";
import { createServer } from "node:https";
import type { Server } from "node:https";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import { json } from "node:stream/consumers";
import { startControlPlane } from "@muster/testing";
import type { ControlPlane, Loose } from "@muster/testing";
import { afterAll, beforeAll, describe, expect, it, vi } from "vitest";
import { createNamespace } from "./support/managing.js";
import { killAfterTest, startMuster, startOperator } from "./support/muster.js";
import type { Operator } from "./support/muster.js";
import { helm, writeChart } from "./support/release.js";

let plane: ControlPlane;
let webhook: Server;
let operator: Operator;

const injected = [
  { op: "add", path: "/spec/template/spec/containers/0/env/0", value: { name: "INJECTED", value: "1" } },
  { op: "add", path: "/spec/template/spec/containers/0/securityContext", value: { runAsUser: 7 } },
  { op: "add", path: "/spec/template/spec/securityContext/fsGroup", value: 7 },
  { op: "add", path: "/spec/template/spec/containers/-", value: { name: "proxy", image: "proxy" } },
];

function crd(kind: string, versions: readonly string[]) {
  const plural = `${kind.toLowerCase()}s`;
  const free = { type: "object", "x-kubernetes-preserve-unknown-fields": true };
  const spec = { ...free, properties: { mode: { type: "string", default: "fast" } } };
  const schema = { openAPIV3Schema: { type: "object", properties: { spec, status: free } } };
  return {
    ...{ apiVersion: "apiextensions.k8s.io/v1", kind: "CustomResourceDefinition" },
    metadata: { name: `${plural}.example.com` },
    spec: {
      ...{ group: "example.com", scope: "Namespaced", names: { kind, plural } },
      versions: versions.map((name, at) => ({ name, served: true, storage: at === 0, schema })),
    },
  };
}

beforeAll(async () => {
  plane = await startControlPlane();
  webhook = createServer(await plane.issueCertificate("webhook"), (request, response) => {
    void json(request).then(({ apiVersion, kind, request: { uid } }: Loose) => {
      const answer = { uid, allowed: true, patchType: "JSONPatch", patch: btoa(JSON.stringify(injected)) };
      response
        .setHeader("content-type", "application/json")
        .end(JSON.stringify({ apiVersion, kind, response: answer }));
    });
  });
  await once(webhook.listen(0, "127.0.0.1"), "listening");
  await plane.client.create({
    ...{ apiVersion: "admissionregistration.k8s.io/v1", kind: "MutatingWebhookConfiguration" },
    metadata: { name: "inject" },
    webhooks: [
      {
        ...{ name: "inject.example.com", sideEffects: "None", admissionReviewVersions: ["v1"] },
        clientConfig: { url: `https://127.0.0.1:${(webhook.address() as AddressInfo).port}`, caBundle: btoa(plane.ca) },
        rules: [{ apiGroups: ["apps"], apiVersions: ["v1"], resources: ["deployments"], operations: ["CREATE"] }],
      },
    ],
  });
  await plane.client.create(crd("Engine", ["v1", "v1beta1"]));
  operator = await startOperator(["--kubeconfig", plane.kubeconfigPath, "--workers", "1"]);
  await vi.waitUntil(async () => (await operator.client.listStatuses({})).unsynced.length === 0, 60_000);
});

afterAll(async () => {
  webhook.close();
  await operator.kill();
  await plane.stop();
});

/** With all that the server fills in, drops or spells otherwise. */
function template(restartPolicy?: string) {
  const container = {
    ...{ name: "main", image: "model", args: ["--a", "--b"], tty: false },
    env: [
      { name: "A", value: "planted" },
      { name: "B", valueFrom: { fieldRef: { fieldPath: "metadata.name" } } },
    ],
    ports: [{ containerPort: 80 }],
    resources: { limits: { cpu: 0.5, memory: "1024Mi", "nvidia.com/gpu": 1 } },
    readinessProbe: { httpGet: { port: 80 }, initialDelaySeconds: 0 },
    livenessProbe: { grpc: { port: 81 } },
    volumeMounts: ["/a", "/b"].map((mountPath) => ({ name: "cache", mountPath, readOnly: false })),
  };
  const volumes = [
    { name: "cache", emptyDir: { sizeLimit: "0.5Gi" } },
    { name: "host", hostPath: { path: "/models" } },
    { name: "token", projected: { sources: [{ serviceAccountToken: { path: "token" } }] } },
  ];
  return {
    metadata: { labels: { app: "chat" }, annotations: {} },
    spec: {
      ...{ restartPolicy, volumes, serviceAccountName: "default", affinity: {}, imagePullSecrets: [] },
      ...{ nodeSelector: { zone: "a" }, tolerations: ["a", "b"].map((key) => ({ key, operator: "Exists" })) },
      containers: [container, { name: "sidecar", image: "sidecar:1" }],
    },
  };
}

function releaseIn(namespace: string): Loose[] {
  const of = (apiVersion: string, kind: string, spec: object) => ({
    apiVersion,
    kind,
    metadata: { name: "chat", namespace },
    spec,
  });
  const pods = { selector: { matchLabels: { app: "chat" } }, template: template() };
  const claim = { accessModes: ["ReadWriteOnce"], resources: { requests: { storage: "1024Mi" } } };
  const objects = [
    of("apps/v1", "Deployment", { ...pods, replicas: 2 }),
    of("apps/v1", "StatefulSet", { ...pods, volumeClaimTemplates: [{ metadata: { name: "data" }, spec: claim }] }),
    of("apps/v1", "DaemonSet", pods),
    of("batch/v1", "Job", { template: template("Never") }),
    of("v1", "Pod", template().spec),
    of("v1", "PersistentVolumeClaim", claim),
    of("example.com/v1beta1", "Engine", { size: 2, template: template() }),
  ];
  return JSON.parse(JSON.stringify(objects));
}

const documents = (objects: Loose[]) => objects.map((one) => JSON.stringify(one)).join("\n---\n");
const tools: Record<string, (objects: Loose[], namespace: string) => Promise<unknown>> = {
  "kubectl-apply": (objects) => plane.kubectl(["apply", "-f", "-"], documents(objects)),
  "server-side": (objects) => plane.kubectl(["apply", "--server-side", "-f", "-"], documents(objects)),
  create: (objects) => plane.kubectl(["create", "-f", "-"], documents(objects)),
  async helm(objects, namespace) {
    const chart = await writeChart(join(plane.directory, "chart"), documents(objects));
    await helm(plane, "upgrade", "--install", "chat", chart, "-n", namespace);
  },
};

async function compared(manifests: Loose[]) {
  const { items } = await operator.client.compare({ manifests });
  expect(items).toHaveLength(manifests.length);
  expect(JSON.stringify(items)).not.toContain("planted");
  return items.filter(({ outcome }) => outcome !== "present").map(({ ref, message }) => `${ref.kind} ${message}`);
}

const removals: [path: string, remove: (spec: Loose) => unknown][] = [
  ["containers[main].env[A] is left over", (spec) => spec.containers[0].env.shift()],
  ["containers[main].args differs", (spec) => spec.containers[0].args.pop()],
  ["containers[main].args is left over", (spec) => delete spec.containers[0].args],
  ["containers[main].readinessProbe is left over", (spec) => delete spec.containers[0].readinessProbe],
  [
    "containers[main].resources.limits.nvidia.com/gpu is left over",
    (spec) => delete spec.containers[0].resources.limits["nvidia.com/gpu"],
  ],
  ["containers[main].volumeMounts[cache] is left over", (spec) => spec.containers[0].volumeMounts.shift()],
  ["containers[sidecar] is left over", (spec) => spec.containers.pop()],
  ["nodeSelector is left over", (spec) => delete spec.nodeSelector],
  ["tolerations[0] is left over", (spec) => spec.tolerations.shift()],
];

describe.each(Object.entries(tools))("after %s", (namespace, apply) => {
  beforeAll(async () => {
    await createNamespace(plane, namespace);
    await plane.client.create({ apiVersion: "v1", kind: "ServiceAccount", metadata: { name: "default", namespace } });
    await apply(releaseIn(namespace), namespace);
  });
  const live = () => plane.client.get({ apiVersion: "apps/v1", kind: "Deployment", namespace, name: "chat" });

  it("sees no difference in defaults, a webhook's additions, a restart or an autoscaler's replicas", async () => {
    expect((await live()).spec.template.spec.containers).toHaveLength(3);
    await plane.kubectl(["-n", namespace, "rollout", "restart", "deploy/chat"]);
    const scale = `${await plane.client.pathOf(await live())}/scale?fieldManager=kube-controller-manager`;
    await plane.client.request("PATCH", scale, { body: { spec: { replicas: 5 } } });
    // The server publishes a new CRD's schema a moment later.
    await expect.poll(() => compared(releaseIn(namespace))).toEqual([]);
  });

  it("sees each thing that the next release removes", async () => {
    for (const [path, remove] of removals) {
      const next = releaseIn(namespace).filter(({ kind }) => ["Deployment", "Engine"].includes(kind));
      for (const { spec } of next) remove(spec.template.spec);
      expect(await compared(next)).toEqual(
        next.map(({ kind }) => `${kind} does not hold the manifest yet: spec.template.spec.${path}`),
      );
    }
  });

  it.skipIf(namespace === "create")("sees none once that is applied", async () => {
    const next = releaseIn(namespace).filter(({ kind }) => ["Deployment", "Engine"].includes(kind));
    for (const { spec } of next) for (const [, remove] of removals) remove(spec.template.spec);
    delete next[0].spec.replicas;
    await apply(next, namespace);
    expect(await compared(next)).toEqual([]);
  });
});

it("waits for a kind that is not installed, then for its object, and then for its Ready condition", async () => {
  const manifest = {
    apiVersion: "example.com/v1",
    kind: "Licence",
    metadata: { name: "a", namespace: "default" },
    spec: {},
  };
  const gate = startMuster(["wait", "--manifests", "-", "--server", operator.address], {
    stdin: JSON.stringify(manifest),
  });
  killAfterTest(gate);
  await expect.poll(gate.stdout).toContain("nor does the kind Licence.example.com");
  await plane.client.create(crd("Licence", ["v1"]));
  await plane.kubectl(["wait", "--for=condition=Established", "crd/licences.example.com"]);
  const withReady = (status: string) => ({ ...manifest, status: { conditions: [{ type: "Ready", status }] } });
  await plane.kubectl(["apply", "-f", "-"], JSON.stringify(withReady("False")));
  await expect.poll(gate.stdout).toContain("Ready=False");
  await plane.kubectl(["apply", "-f", "-"], JSON.stringify(withReady("True")));
  expect((await gate.ended).code).toBe(0);
});

it("says what to do about more manifests than a server takes", async () => {
  const [deployment] = releaseIn("create");
  deployment.metadata.annotations = { notes: "x".repeat(300_000) };
  const args = ["wait", "--manifests", "-", "--server", operator.address];
  const { code, stderr } = await startMuster(args, { stdin: JSON.stringify(deployment) }).ended;
  expect([code, stderr]).toEqual([2, expect.stringContaining("Gate the release in parts")]);
});

it("cannot compare in a version that is not served", async () => {
  const engine = { ...releaseIn("create").at(-1), apiVersion: "example.com/v2" };
  expect(await compared([engine])).toEqual(["Engine Muster could not read engines as example.com/v2"]);
});

it("passes over a kind of Kubernetes' that has no readiness, but not a misspelt workload", async () => {
  const [deployment] = releaseIn("create");
  expect(
    await compared([
      deployment,
      { ...deployment, kind: "Deploymnet" },
      { ...deployment, apiVersion: "v1", kind: "ServiceAccount" },
    ]),
  ).toEqual([
    "Deploymnet does not exist yet, and nor does the kind Deploymnet.apps",
    "ServiceAccount has no readiness",
  ]);
});
