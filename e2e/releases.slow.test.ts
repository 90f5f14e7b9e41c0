// An Application on one real API server whose members are on another, each cluster run by a replica of its own.
import { startControlPlane, startRelay, writeKubeconfig } from "@muster/testing";
import type { ApiObject, ControlPlane, Relay } from "@muster/testing";
import { afterAll, beforeAll, expect, it, vi } from "vitest";
import { application, resource } from "../packages/readiness/test/releases.js";
import { startFrontEnd } from "./support/front-end.js";
import type { FrontEnd } from "./support/front-end.js";
import { createNamespace } from "./support/managing.js";
import { killAfterTest, muster, musterJson, startMuster, startOperator, startServer } from "./support/muster.js";
import type { Operator } from "./support/muster.js";

let hub: ControlPlane;
let east: ControlPlane;
let frontEnd: FrontEnd;
let link: Relay;
let fleet: string[];
let app: ApiObject;
let router: ApiObject;
let query: Operator;
let replicas: Operator[];

const target = { kind: "app", namespace: "argocd", name: "chat" };

beforeAll(async () => {
  [hub, east] = await Promise.all([
    startControlPlane({ name: "hub", audit: true, crds: { kinds: ["Application", "Kustomization"] } }),
    startControlPlane({ name: "east" }),
  ]);
  frontEnd = await startFrontEnd(east);
  link = await startRelay(frontEnd.server);
  fleet = ["--kubeconfig", await writeKubeconfig([hub, { ...east, server: link.address }]), "--all-contexts"];
  await createNamespace(hub, "argocd");
  const source = { repoURL: "https://git.example/ml.git", targetRevision: "main" };
  const destination = { server: link.address };
  const spec = { project: "default", source, destination };
  app = await hub.client.create(
    application("chat", [resource("router", { namespace: "default" })], {
      metadata: { uid: null, generation: null, creationTimestamp: null },
      spec,
      status: { sync: { comparedTo: { source, destination } } },
    }),
  );
  const leases = ["--hub-kubeconfig", hub.kubeconfigPath, "--lease-namespace", "argocd"];
  [query, ...replicas] = await Promise.all([
    startServer("query", leases),
    ...["a", "b"].map((name) => startOperator([...fleet, ...leases, "--identity", name, "--workers", "1"])),
  ]);
  const shares = () => Promise.all(replicas.map(async ({ client }) => (await client.listStatuses({})).unsynced.length));
  await vi.waitFor(async () => expect(await shares()).toEqual([1, 1]), 180_000);
});

afterAll(async () => {
  await Promise.all([query, ...replicas].map((running) => running.kill()));
  await Promise.all([link.stop(), frontEnd.stop(), hub.stop(), east.stop()]);
});

/** No controller runs here, so the test says how far the Deployment has come. */
async function applyRouter(replicas: number) {
  const labels = { app: "router" };
  const template = { metadata: { labels }, spec: { containers: [{ name: "main", image: "router" }] } };
  const spec = { replicas, selector: { matchLabels: labels }, template };
  const metadata = { name: "router", namespace: "default" };
  return east.client.create({ apiVersion: "apps/v1", kind: "Deployment", metadata, spec });
}

const finish = ({ metadata }: ApiObject) =>
  east.client.patchStatus(router, { observedGeneration: metadata.generation });

it("reads no release until it is asked about one", async () => {
  const reads = async () =>
    (await hub.auditLog()).filter(
      ({ objectRef, verb, userAgent }) =>
        /^(applications|kustomizations)$/.test(objectRef?.resource ?? "") &&
        verb !== "create" &&
        /muster/i.test(userAgent ?? ""),
    );
  expect(await reads()).toEqual([]);
  expect(await query.client.getStatus(target)).toMatchObject({
    state: "progressing",
    blocker: { ref: { cluster: "east", name: "router" }, reason: "NotFound" },
  });
  await expect.poll(reads).not.toEqual([]);
});

it("waits through `muster query` until the member in the other replica's cluster is there and ready", async () => {
  const waiting = startMuster(["wait", "application/chat", "-n", "argocd", "--server", query.address]);
  killAfterTest(waiting);
  await expect.poll(waiting.stdout).toContain("Deployment/router in cluster east: does not exist");
  router = await applyRouter(0);
  await expect.poll(waiting.stdout).toContain("spec not yet processed");
  await finish(router);
  expect(await waiting.ended).toMatchObject({ code: 0, stdout: expect.stringContaining("1 of 1 member ready") });
  await expect
    .poll(() => musterJson(["status", "apps", ...fleet, "--cluster", "hub"]))
    .toMatchObject({ items: [{ ready: true }] });
});

it("does not pass on what the destination had before, while its watches are behind", async () => {
  const operator = await startOperator([...fleet, "--workers", "2"]);
  killAfterTest(operator);
  await expect.poll(() => operator.client.getStatus(target).catch(String)).toMatchObject({ ready: true });
  frontEnd.holdWatches();
  const edited = await east.client.mergePatch(router, { spec: { minReadySeconds: 5 } });
  await hub.client.mergePatch(app, { status: { sync: { revision: "v2" } } });
  const waiting = startMuster(["wait", "app/chat", "--server", operator.address]);
  killAfterTest(waiting);
  await expect.poll(waiting.stdout).not.toBe("");
  expect(waiting.stdout()).not.toContain("✓");
  frontEnd.releaseWatches();
  await finish(edited);
  expect(await waiting.ended).toMatchObject({ code: 0, stdout: expect.stringContaining("synced to v2") });
});

it("is unknown in a watch while the destination is cut off, and is removed when it is deleted", async () => {
  const watching = startMuster(["status", "chat", "-w", "--server", query.address]);
  killAfterTest(watching);
  const shows = (text: RegExp) => expect.poll(watching.stdout).toMatch(text);
  await shows(/Application\/chat +✓ ready .*\n$/);
  link.cut();
  await shows(/\? unknown .* cannot see its destination, cluster east\n$/);
  expect((await muster(["wait", "app/chat", "--timeout", "0", "--server", query.address])).code).toBe(1);
  await hub.client.delete(app);
  await shows(/removed.*\n$/);
});
