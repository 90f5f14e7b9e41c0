import { visible } from "@muster/api/fleet";
import type { VNode } from "preact";
import { fleet, link, now, type Link } from "../connection.js";
import { counted, timeOf } from "./words.js";

const words: Record<Exclude<Link["type"], "live">, string> = {
  connecting: "Connecting",
  silent: "No signal",
  lost: "Disconnected",
  refused: "No access",
};

export function LinkState(): VNode {
  const { type } = link.value;
  const clusters = [...(fleet.value?.cache.clusters.values() ?? [])];
  const dumps = clusters.filter(({ isDump }) => isDump).length;
  const isStill = type === "live" && dumps > 0 && dumps === clusters.length;
  return (
    <span role="status" class={`link-state ${isStill ? "still" : type}`}>
      {type === "live" ? liveness(dumps, clusters.length) : words[type]}
    </span>
  );
}

function liveness(dumps: number, clusters: number): string {
  if (dumps === 0) return "Live";
  return dumps === clusters ? `${counted(dumps, "dump")}, not live` : `Live, but for ${counted(dumps, "dump")}`;
}

export function Outage(): VNode | null {
  const state = link.value;
  if (state.type !== "lost" && state.type !== "silent") return null;
  return (
    <p role="alert" class="outage">
      <strong>{state.type === "lost" ? `No connection: ${visible(state.why)}.` : "Muster has gone silent."}</strong>{" "}
      {fleet.value && `Nothing here is current; it is what was last heard, on ${timeOf(now.value)}. `}
      Trying again.
    </p>
  );
}
