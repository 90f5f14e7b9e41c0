// Logs hold tokens and prompts, so their lines take a right of their own, also from a caller who sees all objects.
import type { Fault, Fleet, LogQuote } from "@muster/api/fleet";
import { keep, Viewer, type Caller } from "./viewer.js";

const notAllowed = "you may not read logs in this namespace";

/** Leaves of each log no more than its class, unless the caller may read logs in its pod's namespace. */
export function redactLogs<T extends Fault>(
  fleet: Fleet,
  caller: Caller,
  causes: readonly T[],
  signal: AbortSignal | undefined,
): Promise<T[]> {
  const ofObjects = new Viewer(fleet, caller, signal);
  // The right for logs has the same scopes as that for statuses.
  const may: Caller["may"] = (right) =>
    caller.may(right.resource === "statuses" ? { ...right, resource: "logs" } : right);
  const ofLogs = new Viewer(fleet, { ...caller, may }, signal);

  async function allowed(log: LogQuote, { ref }: Fault): Promise<LogQuote> {
    const { container, image, pod } = log;
    if (!(await ofObjects.sees(pod ?? ref))) return { container: "", class: log.class, image: "", lines: [] };
    if (await ofLogs.sees(pod ?? ref)) return log;
    return { container, class: log.class, image, lines: [], ...(pod && { pod }) };
  }

  async function redacted(cause: T): Promise<T> {
    const { victimLogs = [], ...rest } = cause;
    const log = cause.log && (await allowed(cause.log, cause));
    const victims = await keep(victimLogs, ({ pod }) => ofObjects.sees(pod ?? cause.ref));
    return {
      ...(rest as T),
      ...(log && { log }),
      ...(victims.length > 0 && { victimLogs: await Promise.all(victims.map((one) => allowed(one, cause))) }),
      // A note may repeat what a kubelet answered.
      ...((log ?? cause.logNote) && !(await ofLogs.sees(cause.log?.pod ?? cause.ref)) && { logNote: notAllowed }),
    };
  }

  return Promise.all(causes.map(redacted));
}
