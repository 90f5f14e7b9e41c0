import { countAt, fieldAt, listAt, textAt } from "../../authoring.js";
import type { Component, ManifestReader, PodSet } from "../../authoring.js";
import { PodCliqueSet } from "./kinds.js";

const oneByOne = { maxSurge: 0, maxUnavailable: 1 };

export const setManifests: ManifestReader = {
  kind: PodCliqueSet,
  demand(set) {
    // Grove's default is indeed 0.
    const replicas = countAt(set, "spec", "replicas") ?? 0;
    const template = fieldAt(set, "spec", "template");
    const cliques = listAt(template, "cliques").map((clique): PodSet => ({
      role: textAt(clique, "name") ?? "",
      count: countAt(clique, "spec", "replicas") ?? 1,
      template: {
        metadata: { labels: fieldAt(clique, "labels"), annotations: fieldAt(clique, "annotations") },
        spec: fieldAt(clique, "spec", "podSpec"),
      },
    }));
    const groups = listAt(template, "podCliqueScalingGroups");
    const grouped = groups.map((group): Component => ({
      name: textAt(group, "name") ?? "",
      replicas: replicas * (countAt(group, "replicas") ?? 1),
      podSets: cliques.filter(({ role }) => listAt(group, "cliqueNames").includes(role)),
      rollout: oneByOne,
    }));
    const alone = cliques
      .filter((clique) => !grouped.some(({ podSets }) => podSets.includes(clique)))
      .map(({ role, count, template }) => ({
        name: role,
        replicas: replicas * count,
        podSets: [{ role: "", count: 1, template }],
        rollout: oneByOne,
      }));
    const isPacked = [template, ...groups, ...listAt(template, "cliques")].some((one) =>
      fieldAt(one, "topologyConstraint"),
    );
    return {
      components: [...alone, ...grouped],
      unknown: isPacked ? ["preflight does not weigh its topology constraints"] : [],
    };
  },
};
