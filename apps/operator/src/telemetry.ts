import { threadId } from "node:worker_threads";
import type { Logger } from "@muster/engine";

export interface Telemetry {
  /** Sends what is buffered. A collector that is down delays it only briefly. */
  stop(): Promise<void>;
}

const flushTimeoutMs = 3000;
const warningIntervalMs = 60_000;

/** Off unless the environment says where traces go, and then the SDK is not even loaded. Each thread needs its own. */
export async function startTelemetry(logger: Logger): Promise<Telemetry> {
  const { OTEL_SDK_DISABLED, OTEL_TRACES_EXPORTER, OTEL_EXPORTER_OTLP_ENDPOINT, OTEL_EXPORTER_OTLP_TRACES_ENDPOINT } =
    process.env;
  const wanted = [OTEL_TRACES_EXPORTER, OTEL_EXPORTER_OTLP_ENDPOINT, OTEL_EXPORTER_OTLP_TRACES_ENDPOINT].some(Boolean);
  if (!wanted || OTEL_TRACES_EXPORTER === "none" || OTEL_SDK_DISABLED?.toLowerCase() === "true") {
    return { stop: () => Promise.resolve() };
  }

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
    logRecordProcessors: [],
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
