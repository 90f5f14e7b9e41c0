import { autoAnnotation, groupAnnotation } from "@muster/mnnvl";
import type { InputOf } from "@muster/predicates";
import { ComputeDomain, PodCliqueSet } from "@muster/readiness/rules";

const annotations = { [groupAnnotation]: String, [autoAnnotation]: String } as const;
// A quantity is a number or a string.
const gpus = { "nvidia.com/gpu": true } as const;
const containers = [{ resources: { limits: gpus, requests: gpus } }] as const;

export const setFields = PodCliqueSet.select({
  metadata: { generation: Number, deletionTimestamp: String, finalizers: [String], annotations },
  spec: {
    replicas: Number,
    template: {
      cliques: [{ name: String, annotations, spec: { podSpec: { containers, initContainers: containers } } }],
      podCliqueScalingGroups: [{ name: String, annotations, cliqueNames: [String] }],
    },
  },
});
export type CliqueSet = InputOf<typeof setFields>;

export const domainFields = ComputeDomain.select({
  metadata: {
    creationTimestamp: String,
    deletionTimestamp: String,
    finalizers: [String],
    ownerReferences: [{ apiVersion: String, kind: String, name: String, uid: String, controller: Boolean }],
  },
  spec: { channel: { resourceClaimTemplate: { name: String } } },
});
export type Domain = InputOf<typeof domainFields>;

export function controllerOf({ metadata }: Domain): Domain["metadata"]["ownerReferences"][number] | undefined {
  return metadata.ownerReferences.find(({ controller }) => controller);
}
