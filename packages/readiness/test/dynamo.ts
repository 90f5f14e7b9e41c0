// Dynamo's objects for tests, healthy unless patched.
import { conditions, object } from "./build.js";

export const versions = ["v1alpha1", "v1beta1"] as const;

export interface Component {
  type?: string;
  multinode?: { nodeCount?: number };
  interPod?: boolean;
  waitsForCheckpoint?: boolean;
}

/** The same graph in either version's shape. */
export function graph(version: string, name: string, components: Record<string, Component>, ...patches: object[]) {
  const written = Object.entries(components).map(([name, { type, multinode, interPod, waitsForCheckpoint }]) => {
    const checkpoint = waitsForCheckpoint && { enabled: true, startupPolicy: "WaitForCheckpoint" };
    return {
      name,
      service: {
        componentType: type,
        multinode,
        checkpoint,
        gpuMemoryService: interPod && { enabled: true, mode: "interPod" },
      },
      component: {
        name,
        type,
        multinode,
        experimental: { checkpoint, gpuMemoryService: interPod && { mode: "InterPod" } },
      },
    };
  });
  const spec =
    version === "v1alpha1"
      ? { services: Object.fromEntries(written.map(({ name, service }) => [name, service])) }
      : { components: written.map(({ component }) => component) };
  const status = { state: "successful", observedGeneration: 1, conditions: conditions({ Ready: "True" }) };
  return object(`nvidia.com/${version}`, "DynamoGraphDeployment", name, { spec, status }, ...patches);
}
