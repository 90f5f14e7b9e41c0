import { trace } from "@opentelemetry/api";
import type { Attributes, Tracer } from "@opentelemetry/api";
import type { ObjectRef } from "@muster/readiness/rules";
import type { Trigger } from "./graph/signal.js";

type Log = (fields: object, message: string) => void;

/** The part of pino that the engine uses. */
export interface Logger {
  readonly debug: Log;
  readonly info: Log;
  readonly warn: Log;
  readonly error: Log;
}

const ignore: Log = () => undefined;
export const silent: Logger = { debug: ignore, info: ignore, warn: ignore, error: ignore };

/**
 * Does nothing, and costs next to nothing, unless an SDK is registered. It is looked up on each use: the command has
 * its own copy of the API, and an SDK that starts later does not reach the tracers that this copy has given out.
 */
export const tracer: Pick<Tracer, "startActiveSpan"> = {
  get startActiveSpan() {
    const current = trace.getTracer("@muster/engine");
    return current.startActiveSpan.bind(current);
  },
};

export function objectAttributes(
  cluster: string,
  { kind, namespace, name }: Omit<ObjectRef, "apiVersion">,
  trigger?: Trigger,
): Attributes {
  return {
    "k8s.cluster.name": cluster,
    "k8s.namespace.name": namespace,
    "muster.object": `${kind}/${name}`,
    "muster.trigger.object": trigger?.object,
    "muster.trigger.field": trigger?.field,
  };
}
