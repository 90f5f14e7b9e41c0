import { truncate } from "node:fs/promises";
import { join } from "node:path";
import { Readable } from "node:stream";
import { gzipSync } from "node:zlib";
import { describe, expect, it } from "vitest";
import { dumpOf, folderOf, pod } from "../../test/dumps.js";
import { findDumps, readObjects } from "./index.js";
import type { DumpSpec } from "./index.js";
import { limits, megabyte } from "./limits.js";

/** Four lines. */
const good = "apiVersion: v1\nkind: Pod\nmetadata:\n  name: a\n";
const item = "- apiVersion: v1\n  kind: Pod\n  metadata:\n    name: a\n";
const goodJson = JSON.stringify(pod("a"));
const jsonList = (...items: string[]) => `{\n"kind": "List",\n"items": [\n${items.join(",\n")}\n]\n}\n`;

async function refusalOf(dump: DumpSpec | Promise<DumpSpec[]>) {
  const reading = "name" in dump ? readObjects(dump) : dump.then(([found]) => readObjects(found!));
  const error = await reading.then(
    () => expect.unreachable("it was read"),
    (error: unknown) => error,
  );
  expect(error).toMatchObject({ name: "SourceError", code: "invalid-input" });
  return (error as Error).message;
}

describe("a file that cannot be used is named with its line", () => {
  it.each<[string, string | Uint8Array, RegExp]>([
    ["kubectl's table", "NAME   READY   STATUS\nchat   1/1     Running\n", /^:1: this is kubectl's table.*-o yaml/],
    [
      "kubectl's table of all namespaces",
      `${good}---\nNAMESPACE   NAME\nserving     chat\n`,
      /^:6: this is kubectl's table/,
    ],
    ["kubectl describe", "Name:         chat\nNamespace:    serving\n", /^:1: not a Kubernetes object/],
    ["prose", "\n\nNo resources found in serving namespace.\n", /^:3: not a Kubernetes object/],
    [
      "the server's error",
      '{"kind":"Status","apiVersion":"v1","metadata":{},"message":"no"}',
      /^:1: .*server's error.*"no"/,
    ],
    ["bad indentation", `${good}---\n${good} spec: 1\n`, /^:10: not valid YAML/],
    ["bad indentation, with CRLF", `${good}---\n${good} spec: 1\n`.replaceAll("\n", "\r\n"), /^:10: not valid YAML/],
    ["a tab", `${good}spec:\n\tnodeName: a\n`, /^:6: not valid YAML: tab/],
    ["a broken item of a YAML list", `kind: List\nitems:\n${item}${item}  spec: [1\n${item}`, /^:11: not valid YAML/],
    ["a YAML list cut short", `apiVersion: v1\nitems:\n${item}`, /^:1: .*cut short/],
    ["a Markdown fence", `\`\`\`yaml\n${good}\`\`\`\n`, /^:1: not valid YAML: a Markdown fence/],
    ["a non-breaking space", good.replace("kind: ", "kind:\u00A0"), /^:2: not valid YAML: a non-breaking space/],
    ["a comment before JSON", `// pods\n${jsonList(goodJson)}`, /^:1: not valid YAML: comments start with #/],
    ["an unknown alias", `${good}spec: *other\n`, /^:5: not valid YAML: unidentified alias/],
    ["a trailing comma", jsonList(goodJson, '{"a": 1,}', goodJson), /^:5: not valid JSON/],
    ["a bare word", jsonList(goodJson, '{"a": maybe}', goodJson), /^:5: not valid JSON: unexpected "m"$/],
    ["JSON cut short", jsonList(goodJson, goodJson).slice(0, -20), /^:5: .*cut short/],
    ["text after JSON", `${goodJson}\nError from server\n`, /^:2: not valid JSON: text after/],
    ["a JSON item without a name", jsonList(goodJson, '{"apiVersion":"v1","kind":"Pod"}'), /^:5: .*no metadata.name/],
    ["a YAML item without a kind", `kind: List\nitems:\n${item}${item.replace("kind", "sort")}`, /^:7: .*no kind/],
    ["a name that YAML makes a number", good.replace("name: a", "name: 123"), /^:1: the metadata.name .*quote it/],
    ["UTF-16", Buffer.from(`\uFEFF${good}`, "utf16le"), /^:1: not UTF-8 text; convert it/],
    ["an archive", gzipSync(good), /^:1: not UTF-8 text.*unpack/],
    ["nothing but comments", "# empty\n---\n", /^: no Kubernetes objects$/],
  ])("%s", async (_, content, message) => {
    const refusal = await refusalOf(dumpOf(content));
    expect(refusal.slice(0, 6)).toBe("1.yaml");
    expect(refusal.slice(6)).toMatch(message);
  });

  it("among good files", async () => {
    expect(await refusalOf(dumpOf(good, "a: [", good))).toMatch(/^2\.yaml:1: /);
    const folder = await folderOf({ "a.yaml": good, "deep/b.json": '{"kind": ' });
    expect(await refusalOf(findDumps([folder]))).toContain(`${join(folder, "deep/b.json")}:1: `);
  });

  it("or with the reason why it cannot be opened", async () => {
    const folder = await folderOf({ "main.log": good });
    expect(await refusalOf(findDumps([join(folder, "a.yaml")]))).toMatch(/a\.yaml: no such file/);
    expect(await refusalOf(findDumps([folder]))).toMatch(/no Kubernetes objects in \.yaml, \.yml or \.json files$/);
  });

  it("but without its text, which may be secret", async () => {
    for (const text of ['{"token": hunter2}', `${good}token: "hunter2\n`, `${good}token: hunter2: 1\n`]) {
      expect(await refusalOf(dumpOf(text))).not.toContain("hunter2");
    }
  });
});

describe("limits", () => {
  const nested = (depth: number) => "[".repeat(depth) + "]".repeat(depth);
  const withValue = {
    JSON: (value: string) => `${goodJson.slice(0, -1)},\n"spec": ${value}}`,
    YAML: (value: string) => `${good}spec: ${value}\n`,
  };

  it.each(["JSON", "YAML"] as const)("nesting in %s", async (syntax) => {
    expect((await readObjects(dumpOf(withValue[syntax](nested(limits.depth - 10))))).objects).toHaveLength(1);
    expect(await refusalOf(dumpOf(withValue[syntax](nested(megabyte))))).toMatch(/:[25]: .*limit of 200 levels/);
  });

  it("aliases that would expand to a billion values", async () => {
    const levels = Array.from(
      { length: 9 },
      (_, at) => `l${at + 1}: &l${at + 1} [${Array(10).fill(`*l${at}`).join()}]`,
    );
    const bomb = `${good}l0: &l0 lol\n${levels.join("\n")}\n`;
    expect(await refusalOf(dumpOf(bomb))).toMatch(/:1: YAML aliases expand beyond the limit of 10 MB/);
  });

  it("aliases that expand a little in each of many files", async () => {
    const megabyteOfAliases = `${good}a: &a ${"x".repeat(10_000)}\nb: [${Array(100).fill("*a").join()}]\n`;
    const files = (count: number) => dumpOf(...Array<string>(count).fill(megabyteOfAliases));
    expect((await readObjects(files(limits.aliasMegabytes - 1))).objects).toHaveLength(1);
    expect(await refusalOf(files(limits.aliasMegabytes + 1))).toMatch(/^11\.yaml:1: YAML aliases expand/);
  });

  it("an alias that holds itself", async () => {
    expect(await refusalOf(dumpOf(`${good}spec: &spec\n  again: *spec\n`))).toMatch(/alias/);
  });

  it("the size of one YAML document", async () => {
    const long = withValue.YAML("x".repeat(limits.yamlMegabytes * megabyte));
    expect(await refusalOf(dumpOf(long))).toMatch(/:1: .*limit of 32 MB; use JSON/);
  });

  it("the size of all files, before any is read", async () => {
    const folder = await folderOf({ "a.yaml": "not: [yaml", "b.json": "", "c.json": "" });
    for (const sparse of ["b.json", "c.json"]) await truncate(join(folder, sparse), (limits.megabytes / 2) * megabyte);
    expect(await refusalOf(findDumps([folder]))).toMatch(/c\.json: .*limit of 500 MB/);
  });

  it("the size of an input that never ends", async () => {
    const chunk = Buffer.alloc(megabyte);
    const endless = new Readable({ read: () => void endless.push(chunk) });
    expect(await refusalOf(findDumps(["-"], endless))).toMatch(/^standard input: .*limit of 500 MB/);
  });
});
