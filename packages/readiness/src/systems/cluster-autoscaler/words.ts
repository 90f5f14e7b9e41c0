import type { View } from "@muster/predicates";
import { compareTimes, latestWarning, normalEvents } from "../../authoring.js";
import type { Finding, NormalEvents, Occurrence, StuckPod } from "../../authoring.js";
import { Pod } from "../../kubernetes/kinds.js";

// One sort for each reason, so that the API server does the selecting.
export const triggered: NormalEvents = { about: Pod, reasons: ["TriggeredScaleUp"] };
export const refused: NormalEvents = { about: Pod, reasons: ["NotTriggerScaleUp"] };

/** Its default --max-node-provision-time. */
const provisionMs = 900_000;

export function wordOn(pod: StuckPod, view: View): Finding | string | undefined {
  // A failure follows its scale-up within the second, so it wins a tie.
  const [newest] = [
    latestWarning(view, pod, ["FailedScaleUp"]),
    normalEvents(view, pod, triggered)[0],
    normalEvents(view, pod, refused)[0],
  ]
    .filter((event) => event !== undefined)
    .sort((a, b) => compareTimes(b.at, a.at));
  if (!newest) return undefined;

  const words = `cluster-autoscaler: ${newest.message}`;
  if (newest.reason === "TriggeredScaleUp") {
    return view.passed(newest.at, provisionMs)
      ? `No node came of it in time: ${words}`
      : told(pod, "NodeOnItsWay", words);
  }
  if (!isCloudsRefusal(newest)) return words;
  if (!/quota/i.test(newest.fullMessage)) return told(pod, "CloudRefuses", words);
  const hint = { advice: "Raise the quota at the cloud provider" };
  return { ...told(pod, "CloudRefuses", words), state: "failing", waitsForCapacity: false, hint };
}

function isCloudsRefusal({ reason, fullMessage }: Occurrence): boolean {
  return reason === "FailedScaleUp" || fullMessage.includes("in backoff after failed scale-up");
}

function told({ finding }: StuckPod, reason: string, words: string): Finding {
  return { ...finding, state: "progressing", reason, message: `${words}. ${finding.message}`, waitsForCapacity: true };
}
