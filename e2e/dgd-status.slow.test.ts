import { installCrds, load, removeCrds, startControlPlane } from "@muster/testing";
import type { ApiObject, ControlPlane } from "@muster/testing";
import { afterAll, afterEach, beforeAll, expect, it } from "vitest";
import { objectsOf } from "../packages/readiness/test/cases.js";
import { grant, operate, writesBy } from "./support/managing.js";
import type { Operator } from "./support/muster.js";

// In both, every child is ready and the graph's status says otherwise.
const staleAlpha = "dynamo/rollout-finished-status-stale";
const staleBeta = "dynamo/multinode-long-name-status-stale";
const kinds = ["DynamoGraphDeployment"] as const;

let plane: ControlPlane;
let flags: string[];
let operator: Operator | undefined;

beforeAll(async () => {
  plane = await startControlPlane({ audit: true });
  flags = [...(await grant(plane, "alice", ["dgd-status"])), "--manage", "dgd-status"];
});

afterEach(async () => {
  await operator?.stop();
  await removeCrds(plane, kinds);
});

afterAll(() => plane.stop());

async function loadStale(name: string, namespace: string) {
  const objects = await load(plane, objectsOf(name), { namespace });
  const first = (kind: string) => objects.find((object) => object.kind === kind)!;
  return { graph: first("DynamoGraphDeployment"), frontend: first("PodClique") };
}

const statusOf = async (graph: ApiObject) => (await plane.client.get(graph)).status;
const becomes = (graph: ApiObject, state: string) => expect.poll(async () => (await statusOf(graph)).state).toBe(state);

/** Breaks another graph and waits for Muster to say so. By then it has seen whatever came before. */
async function expectWrites(times: number, { metadata }: ApiObject, marker: Awaited<ReturnType<typeof loadStale>>) {
  await becomes(marker.graph, "successful");
  await plane.client.patchStatus(marker.frontend, { readyReplicas: 0 });
  await expect.poll(() => writesBy(plane, "alice", marker.graph.metadata.namespace)).toHaveLength(2);
  const write = `patch dynamographdeployments/status ${metadata.namespace}/${metadata.name} 200`;
  expect(await writesBy(plane, "alice", metadata.namespace)).toEqual(Array(times).fill(write));
}

it("mends a stale v1beta1 status with one write, and keeps what it does not compute", async () => {
  const { graph } = await loadStale(staleBeta, "beta");
  const marker = await loadStale(staleBeta, "beta-marker");
  const failed = await loadStale(staleBeta, "beta-failed");
  const topology = { ...graph.status.conditions[0], type: "TopologyLevelsAvailable", status: "True" };
  const restart = { observedID: "1", phase: "Completed" };
  await plane.client.patchStatus(graph, { restart, conditions: [topology, ...graph.status.conditions] });
  await plane.client.patchStatus(failed.graph, { state: "failed" });

  operator = await operate(plane, flags);
  await becomes(graph, "successful");

  const status = await statusOf(graph);
  expect(status).toMatchObject({
    observedGeneration: graph.status.observedGeneration,
    restart,
    conditions: [topology, { type: "Ready", status: "True", reason: "all_resources_are_ready" }],
  });
  expect(Date.now() - Date.parse(status.conditions[1].lastTransitionTime)).toBeLessThan(120_000);
  expect(status.components.DecodeWorker).toEqual({
    componentKind: "PodCliqueScalingGroup",
    componentNames: ["reasoner-lar-1632-0-decodeworker"],
    replicas: 2,
    updatedReplicas: 2,
    availableReplicas: 2,
    scheduledReplicas: 2,
    runtimeNamespace: "beta-reasoner-large-disagg",
  });

  // As a Dynamo release with other wording would on its next pass.
  await plane.client.patchStatus(graph, { conditions: [topology, { ...status.conditions[1], message: "Fine" }] });
  await expectWrites(1, graph, marker);
  expect(await writesBy(plane, "alice", "beta-failed")).toEqual([]);
});

it("mends a stale v1alpha1 status with one write, while Dynamo's conversion webhook is down", async () => {
  await installCrds(plane, { kinds, dynamoOperatorDown: true });
  const { graph } = await loadStale(staleAlpha, "alpha");
  const marker = await loadStale(staleAlpha, "alpha-marker");

  operator = await operate(plane, flags);
  await becomes(graph, "successful");

  expect((await statusOf(graph)).services.VllmDecodeWorker).toMatchObject({
    componentName: "chat-disagg-0-vllmdecodeworker",
    updatedReplicas: 2,
  });
  await expectWrites(1, graph, marker);
});

it("does not loop on an older CRD that prunes fields", async () => {
  const anything = { type: "object", "x-kubernetes-preserve-unknown-fields": true };
  const [text, count] = [{ type: "string" }, { type: "integer" }];
  const entry = {
    componentKind: text,
    componentName: text,
    replicas: count,
    updatedReplicas: count,
    readyReplicas: count,
  };
  const status = {
    state: text,
    observedGeneration: count,
    conditions: { type: "array", items: anything },
    services: { type: "object", additionalProperties: { type: "object", properties: entry } },
  };
  const openAPIV3Schema = {
    type: "object",
    properties: { spec: anything, status: { type: "object", properties: status } },
  };
  await plane.client.create({
    apiVersion: "apiextensions.k8s.io/v1",
    kind: "CustomResourceDefinition",
    metadata: { name: "dynamographdeployments.nvidia.com" },
    spec: {
      group: "nvidia.com",
      scope: "Namespaced",
      names: { kind: "DynamoGraphDeployment", plural: "dynamographdeployments" },
      versions: [
        { name: "v1alpha1", served: true, storage: true, schema: { openAPIV3Schema }, subresources: { status: {} } },
      ],
    },
  });
  const { graph, frontend } = await loadStale(staleAlpha, "pruned");
  const marker = await loadStale(staleAlpha, "pruned-marker");

  operator = await operate(plane, flags);
  await becomes(graph, "successful");
  await plane.client.patchStatus(frontend, { readyReplicas: 0 });
  await becomes(graph, "pending");

  expect(Object.keys((await statusOf(graph)).services.Frontend).sort()).toEqual(Object.keys(entry).sort());
  await expectWrites(2, graph, marker);
  expect(await operator.client.plan({ namespace: "pruned" })).toMatchObject({ changes: [], notes: [] });
});
