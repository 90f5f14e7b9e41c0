import { expect, it } from "vitest";
import { ago, blamed, judged, merge } from "../../../test/build.js";
import { kueueObject, withConditions } from "../../../test/lws.js";

const active = withConditions({ Active: "True" });
const refused = (reason: string, message = "no") =>
  withConditions({ QuotaReserved: { status: "False", reason, message } });
const elsewhere = { metadata: { namespace: "other" } };

const queues = (queueingStrategy = "StrictFIFO") => [
  kueueObject("ClusterQueue", "gpus", active, { spec: { queueingStrategy } }),
  kueueObject("LocalQueue", "team", active, { spec: { clusterQueue: "gpus" } }),
  kueueObject("LocalQueue", "team", active, elsewhere, { metadata: { uid: "2" }, spec: { clusterQueue: "gpus" } }),
];
const small = kueueObject("Workload", "small", {
  metadata: { creationTimestamp: ago(60) },
  spec: { queueName: "team" },
});
const big = kueueObject("Workload", "big", elsewhere, refused("ExceedsMaxQuota"), { spec: { queueName: "team" } });

it("leads through the head of a StrictFIFO queue, in whichever namespace", () => {
  expect(judged(small, big, ...queues())).toMatchObject({
    state: "failing",
    reason: "BehindQueueHead",
    rootCauses: [{ ref: { name: "gpus" }, reason: "ExceedsMaxQuota", waitsForCapacity: false }],
  });
  expect(judged(small, merge(big, refused("WaitingForQuota")), ...queues()).blocker?.waitsForCapacity).toBe(true);
});

it("does not wait for capacity behind a head that can never fit, whatever it was told when it was first", () => {
  expect(judged(merge(small, refused("WaitingForQuota")), big, ...queues()).blocker?.reason).toBe("ExceedsMaxQuota");
});

it("is its own cause if it can never fit either", () => {
  expect(judged(merge(small, refused("NoMatchingFlavor")), big, ...queues()).blocker?.reason).toBe("NoMatchingFlavor");
});

it.each<[string, object]>([
  ["is younger", { metadata: { creationTimestamp: ago(5) } }],
  ["has a lower priority", { spec: { priority: -1 } }],
  ["is deactivated", { spec: { active: false } }],
  ["is in another queue", { spec: { queueName: "other" } }],
  ["has quota", withConditions({ QuotaReserved: "True" })],
  ["is in the wrong namespace", refused("Pending", "Workload namespace doesn't match ClusterQueue selector")],
  [
    "was sent to the back",
    withConditions({ Evicted: { status: "True", reason: "PodsReadyTimeout", lastTransitionTime: ago(5) } }),
  ],
  ["has not been looked at either", { status: null }],
])("does not blame a Workload that %s", (_, patch) => {
  expect(blamed(judged(small, merge(big, patch), ...queues()))).toEqual(["Workload/small"]);
});

it("blames no other Workload under BestEffortFIFO", () => {
  expect(blamed(judged(small, big, ...queues("BestEffortFIFO")))).toEqual(["Workload/small"]);
});
