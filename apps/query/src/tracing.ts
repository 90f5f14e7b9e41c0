import { status, type Metadata, type StatusObject } from "@grpc/grpc-js";
import {
  context,
  propagation,
  ROOT_CONTEXT,
  SpanKind,
  SpanStatusCode,
  trace,
  type TextMapGetter,
} from "@opentelemetry/api";

export type Outcome = Pick<StatusObject, "code" | "details">;

const headers: TextMapGetter<Metadata> = {
  keys: (metadata) => Object.keys(metadata.getMap()),
  get: (metadata, key) => metadata.get(key).join(",") || undefined,
};

/** By the semantic conventions, the other codes are the caller's doing and do not fail a server span. */
const serverFaults = new Set([status.DEADLINE_EXCEEDED, status.INTERNAL, status.UNAVAILABLE]);

/** Runs a call in a server span that continues the caller's trace. */
export async function inServerSpan(method: string, metadata: Metadata, run: () => Promise<Outcome>): Promise<void> {
  const caller = propagation.extract(ROOT_CONTEXT, metadata, headers);
  const attributes = { "rpc.system.name": "grpc", "rpc.method": method };
  // Not kept: one from before the SDK started would stay mute, since the command has its own copy of the API.
  const span = trace.getTracer("@muster/query").startSpan(method, { kind: SpanKind.SERVER, attributes }, caller);
  const { code, details } = await context.with(trace.setSpan(caller, span), run);
  span.setAttribute("rpc.status_code", status[code]);
  if (serverFaults.has(code)) {
    span.setAttribute("error.type", status[code]).setStatus({ code: SpanStatusCode.ERROR, message: details });
  }
  span.end();
}
