// Workloads so simple that the test knows, without Muster's rules, whether each is ready.
import { ApiError, installCrds, removeCrds } from "@muster/testing";
import type { ApiObject, ControlPlane, Manifest } from "@muster/testing";
import { vi } from "vitest";
import type { Dice } from "./dice.js";
import type { Ledger } from "./ledger.js";

const grove = "grove.io/v1alpha1";
const podSpec = { containers: [{ name: "main", image: "model", resources: { limits: { "nvidia.com/gpu": "1" } } }] };

export interface Workload {
  readonly name: string;
  /** Creates what is missing, and makes it all ready. */
  mend(): Promise<void>;
  /** Each leaves it unready. */
  readonly harms: readonly (() => Promise<unknown>)[];
  remove(): Promise<void>;
}

/** Through API server restarts. Every step here can be repeated. */
export function persistently(step: () => Promise<unknown>): Promise<unknown> {
  return vi.waitFor(step, { timeout: 120_000, interval: 200 });
}

function ifThere(error: unknown): void {
  if (!(error instanceof ApiError && error.code === 404)) throw error;
}

async function ensure({ client }: ControlPlane, manifest: Manifest, owner?: ApiObject): Promise<ApiObject> {
  const { apiVersion, kind, metadata } = owner ?? {};
  const ownerReferences = metadata && [{ apiVersion, kind, name: metadata.name, uid: metadata.uid, controller: true }];
  if (await client.find(manifest)) return client.mergePatch(manifest, { metadata: { ownerReferences } });
  return client.create({ ...manifest, metadata: { ...manifest.metadata, ownerReferences } });
}

export function deployment(plane: ControlPlane, name: string): Workload & { replace(): Promise<unknown> } {
  const { client } = plane;
  const labels = { app: name };
  const spec = { replicas: 1, selector: { matchLabels: labels }, template: { metadata: { labels }, spec: podSpec } };
  const manifest = { apiVersion: "apps/v1", kind: "Deployment", metadata: { name }, spec };
  const replicaSet = { ...manifest, kind: "ReplicaSet", metadata: { name: `${name}-a`, labels } };
  const pod = { apiVersion: "v1", kind: "Pod", metadata: { name: `${name}-a-a`, labels }, spec: podSpec };
  const remove = () => client.delete(manifest).catch(ifThere);
  const replace = () => remove().then(() => ensure(plane, manifest));
  return {
    name,
    remove,
    replace,
    async mend() {
      const owner = await ensure(plane, manifest);
      const { metadata } = owner;
      await ensure(plane, pod, await ensure(plane, replicaSet, owner));
      await client.patchStatus(pod, { phase: "Running", conditions: [{ type: "Ready", status: "True" }] });
      const counts = { replicas: 1, updatedReplicas: 1, readyReplicas: 1, availableReplicas: 1 };
      await client.patchStatus(manifest, { observedGeneration: metadata.generation, ...counts });
    },
    harms: [() => client.patchStatus(manifest, { availableReplicas: 0 }).catch(ifThere), replace],
  };
}

/** A PodCliqueSet with one PodClique of one Pod. */
export function cliqueSet(plane: ControlPlane, name: string): Workload {
  const { client } = plane;
  const spec = { roleName: "main", replicas: 1, podSpec };
  const template = { cliques: [{ name: "main", spec }] };
  const set = { apiVersion: grove, kind: "PodCliqueSet", metadata: { name }, spec: { replicas: 1, template } };
  const clique = { apiVersion: grove, kind: "PodClique", metadata: { name: `${name}-0-main` }, spec };
  const pod = { apiVersion: "v1", kind: "Pod", metadata: { name: `${name}-0-main-a` }, spec: podSpec };
  const setReady = (status: string) =>
    client.patchStatus(pod, { phase: "Running", conditions: [{ type: "Ready", status }] });
  const remove = (object: Manifest) => client.delete(object).catch(ifThere);
  return {
    name,
    async remove() {
      for (const object of [set, clique, pod]) await remove(object);
    },
    async mend() {
      await ensure(plane, pod, await ensure(plane, clique, await ensure(plane, set)));
      await setReady("True");
    },
    harms: [() => setReady("False").catch(ifThere), () => remove(pod), () => remove(clique)],
  };
}

/** Changes workloads one at a time, and keeps the ledger true. */
export function createWorkloads(plane: ControlPlane, ledger: Ledger, dice: Dice) {
  let made = 0;
  const slots = Array.from({ length: 16 }, (_, at) => {
    const needsCrd = at % 2 === 1;
    const make = () => (needsCrd ? cliqueSet(plane, `set-${made++}`) : deployment(plane, `deployment-${made++}`));
    return { needsCrd, make, workload: make() };
  });
  let crdInstalled = true;
  let queue: Promise<unknown> = Promise.resolve();
  const inTurn = (step: () => Promise<unknown>) => (queue = queue.then(step));

  async function mend({ needsCrd, workload }: (typeof slots)[number]) {
    if (needsCrd && !crdInstalled) return;
    ledger.mayBeReady(workload.name);
    await persistently(() => workload.mend());
  }

  async function change() {
    // The first slots change all the time. The last stay as they are for longer than the detection bound.
    const slot = slots[Math.min(...[1, 2, 3].map(() => dice.between(0, slots.length - 1)))]!;
    const { workload } = slot;
    const harm = dice.pick(workload.harms);
    const action = dice.pick(["mend", "mend", "mend", "harm", "harm", "remove", "rename"]);
    if (action === "mend") return mend(slot);
    await persistently(action === "harm" ? harm : () => workload.remove());
    ledger.isUnready(workload.name);
    // Ever new names, to find what is kept for each.
    if (action === "rename") slot.workload = slot.make();
  }

  return {
    mendAll: () => inTurn(() => Promise.all(slots.map(mend))),
    change: () => inTurn(change),
    removeCrd: () =>
      inTurn(async () => {
        crdInstalled = false;
        await persistently(() => removeCrds(plane, ["PodClique"]));
        for (const { needsCrd, workload } of slots) if (needsCrd) ledger.isUnready(workload.name);
      }),
    installCrd: () =>
      inTurn(async () => {
        await persistently(() => installCrds(plane, { kinds: ["PodClique"] }));
        crdInstalled = true;
      }),
  };
}

export type Workloads = ReturnType<typeof createWorkloads>;
