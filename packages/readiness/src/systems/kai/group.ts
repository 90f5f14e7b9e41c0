import { defineIndex, keyOf } from "@muster/predicates";
import { blockedBy, judge, notReady, plural, ready } from "../../authoring.js";
import { Pod } from "../../kubernetes/kinds.js";
import { kaiGroupAnnotation, KaiPodGroup } from "./kinds.js";

const unplacedIn = defineIndex(
  Pod.select({ metadata: { annotations: { [kaiGroupAnnotation]: String } }, spec: { nodeName: String } }),
  ({ metadata: { annotations, namespace }, spec }) => {
    const name = annotations[kaiGroupAnnotation];
    return name === undefined || spec.nodeName !== undefined ? [] : [keyOf({ namespace, name })];
  },
);

/** By its pods, since its own conditions outlast the wait. */
export const groupJudge = judge(KaiPodGroup.select({}), ({ metadata }, view) => {
  const waiting = notReady(view.verdicts(Pod, unplacedIn(keyOf(metadata))).results());
  if (waiting.length === 0) return ready("NoPodWaits", "none of its pods waits for a node");
  return blockedBy(waiting, "NotScheduled", `has ${plural(waiting.length, "pod")} without a node`);
});

export const groupReads = [unplacedIn];
