// Healthy objects of KServe, Knative and the Gateway API.
import type { KubeObject } from "@muster/predicates";
import { evaluate } from "../src/index.js";
import type { EvaluateOptions } from "../src/index.js";
import { blamed, conditions, merge, now, object, pod, under } from "./build.js";

export const gpuContainers = [{ name: "main", resources: { limits: { "nvidia.com/gpu": 1 } } }];

export const says = (byType: Parameters<typeof conditions>[0]) => ({ status: { conditions: conditions(byType) } });
export const no = (reason: string, message = "") => ({ status: "False", reason, message });

/** A Deployment whose pods have the label `app: NAME`, its ReplicaSet and one pod. */
export function workload(name: string, ...patches: object[]) {
  const metadata = { labels: { app: name } };
  const counted = {
    spec: { replicas: 1, template: { metadata, spec: { containers: gpuContainers } } },
    status: { observedGeneration: 1, replicas: 1, updatedReplicas: 1, availableReplicas: 1 },
  };
  const deployment = object("apps/v1", "Deployment", name, counted, ...patches);
  const set = object("apps/v1", "ReplicaSet", `${name}-1`, counted, under(deployment));
  return { deployment, set, pod: pod(`${name}-1-a`, { metadata }, under(set)) };
}

export const atZero = { spec: { replicas: 0 }, status: { replicas: 0, updatedReplicas: 0, availableReplicas: 0 } };

export const inferenceService = (...patches: object[]) =>
  object("serving.kserve.io/v1beta1", "InferenceService", "chat", says({ Ready: "True" }), ...patches);

export function knativeScene() {
  const knative = (kind: string, name: string, ...patches: object[]) =>
    object("serving.knative.dev/v1", kind, name, says({ Ready: "True" }), ...patches);
  const latest = {
    spec: { template: { spec: { containers: gpuContainers } } },
    status: { latestCreatedRevisionName: "chat-predictor-1" },
  };
  const top = inferenceService({ status: { deploymentMode: "Knative" } });
  const service = knative("Service", "chat-predictor", latest, under(top));
  const configuration = knative("Configuration", "chat-predictor", latest, under(service));
  const revision = knative("Revision", "chat-predictor-1", { spec: latest.spec.template.spec }, under(configuration));
  const labels = { "serving.kserve.io/inferenceservice": "chat", "serving.knative.dev/revision": "chat-predictor-1" };
  const running = workload("chat-predictor-1-deployment", under(revision), { metadata: { labels } });
  return {
    top,
    service,
    configuration,
    revision,
    route: knative("Route", "chat-predictor", under(service)),
    ...running,
  };
}

export const coreService = (name: string, ...patches: object[]) =>
  object("v1", "Service", name, { metadata: { uid: `core-${name}` }, spec: { selector: { app: name } } }, ...patches);

export const gateway = (...patches: object[]) =>
  object("gateway.networking.k8s.io/v1", "Gateway", "edge", says({ Accepted: "True", Programmed: "True" }), ...patches);

/** A patch for a route or pool, with what the Gateway `edge` says of it. */
export function edgeSays(byType: Parameters<typeof conditions>[0] = {}) {
  const reported = conditions({ Accepted: "True", ResolvedRefs: "True", ...byType });
  return { status: { parents: [{ parentRef: { name: "edge" }, conditions: reported }] } };
}

export function httpRoute(backendRefs: object[], ...patches: object[]) {
  const spec = { parentRefs: [{ name: "edge" }], rules: [{ backendRefs }] };
  return object("gateway.networking.k8s.io/v1", "HTTPRoute", "chat", { spec }, edgeSays(), ...patches);
}

type Scene = Readonly<Record<string, KubeObject>>;

/** By the objects' keys: a patch, a new object, or null for one that is gone. */
export type Edits = Readonly<Record<string, object | null>>;

export function edited(scene: Scene, edits: Edits): KubeObject[] {
  return Object.keys({ ...scene, ...edits }).flatMap((key) =>
    edits[key] === null ? [] : merge(scene[key]!, edits[key] ?? {}),
  );
}

/** `state reason <- blamed objects`, in a cluster of which all is seen unless the options say otherwise. */
export function gist(objects: KubeObject[], kind: string, options: EvaluateOptions = {}) {
  const found = evaluate(objects, now, { kind, complete: true, ...options })[0]!;
  const causes = blamed(found).sort().join(", ");
  return `${found.state} ${found.reason}${found.drift ? " (drift)" : ""}${causes && ` <- ${causes}`}`;
}
