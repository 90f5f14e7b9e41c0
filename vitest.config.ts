import { availableParallelism } from "node:os";
import { defineConfig } from "vitest/config";

const minute = 60_000;
/** Tests spend much of their time waiting, so more run at once than there are cores. */
const workers = Math.min(6, availableParallelism() + 1);
const slow = "**/*.slow.test.ts";
const install = "e2e/install.slow.test.ts";
/** Not catalog.test.ts, which looks at every selection that was ever made. */
const pure = "packages/{predicates,readiness,mnnvl,rendering,controllers,custom-rules}/**/!(catalog).test.ts";
const endToEnd = {
  globalSetup: "e2e/support/unchanged-build.ts",
  // Control planes are Go programs, which otherwise spend much of their start on collecting a small heap.
  env: { GOGC: "300", GOMEMLIMIT: "768MiB" },
};

export default defineConfig({
  ssr: { resolve: { conditions: ["@muster/source", "node"] } },
  test: {
    // Only against a hang: the longest tests take a minute and a half on two busy cores.
    testTimeout: 4 * minute,
    hookTimeout: 5 * minute,
    expect: { poll: { timeout: minute, interval: 50 } },
    projects: [
      {
        // These packages have no state and their tests mock nothing, so all files can share the loaded modules.
        extends: true,
        test: {
          name: "pure",
          include: [pure],
          exclude: ["**/node_modules/**", "**/*.live.test.ts", slow],
          isolate: false,
          maxWorkers: workers,
        },
      },
      {
        extends: true,
        test: {
          name: "unit",
          include: ["{apps,packages,tools}/**/*.test.{ts,js}"],
          exclude: ["**/node_modules/**", "**/*.live.test.ts", slow, pure],
          maxWorkers: workers,
        },
      },
      {
        // Tests against real control planes.
        extends: true,
        test: {
          name: "live",
          include: ["e2e/**/*.test.ts", "{apps,packages,tools}/**/*.live.test.ts"],
          exclude: ["**/node_modules/**", slow],
          maxWorkers: workers,
          sequence: { groupOrder: 1 },
          ...endToEnd,
        },
      },
      {
        extends: true,
        test: {
          name: "slow",
          include: [`{apps,packages,tools,e2e}/${slow}`],
          exclude: ["**/node_modules/**", install],
          maxWorkers: workers,
          sequence: { groupOrder: 2 },
          ...endToEnd,
        },
      },
      {
        // By itself: its builds would keep the processors from tests that must answer pings.
        extends: true,
        test: { name: "install", include: [install], maxWorkers: 1, sequence: { groupOrder: 3 }, ...endToEnd },
      },
    ],
  },
});
