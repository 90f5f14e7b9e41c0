// What only the real Kueue does: preempt, queue StatefulSets, and take a set back. Skipped without MUSTER_OPERATORS.
import { hasRealOperators, startControlPlane, startKubelet } from "@muster/testing";
import type { ControlPlane, Kubelet, RealOperator } from "@muster/testing";
import { afterAll, beforeAll, describe, expect, it } from "vitest";
import { framework, K, labelled, scaled, template, templates } from "../packages/controllers/test/lws.js";
import { merge } from "../packages/readiness/test/build.js";
import { createNamespace, grant, operate } from "./support/managing.js";
import type { Operator } from "./support/muster.js";
import { createQueue, startRealKueue, startRealLeaderWorkerSets } from "./support/real-kueue.js";

describe.skipIf(!hasRealOperators("kueue", "lws"))("beside the real Kueue", () => {
  const config = { integrations: { frameworks: ["pod", "statefulset"] } };
  const configMap = () => ({
    apiVersion: "v1",
    kind: "ConfigMap",
    metadata: { namespace: "kueue-system", name: "kueue-manager-config" },
    data: { "controller_manager_config.yaml": JSON.stringify(config) },
  });
  let plane: ControlPlane;
  let kubelet: Kubelet;
  let sets: RealOperator;
  let kueue: RealOperator;
  let operator: Operator;

  beforeAll(async () => {
    plane = await startControlPlane({ controllers: true, crds: { kinds: ["LeaderWorkerSet", "Workload"] } });
    await createNamespace(plane, "kueue-system");
    await plane.client.create(configMap());
    kubelet = await startKubelet(plane, { nodes: [{ name: "gpu-1", capacity: { "nvidia.com/gpu": "64" } }] });
    sets = await startRealLeaderWorkerSets(plane);
    kueue = await startRealKueue(plane, () => config);
    operator = await operate(plane, [...(await grant(plane, "alice", ["lws-workloads"])), "--manage", "lws-workloads"]);
  });

  afterAll(async () => {
    await operator.stop();
    await Promise.all([kubelet.stop(), sets.stop(), kueue.stop()]).finally(() => plane.stop());
  });

  /** Groups of one pod with 8 GPUs, in a queue with that many. */
  async function createSet(namespace: string, gpus: number, ...patches: object[]) {
    await createNamespace(plane, namespace);
    await createQueue(plane, namespace, "gpus", gpus, { preemption: { withinClusterQueue: "LowerPriority" } });
    const plain = {
      apiVersion: "leaderworkerset.x-k8s.io/v1",
      kind: "LeaderWorkerSet",
      metadata: { namespace, name: "llm" },
      ...templates({ size: 1, workerTemplate: template }),
    };
    const set = await plane.client.create(merge(plain, labelled("queue-name", "gpus"), ...patches));
    return {
      change: (patch: object) => plane.client.mergePatch(set, patch),
      workloads: () => plane.client.list({ apiVersion: `${K}v1beta2`, kind: "Workload", namespace }),
      status: async () => (await operator.client.listStatuses({ namespace, kind: "lws" })).items[0],
      notes: async () => (await operator.client.plan({ namespace })).notes.map(({ reason }) => reason),
    };
  }

  it("a set does not preempt itself when its priority rises or falls", async () => {
    const values = { low: 1, high: 9 };
    for (const [name, value] of Object.entries(values)) {
      await plane.client.create({
        apiVersion: `${K}v1beta2`,
        kind: "WorkloadPriorityClass",
        metadata: { name },
        value,
      });
    }
    const low = labelled("priority-class", "low");
    const { change, workloads, status } = await createSet(
      "priority",
      8,
      scaled(3),
      low,
      templates({ workerTemplate: low }),
    );
    await expect.poll(status).toMatchObject({ serving: { ready: 1, desired: 3 } });

    for (const name of ["high", "low", "high", "low"] as const) {
      await change(labelled("priority-class", name));
      await expect
        .poll(async () => (await workloads()).map(({ spec }) => spec.priority))
        .toEqual(Array(3).fill(values[name]));
    }
    expect((await workloads()).flatMap(({ status }) => status?.schedulingStats?.evictions ?? [])).toEqual([]);
  });

  it("a set that is stamped late warns of its StatefulSet's Workload, which stays away once deleted", async () => {
    const { change, workloads, status } = await createSet(
      "late",
      16,
      templates({ workerTemplate: { metadata: null } }),
    );
    await expect.poll(workloads).toMatchObject([{ status: { admission: {} } }]);
    const [leftover] = await workloads();
    await expect.poll(status).toMatchObject({ ready: true });

    await change(templates({ workerTemplate: { metadata: template.metadata } }));
    const warnings = [`Workload/${leftover!.metadata.name} holds quota and has no pod; delete it`];
    await expect.poll(status).toMatchObject({ ready: true, warnings });
    await plane.client.delete(leftover!);
    await change(scaled(2));
    await expect.poll(status).toMatchObject({ ready: true, serving: { ready: 2 }, warnings: [] });
    expect(await workloads()).toHaveLength(2);
  });

  it("a set that loses its queue label starts no new pod until the label is back", async () => {
    const { change, status, notes } = await createSet("unqueued", 16);
    await expect.poll(status).toMatchObject({ ready: true });
    await change(labelled("queue-name", null));
    await expect.poll(notes).toEqual(["QueueRemoved"]);
    await plane.client.delete({ apiVersion: "v1", kind: "Pod", namespace: "unqueued", name: "llm-0" });
    await expect.poll(status).toMatchObject({ blocker: { reason: "GateNotLifted" } });

    await change(labelled("queue-name", "gpus"));
    await expect.poll(status).toMatchObject({ ready: true, warnings: [] });
  });

  it("a held change of queue is a note before the hand-back, and the cause of the outage after it", async () => {
    const { change, status, notes } = await createSet("held", 16);
    await expect.poll(status).toMatchObject({ ready: true });
    await change(labelled("queue-name", "other"));
    await expect.poll(notes).toContain("ChangeHeld");

    config.integrations.frameworks.push(framework);
    await plane.client.mergePatch(configMap(), configMap());
    await expect.poll(notes).toContain("KueueIntegrationOn");
    await kueue.restart();
    await plane.client.delete({ apiVersion: "v1", kind: "Pod", namespace: "held", name: "llm-0" });
    await expect.poll(() => kueue.log()).toMatch(/queueName.*immutable/);
    await expect.poll(status).toMatchObject({ blocker: { reason: "QueueChanged" } });

    await change(labelled("queue-name", "gpus"));
    await expect.poll(status).toMatchObject({ ready: true });
  });
});
