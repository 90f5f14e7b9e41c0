import { byType } from "@muster/predicates";
import type { InputOf, Kind, Selected } from "@muster/predicates";
import {
  blockedBy,
  failing,
  ifVisible,
  isReady,
  joined,
  judge,
  kubectl,
  missing,
  notReady,
  progressing,
  quoted,
  ready,
  refOf,
  suspended,
  unobserved,
} from "../../authoring.js";
import type { Common, Finding, ReadinessView, Verdict } from "../../authoring.js";
import { AdmissionCheck, ClusterQueue, LocalQueue, ResourceFlavor } from "./kinds.js";

const activeFields = {
  conditions: byType({
    Active: { status: String, reason: String, message: String, lastTransitionTime: String, observedGeneration: Number },
  }),
} as const;
type Queue = Common & { readonly status: Selected<typeof activeFields> };

export const admissionCheckJudge = judge(
  AdmissionCheck.select({ spec: { controllerName: String }, status: activeFields }),
  ({ spec, status }) => {
    const { Active } = status.conditions;
    const since = Active?.lastTransitionTime;
    if (Active?.status === "True") return ready("Active", "active", { since });
    const controller = joined(" ", "its controller", spec.controllerName);
    if (Active) return failing("Inactive", joined(": ", "inactive", Active.reason, quoted(Active.message)), { since });
    return failing("Inactive", `inactive: ${controller} has not reported on it`, {
      hint: { advice: `Check that the AdmissionCheck names the right controller, and that ${controller} runs` },
    });
  },
);

const clusterQueueFields = ClusterQueue.select({
  spec: {
    stopPolicy: String,
    resourceGroups: [{ flavors: [{ name: String }] }],
    admissionChecks: [String],
    admissionChecksStrategy: { admissionChecks: [{ name: String }] },
  },
  status: activeFields,
});

export const clusterQueueJudge = judge(clusterQueueFields, (queue, view) => {
  const { Active } = queue.status.conditions;
  if (Active?.status !== "False") return stopped(queue, queue.spec.stopPolicy) ?? open(queue);
  const message = quoted(Active.message) || "inactive";
  const details = { since: Active.lastTransitionTime, blockers: brokenReferences(queue.spec, message, view) };
  const held = stopped(queue, queue.spec.stopPolicy);
  if (held) return { ...held, ...details, message: `${held.message}: ${message}`, atFault: true };
  // Its stop policy has just been lifted.
  if (Active.reason === "Stopped") return progressing("Inactive", message, details);
  return failing("Inactive", message, details);
});

/** Only what the queue complains of: a reference may well be in order although its object is not in a dump. */
function brokenReferences(
  spec: InputOf<typeof clusterQueueFields>["spec"],
  complaint: string,
  view: ReadinessView,
): Verdict[] {
  const named = new Set(complaint.replace(/\.$/, "").split(/[\s,]+/));
  const among = (kind: Kind, names: readonly (string | undefined)[]): Verdict[] =>
    notReady(
      [...new Set(names)].map((name) => {
        if (name === undefined || !named.has(name) || view.coverage(kind).state === "omitted") return undefined;
        return ifVisible(() => view.verdict(kind, name) ?? absentReference(view, kind, name, "", "the ClusterQueue"));
      }),
    );
  const flavors = spec.resourceGroups.flatMap((group) => group.flavors.map(({ name }) => name));
  const checks = [...spec.admissionChecks, ...spec.admissionChecksStrategy.admissionChecks.map(({ name }) => name)];
  return [...among(ResourceFlavor, flavors), ...among(AdmissionCheck, checks)];
}

export const localQueueJudge = judge(
  LocalQueue.select({ spec: { clusterQueue: String, stopPolicy: String }, status: activeFields }),
  (queue, view) => {
    const { clusterQueue = "", stopPolicy } = queue.spec;
    const held = stopped(queue, stopPolicy);
    if (held) return held;
    const { Active } = queue.status.conditions;
    const complains = Active?.status === "False" && Active.reason?.startsWith("ClusterQueue") === true;
    if (complains && view.coverage(ClusterQueue).state === "forbidden") {
      // Its word is all there is, and does not tell a queue that is held from one that is broken.
      const state = Active.reason === "ClusterQueueDoesNotExist" ? failing : progressing;
      const message = joined(": ", `waits for ClusterQueue ${clusterQueue}`, quoted(Active.message));
      const hint = { advice: `Ask someone who may read ClusterQueues why ${clusterQueue} is not active` };
      return state("ClusterQueueNotActive", message, { since: Active.lastTransitionTime, hint });
    }
    const closed = closedQueue(view, ClusterQueue, clusterQueue, "", { complains, namedIn: "the LocalQueue" });
    if (!closed) return open(queue);
    return blockedBy([closed], "ClusterQueueNotActive", `waits for ClusterQueue ${clusterQueue}`);
  },
);

function stopped(queue: Queue, stopPolicy: string | undefined): Finding | undefined {
  if (stopPolicy !== "Hold" && stopPolicy !== "HoldAndDrain") return undefined;
  const { Active } = queue.status.conditions;
  return suspended("Stopped", `stopped by stopPolicy ${stopPolicy}`, {
    since: Active?.status === "False" ? Active.lastTransitionTime : undefined,
    hint: kubectl("patch", refOf(queue), "--type=merge", "-p", '{"spec":{"stopPolicy":"None"}}'),
  });
}

export const checkKueue = { advice: "Check that Kueue's controller runs, and read its log" } as const;

/** For a queue with nothing in its way: it is ready once Kueue has seen that too. */
function open({ metadata, status }: Queue): Finding {
  const { Active } = status.conditions;
  const { observedGeneration = metadata.generation } = Active ?? {};
  if (Active?.status === "True" && !unobserved({ metadata, status: { observedGeneration } }))
    return ready("Active", "active", { since: Active.lastTransitionTime });
  const last = Active?.status === "False" && quoted(Active.message);
  return progressing("NotEvaluated", joined(": ", "waits for Kueue to find it active", last), { hint: checkKueue });
}

/**
 * The verdict on a queue if it is absent or admits nothing. One that cannot be read is passed over, so that a
 * Workload can still be explained without it, unless whoever names it complains of it.
 */
export function closedQueue(
  view: ReadinessView,
  kind: Kind,
  name: string,
  namespace: string,
  { complains, namedIn }: { readonly complains: boolean; readonly namedIn: string },
): Verdict | undefined {
  function look(): Verdict | undefined {
    const queue = view.verdict(kind, name, namespace) ?? absentReference(view, kind, name, namespace, namedIn);
    if (isReady(queue) || queue.reason === "NotEvaluated") return undefined;
    return queue.state === "unknown" && !complains ? undefined : queue;
  }
  return complains ? look() : ifVisible(look);
}

/** No controller will create it: a person has to. */
export function absentReference(
  view: ReadinessView,
  kind: Kind,
  name: string,
  namespace: string,
  namedIn: string,
): Verdict {
  const where = kind.namespaced ? ` in namespace ${namespace}` : "";
  const hint = { advice: `Create ${kind.kind} ${name}${where}, or correct its name in ${namedIn}` };
  return missing(view, kind, name, namespace, { state: "failing", hint });
}
