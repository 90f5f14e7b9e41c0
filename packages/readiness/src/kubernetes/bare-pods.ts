// The GPU pods that no workload controls, and that are therefore under no top-level object.
import { defineIndex } from "@muster/predicates";
import { ifVisible } from "../core/evidence.js";
import { basicsOf, commonFields, probe } from "../core/judge.js";
import type { ReadinessView } from "../core/judge.js";
import { Node, Pod } from "./kinds.js";
import { podStanding } from "./pod-standing.js";

/** Controllers that are never a row. A static pod's mirror is controlled by its Node. */
const neverListed = new Set([Node.kind, "ConfigMap", "Secret"]);

const controllerFields = Pod.select({ metadata: { ownerReferences: commonFields.metadata.ownerReferences } });

const byController = defineIndex(controllerFields, ({ metadata }) => {
  const { kind } = metadata.ownerReferences.find(({ controller }) => controller) ?? {};
  if (kind === Pod.kind) return ["pod"];
  return kind === undefined || neverListed.has(kind) ? ["none"] : [];
});
const [uncontrolled, controlledByPods] = [byController("none"), byController("pod")];

/** Whether a pod's owner counts replicas on GPUs, which makes it a row or a part of one. */
const hasListedOwner = probe(basicsOf(Pod).common, (pod, view) => {
  const [owner] = view.ancestors(pod);
  return owner && view.verdict(owner.kind, owner.name)?.serving?.onGpus ? pod.metadata.uid : undefined;
});

const standingIfBare = probe(controllerFields, ({ metadata }, view) => {
  const parent = metadata.ownerReferences.find(({ controller }) => controller);
  const listedUid = ifVisible(() => view.answer(hasListedOwner, parent?.name));
  return listedUid && listedUid === parent?.uid ? undefined : view.result(podStanding, metadata.name);
});

export function bareGpuPods(view: ReadinessView): { readonly ready: number; readonly total: number } {
  const [direct, nested] = [view.tally(podStanding, uncontrolled), view.probe(standingIfBare, controlledByPods)];
  const count = (group: string): number => direct.count(group) + nested.filter((one) => one === group).length;
  return { ready: count("gpu up"), total: count("gpu up") + count("gpu down") };
}

export const barePodsReads = [controllerFields];
