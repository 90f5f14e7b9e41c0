// Plug-ins and `systems:` on dumps. plugins.slow.test.ts has the example, installed, on a real API server.
import { copyFile, mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { Loose } from "@muster/testing";
import { buildSync } from "esbuild";
import { afterAll, beforeAll, describe, expect, it } from "vitest";
import { deploymentOf, modelServer } from "./support/model-servers.js";
import { killAfterTest, muster, musterJson, startOperator } from "./support/muster.js";
import { repository } from "./support/programs.js";

const example = join(repository, "examples/plugin/index.js");
let folder: string;
let count = 0;
let dump: string[];

async function file(suffix: string, text: string) {
  const path = join(folder, `${++count}${suffix}`);
  await writeFile(path, text);
  return path;
}
const config = async (text: string) => ["--config", await file(".yaml", text)];
const plugin = (source: string) =>
  file(
    ".mjs",
    `import { defineKind } from "@muster/predicates";
     import { defineSystem, judge, ready } from "@muster/readiness";
     import { Deployment } from "@muster/readiness/kinds";
     import { defineController } from "@muster/controllers";
     const kind = (group, kind, more) =>
       defineKind({ group, kind, plural: kind.toLowerCase() + "s", versions: ["v1"], namespaced: true, ...more });
     ${source}`,
  );
const kindsIn = async (...args: string[]) =>
  (await musterJson(["status", ...args])).items.map(({ ref }: Loose) => ref.kind);

beforeAll(async () => {
  // No node_modules are near, and the name needs escaping in a URL.
  folder = await mkdtemp(join(tmpdir(), "muster #plug-ins "));
  await copyFile(example, join(folder, "example.mjs"));
  const server = { ...modelServer(), metadata: { ...modelServer().metadata, uid: "1" } };
  const service = { apiVersion: "v1", kind: "Service", metadata: { name: "other", namespace: "default" } };
  dump = ["-f", await file(".json", JSON.stringify([server, deploymentOf(server), service]))];
});
afterAll(() => rm(folder, { recursive: true }));

describe("a plug-in", () => {
  it("judges and plans in the command's own thread, and in a worker", async () => {
    const flags = [...dump, ...(await config("plugins: [./example.mjs]"))];
    const operator = await startOperator(flags);
    killAfterTest(operator);

    for (const source of [flags, ["--server", operator.address]]) {
      expect(await kindsIn(...source)).toEqual(["ModelServer"]);
      expect(await musterJson(["explain", "modelserver/chat", ...source])).toMatchObject({
        reason: "DeploymentNotReady",
        children: [{ ref: { kind: "Deployment" } }],
      });
      expect((await musterJson(["plan", "--controller", "model-service", ...source])).changes).toMatchObject([
        { controller: "model-service", action: "create", ref: { kind: "Service", name: "chat" } },
      ]);
    }
    expect(await muster(["plan", "--controller", "model", "--server", operator.address])).toMatchObject({
      code: 2,
      stderr: expect.stringContaining("lws-workloads, model-service"),
    });
  });

  it("shares a kind that Muster has too, with its verdicts", async () => {
    const path = await plugin(`const Own = kind("apps", "Deployment");
      const find = (_, view) => ready("Asked", view.children(Own).results()[0].reason);
      export const systems = [defineSystem({ name: "a", judges: [judge(kind("example.com", "ModelServer").select({}), find)] })];`);
    const { reason } = await musterJson(["explain", "deployment/chat", ...dump]);
    const flags = await config(`plugins: ["${path}"]`);
    expect((await musterJson(["explain", "modelserver/chat", ...dump, ...flags])).message).toBe(reason);
  });

  it("is named in the verdict when its rule throws", async () => {
    const path = await plugin(`const fail = () => { throw new Error("planted"); };
      export const systems = [defineSystem({ name: "a", judges: [judge(kind("example.com", "ModelServer").select({}), fail)] })];`);
    const flags = await config(`plugins: ["${path}"]`);
    expect(await musterJson(["explain", "modelserver/chat", ...dump, ...flags])).toMatchObject({
      state: "unknown",
      message: "the plug-in system a failed: planted",
    });
  });

  const system = (parts: string) => `export const systems = [defineSystem({ ${parts} })];`;
  it.each([
    ['throw new Error("planted")', "planted"],
    ['import { later } from "@muster/readiness";', "does not provide an export named 'later'"],
    ["export default {};", "it exports no systems and no controllers"],
    ['export const systems = [{ name: "a" }];', "systems must be a list of what defineSystem gives"],
    [system('name: "kueue"'), "Two systems are called kueue"],
    [system('name: "a", judges: [judge(Deployment.select({}), ready)]'), "Deployment.apps has two judges"],
    [system('name: "a", reads: kind("", "Secret").select({})'), "Muster never reads Secrets"],
    ['kind("", "Pod", { versions: ["v2"] });', "Pod is already defined"],
    [
      'export const controllers = [defineController({ name: "mnnvl", planners: [], writes: [] })];',
      "there is already a controller called mnnvl",
    ],
  ])("is refused by name: %s", async (source, problem) => {
    const path = await plugin(source);
    const { code, stderr } = await muster(["status", ...dump, ...(await config(`\nplugins: ["${path}"]`))]);
    expect([code, stderr]).toEqual([2, expect.stringContaining(`.yaml:2: plugins[0]: cannot load ${path}: `)]);
    expect(stderr).toContain(problem);
  });

  it("is refused with its own copy of Muster's packages built in", async () => {
    const outfile = join(folder, "bundled.mjs");
    const alias = { "@muster/controllers": "@muster/controllers/define" };
    buildSync({ entryPoints: [example], outfile, alias, bundle: true, format: "esm", conditions: ["@muster/source"] });
    const { code, stderr } = await muster(["status", ...dump, ...(await config("plugins: [bundled.mjs]"))]);
    expect([code, stderr]).toEqual([2, expect.stringContaining("leave them out of its bundle")]);
  });

  it.each([
    ["plugins: [./absent.mjs]", "plugins[0]: cannot load ./absent.mjs: there is no file"],
    ["plugins: [absent]", "plugins[0]: cannot load absent: Cannot find package"],
    [
      "plugins: [./example.mjs]\nmanage: [model]",
      "manage[0]: must be one of dgd-status, mnnvl, gpucluster, lws-workloads, model-service",
    ],
    [
      "plugins: [./example.mjs]\nrules: [{apiVersion: example.com/v1, kind: ModelServer, current: 'true'}]",
      "rules[0].kind: the plug-in ./example.mjs defines ModelServer.example.com",
    ],
    ["systems: {keueu: false}", "systems.keueu: is no system that can be switched off; those are "],
    ["systems: {kubernetes: false}", "systems.kubernetes: is no system that can be switched off"],
  ])("is checked with the configuration: %s", async (text, problem) => {
    const { code, stderr } = await muster(["status", ...dump, ...(await config(text))]);
    expect([code, stderr]).toEqual([2, expect.stringContaining(problem)]);
  });
});

describe("a system that is switched off", () => {
  it("leaves the role, and its kinds are judged as unknown ones, also in a worker", async () => {
    const flags = await config("systems: {dynamo: false, lws: true}");
    const operator = await startOperator(["--example", "--workers", "1", ...flags]);
    killAfterTest(operator);
    const kindsBelow = async (...source: string[]) =>
      (await musterJson(["explain", "dynamographdeployment/reasoner", ...source])).children.map(
        ({ ref }: { ref: { kind: string } }) => ref.kind,
      );

    // Dynamo's rule goes straight to the component, and owner references lead through the set.
    expect(await kindsBelow("--example")).toEqual(["PodCliqueScalingGroup"]);
    expect(await kindsBelow("--example", ...flags)).toEqual(["PodCliqueSet"]);
    expect(await kindsBelow("--server", operator.address)).toEqual(["PodCliqueSet"]);
    expect((await muster(["rbac"])).stdout).toContain("dynamographdeployments");
    expect((await muster(["rbac", ...flags])).stdout).not.toContain("dynamographdeployments");
  });

  it("may be a plug-in's", async () => {
    const flags = await config("plugins: [./example.mjs]\nsystems: {model-server: false}");
    expect(await kindsIn(...dump, ...flags)).not.toContain("ModelServer");
  });
});
