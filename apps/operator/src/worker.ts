// The file that each Piscina worker runs.
import { Piscina } from "piscina";
import { createLogger } from "./logging.js";
import { startTelemetry } from "./telemetry.js";
import { placeOf } from "./cluster-spec.js";
import { hostCluster } from "./workers/host.js";
import type { ClusterTask, WorkerSettings } from "./workers/protocol.js";

const { logLevel } = Piscina.workerData as WorkerSettings;
const logger = createLogger(logLevel);
const telemetry = await startTelemetry(logger);

export default function runCluster(task: ClusterTask): Promise<void> {
  return hostCluster(task, logger.child({ cluster: placeOf(task.spec).cluster }));
}

export { reportOnThread as report } from "./workers/host.js";

export function shutDown(): Promise<void> {
  return telemetry.stop();
}
