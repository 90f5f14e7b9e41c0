import { byType } from "@muster/predicates";
import {
  explainedBy,
  failing,
  ifVisible,
  joined,
  judge,
  progressing,
  quoted,
  ready,
  repairsOf,
} from "../../authoring.js";
import { NodeClaim } from "./kinds.js";

const condition = { status: String, reason: String, message: String, lastTransitionTime: String } as const;

const claimFields = NodeClaim.select({
  status: {
    nodeName: String,
    conditions: byType({ Launched: condition, Registered: condition, Initialized: condition }),
  },
});

/** Karpenter gives a node this long to register. It sets no limit on the step after that. */
export const arrivalMs = 900_000;

export const claimJudge = judge(claimFields, ({ metadata, status: { conditions, nodeName } }, view) => {
  if (conditions.Initialized?.status === "True") {
    return ready("Initialized", "its node is initialized", { since: conditions.Initialized.lastTransitionTime });
  }
  const step =
    (["Launched", "Registered"] as const).find((type) => conditions[type]?.status !== "True") ?? "Initialized";
  const { reason, message } = conditions[step] ?? {};
  const node = nodeName ? `its node ${nodeName}` : "its node";
  const summary = joined(": ", `${node} is not ${step.toLowerCase()}`, reason, quoted(message));
  const details = { since: metadata.creationTimestamp, fault: joined(": ", step, reason) };
  if (!view.passed(metadata.creationTimestamp, arrivalMs)) {
    return progressing("NodeOnItsWay", summary, { ...details, waitsForCapacity: true });
  }
  const repairs = reason === "ResourceNotRegistered" ? ifVisible(() => view.answer(repairsOf, nodeName)) : undefined;
  // Of the node itself, the claim's own condition says more.
  const plugins = (repairs ?? []).flatMap(({ cause, restores }) =>
    restores && cause.ref.kind !== "Node" ? [cause] : [],
  );
  return explainedBy(failing("NodeStuck", summary, details), plugins);
});
