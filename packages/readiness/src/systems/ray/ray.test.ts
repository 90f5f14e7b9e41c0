import { describe, expect, it } from "vitest";
import {
  ago,
  blamed,
  conditions,
  crashing,
  judged,
  label,
  loading,
  merge,
  node,
  now,
  object,
  pod,
  under,
  unschedulable,
  warning,
} from "../../../test/build.js";
import { group, head, layout, proxyless, rayCluster, rayService, running } from "../../../test/ray.js";
import { template, withPods, worker } from "../../../test/ray.js";
import { basicsOf, builtInSystems, defineSystem, evaluate, judge, ready } from "../../index.js";
import { RayCluster, RayService } from "./kinds.js";
import { clusterManifests, serviceManifests } from "./manifests.js";

const service = rayService();
const active = rayCluster("chat-a", under(service));
const pending = rayCluster("chat-b", under(service), { status: null });
const groups = (...patches: object[]) => ({ spec: { workerGroupSpecs: patches.map(group) } });
const apps = (applicationStatuses: object | null) => ({ status: { activeServiceStatus: { applicationStatuses } } });
const inReplica = (name: string) => ({ metadata: { labels: { "ray.io/worker-group-replica-name": name } } });

describe("a worker without a Serve proxy", () => {
  const objects = withPods(merge(active, { status: { state: null } }), {}, proxyless);

  it("is no needed pod, however long it stays unready", () => {
    expect(judged(service, ...objects)).toMatchObject({
      ready: true,
      drift: false,
      serving: { ready: 1, desired: 2, down: false },
      warnings: ["1 worker without a Serve proxy: chat-a-1"],
    });
    expect(judged(objects[0]!, service, ...objects.slice(1))).toMatchObject({ ready: true, drift: false });
  });

  it("leaves a service that Serve has scaled to zero idle, and not down", () => {
    const got = judged(service, ...withPods(active, proxyless, proxyless));
    expect(got).toMatchObject({ ready: true, serving: { ready: 0, desired: 2, down: false } });
  });

  it("is not needed either where Ray's kinds cannot be read", () => {
    expect(evaluate(objects.slice(1), now)).toMatchObject([{ ref: { kind: "RayCluster" }, ready: true }]);
  });

  it.each([RayService, RayCluster])("is not held against a user's rule for a $kind", (kind) => {
    const own = judge(basicsOf(kind).common, () => ready("Mine", "says so"), { topLevel: true, replaces: true });
    const systems = [...builtInSystems, defineSystem({ name: "custom", judges: [own] })];
    const stateWith = (patch: object) =>
      evaluate([service, ...withPods(active, {}, patch)], now, { systems })[0]!.state;
    expect([stateWith(proxyless), stateWith(crashing)]).toEqual(["ready", "failing"]);
  });

  const sidecarDown = [
    { name: "main", ready: true, started: true, state: { running: {} } },
    { name: "mesh", ready: false, started: true, state: { running: {} } },
  ];
  it.each([
    ["has not started", loading, "Pod/chat-a-1"],
    ["has an unready sidecar", merge(proxyless, { status: { containerStatuses: sidecarDown } }), "Pod/chat-a-1"],
    ["is on a lost node", merge(proxyless, { spec: { nodeName: "lost" } }), "Node/lost"],
  ])("is not one that %s", (_, patch, cause) => {
    const lost = node("lost", { status: { conditions: conditions({ Ready: "Unknown" }) } });
    expect(blamed(judged(service, lost, ...withPods(active, {}, patch)))).toEqual([cause]);
  });

  it("does not exist in a cluster without a service", () => {
    const [cluster, ...pods] = withPods(rayCluster("solo"), {}, proxyless);
    expect(blamed(judged(cluster!, ...pods))).toEqual(["Pod/solo-1"]);
  });
});

describe("a RayCluster", () => {
  it.each([
    [{ replicas: 0, minReplicas: 3 }, 3],
    [{ replicas: 9, maxReplicas: 4 }, 4],
    [{ replicas: 5, suspend: true }, 0],
  ])("with a group of %j wants %i", (patch, desired) => {
    const cluster = rayCluster("solo", groups(patch));
    expect(judged(cluster, head(cluster))).toMatchObject({ ready: desired === 0, serving: { ready: 0, desired } });
  });

  it("counts a head with GPUs, no group without, and is not down for one group", () => {
    const cluster = rayCluster("solo", groups({}, { groupName: "big" }, { groupName: "cpu", template: template() }), {
      spec: { headGroupSpec: { template: template(1) } },
    });
    const got = judged(cluster, ...withPods(cluster, {}, {}).slice(1));
    expect(got).toMatchObject({ reason: "PodsMissing", serving: { ready: 3, desired: 5, down: false } });
  });

  it("counts a multi-host replica if one host is Ready and the others are proxyless", () => {
    const cluster = merge(active, groups({ numOfHosts: 2 }));
    const hosts = [inReplica("x"), merge(inReplica("x"), proxyless), inReplica("y"), merge(inReplica("y"), crashing)];
    const got = judged(service, ...withPods(cluster, ...hosts));
    expect([got.serving, blamed(got)]).toEqual([{ ready: 1, desired: 2, down: false }, ["Pod/chat-a-3"]]);
    expect(judged(service, ...withPods(cluster, {}, proxyless, {}, proxyless)).serving?.ready).toBe(2);
  });

  it("is ready beside a pod that it no longer wants", () => {
    expect(judged(service, ...withPods(active, {}, {}, unschedulable("no room"))).ready).toBe(true);
  });

  it("blames its head and not its workers, and is down unless they can do without one", () => {
    const pods = [head(active, crashing), worker(active, 0), worker(active, 1, crashing)];
    const got = judged(service, active, ...pods);
    expect([blamed(got), got.serving?.down, got.drift]).toEqual([["Pod/chat-a-head"], true, true]);
    const tolerant = merge(active, { spec: { gcsFaultToleranceOptions: { redisAddress: "redis:6379" } } });
    expect(judged(service, tolerant, ...pods).serving?.down).toBe(false);
  });

  it("fails if it lacks pods and KubeRay calls it invalid", () => {
    const cluster = rayCluster("solo");
    const got = judged(cluster, pod("other"), warning(cluster, "InvalidRayClusterSpec", "no containers"));
    expect([got.state, got.message]).toEqual(["failing", "no containers"]);
  });

  it("is unknown, with no count, in a dump without pods", () => {
    const { reason, serving } = judged(rayCluster("solo"));
    expect([reason, serving]).toEqual(["NotInDump", undefined]);
  });
});

describe("a RayService", () => {
  const healthy = withPods(active, {}, {});

  it("is the one row, and ignores a cluster that awaits deletion", () => {
    const retired = withPods(rayCluster("chat-old", under(service)), crashing);
    expect(evaluate([service, ...healthy, ...retired], now)).toMatchObject([{ ref: { name: "chat" }, ready: true }]);
  });

  it("fails with a deployment, and quotes the end of its traceback", () => {
    const message = `Traceback:\n${"  File serve.py\n".repeat(200)}ValueError: no such model`;
    const failed = apps({ chat: { serveDeploymentStatuses: { Model: { status: "UNHEALTHY", message } } } });
    expect(judged(merge(service, failed), ...healthy)).toMatchObject({
      state: "failing",
      drift: true,
      message: expect.stringMatching(/deployment Model is UNHEALTHY: Traceback.*no such model$/),
    });
  });

  it.each([
    ["ApplicationsRunning", apps({ chat: { serveDeploymentStatuses: { Model: { status: "UPSCALING" } } } })],
    ["ApplicationsRunning", { status: { conditions: null, serviceStatus: "Running" } }],
    ["ApplicationNotRunning", apps({ chat: { status: "DEPLOYING" } })],
    ["NoApplications", apps(null)],
    ["SpecNotProcessed", { metadata: { generation: 2 } }],
    ["NoCluster", { status: { activeServiceStatus: { rayClusterName: "gone" } } }],
    [
      "ValidationFailed",
      { status: { conditions: [{ type: "Ready", reason: "ValidationFailed", observedGeneration: 1 }] } },
    ],
  ])("has the reason %s", (reason, patch) => {
    const got = judged(merge(service, patch), ...healthy);
    expect(got.reason).toBe(reason);
    if (got.ready) expect(got.drift).toBe(false);
  });

  it("goes by its status in a dump that holds nothing else, and says so", () => {
    expect(judged(service)).toMatchObject({ ready: true, warnings: [expect.stringContaining("no RayCluster")] });
  });

  describe("in an upgrade", () => {
    const upgrading = merge(service, {
      status: {
        conditions: conditions({ Ready: "True", UpgradeInProgress: "True" }),
        pendingServiceStatus: { rayClusterName: "chat-b", applicationStatuses: running },
      },
    });
    const broken = withPods(pending, {}, crashing);

    it("is held to the new cluster, and counts the old", () => {
      const got = judged(upgrading, ...healthy, ...broken);
      expect([blamed(got), got.drift]).toEqual([["Pod/chat-b-1"], false]);
      expect(got.serving).toEqual({ ready: 2, desired: 2, down: false });
      expect(judged(upgrading, ...healthy, ...withPods(pending, {}, {})).reason).toBe("SwitchingTraffic");
    });

    it("counts both if it is incremental", () => {
      const incremental = merge(upgrading, { spec: { upgradeStrategy: { type: "NewClusterWithIncrementalUpgrade" } } });
      expect(judged(incremental, ...healthy, ...broken).serving).toMatchObject({ ready: 3, desired: 4 });
    });

    it("is held to the old cluster while it rolls back", () => {
      const back = merge(upgrading, { status: { conditions: conditions({ RollbackInProgress: "True" }) } });
      expect(judged(back, ...healthy, ...broken)).toMatchObject({ state: "progressing", reason: "RollingBack" });
    });
  });
});

describe("under Kueue", () => {
  const held = merge(active, { spec: { suspend: true }, status: { state: "suspended" } });
  const waiting = merge(service, { spec: { rayClusterConfig: { suspend: true } }, status: { conditions: null } });
  const workload = (...patches: object[]) => object("kueue.x-k8s.io/v1beta2", "Workload", "w", ...patches);
  const admitted = (secondsAgo: number) => {
    const since = { status: "True", lastTransitionTime: ago(secondsAgo) };
    return workload(under(service), { status: { conditions: conditions({ Admitted: since, QuotaReserved: since }) } });
  };
  const childrenOf = (...objects: Parameters<typeof judged>) =>
    judged(...objects).children.map(({ ref }) => label(ref));

  it("a service, its cluster and a cluster of its own lead to their Workload", () => {
    expect(childrenOf(waiting, held, workload(under(service)))).toEqual(["Workload/w"]);
    expect(childrenOf(held, waiting, workload(under(service)))).toEqual(["Workload/w"]);
    const solo = rayCluster("solo", { spec: { suspend: true } });
    expect(childrenOf(solo, workload(under(solo)))).toEqual(["Workload/w"]);
  });

  it("what is suspended on purpose neither waits nor drifts", () => {
    const idle = { state: "suspended", drift: false, serving: { ready: 0, desired: 2, down: false } };
    expect(judged(waiting, held)).toMatchObject(idle);
    const stopped = merge(waiting, { spec: { suspend: true }, status: { activeServiceStatus: null } });
    expect(judged(stopped, workload(under(service)))).toMatchObject(idle);
  });

  it("a cluster that stays suspended after admission fails after two minutes", () => {
    expect(judged(service, held, admitted(30)).state).toBe("progressing");
    const got = judged(service, held, admitted(130));
    expect([got.state, got.blocker?.reason]).toEqual(["failing", "StillSuspended"]);
  });
});

describe("manifests", () => {
  const find = () => Promise.resolve({ state: "absent" } as const);
  const componentsOf = async (...patches: object[]) =>
    (await serviceManifests.demand(rayService(...patches), find)).components;

  it("give the head and each group", async () => {
    const cluster = rayCluster("solo", groups({ replicas: 0, minReplicas: 3, numOfHosts: 2 }));
    expect((await clusterManifests.demand(cluster, find)).components).toEqual([
      { name: "head", replicas: 1, podSets: [{ role: "", count: 1, template: layout.headGroupSpec.template }] },
      { name: "gpu", replicas: 3, podSets: [{ role: "", count: 2, template: template(1) }] },
    ]);
  });

  it("need room for a second cluster in an upgrade, or for a share of one", async () => {
    const incremental = { type: "NewClusterWithIncrementalUpgrade", clusterUpgradeOptions: { maxSurgePercent: 20 } };
    const roomWith = async (upgradeStrategy: object) => (await componentsOf({ spec: { upgradeStrategy } }))[1]!.rollout;
    expect(await roomWith({})).toEqual({ maxSurge: 2, maxUnavailable: 0 });
    expect(await roomWith(incremental)).toEqual({ maxSurge: 1, maxUnavailable: 0 });
    expect(await roomWith({ type: "None" })).toBeUndefined();
  });

  it("need nothing while suspended, unless for Kueue", async () => {
    const held = { spec: { rayClusterConfig: { suspend: true } } };
    expect(await componentsOf({ spec: { suspend: true } })).toEqual([]);
    expect(await componentsOf(held)).toEqual([]);
    expect(await componentsOf(held, { metadata: { labels: { "kueue.x-k8s.io/queue-name": "q" } } })).toHaveLength(2);
  });
});
