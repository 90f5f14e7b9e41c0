import { execFileSync } from "node:child_process";
import { cpus, loadavg, totalmem } from "node:os";
import { resolve } from "node:path";
import { parseArgs } from "node:util";
import { getStatus } from "./measures/calls.js";
import { large, medium } from "./measures/cost.js";
import { fit } from "./measures/fit.js";
import { idle, idleDuring, million } from "./measures/idle.js";
import { latency, relist } from "./measures/latency.js";
import { logs } from "./measures/logs.js";
import type { Measure } from "./measures/measure.js";
import { moreClusters, moreNodes, morePerOwner, morePods } from "./measures/scale.js";
import { startup } from "./measures/startup.js";
import { messageOf, tableHead, tableRow } from "./report.js";
import { buildGoPeer } from "./subjects/go-peer.js";

const measures = new Map<string, Measure>([
  ["medium", medium],
  ["large", large],
  ["latency", latency],
  ["relist", relist],
  ["get-status", getStatus],
  ["more-clusters", moreClusters],
  ["more-pods", morePods],
  ["more-nodes", moreNodes],
  ["more-per-owner", morePerOwner],
  ["fit", fit],
  ["million", million],
  ["idle", idle],
  ["startup", startup],
  ["logs", logs],
]);

/** What runs when none is named. The idle cluster needs only time, so it is counted beside the longest measure. */
const targets = [medium, large, latency, idleDuring(million)];

const usage = `Usage: npm run bench -- [MEASURE...] [OPTION...]
Measures: ${[...measures.keys()].join(", ")}
  --repeats N       runs of each subject (1)
  --node BINARY     the Node that runs Muster (this one)
  --workers N       Muster's worker threads (2)
  --clusters N      of the measure "million" (1000)
  --no-go           leave the Go peer out
  --profile FOLDER  write a CPU profile of each of Muster's threads
  --quick           small sizes: checks verdicts, and its figures mean nothing`;

function wholeNumber(option: string, text: string): number {
  if (!/^[1-9]\d*$/.test(text)) throw new Error(`--${option} takes a whole number above 0.\n${usage}`);
  return Number(text);
}

function measureNamed(name: string): Measure {
  const measure = measures.get(name);
  if (!measure) throw new Error(`There is no measure ${JSON.stringify(name)}.\n${usage}`);
  return measure;
}

async function main(): Promise<void> {
  const { values, positionals } = parseArgs({
    allowPositionals: true,
    options: {
      repeats: { type: "string", default: "1" },
      node: { type: "string", default: process.execPath },
      workers: { type: "string", default: "2" },
      clusters: { type: "string", default: "1000" },
      "no-go": { type: "boolean", default: false },
      profile: { type: "string" },
      quick: { type: "boolean", default: false },
      help: { type: "boolean" },
    },
  });
  if (values.help) {
    console.log(usage);
    return;
  }
  const { quick, profile } = values;
  const repeats = wholeNumber("repeats", values.repeats);
  const workers = wholeNumber("workers", values.workers);
  const clusters = wholeNumber("clusters", values.clusters);
  const chosen = positionals.length > 0 ? positionals.map(measureNamed) : targets;
  const go = !values["no-go"] && (chosen.includes(medium) || chosen.includes(large));
  // Muster is started without a PATH.
  const [node, version] = execFileSync(values.node, ["-p", "`${process.execPath}\\n${process.version}`"], {
    encoding: "utf8",
  }).split("\n");
  if (process.platform !== "linux") throw new Error("The benchmark reads /proc, and so needs Linux.");
  // The objects are written past validation, so the upstream CRDs would only prune and default them.
  delete process.env.MUSTER_UPSTREAM;
  if (go) await buildGoPeer();

  const machine = `${cpus().length} × ${cpus()[0]?.model ?? "CPU"}, ${Math.round(totalmem() / 2 ** 30)} GB`;
  console.log(
    `${machine}, Node ${version ?? ""}, --workers ${workers}, load ${(loadavg()[0] ?? 0).toFixed(1)} at the start`,
  );
  console.log(quick ? "Quick mode: the verdicts are checked, the figures mean nothing." : `Medians of ${repeats}.`);
  console.log(`\n${tableHead}`);
  for (const measure of chosen) {
    const figures = await measure({
      repeats,
      quick,
      node,
      workers,
      clusters,
      go,
      profile: profile && resolve(profile),
    });
    for (const figure of figures) console.log(tableRow(figure));
  }
  console.log("\nAll verdicts were right.");
}

await main().catch((error: unknown) => {
  console.error(`error: ${messageOf(error)}`);
  process.exitCode = 1;
});
