import { expect, it, vi } from "vitest";
import { inventoryOf } from "./inventory.js";
import type { InventoryFlags } from "./inventory.js";

vi.mock("./version.js", () => ({ version: "1.2.3" }));

const folder = { type: "kubeconfig-dir", path: "clusters" } as const;
const argocd = { type: "argocd" } as const;
const clusterApi = { type: "cluster-api" } as const;

it.each<[InventoryFlags, boolean, string[]]>([
  [{}, false, ["contexts"]],
  [{}, true, ["cluster-api"]],
  [{ kubeconfig: "hub" }, true, ["cluster-api"]],
  [{ context: ["a"] }, true, ["contexts"]],
  [{ inventory: [argocd], kubeconfig: "hub" }, true, ["argocd"]],
  [{ inventory: [argocd], allContexts: true }, false, ["contexts", "argocd"]],
  [{ kubeconfigDir: [folder] }, false, ["kubeconfig-dir"]],
  [{ kubeconfigDir: [folder], kubeconfig: "more" }, false, ["contexts", "kubeconfig-dir"]],
])("takes %j, with configured sources: %s, to mean %j", (flags, configured, expected) => {
  const { contexts, sources } = inventoryOf(flags, configured ? { sources: [clusterApi] } : undefined);
  expect([...(contexts ? ["contexts"] : []), ...sources.map(({ type }) => type)]).toEqual(expected);
});
