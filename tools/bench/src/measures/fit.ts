import { condition, stored, timeOf } from "../fleet/objects.js";
import type { Stored } from "../fleet/objects.js";
import { podSpec } from "../fleet/pods.js";
import { withStage } from "../fleet/stage.js";
import { gpuNode } from "../fleet/workloads.js";
import { median } from "../report.js";
import { using } from "../subjects/child.js";
import { startMuster } from "../subjects/subjects.js";
import { count, inTurns } from "./measure.js";
import type { Measure, Settings } from "./measure.js";

const namespace = "default";
const podsPerSet = 20;

/** Working out why pods do not fit must cost nodes plus pods, and not nodes times pods. */
export const fit: Measure = async (settings) => {
  const [nodes, pods] = settings.quick ? [20, 80] : [5000, 20_000];
  const idle = median(await syncSeconds(0, 0, settings));
  const beyondIdle = async (nodeCount: number, podCount: number): Promise<number[]> =>
    (await syncSeconds(nodeCount, podCount, settings)).map((seconds) => seconds - idle);
  // One set, or one node, so that the other side is looked at at all.
  const ofNodes = median(await beyondIdle(nodes, podsPerSet));
  const ofPods = await beyondIdle(1, pods);
  return [
    {
      name: `CPU to sync ${count(nodes)} full nodes and ${count(pods)} pending pods, beyond an empty operator's`,
      unit: "s",
      values: await beyondIdle(nodes, pods),
      against: { name: "the sum of each alone", values: ofPods.map((seconds) => seconds + ofNodes) },
      atMost: 1.3,
    },
  ];
};

function syncSeconds(nodes: number, pods: number, settings: Settings): Promise<number[]> {
  return withStage({ pods: 0 }, async (stage) => {
    await stage.add(fullNodes(nodes));
    await stage.add(pendingPods(pods));
    const sync = (): Promise<number> =>
      using(startMuster(stage.contexts(1), settings), async (muster) => {
        await muster.verdicts();
        const seconds = muster.child.cpuMs() / 1000;
        if (pods === 0) return seconds;
        const { blocker } = await muster.client.getStatus({ kind: "StatefulSet", namespace, name: "waiting-0" });
        if (blocker?.reason !== "HeldByOthers")
          throw new Error(`The pods should be held by others: ${JSON.stringify(blocker)}`);
        return seconds;
      });
    return (await inTurns(settings, { sync }))("sync", (seconds) => seconds);
  });
}

function specWith(gpus: number): Record<string, unknown> {
  const spec = podSpec("example.com/server:1");
  const resources = { limits: { "nvidia.com/gpu": String(gpus) }, requests: { cpu: "8", memory: "64Gi" } };
  return { ...spec, containers: spec.containers.map((container) => ({ ...container, resources })) };
}

function* fullNodes(nodes: number): Iterable<Stored> {
  for (let at = 0; at < nodes; at++) {
    const [name, nodeName] = [`holder-${at}`, `gpu-${at}`];
    const status = { phase: "Running", conditions: [condition("Ready", true, timeOf(name))] };
    yield gpuNode(nodeName);
    yield stored("v1", "Pod", { name, namespace, spec: { ...specWith(8), nodeName }, status });
  }
}

function* pendingPods(pods: number): Iterable<Stored> {
  const refusal = { reason: "Unschedulable", message: "0/1 nodes are available: 1 Insufficient nvidia.com/gpu." };
  for (let set = 0; set < pods / podsPerSet; set++) {
    const spec = specWith(2 ** (set % 4));
    const owner = stored("apps/v1", "StatefulSet", {
      name: `waiting-${set}`,
      namespace,
      spec: { replicas: podsPerSet, template: { spec } },
      status: { observedGeneration: 1, replicas: podsPerSet },
    });
    yield owner;
    for (let at = 0; at < podsPerSet; at++) {
      const name = `${owner.metadata.name}-${at}`;
      const status = { phase: "Pending", conditions: [condition("PodScheduled", false, timeOf(name), refusal)] };
      yield stored("v1", "Pod", { name, namespace, owner, spec, status });
    }
  }
}
