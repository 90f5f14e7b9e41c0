import { createSnapshot } from "@muster/predicates";
import type { KubeObject } from "@muster/predicates";
import { describe, expect, it } from "vitest";
import { ago, blamed, judged, merge, now, object, pod, warning } from "../../../test/build.js";
import { deleted, gated, K, kueueObject, leaderWorkerSet, patched, withConditions } from "../../../test/lws.js";
import type { Patches } from "../../../test/lws.js";
import { LeaderWorkerSet } from "../lws/kinds.js";
import { catalog } from "../../catalog.js";
import { workloadName } from "./workload-name.js";

const name = workloadName({ name: "llm", uid: "LeaderWorkerSet-llm" }, 0);
const [set, member, workload] = ["LeaderWorkerSet/llm", "Pod/llm-0", `Workload/${name}`];
const [localQueue, clusterQueue, check] = ["LocalQueue/team", "ClusterQueue/gpus", "AdmissionCheck/nodes"];

const active = withConditions({ Active: "True" });
const admitted = withConditions({ QuotaReserved: "True", Admitted: "True" });
const labels = (labels: object) => ({ metadata: { labels } });
const is = (reason: string, message: string, status = "True") => ({ status, reason, message });
const inactive = (reason: string, why: string) =>
  withConditions({ Active: is(reason, `Can't admit new workloads: ${why}.`, "False") });
const refused = (reason: string, message: string) => withConditions({ QuotaReserved: is(reason, message, "False") });
const asks = (count: number, spec: object) => ({ spec: { podSets: [{ name: "main", count, template: { spec } }] } });
const limits = (limits: object) => ({ resources: { limits } });
const gpus = (count: number) => limits({ "nvidia.com/gpu": count });
const flavors = (causes: string, podSet = "main") => `couldn't assign flavors to pod set ${podSet}: ${causes}`;
const full = "insufficient unused quota for nvidia.com/gpu in flavor h200, 2 more needed";
const tooBig =
  "insufficient quota for nvidia.com/gpu in flavor l4, previously considered podsets requests (0) + current podset request (16) > maximum capacity (8)";

/** A set of one gated pod, and a second object of each of Kueue's kinds, so that an absence counts. */
function cluster(patches: Patches = {}) {
  const adoption = {
    annotations: { [`${K}pod-group-name`]: name },
    labels: { [`${K}managed`]: "true", [`${K}queue-name`]: "team" },
  };
  const resources = [
    { name: "nvidia.com/gpu", nominalQuota: "8" },
    { name: "cpu", nominalQuota: "300m" },
  ];
  const objects = [
    ...leaderWorkerSet(1, 1, {
      [set]: labels({ [`${K}queue-name`]: "team" }),
      [member]: merge(gated(`${K}admission`, `${K}topology`), { metadata: adoption }),
    }),
    kueueObject("Workload", name, { spec: { queueName: "team" } }),
    kueueObject("LocalQueue", "team", active, { spec: { clusterQueue: "gpus" } }),
    kueueObject("ClusterQueue", "gpus", active, {
      spec: {
        resourceGroups: [{ coveredResources: ["nvidia.com/gpu", "cpu"], flavors: [{ name: "h200", resources }] }],
        admissionChecksStrategy: { admissionChecks: [{ name: "nodes" }] },
      },
    }),
    kueueObject("AdmissionCheck", "nodes", active),
    kueueObject("ResourceFlavor", "h200"),
    ...["Workload", "LocalQueue", "ClusterQueue", "AdmissionCheck", "ResourceFlavor", "WorkloadPriorityClass"].map(
      (kind) => kueueObject(kind, "other"),
    ),
    object("scheduling.k8s.io/v1", "PriorityClass", "other"),
  ];
  return patched(objects, patches) as [KubeObject, ...KubeObject[]];
}

const unadopted = { metadata: { annotations: { [`${K}pod-group-name`]: null } } };
const noWorkload = { [workload]: null };
const evicted = (reason: string, message: string, QuotaReserved: object = is("Pending", message, "False")) =>
  withConditions({ Evicted: is(reason, message), QuotaReserved });
const switchedOff = { spec: { active: false } };
const checked = (state: string) =>
  merge(withConditions({ QuotaReserved: "True" }), {
    status: { admissionChecks: [{ name: "nodes", state, message: "no nodes yet" }] },
  });

type Row = [when: string, patches: Patches, cause: string, state: string, says: string];

const rows: Row[] = [
  ["its gate is not Kueue's", { [member]: gated("example.com/hold") }, member, "progressing", "example.com/hold"],

  ["it has no Workload", noWorkload, workload, "failing", "does not exist"],
  [
    "it is new and has no Workload",
    { ...noWorkload, [member]: merge(unadopted, { metadata: { creationTimestamp: ago(1) } }) },
    workload,
    "progressing",
    "does not exist",
  ],
  [
    "the set's priority class is absent",
    { ...noWorkload, [set]: labels({ [`${K}priority-class`]: "high" }) },
    "WorkloadPriorityClass/high",
    "failing",
    "does not exist",
  ],
  [
    "the set's priority class exists",
    { ...noWorkload, [set]: labels({ [`${K}priority-class`]: "other" }) },
    workload,
    "failing",
    "does not exist",
  ],
  [
    "the pods' priority class is absent",
    {
      ...noWorkload,
      [set]: { spec: { leaderWorkerTemplate: { workerTemplate: { spec: { priorityClassName: "high" } } } } },
    },
    "PriorityClass/high",
    "failing",
    "does not exist",
  ],

  [
    "its Workload is finished",
    { [workload]: withConditions({ Admitted: "True", Finished: is("OutOfSync", "out of sync") }) },
    workload,
    "failing",
    "OutOfSync: out of sync; it is never replaced",
  ],
  [
    "its Workload has succeeded",
    { [workload]: withConditions({ Admitted: "True", Finished: is("Succeeded", "done") }) },
    workload,
    "failing",
    "must be deleted",
  ],

  [
    "someone deactivated its Workload",
    { [workload]: switchedOff, [localQueue]: null },
    workload,
    "suspended",
    "spec.active is false",
  ],
  [
    "a check deactivated its Workload",
    { [workload]: merge(evicted("DeactivatedDueToAdmissionCheck", "Rejected: no budget"), switchedOff) },
    workload,
    "failing",
    "Rejected: no budget",
  ],

  [
    "it is admitted but not managed",
    { [workload]: admitted, [member]: labels({ [`${K}managed`]: null }), [localQueue]: null },
    member,
    "failing",
    `lacks ${K}managed`,
  ],
  [
    "it is admitted but in no group",
    { [workload]: admitted, [member]: unadopted },
    member,
    "failing",
    `lacks ${K}pod-group-name`,
  ],
  [
    "only the topology gate remains",
    { [workload]: admitted, [member]: gated(`${K}topology`) },
    member,
    "failing",
    `only ${K}topology remains`,
  ],
  [
    "it has just been admitted",
    { [workload]: withConditions({ Admitted: { status: "True", lastTransitionTime: ago(2) } }) },
    member,
    "progressing",
    "is admitted",
  ],

  ["the LocalQueue is absent", { [localQueue]: null }, localQueue, "failing", "does not exist"],
  [
    "the LocalQueue is stopped",
    { [localQueue]: { spec: { stopPolicy: "Hold" } }, [clusterQueue]: null },
    localQueue,
    "suspended",
    "Hold",
  ],

  ["the ClusterQueue is absent", { [clusterQueue]: null }, clusterQueue, "failing", "does not exist"],
  ["the ClusterQueue is being deleted", { [clusterQueue]: deleted }, clusterQueue, "terminating", "being deleted"],
  [
    "the ClusterQueue drains",
    {
      [clusterQueue]: merge(inactive("Stopped", "is stopped"), { spec: { stopPolicy: "HoldAndDrain" } }),
      [workload]: evicted("ClusterQueueStopped", "stopped"),
    },
    clusterQueue,
    "suspended",
    "is stopped",
  ],
  [
    "a Topology is absent",
    { [clusterQueue]: inactive("TopologyNotFound", 'there is no Topology "t" for TAS flavor "h200"') },
    clusterQueue,
    "failing",
    "no Topology",
  ],
  [
    "a flavor is absent",
    {
      [clusterQueue]: inactive("FlavorNotFound", "references missing ResourceFlavor(s): h200"),
      "ResourceFlavor/h200": null,
    },
    "ResourceFlavor/h200",
    "failing",
    "does not exist",
  ],
  [
    "a check is absent",
    {
      [clusterQueue]: inactive("AdmissionCheckNotFound", "references missing AdmissionCheck(s): nodes"),
      [check]: null,
    },
    check,
    "failing",
    "does not exist",
  ],
  [
    "a check of a v1beta1 queue is inactive",
    {
      [clusterQueue]: merge(inactive("AdmissionCheckInactive", "references inactive AdmissionCheck(s): nodes"), {
        apiVersion: `${K}v1beta1`,
        spec: { admissionChecksStrategy: null, admissionChecks: ["nodes"] },
      }),
      [check]: { status: null },
    },
    check,
    "failing",
    "has not reported",
  ],

  [
    "a controller gates admission",
    {
      [workload]: merge(refused("WaitingForQuota", flavors(full)), {
        metadata: { annotations: { [`${K}admission-gated-by`]: "example.com/budget" } },
      }),
    },
    workload,
    "progressing",
    "example.com/budget",
  ],

  ["a check is pending", { [workload]: checked("Pending") }, check, "progressing", "Pending: no nodes yet"],
  ["a check rejects it", { [workload]: checked("Rejected") }, check, "failing", "Rejected: no nodes yet"],
  ["every check has passed", { [workload]: checked("Ready") }, workload, "progressing", "not admitted yet"],

  [
    "it was preempted",
    { [workload]: evicted("Preempted", "to make room", is("Pending", flavors(full), "False")) },
    workload,
    "progressing",
    `Preempted: to make room; now: ${flavors(full)}`,
  ],
  [
    "it is evicted and still admitted",
    { [workload]: withConditions({ Admitted: "True", Evicted: is("PodsReadyTimeout", "too slow") }) },
    workload,
    "progressing",
    "PodsReadyTimeout: too slow",
  ],
  [
    "its eviction is history",
    { [workload]: withConditions({ Evicted: "False", QuotaReserved: is("Pending", flavors(full), "False") }) },
    clusterQueue,
    "progressing",
    full,
  ],

  [
    "the namespace is not selected",
    { [workload]: refused("Misconfigured", "workload namespace doesn't match ClusterQueue selector") },
    workload,
    "failing",
    "selector",
  ],
  [
    "its word on the queue is stale",
    { [workload]: refused("Misconfigured", "LocalQueue team doesn't exist") },
    workload,
    "progressing",
    "doesn't exist",
  ],
  [
    "others are not ready yet",
    { [workload]: refused("WaitingForPodsReady", "waiting for all admitted workloads") },
    workload,
    "progressing",
    "waiting for all",
  ],

  [
    "a resource is not covered",
    { [workload]: asks(1, { containers: [limits({ cpu: "1m", "rdma/ib": 1, memory: 0 })] }) },
    clusterQueue,
    "failing",
    "likely cause: it does not cover rdma/ib,",
  ],
  [
    "the group exceeds the quota",
    { [workload]: asks(3, { containers: [gpus(4)] }) },
    clusterQueue,
    "failing",
    "12 nvidia.com/gpu against a quota of 8",
  ],
  [
    "a sidecar takes it over the quota",
    { [workload]: asks(1, { containers: [gpus(8)], initContainers: [{ restartPolicy: "Always", ...gpus(1) }] }) },
    clusterQueue,
    "failing",
    "9 nvidia.com/gpu",
  ],
  [
    "an init container fits by itself",
    { [workload]: asks(1, { containers: [gpus(8)], initContainers: [gpus(8)] }) },
    workload,
    "progressing",
    "not evaluated yet",
  ],
  [
    "its requests fit exactly",
    { [workload]: asks(3, { containers: [{ resources: { requests: { cpu: "100m" }, limits: { cpu: 4 } } }] }) },
    workload,
    "progressing",
    "not evaluated yet",
  ],
  [
    "a cohort may lend",
    { [workload]: asks(3, { containers: [gpus(4)] }), [clusterQueue]: { spec: { cohortName: "all" } } },
    workload,
    "progressing",
    "not evaluated yet",
  ],
  [
    "a v1beta1 cohort may lend",
    {
      [workload]: asks(3, { containers: [gpus(4)] }),
      [clusterQueue]: { apiVersion: `${K}v1beta1`, spec: { cohort: "all" } },
    },
    workload,
    "progressing",
    "not evaluated yet",
  ],
  [
    "Kueue has not seen the queues",
    { [localQueue]: { status: null }, [clusterQueue]: { status: null } },
    workload,
    "progressing",
    "not evaluated yet",
  ],
];

it.each(rows)("explains a gated pod when %s", (_, patches, cause, state, says) => {
  const got = judged(...cluster(patches));
  expect(blamed(got)).toEqual([cause]);
  expect(got.rootCauses[0]).toMatchObject({ state, message: expect.stringContaining(says) });
});

it.each([
  ["WaitingForQuota", flavors(full), "WaitingForQuota", true],
  [
    "WaitingForQuota",
    "Bypassed scheduling evaluation because an equivalent workload recently failed",
    "WaitingForQuota",
    true,
  ],
  ["ExceedsMaxQuota", flavors(tooBig), "ExceedsMaxQuota", false],
  ["Pending", flavors(`${full}. Pending the preemption of 1 workload(s)`), "WaitingForQuota", true],
  ["Pending", flavors(`${tooBig}, ${full}`), "WaitingForQuota", true],
  ["Pending", `${flavors(full, "leader")}; ${flavors(tooBig, "worker")}`, "ExceedsMaxQuota", false],
  ["Pending", flavors('topology "racks" allows to fit only 1 out of 2 pod(s)'), "TopologyPlacementFailed", true],
  ["Pending", flavors("flavor h200 doesn't match node affinity"), "NoMatchingFlavor", false],
])("tells waiting from never fitting: %s, %s", (given, message, reason, waitsForCapacity) => {
  expect(judged(...cluster({ [workload]: refused(given, message) }))).toMatchObject({
    state: waitsForCapacity ? "progressing" : "failing",
    blocker: { ref: { kind: "ClusterQueue" }, reason, message, waitsForCapacity },
  });
});

describe("finding the Workload", () => {
  it("computes the name from the original's uid under MultiKueue", () => {
    const copy = {
      metadata: { labels: { [`${K}multikueue-origin`]: "hub" }, annotations: { [`${K}multikueue-origin-uid`]: "u" } },
    };
    const got = judged(...cluster({ [set]: copy, [member]: unadopted }));
    expect(blamed(got)).toEqual([`Workload/${workloadName({ name: "llm", uid: "u" }, 0)}`]);
  });

  it("finds a shortened name", () => {
    const long = { name: "a".repeat(48), uid: "u" };
    const short = workloadName(long, 0, 63);
    const marks = labels({
      "leaderworkerset.sigs.k8s.io/name": long.name,
      "leaderworkerset.sigs.k8s.io/group-index": "0",
    });
    const got = judged(
      pod("p", gated(`${K}admission`), marks),
      merge(cluster()[0], { metadata: long }),
      kueueObject("Workload", short),
    );
    expect(blamed(got)).toEqual([`Workload/${short}`]);
  });

  it("reads the label of older releases", () => {
    const got = judged(...cluster({ [member]: merge(unadopted, labels({ [`${K}prebuilt-workload-name`]: "other" })) }));
    expect(blamed(got)).toEqual(["Workload/other"]);
  });

  it("follows the owner reference for a pod of no set", () => {
    const owned = kueueObject("Workload", "w", {
      metadata: { ownerReferences: [{ kind: "Pod", name: "p", uid: "Pod-p" }] },
    });
    expect(blamed(judged(pod("p", gated(`${K}admission`)), owned))).toEqual(["Workload/w"]);
  });

  it("says when the group without one is a surge group", () => {
    const [, ...others] = cluster({ ...noWorkload, [set]: { spec: { replicas: 0 } } });
    const surge = others.find(({ kind }) => kind === "Pod")!;
    const got = judged(
      surge,
      merge(cluster()[0], { spec: { replicas: 0 } }),
      ...others.filter((each) => each !== surge),
    );
    expect(got.blocker?.message).toContain("surge group");
  });

  it("leaves a pod behind Grove's gate alone", () => {
    const got = judged(...cluster({ [member]: gated(`${K}admission`, "grove.io/podgang-pending-creation") }));
    expect(blamed(got)).not.toContain(workload);
  });
});

describe("with a kind that cannot be read", () => {
  function without(kinds: string[], patches: Patches, ...more: KubeObject[]) {
    const [first, ...rest] = cluster(patches);
    return judged(first, ...rest.filter(({ kind }) => !kinds.includes(kind)), ...more);
  }

  it("does not call a Workload absent", () => {
    expect(without(["Workload"], {})).toMatchObject({
      state: "unknown",
      message: expect.stringContaining("dump workloads"),
    });
  });

  it("passes over queues of which nobody complains", () => {
    const patches = { [workload]: refused("WaitingForQuota", flavors(full)) };
    expect(blamed(without(["ClusterQueue"], patches))).toEqual([clusterQueue]);
    expect(without(["LocalQueue"], patches).blocker).toMatchObject({ ref: { name }, waitsForCapacity: true });
  });

  it("asks for the queues when the Workload complains of one", () => {
    const got = without(["LocalQueue"], { [workload]: refused("Misconfigured", "LocalQueue team doesn't exist") });
    expect(got.blocker).toMatchObject({ ref: { kind: "LocalQueue" }, reason: "NotInDump" });
  });

  it("keeps Kueue's complaint of a priority class", () => {
    const complaint = warning(cluster()[0], "WorkloadPriorityClassNotFound", 'WorkloadPriorityClass "high" not found');
    const got = without(
      ["Workload", "WorkloadPriorityClass"],
      { [set]: labels({ [`${K}priority-class`]: "high" }) },
      complaint,
    );
    expect(got.blocker).toMatchObject({ ref: { name: "high" }, message: expect.stringContaining('"high" not found') });
  });

  it("still explains a wait for quota when the queues are forbidden", () => {
    const objects = cluster({ [workload]: refused("WaitingForQuota", flavors(full)) });
    const snapshot = createSnapshot(objects, {
      now,
      coverage: ({ kind }) => (kind.endsWith("Queue") ? { state: "forbidden", message: "no" } : { state: "synced" }),
    });
    const { result } = snapshot.evaluate(catalog.ruleFor(LeaderWorkerSet), objects[0]);
    expect(result).toMatchObject({ state: "progressing", worst: { verdict: { reason: "WaitingForQuota" } } });
  });
});

describe("a pod that runs", () => {
  const { spec, status } = pod("p");
  const running = merge(unadopted, { spec: { ...(spec as object), schedulingGates: [] }, status });

  it.each<[string, Patches, string[]]>([
    ["is admitted", { [workload]: admitted }, []],
    ["is not admitted", {}, [`${member} runs outside Kueue's quota: ${workload} is not admitted`]],
    ["is absent", noWorkload, [`${member} runs outside Kueue's quota: ${workload} does not exist`]],
  ])("keeps its set ready, and is reported unless admitted: its Workload %s", (_, patches, warnings) => {
    expect(judged(...cluster({ ...patches, [member]: running }))).toMatchObject({ ready: true, warnings });
  });

  it("warns of a second Workload only while that holds quota for no pod", () => {
    const owner = { kind: "StatefulSet", name: "llm", uid: "StatefulSet-llm" };
    const warningsWith = (...patches: object[]) => {
      const second = merge(admitted, { metadata: { ownerReferences: [owner] } }, ...patches);
      return judged(...cluster({ [workload]: admitted, [member]: running, "Workload/other": second })).warnings;
    };
    expect(warningsWith()).toEqual(["Workload/other holds quota and has no pod; delete it"]);
    expect(warningsWith({ status: null })).toEqual([]);
    expect(warningsWith({ metadata: { ownerReferences: [owner, { kind: "Pod", uid: "p" }] } })).toEqual([]);
  });

  it("needs no Workload in a set without a queue", () => {
    expect(judged(...leaderWorkerSet(1, 1), kueueObject("Workload", "other")).warnings).toEqual([]);
  });
});

describe("a resource that was added to the pods", () => {
  const defaulted = (requests: object, uid = "Pod-llm-0", creationTimestamp = ago(600)) =>
    judged(
      ...cluster({
        [member]: { spec: { containers: [{ resources: { requests } }] } },
        [workload]: { metadata: { creationTimestamp, ownerReferences: [{ kind: "Pod", name: "llm-0", uid }] } },
      }),
    );

  it("blames the queue that does not cover it, and fails once Kueue has had its time", () => {
    expect(defaulted({ memory: "1Gi" }).rootCauses).toMatchObject([
      { ref: { name: "gpus" }, state: "failing", message: expect.stringMatching(/memory.*LimitRange/) },
    ]);
    expect(defaulted({ memory: "1Gi" }, undefined, ago(5)).state).toBe("progressing");
  });

  it("does not if it is covered, is zero, or is another pod's", () => {
    for (const got of [defaulted({ cpu: "100m" }), defaulted({ memory: "0" }), defaulted({ memory: "1Gi" }, "earlier")])
      expect(blamed(got)).toEqual([workload]);
  });
});

describe("a set that names another queue than its admitted Workload", () => {
  const moved = { [set]: labels({ [`${K}queue-name`]: "other" }), [workload]: admitted };

  it("blames the Workload for the pods that Kueue does not adopt", () => {
    expect(judged(...cluster({ ...moved, [member]: unadopted })).rootCauses).toMatchObject([
      { ref: { name }, state: "failing", reason: "QueueChanged" },
    ]);
  });

  it("does not for a pod that has been adopted", () => {
    expect(blamed(judged(...cluster(moved)))).toEqual([member]);
  });
});
