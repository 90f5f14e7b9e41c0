import { ignore } from "../client.js";
import type { Client } from "../client.js";
import type { ApiObject } from "../objects.js";
import { publishDevices, registerNode } from "./nodes.js";
import type { Device, NodeSpec } from "./nodes.js";
import { podStatus } from "./pod-status.js";
import type { Fate } from "./pod-status.js";

export interface KubeletOptions {
  readonly nodes?: readonly NodeSpec[];
  /** Every pod becomes ready by default. */
  readonly decide?: (pod: ApiObject) => Fate;
}

/** Stands in for the kubelets of its nodes, and leaves the pods of other nodes alone. */
export interface Kubelet {
  addNode(node: NodeSpec): Promise<ApiObject>;
  /** Replaces what a DRA driver publishes on a node. With no devices, withdraws its ResourceSlice. */
  publishDevices(node: string, driver: string, devices: readonly Device[]): Promise<void>;
  /** Applies to present and future pods. */
  decide(decide: (pod: ApiObject) => Fate): Promise<void>;
  /** Deleted pods that match stay terminating, until a later call no longer matches them. */
  holdDeletions(matches: (pod: ApiObject) => boolean): Promise<void>;
  /** Call it before the control plane stops. Rejects if the API server refused anything meanwhile. */
  stop(): Promise<void>;
}

export async function startKubelet({ client }: { client: Client }, options: KubeletOptions = {}): Promise<Kubelet> {
  let decide = options.decide ?? ((): Fate => "ready");
  let holdsDeletion: (pod: ApiObject) => boolean = () => false;
  const nodes = new Set<unknown>();
  /** Both by uid. */
  const pods = new Map<string, ApiObject>();
  const reported = new Map<string, Fate>();
  const stopping = new AbortController();
  const failures: unknown[] = [];
  let queue = Promise.resolve();

  async function sync(uid: string): Promise<void> {
    const pod = pods.get(uid);
    if (!pod || !nodes.has((pod.spec as { nodeName?: string }).nodeName) || stopping.signal.aborted) return;
    if (pod.metadata.deletionTimestamp) {
      if (holdsDeletion(pod) || pod.metadata.deletionGracePeriodSeconds === 0) return;
      // Deleted in the foreground, a pod waits for its claims, and they are released only once it has ended.
      if ((pod.spec as { resourceClaims?: unknown }).resourceClaims) {
        await client.patchStatus(pod, { phase: "Succeeded" }).catch(ignore(404));
      }
      return client.delete(pod, { gracePeriodSeconds: 0, preconditions: { uid } }).catch(ignore(404, 409));
    }
    const fate = decide(pod);
    if (reported.get(uid) === fate) return;
    // On a conflict the watch brings the newer pod, which may be another of the same name.
    const body = { metadata: { resourceVersion: pod.metadata.resourceVersion }, status: podStatus(pod, fate) };
    const path = `${await client.pathOf(pod)}/status`;
    if (await client.request("PATCH", path, { body }).catch(ignore(404, 409))) reported.set(uid, fate);
  }

  function enqueue(uids: Iterable<string>): Promise<void> {
    for (const uid of uids) queue = queue.then(() => sync(uid)).catch((error: unknown) => void failures.push(error));
    return queue;
  }

  async function follow(): Promise<void> {
    // The server ends a watch after half an hour or so, and at once if its reader falls behind.
    while (!stopping.signal.aborted) {
      pods.clear();
      for await (const { type, object } of client.watch({ apiVersion: "v1", kind: "Pod" }, stopping.signal)) {
        if (type === "ERROR") throw new Error(`The watch of pods failed: ${JSON.stringify(object)}`);
        if (type === "DELETED") pods.delete(object.metadata.uid);
        else pods.set(object.metadata.uid, object);
        void enqueue([object.metadata.uid]);
      }
    }
  }

  async function addNode(spec: NodeSpec): Promise<ApiObject> {
    nodes.add(spec.name);
    const node = await registerNode(client, spec);
    await enqueue(pods.keys());
    return node;
  }

  await Promise.all((options.nodes ?? []).map(addNode));
  const following = follow().catch((error: unknown) => stopping.signal.aborted || failures.push(error));

  return {
    addNode,
    publishDevices: (node, driver, devices) => publishDevices(client, node, driver, devices),
    decide(next) {
      decide = next;
      return enqueue(pods.keys());
    },
    holdDeletions(matches) {
      holdsDeletion = matches;
      return enqueue(pods.keys());
    },
    async stop() {
      stopping.abort();
      await Promise.all([following, queue]);
      if (failures.length > 0) throw failures[0];
    },
  };
}
