import { counter, rule } from "@muster/predicates";
import type { InputOf, View } from "@muster/predicates";
import {
  asksForGpus,
  blockedBy,
  failing,
  gpuRequestFields,
  joined,
  judge,
  notReady,
  podsInTheWay,
  podsOf,
  quoted,
  ready,
  replicas,
  servingPods,
  suspended,
} from "../../authoring.js";
import type { Finding, ReadinessView, Replicas } from "../../authoring.js";
import { VolcanoJob, VolcanoPodGroup } from "./kinds.js";

const jobFields = VolcanoJob.select({
  spec: { minAvailable: Number, tasks: [{ replicas: counter, template: { spec: gpuRequestFields } }] },
  status: { running: counter, state: { phase: String, reason: String, message: String, lastTransitionTime: String } },
});
type JobInput = InputOf<typeof jobFields>;

const endings = new Set<string | undefined>(["Completed", "Failed", "Terminated"]);

function usesGpus({ spec }: JobInput, view: View): boolean {
  return spec.tasks.some(({ template }) => asksForGpus(template.spec, view));
}

const runsOnGpus = rule(jobFields, (job, view) => !endings.has(job.status.state.phase) && usesGpus(job, view));

export const jobJudge = judge(
  jobFields,
  (job, view) => {
    const { spec, status } = job;
    const ended = stopped(job, view);
    if (ended) return ended;
    const wanted = spec.minAvailable ?? spec.tasks.reduce((sum, task) => sum + task.replicas, 0);
    const up = servingPods(view, { existing: status.running, ready: status.running });
    const serving = replicas(up, wanted, usesGpus(job, view));
    return { ...byPods(job, serving, view), serving };
  },
  { judgesPods: true, onGpus: runsOnGpus },
);

function stopped({ status: { state } }: JobInput, view: ReadinessView): Finding | undefined {
  const { phase, lastTransitionTime: since } = state;
  const message = joined(": ", phase?.toLowerCase(), state.reason, quoted(state.message));
  if (phase === "Completed") return ready(phase, message, { since });
  if (phase === "Aborted" || phase === "Aborting") return suspended(phase, message, { since });
  if (phase !== "Failed" && phase !== "Terminated") return undefined;
  return failing(phase, message, { since, blockers: podsOf(view).in("failed") });
}

function byPods({ status: { state } }: JobInput, { ready: up, desired }: Replicas, view: ReadinessView): Finding {
  const { phase = "Pending" } = state;
  const pods = podsOf(view);
  const done = up + pods.count("succeeded");
  const summary = `${done} of ${desired} pods ready`;
  if (phase === "Running" && done >= desired) return ready(phase, summary, { since: state.lastTransitionTime });
  const inTheWay = podsInTheWay(pods, done < desired);
  // It creates no pod until its queue has admitted its PodGroup.
  const blockers = inTheWay.length > 0 ? inTheWay : notReady(view.children(VolcanoPodGroup).results());
  return blockedBy(blockers, "PodsUnavailable", `${phase.toLowerCase()}, with ${summary}`);
}

export const jobReads = [runsOnGpus];
