import type { State } from "@muster/api/fleet";
import type { Row } from "@muster/engine";

export function row(
  state: State,
  phase?: Row["phase"],
  { pod = "a", generation = 1, uid = "1", name = "chat" } = {},
): Row {
  const ref = { cluster: "eu", apiVersion: "apps/v1", kind: "Deployment", namespace: "ml", name };
  const blocker = phase && {
    ref: { ...ref, kind: "Pod", name: pod },
    reason: phase,
    message: pod,
    waitsForCapacity: false,
  };
  const status = {
    ref,
    state,
    ready: state === "ready",
    reason: "",
    message: "",
    drift: false,
    generation,
    since: "",
    warnings: [],
    blocker,
  };
  return { uid, labels: {}, phase, status };
}
