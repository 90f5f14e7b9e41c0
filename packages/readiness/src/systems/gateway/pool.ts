import { byType, eachValue } from "@muster/predicates";
import type { Selected } from "@muster/predicates";
import { blockedBy, explainedBy, isReady, judge, ready } from "../../authoring.js";
import type { Common, Finding, ReadinessView } from "../../authoring.js";
import { conditionFields, isRefusal, unmet } from "./conditions.js";
import { AlphaInferencePool, InferencePool, relayReasons, Service } from "./kinds.js";
import { isAbsent, referenced } from "./references.js";
import { bySelectedPods } from "./selected-pods.js";

const pickerFields = { kind: String, name: String, failureMode: String } as const;
const parentFields = {
  parentRef: { kind: String },
  conditions: byType({ Accepted: conditionFields, ResolvedRefs: conditionFields }),
} as const;

/** What the two groups have in common, under different names. */
interface Pool {
  readonly selector: Readonly<Record<string, string>>;
  readonly picker: Selected<typeof pickerFields>;
  readonly parents: readonly Selected<typeof parentFields>[];
}

export const poolJudge = judge(
  InferencePool.select({
    spec: { selector: { matchLabels: eachValue(String) }, endpointPickerRef: pickerFields },
    status: { parents: [parentFields] },
  }),
  (pool, view) => {
    const { selector, endpointPickerRef: picker } = pool.spec;
    return judgePool(pool, { selector: selector.matchLabels, picker, parents: pool.status.parents }, view);
  },
);

export const alphaPoolJudge = judge(
  AlphaInferencePool.select({
    spec: { selector: eachValue(String), extensionRef: pickerFields },
    status: { parent: [parentFields] },
  }),
  (pool, view) => {
    const { selector, extensionRef: picker } = pool.spec;
    return judgePool(pool, { selector, picker, parents: pool.status.parent }, view);
  },
);

function judgePool(pool: Common, { selector, picker, parents }: Pool, view: ReadinessView): Finding {
  const { namespace } = pool.metadata;
  const { kind = Service.kind, name, failureMode } = picker;
  const service = kind === Service.kind && name !== undefined ? referenced(view, Service, name, namespace) : undefined;
  const findings = unmetConditions(pool, parents);
  const refusal = findings.find(isRefusal);
  if (refusal) return explainedBy(refusal, isAbsent(service) ? [service] : []);

  const down = service && !isReady(service) ? service : undefined;
  if (down && failureMode !== "FailOpen")
    return blockedBy([down], relayReasons.picker, "its endpoint picker is not ready");
  const warnings = down && [`its endpoint picker, Service/${down.ref.name}, is not ready, so requests go to any pod`];
  const byPods = bySelectedPods(selector, namespace, view);
  if (!isReady(byPods)) return { ...byPods, warnings };
  return { ...(findings.find(Boolean) ?? ready("Accepted", "accepted, and has a ready pod")), warnings };
}

function unmetConditions(pool: Common, parents: Pool["parents"]): (Finding | undefined)[] {
  // The parent of kind Status is a placeholder from the CRD's defaults, and may stay beside the real ones.
  const gateways = parents.filter(({ parentRef, conditions }) => parentRef.kind !== "Status" && conditions.Accepted);
  if (gateways.length === 0) return [unmet("Accepted", undefined, pool)];
  return gateways.flatMap(({ conditions: { Accepted, ResolvedRefs } }) => [
    unmet("Accepted", Accepted, pool),
    ResolvedRefs && unmet("ResolvedRefs", ResolvedRefs, pool),
  ]);
}
