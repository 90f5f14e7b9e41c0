// A pod stays Ready when its ComputeDomain is deleted, though the driver stops the domain's daemons at once.
import { everywhere, rule } from "@muster/predicates";
import type { Query, View } from "@muster/predicates";
import { someNames } from "../../authoring.js";
import { Pod, ResourceClaim } from "../../kubernetes/kinds.js";
import { claimFields, claimsOf, domainUidOf } from "./claims.js";
import { domainIsGone, domainWithUid } from "./domain.js";

const isForLostDomain = rule(
  claimFields,
  ({ spec, status }, view) => {
    const uid = domainUidOf(spec.devices);
    if (uid === undefined || !status.allocation) return false;
    return domainIsGone(view, uid) === true || domainWithUid(view, uid)?.metadata.deletionTimestamp !== undefined;
  },
  { groupOf: String },
);

function anyIsLost(_key: string, view: View): boolean {
  return view.coverage(ResourceClaim).state === "synced" && view.tally(isForLostDomain, everywhere).count("true") > 0;
}

const cutOff = rule(
  Pod.select({ metadata: { deletionTimestamp: String }, status: { phase: String } }),
  (pod, view) => {
    const runs = pod.status.phase === "Running" && pod.metadata.deletionTimestamp === undefined;
    return runs && claimsOf(view, pod).some(({ name }) => view.result(isForLostDomain, name))
      ? pod.metadata.name
      : undefined;
  },
  { groupOf: (name) => String(name !== undefined) },
);

/** The claims are asked first, so that pods cost nothing while no domain is lost. */
export function lostDomainWarnings(pods: Query, view: View): string[] {
  if (!view.shared(anyIsLost, "")) return [];
  const names = view
    .tally(cutOff, pods)
    .results((group) => group === "true")
    .flatMap((name) => (name === undefined ? [] : `Pod/${name}`));
  if (names.length === 0) return [];
  return [`the ComputeDomain of ${someNames(names)} was deleted; only a new pod gets multi-node NVLink again`];
}

export const lostDomainsReads = [isForLostDomain, cutOff];
