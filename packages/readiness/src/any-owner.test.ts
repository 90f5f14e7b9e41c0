import { rule } from "@muster/predicates";
import type { KubeObject } from "@muster/predicates";
import { describe, expect, it } from "vitest";
import {
  ago,
  blamed,
  conditions,
  crashing,
  judged,
  label,
  merge,
  now,
  object,
  pod,
  under,
  warning,
} from "../test/build.js";
import { leaderWorkerSet } from "../test/lws.js";
import { catalog } from "./catalog.js";
import { builtInSystems, evaluate } from "./index.js";
import { Pod } from "./kinds.js";
import { bareGpuPods } from "./kubernetes/bare-pods.js";
import { snapshotOf } from "./snapshot.js";

const gpus = { spec: { containers: [{ resources: { limits: { "nvidia.com/gpu": 1 } } }] } };
const having = (byType: Parameters<typeof conditions>[0]) => ({ status: { conditions: conditions(byType) } });
const custom = (kind: string, ...patches: object[]) => object("example.com/v1", kind, "chat", ...patches);
const job = (name: string, ...patches: object[]) =>
  object("batch/v1", "Job", name, { spec: { template: gpus }, status: { active: 1, ready: 1 } }, ...patches);
const rows = (...objects: KubeObject[]) => evaluate(objects, now);
const listed = (...objects: KubeObject[]) => rows(...objects).map(({ ref }) => label(ref));

describe("the topmost owner of GPU pods", () => {
  const top = custom("Storm", having({ Ready: "True" }));
  const roles = custom("RoleSet", under(top));
  const group = custom("PodSet", under(roles));

  it("is the one row, through any number of unknown kinds", () => {
    const [row, ...others] = rows(
      top,
      roles,
      group,
      pod("a", under(group), gpus),
      pod("b", under(group), gpus, crashing),
    );
    expect(others).toEqual([]);
    expect(row).toMatchObject({
      ref: { kind: "Storm" },
      state: "failing",
      drift: true,
      serving: { ready: 1, desired: 2 },
    });
    expect(blamed(row!)).toEqual(["Pod/b"]);
  });

  it("is not down while one of several children of a kind serves", () => {
    const other = merge(roles, { metadata: { name: "other", uid: "other" } });
    const servingWith = (patch: object) =>
      judged(top, roles, other, pod("a", under(roles), gpus), pod("b", under(other), patch, crashing)).serving;
    expect(servingWith(gpus)).toEqual({ ready: 1, desired: 2, down: false });
    expect(servingWith({})).toEqual({ ready: 1, desired: 1, down: true });
  });

  it("is no row without GPUs, and can still be explained", () => {
    const objects = [roles, group, pod("a", under(group), crashing)];
    expect(listed(top, ...objects)).toEqual([]);
    expect(blamed(judged(top, ...objects))).toEqual(["Pod/a"]);
  });

  it("is judged by its pods where it was not read, and says so", () => {
    expect(rows(pod("a", under(group), gpus))).toMatchObject([
      {
        ref: { kind: "PodSet", name: "chat" },
        ready: true,
        warnings: [expect.stringContaining("podsets.example.com")],
      },
    ]);
  });

  it("takes the place of a known kind's row only if it can be read", () => {
    const [set, ...below] = leaderWorkerSet(1, 2);
    const owned = merge(set, under(top), { spec: { leaderWorkerTemplate: { workerTemplate: gpus } } });
    expect(listed(top, owned, ...below)).toEqual(["Storm/chat"]);
    expect(listed(owned, ...below)).toEqual(["LeaderWorkerSet/llm", "Storm/chat"]);
  });

  it("is listed where its system is off, although another still reads its kind", () => {
    const set = object("grove.io/v1alpha1", "PodCliqueSet", "chat");
    const clique = object("grove.io/v1alpha1", "PodClique", "chat-0", under(set));
    const systems = builtInSystems.filter(({ name }) => name !== "grove");
    const objects = [set, clique, pod("a", under(clique), gpus, crashing)];
    expect(evaluate(objects, now, { systems })).toMatchObject([{ ref: { kind: "PodCliqueSet" }, state: "failing" }]);
  });

  it.each([
    ["a pod", pod("launcher")],
    ["a Job", job("launcher", { spec: { template: null } })],
  ])("is a row although %s without GPUs made it", (_, launcher) => {
    const [row, ...others] = rows(launcher, merge(top, under(launcher)), pod("a", under(top), gpus, crashing));
    expect([label(row!.ref), blamed(row!), others]).toEqual(["Storm/chat", ["Pod/a"], []]);
  });

  it("is never a Secret, which Muster does not read", () => {
    expect(listed(job("a", under(object("v1", "Secret", "release"))))).toEqual(["Job/a"]);
  });

  it("is unknown, and hangs nothing, where unknown kinds control each other", () => {
    expect(judged(merge(top, under(roles)), roles, pod("a", under(roles), gpus)).reason).toBe("OwnershipCycle");
  });
});

describe("batch work", () => {
  const set = custom("JobSet");
  const running = job("workers", under(set));

  it("is ready while its pods are, and fails with them", () => {
    expect(rows(set, running, pod("a", under(running)))).toMatchObject([
      { ready: true, serving: { ready: 1, desired: 1 } },
    ]);
    const [row] = rows(set, running, pod("a", under(running), crashing));
    expect([row!.state, blamed(row!)]).toEqual(["failing", ["Pod/a"]]);
  });

  it("needs a launcher without GPUs, which a service's migration is not", () => {
    const launcher = job("launcher", under(set), { spec: { template: null } });
    const broken = [launcher, pod("b", under(launcher), crashing)];
    expect(blamed(judged(set, running, pod("a", under(running)), ...broken))).toEqual(["Pod/b"]);
    expect(judged(set, pod("a", under(set), gpus), ...broken).ready).toBe(true);
  });

  it("forgets a failed Job once a later one has succeeded", () => {
    const cron = object("batch/v1", "CronJob", "nightly");
    const ended = (type: string, secondsAgo: number) =>
      job(type, under(cron), having({ [type]: { status: "True", lastTransitionTime: ago(secondsAgo) } }));
    expect(judged(cron, ended("Failed", 900), ended("Complete", 60))).toMatchObject({ ready: true, warnings: [] });
    expect(judged(cron, ended("Failed", 60), ended("Complete", 900)).state).toBe("failing");
  });

  it.each(["Complete", "Failed"])("is not listed once it is %s", (type) => {
    expect(listed(job("alone"))).toEqual(["Job/alone"]);
    expect(listed(set, merge(running, having({ [type]: "True" })), job("alone", having({ [type]: "True" })))).toEqual(
      [],
    );
    expect(
      listed(set, pod("a", under(set), gpus, { status: { phase: type === "Failed" ? type : "Succeeded" } })),
    ).toEqual([]);
  });

  it("leads to the Workload that holds it back", () => {
    const workload = object("kueue.x-k8s.io/v1beta2", "Workload", "queued", under(set));
    const got = judged(
      merge(set, having({ Suspended: "True" })),
      merge(running, { spec: { suspend: true } }),
      workload,
    );
    expect([got.reason, got.children.map(({ ref }) => label(ref))]).toEqual(["Queued", ["Workload/queued"]]);
  });
});

describe("an Argo Rollout", () => {
  const rollout = object("argoproj.io/v1alpha1", "Rollout", "chat", having({ Available: "True" }), {
    status: { observedGeneration: "1" },
  });
  function revision(name: string, patch = {}) {
    const status = { observedGeneration: 1, replicas: 1, availableReplicas: 1 };
    const set = object("apps/v1", "ReplicaSet", name, under(rollout), { status });
    return [set, pod(`${name}-a`, under(set), gpus, patch)];
  }

  it("has its generation as text", () => {
    expect(judged(rollout, ...revision("stable")).ready).toBe(true);
    expect(judged(merge(rollout, { metadata: { generation: 2 } })).reason).toBe("SpecNotProcessed");
  });

  it("fails with its canary, and is not down for it", () => {
    const got = judged(rollout, ...revision("stable"), ...revision("canary", crashing));
    expect([blamed(got), got.serving]).toEqual([["Pod/canary-a"], { ready: 1, desired: 2, down: false }]);
  });

  it("warns that it was aborted", () => {
    const aborted = having({ Available: "True", Progressing: { status: "False", reason: "RolloutAborted" } });
    const got = judged(merge(rollout, aborted, { status: { phase: "Degraded" } }), ...revision("stable"));
    expect(got.warnings).toEqual(["phase Degraded", "Progressing=False: RolloutAborted"]);
  });
});

const bareCount = rule(Pod.select({}), (_, view) => bareGpuPods(catalog.withVerdicts(view)));
const bareAmong = (...pods: KubeObject[]) => snapshotOf(pods, catalog, now, true).evaluate(bareCount, pods[0]!).result;

it("counts a GPU pod as bare if what controls it can be no row", () => {
  const driver = pod("driver");
  const owners = [driver, object("v1", "ConfigMap", "release"), custom("Storm")];
  const pods = owners.map((owner) => pod(`of-${owner.kind}`, gpus, under(owner)));
  expect(bareAmong(driver, ...pods)).toEqual({ ready: 2, total: 2 });
});

describe("GPU pods that a pod controls", () => {
  const app = custom("SparkApplication");
  const driver = pod("driver", under(app));
  const executor = (name: string, ...patches: object[]) => pod(name, under(driver), gpus, ...patches);

  it("make a row of that pod's owner, and are counted there alone", () => {
    const pods = [driver, executor("a"), executor("b")];
    expect(rows(app, ...pods)).toMatchObject([
      { ref: { kind: "SparkApplication" }, ready: true, serving: { ready: 2, desired: 2 } },
    ]);
    expect(bareAmong(...pods)).toEqual({ ready: 0, total: 0 });
  });

  it.each([
    ["says nothing", app],
    ["says it is ready", merge(app, having({ Ready: "True" }))],
  ])("are blamed by an owner that %s", (_, owner) => {
    const got = judged(owner, driver, executor("a"), executor("b", crashing));
    expect([got.state, blamed(got), got.serving]).toEqual([
      "failing",
      ["Pod/b"],
      { ready: 1, desired: 2, down: false },
    ]);
  });

  it("are replicas of one another, whichever pod controls them", () => {
    const other = pod("other", under(app));
    const got = judged(app, driver, other, executor("a"), pod("b", under(other), gpus, crashing));
    expect(got.serving).toEqual({ ready: 1, desired: 2, down: false });
  });

  it("are not bare below a known kind that was not read", () => {
    const head = merge(driver, under(object("ray.io/v1", "RayCluster", "r")));
    expect([listed(head, executor("a")), bareAmong(head, executor("a")).total]).toEqual([["RayCluster/r"], 0]);
  });

  it("are bare once the owner is gone", () => {
    const another = merge(app, { metadata: { name: "another", uid: "another" } });
    expect(bareAmong(driver, executor("a"), another).total).toBe(1);
  });

  it("are counted although they or their controller are malformed elsewhere", () => {
    const odd = { metadata: { finalizers: "x" } };
    expect(bareAmong(pod("alone", gpus), pod("driver", odd), executor("a", odd)).total).toBe(2);
  });

  it("make no row once they have ended", () => {
    expect(listed(app, driver, executor("a", { status: { phase: "Succeeded" } }))).toEqual([]);
  });

  it("stay bare below a Job, which goes by its template, and below an earlier pod of that name", () => {
    expect(bareAmong(merge(driver, under(job("submit"))), executor("a"))).toEqual({ ready: 1, total: 1 });
    expect(bareAmong(merge(driver, { metadata: { uid: "later" } }), executor("a"))).toEqual({ ready: 1, total: 1 });
  });
});

describe("a kind without Ready or Available", () => {
  it("shows its phase, its False conditions and its Warning Events", () => {
    const adapter = custom(
      "Adapter",
      { status: { phase: "Bound" } },
      having({ Loaded: { status: "False", reason: "Busy" }, Degraded: "False" }),
    );
    const { state, message } = judged(adapter, warning(adapter, "Refused", "the engine said no"));
    expect(state).toBe("unknown");
    expect(message).toMatch(/phase Bound; Loaded=False: Busy; Event Refused: the engine said no$/);
  });

  it("fails in phase Failed, whatever its pods do", () => {
    const failed = custom("Run", { status: { phase: "Failed" } });
    expect(judged(failed, pod("a", under(failed))).state).toBe("failing");
  });

  it("is not malformed for a phase that is no text", () => {
    expect(judged(custom("Run", { status: { phase: { step: 1 } } }, having({ Ready: "True" }))).ready).toBe(true);
  });
});

it("warns of a condition that reports an error beside Ready=True", () => {
  const bucket = custom(
    "Bucket",
    having({ Ready: "True", Synced: { status: "False", reason: "ReconcileError" }, Paused: "False" }),
  );
  expect(judged(bucket)).toMatchObject({ ready: true, warnings: ["Synced=False: ReconcileError"] });
});
