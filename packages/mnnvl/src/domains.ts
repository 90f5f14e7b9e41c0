import { groupsOf, unnamedGroup } from "./groups.js";
import { claimTemplateName, computeDomainName } from "./names.js";
import { groupAnnotation } from "./set.js";
import type { Options, PodCliqueSet } from "./set.js";
import { InvalidSetError, longestLabel, validate } from "./validate.js";

export const domainFinalizer = "grove.io/computedomain-finalizer";
/** Grove puts these two on a set's domains and pods alike. */
export const setLabel = "app.kubernetes.io/part-of";
export const replicaLabel = "grove.io/podcliqueset-replica-index";

/** A type and not an interface, so that it passes wherever any JSON object does. */
// eslint-disable-next-line @typescript-eslint/consistent-type-definitions
export type ComputeDomain = {
  apiVersion: "resource.nvidia.com/v1beta1";
  kind: "ComputeDomain";
  metadata: {
    name: string;
    namespace?: string;
    labels: Record<string, string>;
    finalizers: string[];
    ownerReferences?: OwnerReference[];
  };
  spec: { numNodes: 0; channel: { resourceClaimTemplate: { name: string } } };
};

interface OwnerReference {
  apiVersion: "grove.io/v1alpha1";
  kind: "PodCliqueSet";
  name: string;
  uid: string;
  controller: true;
  blockOwnerDeletion: true;
}

/**
 * One domain for each replica and group, exactly as Grove makes it; none for a set that is being deleted.
 * Throws an `InvalidSetError` if `validate` finds errors.
 */
export function requiredDomains(set: PodCliqueSet, options: Options = {}): ComputeDomain[] {
  if (set.metadata.deletionTimestamp !== undefined) return [];
  const { errors } = validate(set, options);
  if (errors.length > 0) throw new InvalidSetError(errors);
  const groups = groupsOf(set, options);
  const replicas = groups.length === 0 ? 0 : (set.spec.replicas ?? 0);
  return Array.from({ length: replicas }, (_, replica) => groups.map((group) => domain(set, replica, group))).flat();
}

function domain({ metadata: set }: PodCliqueSet, replica: number, group: string): ComputeDomain {
  const name = computeDomainName(set.name, replica, group);
  const labels = {
    "app.kubernetes.io/managed-by": "grove-operator",
    [setLabel]: set.name,
    "app.kubernetes.io/component": "pcs-computedomain",
    "app.kubernetes.io/name": name,
    [replicaLabel]: String(replica),
    ...(group !== unnamedGroup && { [groupAnnotation]: group }),
  };
  return {
    apiVersion: "resource.nvidia.com/v1beta1",
    kind: "ComputeDomain",
    metadata: {
      name,
      ...(set.namespace && { namespace: set.namespace }),
      // A name may be longer than a label's value. Nothing finds a domain by that label, so it can do without.
      labels: Object.fromEntries(Object.entries(labels).filter(([, value]) => value.length <= longestLabel)),
      finalizers: [domainFinalizer],
      // A manifest that was never in a cluster has no uid, and a reference without one is refused.
      ...(set.uid && { ownerReferences: [ownerReference(set.name, set.uid)] }),
    },
    // Drivers up to v25.8.1 require `numNodes`.
    spec: { numNodes: 0, channel: { resourceClaimTemplate: { name: claimTemplateName(set.name, replica, group) } } },
  };
}

function ownerReference(name: string, uid: string): OwnerReference {
  return {
    apiVersion: "grove.io/v1alpha1",
    kind: "PodCliqueSet",
    name,
    uid,
    controller: true,
    blockOwnerDeletion: true,
  };
}
