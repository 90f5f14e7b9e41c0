import type { Status, Transition } from "@muster/api/fleet";
import { logs, SeverityNumber } from "@opentelemetry/api-logs";

/** Does nothing unless an SDK is registered. */
export function emitTransition({ at, status, phase, event }: Transition, previous: Status | undefined): void {
  const { ref, state, reason, message, generation, blocker, serving, flapping = false } = status;
  const severityText = state === "failing" || state === "unknown" ? "WARN" : "INFO";
  logs.getLogger("muster").emit({
    eventName: "muster.transition",
    timestamp: new Date(at),
    severityText,
    severityNumber: SeverityNumber[severityText],
    body: message,
    attributes: {
      "k8s.cluster.name": ref.cluster,
      "k8s.namespace.name": ref.namespace,
      "muster.object": `${ref.kind}/${ref.name}`,
      "muster.generation": generation,
      "muster.state": state,
      "muster.reason": reason,
      "muster.flapping": flapping,
      ...(previous && { "muster.previous_state": previous.state }),
      ...(event && { "muster.event": event }),
      ...(phase && { "muster.phase": phase }),
      ...(serving && {
        "muster.serving.ready": serving.ready,
        "muster.serving.desired": serving.desired,
        "muster.serving.down": serving.down,
      }),
      ...(blocker && {
        "muster.cause.object": `${blocker.ref.kind}/${blocker.ref.name}`,
        "muster.cause.namespace": blocker.ref.namespace,
        "muster.cause.reason": blocker.reason,
        "muster.cause.message": blocker.message,
      }),
    },
  });
}
