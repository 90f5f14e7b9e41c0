import { describe, expect, it } from "vitest";
import { ago, blamed, conditions, crashing, judged, loading, merge, node, object, pod } from "../../test/build.js";
import { under, unready, unschedulable, warning } from "../../test/build.js";

const waiting = (reason: string, message?: string) => ({ state: { waiting: { reason, message } } });
const running = (secondsAgo: number) => ({ state: { running: { startedAt: ago(secondsAgo) } } });
const exited = (exitCode: number, reason = "Error") => ({ state: { terminated: { exitCode, reason } } });
const status = (fields: object) => ({ status: fields });
const unplaced = {
  spec: { nodeName: null },
  status: { phase: "Pending", conditions: null, containerStatuses: null },
};

/** A patch for a pod whose init containers, `init-0` and so on, have these statuses. */
function initializing(...statuses: object[]) {
  const initContainerStatuses = statuses.map((one, at) => ({ name: `init-${at}`, ...one }));
  return merge(unready(waiting("PodInitializing")), status({ phase: "Pending", initContainerStatuses }));
}
const sidecar = { spec: { initContainers: [{ name: "init-0", restartPolicy: "Always" }] } };

it.each<[string, object[], string, string, string]>([
  [
    "being deleted",
    [{ metadata: { deletionTimestamp: ago(5), finalizers: ["a.io/b"] } }],
    "terminating",
    "Terminating",
    "held by a.io/b",
  ],
  ["finished", [unready(exited(0)), status({ phase: "Succeeded" })], "ready", "Succeeded", "finished"],
  [
    "evicted",
    [
      status({
        phase: "Failed",
        reason: "Evicted",
        message: "low on memory",
        conditions: conditions({ DisruptionTarget: { status: "True", reason: "TerminationByKubelet" } }),
      }),
    ],
    "failing",
    "PodFailed",
    "Evicted, TerminationByKubelet: low on memory",
  ],
  [
    "failed in a container",
    [unready(exited(137, "OOMKilled")), status({ phase: "Failed" })],
    "failing",
    "PodFailed",
    "container main failed: OOMKilled, exit 137",
  ],
  [
    "Ready after many restarts, and never to be restarted",
    [crashing, { spec: { restartPolicy: "Never" } }, status({ conditions: conditions({ Ready: "True" }) })],
    "ready",
    "PodReady",
    "ready",
  ],
  [
    "behind its generation",
    [{ metadata: { generation: 2 } }, status({ observedGeneration: 1 })],
    "ready",
    "PodReady",
    "",
  ],
  [
    "gated",
    [unplaced, { spec: { schedulingGates: [{ name: "a.io/b" }] } }],
    "progressing",
    "SchedulingGated",
    "a.io/b",
  ],
  ["unschedulable for 14 s", [unschedulable("2 had no free ports.", 14)], "progressing", "Unschedulable", "ports"],
  ["short of room for 15 s", [unschedulable("2 Insufficient cpu.", 15)], "progressing", "Unschedulable", "cpu"],
  ["unschedulable for 15 s", [unschedulable("2 had no free ports.", 15)], "failing", "Unschedulable", "ports"],
  ["ignored by its scheduler", [unplaced, { spec: { schedulerName: "kai" } }], "progressing", "NotScheduled", "kai"],
  ["being created", [unready(waiting("ContainerCreating"))], "progressing", "ContainerCreating", "(on gpu-1)"],
  [
    "backing off after running out of memory",
    [unready({ ...waiting("CrashLoopBackOff"), lastState: exited(137, "OOMKilled").state })],
    "failing",
    "CrashLoopBackOff",
    "container main: OOMKilled, exit 137",
  ],
  [
    "failed for good",
    [unready(exited(2)), { spec: { restartPolicy: "Never" } }],
    "failing",
    "ContainerFailed",
    "exit 2",
  ],
  [
    "crashing in an init container",
    [initializing(exited(0), waiting("CrashLoopBackOff"))],
    "failing",
    "CrashLoopBackOff",
    "init-1",
  ],
  ["initializing", [initializing(exited(0), running(9))], "progressing", "Initializing", "init-1"],
  [
    "initializing behind a started sidecar",
    [sidecar, initializing({ ...running(9), started: true }, running(5))],
    "progressing",
    "Initializing",
    "init-1",
  ],
  [
    "held back by an unready sidecar",
    [sidecar, initializing({ ...running(9), started: true, ready: false })],
    "progressing",
    "ContainersNotReady",
    "init-0 runs but is not ready",
  ],
  ["loading a model", [loading], "progressing", "ContainersNotReady", "main is starting"],
  [
    "behind a readiness gate",
    [
      { spec: { readinessGates: [{ conditionType: "a.io/routed" }] } },
      status({ conditions: conditions({ Ready: { status: "False", reason: "ReadinessGatesNotReady" } }) }),
    ],
    "progressing",
    "ReadinessGatesNotReady",
    "a.io/routed",
  ],
  ["in phase Unknown", [loading, status({ phase: "Unknown" })], "unknown", "PhaseUnknown", ""],
  ["malformed", [status({ phase: 7 })], "unknown", "Malformed", "status.phase must be a string"],
])("a pod that is %s", (_, patches, state, reason, words) => {
  expect(judged(pod("a", ...patches))).toMatchObject({ state, reason, message: expect.stringContaining(words) });
});

it.each([
  "ErrImagePull",
  "ImagePullBackOff",
  "ErrImageNeverPull",
  "InvalidImageName",
  "ImageInspectError",
  "RegistryUnavailable",
  "SignatureValidationFailed",
  "CreateContainerConfigError",
  "CreateContainerError",
  "RunContainerError",
  "PreStartHookError",
  "PostStartHookError",
])("a pod that waits for %s fails, in the kubelet's words", (reason) => {
  for (const patch of [unready(waiting(reason, "it broke")), initializing(waiting(reason, "it broke"))]) {
    const { state, message } = judged(pod("a", patch));
    expect([state, message]).toEqual(["failing", expect.stringMatching(`${reason}.*it broke`)]);
  }
});

it("leaves the noise out of the scheduler's message", () => {
  const said = "0/2 nodes are available: 2 Insufficient nvidia.com/gpu.";
  expect(judged(pod("a", unschedulable(`${said} preemption: 0/2 nodes are available`))).rootCauses).toMatchObject([
    { message: `Unschedulable: ${said}`, waitsForCapacity: true },
  ]);
});

describe("one reason holds all through", () => {
  function verdicts(containers: object[], wrap: (container: object) => object = unready) {
    return new Set(
      containers.map((one) => judged(pod("a", wrap(one)))).map(({ state, reason }) => `${state} ${reason}`),
    );
  }

  /** The kubelet restarts at once after the first exit, and backs off from the second. */
  function loop(exitCode: number, reason: string, lastedSeconds = 5) {
    const terminated = { exitCode, reason, startedAt: ago(20 + lastedSeconds), finishedAt: ago(20) };
    const lastState = { terminated };
    return [1, 2, 3, 9].flatMap((restartCount) => [
      { restartCount, lastState, state: { terminated } },
      { restartCount, lastState, ...waiting("CrashLoopBackOff") },
      { restartCount: restartCount + 1, lastState, ...running(2) },
    ]);
  }
  const crashLoop = new Set(["failing CrashLoopBackOff"]);

  it("a crash loop", () => {
    expect(verdicts([exited(1), ...loop(1, "Error")])).toEqual(crashLoop);
  });

  it("a crash loop of an init container", () => {
    expect(verdicts(loop(1, "Error"), initializing)).toEqual(crashLoop);
  });

  it("a loop of a server that loads for a quarter of an hour and then runs out of memory", () => {
    expect(verdicts(loop(137, "OOMKilled", 900))).toEqual(crashLoop);
  });

  it("a loop of a server that exits with 0", () => {
    expect(verdicts(loop(0, "Completed"))).toEqual(crashLoop);
  });

  it.each(["RunContainerError", "PostStartHookError"])("a loop that goes through %s", (reason) => {
    const lastState = exited(128, "StartError").state;
    const refused = { restartCount: 2, lastState, ...waiting(reason, "no such file") };
    expect(verdicts([refused, { ...refused, ...waiting("CrashLoopBackOff") }])).toEqual(crashLoop);
    expect(judged(pod("a", unready(refused))).message).toContain(`${reason}: no such file`);
  });

  it("the attempts to pull an image", () => {
    const reasons = ["ErrImagePull", "RegistryUnavailable", "SignatureValidationFailed", "ImagePullBackOff"];
    expect(verdicts(reasons.map((reason) => waiting(reason)))).toEqual(new Set(["failing ImagePullBackOff"]));
  });
});

describe("no crash loop is seen in", () => {
  const ended = (exitCode: number, from: number, to: number) => ({
    terminated: { exitCode, startedAt: ago(from), finishedAt: ago(to) },
  });

  it.each<[string, object]>([
    [
      "a run that has outlasted the crashed one",
      unready({ restartCount: 1, lastState: ended(1, 210, 200), ...running(190) }),
    ],
    [
      "a server that served for a day, crashed and loads again",
      merge(
        unready({ restartCount: 4, lastState: ended(1, 86_400, 100), ...running(90) }),
        status({ conditions: conditions({ Ready: { status: "False", lastTransitionTime: ago(100) } }) }),
      ),
    ],
    [
      "an init container that succeeded in the end",
      initializing({ restartCount: 4, lastState: ended(1, 60, 50), ...exited(0) }, running(5)),
    ],
    [
      "an init container that runs again after a reboot",
      initializing({ restartCount: 4, lastState: ended(0, 60, 50), ...running(5) }),
    ],
    [
      "a Job's container that succeeded in the end",
      merge(unready({ restartCount: 4, lastState: ended(1, 60, 50), ...exited(0) }), {
        spec: { restartPolicy: "OnFailure" },
      }),
    ],
  ])("%s", (_, patch) => {
    expect(judged(pod("a", patch)).state).toBe("progressing");
  });
});

describe("a pod's node", () => {
  it.each(["False", "Unknown"])("is the cause when it is Ready=%s, whatever the pod says", (Ready) => {
    const lost = node("gpu-1", status({ conditions: conditions({ Ready }) }));
    for (const victim of [pod("a"), pod("a", crashing)]) {
      expect(judged(victim, lost).state).toBe("failing");
      expect(blamed(judged(victim, lost))).toEqual(["Node/gpu-1"]);
    }
  });

  it("is ready under pressure or a cordon, with a warning", () => {
    const strained = node(
      "gpu-1",
      { spec: { unschedulable: true } },
      status({
        conditions: conditions({ Ready: "True", DiskPressure: "True", MemoryPressure: "False" }),
      }),
    );
    expect(judged(strained)).toMatchObject({
      ready: true,
      warnings: ["Node/gpu-1 has DiskPressure", "Node/gpu-1 is cordoned"],
    });
    expect(judged(pod("a"), strained).ready).toBe(true);
  });
});

describe("Events", () => {
  const creating = pod("a", unready(waiting("ContainerCreating")));

  it.each(["FailedPrepareDynamicResources", "FailedMount", "FailedAttachVolume", "FailedCreatePodSandBox"])(
    "explain a pod that is being created: %s, which fails it once it persists",
    (reason) => {
      const message = expect.stringContaining("it broke");
      const after = (seconds: number) => judged(creating, warning(creating, reason, "it broke", 3600 - seconds));
      expect(after(119)).toMatchObject({ state: "progressing", reason, message });
      expect(after(120)).toMatchObject({ state: "failing", reason, message });
    },
  );

  it.each([
    ["Unhealthy", loading],
    ["FailedResourceClaimCreation", unplaced],
  ])("are quoted: %s", (reason, patch) => {
    expect(judged(pod("a", patch), warning(pod("a"), reason, "it broke")).message).toContain("it broke");
  });

  it.each([
    { series: { lastObservedTime: ago(1) } },
    { lastTimestamp: ago(1) },
    { lastTimestamp: null, eventTime: ago(1) },
    { lastTimestamp: null, metadata: { creationTimestamp: ago(1) } },
  ])("are newest by %j", (time) => {
    const newest = merge(warning(creating, "FailedMount", "newest", 50), time);
    expect(judged(creating, newest, warning(creating, "FailedMount", "older", 20)).message).toContain("newest");
  });

  it("do not count against a ready pod, nor against a later pod of the same name", () => {
    const event = warning(creating, "FailedMount", "it broke");
    expect(judged(pod("a"), event).ready).toBe(true);
    expect(judged(merge(creating, { metadata: { uid: "later" } }), event).reason).toBe("ContainerCreating");
  });
});

describe("volume claims", () => {
  const claim = (phase: string, ...patches: object[]) =>
    object("v1", "PersistentVolumeClaim", "models", status({ phase }), ...patches);
  const mounting = (message: string) =>
    pod("a", unschedulable(message), { spec: { volumes: [{ persistentVolumeClaim: { claimName: "models" } }] } });

  it.each([
    ["Bound", "ready"],
    ["Pending", "progressing"],
    ["Lost", "failing"],
  ])("in phase %s are %s", (phase, state) => {
    expect(judged(claim(phase)).state).toBe(state);
  });

  it("fail when provisioning does", () => {
    const event = warning(claim("Pending"), "ProvisioningFailed", "no such class");
    expect(judged(claim("Pending"), event)).toMatchObject({ state: "failing", reason: "ProvisioningFailed" });
  });

  it("are blamed only when the pod waits for them, and not they for the pod", () => {
    const placed = { metadata: { annotations: { "volume.kubernetes.io/selected-node": "gpu-1" } } };
    const theClaim = ["PersistentVolumeClaim/models"];
    expect(blamed(judged(mounting("pod has unbound immediate PersistentVolumeClaims."), claim("Pending")))).toEqual(
      theClaim,
    );
    expect(blamed(judged(mounting('persistentvolumeclaim "models" not found.')))).toEqual(theClaim);
    expect(blamed(judged(mounting("timed out"), claim("Pending", placed)))).toEqual(theClaim);
    expect(blamed(judged(mounting("2 Insufficient cpu."), claim("Pending")))).toEqual(["Pod/a"]);
  });

  it("of ephemeral volumes are blamed on the pod that controls them, and not on a successor of its name", () => {
    const waiting = pod("a", unschedulable("pod has unbound immediate PersistentVolumeClaims."));
    const scratch = (owner: typeof waiting) => claim("Pending", { metadata: { name: "a-scratch" } }, under(owner));
    expect(blamed(judged(waiting, scratch(waiting)))).toEqual(["PersistentVolumeClaim/a-scratch"]);
    expect(blamed(judged(waiting, scratch(pod("a", { metadata: { uid: "earlier" } }))))).toEqual(["Pod/a"]);
  });
});
