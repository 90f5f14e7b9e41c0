export type { ClusterSpec } from "./cluster-spec.js";
export { createLogger, type LogLevel } from "./logging.js";
export { createOperator, type Operator, type OperatorOptions } from "./operator.js";
export type { ReplicaOptions } from "./replicas/replica.js";
export { startTelemetry, type Telemetry } from "./telemetry.js";
