import type { Client } from "../client.js";
import type { ApiObject } from "../objects.js";
import { conditionsFor, startLoop } from "./loop.js";
import type { Simulation } from "./loop.js";

const K = "kueue.x-k8s.io/";
const workloadType = { apiVersion: `${K}v1beta2`, kind: "Workload" };
const podType = { apiVersion: "v1", kind: "Pod" };

export interface KueueOptions {
  /** Whether there is quota for a Workload. It is asked again at each change, until it says yes. */
  readonly admits?: (workload: ApiObject) => boolean;
}

export interface Kueue extends Simulation {
  /** `namespace/name` of each running pod that it has deleted because its Workload was gone. */
  readonly killed: readonly string[];
}

/**
 * Stands in for a Kueue that has its pod integration on and its LeaderWorkerSet integration off. It admits Workloads,
 * opens the gates of their pods, stops pods that have lost theirs, and finishes a Workload whose group has outgrown it.
 * It reads no queues, and never evicts.
 */
export function startKueue({ client }: { client: Client }, { admits = () => true }: KueueOptions = {}): Kueue {
  const killed: string[] = [];

  async function admit(workload: ApiObject, pods: readonly ApiObject[]): Promise<boolean> {
    const { conditions = [] } = (workload.status ?? {}) as { conditions?: { type: string; status: string }[] };
    if (conditions.some(({ type }) => type === "Finished")) return false;
    if (isOutgrown(workload, pods)) {
      const message = "The prebuilt workload is out of sync with its user job";
      const finished = conditionsFor(workload, { Finished: { holds: true, reason: "OutOfSync", message } });
      await client.patchStatus(workload, { conditions: [...conditions, ...finished] });
      return false;
    }
    if (conditions[0]?.status === "True") return true;
    const holds = admits(workload);
    await client.patchStatus(workload, {
      conditions: conditionsFor(workload, {
        QuotaReserved: holds
          ? { holds, reason: "QuotaReserved", message: "Quota reserved" }
          : { holds, reason: "WaitingForQuota", message: "insufficient unused quota" },
        Admitted: holds
          ? { holds, reason: "Admitted", message: "The workload is admitted" }
          : { holds, reason: "NoReservation", message: "The workload has no reservation" },
      }),
    });
    return holds;
  }

  async function pass(): Promise<void> {
    // Pods first: a Workload that is missing from a later list was not merely too new for it.
    const pods = await client.list(podType, { labelSelector: `${K}managed=true` });
    const admitted = new Map<string, boolean>();
    for (const workload of await client.list(workloadType)) {
      const { namespace = "", name, deletionTimestamp } = workload.metadata;
      if (deletionTimestamp) await client.mergePatch(workload, { metadata: { finalizers: null } });
      else admitted.set(`${namespace}/${name}`, await admit(workload, pods));
    }

    for (const pod of pods.filter(({ metadata }) => !metadata.deletionTimestamp)) {
      const { namespace = "", name, uid, resourceVersion } = pod.metadata;
      const isAdmitted = admitted.get(`${namespace}/${markOf(pod, "prebuilt-workload-name") ?? ""}`);
      const { schedulingGates: gates = [] } = pod.spec as { schedulingGates?: { name: string }[] };
      const schedulingGates = gates.filter((gate) => !gate.name.startsWith(K));
      if (schedulingGates.length < gates.length) {
        if (isAdmitted) await client.mergePatch(pod, { metadata: { resourceVersion }, spec: { schedulingGates } });
      } else if (isAdmitted === undefined) {
        await client.delete(pod, { preconditions: { uid } });
        killed.push(`${namespace}/${name}`);
      }
    }
  }

  return { ...startLoop(client, [workloadType, podType], pass), killed };
}

/** Kueue compares the roles and their numbers of pods, and nothing that the pods ask for. */
function isOutgrown({ metadata, spec }: ApiObject, pods: readonly ApiObject[]): boolean {
  const { podSets } = spec as { podSets: { name: string; count: number }[] };
  const roles = pods
    .filter((pod) => pod.metadata.namespace === metadata.namespace && !pod.metadata.deletionTimestamp)
    .filter((pod) => markOf(pod, "prebuilt-workload-name") === metadata.name)
    .map((pod) => markOf(pod, "role-hash"));
  const room = (role: string | undefined): number => podSets.find(({ name }) => name === role)?.count ?? 0;
  return roles.some((role) => roles.filter((other) => other === role).length > room(role));
}

function markOf({ metadata }: ApiObject, key: string): string | undefined {
  return ({ ...metadata.labels, ...metadata.annotations } as Record<string, string | undefined>)[K + key];
}
