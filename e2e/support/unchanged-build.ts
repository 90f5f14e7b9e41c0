import { statSync } from "node:fs";
import { join } from "node:path";
import { repository } from "./programs.js";

const builtAt = () => statSync(join(repository, "dist/muster.js"), { throwIfNoEntry: false })?.ctimeMs;

/** Tests run dist/ side by side. One that rebuilds it would fail the others now and then; this fails it every time. */
export default function expectUnchangedBuild() {
  const before = builtAt();
  return () => {
    if (builtAt() === before) return;
    // Vitest prints what a teardown throws, but would still exit with 0.
    process.exitCode = 1;
    throw new Error("dist/ was rebuilt while the tests ran. A test that builds must do so in a copy.");
  };
}
