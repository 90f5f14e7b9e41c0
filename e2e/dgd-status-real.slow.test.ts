// dgd-status beside the real Dynamo and Grove. Without them, dgd-status.slow.test.ts tries it on stored statuses.
import { hasRealOperators, startControlPlane, startDynamo, startKubelet } from "@muster/testing";
import type { ApiObject, ControlPlane, Kubelet, RealOperator } from "@muster/testing";
import { afterAll, beforeAll, describe, expect, it } from "vitest";
import { createNamespace, eventsOn, grant, operate, writesBy } from "./support/managing.js";
import { musterJson } from "./support/muster.js";
import type { Operator } from "./support/muster.js";
import { startRealGrove } from "./support/real-grove.js";

const releases = [
  { program: "dynamo-operator", missesUpdatedReplicas: false },
  { program: "dynamo-operator-1.1", missesUpdatedReplicas: true },
];

for (const { program, missesUpdatedReplicas } of releases) {
  describe.skipIf(!hasRealOperators(program, "grove-operator"))(program, { timeout: 600_000 }, () => {
    let plane: ControlPlane;
    let kubelet: Kubelet;
    let grove: RealOperator;
    let dynamo: RealOperator;
    let muster: Operator;

    beforeAll(async () => {
      plane = await startControlPlane({ audit: true, controllers: true });
      kubelet = await startKubelet(plane, {
        nodes: [{ name: "gpu-1", capacity: { "nvidia.com/gpu": "32" } }],
        decide: ({ spec }) => (spec.containers[0].image.includes("broken") ? "crash-loop" : "ready"),
      });
      grove = await startRealGrove(plane);
      dynamo = await startDynamo(plane, program);
      muster = await operate(plane, [...(await grant(plane, "alice", ["dgd-status"])), "--manage", "dgd-status"]);
    });

    afterAll(async () => {
      await muster.stop();
      await Promise.all([dynamo.stop(), grove.stop(), kubelet.stop()]).finally(() => plane.stop());
    });

    const running = (name: string) => ({
      extraPodSpec: { mainContainer: { image: `local.invalid/${name}:1.4.0`, args: ["-m", "dynamo.vllm"] } },
    });

    async function createGraph(namespace: string, onGrove: boolean, worker: object = {}) {
      await createNamespace(plane, namespace);
      const resources = { limits: { gpu: "1" } };
      return plane.client.create({
        apiVersion: "nvidia.com/v1alpha1",
        kind: "DynamoGraphDeployment",
        metadata: { name: "chat", namespace, annotations: { "nvidia.com/enable-grove": String(onGrove) } },
        spec: {
          backendFramework: "vllm",
          services: {
            Frontend: { componentType: "frontend", replicas: 1, ...running("frontend") },
            Decode: { componentType: "worker", replicas: 2, resources, ...running("first"), ...worker },
          },
        },
      });
    }

    const statusOf = async (graph: ApiObject) => (await plane.client.get(graph)).status;
    const ours = ({ metadata }: ApiObject) => writesBy(plane, "alice", metadata.namespace);
    const passesOn = async ({ metadata }: ApiObject) =>
      (await plane.auditLog()).filter(
        ({ user, objectRef, responseStatus }) =>
          user.username === program &&
          objectRef?.resource === "dynamographdeployments" &&
          objectRef.subresource === "status" &&
          objectRef.namespace === metadata.namespace &&
          responseStatus?.code === 200,
      ).length;

    /** Until Muster's verdict on this generation, and the stored status, both say so. */
    async function settlesAs(graph: ApiObject, verdict: "ready" | "failing") {
      const { namespace, name, generation } = graph.metadata;
      const look = async () => {
        const { state, observedGeneration } = (await statusOf(graph)) ?? {};
        const explained = await muster.client.explain({ kind: "dgd", namespace, name }).catch(() => undefined);
        const { changes } = await muster.client.plan({ namespace: namespace! });
        return [observedGeneration, state, explained?.generation, explained?.state, changes.length];
      };
      const state = verdict === "ready" ? "successful" : "pending";
      await expect.poll(look, { timeout: 180_000, interval: 250 }).toEqual([generation, state, generation, verdict, 0]);
    }

    /** Has Dynamo replace the whole status, and expects Muster to find nothing in it to correct. */
    async function expectAgreement(graph: ApiObject, onGrove: boolean) {
      const { namespace } = graph.metadata;
      const [written, passes] = [await ours(graph), await passesOn(graph)];
      const child = onGrove
        ? { apiVersion: "grove.io/v1alpha1", kind: "PodCliqueSet", namespace, name: "chat" }
        : { apiVersion: graph.apiVersion, kind: "DynamoComponentDeployment", namespace, name: "chat-frontend" };
      await plane.client.mergePatch(child, { metadata: { labels: { wake: String(passes) } } });
      await expect.poll(() => passesOn(graph)).toBeGreaterThan(passes);
      // It lists afresh, so it sees what Dynamo has just written.
      expect(await musterJson(["plan", "--kubeconfig", plane.kubeconfigPath, "-n", namespace!])).toMatchObject({
        changes: [],
      });
      expect(await ours(graph)).toEqual(written);
    }

    it.each([
      ["deployments", false, {}],
      ["cliques", true, {}],
      ["scaling-groups", true, { multinode: { nodeCount: 2 } }],
    ])("agrees with Dynamo on %s, through a broken rollout, a sound one and scaling", async (name, onGrove, worker) => {
      const graph = await createGraph(name, onGrove, worker);
      const edit = (Decode: object) => plane.client.mergePatch(graph, { spec: { services: { Decode } } });
      await settlesAs(graph, "ready");
      await settlesAs(await edit(running("broken")), "failing");
      await settlesAs(await edit(running("second")), "ready");
      await settlesAs(await edit({ replicas: 3 }), "ready");

      await expectAgreement(graph, onGrove);
      expect(await eventsOn(plane, graph)).not.toContain("Warning Contested");
    });

    it("ends a rollout in which only updatedReplicas moves, if Dynamo does not", async () => {
      const graph = await createGraph("updated", true);
      await settlesAs(graph, "ready");
      const clique = {
        apiVersion: "grove.io/v1alpha1",
        kind: "PodClique",
        namespace: "updated",
        name: "chat-0-decode",
      };

      // Grove would put the counters right at once.
      await grove.restart(async () => {
        await plane.client.patchStatus(clique, { updatedReplicas: 1 });
        await expect.poll(async () => (await statusOf(graph)).state).toBe("pending");
        const passes = await passesOn(graph);
        const written = (await ours(graph)).length;
        await plane.client.patchStatus(clique, { updatedReplicas: 2 });
        await settlesAs(graph, "ready");

        if (missesUpdatedReplicas) {
          expect((await ours(graph)).slice(written)).toEqual(["patch dynamographdeployments/status updated/chat 200"]);
          expect(await passesOn(graph)).toBe(passes);
        } else await expect.poll(() => passesOn(graph)).toBeGreaterThan(passes);
      });
      await expectAgreement(graph, true);
    });

    it("keeps the status true while Dynamo and its conversion webhook are down", async () => {
      const graph = await createGraph("down", true);
      await settlesAs(graph, "ready");
      await dynamo.restart(async () => {
        await kubelet.decide(({ metadata }) => (metadata.namespace === "down" ? "crash-loop" : "ready"));
        await settlesAs(graph, "failing");
        await kubelet.decide(() => "ready");
        await settlesAs(graph, "ready");
      });
      await expectAgreement(graph, true);
    });
  });
}
