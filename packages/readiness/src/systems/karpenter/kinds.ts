import type { V1NodeSelectorRequirement, V1Taint } from "@kubernetes/client-node";
import { defineKind } from "@muster/predicates";
import type { Resource } from "@muster/predicates";
import type { Condition, CustomObject } from "../../kubernetes/kinds.js";

function karpenter(kind: string, plural: string): Resource {
  return { group: "karpenter.sh", kind, plural, namespaced: false, versions: ["v1"] };
}

type Quantities = Record<string, number | string>;

interface NodeClaimSpec {
  requirements?: V1NodeSelectorRequirement[];
  taints?: V1Taint[];
  startupTaints?: V1Taint[];
}

interface NodePoolSpec {
  template?: { metadata?: { labels?: Record<string, string> }; spec?: NodeClaimSpec };
  limits?: Quantities;
}

export const NodePool = defineKind<CustomObject<NodePoolSpec, { conditions?: Condition[]; resources?: Quantities }>>(
  karpenter("NodePool", "nodepools"),
);
export const NodeClaim = defineKind<CustomObject<NodeClaimSpec, { conditions?: Condition[]; nodeName?: string }>>(
  karpenter("NodeClaim", "nodeclaims"),
);

/** On a pool's NodeClaims and Nodes. */
export const nodePoolLabel = "karpenter.sh/nodepool";
