import { controlledBy, isRecord } from "@muster/predicates";
import type { KubeObject, Resource } from "@muster/predicates";
import { basicsOf } from "../core/judge.js";
import { revisionPodFields } from "../rollouts/revisions.js";
import { fieldAt, textAt } from "../rollouts/source.js";
import type { Revision, RolloutSource } from "../rollouts/source.js";
import { DaemonSet, Deployment, ReplicaSet, StatefulSet } from "./kinds.js";
import { deploymentPace, rolloutPaceReads } from "./rollout-pace.js";

/** Never watched: each holds a whole pod template. */
export const controllerRevisions: Resource = {
  group: "apps",
  kind: "ControllerRevision",
  plural: "controllerrevisions",
  versions: ["v1"],
  namespaced: true,
};

const hashLabel = "controller-revision-hash";

const deployments: RolloutSource = {
  kind: Deployment,
  revisionLabel: "pod-template-hash",
  pace: deploymentPace,
  canUndo: true,
  pods: (deployment, view) => view.list(basicsOf(ReplicaSet).common, controlledBy(deployment)).map(controlledBy),
  history: {
    resource: ReplicaSet,
    read: async (deployment, list) =>
      (await list(ReplicaSet, selectorOf(deployment))).flatMap((set) => {
        const number = Number(textAt(set.metadata, "annotations", "deployment.kubernetes.io/revision"));
        if (!Number.isSafeInteger(number)) return [];
        return {
          id: textAt(set.metadata, "labels", "pod-template-hash") ?? set.metadata.name,
          number,
          object: set,
          templates: { "": fieldAt(set, "spec", "template") },
          served: Number(fieldAt(set, "status", "readyReplicas")) > 0,
        };
      }),
  },
};

const statefulSets: RolloutSource = {
  kind: StatefulSet,
  revisionLabel: hashLabel,
  canUndo: true,
  pods: (set) => [controlledBy(set)],
  current: (set) => textAt(set, "status", "updateRevision"),
  history: {
    resource: controllerRevisions,
    read: async (set, list) =>
      (await list(controllerRevisions, selectorOf(set))).map((object) => ({
        ...revisionIn(object, object.metadata.name),
        // A revision becomes the current one when all its pods are ready, except the first, which is so from the start.
        served: object.metadata.name === textAt(set, "status", "currentRevision") && Number(object.revision) > 1,
      })),
  },
};

const daemonSets: RolloutSource = {
  kind: DaemonSet,
  revisionLabel: hashLabel,
  canUndo: true,
  pods: (set) => [controlledBy(set)],
  history: {
    resource: controllerRevisions,
    read: async (set, list) =>
      (await list(controllerRevisions, selectorOf(set))).map((object) =>
        revisionIn(object, textAt(object.metadata, "labels", hashLabel) ?? object.metadata.name),
      ),
  },
};

function revisionIn(object: KubeObject, id: string): Revision {
  const templates = { "": fieldAt(object, "data", "spec", "template") };
  return { id, object, templates, number: Number(object.revision) || 0 };
}

function selectorOf(workload: KubeObject): Record<string, string> {
  const labels = fieldAt(workload, "spec", "selector", "matchLabels");
  return Object.fromEntries(Object.keys(isRecord(labels) ? labels : {}).map((key) => [key, textAt(labels, key) ?? ""]));
}

export const workloadRollouts = [deployments, statefulSets, daemonSets];

export const rolloutsReads = [revisionPodFields, rolloutPaceReads];
