// A LeaderWorkerSet that Kueue queues, with its children, and Kueue's configuration.
import type { KubeObject, LiveRead, View } from "@muster/predicates";
import { workloadName } from "@muster/readiness";
import { stringify } from "yaml";
import { merge, object, under } from "../../readiness/test/build.js";
import { K, L } from "../../readiness/test/lws.js";
import { lwsWorkloads } from "../src/lws-workloads/index.js";
import { carryOut, planFor } from "./simulate.js";
import type { World } from "./simulate.js";

export { K, L };
export const framework = "leaderworkerset.x-k8s.io/leaderworkerset";
export const kueueGates = [{ name: `${K}admission` }, { name: `${K}topology` }];

export const template = {
  metadata: {
    labels: { [`${K}queue-name`]: "gpus" },
    annotations: { [`${K}pod-suspending-parent`]: framework, [`${K}pod-group-serving`]: "true" },
  },
  spec: { containers: [{ name: "main", image: "vllm:1", resources: { limits: { "nvidia.com/gpu": "8" } } }] },
};

/** The set `llm`: by default one group of two. */
export function set(...patches: object[]) {
  const fields = {
    metadata: { labels: { [`${K}queue-name`]: "gpus" } },
    spec: { replicas: 1, leaderWorkerTemplate: { size: 2, workerTemplate: template } },
  };
  return object("leaderworkerset.x-k8s.io/v1", "LeaderWorkerSet", "llm", fields, ...patches);
}

// Patches for the set.
export const templates = (leaderWorkerTemplate: object) => ({ spec: { leaderWorkerTemplate } });
export const labelled = (key: string, value: string | null) => ({ metadata: { labels: { [K + key]: value } } });
export const scaled = (replicas: number, maxSurge: number | string = 0) => ({
  spec: { replicas, rolloutStrategy: { rollingUpdateConfiguration: { maxSurge } } },
});
export const withLeader = templates({
  leaderTemplate: template,
  workerTemplate: { metadata: { annotations: { [`${K}pod-index-offset`]: "1" } } },
});
/** The label and its stamp. */
export const prioritized = (name: string) =>
  merge(labelled("priority-class", name), templates({ workerTemplate: labelled("priority-class", name) }));

/** The leaders' StatefulSet, settled at the revision `old`. */
export function leaders(replicas: number, ...patches: object[]) {
  const fields = {
    metadata: { labels: { [`${L}name`]: "llm" } },
    spec: { replicas, template },
    status: { currentRevision: "old", updateRevision: "old" },
  };
  return object("apps/v1", "StatefulSet", "llm", under(set()), fields, ...patches);
}

export const rolling = { status: { updateRevision: "new" } };

/** A leader pod as the webhooks leave it. */
export function newPod(group: number, ...patches: object[]) {
  const fields = {
    metadata: { labels: { [`${L}name`]: "llm", [`${L}group-index`]: `${group}`, "controller-revision-hash": "old" } },
    spec: { schedulingGates: kueueGates },
    status: { phase: "Pending" },
  };
  return object("v1", "Pod", `llm-${group}`, template, under(leaders(0)), fields, ...patches);
}

export const nameOf = (group: number) => workloadName(set().metadata, group);

/** The Workloads that the controller creates for a set. */
export function workloadsOf(owner: KubeObject, others: KubeObject[] = [], world: World = {}) {
  const objects = [owner, ...others];
  return carryOut(objects, planFor(lwsWorkloads, objects, world)).filter(({ kind }) => kind === "Workload");
}

export const reserved = { status: { conditions: [{ type: "QuotaReserved", status: "True" }] } };

export function priorityClass(name: string, value: number, kind = "WorkloadPriorityClass") {
  const apiVersion = kind === "PriorityClass" ? "scheduling.k8s.io/v1" : "kueue.x-k8s.io/v1beta2";
  return object(apiVersion, kind, name, { metadata: { namespace: null }, value });
}

/** By default the safe one. A string is the whole file. */
export function kueueConfig(patch: object | string = {}) {
  const text = typeof patch === "string" ? patch : stringify(merge({ integrations: { frameworks: ["pod"] } }, patch));
  const fields = { metadata: { namespace: "kueue-system" }, data: { "controller_manager_config.yaml": text } };
  return object("v1", "ConfigMap", "kueue-manager-config", fields);
}

/** Plans from a cache that is out of step with the API server, which has other objects or gives one answer to all. */
export function planWithLiveReads(cached: KubeObject[], server: KubeObject[] | LiveRead) {
  const live: View["live"] = (kind, { name }) => {
    if (!Array.isArray(server)) return server;
    const object = server.find((one) => one.kind === kind.kind && one.metadata.name === name);
    return object ? { state: "found", object } : { state: "absent" };
  };
  return planFor(
    {
      ...lwsWorkloads,
      create(context) {
        const { planners, ...controller } = lwsWorkloads.create(context);
        return {
          ...controller,
          planners: planners.map(({ rule, ...rest }) => ({
            ...rest,
            rule: { ...rule, run: (subject, view) => rule.run(subject, Object.assign(view, { live })) },
          })),
        };
      },
    },
    cached,
  );
}
