// A rollout, a driver crash and its recovery on two real control planes, followed by `muster status --watch`.
import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { styleText } from "node:util";
import { writeKubeconfig } from "@muster/testing";
import { startCluster } from "./cluster.js";
import type { Cluster, Defer } from "./cluster.js";
import { config } from "./manifests.js";
import { startOperator } from "./muster.js";

const { isTTY } = process.stdout;
const interrupt = new AbortController();
const { signal } = interrupt;
const undoings: (() => Promise<unknown>)[] = [];
const defer: Defer = (undo) => undoings.push(undo);

function say(text: string): void {
  signal.throwIfAborted();
  process.stdout.write(`\n${isTTY ? styleText("bold", text) : text}\n`);
}

/** Gives a person time to read what came before. */
async function next(text: string): Promise<void> {
  await sleep(isTTY ? 4000 : 0, undefined, { signal });
  say(text);
}

/** Waits for both even if one fails, so that nothing is still starting when all is undone. */
async function startClusters(): Promise<[Cluster, Cluster]> {
  const starting = [startCluster("us-east", defer), startCluster("eu-west", defer)] as const;
  await Promise.allSettled(starting);
  return Promise.all(starting);
}

async function play(): Promise<void> {
  say("Starting two Kubernetes control planes. The first run fetches their programs.");
  const [east, west] = await startClusters();
  const kubeconfig = await writeKubeconfig([east.plane, west.plane]);
  const configFile = join(east.plane.directory, "muster.json");
  await writeFile(configFile, JSON.stringify(config));

  say("Each has a GPUCluster, whose operands Muster makes.");
  const flags = ["--kubeconfig", kubeconfig, "--all-contexts", "--config", configFile, "--workers", "1"];
  const muster = await startOperator(flags, defer);
  const untilReady = (object: string, ...clusters: readonly Cluster[]): Promise<unknown> =>
    Promise.all(clusters.map(({ plane }) => muster.run(["wait", object, "--cluster", plane.name, "--timeout", "5m"])));
  say("$ muster status --watch");
  const watching = muster.show(["status", "--watch"]);
  await untilReady("gpucluster/gpu-cluster", east, west);

  await next("Each gets a model as a LeaderWorkerSet, whose Kueue Workloads Muster makes.");
  await Promise.all([east.deploy("vllm:1"), west.deploy("vllm:1")]);
  await untilReady("lws/llama", east, west);

  await next("A new model image rolls out in eu-west.");
  await west.rollOut("vllm:2");
  await untilReady("lws/llama", west);

  await next("The GPU driver crashes on a node in us-east.");
  await east.crashDriver();
  await next("$ muster explain lws/llama --cluster us-east");
  await muster.show(["explain", "lws/llama", "--cluster", "us-east"]);

  await next("The driver recovers.");
  await east.mendDriver();
  await Promise.all([untilReady("lws/llama", east), untilReady("gpucluster/gpu-cluster", east)]);

  say("All is ready again. Try these in another terminal, or end the demo with Ctrl-C.");
  process.stdout.write(`  npx muster status --server ${muster.address} -o wide\n`);
  process.stdout.write(`  kubectl --kubeconfig ${kubeconfig} -n serving delete pod llama-0\n`);
  await watching;
}

// Not `once`: Ctrl-C comes twice, from the terminal and from npm.
for (const name of ["SIGINT", "SIGTERM", "SIGHUP"]) process.on(name, () => interrupt.abort());

try {
  await Promise.race([play(), new Promise((resolve) => signal.addEventListener("abort", resolve))]);
} catch (error) {
  // Ctrl-C also reaches the daemons, and their end can be noticed first.
  await sleep(100);
  if (!signal.aborted) {
    process.stderr.write(`error: ${error instanceof Error ? error.message : String(error)}\n`);
    process.exitCode = 1;
  }
}
// What fails here has been cut off by the same signal. A plane that is still starting is removed by its sandbox.
for (let undo = undoings.pop(); undo; undo = undoings.pop()) await undo().catch(() => undefined);
process.exit();
