import type { Resource } from "@muster/predicates";
import { z } from "zod";

/** The replicas that share one fleet. */
export interface LeaseGroup {
  readonly namespace: string;
  readonly name: string;
}

/** What a replica says of itself. */
export interface ReplicaRecord {
  /** Empty once it has left. */
  readonly identity: string;
  /** Where it serves gRPC. */
  readonly address: string;
  readonly durationSeconds: number;
  /** The clusters that it runs, or is about to. No other replica starts one of them. */
  readonly claims: readonly string[];
}

export interface ReplicaLease extends ReplicaRecord {
  /** A replica makes a new Lease each time it joins, so a name is never used again. */
  readonly name: string;
  readonly uid: string;
  readonly resourceVersion: string;
  readonly createdAt: string;
}

/** An object's annotations may take 256 KiB in all. */
export const mostClaimBytes = 250 * 1024;

export const Lease: Resource = {
  group: "coordination.k8s.io",
  kind: "Lease",
  plural: "leases",
  versions: ["v1"],
  namespaced: true,
};

const groupLabel = "muster.dev/replica-group";
const addressKey = "muster.dev/address";
const claimsKey = "muster.dev/clusters";

export function leasesOf({ namespace, name }: LeaseGroup): Resource {
  return { ...Lease, fieldSelector: `metadata.namespace=${namespace}`, withLabel: `${groupLabel}=${name}` };
}

export function encodeLease(
  group: LeaseGroup,
  { identity, address, durationSeconds, claims }: ReplicaRecord,
  acquired: Date,
  metadata: object,
): object {
  return {
    apiVersion: "coordination.k8s.io/v1",
    kind: Lease.kind,
    metadata: {
      ...metadata,
      namespace: group.namespace,
      labels: { [groupLabel]: group.name },
      annotations: { [addressKey]: address, [claimsKey]: JSON.stringify(claims) },
    },
    spec: {
      holderIdentity: identity,
      leaseDurationSeconds: durationSeconds,
      acquireTime: microTime(acquired),
      renewTime: microTime(new Date()),
    },
  };
}

/** The server takes exactly six decimals. */
function microTime(time: Date): string {
  return time.toISOString().replace("Z", "000Z");
}

const leaseSchema = z.object({
  metadata: z.object({
    name: z.string(),
    uid: z.string(),
    resourceVersion: z.string(),
    creationTimestamp: z.string(),
    annotations: z.record(z.string(), z.string()).default({}),
  }),
  spec: z.object({ holderIdentity: z.string().default(""), leaseDurationSeconds: z.number().default(1) }).prefault({}),
});

export function decodeLease(object: unknown): ReplicaLease {
  const { metadata, spec } = leaseSchema.parse(object);
  const { name, uid, resourceVersion, creationTimestamp, annotations } = metadata;
  return {
    name,
    uid,
    resourceVersion,
    createdAt: creationTimestamp,
    identity: spec.holderIdentity,
    durationSeconds: spec.leaseDurationSeconds,
    address: annotations[addressKey] ?? "",
    claims: decodeClaims(annotations[claimsKey] ?? "[]"),
  };
}

/** One spoilt Lease must not hide the others. Its holder mends it with the next renewal. */
function decodeClaims(text: string): string[] {
  try {
    return z.array(z.string()).parse(JSON.parse(text));
  } catch {
    return [];
  }
}
