import { byType, kindId, rule } from "@muster/predicates";
import type { InputOf, Kind } from "@muster/predicates";
import {
  basicsOf,
  blockedBy,
  commonFields,
  controllerOf,
  explainedBy,
  failing,
  gatherWarnings,
  ifVisible,
  judge,
  notReady,
  plural,
  ready,
} from "../../authoring.js";
import type { Finding, Judged, ReadinessView, Verdict } from "../../authoring.js";
import { conditionFields, isRefusal, unmet } from "./conditions.js";
import { AlphaInferencePool, Gateway, HTTPRoute, InferencePool, relayReasons, Service } from "./kinds.js";
import { isAbsent, referenced, referenceFields } from "./references.js";

const parentFields = { ...referenceFields, sectionName: String } as const;
const rules = [{ backendRefs: [{ ...referenceFields, weight: Number }] }] as const;

const routeFields = HTTPRoute.select({
  spec: { parentRefs: [parentFields], rules },
  status: {
    parents: [
      { parentRef: parentFields, conditions: byType({ Accepted: conditionFields, ResolvedRefs: conditionFields }) },
    ],
  },
});
type Route = Judged<typeof routeFields>;
type Parent = InputOf<typeof routeFields>["spec"]["parentRefs"][number];

/** With llm-d and the like, nothing owns the route, the pool and the pods together: the route stands for the model. */
const leadsToPool = rule(
  HTTPRoute.select({ ...commonFields, spec: { rules } }),
  (route) =>
    controllerOf(route) === undefined &&
    route.spec.rules.some(({ backendRefs }) => backendRefs.some(({ kind }) => kind === InferencePool.kind)),
);

export const routeJudge = judge(routeFields, judgeRoute, { topLevel: leadsToPool });

function judgeRoute(route: Route, view: ReadinessView): Finding {
  if (route.spec.parentRefs.length === 0) return failing("NoParents", "names no Gateway in spec.parentRefs");
  const gateways = notReady(gatewaysOf(route, view));
  if (gateways.length > 0) return blockedBy(gateways, "GatewayNotReady", "its Gateway is not ready");

  const accepted = unmetPerParent(route, "Accepted");
  const refusal = accepted.find(isRefusal);
  // A pool stays unaccepted for as long as its route does, so the backends would only mislead.
  if (refusal) return refusal;

  const resolved = unmetPerParent(route, "ResolvedRefs");
  const backends = backendsOf(route, view);
  const unresolved = resolved.find(isRefusal);
  if (unresolved) {
    const absent = backends.map(({ verdict }) => verdict).filter(isAbsent);
    const advice = wrongGroup(route, view);
    // The pool that it means is there, so the route is what to mend.
    return advice === undefined ? explainedBy(unresolved, absent) : { ...unresolved, hint: { advice } };
  }

  const used = backends.filter(({ isUsed }) => isUsed).map(({ verdict }) => verdict);
  const warnings = gatherWarnings(used);
  const unready = notReady(used);
  if (unready.length > 0) {
    const summary = `${used.length - unready.length} of ${plural(used.length, "backend")} ready`;
    return blockedBy(unready, relayReasons.backends, summary, { warnings });
  }
  const seen = used.length > 0 ? `; ${plural(used.length, "backend")} ready` : "";
  return { ...(accepted[0] ?? resolved[0] ?? ready("Accepted", `accepted${seen}`)), warnings };
}

function addressOf(parent: Parent, route: Route): { id: string; namespace: string; name: string } {
  const { group = Gateway.group, kind = Gateway.kind, namespace = route.metadata.namespace, name = "" } = parent;
  return { id: kindId({ group, kind }), namespace, name };
}

function gatewaysOf(route: Route, view: ReadinessView): (Verdict | undefined)[] {
  const parents = route.spec.parentRefs.map((parent) => addressOf(parent, route)).filter(({ id }) => id === Gateway.id);
  const distinct = new Map(parents.map((parent) => [`${parent.namespace}/${parent.name}`, parent]));
  return [...distinct.values()].map(({ name, namespace }) => referenced(view, Gateway, name, namespace));
}

/** Controllers leave the entries of former parents behind, and those of policies add entries without `Accepted`. */
function unmetPerParent(route: Route, type: "Accepted" | "ResolvedRefs"): Finding[] {
  const keyOf = (parent: Parent): string => JSON.stringify(addressOf(parent, route));
  return route.spec.parentRefs.flatMap((parent) => {
    const entries = route.status.parents.filter(
      ({ parentRef, conditions }) =>
        conditions.Accepted &&
        keyOf(parentRef) === keyOf(parent) &&
        (parentRef.sectionName ?? parent.sectionName) === parent.sectionName,
    );
    const reported = entries.length > 0 ? entries.map(({ conditions }) => conditions[type]) : [undefined];
    return reported.flatMap((condition) => unmet(type, condition, route) ?? []);
  });
}

const backendKinds = new Map<string, Kind>([Service, InferencePool, AlphaInferencePool].map((kind) => [kind.id, kind]));

/** Advice for a route that names a pool in one group, when there is one of that name only in the other. */
function wrongGroup({ metadata, spec }: Route, view: ReadinessView): string | undefined {
  const references = spec.rules.flatMap(({ backendRefs }) => backendRefs);
  for (const { group = "", kind, name, namespace = metadata.namespace } of references) {
    if (kind !== InferencePool.kind) continue;
    const holders = [InferencePool, AlphaInferencePool].filter((pools) =>
      ifVisible(() => view.get(basicsOf(pools).common, name, namespace)),
    );
    const [holder] = holders;
    if (holder && !holders.some((pools) => pools.group === group))
      return `Set the group of the route's backend InferencePool/${name ?? ""} to ${holder.group}, where that pool is`;
  }
  return undefined;
}

interface Backend {
  readonly verdict: Verdict;
  /** Some rule gives it a weight above 0. */
  readonly isUsed: boolean;
}

function backendsOf({ metadata, spec }: Route, view: ReadinessView): Backend[] {
  const backends = new Map<string, Backend>();
  for (const reference of spec.rules.flatMap(({ backendRefs }) => backendRefs)) {
    const { group = "", kind = Service.kind, namespace = metadata.namespace, name = "", weight = 1 } = reference;
    const known = backendKinds.get(kindId({ group, kind }));
    const verdict = known && referenced(view, known, name, namespace);
    if (!verdict) continue;
    const key = `${known.id} ${namespace}/${name}`;
    backends.set(key, { verdict, isUsed: weight > 0 || backends.get(key)?.isUsed === true });
  }
  return [...backends.values()];
}
