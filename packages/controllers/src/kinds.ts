// The kinds that several controllers read, and no readiness rule does. A cache knows each kind by one definition.
import type { V1Namespace } from "@kubernetes/client-node";
import { defineKind } from "@muster/predicates";

export const Namespace = defineKind<V1Namespace>({
  group: "",
  kind: "Namespace",
  plural: "namespaces",
  versions: ["v1"],
  namespaced: false,
});
