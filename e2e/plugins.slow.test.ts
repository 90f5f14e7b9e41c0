// The example plug-in as its users have it: installed outside the checkout, with its own copies of Muster's packages,
// and run by the packed command against a real API server with just the rights that `muster rbac` prints.
import { cp, mkdir, mkdtemp, readdir, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { startControlPlane, writeKubeconfig } from "@muster/testing";
import type { ControlPlane, Loose } from "@muster/testing";
import { afterAll, beforeAll, expect, it, onTestFinished } from "vitest";
import { startCollector } from "./support/collector.js";
import { writesBy } from "./support/managing.js";
import { deploymentOf, modelServer } from "./support/model-servers.js";
import { installModels } from "./support/models.js";
import { distFolder, killAfterTest, muster, musterJson, startOperator } from "./support/muster.js";
import { repository, run } from "./support/programs.js";

const libraries = ["predicates", "readiness", "mnnvl", "rendering", "controllers"].map((name) => `@muster/${name}`);
const npmEnv = { npm_config_prefer_offline: "true", npm_config_audit: "false", npm_config_fund: "false" };

let scratch: string;
let plane: ControlPlane;
let installed: { program: string };
let config: string[];

/** Packs what is built, and builds nothing: other tests are running dist/. */
async function install(project: string, folders: readonly string[]) {
  const folder = join(scratch, project);
  await mkdir(folder);
  await writeFile(join(folder, "package.json"), "{}");
  await run(folder, "npm", ["pack", "--ignore-scripts", ...folders]);
  const tarballs = (await readdir(folder)).filter((name) => name.endsWith(".tgz")).map((name) => `./${name}`);
  await run(folder, "npm", ["install", "--ignore-scripts", ...tarballs], npmEnv);
  return folder;
}

beforeAll(async () => {
  scratch = await mkdtemp(join(tmpdir(), "muster-plugin-"));
  await run(repository, "npx", ["nx", "run", "@muster/controllers:compile"]);
  const command = join(scratch, "source");
  await cp(distFolder, join(command, "dist"), { recursive: true });
  await cp(join(repository, "package.json"), join(command, "package.json"));
  await run(command, "npm", ["pkg", "delete", "scripts", "workspaces"]);
  installed = { program: join(await install("command", [command]), "node_modules/.bin/muster") };

  const sources = ["examples/plugin", ...libraries.map((name) => name.replace("@muster", "packages"))];
  const site = await install(
    "site",
    sources.map((folder) => join(repository, folder)),
  );
  config = ["--config", join(site, "muster.yaml")];
  await writeFile(config[1]!, "plugins: [muster-plugin-example]\nclusters: {east: {manage: [model-service]}}\n");

  plane = await startControlPlane({ audit: true });
  await installModels(plane, "ModelServer", "modelservers");
}, 600_000);

afterAll(async () => {
  await plane.stop();
  await rm(scratch, { recursive: true, force: true });
});

it("judges, plans, dumps, writes and traces as the built-in systems and controllers do", async () => {
  const { client } = plane;
  const ask = (...args: string[]) => musterJson(args, installed);
  const roles = await ask("rbac", ...config, "--cluster", "east", "--user", "alice");
  for (const item of roles.items) await client.create(item);
  const contexts = ["east", "west"].map((name) => ({ ...plane, name, token: plane.users.alice }));
  const live = ["--kubeconfig", await writeKubeconfig(contexts), ...config];
  const server = await client.create({ ...modelServer(), spec: { port: 8000, unread: "left out" } });
  await client.create(deploymentOf(server));

  // In one thread, live and from its own dump.
  const dumped = (await muster(["dump", "--context", "east", ...live], installed)).stdout;
  expect([dumped.includes("port: 8000"), dumped.includes("left out")]).toEqual([true, false]);
  await writeFile(join(scratch, "east.yaml"), dumped);
  for (const source of [live, ["-f", join(scratch, "east.yaml"), ...config]]) {
    expect(await ask("explain", "modelserver/chat", ...source)).toMatchObject({
      reason: "DeploymentNotReady",
      rootCauses: [{ ref: { kind: "Deployment", name: "chat" } }],
    });
    expect((await ask("plan", "--controller", "model-service", ...source)).changes).toMatchObject([
      { action: "create", ref: { kind: "Service", name: "chat" } },
    ]);
  }
  expect(await writesBy(plane, "alice")).toEqual([]);

  // In two workers, of which one may write.
  const collector = await startCollector();
  onTestFinished(() => collector.stop());
  const operator = await startOperator([...live, "--all-contexts", "--workers", "2"], {
    ...installed,
    env: collector.env,
  });
  killAfterTest(operator);
  const address = { apiVersion: "v1", kind: "Service", namespace: "default", name: "chat" };
  const service = () => client.get(address).catch(() => undefined);
  await expect.poll(service).toMatchObject({ spec: { ports: [{ port: 8000 }] } });
  const first = (await service())!;
  await client.delete(first);
  await expect.poll(async () => ((await service()) ?? first).metadata.uid).not.toBe(first.metadata.uid);

  await client.mergePatch(server, { spec: { suspend: true } });
  await expect
    .poll(() => operator.client.listStatuses({}))
    .toMatchObject({
      items: contexts.map(({ name }) => ({ ref: { cluster: name }, state: "suspended" })),
      unsynced: [],
    });
  await expect.poll(() => writesBy(plane, "alice")).toEqual(Array(2).fill("create services default/chat 201"));
  const spans = () => collector.spans.map(({ name }) => name);
  await expect
    .poll(spans)
    .toEqual(expect.arrayContaining(["reconcile ModelServer", "plan ModelServer", "write Service"]));
});

it("says unknown, and plans nothing, where it may not see", async () => {
  const { items } = await musterJson(["rbac", ...config, "--name", "bob", "--user", "bob"], installed);
  for (const item of items) {
    const rules = item.rules
      ?.filter(({ apiGroups }: Loose) => !apiGroups.includes("apps"))
      .map((rule: Loose) => ({ ...rule, resources: rule.resources.filter((name: string) => name !== "services") }));
    await plane.client.create({ ...item, rules });
  }
  await plane.client.create({ ...modelServer(), metadata: { name: "unseen", namespace: "default" } });
  const live = ["--kubeconfig", await writeKubeconfig([{ ...plane, token: plane.users.bob }]), ...config];

  expect(await musterJson(["explain", "modelserver/unseen", ...live], installed)).toMatchObject({
    state: "unknown",
    reason: "Forbidden",
  });
  const { changes, notes } = await musterJson(["plan", "--controller", "model-service", ...live], installed);
  expect([changes, notes[0].reason]).toEqual([[], "CannotSee"]);
});
