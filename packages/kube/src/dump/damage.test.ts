import { expect, it } from "vitest";
import { folderOf, pod } from "../../test/dumps.js";
import { kind, never } from "../../test/following.js";
import { findDumps, openDump, readObjects } from "./index.js";

const yamlPod = "apiVersion: v1\nkind: Pod\nmetadata: {name: b, namespace: serving}\n";
const specOf = async (files: Record<string, string | Uint8Array>) => (await findDumps([await folderOf(files)]))[0]!;

it("reads what a support bundle's redactors write", async () => {
  const spec = await specOf({
    "version.yaml": "apiVersion: troubleshoot.sh/v1beta2\nkind: SupportBundle\nspec: {versionNumber: v1}\n",
    "a.json": JSON.stringify(pod("a", {}, { status: { port: 7, ip: "***HIDDEN***:80" } })).replace("7", "***HIDDEN***"),
    "b.yaml": `${yamlPod}status:\n  ip: ***HIDDEN***:80\n  ips:\n  - ***TOKEN_IP_A1***\n  note: "at ***HIDDEN***"\n`,
  });
  expect((await readObjects(spec)).objects.map(({ status }) => status)).toEqual([
    { port: "***HIDDEN***", ip: "***HIDDEN***:80" },
    { ip: "***HIDDEN***:80", ips: ["***TOKEN_IP_A1***"], note: "at ***HIDDEN***" },
  ]);
});

const all = ["Pod", "Node", "Event"];
const node = (uid: string) => ({ apiVersion: "v1", kind: "Node", metadata: { name: "***HIDDEN***", uid } });

it.each<[string, string | Uint8Array, string[]]>([
  ["other data", "replicas: [", []],
  ["a pod", `${yamlPod}spec: [`, ["Pod"]],
  ["a typed list", '{"kind": "EventList", "items": [{"involvedObject": {"kind": "Pod"}', ["Event"]],
  ["a YAML list cut short", "apiVersion: v1\nitems:\n- kind: Pod\n", all],
  ["a JSON list cut short", '{"kind": "List", "items": [{"kind": "Pod"}', all],
  ["UTF-16", Buffer.from(yamlPod, "utf16le"), all],
  ["nodes of one redacted name", JSON.stringify([node("1"), node("2")]), ["Node"]],
])("warns of a broken file in a folder, and calls no kind complete that it may hold: %s", async (_, text, lost) => {
  const source = await openDump(await specOf({ "good.json": JSON.stringify(pod("a")), "bad.yaml": text }), []);
  const found = [];
  for (const name of all) {
    for await (const event of source.follow(kind("", name, "v1"), (one) => one, never)) found.push({ name, ...event });
  }
  expect(source.warnings).toEqual([expect.stringMatching(/bad\.yaml:\d+: |same redacted name/)]);
  expect(found.filter(({ type }) => type === "lost").map(({ name }) => name)).toEqual(lost);
  expect(found[0]).toMatchObject({ objects: [{ metadata: { name: "a" } }] });
});
