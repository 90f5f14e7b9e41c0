import { FleetError } from "@muster/api/fleet";
import type { Filter } from "@muster/api/fleet";
import type { Member } from "./member.js";
import type { Roster } from "./roster.js";
import { clusterTest } from "./selection.js";
import type { Part, Selector } from "./selection.js";
import { Watch } from "./watch.js";

/** A watch that takes in clusters as they join or start to match, and lets go of those that leave or stop. */
export async function watchFleet(
  roster: Roster,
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
  const shares = new WeakMap<Member, Promise<Part | "unsynced" | undefined>>();
  const shown = new Map<string, Member>();
  for (const part of selected.parts) {
    shares.set(part.member, Promise.resolve(part));
    shown.set(part.member.name, part.member);
  }

  async function shareOf(member: Member): Promise<Part | "unsynced" | undefined> {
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
    const member = roster.members.get(name);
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

  roster.listeners.add(review);
  signal.addEventListener("abort", () => roster.listeners.delete(review));
  // The fleet may have changed while the first clusters were being listed.
  const changed = [...shown]
    .filter(([name, member]) => roster.members.get(name) !== member || !isSelected(member.description))
    .map(([name]) => name);
  const joined = [...roster.members.values()].filter(
    (member) => !shown.has(member.name) && isSelected(member.description),
  );
  for (const name of [...changed, ...joined.map((member) => member.name)]) review(name);
  return watch;
}
