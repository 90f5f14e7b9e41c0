import type { SourceEvent, Source } from "@muster/kube/source";
import type { Kind, KubeObject, Selection } from "@muster/predicates";
import type { Catalog } from "@muster/readiness/rules";
import { declaredBy, keptOf } from "./cache/kept.js";
import { withoutSecrets } from "./control/secrets.js";
import { changesOf } from "./reflectors.js";

/** For each kind that the rules read, its list or the reason why there is none. */
export type Inventory = readonly { readonly kind: Kind; readonly found: SourceEvent }[];

/** Lists everything once, cut down to the fields that the rules and the controllers read. */
export async function takeInventory(
  source: Source,
  catalog: Catalog,
  ofControllers: readonly Selection<unknown>[],
): Promise<Inventory> {
  const declared = declaredBy(catalog, ofControllers);
  return Promise.all(
    catalog.kinds.map(async (kind) => {
      const stop = new AbortController();
      const keep = keptOf(kind, declared(kind)).prune;
      // Muster's own rules read nothing secret. A custom one may take in a whole pod template.
      const prune = kind.guessed ? (object: KubeObject) => withoutSecrets(keep(object)) as KubeObject : keep;
      for await (const found of changesOf(source, catalog, { kind, prune }, stop.signal)) {
        stop.abort();
        return { kind, found };
      }
      throw new Error(`The source said nothing of ${kind.plural}`);
    }),
  );
}
