import { readdirSync } from "node:fs";
import { symlink } from "node:fs/promises";
import { join } from "node:path";
import { Readable } from "node:stream";
import { describe, expect, it } from "vitest";
import { stringify } from "yaml";
import { dumpOf, folderOf, pod } from "../../test/dumps.js";
import { findDumps, readObjects } from "./index.js";

const node = { apiVersion: "v1", kind: "Node", metadata: { name: "gpu-1", labels: { mig: "on", zone: "010" } } };
const first = pod("a", { resourceVersion: "10" }, { status: { message: 'née "ready" {\n---\n# items:\n- ]\n' } });
const second = pod("b", {}, { spec: { containers: [{ name: "main", args: ["*", "\\"] }] } });
const objects = [node, first, second];

const yaml = (value: unknown, indentSeq = false) => stringify(value, { version: "1.1", indentSeq });
const json = (value: unknown) => JSON.stringify(value, null, 4);
const list = (items: readonly unknown[]) => ({ apiVersion: "v1", items, kind: "List", metadata: {} });
const documents = objects.map((object) => yaml(object)).join("---\n");
const typedPods = {
  kind: "PodList",
  apiVersion: "v1",
  metadata: { resourceVersion: "12" },
  items: [first, second].map(({ apiVersion, kind, ...rest }) => rest),
};
const windows = (text: string) => `\uFEFF${text.replaceAll("\n", "\r\n")}`;
const logs =
  "==== START logs for container main of pod serving/a ====\n{not: [json\n==== END logs for container main ====";

const read = async (...contents: string[]) => (await readObjects(dumpOf(...contents))).objects;

describe("every form gives the same objects", () => {
  it.each<[string, ...string[]]>([
    ["YAML documents", documents],
    [
      "in any order",
      objects
        .toReversed()
        .map((object) => yaml(object))
        .join("---\n"),
    ],
    [
      "with comments and empty documents",
      `# a dump\n%YAML 1.1\n---\n\n--- # next\n${documents}...\n---\n# end\n---\nnull\n`,
    ],
    ["without the last line break", documents.trimEnd()],
    ["with a byte order mark and CRLF", windows(documents)],
    ["as Windows files joined by cat", objects.map((object) => windows(`---\n${yaml(object)}`)).join("")],
    ["appended without separators", objects.map((object) => yaml(object)).join("")],
    ["a YAML List", yaml(list(objects))],
    ["a YAML List with indented items", yaml(list(objects), true)],
    ["a YAML List with CRLF", windows(yaml(list(objects)))],
    ["YAML Lists appended", yaml(list([node])) + yaml(list([])) + yaml(list([first, second]))],
    ["a List in a List", yaml(list([list([node, first]), second]))],
    ["a bare sequence", yaml(objects)],
    ["flow style", stringify(list(objects), { version: "1.1", collectionStyle: "flow" })],
    ["a JSON List", json(list(objects))],
    ["a JSON List with a byte order mark and CRLF", windows(json(list(objects)))],
    ["a JSON array", JSON.stringify(objects)],
    ["JSON lines", objects.map((object) => JSON.stringify(object)).join("\n")],
    ["JSON among YAML", `${json(node)}\n---\n${yaml(list([first, second]))}`],
    ["a typed JSON list whose items lack their kind", json(node), json(typedPods)],
    ["a typed YAML list whose items lack their kind", yaml(node), yaml(typedPods)],
    ["kubectl cluster-info dump", [json(list([node])), logs, json(typedPods), logs].join("\n")],
    ["several files, one of them empty", yaml(second), "", json(first), yaml(node)],
    ["everything twice", documents, json(list(objects))],
  ])("%s", async (_, ...contents) => {
    expect(await read(...contents)).toEqual(objects);
  });

  it("standard input, however it is cut into chunks", async () => {
    const bytes = Readable.from([...Buffer.from(documents)].map((byte) => Buffer.of(byte)));
    const [dump] = await findDumps(["-"], bytes);
    expect((await readObjects(dump!)).objects).toEqual(objects);
  });

  it("nested folders with logs, other data and a link that loops", async () => {
    const folder = await folderOf({
      "nodes.JSON": json(node),
      "serving/pods/a.yml": yaml(first),
      "serving/pods/b.yaml": yaml(second),
      "serving/pods/._b.yaml": Buffer.of(0, 5, 22, 7),
      "serving/pods/b/main.log": "{not: [json",
      "serving/kustomization.yaml": "apiVersion: kustomize.config.k8s.io/v1beta1\nkind: Kustomization\n",
      "values.yaml": "replicas: 2\n",
      "version.json": json({ major: "1" }),
    });
    await symlink(folder, join(folder, "serving/up"));
    const [dump] = await findDumps([folder]);
    expect((await readObjects(dump!)).objects).toEqual(objects);
  });
});

describe("YAML is read as kubectl reads it", () => {
  it.each([
    ["on", true],
    ["No", false],
    ['"on"', "on"],
    ["010", 8],
    ["1_000", 1000],
    ["1e3", 1000],
    ["12:30", "12:30"],
    ["2026-01-12T08:00:00Z", "2026-01-12T08:00:00Z"],
    ["[~]", [null]],
  ])("%s", async (written, value) => {
    expect(await read(`${yaml(second)}value: ${written}\n`)).toEqual([{ ...second, value }]);
  });

  it("with aliases and merges, also between the items of a list", async () => {
    const text = `apiVersion: v1
kind: List
items:
- &pod {apiVersion: v1, kind: Pod, metadata: {name: a, namespace: &namespace serving}}
- {<<: *pod, metadata: {name: b, namespace: *namespace}}
`;
    expect(await read(text)).toEqual([pod("a"), pod("b")]);
  });
});

describe("of two copies of an object the newer wins", () => {
  const at = (minute: number) => `2026-01-12T08:0${minute}:00Z`;
  const readyAt = (minute: number) => ({ status: { conditions: [{ type: "Ready", lastTransitionTime: at(minute) }] } });

  it.each([
    ["resourceVersion, as a number", pod("a", { resourceVersion: "9" }), pod("a", { resourceVersion: "10" })],
    ["resourceVersion, over a manifest", pod("a", { generation: 5 }), pod("a", { resourceVersion: "1" })],
    [
      "creation, over generation",
      pod("a", { creationTimestamp: at(1), generation: 7 }),
      pod("a", { creationTimestamp: at(2), generation: 1 }),
    ],
    ["generation", pod("a", { generation: 9 }), pod("a", { generation: 10 })],
    ["deletion", pod("a"), pod("a", { deletionTimestamp: at(1) })],
    ["the times in its status", pod("a", {}, readyAt(1)), pod("a", {}, readyAt(2))],
  ])("by %s", async (_, older, newer) => {
    expect(await read(json(older), json(newer))).toEqual([newer]);
    expect(await read(json(newer), json(older))).toEqual([newer]);
  });

  it("also across the two groups that show Events", async () => {
    const event = { kind: "Event", metadata: { name: "a.1", namespace: "serving" } };
    const older = { ...event, apiVersion: "v1", message: "old", count: 1 };
    const newer = {
      ...event,
      apiVersion: "events.k8s.io/v1",
      note: "new",
      deprecatedCount: 2,
      regarding: { name: "a" },
    };
    expect(await read(json([older, newer]))).toEqual([
      { ...older, message: "new", count: 2, involvedObject: { name: "a" } },
    ]);
  });
});

it("keeps apart hand-written objects that leave their name to the server", async () => {
  const generated = (image: string) => pod("", { generateName: "job-" }, { spec: { image } });
  const names = (await read(yaml([generated("one"), generated("two")]))).map(({ metadata }) => metadata.name);
  expect(names).toEqual([expect.stringMatching(/^job-\w{5}$/), expect.stringMatching(/^job-\w{5}$/)]);
});

describe("clusters", () => {
  it("are one for each directory, and one for all loose files", async () => {
    const folder = await folderOf({ "east/a.yaml": "", "west/a.yaml": "", "a.yaml": "", "b.yaml": "" });
    const dumps = await findDumps(["east/", "a.yaml", "west/.", "b.yaml", "east"].map((path) => `${folder}/${path}`));
    expect(dumps.map(({ name, inputs }) => [name, inputs.length])).toEqual([
      ["east", 1],
      ["local", 2],
      ["west", 1],
    ]);
  });

  it("may not share a name", async () => {
    const folder = await folderOf({ "monday/east/a.yaml": "", "tuesday/east/a.yaml": "" });
    await expect(findDumps([join(folder, "monday/east"), join(folder, "tuesday/east")])).rejects.toThrow(
      'both would be the cluster "east"',
    );
  });
});

const upstream = process.env.MUSTER_UPSTREAM;

it.runIf(upstream)("reads every sample of the upstream projects", async () => {
  const samples = readdirSync(upstream!, { recursive: true, encoding: "utf8" }).filter((path) =>
    /\/samples\/.*\.ya?ml$/.test(path),
  );
  expect(samples).not.toEqual([]);
  for (const path of samples) {
    const [dump] = await findDumps([join(upstream!, path)]);
    expect((await readObjects(dump!)).objects, path).not.toEqual([]);
  }
});
