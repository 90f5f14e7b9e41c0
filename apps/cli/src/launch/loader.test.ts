import { mkdtempSync, readdirSync, rmSync, truncateSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, it, onTestFinished } from "vitest";
import { Loader } from "./loader.js";

function bundleOf(files: Record<string, string>) {
  const folder = mkdtempSync(join(tmpdir(), "muster-loader-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  for (const [name, text] of Object.entries(files)) writeFileSync(join(folder, name), text);
  return { folder, start: () => new Loader(folder, (specifier) => `outside ${specifier}`) };
}

function cachedBundleOf(text: string) {
  const bundle = bundleOf({ "a.js": text });
  const loader = bundle.start();
  loader.require("./a.js");
  loader.saveBytecode();
  return bundle;
}

it("runs each file once, leaves packages to Node, and writes nothing", () => {
  const { folder, start } = bundleOf({
    "a.js": 'module.exports = [require("./b.js") === require("./b.js"), require("pino"), __filename]; // The end',
    "b.js": "module.exports = {};",
  });

  expect(start().require("./a.js")).toEqual([true, "outside pino", join(folder, "a.js")]);
  expect(readdirSync(folder).sort()).toEqual(["a.js", "b.js"]);
});

it("runs a file that was patched, even to the same length", () => {
  const { folder, start } = cachedBundleOf("module.exports = 1;");
  writeFileSync(join(folder, "a.js"), "module.exports = 2;");

  expect(start().require("./a.js")).toBe(2);
});

it.each([0, 19, 25, 100])("runs a file whose cache is cut to %i bytes", (length) => {
  const { folder, start } = cachedBundleOf("module.exports = 1;");
  const [node] = readdirSync(join(folder, "code-cache"));
  truncateSync(join(folder, "code-cache", node!, "a.js.bin"), length);

  expect(start().require("./a.js")).toBe(1);
});
