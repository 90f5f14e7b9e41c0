import { asksForGpus, hasGpuContainer } from "./gpus.js";
import type { Container, PodSpec } from "./set.js";

/** What Grove calls the claim within a pod. */
export const claimName = "mnnvl-claim";

/**
 * The pod spec with a claim from that template, used by each container and init container that has GPUs.
 * One with no GPUs, or with the claim already, is returned as it is. The argument is never changed.
 */
export function injectClaim<Spec extends PodSpec>(podSpec: Spec, resourceClaimTemplateName: string): Spec {
  const { containers, initContainers, resourceClaims = [] } = podSpec;
  if (!hasGpuContainer(podSpec) || resourceClaims.some(isOurs)) return podSpec;
  return {
    ...podSpec,
    resourceClaims: [...resourceClaims, { name: claimName, resourceClaimTemplateName }],
    containers: containers.map(usingClaim),
    ...(initContainers && { initContainers: initContainers.map(usingClaim) }),
  };
}

function usingClaim(container: Container): Container {
  const claims = container.resources?.claims ?? [];
  if (!asksForGpus(container) || claims.some(isOurs)) return container;
  return { ...container, resources: { ...container.resources, claims: [...claims, { name: claimName }] } };
}

function isOurs({ name }: { readonly name: string }): boolean {
  return name === claimName;
}
