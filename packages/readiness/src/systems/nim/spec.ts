// What a service's spec asks for. A NIMPipeline holds one such spec for each of its services.
import type { Selected } from "@muster/predicates";

export const specFields = {
  image: { repository: String, tag: String },
  replicas: Number,
  scale: { enabled: Boolean, hpa: { minReplicas: Number } },
} as const;
export type Spec = Selected<typeof specFields>;

export function imageOf({ image: { repository, tag } }: Spec): string | undefined {
  return repository && tag ? `${repository}:${tag}` : undefined;
}

export function wantedReplicas({ replicas, scale }: Pick<Spec, "replicas" | "scale">): number {
  return (scale.enabled ? scale.hpa.minReplicas : replicas) ?? 1;
}

export const checkNimOperator = { advice: "Check that the NIM Operator runs, and read its log" };
