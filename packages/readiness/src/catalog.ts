import { createCatalog } from "./core/catalog.js";
import type { Catalog } from "./core/catalog.js";
import type { System } from "./core/system.js";
import { judgeAnyKind, judgeUnread } from "./kubernetes/any-kind.js";
import { heldToPods } from "./kubernetes/held-to-pods.js";
import type { Deadlines } from "./kubernetes/deadlines.js";
import { kubernetes } from "./kubernetes/index.js";
import { namespaceLabels } from "./kubernetes/namespace-labels.js";
import { builtInSystems } from "./systems/index.js";

/** The rules of Kubernetes itself, and of these systems. */
export function catalogOf(
  systems: readonly System[],
  deadlines?: Deadlines,
  statusLabels: readonly string[] = [],
): Catalog {
  const all = [...systems, kubernetes(deadlines), ...(statusLabels.length > 0 ? [namespaceLabels] : [])];
  return { ...createCatalog(all, { judgeByDefault: judgeAnyKind, judgeUnread, heldToPods }), statusLabels };
}

/** All of Muster's own rules. */
export const catalog: Catalog = catalogOf(builtInSystems);
