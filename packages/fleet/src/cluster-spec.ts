import { FleetError } from "@muster/api/fleet";
import type { Policy } from "@muster/controllers/settings";
import { SelectorError } from "@muster/engine";
import type { ClusterAccess } from "@muster/kube";
import type { DumpSpec } from "@muster/kube/dump";
import { SourceError } from "@muster/kube/source";
import type { Source } from "@muster/kube/source";
import { catalog } from "@muster/readiness/rules";
import type { Catalog, Place } from "@muster/readiness/rules";
import type { Extensions } from "./extensions/extensions.js";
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
export type ClusterSpec = Origin &
  Extensions & {
    readonly policy: Policy;
    /** Whether the logs of root causes may be read. */
    readonly logs?: boolean | undefined;
    readonly labels?: Readonly<Record<string, string>>;
    readonly labelsUnknown?: boolean | undefined;
  };

export function describe(spec: ClusterSpec): Description {
  const { labels = {}, labelsUnknown = false } = spec;
  return { labels, labelsUnknown, server: spec.type === "live" ? spec.access.server : "" };
}

export function placeOf(spec: Origin): Place {
  if (spec.type === "live") return { cluster: spec.access.name, context: spec.access.context };
  // Nothing says that the reader has a context of that name.
  return { cluster: spec.dump.name, context: undefined };
}

/** Loads only the code that this kind of source needs. */
export async function openSource(spec: Origin, { kinds }: Catalog): Promise<Source> {
  if (spec.type === "live")
    return (await import("@muster/kube")).connect(spec.access, { version: spec.version, watchesCrds: true });
  // The kinds of a system that is switched off are still known by their names.
  const known = new Set([...catalog.kinds, ...kinds.filter(({ guessed }) => !guessed)]);
  return (await import("@muster/kube/dump")).openDump(spec.dump, [...known]);
}

export function toFleetError(error: unknown): FleetError {
  if (error instanceof SelectorError) return new FleetError("invalid-argument", error.message, { cause: error });
  if (!(error instanceof SourceError)) return FleetError.from(error);
  return new FleetError(error.code === "invalid-input" ? "invalid-argument" : "unavailable", error.message, {
    cause: error,
  });
}
