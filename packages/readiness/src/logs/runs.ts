import type { Identity, InputOf, View } from "@muster/predicates";
import { ifVisible } from "../core/evidence.js";
import type { LogSource, Verdict } from "../core/verdict.js";
import { Pod } from "../kubernetes/kinds.js";
import { containerStatusFields } from "../kubernetes/container-status.js";
import type { ContainerStatus } from "../kubernetes/container-status.js";

const podRuns = Pod.select({
  spec: { nodeName: String },
  status: {
    reason: String,
    initContainerStatuses: [containerStatusFields],
    containerStatuses: [containerStatusFields],
  },
});

export const runsReads = [podRuns];

/** One run of a container, as `pods/log` is asked for it. */
export interface Run {
  /** The same only for the same run. */
  readonly key: string;
  readonly previous: boolean;
  /** Its log will not grow. */
  readonly ended: boolean;
  /** It ended with an error of its own, and was not killed. */
  readonly failed: boolean;
}

/** A container whose log may explain a root cause. */
export interface Container {
  readonly pod: Identity;
  readonly name: string;
  readonly image: string;
  readonly nodeName: string | undefined;
  /** The run to read, and then the one to try if that cannot be read. */
  readonly runs: readonly Run[];
  readonly terminationMessage: string | undefined;
}

/** The container that the finding names, or for a pod the one at fault. Undefined if none has run. */
export function containerFor(cause: Verdict, view: View): Container | undefined {
  const { ref, logOf } = cause;
  const source: LogSource | undefined =
    logOf ?? (failsWhileRunning(cause) ? { namespace: ref.namespace, pod: ref.name } : undefined);
  const pod = source && ifVisible(() => view.get(podRuns, source.pod, source.namespace));
  // A pod that was evicted or rejected has a reason, and was not stopped by anything in its log.
  if (!pod || (!logOf && pod.status.reason !== undefined)) return undefined;
  const status = chosen(pod, source.container ?? containerInHint(cause)) ?? (logOf && pod.status.containerStatuses[0]);
  if (!status) return undefined;
  const { name = "", image = "", state, lastState } = status;
  // A container that runs again is still in its crash loop for as long as the rules say so.
  const last = state.running && (logOf ? status.ready : cause.state !== "failing") ? undefined : lastState.terminated;
  const runs = runsOf(pod.metadata.uid, status, last);
  const terminationMessage = (state.terminated ?? last)?.message;
  return runs.length > 0 ? { pod, name, image, nodeName: pod.spec.nodeName, runs, terminationMessage } : undefined;
}

/** What keeps a container from being started is not in the log of any earlier run. */
function failsWhileRunning({ ref, state, phase = "starting" }: Verdict): boolean {
  const isPod = ref.kind === Pod.kind && ref.apiVersion === "v1";
  return isPod && phase === "starting" && (state === "failing" || state === "progressing");
}

/** A rule that tells a person which container's log to read has made the choice. */
function containerInHint({ hint }: Verdict): string | undefined {
  const words = hint && "kubectl" in hint ? hint.kubectl : [];
  return words.includes("logs") && words.includes("-c") ? words[words.indexOf("-c") + 1] : undefined;
}

function chosen({ status }: InputOf<typeof podRuns>, name: string | undefined): ContainerStatus | undefined {
  const all = [...status.initContainerStatuses, ...status.containerStatuses];
  if (name !== undefined) return all.find((container) => container.name === name);
  const unready = all.filter(({ ready }) => !ready);
  return (
    unready.find(({ state, lastState }) =>
      state.terminated ? state.terminated.exitCode !== 0 : lastState.terminated,
    ) ?? unready.find(({ state }) => state.running)
  );
}

/** Those of a process that obeys SIGTERM, dies of it, or is killed. */
const stoppedExitCodes = new Set([0, 143, 137]);

type Termination = ContainerStatus["state"]["terminated"];

/**
 * `previous` means the run in `lastState`. While a container waits, the plain request gives that same run; while it is
 * `terminated`, the plain request gives the run that has just ended.
 */
function runsOf(uid: string, { name, state, restartCount }: ContainerStatus, last: Termination): Run[] {
  const run = (previous: boolean, end: Termination): Run => ({
    key: JSON.stringify([uid, name, previous, restartCount, end?.finishedAt]),
    previous,
    ended: end !== undefined,
    failed: end !== undefined && !stoppedExitCodes.has(end.exitCode),
  });
  if (state.terminated) return [run(false, state.terminated), ...(last ? [run(true, last)] : [])];
  if (last) return [run(true, last), run(false, state.running ? undefined : last)];
  return state.running || restartCount > 0 ? [run(false, undefined)] : [];
}
