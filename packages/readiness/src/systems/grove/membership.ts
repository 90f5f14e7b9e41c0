import type { InputOf } from "@muster/predicates";
import { Pod } from "../../kubernetes/kinds.js";
import { PodClique } from "./kinds.js";

/** Gang names differ between Grove's releases, so they are read from these labels and never computed. */
export const gangLabel = "grove.io/podgang";
export const baseGangLabel = "grove.io/base-podgang";

export const gangPodFields = Pod.select({
  metadata: {
    labels: { [gangLabel]: String, [baseGangLabel]: String },
    ownerReferences: [{ kind: String, name: String, uid: String, controller: Boolean }],
  },
  spec: { nodeName: String },
});
export type GangPod = InputOf<typeof gangPodFields>;

/** The clique that controls the pod, if one does. */
export function cliqueOf(pod: GangPod | undefined): { readonly name: string; readonly uid: string } | undefined {
  const { kind, name = "", uid = "" } = pod?.metadata.ownerReferences.find(({ controller }) => controller) ?? {};
  return kind === PodClique.kind ? { name, uid } : undefined;
}

/** An index key for something within the object's namespace. */
export function within({ metadata }: { metadata: { namespace: string } }, ...names: (string | undefined)[]): string {
  return [metadata.namespace, ...names].join("/");
}

export const membershipReads = [gangPodFields];
