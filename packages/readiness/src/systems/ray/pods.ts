// How a cluster's pods measure up to its groups.
import { controlledBy, entry } from "@muster/predicates";
import { isReady, probe } from "../../authoring.js";
import type { Common, ReadinessView } from "../../authoring.js";
import { Pod } from "../../kubernetes/kinds.js";
import type { Group } from "./groups.js";
import { groupLabel, nodeTypeLabel } from "./kinds.js";
import { noServeProxy } from "./proxyless.js";

const replicaLabel = "ray.io/worker-group-replica-name";

export interface RayPod {
  readonly name: string;
  readonly isHead: boolean;
  readonly group: string | undefined;
  /** Shared by the hosts of one multi-host replica, by default from KubeRay 1.6. */
  readonly replica: string | undefined;
  readonly standing: "ready" | "proxyless" | "unready" | "ended";
}

/** It holds no verdict, so it changes only when a pod goes up or down. */
const rayPod = probe(
  Pod.select({ metadata: { labels: { [nodeTypeLabel]: String, [groupLabel]: String, [replicaLabel]: String } } }),
  ({ metadata: { name, labels } }, view): RayPod | undefined => {
    const verdict = view.verdict(Pod, name);
    // The pod that cleans up Redis has a type of its own.
    if (!verdict || !["head", "worker"].includes(labels[nodeTypeLabel] ?? "")) return undefined;
    const hasEnded = ["terminating", "failed", "succeeded"].includes(verdict.group ?? "");
    const live = isReady(verdict) ? "ready" : verdict.reason === noServeProxy ? "proxyless" : "unready";
    return {
      name,
      isHead: labels[nodeTypeLabel] === "head",
      group: labels[groupLabel],
      replica: labels[replicaLabel],
      standing: hasEnded ? "ended" : live,
    };
  },
);

export interface GroupState extends Group {
  /** Replicas whose hosts are all Ready or proxyless. */
  readonly whole: number;
  /** Those of them with a Ready host. */
  readonly serving: number;
  readonly absentPods: number;
  readonly pods: readonly RayPod[];
}

export interface ClusterState {
  readonly head: GroupState;
  readonly workers: readonly GroupState[];
}

export function stateOf(cluster: Common, head: Group, groups: readonly Group[], view: ReadinessView): ClusterState {
  const pods = view.probe(rayPod, controlledBy(cluster));
  const byGroup = new Map<string | undefined, RayPod[]>();
  for (const pod of pods) if (!pod.isHead) entry(byGroup, pod.group ?? groups[0]?.name, () => []).push(pod);
  const heads = pods.filter(({ isHead }) => isHead);
  return { head: measure(head, heads), workers: groups.map((group) => measure(group, byGroup.get(group.name) ?? [])) };
}

function measure(group: Group, pods: readonly RayPod[]): GroupState {
  const { replicas, hosts } = group;
  const byReplica = new Map<string | undefined, RayPod[]>();
  for (const pod of pods) entry(byReplica, pod.replica, () => []).push(pod);

  let [whole, serving] = [0, 0];
  // Pods without the label are in one list, and any of them may make up a replica.
  for (const together of byReplica.values()) {
    const ready = inStanding(together, "ready").length;
    const complete = Math.floor((ready + inStanding(together, "proxyless").length) / hosts);
    whole += complete;
    serving += Math.min(complete, ready);
  }
  const absentPods = Math.max(0, replicas * hosts - pods.length + inStanding(pods, "ended").length);
  return { ...group, whole: Math.min(whole, replicas), serving, absentPods, pods };
}

export function inStanding(pods: readonly RayPod[], standing: RayPod["standing"]): RayPod[] {
  return pods.filter((pod) => pod.standing === standing);
}

export const podsReads = [rayPod];
