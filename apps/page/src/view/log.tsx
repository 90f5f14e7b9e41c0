import { logHeading, visible, type Fault, type LogQuote } from "@muster/api/fleet";
import type { VNode } from "preact";
import { Folded } from "./text.js";

/** What a cause's log says, the log that led to it, and why one was not read. */
export function Logs({ of: { log, victimLogs = [], logNote } }: { of: Fault }): VNode {
  return (
    <>
      {log && <Quote log={log} />}
      {victimLogs[0] && <Quote log={victimLogs[0]} />}
      {logNote !== undefined && <p class="quiet">({visible(logNote)})</p>}
    </>
  );
}

function Quote({ log }: { log: LogQuote }): VNode | null {
  if (log.lines.length === 0 && log.class === "") return null;
  return (
    <figure class="log">
      <figcaption>{visible(logHeading(log))}</figcaption>
      <Folded>
        {log.lines.map((line, at) => (
          <samp key={at}>{visible(line)}</samp>
        ))}
      </Folded>
    </figure>
  );
}
