import { spawn } from "node:child_process";
import { once } from "node:events";
import { closeSync, openSync, readFileSync } from "node:fs";
import { mkdtemp } from "node:fs/promises";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";

export type Flags = Readonly<Record<string, string | number | boolean>>;

export interface DaemonOptions {
  /** Subcommands, which come before the flags. */
  readonly args?: readonly string[] | undefined;
  /** In place of this process's environment. */
  readonly env?: NodeJS.ProcessEnv;
}

export interface Daemon {
  readonly logPath: string;
  /** The end of its log if it has exited, else undefined. */
  failure(): string | undefined;
  signal(name: NodeJS.Signals): void;
  kill(): Promise<void>;
}

/** A temporary folder and the daemons that run in it. Both go when this process ends, however it ends. */
export interface Sandbox {
  readonly directory: string;
  start(binary: string, flags: Flags, options?: DaemonOptions): Promise<Daemon>;
  destroy(): Promise<void>;
}

/** Each line of input names the running daemons. The input ends when this process does, even by SIGKILL. */
const reaperScript = `
  while read -r line; do pids=$line; done
  if [ -n "$pids" ]; then kill -9 $pids; sleep 1; fi
  rm -rf "$1"`;

export async function createSandbox(): Promise<Sandbox> {
  const directory = await mkdtemp(join(tmpdir(), "muster-"));
  const reaper = spawn("/bin/sh", ["-c", reaperScript, "reaper", directory], {
    detached: true,
    stdio: ["pipe", "ignore", "ignore"],
  });
  const reaped = once(reaper, "exit");
  const running = new Map<Daemon, number | undefined>();

  function tellReaper(): void {
    if (reaper.stdin.writable) reaper.stdin.write(`${[...running.values()].join(" ")}\n`);
  }

  return {
    directory,

    async start(binary, flags, { args: commands = [], env } = {}) {
      const logPath = join(directory, `${basename(binary)}.log`);
      const log = openSync(logPath, "w");
      const args = Object.entries(flags).map(([flag, value]) => `--${flag}=${String(value)}`);
      const child = spawn(binary, [...commands, ...args], { cwd: directory, env, stdio: ["ignore", log, log] });
      closeSync(log);
      const exited = new Promise((resolve) => child.once("close", resolve)).then(() => {
        running.delete(daemon);
        tellReaper();
      });
      const daemon: Daemon = {
        logPath,
        failure: () =>
          running.has(daemon)
            ? undefined
            : `${basename(binary)} exited:\n${readFileSync(logPath, "utf8").slice(-2000)}`,
        signal: (name) => void child.kill(name),
        async kill() {
          child.kill("SIGKILL");
          await exited;
        },
      };
      running.set(daemon, child.pid);
      tellReaper();
      await once(child, "spawn");
      return daemon;
    },

    async destroy() {
      await Promise.all([...running.keys()].map((daemon) => daemon.kill()));
      reaper.stdin.end();
      await reaped;
    },
  };
}
