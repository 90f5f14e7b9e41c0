import type { KubeObject, Resource } from "@muster/predicates";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { parse } from "yaml";
import { toYaml } from "../../../rendering/src/yaml.js";
import { dumpOf, pod } from "../../test/dumps.js";
import type { Source } from "../source.js";
import { dumpToList, openDump, readObjects } from "./index.js";
import type { Dump } from "./index.js";

const core = (kind: string, namespaced = true): Resource => {
  return { group: "", kind, plural: `${kind.toLowerCase()}s`, versions: ["v1"], namespaced };
};
const [pods, nodes, events, services] = [core("Pod"), core("Node", false), core("Event"), core("Service")];
const { signal } = new AbortController();

const formatDump = (dump: Dump, syntax: string) => (syntax === "yaml" ? toYaml : JSON.stringify)(dumpToList(dump));
const open = (...contents: string[]) => openDump(dumpOf(...contents), [pods, nodes]);

async function changesOf(source: Source, resource: Resource) {
  const changes = [];
  for await (const change of source.follow(resource, (object) => object, signal)) changes.push(change);
  return changes;
}

const listing = (...names: string[]) => [{ type: "listed", objects: names.map((name) => ({ metadata: { name } })) }];

describe("a dump as a source", () => {
  it("does not know whether there are objects of a kind that it lacks", async () => {
    const source = await open(JSON.stringify(pod("a")));
    expect(await changesOf(source, pods)).toMatchObject(listing("a"));
    expect(await changesOf(source, nodes)).toEqual([{ type: "omitted" }]);
  });

  it.each([
    [{ fieldSelector: "status.phase=Running" }, ["a", "b"]],
    [{ fieldSelector: "status.phase!=Running" }, ["c"]],
    [{ fieldSelector: "status.phase==Running,metadata.name!=a" }, ["b"]],
    [{ withLabel: "grove.io/podclique" }, ["a", "c"]],
    [{ withLabel: "grove.io/podclique", fieldSelector: "status.phase=Running" }, ["a"]],
    [{ withLabel: "constructor" }, []],
  ])("selects by %j", async (selectors, names) => {
    const running = { status: { phase: "Running" } };
    const all = [
      pod("a", { labels: { "grove.io/podclique": "frontend" } }, running),
      pod("b", { labels: { app: "chat" } }, running),
      pod("c", { labels: { "grove.io/podclique": "" } }),
    ];
    expect(await changesOf(await open(JSON.stringify(all)), { ...pods, ...selectors })).toMatchObject(
      listing(...names),
    );
  });

  it("discovers the kinds that it holds, as plain data", async () => {
    const policy = { apiVersion: "example.com/v2", kind: "Policy", metadata: { name: "a" } };
    const withCode = { ...pods, select: () => undefined };
    const source = await openDump(dumpOf(JSON.stringify([pod("a"), policy])), [withCode, nodes]);
    expect(structuredClone(await source.discover(signal))).toEqual([
      pods,
      { group: "example.com", kind: "Policy", plural: "policies", versions: ["v2"], namespaced: false },
    ]);
  });
});

describe("what muster dump writes", () => {
  const dump: Dump = {
    cluster: "east",
    takenAt: new Date("2026-01-12T08:00:00Z"),
    objects: [pod("a")],
    kinds: [
      { resource: pods, state: "listed" },
      { resource: events, state: "listed" },
      { resource: services, state: "unserved" },
      { resource: nodes, state: "forbidden", message: "alice may not list nodes" },
    ],
  };

  it.each(["yaml", "json"] as const)("tells empty, unserved and forbidden kinds apart, in %s", async (syntax) => {
    const source = await open(formatDump(dump, syntax));
    expect(source.takenAt).toEqual(dump.takenAt);
    expect(await Promise.all(dump.kinds.map(({ resource }) => changesOf(source, resource)))).toMatchObject([
      listing("a"),
      listing(),
      [{ type: "unserved" }],
      [{ type: "lost", reason: "forbidden", message: "alice may not list nodes" }],
    ]);
    await expect(source.read(nodes, { namespace: "", name: "gpu-1" }, signal)).rejects.toThrow("alice may not");
  });

  it("can be completed by another file", async () => {
    const source = await open(formatDump(dump, "yaml"), "{apiVersion: v1, kind: Node, metadata: {name: gpu-1}}");
    expect(await changesOf(source, nodes)).toMatchObject(listing("gpu-1"));
  });

  it("is refused if it is cut short anywhere between two lines", async () => {
    const lines = formatDump(dump, "yaml").trimEnd().split("\n");
    for (let kept = 1; kept < lines.length; kept++) {
      await expect(open(lines.slice(0, kept).join("\n"))).rejects.toMatchObject({ code: "invalid-input" });
    }
  });

  it("is refused beside another cluster's, or in a later format", async () => {
    const text = formatDump(dump, "yaml");
    await expect(open(text, formatDump({ ...dump, cluster: "west" }, "json"))).rejects.toThrow('"east" and "west"');
    await expect(open(text.replace("format: 1", "format: 2"))).rejects.toThrow(/1\.yaml:3: .*upgrade Muster/);
  });

  it("gives back any text, also to another YAML reader", async () => {
    const words = [
      "on",
      "N",
      "010",
      "1_0",
      "1e3",
      "12:30",
      ".inf",
      "~",
      "<<",
      "=",
      "---",
      "\n",
      "\r",
      " ",
      "\t",
      "# ",
      "- ",
    ];
    const markers = ["kind: List", "items:", "\uFEFF", "\u0085", "\0", "*a", "==== START logs for "];
    const text = fc.oneof(
      fc.string({ unit: fc.constantFrom(...words, ...markers), maxLength: 4 }),
      fc.string({ unit: "binary" }),
    );
    await fc.assert(
      fc.asyncProperty(text, text, fc.constantFrom("yaml", "json"), async (key, value, syntax) => {
        const objects: KubeObject[] = [pod("a", { labels: { [key]: value } }, { status: { message: value } })];
        const written = formatDump({ ...dump, objects }, syntax);
        expect((await readObjects(dumpOf(written))).objects).toEqual(objects);
        expect(parse(written).items.slice(1)).toEqual(objects);
      }),
      { seed: 1, numRuns: 150 },
    );
  });
});
