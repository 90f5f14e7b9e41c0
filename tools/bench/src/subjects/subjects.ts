import { readFile } from "node:fs/promises";
import { join, resolve } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { connect } from "@muster/api";
import type { Connection } from "@muster/api";
import { writeKubeconfig } from "@muster/testing";
import type { Context, ControlPlane } from "@muster/testing";
import { built, startNode } from "./child.js";
import type { Child } from "./child.js";

/** Something that follows clusters and says what is ready. */
export interface Subject {
  readonly child: Child;
  /** Its first complete answer from now on: readiness by `cluster/name`. */
  verdicts(): Promise<Map<string, boolean>>;
  /** What only Muster can tell: its live heap, and the kinds that it caches, as `Kind.group`. */
  inspect?(): Promise<{ heapBytes: number; kinds: string[] }>;
  stop(): Promise<void>;
}

export interface Muster extends Subject {
  readonly address: string;
  readonly client: Connection;
}

export interface MusterOptions {
  readonly workers?: number | undefined;
  readonly node?: string | undefined;
  /** A folder for a CPU profile of each thread. */
  readonly profile?: string | undefined;
}

const syncTimeoutMs = 1_800_000;

export const musterProgram = join(resolve(process.env.MUSTER_DIST ?? built("../dist")), "muster.js");

/** The built operator, with its default settings. */
export async function startMuster(contexts: readonly Context[], options: MusterOptions = {}): Promise<Muster> {
  const { workers = 2, node, profile } = options;
  const kubeconfig = await writeKubeconfig(contexts);
  const log = `${kubeconfig}.log`;
  const source = ["--kubeconfig", kubeconfig, "--all-contexts", "--workers", String(workers)];
  const child = startNode(musterProgram, ["operator", ...source, "--listen", "127.0.0.1:0", "--http", "127.0.0.1:0"], {
    log,
    node,
    nodeFlags: profile === undefined ? [] : ["--cpu-prof", `--cpu-prof-dir=${profile}`],
  });
  let address: string | undefined;
  while (address === undefined) {
    await sleep(50);
    const logged = await readFile(log, "utf8");
    if (!child.running) throw new Error(`The operator did not start:\n${logged}`);
    address = /"grpc":"([^"]+)"/.exec(logged)?.[1];
  }
  const client = connect(address);
  return {
    child,
    address,
    client,
    async verdicts() {
      const verdicts = new Map<string, boolean>();
      for await (const event of client.watchStatuses({}, { signal: AbortSignal.timeout(syncTimeoutMs) })) {
        if (event.type === "synced" && event.unsynced.length === 0) break;
        if (event.type !== "status") continue;
        const { ref, state, ready } = event.status;
        // Not knowing is no answer, not even for an object that is not ready.
        if (state === "unknown") verdicts.delete(`${ref.cluster}/${ref.name}`);
        else verdicts.set(`${ref.cluster}/${ref.name}`, ready);
      }
      return verdicts;
    },
    async inspect() {
      const [first] = await client.listClusters();
      const cached = first?.kinds.filter(({ state }) => state === "synced") ?? [];
      return { heapBytes: await child.ask("heap"), kinds: cached.map(({ kind, group }) => `${kind}.${group}`) };
    },
    stop() {
      client.close();
      return child.stop();
    },
  };
}

export async function startBareWatch({ server, ca, token }: Context, clusters: number): Promise<Child> {
  const child = startNode(built("bare-watch.js"), [server, ca, token, String(clusters)]);
  await child.ask("arrivals");
  return child;
}

export async function startVerdictWatch({ address }: Muster, cluster: string): Promise<Child> {
  const child = startNode(built("verdict-watch.js"), [address, cluster]);
  await child.ask("turns");
  return child;
}

export interface Replay {
  readonly child: Child;
  readonly context: Context;
  stop(): Promise<void>;
}

export async function startReplay(plane: ControlPlane): Promise<Replay> {
  const { cert, key } = await plane.issueCertificate("replay");
  const child = startNode(built("replay.js"), [plane.server, plane.ca, cert, key]);
  return { child, context: { ...plane, server: `https://${await child.ask("address")}` }, stop: () => child.stop() };
}
