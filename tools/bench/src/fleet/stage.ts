import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { Agent, request } from "node:http";
import type { IncomingMessage } from "node:http";
import { text } from "node:stream/consumers";
import { startControlPlane } from "@muster/testing";
import type { Context, ControlPlane, ControlPlaneOptions } from "@muster/testing";
import pLimit from "p-limit";
import { ClusterModel } from "./fleet.js";
import type { FleetShape } from "./fleet.js";
import type { Stored } from "./objects.js";

/** A real API server that holds one cluster's objects. */
export interface Stage {
  readonly plane: ControlPlane;
  readonly model: ClusterModel;
  /** As many clusters as are wanted, all of them this server. */
  contexts(count: number): Context[];
  /** Writes at a steady rate. Every context sees each write. */
  churn(perSecond: number, seconds: number): Promise<void>;
  changeOneVerdict(): Promise<void>;
  /** Adds objects that the model does not know of. */
  add(objects: Iterable<Stored>): Promise<void>;
}

export async function withStage<T>(
  shape: FleetShape & Pick<ControlPlaneOptions, "audit" | "etcdFlags">,
  use: (stage: Stage) => Promise<T>,
): Promise<T> {
  const model = new ClusterModel(shape);
  const plane = await startControlPlane({ crds: {}, audit: shape.audit, etcdFlags: shape.etcdFlags });
  const agent = new Agent({ keepAlive: true });

  /**
   * Straight into etcd, from where the API server serves it like any object. That allows uids, times and statuses to
   * be given, and leaves the processors to what is being measured.
   */
  async function put(object: Stored): Promise<void> {
    const body = JSON.stringify({ key: btoa(etcdKey(object)), value: btoa(JSON.stringify(object)) });
    const target = { socketPath: join(plane.directory, "etcd:1"), path: "/v3/kv/put", method: "POST", agent };
    const response = await new Promise<IncomingMessage>((resolve, reject) => {
      request(target, resolve).on("error", reject).end(body);
    });
    const answer = await text(response);
    if (response.statusCode !== 200) throw new Error(`etcd refused a write: ${answer}`);
  }

  async function settle(): Promise<void> {
    const owed = model.settle();
    if (owed) await put(owed);
  }

  try {
    for (const name of model.namespaces()) {
      await plane.client.create({ apiVersion: "v1", kind: "Namespace", metadata: { name } });
    }
    await pLimit(8).map(model.objects(), put);
    return await use({
      plane,
      model,
      contexts: (count) => Array.from({ length: count }, (_, at) => ({ ...plane, name: `cluster-${at}` })),
      async churn(perSecond, seconds) {
        const inOrder = pLimit(1);
        await paced(perSecond, seconds, () => inOrder(put, model.change()));
        await settle();
      },
      async add(objects) {
        await pLimit(8).map(objects, put);
      },
      changeOneVerdict: () => put(model.changeVerdict()).then(settle),
    });
  } finally {
    agent.destroy();
    await plane.stop();
  }
}

/** Starts each action on time, whether or not the one before it has ended. */
export async function paced(perSecond: number, seconds: number, act: () => Promise<unknown>): Promise<void> {
  const start = performance.now();
  const actions: Promise<unknown>[] = [];
  for (let at = 0; at < perSecond * seconds; at++) {
    const early = start + (1000 * at) / perSecond - performance.now();
    if (early > 0) await sleep(early);
    const action = act();
    action.catch(() => undefined);
    actions.push(action);
  }
  await Promise.all(actions);
}

export function pluralOf(kind: string): string {
  return `${kind.toLowerCase().replace(/y$/, "ie")}s`;
}

function etcdKey({ apiVersion, kind, metadata }: Stored): string {
  const [group = ""] = apiVersion.split("/");
  const irregular: Record<string, string> = { Node: "minions", Service: "services/specs" };
  const prefix = [group.includes(".") ? group : "", irregular[kind] ?? pluralOf(kind)];
  return ["/registry", ...prefix, metadata.namespace, metadata.name].filter(Boolean).join("/");
}
