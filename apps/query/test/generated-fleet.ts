// A fleet in memory, for sizes and faults that real clusters cannot be made to have in a test.
import { EventEmitter, on } from "node:events";
import { refKey } from "@muster/api/fleet";
import type { ClusterInfo, Fleet, FleetCause, Status, WatchEvent } from "@muster/api/fleet";

export interface Shape {
  readonly clusters: number;
  readonly workloadsEach: number;
  /** No workload has a namesake in another cluster, so the page has a row for each. */
  readonly distinct?: boolean;
}

export const clusterName = (index: number) => `cluster-${String(index).padStart(4, "0")}`;

/** Everything is ready at first. */
export function generateFleet({ clusters: clusterCount, workloadsEach, distinct }: Shape) {
  const changes = new EventEmitter();
  const statuses = new Map<string, Status>();
  const broken = new Map<string, Map<string, Status>>();
  const clusters = Array.from({ length: clusterCount }, (_, index): ClusterInfo => {
    const blank = {
      message: "",
      takenAt: "",
      server: "https://127.0.0.1:1",
      lastContact: "",
      kinds: [],
      missingPermissions: [],
    };
    return { ...blank, name: clusterName(index), state: "synced", labels: { region: `r${index % 10}` } };
  });
  /** The clusters whose causes were asked for, once for each time. */
  const asked: string[] = [];

  function set(cluster: number, workload: number, state: Status["state"], fields: Partial<Status> = {}) {
    const name = distinct ? `model-${cluster}-${workload}` : `model-${workload}`;
    const type = { apiVersion: "nvidia.com/v1beta1", kind: "DynamoGraphDeployment" };
    const ref = { ...type, cluster: clusterName(cluster), namespace: `team-${workload % 5}`, name };
    const ready = state === "ready";
    const pod = { ...ref, apiVersion: "v1", kind: "Pod", namespace: "gpu-operator", name: "driver" };
    const blocker = { ref: pod, reason: "CrashLoopBackOff", message: "exit 1; 11 restarts", waitsForCapacity: false };
    const status: Status = {
      ...{ ref, state, ready, drift: false, generation: 1, since: new Date().toISOString(), warnings: [] },
      ...(ready
        ? { reason: "Ready", message: "All resources are ready" }
        : { reason: "NotReady", message: "0 of 2 ready", blocker }),
      ...fields,
    };
    statuses.set(refKey(ref), status);
    const own = broken.get(ref.cluster) ?? new Map<string, Status>();
    broken.set(ref.cluster, own);
    if (ready) own.delete(name);
    else own.set(name, status);
    changes.emit("event", { type: "status", status });
  }

  function cutOff(cluster: number) {
    clusters[cluster] = { ...clusters[cluster]!, state: "unreachable", message: "connection refused" };
    for (let workload = 0; workload < workloadsEach; workload++) set(cluster, workload, "unknown");
    changes.emit("event", { type: "synced", unsynced: [clusterName(cluster)] });
  }

  function causesIn(cluster: string): FleetCause[] {
    asked.push(cluster);
    const blocked = [...(broken.get(cluster)?.values() ?? [])];
    const [first] = blocked;
    if (!first) return [];
    const hint = `kubectl --context ${cluster} -n gpu-operator logs pod/driver --previous`;
    return [
      { ...first.blocker!, state: first.state, hint, count: 1, alike: [], blocks: blocked.map(({ ref }) => ref) },
    ];
  }

  for (let cluster = 0; cluster < clusterCount; cluster++) {
    for (let workload = 0; workload < workloadsEach; workload++) set(cluster, workload, "ready");
  }

  const fleet: Partial<Fleet> = {
    listClusters: () => Promise.resolve([...clusters]),
    listCauses: ({ clusters: names = clusters.map(({ name }) => name) }) =>
      Promise.resolve({ items: names.flatMap(causesIn), unsynced: [] }),
    async *watchStatuses(_filter, options) {
      const later = on(changes, "event", options);
      for (const status of [...statuses.values()]) yield { type: "status", status };
      yield { type: "synced", unsynced: [] };
      for await (const [event] of later) yield event as WatchEvent;
    },
  };
  return { fleet: fleet as Fleet, set, cutOff, asked };
}
