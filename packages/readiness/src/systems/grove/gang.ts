import { counter, defineIndex } from "@muster/predicates";
import type { Query } from "@muster/predicates";
import {
  anyPod,
  blockedBy,
  ifVisible,
  judge,
  missing,
  notInDump,
  notReady,
  progressing,
  quoted,
  ready,
} from "../../authoring.js";
import type { ReadinessView, Verdict } from "../../authoring.js";
import { Pod } from "../../kubernetes/kinds.js";
import { PodClique, PodGang } from "./kinds.js";
import { cliqueOf, gangLabel, gangPodFields, within } from "./membership.js";
import { shortage } from "./shortage.js";

/** Files a pod under its gang, and under its clique within the gang. */
function members(scheduled: boolean): (key: string) => Query {
  return defineIndex(gangPodFields, (pod) => {
    const gang = pod.metadata.labels[gangLabel];
    const clique = cliqueOf(pod);
    if (gang === undefined || !clique || scheduled !== (pod.spec.nodeName !== undefined)) return [];
    return [within(pod, gang), within(pod, gang, clique.name)];
  });
}

const scheduledIn = members(true);
export const unscheduledIn = members(false);

const cliqueIdentity = PodClique.select({});

/** A gang is a unit of scheduling, and has done its part once it is placed. Its `phase` is always `Pending`. */
export const gangJudge = judge(
  PodGang.select({ spec: { podgroups: [{ name: String, minReplicas: counter }] } }),
  (gang, view) => {
    if (gang.spec.podgroups.length === 0) return progressing("NoPodGroups", "lists no cliques");
    if (view.coverage(Pod).state === "omitted") return notInDump(Pod);
    const short = gang.spec.podgroups
      .map(({ name = "", minReplicas }) => {
        const key = within(gang, gang.metadata.name, name);
        return { name, minReplicas, key, scheduled: view.tally(anyPod, scheduledIn(key)).size };
      })
      .filter(({ scheduled, minReplicas }) => scheduled < minReplicas);
    if (short.length === 0) return ready("Scheduled", "every clique has its minimum of pods scheduled");

    const blockers = short.flatMap(({ name, key }) => {
      const pods = notReady(view.verdicts(Pod, unscheduledIn(key)).results());
      return pods.length > 0 ? pods : (ifVisible(() => withoutPods(name, gang.metadata.namespace, view)) ?? []);
    });
    const counts = short.map(({ name, scheduled, minReplicas }) => `${name} ${scheduled} of ${minReplicas}`);
    const message = quoted(`too few pods scheduled: ${counts.join(", ")}`);
    return blockedBy(blockers, "NotScheduled", message);
  },
);

function withoutPods(clique: string, namespace: string, view: ReadinessView): Verdict | undefined {
  return view.get(cliqueIdentity, clique) ? view.result(shortage, clique) : missing(view, PodClique, clique, namespace);
}

export const gangReads = [scheduledIn, unscheduledIn, cliqueIdentity];
