import { sha1 } from "@noble/hashes/legacy";
import { bytesToHex, utf8ToBytes } from "@noble/hashes/utils";
import { originLabel, originUidAnnotation } from "./kinds.js";

interface SetMetadata {
  readonly name: string;
  readonly uid?: string | undefined;
  readonly labels?: Readonly<Record<string, string | undefined>> | undefined;
  readonly annotations?: Readonly<Record<string, string | undefined>> | undefined;
}

/** The name that Kueue gives the Workload of one group of a LeaderWorkerSet. `maxLength` is 63 under `ShortWorkloadNames`. */
export function workloadName(set: SetMetadata, group: number, maxLength: 63 | 253 = 253): string {
  // A copy that MultiKueue made has the Workloads of its original.
  const origin = set.labels?.[originLabel] === undefined ? undefined : set.annotations?.[originUidAnnotation];
  const owner = `${set.name}-${group}`;
  const parts = ["LeaderWorkerSet", "leaderworkerset.x-k8s.io", owner, origin ?? set.uid ?? ""];
  const suffix = `-${bytesToHex(sha1(utf8ToBytes(parts.join("\n")))).slice(0, 5)}`;
  return `leaderworkerset-${owner}`.slice(0, maxLength - suffix.length) + suffix;
}
