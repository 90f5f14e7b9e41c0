import type { V1Namespace } from "@kubernetes/client-node";
import { defineKind } from "@muster/predicates";
import { basicsOf } from "../core/judge.js";
import { defineSystem } from "../core/system.js";

/** A role may always lack it. So it is not the controllers' kind, which a planner must never take for empty. */
export const LabelledNamespace = defineKind<V1Namespace>({
  group: "",
  kind: "Namespace",
  plural: "namespaces",
  shortNames: ["ns"],
  versions: ["v1"],
  namespaced: false,
});

/** In a catalog only if statuses carry labels, since a workload has those of its namespace too. */
export const namespaceLabels = defineSystem({
  name: "namespace-labels",
  reads: [basicsOf(LabelledNamespace).labels],
  optionalKinds: [LabelledNamespace],
});
