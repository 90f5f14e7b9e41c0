import { FleetError } from "@muster/api/fleet";
import { limits } from "./limits.js";

/** Takes a place for one stream of a connection, and returns the function that gives it back. */
export type StreamQuota = (peer: string) => () => void;

export function createStreamQuota(): StreamQuota {
  const byPeer = new Map<string, number>();
  let total = 0;

  function add(peer: string, change: number): void {
    const count = (byPeer.get(peer) ?? 0) + change;
    if (count === 0) byPeer.delete(peer);
    else byPeer.set(peer, count);
    total += change;
  }

  return (peer) => {
    if (byPeer.get(peer) === limits.streamsPerConnection) {
      throw new FleetError("resource-exhausted", `a connection may have ${limits.streamsPerConnection} streams open`);
    }
    if (total === limits.streams) {
      throw new FleetError("resource-exhausted", `the server has reached its limit of ${limits.streams} open streams`);
    }
    add(peer, 1);
    return () => add(peer, -1);
  };
}
