import { SourceError } from "./source.js";
import type { LogText } from "./source.js";

/** What a kubelet sends with status 200, or a tool saves, in place of a log. */
const complaint =
  /^(?:unable to retrieve container logs for |failed to try resolving symlinks|Request log error:|Error from server \()/;

/** Throws if the text is no log, but says why there is none. */
export function unlessComplaint(log: LogText): LogText {
  if (log.text.length > 2000 || !complaint.test(log.text)) return log;
  throw new SourceError("unreachable", log.text.trim().replace(/\s+/g, " ").slice(0, 200));
}
