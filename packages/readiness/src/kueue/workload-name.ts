import { sha1 } from "@noble/hashes/legacy";
import { bytesToHex, utf8ToBytes } from "@noble/hashes/utils";

/**
 * The name that Kueue gives the Workload of one group of a LeaderWorkerSet.
 * For a copy that MultiKueue made, pass the uid of the original. `maxLength` is 63 under `ShortWorkloadNames`.
 */
export function workloadName(
  set: { readonly name: string; readonly uid: string },
  group: number,
  maxLength: 63 | 253 = 253,
): string {
  const owner = `${set.name}-${group}`;
  const digest = sha1(utf8ToBytes(["LeaderWorkerSet", "leaderworkerset.x-k8s.io", owner, set.uid].join("\n")));
  const suffix = `-${bytesToHex(digest).slice(0, 5)}`;
  return `leaderworkerset-${owner}`.slice(0, maxLength - suffix.length) + suffix;
}
