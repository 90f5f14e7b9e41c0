import { execFile } from "node:child_process";
import { createHash } from "node:crypto";
import { mkdir, mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import { musterProgram } from "../subjects/subjects.js";
import { inTurns } from "./measure.js";
import type { Measure } from "./measure.js";

const megabyte = 1 << 20;
const error = "torch.OutOfMemoryError: CUDA out of memory. Tried to allocate 1.96 GiB";
const routine =
  "(Worker_TP0 pid=405) INFO 08-14 07:12:43 [loggers.py:127] Avg throughput: 512.3 tokens/s, Running: 12 reqs\n";

const filled = (piece: string, megabytes: number): string => piece.repeat((megabytes * megabyte) / piece.length);

/** Each ends in the error, which must be found. */
const shapes = {
  "one line": () => error,
  "50 MB of lines": () => filled(routine, 50) + error,
  "one line of 10 MB": () => `${filled("step 'a' took 3 ms; url=http://host/path token ", 10)} ${error}`,
  "10 MB of binary output": () =>
    Buffer.concat([createHash("shake256", { outputLength: 10 * megabyte }).digest(), Buffer.from(`\n${error}`)]),
};

const crashed = { name: "main", restartCount: 5, state: { terminated: { exitCode: 1 } } };
const pod = {
  apiVersion: "v1",
  kind: "Pod",
  metadata: { name: "server", namespace: "serving" },
  status: { phase: "Running", containerStatuses: [crashed] },
};

const reportCpu = `data:text/javascript,process.on("exit", () => {
  const { user, system } = process.cpuUsage();
  process.stderr.write(String((user + system) / 1000));
});`;

async function cpuToExplain(dump: string): Promise<number> {
  const args = ["--import", reportCpu, musterProgram, "explain", "pod/server", "-f", dump];
  const { stdout, stderr } = await promisify(execFile)(process.execPath, args, { env: {} });
  if (!stdout.includes("GpuOutOfMemory")) throw new Error(`The error in the log was not found:\n${stdout}`);
  return Number(stderr);
}

export const logs: Measure = async (settings) => {
  const folder = await mkdtemp(join(tmpdir(), "muster-bench-"));
  try {
    const runs: Record<string, () => Promise<number>> = {};
    for (const [name, content] of Object.entries(shapes)) {
      const dump = join(folder, name);
      await mkdir(join(dump, "serving/server"), { recursive: true });
      await writeFile(join(dump, "pod.json"), JSON.stringify(pod));
      await writeFile(join(dump, "serving/server/main.log"), content());
      runs[name] = () => cpuToExplain(dump);
    }
    const of = await inTurns(settings, runs);
    return Object.keys(shapes).map((name) => ({
      name: `CPU time of \`muster explain -f\` with a log of ${name}`,
      unit: "ms",
      values: of(name, Number),
      atMost: 1000,
    }));
  } finally {
    await rm(folder, { recursive: true });
  }
};
