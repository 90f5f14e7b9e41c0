import type { View } from "@muster/predicates";
import {
  blockedBy,
  gatherWarnings,
  isReady,
  judge,
  missing,
  notReady,
  ofAllParts,
  plural,
  progressing,
  ready,
  replicas,
} from "../../authoring.js";
import type { Finding, Verdict } from "../../authoring.js";
import { NIMPipeline, NIMService } from "./kinds.js";
import { checkNimOperator, imageOf, specFields, wantedReplicas } from "./spec.js";
import type { Spec } from "./spec.js";

const pipelineFields = NIMPipeline.select({
  spec: { services: [{ name: String, enabled: Boolean, spec: specFields }] },
  status: { state: String },
});

const serviceSpec = NIMService.select({ spec: specFields });

interface Part {
  readonly spec: Spec;
  readonly verdict: Verdict;
}

export const pipelineJudge = judge(
  pipelineFields,
  ({ metadata, spec, status }, view) => {
    const parts = spec.services
      .filter(({ enabled }) => enabled)
      .map(({ name = "", spec }): Part => {
        const verdict =
          view.verdict(NIMService, name) ??
          missing(view, NIMService, name, metadata.namespace, { hint: checkNimOperator });
        return { spec, verdict };
      });
    const finding = byServices(parts, status.state === "Ready", view);
    const counts = parts.map(({ spec, verdict }) =>
      verdict.reason === "NotFound" ? replicas(0, wantedReplicas(spec), true) : verdict.serving,
    );
    return {
      ...finding,
      serving: parts.length === 0 ? replicas(0, 0, false) : ofAllParts(counts),
      claimsReady: finding.state === "suspended" ? undefined : status.state === "Ready",
      warnings: gatherWarnings([finding, ...parts.map(({ verdict }) => verdict)]),
    };
  },
  { topLevel: true, judgesPods: true },
);

function byServices(parts: readonly Part[], claimsReady: boolean, view: View): Finding {
  if (parts.length === 0) return ready("AllServicesReady", "has no enabled service");
  const services = parts.map(({ verdict }) => verdict);
  const summary = `${services.filter(isReady).length} of ${plural(parts.length, "service")} ready`;
  const blockers = notReady(services);
  // A dump of the pipeline alone leaves nothing but its own status to go by.
  if (claimsReady && services.every(({ reason }) => reason === "NotInDump"))
    return ready("Ready", "its state is Ready", { warnings: services.map(({ message }) => message) });
  if (blockers.length > 0) {
    const mayBeLag = blockers.every((service) => service.mayBeLag);
    return blockedBy(blockers, "ServicesNotReady", summary, { mayBeLag });
  }
  const [difference] = parts.flatMap((part) => unapplied(part, view) ?? []);
  if (difference === undefined) return ready("AllServicesReady", summary);
  return progressing("SpecNotApplied", `spec not yet applied: ${difference}`, { hint: checkNimOperator });
}

function unapplied({ spec, verdict: { ref } }: Part, view: View): string | undefined {
  const made = view.get(serviceSpec, ref.name)?.spec;
  const [image, wanted] = [made && imageOf(made), imageOf(spec)];
  if (!made || !image || !wanted) return undefined;
  if (image !== wanted) return `NIMService/${ref.name} has image ${image}, not ${wanted}`;
  if (wantedReplicas(made) === wantedReplicas(spec)) return undefined;
  return `NIMService/${ref.name} has ${plural(wantedReplicas(made), "replica")}, not ${wantedReplicas(spec)}`;
}

export const pipelineReads = [serviceSpec];
