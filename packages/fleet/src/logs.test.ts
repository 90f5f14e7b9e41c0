// Logs in answers, read from dump folders.
import { cp, mkdir, mkdtemp, readdir, rm, symlink, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import type { Cause } from "@muster/api/fleet";
import { readOnly } from "@muster/controllers/settings";
import { Cluster } from "@muster/engine";
import { dumpToList, openDump } from "@muster/kube/dump";
import { builtInSystems, defineSystem, failing } from "@muster/readiness";
import { catalogOf, Node } from "@muster/readiness/rules";
import { describe, expect, it, onTestFinished } from "vitest";
import {
  blamed,
  crashing,
  label,
  loading,
  merge,
  node,
  object,
  pod,
  under,
  unready,
  unschedulable,
} from "../../readiness/test/build.js";
import { casesFolder, expectationOf, objectsOf } from "../../readiness/test/cases.js";
import { clique, member as memberOf } from "../../readiness/test/grove.js";
import { leaderWorkerSet } from "../../readiness/test/lws.js";
import type { ClusterSpec } from "./cluster-spec.js";
import { openFleet } from "./local.js";
import { takeDump } from "./take-dump.js";
import { takeLogs } from "./take-logs.js";

async function dumpOf(objects: unknown, files: Record<string, string> = {}, now?: Date) {
  const path = await mkdtemp(join(tmpdir(), "muster-logs-"));
  onTestFinished(() => rm(path, { recursive: true }));
  for (const [name, text] of Object.entries({ "objects.json": JSON.stringify(objects), ...files })) {
    await mkdir(dirname(join(path, name)), { recursive: true });
    await writeFile(join(path, name), text);
  }
  const dump = { name: "local", inputs: [{ type: "directory", path }], now } as const;
  return { path, type: "dump", dump, policy: readOnly, logs: true } as const;
}

async function explain(spec: ClusterSpec, target: string, logs?: boolean) {
  const fleet = await openFleet([spec]);
  onTestFinished(() => fleet.close());
  const [kind = "", name = ""] = target.split("/");
  return fleet.explain({ kind, name }, { logs });
}

const oom = "torch.OutOfMemoryError: CUDA out of memory.";
const diskFull = "OSError: [Errno 28] No space left on device";
const noLeader = "torch.distributed.DistNetworkError: The client socket has timed out after 600000ms";
const server = pod("server", crashing);
const logsOf = (byPod: Record<string, string>) =>
  Object.fromEntries(Object.entries(byPod).map(([name, text]) => [`serving/${name}/main.log`, text]));

it("quotes the MIG manager for a node whose layout failed", async () => {
  const labels = { "nvidia.com/mig.config": "all-1g.10gb", "nvidia.com/mig.config.state": "failed" };
  const manager = pod("manager", { metadata: { labels: { app: "nvidia-mig-manager" } } });
  const log = [
    'time="2026-03-01T11:00:00Z" level=info msg="Updating to MIG config: all-1g.10gb"',
    'time="2026-03-01T11:00:09Z" level=fatal msg="Error applying MIG configuration with hooks: In use by another client"',
    "Restarting any GPU clients previously shutdown in Kubernetes by reenabling their component-specific nodeSelector labels",
    'time="2026-03-01T11:00:10Z" level=error msg="Error: exit status 1"',
    `time="2026-03-01T11:00:10Z" level=info msg="Waiting for change to 'nvidia.com/mig.config' label"`,
  ].join("\n");
  const spec = await dumpOf([node("gpu-1", { metadata: { labels } }), manager], logsOf({ manager: log }));
  expect((await explain(spec, "Node/gpu-1")).rootCauses).toMatchObject([
    {
      reason: "MigFailed",
      log: { lines: expect.arrayContaining([expect.stringContaining("In use by another client")]) },
    },
  ]);
});

const withLogs = (await readdir(casesFolder, { recursive: true })).filter((name) => name.endsWith(".logs"));

it.each(withLogs.map((name) => name.replace(/\.logs$/, "")))("%s", async (name) => {
  const want = expectationOf(name);
  const now = want.now === undefined ? undefined : new Date(want.now);
  const spec = await dumpOf(objectsOf(name), {}, now);
  await cp(join(casesFolder, `${name}.logs`), join(spec.path, "logs"), { recursive: true });
  const got = await explain(spec, want.target);
  expect(blamed(got)).toContainEqual(expect.toBeOneOf(want.rootCause!));
  const quotes = got.rootCauses.flatMap(({ log, victimLogs = [] }) => [log, ...victimLogs]);
  for (const text of want.logMentions ?? []) expect(quotes.flatMap((log) => log?.lines).join("\n")).toContain(text);

  const { rootCauses, children, ...verdict } = await explain(spec, want.target, false);
  expect(got).toMatchObject(verdict);
  expect(rootCauses.filter(({ victimLogs }) => victimLogs)).toEqual([]);

  const shared = dumpToList({ ...(await takeDump(spec)), logs: (await takeLogs(spec)).logs });
  const again = await explain(await dumpOf(shared, {}, now), want.target);
  const gist = ({ ref, log, hint }: Cause) => [ref, log, hint];
  expect(again.rootCauses.map(gist)).toEqual(got.rootCauses.map(gist));
});

describe("a dump's layout", () => {
  const marked = (container: string, text: string) =>
    `==== START logs for container ${container} of pod serving/server ====\n${text}==== END logs for container ${container} of pod serving/server ====\n`;

  it.each([
    ["logs/serving/server/main-previous.log", oom],
    ["cluster-resources/pods/logs/serving/server/main.log", oom],
    ["my-collector/server/main.log", oom],
    ["image/namespaces/serving/pods/server/main/main/logs/previous.log", `2026-08-14T07:12:43.123Z ${oom}`],
    ["serving/server/logs.txt", marked("init", `${diskFull}\n`) + marked("main", oom) + marked("proxy", diskFull)],
    [
      "gpu_operand_pod_server.previous.log",
      `[pod/server/init] ${diskFull}\n[pod/server/main] ${oom}\n[pod/server/x] bye`,
    ],
  ])("may be %s", async (file, text) => {
    const { rootCauses } = await explain(await dumpOf([server], { [file]: text }), "pod/server");
    expect(rootCauses[0]!.log).toEqual({ container: "main", class: "GpuOutOfMemory", image: "vllm:1", lines: [oom] });
  });

  it("may be what cluster-info dump prints", async () => {
    const bytes = Buffer.from(`${JSON.stringify(server)}\n${marked("main", `${oom}\n`)}`);
    const dump = { name: "local", inputs: [{ type: "bytes", path: "-", bytes }] } as const;
    const { rootCauses } = await explain({ type: "dump", dump, policy: readOnly, logs: true }, "pod/server");
    expect(rootCauses[0]!.log?.lines).toEqual([oom]);
  });

  it("gives no log of another namespace, or from outside the folder", async () => {
    const other = pod("other", { metadata: { namespace: "search" } });
    const [spec, outside] = [
      await dumpOf([server, other], { "search/server/main.log": oom }),
      await dumpOf([], { a: oom }),
    ];
    await mkdir(join(spec.path, "serving/server"), { recursive: true });
    await symlink(join(outside.path, "a"), join(spec.path, "serving/server/main.log"));
    expect((await explain(spec, "pod/server")).rootCauses[0]).not.toHaveProperty("log");
  });

  it.each(["unable to retrieve container logs for containerd://1f", "Request log error: not found", "h\0i\0!\0\n\0"])(
    "may hold %j, which is no log",
    async (text) => {
      const [cause] = (await explain(await dumpOf([server], logsOf({ server: text })), "pod/server")).rootCauses;
      expect([cause!.log, cause!.logNote]).toEqual([undefined, expect.stringContaining("was not read")]);
    },
  );
});

it.each([
  [
    "cannot pull its image",
    unready({ state: { waiting: { reason: "ImagePullBackOff" } }, lastState: { terminated: { exitCode: 1 } } }),
  ],
  [
    "was evicted",
    merge(unready({ state: { terminated: { exitCode: 137 } } }), { status: { phase: "Failed", reason: "Evicted" } }),
  ],
  [
    "waits for a readiness gate",
    { status: { conditions: [{ type: "Ready", status: "False", reason: "ReadinessGatesNotReady" }] } },
  ],
])("quotes no log for a pod that %s", async (_, patch) => {
  const { rootCauses } = await explain(await dumpOf([pod("server", patch)], logsOf({ server: oom })), "pod/server");
  expect(rootCauses[0]).not.toHaveProperty("log");
});

it("quotes the log that a plug-in's finding names, with the plug-in's signatures", async () => {
  const signature = {
    type: "fault",
    class: "Overheated",
    match: ["fan … stopped"],
    remedy: "Replace the fan",
  } as const;
  const thermal = defineSystem({
    name: "thermal",
    logSignatures: [signature],
    nodeSignals: [{ find: () => failing("Hot", "is hot", { logOf: { namespace: "serving", pod: "agent" } }) }],
  });
  const spec = await dumpOf([node("gpu-1"), pod("agent")], logsOf({ agent: "Fan 3 has stopped" }));
  const catalog = catalogOf([...builtInSystems, thermal]);
  const source = await openDump(spec.dump, catalog.kinds);
  const cluster = new Cluster({ place: { cluster: "a" }, source, catalog, logs: true, onBatch: () => undefined });
  onTestFinished(() => cluster.close());
  const got = await cluster.explain({ resource: Node, namespace: "", name: "gpu-1" }, new AbortController().signal);
  expect(got!.rootCauses).toMatchObject([
    { hint: "Replace the fan", log: { class: "Overheated", lines: ["Fan 3 has stopped"], pod: { name: "agent" } } },
  ]);
  const withPattern = { ...signature, match: [/fan/] as never };
  expect(() => defineSystem({ name: "thermal", logSignatures: [withPattern] })).toThrow("lists of strings");
});

describe("pods that crash alike", () => {
  async function causesOf(count: number, logOf: (index: number) => string) {
    const set = object("apps/v1", "StatefulSet", "llm", {
      spec: { replicas: count },
      status: { observedGeneration: 1 },
    });
    const names = Array.from({ length: count }, (_, index) => `llm-${index}`);
    const pods = names.map((name, index) => pod(name, under(set), crashing, { spec: { nodeName: `gpu-${index}` } }));
    const logs = logsOf(Object.fromEntries(names.map((name, index) => [name, logOf(index)])));
    return (await explain(await dumpOf([set, ...pods], logs), "sts/llm")).rootCauses;
  }

  it("are told apart by their logs", async () => {
    const causes = await causesOf(5, (index) => [oom, diskFull, oom, "KeyError: 'a'", "ValueError: b"][index]!);
    expect(causes.map(({ log, count }) => [log?.class, count])).toEqual([
      ["GpuOutOfMemory", 2],
      ["DiskFull", 1],
      ["", 1],
      ["", 1],
    ]);
  });

  it("stay one cause if the few that are read agree", async () => {
    expect(await causesOf(30, () => oom)).toMatchObject([
      { count: 30, logNote: "seen in 8 of these 30; the others were not read" },
    ]);
  });

  it("get no class unread if those disagree", async () => {
    const causes = await causesOf(30, (index) => (index === 0 ? diskFull : oom));
    expect(causes.map(({ log, count }) => [log?.class, count])).toEqual([
      ["DiskFull", 1],
      ["GpuOutOfMemory", 7],
      [undefined, 22],
    ]);
  });

  it("name their nodes if those are at fault", async () => {
    const [cause] = await causesOf(2, () => "RuntimeError: CUDA error: uncorrectable ECC error encountered");
    expect(cause!.hint).toMatch(/^The fault is in nodes gpu-0, gpu-1, not in the pod\. Drain/);
  });
});

describe("a worker that cannot reach its leader", () => {
  it.each([
    ["crashes", crashing, oom, ["Pod/llm-0"]],
    ["is not scheduled", unschedulable("0/2 nodes are available: 2 Insufficient nvidia.com/gpu."), "", ["Pod/llm-0"]],
    ["still downloads", loading, "Fetching 30 files:  10%|#  | 3/30 [00:09<01:20,  3.0s/it]", ["Pod/llm-0"]],
    ["misses the worker in turn", crashing, "DistStoreError: 1/2 clients joined", ["Pod/llm-0", "Pod/llm-0-1"]],
    ["is ready", {}, "", ["Pod/llm-0-1"]],
  ])("and whose leader %s", async (_, leader, log, causes) => {
    const objects = leaderWorkerSet(1, 2, { "Pod/llm-0": leader, "Pod/llm-0-1": crashing });
    const got = await explain(await dumpOf(objects, logsOf({ "llm-0": log, "llm-0-1": noLeader })), "lws/llm");
    expect(blamed(got).sort()).toEqual(causes);
    const victims = got.rootCauses.flatMap(({ victimLogs = [] }) => victimLogs.map(({ pod }) => label(pod!)));
    expect(victims).toEqual(causes.includes("Pod/llm-0-1") ? [] : ["Pod/llm-0-1"]);
  });
});

it.each([
  ["0", "Pod/leader-a"],
  ["1", "Pod/worker-a"],
])("leads from a Grove worker of replica 0 to a crashed leader of replica %s, or not", async (replica, cause) => {
  const inReplica = (index: string) => ({
    metadata: {
      labels: { "grove.io/podcliquescalinggroup": "decode", "grove.io/podcliquescalinggroup-replica-index": index },
    },
  });
  const [leader, worker] = [clique("leader"), clique("worker")];
  const pods = [memberOf(leader, "a", crashing, inReplica(replica)), memberOf(worker, "a", crashing, inReplica("0"))];
  const spec = await dumpOf([leader, worker, ...pods], logsOf({ "leader-a": oom, "worker-a": noLeader }));
  expect(blamed(await explain(spec, "podclique/worker"))).toEqual([cause]);
});

describe("a component that cannot reach a server", () => {
  const at = (host: string) => `Exception: Unable to create lease. Check etcd server status at http://${host}:2379`;
  const member = (name: string, patch = {}) => pod(name, patch, { metadata: { namespace: "dynamo-system" } });

  it.each([
    [at("platform-etcd.dynamo-system.svc"), [member("platform-etcd-0", crashing)], "Pod/platform-etcd-0"],
    [at("platform-etcd.dynamo-system.svc"), [member("platform-etcd-0")], "Pod/server"],
    [at("etcd.dynamo-system"), [member("etcd-0", crashing), member("etcd-1"), member("etcd-2")], "Pod/server"],
    [at("etcd.elsewhere.svc"), [member("etcd-0", crashing)], "Pod/server"],
    [at("etcd"), [pod("etcd-0", loading)], "Pod/etcd-0"],
    [
      "Exception: Failed to connect to NATS: refused",
      [member("nats-0", crashing), member("etcd-0", crashing)],
      "Pod/nats-0",
    ],
  ])("%s, %#", async (log, others, cause) => {
    expect(blamed(await explain(await dumpOf([server, ...others], logsOf({ server: log })), "pod/server"))).toEqual([
      cause,
    ]);
  });
});
