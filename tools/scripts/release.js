// The last release, whose interfaces must keep working.
import { spawnSync } from "node:child_process";

export const release = "333992a";

/** A tar archive of these paths as they were released. Undefined, with a warning, in a checkout without that commit. */
export function releasedFiles(...paths) {
  if (spawnSync("git", ["cat-file", "-e", `${release}^{commit}`]).status !== 0) {
    process.stderr.write(`Not checking for breaking changes: this checkout lacks the released commit ${release}.\n`);
    return undefined;
  }
  const { status, stdout, stderr } = spawnSync("git", ["archive", release, ...paths], { maxBuffer: Infinity });
  if (status !== 0) throw new Error(`git archive failed: ${stderr}`);
  return stdout;
}
