import type { ClusterAccess } from "@muster/kube";
import { describe } from "@muster/kube/kubeconfig";
import type { SourceError } from "@muster/kube/source";

export type Labels = Readonly<Record<string, string>>;

/** One cluster of an inventory. It holds credentials: never log it. */
export interface Entry {
  readonly access: ClusterAccess;
  readonly labels: Labels;
  /** Its own could not be read, so no selector may rule it out. */
  readonly labelsUnknown?: boolean;
  /** Where it is written down, such as `Secret argocd/us-east`. */
  readonly origin: string;
}

export type Report =
  /** All of the source's clusters. Of two with one name, the one that was there first comes first. */
  | { readonly type: "listed"; readonly entries: readonly Entry[]; readonly warnings?: readonly string[] }
  /** The source cannot be read, which says nothing about its clusters. */
  | { readonly type: "failed"; readonly error: SourceError };

/** A place where clusters are written down. */
export interface ClusterSource {
  readonly name: string;
  /** Reports at once and after each change, until the signal aborts or the caller stops reading. */
  follow(signal: AbortSignal): AsyncIterable<Report>;
}

export type Unnamed = Omit<ClusterAccess, "name">;

export function broken(problem: string): Unnamed {
  return { server: "", problem };
}

/** A broken entry is an unreachable cluster: if it were left out, a release gate would pass without it. */
export async function orBroken(origin: string, make: () => Promise<Unnamed>): Promise<Unnamed> {
  try {
    return await make();
  } catch (error) {
    return broken(`${origin}: ${describe(error)}`);
  }
}
