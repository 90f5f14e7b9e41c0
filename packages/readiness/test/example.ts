import { evaluate } from "@muster/readiness";

const graph = {
  apiVersion: "nvidia.com/v1beta1",
  kind: "DynamoGraphDeployment",
  metadata: { name: "chat", namespace: "serving" },
  spec: { components: [{ name: "Decode" }] },
  status: { conditions: [{ type: "Ready", status: "True" }] },
};
const clique = {
  apiVersion: "grove.io/v1alpha1",
  kind: "PodClique",
  metadata: { name: "chat-0-decode", namespace: "serving", uid: "1" },
  spec: { replicas: 1 },
  status: { observedGeneration: 1, replicas: 1, updatedReplicas: 1 },
};
const pod = {
  apiVersion: "v1",
  kind: "Pod",
  metadata: { name: "chat-0-decode-x7k2p", namespace: "serving", ownerReferences: [{ uid: "1", controller: true }] },
  status: { containerStatuses: [{ name: "main", state: { terminated: { reason: "OOMKilled", exitCode: 137 } } }] },
};

for (const { ref, state, drift, message, rootCauses } of evaluate([graph, clique, pod], new Date())) {
  console.log(`${ref.name} is ${state}${drift ? ", whatever it says itself" : ""}\n${message}`);
  for (const cause of rootCauses) console.log(`${cause.ref.name}: ${cause.message}\n${cause.hint}`);
}
