// What a gate waits for, from dumps. e2e/gate-specs.test.ts has a real API server.
import type { GateRequest } from "@muster/api/fleet";
import { readOnly } from "@muster/controllers/settings";
import { expect, it, onTestFinished } from "vitest";
import { now, object, under } from "../../readiness/test/build.js";
import { application } from "../../readiness/test/releases.js";
import { openFleet } from "./local.js";

async function compared(request: GateRequest, clusters: Record<string, readonly object[]>) {
  const specs = Object.entries(clusters).map(([name, objects]) => {
    const inputs = [{ type: "bytes", path: name, bytes: Buffer.from(JSON.stringify(objects)) }] as const;
    return { type: "dump", dump: { name, now, inputs }, policy: readOnly } as const;
  });
  const fleet = await openFleet(specs);
  onTestFinished(() => fleet.close());
  return (await fleet.compare(request)).items.map(
    ({ ref, outcome }) => `${ref.cluster} ${ref.kind}/${ref.name} ${outcome}`,
  );
}

const labelled = { metadata: { labels: { app: "chat" } } };
const router = object("apps/v1", "Deployment", "router", { spec: { replicas: 3 } });
const other = object("apps/v1", "Deployment", "other");

it("selects by label the topmost owner of any workload, but no hook or run of a CronJob, in each cluster", async () => {
  const nightly = object("batch/v1", "CronJob", "nightly", labelled);
  const east = [
    ...[router, other, nightly],
    object("apps/v1", "ReplicaSet", "router-1", labelled, under(router)),
    object("batch/v1", "Job", "migrate", labelled),
    object("batch/v1", "Job", "gate", labelled, { metadata: { annotations: { "helm.sh/hook": "post-upgrade" } } }),
    object("batch/v1", "Job", "nightly-1", labelled, under(nightly)),
    object("v1", "Pod", "cache", labelled),
    object("v1", "Pod", "test", labelled, { metadata: { annotations: { "helm.sh/hook": "test" } } }),
  ];
  expect(await compared({ objects: [{ labelSelector: "app=chat" }] }, { east, west: [other] })).toEqual([
    "east Deployment/router present",
    "east Job/migrate present",
    "east Pod/cache present",
    "west / absent",
  ]);
});

it("holds an object that is also named to its manifest", async () => {
  const request = { manifests: [{ ...router, spec: { replicas: 1 } }], objects: [{ kind: "deploy", name: "router" }] };
  expect(await compared(request, { east: [router] })).toEqual(["east Deployment/router differs"]);
});

it("leaves the replicas to an autoscaler that the manifests bring", async () => {
  const scaleTargetRef = { kind: "Deployment", name: "router" };
  const scaler = object("autoscaling/v2", "HorizontalPodAutoscaler", "router", { spec: { scaleTargetRef } });
  expect(await compared({ manifests: [{ ...router, spec: { replicas: 1 } }, scaler] }, { east: [router] })).toEqual([
    "east Deployment/router present",
    "east HorizontalPodAutoscaler/router passed-over",
  ]);
});

it("waits for a custom kind that has conditions or containers, and for any other only until it is there", async () => {
  const manifests = [
    object("example.com/v1", "Certificate", "a", { status: { conditions: [{ type: "Ready", status: "False" }] } }),
    object("example.com/v1", "Engine", "a", { spec: { containers: [{ name: "main" }] } }),
    object("example.com/v1", "Monitor", "a"),
  ];
  expect(await compared({ manifests }, { east: manifests, west: [other] })).toEqual([
    ...["east Certificate/a present", "east Engine/a present", "east Monitor/a passed-over"],
    ...["west Certificate/a absent", "west Engine/a absent", "west Monitor/a absent"],
  ]);
});

it("does not compare across versions, and never gives a cluster nothing to wait for", async () => {
  const engine = object("example.com/v1", "Engine", "a");
  const converted = { ...engine, apiVersion: "example.com/v2" };
  expect(await compared({ manifests: [engine] }, { east: [converted], west: [engine] })).toEqual([
    "east Engine/a unknown",
    "west / absent",
    "west Engine/a passed-over",
  ]);
});

it.each([
  [{ parameters: [{ name: "tag", value: "2" }] }, { parameters: [{ name: "tag", value: "1" }] }, "differs"],
  [{ valuesObject: { cache: false } }, {}, "differs"],
  [{}, { values: "tag: 1" }, "differs"],
  [
    { parameters: [{ name: "tag", value: "", forceString: false }], valueFiles: [] },
    { parameters: [{ name: "tag" }] },
    "present",
  ],
])("takes an Application with Helm's %j, which Argo CD compared with %j, as: %s", async (helm, old, outcome) => {
  const status = { sync: { comparedTo: { source: { helm: old } } } };
  const app = application("chat", [], { spec: { source: { helm } }, status });
  expect(await compared({ manifests: [app] }, { hub: [app] })).toEqual([`hub Application/chat ${outcome}`]);
});
