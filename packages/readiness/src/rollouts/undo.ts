import type { KubeObject } from "@muster/predicates";
import { formatCommand, formatHint, kubectl } from "../core/hints.js";
import { idOf } from "../answers/causes.js";
import { refOf } from "../core/verdict.js";
import type { Step } from "./revisions.js";
import { fieldAt, textAt } from "./source.js";
import type { Workload } from "./workloads.js";

/** The marks of tools that keep an object as a repository has it, and would undo a rollback in the cluster. */
const gitOpsMarks = [
  ["annotations", "argocd.argoproj.io/tracking-id", "Argo CD"],
  ["labels", "argocd.argoproj.io/instance", "Argo CD"],
  ["labels", "kustomize.toolkit.fluxcd.io/name", "Flux"],
  ["labels", "helm.toolkit.fluxcd.io/name", "Flux"],
] as const;

/** The way back: a command if there is one that lasts, and else what to change. `whole` is the top-level object. */
export function undoOf(
  { source, object, top: { ref } }: Workload,
  whole: KubeObject | undefined,
  step: Step | undefined,
  context: string | undefined,
): string {
  const advice = `Undo that change to ${ref.kind}/${ref.name}`;
  // Without it, nothing shows that a command would last.
  if (!whole) return advice;
  const [, , tool] = gitOpsMarks.find(([map, key]) => textAt(whole.metadata, map, key) !== undefined) ?? [];
  if (tool) return `${advice} in the source that ${tool} applies it from`;

  const [release, namespace = ref.namespace] = ["name", "namespace"].map((part) =>
    textAt(whole.metadata, "annotations", `meta.helm.sh/release-${part}`),
  );
  if (release !== undefined && /^[a-z0-9]/.test(release)) {
    // Helm numbers its releases in Secrets. It goes back one by default, which is right only if that one served.
    const verb = step?.isDirect === false ? "history" : "rollback";
    const cluster = context === undefined ? [] : ["--kube-context", context];
    return formatCommand(["helm", ...cluster, ...(namespace ? ["-n", namespace] : []), verb, release]);
  }

  const isOwnTop = idOf(ref) === idOf(refOf(object));
  if (!isOwnTop || !source.canUndo || fieldAt(whole, "spec", "paused") === true) return advice;
  const number = step?.from.stored?.number;
  if (number === undefined) return advice;
  const undo = kubectl("undo", ref, `--to-revision=${number}`);
  return "kubectl" in undo ? formatHint({ kubectl: undo.kubectl.toSpliced(2, 0, "rollout") }, context) : advice;
}
