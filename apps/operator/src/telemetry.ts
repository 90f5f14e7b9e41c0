import { isMainThread, threadId } from "node:worker_threads";
import type { Logger } from "@muster/engine";

export interface Telemetry {
  /** Sends what is buffered. A collector that is down delays it only briefly. */
  stop(): Promise<void>;
}

const flushTimeoutMs = 3000;
const warningIntervalMs = 60_000;

/** Off unless the environment says where to send it, and then the SDK is not even loaded. Each thread needs its own. */
export async function startTelemetry(logger: Logger): Promise<Telemetry> {
  const traces = isWanted("TRACES");
  // Transitions are noticed by the main thread.
  const logs = isMainThread && isWanted("LOGS");
  if (!traces && !logs) return { stop: () => Promise.resolve() };

  const { core, NodeSDK, resources } = await import("@opentelemetry/sdk-node");
  // By itself the SDK drops spans in silence, and a wrong address looks like an idle operator.
  let quietUntil = 0;
  core.setGlobalErrorHandler((error) => {
    if (performance.now() < quietUntil) return;
    quietUntil = performance.now() + warningIntervalMs;
    logger.warn({ detail: typeof error === "string" ? error : (error.message ?? error.code) }, "cannot export spans");
  });
  const sdk = new NodeSDK({
    // The environment is merged over this.
    resource: resources
      .defaultResource()
      .merge(resources.resourceFromAttributes({ "service.name": "muster", "thread.id": threadId })),
    // The process detector would export the command line, and with it whatever was typed there.
    resourceDetectors: [resources.envDetector, resources.hostDetector],
    metricReaders: [],
    ...(!traces && { spanProcessors: [] }),
    ...(!logs && { logRecordProcessors: [] }),
  });
  sdk.start();
  return {
    stop: () =>
      new Promise((resolve) => {
        setTimeout(resolve, flushTimeoutMs).unref();
        sdk.shutdown().then(resolve, () => resolve());
      }),
  };
}

function isWanted(signal: "TRACES" | "LOGS"): boolean {
  const { env } = process;
  const exporter = env[`OTEL_${signal}_EXPORTER`];
  if (exporter === "none" || env.OTEL_SDK_DISABLED?.toLowerCase() === "true") return false;
  return [exporter, env.OTEL_EXPORTER_OTLP_ENDPOINT, env[`OTEL_EXPORTER_OTLP_${signal}_ENDPOINT`]].some(Boolean);
}
