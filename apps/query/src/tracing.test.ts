import { FleetError } from "@muster/api";
import { context, SpanKind, SpanStatusCode, trace } from "@opentelemetry/api";
import { InMemorySpanExporter, NodeTracerProvider, SimpleSpanProcessor } from "@opentelemetry/sdk-trace-node";
import { beforeEach, expect, it, vi } from "vitest";
import { chat, collect, ready, start, statusOf, streamOf } from "../test/fleet.js";

const exporter = new InMemorySpanExporter();
new NodeTracerProvider({ spanProcessors: [new SimpleSpanProcessor(exporter)] }).register();
beforeEach(() => exporter.reset());

const activeSpanId = () => trace.getActiveSpan()?.spanContext().spanId;
const serverSpan = () => vi.waitUntil(() => exporter.getFinishedSpans()[0], 20_000);

function asCaller<T>(call: () => T) {
  const span = trace.getTracer("test").startSpan("caller");
  return { caller: span.spanContext(), result: context.with(trace.setSpan(context.active(), span), call) };
}

it("continues the caller's trace into the fleet and the log", async () => {
  const active: unknown[] = [];
  const note = () => void active.push(activeSpanId());
  const getStatus = () => Promise.resolve(ready).finally(note);
  const { client } = await start({ getStatus }, { debug: note, info: note, warn: note, error: note });

  const { caller, result } = asCaller(() => client.getStatus(chat));
  await result;

  const span = await serverSpan();
  expect(span).toMatchObject({
    name: "muster.v1.ReadinessService/GetStatus",
    kind: SpanKind.SERVER,
    parentSpanContext: { traceId: caller.traceId, spanId: caller.spanId },
    attributes: { "rpc.system.name": "grpc", "rpc.method": span.name, "rpc.status_code": "OK" },
  });
  expect(active).toEqual([span.spanContext().spanId, span.spanContext().spanId]);
});

it("stays in the span for as long as a stream runs, back-pressure included", async () => {
  const active = new Set();
  const { client } = await start({
    async *waitReady() {
      for (let index = 0; index < 100; index++) {
        active.add(activeSpanId());
        yield* streamOf(statusOf("chat"));
      }
      yield ready;
    },
  });

  const { caller, result } = asCaller(() => client.waitReady(chat));
  await collect(result);

  const span = await serverSpan();
  expect(span.parentSpanContext?.spanId).toBe(caller.spanId);
  expect([...active]).toEqual([span.spanContext().spanId]);
});

it.each([
  ["not-found", "NOT_FOUND", SpanStatusCode.UNSET],
  ["internal", "INTERNAL", SpanStatusCode.ERROR],
] as const)("fails the span only for the server's own faults: %s", async (code, name, spanStatus) => {
  const { client } = await start({ getStatus: () => Promise.reject(new FleetError(code, "no")) });
  await expect(client.getStatus(chat)).rejects.toThrow("no");
  expect(await serverSpan()).toMatchObject({ attributes: { "rpc.status_code": name }, status: { code: spanStatus } });
});
