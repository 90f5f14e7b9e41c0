// Bundles the command into dist/ at the root. One file per lazily loaded part halves its start-up time.
import { cp, readFile, rm, writeFile } from "node:fs/promises";
import { resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";
import { writeCodeCache } from "./code-cache.js";
import { writeAsCommonJs } from "./commonjs.js";
import { licencesOf } from "./licences.js";

const at = (path) => fileURLToPath(new URL(path, import.meta.url));
const outdir = process.env.MUSTER_DIST ?? at("../../../dist");
const { version, dependencies } = JSON.parse(await readFile(at("../../../package.json"), "utf8"));

// Less to read at each start. Names stay, for stack traces and profiles.
const output = { target: "node20.19", minifyWhitespace: true, lineLimit: 120, logLevel: "warning" };
const forNode = { ...output, outdir, bundle: true, platform: "node", conditions: ["@muster/source"] };
const inChunks = {
  ...forNode,
  splitting: true,
  format: "esm",
  // The root's dependencies are those that load files of their own at run time, and so cannot be bundled.
  // OpenTelemetry's API is there as the SDK's peer. Every command needs it, and its 45 files take long to find.
  external: Object.keys(dependencies).filter((name) => name !== "@opentelemetry/api"),
  define: { MUSTER_VERSION: JSON.stringify(version) },
  metafile: true,
};

await rm(outdir, { recursive: true, force: true });
await build({ ...forNode, entryPoints: [at("../src/launch/muster.ts")], format: "cjs" });
await writeFile(`${outdir}/package.json`, `${JSON.stringify({ type: "commonjs" })}\n`);
const command = await build({ ...inChunks, entryPoints: [at("../src/main.ts")], write: false });
await Promise.all(command.outputFiles.map((file) => writeAsCommonJs(file, output)));
// Workers run for long, so they stay ES modules, whose calls between chunks go through no getter.
const worker = await build({
  ...inChunks,
  entryPoints: [at("../src/worker.ts")],
  outExtension: { ".js": ".mjs" },
  banner: {
    js: 'import { createRequire as createRequire$ } from "node:module"; const require = createRequire$(import.meta.url);',
  },
});
const page = await build({
  entryPoints: [at("../../page/src/main.tsx"), at("../../page/src/style.css")],
  outdir: `${outdir}/page`,
  bundle: true,
  minify: true,
  format: "esm",
  conditions: ["@muster/source"],
  metafile: true,
  logLevel: "warning",
});
await cp(at("../../page/public"), `${outdir}/page`, { recursive: true });
await cp(at("../example"), `${outdir}/example`, { recursive: true });
await cp(at("../../../packages/api/proto"), `${outdir}/proto`, { recursive: true });
await writeFile(`${outdir}/THIRD-PARTY-LICENSES`, await licencesOf([command.metafile, worker.metafile, page.metafile]));
writeCodeCache(resolve(outdir, "muster.js"));
