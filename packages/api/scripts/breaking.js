// Fails if the .proto files break clients that were built from the last release.
import { spawnSync } from "node:child_process";
import { createRequire } from "node:module";
import { releasedFiles } from "../../../tools/scripts/release.js";

const buf = createRequire(import.meta.url).resolve("@bufbuild/buf/bin/buf");
const released = releasedFiles("buf.yaml", "proto");

if (released) {
  const args = [buf, "breaking", "--against=-#format=tar"];
  process.exitCode = spawnSync(process.execPath, args, { input: released, stdio: ["pipe", 1, 2] }).status ?? 1;
}
