// Finds a container's log in a dump. docs/logs.md lists the layouts.
import { open, realpath } from "node:fs/promises";
import { sep } from "node:path";
import { entry } from "@muster/predicates";
import { describe } from "../errors.js";
import { unlessComplaint } from "../log-errors.js";
import { SourceError } from "../source.js";
import type { LogRequest, LogText } from "../source.js";
import { walk } from "./find.js";
import type { DumpInput, DumpSpec } from "./find.js";
import type { LogExcerpt } from "./format.js";
import { limits, megabyte } from "./limits.js";

type ReadLog = (request: LogRequest) => Promise<LogText | undefined>;

/** No file is looked at until a log is asked for. `namespaces` are those that the dump holds. */
export function logsIn(
  { inputs }: DumpSpec,
  excerpts: readonly LogExcerpt[],
  namespaces: ReadonlySet<string>,
): ReadLog {
  const readers = inputs.map((input) =>
    input.type === "directory" ? inFolder(input.path, namespaces) : inline(input),
  );
  return async (request) => {
    for (const read of readers) {
      const log = await read(request).catch((error: unknown) => {
        throw new SourceError("unreachable", describe(error), { cause: error });
      });
      if (log) return unlessComplaint(log);
    }
    const excerpt = excerpts.findLast(
      ({ namespace, pod, container }) =>
        namespace === request.namespace && pod === request.pod && container === request.container,
    );
    return excerpt && { text: excerpt.lines.join("\n"), truncated: false, excerpt };
  };
}

/** A file of several containers' logs is searched this far back from its end. */
const sharedFileBytes = 100 * megabyte;

function inFolder(folder: string, namespaces: ReadonlySet<string>): ReadLog {
  let listing: Promise<Map<string, string[]>> | undefined;
  return async (request) => {
    const { namespace, pod, container, previous, bytes } = request;
    const byEnding = await (listing ??= logFilesIn(folder));
    const find = (...ending: string[]): string | undefined => byEnding.get(ending.join("/"))?.[0];

    const file = `${container}${previous ? "-previous" : ""}.log`;
    const openShift = (name: string): string | undefined =>
      find(namespace, "pods", pod, container, container, "logs", name);
    const own =
      find(namespace, pod, file) ??
      (previous ? (openShift("previous.log") ?? openShift("previous.insecure.log")) : openShift("current.log")) ??
      // A log collector of troubleshoot.sh puts its own name where the namespace would be.
      byEnding.get(`${pod}/${file}`)?.find((path) => !namespaces.has(path.split(sep).at(-3) ?? ""));
    if (own !== undefined) return textOf(await endOf(own, bytes + 1), bytes);

    const flat = `${previous ? ".previous" : ""}.log`;
    const operand =
      find(`gpu_operand_pod_${pod}${flat}`) ??
      (container === "gpu-operator" ? find(`gpu_operator_pod${flat}`) : undefined);
    if (operand !== undefined) return prefixedLines(await endOf(operand, sharedFileBytes), request);

    const joined = previous ? undefined : find(namespace, pod, "logs.txt");
    return joined === undefined ? undefined : betweenMarkers(await endOf(joined, sharedFileBytes), request);
  };
}

const deepestLayout = 7;

/** Each file under every ending of its path. A link that leads out of the folder is no part of the dump. */
async function logFilesIn(folder: string): Promise<Map<string, string[]>> {
  const inside = (await realpath(folder)) + sep;
  const byEnding = new Map<string, string[]>();
  for await (const { path } of walk(folder, /\.log$|^logs\.txt$/, "ignore")) {
    if (!(await realpath(path)).startsWith(inside)) continue;
    const parts = path.split(sep).slice(-deepestLayout);
    for (const start of parts.keys()) entry(byEnding, parts.slice(start).join("/"), () => []).push(path);
  }
  return byEnding;
}

/** What `kubectl cluster-info dump` prints holds its logs. */
function inline(input: DumpInput): ReadLog {
  let reading: Promise<Buffer | undefined> | undefined;
  async function ifItHoldsLogs(): Promise<Buffer | undefined> {
    const all =
      input.type === "bytes"
        ? Buffer.from(input.bytes.buffer, input.bytes.byteOffset, input.bytes.length)
        : await endOf(input.path, limits.megabytes * megabyte);
    return all.includes("==== START logs for ") ? all : undefined;
  }
  return async (request) => {
    const all = request.previous ? undefined : await (reading ??= ifItHoldsLogs());
    return all && betweenMarkers(all, request);
  };
}

function betweenMarkers(all: Buffer, { namespace, pod, container, bytes }: LogRequest): LogText | undefined {
  const subject = `logs for container ${container} of pod ${namespace}/${pod} ====`;
  const start = all.indexOf(`==== START ${subject}`);
  const end = all.indexOf(`==== END ${subject}`, Math.max(0, start));
  if (start < 0 && end < 0) return undefined;
  const from = start < 0 ? 0 : all.indexOf("\n", start) + 1 || all.length;
  return textOf(all.subarray(from, end < 0 ? all.length : end), bytes);
}

/** As `kubectl logs --all-containers --prefix` writes them. A file without prefixes is of one container. */
function prefixedLines(all: Buffer, { pod, container, bytes }: LogRequest): LogText | undefined {
  if (!all.includes(`[pod/${pod}/`)) return textOf(all, bytes);
  const prefix = `[pod/${pod}/${container}] `;
  const last = all.lastIndexOf(prefix);
  if (last < 0) return undefined;
  const lines = textOf(all.subarray(0, all.indexOf("\n", last) + 1 || all.length), bytes).text.split("\n");
  const own = lines.filter((line) => line.startsWith(prefix)).map((line) => line.slice(prefix.length));
  return { text: own.join("\n"), truncated: false };
}

function textOf(all: Buffer, bytes: number): LogText {
  return { text: all.subarray(-bytes).toString(), truncated: all.length > bytes };
}

async function endOf(path: string, bytes: number): Promise<Buffer> {
  const file = await open(path);
  try {
    const { size } = await file.stat();
    const length = Math.min(size, bytes);
    const { buffer, bytesRead } = await file.read(Buffer.allocUnsafe(length), 0, length, size - length);
    return buffer.subarray(0, bytesRead);
  } finally {
    await file.close();
  }
}
