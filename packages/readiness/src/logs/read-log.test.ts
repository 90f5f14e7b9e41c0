import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { crashing, judged, merge, pod } from "../../test/build.js";
import { casesFolder } from "../../test/cases.js";
import { catalog } from "../catalog.js";
import { tailLimits } from "./lines.js";
import { readLog } from "./read-log.js";
import { matcherFor } from "./signatures.js";

const matcher = matcherFor(catalog.hooks.logSignatures);
const read = (text: string, failed = true) => readLog({ text }, matcher, failed);
const fileOf = (name: string) => readFileSync(join(casesFolder, "logs", name), "utf8");
const oom = "torch.OutOfMemoryError: CUDA out of memory.";

describe.each(readdirSync(join(casesFolder, "logs")).filter((name) => name.endsWith(".log")))("%s", (name) => {
  const want = JSON.parse(fileOf(name.replace(/log$/, "expect.json")));
  const log = fileOf(name);

  it.each([
    ["as it is", log],
    ["with timestamps", log.replace(/(^|\n)(?!$)/g, "$12026-08-14T07:12:43.123456789Z ")],
    ["with CRLF", log.replaceAll("\n", "\r\n")],
  ])("%s", (_, text) => {
    const { fault, lines } = read(text);
    expect(fault?.class ?? "").toBeOneOf(want.class.length > 0 ? want.class : [""]);
    expect(lines.join("\n")).toSatisfy((quoted) => want.quotes.some((one: string) => quoted.includes(one)));
    for (const secret of want.hides) expect(lines.join("\n")).not.toContain(secret);
  });
});

it("gives the progress of a container that is only slow, past an error that it survived", () => {
  const log = [
    "ERROR 08-14 07:00:01 [cache.py:9] [Errno 28] No space left on device",
    "Loading safetensors checkpoint shards:  10% Completed | 3/30 [00:09<01:20,  3.0s/it]\rLoading safetensors checkpoint shards:  63% Completed | 19/30 [00:57<00:33,  3.0s/it]",
  ].join("\n");
  expect(read(log, false)).toMatchObject({ erred: false, progress: "loading weights, 63 %" });
});

it("finds an error that is glued to a bar, and is not misled by the bar's last drawing", () => {
  const bar = "Loading safetensors checkpoint shards:  10% Completed | 3/30 [00:09<01:20,  3.0s/it]";
  expect(read(`${bar}${oom}\n${bar}`).lines).toEqual([oom]);
});

it("takes a killed child for a lack of memory, and claims no class", () => {
  const reading = read("[2026-08-14 08:22:28 TP0] Load weight begin.\n[2026-08-14 08:23:00] Exit code: -9");
  expect(reading).toMatchObject({ erred: false, remedy: expect.stringContaining("memory limit") });
});

it("cuts a long line around the telling words, after masking it", () => {
  const [line] = read(`RuntimeError: ${"x ".repeat(5000)}token=SECRET1 CUDA out of memory ${"y ".repeat(5000)}`).lines;
  expect(line).toMatch(/^RuntimeError: .*….*token=\*\*\* CUDA out of memory .*…$/);
});

it("shows nothing of a secret whose start was cut off", () => {
  const end = `'${"SECRET".repeat(50)}' is refused\nError: bad key`;
  expect(readLog({ text: end.slice(10), truncated: true }, matcher, true).lines).toEqual(["Error: bad key"]);
});

it("quotes at most 6 lines and 2,000 characters of anything, with no control characters", () => {
  const pieces = fileOf("vllm-gated-repo.log").split("\n");
  const line = fc.oneof(
    fc.constantFrom(...pieces),
    fc.string({ unit: "binary" }),
    fc.lorem({ maxCount: 300 }).map((words) => `Error: ${words}`),
  );
  const property = fc.property(fc.array(line, { maxLength: 30, size: "max" }), fc.boolean(), (some, failed) => {
    const { lines } = read(some.join("\n"), failed);
    expect(lines.length).toBeLessThanOrEqual(6);
    expect(lines.join("").length).toBeLessThanOrEqual(2000);
    expect(lines.join("")).not.toMatch(/\p{Cc}/u);
  });
  fc.assert(property, { seed: 1, numRuns: 100 });
});

it.each([
  ...[
    "a",
    "a.",
    "a ",
    " ",
    "1",
    "-",
    "\r",
    "\n",
    "[",
    "(",
    '"',
    "\\",
    "\x1b[",
    "\x1b]",
    "a=",
    "?a",
    "://a:",
    "A",
    "Error",
    "_",
  ],
  ...[
    "token='",
    "token=[",
    "--a",
    "prompt: '\\",
    "login ",
    "key ",
    "key a",
    "mysql ",
    "it/s]",
    "CUDA error ",
    "Error: a\n",
    "ValueError: 1\n",
    "{",
    "POST ",
  ],
])("reads a full tail of %j in linear time", (piece) => {
  const before = process.cpuUsage();
  const text = `ts=1 ${piece.repeat(tailLimits.bytes / piece.length - 100)}\n${oom}`;
  expect(read(text).fault?.class).toBe("GpuOutOfMemory");
  expect(read(text.slice(5)).fault?.class).toBe("GpuOutOfMemory");
  // Each takes a fraction of a second. With a quadratic step it would take minutes.
  expect(process.cpuUsage(before).user / 1e6).toBeLessThan(5);
});

it("quotes in a verdict only what decides of a termination message, masked", () => {
  const message = `${"INFO starting\n".repeat(9)}ValueError: bad api_key='SECRET'\nINFO Shutting down\n`;
  const { status } = crashing;
  const containerStatuses = [merge(status.containerStatuses[0], { lastState: { terminated: { message } } })];
  expect(judged(pod("a", crashing, { status: { containerStatuses } })).message).toBe(
    "CrashLoopBackOff in container main: exit 1: ValueError: bad api_key='***'; 5 restarts (on gpu-1)",
  );
});
