// An OTLP receiver that keeps the spans and log records it is sent.
import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { json } from "node:stream/consumers";
import type { Loose } from "@muster/testing";

export interface Span {
  readonly name: string;
  readonly traceId: string;
  readonly spanId: string;
  readonly parentSpanId: string | undefined;
  readonly attributes: Readonly<Record<string, Loose>>;
  readonly resource: Readonly<Record<string, Loose>>;
}

export interface Collector {
  /** Makes Muster send its spans here, and soon. */
  readonly env: Readonly<Record<string, string>>;
  /** In order of arrival. */
  readonly spans: readonly Span[];
  /** The attributes of each. */
  readonly logRecords: readonly Readonly<Record<string, Loose>>[];
  stop(): Promise<void>;
}

export async function startCollector(): Promise<Collector> {
  const spans: Span[] = [];
  const logRecords: Record<string, Loose>[] = [];
  const server = createServer((request, response) => {
    json(request).then(
      (body) => {
        spans.push(...spansIn(body));
        logRecords.push(...logRecordsIn(body));
        response.writeHead(200, { "content-type": "application/json" }).end("{}");
      },
      () => response.writeHead(400).end(),
    );
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return {
    spans,
    logRecords,
    env: {
      OTEL_EXPORTER_OTLP_ENDPOINT: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
      OTEL_EXPORTER_OTLP_PROTOCOL: "http/json",
      OTEL_BLRP_SCHEDULE_DELAY: "20",
      OTEL_BSP_SCHEDULE_DELAY: "20",
    },
    async stop() {
      server.closeAllConnections();
      await once(server.close(), "close");
    },
  };
}

function spansIn({ resourceSpans = [] }: Loose): Span[] {
  return resourceSpans.flatMap(({ resource, scopeSpans }: Loose) =>
    scopeSpans
      .flatMap(({ spans }: Loose) => spans)
      .map(({ name, traceId, spanId, parentSpanId, attributes }: Loose) => ({
        name,
        traceId,
        spanId,
        parentSpanId,
        attributes: flatten(attributes),
        resource: flatten(resource.attributes),
      })),
  );
}

function logRecordsIn({ resourceLogs = [] }: Loose) {
  return resourceLogs
    .flatMap(({ scopeLogs }: Loose) => scopeLogs)
    .flatMap(({ logRecords }: Loose) => logRecords)
    .map(({ attributes }: Loose) => flatten(attributes));
}

function flatten(attributes: Loose[]) {
  return Object.fromEntries(attributes.map(({ key, value }) => [key, Object.values(value)[0]]));
}
