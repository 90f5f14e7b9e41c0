// What about a set makes it unsafe to write. What about Kueue does is in kueue.ts.
import { groupNameKey, priorityClassLabel, queueLabel } from "@muster/readiness/rules";
import type { Note, Plan } from "../plan.js";
import type { GroupPod, GroupSet, Template } from "./fields.js";
import type { SetGroups } from "./groups.js";
import {
  framework,
  indexOffsetAnnotation,
  parentAnnotation,
  podSetGroupAnnotation,
  servingAnnotation,
} from "./keys.js";
import type { KueueConfig } from "./kueue-config.js";
import type { LwsSettings } from "./kueue.js";
import { hasEnded } from "./pods.js";

const longestLabelValue = 63;

/** With any refusal, all changes are shown and none is made. */
export function unlessRefused(refusals: readonly Note[], { changes, notes }: Plan): Plan {
  const [first] = refusals;
  if (!first) return { changes, notes };
  return {
    changes: changes.map((change) => ({ ...change, held: `unsafe: ${first.reason}` })),
    notes: [
      ...refusals.map(({ reason, message }): Note => ({ reason, message: `writes nothing: ${message}` })),
      ...notes.map(({ reason, message }) => ({ reason, message })),
    ],
  };
}

/** Kueue's webhook would have put these on. Muster does not, since changing a template starts a rollout. */
export function missingStamps(set: GroupSet): Note[] {
  const { leaderTemplate, workerTemplate } = set.spec.leaderWorkerTemplate;
  const { annotations } = workerTemplate.metadata;
  const needsOffset = leaderTemplate !== undefined && annotations[podSetGroupAnnotation] === undefined;
  const offset =
    needsOffset && annotations[indexOffsetAnnotation] !== "1" ? [`annotation ${indexOffsetAnnotation}=1`] : [];
  const lacks = Object.entries({
    leaderTemplate: leaderTemplate ? lackedBy(leaderTemplate, set) : [],
    workerTemplate: [...lackedBy(workerTemplate, set), ...offset],
  }).flatMap(([name, stamps]) => (stamps.length > 0 ? [`${name} lacks ${stamps.join(", ")}`] : []));
  if (lacks.length === 0) return [];
  return [
    { reason: "TemplatesNotStamped", message: `Kueue would not hold the pods to their quota: ${lacks.join("; ")}` },
  ];
}

function lackedBy({ metadata: { labels, annotations } }: Template, set: GroupSet): string[] {
  return [
    ...([queueLabel, priorityClassLabel] as const)
      .filter((key) => set.metadata.labels[key] && !labels[key])
      .map((key) => `label ${key}=${String(set.metadata.labels[key])}`),
    ...(annotations[parentAnnotation] === framework ? [] : [`annotation ${parentAnnotation}=${framework}`]),
    ...(annotations[servingAnnotation] === "true" ? [] : [`annotation ${servingAnnotation}=true`]),
  ];
}

/** To go on under other names would mean deleting every Workload, and a pod's group name cannot be changed. */
export function namingConflicts(
  { misnamed, missing, nameOf }: SetGroups,
  pods: readonly GroupPod[],
  { identifiers, shortWorkloadNames }: LwsSettings,
  { featureGates }: KueueConfig,
): Note[] {
  const messages: string[] = [];
  if (misnamed[0]) {
    const setting = `lwsWorkloads.shortWorkloadNames is ${String(shortWorkloadNames)}`;
    messages.push(`Workload/${misnamed[0].metadata.name} is not named as it would be when ${setting}`);
  }

  const named = pods.filter(
    (pod) => !hasEnded(pod) && (namesGroupIn(pod, "labels") || namesGroupIn(pod, "annotations")),
  );
  // After an upgrade of Kueue the running pods still have labels, and only its configuration can tell.
  const isConfirmed = identifiers === "annotations" && featureGates?.WorkloadIdentifierAnnotations === true;
  if (named[0] && !isConfirmed && !named.some((pod) => namesGroupIn(pod, identifiers))) {
    const other = identifiers === "labels" ? "annotations" : "labels";
    messages.push(
      `Pod/${named[0].metadata.name} names its group in ${other}, but lwsWorkloads.identifiers is ${identifiers}`,
    );
  }

  const last = missing.at(-1);
  if (identifiers === "labels" && last !== undefined && nameOf(last).length > longestLabelValue) {
    messages.push(`${nameOf(last)} is too long for a label; shorten the set's name, or use ShortWorkloadNames`);
  }
  return messages.map((message) => ({ reason: "NamingDiffers", message }));
}

function namesGroupIn({ metadata }: GroupPod, place: LwsSettings["identifiers"]): boolean {
  return metadata[place][groupNameKey] !== undefined;
}
