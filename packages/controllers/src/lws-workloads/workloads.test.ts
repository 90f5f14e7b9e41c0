import { join } from "node:path";
import type { KubeObject } from "@muster/predicates";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { merge, object } from "../../../readiness/test/build.js";
import { caseNames, expectationOf, objectsOf, readObjects } from "../../../readiness/test/cases.js";
import { deleted } from "../../../readiness/test/lws.js";
import {
  framework,
  K,
  kueueConfig,
  labelled,
  leaders,
  nameOf,
  newPod,
  planWithLiveReads,
  prioritized,
  priorityClass,
  reserved,
  scaled,
  set,
  templates,
  workloadsOf,
} from "../../test/lws.js";
import { actions, carryOut, planFor, settle } from "../../test/simulate.js";
import type { World } from "../../test/simulate.js";
import type { Plan } from "../plan.js";
import { lwsWorkloads } from "./index.js";

const plan = (objects: KubeObject[], world?: World) => planFor(lwsWorkloads, objects, world);
const reasons = ({ notes }: Plan) => notes.map(({ reason }) => reason);
const unheld = ({ changes, notes }: Plan) => actions({ changes: changes.filter(({ held }) => !held), notes });
const groups = (action: string, ...indices: number[]) => indices.map((group) => `${action} Workload/${nameOf(group)}`);
const workloads = (count: number) => workloadsOf(set(scaled(count)));
const adoption = "update Pod/llm-0";

it.each(caseNames.filter((name) => name.startsWith("kueue-lws/plan-")))("%s", (name) => {
  const { create, delete: remove } = expectationOf(name).plan!;
  const got = unheld(plan(objectsOf(name))).filter((action) => action.includes("Workload/"));
  expect(got).toEqual([...create.map((one) => `create ${one}`), ...remove.map((one) => `delete ${one}`)]);
});

describe.skipIf(!process.env.MUSTER_UPSTREAM)("against recordings of Kueue", () => {
  const folder = join(process.env.MUSTER_UPSTREAM ?? "", "kueue/recorded");
  const serverSet = { uid: null, resourceVersion: null, generation: null, creationTimestamp: null };
  // Kueue creates Workloads with it, but the recordings, made once all had settled, no longer show it.
  const finalizers = [`${K}resource-in-use`];

  it.each(["leader-and-workers", "worker-template-only", "topology-and-pod-priority"])("%s", (name) => {
    const input = readObjects(join(folder, name, "input.yaml"));
    const recorded = readObjects(join(folder, name, "objects.yaml"));
    const asCreated = recorded
      .filter(({ kind }) => kind === "Workload")
      .map((workload) => {
        const ownerReferences = (workload.metadata.ownerReferences as KubeObject[]).filter(
          ({ kind }) => kind !== "Pod",
        );
        return merge(workload, {
          metadata: { ...serverSet, ownerReferences, finalizers },
          spec: { active: null },
          status: null,
        });
      });
    expect(asCreated).not.toEqual([]);
    expect(plan(input).changes.map(({ write }) => write)).toStrictEqual(
      asCreated.map((object) => ({ type: "create", object })),
    );
    expect(plan([...input, ...recorded])).toEqual({ changes: [], notes: [] });
  });
});

describe("how many Workloads", () => {
  it.each([
    // replicas, maxSurge, leader pods asked for, Workloads
    [2, 0, 2, 2],
    [2, 1, 2, 2],
    [2, 1, 3, 3],
    [1, 1, 2, 2],
    [3, "50%", 5, 5],
    [3, "1%", 5, 4],
    [10, "70%", 20, 17],
    [1, 5, 6, 2],
    [1, 0, 3, 1],
    [3, 1, 1, 3],
    [0, 1, 2, 0],
    [2, "some", 3, 3],
  ])("%i replicas, maxSurge %j and %i leaders need %i", (replicas, maxSurge, size, want) => {
    expect(workloadsOf(set(scaled(replicas, maxSurge)), [leaders(size)])).toHaveLength(want);
  });

  it("does not count the StatefulSet of an earlier set of the same name", () => {
    expect(workloadsOf(set(scaled(1, 1), { metadata: { uid: "later" } }), [leaders(2)])).toHaveLength(1);
  });

  it("keeps the Workloads of the remaining groups through any scaling, and ends with no others", () => {
    const step = fc.record({ replicas: fc.nat(5), maxSurge: fc.nat(3), extra: fc.nat(3) });
    const property = fc.property(fc.array(step, { maxLength: 6 }), (steps) => {
      let before: KubeObject[] = [];
      for (const { replicas, maxSurge, extra } of steps) {
        const objects = [set(scaled(replicas, maxSurge)), leaders(replicas + extra), ...before];
        const after = settle(lwsWorkloads, objects).filter(({ kind }) => kind === "Workload");
        const count = replicas + Math.min(replicas, maxSurge, extra);
        expect(after.map(({ metadata }) => metadata.name)).toEqual([...Array(count).keys()].map(nameOf));
        expect(after.slice(0, before.length)).toEqual(before.slice(0, count));
        before = after;
      }
    });
    fc.assert(property, { seed: 1, numRuns: 60 });
  });

  it("refuses a million groups", () => {
    expect(plan([set(scaled(1_000_000))])).toMatchObject({ changes: [], notes: [{ reason: "TooManyGroups" }] });
  });
});

describe("creating", () => {
  it.each([
    ["is being deleted", deleted],
    ["MultiKueue has copied", labelled("multikueue-origin", "hub")],
  ])("nothing for a set that %s", (_, patch) => {
    expect(plan([set(patch)])).toEqual({ changes: [], notes: [] });
  });

  it.each([
    ["has begun to delete", [set(deleted)]],
    ["has deleted", []],
    ["has replaced", [set({ metadata: { uid: "later" } })]],
    ["has scaled in", [set(scaled(0), { metadata: { generation: 2 } })]],
  ])("nothing for a set that the API server %s", (_, live) => {
    expect(planWithLiveReads([set()], live).changes).toEqual([]);
  });

  it("does not replace a Workload that is finished or terminating", () => {
    const finished = { status: { conditions: [{ type: "Finished", status: "True" }] } };
    const [first, second] = workloads(2);
    expect(plan([set(scaled(2)), merge(first!, finished), merge(second!, deleted)]).changes).toEqual([]);
  });

  it("copies the labels that Kueue is told to", () => {
    const config = kueueConfig({ integrations: { labelKeysToCopy: ["team"] } });
    const [workload] = workloadsOf(set({ metadata: { labels: { team: "chat" } } }), [config]);
    expect(workload!.metadata.labels).toHaveProperty("team", "chat");
  });

  const badTopology = { metadata: { annotations: { [`${K}podset-unconstrained-topology`]: "yes" } } };
  const unowned = object("kueue.x-k8s.io/v1beta2", "Workload", nameOf(0));
  const forbidden: World = {
    coverage: ({ kind }) => (kind === "PriorityClass" ? { state: "forbidden", message: "no" } : undefined),
  };

  it.each<[string, KubeObject[], World?]>([
    ["WorkloadPriorityClassNotFound", [set(prioritized("high"))]],
    ["PriorityClassNotFound", [set(templates({ workerTemplate: { spec: { priorityClassName: "high" } } }))]],
    ["InvalidSpec", [set(templates({ workerTemplate: badTopology }))]],
    ["WorkloadNotOwned", [set(), unowned]],
    ["CannotSee", [set()], forbidden],
  ])("says %s, and goes on with the pods", (reason, objects, world) => {
    const got = plan([...objects, leaders(1), newPod(0)], world);
    expect([unheld(got), reasons(got)]).toEqual([[adoption], [reason]]);
  });
});

describe("deleting", () => {
  it("takes the finalizer off, also of a Workload that is terminating already", () => {
    const [kept, surplus, terminating, released] = workloads(4) as [KubeObject, KubeObject, KubeObject, KubeObject];
    const withOthers = merge(deleted, { metadata: { finalizers: ["example.com/keep"] } });
    const { changes } = plan([set(), kept, surplus, merge(terminating, deleted), merge(released, withOthers)]);
    expect(changes.map(({ write }) => write)).toEqual(
      [surplus, terminating].map(({ metadata: { uid } }) => ({
        type: "delete",
        uid,
        releasing: `${K}resource-in-use`,
      })),
    );
  });

  it("leaves the Workloads of an earlier set of the same name, and of a set that lost its queue", () => {
    expect(plan([set(scaled(0), { metadata: { uid: "later" } }), ...workloads(1)]).changes).toEqual([]);
    expect(plan([set(scaled(0), labelled("queue-name", null)), ...workloads(1)]).changes).toEqual([]);
  });

  const surging = set(scaled(1, 1));

  it.each<[string, Parameters<typeof planWithLiveReads>[1], string[]]>([
    ["agrees", [surging, leaders(1)], groups("delete", 1)],
    ["has not answered", { state: "pending" }, []],
    ["cannot be asked", { state: "failed", message: "timeout" }, []],
    ["has scaled out again", [set(scaled(2, 1), { metadata: { generation: 2 } }), leaders(1)], []],
    ["has a surge that the cache has not seen", [surging, leaders(2)], []],
  ])("when the API server %s", (_, live, want) => {
    const got = planWithLiveReads([surging, leaders(1), ...workloads(2)], live);
    expect([actions(got), unheld(got)]).toEqual([groups("delete", 1), want]);
  });
});

describe("updating", () => {
  const classes = [priorityClass("low", 1), priorityClass("high", 9), priorityClass("pods", 5, "PriorityClass")];
  const podClass = templates({ workerTemplate: { spec: { priorityClassName: "pods" } } });
  const gatedBy = (value: string) => ({ metadata: { annotations: { [`${K}admission-gated-by`]: value } } });
  const high = {
    priority: 9,
    priorityClassRef: { group: "kueue.x-k8s.io", kind: "WorkloadPriorityClass", name: "high" },
  };
  const none = { priority: 0, priorityClassRef: null };

  it.each<[string, object, object, object, object?, "held"?]>([
    ["the queue", {}, labelled("queue-name", "b"), {}, { spec: { queueName: "b" } }],
    ["the queue, once quota is free", {}, labelled("queue-name", "b"), reserved, { spec: { queueName: "b" } }, "held"],
    ["no new admission gate", {}, gatedBy("a/b"), {}, gatedBy("a/b"), "held"],
    ["no other admission gate", gatedBy("a/b"), gatedBy("a/c"), {}, gatedBy("a/c"), "held"],
    ["one admission gate less", gatedBy("a/b, a/c"), gatedBy("a/c"), {}, gatedBy("a/c")],
    [
      "a lifted admission gate",
      gatedBy("a/b"),
      {},
      {},
      { metadata: { annotations: { [`${K}admission-gated-by`]: null } } },
    ],
    ["another class", prioritized("low"), prioritized("high"), reserved, { spec: high }],
    ["a first class", {}, prioritized("high"), {}, { spec: high }],
    ["no first class under quota", {}, prioritized("high"), reserved],
    ["the loss of a class", prioritized("low"), {}, {}, { spec: none }],
    ["the loss of a class, once quota is free", prioritized("low"), {}, reserved, { spec: none }, "held"],
    ["no class over a pod's", podClass, merge(podClass, prioritized("high")), {}],
    ["no new value of a class", prioritized("low"), prioritized("low"), { spec: { priority: 100 } }],
    ["no new template", {}, templates({ workerTemplate: { spec: { hostNetwork: true } } }), {}],
  ])("follows %s", (_, before, after, state, patch, held) => {
    const [workload] = workloadsOf(set(before), classes);
    const { changes } = plan([set(after), merge(workload!, state), ...classes]);
    expect(changes.map((change) => [change.write, change.held && "held"])).toEqual(
      patch ? [[{ type: "patch", uid: workload!.metadata.uid, patch }, held]] : [],
    );
  });

  it("goes on with the pods while a change of queue waits", () => {
    const objects = [set(labelled("queue-name", "b")), merge(workloads(1)[0]!, reserved), leaders(1), newPod(0)];
    expect([unheld(plan(objects)), reasons(plan(objects))]).toEqual([
      [adoption],
      ["ChangeHeld", "TemplateLabelDiffers"],
    ]);
  });

  const queued = (name: string) =>
    merge(labelled("queue-name", name), templates({ workerTemplate: labelled("queue-name", name) }));

  it.each([
    ["another queue", {}, queued("b"), 'queue-name is "b" on the set, but stays "gpus"'],
    ["a first class", {}, prioritized("high"), 'priority-class is "high" on the set, but stays ""'],
    ["a class over a pod's", podClass, merge(podClass, prioritized("high")), 'is "high" on the set, but stays "pods"'],
    ["the loss of a class", prioritized("low"), {}, 'priority-class is "" on the set, but stays "low"'],
  ])("warns of %s only while quota is held, and also once Kueue is to take over", (_, before, after, words) => {
    const [workload] = workloadsOf(set(before), classes);
    const running = [set(after), merge(workload!, reserved), ...classes];
    expect(plan(running).notes).toMatchObject([{ reason: "ChangeHeld", message: expect.stringContaining(words) }]);
    expect(reasons(plan([...running, kueueConfig({ integrations: { frameworks: [framework] } })]))).toContain(
      "ChangeHeld",
    );
    expect(plan([set(after), workload!, ...classes]).notes).toEqual([]);
  });

  it("warns of the Workloads of a set that has lost its queue, and leaves them", () => {
    const unqueued = set({ metadata: { labels: { [`${K}queue-name`]: null } } });
    expect(plan([unqueued, ...workloads(2)])).toMatchObject({ changes: [], notes: [{ reason: "QueueRemoved" }] });
    expect(plan([unqueued])).toEqual({ changes: [], notes: [] });
  });

  it("never leaves a waiting Workload above an admitted one of its set, whichever write lands first", () => {
    const all = [...classes, priorityClass("middle", 5)];
    const name = fc.constantFrom("low", "middle", "high");
    const valueOf = (one: KubeObject) => (one.spec as { priority: number }).priority;
    const outranks = (objects: KubeObject[]) => {
      const own = objects.filter(({ kind }) => kind === "Workload");
      return own.some((one) => !one.status && own.some((other) => other.status && valueOf(other) < valueOf(one)));
    };
    const holders = fc.array(fc.boolean(), { minLength: 1, maxLength: 4 });
    const property = fc.property(
      name,
      name,
      holders,
      fc.nat(1),
      fc.infiniteStream(fc.nat()),
      (from, to, holds, added, picks) => {
        const before = workloadsOf(set(scaled(holds.length), prioritized(from)), all);
        const after = set(scaled(holds.length + added), prioritized(to));
        let objects = [after, ...all, ...before.map((one, at) => (holds[at] ? merge(one, reserved) : one))];
        for (const pick of picks) {
          const free = plan(objects).changes.filter(({ held }) => !held);
          if (free.length === 0) break;
          objects = carryOut(objects, { changes: [free[pick % free.length]!], notes: [] });
          expect(outranks(objects)).toBe(false);
        }
        expect(plan(objects)).toEqual({ changes: [], notes: [] });
      },
    );
    fc.assert(property, { seed: 1, numRuns: 80 });
  });

  it("keeps a first class from a waiting Workload while an admitted one cannot have it, but not from a new group", () => {
    const [admitted, waiting] = workloads(2);
    const got = plan([set(scaled(3), prioritized("high")), merge(admitted!, reserved), waiting!, ...classes]);
    expect([actions(got), unheld(got)]).toEqual([
      [...groups("create", 2), ...groups("update", 1)],
      groups("create", 2),
    ]);
  });

  it("says what to do about a finished Workload, when the edit behind it has been undone", () => {
    const finished = { status: { conditions: [{ type: "Finished", status: "True", reason: "OutOfSync" }] } };
    expect(plan([set(), merge(workloads(1)[0]!, finished)]).notes).toEqual([
      { reason: "WorkloadFinished", message: expect.stringMatching(/is finished \(OutOfSync\);.* delete it/) },
    ]);
  });

  const gpus = (resources: object) =>
    templates({ workerTemplate: { spec: { containers: [{ name: "main", resources }] } } });

  it.each([
    [templates({ size: 3 }), "is for 2 main pods, not 3"],
    [gpus({ limits: { "nvidia.com/gpu": "4" } }), "asks for other resources than the main pods do"],
    [gpus({ requests: { "nvidia.com/gpu": "8000m" } }), undefined],
  ])("reports a set that no longer fits its Workloads: %#", (patch, message) => {
    const notes = message ? [{ reason: "WorkloadOutOfDate", message: expect.stringContaining(message) }] : [];
    expect(plan([set(patch), ...workloads(1)])).toEqual({ changes: [], notes });
  });
});
