// The fleet in this thread, for commands that ask one question and exit. Loads neither workers nor telemetry.
import type { Fleet } from "@muster/api/fleet";
import { Cluster } from "@muster/engine";
import type { Source } from "@muster/kube/source";
import { entry } from "@muster/predicates";
import { describe, openSource, placeOf, toFleetError } from "./cluster-spec.js";
import type { ClusterSpec } from "./cluster-spec.js";
import { createFleet } from "./calls/fleet.js";
import { catalogFor, controllersFor } from "./extensions/extensions.js";
import { linkTo } from "./members/link.js";
import { MemberCluster } from "./members/member-cluster.js";
import { ClusterRegistry } from "./members/registry.js";
import { followDestinations } from "./releases/index.js";
import type { Reach } from "./releases/index.js";
import { clusterTest } from "./calls/selection.js";

export interface LocalFleet extends Fleet {
  /** About files that were passed over. */
  readonly warnings: readonly string[];
  close(): void;
}

export interface LocalOptions {
  /** The other clusters are not contacted. A name that is unknown is left for the first call to refuse. */
  readonly only?: readonly string[] | undefined;
  /** Nor are those without these labels. */
  readonly clusterSelector?: string | undefined;
  /** `plan` will be called. */
  readonly plans?: boolean;
  /** The names that `plan` accepts. By default, those of the built-in controllers. */
  readonly controllers?: readonly string[] | undefined;
}

/** It never writes, whatever the policies say. */
export async function openFleet(specs: readonly ClusterSpec[], options: LocalOptions = {}): Promise<LocalFleet> {
  const askedAt = performance.now();
  const wanted = narrowed(specs, options);
  const needsControl = options.plans === true || wanted.some(({ policy }) => policy.manage.length > 0);
  const { createControl } = needsControl ? await import("@muster/engine/control") : {};
  const opened = await Promise.all(
    wanted.map(async (spec) => {
      const catalog = await catalogFor(spec);
      const controllers = needsControl ? await controllersFor(spec) : [];
      return { spec, catalog, controllers, source: await openSource(spec, catalog) };
    }),
  );
  const running = opened.map(({ spec, source, catalog, controllers }) => {
    const place = placeOf(spec);
    const member = new MemberCluster(place.cluster, describe(spec));
    const cluster = new Cluster({
      place,
      source: spec.type === "dump" && !needsControl ? unpruned(source) : source,
      catalog,
      logs: spec.logs,
      onBatch: (batch) => member.topLevel.apply(batch),
      control: createControl?.({ controllers, policy: spec.policy, writes: false }),
    });
    member.attach(linkTo(cluster));
    return { member, cluster };
  });
  const registry = new ClusterRegistry(running.map(({ member }) => member));
  const fleet = createFleet(registry, Infinity, options.controllers, askedAt);
  /** A cluster that was not selected is contacted after all if a release has its members there. */
  const further = new Map<string, Promise<LocalFleet>>();
  const reach: Reach = {
    clusters: () => Promise.resolve(specs.map((spec) => ({ name: placeOf(spec).cluster, ...describe(spec) }))),
    fleetOf: (name) =>
      registry.members.has(name)
        ? Promise.resolve(fleet)
        : entry(further, name, () => openFleet(specs.filter((spec) => placeOf(spec).cluster === name))),
  };
  return {
    ...followDestinations(fleet, reach),
    warnings: opened.flatMap(({ source }) => source.warnings ?? []),
    close() {
      for (const { cluster } of running) cluster.close();
      for (const opening of further.values())
        opening.then(
          (other) => other.close(),
          () => undefined,
        );
    },
  };
}

/** A dump is in memory anyway, and rules see the same either way, so pruning would only copy it. */
function unpruned(source: Source): Source {
  return { ...source, follow: (resource, _prune, signal) => source.follow(resource, (object) => object, signal) };
}

function narrowed(specs: readonly ClusterSpec[], { only, clusterSelector }: LocalOptions): readonly ClusterSpec[] {
  if (!only) {
    const isSelected = selectorOf(clusterSelector);
    return specs.filter((spec) => isSelected(describe(spec)));
  }
  const named = specs.filter((spec) => only.includes(placeOf(spec).cluster));
  return named.length === new Set(only).size ? named : specs;
}

/** Throws an `invalid-argument` for a bad selector. */
function selectorOf(text: string | undefined): ReturnType<typeof clusterTest> {
  try {
    return clusterTest(text);
  } catch (error) {
    throw toFleetError(error);
  }
}
