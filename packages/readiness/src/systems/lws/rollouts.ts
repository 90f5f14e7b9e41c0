import { counter, defineIndex, keyOf } from "@muster/predicates";
import { controllerRevisions, fieldAt, textAt, unavailableAllowed } from "../../authoring.js";
import type { RolloutSource } from "../../authoring.js";
import { Pod, StatefulSet } from "../../kubernetes/kinds.js";
import { LeaderWorkerSet, nameLabel, revisionLabel } from "./kinds.js";

const podsOfSet = defineIndex(Pod.select({ metadata: { labels: { [nameLabel]: String } } }), ({ metadata }) => {
  const name = metadata.labels[nameLabel];
  return [name && keyOf({ namespace: metadata.namespace, name })];
});

/** The leaders' StatefulSet carries the revision that is wanted. */
const leaders = StatefulSet.select({ metadata: { labels: { [revisionLabel]: String } } });

const paceFields = LeaderWorkerSet.select({
  spec: { replicas: Number, rolloutStrategy: { rollingUpdateConfiguration: { maxUnavailable: true } } },
  status: { readyReplicas: counter },
});

export const setRollouts: RolloutSource = {
  kind: LeaderWorkerSet,
  revisionLabel,
  pods: ({ metadata }) => [podsOfSet(keyOf(metadata))],
  current: ({ metadata }, view) => view.get(leaders, metadata.name)?.metadata.labels[revisionLabel],
  pace({ metadata: { name, namespace } }, view) {
    const set = view.get(paceFields, name, namespace);
    if (!set) return undefined;
    const { replicas = 1, rolloutStrategy } = set.spec;
    const { count, setting } = unavailableAllowed(
      rolloutStrategy.rollingUpdateConfiguration.maxUnavailable ?? 1,
      replicas,
    );
    return {
      revision: view.get(leaders, name, namespace)?.metadata.labels[revisionLabel],
      mayRemove: set.status.readyReplicas > replicas - count,
      setting,
      advice: "Raise maxUnavailable in spec.rolloutStrategy, or add room for one more group",
    };
  },
  roleOf: (labels) => (labels["leaderworkerset.sigs.k8s.io/worker-index"] === "0" ? "leader" : "worker"),
  // Exclusive topology pins a group by its own key, in the pods' affinity.
  injected: /^(?:LWS_|TPU_|affinity$)/,
  history: {
    resource: controllerRevisions,
    read: async ({ metadata }, list) =>
      (await list(controllerRevisions, { [nameLabel]: metadata.name })).map((object) => {
        const group = fieldAt(object, "data", "spec", "leaderWorkerTemplate");
        const worker = fieldAt(group, "workerTemplate");
        return {
          id: textAt(object.metadata, "labels", revisionLabel) ?? object.metadata.name,
          number: Number(object.revision) || 0,
          object,
          templates: { leader: fieldAt(group, "leaderTemplate") ?? worker, worker },
          settings: {
            size: textAt(group, "size"),
            restartPolicy: textAt(group, "restartPolicy"),
            subGroupSize: textAt(group, "subGroupPolicy", "subGroupSize"),
            subdomainPolicy: textAt(object, "data", "spec", "networkConfig", "subdomainPolicy"),
          },
        };
      }),
  },
};

export const rolloutsReads = [podsOfSet, leaders, paceFields];
