import { afterAll, beforeAll, expect, it } from "vitest";
import { startControlPlane, startKubelet } from "../index.js";
import type { ControlPlane, Kubelet } from "../index.js";

let plane: ControlPlane;
let kubelet: Kubelet;
beforeAll(async () => {
  plane = await startControlPlane({ controllers: true });
  kubelet = await startKubelet(plane, { nodes: [{ name: "a" }, { name: "b" }] });
});
afterAll(async () => {
  await kubelet.stop().finally(() => plane.stop());
});

function workload(kind: string, name: string, spec: object = {}, podSpec: object = {}) {
  const template = {
    metadata: { labels: { app: name } },
    spec: { initContainers: [{ name: "init", image: "x" }], containers: [{ name: "main", image: "x" }], ...podSpec },
  };
  const selector = { matchLabels: { app: name } };
  return plane.client.create({
    apiVersion: "apps/v1",
    kind,
    metadata: { name },
    spec: { selector, template, ...spec },
  });
}

const podsOf = (app: string) => plane.client.list({ apiVersion: "v1", kind: "Pod" }, { labelSelector: `app=${app}` });

it("brings up the pods of real controllers, as the test decides", async () => {
  await kubelet.decide((pod) => (pod.spec.nodeName === "b" && pod.metadata.labels.app === "ds" ? "hold" : "ready"));
  const daemonSet = await workload("DaemonSet", "ds");
  const others = [
    await workload("Deployment", "d", { replicas: 2 }),
    await workload("StatefulSet", "s", { replicas: 2 }),
  ];
  for (const other of others)
    await expect.poll(() => plane.client.get(other)).toHaveProperty("status.readyReplicas", 2);
  await expect.poll(() => plane.client.get(daemonSet)).toHaveProperty("status.numberReady", 1);

  await kubelet.decide(() => "ready");
  await expect.poll(() => plane.client.get(daemonSet)).toHaveProperty("status.numberReady", 2);

  await kubelet.decide(() => "crash-loop");
  await expect.poll(() => plane.client.get(daemonSet)).toHaveProperty("status.numberReady", 0);
  expect(await podsOf("ds")).toHaveProperty("0.status.containerStatuses.0.state.waiting.reason", "CrashLoopBackOff");
  await kubelet.decide(() => "ready");
});

it("finishes deletions, unless told to hold them", async () => {
  const daemonSet = await workload("DaemonSet", "leaving");
  await expect.poll(() => plane.client.get(daemonSet)).toHaveProperty("status.numberReady", 2);

  await kubelet.holdDeletions((pod) => pod.spec.nodeName === "a");
  await plane.client.delete(daemonSet);
  await expect
    .poll(() => podsOf("leaving"))
    .toMatchObject([{ spec: { nodeName: "a" }, metadata: { deletionTimestamp: expect.any(String) } }]);

  await kubelet.holdDeletions(() => false);
  await expect.poll(() => podsOf("leaving")).toEqual([]);
});

it("publishes devices that the scheduler allocates to claims", async () => {
  const dra = (kind: string, spec: object) =>
    plane.client.create({ apiVersion: "resource.k8s.io/v1", kind, metadata: { name: "gpu" }, spec });
  await dra("DeviceClass", { selectors: [{ cel: { expression: 'device.attributes["gpu.test"].type == "gpu"' } }] });
  await dra("ResourceClaimTemplate", {
    spec: { devices: { requests: [{ name: "gpu", exactly: { deviceClassName: "gpu" } }] } },
  });
  await kubelet.publishDevices("b", "gpu.test", [{ name: "gpu-0", attributes: { type: "gpu" } }]);

  const claims = { resourceClaims: [{ name: "gpu", resourceClaimTemplateName: "gpu" }] };
  await workload("Deployment", "claimant", {}, claims);

  await expect
    .poll(() => podsOf("claimant"))
    .toMatchObject([{ spec: { nodeName: "b" }, status: { phase: "Running" } }]);
});
