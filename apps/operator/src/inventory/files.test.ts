import { mkdir, mkdtemp, rename, rm, symlink, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { silent } from "@muster/engine";
import { beforeEach, describe, expect, it, onTestFinished } from "vitest";
import { stringify } from "yaml";
import { contextSource } from "./contexts.js";
import { folderSource } from "./folder.js";
import { followInventory, readInventory } from "./inventory.js";
import type { ClusterSource, Entry } from "./source.js";

const intervalMs = 10;
let folder: string;
const at = (...path: string[]) => join(folder, ...path);

beforeEach(async () => {
  folder = await mkdtemp(join(tmpdir(), "muster-inventory-"));
  return () => rm(folder, { recursive: true });
});

/** Contexts with their tokens, in kubectl's order of keys. */
function kubeconfig(tokens: Record<string, string | object>, current = Object.keys(tokens)[0]) {
  const extensions = [{ name: "muster.dev/labels", extension: { env: "prod" } }];
  return stringify(
    {
      clusters: [{ name: "c", cluster: { server: "https://127.0.0.1:1" } }],
      contexts: Object.keys(tokens).map((name) => ({ name, context: { cluster: "c", user: name, extensions } })),
      "current-context": current,
      users: Object.entries(tokens).map(([name, token]) => ({
        name,
        user: typeof token === "string" ? { token } : token,
      })),
    },
    { aliasDuplicateObjects: false },
  );
}

function summary(entries: readonly Entry[]) {
  const tokenOf = ({ user }: Entry["access"]) => Object.values(user?.token ?? {})[0];
  return Object.fromEntries(entries.map(({ access }) => [access.name, access.problem ?? tokenOf(access)]));
}

async function follow(source: ClusterSource) {
  const stop = new AbortController();
  onTestFinished(() => stop.abort());
  const told: ReturnType<typeof summary>[] = [];
  const warnings: object[] = [];
  const logger = { ...silent, warn: (fields: object) => void warnings.push(fields) };
  await followInventory([source], (entries) => told.push(summary(entries)), logger, stop.signal);
  const patience = { timeout: 20_000, interval: 5 };
  return {
    told,
    reaches: (wanted: object) => expect.poll(() => told.at(-1), patience).toEqual(wanted),
    warns: (text: string) => expect.poll(() => JSON.stringify(warnings.at(-1)), patience).toContain(text),
  };
}

describe("a folder", () => {
  it("has a cluster for each kubeconfig, named after the file", async () => {
    const files = {
      "a.yaml": kubeconfig({ default: "1" }),
      "b.kubeconfig.yml": kubeconfig({ other: "0", default: "2" }, "default"),
      "c.example.com": `\ufeff${kubeconfig({ default: { tokenFile: "token" } }, "").replaceAll("\n", "\r\n")}`,
      token: "3",
      "a.yaml~": "old",
      ".a.yaml.swp": "old",
      "README.md": "notes",
    };
    for (const [name, text] of Object.entries(files)) await writeFile(at(name), text);
    await mkdir(at("cache"));
    const entries = await readInventory([folderSource(folder, intervalMs)]);
    expect(summary(entries)).toEqual({ a: "1", b: "2", "c.example.com": at("token") });
    expect(entries[0]?.labels).toEqual({ env: "prod" });
  });

  it("shows what is broken, and a name that is taken, as clusters with problems", async () => {
    await writeFile(at("a.json"), kubeconfig({ default: "1" }));
    await writeFile(at("a.yaml"), kubeconfig({ default: "2" }));
    await writeFile(at("b"), 'users: [{user: {token: "hunter2');
    await writeFile(at("c"), kubeconfig({ one: "1", two: "2" }, ""));
    await writeFile(at("d"), "");
    await symlink("nowhere", at("e"));
    const found = summary(await readInventory([folderSource(folder, intervalMs)]));
    expect(found).toEqual({
      a: "1",
      [`a (${at("a.yaml")})`]: `${at("a.yaml")}: its name "a" is taken by ${at("a.json")}`,
      b: expect.stringContaining("is not valid YAML"),
      c: expect.stringContaining("several contexts"),
      d: expect.stringContaining("has no contexts"),
      e: expect.stringContaining("no such file"),
    });
    expect(JSON.stringify(found)).not.toContain("hunter2");
  });

  it("follows a mounted Secret, whose files all change with one link", async () => {
    async function mount(version: string, files: Record<string, string>) {
      await mkdir(at(version));
      for (const [name, token] of Object.entries(files)) await writeFile(at(version, name), kubeconfig({ x: token }));
      await symlink(version, at("..data_tmp"));
      await rename(at("..data_tmp"), at("..data"));
    }
    await mount("..1", { a: "1" });
    await symlink("..data/a", at("a"));
    const fleet = await follow(folderSource(folder, intervalMs));
    await mount("..2", { a: "2" });
    await fleet.reaches({ a: "2" });
    await mount("..3", { b: "3" });
    await symlink("..data/b", at("b"));
    await rm(at("a"));
    await fleet.reaches({ b: "3" });
  });

  it("keeps its clusters while a file is half written or the folder is gone, and a newcomer takes no name", async () => {
    await mkdir(at("in"));
    await writeFile(at("in", "a.yaml"), kubeconfig({ x: "1" }));
    const fleet = await follow(folderSource(at("in"), intervalMs));
    await writeFile(at("in", "a.yaml"), kubeconfig({ x: "2" }).replace(/users:.*/s, ""));
    await fleet.warns("is not defined");
    await rename(at("in"), at("out"));
    await fleet.warns("cannot read the folder");
    await writeFile(at("out", "a.json"), kubeconfig({ x: "3" }));
    await rename(at("out"), at("in"));
    await fleet.reaches({ a: "1", [`a (${at("in", "a.json")})`]: expect.stringContaining("is taken") });
    expect(fleet.told).toHaveLength(2);
  });

  it("that does not exist at the start is a mistake", async () => {
    await expect(follow(folderSource(at("none"), intervalMs))).rejects.toMatchObject({ code: "invalid-input" });
  });
});

describe("a kubeconfig", () => {
  it("gains and loses contexts, but not by being cut short", async () => {
    await writeFile(at("config"), kubeconfig({ a: "1", b: "1" }));
    const fleet = await follow(contextSource({ kubeconfig: at("config"), allContexts: true }, intervalMs));
    const next = kubeconfig({ b: "2", c: "2" });
    await writeFile(at("config"), "");
    await fleet.warns("no contexts");
    await writeFile(at("config"), next.slice(0, next.indexOf("  - name: c\n    context")));
    await fleet.warns("is not defined");
    expect(fleet.told).toHaveLength(1);
    await writeFile(at("config"), next);
    await fleet.reaches({ b: "2", c: "2" });
  });

  it("stays with the context that was current at the start", async () => {
    await writeFile(at("config"), kubeconfig({ a: "1", b: "1" }));
    const fleet = await follow(contextSource({ kubeconfig: at("config") }, intervalMs));
    await writeFile(at("config"), kubeconfig({ a: "2", b: "2" }, "b"));
    await fleet.reaches({ a: "2" });
  });

  it("shows a named context that has gone as a problem, and goes on with the others", async () => {
    await writeFile(at("config"), kubeconfig({ a: "1", b: "1" }));
    const fleet = await follow(contextSource({ kubeconfig: at("config"), contexts: ["a", "b"] }, intervalMs));
    await writeFile(at("config"), kubeconfig({ b: "2" }));
    await fleet.reaches({ a: 'context "a" does not exist', b: "2" });
  });
});
