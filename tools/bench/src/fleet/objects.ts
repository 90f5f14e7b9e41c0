import { createHash } from "node:crypto";

export type Fields = Readonly<Record<string, unknown>>;
export type Labels = Readonly<Record<string, string>>;

export interface Stored {
  readonly apiVersion: string;
  readonly kind: string;
  readonly metadata: Fields & { readonly name: string; readonly namespace?: string | undefined; readonly uid: string };
  readonly spec?: Fields;
  readonly status?: Fields;
}

export interface Draft {
  readonly name: string;
  readonly namespace?: string | undefined;
  readonly owner?: Stored;
  readonly labels?: Labels;
  readonly annotations?: Labels;
  readonly spec?: Fields;
  readonly status?: Fields;
}

/** Stands in for randomness, so that every run has the same fleet. */
export function digest(seed: string, length: number): string {
  return createHash("sha256").update(seed).digest("hex").slice(0, length);
}

/** Some second of one month. No two objects can be counted on to share a time. */
export function timeOf(seed: string, laterBySeconds = 0): string {
  const seconds = (parseInt(digest(seed, 8), 16) % (30 * 86_400)) + laterBySeconds;
  return new Date(Date.UTC(2025, 0, 1) + seconds * 1000).toISOString().replace(".000", "");
}

/** The object as an API server would store it, `managedFields` included. */
export function stored(apiVersion: string, kind: string, draft: Draft): Stored {
  const { name, namespace, owner, labels, annotations, spec, status } = draft;
  const uid = digest(`${kind}/${name}`, 32).replace(/(.{8})(.{4})(.{4})(.{4})/, "$1-$2-$3-$4-");
  const ownerReferences = owner && [
    {
      apiVersion: owner.apiVersion,
      kind: owner.kind,
      name: owner.metadata.name,
      uid: owner.metadata.uid,
      controller: true,
      blockOwnerDeletion: true,
    },
  ];
  const time = timeOf(name);
  const entry = { operation: "Update", apiVersion, time, fieldsType: "FieldsV1" };
  const written = { labels, annotations, ownerReferences };
  const managedFields = [
    { ...entry, manager: "controller", fieldsV1: fieldSet({ metadata: written, spec }) },
    { ...entry, manager: "status-writer", subresource: "status", fieldsV1: fieldSet({ status }) },
  ];
  const metadata = { name, namespace, uid, generation: 1, creationTimestamp: time, ...written, managedFields };
  return { apiVersion, kind, metadata, spec, status };
}

const mergeKeys = ["uid", "type", "mountPath", "containerPort", "name"];

/** Lists that a manager owns as a whole. */
const atomic = new Set(["containerStatuses", "initContainerStatuses", "images", "affinity", "tolerations"]);

function fieldSet(value: unknown): Fields {
  if (typeof value !== "object" || value === null) return {};
  if (!Array.isArray(value)) {
    const given = Object.entries(value).filter(([, inner]) => inner !== undefined);
    return Object.fromEntries(given.map(([key, inner]) => [`f:${key}`, atomic.has(key) ? {} : fieldSet(inner)]));
  }
  return Object.fromEntries(
    (value as Fields[]).flatMap((item) => {
      const key = mergeKeys.find((candidate) => item[candidate] !== undefined);
      return key === undefined ? [] : [[`k:${JSON.stringify({ [key]: item[key] })}`, { ".": {}, ...fieldSet(item) }]];
    }),
  );
}

export function condition(type: string, holds: boolean, lastTransitionTime: string, more?: Fields): Fields {
  return { type, status: holds ? "True" : "False", lastTransitionTime, ...more };
}
