// Runs the built command as a user would.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { join, resolve } from "node:path";
import { connect } from "@muster/api";
import type { Connection, ConnectOptions } from "@muster/api";
import type { Loose, RealNode } from "@muster/testing";
import { onTestFinished } from "vitest";

export const distFolder = resolve(process.env.MUSTER_DIST ?? join(import.meta.dirname, "../../dist"));
const built = join(distFolder, "muster.js");

export interface RunOptions {
  /** Added to an environment that holds next to nothing. */
  readonly env?: Readonly<Record<string, string>>;
  readonly stdin?: string | Buffer;
  /** Another than the one that was built here. */
  readonly program?: string;
  /** Runs it on this real node, with that cluster's kubeconfig. A server there is reached only by commands there. */
  readonly on?: RealNode;
}

export interface Outcome {
  /** Null if a signal ended it. */
  readonly code: number | null;
  readonly stdout: string;
  readonly stderr: string;
}

export interface Running {
  readonly pid: number;
  /** What it has printed so far. */
  readonly stdout: () => string;
  readonly stderr: () => string;
  readonly ended: Promise<Outcome>;
  /** SIGTERM. */
  stop(): Promise<Outcome>;
  /** SIGKILL. */
  kill(): Promise<Outcome>;
}

export interface Operator extends Running {
  /** `127.0.0.1:PORT`, as is `httpAddress`. */
  readonly address: string;
  readonly httpAddress: string;
  readonly client: Connection;
  /** The log so far, an object a line. */
  logs(): Loose[];
}

/** For commands that keep running, such as `wait` and `status --watch`. */
export function startMuster(args: readonly string[], { env, stdin, program = built, on }: RunOptions = {}): Running {
  if (!existsSync(program)) throw new Error(`There is no ${program}. Run npm run build first.`);
  // No KUBECONFIG, home folder, in-cluster address, proxy or collector of whoever runs the tests.
  const command = [process.execPath, program, ...args] as const;
  const [first, ...rest] = on?.inside(command) ?? command;
  const child = spawn(first, rest, {
    env: { PATH: process.env.PATH, HOME: "/nonexistent", ...env },
    // nsenter passes no signal on, so they go to a process group.
    detached: on !== undefined,
  });
  const { pid } = child;
  if (pid === undefined) throw new Error(`Cannot start ${process.execPath}.`);
  // Its input ends when this process does, even by SIGKILL.
  const reaper = spawn("/bin/sh", ["-c", `read -r line; kill -9 ${pid}`], {
    detached: true,
    stdio: ["pipe", "ignore", "ignore"],
  });
  child.once("exit", () => reaper.kill("SIGKILL"));

  const printed = { stdout: "", stderr: "" };
  for (const stream of ["stdout", "stderr"] as const) {
    child[stream].setEncoding("utf8").on("data", (text: string) => (printed[stream] += text));
  }
  // If it leaves without reading its input, its exit code tells why.
  child.stdin.on("error", () => undefined).end(stdin);

  const ended = once(child, "close").then(([code]) => ({ code, ...printed }));
  const end = (signal: NodeJS.Signals) => () => {
    if (on && child.exitCode === null && child.signalCode === null) process.kill(-pid, signal);
    else child.kill(signal);
    return ended;
  };
  return {
    pid,
    stdout: () => printed.stdout,
    stderr: () => printed.stderr,
    ended,
    stop: end("SIGTERM"),
    kill: end("SIGKILL"),
  };
}

export function killAfterTest(running: Running): void {
  onTestFinished(async () => {
    await running.kill();
  });
}

export function muster(args: readonly string[], options?: RunOptions): Promise<Outcome> {
  return startMuster(args, options).ended;
}

/** Adds `-o json`, and rejects unless the command succeeds. */
export async function musterJson(args: readonly string[], options?: RunOptions): Promise<Loose> {
  const { code, stdout, stderr } = await muster([...args, "-o", "json"], options);
  if (code !== 0) throw new Error(`muster ${args.join(" ")} exited with ${code}:\n${stderr}`);
  return JSON.parse(stdout);
}

/** Starts `muster operator` on free ports. It resolves once that listens, which may be before its clusters are in sync. */
export function startOperator(args: readonly string[], options?: RunOptions): Promise<Operator> {
  return startServer("operator", args, options);
}

export async function startServer(
  command: "operator" | "query",
  args: readonly string[],
  options?: RunOptions,
): Promise<Operator> {
  const running = startMuster([command, "--listen", "127.0.0.1:0", "--http", "127.0.0.1:0", ...args], options);
  const logs = () =>
    running
      .stderr()
      .split("\n")
      .slice(0, -1)
      .filter((line) => line.startsWith("{"))
      .map((line) => JSON.parse(line));

  const { grpc, http } = await new Promise<Loose>((resolve, reject) => {
    const poll = setInterval(() => {
      const listening = logs().find(({ msg }) => msg === "listening");
      if (!listening) return;
      clearInterval(poll);
      resolve(listening);
    }, 20);
    void running.ended.then(({ code, stderr }) => {
      clearInterval(poll);
      reject(new Error(`muster ${command} exited with ${code}:\n${stderr}`));
    });
  });
  const client = connectPatiently(grpc);
  void running.ended.then(() => client.close());
  return { ...running, address: grpc, httpAddress: http, client, logs };
}

/** On a busy machine a server can be silent for longer than the default allows, and a new watch would fail for good. */
export function connectPatiently(address: string, options: ConnectOptions = {}) {
  return connect(address, { silenceTimeoutMs: 120_000, ...options });
}
