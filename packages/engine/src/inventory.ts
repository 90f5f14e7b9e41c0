import type { SourceEvent, Source } from "@muster/kube/source";
import { kindId } from "@muster/predicates";
import type { Kind, KubeObject, Resource, Selection } from "@muster/predicates";
import { controllerStub, guessedResource, mostOwnerKinds } from "@muster/readiness/rules";
import type { Catalog } from "@muster/readiness/rules";
import { declaredBy, keptOf } from "./cache/kept.js";
import { withoutSecrets } from "./control/secrets.js";
import { changesOf } from "./reflectors.js";

/** For each kind that the rules read, its list or the reason why there is none. */
export type Inventory = readonly { readonly kind: Kind; readonly found: SourceEvent }[];

/** Lists everything once, cut down to the fields that the rules and the controllers read, and the owners of pods. */
export async function takeInventory(
  source: Source,
  catalog: Catalog,
  ofControllers: readonly Selection<unknown>[],
): Promise<Inventory> {
  const declared = declaredBy(catalog, ofControllers);
  async function list(kind: Kind): Promise<Inventory[number]> {
    const stop = new AbortController();
    const keep = keptOf(kind, declared(kind)).prune;
    // Muster's own rules read nothing secret. A custom one may take in a whole pod template.
    const prune = catalog.isReplaced(kind) ? (object: KubeObject) => withoutSecrets(keep(object)) as KubeObject : keep;
    for await (const found of changesOf(source, catalog, { kind, prune }, stop.signal)) {
      stop.abort();
      return { kind, found };
    }
    throw new Error(`The source said nothing of ${kind.plural}`);
  }

  const inventory = await Promise.all(catalog.kinds.map(list));
  let children = inventory.filter(({ kind }) => catalog.podKinds.includes(kind));
  while (children.length > 0) {
    const room = mostOwnerKinds - (inventory.length - catalog.kinds.length);
    const resources = await newOwnerKinds(children, inventory, source);
    children = await Promise.all(resources.slice(0, room).map((resource) => list(catalog.kindFor(resource))));
    inventory.push(...children);
  }
  return inventory;
}

async function newOwnerKinds(children: Inventory, known: Inventory, source: Source): Promise<Resource[]> {
  const objects = children.flatMap(({ found }) => (found.type === "listed" ? found.objects : []));
  const owners = new Map(objects.flatMap((child) => controllerStub(child) ?? []).map((stub) => [kindId(stub), stub]));
  for (const { kind } of known) owners.delete(kind.id);
  if (owners.size === 0) return [];
  const served = await source.discover(new AbortController().signal);
  return [...owners]
    .sort(([a], [b]) => (a < b ? -1 : 1))
    .map(([id, stub]) => served.find((resource) => kindId(resource) === id) ?? guessedResource(stub));
}
