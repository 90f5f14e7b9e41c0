// Loaded by the first scrape. Everything is read off as it stands, so a cluster that leaves takes its series with it.
import type { Serving } from "@muster/api/fleet";
import { durationBounds } from "@muster/engine";
import type { Statistics } from "@muster/engine";
import type { ClusterRegistry, MemberCluster } from "@muster/fleet";
import type { WorkerPool } from "@muster/fleet/workers";
import { entry } from "@muster/predicates";
import { ValueType } from "@opentelemetry/api";
import type { Attributes, HrTime } from "@opentelemetry/api";
import { PrometheusSerializer } from "@opentelemetry/exporter-prometheus";
import { resourceFromAttributes } from "@opentelemetry/resources";
import { AggregationTemporality, DataPointType } from "@opentelemetry/sdk-metrics";
import type { DataPoint, MetricData } from "@opentelemetry/sdk-metrics";
import { prometheusLabels } from "./alerts/alert.js";
import type { Alerter } from "./alerts/alerter.js";

type Sample<Value = number> = readonly [Attributes, Value];

export interface OptionalMetrics {
  readonly alerter: Alerter | undefined;
  /** The clusters to give series for each workload of. No other label grows with the number of objects. */
  readonly workloadsOf: readonly string[];
}

export function formatMetrics(
  { members }: ClusterRegistry,
  pool: WorkerPool,
  { alerter, workloadsOf }: OptionalMetrics,
): string {
  return serialize([
    ...clusterMetrics([...members.values()]),
    ...workerMetrics(pool),
    ...workloadMetrics(workloadsOf.flatMap((name) => members.get(name) ?? [])),
    ...(alerter ? alertMetrics(alerter) : []),
  ]);
}

/** The clusters' series come from the operators alone, so that none is counted twice. */
export function formatQueryMetrics(replicas: number): string {
  return serialize([gauge("muster.replicas", "Operator replicas that hold a Lease", [[{}, replicas]])]);
}

function serialize(metrics: readonly MetricData[]): string {
  return new PrometheusSerializer().serialize({
    resource: resourceFromAttributes({ "service.name": "muster" }),
    scopeMetrics: [{ scope: { name: "muster" }, metrics: metrics.filter(({ dataPoints }) => dataPoints.length > 0) }],
  });
}

function clusterMetrics(members: readonly MemberCluster[]): MetricData[] {
  const each = (pick: (statistics: Statistics) => number, more: Attributes = {}): Sample[] =>
    members.flatMap(({ name, statistics }) =>
      statistics ? [[{ cluster: name, ...more }, pick(statistics)] as const] : [],
    );
  return [
    gauge(
      "muster.objects",
      "Top-level objects",
      members.flatMap(({ name, topLevel }) =>
        counted(
          [...topLevel.rows.values()].map(({ status }) => ({
            cluster: name,
            kind: status.ref.kind,
            state: status.state,
          })),
        ),
      ),
    ),
    gauge(
      "muster.drifting_objects",
      "Top-level objects whose own status says the opposite",
      members.flatMap(({ name, topLevel }) =>
        counted(
          [...topLevel.rows.values()]
            .filter(({ status }) => status.drift)
            .map(({ status }) => ({ cluster: name, kind: status.ref.kind })),
        ),
      ),
    ),
    gauge(
      "muster.cluster_synced",
      "1 if every kind of the cluster is in view",
      members.map(({ name, topLevel }) => [{ cluster: name }, Number(topLevel.sync.state === "synced")]),
    ),
    gauge(
      "muster.watch_lag_seconds",
      "How far the kind's watch is behind the API server",
      members.flatMap(({ info: { name, kinds } }) =>
        kinds.flatMap(({ group, kind, lagSeconds }): Sample[] =>
          lagSeconds === undefined ? [] : [[{ cluster: name, group, kind }, lagSeconds]],
        ),
      ),
    ),
    gauge(
      "muster.queue_depth",
      "Reconciles and plans that are due",
      each(({ queueDepth }) => queueDepth),
    ),
    counter(
      "muster.events",
      "Watch events seen",
      each(({ events }) => events),
    ),
    counter(
      "muster.filtered_events",
      "Watch events that changed nothing that a rule had read",
      each(({ filteredEvents }) => filteredEvents),
    ),
    counter(
      "muster.evaluations",
      "Runs of a rule or planner",
      each(({ evaluations }) => evaluations),
    ),
    counter(
      "muster.watch_restarts",
      "Watches that ended, routinely or not",
      each(({ watchRestarts }) => watchRestarts),
    ),
    counter("muster.writes", "Changes that controllers tried to make", [
      ...each(({ writes }) => writes, { outcome: "made" }),
      ...each(({ failedWrites }) => failedWrites, { outcome: "failed" }),
    ]),
  ];
}

function workloadMetrics(members: readonly MemberCluster[]): MetricData[] {
  const workloads = members.flatMap(({ name: cluster, topLevel }) =>
    [...topLevel.rows.values()].map(({ status: { ref, labels, state, serving } }) => ({
      // A Prometheus in Kubernetes gives `namespace` to the pod that it scrapes.
      at: {
        cluster,
        workload_namespace: ref.namespace,
        kind: ref.kind,
        workload: ref.name,
        ...prometheusLabels(labels),
      },
      state,
      serving,
    })),
  );
  const each = (pick: (serving: Serving) => number): Sample[] =>
    workloads.flatMap(({ at, serving }) => (serving ? [[at, pick(serving)] as const] : []));
  return [
    gauge(
      "muster.workload_state",
      "1, with the top-level object's state as a label",
      workloads.map(({ at, state }) => [{ ...at, state }, 1]),
    ),
    gauge(
      "muster.workload_replicas_serving",
      "Replicas that can answer now",
      each(({ ready }) => ready),
    ),
    gauge(
      "muster.workload_replicas_desired",
      "Replicas that are wanted",
      each(({ desired }) => desired),
    ),
    gauge(
      "muster.workload_down",
      "1 if it cannot answer at all",
      workloads.flatMap(({ at, state, serving }) =>
        serving ? [[at, Number(serving.down && state !== "terminating")] as const] : [],
      ),
    ),
  ];
}

function alertMetrics({ firing, senders }: Alerter): MetricData[] {
  return [
    gauge(
      "muster.alerts",
      "Alerts that fire",
      counted(firing.map(({ labels: { cluster, severity } }) => ({ cluster, severity }))),
    ),
    gauge(
      "muster.alertmanager_up",
      "1 if the Alertmanager took the last request",
      senders.map(({ alertmanager, up }) => [{ alertmanager: alertmanager.name }, Number(up)]),
    ),
  ];
}

function workerMetrics({ loads }: WorkerPool): MetricData[] {
  const reports = loads.flatMap(({ report }, worker) => (report ? [{ at: { worker }, ...report }] : []));
  const durations = reports.map(({ at, reconciles: { counts, seconds } }) => {
    const count = counts.reduce((sum, one) => sum + one, 0);
    return [at, { count, sum: seconds, buckets: { boundaries: durationBounds.slice(), counts } }] as const;
  });
  return [
    gauge(
      "muster.worker_clusters",
      "Clusters placed on the worker",
      loads.map(({ clusters }, worker) => [{ worker }, clusters.length]),
    ),
    gauge(
      "muster.worker_heap_bytes",
      "The worker's heap in use",
      reports.map(({ at, heapBytes }) => [at, heapBytes]),
    ),
    counter(
      "muster.worker_busy_seconds",
      "Time that the worker did not spend waiting",
      reports.map(({ at, busySeconds }) => [at, busySeconds]),
    ),
    {
      ...metric("muster.reconcile_duration_seconds", "Time to judge one object again", durations),
      dataPointType: DataPointType.HISTOGRAM,
    },
  ];
}

function counted(all: readonly Attributes[]): Sample[] {
  const counts = new Map<string, [Attributes, number]>();
  for (const attributes of all)
    entry(counts, JSON.stringify(attributes), (): [Attributes, number] => [attributes, 0])[1]++;
  return [...counts.values()];
}

function gauge(name: string, description: string, samples: readonly Sample[]): MetricData {
  return { ...metric(name, description, samples), dataPointType: DataPointType.GAUGE };
}

function counter(name: string, description: string, samples: readonly Sample[]): MetricData {
  return { ...metric(name, description, samples), dataPointType: DataPointType.SUM, isMonotonic: true };
}

function metric<Value>(
  name: string,
  description: string,
  samples: readonly Sample<Value>[],
): Pick<MetricData, "descriptor" | "aggregationTemporality"> & { dataPoints: DataPoint<Value>[] } {
  // Prometheus keeps its own times.
  const time: HrTime = [0, 0];
  return {
    descriptor: { name, description, unit: "", valueType: ValueType.DOUBLE },
    aggregationTemporality: AggregationTemporality.CUMULATIVE,
    dataPoints: samples.map(([attributes, value]) => ({ attributes, value, startTime: time, endTime: time })),
  };
}
