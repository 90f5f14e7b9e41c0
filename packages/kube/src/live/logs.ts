import type { Resource } from "@muster/predicates";
import { describe, hasStatus } from "../errors.js";
import { unpack } from "../http/body.js";
import type { Client } from "../http/client.js";
import { pathOf } from "../http/paths.js";
import { unlessComplaint } from "../log-errors.js";
import { SourceError } from "../source.js";
import type { LogRequest, LogText } from "../source.js";

const pods: Resource = { group: "", kind: "Pod", plural: "pods", versions: ["v1"], namespaced: true };

/** Runtimes store a longer line as several records of 16 KiB, and `tailLines` counts records. */
const recordBytes = 16 * 1024;

/** `limitBytes` drops the newest lines, which matter most. So an answer that reaches it is asked for again, shorter. */
export async function readLog(client: Client, request: LogRequest, signal: AbortSignal): Promise<LogText> {
  const { namespace, pod, container, previous, lines, bytes } = request;
  const path = pathOf(pods, "v1", { namespace, name: pod }, "log");
  for (const tailLines of [lines, Math.floor(bytes / recordBytes) - 1]) {
    const query = { container, previous: String(previous), tailLines: String(tailLines), limitBytes: String(bytes) };
    const received = await client.fetch({ path, query, headers: { accept: "*/*" } }, signal).catch(inShort);
    const { text, size } = await unpack(received, (body) => ({ text: body.toString(), size: body.length }));
    const records = text.split("\n").length - 1 + Math.floor(size / recordBytes);
    if (size < bytes) return unlessComplaint({ text, truncated: records >= tailLines });
  }
  throw new SourceError("unreachable", "its last lines are too long");
}

function inShort(error: unknown): never {
  if (hasStatus(error, 403)) throw new SourceError("forbidden", "no right to get pods/log", { cause: error });
  if (hasStatus(error, 400, 404, 500)) throw new SourceError("unreachable", describe(error), { cause: error });
  throw error;
}
