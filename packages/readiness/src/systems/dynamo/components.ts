import { eachValue, optional } from "@muster/predicates";
import type { Selected } from "@muster/predicates";
import { compareText, replicas } from "../../authoring.js";
import type { Replicas } from "../../authoring.js";

const checkpoint = { enabled: Boolean, startupPolicy: String } as const;
const multinode = optional({ nodeCount: Number });

export const componentFields = {
  // v1alpha1
  services: eachValue({
    componentType: String,
    replicas: Number,
    multinode,
    checkpoint,
    gpuMemoryService: { enabled: Boolean, mode: String },
  }),
  // v1beta1
  components: [
    {
      name: String,
      type: String,
      replicas: Number,
      multinode,
      experimental: { checkpoint, gpuMemoryService: { mode: String } },
    },
  ],
} as const;

/** One component of a graph, whichever API version it was written in. */
export interface Component {
  /** In its original case. */
  readonly name: string;
  readonly isWorker: boolean;
  readonly replicas: number;
  readonly nodeCount: number;
  /** Its GPU memory service runs in pods of its own. */
  readonly interPodMemory: boolean;
  readonly waitsForCheckpoint: boolean;
}

/** In the order in which Dynamo reports them. */
export function componentsOf({ services, components }: Selected<typeof componentFields>): Component[] {
  const fromServices = Object.entries(services)
    .sort(([a], [b]) => compareText(a, b))
    .map(([name, { componentType, replicas, multinode, checkpoint, gpuMemoryService }]) => ({
      name,
      type: componentType,
      replicas,
      multinode,
      checkpoint,
      interPodMemory: gpuMemoryService.enabled === true && gpuMemoryService.mode === "interPod",
    }));
  const fromComponents = components.map(({ name = "", type, replicas, multinode, experimental }) => ({
    name,
    replicas,
    type,
    multinode,
    checkpoint: experimental.checkpoint,
    interPodMemory: experimental.gpuMemoryService.mode === "InterPod",
  }));
  return [...fromServices, ...fromComponents].map(
    ({ name, type = "", replicas = 1, multinode, checkpoint, interPodMemory }) => ({
      name,
      replicas,
      interPodMemory,
      isWorker: ["worker", "prefill", "decode"].includes(type),
      nodeCount: nodeCountOf(multinode),
      waitsForCheckpoint: checkpoint.enabled === true && checkpoint.startupPolicy === "WaitForCheckpoint",
    }),
  );
}

/** `multinode: {}` means two nodes. */
export function nodeCountOf(block: Selected<typeof multinode>): number {
  return block ? (block.nodeCount ?? 2) : 1;
}

/** On the Grove pathway such a component is a scaling group, and any other a single clique. */
export function isGrouped({ nodeCount, interPodMemory }: Component): boolean {
  return nodeCount > 1 || interPodMemory;
}

/** A worker counts as holding GPUs, whatever its pods ask for. Without a count of its own, none of it serves. */
export function servingOf(component: Component, counted: Replicas = replicas(0, component.replicas, false)): Replicas {
  return { ...counted, onGpus: counted.onGpus || component.isWorker };
}
