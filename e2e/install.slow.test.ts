// Packs everything once, installs it into empty projects side by side, and uses it there.
import { existsSync } from "node:fs";
import { cp, mkdir, mkdtemp, readdir, readFile, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { findBinary } from "@muster/testing";
import { afterAll, beforeAll, describe, expect, it } from "vitest";
import { killAfterTest, startOperator } from "./support/muster.js";
import { repository, run } from "./support/programs.js";

const packages = ["predicates", "readiness", "mnnvl", "rendering", "controllers", "custom-rules", "api"];
const npmEnv = { npm_config_prefer_offline: "true", npm_config_audit: "false", npm_config_fund: "false" };
const tool = (name: string) => join(repository, "node_modules/.bin", name);
const text = (...path: string[]) => readFile(join(...path), "utf8");
const { version } = JSON.parse(await text(repository, "package.json"));

let scratch: string;
const tarball = (name: string) => join(scratch, `${name}-${version}.tgz`);

async function installInto(name: string, specs: readonly string[]) {
  const project = join(scratch, name);
  await mkdir(project);
  await writeFile(join(project, "package.json"), JSON.stringify({ private: true, type: "module" }));
  await run(project, "npm", ["install", ...specs], npmEnv);
}

/** A repository of the files as they are now, committed or not. */
async function commitCopy() {
  const copy = join(scratch, "repository");
  const listed = await run(repository, "git", ["ls-files", "-z", "--cached", "--others", "--exclude-standard"]);
  const files = listed.split("\0").filter((file) => file !== "" && existsSync(join(repository, file)));
  await Promise.all(files.map((file) => cp(join(repository, file), join(copy, file))));
  const git = (...args: string[]) => run(copy, "git", args, { GIT_CONFIG_GLOBAL: "/dev/null" });
  await git("init");
  await git("add", ".");
  await git("-c", "user.name=test", "-c", "user.email=test@example.com", "commit", "--quiet", "--message=Copy");
  return copy;
}

/** Packing builds afresh. In this checkout, that would take dist/ away from the tests that are running it. */
async function installTarballs(copy: string) {
  const workspaces = packages.flatMap((name) => ["-w", `@muster/${name}`]);
  // Much quicker than `npm ci`, and the install from git already builds with freshly installed tools.
  const ignored = await run(repository, "git", [
    "ls-files",
    "--others",
    "--ignored",
    "--exclude-standard",
    "--directory",
  ]);
  for (const folder of ignored.match(/^.*node_modules(?=\/$)/gm)!)
    await run(repository, "cp", ["-a", folder, join(copy, folder)]);
  await run(copy, "npm", ["pack", "--pack-destination", scratch]);
  await run(copy, "npm", ["pack", ...workspaces, "--pack-destination", scratch]);
  await Promise.all([
    installInto("tarball", [tarball("muster")]),
    ...packages.map(async (name) => {
      const [, files] = /^npm install (.+)$/m.exec(await text(repository, "packages", name, "README.md"))!;
      await installInto(
        name,
        files!.split(" ").map((file) => join(scratch, file)),
      );
    }),
  ]);
}

beforeAll(async () => {
  scratch = await mkdtemp(join(tmpdir(), "muster-install-"));
  const copy = await commitCopy();
  await Promise.all([installInto("git", [`git+file://${copy}`]), installTarballs(copy)]);
}, 900_000);
afterAll(() => rm(scratch, { recursive: true, force: true }));

describe.each(["tarball", "git"])("the command, installed from %s", (project) => {
  const installed = (...path: string[]) => join(scratch, project, "node_modules", ...path);
  const muster = (...args: string[]) => run(scratch, installed(".bin/muster"), args);

  it("knows its version, also as a plugin of kubectl", async () => {
    const kubectl = await findBinary("kubectl");
    const env = { PATH: [installed(".bin"), process.env.PATH].join(delimiter) };

    expect(await muster("--version")).toBe(`${version}\n`);
    expect(await run(scratch, kubectl, ["muster", "--version"], env)).toBe(`${version}\n`);
    expect(await run(scratch, kubectl, ["muster", "wait", "--help"], env)).toMatch(/^Usage: kubectl muster wait/);
  });

  it("serves the example fleet from its workers", async () => {
    const operator = await startOperator(["--example", "--workers", "1"], { program: installed(".bin/muster") });
    killAfterTest(operator);

    expect(await muster("explain", "dgd/reasoner", "--server", operator.address)).toContain("CrashLoopBackOff");
  });

  it("brings all that the build makes, and no build tools", async () => {
    const filesIn = async (folder: string) => (await readdir(folder, { recursive: true })).sort();
    const notScripts = async (folder: string) => (await filesIn(folder)).filter((file) => !/^[^/]*\.m?js$/.test(file));

    expect(await filesIn(installed("muster/dist/proto"))).toContain("muster/v1/readiness_service.proto");
    expect(await notScripts(installed("muster/dist"))).toEqual(await notScripts(join(repository, "dist")));
    expect(await text(installed("muster/dist/THIRD-PARTY-LICENSES"))).toMatch(/=== commander .*\s+\(The MIT License\)/);
    expect(await readdir(installed("muster"))).toEqual(["LICENSE", "README.md", "dist", "package.json"]);
    const tools = ["esbuild", "typescript", "nx", "@bufbuild/buf", "@muster", "@kubernetes"];
    expect(tools.filter((name) => existsSync(installed(name)))).toEqual([]);
  });
});

describe.each(packages)("@muster/%s, installed alone", (name) => {
  const project = () => join(scratch, name);
  const installed = (file: string) => join(project(), "node_modules/@muster", name, file);

  it("runs its README's example", async () => {
    const [, example, output] = /```[jt]s\n(.+?)```\s+```text\n(.+?)```/s.exec(await text(installed("README.md")))!;
    await writeFile(join(project(), "example.ts"), example!);
    await run(project(), tool("esbuild"), ["example.ts", "--outfile=example.js"]);
    const operator = name === "api" ? await startOperator(["--example", "--workers", "1"]) : undefined;
    if (operator) killAfterTest(operator);

    const env = { MUSTER_SERVER: operator?.address ?? "" };
    expect(await run(project(), process.execPath, ["example.js"], env)).toBe(output);
  });

  it("brings its licence, no tests, and not the Kubernetes client", async () => {
    expect(await text(installed("LICENSE"))).toBe(await text(repository, "LICENSE"));
    expect((await readdir(installed("."), { recursive: true })).filter((file) => file.includes(".test."))).toEqual([]);
    expect(existsSync(join(project(), "node_modules/@kubernetes"))).toBe(false);
  });

  it("passes publint and Are The Types Wrong", async () => {
    const file = tarball(`muster-${name}`);
    const [publint, attw] = await Promise.all([
      run(scratch, tool("publint"), ["run", "--strict", file], { NO_COLOR: "1" }),
      run(scratch, tool("attw"), ["--profile", "esm-only", "--no-definitely-typed", "--no-color", file]),
    ]);

    expect(publint).toContain("All good");
    expect(attw).toContain(`"@muster/${name}"`);
  });
});

it("has types that compile, strictly, from what each package installs", async () => {
  for (const name of packages) await writeFile(join(scratch, name, "types.ts"), `export * from "@muster/${name}";`);
  const flags = ["--strict", "--noEmit", "--module", "nodenext", "--lib", "es2023", "--skipDefaultLibCheck"];
  const node = ["--types", "node", "--typeRoots", join(repository, "node_modules/@types")];

  expect(await run(scratch, tool("tsc"), [...flags, ...node, ...packages.map((name) => `${name}/types.ts`)])).toBe("");
});

it("pins each workspace that another depends on, and names no registry in the lock", async () => {
  const lock = JSON.parse(await text(repository, "package-lock.json"));
  const ranges = Object.values<Record<string, object | undefined>>(lock.packages)
    .flatMap(({ dependencies, devDependencies }) => Object.entries({ ...dependencies, ...devDependencies }))
    .flatMap(([name, range]) => (name.startsWith("@muster/") ? [range] : []));

  expect(new Set(ranges)).toEqual(new Set([version]));
  expect(JSON.stringify(lock)).not.toMatch(/"resolved":"\w+:/);
});
