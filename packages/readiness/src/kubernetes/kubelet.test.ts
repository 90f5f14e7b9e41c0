// What a real kubelet's statuses and Events mean. e2e/real-node.slow.test.ts has those that it can be made to give.
import type { KubeObject } from "@muster/predicates";
import { createSnapshot } from "@muster/predicates";
import { describe, expect, it } from "vitest";
import { ago, blamed, conditions, judged, merge, node, normal, now, object, pod } from "../../test/build.js";
import { under, unready, unschedulable, warning } from "../../test/build.js";
import { CauseIndex } from "../answers/causes.js";
import { evaluate, topLevelVerdicts } from "../evaluate.js";

const waiting = (reason: string, message?: string) => ({ state: { waiting: { reason, message } } });
const running = (secondsAgo: number) => ({ started: true, state: { running: { startedAt: ago(secondsAgo) } } });
const ended = (exitCode: number, from: number, to: number, more: object = {}) => ({
  terminated: { exitCode, startedAt: ago(from), finishedAt: ago(to), ...more },
});
const looping = (lastState: object) => unready({ restartCount: 4, ...waiting("CrashLoopBackOff"), lastState });
const unreadyFor = (seconds: number, more: object = {}) => ({
  status: { conditions: conditions({ Ready: { status: "False", lastTransitionTime: ago(seconds) }, ...more }) },
});
const saying = (state: string, reason: string, words: string | RegExp = "") => ({
  state,
  reason,
  message: expect.stringMatching(words),
});

const template = { spec: { containers: [{ name: "main", resources: { limits: { "nvidia.com/gpu": 1 } } }] } };
const server = (name: string, kind = "StatefulSet") =>
  object("apps/v1", kind, name, { spec: { replicas: 1, template }, status: { observedGeneration: 1, replicas: 1 } });
const revision = (number: number) => ({
  metadata: { annotations: { "deployment.kubernetes.io/revision": `${number}` } },
});

/** From revision 9 to 10, which would sort the other way as text. */
function rollout(oldPod: object, newPod: object, deployment: object = {}, ...others: KubeObject[]) {
  const counters = { status: { replicas: 2, updatedReplicas: 1 } };
  const top = merge(server("chat", "Deployment"), revision(10), counters, deployment);
  const below = [oldPod, newPod].flatMap((fate, at) => {
    const set = merge(server(`chat-${at + 9}`, "ReplicaSet"), under(top), revision(at + 9));
    return [set, pod(at === 0 ? "old" : "new", fate, under(set))];
  });
  return judged(top, ...below, ...others);
}

describe("a probe", () => {
  const crashed = pod("a", looping(ended(1, 200, 100)));
  const kill = (secondsAgo: number, container = "main") =>
    normal(crashed, "Killing", `Container ${container} failed liveness probe, will be restarted`, secondsAgo);
  const liveness = warning(crashed, "Unhealthy", "Liveness probe failed: 503", 110);
  const readiness = warning(crashed, "Unhealthy", "Readiness probe failed: 500", 101);

  it("that kills a server is named whatever the exit code, and whichever probe failed last", () => {
    expect(judged(crashed, kill(105), liveness, readiness).message).toContain(
      "exit 1; killed by its liveness probe: Liveness probe failed: 503;",
    );
  });

  it("that killed only an earlier run of the loop is said to have done that", () => {
    expect(judged(crashed, kill(900)).message).toContain("an earlier run was killed by its liveness probe");
  });

  it.each<[string, KubeObject[]]>([
    ["merely failed", [liveness, readiness]],
    ["killed another container", [kill(105, "proxy")]],
    ["killed it before it was last ready", [kill(3200)]],
    ["killed an earlier pod of its name", [merge(kill(105), { involvedObject: { uid: "earlier" } })]],
  ])("that %s is not named", (_, events) => {
    expect(judged(crashed, ...events).message).not.toContain("probe");
  });
});

it.each([
  [{ state: ended(1, 9, 5) }, "-c main"],
  [waiting("CrashLoopBackOff"), "-c main --previous"],
  [running(2), "-c main --previous"],
])("the crash of a container in %j is in the log %s", (state, flags) => {
  const crashed = pod("a", unready({ restartCount: 3, lastState: ended(1, 60, 50), ...state }));
  expect(judged(crashed).rootCauses[0]!.hint).toBe(`kubectl -n serving logs pod/a ${flags}`);
});

describe("after a reboot", () => {
  const lost = ended(255, 3000, 600, { reason: "Unknown" });
  const rebooted = pod("a", unready({ restartCount: 5, state: lost }));
  const mount = (secondsAgo: number) => warning(rebooted, "FailedMount", "nfs is down", secondsAgo);

  it("a pod is set up anew, with the same patience as at first", () => {
    expect(judged(rebooted)).toMatchObject(saying("progressing", "ContainerCreating", "restarted"));
    expect(judged(rebooted, mount(3400))).toMatchObject(saying("progressing", "ContainerCreating"));
    expect(judged(rebooted, mount(590))).toMatchObject(saying("progressing", "FailedMount", "nfs is down"));
    expect(judged(rebooted, mount(10))).toMatchObject(saying("failing", "FailedMount", "nfs is down"));
  });

  it("what ran before it does not count as progress", () => {
    const initContainerStatuses = [{ name: "fetch", state: ended(0, 3100, 3050) }];
    const pulled = normal(rebooted, "Pulling", "Pulling image", 3200);
    expect(judged(merge(rebooted, { status: { initContainerStatuses } }), pulled, mount(10)).reason).toBe(
      "FailedMount",
    );
  });

  it("a server that loads again is in no crash loop, unless it crashes", () => {
    expect(judged(pod("a", unready({ restartCount: 6, lastState: lost, ...running(30) }))).state).toBe("progressing");
    const crashed = pod("a", unready({ restartCount: 6, lastState: lost, state: ended(1, 30, 20) }));
    expect(judged(crashed).reason).toBe("CrashLoopBackOff");
  });
});

describe("a pull", () => {
  const creating = pod("a", unready(waiting("ContainerCreating")));
  const mount = warning(creating, "FailedMount", "no volume", 300);

  it("shows that a failed mount was mended, unless the failure is newer", () => {
    const pull = (secondsAgo: number) => normal(creating, "Pulling", 'Pulling image "vllm:1"', secondsAgo);
    expect(judged(creating, mount, pull(200))).toMatchObject(saying("progressing", "ContainerCreating", "pulling"));
    expect(judged(creating, mount, pull(400))).toMatchObject(saying("failing", "FailedMount"));
  });

  it("between two init containers is no wait for the second", () => {
    const initContainerStatuses = [
      { name: "one", state: ended(0, 60, 50) },
      { name: "two", ...waiting("PodInitializing") },
    ];
    const between = pod("a", unready(waiting("PodInitializing")), { status: { initContainerStatuses } });
    expect(judged(between).message).toContain("pulling images for container two");
  });

  it("that backs off takes the registry's answer from the Event about that image", () => {
    const refused = pod("a", unready(waiting("ImagePullBackOff", 'Back-off pulling image "vllm:1"')));
    const events = [
      warning(refused, "Failed", 'Failed to pull image "vllm:1": unexpected status: 401 Unauthorized', 50),
      warning(refused, "Failed", 'Failed to pull image "proxy:2": not found', 20),
      warning(refused, "Failed", "Error: ImagePullBackOff", 10),
    ];
    expect(judged(refused, ...events)).toMatchObject(saying("failing", "ImagePullBackOff", "401 Unauthorized"));
  });

  it("is not what a failed hook is called", () => {
    const hooked = pod("a", unready(waiting("PreCreateHookError", "no CPUs")));
    expect(judged(hooked)).toMatchObject(saying("failing", "PreCreateHookError", "no CPUs"));
  });
});

describe("deadlines", () => {
  const hours = 3600;
  const old = { metadata: { creationTimestamp: ago(9 * hours) } };
  const loading = (seconds: number) => pod("a", old, unready(running(seconds)), unreadyFor(8 * hours));
  const hung = (seconds: number) => pod("a", unready(running(3000)), unreadyFor(seconds));

  it("fail lost readiness after two minutes, and a start after two hours", () => {
    expect(judged(hung(119))).toMatchObject(saying("progressing", "ContainersNotReady", "was ready"));
    expect(judged(hung(120))).toMatchObject(saying("failing", "ReadinessLost", "was ready"));
    expect(judged(loading(2 * hours - 1))).toMatchObject(saying("progressing", "ContainersNotReady"));
    expect(judged(loading(2 * hours))).toMatchObject(saying("failing", "StartDeadlineExceeded", "is not ready"));
  });

  describe.each([
    ["hangs", hung(600)],
    ["never started", loading(3 * hours)],
  ])("in a rollout, where a pod %s", (_, stuck) => {
    const starting = unready(running(30));
    it("leave an old one to the rollout, which may be the cure", () =>
      expect(rollout(stuck, starting).state).toBe("progressing"));
    it("hold for a new one", () => expect(rollout(starting, stuck).state).toBe("failing"));

    it("hold for an old one that nothing replaces", () => {
      const top = merge(server("chat", "Deployment"), revision(10), { spec: { paused: true } });
      const set = merge(server("chat-9", "ReplicaSet"), under(top), revision(9));
      expect(judged(merge(stuck, under(set)), set, top).state).toBe("failing");
    });
  });

  it("can be set", () => {
    const stateOf = (one: KubeObject, deadlines: object) => evaluate([one], now, { kind: "pod", deadlines })[0]!.state;
    expect(stateOf(loading(60), { startMs: 60_000 })).toBe("failing");
    expect(stateOf(hung(600), { lostReadinessMs: 601_000 })).toBe("progressing");
  });

  it("do not count the time in a queue", () => {
    const placed = (seconds: number) =>
      pod(
        "a",
        old,
        unready(waiting("ContainerCreating")),
        unreadyFor(seconds, { PodScheduled: { status: "True", lastTransitionTime: ago(seconds) } }),
      );
    expect([judged(placed(60)).state, judged(placed(3 * hours)).state]).toEqual(["progressing", "failing"]);
    expect(judged(pod("a", old, unschedulable(""), { spec: { schedulingGates: [{ name: "q" }] } })).state).toBe(
      "progressing",
    );
  });

  it.each([
    ["a sidecar waits for a server that was restarted", { ready: false, ...running(300) }],
    ["one container of a Job has finished", { ready: false, state: ended(0, 3000, 400) }],
  ])("see no lost readiness where %s", (_, other) => {
    const containerStatuses = [
      { name: "proxy", ready: false, ...running(3000) },
      { name: "main", ...other },
    ];
    expect(judged(pod("a", unreadyFor(400), { status: { containerStatuses } })).state).toBe("progressing");
  });

  it("put a pod that is only late behind one that waits for capacity", () => {
    const set = server("chat");
    const pods = [merge(loading(3 * hours), under(set)), pod("b", under(set), unschedulable("1 Insufficient cpu."))];
    expect(blamed(judged(set, ...pods))).toEqual(["Pod/b", "Pod/a"]);
  });
});

describe("a pod that replaces failed ones", () => {
  const set = server("chat", "ReplicaSet");
  const born = (secondsAgo: number) => ({ metadata: { creationTimestamp: ago(secondsAgo) } });
  const young = (age: number) => pod("new", under(set), born(age), unready(running(age - 1)), unreadyFor(age));
  const evicted = (
    [from, to]: number[],
    message = `The node was low on resource: memory. Container main was using ${to}Ki`,
  ) =>
    pod(`old-${from}`, under(set), born(from!), unready({ state: ended(137, from!, to!) }), unreadyFor(from!), {
      status: { phase: "Failed", reason: "Evicted", message },
    });
  const after = (age: number, ...lives: number[][]) => judged(set, young(age), ...lives.map((life) => evicted(life)));

  it("fails while they are evicted one after another, and blames them", () => {
    const got = after(60, [360, 60], [660, 360]);
    expect([got.state, blamed(got)]).toEqual(["failing", ["Pod/old-360", "Pod/old-660"]]);
    expect(got.rootCauses).toMatchObject([{ count: 2, message: expect.stringContaining("low on resource: memory") }]);
    expect(after(900, [1000, 900], [1100, 1000], [1200, 1100]).state).toBe("failing");
  });

  it.each<[string, number, number[][]]>([
    ["it happened once", 60, [[360, 60]]],
    [
      "they were evicted together",
      60,
      [
        [900, 60],
        [901, 61],
        [902, 62],
      ],
    ],
    [
      "it has outlasted the last",
      400,
      [
        [700, 400],
        [1000, 700],
      ],
    ],
    [
      "they served for a day each",
      60,
      [
        [86_400, 60],
        [172_800, 86_400],
      ],
    ],
    [
      "others came between",
      60,
      [
        [2100, 2000],
        [2200, 2100],
        [2300, 2200],
      ],
    ],
  ])("is only starting when %s", (_, age, lives) => {
    expect(after(age, ...lives).state).toBe("progressing");
  });

  it("is only starting when the kubelet rejected them, and has admitted this one", () => {
    const rejected = [61, 62, 63].map((at) => evicted([at, at], "Pod was rejected: Allocate failed"));
    expect(judged(set, young(60), ...rejected).state).toBe("progressing");
  });

  it("fails by the Events where a StatefulSet has deleted them", () => {
    const events = [60, 360].map((at) =>
      warning(pod("new", { metadata: { uid: `${at}` } }), "Evicted", "low on disk", at),
    );
    expect(judged(young(55), ...events)).toMatchObject(saying("failing", "PodsKeepFailing", "low on disk"));
    expect(judged(young(55), events[0]!).state).toBe("progressing");
  });
});

describe("many pods", () => {
  const set = server("chat");
  const exits = (message: string) => looping(ended(1, 60, 50, { message }));
  const many = (count: number, name: string, trouble: (at: number) => object, owner = set) =>
    Array.from({ length: count }, (_, at) =>
      pod(`${name}-${at}`, under(owner), trouble(at), { spec: { nodeName: `gpu-${at % 3}` } }),
    );
  const traceback = (at: number, error: string) =>
    `${"ine 9".slice(at % 3)}\n[rank${at}] 12:00:${at} pid=${at}71 ${error}\nRuntimeError: Engine core initialization failed`;

  it("have a cause for each error, on as many nodes as it is", () => {
    const { rootCauses, children } = judged(
      set,
      ...many(5, "a", (at) => exits(traceback(at, "NCCL error: unhandled system error"))),
      ...many(7, "b", (at) => exits(traceback(at, "ValueError: path does not exist"))),
    );
    const lines = [
      { count: 5, message: expect.stringMatching(/NCCL.*\(on gpu-0 and 2 other nodes\)$/) },
      { count: 7, message: expect.stringMatching(/path does not exist.*\(on gpu-0 and 2 other nodes\)$/) },
    ];
    expect(rootCauses).toMatchObject(lines);
    expect(children).toMatchObject(lines);
  });

  it.each([
    ["HTTP Error 401", "HTTP Error 404"],
    ["401 Client Error", "429 Client Error"],
    ["Xid 48", "Xid 79"],
  ])("do not fold %j into %j", (one, other) => {
    const pods = many(2, "a", (at) => exits(at === 0 ? one : other));
    expect(judged(set, ...pods).rootCauses).toHaveLength(2);
  });

  it.each<[number, string, object]>([
    [2, "find no room", unschedulable("1 Insufficient cpu.")],
    [2, "cannot run their command", unready(waiting("RunContainerError", "no such file"))],
    [2, "are evicted", { status: { phase: "Failed", reason: "Evicted", conditions: null } }],
    [1, "miss one Secret", unready(waiting("CreateContainerConfigError", 'secret "hf" not found'))],
  ])("of two models have %i cause(s) when they %s", (count, _, trouble) => {
    const models = ["chat", "embed"].map((name) => merge(server(name), { status: { replicas: 0 } }));
    const objects = models.flatMap((model) => [model, ...many(2, model.metadata.name, () => trouble, model)]);
    const index = new CauseIndex(topLevelVerdicts(createSnapshot(objects, { now })), { cluster: "east" });
    expect(index.faults()).toHaveLength(count);
  });
});

it("a long traceback is one line, with its start and its end", () => {
  const message = `Traceback:\r\n${'\t File "engine.py"\n'.repeat(200)}OSError: no weights\n`;
  expect(judged(pod("a", looping(ended(1, 60, 50, { message })))).message).toContain("exit 1: OSError: no weights;");
  const got = judged(pod("a", unready(waiting("CreateContainerError", message)))).message;
  expect(got).toMatch(/^[^\r\n\t]*Traceback: \| File[^\r\n\t]*…[^\r\n\t]*\| OSError: no weights /);
  expect(got.length).toBeLessThan(1100);
});

describe("a rollout over a crash loop", () => {
  const crashingFor = (seconds: number) => merge(looping(ended(1, 20, 10)), unreadyFor(seconds));
  const loading = merge(unready(running(30)), unreadyFor(60));
  const causeOf = ({ state, blocker }: ReturnType<typeof judged>) => [state, blocker?.ref.name];

  it("waits for the new pod, and warns of the old", () => {
    const verdict = rollout(crashingFor(600), loading);
    expect(causeOf(verdict)).toEqual(["progressing", "new"]);
    expect(verdict.warnings).toEqual(["the revision being replaced, ReplicaSet/chat-9, fails: CrashLoopBackOff"]);
    expect(verdict.serving).toMatchObject({ ready: 0, down: true });
  });

  it("fails if the new pod crashes too", () =>
    expect(rollout(crashingFor(600), crashingFor(60)).state).toBe("failing"));

  it("blames an old pod that broke only after the new one began", () =>
    expect(causeOf(rollout(crashingFor(40), loading))).toEqual(["failing", "old"]));

  it("blames the old pod while the new one waits for GPUs", () => {
    const noRoom = unschedulable("0/3 nodes are available: 3 Insufficient nvidia.com/gpu.");
    expect(causeOf(rollout(crashingFor(600), noRoom))).toEqual(["failing", "old"]);
  });

  it("blames a lost node under the old pod", () => {
    const lost = node("gpu-2", {
      status: { conditions: conditions({ Ready: { status: "Unknown", lastTransitionTime: ago(600) } }) },
    });
    const stranded = merge({ spec: { nodeName: "gpu-2" } }, unreadyFor(600));
    expect(causeOf(rollout(stranded, loading, {}, lost))).toEqual(["failing", "gpu-2"]);
  });

  it.each([
    ["is paused", { spec: { paused: true } }],
    ["has given up", { status: { conditions: conditions({ Progressing: { reason: "ProgressDeadlineExceeded" } }) } }],
  ])("blames the old pod if it %s", (_, deployment) =>
    expect(rollout(crashingFor(600), loading, deployment).blocker?.ref.name).toBe("old"),
  );
});
