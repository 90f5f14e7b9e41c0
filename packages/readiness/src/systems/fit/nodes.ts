// The nodes that are worth looking at for a shape. Each step is shared, and is redone only if the one before it differs.
import { amountIn, isUsable, nodeRoom, offerFields, offerOf, pinnedNode } from "../../authoring.js";
import type { Offer, Placement, PodShape, ReadinessView, Room } from "../../authoring.js";
import { isExtended } from "./shape.js";

function allOffers(_key: string, view: ReadinessView): Offer[] {
  return view.list(offerFields).map(offerOf);
}

function countNodes(_key: string, view: ReadinessView): number {
  return view.shared(allOffers, "").length;
}

export function nodeCount(view: ReadinessView): number {
  return view.shared(countNodes, "");
}

/** Each of a DaemonSet's pods has a shape of its own, and must not cost a pass over all nodes. */
export function offersFor(placement: Placement, view: ReadinessView): readonly Offer[] {
  const pinned = view.get(offerFields, pinnedNode(placement));
  return pinned ? [offerOf(pinned)] : view.shared(allOffers, "");
}

function findUsable(key: string, view: ReadinessView): string[] {
  const [placement, devices] = JSON.parse(key) as [Placement, string[]];
  return offersFor(placement, view)
    .filter((node) => devices.every((device) => amountIn(node.allocatable, device) > 0) && isUsable(placement, node))
    .map(({ metadata }) => metadata.name);
}

function findRooms(key: string, view: ReadinessView): Room[] {
  return view.shared(findUsable, key).flatMap((name) => view.answer(nodeRoom, name) ?? []);
}

function keyOf({ placement, requests }: PodShape): string {
  return JSON.stringify([placement, Object.keys(requests).filter(isExtended)]);
}

/** The usable nodes that have some of each device that the shape needs. No pod elsewhere is looked at. */
export function usableRooms(shape: PodShape, view: ReadinessView): readonly Room[] {
  return view.shared(findRooms, keyOf(shape));
}
