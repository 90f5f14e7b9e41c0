import type { KubeObject } from "@muster/predicates";
import { expect, it } from "vitest";
import { ago, conditions, merge, normal, object, under, warning } from "../../../test/build.js";
import { causeOf, clusterScoped, gpu, holder, nodeWith, pending } from "../../../test/capacity.js";

const web = object("apps/v1", "ReplicaSet", "web");
const waiting = pending(8, under(web));
const pool = object("karpenter.sh/v1", "NodePool", "gpu", clusterScoped, {
  spec: { limits: { [gpu]: 8 } },
  status: { resources: { [gpu]: "8" }, conditions: conditions({ Ready: "True" }) },
});
const claim = (seconds: number, Initialized: string | object = { status: "Unknown", reason: "NodeNotReady" }) =>
  object("karpenter.sh/v1", "NodeClaim", "gpu-x1", clusterScoped, {
    metadata: { creationTimestamp: ago(seconds) },
    status: { conditions: conditions({ Launched: "True", Registered: "True", Initialized }) },
  });
const nominated = (seconds = 10) => normal(waiting, "Nominated", "Pod should schedule on: nodeclaim/gpu-x1", seconds);
const refused = (why: string, seconds = 20) =>
  warning(waiting, "FailedScheduling", `Failed to schedule pod, ${why}`, seconds);
const atLimit = refused("all available instance types exceed limits for nodepool (NodePool=gpu)");
const small = nodeWith("cpu", 0);
const ofPool = nodeWith("a", 8, { metadata: { labels: { "karpenter.sh/nodepool": "gpu" } } });
const never = "Pod/new failing NeverFits";
const broken = { Ready: "False", NodeClassReady: { status: "False", reason: "NodeClassNotFound" } };
const taints = [{ key: "other", effect: "NoSchedule" }];

it.each<[string, KubeObject[], string, string]>([
  ["a new claim", [nominated(), claim(60)], "NodeClaim/gpu-x1 progressing NodeOnItsWay waits", "not initialized"],
  ["an old claim", [nominated(), claim(900)], "NodeClaim/gpu-x1 failing NodeStuck", "NodeNotReady"],
  ["an initialized claim", [nominated(), claim(60, "True")], never, ""],
  ["a claim that is gone", [nominated(), merge(claim(60), { metadata: { name: "other" } })], never, ""],
  ["claims that cannot be read", [nominated()], "Pod/new progressing NodeOnItsWay waits", "gpu-x1"],
  [
    "a nomination after a refusal",
    [nominated(), atLimit, pool, claim(60)],
    "NodeClaim/gpu-x1 progressing NodeOnItsWay waits",
    "",
  ],
  ["a refusal after a nomination", [nominated(30), atLimit, pool, claim(60)], "NodePool/gpu failing PoolAtLimit", ""],
  [
    "a pool that others fill",
    [atLimit, pool, ofPool, holder("x", "a", 8)],
    "NodePool/gpu progressing PoolAtLimit waits",
    `${gpu} 8 of 8; held by Pod/x in namespace serving (8); Karpenter: all available`,
  ],
  [
    "a pool that it fills itself",
    [atLimit, pool, ofPool, holder("x", "a", 8, under(web))],
    "NodePool/gpu failing PoolAtLimit",
    "",
  ],
  [
    "a full pool that it could not use",
    [atLimit, merge(pool, { spec: { template: { spec: { taints } } } })],
    never,
    "exceed limits",
  ],
  [
    "a limit in the middle of a long refusal",
    [
      refused(`${"x".repeat(900)}; node limits have been exhausted for nodepool (NodePool=gpu); ${"y".repeat(900)}`),
      pool,
    ],
    "NodePool/gpu failing PoolAtLimit",
    "node limits",
  ],
  [
    "no offering",
    [refused("no instance type has the required offering")],
    "Pod/new progressing CloudRefuses waits",
    "offering",
  ],
  [
    "more than an offering lacking",
    [refused("no instance type which had enough resources and the required offering met the scheduling requirements")],
    never,
    "Karpenter: Failed to schedule pod",
  ],
  [
    "a pool that is not ready",
    [refused("no nodepools found"), merge(pool, { status: { conditions: conditions(broken) } })],
    "NodePool/gpu failing PoolNotReady",
    "NodeClassReady=False: NodeClassNotFound",
  ],
  ["only the scheduler's Event", [warning(waiting, "FailedScheduling", "0/1 nodes are available"), pool], never, ""],
])("a pod and %s", (_, others, cause, message) => {
  expect(causeOf(waiting, small, ...others)).toEqual([cause, expect.stringContaining(message)]);
});
