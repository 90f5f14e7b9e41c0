import type { ClusterInfo, KindInfo, State } from "@muster/api/fleet";
import { Table } from "./table.js";
import type { Screen } from "./terminal.js";
import { visible } from "./visible.js";
import { formatDuration, inStateColour } from "./words.js";

const colourAs: Record<ClusterInfo["state"] | KindInfo["state"], State> = {
  synced: "ready",
  unserved: "unknown",
  omitted: "unknown",
  syncing: "progressing",
  degraded: "progressing",
  forbidden: "failing",
  unreachable: "failing",
};

/** A row per cluster, or with `wide` a row per cluster and kind. */
export function clusterLines(screen: Screen, clusters: readonly ClusterInfo[], wide: boolean): string[] {
  const stateOf = ({ state }: ClusterInfo | KindInfo): string => inStateColour(screen, colourAs[state], state);
  if (wide) {
    const rows = clusters.flatMap(({ name, kinds }) =>
      kinds.map((kind) => [
        visible(name),
        visible(kind.kind),
        stateOf(kind),
        String(kind.objects),
        lagOf(kind),
        visible(kind.message),
      ]),
    );
    return new Table(screen, ["CLUSTER", "KIND", "STATE", "OBJECTS", "LAG", "DETAIL"], true).lines(rows);
  }
  const rows = clusters.map((cluster) => [
    visible(cluster.name),
    stateOf(cluster),
    String(cluster.kinds.reduce((sum, { objects }) => sum + objects, 0)),
    cluster.lastContact ? `${formatDuration(screen.now(cluster.name) - Date.parse(cluster.lastContact))} ago` : "-",
    lagOf(cluster),
    visible(
      Object.entries(cluster.labels)
        .map(([key, value]) => `${key}=${value}`)
        .sort()
        .join(","),
    ) || "-",
    visible(detailOf(cluster)),
  ]);
  return new Table(screen, ["CLUSTER", "STATE", "OBJECTS", "CONTACT", "LAG", "LABELS", "DETAIL"]).lines(rows);
}

function lagOf({ lagSeconds }: ClusterInfo | KindInfo): string {
  return lagSeconds === undefined ? "-" : formatDuration(lagSeconds * 1000);
}

function detailOf({ kinds, message, missingPermissions, takenAt, server }: ClusterInfo): string {
  if (missingPermissions.length > 0 && !kinds.some(({ state }) => state === "unreachable")) {
    return `may not list and watch ${missingPermissions.join(", ")}`;
  }
  return message || (takenAt ? `dump taken at ${takenAt}` : server);
}
