import type { KubeObject } from "@muster/predicates";
import { expect, it } from "vitest";
import { judged, object, pod, unschedulable } from "../../../test/build.js";
import { causeOf, clusterScoped, nodeWith, pending } from "../../../test/capacity.js";

const group = object("scheduling.run.ai/v2alpha2", "PodGroup", "pg", { spec: { queue: "team" } });
const queue = (name: string, spec: object = {}, labels: object = {}) =>
  object("scheduling.run.ai/v2", "Queue", name, clusterScoped, { spec, metadata: { labels } });
const overLimit = (name: string, limit: number) =>
  `OverLimit: ${name} quota has reached the allowable limit of GPUs. Limit is ${limit} GPUs, currently 4 GPUs allocated and workload requested 8 GPUs.`;
const overQuota = (quota: number) =>
  `NonPreemptibleOverQuota: Non-preemptible workload is over quota. Workload requested 8 GPUs, but team quota is ${quota} GPUs, while 4 GPUs are already allocated for non-preemptible pods.`;
const absent = "QueueDoesNotExist: Queue 'team' does not exist.";
const child = queue("team", { parentQueue: "org" });
const limited = (limit: number) => queue("org", { resources: { gpu: { limit } } });

it.each<[string, string, KubeObject[], string, string]>([
  ["is full", overLimit("team", 8), [child, limited(-1)], "Queue/team progressing OverLimit waits", "Limit is 8"],
  ["is too small", overLimit("team", 4), [child], "Queue/team failing OverLimit", "alone exceeds its limit"],
  ["is full, under one too small", overLimit("team", 8), [child, limited(0)], "Queue/org failing OverLimit", ""],
  [
    "has a full parent with a display name",
    overLimit("The Org", 8),
    [child, queue("org", { displayName: "The Org", parentQueue: "team" })],
    "Queue/org progressing OverLimit waits",
    "",
  ],
  ["has used its quota", overQuota(8), [child], "Queue/team progressing NonPreemptibleOverQuota waits", ""],
  ["has too little quota", overQuota(0), [child], "Queue/team failing NonPreemptibleOverQuota", "exceeds its quota"],
  ["is absent", absent, [queue("other")], "Queue/team failing QueueDoesNotExist", "does not exist"],
  ["lacks its parent", absent, [child], "Queue/org failing QueueDoesNotExist", "the parent of team"],
  [
    "is in another node pool",
    absent,
    [queue("team", {}, { "kai.scheduler/node-pool": "b" })],
    "Queue/team failing QueueDoesNotExist",
    "is in node pool b, and the pod in no node pool",
  ],
  [
    "has children",
    "Unable to schedule pod",
    [queue("team"), queue("sub", { parentQueue: "team" })],
    "Queue/team failing QueueHasChildren",
    "parent of sub",
  ],
  ["cannot be read, and is full", overLimit("team", 8), [], "Pod/new progressing Unschedulable waits", ""],
  ["cannot be read, and is too small", overLimit("team", 4), [], "Pod/new failing Unschedulable", ""],
  [
    "has room that no node has",
    "PodSchedulingErrors: no nodes with enough resources were found: 1 node(s) didn't have enough resources: GPUs.",
    [child, nodeWith("a", 4)],
    "Pod/new failing NeverFits",
    "the largest has 4",
  ],
])("a pod whose queue %s", (_, refusal, others, cause, message) => {
  const refused = pending(8, unschedulable(refusal), { metadata: { annotations: { "pod-group-name": "pg" } } });
  expect(causeOf(refused, group, ...others)).toEqual([cause, expect.stringContaining(message)]);
});

const member = (name: string, message: string) =>
  pod(name, unschedulable(message), {
    metadata: { annotations: { "pod-group-name": "pg" }, labels: { "kai.scheduler/subgroup-name": name } },
  });
const forSubGroup = (name: string) =>
  `Resources were found for 2 pods from all sub-groups while sub-group ${name} requires 4 pods for gang scheduling.`;

it.each([
  ["leads to the sub-group that found no nodes", "worker", "worker"],
  ["does not lead to pods that lead back", "router", "router"],
])("a pod with its gang's message %s", (_, namedByWorker, cause) => {
  const { rootCauses } = judged(member("router", forSubGroup("worker")), member("worker", forSubGroup(namedByWorker)));
  expect(rootCauses.map(({ ref }) => ref.name)).toEqual([cause]);
});

it("judges a PodGroup by the pods that have no node", () => {
  const member = { metadata: { annotations: { "pod-group-name": "pg" } } };
  const refused = pending(8, unschedulable(overLimit("team", 4)), member);
  expect(causeOf(group, refused, child)[0]).toBe("Queue/team failing OverLimit");
  expect(judged(group, pod("placed", member), child).state).toBe("ready");
});
