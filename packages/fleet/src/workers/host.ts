// `@muster/fleet/host`: what runs inside a worker thread.
import { getHeapStatistics } from "node:v8";
import { Cluster, reconcileDurations, tracer } from "@muster/engine";
import type { Logger } from "@muster/engine";
import { createControl } from "@muster/engine/control";
import type { Source } from "@muster/kube/source";
import { context, propagation, ROOT_CONTEXT, SpanStatusCode } from "@opentelemetry/api";
import { openSource, placeOf, toFleetError } from "../cluster-spec.js";
import { catalogFor, controllersFor } from "../extensions/extensions.js";
import { linkTo } from "../members/link.js";
import { WriteDeadline } from "./write-deadline.js";
import type { Carrier, ClusterTask, FromWorker, Report, ToWorker } from "./protocol.js";

export type { ClusterTask };

const hosted = new Map<Cluster, string>();

export function reportOnThread(): Report {
  return {
    clusters: new Map([...hosted].map(([cluster, name]) => [name, cluster.statistics])),
    reconciles: reconcileDurations,
    busySeconds: performance.eventLoopUtilization().active / 1000,
    heapBytes: getHeapStatistics().used_heap_size,
  };
}

/** The worker's end: runs one cluster and answers for it on the port, until told to stop. */
export async function hostCluster({ spec, port, writeDeadline }: ClusterTask, logger: Logger): Promise<void> {
  const place = placeOf(spec);
  const send = (message: FromWorker): void => port.postMessage(message);
  const fail = (error: unknown, id?: number): void => {
    const { code, message } = toFleetError(error);
    send({ type: "error", id, code, message });
  };

  async function start(): Promise<{ cluster: Cluster; source: Source }> {
    const [catalog, controllers] = [await catalogFor(spec), await controllersFor(spec)];
    const source = await openSource(spec, catalog);
    try {
      const options = { policy: spec.policy, writes: true, lease: writeDeadline && new WriteDeadline(writeDeadline) };
      const cluster = new Cluster({
        place,
        source,
        catalog,
        logger,
        logs: spec.logs,
        onBatch: (batch) => send({ type: "batch", batch }),
        control: createControl({ controllers, ...options }),
      });
      return { cluster, source };
    } catch (error) {
      source.close();
      throw error;
    }
  }

  // A broken dump or plug-in costs this cluster, and not the thread.
  const started = await start().catch(fail);
  if (!started) {
    // Ending now could overtake the message that says why.
    await untilStopped(port, () => undefined);
    return;
  }
  const { cluster, source } = started;
  for (const detail of source.warnings ?? []) logger.warn({ detail }, "the dump is incomplete");
  const link = linkTo(cluster);
  const open = new Map<number, AbortController>();

  function begin(id: number): AbortSignal {
    const call = new AbortController();
    open.set(id, call);
    return call.signal;
  }

  /** Continues the caller's trace in this thread. */
  function traced(name: string, id: number, trace: Carrier, work: () => Promise<void>): void {
    const attributes = { "k8s.cluster.name": place.cluster };
    void tracer.startActiveSpan(
      `worker ${name}`,
      { attributes },
      propagation.extract(ROOT_CONTEXT, trace),
      async (span) => {
        try {
          await work();
          logger.debug({ question: name }, "answered");
        } catch (error) {
          span.setStatus({ code: SpanStatusCode.ERROR, message: toFleetError(error).message });
          open.delete(id);
          fail(error, id);
        } finally {
          span.end();
        }
      },
    );
  }

  function handle(message: Request): void {
    if (message.type === "credentials") return source.authenticateAs?.(message.user);
    const { id } = message;
    switch (message.type) {
      case "ask":
        return traced(message.question, id, message.trace, async () => {
          send({ type: "answer", id, answer: await link.ask(message.question, message.argument, begin(id)) });
          open.delete(id);
        });
      case "watch":
        return traced(
          "watch",
          id,
          message.trace,
          () =>
            new Promise((resolve) => {
              const signal = begin(id);
              signal.addEventListener("abort", () => resolve());
              // The span covers the way to the first answer. What the watch sets going belongs to no request.
              context.with(ROOT_CONTEXT, () =>
                link.watch(
                  message.scope,
                  (batch) => {
                    send({ type: "batch", id, batch });
                    if (batch.sync?.state !== "syncing") resolve();
                  },
                  signal,
                ),
              );
            }),
        );
      case "cancel":
        open.get(id)?.abort();
        open.delete(id);
    }
  }

  hosted.set(cluster, place.cluster);
  send({ type: "started" });
  await untilStopped(port, handle);
  hosted.delete(cluster);
  for (const call of open.values()) call.abort();
  await cluster.drain();
  cluster.close();
}

type Request = Exclude<ToWorker, { type: "stop" }>;

function untilStopped(port: ClusterTask["port"], handle: (request: Request) => void): Promise<void> {
  return new Promise((resolve) => {
    port.on("message", (message: ToWorker) => (message.type === "stop" ? resolve() : handle(message)));
  });
}
