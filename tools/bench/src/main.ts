import { cpus, loadavg, totalmem } from "node:os";
import { resolve } from "node:path";
import { parseArgs } from "node:util";
import { getStatus } from "./measures/calls.js";
import { churn, large, medium } from "./measures/cost.js";
import { fit } from "./measures/fit.js";
import { latency, relist } from "./measures/latency.js";
import { logs } from "./measures/logs.js";
import type { Measure } from "./measures/measure.js";
import { million, moreClusters, moreNodes, morePerOwner, morePods } from "./measures/scale.js";
import { startup } from "./measures/startup.js";
import { messageOf, tableHead, tableRow } from "./report.js";

const measures = new Map<string, Measure>([
  ["large", large],
  ["medium", medium],
  ["churn", churn],
  ["latency", latency],
  ["relist", relist],
  ["get-status", getStatus],
  ["more-clusters", moreClusters],
  ["more-pods", morePods],
  ["more-nodes", moreNodes],
  ["more-per-owner", morePerOwner],
  ["fit", fit],
  ["million", million],
  ["startup", startup],
  ["logs", logs],
]);

const usage = `Usage: npm run bench -- [MEASURE...] [--quick] [--repeats N] [--profile FOLDER]
Measures: ${[...measures.keys()].join(", ")}`;

async function main(): Promise<void> {
  const { values, positionals } = parseArgs({
    allowPositionals: true,
    options: {
      quick: { type: "boolean", default: false },
      repeats: { type: "string" },
      profile: { type: "string" },
      help: { type: "boolean" },
    },
  });
  if (values.help) {
    console.log(usage);
    return;
  }
  const { quick, profile } = values;
  const repeats = Number(values.repeats ?? (quick ? 1 : 3));
  if (!Number.isInteger(repeats) || repeats < 1) throw new Error(`--repeats takes a whole number above 0.\n${usage}`);
  const chosen = (positionals.length > 0 ? positionals : [...measures.keys()]).map((name) => {
    const measure = measures.get(name);
    if (!measure) throw new Error(`There is no measure ${JSON.stringify(name)}.\n${usage}`);
    return measure;
  });
  if (process.platform !== "linux") throw new Error("The benchmark reads /proc, and so needs Linux.");
  // The objects are written past validation, so the upstream CRDs would only prune and default them.
  delete process.env.MUSTER_UPSTREAM;

  const machine = `${cpus().length} × ${cpus()[0]?.model ?? "CPU"}, ${Math.round(totalmem() / 2 ** 30)} GB`;
  console.log(`${machine}, Node ${process.version}, load ${(loadavg()[0] ?? 0).toFixed(1)} at the start`);
  console.log(quick ? "Quick mode: the verdicts are checked, the figures mean nothing." : `Medians of ${repeats}.`);
  console.log(`\n${tableHead}`);
  for (const measure of chosen) {
    const figures = await measure({ repeats, quick, profile: profile && resolve(profile) });
    for (const figure of figures) console.log(tableRow(figure));
  }
  console.log("\nAll verdicts were right.");
}

await main().catch((error: unknown) => {
  console.error(`error: ${messageOf(error)}`);
  process.exitCode = 1;
});
