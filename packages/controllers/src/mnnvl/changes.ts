// The reasons and messages of the Events are Grove's, so that whatever alerts on them goes on working.
import { domainFinalizer } from "@muster/mnnvl";
import type { ComputeDomain as Manifest } from "@muster/mnnvl";
import { keyOf } from "@muster/predicates";
import { ComputeDomain } from "@muster/readiness/rules";
import { targetOf } from "../plan.js";
import type { ObjectChange } from "../plan.js";
import type { Domain } from "./fields.js";

export function creation(object: Manifest, summary: string): ObjectChange {
  return {
    target: targetOf(ComputeDomain, object),
    write: { type: "create", object },
    summary,
    event: {
      reason: "ComputeDomainCreateSuccessful",
      message: `ComputeDomain ${keyOf(object.metadata)} created successfully`,
      failureReason: "ComputeDomainCreateFailed",
    },
  };
}

export function deletion(domain: Domain, summary: string): ObjectChange {
  return {
    target: targetOf(ComputeDomain, domain),
    write: { type: "delete", uid: domain.metadata.uid, releasing: domainFinalizer },
    summary,
    event: {
      reason: "ComputeDomainDeleteSuccessful",
      message: `Deleted ComputeDomain ${domain.metadata.name}`,
      failureReason: "ComputeDomainDeleteFailed",
    },
  };
}

/** Lets a domain go that somebody else has deleted. The driver's own finalizer stays. */
export function release(domain: Domain, summary: string): ObjectChange {
  const { uid, finalizers } = domain.metadata;
  const patch = { metadata: { finalizers: finalizers.filter((name) => name !== domainFinalizer) } };
  return { target: targetOf(ComputeDomain, domain), write: { type: "patch", uid, patch }, summary };
}
