import type { Change, Plan, PlanNote, Ref } from "@muster/api/fleet";
import type { Screen, Style } from "./terminal.js";
import { visible } from "./visible.js";
import { hanging, isSame, nameOf } from "./words.js";

const looks: Record<Change["action"], { readonly mark: string; readonly style: Style }> = {
  create: { mark: "+", style: "green" },
  update: { mark: "~", style: "yellow" },
  delete: { mark: "-", style: "red" },
};

/** A new DaemonSet is hundreds of lines, none of which replaces anything. */
const mostLinesOfNew = 30;

/** A paragraph for each object that was planned for, and a total. */
export function planLines(screen: Screen, { changes, notes }: Plan, wide: boolean): string[] {
  const paragraphs = new Map<string, string[]>();
  function add(controller: string, subject: Ref, lines: readonly string[]): void {
    const place = visible([subject.cluster, subject.namespace].filter(Boolean).join("/"));
    const heading = `${place}  ${screen.paint("bold", nameOf(subject))}  ${screen.paint("dim", visible(controller))}`;
    const paragraph = paragraphs.get(heading) ?? [heading];
    paragraphs.set(heading, paragraph);
    for (const line of lines) paragraph.push(line);
  }
  for (const note of notes) add(note.controller, note.ref, noteLines(screen, note));
  changes.forEach((change, at) =>
    add(change.controller, change.subject, changeLines(screen, wide ? change : abridged(change, changes[at - 1]))),
  );
  return [...[...paragraphs.values()].flatMap((lines) => [...lines, ""]), totalOf(changes)];
}

function noteLines(screen: Screen, { reason, message }: PlanNote): string[] {
  return hanging(screen, `  ${screen.paint("yellow", "!")} `, "    ", `${visible(reason)}: ${visible(message)}`);
}

/** Of a run of new objects of one kind, the start of the first says enough. */
function abridged(change: Change, previous: Change | undefined): Change {
  const follows = previous?.subject.cluster === change.subject.cluster && isSame(previous.subject, change.subject);
  const held = follows && change.held !== "" && change.held === previous.held ? "as above" : change.held;
  if (change.action !== "create") return { ...change, held };
  const lines = change.diff.split("\n").slice(0, -1);
  const shown = follows && previous.action === "create" && previous.ref.kind === change.ref.kind ? 0 : mostLinesOfNew;
  const rest = lines.length > shown ? [` ... ${lines.length - shown} more with -o wide`] : [];
  return { ...change, held, diff: [...lines.slice(0, shown), ...rest, ""].join("\n") };
}

function changeLines(screen: Screen, { action, ref, subject, summary, held, diff }: Change): string[] {
  const { mark, style } = looks[action];
  const elsewhere = ref.namespace !== "" && ref.namespace !== subject.namespace ? ` in ${visible(ref.namespace)}` : "";
  const what = `${screen.paint(style, action)} ${isSame(ref, subject) ? "it" : nameOf(ref)}${elsewhere}: ${visible(summary)}`;
  return [
    ...hanging(screen, `  ${screen.paint(style, mark)} `, "    ", what),
    ...(held ? hanging(screen, `    ${screen.paint("blue", "held:")} `, "      ", visible(held)) : []),
    ...diff
      .split("\n")
      .slice(0, -1)
      .map((line) => {
        const lineStyle = line.startsWith("+") ? "green" : line.startsWith("-") ? "red" : "dim";
        return `    ${screen.paint(lineStyle, visible(`${line.slice(0, 1)} ${line.slice(1)}`))}`;
      }),
  ];
}

function totalOf(changes: readonly Change[]): string {
  if (changes.length === 0) return "No changes.";
  const counts = Object.keys(looks).map(
    (action) => `${changes.filter((change) => change.action === action).length} to ${action}`,
  );
  const held = changes.filter((change) => change.held !== "").length;
  return `${counts.join(", ")}${held > 0 ? ` (${held} held)` : ""}. Nothing was changed.`;
}
