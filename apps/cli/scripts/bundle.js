// Bundles the command into dist/ at the root. One file per lazily loaded part halves its start-up time.
import { cp, readFile, rm } from "node:fs/promises";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";

const at = (path) => fileURLToPath(new URL(path, import.meta.url));
const outdir = process.env.MUSTER_DIST ?? at("../../../dist");
const { version, dependencies } = JSON.parse(await readFile(at("../../../package.json"), "utf8"));

await rm(outdir, { recursive: true, force: true });
await build({
  entryPoints: { muster: at("../src/main.ts"), worker: at("../src/worker.ts") },
  outdir,
  bundle: true,
  splitting: true,
  format: "esm",
  platform: "node",
  target: "node20.19",
  conditions: ["@muster/source"],
  // The root's dependencies are those that load files of their own at run time, and so cannot be bundled.
  external: Object.keys(dependencies),
  define: { MUSTER_VERSION: JSON.stringify(version) },
  banner: {
    js: 'import { createRequire as createRequire$ } from "node:module"; const require = createRequire$(import.meta.url);',
  },
  logLevel: "warning",
});
await cp(at("../example"), `${outdir}/example`, { recursive: true });
