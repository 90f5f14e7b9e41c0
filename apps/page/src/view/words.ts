import { formatDuration, refKey, visible, type Ref, type Status } from "@muster/api/fleet";
import { fleet, now } from "../connection.js";
import { isHidden } from "../model/causes.js";

const numbers = new Intl.NumberFormat("en");

export const figure = (count: number): string => numbers.format(count);

export const counted = (count: number, noun: string): string => `${figure(count)} ${noun}${count === 1 ? "" : "s"}`;

export const nameOf = ({ kind, name }: Ref): string => visible(`${kind}/${name}`);

export const placeOf = ({ cluster, namespace }: Ref): string =>
  visible([cluster, namespace].filter(Boolean).join(" / "));

/** The part of its name that differs from the others'. */
export const clusterOf = (name: string): string => visible(fleet.peek()?.cache.shortNameOf(name) ?? name);

export const hiddenCause = "What lies behind this is in a part of the cluster that you may not see";

export const isSame = (a: Ref, b: Ref): boolean => refKey(a) === refKey(b);

/** Empty for what is no workload. */
export function servingOf({ serving }: Status): string {
  if (!serving) return "";
  const share = `${figure(serving.ready)} of ${figure(serving.desired)}`;
  return serving.down ? `down, ${share} ready` : `serving ${share}`;
}

export function gistOf({ ref, message, blocker }: Status): string {
  if (blocker && isHidden(blocker)) return visible(message);
  return blocker && !isSame(blocker.ref, ref)
    ? `${nameOf(blocker.ref)}: ${visible(blocker.message)}`
    : visible(message);
}

/** Empty unless the cluster is a dump. */
export const takenAtOf = (cluster: string): string => fleet.value?.cache.clusters.get(cluster)?.takenAt ?? "";

/** Empty if not known. For a dump, the present is when it was taken. */
export function ageOf(since: string, cluster: string): string {
  return since && formatDuration((Date.parse(takenAtOf(cluster)) || now.value) - Date.parse(since));
}

const times = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "medium" });

export const timeOf = (at: string | number): string => times.format(new Date(at));
