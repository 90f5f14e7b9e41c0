import { availableParallelism } from "node:os";
import { defineConfig } from "vitest/config";

const minute = 60_000;

export default defineConfig({
  ssr: { resolve: { conditions: ["@muster/source", "node"] } },
  test: {
    projects: [
      {
        extends: true,
        test: {
          name: "unit",
          include: ["{apps,packages,tools}/**/*.test.ts"],
          exclude: ["**/node_modules/**", "**/*.live.test.ts"],
          maxWorkers: availableParallelism(),
          testTimeout: 2 * minute,
        },
      },
      {
        // Tests against real control planes. They spend much of their time waiting, so there are more at once than cores.
        extends: true,
        test: {
          name: "live",
          include: ["e2e/**/*.test.ts", "{apps,packages,tools}/**/*.live.test.ts"],
          maxWorkers: Math.min(6, availableParallelism() + 1),
          sequence: { groupOrder: 1 },
          globalSetup: "e2e/support/unchanged-build.ts",
          testTimeout: 2 * minute,
          hookTimeout: 5 * minute,
          expect: { poll: { timeout: minute, interval: 50 } },
        },
      },
    ],
  },
});
