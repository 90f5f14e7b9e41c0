import { controlledBy } from "@muster/predicates";
import {
  blockedBy,
  compareText,
  failing,
  joined,
  judge,
  ofAllParts,
  overruledBy,
  ready,
  unobserved,
} from "../../authoring.js";
import type { Finding, ReadinessView } from "../../authoring.js";
import { PodClique, PodCliqueSet } from "../grove/kinds.js";
import { graphBehind } from "./applied-spec.js";
import { componentPathway, isRollingOut, siblingFields } from "./component-pathway.js";
import { componentsOf } from "./components.js";
import type { Component } from "./components.js";
import { isLostRace, operatorError, reported } from "./errors.js";
import { grovePathway, setFields } from "./grove-pathway.js";
import { graphFields } from "./pathway.js";
import type { Graph, PathwayReport, Shortfall } from "./pathway.js";
import { camelCase } from "./reasons.js";

export const graphJudge = judge(
  graphFields,
  (graph, view) => {
    const { status, lastTransitionTime } = graph.status.conditions.Ready ?? {};
    const claimsReady = status === "True" ? true : status === "False" ? false : undefined;
    const finding = byComponents(graph, view);
    const agrees = finding.state !== "unknown" && claimsReady === (finding.state === "ready");
    return { ...finding, claimsReady, since: agrees ? lastTransitionTime : undefined };
  },
  { topLevel: true, judgesPods: true },
);

function byComponents(graph: Graph, view: ReadinessView): Finding {
  const components = componentsOf(graph.spec);
  // Dynamo calls this successful, but only a CRD that prunes the spec gets it past admission.
  if (components.length === 0)
    return failing("NoComponents", "its spec has no components; does the CRD match the operator?");

  const report = assessGraph(graph, components, view);
  const behind = graphBehind(graph, components, usesGrove(graph, view), view);
  return { ...byReport(graph, { ...report, stale: behind ?? report.stale }), serving: ofAllParts(report.serving) };
}

function byReport(graph: Graph, { shortfall, blockers, overruled, stale, ...report }: PathwayReport): Finding {
  const { message } = graph.status.conditions.Ready ?? {};
  const error = graph.status.state === "failed" && !isLostRace(message) && reported(message);
  const warnings = error ? [error, ...report.warnings] : report.warnings;
  if (shortfall) {
    const nothingToBlame = blockers.every(({ reason }) => reason === "NotFound" || reason === "KindNotServed");
    if (error && nothingToBlame) return operatorError(error, shortfall.message, { warnings: report.warnings });
    return blockedBy([...blockers, ...overruled], camelCase(shortfall.reason), shortfall.message, { warnings });
  }
  if (overruled.length > 0) {
    const details = overruled.map(({ ref, message }) => `${ref.name}: ${message}`).join("; ");
    return overruledBy(overruled, "PodsNotReady", `Resources not ready: ${details}`, { warnings });
  }
  // A failed pass does not advance `observedGeneration`, so this is how an edit looks that cannot be carried out.
  if (error && unobserved(graph))
    return operatorError(error, "its newest spec is not applied", { warnings: report.warnings });
  // Dynamo compares children only with themselves, so straight after an edit the old, healthy ones pass its gates.
  return { ...(stale ?? ready("AllResourcesAreReady", "All resources are ready")), warnings };
}

/** What Dynamo's own gates make of the graph. */
export function assessGraph(graph: Graph, components: readonly Component[], view: ReadinessView): PathwayReport {
  const report = (usesGrove(graph, view) ? grovePathway : componentPathway)(graph, components, view);
  const held = isRollingOut(graph)
    ? { reason: "rolling_update_in_progress", message: "Rolling update in progress" }
    : awaitedCheckpoints(graph, components);
  return held ? { ...report, shortfall: held } : report;
}

/** The graph does not record the operator's choice, so it is inferred from what the operator made, or could make. */
export function usesGrove(graph: Graph, view: ReadinessView): boolean {
  if (graph.metadata.annotations["nvidia.com/enable-grove"]?.toLowerCase() === "false") return false;
  if (view.list(setFields, controlledBy(graph)).length > 0) return true;
  if (view.list(siblingFields, controlledBy(graph)).length > 0) return false;
  return [PodCliqueSet, PodClique].some((kind) => view.coverage(kind).state !== "unserved");
}

/** Such a component is held at zero replicas, where it would pass every other gate. */
function awaitedCheckpoints({ status }: Graph, components: readonly Component[]): Shortfall | undefined {
  const awaited = components
    .filter(({ name, waitsForCheckpoint }) => waitsForCheckpoint && !status.checkpoints[name]?.ready)
    .map(({ name }) => {
      const checkpoint = status.checkpoints[name]?.checkpointName;
      return joined(" ", name, checkpoint && `(${checkpoint})`);
    });
  if (awaited.length === 0) return undefined;
  return {
    reason: "waiting_for_checkpoint",
    message: `Waiting for checkpoints: ${awaited.sort(compareText).join(", ")}`,
  };
}
