export type { ClusterSpec } from "@muster/fleet";
export type { AlertSettings } from "./alerts/settings.js";
export { createLogger, type LogLevel } from "./logging.js";
export { createOperator, type Operator, type OperatorOptions } from "./operator.js";
export type { ReplicaOptions } from "./replicas/replica.js";
export { startTelemetry, type Telemetry } from "./telemetry.js";

/** The metrics of `muster query`, in Prometheus's text format. */
export async function queryMetrics(replicas: number): Promise<string> {
  return (await import("./metrics.js")).formatQueryMetrics(replicas);
}
