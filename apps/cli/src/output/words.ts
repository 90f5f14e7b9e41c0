import { formatDuration } from "@muster/api/fleet";
import type { Ref, State, Status } from "@muster/api/fleet";
import { stringWidth, wrap } from "./measure.js";
import type { Screen, Style } from "./terminal.js";
import { visible } from "./visible.js";

export { formatDuration };

const looks: Record<State, { readonly mark: string; readonly style: Style }> = {
  ready: { mark: "✓", style: "green" },
  progressing: { mark: "◐", style: "yellow" },
  failing: { mark: "✗", style: "red" },
  suspended: { mark: "‖", style: "blue" },
  terminating: { mark: "↓", style: "magenta" },
  unknown: { mark: "?", style: "cyan" },
};

export function inStateColour(screen: Screen, state: State, text: string): string {
  return screen.paint(looks[state].style, text);
}

export function markOf(screen: Screen, state: State): string {
  return inStateColour(screen, state, looks[state].mark);
}

export function nameOf({ kind, name }: Ref): string {
  return visible(`${kind}/${name}`);
}

export function isSame(a: Ref, b: Ref): boolean {
  return a.kind === b.kind && a.namespace === b.namespace && a.name === b.name;
}

/** `Pod/a and 39 more`. */
export function nameAndCount(ref: Ref, count: number): string {
  return count > 1 ? `${nameOf(ref)} and ${count - 1} more` : nameOf(ref);
}

/** The one thing to say of an object: what blocks it, or else its own message. */
export function gistOf({ ref, message, blocker, warnings, lastKnown }: Status): string {
  const elsewhere = blocker && blocker.ref.cluster !== ref.cluster ? ` in cluster ${visible(blocker.ref.cluster)}` : "";
  const gist =
    blocker && (elsewhere || !isSame(blocker.ref, ref))
      ? `${nameOf(blocker.ref)}${elsewhere}: ${visible(blocker.message)}`
      : visible(message);
  if (lastKnown) return `last known ${lastKnown.state}; ${gist}`;
  return !blocker && warnings.length > 0 ? `${gist}, but ${visible(warnings.join("; "))}` : gist;
}

export function servingCell(screen: Screen, { serving }: Status): string {
  if (!serving) return "-";
  const count = `${serving.ready}/${serving.desired}`;
  return serving.down ? screen.paint("red", `${count} down`) : count;
}

/** Follows a state: `, serving 3 of 4`. */
export function servingNote({ serving }: Status): string {
  if (!serving) return "";
  const { ready, desired, down } = serving;
  if (!down) return `, serving ${ready} of ${desired}`;
  return ready > 0 ? `, down although ${ready} of ${desired} replicas are ready` : `, down: serving 0 of ${desired}`;
}

/** Empty if not known. */
export function ageOf(screen: Screen, { ref, since }: Pick<Status, "ref" | "since">): string {
  const began = Date.parse(since);
  return Number.isNaN(began) ? "" : formatDuration(screen.now(ref.cluster) - began);
}

const leastWrapWidth = 30;

/** `text` behind `first`, wrapped to the screen, with `rest` before the lines that follow. */
export function hanging(screen: Screen, first: string, rest: string, text: string): string[] {
  if (screen.columns === Infinity) return [first + text];
  const width = Math.max(leastWrapWidth, screen.columns - Math.max(stringWidth(first), stringWidth(rest)));
  return wrap(text, width)
    .split("\n")
    .map((line, at) => (at === 0 ? first : rest) + line);
}
