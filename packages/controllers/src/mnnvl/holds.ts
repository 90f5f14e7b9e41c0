// Reasons to put off a deletion, which stops the domain's daemons at once under whatever uses them.
import { replicaLabel, setLabel } from "@muster/mnnvl";
import { defineIndex, isUnseen, keyOf } from "@muster/predicates";
import type { View } from "@muster/predicates";
import { Pod, PodCliqueSet } from "@muster/readiness/rules";
import type { CliqueSet, Domain } from "./fields.js";

const podFields = Pod.select({
  metadata: { labels: { [setLabel]: String, [replicaLabel]: String } },
  status: { phase: String },
});

const claiming = defineIndex(
  Pod.select({ spec: { resourceClaims: [{ resourceClaimTemplateName: String }] } }),
  ({ metadata: { namespace }, spec }) =>
    spec.resourceClaims.map(({ resourceClaimTemplateName: name }) => name && keyOf({ namespace, name })),
);

/** A pod that is terminating counts, since it may still be draining requests. */
export function stillInUse(domain: Domain, set: CliqueSet, view: View): string | undefined {
  const remaining = set.metadata.deletionTimestamp === undefined ? (set.spec.replicas ?? 0) : 0;
  if (remaining === 0 || domain.metadata.deletionTimestamp !== undefined) return undefined;
  const coverage = view.coverage(Pod);
  if (isUnseen(coverage)) return `cannot see whether a pod uses it: ${coverage.message}`;

  const { name = domain.metadata.name } = domain.spec.channel.resourceClaimTemplate;
  const user = view
    .list(podFields, claiming(keyOf({ namespace: set.metadata.namespace, name })))
    .filter(({ status }) => status.phase !== "Succeeded" && status.phase !== "Failed")
    .find(
      ({ metadata: { labels } }) => labels[setLabel] === set.metadata.name && Number(labels[replicaLabel]) < remaining,
    );
  return user && `Pod/${user.metadata.name} still uses it`;
}

/**
 * Sets and domains come on separate watches. A domain that Grove has just made for a new replica can arrive before the
 * set that calls for it, and would look like a surplus. So the set is read again whenever a newer surplus turns up.
 */
export function unconfirmed(surplus: readonly Domain[], { metadata }: CliqueSet, view: View): string | undefined {
  if (surplus.length === 0 || metadata.deletionTimestamp !== undefined) return undefined;
  const newest = surplus.map((domain) => domain.metadata.creationTimestamp ?? "").reduce((a, b) => (a > b ? a : b));
  const read = view.live(PodCliqueSet, metadata, newest);
  if (read.state === "pending") return "until the set has been read again";
  if (read.state === "failed") return `the set could not be read again: ${read.message}`;
  const isCurrent = read.state === "found" && read.object.metadata.generation === metadata.generation;
  return isCurrent ? undefined : "the set has just changed";
}

export function orphaning({ metadata }: CliqueSet): string | undefined {
  const keepsDependents = metadata.deletionTimestamp !== undefined && metadata.finalizers.includes("orphan");
  return keepsDependents ? "the set is being deleted with --cascade=orphan" : undefined;
}

export const holdsReads = [podFields, claiming];
