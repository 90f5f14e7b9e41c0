// Bundles the benchmark and the processes that it starts into dist-bench/ at the root, and runs it.
import { fileURLToPath } from "node:url";
import { build } from "esbuild";

const at = (path) => fileURLToPath(new URL(path, import.meta.url));
const common = {
  outdir: at("../../../dist-bench"),
  entryNames: "[name]",
  bundle: true,
  platform: "node",
  conditions: ["@muster/source"],
  external: ["@grpc/grpc-js"],
  logLevel: "warning",
};
const processes = ["bare-watch", "verdict-watch", "empty-grpc", "replay"].map((name) =>
  at(`../src/processes/${name}.ts`),
);

await build({
  ...common,
  entryPoints: [at("../src/main.ts"), ...processes],
  format: "esm",
  banner: {
    js: 'import { createRequire as createRequire$ } from "node:module"; const require = createRequire$(import.meta.url);',
  },
});
// Only `--require` also reaches worker threads on Node 20.
await build({ ...common, entryPoints: [at("../src/processes/probe.ts")], outExtension: { ".js": ".cjs" } });
await import(new URL("../../../dist-bench/main.js", import.meta.url).href);
