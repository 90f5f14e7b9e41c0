import type { LiveSource } from "@muster/kube";
import { LeaseView } from "@muster/kube/leases";
import type { LeaseGroup, SeenLease } from "@muster/kube/leases";
import type { Logger } from "../logger.js";
import type { Merged } from "./fleet.js";

/** The operator's replicas, as their Leases on the hub give them. */
export interface Replicas {
  readonly count: number;
  /** Keeps the merged fleet's replicas current. While the hub is out of reach, the last known ones are asked. */
  feed(merged: Merged, logger: Logger): void;
}

/** Resolves once the Leases have been listed. */
export async function followReplicas(hub: LiveSource, group: LeaseGroup, signal: AbortSignal): Promise<Replicas> {
  const view = new LeaseView(hub, group, signal);
  await view.listed;
  return {
    get count() {
      return heldIn(view).length;
    },
    feed: (merged, logger) => feed(view, merged, logger),
  };
}

function heldIn({ leases }: LeaseView): SeenLease[] {
  return leases.filter(({ identity, state }) => identity !== "" && state !== "deleted");
}

function feed(view: LeaseView, merged: Merged, logger: Logger): void {
  let logged: string | undefined;
  function update(): void {
    const held = heldIn(view);
    merged.setReplicas(
      held.map(({ name, identity, address, claims }) => ({ id: name, identity, address, clusters: claims })),
    );
    const replicas = held.map(({ identity }) => identity).sort();
    const news = view.trouble?.message ?? replicas.join();
    if (news === logged) return;
    logged = news;
    if (view.trouble) logger.warn({ detail: news }, "using the last known replicas");
    else logger.info({ replicas }, "replicas changed");
  }
  view.listeners.add(update);
  update();
}
