import { takeInventory } from "@muster/engine";
import type { Dump, Listing } from "@muster/kube/dump";
import { keyOf } from "@muster/predicates";
import { withMaskedTerminations } from "@muster/readiness/rules";
import { openSource, placeOf } from "./cluster-spec.js";
import type { ClusterSpec } from "./cluster-spec.js";
import { catalogFor, controllersFor } from "./extensions/extensions.js";
import { withMaskedUris } from "./mask-uris.js";

/** What the rules and controllers read of one cluster, and which kinds could be listed. */
export async function takeDump(spec: ClusterSpec): Promise<Dump> {
  const catalog = await catalogFor(spec);
  const context = { catalog, settings: spec.policy.settings };
  const ofControllers = (await controllersFor(spec)).flatMap(({ create }) => create(context).selections);
  const redact = spec.rules?.length ? (await import("@muster/custom-rules")).redactorFor(spec.rules) : undefined;
  const source = await openSource(spec, catalog);
  try {
    const inventory = await takeInventory(source, catalog, ofControllers);
    const kinds = inventory.flatMap(({ kind: resource, found }): Listing[] => {
      if (found.type === "lost") return [{ resource, state: found.reason, message: found.message }];
      if (found.type !== "listed") return found.type === "unserved" ? [{ resource, state: "unserved" }] : [];
      const { namespaces, partial } = found;
      return [
        {
          resource,
          state: "listed",
          ...(namespaces && { namespaces: [...namespaces.keys()] }),
          ...(partial && { partial }),
        },
      ];
    });
    const objects = inventory.flatMap(({ found }) =>
      found.type === "listed" ? found.objects.toSorted((a, b) => (keyOf(a.metadata) < keyOf(b.metadata) ? -1 : 1)) : [],
    );
    return {
      cluster: placeOf(spec).cluster,
      takenAt: source.takenAt ?? new Date(),
      kinds,
      objects: objects.map((object) => withMaskedUris(withMaskedTerminations(redact?.(object) ?? object))),
    };
  } finally {
    source.close();
  }
}
