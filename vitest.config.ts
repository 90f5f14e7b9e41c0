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
          testTimeout: minute,
        },
      },
      {
        // Tests against real control planes. One file at a time, since each plane takes a core to start.
        extends: true,
        test: {
          name: "live",
          include: ["e2e/**/*.test.ts", "{apps,packages,tools}/**/*.live.test.ts"],
          fileParallelism: false,
          sequence: { groupOrder: 1 },
          testTimeout: 2 * minute,
          hookTimeout: 5 * minute,
          expect: { poll: { timeout: minute, interval: 50 } },
        },
      },
    ],
  },
});
