import { FleetError } from "@muster/api/fleet";
import type { Policy } from "@muster/controllers/settings";
import type { CustomRule } from "@muster/custom-rules";
import { SelectorError } from "@muster/engine";
import type { ClusterAccess } from "@muster/kube";
import type { DumpSpec } from "@muster/kube/dump";
import { SourceError } from "@muster/kube/source";
import type { Source } from "@muster/kube/source";
import { entry } from "@muster/predicates";
import { catalog } from "@muster/readiness/rules";
import type { Catalog, Place } from "@muster/readiness/rules";
import type { Description } from "./members/member-cluster.js";

/** Where one cluster's objects come from. */
export type Origin =
  | {
      readonly type: "live";
      readonly access: ClusterAccess;
      /** Muster's, for the audit log. */ readonly version?: string;
    }
  | { readonly type: "dump"; readonly dump: DumpSpec };

/** Plain data, so that it can be handed to a worker. */
export type ClusterSpec = Origin & {
  readonly policy: Policy;
  /** Whether the logs of root causes may be read. */
  readonly logs?: boolean | undefined;
  readonly labels?: Readonly<Record<string, string>>;
  readonly labelsUnknown?: boolean | undefined;
  readonly rules?: readonly CustomRule[] | undefined;
};

export function describe(spec: ClusterSpec): Description {
  const { labels = {}, labelsUnknown = false } = spec;
  return { labels, labelsUnknown, server: spec.type === "live" ? spec.access.server : "" };
}

export function placeOf(spec: Origin): Place {
  if (spec.type === "live") return { cluster: spec.access.name, context: spec.access.context };
  // A folder is named after its cluster. Loose files could be from anywhere.
  const named = spec.dump.inputs.every(({ type }) => type === "directory");
  return { cluster: spec.dump.name, context: named ? spec.dump.name : undefined };
}

/** Loads only the code that this kind of source needs. */
export async function openSource(spec: Origin): Promise<Source> {
  if (spec.type === "live") return (await import("@muster/kube")).connect(spec.access, { version: spec.version });
  return (await import("@muster/kube/dump")).openDump(spec.dump, catalog.kinds);
}

const catalogs = new Map<string, Promise<Catalog>>();

/** Clusters with the same rules share them. CEL is loaded only if there are any. */
export function catalogFor({ rules = [] }: Pick<ClusterSpec, "rules">): Promise<Catalog> {
  if (rules.length === 0) return Promise.resolve(catalog);
  return entry(catalogs, JSON.stringify(rules), async () => (await import("@muster/custom-rules")).catalogOf(rules));
}

export function toFleetError(error: unknown): FleetError {
  if (error instanceof SelectorError) return new FleetError("invalid-argument", error.message, { cause: error });
  if (!(error instanceof SourceError)) return FleetError.from(error);
  return new FleetError(error.code === "invalid-input" ? "invalid-argument" : "unavailable", error.message, {
    cause: error,
  });
}
