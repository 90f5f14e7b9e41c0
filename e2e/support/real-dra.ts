// The ComputeDomain controller of NVIDIA's DRA driver, from MUSTER_OPERATORS. It opens no port unless it is given one.
import { cp } from "node:fs/promises";
import { join, resolve } from "node:path";
import { startRealOperator } from "@muster/testing";
import type { ControlPlane } from "@muster/testing";

const name = "compute-domain-controller";

export function startRealDomainController(plane: ControlPlane) {
  return startRealOperator(plane, name, async ({ directory }) => {
    const templates = resolve(process.env.MUSTER_OPERATORS!, `${name}.d`, "templates");
    await cp(templates, join(directory, "templates"), { recursive: true });
    return {
      flags: {
        "pod-name": name,
        "image-name": "local.invalid/driver",
        "log-verbosity-cd-daemon": 0,
        "kube-api-qps": 100,
      },
      ownRoot: true,
      logsWhenReady: /starting controller/,
    };
  });
}
