import { startControlPlane, startKubelet, startKueue, startLeaderWorkerSets } from "@muster/testing";
import type { ApiObject, ControlPlane, Fate, NodeSpec } from "@muster/testing";
import { driver, driverName, gpuCluster, llama, namespaces, oneGpu, queues, serving } from "./manifests.js";

export interface Cluster {
  readonly plane: ControlPlane;
  deploy(image: string): Promise<void>;
  rollOut(image: string): Promise<void>;
  /** On a node that serves the model. */
  crashDriver(): Promise<void>;
  mendDriver(): Promise<void>;
}

/** Registers something to undo at the end. */
export type Defer = (undo: () => Promise<unknown>) => void;

const nodes: readonly NodeSpec[] = ["gpu-1", "gpu-2"].map((name) => ({
  name,
  labels: { "feature.node.kubernetes.io/pci-10de.present": "true" },
  devices: {
    "gpu.nvidia.com": [0, 1, 2, 3].map((index) => ({ name: `gpu-${index}`, attributes: { type: "gpu" } })),
  },
}));

/** A real control plane, with simulations of the kubelets, LeaderWorkerSet's controller and Kueue. */
export async function startCluster(name: string, defer: Defer): Promise<Cluster> {
  const kinds = ["GPUCluster", "LeaderWorkerSet", "Workload", "LocalQueue", "ClusterQueue"] as const;
  const plane = await startControlPlane({ name, controllers: true, crds: { kinds } });
  defer(() => plane.stop());
  const kubelet = await startKubelet(plane, { nodes });
  for (const simulation of [kubelet, startLeaderWorkerSets(plane), startKueue(plane)]) defer(() => simulation.stop());
  const { client } = plane;
  for (const manifest of [...namespaces, driver, gpuCluster, oneGpu, ...queues]) await client.create(manifest);

  return {
    plane,
    async deploy(image) {
      await client.create(llama(image));
    },
    async rollOut(image) {
      await client.mergePatch(llama(image), llama(image));
    },
    async crashDriver() {
      const [victim] = await client.list({ apiVersion: "v1", kind: "Pod", namespace: serving });
      const node = victim && nodeOf(victim);
      if (node === undefined) throw new Error(`${name} runs no pod of the model`);
      await kubelet.decide((pod) => (nodeOf(pod) === node ? withoutDriver(pod) : "ready"));
    },
    mendDriver: () => kubelet.decide(() => "ready"),
  };
}

function withoutDriver({ metadata }: ApiObject): Fate {
  return metadata.name.startsWith(driverName) ? "crash-loop" : "hold";
}

function nodeOf({ spec }: ApiObject): string | undefined {
  return (spec as { nodeName?: string }).nodeName;
}
