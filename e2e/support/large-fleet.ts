// Dumps of 44 clusters and 369 workloads, named as clouds and teams name them.
import { mkdir, readFile, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { readOnly } from "@muster/controllers/settings";
import type { ClusterSpec } from "@muster/fleet";
import type { KubeObject } from "@muster/predicates";
import { ago, conditions, crashing, loading, node, now, object, pod } from "../../packages/readiness/test/build.js";
import { under, unready, unschedulable } from "../../packages/readiness/test/build.js";
import { casesFolder, objectsOf } from "../../packages/readiness/test/cases.js";

const gkeRegions = ["us-east4", "us-central1", "us-west1", "europe-west4", "asia-southeast1", "asia-northeast1"];
const eksRegions = ["us-east-1", "us-west-2", "eu-west-1", "ap-south-1"];
const gke = (project: string, regions: readonly string[], letters: readonly string[]) =>
  regions.flatMap((region) => letters.map((one) => `gke_acme-ml-platform-${project}_${region}_inference-${one}`));

/** 24 in production on GKE, 12 on EKS, and 8 for staging. */
export const clusterNames = [
  ...gke("prod", gkeRegions, ["a", "b", "c", "d"]),
  ...eksRegions.flatMap((region) =>
    ["blue", "green", "batch"].map((one) => `arn:aws:eks:${region}:123456789012:cluster/inference-${one}`),
  ),
  ...gke("staging", gkeRegions.slice(0, 4), ["a", "b"]),
];

const llama = "llama-3-1-70b-instruct-fp8";
const teams = ["ads", "assistant", "code", "research", "safety", "speech", "vision"].map((team) => `team-${team}`);
const models = `qwen3-32b mistral-small-24b whisper-large-v3 gemma-3-27b-it flux-dev phi-4-mini bge-reranker-v2
  siglip-so400m deepseek-coder-33b`.split(/\s+/);

const unpulled = (why: string) =>
  unready({ state: { waiting: { reason: "ErrImagePull", message: `failed to pull and unpack image: ${why}` } } });
const faults = {
  crashing,
  loading,
  waiting: unschedulable("0/6 nodes are available: 6 Insufficient nvidia.com/gpu."),
  unpulled: unpulled("not found"),
  wordy: unpulled(`${"mirror.example.com answered 503 Service Unavailable; ".repeat(16)}giving up`),
};

interface Shape {
  readonly replicas?: number;
  readonly gpus?: number;
  readonly fault?: keyof typeof faults;
  /** How many of the replicas have it. */
  readonly faulty?: number;
  /** A file of cases/logs, which the faulty pods wrote after a rollout. */
  readonly log?: string;
}

class Dump {
  readonly objects: KubeObject[] = [];
  /** The source of each log, by its path in the dump. */
  readonly logs = new Map<string, string>();
  readonly #nodes: readonly string[];
  #placed = 0;
  readonly #usual: object;

  /** `sickness` is a patch for the first node. */
  constructor(cluster: string, sickness: object = {}) {
    const isEks = cluster.startsWith("arn:");
    this.#nodes = [1, 2, 3, 4, 5, 6].map((at) => (isEks ? `ip-10-0-${at}-17.ec2.internal` : `gke-h100-pool-${at}`));
    const labels = { "nvidia.com/gpu.product": isEks ? "NVIDIA-L40S" : "NVIDIA-H100-80GB-HBM3" };
    const room = { "nvidia.com/gpu": "8", cpu: "96", memory: "1Ti", pods: "110" };
    this.#usual = { metadata: { labels }, status: { capacity: room, allocatable: room } };
    this.objects.push(...this.#nodes.map((name, at) => node(name, this.#usual, at === 0 ? sickness : {})));
  }

  deploy(namespace: string, name: string, { replicas = 2, gpus = 1, fault, faulty = replicas, log }: Shape = {}) {
    const ready = fault ? replicas - faulty : replicas;
    const labels = { app: name };
    const podSpec = (version: string, length: string) => {
      const resources = { limits: { "nvidia.com/gpu": String(gpus) } };
      const args = [`--max-model-len=${length}`];
      return { containers: [{ name: "main", image: `vllm/vllm-openai:${version}`, args, resources }] };
    };
    const [before, spec] = [podSpec("v0.11.0", "8192"), podSpec("v0.12.0", "131072")];
    const revision = (kind: string, suffix: string, number: number, count: number, podSpec: object, age: number) =>
      object("apps/v1", kind, name + suffix, {
        metadata: {
          ...{ namespace, labels, uid: `${namespace}-${name}${suffix}`, creationTimestamp: ago(age) },
          annotations: { "deployment.kubernetes.io/revision": String(number) },
        },
        spec: { replicas: count, selector: { matchLabels: labels }, template: { metadata: { labels }, spec: podSpec } },
        status: {
          ...{ observedGeneration: 1, replicas: count, updatedReplicas: count },
          ...{ readyReplicas: Math.min(ready, count), availableReplicas: Math.min(ready, count) },
        },
      });
    const deployment = revision("Deployment", "", 2, replicas, spec, 900_000);
    const owned = (set: KubeObject) => ({ ...set, metadata: { ...set.metadata, ...under(deployment).metadata } });
    const set = owned(revision("ReplicaSet", "-7d9c5b6f4", 2, replicas, spec, log ? 3060 : 900_000));
    this.objects.push(deployment, set);
    if (log) this.objects.push(owned(revision("ReplicaSet", "-58f6c4d7b", 1, 0, before, 900_000)));

    for (let at = 0; at < replicas; at++) {
      const podName = `${set.metadata.name}-${["x7k2p", "m4q9z", "b8w5n", "t2v6c"][at]}`;
      const isFaulty = fault && at < faulty;
      const isAlone = gpus === 8 && !isFaulty;
      const nodeName = isAlone ? `whole-${this.objects.length}` : this.#nodes[this.#placed++ % this.#nodes.length]!;
      if (isAlone) this.objects.push(node(nodeName, this.#usual));
      const own = { metadata: { namespace, labels, uid: `${namespace}-${podName}` }, spec: { ...spec, nodeName } };
      this.objects.push(pod(podName, under(set), own, isFaulty ? faults[fault] : {}));
      if (isFaulty && log) this.logs.set(`${namespace}/${podName}/main-previous.log`, log);
    }
  }

  /** A case with its words replaced, uids of its own, and its last moment moved to a while ago. */
  copy(name: string, words: Record<string, string>) {
    let text = JSON.stringify(objectsOf(name));
    const time = /\d{4}-\d\d-\d\dT[\d:]+Z/g;
    const shift = Date.parse(ago(240)) - Math.max(...text.match(time)!.map(Date.parse));
    text = text.replace(time, (moment) => new Date(Date.parse(moment) + shift).toISOString());
    text = text.replace(/"[\da-f]{8}(?=-[\da-f]{4}-)/g, (uid) => `${uid}${this.objects.length}`);
    for (const [word, other] of Object.entries(words)) text = text.replaceAll(word, other);
    const copies = JSON.parse(text) as KubeObject[];
    const ownNodes = new Set(copies.filter(({ kind }) => kind === "Node").map(({ metadata }) => metadata.name));
    for (const { spec } of copies as { spec?: { nodeName?: string } }[]) {
      if (spec?.nodeName && !ownNodes.has(spec.nodeName)) spec.nodeName = this.#nodes.at(-1);
    }
    this.objects.push(...copies);
  }
}

const lostKubelet = {
  status: "Unknown",
  reason: "NodeStatusUnknown",
  message: "Kubelet stopped posting node status.",
  lastTransitionTime: ago(720),
};
const sickNodes: Record<number, object> = {
  5: { status: { conditions: conditions({ Ready: lostKubelet }) } },
  27: { status: { allocatable: { "nvidia.com/gpu": "6" } } },
};

function dumps(): Dump[] {
  const all = clusterNames.map((name, at) => new Dump(name, sickNodes[at]));
  for (const [at, dump] of all.entries()) {
    const isStaging = at >= 36;
    dump.deploy("team-safety", "prompt-guard");
    const outOfMemory: Shape = { fault: "crashing", log: "vllm-oom-loading-weights-tp2" };
    dump.deploy("platform", "embed-bge-large", { replicas: 1, ...([0, 9, 25].includes(at) && outOfMemory) });
    if (at >= 16 && !isStaging) continue;
    const namespace = `team-search-${isStaging ? "staging" : "production"}`;
    const gated: Shape = { fault: "crashing", faulty: 1, log: "vllm-gated-repo" };
    dump.deploy(namespace, `${llama}-decode`, { replicas: 4, gpus: 2, ...(at === 2 && gated) });
    dump.deploy(namespace, `${llama}-prefill`, { gpus: 2, ...(at === 37 && { fault: "wordy" }) });
  }

  // Most workloads run in few clusters.
  for (let at = 0; at < 219; at++) {
    const model = at % (teams.length * models.length);
    const fault = at % 22 === 3 ? "crashing" : at % 9 === 4 ? "waiting" : at % 7 === 5 ? "loading" : undefined;
    const shape: Shape = { fault, faulty: at % 5 === 0 ? 2 : 1, ...(fault === "waiting" && { gpus: 8 }) };
    all[(at * 5) % all.length]!.deploy(teams[model % teams.length]!, models[model % models.length]!, shape);
  }

  for (const name of ["ads-ranker", "search-llama"])
    all[1]!.copy("dynamo/worker-image-pull", { quickstart: name, demo: "shared" });
  for (const name of ["ads-embedder", "search-embedder"]) all[12]!.deploy("shared", name, { fault: "unpulled" });
  all[3]!.copy("dynamo/rollout-finished-status-stale", { "chat-disagg": "reasoner" });
  for (const at of [4, 24, 30]) all[at]!.copy("kueue-lws/healthy", { '"chat"': '"team-search"' });
  for (const at of [6, 7, 26]) all[at]!.copy("kueue-lws/quota-exhausted", { '"search"': '"team-search"' });
  all[8]!.copy("kueue-lws/worker-crash-loop", { '"code"': '"team-code"' });
  all[10]!.copy("grove/domain-missing", {});
  all[11]!.copy("grove/plan-foreign-owner", {});
  return all;
}

export async function writeLargeFleet(folder: string): Promise<ClusterSpec[]> {
  return Promise.all(
    dumps().map(async ({ objects, logs }, at): Promise<ClusterSpec> => {
      const path = join(folder, String(at));
      const files = new Map([["dump.json", JSON.stringify(objects)]]);
      for (const [file, source] of logs)
        files.set(file, await readFile(join(casesFolder, `logs/${source}.log`), "utf8"));
      for (const [file, content] of files) {
        await mkdir(dirname(join(path, file)), { recursive: true });
        await writeFile(join(path, file), content);
      }
      const dump = { name: clusterNames[at]!, inputs: [{ type: "directory", path }], now } as const;
      return { type: "dump", dump, policy: readOnly, logs: true };
    }),
  );
}
