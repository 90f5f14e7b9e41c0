import { defineKind } from "@muster/predicates";
import type { CustomObject } from "../../kubernetes/kinds.js";

interface Source {
  path?: string;
  chart?: string;
  targetRevision?: string;
}

interface Sources {
  source?: Source;
  sources?: Source[];
}

interface Spec extends Sources {
  destination?: { server?: string; name?: string };
  sourceHydrator?: { syncSource?: { path?: string; targetBranch?: string } };
}

interface Status {
  conditions?: { type?: string; message?: string; lastTransitionTime?: string }[];
  health?: { status?: string };
  sync?: { status?: string; revision?: string; revisions?: string[]; comparedTo?: Sources };
  operationState?: { phase?: string; message?: string };
  resources?: {
    group?: string;
    version?: string;
    kind?: string;
    namespace?: string;
    name?: string;
    hook?: boolean;
    requiresPruning?: boolean;
  }[];
}

export const Application = defineKind<CustomObject<Spec, Status>>({
  group: "argoproj.io",
  kind: "Application",
  plural: "applications",
  shortNames: ["app", "apps"],
  versions: ["v1alpha1"],
  namespaced: true,
});
