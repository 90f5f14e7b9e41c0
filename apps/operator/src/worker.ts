// The file that each Piscina worker runs.
import { placeOf } from "@muster/fleet";
import { hostCluster } from "@muster/fleet/host";
import type { ClusterTask } from "@muster/fleet/host";
import { Piscina } from "piscina";
import { createLogger } from "./logging.js";
import type { LogLevel } from "./logging.js";
import { startTelemetry } from "./telemetry.js";

const { logLevel } = Piscina.workerData as { readonly logLevel: LogLevel };
const logger = createLogger(logLevel);
const telemetry = await startTelemetry(logger);

export default function runCluster(task: ClusterTask): Promise<void> {
  return hostCluster(task, logger.child({ cluster: placeOf(task.spec).cluster }));
}

export { reportOnThread as report } from "@muster/fleet/host";

export function shutDown(): Promise<void> {
  return telemetry.stop();
}
