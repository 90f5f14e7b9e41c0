import { counter, optional } from "@muster/predicates";
import type { View } from "@muster/predicates";
import { imageDifference, imageFields, imagesOf, plural, progressing } from "../../authoring.js";
import type { Common, Finding } from "../../authoring.js";
import { StatefulSet } from "../../kubernetes/kinds.js";
import { LeaderWorkerSet } from "./kinds.js";

const template = { spec: imageFields } as const;

const setSpec = LeaderWorkerSet.select({
  spec: {
    replicas: Number,
    leaderWorkerTemplate: { size: Number, leaderTemplate: optional(template), workerTemplate: template },
    rolloutStrategy: { rollingUpdateConfiguration: { partition: counter } },
  },
});
const statefulSetSpec = StatefulSet.select({ spec: { replicas: Number, template } });

/** For a set without `observedGeneration` whose groups are all up: how they differ from its spec, if they do. */
export function unapplied({ metadata: { name } }: Common, view: View): Finding | undefined {
  const spec = view.get(setSpec, name)?.spec;
  // A rollout starts with the last group, and leaves those below the partition alone.
  const last = (spec?.replicas ?? 1) - 1;
  if (!spec || last < spec.rolloutStrategy.rollingUpdateConfiguration.partition) return undefined;
  const { size = 1, workerTemplate, leaderTemplate = workerTemplate } = spec.leaderWorkerTemplate;

  function imagesDiffer(statefulSet: string, wanted: typeof workerTemplate): string | undefined {
    const made = view.get(statefulSetSpec, statefulSet);
    const images = made ? imagesOf(made.spec.template.spec) : [];
    const [found] = imagesOf(wanted.spec).flatMap((image) => imageDifference(images, image) ?? []);
    return found && `StatefulSet/${statefulSet} ${found}`;
  }

  const workers = view.get(statefulSetSpec, `${name}-${last}`)?.spec.replicas ?? 0;
  const difference =
    workers === size - 1
      ? (imagesDiffer(name, leaderTemplate) ?? imagesDiffer(`${name}-${last}`, workerTemplate))
      : `group ${last} has ${plural(workers + 1, "pod")}, not ${size}`;
  if (difference === undefined) return undefined;
  const hint = { advice: "Check that the LeaderWorkerSet controller runs, and read its log" };
  return progressing("SpecNotApplied", `spec not yet applied: ${difference}`, { hint });
}

export const appliedSpecReads = [setSpec, statefulSetSpec];
