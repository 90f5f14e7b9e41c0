// The wire has an empty string or an undefined value where the model has no field.
import type { Fault } from "../fleet/index.js";
import type * as wire from "../generated/muster/v1/status.js";

type LogFields = "log" | "logNote";

export function encodeLog({ log, logNote = "" }: Pick<Fault, LogFields>): Pick<wire.Cause, LogFields> {
  return { log: log && { ...log, progress: log.progress ?? "", pod: log.pod }, logNote };
}

export function decodeLog({ log, logNote }: Pick<wire.Cause, LogFields>): Pick<Fault, LogFields> {
  if (!log) return logNote ? { logNote } : {};
  const { progress, pod, ...quote } = log;
  return { log: { ...quote, ...(progress && { progress }), ...(pod && { pod }) }, ...(logNote && { logNote }) };
}
