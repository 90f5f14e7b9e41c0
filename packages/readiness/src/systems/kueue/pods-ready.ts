// Kueue deletes pods that do not get ready in time, and with them all that showed why. Their Events stay.
import type { View } from "@muster/predicates";
import { compareTimes, latestWarningsByUid } from "../../authoring.js";
import type { Common, Finding } from "../../authoring.js";
import { Pod } from "../../kubernetes/kinds.js";

const timeouts = ["PodsReadyTimeout", "DeactivatedDueToRequeuingLimitExceeded"];

/** What more time would not have mended. A failing probe is not among them, since a model that loads has one too. */
const troubles = ["BackOff", "Failed", "FailedScheduling", "FailedMount", "FailedCreatePodSandBox"];

/** The kubelet and the scheduler try again, and say so again, at least every five minutes. */
const recurrenceMs = 360_000;

interface Eviction {
  readonly reason: string | undefined;
  readonly lastTransitionTime: string | undefined;
}

/** Adds to the finding on an evicted Workload what its pods last complained of, if they ran out of time. */
export function withPodsTrouble(finding: Finding, workload: Common, eviction: Eviction, view: View): Finding {
  if (!timeouts.includes(eviction.reason ?? "")) return finding;
  const { namespace, ownerReferences } = workload.metadata;
  const earliest = Date.parse(eviction.lastTransitionTime ?? "") - recurrenceMs;
  const [last] = ownerReferences
    .filter(({ kind }) => kind === Pod.kind)
    .flatMap(({ name = "", uid = "" }) => {
      const pod = { apiVersion: "v1", kind: Pod.kind, metadata: { namespace, name, uid } };
      return [...latestWarningsByUid(view, pod, troubles).values()].map((warning) => ({ name, ...warning }));
    })
    .filter(({ at = "" }) => Date.parse(at) >= earliest)
    .sort((a, b) => compareTimes(b.at, a.at));

  const raise = "raise waitForPodsReady.timeout in Kueue's configuration";
  if (!last) return { ...finding, hint: finding.hint ?? { advice: `If the pods need longer to start, ${raise}` } };
  return {
    ...finding,
    // Else a crash loop would count as progress between its attempts. The other troubles may have passed by themselves.
    state: last.reason === "BackOff" ? "failing" : finding.state,
    message: `${finding.message}; before that, Pod/${last.name} had ${last.reason}: ${last.message}`,
    hint: finding.hint ?? { advice: `Mend what Pod ${last.name} complained of; if that had passed, ${raise}` },
  };
}
