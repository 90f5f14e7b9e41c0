// The built command, as the demo runs it.
import { spawn } from "node:child_process";
import type { ChildProcess, StdioOptions } from "node:child_process";
import { once } from "node:events";
import { resolve } from "node:path";
import { createInterface } from "node:readline";
import type { Defer } from "./cluster.js";

const program = resolve(process.env.MUSTER_DIST ?? "dist", "muster.js");

export interface Commands {
  /** Resolves with the exit code. Its output goes to the terminal, line by line, so that the story can go between. */
  show(args: readonly string[]): Promise<number | null>;
  /** Rejects, with what the command said, unless it succeeds. */
  run(args: readonly string[]): Promise<void>;
}

/** Starts an operator, and gives its address and commands that ask it. */
export async function startOperator(
  flags: readonly string[],
  defer: Defer,
): Promise<Commands & { readonly address: string }> {
  function start(args: readonly string[], stdio: StdioOptions): { child: ChildProcess; ended: Promise<number | null> } {
    const child = spawn(process.execPath, [program, ...args], { stdio });
    const ended = once(child, "close").then(() => child.exitCode);
    defer(() => {
      child.kill("SIGKILL");
      return ended;
    });
    return { child, ended };
  }

  const loopback = ["--listen", "127.0.0.1:0", "--http", "127.0.0.1:0"];
  const address = await addressOf(start(["operator", ...loopback, ...flags], "pipe").child);
  return {
    address,
    show(args) {
      const { child, ended } = start([...args, "--server", address], ["ignore", "pipe", "inherit"]);
      child.stdout?.pipe(process.stdout, { end: false });
      return ended;
    },
    async run(args) {
      const { child, ended } = start([...args, "--server", address], ["ignore", "ignore", "pipe"]);
      let said = "";
      child.stderr?.on("data", (text) => (said += String(text)));
      if ((await ended) !== 0) throw new Error(`muster ${args.join(" ")} failed:\n${said}`);
    },
  };
}

function addressOf({ stderr }: ChildProcess): Promise<string> {
  return new Promise((resolve, reject) => {
    let last = "";
    if (!stderr) return;
    createInterface(stderr)
      .on("line", (line) => {
        last = line;
        if (line.includes('"msg":"listening"')) resolve((JSON.parse(line) as { grpc: string }).grpc);
      })
      .on("close", () => reject(new Error(`muster operator ended: ${last}`)));
  });
}
