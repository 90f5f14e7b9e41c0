import { byType, defineIndex, eachValue } from "@muster/predicates";
import type { InputOf, View } from "@muster/predicates";
import {
  amountIn,
  amountsOf,
  failing,
  formatAmount,
  gpusIn,
  joined,
  judge,
  largestShares,
  meets,
  nodeRoom,
  progressing,
  quoted,
  ready,
  untolerated,
} from "../../authoring.js";
import type { Placement, ReadinessView, Share } from "../../authoring.js";
import { Node } from "../../kubernetes/kinds.js";
import { NodePool, nodePoolLabel } from "./kinds.js";

const condition = { status: String, reason: String, message: String, lastTransitionTime: String } as const;

export const poolJudge = judge(
  NodePool.select({
    status: { conditions: byType({ Ready: condition, ValidationSucceeded: condition, NodeClassReady: condition }) },
  }),
  ({ status: { conditions } }) => {
    const { Ready } = conditions;
    const since = Ready?.lastTransitionTime;
    if (Ready?.status === "True") return ready("Ready", "may launch nodes", { since });
    if (!Ready) return progressing("NoStatus", "Karpenter has not looked at it yet");
    const [type, { status, reason, message } = Ready] =
      Object.entries(conditions).find(([type, one]) => type !== "Ready" && one && one.status !== "True") ?? [];
    return failing("PoolNotReady", joined(": ", `${type ?? "Ready"}=${status ?? ""}`, reason, quoted(message)), {
      since,
    });
  },
);

const templateFields = NodePool.select({
  spec: {
    template: {
      metadata: { labels: eachValue(String) },
      spec: {
        requirements: [{ key: String, operator: String, values: [String] }],
        taints: [{ key: String, value: String, effect: String }],
      },
    },
  },
});
type Pool = InputOf<typeof templateFields>;

export function hasPools(view: View): boolean {
  return view.list(templateFields).length > 0;
}

/** The pools whose labels and taints do not rule the pod out. Their instance types are not known. */
export function poolsFor(placement: Placement, view: View): string[] {
  const terms = placement.affinity.nodeAffinity.requiredDuringSchedulingIgnoredDuringExecution.nodeSelectorTerms;
  const matches = (pool: Pool): boolean =>
    untolerated(placement, { spec: { unschedulable: false, taints: pool.spec.template.spec.taints } }).length === 0 &&
    Object.entries(placement.nodeSelector).every(([key, value]) => mayLabel(pool, key, value)) &&
    (terms.length === 0 ||
      terms.some(({ matchExpressions }) =>
        matchExpressions.every(
          ({ key = "", operator, values }) => operator !== "In" || values.some((value) => mayLabel(pool, key, value)),
        ),
      ));
  return view.list(templateFields).flatMap((pool) => (matches(pool) ? [pool.metadata.name] : []));
}

function mayLabel({ metadata, spec: { template } }: Pool, key: string, value: string): boolean {
  const fixed = { ...template.metadata.labels, [nodePoolLabel]: metadata.name } as Record<string, string>;
  if (Object.hasOwn(fixed, key)) return fixed[key] === value;
  const requirements = template.spec.requirements.filter((requirement) => requirement.key === key);
  // The labels of Kubernetes and of the cloud come with the instance. Any other must be in the pool.
  if (requirements.length === 0)
    return /kubernetes\.io\/|k8s\.io\/|karpenter\.|amazonaws\.com\/|k8s\.aws\/|azure\.com\//.test(key);
  return requirements.every((requirement) => meets({ [key]: value }, requirement));
}

const limitFields = NodePool.select({ spec: { limits: eachValue(true) }, status: { resources: eachValue(true) } });

/** `cpu 32 of 32, nvidia.com/gpu 8 of 8`. */
export function usageOf(pool: string, view: View): string {
  const { spec, status } = view.get(limitFields, pool) ?? {};
  const [limits, used] = [amountsOf(spec?.limits ?? {}), amountsOf(status?.resources ?? {})];
  return Object.keys(spec?.limits ?? {})
    .sort()
    .map(
      (name) => `${name} ${formatAmount(name, amountIn(used, name))} of ${formatAmount(name, amountIn(limits, name))}`,
    )
    .join(", ");
}

const nodesOfPool = defineIndex(Node.select({ metadata: { labels: { [nodePoolLabel]: String } } }), ({ metadata }) => [
  metadata.labels[nodePoolLabel],
]);

/** Who holds the pool's GPUs; or, if it has none, who has pods on its nodes. */
export function holdersOfPool(pool: string, view: ReadinessView): Share[] {
  const rooms = view.probe(nodeRoom, nodesOfPool(pool));
  const hasGpus = rooms.some(({ capacity }) => gpusIn(capacity) > 0);
  return largestShares(
    rooms
      .flatMap(({ holders }) => holders.filter(({ staysWithNode }) => !staysWithNode))
      .map(({ workload, requests }) => ({ workload, amount: hasGpus ? gpusIn(requests) : 1 })),
  );
}

export const poolsReads = [templateFields, limitFields, nodesOfPool];
