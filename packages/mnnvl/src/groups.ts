import { hasGpuContainer } from "./gpus.js";
import { autoAnnotation, groupAnnotation, layersOf } from "./set.js";
import type { Annotations, CliqueTemplate, Options, PodCliqueSet } from "./set.js";

/** The group that `grove.io/auto-mnnvl: enabled` asks for. No annotation can name it, since an empty name is invalid. */
export const unnamedGroup = "";

/** The distinct groups of a valid set, sorted. Each replica of the set has one ComputeDomain for each. */
export function groupsOf(set: PodCliqueSet, { groups = "nearest" }: Options = {}): string[] {
  const found =
    groups === "union"
      ? layersOf(set).map(({ annotations }) => namedBy(annotations))
      : set.spec.template.cliques.map((clique) => groupOfClique(set, clique));
  return [...new Set(found)].filter((group) => group !== undefined).sort();
}

/** The group whose domain this clique's pods join; undefined if it has no GPUs, opts out, or nothing opts it in. */
export function groupOfClique(set: PodCliqueSet, clique: CliqueTemplate): string | undefined {
  if (!hasGpuContainer(clique.spec.podSpec)) return undefined;
  const scalingGroup = set.spec.template.podCliqueScalingGroups?.find(({ cliqueNames }) =>
    cliqueNames.some((name) => name === clique.name),
  );
  for (const layer of [clique, scalingGroup, set.metadata]) {
    const annotations = layer?.annotations ?? {};
    const group = namedBy(annotations);
    if (group !== undefined) return group === "none" ? undefined : group;
    if (annotations[autoAnnotation] === "disabled") return undefined;
  }
  return undefined;
}

function namedBy(annotations: Annotations): string | undefined {
  return annotations[groupAnnotation] ?? (annotations[autoAnnotation] === "enabled" ? unnamedGroup : undefined);
}

/** Every release of Grove heeds only one of the two annotations, and so may want other domains for such a set. */
export function mixesAnnotations(set: PodCliqueSet): boolean {
  const layers = layersOf(set);
  return [autoAnnotation, groupAnnotation].every((key) =>
    layers.some(({ annotations }) => annotations[key] !== undefined),
  );
}
