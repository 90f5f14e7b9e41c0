// esbuild splits only ES modules, and Node can give bytecode only to scripts. So chunks are split, then converted.
import { writeFile } from "node:fs/promises";
import { transform } from "esbuild";

/** Writes one of esbuild's output files as CommonJS. */
export async function writeAsCommonJs({ path, text }, options) {
  const { code } = await transform(text, {
    ...options,
    format: "cjs",
    supported: { "dynamic-import": false },
    define: { "import.meta.url": "moduleUrl$" },
    banner: `"use strict";${text.includes("import.meta.url") ? declareUrl : ""}`,
  });
  await writeFile(path, code);
}

const declareUrl = 'const moduleUrl$ = require("node:url").pathToFileURL(__filename).href;';
