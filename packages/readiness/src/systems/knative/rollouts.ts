import { defineIndex, isRecord, keyOf } from "@muster/predicates";
import type { KubeObject } from "@muster/predicates";
import { listAt, textAt } from "../../authoring.js";
import type { RolloutSource } from "../../authoring.js";
import { Pod } from "../../kubernetes/kinds.js";
import { KnativeConfiguration, knativeConfigurationLabel, KnativeRevision, knativeRevisionLabel } from "./kinds.js";

const podsOfConfiguration = defineIndex(
  Pod.select({ metadata: { labels: { [knativeConfigurationLabel]: String } } }),
  ({ metadata: { namespace, labels } }) => {
    const name = labels[knativeConfigurationLabel];
    return [name && keyOf({ namespace, name })];
  },
);

/** Each Revision has a Deployment of its own, so no Deployment's history shows what changed. */
export const configurationRollouts: RolloutSource = {
  kind: KnativeConfiguration,
  revisionLabel: knativeRevisionLabel,
  pods: ({ metadata }) => [podsOfConfiguration(keyOf(metadata))],
  current: (configuration) => textAt(configuration, "status", "latestCreatedRevisionName"),
  injected: /^(?:K_|PORT$|queue-proxy$)/,
  history: {
    resource: KnativeRevision,
    read: async ({ metadata }, list) =>
      (await list(KnativeRevision, { [knativeConfigurationLabel]: metadata.name })).map((object) => ({
        id: object.metadata.name,
        number: Number(textAt(object.metadata, "labels", "serving.knative.dev/configurationGeneration")) || 0,
        object,
        templates: { "": templateOf(object) },
        served: listAt(object, "status", "conditions").some(
          (condition) => textAt(condition, "type") === "Ready" && textAt(condition, "status") === "True",
        ),
      })),
  },
};

/** Without the annotations in which Knative notes who made a Revision and whether it is routed. */
function templateOf({ metadata: { labels, annotations }, spec }: KubeObject): unknown {
  const given = Object.entries(isRecord(annotations) ? annotations : {}).filter(
    ([key]) => !/^serving\.knative\.dev\/(?:creator|routes|routingStateModified)$/.test(key),
  );
  return { metadata: { labels, annotations: Object.fromEntries(given) }, spec };
}

export const rolloutsReads = [podsOfConfiguration];
