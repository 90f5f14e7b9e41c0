// Bundles the demo into dist-demo/ at the root, and runs it.
import { fileURLToPath } from "node:url";
import { build } from "esbuild";

const bundle = new URL("../../../dist-demo/main.js", import.meta.url);

await build({
  entryPoints: [fileURLToPath(new URL("../src/main.ts", import.meta.url))],
  outfile: fileURLToPath(bundle),
  bundle: true,
  format: "esm",
  platform: "node",
  conditions: ["@muster/source"],
  external: ["yaml"],
  logLevel: "warning",
});
await import(bundle.href);
