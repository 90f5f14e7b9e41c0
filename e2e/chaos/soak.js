// `npm run soak`: the chaos run, for as long as asked.
import { randomInt } from "node:crypto";
import { Command, InvalidArgumentError, Option } from "commander";
import { startVitest } from "vitest/node";

const wholeNumberFrom = (least) => (text) => {
  if (!/^\d+$/.test(text) || Number(text) < least) throw new InvalidArgumentError(`Give a whole number from ${least}.`);
  return Number(text);
};

const { minutes, seed, defect } = new Command("npm run soak --")
  .option("--minutes <n>", "how long to run", wholeNumberFrom(3), 10)
  .option("--seed <n>", "repeat the faults of an earlier run of the same length", wholeNumberFrom(0))
  .addOption(
    new Option("--defect <name>", "plant one in the operator, to see the run fail").choices([
      "blind",
      "garbled",
      "leaky",
    ]),
  )
  .parse()
  .opts();

await startVitest(
  "test",
  [],
  {
    config: false,
    watch: false,
    include: ["e2e/chaos/soak.ts"],
    disableConsoleIntercept: true,
    reporters: [["default", { summary: false }]],
    env: { MUSTER_SOAK: JSON.stringify({ seconds: minutes * 60, seed: seed ?? randomInt(2 ** 31), defect }) },
  },
  { ssr: { resolve: { conditions: ["@muster/source", "node"] } } },
);
