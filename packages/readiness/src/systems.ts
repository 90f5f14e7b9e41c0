import { createCatalog } from "./core/catalog.js";
import type { Catalog } from "./core/catalog.js";
import type { System } from "./core/judge.js";
import { dra } from "./dra/index.js";
import { dynamo } from "./dynamo/index.js";
import { gpuOperator } from "./gpu-operator/index.js";
import { grove } from "./grove/index.js";
import { judgeAnyKind } from "./kubernetes/any-kind.js";
import { kubernetes } from "./kubernetes/index.js";
import { kueue } from "./kueue/index.js";
import { lws } from "./lws/index.js";

/** The order is that in which their links are tried on an unready pod: Grove lifts its gate before Kueue is asked. */
export const systems: readonly System[] = [grove, kueue, gpuOperator, dra, kubernetes, dynamo, lws];

/** All of Muster's rules. */
export const catalog: Catalog = createCatalog(systems, judgeAnyKind);

/** The same, and these. */
export function catalogWith(system: System): Catalog {
  return createCatalog([...systems, system], judgeAnyKind);
}
