// What the author of another operator does: the official client's objects, from a real API server, into the packages.
/* eslint-disable @typescript-eslint/no-unsafe-class-instance-assignment -- The client's calls take plain objects. */
import { AppsV1Api, CoreV1Api, KubeConfig } from "@kubernetes/client-node";
import { evaluate } from "@muster/readiness";
import { startControlPlane } from "@muster/testing";
import type { ControlPlane } from "@muster/testing";
import { afterAll, beforeAll, expect, it, onTestFinished } from "vitest";
import { watchPods } from "../packages/predicates/test/informer-example.js";

let plane: ControlPlane;
const config = new KubeConfig();
const namespace = "default";
const spec = { containers: [{ name: "main", image: "server" }] };
const pod = (name: string) => ({ apiVersion: "v1", kind: "Pod", metadata: { name, namespace } });

beforeAll(async () => {
  plane = await startControlPlane();
  config.loadFromClusterAndUser(
    { name: "test", server: plane.server, caData: btoa(plane.ca), skipTLSVerify: false },
    { name: "admin", token: plane.token },
  );
});
afterAll(() => plane.stop());

async function setReady(name: string, status: string) {
  const api = config.makeApiClient(CoreV1Api);
  const body = await api.readNamespacedPod({ namespace, name });
  const lastTransitionTime = new Date("2026-03-01T12:00:00Z");
  body.status = { phase: "Running", conditions: [{ type: "Ready", status, lastTransitionTime }] };
  await api.replaceNamespacedPodStatus({ namespace, name, body });
}

it("requeues only when a declared field changes", async () => {
  await plane.client.create({ ...pod("listed"), spec });
  await setReady("listed", "True");
  const requeued: string[] = [];
  const informer = await watchPods(config, (key, why) => requeued.push(`${key} ${why}`));
  informer.on("error", () => undefined);
  onTestFinished(() => informer.stop());

  // The list gave a class with dates and no kind. The watch now gives the same pod as plain JSON.
  await plane.client.mergePatch(pod("listed"), { metadata: { labels: { team: "a" } } });
  await setReady("listed", "False");
  await plane.client.create({ ...pod("watched"), spec });
  await config.makeApiClient(CoreV1Api).deleteNamespacedPod({ namespace, name: "listed" });

  await expect
    .poll(() => requeued)
    .toEqual([
      "default/listed metadata.uid",
      "default/listed status.conditions.Ready.status",
      "default/watched metadata.uid",
      "default/listed metadata.uid",
    ]);
});

it("judges lists, and their bare items, as it does the same objects in JSON", async () => {
  const [core, apps] = [config.makeApiClient(CoreV1Api), config.makeApiClient(AppsV1Api)];
  const labels = { app: "db" };
  const body = {
    metadata: { name: "db" },
    spec: { selector: { matchLabels: labels }, template: { metadata: { labels }, spec } },
  };
  const { metadata } = await apps.createNamespacedStatefulSet({ namespace, body });
  const status = { observedGeneration: 1, replicas: 1, updatedReplicas: 1 };
  await apps.replaceNamespacedStatefulSetStatus({ namespace, name: "db", body: { ...body, status } });
  const ownerReferences = [
    { apiVersion: "apps/v1", kind: "StatefulSet", name: "db", uid: metadata!.uid!, controller: true },
  ];
  await core.createNamespacedPod({ namespace, body: { metadata: { name: "db-0", labels, ownerReferences }, spec } });
  await setReady("db-0", "False");

  const lists = [await apps.listNamespacedStatefulSet({ namespace }), await core.listNamespacedPod({ namespace })];
  const json = [
    await plane.client.find({ apiVersion: "apps/v1", kind: "StatefulSet", metadata: { name: "db", namespace } }),
    await plane.client.find(pod("db-0")),
  ];
  const now = new Date();
  const expected = evaluate(json, now, { kind: "statefulsets" });

  expect(expected).toMatchObject([
    { ready: false, rootCauses: [{ ref: { apiVersion: "v1", kind: "Pod", name: "db-0" } }] },
  ]);
  expect(evaluate(lists, now, { kind: "statefulsets" })).toEqual(expected);
  expect(
    evaluate(
      lists.flatMap(({ items }): object[] => items),
      now,
      { kind: "statefulsets" },
    ),
  ).toEqual(expected);
});
