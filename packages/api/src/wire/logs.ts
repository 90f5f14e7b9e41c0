// The wire has an empty or undefined value where the model has no field.
import type { Fault, LogQuote } from "../fleet/index.js";
import type * as wire from "../generated/muster/v1/status.js";

type LogFields = "log" | "logNote" | "victimLogs";

export function encodeLog({ log, logNote = "", victimLogs = [] }: Pick<Fault, LogFields>): Pick<wire.Cause, LogFields> {
  return { log: log && encodeQuote(log), logNote, victimLogs: victimLogs.map(encodeQuote) };
}

export function decodeLog({ log, logNote, victimLogs }: Pick<wire.Cause, LogFields>): Pick<Fault, LogFields> {
  return {
    ...(log && { log: decodeQuote(log) }),
    ...(victimLogs.length > 0 && { victimLogs: victimLogs.map(decodeQuote) }),
    ...(logNote && { logNote }),
  };
}

function encodeQuote({ progress = "", pod, ...quote }: LogQuote): wire.LogQuote {
  return { ...quote, progress, pod };
}

function decodeQuote({ progress, pod, ...quote }: wire.LogQuote): LogQuote {
  return { ...quote, ...(progress && { progress }), ...(pod && { pod }) };
}
