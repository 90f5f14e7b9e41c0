import { defineKind } from "@muster/predicates";
import type { Condition, CustomObject } from "../../kubernetes/kinds.js";

interface Spec {
  suspend?: boolean;
  targetNamespace?: string;
  kubeConfig?: { secretRef?: { name?: string }; configMapRef?: { name?: string } };
}

interface Status {
  observedGeneration?: number;
  conditions?: Condition[];
  inventory?: { entries?: { id?: string; v?: string }[] };
}

export const Kustomization = defineKind<
  CustomObject<Spec, Status & { lastAppliedRevision?: string; lastAttemptedRevision?: string }>
>({
  group: "kustomize.toolkit.fluxcd.io",
  kind: "Kustomization",
  plural: "kustomizations",
  shortNames: ["ks"],
  versions: ["v1"],
  namespaced: true,
});

export const HelmRelease = defineKind<
  CustomObject<Spec, Status & { history?: { chartName?: string; chartVersion?: string; status?: string }[] }>
>({
  group: "helm.toolkit.fluxcd.io",
  kind: "HelmRelease",
  plural: "helmreleases",
  shortNames: ["hr"],
  versions: ["v2"],
  namespaced: true,
});
