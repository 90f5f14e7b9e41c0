import { createCatalog } from "./core/catalog.js";
import type { Catalog } from "./core/catalog.js";
import type { System } from "./core/system.js";
import { judgeAnyKind, judgeUnread } from "./kubernetes/any-kind.js";
import { heldToPods } from "./kubernetes/held-to-pods.js";
import type { Deadlines } from "./kubernetes/deadlines.js";
import { kubernetes } from "./kubernetes/index.js";
import { builtInSystems } from "./systems/index.js";

/** The rules of Kubernetes itself, and of these systems. */
export function catalogOf(systems: readonly System[], deadlines?: Deadlines): Catalog {
  return createCatalog([...systems, kubernetes(deadlines)], { judgeByDefault: judgeAnyKind, judgeUnread, heldToPods });
}

/** All of Muster's own rules. */
export const catalog: Catalog = catalogOf(builtInSystems);
