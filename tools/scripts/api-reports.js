// Compares each published package's compiled types with its report in docs/api. With --write, refreshes the reports.
import { execFileSync, spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { CompilerState, Extractor, ExtractorConfig } from "@microsoft/api-extractor";

const packages = ["predicates", "readiness", "mnnvl", "rendering", "controllers", "custom-rules", "api"];
const reportFolder = resolve("docs/api");
const reportTempFolder = mkdtempSync(join(tmpdir(), "muster-api-"));
const localBuild = process.argv.includes("--write");

const entryOf = (name) => resolve("packages", name, "dist/index.d.ts");
const compilerOptions = { module: "nodenext", target: "es2023", strict: true, skipLibCheck: true, types: ["node"] };

function configOf(name) {
  const projectFolder = resolve("packages", name);
  return ExtractorConfig.prepare({
    packageJsonFullPath: join(projectFolder, "package.json"),
    configObject: {
      projectFolder,
      mainEntryPointFilePath: entryOf(name),
      newlineKind: "lf",
      compiler: { overrideTsconfig: { compilerOptions, files: packages.map(entryOf) } },
      // A type that is not exported by name can still break callers.
      apiReport: {
        enabled: true,
        reportFileName: name,
        reportFolder,
        reportTempFolder,
        includeForgottenExports: true,
        reportVariants: ["public"],
      },
    },
  });
}

const projects = packages.map((name) => `@muster/${name}`);
execFileSync("nx", ["run-many", "--targets=compile", "--projects", ...projects], { stdio: "inherit" });
mkdirSync(reportFolder, { recursive: true });
const compilerState = CompilerState.create(configOf(packages[0]));
for (const name of packages) {
  const messageCallback = (message) => (message.handled = message.logLevel !== "error");
  const { apiReportChanged, errorCount } = Extractor.invoke(configOf(name), {
    compilerState,
    localBuild,
    messageCallback,
  });
  if (errorCount > 0) process.exitCode = 1;
  if (!apiReportChanged || localBuild) continue;
  const reports = [reportFolder, reportTempFolder].map((folder) => join(folder, `${name}.public.api.md`));
  spawnSync("git", ["--no-pager", "diff", "--no-index", ...reports], { stdio: "inherit" });
  process.stderr.write(`The API of @muster/${name} has changed. If that is meant, run: npm run api-reports\n`);
  process.exitCode = 1;
}
rmSync(reportTempFolder, { recursive: true });
