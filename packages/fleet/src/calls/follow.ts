import { FleetError } from "@muster/api/fleet";
import type { Filter } from "@muster/api/fleet";
import type { MemberCluster } from "../members/member-cluster.js";
import type { ClusterRegistry } from "../members/registry.js";
import { clusterTest } from "./selection.js";
import type { Part, Selector } from "./selection.js";
import { Watch } from "./watch.js";

/** A watch that takes in clusters as they join or start to match, and lets go of those that leave or stop. */
export async function watchFleet(
  registry: ClusterRegistry,
  selector: Selector,
  filter: Filter,
  signal: AbortSignal,
): Promise<Watch> {
  const selected = await selector.select(filter, signal);
  signal.throwIfAborted();
  const watch = new Watch(selected, signal);
  const isSelected = clusterTest(filter.clusterSelector);
  const named = new Set(filter.clusters);
  /** Kept also while a cluster does not match, so that changing labels back and forth opens nothing new. */
  const shares = new WeakMap<MemberCluster, Promise<Part | "unsynced" | undefined>>();
  const shown = new Map<string, MemberCluster>();
  for (const part of selected.parts) {
    shares.set(part.member, Promise.resolve(part));
    shown.set(part.member.name, part.member);
  }

  async function shareOf(member: MemberCluster): Promise<Part | "unsynced" | undefined> {
    try {
      return (await selector.among([member], filter, signal)).parts[0];
    } catch (error) {
      // It lacks the kind, or cannot say yet. Either way it is asked again when it next comes into sync.
      shares.delete(member);
      return FleetError.from(error).code === "invalid-argument" ? undefined : "unsynced";
    }
  }

  function review(name: string): void {
    if (named.size > 0 && !named.has(name)) return;
    const member = registry.members.get(name);
    if (!member || !isSelected(member.description)) {
      // A cluster that was asked for by name must not just fall silent.
      shown.delete(name);
      watch.set(name, !member && named.has(name) ? "unsynced" : undefined);
    } else if (shown.get(name) !== member || !watch.has(name)) {
      shown.set(name, member);
      watch.set(name, "unsynced");
      const share = shares.get(member) ?? shareOf(member);
      shares.set(member, share);
      void share.then((found) => shown.get(name) === member && watch.set(name, found));
    }
  }

  registry.listeners.add(review);
  signal.addEventListener("abort", () => registry.listeners.delete(review));
  // The fleet may have changed while the first clusters were being listed.
  const changed = [...shown]
    .filter(([name, member]) => registry.members.get(name) !== member || !isSelected(member.description))
    .map(([name]) => name);
  const joined = [...registry.members.values()].filter(
    (member) => !shown.has(member.name) && isSelected(member.description),
  );
  for (const name of [...changed, ...joined.map((member) => member.name)]) review(name);
  return watch;
}
