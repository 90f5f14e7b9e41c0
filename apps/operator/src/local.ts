// The fleet in this thread, for commands that ask one question and exit. Loads neither workers nor telemetry.
import type { Fleet } from "@muster/api/fleet";
import { Cluster } from "@muster/engine";
import type { ClusterOptions } from "@muster/engine";
import { openSource, placeOf } from "./cluster-spec.js";
import type { ClusterSpec } from "./cluster-spec.js";
import { createFleet } from "./fleet/fleet.js";
import { linkTo } from "./fleet/link.js";
import { Member } from "./fleet/member.js";

export { toFleetError, type ClusterSpec, type Origin } from "./cluster-spec.js";
export { takeDump } from "./take-dump.js";

export interface LocalFleet extends Fleet {
  close(): void;
}

export interface LocalOptions {
  /** The other clusters are not contacted. A name that is unknown is left for the first call to refuse. */
  readonly only?: readonly string[] | undefined;
  /** `plan` will be called. */
  readonly plans?: boolean;
}

/** It never writes, whatever the policies say. */
export async function openFleet(
  specs: readonly ClusterSpec[],
  { only, plans }: LocalOptions = {},
): Promise<LocalFleet> {
  const needsControl = plans === true || specs.some(({ policy }) => policy.manage.length > 0);
  const { createControl } = needsControl ? await import("@muster/engine/control") : {};
  const named = specs.filter((spec) => only?.includes(placeOf(spec).cluster));
  const wanted = named.length === new Set(only).size && only ? named : specs;
  const opened = await Promise.all(wanted.map(async (spec) => ({ spec, source: await openSource(spec) })));
  return fleetOf(
    opened.map(({ spec, source }) => ({
      ...placeOf(spec),
      source,
      control: createControl && ((parts) => createControl({ policy: spec.policy, writes: false }, parts)),
    })),
  );
}

export function fleetOf(
  sources: readonly (ClusterOptions["place"] & Pick<ClusterOptions, "source" | "control">)[],
): LocalFleet {
  const running = sources.map(({ source, control, ...place }) => {
    const member = new Member(place.cluster);
    const cluster = new Cluster({ place, source, control, onBatch: (batch) => member.topLevel.apply(batch) });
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
