import { availableParallelism } from "node:os";
import { defineConfig } from "vitest/config";

const minute = 60_000;
const slow = "**/*.slow.test.ts";
const endToEnd = {
  globalSetup: "e2e/support/unchanged-build.ts",
  // Control planes are Go programs, which otherwise spend much of their start on collecting a small heap.
  env: { GOGC: "300", GOMEMLIMIT: "768MiB" },
};

export default defineConfig({
  ssr: { resolve: { conditions: ["@muster/source", "node"] } },
  test: {
    testTimeout: 2 * minute,
    hookTimeout: 5 * minute,
    expect: { poll: { timeout: minute, interval: 50 } },
    projects: [
      {
        extends: true,
        test: {
          name: "unit",
          include: ["{apps,packages,tools}/**/*.test.{ts,js}"],
          exclude: ["**/node_modules/**", "**/*.live.test.ts", slow],
          maxWorkers: availableParallelism(),
        },
      },
      {
        // Tests against real control planes. They spend much of their time waiting, so there are more at once than cores.
        extends: true,
        test: {
          name: "live",
          include: ["e2e/**/*.test.ts", "{apps,packages,tools}/**/*.live.test.ts"],
          exclude: ["**/node_modules/**", slow],
          maxWorkers: Math.min(6, availableParallelism() + 1),
          sequence: { groupOrder: 1 },
          ...endToEnd,
        },
      },
      {
        // One file at a time: the install test's builds would keep the processors from tests that must answer pings.
        extends: true,
        test: {
          name: "slow",
          include: [`{apps,packages,tools,e2e}/${slow}`],
          maxWorkers: 1,
          sequence: { groupOrder: 2 },
          ...endToEnd,
        },
      },
    ],
  },
});
