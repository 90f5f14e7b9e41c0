import { visible } from "@muster/api/fleet";
import type { VNode } from "preact";
import { fleet, link, now, type Link } from "../connection.js";
import { timeOf } from "./words.js";

const words: Record<Link["type"], string> = {
  connecting: "Connecting",
  live: "Live",
  silent: "No signal",
  lost: "Disconnected",
  refused: "No access",
};

export function LinkState(): VNode {
  const { type } = link.value;
  return (
    <span role="status" class={`link-state ${type}`}>
      {words[type]}
    </span>
  );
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
