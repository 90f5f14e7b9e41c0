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

/** The status that a kubelet would report, as a merge patch. */
export function podStatus(pod: ApiObject, fate: Fate): object {
  const { containers, initContainers = [] } = pod.spec as { containers: Container[]; initContainers?: Container[] };
  const { conditions = [], startTime } = pod.status as { conditions?: Condition[]; startTime?: string };
  const now = new Date().toISOString();

  function condition(type: string, met: boolean, reason?: string): Condition & { reason?: string | undefined } {
    const status = met ? "True" : "False";
    const unchanged = conditions.find((old) => old.type === type && old.status === status);
    return { type, status, reason: met ? undefined : reason, lastTransitionTime: unchanged?.lastTransitionTime ?? now };
  }

  function containerStatus({ name, image }: Container, as: Fate | "completed"): object {
    const base = { name, image, imageID: "", ready: false, started: false, restartCount: 0 };
    const times = { startedAt: now, finishedAt: now };
    switch (as) {
      case "hold":
        return { ...base, state: { waiting: { reason: initContainers[0] ? "PodInitializing" : "ContainerCreating" } } };
      case "ready":
      case "unready":
        return { ...base, ready: as === "ready", started: true, state: { running: { startedAt: now } } };
      case "completed":
        return { ...base, ready: true, state: { terminated: { exitCode: 0, reason: "Completed", ...times } } };
      case "crash-loop": {
        const message = `back-off 5m0s restarting failed container=${name} pod=${pod.metadata.name}`;
        return {
          ...base,
          restartCount: 6,
          state: { waiting: { reason: "CrashLoopBackOff", message } },
          lastState: { terminated: { exitCode: 1, reason: "Error", ...times } },
        };
      }
    }
  }

  const held = fate === "hold";
  return {
    phase: held ? "Pending" : "Running",
    startTime: startTime ?? now,
    conditions: [
      condition("PodScheduled", true),
      condition("PodReadyToStartContainers", !held),
      condition("Initialized", !held || initContainers.length === 0, "ContainersNotInitialized"),
      condition("ContainersReady", fate === "ready", "ContainersNotReady"),
      condition("Ready", fate === "ready", "ContainersNotReady"),
    ],
    initContainerStatuses: initContainers.map((container) =>
      containerStatus(container, held ? "hold" : container.restartPolicy === "Always" ? "ready" : "completed"),
    ),
    // In a crash loop only the first container crashes.
    containerStatuses: containers.map((container, index) =>
      containerStatus(container, fate === "crash-loop" && index > 0 ? "ready" : fate),
    ),
  };
}
