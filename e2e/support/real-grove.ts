// The real Grove, from MUSTER_OPERATORS.
import { startRealOperator } from "@muster/testing";
import type { ControlPlane } from "@muster/testing";
import { deadAddress } from "./ports.js";

const bindAddress = "127.0.0.1";

/** `configuration` is asked again at each restart. */
export function startRealGrove(plane: ControlPlane, configuration: () => object = () => ({})) {
  return startRealOperator(plane, "grove-operator", async ({ webhookPort, healthPort, certDir }) => {
    const config = {
      apiVersion: "operator.config.grove.io/v1alpha1",
      kind: "OperatorConfiguration",
      scheduler: { profiles: [{ name: "default-scheduler" }] },
      ...configuration(),
      leaderElection: { enabled: false },
      server: {
        webhooks: { bindAddress, port: webhookPort, serverCertDir: certDir, certProvisionMode: "manual" },
        healthProbes: { bindAddress, port: healthPort },
        metrics: { bindAddress, port: Number((await deadAddress()).split(":")[1]) },
      },
    };
    return {
      flags: { config: "config.yaml" },
      files: { "config.yaml": JSON.stringify(config) },
      env: { GROVE_INIT_CONTAINER_IMAGE: "local.invalid/grove-initc" },
      podNamespace: "grove-system",
    };
  });
}
