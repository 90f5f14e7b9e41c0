import { defineIndex, keyOf } from "@muster/predicates";
import { gatherWarnings, warningsAbout } from "../../authoring.js";
import type { Common, Finding, ReadinessView } from "../../authoring.js";
import { Pod } from "../../kubernetes/kinds.js";
import { InferenceService, kserveServiceLabel, LLMInferenceService } from "./kinds.js";

const nameLabel = "app.kubernetes.io/name";
const partOfLabel = "app.kubernetes.io/part-of";

const podsOfService = defineIndex(
  Pod.select({ metadata: { labels: { [kserveServiceLabel]: String, [nameLabel]: String, [partOfLabel]: String } } }),
  ({ metadata: { namespace, labels } }) => {
    const [kind, name] =
      labels[partOfLabel] === "llminferenceservice"
        ? [LLMInferenceService.kind, labels[nameLabel]]
        : [InferenceService.kind, labels[kserveServiceLabel]];
    return [name && `${kind} ${keyOf({ namespace, name })}`];
  },
);

/** Adds what other systems have to say of the service's pods. */
export function withPodWarnings(finding: Finding, { kind, metadata }: Common, view: ReadinessView): Finding {
  const warnings = warningsAbout(podsOfService(`${kind} ${keyOf(metadata)}`), view);
  return { ...finding, warnings: gatherWarnings([finding, { warnings }]) };
}

export const podsReads = [podsOfService];
