// KAI gives the pods that it has not tried the message of their gang, which names the part that found no node.
import { byType, defineIndex, keyOf, unlessHealthy } from "@muster/predicates";
import type { InputOf } from "@muster/predicates";
import { explainedBy, notReady } from "../../authoring.js";
import type { PodLink } from "../../authoring.js";
import { Pod } from "../../kubernetes/kinds.js";
import { kaiGroupAnnotation, kaiSubGroupLabel } from "./kinds.js";

const memberFields = Pod.select({
  metadata: { annotations: { [kaiGroupAnnotation]: String }, labels: { [kaiSubGroupLabel]: String } },
  spec: { nodeName: String },
  status: { conditions: byType({ PodScheduled: unlessHealthy({ message: String }) }) },
});
type Member = InputOf<typeof memberFields>;

function keyIn({ metadata: { namespace, annotations } }: Member, part: string): string {
  return keyOf({ namespace, name: `${annotations[kaiGroupAnnotation] ?? ""} ${part}` });
}

function partsOf({ metadata: { name, labels } }: Member): string[] {
  return [`pod ${name}`, `sub-group ${labels[kaiSubGroupLabel] ?? ""}`];
}

/** The pod or sub-group that its message names, unless that is its own. */
function otherPart(pod: Member): string | undefined {
  const message = pod.status.conditions.PodScheduled?.message ?? "";
  const name = /Resources were not found for pod [^/ ]+\/(\S+) due to/.exec(message)?.[1];
  const part = name === undefined ? /while (sub-group \S+) requires/.exec(message)?.[1] : `pod ${name}`;
  return part === undefined || partsOf(pod).includes(part) ? undefined : part;
}

// Only pods that name no other, so that messages from different cycles cannot lead in a circle.
const refusedIn = defineIndex(memberFields, (pod) =>
  pod.metadata.annotations[kaiGroupAnnotation] === undefined || pod.spec.nodeName !== undefined || otherPart(pod)
    ? []
    : partsOf(pod).map((part) => keyIn(pod, part)),
);

export const gangLink: PodLink = ({ metadata, stage, finding }, view) => {
  const pod = stage === "unschedulable" ? view.get(memberFields, metadata.name) : undefined;
  const part = pod && otherPart(pod);
  if (!pod || part === undefined) return undefined;
  const refused = notReady(view.verdicts(Pod, refusedIn(keyIn(pod, part))).results());
  if (refused.length === 0) return undefined;
  const message = `waits for ${part} of its gang to be scheduled`;
  return explainedBy({ ...finding, message, state: "progressing", waitsForCapacity: false }, refused);
};

export const gangLinkReads = [memberFields, refusedIn];
