import type { V1Pod, V1StatefulSet } from "@kubernetes/client-node";
import { byType, createSnapshot, defineKind, rule } from "@muster/predicates";

const v1 = { versions: ["v1"], namespaced: true } as const;
const Pod = defineKind<V1Pod>({ ...v1, group: "", kind: "Pod", plural: "pods" });
const StatefulSet = defineKind<V1StatefulSet>({ ...v1, group: "apps", kind: "StatefulSet", plural: "statefulsets" });

const podState = rule(
  Pod.select({ status: { conditions: byType({ Ready: { status: String } }) } }),
  ({ status }) => (status.conditions.Ready?.status === "True" ? "up" : "down"), // status.phase would not compile
  { groupOf: (state) => state },
);

const summary = rule(
  StatefulSet.select({ spec: { replicas: Number } }),
  ({ spec }, view) => `${view.owned(podState).count("up")} of ${spec.replicas ?? 1} up`,
);

const set = { apiVersion: "apps/v1", kind: "StatefulSet", metadata: { name: "db", uid: "1" }, spec: { replicas: 2 } };
const pod = {
  apiVersion: "v1",
  kind: "Pod",
  metadata: { name: "db-0", ownerReferences: [{ uid: "1", controller: true }] },
  status: { conditions: [{ type: "Ready", status: "True" }] },
};

const { result, affectedBy } = createSnapshot([set, pod], { now: new Date() }).evaluate(summary, set);
console.log(result);
console.log("new address:", affectedBy(pod, { ...pod, status: { ...pod.status, podIP: "10.0.0.7" } }));
console.log("not ready:", affectedBy(pod, { ...pod, status: { conditions: [] } }));
console.log("deleted:", affectedBy(pod, undefined));
