import { execFile } from "node:child_process";
import { generateKeyPairSync, randomInt, randomUUID } from "node:crypto";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { writeFile } from "node:fs/promises";
import { request } from "node:http";
import type { IncomingMessage } from "node:http";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { promisify } from "node:util";
import { auditPolicy, readAuditLog } from "./audit.js";
import type { AuditEvent } from "./audit.js";
import { createAuthority } from "./authority.js";
import type { Authority, KeyPair } from "./authority.js";
import { findBinary } from "./binaries.js";
import { createClient } from "./client.js";
import type { Client } from "./client.js";
import { installCrds } from "./crds.js";
import type { CrdOptions } from "./crds.js";
import { writeKubeconfig } from "./kubeconfig.js";
import type { Context } from "./kubeconfig.js";
import { createSandbox } from "./sandbox.js";
import type { Daemon, Sandbox } from "./sandbox.js";
import { waitFor } from "./wait.js";

export interface ControlPlaneOptions {
  /** The name of its context. `test` by default. */
  readonly name?: string;
  /** Also run the controller manager and the scheduler. */
  readonly controllers?: boolean;
  /** Installed before the controllers start. The garbage collector takes up to 30 s to notice a later one. */
  readonly crds?: CrdOptions;
  readonly audit?: boolean;
  /** More flags for kube-apiserver, without their dashes. */
  readonly apiServerFlags?: Readonly<Record<string, string>>;
  /** The same for etcd. */
  readonly etcdFlags?: Readonly<Record<string, string>>;
  /** Files for those flags to name, by name. */
  readonly files?: Readonly<Record<string, string>>;
}

export interface ControlPlane extends Context {
  readonly kubeconfigPath: string;
  /** Tokens of users who may do nothing until a test binds them to a role. `token` is the user `admin`'s. */
  readonly users: Readonly<Record<"alice" | "bob" | "carol", string>>;
  readonly client: Client;
  /** A client certificate. It is also good for serving on loopback, for whoever trusts `ca`. */
  issueCertificate(user: string, groups?: readonly string[]): Promise<KeyPair>;
  /** Gives standard output, and rejects if kubectl fails. */
  kubectl(args: readonly string[], stdin?: string): Promise<string>;
  auditLog(): Promise<AuditEvent[]>;
  /** Kills kube-apiserver, runs `whileDown`, and starts it again on the same port and data. */
  restartApiServer(whileDown?: () => Promise<unknown>): Promise<void>;
  /** Suspends etcd for as long as `whileFrozen` runs. kube-apiserver stays up. */
  freezeEtcd(whileFrozen: () => Promise<unknown>): Promise<void>;
  /** Makes etcd forget all that came before now, as kube-apiserver has it do every five minutes. */
  compactEtcd(): Promise<void>;
  stop(): Promise<void>;
}

/** Starts real etcd and kube-apiserver on loopback. */
export async function startControlPlane(options: ControlPlaneOptions = {}): Promise<ControlPlane> {
  const sandbox = await createSandbox();
  try {
    return await startIn(sandbox, options);
  } catch (error) {
    await sandbox.destroy();
    throw error;
  }
}

async function startIn(sandbox: Sandbox, options: ControlPlaneOptions): Promise<ControlPlane> {
  const { directory } = sandbox;
  const authority = await createAuthority();
  const token = randomUUID();
  const users = { alice: randomUUID(), bob: randomUUID(), carol: randomUUID() };
  await writeFiles(directory, authority, token, users);
  for (const [name, content] of Object.entries(options.files ?? {})) await writeFile(join(directory, name), content);
  const etcd = await startEtcd(sandbox, options);

  async function startApiServer(port: number): Promise<Daemon | undefined> {
    const daemon = await sandbox.start(await findBinary("kube-apiserver"), apiServerFlags(port, options));
    const probe = createClient({ server: serverAt(port), ca: authority.cert, token });
    const answers = (path: string): Promise<boolean> =>
      probe.request("GET", path, { signal: AbortSignal.timeout(5000) }).then(Boolean, () => false);
    await waitFor(
      "kube-apiserver to be ready",
      async () => daemon.failure() ?? ((await answers("/readyz")) && answers("/api/v1/namespaces/default")),
    );
    probe.disconnect();
    const failure = daemon.failure();
    if (failure?.includes("address already in use")) return undefined;
    if (failure) throw new Error(failure);
    return daemon;
  }

  let port = 0;
  let apiServer = await waitFor("a free port", () => {
    // Below the ephemeral range, so that no outgoing connection takes the port during a restart.
    port = randomInt(20_000, 32_000);
    return startApiServer(port);
  });
  const context = { name: options.name ?? "test", server: serverAt(port), ca: authority.cert, token, directory };
  const kubeconfigPath = await writeKubeconfig([context]);
  const client = createClient(context);
  if (options.crds) await installCrds({ client }, options.crds);
  if (options.controllers) await startControllers(sandbox, kubeconfigPath, client);

  return {
    ...context,
    kubeconfigPath,
    users,
    client,
    issueCertificate: (user, groups) => authority.issue(user, groups),
    async kubectl(args, stdin) {
      const env = { ...process.env, KUBECONFIG: kubeconfigPath, KUBECACHEDIR: join(directory, "kubectl-cache") };
      const run = promisify(execFile)(await findBinary("kubectl"), args, { env, maxBuffer: Infinity });
      // If kubectl leaves without reading its input, its exit code tells why.
      run.child.stdin?.on("error", () => undefined).end(stdin);
      return (await run).stdout;
    },
    async auditLog() {
      if (!options.audit) throw new Error("Start the control plane with `audit: true` to read its audit log.");
      return readAuditLog(join(directory, "audit.log"));
    },
    async restartApiServer(whileDown) {
      await apiServer.kill();
      client.disconnect();
      try {
        await whileDown?.();
      } finally {
        apiServer = await waitFor(`port ${port} to be free`, () => startApiServer(port));
      }
    },
    async freezeEtcd(whileFrozen) {
      etcd.signal("SIGSTOP");
      try {
        await whileFrozen();
      } finally {
        etcd.signal("SIGCONT");
      }
    },
    compactEtcd: () => compact(directory),
    async stop() {
      client.disconnect();
      await sandbox.destroy();
    },
  };
}

function serverAt(port: number): string {
  return `https://127.0.0.1:${port}`;
}

async function writeFiles(
  directory: string,
  authority: Authority,
  adminToken: string,
  users: ControlPlane["users"],
): Promise<void> {
  const serving = await authority.issue("kube-apiserver");
  const { privateKey } = generateKeyPairSync("ec", { namedCurve: "P-256" });
  const tokens = Object.entries(users).map(([user, token]) => `${token},${user},${user}`);
  const files = {
    "ca.crt": authority.cert,
    "serving.crt": serving.cert,
    "serving.key": serving.key,
    "accounts.key": privateKey.export({ type: "sec1", format: "pem" }),
    "tokens.csv": [`${adminToken},admin,admin,system:masters`, ...tokens].join("\n"),
    "audit-policy.json": JSON.stringify(auditPolicy),
  };
  for (const [name, content] of Object.entries(files)) await writeFile(join(directory, name), content);
}

/** Socket files in the sandbox, which cannot clash as ports can. etcd wants their names to look like `host:port`. */
const etcdSocket = "etcd:1";
const etcdUrl = `unix://${etcdSocket}`;
const etcdPeerUrl = "unix://etcd:2";

async function startEtcd(sandbox: Sandbox, { etcdFlags }: ControlPlaneOptions): Promise<Daemon> {
  const etcd = await sandbox.start(await findBinary("etcd"), {
    "data-dir": "etcd",
    "unsafe-no-fsync": true,
    "listen-client-urls": etcdUrl,
    "advertise-client-urls": etcdUrl,
    "listen-peer-urls": etcdPeerUrl,
    "initial-advertise-peer-urls": etcdPeerUrl,
    "initial-cluster": `default=${etcdPeerUrl}`,
    // A lone member still waits out one election before it serves.
    "heartbeat-interval": 20,
    "election-timeout": 200,
    ...etcdFlags,
  });
  await waitOn([etcd], "etcd to listen", () => Promise.resolve(existsSync(join(sandbox.directory, etcdSocket))));
  return etcd;
}

async function compact(directory: string): Promise<void> {
  async function call(method: string, body: object): Promise<unknown> {
    const outgoing = request({ socketPath: join(directory, etcdSocket), method: "POST", path: `/v3/kv/${method}` });
    const [response] = (await once(outgoing.end(JSON.stringify(body)), "response")) as [IncomingMessage];
    const answer = await text(response);
    if (response.statusCode !== 200) throw new Error(`etcd refused a ${method}: ${answer}`);
    return JSON.parse(answer);
  }

  // Two writes, since a watch can still start from the revision before the compacted one.
  await call("put", { key: btoa("compaction") });
  const { header } = (await call("put", { key: btoa("compaction") })) as { header: { revision: string } };
  await call("compaction", { revision: header.revision });
}

function apiServerFlags(port: number, options: ControlPlaneOptions): Record<string, string | number | boolean> {
  return {
    "etcd-servers": etcdUrl,
    "bind-address": "127.0.0.1",
    "advertise-address": "127.0.0.1",
    "secure-port": port,
    "endpoint-reconciler-type": "none",
    "tls-cert-file": "serving.crt",
    "tls-private-key-file": "serving.key",
    "client-ca-file": "ca.crt",
    "token-auth-file": "tokens.csv",
    "authorization-mode": "RBAC",
    "service-account-key-file": "accounts.key",
    "service-account-signing-key-file": "accounts.key",
    "service-account-issuer": "https://kubernetes.default.svc",
    "service-cluster-ip-range": "10.96.0.0/16",
    "allow-privileged": true,
    // Each adds something that only a controller would see to: an account, a node's taint, a claim's finalizer.
    "disable-admission-plugins": options.controllers
      ? "ServiceAccount,TaintNodesByCondition"
      : "ServiceAccount,TaintNodesByCondition,StorageObjectInUseProtection",
    ...(options.audit && { "audit-policy-file": "audit-policy.json", "audit-log-path": "audit.log" }),
    ...options.apiServerFlags,
  };
}

async function startControllers(sandbox: Sandbox, kubeconfig: string, client: Client): Promise<void> {
  const common = { kubeconfig, "leader-elect": false, "secure-port": 0, "kube-api-qps": 500, "kube-api-burst": 500 };
  const daemons = [
    await sandbox.start(await findBinary("kube-scheduler"), common),
    await sandbox.start(await findBinary("kube-controller-manager"), {
      ...common,
      // Simulated nodes send no heartbeats.
      controllers: "*,-node-lifecycle-controller",
      "service-account-private-key-file": "accounts.key",
    }),
  ];
  await waitOn(daemons, "the controller manager to run", async () =>
    Boolean(await client.find({ apiVersion: "v1", kind: "ServiceAccount", name: "default" })),
  );
}

async function waitOn(daemons: readonly Daemon[], what: string, check: () => Promise<boolean>): Promise<void> {
  await waitFor(what, () => {
    const failure = daemons.map((daemon) => daemon.failure()).find(Boolean);
    if (failure) throw new Error(failure);
    return check();
  });
}
