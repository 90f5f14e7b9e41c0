import { byType, counter } from "@muster/predicates";
import { ifVisible } from "../core/evidence.js";
import { failing, progressing, ready, suspended } from "../core/findings.js";
import { judge } from "../core/judge.js";
import { joined, plural, quoted } from "../core/text.js";
import { Job } from "./kinds.js";
import { explainedByPods, podsOf } from "./owned-pods.js";

const condition = { status: String, reason: String, message: String, lastTransitionTime: String } as const;

export const jobJudge = judge(
  Job.select({
    spec: { suspend: Boolean, parallelism: Number, completions: Number },
    status: {
      startTime: String,
      active: counter,
      succeeded: counter,
      conditions: byType({ Failed: condition, FailureTarget: condition, Complete: condition }),
    },
  }),
  (job, view) => {
    const { spec, status } = job;
    const { Failed, FailureTarget, Complete } = status.conditions;
    const failure = [Failed, FailureTarget].find((candidate) => candidate?.status === "True");
    if (failure) {
      const blockers = ifVisible(() => podsOf(view).in("failed", "unready"));
      const message = joined(": ", failure.reason ?? "failed", quoted(failure.message));
      return failing("JobFailed", message, { since: failure.lastTransitionTime, blockers });
    }
    if (Complete?.status === "True") return ready("Complete", "complete", { since: Complete.lastTransitionTime });
    if (spec.suspend) return suspended("Suspended", "suspended");

    // Without `completions`, one success ends the need for more pods.
    const remaining =
      spec.completions === undefined ? (status.succeeded > 0 ? 0 : Infinity) : spec.completions - status.succeeded;
    const message = `${plural(status.active, "pod")} active, ${status.succeeded} of ${spec.completions ?? 1} succeeded`;
    const lacksPods = status.active < Math.min(spec.parallelism ?? 1, remaining);
    return explainedByPods(progressing("Running", message, { since: status.startTime }), job, view, lacksPods);
  },
);
