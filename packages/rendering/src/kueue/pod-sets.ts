import type { Container, LeaderWorkerSet, Template } from "./input.js";
import { topologyRequestOf } from "./topology.js";
import type { PodSet } from "./types.js";

const lwsPrefix = "leaderworkerset.sigs.k8s.io";

/** The pod sets of one group. */
export function podSetsOf({ spec }: LeaderWorkerSet): PodSet[] {
  const { size = 1, leaderTemplate, workerTemplate } = spec.leaderWorkerTemplate;
  if (!leaderTemplate) return [podSet("main", size, workerTemplate)];
  return [podSet("leader", 1, leaderTemplate), podSet("worker", size - 1, workerTemplate)];
}

function podSet(name: PodSet["name"], count: number, template: Template): PodSet {
  const isLeader = name === "leader";
  const topologyRequest = {
    ...topologyRequestOf(template.metadata?.annotations ?? {}, isLeader ? "leaderTemplate" : "workerTemplate"),
    ...(!isLeader && { podIndexLabel: `${lwsPrefix}/worker-index` }),
  };
  return {
    name,
    count,
    template: copyOf(template),
    ...(Object.keys(topologyRequest).length > 0 && { topologyRequest }),
  };
}

function copyOf({ metadata, spec }: Template): Template {
  const copy = {
    metadata: {
      ...metadata,
      labels: withoutLwsKeys(metadata?.labels),
      annotations: withoutLwsKeys(metadata?.annotations),
    },
    spec: {
      ...spec,
      containers: spec.containers.map(withDistinctEnv),
      initContainers: spec.initContainers?.map(withDistinctEnv),
    },
  };
  // Drops the keys that are undefined, and shares nothing with the input.
  return JSON.parse(JSON.stringify(copy)) as Template;
}

function withoutLwsKeys(map: Readonly<Record<string, string>> = {}): Record<string, string> | undefined {
  const kept = Object.entries(map).filter(([key]) => !key.startsWith(lwsPrefix) || key === `${lwsPrefix}/name`);
  return kept.length > 0 ? Object.fromEntries(kept) : undefined;
}

/** Workloads may not repeat a name. It keeps its first place and its last value. */
function withDistinctEnv(container: Container): Container {
  const { env } = container;
  return { ...container, env: env && [...new Map(env.map((variable) => [variable.name, variable])).values()] };
}
