import { logHeading } from "@muster/api/fleet";
import type { Fault, LogQuote } from "@muster/api/fleet";
import type { Screen } from "./terminal.js";
import { visible } from "./visible.js";
import { hanging } from "./words.js";

/** What a cause's log says, and why it was not read. */
export function logLines(screen: Screen, indent: string, { message, log, logNote }: Fault): string[] {
  // A termination message is already part of the message.
  const adds = log && (log.class !== "" || log.lines.some((line) => !message.includes(line)));
  return [
    ...(adds ? quoteLines(screen, indent, log) : []),
    ...(logNote === undefined ? [] : hanging(screen, indent, indent, screen.paint("dim", `(${visible(logNote)})`))),
  ];
}

export function quoteLines(screen: Screen, indent: string, log: LogQuote): string[] {
  if (log.lines.length === 0 && log.class === "") return [];
  const heading = visible(logHeading(log));
  return [
    ...hanging(screen, indent, indent, screen.paint(log.class ? "bold" : "dim", heading)),
    ...log.lines.flatMap((line) => hanging(screen, indent + screen.paint("dim", "> "), `${indent}  `, visible(line))),
  ];
}
