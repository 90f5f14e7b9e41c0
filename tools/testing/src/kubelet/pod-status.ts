import type { ApiObject } from "../objects.js";

/** `hold` stays in ContainerCreating. `unready` runs but fails its readiness probe, as while a model loads. */
export type Fate = "ready" | "hold" | "unready" | "crash-loop";

interface Container {
  readonly name: string;
  readonly image: string;
  readonly restartPolicy?: string;
}

interface Condition {
  readonly type: string;
  readonly status: string;
  readonly lastTransitionTime?: string;
}

interface ContainerStatus {
  readonly name: string;
  readonly ready: boolean;
  readonly restartCount: number;
  readonly state: { readonly running?: object; readonly terminated?: object; readonly waiting?: object };
  readonly lastState?: object;
}

interface Status {
  readonly startTime?: string;
  readonly conditions?: readonly Condition[];
  readonly initContainerStatuses?: readonly ContainerStatus[];
  readonly containerStatuses?: readonly ContainerStatus[];
}

/** The status that a kubelet would report, as a merge patch. The tests on the real node compare the two. */
export function podStatus(pod: ApiObject, fate: Fate): object {
  const { containers, initContainers = [] } = pod.spec as { containers: Container[]; initContainers?: Container[] };
  const before = pod.status as Status;
  const now = new Date().toISOString();
  const held = fate === "hold";

  function containerStatus({ name, image }: Container, as: Fate | "completed"): ContainerStatus {
    // A container keeps its past, and goes on running when only its readiness changes.
    const old = [...(before.initContainerStatuses ?? []), ...(before.containerStatuses ?? [])].find(
      (status) => status.name === name,
    );
    const { restartCount = 0, lastState = {}, state } = old ?? {};
    const base = { name, image, imageID: "", ready: false, started: false, restartCount, lastState };
    const times = { startedAt: now, finishedAt: now };
    switch (as) {
      case "hold":
        return { ...base, state: { waiting: { reason: initContainers[0] ? "PodInitializing" : "ContainerCreating" } } };
      case "ready":
      case "unready": {
        const running = {
          ready: as === "ready",
          started: true,
          state: { running: state?.running ?? { startedAt: now } },
        };
        return { ...base, ...running, restartCount: restartCount + (restartCount > 0 && !state?.running ? 1 : 0) };
      }
      case "completed": {
        const terminated = state?.terminated ?? { exitCode: 0, reason: "Completed", ...times };
        return { ...base, ready: true, state: { terminated } };
      }
      case "crash-loop": {
        const { name: podName, namespace = "", uid } = pod.metadata;
        const message = `back-off 5m0s restarting failed container=${name} pod=${podName}_${namespace}(${uid})`;
        return {
          ...base,
          restartCount: restartCount + 6,
          state: { waiting: { reason: "CrashLoopBackOff", message } },
          lastState: { terminated: { exitCode: 1, reason: "Error", ...times } },
        };
      }
    }
  }

  function condition(type: string, met: boolean, why: object = {}): Condition {
    const status = met ? "True" : "False";
    const unchanged = before.conditions?.find((old) => old.type === type && old.status === status);
    return { type, status, ...(met ? {} : why), lastTransitionTime: unchanged?.lastTransitionTime ?? now };
  }

  function allReady(type: string, statuses: readonly ContainerStatus[], reason: string, state: string): Condition {
    const names = statuses.filter(({ ready }) => !ready).map(({ name }) => name);
    const message = `containers with ${state} status: [${names.join(" ")}]`;
    return condition(type, names.length === 0, { reason, message });
  }

  const initContainerStatuses = initContainers.map((container) =>
    containerStatus(container, held ? "hold" : container.restartPolicy === "Always" ? "ready" : "completed"),
  );
  // In a crash loop only the first container crashes.
  const containerStatuses = containers.map((container, index) =>
    containerStatus(container, fate === "crash-loop" && index > 0 ? "ready" : fate),
  );
  return {
    phase: held ? "Pending" : "Running",
    startTime: before.startTime ?? now,
    conditions: [
      condition("PodReadyToStartContainers", !held),
      allReady("Initialized", initContainerStatuses, "ContainersNotInitialized", "incomplete"),
      allReady("Ready", containerStatuses, "ContainersNotReady", "unready"),
      allReady("ContainersReady", containerStatuses, "ContainersNotReady", "unready"),
      condition("PodScheduled", true),
    ],
    initContainerStatuses,
    containerStatuses,
  };
}
