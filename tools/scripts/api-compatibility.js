// Fails if a published package has lost or changed something that the last release exported.
import { execFileSync } from "node:child_process";
import { mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import ts from "typescript";
import { breaksBetween } from "./api-breaks.js";
import { release, releasedFiles } from "./release.js";

/** Their packages say that they are not stable. */
const internalEntries = ["./rules", "./server"];

const read = (...path) => readFileSync(join(...path), "utf8");
const reportOf = (root, name) => /```ts\n(.*)```/s.exec(read(root, `docs/api/${name}.public.api.md`))[1];

/** The reports cover main entry points. Of the others, such as `@muster/api/fleet`, only the names are compared. */
function namesInOtherEntries(root, name) {
  const folder = resolve(root, "packages", name);
  const entries = Object.entries(JSON.parse(read(folder, "package.json")).exports)
    .filter(([entry, target]) => ![".", ...internalEntries].includes(entry) && target["@muster/source"])
    .map(([entry, target]) => [entry, join(folder, target["@muster/source"])]);
  const options = { module: ts.ModuleKind.NodeNext, noLib: true, types: [], customConditions: ["@muster/source"] };
  const program = ts.createProgram({ rootNames: entries.map(([, path]) => path), options });
  const checker = program.getTypeChecker();
  return entries.flatMap(([entry, path]) =>
    checker
      .getExportsOfModule(checker.getSymbolAtLocation(program.getSourceFile(path)))
      .map((symbol) => `${symbol.name} of ${entry}`),
  );
}

function breaksIn(released, name) {
  const kept = new Set(namesInOtherEntries(".", name));
  const lost = namesInOtherEntries(released, name).filter((one) => !kept.has(one));
  return [
    ...breaksBetween(reportOf(released, name), reportOf(".", name), resolve("packages", name, "report.d.ts")),
    ...lost.map((one) => `${one} is no longer exported`),
  ].map((text) => `  @muster/${name}: ${text}\n`);
}

const archive = releasedFiles("docs/api", "packages");
if (archive) {
  const released = mkdtempSync(join(tmpdir(), "muster-release-"));
  execFileSync("tar", ["-x", "-C", released], { input: archive });
  const packages = readdirSync(join(released, "docs/api")).map((file) => file.split(".")[0]);
  const breaks = packages.flatMap((name) => breaksIn(released, name));
  rmSync(released, { recursive: true });
  if (breaks.length > 0) {
    process.stderr.write(`This breaks programs that were written against release ${release}:\n${breaks.join("")}`);
    process.exitCode = 1;
  }
}
