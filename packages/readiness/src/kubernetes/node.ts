import { byType } from "@muster/predicates";
import { failing, ready, terminating, unknown } from "../core/findings.js";
import { judge } from "../core/judge.js";
import { joined, quoted } from "../core/text.js";
import { Node } from "./kinds.js";

const pressures = ["MemoryPressure", "DiskPressure", "PIDPressure", "NetworkUnavailable"] as const;

const nodeFields = Node.select({
  spec: { unschedulable: Boolean },
  status: {
    conditions: byType({
      Ready: { status: String, reason: String, message: String, lastTransitionTime: String },
      MemoryPressure: { status: String },
      DiskPressure: { status: String },
      PIDPressure: { status: String },
      NetworkUnavailable: { status: String },
    }),
  },
});

export const nodeJudge = judge(
  nodeFields,
  ({ metadata, spec, status: { conditions } }) => {
    // These keep new pods away and leave running ones alone.
    const warnings = [
      ...pressures
        .filter((type) => conditions[type]?.status === "True")
        .map((type) => `Node/${metadata.name} has ${type}`),
      ...(spec.unschedulable ? [`Node/${metadata.name} is cordoned`] : []),
    ];
    const { Ready } = conditions;
    const since = Ready?.lastTransitionTime;
    if (Ready && Ready.status !== "True") {
      const message = joined(": ", `Ready=${Ready.status ?? ""}`, Ready.reason, quoted(Ready.message));
      return failing("NodeNotReady", message, { since, warnings });
    }
    if (metadata.deletionTimestamp !== undefined) return terminating(metadata);
    if (!Ready) return unknown("NoStatus", "its kubelet has not reported yet", { warnings });
    return ready("NodeReady", "ready", { since, warnings });
  },
  { judgesDeletion: true },
);
