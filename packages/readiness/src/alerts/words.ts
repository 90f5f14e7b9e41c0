// An alert goes to chat rooms and paging services, where nobody checks who may read a container's output.
import { kindId } from "@muster/predicates";
import type { Verdict } from "../core/verdict.js";
import { maskSecrets } from "../logs/mask.js";

/** The API server's words, a scheduler's, or Muster's own on why a pod does not fit. */
const beforeAnyNode = new Set([
  ...["NotFound", "FailedCreate", "SchedulingGated", "NotScheduled"],
  ...["Unschedulable", "NeverFits", "ClusterTooSmall"],
]);

/** The kubelet gives these before a container has run. */
const beforeAnyOutput = new Set([
  ...["ImagePullBackOff", "ErrImageNeverPull", "InvalidImageName", "CreateContainerConfigError"],
  ...["FailedMount", "FailedAttachVolume", "FailedPrepareDynamicResources", "FailedCreatePodSandBox"],
]);

/** Up to the first quotation, and with how the container ended. */
const ownWords = /^[^:]*(?:: (?:\w+, )?exit \d+)?/;

/**
 * As much of a cause's message as is known to hold nothing that a container wrote. Termination messages and the output
 * of probes and hooks turn up in pods' messages, operators copy them to their conditions, and a node's conditions quote
 * the kernel's log. So this goes by what is safe, and an operator's object has only its reason.
 */
export function messageWithoutOutput(cause: Verdict): string {
  const { ref, reason, message } = cause;
  if (quotesNoOutput(cause)) return maskSecrets(message);
  return ref.apiVersion === "v1" ? maskSecrets(ownWords.exec(message)?.[0] ?? "") : /^\w+$/.test(reason) ? reason : "";
}

function quotesNoOutput({ ref, reason, waitsForCapacity }: Verdict): boolean {
  if (waitsForCapacity) return true;
  if (beforeAnyNode.has(reason)) return true;
  if (kindId(ref) === "Pod") return beforeAnyOutput.has(reason);
  return ref.apiVersion === "apps/v1" || kindId(ref) === "PersistentVolumeClaim";
}
