// Whether Muster may write at all. It and the GPU Operator would undo each other's work, and restart pods each time.
import { counter, defineIndex, rule } from "@muster/predicates";
import type { Identity, Rule, View } from "@muster/predicates";
import { Deployment, GPUCluster, gpuOperands, Pod } from "@muster/readiness/rules";
import type { Note, Plan } from "../plan.js";
import { controllerOf, daemonSetFields, operatorHash, titleOf } from "./kinds.js";

export interface WriteMode {
  /** `preview`: the changes are shown, but not made. */
  readonly may: "write" | "preview" | "nothing";
  readonly notes: readonly Note[];
}

const operatorName = "gpu-operator";
const labels = { app: String, "app.kubernetes.io/component": String } as const;

const deploymentFields = Deployment.select({
  metadata: { labels },
  spec: { replicas: Number },
  status: { replicas: counter },
});
const runningDeployments = defineIndex(deploymentFields, ({ metadata, spec, status }) =>
  spec.replicas === 0 && status.replicas === 0
    ? []
    : [metadata.name, ...Object.values(metadata.labels)].filter(isOperator),
)(operatorName);

// A Deployment stops counting a pod once that is terminating, but the pod goes on writing until it has ended.
const podFields = Pod.select({ metadata: { labels }, status: { phase: String } });
const runningPods = defineIndex(podFields, ({ metadata, status }) =>
  status.phase === "Running" ? Object.values(metadata.labels).filter(isOperator) : [],
)(operatorName);

function isOperator(name: string | undefined): boolean {
  return name === operatorName;
}

const hashed = defineIndex(daemonSetFields, ({ metadata }) =>
  metadata.annotations[operatorHash] === undefined ? [] : [operatorHash],
)(operatorHash);

const { draPlugin, draDcgm, draExporter, draValidator } = gpuOperands;
const setNames = new Set([draPlugin, draDcgm, draExporter, draValidator].map(({ name }) => name));

/** `daemonsets.labels` can give the operands and their pods the GPU Operator's labels. */
function isOperand({ metadata: { name } }: Identity): boolean {
  return [...setNames, "nvidia-dra-driver-controller"].some((operand) => `${name}-`.startsWith(`${operand}-`));
}

const restarts =
  "a takeover restarts the pods of the DRA plugin and the validator, by default on all nodes at once, " +
  "and those of any other operand whose template changes";
const identity = GPUCluster.select({});

export function writeModeRule(adopt: boolean): Rule<WriteMode> {
  return rule(identity, (cluster, view): WriteMode => {
    const operator = [...view.list(deploymentFields, runningDeployments), ...view.list(podFields, runningPods)].find(
      (found) => !isOperand(found),
    );
    const theirs = operatorsSets(cluster, view);
    const notes: Note[] = [];
    if (operator) {
      const where = `${titleOf(operator)} in ${operator.metadata.namespace}`;
      const message = `the GPU Operator is running (${where}), so nothing is written; scale it to 0 first`;
      notes.push({ reason: "GPUOperatorRunning", message });
    }
    if (theirs.length > 0) {
      const made = `the GPU Operator made ${theirs.join(", ")}`;
      notes.push(
        adopt
          ? { reason: "Takeover", message: `${made}; ${restarts}` }
          : {
              reason: "NotAdopted",
              message: `${made}, so nothing is written unless gpucluster.adopt is set; ${restarts}`,
            },
      );
    }
    if (notes.length === 0) return { may: "write", notes };
    return { may: !adopt ? "nothing" : operator ? "preview" : "write", notes };
  });
}

/** The annotation is on the DaemonSets of a ClusterPolicy and an NVIDIADriver too, which are no concern here. */
function operatorsSets(cluster: Identity, view: View): string[] {
  return view
    .list(daemonSetFields, hashed)
    .filter((set) => setNames.has(set.metadata.name) || controllerOf(set)?.uid === cluster.metadata.uid)
    .map(({ metadata }) => metadata.name);
}

export function inMode(mode: WriteMode | undefined, plan: () => Plan): Plan {
  if (!mode || mode.may === "nothing") return { changes: [], notes: [] };
  const planned = plan();
  if (mode.may === "write") return planned;
  const changes = planned.changes.map((change) => ({ ...change, held: "the GPU Operator is running" }));
  return { changes, notes: planned.notes.map((note) => ({ ...note, announce: undefined })) };
}

export const takeoverReads = [identity, runningDeployments, runningPods, hashed];
