import { randomInt } from "node:crypto";
import { once } from "node:events";
import { copyFile, mkdir, readFile, rm, symlink, writeFile } from "node:fs/promises";
import { connect, createServer } from "node:net";
import { dirname, join, relative } from "node:path";
import type { ControlPlane } from "../control-plane.js";
import { writeKubeconfig } from "../kubeconfig.js";
import { createSandbox } from "../sandbox.js";
import type { Daemon, Flags, Sandbox } from "../sandbox.js";
import { waitFor } from "../wait.js";
import { manifestsOf, programOf } from "./folder.js";
import { install } from "./install.js";

/** What the harness has prepared for an operator. Its ports are free on 127.0.0.1, and stay the same over restarts. */
export interface Surroundings {
  /** Its working directory, `HOME` and `TMPDIR`. */
  readonly directory: string;
  /** Also in `KUBECONFIG`. Its user may do anything, and has the operator's name in the audit log. */
  readonly kubeconfig: string;
  /** Holds `tls.crt`, `tls.key` and `ca.crt`. It is where controller-runtime looks by default. */
  readonly certDir: string;
  readonly webhookPort: number;
  readonly healthPort: number;
}

/** It must put each of the program's listeners on 127.0.0.1, or switch it off. */
export interface Launch {
  /** Subcommands, which come before the flags. */
  readonly args?: readonly string[];
  /** Without their dashes. */
  readonly flags?: Flags;
  /** Nothing of the user's environment is passed on. */
  readonly env?: Readonly<Record<string, string>>;
  /** Written to the working directory, by name. */
  readonly files?: Readonly<Record<string, string>>;
  /** For a program that reads its namespace from its service account's folder. It needs Linux with user namespaces. */
  readonly podNamespace?: string;
  /**
   * For a program that reads files of its image: the working directory is its `/`, and keeps its own path too.
   * It needs a statically linked program, and Linux with user namespaces.
   */
  readonly ownRoot?: boolean;
  /** What shows that it has started. By default, that it listens on `webhookPort`, or without webhooks on `healthPort`. */
  readonly logsWhenReady?: RegExp;
}

export interface RealOperator {
  /** All that it has printed since it last started. */
  log(): Promise<string>;
  /** Kills it, runs `whileDown`, and starts it with a new answer from `launch`. Its webhooks fail meanwhile. */
  restart(whileDown?: () => Promise<unknown>): Promise<void>;
  /** Kills it and removes its webhook configurations, but not its CRDs. Rejects if it had exited by itself. */
  stop(): Promise<void>;
}

type Launcher = (surroundings: Surroundings) => Launch | Promise<Launch>;

/** Runs the program of that name from MUSTER_OPERATORS, after installing the CRDs and webhooks in `NAME.d` beside it. */
export async function startRealOperator(plane: ControlPlane, name: string, launch: Launcher): Promise<RealOperator> {
  const sandbox = await createSandbox();
  try {
    return await startIn(sandbox, plane, name, launch);
  } catch (error) {
    await sandbox.destroy();
    throw error;
  }
}

async function startIn(sandbox: Sandbox, plane: ControlPlane, name: string, launch: Launcher): Promise<RealOperator> {
  const surroundings = await prepare(sandbox.directory, plane, name);
  const { directory, kubeconfig, webhookPort, healthPort } = surroundings;
  const webhooks = await install(plane.client, name, await manifestsOf(name), { port: webhookPort, ca: plane.ca });

  async function start(): Promise<Daemon> {
    const { args, flags = {}, env, files = {}, podNamespace, ownRoot, logsWhenReady } = await launch(surroundings);
    for (const [file, content] of Object.entries(files)) await writeFile(join(directory, file), content);
    let program = programOf(name);
    if (ownRoot) program = await inOwnRoot(directory, name);
    else if (podNamespace !== undefined) program = await asInPod(directory, name, podNamespace);
    const started = await sandbox.start(program, flags, {
      args,
      env: { ...env, HOME: directory, TMPDIR: directory, KUBECONFIG: kubeconfig },
    });
    await waitFor(`${name} to start`, async () => {
      const failure = started.failure();
      if (failure) throw new Error(failure);
      if (logsWhenReady) return logsWhenReady.test(await readFile(started.logPath, "utf8"));
      return listens(webhooks.length > 0 ? webhookPort : healthPort);
    });
    return started;
  }

  let daemon = await start();
  let stopped: Promise<void> | undefined;

  async function stop(): Promise<void> {
    const failure = daemon.failure();
    await sandbox.destroy();
    for (const configuration of webhooks) await plane.client.delete(configuration);
    if (failure) throw new Error(failure);
  }

  return {
    log: () => readFile(daemon.logPath, "utf8"),
    async restart(whileDown) {
      await daemon.kill();
      try {
        await whileDown?.();
      } finally {
        daemon = await start();
      }
    },
    stop: () => (stopped ??= stop()),
  };
}

async function prepare(directory: string, plane: ControlPlane, name: string): Promise<Surroundings> {
  const certificate = await plane.issueCertificate(name, ["system:masters"]);
  const certDir = join(directory, "k8s-webhook-server/serving-certs");
  await mkdir(certDir, { recursive: true });
  const files = { "tls.crt": certificate.cert, "tls.key": certificate.key, "ca.crt": plane.ca };
  for (const [file, content] of Object.entries(files)) await writeFile(join(certDir, file), content);
  const kubeconfig = await writeKubeconfig([{ ...plane, certificate, directory }]);
  return { directory, kubeconfig, certDir, webhookPort: await freePort(), healthPort: await freePort() };
}

/** A script that runs the program with a `/run` of its own, so that the machine's is not written to. */
async function asInPod(directory: string, name: string, namespace: string): Promise<string> {
  const folder = "/run/secrets/kubernetes.io/serviceaccount";
  const inside = `mount -t tmpfs none /run && mkdir -p ${folder} && cp namespace ${folder} && exec ./program "$@"`;
  const script = join(directory, name);
  await writeFile(join(directory, "namespace"), namespace);
  await rm(join(directory, "program"), { force: true });
  await symlink(programOf(name), join(directory, "program"));
  await writeFile(script, `#!/bin/sh\nexec unshare --map-root-user --mount sh -c '${inside}' sh "$@"\n`, {
    mode: 0o755,
  });
  return script;
}

async function inOwnRoot(directory: string, name: string): Promise<string> {
  const ownPath = join(directory, directory);
  await mkdir(dirname(ownPath), { recursive: true });
  await rm(ownPath, { force: true });
  await symlink(relative(dirname(ownPath), directory), ownPath);
  await copyFile(programOf(name), join(directory, "program"));
  const script = join(directory, name);
  await writeFile(script, `#!/bin/sh\nexec unshare --map-root-user --root=. /program "$@"\n`, { mode: 0o755 });
  return script;
}

export function freePort(): Promise<number> {
  return waitFor("a free port", async () => {
    // Below the ports of other tests and the ephemeral range, so that nothing takes it during a restart.
    const port = randomInt(10_300, 12_000);
    const server = createServer().listen(port, "127.0.0.1");
    const isFree = await once(server, "listening").then(Boolean, () => false);
    await once(server.close(), "close");
    return isFree && port;
  });
}

async function listens(port: number): Promise<boolean> {
  const socket = connect(port, "127.0.0.1");
  return once(socket, "connect")
    .then(Boolean, () => false)
    .finally(() => socket.destroy());
}
