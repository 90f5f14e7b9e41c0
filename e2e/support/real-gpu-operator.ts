import { startRealOperator } from "@muster/testing";
import type { ControlPlane } from "@muster/testing";

/** The real GPU Operator, from MUSTER_OPERATORS. It has no webhooks, so it never starts that server. */
export function startRealGpuOperator(plane: ControlPlane, namespace: string, env: Record<string, string>) {
  return startRealOperator(plane, "gpu-operator", ({ healthPort }) => ({
    flags: { "metrics-bind-address": 0, "health-probe-bind-address": `127.0.0.1:${healthPort}` },
    env: { ...env, OPERATOR_NAMESPACE: namespace },
  }));
}
