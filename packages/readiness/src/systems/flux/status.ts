// What Kustomizations and HelmReleases have in common.
import { byType, optional } from "@muster/predicates";
import type { Selected } from "@muster/predicates";
import { failing, joined, progressing, quoted, unknown, unobserved } from "../../authoring.js";
import type { Applied, Common, Finding } from "../../authoring.js";

const condition = {
  status: String,
  reason: String,
  message: String,
  lastTransitionTime: String,
  observedGeneration: Number,
} as const;
type Condition = Selected<typeof condition>;

export const specFields = {
  suspend: Boolean,
  kubeConfig: optional({ secretRef: { name: String }, configMapRef: { name: String } }),
} as const;

export const statusFields = {
  observedGeneration: Number,
  conditions: byType({ Ready: condition, Stalled: condition, Healthy: condition }),
  inventory: optional({ entries: [{ id: String, v: String }] }),
} as const;

type FluxObject = Common & {
  readonly spec: Selected<typeof specFields>;
  readonly status: Selected<typeof statusFields>;
};

/** Everything has been applied by then, and a gate may be among what is checked. */
const checks = ["HealthCheckFailed", "HealthCheckCanceled", "AwaitingTests", "TestFailed"];
const waits = ["DependencyNotReady", "ArtifactFailed", "SourceNotReady", "Progressing", "ProgressingWithRetry"];

/** An id is `namespace_name_group_kind`. Only the name can hold an underscore: two stand for a colon. */
export function inventoryOf({ status }: FluxObject): Applied[] {
  return (status.inventory?.entries ?? []).flatMap(({ id = "", v: version = "" }) => {
    const [, namespace = "", name, group = "", kind] = /^([^_]*)_(.+)_([^_]*)_([^_]+)$/.exec(id) ?? [];
    return name && kind ? [{ group, version, kind, namespace, name: name.replaceAll("__", ":") }] : [];
  });
}

/** `byRevision` is asked unless a condition or the generation decides, and is told whether only checks are left. */
export function byOwnStatus(object: FluxObject, byRevision: (isChecking: boolean) => Finding): Finding {
  const { Ready } = object.status.conditions;
  const checkFailed = Ready?.status === "False" && checks.includes(Ready.reason ?? "");
  return {
    ...stateOf(object, byRevision),
    claimsReady: Ready && Ready.status !== "Unknown" ? Ready.status === "True" : undefined,
    warnings: [
      ...(object.spec.suspend ? ["it is suspended, so Flux applies no changes"] : []),
      ...(checkFailed ? [describe(Ready)] : []),
    ],
  };
}

function stateOf({ metadata, spec, status }: FluxObject, byRevision: (isChecking: boolean) => Finding): Finding {
  if (spec.kubeConfig)
    return unknown(
      "DestinationNotVisible",
      "its members are in the cluster of a kubeconfig, which Muster does not read",
    );

  // Suspending raises the generation, and then nothing looks at it.
  const generation = spec.suspend ? 0 : (metadata.generation ?? 0);
  const current = (one: Condition | undefined): Condition | undefined =>
    (one?.observedGeneration ?? generation) >= generation ? one : undefined;
  const [Ready, Stalled, Healthy] = [status.conditions.Ready, status.conditions.Stalled, status.conditions.Healthy].map(
    current,
  );
  const isChecking =
    checks.includes(Ready?.reason ?? "") || (Ready?.status === "Unknown" && Healthy?.status === "Unknown");
  if (isChecking && Ready?.status !== "True" && Stalled?.status !== "True") return byRevision(true);

  const fault = Stalled?.status === "True" ? Stalled : Ready?.status === "False" ? Ready : undefined;
  if (fault) {
    const { reason = "", lastTransitionTime: since } = fault;
    const inState = fault === Ready && waits.includes(reason) ? progressing : failing;
    // That retries have run out does not say what went wrong.
    const detail = fault === Stalled && Ready?.status === "False" && Ready.message !== fault.message && describe(Ready);
    return inState(/^[A-Z][A-Za-z0-9]*$/.test(reason) ? reason : "NotReady", joined("; ", describe(fault), detail), {
      since,
    });
  }
  // A new object has -1.
  const observedGeneration = status.observedGeneration === -1 ? undefined : status.observedGeneration;
  return (spec.suspend ? undefined : unobserved({ metadata, status: { observedGeneration } })) ?? byRevision(false);
}

function describe({ reason, message }: Condition): string {
  return joined(": ", quoted(reason), quoted(message));
}

export const nothingApplied: Finding = progressing("NotApplied", "Flux has applied nothing yet");
