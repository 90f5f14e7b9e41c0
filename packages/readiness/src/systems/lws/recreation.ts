import { byType, rule } from "@muster/predicates";
import type { InputOf, Rule, View } from "@muster/predicates";
import {
  compareTimes,
  containerStatusFields,
  errorGist,
  failing,
  howItEnded,
  joined,
  kubectl,
  latestWarningsByUid,
  logsOfLastRun,
  refOf,
  terminationGist,
} from "../../authoring.js";
import type { Finding, ObjectRef } from "../../authoring.js";
import { Pod } from "../../kubernetes/kinds.js";
import { LeaderWorkerSet, nameLabel } from "./kinds.js";

const podFields = Pod.select({
  metadata: { deletionTimestamp: String, labels: { [nameLabel]: String } },
  status: { initContainerStatuses: [containerStatusFields], containerStatuses: [containerStatusFields] },
});
type PodInput = InputOf<typeof podFields>;

const setFields = LeaderWorkerSet.select({
  metadata: { generation: Number, creationTimestamp: String },
  spec: { leaderWorkerTemplate: { restartPolicy: String } },
  status: {
    conditions: byType({
      Available: { status: String, lastTransitionTime: String },
      UpdateInProgress: { status: String },
    }),
  },
});

/**
 * By default one restart makes the controller delete the whole group, so a crash loop shows as pods that are always
 * young. This is the finding on an unready pod whose own fields or Events show that it is caught in one.
 */
export const recreationRule: Rule<Finding | undefined> = rule(podFields, (pod, view) => {
  const set = view.get(setFields, pod.metadata.labels[nameLabel]);
  if (!set || ["None", "Default"].includes(set.spec.leaderWorkerTemplate.restartPolicy ?? "")) return undefined;
  return deletedForRestart(pod) ?? oneOfMany(pod, set, view);
});

/** The exit code alone would not do: the other pods of the group are killed, and end badly too. */
function deletedForRestart(pod: PodInput): Finding | undefined {
  const { initContainerStatuses, containerStatuses } = pod.status;
  const restarted = [...initContainerStatuses, ...containerStatuses].find(({ restartCount }) => restartCount > 0);
  if (pod.metadata.deletionTimestamp === undefined || !restarted) return undefined;
  const { name = "", lastState } = restarted;
  const last = lastState.terminated;
  const summary = joined(
    ": ",
    `its group is being recreated because container ${name} restarted`,
    last && howItEnded(last),
  );
  const said = terminationGist(last?.message);
  return failing("GroupRecreated", joined(": ", summary, said), {
    fault: joined(": ", summary, errorGist(said)),
    genericFault: true,
    hint: logsOfLastRun(pod, restarted),
  });
}

const recreationsOfALoop = 2;

/** Earlier pods of this name leave their Warning Events behind. */
function oneOfMany(pod: PodInput, { metadata, status }: InputOf<typeof setFields>, view: View): Finding | undefined {
  const { Available, UpdateInProgress } = status.conditions;
  if (Available?.status === "True") return undefined;
  const since = Available?.lastTransitionTime ?? metadata.creationTimestamp;
  const earlier = [...latestWarningsByUid(view, pod, ["Unhealthy", "BackOff"])]
    .flatMap(([uid, warning]) => (uid !== pod.metadata.uid && compareTimes(warning.at, since) >= 0 ? [warning] : []))
    .sort((a, b) => compareTimes(b.at, a.at));
  // Each edit of the spec may have replaced the pod once, and the last one may be the cure.
  const edits = UpdateInProgress?.status === "True" ? (metadata.generation ?? 1) - 1 : 0;
  const [last] = earlier;
  if (!last || earlier.length - edits < recreationsOfALoop) return undefined;
  return inALoop(refOf(pod), since, `the pod before it reported ${last.reason}: ${last.message}`);
}

export function inALoop(pod: ObjectRef, since: string | undefined, evidence: string): Finding {
  const summary = "its group is recreated over and over, which hides the restarts";
  return failing("GroupRecreated", `${summary}; ${evidence}`, {
    since,
    fault: summary,
    genericFault: true,
    hint: kubectl("logs", pod, "--all-containers", "--follow"),
  });
}

export const recreationReads = [setFields, recreationRule];
