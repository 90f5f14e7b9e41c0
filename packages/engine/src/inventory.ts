import type { Change, Source } from "@muster/kube/source";
import type { Kind } from "@muster/predicates";
import { catalog } from "@muster/readiness/rules";
import { prunerFor } from "./cache/table.js";
import { changesOf } from "./reflectors.js";

/** For each kind that the rules read, its list or the reason why there is none. */
export type Inventory = readonly { readonly kind: Kind; readonly found: Change }[];

/** Lists everything once, cut down to the fields that rules read. None of those can hold a secret. */
export async function takeInventory(source: Source): Promise<Inventory> {
  return Promise.all(
    catalog.kinds.map(async (kind) => {
      const stop = new AbortController();
      for await (const found of changesOf(source, { kind, prune: prunerFor(kind) }, stop.signal)) {
        stop.abort();
        return { kind, found };
      }
      throw new Error(`The source said nothing of ${kind.plural}`);
    }),
  );
}
