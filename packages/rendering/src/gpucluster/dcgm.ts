import { allow, grant, read, securityConstraints, serviceAccount } from "./access.js";
import { environment, resourcesOf } from "./containers.js";
import { unlessEmpty } from "./context.js";
import type { Context, Operand } from "./context.js";
import { adminClaimTemplate } from "./devices.js";
import type { Claim } from "./devices.js";
import { resolveImage } from "./images.js";
import { daemonSet, networkOf, service } from "./workloads.js";

const name = "nvidia-dcgm-dra";
const port = 5555;
const claim: Claim = { name: "admin-gpus", resourceClaimTemplateName: "nvidia-dcgm-admin" };

/** The Service keeps traffic on its node, so this is each node's own host engine. */
export const hostEngineAddress = `${name}:${port}`;

/** DCGM's host engine as a process of its own. Without it, the exporter embeds one. */
export function dcgm(context: Context): Operand[] {
  return [
    serviceAccount(context, name),
    ...grant(context, "Role", { account: name, rules: [allow("resource.k8s.io", "resourceclaims", ...read)] }),
    adminClaimTemplate(context, claim, "all"),
    ...securityConstraints(context, name, { accounts: [name], hostNetwork: true }),
    hostEngine(context),
    service(context, name, { type: "ClusterIP", internalTrafficPolicy: "Local", portName: "dcgm", port }),
  ];
}

function hostEngine(context: Context): Operand {
  const spec = context.spec.dcgm;
  const probe = { tcpSocket: { port }, initialDelaySeconds: 15 };
  return daemonSet(context, {
    name,
    deployLabel: "dcgm-dra",
    pulls: spec,
    pod: {
      serviceAccountName: name,
      ...networkOf(spec),
      resourceClaims: [claim],
      containers: [
        {
          name: "nvidia-dcgm-ctr",
          image: resolveImage("dcgm", context.images, spec),
          args: unlessEmpty(spec.args),
          env: environment({}, spec.env),
          ports: [{ name: "dcgm", containerPort: port }],
          livenessProbe: probe,
          readinessProbe: probe,
          resources: resourcesOf(spec.resources, claim),
          securityContext: { privileged: true },
        },
      ],
    },
  });
}
