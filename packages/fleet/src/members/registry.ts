import type { MemberCluster } from "./member-cluster.js";

/** The clusters of the fleet, as they come and go. */
export class ClusterRegistry {
  /** Told the name of each cluster that has joined, left, changed its labels or come into sync. */
  readonly listeners = new Set<(name: string) => void>();
  readonly #members = new Map<string, MemberCluster>();

  constructor(members: readonly MemberCluster[] = []) {
    for (const member of members) this.add(member);
  }

  get members(): ReadonlyMap<string, MemberCluster> {
    return this.#members;
  }

  add(member: MemberCluster): void {
    const { name, topLevel } = member;
    let { state } = topLevel.sync;
    topLevel.listeners.add(() => {
      const was = state;
      state = topLevel.sync.state;
      if (state === "synced" && was !== state) this.changed(name);
    });
    this.#members.set(name, member);
    this.changed(name);
  }

  remove(member: MemberCluster): void {
    this.#members.delete(member.name);
    this.changed(member.name);
    member.leave();
  }

  changed(name: string): void {
    for (const listener of this.listeners) listener(name);
  }
}
