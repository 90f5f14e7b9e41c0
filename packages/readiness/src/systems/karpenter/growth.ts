// Whether a pool could add nodes for pods that do not exist yet. The cloud's instance types are not known.
import { eachValue } from "@muster/predicates";
import type { InputOf } from "@muster/predicates";
import {
  amountIn,
  amountsOf,
  gpusIn,
  ifVisible,
  inWords,
  isGpuResource,
  meets,
  plural,
  someNames,
} from "../../authoring.js";
import type { Amounts, NodePools, Remark } from "../../authoring.js";
import { NodePool, nodePoolLabel } from "./kinds.js";
import { poolsFor } from "./pools.js";

const poolFields = NodePool.select({
  spec: {
    limits: eachValue(true),
    template: { spec: { requirements: [{ key: String, operator: String, values: [String] }] } },
  },
});
type Pool = InputOf<typeof poolFields>;
type Nodes = Parameters<NodePools>[1];

const instanceType = "node.kubernetes.io/instance-type";

export const growth: NodePools = ({ placement, requests, count }, nodes, view) => {
  const names = ifVisible(() => poolsFor(placement, view));
  if (!names) return [{ fits: "unknown", text: "Muster cannot see Karpenter's NodePools" }];
  const pools = names
    .flatMap((name) => view.get(poolFields, name) ?? [])
    .map((pool) => ({ pool, size: sizeOf(pool, requests, nodes) }));
  const hopeful = pools.filter(({ size }) => size !== "too small");
  if (hopeful.length === 0)
    return pools.map(({ pool }) => ({
      fits: "never",
      text: `the nodes of NodePool ${pool.metadata.name} are too small`,
    }));

  const most = hopeful.reduce((sum, { pool }) => sum + podsWithinLimits(pool, requests), 0);
  if (most < count) {
    const hasOtherNodes = nodes.some(
      ({ suits, metadata }) => suits && !names.includes(metadata.labels[nodePoolLabel] ?? ""),
    );
    const text = `the limits of NodePool ${someNames(hopeful.map(({ pool }) => pool.metadata.name))} allow ${plural(most, "such pod")}`;
    return [{ fits: hasOtherNodes && most > 0 ? "unknown" : "never", text }];
  }
  return hopeful.map(({ pool: { metadata }, size }): Remark => {
    if (size === "enough") return { fits: "later", text: `NodePool ${metadata.name} can add nodes, within its limits` };
    const gpus = gpusIn(requests);
    const what = gpus > 0 ? `with ${inWords("nvidia.com/gpu", gpus)}` : "that are large enough";
    return {
      fits: "unknown",
      text: `NodePool ${metadata.name} matches, but does not say whether it can launch nodes ${what}`,
    };
  });
};

function podsWithinLimits({ spec }: Pool, requests: Amounts): number {
  const limits = amountsOf(spec.limits);
  const limited = Object.keys(spec.limits).filter((resource) => amountIn(requests, resource) > 0);
  return Math.min(...limited.map((resource) => Math.floor(amountIn(limits, resource) / amountIn(requests, resource))));
}

function sizeOf({ metadata, spec }: Pool, requests: Amounts, nodes: Nodes): "enough" | "too small" | "not known" {
  const own = nodes.filter((node) => node.metadata.labels[nodePoolLabel] === metadata.name);
  if (own.some(({ suits }) => suits)) return "enough";
  const { requirements } = spec.template.spec;
  const types = requirements.find(({ key, operator }) => key === instanceType && operator === "In")?.values;
  if (types?.every((type) => own.some((node) => node.metadata.labels[instanceType] === type))) return "too small";

  const gpus = gpusIn(requests);
  if (gpus === 0) return "not known";
  const counts = requirements.filter(({ key }) => key?.endsWith("-gpu-count"));
  const listed = counts.find(({ operator }) => operator === "In")?.values;
  if (listed) return listed.some((value) => Number(value) >= gpus) ? "enough" : "too small";
  if (counts.some((one) => one.operator === "Lt" && !meets({ [one.key ?? ""]: String(gpus) }, one))) return "too small";
  return gpus === 1 && Object.keys(spec.limits).some(isGpuResource) ? "enough" : "not known";
}

export const growthReads = [poolFields];
