// Fails if the .proto files break clients that were built from the main branch.
import { spawnSync } from "node:child_process";
import { createRequire } from "node:module";

const buf = createRequire(import.meta.url).resolve("@bufbuild/buf/bin/buf");

/** Undefined if git fails. */
function git(...args) {
  const { status, stdout } = spawnSync("git", args, { maxBuffer: Infinity });
  return status === 0 ? stdout : undefined;
}

// Where this work left main, so that what main has gained since does not look removed. A pull request has no local main.
const base = (git("merge-base", "HEAD", "main") ?? git("merge-base", "HEAD", "origin/main"))?.toString().trim();
const released = base && git("archive", "--format=tar", base, "buf.yaml", "proto");

if (released) {
  const args = [buf, "breaking", "--against=-#format=tar"];
  process.exitCode = spawnSync(process.execPath, args, { input: released, stdio: ["pipe", 1, 2] }).status ?? 1;
} else {
  const why = base ? "main has no .proto files" : "this checkout shares no history with main";
  process.stderr.write(`Not checking for breaking changes: ${why}.\n`);
}
