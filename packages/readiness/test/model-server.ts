import { counter, defineKind } from "@muster/predicates";
import { blockedBy, defineSystem, isReady, judge, missing, ready, suspended, unobserved } from "@muster/readiness";
import { Deployment } from "@muster/readiness/kinds";
import type { CustomObject } from "@muster/readiness/kinds";

type ModelServerType = CustomObject<{ suspend?: boolean }, { observedGeneration?: number; readyReplicas?: number }>;

const ModelServer = defineKind<ModelServerType>({
  group: "example.com",
  kind: "ModelServer",
  plural: "modelservers",
  versions: ["v1"],
  namespaced: true,
});

const modelServerJudge = judge(
  ModelServer.select({ spec: { suspend: Boolean }, status: { observedGeneration: Number, readyReplicas: counter } }),
  (server, view) => {
    const { metadata, spec, status } = server;
    if (spec.suspend) return suspended("Suspended", "suspended");
    const behind = unobserved(server);
    if (behind) return behind;

    const [deployment = missing(view, Deployment, metadata.name, metadata.namespace)] = view
      .children(Deployment)
      .results();
    const details = { claimsReady: status.readyReplicas > 0 };
    return isReady(deployment)
      ? ready("Serving", deployment.message, details)
      : blockedBy([deployment], "DeploymentNotReady", "its Deployment is not ready", details);
  },
  { topLevel: true },
);

export const modelServer = defineSystem({ name: "model-server", judges: [modelServerJudge] });
