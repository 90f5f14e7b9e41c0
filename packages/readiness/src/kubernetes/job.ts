import { byType, counter, rule } from "@muster/predicates";
import type { InputOf } from "@muster/predicates";
import { ifVisible } from "../core/evidence.js";
import { failing, progressing, ready, suspended } from "../core/findings.js";
import { judge } from "../core/judge.js";
import type { Judged, ReadinessView } from "../core/judge.js";
import { replicas } from "../core/serving.js";
import { joined, plural, quoted } from "../core/text.js";
import type { Finding } from "../core/verdict.js";
import { asksForGpus, gpuRequestFields } from "./gpu-requests.js";
import { Job } from "./kinds.js";
import { explainedByPods, podsOf, servingPods } from "./owned-pods.js";

const condition = { status: String, reason: String, message: String, lastTransitionTime: String } as const;

const jobFields = Job.select({
  spec: { suspend: Boolean, parallelism: Number, completions: Number, template: { spec: gpuRequestFields } },
  status: {
    startTime: String,
    active: counter,
    ready: counter,
    succeeded: counter,
    conditions: byType({ Failed: condition, FailureTarget: condition, Complete: condition }),
  },
});

const runsOnGpus = rule(jobFields, (job, view) => !hasEnded(job) && asksForGpus(job.spec.template.spec, view));

export const jobJudge = judge(jobFields, (job, view) => (hasEnded(job) ? ended(job, view) : running(job, view)), {
  judgesPods: true,
  onGpus: runsOnGpus,
});

function hasEnded({ status }: InputOf<typeof jobFields>): boolean {
  return Object.values(status.conditions).some((one) => one?.status === "True");
}

function ended({ status }: Judged<typeof jobFields>, view: ReadinessView): Finding {
  const { Failed, FailureTarget, Complete } = status.conditions;
  const failure = [Failed, FailureTarget].find((candidate) => candidate?.status === "True");
  if (!failure) return ready("Complete", "complete", { since: Complete?.lastTransitionTime });
  const blockers = ifVisible(() => podsOf(view).in("failed", "unready"));
  const message = joined(": ", failure.reason ?? "failed", quoted(failure.message));
  return failing("JobFailed", message, { since: failure.lastTransitionTime, blockers });
}

function running(job: Judged<typeof jobFields>, view: ReadinessView): Finding {
  const { spec, status } = job;
  // Without `completions`, one success ends the need for more pods.
  const remaining =
    spec.completions === undefined ? (status.succeeded > 0 ? 0 : Infinity) : spec.completions - status.succeeded;
  const want = Math.max(0, Math.min(spec.parallelism ?? 1, remaining));
  const onGpus = asksForGpus(spec.template.spec, view);
  if (spec.suspend) return suspended("Suspended", "suspended", { serving: replicas(0, want, onGpus) });

  const serving = replicas(servingPods(view, { existing: status.active, ready: status.ready }), want, onGpus);
  const message = `${plural(status.active, "pod")} active, ${status.succeeded} of ${spec.completions ?? 1} succeeded`;
  const finding = progressing("Running", message, { since: status.startTime });
  return { ...explainedByPods(finding, job, view, status.active < want), serving, warnings: podsOf(view).warnings() };
}
