import { deepEqual, eachValue } from "@muster/predicates";
import type { Selected, View, Wire } from "@muster/predicates";
import { DynamoGraphDeployment } from "@muster/readiness/rules";
import type { Condition, Graph, ReplicaEntry } from "@muster/readiness/rules";
import { timeOfWrite } from "../plan.js";

const entryFields = {
  componentKind: String,
  componentName: String,
  componentNames: true,
  replicas: Number,
  updatedReplicas: Number,
  readyReplicas: Number,
  availableReplicas: Number,
  scheduledReplicas: Number,
  runtimeNamespace: String,
} as const;
type StoredEntry = Selected<typeof entryFields>;

const statusFields = DynamoGraphDeployment.select({
  // A merge patch replaces a list, so other writers' conditions are needed whole, to be sent back.
  status: { conditions: [true], services: eachValue(entryFields), components: eachValue(entryFields) },
});

/** A graph's status as the API server has it, whichever API version that is in. */
export interface StoredStatus {
  readonly state: string | undefined;
  readonly conditions: readonly Wire<Condition>[];
  readonly ready: Wire<Condition> | undefined;
  readonly entriesKey: "services" | "components";
  readonly entries: ReadonlyMap<string, StoredEntry>;
}

export interface Readiness {
  readonly ready: boolean;
  readonly reason: string;
  readonly message: string;
}

export interface WantedStatus extends Readiness {
  readonly entries: ReadonlyMap<string, ReplicaEntry>;
}

export function storedStatus(graph: Graph, view: View): StoredStatus {
  const status = view.get(statusFields, graph.metadata.name)?.status;
  const entriesKey = graph.apiVersion.endsWith("/v1alpha1") ? "services" : "components";
  return {
    state: graph.status.state,
    conditions: status?.conditions ?? [],
    ready: status?.conditions.find(({ type }) => type === "Ready"),
    entriesKey,
    entries: new Map(Object.entries(status?.[entriesKey] ?? {})),
  };
}

const facts = [
  "componentKind",
  "componentNames",
  "replicas",
  "updatedReplicas",
  "readyReplicas",
  "availableReplicas",
  "scheduledReplicas",
] as const;

/**
 * The first thing in the stored status that is untrue. Reasons and messages never are: Dynamo's releases word them
 * differently. Nor is a missing field, since an older CRD would prune it again after every write.
 */
export function discrepancy(stored: StoredStatus, wanted: WantedStatus): string | undefined {
  const { state, status } = verdictOf(wanted);
  if (stored.ready?.status !== status) return `Ready is ${stored.ready?.status ?? "absent"}, but should be ${status}`;
  if (stored.state !== state) return `state is ${stored.state ?? "absent"}, but should be ${state}`;
  if (stored.entries.size === 0) return undefined;
  for (const [name, entry] of wanted.entries) {
    const old = stored.entries.get(name);
    if (!old) return `${name} has no replica entry`;
    const wrong = facts.find((fact) => old[fact] !== undefined && fact in entry && !deepEqual(old[fact], entry[fact]));
    if (wrong) return `${wrong} of ${name} is ${String(old[wrong])}, but should be ${String(entry[wrong])}`;
  }
  return undefined;
}

/** A JSON merge patch, which keeps every field that it does not name. */
export function statusPatch(stored: StoredStatus, wanted: WantedStatus): object {
  const { state, status } = verdictOf(wanted);
  const since = stored.ready?.status === status ? stored.ready.lastTransitionTime : undefined;
  const { reason, message } = wanted;
  const ready = { ...stored.ready, type: "Ready", status, reason, message, lastTransitionTime: since ?? timeOfWrite };
  const conditions = stored.ready
    ? stored.conditions.map((condition) => (condition === stored.ready ? ready : condition))
    : [...stored.conditions, ready];
  const entries = [...wanted.entries].map(([name, entry]): [string, object] => [
    name,
    {
      ...cleared(stored.entries.get(name)),
      ...entry,
      // Only v1alpha1 has this field, and there it is required.
      ...(stored.entriesKey === "services" && { componentName: entry.componentNames?.at(-1) }),
    },
  ]);
  return { state, conditions, ...(entries.length > 0 && { [stored.entriesKey]: Object.fromEntries(entries) }) };
}

function verdictOf({ ready }: Readiness): { state: string; status: string } {
  return ready ? { state: "successful", status: "True" } : { state: "pending", status: "False" };
}

/** So that no counter outlives the child that it was read from. */
function cleared(entry: StoredEntry | undefined): Record<string, null> {
  const present = Object.entries(entry ?? {}).filter(([, value]) => value !== undefined);
  return Object.fromEntries(present.map(([field]) => [field, null]));
}

export const statusReads = [statusFields];
