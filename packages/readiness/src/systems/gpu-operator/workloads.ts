import { controlledBy, counter } from "@muster/predicates";
import type { Identity, InputOf, Kind, View } from "@muster/predicates";
import { unobserved } from "../../authoring.js";
import { DaemonSet, Deployment } from "../../kubernetes/kinds.js";
import type { Role } from "./operands.js";

const metadata = { generation: Number, deletionTimestamp: String } as const;

const setCounters = DaemonSet.select({
  metadata,
  status: {
    observedGeneration: Number,
    desiredNumberScheduled: counter,
    currentNumberScheduled: counter,
    updatedNumberScheduled: counter,
    numberAvailable: counter,
    numberMisscheduled: counter,
  },
});
type SetCounters = InputOf<typeof setCounters>;

const deploymentCounters = Deployment.select({
  metadata,
  spec: { replicas: Number },
  status: { observedGeneration: Number, updatedReplicas: counter, availableReplicas: counter },
});

/** A DaemonSet or Deployment that the operator should keep, judged by its counters as the operator judges it. */
export interface Workload {
  readonly kind: Kind;
  readonly name: string;
  readonly role?: Role | undefined;
  /** `unobserved`: its counters are complete, but for an older generation. */
  readonly standing: "ready" | "unobserved" | "notReady" | "missing";
  /** Undefined if it is missing. */
  readonly namespace?: string | undefined;
  readonly counters?: SetCounters["status"] | undefined;
}

export interface WantedImage {
  readonly name: string;
  /** The operator appends the node's OS to the tag, and for a precompiled driver its kernel. */
  readonly perOs?: true;
}

/** One of the operator's steps, under the name that its messages give it. */
export interface OperandState {
  readonly name: string;
  readonly workloads: readonly Workload[];
  /** What the spec names for each of them. */
  readonly images?: readonly WantedImage[] | undefined;
}

export function isInPlace({ standing }: Workload): boolean {
  return standing === "ready";
}

/** The operator's own wording: in state order, with one space between names. */
export function statesNotReady(names: readonly string[]): string {
  return `states not ready: [${names.join(" ")}]`;
}

/** The DaemonSets that the owner controls. Names tell them apart, since users can overwrite their labels. */
export function daemonSetsOf(owner: Identity, view: View): Workload[] {
  return view.list(setCounters, controlledBy(owner)).map((set) => {
    const { desiredNumberScheduled: want, ...have } = set.status;
    // Whatever the update strategy: the old pods of an OnDelete DaemonSet keep it from being ready.
    const complete =
      want === 0
        ? have.currentNumberScheduled === 0 && have.numberMisscheduled === 0
        : have.numberAvailable === want && have.updatedNumberScheduled === want;
    return { ...found(DaemonSet, set, complete), counters: set.status };
  });
}

export function deploymentsOf(owner: Identity, view: View): Workload[] {
  return view.list(deploymentCounters, controlledBy(owner)).map((deployment) => {
    const want = deployment.spec.replicas ?? 1;
    const { updatedReplicas, availableReplicas } = deployment.status;
    return found(Deployment, deployment, updatedReplicas === want && availableReplicas === want);
  });
}

export function named(workloads: readonly Workload[], kind: Kind, name: string): Workload {
  return workloads.find((workload) => workload.name === name) ?? { kind, name, standing: "missing" };
}

function found(kind: Kind, object: SetCounters | InputOf<typeof deploymentCounters>, complete: boolean): Workload {
  const { name, namespace, deletionTimestamp } = object.metadata;
  const standing = !complete || deletionTimestamp !== undefined ? "notReady" : unobserved(object) && "unobserved";
  return { kind, name, namespace, standing: standing ?? "ready" };
}

export const workloadsReads = [setCounters, deploymentCounters];
