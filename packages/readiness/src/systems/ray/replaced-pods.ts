// Under `restartPolicy: Never`, which autoscaler v2 sets, KubeRay deletes a pod that crashes and makes another.
// Such a loop leaves no restart count, and its pods are always young.
import type { Identity, View } from "@muster/predicates";
import { compareTimes, failing, failuresInARow, joined, normalEvents, quoted } from "../../authoring.js";
import type { Finding, NormalEvents, Occurrence } from "../../authoring.js";
import { RayCluster } from "./kinds.js";

export const crashEvents: NormalEvents = {
  about: RayCluster,
  reasons: ["DeletedHeadPod", "DeletedWorkerPod"],
  counted: true,
};

interface Crash {
  readonly role: string;
  /** What the names of its group's pods start with. */
  readonly group: string;
  readonly deletedAt: string | undefined;
  /** Of a multi-host replica's pod, KubeRay may say only that it has failed. */
  readonly run: { readonly startedAt: string; readonly end: string } | undefined;
}

/** After this long, an exit is not part of a loop, as with a container's back-off. */
const longRunMs = 600_000;
/** The hosts of one replica are deleted within this time. */
const togetherMs = 3000;

function crashIn({ fullMessage, at: deletedAt }: Occurrence): Crash[] {
  const [, role, group = ""] = /^Deleted (head|worker) Pod (\S+)-\w+[; ]/.exec(fullMessage) ?? [];
  if (role === undefined) return [];
  const [, code, said, day = "", time = ""] =
    /\{ExitCode:(\d+),Signal:\d+,Reason:\w*,Message:(.*),StartedAt:(\S+) (\S+) \+0000 /s.exec(fullMessage) ?? [];
  if (code === undefined)
    return fullMessage.includes(" status is Failed ") ? [{ role, group, deletedAt, run: undefined }] : [];
  const run = { startedAt: `${day}T${time}Z`, end: joined(": ", `exit ${code}`, quoted(said)) };
  return code === "0" || compareTimes(deletedAt, run.startedAt) > longRunMs ? [] : [{ role, group, deletedAt, run }];
}

/** Pods that crash together make no loop. */
function mayHaveReplaced({ group, run, deletedAt }: Crash, earlier: Crash): boolean {
  const gapMs = compareTimes(run?.startedAt ?? deletedAt, earlier.deletedAt);
  return group === earlier.group && gapMs > (run ? 0 : togetherMs) && gapMs < longRunMs;
}

/** Set if a pod that replaced a crashed one has crashed too, until the next has outlasted it by a minute. */
export function replacedInALoop(cluster: Identity, role: "head" | "worker", view: View): Finding | undefined {
  const crashes = normalEvents(view, cluster, crashEvents)
    .flatMap(crashIn)
    .filter((crash) => crash.role === role);
  const before = (crash: Crash | undefined): Crash | undefined =>
    crash && crashes.find((earlier) => mayHaveReplaced(crash, earlier));
  const [last] = crashes;
  const second = before(last);
  // A pod also fails if it is evicted, so without their exits it takes three.
  if (!last || !second || !((last.run && second.run) ?? before(second))) return undefined;
  if (failuresInARow([last.deletedAt, second.deletedAt], view) === 0) return undefined;
  const end = crashes.find(({ group, run }) => group === last.group && run)?.run?.end;
  return failing("PodsReplaced", joined(": ", `KubeRay replaces a ${role} pod that crashes again and again`, end), {
    hint: { advice: `Follow the log of the next ${role} pod: each is deleted as soon as it fails` },
    genericFault: true,
  });
}
