import { afterAll, beforeAll, expect, it } from "vitest";
import { load, startControlPlane, unload } from "./index.js";
import type { ControlPlane } from "./index.js";

let plane: ControlPlane;
beforeAll(async () => {
  plane = await startControlPlane();
});
afterAll(() => plane.stop());

const setUid = "0d615e29-1724-4732-96f9-4a491972cdf8";
const containers = [{ name: "main", image: "x" }];
const dump = [
  {
    apiVersion: "v1",
    kind: "Event",
    metadata: { name: "warning", namespace: "dumped" },
    involvedObject: { kind: "Pod", name: "web-0", namespace: "dumped", uid: "the-pod" },
  },
  {
    apiVersion: "v1",
    kind: "Pod",
    metadata: {
      name: "web-0",
      namespace: "dumped",
      uid: "the-pod",
      deletionTimestamp: "2026-01-01T00:00:00Z",
      labels: { of: `set-${setUid}` },
      ownerReferences: [{ apiVersion: "apps/v1", kind: "StatefulSet", name: "web", uid: setUid }],
    },
    spec: { containers, priorityClassName: "not-dumped", priority: 7 },
    status: { phase: "Running" },
  },
  {
    apiVersion: "apps/v1",
    kind: "StatefulSet",
    metadata: { name: "web", namespace: "dumped", uid: setUid, generation: 3 },
    spec: {
      replicas: 1,
      selector: { matchLabels: { app: "web" } },
      template: { metadata: { labels: { app: "web" } }, spec: { containers } },
    },
    status: { replicas: 1, observedGeneration: 2 },
  },
];

it("keeps references, status, generations and deletions", async () => {
  const loaded = await load(plane, dump, { namespace: "moved" });
  const [event, pod, set] = await Promise.all(loaded.map((object) => plane.client.get(object)));

  expect(set).toMatchObject({
    metadata: { namespace: "moved", generation: 3 },
    spec: { replicas: 1 },
    status: { observedGeneration: 2 },
  });
  const { uid } = set!.metadata;
  expect(pod).toMatchObject({
    metadata: { deletionTimestamp: expect.any(String), labels: { of: `set-${uid}` }, ownerReferences: [{ uid }] },
    status: { phase: "Running" },
  });
  expect(event!.involvedObject).toMatchObject({ namespace: "moved", uid: pod!.metadata.uid });

  await unload(plane, loaded);
  expect(await Promise.all(loaded.map((object) => plane.client.find(object)))).toEqual(dump.map(() => undefined));
});
