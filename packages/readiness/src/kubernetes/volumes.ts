import { controlledBy, unlessHealthy } from "@muster/predicates";
import { explainedBy, failing, progressing, ready } from "../core/findings.js";
import { judge } from "../core/judge.js";
import type { PodLink } from "../core/hooks.js";
import { joined } from "../core/text.js";
import { notReady, refTo, verdictOn } from "../core/verdict.js";
import type { Verdict } from "../core/verdict.js";
import { latestWarning } from "./events.js";
import { PersistentVolumeClaim, Pod } from "./kinds.js";

export const volumeClaimJudge = judge(
  PersistentVolumeClaim.select({ spec: { storageClassName: String }, status: { phase: String } }),
  (claim, view) => {
    const { metadata, spec, status } = claim;
    if (status.phase === "Bound") return ready("Bound", "bound");
    if (status.phase === "Lost") return failing("ClaimLost", "its volume is lost");
    const pending = joined(" ", "waits for a volume", spec.storageClassName && `of class ${spec.storageClassName}`);
    const failure = latestWarning(view, claim, ["ProvisioningFailed"]);
    const since = metadata.creationTimestamp;
    return failure
      ? failing(failure.reason, `${pending}: ${failure.message}`, { since })
      : progressing("Pending", pending, { since });
  },
);

// Not the volumes' names: one of them is random, so that no two pods could share their list in the cache.
const podVolumes = Pod.select({ spec: { volumes: unlessHealthy([{ persistentVolumeClaim: { claimName: String } }]) } });

const selectedNode = PersistentVolumeClaim.select({
  metadata: { annotations: { "volume.kubernetes.io/selected-node": String } },
});

/**
 * A claim that waits for its first consumer is Pending because the pod is, not the other way round.
 * So it is blamed only when the scheduler complains of volumes, or has picked a node and waits for the volume there.
 */
export const volumeLink: PodLink = ({ metadata, stage, schedulerMessage, finding }, view) => {
  if (stage !== "unschedulable" && stage !== "unplaced") return undefined;
  const aboutVolumes = /persistent ?volume|VolumeBinding|enough free storage/i.test(schedulerMessage);
  const volumes = view.get(podVolumes, metadata.name)?.spec.volumes ?? [];
  const ephemeral = view.list(selectedNode, controlledBy({ metadata }));
  const names = new Set([
    ...volumes.flatMap(({ persistentVolumeClaim }) => persistentVolumeClaim.claimName ?? []),
    ...ephemeral.map((claim) => claim.metadata.name),
  ]);

  function blame(name: string): Verdict | undefined {
    const claim = view.get(selectedNode, name);
    if (claim) {
      const nodePicked = claim.metadata.annotations["volume.kubernetes.io/selected-node"] !== undefined;
      return aboutVolumes || nodePicked ? view.verdict(PersistentVolumeClaim, name) : undefined;
    }
    if (!schedulerMessage.includes(`persistentvolumeclaim "${name}" not found`)) return undefined;
    const hint = {
      advice: `Create PersistentVolumeClaim ${name} in namespace ${metadata.namespace}, or correct its name in the pod template`,
    };
    return verdictOn(
      refTo(PersistentVolumeClaim, name, metadata.namespace),
      failing("NotFound", "does not exist", { hint, fault: name }),
    );
  }

  const claims = notReady([...names].map(blame));
  return claims.length > 0 ? explainedBy(finding, claims) : undefined;
};

export const volumesReads = [podVolumes, selectedNode];
