// A plug-in for an operator whose ModelServer runs one Deployment. See docs/plugins.md.
import { defineController, nothingToDo, planner, targetOf } from "@muster/controllers";
import { defineKind } from "@muster/predicates";
import { blockedBy, defineSystem, isReady, judge, missing, ready, suspended } from "@muster/readiness";
import { Deployment } from "@muster/readiness/kinds";

const ModelServer = defineKind({
  group: "example.com",
  kind: "ModelServer",
  plural: "modelservers",
  versions: ["v1"],
  namespaced: true,
});
const Service = defineKind({ group: "", kind: "Service", plural: "services", versions: ["v1"], namespaced: true });

// The system: a ModelServer is ready when its Deployment is.
const serverJudge = judge(
  ModelServer.select({ spec: { suspend: Boolean } }),
  ({ metadata, spec }, view) => {
    if (spec.suspend) return suspended("Suspended", "suspended");
    const [deployment = missing(view, Deployment, metadata.name, metadata.namespace)] = view
      .children(Deployment)
      .results();
    return isReady(deployment)
      ? ready("Serving", deployment.message)
      : blockedBy([deployment], "DeploymentNotReady", "its Deployment is not ready");
  },
  { topLevel: true },
);

export const systems = [defineSystem({ name: "model-server", judges: [serverJudge] })];

// The controller: a ModelServer that names a port gets a Service, which is deleted with it.
const anyService = Service.select({});
const servicePlanner = planner(
  ModelServer.select({ metadata: { deletionTimestamp: String }, spec: { port: Number } }),
  ({ apiVersion, kind, metadata: { name, namespace, uid, deletionTimestamp }, spec: { port } }, view) => {
    if (port === undefined || deletionTimestamp || view.get(anyService, name)) return nothingToDo;
    const object = {
      apiVersion: "v1",
      kind: "Service",
      metadata: { name, namespace, ownerReferences: [{ apiVersion, kind, name, uid, controller: true }] },
      spec: { selector: { app: name }, ports: [{ port }] },
    };
    const summary = `it serves on port ${port}`;
    return { changes: [{ target: targetOf(Service, object), write: { type: "create", object }, summary }], notes: [] };
  },
);

export const controllers = [
  defineController({
    name: "model-service",
    planners: [servicePlanner],
    reads: [anyService],
    writes: [{ kind: Service, verbs: ["create"] }],
  }),
];
