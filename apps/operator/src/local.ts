// The fleet in this thread, for commands that ask one question and exit. Loads neither workers nor telemetry.
import type { Fleet } from "@muster/api/fleet";
import { Cluster } from "@muster/engine";
import type { Source } from "@muster/kube/source";
import { openSource, placeOf } from "./cluster-spec.js";
import type { ClusterSpec } from "./cluster-spec.js";
import { createFleet } from "./fleet/fleet.js";
import { linkTo } from "./fleet/link.js";
import { Member } from "./fleet/member.js";

export { toFleetError, type ClusterSpec } from "./cluster-spec.js";
export { takeDump } from "./take-dump.js";

export interface LocalFleet extends Fleet {
  close(): void;
}

/** With `only`, the other clusters are not contacted. A name that is unknown is left for the first call to refuse. */
export async function openFleet(specs: readonly ClusterSpec[], only?: readonly string[]): Promise<LocalFleet> {
  const named = specs.filter((spec) => only?.includes(placeOf(spec).cluster));
  const wanted = named.length === new Set(only).size && only ? named : specs;
  const opened = await Promise.all(wanted.map(async (spec) => ({ spec, source: await openSource(spec) })));
  return fleetOf(opened.map(({ spec, source }) => ({ ...placeOf(spec), source })));
}

export function fleetOf(
  sources: readonly { readonly cluster: string; readonly context?: string | undefined; readonly source: Source }[],
): LocalFleet {
  const running = sources.map(({ source, ...place }) => {
    const member = new Member(place.cluster);
    const cluster = new Cluster({ place, source, onBatch: (batch) => member.topLevel.apply(batch) });
    member.attach(linkTo(cluster));
    return { member, cluster };
  });
  return {
    ...createFleet(
      running.map(({ member }) => member),
      Infinity,
    ),
    close: () => running.forEach(({ cluster }) => cluster.close()),
  };
}
