import { domainFinalizer } from "./domains.js";
import type { ComputeDomain } from "./domains.js";
import type { PodCliqueSet } from "./set.js";

/** The parts of a ComputeDomain in a cluster that triage reads. */
export interface ExistingDomain {
  readonly metadata: {
    readonly name: string;
    readonly namespace?: string | undefined;
    readonly deletionTimestamp?: string | undefined;
    readonly finalizers?: readonly string[] | undefined;
    readonly ownerReferences?:
      readonly { readonly uid?: string | undefined; readonly controller?: boolean | undefined }[] | undefined;
  };
}

export interface Triage<Existing> {
  /** Required, and the name is free. */
  readonly create: ComputeDomain[];
  /** The set's own, and not required. Take `domainFinalizer` off, then delete. */
  readonly delete: Existing[];
  /** Required, but somebody has deleted it. Take `domainFinalizer` off; once it is gone it comes up in `create`. */
  readonly release: Existing[];
  /** Not the set's own, and in the way of a required name. Leave it alone. */
  readonly conflicts: Existing[];
}

/**
 * Compares what is required with what exists, by whole names. Only the controller's uid makes a domain the set's own.
 * To delete a set is to require nothing. `existing` must include the set's own domains and any with a required name,
 * and may hold one twice.
 */
export function triage<Existing extends ExistingDomain>(
  { metadata: { uid, namespace = "" } }: Pick<PodCliqueSet, "metadata">,
  required: readonly ComputeDomain[],
  existing: Iterable<Existing>,
): Triage<Existing> {
  const missing = new Map(required.map((domain) => [domain.metadata.name, domain]));
  const neighbours = [...existing].filter(({ metadata }) => (metadata.namespace ?? "") === namespace);
  const byName = new Map(neighbours.map((domain) => [domain.metadata.name, domain]));
  const sorted: Omit<Triage<Existing>, "create"> = { delete: [], release: [], conflicts: [] };
  for (const domain of byName.values()) {
    const { name, deletionTimestamp, finalizers = [], ownerReferences = [] } = domain.metadata;
    const isRequired = missing.delete(name);
    const isOwn = Boolean(uid) && ownerReferences.some((owner) => owner.controller && owner.uid === uid);
    const isTerminating = deletionTimestamp !== undefined;
    // All that is left of such a domain is the driver's own clean-up.
    if (isOwn && isTerminating && !finalizers.includes(domainFinalizer)) continue;
    if (isOwn && !isRequired) sorted.delete.push(domain);
    else if (isOwn && isTerminating) sorted.release.push(domain);
    else if (!isOwn && isRequired) sorted.conflicts.push(domain);
  }
  return { create: [...missing.values()], ...sorted };
}
