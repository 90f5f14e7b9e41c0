import { execFile, spawn } from "node:child_process";
import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { readFile, rename, writeFile } from "node:fs/promises";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { delimiter, dirname, join } from "node:path";
import { promisify } from "node:util";
import { findBinary, findContainerRuntime } from "./binaries.js";
import type { Manifest } from "./objects.js";

/** The real node's one image. Every pull fails. */
export const busybox = "local.invalid/busybox:1";

export interface RealNodeOptions {
  /** How many `nvidia.com/gpu` it has. 16 by default. */
  readonly gpus?: number;
  /** How long it stays Ready without its kubelet. 50 by default, as in Kubernetes; heartbeats come every 10 s. */
  readonly graceSeconds?: number;
}

type CommandLine = readonly [string, ...string[]];

/** A one-node cluster with a real kubelet and real containers. `bin/real-node` says what it can and cannot do. */
export interface RealNode {
  readonly name: string;
  /** The one folder that can be written inside. It has the same path outside, and the daemons' logs in `log/`. */
  readonly directory: string;
  /** The cluster has a network of its own. This is the command line that runs a program there, with KUBECONFIG set. */
  inside(command: CommandLine): CommandLine;
  /** Runs a program inside. Gives standard output, and rejects if it fails. */
  run(command: CommandLine, stdin?: string): Promise<string>;
  kubectl(args: readonly string[], stdin?: string): Promise<string>;
  apply(...objects: readonly Manifest[]): Promise<void>;
  /** What the device plugin reports from now on. */
  setGpus(gpus: { readonly healthy: number; readonly unhealthy?: number }): Promise<void>;
  /** Containers go on running. */
  stopKubelet(): Promise<void>;
  startKubelet(): Promise<void>;
  /** Ends everything inside, and removes the folder. So does the end of this process, however it comes. */
  stop(): Promise<void>;
}

/** Needs Linux with user namespaces. */
export async function startRealNode({ gpus = 16, graceSeconds = 50 }: RealNodeOptions = {}): Promise<RealNode> {
  const script = join(import.meta.dirname, "../bin/real-node");
  // Short, since it holds sockets.
  const directory = join(tmpdir(), `muster-node-${randomBytes(4).toString("hex")}`);
  const env = { ...(await environment()), REAL_NODE_GPUS: String(gpus), REAL_NODE_GRACE: `${graceSeconds}s` };

  // Its input ends when this process does, even by SIGKILL.
  const reaper = spawn("/bin/sh", ["-c", 'read -r line; exec "$0" down "$1"', script, directory], {
    detached: true,
    stdio: ["pipe", "ignore", "inherit"],
  });
  const reaped = once(reaper, "exit");
  async function stop(): Promise<void> {
    reaper.stdin.end();
    await reaped;
  }

  try {
    await promisify(execFile)(script, ["up", directory], { env });
  } catch (cause) {
    const log = await readFile(join(directory, "log/kubelet.log"), "utf8").catch(() => "");
    await stop();
    throw new Error(`Cannot start the real node: ${String(cause)}\n${log.slice(-2000)}`, { cause });
  }

  const inside: RealNode["inside"] = (command) => [script, "run", directory, ...command];
  const run: RealNode["run"] = async (command, stdin) => {
    const [program, ...args] = inside(command);
    const running = promisify(execFile)(program, args, { env, maxBuffer: Infinity });
    // If it leaves without reading its input, its exit code tells why.
    running.child.stdin?.on("error", () => undefined).end(stdin);
    return (await running).stdout;
  };

  return {
    name: "gpu-node",
    directory,
    inside,
    run,
    kubectl: (args, stdin) => run(["kubectl", ...args], stdin),
    async apply(...items) {
      const list = JSON.stringify({ apiVersion: "v1", kind: "List", items });
      await run(["kubectl", "apply", "--server-side", "--validate=false", "--filename", "-"], list);
    },
    async setGpus({ healthy, unhealthy = 0 }) {
      const lineOf = (_: unknown, index: number): string =>
        `gpu-${index + 1} ${index < healthy ? "Healthy" : "Unhealthy"}\n`;
      // The plugin must never read half of it.
      await writeFile(join(directory, "gpus.next"), Array.from({ length: healthy + unhealthy }, lineOf).join(""));
      await rename(join(directory, "gpus.next"), join(directory, "gpus"));
    },
    async stopKubelet() {
      await run(["stop-kubelet"]);
    },
    async startKubelet() {
      await run(["start-kubelet"]);
    },
    stop,
  };
}

/** Nothing of the user's is passed on but PATH: no proxy, and no kubeconfig. */
async function environment(): Promise<NodeJS.ProcessEnv> {
  const folders = new Set<string>();
  for (const name of [
    "etcd",
    "kube-apiserver",
    "kube-controller-manager",
    "kube-scheduler",
    "kubelet",
    "kubectl",
  ] as const) {
    folders.add(dirname(await findBinary(name)));
  }
  return {
    PATH: [...folders, dirname(process.execPath), process.env.PATH, "/usr/sbin", "/sbin"].join(delimiter),
    NODE_PATH: createRequire(import.meta.url)
      .resolve.paths("@grpc/grpc-js")
      ?.join(delimiter),
    REAL_NODE_TOOLS: await findContainerRuntime(),
  };
}
