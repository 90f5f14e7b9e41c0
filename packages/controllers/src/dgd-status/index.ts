import { combine } from "@muster/predicates";
import type { View } from "@muster/predicates";
import {
  assessGraph,
  basicsOf,
  componentsOf,
  DynamoGraphDeployment,
  graphFields,
  unobserved,
} from "@muster/readiness/rules";
import type { Graph, ReadinessView } from "@muster/readiness/rules";
import { defineController, planner } from "../controller.js";
import type { ControllerDefinition } from "../controller.js";
import { toPatchStatus } from "../permission.js";
import { nothingToDo, targetOf } from "../plan.js";
import type { Plan } from "../plan.js";
import { entriesReads, replicaEntries } from "./entries.js";
import { discrepancy, statusPatch, statusReads, storedStatus } from "./status.js";
import type { Readiness, StoredStatus } from "./status.js";

// Dynamo counts a conflict on its own status write as an error, so it gets the first go.
const graceMs = 2000;
const afterCreationMs = 5000;
const batchMs = 100;

const subjectFields = combine(graphFields, basicsOf(DynamoGraphDeployment).common);

/** Keeps a DynamoGraphDeployment's state, `Ready` condition and replica entries true to its children. */
export const dgdStatus: ControllerDefinition = defineController({
  name: "dgd-status",
  create({ catalog }) {
    // The verdicts on a graph's children, and the fields that those take, come with the system.
    const plan = (graph: Graph, view: View): Plan =>
      catalog.kinds.includes(DynamoGraphDeployment)
        ? planStatus(graph, catalog.withVerdicts(view))
        : refusal("SystemOff", "the system dynamo is switched off");
    return {
      planners: [planner(subjectFields, plan, { batchMs })],
      reads: [entriesReads, statusReads],
      writes: [toPatchStatus(DynamoGraphDeployment)],
    };
  },
});

const allReady: Readiness = { ready: true, reason: "all_resources_are_ready", message: "All resources are ready" };

function planStatus(graph: Graph, view: ReadinessView): Plan {
  const stored = storedStatus(graph, view);
  if (graph.metadata.deletionTimestamp !== undefined || hasFailed(graph, stored)) return nothingToDo;
  const components = componentsOf(graph.spec);
  if (components.length === 0) return refusal("NoComponents", "its spec has no components");

  const entries = replicaEntries(graph, components, view);
  const { shortfall, blockers, stale } = assessGraph(graph, components, view);
  const unknown = blockers.find(({ state }) => state === "unknown");
  if (unknown) return refusal("CannotJudge", `${unknown.ref.kind}/${unknown.ref.name}: ${unknown.message}`);

  // Children that may predate the spec prove nothing by being healthy: no reason to say Ready, and none to deny it.
  const behind = shortfall ? undefined : (unobserved(graph) ?? stale);
  if (behind && stored.ready?.status === "True") return nothingToDo;
  const waiting = behind && {
    reason: "some_resources_are_not_ready",
    message: `Resources not ready: ${graph.metadata.name}: ${behind.message}`,
  };
  const unready = shortfall ?? waiting;
  const wanted = { ...(unready ? { ready: false, ...unready } : allReady), entries };

  const summary = discrepancy(stored, wanted);
  if (summary === undefined) return nothingToDo;
  const patch = { status: statusPatch(stored, wanted) };
  const write = { type: "patch", subresource: "status", uid: graph.metadata.uid, patch } as const;
  const held = isNew(graph, stored, view) ? "the graph is new, and Dynamo has yet to report on it" : undefined;
  return { changes: [{ target: targetOf(DynamoGraphDeployment, graph), write, summary, held, graceMs }], notes: [] };
}

/**
 * A pass that fails leaves `status.observedGeneration` where it was, so its being behind does not make a failure old:
 * that is how a bad edit looks. Only a generation on the condition itself can date one.
 */
function hasFailed({ metadata: { generation = 0 } }: Graph, { state, ready }: StoredStatus): boolean {
  return state === "failed" && (ready?.observedGeneration ?? generation) >= generation;
}

function isNew({ metadata: { creationTimestamp } }: Graph, { ready }: StoredStatus, view: View): boolean {
  return !ready && creationTimestamp !== undefined && !view.passed(creationTimestamp, afterCreationMs);
}

function refusal(reason: string, why: string): Plan {
  return { changes: [], notes: [{ reason, message: `the status is left as it is: ${why}` }] };
}
