import { securityConstraints, serviceAccount } from "./access.js";
import type { Context, Operand } from "./context.js";
import { adminClaimTemplate } from "./devices.js";
import type { Claim } from "./devices.js";
import { resolveImage } from "./images.js";
import { validatedScript } from "./scripts.js";
import { daemonSet, identityLabels, nodesWithAny } from "./workloads.js";

const name = "nvidia-dra-validator";
const labels = identityLabels(name, name);
const claim: Claim = { name: "validation-gpu", resourceClaimTemplateName: "nvidia-dra-validator-gpu" };

/** A pod on each GPU node that is Ready once it has claimed a GPU and used it. */
export function draValidation(context: Context): Operand[] {
  return [
    serviceAccount(context, name, labels),
    adminClaimTemplate(context, claim, "one"),
    ...securityConstraints(context, name, { accounts: [name], hostNetwork: false }),
    validator(context),
  ];
}

function validator(context: Context): Operand {
  const image = resolveImage("validator", context.images);
  return daemonSet(context, {
    name,
    labels,
    // Its pods go by the `app` of a ClusterPolicy's validator, so that cannot be what selects them.
    podLabels: { app: "nvidia-operator-validator" },
    selector: { "app.kubernetes.io/name": name },
    deployLabel: "dra-validator",
    maxUnavailable: "100%",
    pulls: context.spec.draDriver,
    pod: {
      serviceAccountName: name,
      affinity: { nodeAffinity: nodesWithAny({ "nvidia.com/gpu.present": "true" }) },
      resourceClaims: [claim],
      initContainers: [
        {
          name: "gpu-validation",
          image,
          // The program is not in the image: it arrives with the claimed device.
          command: ["sh", "-c", "nvidia-smi -L"],
          resources: { claims: [{ name: claim.name }] },
        },
      ],
      containers: [{ name, image, command: ["sh", "-c", validatedScript] }],
    },
  });
}
