// Run by soak.js.
import { it } from "vitest";
import { growthIn, megabyte } from "./memory.js";
import type { Sample } from "./memory.js";
import { prepareChaos } from "./run.js";
import type { ChaosOptions } from "./run.js";

const options: ChaosOptions = JSON.parse(process.env.MUSTER_SOAK!);
const samplesPerRun = 30;

const inMegabytes = (bytes: number) => (bytes / megabyte).toFixed(1);
const printRow = (...cells: unknown[]) => console.log(cells.map((cell) => String(cell).padStart(12)).join(""));

it("keeps its word, and its memory flat", { timeout: 0 }, async (test) => {
  console.log(`Seed ${options.seed}, for ${options.seconds / 60} minutes.`);
  const { run, order, now, until, progress, ledger, operator } = await prepareChaos(test, options);
  const samples: Sample[] = [];
  async function measure() {
    printRow("seconds", "faults", "changes", "main MB", "worker MB", "resident MB");
    const began = now();
    while (samples.length < samplesPerRun) {
      await until(began + ((samples.length + 1) * options.seconds * 1000) / samplesPerRun);
      const sample: Sample = await order("measure");
      samples.push(sample);
      const sizes = [sample.main, sample.worker, sample.resident].map(inMegabytes);
      printRow(Math.round((now() - began) / 1000), progress.faults, progress.changes, ...sizes);
    }
  }
  await Promise.all([run(), measure()]);

  const deaths = operator.logs().filter(({ msg }) => msg === "worker died");
  console.log(`${progress.faults} faults, ${progress.changes} changes, ${deaths.length} dead workers.`);
  console.log(`The watcher was told ${JSON.stringify(ledger.told)}.`);
  console.log(`The longest stale ready lasted ${(ledger.longestStaleMs / 1000).toFixed(1)} s.`);
  for (const { part, grown, allowed } of growthIn(samples)) {
    const summary = `${part} memory grew by ${inMegabytes(grown)} MB, of ${inMegabytes(allowed)} allowed`;
    console.log(`The ${summary}.`);
    test.expect.soft(grown, summary).toBeLessThanOrEqual(allowed);
  }
});
