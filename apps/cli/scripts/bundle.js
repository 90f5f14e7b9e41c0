// Bundles the command into dist/ at the root. One file per lazily loaded part halves its start-up time.
import { cp, readFile, rm, writeFile } from "node:fs/promises";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";
import { licencesOf } from "./licences.js";

const at = (path) => fileURLToPath(new URL(path, import.meta.url));
const outdir = at("../../../dist");
const { version, dependencies } = JSON.parse(await readFile(at("../../../package.json"), "utf8"));

const forNode = {
  outdir,
  bundle: true,
  splitting: true,
  format: "esm",
  platform: "node",
  target: "node20.19",
  conditions: ["@muster/source"],
  // Less to read at each start. Names stay, for stack traces and profiles.
  minifyWhitespace: true,
  lineLimit: 120,
  logLevel: "warning",
  // Bundled CommonJS packages require Node's own modules.
  banner: {
    js: 'import { createRequire as createRequire$ } from "node:module"; const require = createRequire$(import.meta.url);',
  },
  // The root's dependencies are those that load files of their own at run time, and so cannot be bundled.
  // OpenTelemetry's API is there as the SDK's peer. Every command needs it, and its 45 files take long to find.
  external: Object.keys(dependencies).filter((name) => name !== "@opentelemetry/api"),
  define: { MUSTER_VERSION: JSON.stringify(version) },
  metafile: true,
};

await rm(outdir, { recursive: true, force: true });
const command = await build({ ...forNode, entryPoints: [at("../src/muster.ts")] });
const worker = await build({ ...forNode, entryPoints: [at("../src/worker.ts")], outExtension: { ".js": ".mjs" } });
await writeFile(`${outdir}/package.json`, `${JSON.stringify({ type: "module" })}\n`);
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
