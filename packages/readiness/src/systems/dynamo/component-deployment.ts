import { byType, controlledBy, counter, optional } from "@muster/predicates";
import type { InputOf, Kind } from "@muster/predicates";
import {
  blockedBy,
  explainedBy,
  gatherWarnings,
  isReady,
  joined,
  judge,
  lacksPods,
  missing,
  ofAnyPart,
  overruledBy,
  progressing,
  ready,
  restate,
  suspended,
  unobserved,
} from "../../authoring.js";
import type { Finding, Judged, ReadinessView, Verdict } from "../../authoring.js";
import { Deployment } from "../../kubernetes/kinds.js";
import { LeaderWorkerSet } from "../lws/kinds.js";
import { componentBehind } from "./applied-spec.js";
import { nodeCountOf } from "./components.js";
import { isLostRace, operatorError, reported } from "./errors.js";
import { DynamoComponentDeployment } from "./kinds.js";

const available = byType({ Available: { status: String } });

const componentFields = DynamoComponentDeployment.select({
  spec: { multinode: optional({ nodeCount: Number }) },
  status: {
    observedGeneration: Number,
    conditions: byType({ Available: { status: String, reason: String, message: String } }),
  },
});

const deploymentFields = Deployment.select({
  metadata: { generation: Number, deletionTimestamp: String },
  spec: { replicas: Number, paused: Boolean },
  status: {
    observedGeneration: Number,
    replicas: counter,
    updatedReplicas: counter,
    availableReplicas: counter,
    conditions: available,
  },
});

const leaderWorkerSetFields = LeaderWorkerSet.select({
  metadata: { generation: Number, deletionTimestamp: String },
  spec: { replicas: Number },
  status: { observedGeneration: Number, readyReplicas: counter, conditions: available },
});

export const componentDeploymentJudge = judge(
  componentFields,
  (component, view) => {
    const { status, reason, message } = component.status.conditions.Available ?? {};
    const claimsReady = status === "True" ? true : status === "False" ? false : undefined;
    const finding = byWorkloads(component, view);
    const passFailed = status === "False" && reason === "Reconciling";
    if (passFailed && !isLostRace(message) && finding.state !== "unknown")
      return { ...withError(finding, reported(message)), claimsReady };
    // A release that has the field writes it along with that condition, unless the pass fails.
    if (component.status.observedGeneration === undefined && claimsReady !== undefined && !passFailed) {
      const unapplied = isReady(finding) && componentBehind(component, nodeCountOf(component.spec.multinode) > 1, view);
      return { ...finding, ...(unapplied && { ...unapplied, overruled: true }), claimsReady };
    }
    const behind = finding.state !== "unknown" && unobserved(component);
    return {
      ...finding,
      ...(behind && { ...explainedBy(behind, finding.blockers ?? []), overruled: false, mayBeLag: false }),
      claimsReady,
    };
  },
  { judgesPods: true },
);

/** Healthy pods do not make up for it: what the operator could not make may be their Service, or their newest spec. */
function withError({ blockers = [], warnings, serving }: Finding, error: string): Finding {
  const existing = blockers.filter(({ reason }) => reason !== "NotFound");
  const details = { warnings, serving, blockers: existing, atFault: true };
  return operatorError(error.replace("Failed to reconcile DynamoComponentDeployment: ", ""), undefined, details);
}

function byWorkloads(component: Judged<typeof componentFields>, view: ReadinessView): Finding {
  const { name, namespace } = component.metadata;
  const multinode = nodeCountOf(component.spec.multinode) > 1;
  const kind: Kind = multinode ? LeaderWorkerSet : Deployment;
  // Older operators made one LeaderWorkerSet per replica, under other names.
  const workloads = multinode
    ? view
        .list(leaderWorkerSetFields, controlledBy(component))
        .map((set) => ({ ...set, gate: leaderWorkerSetGate(set) }))
    : view
        .list(deploymentFields, controlledBy(component))
        .map((deployment) => ({ ...deployment, gate: deploymentGate(deployment) }));

  const judged = workloads.map(({ metadata, gate }) => ({
    gate,
    own: view.verdict(kind, metadata.name),
  }));
  const blockers =
    workloads.length === 0
      ? [missing(view, kind, multinode ? `${name}-0` : name, namespace)]
      : judged.flatMap(({ gate, own }) => (gate && own ? [atGate(own, gate)] : []));
  const belied = judged.flatMap(({ gate, own }) => (!gate && own && lacksPods(own, view) ? [own] : []));
  const details = {
    warnings: gatherWarnings(judged.map(({ own }) => own)),
    serving: ofAnyPart(judged.map(({ own }) => own?.serving)),
  };
  const [reason, message] = [`${kind.kind}NotReady`, `${kind.kind} is not ready`];
  if (blockers.length > 0) return blockedBy([...blockers, ...belied], reason, message, details);
  if (belied.length > 0) return overruledBy(belied, reason, message, details);
  return ready(`${kind.kind}Ready`, `${kind.kind} is ready`, details);
}

/** Where the workload's own rule also finds fault, it knows more; elsewhere Dynamo's is the one that counts. */
function atGate(own: Verdict, gate: Finding): Verdict {
  if (isReady(own)) return restate(own, gate);
  if (own.state !== "unknown" || own.reason === "Malformed") return own;
  // The gate is closed whatever lies below it, but what could not be seen there is still the next thing to ask for.
  const { blockers, hint, message } = own;
  return restate(own, {
    ...gate,
    blockers,
    hint,
    message: joined("; ", gate.message, blockers.length === 0 && message),
  });
}

function deploymentGate(deployment: InputOf<typeof deploymentFields>): Finding | undefined {
  const { metadata, spec, status } = deployment;
  const desired = spec.replicas ?? 1;
  if (metadata.deletionTimestamp !== undefined) return progressing("Terminating", "being deleted");
  if (spec.paused) return suspended("Paused", "paused, which Dynamo counts as not ready");
  if (desired === 0) return undefined;
  const { replicas, updatedReplicas, availableReplicas } = status;
  if (updatedReplicas < desired || availableReplicas < desired || replicas !== desired) {
    const counts = `desired=${desired}, replicas=${replicas}, updated=${updatedReplicas}, available=${availableReplicas}`;
    return progressing("PodsUnavailable", counts);
  }
  return unobserved(deployment) ?? lacksAvailable(status.conditions);
}

function leaderWorkerSetGate(set: InputOf<typeof leaderWorkerSetFields>): Finding | undefined {
  const { metadata, spec, status } = set;
  const desired = spec.replicas ?? 1;
  if (metadata.deletionTimestamp !== undefined) return progressing("Terminating", "being deleted");
  if (desired === 0) return undefined;
  if (status.readyReplicas < desired)
    return progressing("GroupsUnavailable", `desired=${desired}, ready=${status.readyReplicas}`);
  // Dynamo ignores the generation here, and so passes on the old groups straight after an edit. Old releases lack the field.
  return (status.observedGeneration === undefined ? undefined : unobserved(set)) ?? lacksAvailable(status.conditions);
}

function lacksAvailable({ Available }: InputOf<typeof deploymentFields>["status"]["conditions"]): Finding | undefined {
  return Available?.status === "True" ? undefined : progressing("NotAvailable", "its Available condition is not True");
}

export const componentDeploymentReads = [deploymentFields, leaderWorkerSetFields];
