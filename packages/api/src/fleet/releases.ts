import type { ClusterInfo, Ref, Release, Status } from "./model.js";

/** The name of the cluster that a release's destination means: by its API server if that is given, else by its name. */
export function findDestination(
  clusters: readonly Pick<ClusterInfo, "name" | "server">[],
  { name, server }: NonNullable<Release["destination"]>,
): string | undefined {
  return clusters.find((cluster) => (server ? normal(cluster.server) === normal(server) : cluster.name === name))?.name;
}

function normal(server: string): string {
  return (URL.canParse(server) ? new URL(server).href : server).replace(/(?<!\/)\/+$/, "");
}

export function isJudgedByFleet<T extends Status>(status: T): status is T & { readonly release: Release } {
  return status.release?.judgedByFleet === true;
}

/** Names the object for a further call. With its group, since a kind's name alone may mean another. */
export function targetOfRef({ cluster, apiVersion, kind, namespace, name }: Ref): Omit<Ref, "apiVersion"> {
  const group = apiVersion.slice(0, Math.max(0, apiVersion.indexOf("/")));
  return { cluster, kind: group ? `${kind}.${group}` : kind, namespace, name };
}
